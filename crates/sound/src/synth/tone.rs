//! The description of one sound of one oscillator. Times are in seconds.

use super::{Pass, Wave};

#[derive(Debug)]
pub struct Tone {
    pub wave: Wave,
    pub pitch: Pitch,
    /// How long the sweeps of pitch and cutoff take.
    pub glide: f32,
    pub envelope: Envelope,
    /// At most one for each [`Pass`].
    pub filters: Vec<(Pass, Sweep)>,
    pub resonance: f32,
    /// A second sine that bends the phase. Its rate is a ratio to the pitch, its depth in radians.
    pub fm: Wobble,
    /// Its depth is in semitones.
    pub vibrato: Wobble,
    /// Its depth is a share of the volume.
    pub tremolo: Wobble,
    pub drive: f32,
    pub pan: f32,
}

#[derive(Debug)]
pub enum Pitch {
    Hertz(Sweep),
    /// A multiple of the note that is played.
    Ratio(Sweep),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Wobble {
    pub rate: f32,
    pub depth: f32,
}

/// Positive values, at least one, that are passed through at even times.
#[derive(Debug)]
pub struct Sweep(pub Vec<f32>);

impl Sweep {
    /// Moves by equal ratios, which the ear hears as a steady slide.
    pub fn at(&self, progress: f32) -> f32 {
        let position = progress.min(1.0) * (self.0.len() - 1) as f32;
        let from = self.0[position as usize];
        self.0.get(position as usize + 1).map_or(from, |to| from * (to / from).powf(position.fract()))
    }
}

/// Starts and ends at exactly 0, so that no tone clicks.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    pub attack: f32,
    pub hold: f32,
    pub decay: f32,
    /// How long it takes to die once the note is let go. Without it, the note's length is ignored.
    pub release: Option<f32>,
}

impl Envelope {
    pub fn length(&self, held: f32) -> f32 {
        let whole = self.attack + self.hold + self.decay;
        self.release.map_or(whole, |release| whole.min(held + release))
    }

    pub fn level(&self, time: f32, held: f32) -> f32 {
        let left = |since: f32, span: f32| (1.0 - (time - since) / span).clamp(0.0, 1.0);
        let risen = 1.0 - left(0.0, self.attack);
        let let_go = self.release.map_or(1.0, |release| left(held, release));
        // A cube falls much as a struck thing does, but does reach silence.
        risen * left(self.attack + self.hold, self.decay).powi(3) * let_go * let_go
    }
}
