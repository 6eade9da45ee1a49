//! Waveforms, with their corners rounded so that high notes do not alias.

use mattock_sim::{Dice, named};

use super::roll;

named! {
    pub enum Wave {
        Sine = "sine",
        Triangle = "triangle",
        Square = "square",
        Saw = "saw",
        Noise = "noise",
    }
}

/// Filtered noise peaks far above its average, so it starts lower than the other waves.
const NOISE_LEVEL: f32 = 0.6;

impl Wave {
    /// `phase` is from 0 to 1, and `step` is how far it moves in a frame.
    #[inline]
    pub fn at(self, phase: f32, step: f32, dice: &mut Dice) -> f32 {
        let opposite = if phase < 0.5 { phase + 0.5 } else { phase - 0.5 };
        match self {
            Self::Sine => sine(phase),
            Self::Triangle => {
                let corners = corner(opposite, step) - corner(phase, step);
                4.0 * (phase - 0.5).abs() - 1.0 + 4.0 * step * corners
            }
            Self::Square => saw(phase, step) - saw(opposite, step),
            Self::Saw => saw(phase, step),
            Self::Noise => NOISE_LEVEL * roll(dice),
        }
    }
}

/// The sine of a number of turns, to within 0.0002, and several times faster than the library's.
#[inline]
pub fn sine(turns: f32) -> f32 {
    let near = turns - (turns + 0.5_f32.copysign(turns)) as i32 as f32;
    let x = if near.abs() > 0.25 { 0.5_f32.copysign(near) - near } else { near };
    x * (6.281_28 + x * x * (-41.095_3 + x * x * 73.585_7))
}

/// It falls, which puts it in phase with the sine: layered, they add and do not cancel.
#[inline]
fn saw(phase: f32, step: f32) -> f32 {
    1.0 - 2.0 * phase + edge(phase, step)
}

/// What smooths a jump of 2 at phase 0 (a polynomial band-limited step).
#[inline]
fn edge(phase: f32, step: f32) -> f32 {
    let nearness = nearness(phase, step);
    (nearness * nearness).copysign(phase - 0.5)
}

/// What smooths a turn of the slope at phase 0: the integral of [`edge`].
#[inline]
fn corner(phase: f32, step: f32) -> f32 {
    nearness(phase, step).powi(3) / 3.0
}

/// 1 at phase 0, falling to 0 one frame either side of it.
#[inline]
fn nearness(phase: f32, step: f32) -> f32 {
    (1.0 - phase.min(1.0 - phase) / step).max(0.0)
}
