//! Features: things that a level may have, such as a pit, a special room or darkness.

use std::sync::Arc;

use mattock_pack::{Chains, Value};
use mattock_sim::{Chance, Dice, Span};
use serde::Serialize;

use crate::{Area, Placed, Room, RoomType, Stack};

#[derive(Debug, Serialize)]
pub struct Feature {
    #[serde(skip)]
    pub name: String,
    /// Shown as the level opens.
    #[serde(skip)]
    pub message: Option<Arc<str>>,
    #[serde(skip)]
    pub dark: bool,
    stream: u64,
    odds: Chance,
    from_level: u32,
    /// At most one level of the area has it.
    once: bool,
    /// Rooms, top to bottom, that replace side rooms; the first that fits is used. With none, the
    /// feature belongs to the whole level and is rolled once.
    pub(crate) stacks: Vec<Vec<Room>>,
    /// The rows that a stack may start in.
    rows: Span,
}

impl Feature {
    /// Adds the types of its rooms to `room_types`.
    pub(crate) fn read(
        name: &str,
        value: Value<'_>,
        chains: &Chains<'_>,
        room_types: &mut Vec<String>,
    ) -> Self {
        let table = value.table();
        let mut declare = |name: &str| {
            let known = room_types.iter().position(|known| known == name);
            RoomType(known.unwrap_or_else(|| {
                room_types.push(name.to_owned());
                room_types.len() - 1
            }) as u16)
        };
        let mut stack = |stack: Value<'_>| {
            let depth = stack.list().count();
            let room = |(at, name): (usize, Value<'_>)| {
                let room_type = declare(name.text());
                if [RoomType::ENTRANCE, RoomType::EXIT].contains(&room_type) {
                    name.complain("only the path can place this type of room", None);
                }
                Room::new(room_type, at > 0, at + 1 < depth)
            };
            stack.list().enumerate().map(room).collect::<Vec<_>>()
        };
        let stacks: Vec<_> = table.list("stacks").map(&mut stack).collect();
        let once = table.flag("once", false);
        if once && !stacks.is_empty() {
            table.need("once").complain("a feature with rooms of its own cannot be limited to `once`", None);
        }
        Self {
            name: name.to_owned(),
            message: table.get("message").map(|text| text.text().into()),
            dark: table.flag("dark", false),
            stream: Dice::key(&format!("feature {name}")),
            odds: chains.read_chance(table.need("odds")),
            from_level: table.get("from-level").map_or(1, |level| level.whole(1..=9999) as u32),
            once,
            stacks,
            rows: table
                .get("rows")
                .map_or(Span { least: 0, most: i32::MAX }, |rows| rows.span(|row| row.whole(0..=15))),
        }
    }

    /// Whether it can be on this level of its area at all.
    pub fn is_possible_on(&self, level: u32) -> bool {
        level >= self.from_level && self.odds != Chance::NEVER
    }

    /// Whether the level has it. If so, its rooms are put in the plan.
    pub(crate) fn roll(&self, index: usize, area: &Area, seed: u64, rooms: &mut [Room]) -> Option<Placed> {
        let dice = |level| Area::dice(seed, level).stream(self.stream);
        if self.stacks.is_empty() {
            // Earlier levels are rolled again rather than remembered, so a level needs no other.
            let hits = |level| self.is_possible_on(level) && dice(level).hits(self.odds);
            let had = self.once && (area.first_level..area.level).any(hits);
            return (hits(area.level) && !had).then_some(Placed { feature: index, stack: None });
        }
        let stack =
            self.is_possible_on(area.level).then(|| self.place(area.rooms.0, rooms, dice(area.level)))??;
        Some(Placed { feature: index, stack: Some(stack) })
    }

    fn place(&self, columns: usize, rooms: &mut [Room], mut dice: Dice) -> Option<Stack> {
        let rows = self.rows.least as usize * columns
            ..(self.rows.most as usize + 1).saturating_mul(columns).min(rooms.len());
        for top in rows {
            let side_rooms = rooms[top..]
                .iter()
                .step_by(columns)
                .take_while(|room| room.room_type == RoomType::SIDE)
                .count();
            if let Some(stack) = self.stacks.iter().find(|stack| stack.len() <= side_rooms)
                && dice.hits(self.odds)
            {
                rooms[top..].iter_mut().step_by(columns).zip(stack).for_each(|(room, new)| *room = *new);
                return Some(Stack { column: top % columns, row: top / columns, depth: stack.len() });
            }
        }
        None
    }
}
