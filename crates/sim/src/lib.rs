//! The simulation: a world of tiles and entities, and the few rules that all of them obey.
//!
//! A tick is a function of state and input. This crate knows no game, no file, no clock and no
//! floating-point number, and its rules ask about a kind's traits, never its name.
//!
//! ```
//! use mattock_sim::{Cell, Dice, Dir, Input, Kind, KindId, Rules, TILE, Terrain, World};
//!
//! let pebble = Kind { gravity: TILE / 100, ..Kind::default() };
//! let rules = Rules::new(vec![Kind::default(), pebble], 1, Vec::new());
//! let mut world = World::new(rules.into(), Terrain::new(3, 5), 8, Dice::new(1));
//! let id = world.edit().place(KindId(1), Cell::new(1, 0), Dir::Right).unwrap();
//!
//! let snapshot = world.clone();
//! (0..60).for_each(|_| world.step(Input::empty()));
//! assert_eq!(world[id].pos.cell(), Cell::new(1, 4));
//!
//! world.clone_from(&snapshot);
//! assert_eq!(world[id].pos.cell(), Cell::new(1, 0));
//! ```

pub mod behaviour;
mod cause;
mod dice;
mod digest;
mod entity;
mod event;
mod game;
mod index;
mod input;
pub mod kind;
mod named;
mod pose;
pub mod reaction;
pub mod replay;
mod rules;
mod space;
mod terrain;
mod tick;
mod world;

pub use cause::{Cause, Link, Verb};
pub use dice::{Chance, Dice, Odds, Span};
pub use entity::{Entity, Flags, Id, Mood, Stride};
pub use event::{Event, Happened};
pub use game::{Game, Observation, Outcome, OutsideLevel, RunState, Start, StartError};
pub use input::Input;
pub use kind::{Kind, KindId, Rules};
pub use named::Named;
pub use pose::Pose;
pub use rules::{Gait, Obstacle, Sim};
pub use space::{Axis, Cell, Dir, Fx, PIXEL, Rect, TICKS_PER_SECOND, TILE, Ticks, Vec2, scale};
pub use terrain::{Terrain, TileFlags};
pub use world::{Counters, State, Status, World};
