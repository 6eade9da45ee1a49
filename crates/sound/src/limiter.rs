//! The last stage: takes out any steady offset, and turns a pile-up down before it can clip.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

const CEILING: f32 = 0.9;
/// The sound is delayed by 2 ms, so that the gain is already down when a peak comes out.
const LOOK_AHEAD_FRAMES: usize = 96;
/// Shares of the way that are gone each frame: about 0.3 ms, 200 ms and 15 Hz.
const ATTACK: f32 = 0.06;
const RELEASE: f32 = 0.0001;
const DRIFT: f32 = 0.002;

pub struct Limiter {
    offset: Frame,
    waiting: [Frame; LOOK_AHEAD_FRAMES],
    oldest: usize,
    peak: f32,
    /// The peak, smoothed: a gain that jumped would click.
    level: f32,
}

impl Limiter {
    pub fn new() -> Self {
        let waiting = [Frame::ZERO; LOOK_AHEAD_FRAMES];
        Self { offset: Frame::ZERO, waiting, oldest: 0, peak: CEILING, level: CEILING }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        for frame in frames {
            let centred = *frame - self.offset;
            self.offset += centred * DRIFT;
            self.peak =
                (self.peak * (1.0 - RELEASE)).max(centred.left.abs()).max(centred.right.abs()).max(CEILING);
            self.level += (self.peak - self.level) * ATTACK;
            *frame = std::mem::replace(&mut self.waiting[self.oldest], centred) * (CEILING / self.level);
            self.oldest = (self.oldest + 1) % LOOK_AHEAD_FRAMES;
        }
    }
}
