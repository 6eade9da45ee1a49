//! What to sound and when: the one form that effects and songs both take.

use std::sync::Arc;

use crate::SAMPLE_RATE;
use crate::synth::Tone;

pub fn frames(seconds: f64) -> u32 {
    (seconds * f64::from(SAMPLE_RATE)).round() as u32
}

/// One sounding of one tone.
#[derive(Clone, Debug)]
pub struct Strike {
    /// In frames from the start of the score.
    pub at: u32,
    pub tone: Arc<Tone>,
    /// The note, for a tone that follows one.
    pub hertz: f32,
    /// Seconds until the note is let go.
    pub held: f32,
    pub gain: f32,
    /// Multiplies every frequency, the filters' too.
    pub shift: f32,
}

#[derive(Debug, Default)]
pub struct Score {
    /// In order of time.
    pub strikes: Vec<Strike>,
    /// After this many frames it begins again.
    pub lap: Option<u32>,
}

impl Score {
    pub fn once(mut strikes: Vec<Strike>) -> Self {
        strikes.sort_by_key(|strike| strike.at);
        Self { strikes, lap: None }
    }

    /// Strikes that fall past the end, such as echoes of the last note, wrap round to the start.
    pub fn looped(mut strikes: Vec<Strike>, lap: u32) -> Self {
        let lap = lap.max(1);
        strikes.iter_mut().for_each(|strike| strike.at %= lap);
        Self { lap: Some(lap), ..Self::once(strikes) }
    }
}
