//! The top-down hero's controller: steps of a fixed length in four directions.

use serde::Serialize;

use crate::kind::CounterId;
use crate::{Dir, Fx, Happened, Id, Input, Obstacle, Sim, Status, Ticks, Vec2};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stepper {
    pub length: Fx,
    /// How long a step takes; at least 1.
    pub ticks: Ticks,
    /// Counters for every step, and for those that push.
    pub steps: Option<CounterId>,
    pub pushes: Option<CounterId>,
}

const WAYS: [(Input, Dir); 4] =
    [(Input::LEFT, Dir::Left), (Input::RIGHT, Dir::Right), (Input::UP, Dir::Up), (Input::DOWN, Dir::Down)];

impl From<Dir> for Input {
    fn from(dir: Dir) -> Self {
        WAYS.iter().filter(|(_, way)| *way == dir).map(|(button, _)| *button).collect()
    }
}

impl Sim<'_> {
    /// Input is read only between steps.
    pub(super) fn take_steps(&mut self, id: Id, stepper: &Stepper) -> Fx {
        if self.pilot.stride == 0 {
            self.begin_step(id, stepper);
        }
        let (left, dir) = (self.pilot.stride, self[id].facing);
        if left == 0 {
            self[id].vel = Vec2::ZERO;
            return 0;
        }
        // What is left after each tick is worked out afresh, so that rounding never adds up.
        let remaining = |ticks: Ticks| stepper.length * Fx::from(ticks) / Fx::from(stepper.ticks);
        let distance = remaining(left) - remaining(left - 1);
        self.pilot.stride -= 1;
        if let Some(pushed) = self.pilot.pushing {
            self.push(pushed, dir, distance, id);
        }
        self[id].vel = dir.axis().by(distance * dir.sign());
        0
    }

    fn begin_step(&mut self, id: Id, stepper: &Stepper) {
        self.pilot.pushing = None;
        let held = WAYS.into_iter().filter(|(button, _)| self.input.contains(*button)).map(|(_, dir)| dir);
        // Of two keys, the one that he is not already following is the newer.
        let Some(dir) =
            held.min_by_key(|&dir| dir == self[id].facing).filter(|_| self.status == Status::Playing)
        else {
            return;
        };
        self[id].facing = dir;
        let across = dir.axis().other();
        match self.clearance(id, dir.axis(), stepper.length * dir.sign()) {
            (_, None) => {}
            (0, Some(Obstacle::Entity(thing)))
                if self[thing].pos[across] == self[id].pos[across]
                    && self.gives_way(thing, dir, stepper.length) =>
            {
                self.pilot.pushing = Some(thing);
            }
            _ if self.pressed.contains(dir.into()) => return self.announce(Happened::Fumbled, id),
            _ => return,
        }
        self.pilot.stride = stepper.ticks;
        let pushes = self.pilot.pushing.is_some();
        for counter in [stepper.steps, stepper.pushes.filter(|_| pushes)].into_iter().flatten() {
            self.count(counter, 1);
        }
        self.emit(Happened::Stepped, id, pushes.into(), self[id].cause);
    }
}
