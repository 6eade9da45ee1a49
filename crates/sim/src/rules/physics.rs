//! An entity's own motion in its turn: velocity, gravity, rebounds and landings.

use super::Stimulus;
use crate::kind::Threshold;
use crate::reaction::Trigger;
use crate::{Axis, Cause, Flags, Fx, Happened, Id, PIXEL, Sim, TILE, TileFlags, Vec2, Verb, scale};

/// Nothing moves further in a tick, however speeds add up.
const TOP_SPEED: Fx = 2 * TILE;
/// A slower rebound or slide is a stop, so that things come to rest and sleep.
const RESTING_SPEED: Fx = PIXEL / 2;
/// How deep the feet must be in a harmful tile, so that brushing its top is forgiven.
const HARMLESS_DEPTH: Fx = 6 * PIXEL;

impl Sim<'_> {
    #[inline]
    pub(crate) fn travel(&mut self, id: Id, gravity: Fx) {
        let steered = self.hero == Some(id) && !self[id].is_limp();
        let entity = &mut self[id];
        if entity.is(Flags::SNARED) && !steered {
            entity.vel = Vec2::ZERO;
            return entity.end_fall();
        }
        if entity.vel == Vec2::ZERO && (gravity == 0 || entity.is(Flags::CLINGING)) {
            return;
        }
        let vel =
            Vec2::new(entity.vel.x.clamp(-TOP_SPEED, TOP_SPEED), entity.vel.y.clamp(-TOP_SPEED, TOP_SPEED));
        entity.vel = vel;
        entity.flags.remove(Flags::BLOCKED);
        entity.flags.set(Flags::DROPPING, gravity == 0);

        if self.shift(id, Axis::X, vel.x).is_some() {
            self[id].flags.insert(Flags::BLOCKED);
            self.collide(id, Axis::X);
        }
        if !self[id].is(Flags::GONE | Flags::CLINGING) {
            self.travel_vertically(id, gravity);
        }
    }

    #[inline]
    fn travel_vertically(&mut self, id: Id, gravity: Fx) {
        let (top, speed, was_grounded) = (self[id].pos.y, self[id].vel.y, self[id].is(Flags::GROUNDED));
        // The smallest step finds out whether there is still a floor.
        let delta = if speed == 0 { Fx::from(gravity > 0) } else { speed };
        let stopped = self.shift(id, Axis::Y, delta).is_some();
        let grounded = stopped && delta > 0;

        let entity = &mut self[id];
        entity.flags.set(Flags::GROUNDED, grounded);
        if entity.pos.y > top && gravity > 0 {
            entity.fallen += entity.pos.y - top;
            entity.falling_for = entity.falling_for.saturating_add(1);
        } else if !grounded {
            entity.end_fall();
        }
        self.touch_terrain(id);

        if stopped && speed != 0 {
            self.collide(id, Axis::Y);
        }
        if grounded {
            if !was_grounded || self[id].fallen > 0 {
                self.land(id);
            }
            if self[id].vel.x != 0 && self.is_loose(id) {
                self[id].vel.x = settle(scale(self[id].vel.x, self.kind_of(id).slide));
            }
        } else if gravity > 0 && !self[id].is(Flags::CLINGING) {
            self[id].vel.y = (self[id].vel.y + gravity).min(self.kind_of(id).top_fall);
        }
    }

    /// What has a mind of its own just stops; what is loose breaks, sticks or rebounds.
    fn collide(&mut self, id: Id, axis: Axis) {
        let (kind, speed) = (self.kind_of(id), self[id].vel[axis]);
        if !self.is_loose(id) {
            self[id].vel[axis] = 0;
        } else if kind.break_speed.is_some_and(|limit| speed.abs() > limit) {
            self.destroy(id, self[id].cause);
        } else if kind.sticky {
            self[id].vel = Vec2::ZERO;
            self[id].flags.insert(Flags::CLINGING);
        } else {
            let keeps = if axis == Axis::Y && speed < 0 { kind.ceiling_bounce } else { kind.bounce };
            self[id].vel[axis] = settle(-scale(speed, keeps));
            if speed.abs() > 2 * RESTING_SPEED {
                self.emit(Happened::Bounced, id, speed.abs(), self[id].cause);
            }
        }
        self.trigger(id, Stimulus::of(Trigger::Bump));
    }

    fn land(&mut self, id: Id) {
        let fallen = self[id].fallen;
        self[id].end_fall();
        if fallen >= PIXEL {
            self.emit(Happened::Landed, id, fallen, self[id].cause);
        }
        if let Some(fall) = self.kind_of(id).falls.iter().rfind(|fall| fallen >= fall.from) {
            self.hurt(id, &fall.harm, self[id].facing.unit(), self.blame(id, Verb::Fell));
        }
        let entity = &mut self[id];
        if entity.is(Flags::REELING) && !entity.is_limp() {
            entity.flags.remove(Flags::REELING);
            entity.cause = Cause::NONE;
        }
    }

    #[inline]
    fn touch_terrain(&mut self, id: Id) {
        let centre = self.terrain.flags(self.rules, self[id].pos.cell());
        if centre.contains(TileFlags::LIQUID) || self[id].is(Flags::WET) {
            self.soak(id);
        }
        let entity = &self[id];
        let feet = Vec2::new(entity.pos.x, entity.pos.y + entity.half.y - HARMLESS_DEPTH);
        let Some(tile) = self.terrain.get(feet.cell()) else { return };
        if self.rules.tile_flags(tile).contains(TileFlags::HARMFUL)
            && let Some(Threshold { from, harm }) = &self.rules[tile].touch
            && entity.fallen >= *from
        {
            let before = if entity.is(Flags::REELING) { self.blame(id, Verb::Reeled) } else { entity.cause };
            self.hurt(id, harm, entity.vel, before.then(tile, Verb::Acted));
        }
    }
}

fn settle(speed: Fx) -> Fx {
    if speed.abs() < RESTING_SPEED { 0 } else { speed }
}
