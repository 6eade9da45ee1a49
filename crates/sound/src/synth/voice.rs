//! One strike, while it sounds.

use std::f32::consts::TAU;

use kira::{Frame, Panning};
use mattock_sim::Dice;

use super::filter::Filter;
use super::wave::sine;
use super::{Pass, Pitch, RATE, Wave, interval};
use crate::score::Strike;

/// Sweeps and envelopes cost too much to work out for every frame.
const FRAMES_A_TUNING: u32 = 16;
/// In turns a frame: just short of the highest pitch that the sample rate can carry.
const HIGHEST_STEP: f32 = 0.45;

pub struct Voice {
    strike: Strike,
    /// The gain of each side.
    spread: Frame,
    /// Both in frames.
    age: u32,
    lifetime: u32,
    dice: Dice,
    phase: f32,
    fm_phase: f32,
    step: f32,
    level: f32,
    level_slope: f32,
    noise_gain: f32,
    filters: [Filter; Pass::ALL.len()],
}

impl Voice {
    pub fn new(strike: Strike, dice: Dice) -> Self {
        let length = (strike.tone.envelope.length(strike.held) * RATE) as u32;
        Self {
            spread: Frame::from_mono(strike.gain).panned(Panning(strike.tone.pan)),
            age: 0,
            lifetime: (length + 1).next_multiple_of(FRAMES_A_TUNING),
            dice,
            phase: 0.0,
            fm_phase: 0.0,
            step: 0.0,
            level: 0.0,
            level_slope: 0.0,
            noise_gain: 1.0,
            filters: Default::default(),
            strike,
        }
    }

    pub fn is_over(&self) -> bool {
        self.age == self.lifetime
    }

    pub fn add_to(&mut self, out: &mut [Frame]) {
        for frame in out.iter_mut().take((self.lifetime - self.age) as usize) {
            if self.age.is_multiple_of(FRAMES_A_TUNING) {
                self.tune();
            }
            let sample = self.sample();
            frame.left += sample * self.spread.left;
            frame.right += sample * self.spread.right;
            self.age += 1;
        }
    }

    fn tune(&mut self) {
        let Strike { tone, hertz, held, shift, .. } = &self.strike;
        let time = (self.age + FRAMES_A_TUNING) as f32 / RATE;
        let progress = time / tone.glide;

        let pitch = match &tone.pitch {
            Pitch::Hertz(sweep) => sweep.at(progress),
            Pitch::Ratio(sweep) => sweep.at(progress) * hertz,
        };
        let vibrato = interval(tone.vibrato.depth * sine(tone.vibrato.rate * time));
        self.step = (pitch * vibrato * shift / RATE).min(HIGHEST_STEP);

        let mut share_of_noise = 1_f32;
        for (filter, (pass, sweep)) in self.filters.iter_mut().zip(&tone.filters) {
            let cutoff = sweep.at(progress) * shift;
            filter.tune(cutoff, tone.resonance);
            share_of_noise = share_of_noise.min(pass.share_of_noise(cutoff, tone.resonance));
        }
        // So that a volume means much the same for a narrow hiss as for a wide one.
        self.noise_gain = if tone.wave == Wave::Noise { share_of_noise.sqrt().recip() } else { 1.0 };

        let tremolo = 1.0 - tone.tremolo.depth * sine(0.5 * tone.tremolo.rate * time).powi(2);
        self.level_slope = (tone.envelope.level(time, *held) * tremolo - self.level) / FRAMES_A_TUNING as f32;
    }

    #[inline]
    fn sample(&mut self) -> f32 {
        let tone = &*self.strike.tone;
        let mut phase = self.phase;
        if tone.fm.depth > 0.0 {
            // The overtones fade with the level, as a bell's do.
            phase += tone.fm.depth / TAU * self.level * sine(self.fm_phase);
            self.fm_phase = wrapped(self.fm_phase + self.step * tone.fm.rate);
        }
        let mut sample = tone.wave.at(phase, self.step, &mut self.dice) * self.noise_gain;
        self.phase = wrapped(self.phase + self.step);

        for (filter, (pass, _)) in self.filters.iter_mut().zip(&tone.filters) {
            sample = filter.apply(*pass, sample);
        }
        sample *= self.level;
        self.level += self.level_slope;
        if tone.drive > 0.0 {
            let driven = sample * (1.0 + tone.drive);
            sample = driven / (1.0 + driven * driven).sqrt();
        }
        sample
    }
}

/// `fract` is a library call on processors without SSE 4.
#[inline]
fn wrapped(phase: f32) -> f32 {
    if phase < 1.0 { phase } else { phase - phase as i32 as f32 }
}
