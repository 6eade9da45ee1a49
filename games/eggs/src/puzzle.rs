//! One puzzle being played.

use std::sync::Arc;

use mattock_sim::{Game, Input, Observation, Outcome, Start, StartError, Status, World};

use crate::Pieces;
use crate::sokoban::{Board, read_collection};

#[derive(Clone, Debug)]
pub struct Eggs {
    pieces: Arc<Pieces>,
    world: World,
    level: u32,
    title: String,
    goals: usize,
}

impl Eggs {
    /// Starts on the board that `start` brings with it.
    pub fn new(pieces: Arc<Pieces>, start: &Start) -> Result<Self, StartError> {
        let outside =
            start.outside.as_ref().ok_or_else(|| StartError("this game needs a board to play".to_owned()))?;
        let first =
            read_collection(outside.map.as_bytes()).and_then(|mut entries| entries.swap_remove(0).board);
        let board = first.map_err(|why| StartError(format!("its board is not valid: {why}")))?;
        Ok(Self { level: start.level, title: outside.title.clone(), ..Self::on(pieces, &board) })
    }

    pub(crate) fn on(pieces: Arc<Pieces>, board: &Board) -> Self {
        let mut game = Self {
            world: pieces.set_out(board),
            pieces,
            level: 1,
            title: String::new(),
            goals: board.goals.len(),
        };
        game.judge();
        game
    }

    /// The puzzle is won when a block rests on every goal.
    fn judge(&mut self) {
        let (world, pieces) = (&self.world, &self.pieces);
        let blocks =
            world.entities().filter(|(_, entity)| entity.kind == pieces.block).map(|(_, block)| block.pos);
        let home = blocks
            .filter(|&pos| pos == pos.cell().centre() && world.terrain.get(pos.cell()) == Some(pieces.goal));
        if world.status == Status::Playing && home.count() == self.goals {
            self.world.edit().status = Status::Left;
        }
    }
}

impl Game for Eggs {
    fn start(&mut self, start: &Start) -> Result<(), StartError> {
        *self = Self::new(self.pieces.clone(), start)?;
        Ok(())
    }

    fn step(&mut self, input: Input) {
        self.world.step(input);
        if self.world.pilot.pushing.is_some() && self.world.pilot.is_listening() {
            self.judge();
        }
    }

    fn observe(&self) -> Observation<'_> {
        let (area, title) = (&self.pieces.area, Some(self.title.as_str()));
        Observation {
            world: &self.world,
            seed: 0,
            level: self.level,
            title,
            area,
            dark: false,
            messages: &[],
        }
    }

    fn outcome(&self) -> Outcome {
        self.world.status.into()
    }

    fn fingerprint(&self) -> u64 {
        self.pieces.fingerprint
    }
}
