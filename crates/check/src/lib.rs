//! Scenarios: a small map, timed inputs, and what must happen. They test rules and mods alike.
//!
//! This crate knows no game: a scenario names one, and is given that game's pack.
//!
//! ```
//! use mattock_check::Script;
//! use mattock_pack::{Files, Pack, Problems};
//!
//! let pack = "format = 1\nname = 'demo'\nkinds.pebble.gravity = 34";
//! let scenario = "
//!     game = 'demo'
//!     map = '''
//!     o
//!     .
//!     '''
//!     legend.o = 'pebble'
//!     inputs = ['30 wait']
//!     expect = [{ kind = 'pebble', cell = [0, 1] }, { event = 'landed', kind = 'pebble', count = 1 }]
//! ";
//! let pack = Problems::during(|problems| Pack::read(&[Files::from_texts([("pack.toml", pack)])], problems))?;
//! let source = &Files::from_texts([("falls.toml", scenario)]).sources[0];
//! Script::parse(source, &["demo"])?.stage(&pack.into())?.run()?;
//! # Ok::<(), mattock_pack::Report>(())
//! ```

mod expect;
mod scenario;
mod stage;

pub use scenario::{Scenario, Script, run_folder};
pub use stage::Stage;
