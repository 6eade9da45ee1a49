//! The window, and all that surrounds play: controls, menus, saved replays and progress.
//!
//! It sees a game only through [`Game`](mattock_sim::Game) and [`Book`], and knows none by name.
//! The [`Shell`] has no window in it, so tests can drive it frame by frame.
//!
//! ```
//! use mattock_app::{Control, Controls, Device};
//! use mattock_sim::Input;
//!
//! // A tap that begins and ends between two ticks still counts.
//! let mut controls = Controls::default();
//! controls.set(Device::Keyboard, 0, Control::Play(Input::JUMP), true);
//! controls.set(Device::Keyboard, 0, Control::Play(Input::JUMP), false);
//! assert_eq!([controls.take_input(), controls.take_input()], [Input::JUMP, Input::empty()]);
//! ```

mod book;
mod clock;
mod controls;
mod gamepad;
mod job;
mod keyboard;
mod shell;
mod speaker;
mod store;
mod window;

pub use book::{Advice, Book, Chapter, Deed, Dial, Hint, Puzzle, Rewindable};
pub use controls::{Control, Controls, Device};
pub use shell::{Cartridge, Launch, Opening, Shell};
pub use store::{data_folder, random_seed};
pub use window::{WindowError, run};
