//! The level generator: a plan of rooms with a path through it, layouts and blocks for the rooms,
//! then passes that populate them.
//!
//! Everything comes from the pack; this crate knows no area, feature or kind by name. A level is a
//! function of its seed and number, and each pass draws from its own stream of dice.
//!
//! ```
//! use mattock_levels::Area;
//! use mattock_pack::{Files, Pack, Problems};
//!
//! let text = r##"
//! format = 1
//! name = "demo"
//! tiles.rock.solid = true
//! kinds = { way-in.tags = "entrance", way-out.tags = "exit" }
//! areas.pit = { levels = 1, rooms = [2, 2], room-size = [1, 1], frame = "rock", walk = { down = "1/2", down-from-edge = "1/2" } }
//! legend.pit = { "." = "empty", "#" = "rock", E = "way-in", X = "way-out" }
//! [layouts.pit]
//! wall = { type = "side", grid = "#" }
//! hall = { type = ["corridor", "landing"], open = "top", grid = "." }
//! shaft = { type = "drop", open = ["top", "bottom"], grid = "." }
//! porch = { type = "entrance", grid = "E" }
//! hatch = { type = "entrance", open = "bottom", grid = "E" }
//! gate = { type = "exit", open = "top", grid = "X" }
//! "##;
//! let area = Problems::during(|problems| {
//!     let pack = Pack::read(&[Files::from_texts([("pack.toml", text)])], problems)?;
//!     Area::read(&pack, "pit", 1, problems)?.pop()
//! })?;
//! let level = area.generate(7);
//! assert_eq!((level.entrance.y, level.exit.y), (1, 2));
//! # Ok::<(), mattock_pack::Report>(())
//! ```

mod area;
mod cell_odds;
mod features;
mod layouts;
mod legend;
mod level;
mod masks;
mod plan;
mod populate;
mod rooms;

pub use area::Area;
pub use features::Feature;
pub use layouts::Layout;
pub use level::{Level, Thing};
pub use plan::{Placed, Plan, Room, RoomType, Stack};
