//! The synthesiser: a tone describes a sound, and a voice makes its samples.

mod filter;
mod tone;
mod voice;
mod wave;

pub use filter::Pass;
pub use tone::{Envelope, Pitch, Sweep, Tone, Wobble};
pub use voice::Voice;
pub use wave::Wave;

const RATE: f32 = crate::SAMPLE_RATE as f32;

/// The ratio of two frequencies this many semitones apart.
pub fn interval(semitones: f32) -> f32 {
    (semitones / 12.0).exp2()
}

/// A number from -1 to 1.
pub fn roll(dice: &mut mattock_sim::Dice) -> f32 {
    (dice.draw() >> 32) as i32 as f32 / i32::MAX as f32
}
