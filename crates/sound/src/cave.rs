//! The one echoing space that effects and music share.

use kira::effect::Effect;
use kira::effect::filter::{FilterBuilder, FilterMode};
use kira::effect::reverb::ReverbBuilder;
use kira::info::Info;
use kira::track::SendTrackBuilder;
use kira::{Frame, Mix};

/// Echoes of anything lower only muddy the bass.
const LOWEST_HERTZ: f64 = 220.0;

pub fn cave() -> SendTrackBuilder {
    let mut track = SendTrackBuilder::new();
    track.add_built_effect(Box::new(Floor));
    track.add_effect(ReverbBuilder::new().feedback(0.86).damping(0.55).mix(Mix::WET));
    track.add_effect(FilterBuilder::new().mode(FilterMode::HighPass).cutoff(LOWEST_HERTZ));
    track.add_built_effect(Box::new(Floor));
    track
}

/// An offset far below hearing. Without it a dying echo sinks into subnormal numbers, which
/// processors handle many times more slowly.
struct Floor;

impl Effect for Floor {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        frames.iter_mut().for_each(|frame| *frame += Frame::from_mono(1e-15));
    }
}
