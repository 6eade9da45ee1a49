//! Puzzle search. [`steps`] searches the real simulation, and [`blocks`] plans rooms that hold only
//! walls, blocks and goals: Sokoban.
//!
//! This crate knows no pack, level file or clock. Work is counted in positions, so an answer is the
//! same everywhere; it is a plan, and becomes a proof once the caller has replayed it.
//!
//! ```
//! use mattock_sim::{Cell, Dir};
//! use mattock_solve::blocks::{Answer, Limits, Move, Puzzle, solve};
//!
//! let corridor = Puzzle {
//!     width: 4,
//!     height: 1,
//!     walls: vec![false; 4],
//!     goals: vec![Cell::new(3, 0)],
//!     blocks: vec![Cell::new(2, 0)],
//!     pusher: Cell::new(0, 0),
//! };
//! let limits = Limits { optimal: true, memory_bytes: 1 << 20, keep_going: &mut |work| work < 10_000 };
//! let walk_then_push = [false, true].map(|pushes| Move { dir: Dir::Right, pushes });
//! assert_eq!(solve(&corridor, limits), Answer::Solved(walk_then_push.to_vec()));
//! ```

pub mod blocks;
pub mod steps;
