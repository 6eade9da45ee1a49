//! Eggs: top-down push puzzles, on the same rules as every other game. What the hero, the monsters
//! and their eggs do is all in its pack; this crate holds the rooms, and the means to solve them.
//!
//! ```
//! use mattock_eggs::{Eggs, Garden};
//! use mattock_sim::{Game, Input, Outcome, Start};
//!
//! let mut game = Eggs::new(Garden::shipped()?, &Start::new(0, 1))?;
//! (0..16).for_each(|_| game.step(Input::UP));
//! assert_eq!(game.outcome(), Outcome::Unfinished);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod garden;
mod generate;
mod hint;
mod measure;
mod puzzle;
mod room;
mod sketch;
pub mod sokoban;
mod solve;

pub use garden::{Floor, Garden};
pub use generate::{Difficulty, Mechanic, generate};
pub use hint::{Hint, Hinter};
use include_dir::{Dir, include_dir};
use mattock_pack::Files;
pub use measure::Gauge;
pub use puzzle::Eggs;
pub use room::Room;
pub use sketch::Need;
pub use solve::{Advice, Answer, Route, WINDOW, prove, solve};

static PACK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pack");

/// The game's own pack.
pub fn files() -> Files {
    Files::embedded("eggs", &PACK)
}
