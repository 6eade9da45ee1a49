//! Sound: a pack's recipes and songs become samples, and a world's events become sound.
//!
//! Effects and music are both scores, synthesised while they play, so nothing is rendered at
//! start-up and no two plays are quite alike. This crate knows no game, no device, no thread and no
//! clock but the samples it has given out, and nothing in it can change a world.
//!
//! ```
//! use mattock_pack::{Files, Pack, Problems};
//! use mattock_sound::{Bank, Mixer};
//!
//! let text = "format = 1\nname = 'demo'\n[sounds.chime]\nlayers = { wave = 'sine', pitch = 880, decay = 0.3 }";
//! let problems = Problems::default();
//! let pack = Pack::read(&[Files::from_texts([("pack.toml", text)])], &problems).unwrap();
//! let (mut mixer, mut output) = Mixer::new(Bank::read(&pack, &problems));
//! problems.finish().unwrap();
//!
//! mixer.play("chime");
//! let mut samples = [0.0; 1024];
//! output.fill(&mut samples);
//! assert!(samples.iter().any(|sample| sample.abs() > 0.1));
//! ```

mod bank;
mod cave;
mod limiter;
mod mixer;
mod output;
mod performance;
mod placing;
mod score;
mod synth;
mod written;

pub use bank::Bank;
pub use mixer::Mixer;
pub use output::Output;

/// Stereo frames a second.
pub const SAMPLE_RATE: u32 = 48_000;
