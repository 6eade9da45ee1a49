//! A score, while it plays. This runs on the device's thread, so it never allocates or waits.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use mattock_sim::Dice;

use crate::SAMPLE_RATE;
use crate::score::{Score, Strike};
use crate::synth::Voice;

/// A strike that finds this many still sounding is skipped.
const MOST_VOICES: usize = 64;
const FADE_SECONDS: f32 = 0.8;

pub struct Performance {
    score: Arc<Score>,
    shift: f32,
    /// The gain of each side.
    spread: Frame,
    dice: Dice,
    /// The frame of the score that is reached, and the first strike not yet made.
    now: u32,
    next: usize,
    voices: Vec<Voice>,
    /// From 0 to 1.
    presence: f32,
    leaving: Arc<AtomicBool>,
}

/// Dropping this fades a performance out.
pub struct Fader(Arc<AtomicBool>);

impl Drop for Fader {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Performance {
    /// `shift` multiplies every frequency.
    pub fn new(score: Arc<Score>, shift: f32, spread: Frame, dice: Dice) -> Self {
        let voices = Vec::with_capacity(MOST_VOICES);
        Self { score, shift, spread, dice, now: 0, next: 0, voices, presence: 1.0, leaving: Arc::default() }
    }

    /// One that fades in, and plays for as long as its fader is kept.
    pub fn faded(score: Arc<Score>, dice: Dice) -> (Self, Fader) {
        let performance = Self { presence: 0.0, ..Self::new(score, 1.0, Frame::from_mono(1.0), dice) };
        let fader = Fader(performance.leaving.clone());
        (performance, fader)
    }

    /// Starts what is due, and returns the number of frames until more is.
    fn strike(&mut self) -> Option<u32> {
        if self.score.lap == Some(self.now) {
            (self.now, self.next) = (0, 0);
        }
        while let Some(strike) = self.score.strikes.get(self.next) {
            if strike.at > self.now {
                return Some(strike.at - self.now);
            }
            if self.voices.len() < MOST_VOICES {
                let strike = Strike { shift: strike.shift * self.shift, ..strike.clone() };
                self.voices.push(Voice::new(strike, Dice::new(self.dice.draw())));
            }
            self.next += 1;
        }
        self.score.lap.map(|lap| lap - self.now)
    }

    fn is_leaving(&self) -> bool {
        self.leaving.load(Ordering::Relaxed)
    }
}

impl Sound for Performance {
    fn process(&mut self, out: &mut [Frame], _: f64, _: &Info) {
        out.fill(Frame::ZERO);
        let mut rest = &mut *out;
        while !rest.is_empty() {
            let length = self.strike().map_or(rest.len(), |wait| rest.len().min(wait as usize));
            let (stretch, later) = rest.split_at_mut(length);
            self.voices.iter_mut().for_each(|voice| voice.add_to(stretch));
            self.voices.retain(|voice| !voice.is_over());
            self.now = self.now.saturating_add(length as u32);
            rest = later;
        }

        let slope = if self.is_leaving() { -1.0 } else { 1.0 } / (FADE_SECONDS * SAMPLE_RATE as f32);
        for frame in out {
            self.presence = (self.presence + slope).clamp(0.0, 1.0);
            frame.left *= self.presence * self.spread.left;
            frame.right *= self.presence * self.spread.right;
        }
    }

    fn finished(&self) -> bool {
        let is_played = self.score.lap.is_none() && self.next == self.score.strikes.len();
        (is_played && self.voices.is_empty()) || (self.is_leaving() && self.presence == 0.0)
    }
}

impl SoundData for Performance {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
