//! How monsters and boulders get about.

use serde::Serialize;

use crate::tick::runs_out;
use crate::{Axis, Flags, Fx, Happened, Id, PIXEL, Sim, Span, TileFlags, Vec2, Verb, scale};

/// Paces along the ground and turns at walls.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Walker {
    pub speed: Fx,
    pub turns_at_edges: bool,
    /// How long it walks, and how long it then stands, if it ever does.
    pub pauses: Option<(Span, Span)>,
}

/// Rests, then jumps at the hero.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hopper {
    pub range: Fx,
    pub speed: Fx,
    pub height: Span,
    pub rest: Span,
}

/// Sets off towards the hero when it first lands, and digs through what is in its way.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Roller {
    pub speed: Fx,
    /// The share of its speed lost each tick.
    pub drag: Fx,
    /// The speed lost for each thing smashed.
    pub toll: Fx,
    pub smashes_above: Fx,
}

impl Sim<'_> {
    #[inline]
    pub(super) fn walk(&mut self, id: Id, walker: &Walker) {
        if !self[id].is(Flags::GROUNDED) {
            return;
        }
        if let Some((walking, standing)) = walker.pauses {
            runs_out(&mut self[id].patience);
            if self[id].patience == 0 {
                self[id].flags.toggle(Flags::UNDER_WAY);
                let span = if self[id].is(Flags::UNDER_WAY) { walking } else { standing };
                self[id].patience = self.roll_ticks(Some(span));
            }
            if !self[id].is(Flags::UNDER_WAY) {
                self[id].vel.x = 0;
                return;
            }
        }
        if self[id].is(Flags::BLOCKED) || (walker.turns_at_edges && self.is_at_edge(id)) {
            self[id].facing = self[id].facing.reversed();
        }
        self[id].vel.x = walker.speed * self[id].facing.sign();
    }

    #[inline]
    fn is_at_edge(&self, id: Id) -> bool {
        let entity = &self[id];
        let toe = entity.pos + Vec2::new(entity.half.x * entity.facing.sign(), entity.half.y);
        let floor = TileFlags::SOLID | TileFlags::PLATFORM;
        !self.terrain.flags(self.rules, toe.cell()).intersects(floor) && !self.is_solid_at(toe)
    }

    pub(super) fn hop(&mut self, id: Id, hopper: &Hopper) {
        if !self[id].is(Flags::GROUNDED) {
            // Pressing on in the air takes it over the top of a wall that it met on the way up.
            if self[id].is(Flags::UNDER_WAY) {
                self[id].vel.x = hopper.speed * self[id].facing.sign();
            }
            return;
        }
        self[id].vel.x = 0;
        self[id].flags.remove(Flags::UNDER_WAY);
        if self[id].patience == 0 {
            self[id].patience = self.roll_ticks(Some(hopper.rest));
        }
        let in_range = self.quarry().is_some_and(|hero| (hero.pos - self[id].pos).is_within(hopper.range));
        if runs_out(&mut self[id].patience) && in_range {
            self.face_quarry(id);
            let height = i64::from(self.dice.within(hopper.height));
            let launch = (2 * i64::from(self.kind_of(id).gravity) * height).isqrt() as Fx;
            self[id].vel = self[id].facing.orient(Vec2::new(hopper.speed, -launch));
            self[id].flags.insert(Flags::UNDER_WAY);
            self.announce(Happened::Jumped, id);
        }
    }

    #[inline]
    pub(super) fn lurk(&mut self, id: Id, speed: Fx) -> Fx {
        if !self[id].is(Flags::CLINGING) {
            let arrived = self.clearance(id, Axis::Y, -1).0 == 0;
            self[id].flags.set(Flags::CLINGING, arrived);
            self[id].vel = Vec2::new(0, if arrived { 0 } else { -speed });
        }
        0
    }

    pub(super) fn seek(&mut self, id: Id, speed: Fx) -> Fx {
        let way = self.quarry().map_or(Vec2::ZERO, |hero| hero.pos - self[id].pos);
        if way.x.abs() > PIXEL {
            self.face_quarry(id);
        }
        self[id].vel = if way.is_within(speed) { way } else { way.with_length(speed) };
        0
    }

    pub(super) fn roll(&mut self, id: Id, roller: &Roller) {
        if self[id].is(Flags::GROUNDED) && !self[id].is(Flags::UNDER_WAY) {
            self.face_quarry(id);
            self[id].flags.insert(Flags::UNDER_WAY);
            self[id].vel.x = roller.speed * self[id].facing.sign();
        }
        let (sign, mut speed) = (self[id].vel.x.signum(), self[id].vel.x.abs());
        speed -= scale(speed, roller.drag);
        if speed > roller.smashes_above {
            let ahead = self[id].rect().moved(Axis::X.by(speed * sign));
            let smashed = self.dig(ahead, self.kind_of(id).dig_power, Some(id), self.blame(id, Verb::Acted));
            speed = (speed - smashed * roller.toll).max(0);
        }
        let entity = &mut self[id];
        entity.vel.x = speed * sign;
        if speed > 0 {
            entity.facing = crate::Dir::towards(sign);
        }
    }
}
