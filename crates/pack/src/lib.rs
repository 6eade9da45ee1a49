//! Reads packs: folders of TOML that become the simulation's tables.
//!
//! All files of a pack and its mods merge into one tree whose every value remembers where it was
//! written. Readers take what they need from the tree and note each mistake as they pass it, so all
//! mistakes are reported at once. This crate knows no game; other crates read their own sections.
//!
//! ```
//! use mattock_pack::{Files, Pack, Problems};
//!
//! let text = "format = 1\nname = 'demo'\n[kinds.pebble]\ngravty = 34";
//! let problems = Problems::default();
//! Pack::read(&[Files::from_texts([("pack.toml", text)])], &problems);
//!
//! let problem = &problems.finish().unwrap_err().problems[0];
//! assert_eq!(problem.to_string(), "pack.toml:4:1: unknown key `gravty`");
//! assert_eq!(problem.help(), Some("did you mean `gravity`?"));
//! ```

mod files;
mod grid;
mod kinds;
mod node;
mod odds;
mod pack;
mod problem;
mod read;
mod units;

pub use files::{Files, read_bytes, read_text};
pub use grid::{Grid, Row};
pub use kinds::{Appearance, Cue, Layer, Names};
pub use node::Node;
pub use odds::{Chains, Made};
pub use pack::{FORMAT, Pack};
pub use problem::{Place, Problem, Problems, Report, Source, plain, suggestion};
pub use read::{Table, Value};
