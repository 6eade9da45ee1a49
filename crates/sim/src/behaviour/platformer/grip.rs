//! Hanging from ledges and climbing.

use super::{Platformer, Stance};
use crate::space::line_of;
use crate::{Axis, Dir, Flags, Fx, Happened, Id, PIXEL, Sim, TILE, Ticks, TileFlags, Vec2};

/// Long enough to get clear of what he let go of.
const LET_GO: Ticks = 12;

impl Sim<'_> {
    /// Whether he holds a ledge or ladder this tick, taking hold of one if he can.
    pub(super) fn keep_grip(&mut self, id: Id, tuning: &Platformer) -> bool {
        if !matches!(self.pilot.stance, Stance::Hanging | Stance::Climbing) {
            self.lower_over_edge(id);
            if self.pilot.no_grip > 0
                || self[id].is(Flags::SNARED)
                || !(self.catch_ladder(id) || self.catch_ledge(id, tuning))
            {
                return false;
            }
            self[id].vel = Vec2::ZERO;
            self[id].flags.remove(Flags::GROUNDED);
            self[id].end_fall();
            (self.pilot.rising_for, self.pilot.coyote) = (0, 0);
            self.announce(Happened::Gripped, id);
        }

        let climbing = self.pilot.stance == Stance::Climbing;
        if self.pilot.jump_buffer > 0 {
            if self.input.dy() > 0 {
                (self.pilot.stance, self.pilot.jump_buffer, self.pilot.no_grip) = (Stance::Free, 0, LET_GO);
            } else {
                self.jump(id, tuning);
                self.pilot.no_grip = if climbing { LET_GO } else { 0 };
            }
            return false;
        }
        // A blow knocks him off, and a snare takes over.
        let shaken = self[id].vel.x != 0 || self[id].is(Flags::SNARED);
        let holds = !shaken
            && if climbing {
                self.climb(id, tuning)
            } else {
                self.ledge_ahead(id, self[id].facing, self[id].rect().min.y)
            };
        if !holds {
            self.pilot.stance = Stance::Free;
            self.pilot.coyote = if shaken { 0 } else { tuning.coyote };
        }
        holds
    }

    fn lower_over_edge(&mut self, id: Id) {
        if self.pilot.stance == Stance::Crouching && !self[id].is(Flags::GROUNDED) && self[id].vel.y >= 0 {
            let (back, floor) = (self[id].facing.reversed(), line_of(self[id].rect().max.y) * TILE);
            if self.ledge_ahead(id, back, floor) {
                self.pilot.stance = Stance::Lowering;
                (self[id].facing, self[id].vel.x) = (back, 0);
            }
        }
    }

    /// Whether there is a wall within reach whose top corner is at this height.
    fn ledge_ahead(&self, id: Id, facing: Dir, corner: Fx) -> bool {
        let hand = self[id].pos.x + (self[id].half.x + 2 * PIXEL) * facing.sign();
        self.is_solid_at(Vec2::new(hand, corner)) && !self.is_solid_at(Vec2::new(hand, corner - 1))
    }

    fn catch_ledge(&mut self, id: Id, tuning: &Platformer) -> bool {
        let (entity, dx) = (&self[id], self.input.dx());
        let lowering = self.pilot.stance == Stance::Lowering;
        if entity.is(Flags::GROUNDED) || entity.vel.y < 0 || (dx == 0 && !lowering) {
            return false;
        }
        let facing = if lowering { entity.facing } else { Dir::towards(dx) };
        let head = entity.rect().min.y;
        let corner = line_of(head + entity.vel.y) * TILE;
        if head - corner > tuning.corner || !self.ledge_ahead(id, facing, corner) {
            return false;
        }
        // With the floor right under his feet he just lands.
        let step = corner - head;
        if self.clearance(id, Axis::Y, step).1.is_some()
            || self.clearance(id, Axis::Y, step.max(0) + 1).1.is_some()
        {
            return false;
        }
        self.shift(id, Axis::Y, step);
        self.shift(id, Axis::X, 2 * PIXEL * facing.sign());
        self[id].facing = facing;
        self.pilot.stance = Stance::Hanging;
        true
    }

    fn flags_at(&self, x: Fx, y: Fx) -> TileFlags {
        self.terrain.flags(self.rules, Vec2::new(x, y).cell())
    }

    fn catch_ladder(&mut self, id: Id) -> bool {
        let (pos, feet) = (self[id].pos, self[id].rect().max.y);
        let hold = match self.input.dy() {
            -1 => pos.y,
            1 if self[id].is(Flags::GROUNDED) && self.input.dx() == 0 => feet,
            _ => return false,
        };
        if !self.flags_at(pos.x, hold).contains(TileFlags::CLIMBABLE) {
            return false;
        }
        self.shift(id, Axis::X, pos.cell().centre().x - pos.x);
        if hold == feet && !self.sink_below_platform(id) {
            return false;
        }
        self.pilot.stance = Stance::Climbing;
        true
    }

    /// False once he is off either end.
    fn climb(&mut self, id: Id, tuning: &Platformer) -> bool {
        let (pos, feet, input) = (self[id].pos, self[id].rect().max.y, self.input);
        if input.dx() != 0 && self.pilot.swing == 0 {
            self[id].facing = Dir::towards(input.dx());
        }
        let in_hand = |y| self.flags_at(pos.x, y).contains(TileFlags::CLIMBABLE);
        let over_the_top =
            self.flags_at(pos.x, feet - 1).contains(TileFlags::CLIMBABLE | TileFlags::PLATFORM);
        let steps_off = input.dy() > 0 || (input.dx() != 0 && input.dy() == 0);
        // A platform that cannot be climbed through is a floor like any other.
        let next_line = line_of(feet - 1) * TILE + TILE;
        let to_floor =
            if self.flags_at(pos.x, next_line) == TileFlags::PLATFORM { next_line - feet } else { TILE };
        let on_floor = steps_off && (to_floor == 0 || self.has_footing(id));
        if on_floor || !(in_hand(pos.y) || over_the_top) {
            self[id].vel.y = 0;
            return false;
        }
        self[id].vel.y = match input.dy() {
            1 => tuning.climb.min(to_floor),
            -1 if in_hand(pos.y - tuning.climb) => -tuning.climb,
            // He stops with his feet exactly on the platform.
            -1 if over_the_top => -tuning.climb.min(feet - line_of(feet - 1) * TILE),
            _ => 0,
        };
        true
    }
}
