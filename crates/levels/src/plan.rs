//! The plan: each room's type, the path through them, and the level's features.

use mattock_pack::{Chains, Table};
use mattock_sim::{Chance, Dice};
use serde::Serialize;

use crate::Area;
use crate::area::stream;

/// An index into [`Area::room_types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RoomType(pub u16);

impl RoomType {
    /// The types that the walk itself gives. Features declare the rest.
    pub(crate) const OF_EVERY_PLAN: [&str; 6] = ["side", "corridor", "drop", "landing", "entrance", "exit"];
    pub const SIDE: Self = Self(0);
    pub const CORRIDOR: Self = Self(1);
    pub const DROP: Self = Self(2);
    pub const LANDING: Self = Self(3);
    pub const ENTRANCE: Self = Self(4);
    pub const EXIT: Self = Self(5);

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// What a room's layout must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Room {
    pub room_type: RoomType,
    /// Entered from above.
    pub top: bool,
    /// Left through the floor.
    pub bottom: bool,
}

impl Room {
    pub(crate) const fn new(room_type: RoomType, top: bool, bottom: bool) -> Self {
        Self { room_type, top, bottom }
    }

    /// Every room that the walk can ask for.
    pub(crate) const OF_EVERY_PLAN: [Self; 9] = [
        Self::new(RoomType::SIDE, false, false),
        Self::new(RoomType::CORRIDOR, false, false),
        Self::new(RoomType::DROP, false, true),
        Self::new(RoomType::DROP, true, true),
        Self::new(RoomType::LANDING, true, false),
        Self::new(RoomType::ENTRANCE, false, false),
        Self::new(RoomType::ENTRANCE, false, true),
        Self::new(RoomType::EXIT, false, false),
        Self::new(RoomType::EXIT, true, false),
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// In reading order.
    pub rooms: Vec<Room>,
    /// The column and row of each room from the entrance's to the exit's.
    pub path: Vec<(usize, usize)>,
    /// In the order of [`Area::features`].
    pub features: Vec<Placed>,
}

impl Plan {
    /// Whether it has the feature with this index.
    pub fn has(&self, feature: usize) -> bool {
        self.features.iter().any(|placed| placed.feature == feature)
    }
}

/// A feature that a level has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    /// An index into [`Area::features`].
    pub feature: usize,
    pub stack: Option<Stack>,
}

/// Where a feature's rooms are: the top one's column and row, and how many there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    pub column: usize,
    pub row: usize,
    pub depth: usize,
}

/// The odds of going down rather than along a row.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Walk {
    down: Chance,
    /// On arriving in a row at its end.
    down_from_edge: Chance,
}

impl Walk {
    pub fn read(table: &Table<'_>, chains: &Chains<'_>) -> Self {
        let [down, down_from_edge] =
            ["down", "down-from-edge"].map(|key| chains.read_chance(table.need(key)));
        Self { down, down_from_edge }
    }

    /// The next step along the row, never back, or none to go down. `heading` is 0 in a new row.
    fn step(&self, column: usize, columns: usize, heading: isize, dice: &mut Dice) -> Option<isize> {
        let inward = isize::from(column == 0) - isize::from(column == columns - 1);
        match (heading, inward) {
            (0, 0) => (!dice.hits(self.down)).then(|| if dice.flip() { 1 } else { -1 }),
            (0, _) => (!dice.hits(self.down_from_edge)).then_some(inward),
            (_, 0) => (!dice.hits(self.down)).then_some(heading),
            (_, _) => None,
        }
    }
}

impl Area {
    /// The plan alone, which is all that a search for features needs.
    pub fn plan(&self, seed: u64) -> Plan {
        let mut plan = self.walk_path(Self::dice(seed, self.level).stream(stream::PATH));
        for (index, feature) in self.features.iter().enumerate() {
            plan.features.extend(feature.roll(index, self, seed, &mut plan.rooms));
        }
        plan
    }

    fn walk_path(&self, mut dice: Dice) -> Plan {
        let (columns, rows) = self.rooms;
        let mut rooms = vec![Room::new(RoomType::SIDE, false, false); columns * rows];
        let mut path = Vec::with_capacity(rooms.len());
        let (mut column, mut row, mut heading) = (dice.below(columns as u32) as usize, 0, 0);
        while row < rows {
            let step = self.walk.step(column, columns, heading, &mut dice);
            let (top, bottom) = (heading == 0 && row > 0, step.is_none() && row + 1 < rows);
            let room_type = match step {
                _ if path.is_empty() => RoomType::ENTRANCE,
                None if bottom => RoomType::DROP,
                None => RoomType::EXIT,
                Some(_) if top => RoomType::LANDING,
                Some(_) => RoomType::CORRIDOR,
            };
            rooms[row * columns + column] = Room { room_type, top, bottom };
            path.push((column, row));
            heading = step.unwrap_or(0);
            column = column.wrapping_add_signed(heading);
            row += usize::from(step.is_none());
        }
        Plan { rooms, path, features: Vec::new() }
    }
}
