//! A state-variable filter, which stays stable however fast its cutoff moves.

use std::f32::consts::PI;

use super::RATE;

const HIGHEST_CUTOFF: f32 = 0.45 * RATE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Low,
    Band,
    High,
}

impl Pass {
    pub const ALL: [Self; 3] = [Self::Low, Self::Band, Self::High];

    /// Roughly what share of the power of white noise gets through.
    pub fn share_of_noise(self, cutoff: f32, resonance: f32) -> f32 {
        match self {
            Self::Low => PI * cutoff * resonance / RATE,
            Self::Band => PI * cutoff / resonance / RATE,
            Self::High => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    warped_cutoff: f32,
    damping: f32,
    scale: f32,
    band_state: f32,
    low_state: f32,
}

impl Filter {
    pub fn tune(&mut self, cutoff: f32, resonance: f32) {
        self.warped_cutoff = (PI * cutoff.min(HIGHEST_CUTOFF) / RATE).tan();
        self.damping = resonance.recip();
        self.scale = (1.0 + self.warped_cutoff * (self.warped_cutoff + self.damping)).recip();
    }

    #[inline]
    pub fn apply(&mut self, pass: Pass, input: f32) -> f32 {
        let band = self.scale * (self.band_state + self.warped_cutoff * (input - self.low_state));
        let low = self.low_state + self.warped_cutoff * band;
        self.band_state = 2.0 * band - self.band_state;
        self.low_state = 2.0 * low - self.low_state;
        match pass {
            Pass::Low => low,
            Pass::Band => self.damping * band,
            Pass::High => input - self.damping * band - low,
        }
    }
}
