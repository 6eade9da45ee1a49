//! The planner for rooms with only blocks.
//!
//! A position is the set of blocks and the area that the pusher can walk to. One search pushes
//! forwards from the start, another pulls backwards from the goals, and they share a table so that
//! they notice when they meet. Pruning never drops a position that the fewest pushes need, so
//! running out of positions on either side shows that there is no solution.

mod bits;
mod board;
mod bound;
mod corral;
mod deadlock;
mod floor;
mod matching;
mod meter;
mod puzzle;
mod queue;
mod route;
mod search;
mod stances;
mod table;

use floor::Floor;
use meter::Meter;
pub use puzzle::{Answer, Limits, Move, Puzzle};
use search::find_pushes;

/// The widest bit set, which holds 100 rows of 100 cells.
const MOST_WORDS: usize = 160;

/// Finds a solution, or shows that there is none. The same question always gets the same answer.
pub fn solve(puzzle: &Puzzle, limits: Limits<'_>) -> Answer {
    plan(puzzle, limits).map_or_else(Answer::from, Answer::Solved)
}

fn plan(puzzle: &Puzzle, limits: Limits<'_>) -> Result<Vec<Move>, Stop> {
    let floor = Floor::of(puzzle)?;
    if floor.blocks == floor.goals {
        return Ok(Vec::new());
    }
    let find_pushes = match floor.len().div_ceil(64) {
        ..=1 => find_pushes::<1>,
        2 => find_pushes::<2>,
        3 => find_pushes::<3>,
        4 => find_pushes::<4>,
        5..=6 => find_pushes::<6>,
        7..=14 => find_pushes::<14>,
        15..=48 => find_pushes::<48>,
        _ => find_pushes::<MOST_WORDS>,
    };
    let mut meter = Meter::new(limits.keep_going);
    let pushes = find_pushes(&floor, limits.optimal, limits.memory_bytes, &mut meter)?;
    route::moves(&floor, &pushes, limits.memory_bytes, &mut meter)
}

/// Why there is no plan.
#[derive(Clone, Copy, Debug)]
enum Stop {
    Unsolvable,
    GaveUp,
}

impl From<Stop> for Answer {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Unsolvable => Self::Unsolvable,
            Stop::GaveUp => Self::GaveUp,
        }
    }
}

/// The two directions of search. A way's targets are the goals for one, the start for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    Push,
    Pull,
}

impl Way {
    const BOTH: [Self; 2] = [Self::Push, Self::Pull];
}
