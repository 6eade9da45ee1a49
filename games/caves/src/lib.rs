//! Caves: a roguelike platformer. This crate holds only its progression, one generated level after
//! another until the last is left; everything else is its pack.
//!
//! ```
//! use mattock_caves::{Campaign, Caves};
//! use mattock_sim::{Game, Input, Outcome, Start};
//!
//! let mut game = Caves::new(Campaign::shipped()?, &Start::new(7, 1))?;
//! (0..60).for_each(|_| game.step(Input::DOWN));
//! assert_eq!((game.observe().level, game.outcome()), (1, Outcome::Unfinished));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod campaign;
mod run;

pub use campaign::Campaign;
use include_dir::{Dir, include_dir};
use mattock_pack::Files;
pub use run::Caves;

static PACK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pack");

/// The game's own pack.
pub fn files() -> Files {
    Files::embedded("caves", &PACK)
}
