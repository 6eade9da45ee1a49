//! The question, its limits and its answer.

use mattock_sim::{Cell, Dir};

/// Every block is to be pushed onto a goal, one block at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub width: i32,
    pub height: i32,
    /// In reading order. Off the grid is wall.
    pub walls: Vec<bool>,
    /// As many as there are blocks.
    pub goals: Vec<Cell>,
    /// One that starts on a goal may be out of the pusher's reach.
    pub blocks: Vec<Cell>,
    pub pusher: Cell,
}

pub struct Limits<'a> {
    /// Whether the answer must have the fewest pushes.
    pub optimal: bool,
    /// The search gives up rather than hold more than this.
    pub memory_bytes: usize,
    /// Asked every few milliseconds of work, with the count of positions expanded. `false` gives up.
    pub keep_going: &'a mut dyn FnMut(u64) -> bool,
}

/// One step of the pusher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub dir: Dir,
    pub pushes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Solved(Vec<Move>),
    /// Every position that could have led to a solution was tried.
    Unsolvable,
    /// A limit was reached, or the puzzle is malformed or too large.
    GaveUp,
}
