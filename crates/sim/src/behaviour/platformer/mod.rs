//! The side-on hero's controller. It reads in the order it runs: hands, grip, legs.

mod grip;
mod hands;
mod legs;

pub use hands::{Throws, Tool};
use serde::Serialize;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Free,
    Crouching,
    /// Has crawled over an edge, and will catch it.
    Lowering,
    Hanging,
    Climbing,
}

/// The controller's memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pilot {
    pub stance: Stance,
    pub(crate) coyote: Ticks,
    pub(crate) jump_buffer: Ticks,
    /// Ticks into a held jump; zero once it is let go.
    pub(crate) rising_for: Ticks,
    /// Left the ground by jumping, rather than by walking off it.
    pub(crate) jumped: bool,
    /// Catches no ledge or ladder while this lasts.
    pub(crate) no_grip: Ticks,
    /// Ticks into a swing, from 1; zero if there is none.
    pub swing: Ticks,
    /// Counts down the follow-through of a throw.
    pub throwing: Ticks,
    /// Ticks spent standing and looking: down if positive, up if negative.
    pub looking: i16,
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
