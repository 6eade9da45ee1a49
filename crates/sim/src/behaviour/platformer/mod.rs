//! The side-on hero's controller. It reads in the order it runs: hands, grip, legs.

mod grip;
mod hands;
mod legs;

pub use hands::{Throws, Tool};
use serde::Serialize;

use super::Stance;
use crate::kind::Harm;
use crate::tick::runs_out;
use crate::{Flags, Fx, Id, Input, KindId, Sim, Status, Ticks};

/// Speeds are per tick, and accelerations per tick squared.
#[derive(Clone, Debug, Serialize)]
pub struct Platformer {
    pub walk: Fx,
    pub run: Fx,
    pub crawl: Fx,
    pub climb: Fx,
    pub push: Fx,
    /// The time to reach any top speed from a standstill.
    pub speed_up: Ticks,
    /// Slowing down, below and above walking speed.
    pub brake: Fx,
    pub run_brake: Fx,

    pub jump: Fx,
    /// While jump is held, gravity grows from nothing over this time.
    pub jump_ramp: Ticks,
    /// The briefest tap counts as held for this long.
    pub jump_least: Ticks,

    /// A jump still works this long after leaving the ground.
    pub coyote: Ticks,
    /// A jump pressed this long before landing still happens.
    pub buffer: Ticks,
    /// A corner clipped by no more than this is slid round, and a ledge missed by it is caught.
    pub corner: Fx,

    /// Top speed in a snare, and what each jump does to the snare.
    pub snared: Fx,
    pub struggle: Harm,

    /// What is swung with empty hands.
    pub weapon: Option<KindId>,
    pub light_throws: Throws,
    pub heavy_throws: Throws,
    /// The first that fits a press is used.
    pub tools: Vec<Tool>,
}

impl Sim<'_> {
    pub(super) fn steer(&mut self, id: Id, tuning: &Platformer) -> Fx {
        if self.status == Status::Left {
            (self.input, self.pressed) = (Input::empty(), Input::empty());
        }
        let (input, pressed, grounded) = (self.input, self.pressed, self[id].is(Flags::GROUNDED));
        let pilot = &mut self.pilot;
        for timer in [&mut pilot.coyote, &mut pilot.jump_buffer, &mut pilot.no_grip, &mut pilot.throwing] {
            runs_out(timer);
        }
        if pressed.contains(Input::JUMP) {
            pilot.jump_buffer = tuning.buffer + 1;
        }
        if grounded {
            (pilot.coyote, pilot.jumped) = (tuning.coyote + 1, false);
        }
        let gaze = if input.dx() == 0 && (grounded || pilot.stance == Stance::Hanging) {
            input.dy() as i16
        } else {
            0
        };
        pilot.looking =
            if gaze == pilot.looking.signum() { pilot.looking.saturating_add(gaze) } else { gaze };

        self.use_hands(id, tuning);
        if self[id].is(Flags::GONE) || self.keep_grip(id, tuning) {
            return 0;
        }
        self.use_legs(id, tuning)
    }
}
