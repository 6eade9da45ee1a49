//! Walking, crawling, pushing and jumping.

use super::{Platformer, Stance};
use crate::index::Set;
use crate::{Axis, Dir, Flags, Fx, Gait, Happened, Id, Input, Obstacle, Sim, TILE, Verb};

impl Sim<'_> {
    /// Returns the gravity for this tick.
    pub(super) fn use_legs(&mut self, id: Id, tuning: &Platformer) -> Fx {
        let grounded = self[id].is(Flags::GROUNDED);
        self.pilot.stance = match self.pilot.stance {
            _ if grounded && self.input.dy() > 0 => Stance::Crouching,
            Stance::Lowering if !grounded && self[id].fallen < 2 * TILE => Stance::Lowering,
            _ => Stance::Free,
        };
        if self.pilot.stance != Stance::Lowering {
            self.stride(id, tuning);
        }
        if self[id].is(Flags::SNARED) {
            return self.struggle(id, tuning);
        }
        if self.pilot.jump_buffer > 0 && self.pilot.coyote > 0 && !self.drop_through_platform(id) {
            self.jump(id, tuning);
        }
        if !self[id].is(Flags::GROUNDED) {
            self.round_corners(id, tuning);
        }
        self.jump_gravity(id, tuning)
    }

    fn stride(&mut self, id: Id, tuning: &Platformer) {
        let dx = self.input.dx();
        if dx != 0 && self.pilot.swing == 0 {
            self[id].facing = Dir::towards(dx);
        }
        let top = match self.pilot.stance {
            Stance::Crouching => tuning.crawl,
            _ if self.input.contains(Input::RUN) => tuning.run,
            _ => tuning.walk,
        };
        let (speed, wanted) = (self[id].vel.x, top * dx);
        let brake = (speed.abs() - tuning.walk).min(tuning.run_brake).max(tuning.brake);
        let thrust = (top + Fx::from(tuning.speed_up) - 1) / Fx::from(tuning.speed_up);
        let change = match speed * dx {
            ..0 => thrust.max(brake),
            along if dx != 0 && along <= top => thrust,
            _ => brake,
        };
        self[id].vel.x = wanted.clamp(speed - change, speed + change);

        if dx != 0
            && self[id].is(Flags::GROUNDED)
            && let (0, Some(Obstacle::Entity(block))) = self.clearance(id, Axis::X, dx)
            && self.push(block, Dir::towards(dx), Gait::at_once(tuning.push), id)
        {
            // Slightly faster than the block, so that he stays against it.
            self[id].vel.x = (tuning.push + 1) * dx;
        }
    }

    pub(super) fn jump(&mut self, id: Id, tuning: &Platformer) {
        let pilot = &mut self.pilot;
        (pilot.stance, pilot.jump_buffer, pilot.coyote) = (Stance::Free, 0, 0);
        (pilot.rising_for, pilot.jumped) = (1, true);
        self[id].vel.y = -tuning.jump;
        self[id].flags.remove(Flags::GROUNDED);
        self.announce(Happened::Jumped, id);
    }

    fn jump_gravity(&mut self, id: Id, tuning: &Platformer) -> Fx {
        let (full, ticks) = (self.kind_of(id).gravity, self.pilot.rising_for);
        let held = self.input.contains(Input::JUMP) || ticks <= tuning.jump_least;
        if ticks == 0 || !held || ticks >= tuning.jump_ramp || self[id].vel.y >= 0 {
            self.pilot.rising_for = 0;
            return full;
        }
        self.pilot.rising_for += 1;
        (i64::from(full) * i64::from(ticks) / i64::from(tuning.jump_ramp)) as Fx
    }

    fn drop_through_platform(&mut self, id: Id) -> bool {
        let dropped = self.pilot.stance == Stance::Crouching && self.sink_below_platform(id);
        if dropped {
            (self.pilot.stance, self.pilot.jump_buffer, self.pilot.coyote) = (Stance::Free, 0, 0);
        }
        dropped
    }

    /// Takes the feet just under the top of a platform, if that is all he stands on.
    pub(super) fn sink_below_platform(&mut self, id: Id) -> bool {
        self[id].flags.insert(Flags::DROPPING);
        let sank = self.shift(id, Axis::Y, 1).is_none();
        self[id].flags.remove(if sank { Flags::DROPPING | Flags::GROUNDED } else { Flags::DROPPING });
        sank
    }

    /// In a snare he is slow and sinks, and each jump tears at it.
    fn struggle(&mut self, id: Id, tuning: &Platformer) -> Fx {
        let vel = &mut self[id].vel;
        vel.x = vel.x.clamp(-tuning.snared, tuning.snared);
        vel.y = vel.y.clamp(-2 * tuning.snared, tuning.snared / 2);
        self[id].end_fall();
        if self.pressed.contains(Input::JUMP) {
            self.pilot.jump_buffer = 0;
            self[id].vel.y = -2 * tuning.snared;
            let mut touching = self.overlapping(Set::Present, self[id].rect());
            while let Some(snare) = touching.next(self) {
                if self.kind_of(snare).snares != 0 {
                    self.hurt(snare, &tuning.struggle, self[id].facing.unit(), self.blame(id, Verb::Acted));
                }
            }
        }
        self.kind_of(id).gravity / 2
    }

    fn round_corners(&mut self, id: Id, tuning: &Platformer) {
        let vel = self[id].vel;
        if vel.y < 0 {
            self.slide_round(id, Axis::Y, tuning.corner, self.input.dx());
        }
        if vel.x != 0 && vel.x.signum() == self.input.dx() {
            // Less is forgiven after walking off an edge, or no one could walk into a narrow hole.
            self.slide_round(
                id,
                Axis::X,
                if self.pilot.jumped { tuning.corner } else { tuning.corner / 4 },
                0,
            );
        }
    }

    /// If this tick's move along `axis` would only clip a corner, steps aside to the grid line.
    /// It never steps against `leaning`.
    fn slide_round(&mut self, id: Id, axis: Axis, most: Fx, leaning: i32) {
        let (rect, across) = (self[id].rect(), axis.other());
        let ahead = rect.moved(axis.by(self[id].vel[axis]));
        if self.is_free(ahead, None) {
            return;
        }
        let steps = [-rect.max[across].rem_euclid(TILE), (-rect.min[across]).rem_euclid(TILE)];
        let works = |&step: &Fx| {
            step.abs() <= most && step * leaning >= 0 && self.is_free(ahead.moved(across.by(step)), None)
        };
        if let Some(step) = steps.into_iter().find(works) {
            self.shift(id, across, step);
        }
    }
}
