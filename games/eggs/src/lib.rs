//! Eggs: top-down push puzzles, on the same rules as every other game. It plays and solves Sokoban
//! boards, and holds only their win condition; everything else is its pack.
//!
//! ```
//! use mattock_eggs::{Eggs, Pieces};
//! use mattock_sim::{Game, Input, Outcome, OutsideLevel, Start};
//!
//! let outside = OutsideLevel { title: "One push".into(), map: "#####\n#@$.#\n#####".into() };
//! let mut game = Eggs::new(Pieces::shipped()?, &Start { outside: Some(outside), ..Start::new(0, 1) })?;
//! (0..10).for_each(|_| game.step(Input::RIGHT));
//! assert_eq!(game.outcome(), Outcome::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod pieces;
mod puzzle;
pub mod sokoban;
mod solution;

use include_dir::{Dir, include_dir};
use mattock_pack::Files;
pub use pieces::Pieces;
pub use puzzle::Eggs;
pub use solution::{Solution, solve};

static PACK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pack");

/// The game's own pack.
pub fn files() -> Files {
    Files::embedded("eggs", &PACK)
}
