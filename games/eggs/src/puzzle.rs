//! One puzzle being played: a room, or a Sokoban board.

use std::sync::Arc;

use mattock_pack::Source;
use mattock_sim::behaviour::Stance;
use mattock_sim::{Game, Input, Observation, Outcome, OutsideLevel, Rules, Start, StartError, Status, World};

use crate::sokoban::{self, Board, read_collection};
use crate::{Garden, Room, room};

#[derive(Clone, Debug)]
pub struct Eggs {
    garden: Arc<Garden>,
    world: World,
    level: u32,
    title: String,
    area: String,
    lesson: Option<Arc<str>>,
    /// On a Sokoban board, how many there are. A room is won by its own rules.
    goals: Option<usize>,
    /// The hash of the world as it began.
    opening: u64,
}

impl Eggs {
    /// Starts on the puzzle that `start` brings with it, or else on the room with its number.
    pub fn new(garden: Arc<Garden>, start: &Start) -> Result<Self, StartError> {
        let Some(OutsideLevel { title, notation, text }) = &start.outside else {
            let no_such = || StartError(format!("the rooms are numbered from 1 to {}", garden.rooms.len()));
            let room = garden.rooms.get((start.level as usize).wrapping_sub(1)).ok_or_else(no_such)?;
            let title = format!("{}  {}", start.level, room.title);
            return Ok(Self { level: start.level, title, ..Self::in_room(&garden, room) });
        };
        let game = match notation.as_str() {
            room::NOTATION => {
                let source = Arc::new(Source { name: "its room".to_owned(), text: text.clone() });
                let rooms = garden
                    .read_rooms(&source)
                    .map_err(|report| StartError(report.problems[0].to_string()))?;
                Self::in_room(&garden, &rooms[0])
            }
            sokoban::NOTATION => {
                let first =
                    read_collection(text.as_bytes()).and_then(|mut entries| entries.swap_remove(0).board);
                Self::on_board(
                    &garden,
                    &first.map_err(|why| StartError(format!("its board is not valid: {why}")))?,
                )
            }
            other => return Err(StartError(format!("its level is in the unknown notation {other:?}"))),
        };
        Ok(Self { level: start.level, title: title.clone(), ..game })
    }

    pub(crate) fn in_room(garden: &Arc<Garden>, room: &Room) -> Self {
        let area = room.floor.map_or(&garden.sokoban.area, |floor| &garden.floors[floor].scenery);
        Self {
            lesson: room.lesson.as_deref().map(Arc::from),
            ..Self::with(garden, room.set_out(garden), area)
        }
    }

    pub(crate) fn on_board(garden: &Arc<Garden>, board: &Board) -> Self {
        let world = garden.sokoban.set_out(board, &garden.pack.rules);
        let mut game =
            Self { goals: Some(board.goals.len()), ..Self::with(garden, world, &garden.sokoban.area) };
        game.judge();
        game
    }

    fn with(garden: &Arc<Garden>, world: World, area: &str) -> Self {
        let (garden, area, opening) = (garden.clone(), area.to_owned(), world.hash());
        Self { garden, world, level: 1, title: String::new(), area, lesson: None, goals: None, opening }
    }

    /// A board is won when a block rests on every goal.
    fn judge(&mut self) {
        let is_done = |goals| self.garden.sokoban.blocks_on_goals(&self.world) == goals;
        if self.world.status == Status::Playing && self.goals.is_some_and(is_done) {
            self.world.edit().status = Status::Left;
        }
    }
}

impl Game for Eggs {
    fn start(&mut self, start: &Start) -> Result<(), StartError> {
        *self = Self::new(self.garden.clone(), start)?;
        Ok(())
    }

    fn step(&mut self, input: Input) {
        self.world.step(input);
        if self.world.pilot.stance == Stance::Pushing && self.world.is_listening() {
            self.judge();
        }
    }

    fn observe(&self) -> Observation<'_> {
        Observation {
            world: &self.world,
            seed: 0,
            level: self.level,
            title: Some(&self.title),
            area: &self.area,
            dark: false,
            messages: self.lesson.as_slice(),
        }
    }

    fn outcome(&self) -> Outcome {
        self.world.status.into()
    }

    /// Of the rules and this puzzle alone, so that changing one room spoils no replay of another.
    fn fingerprint(&self) -> u64 {
        Rules::fingerprint(&(self.garden.fingerprint, self.opening, self.garden.sokoban.goal))
    }
}
