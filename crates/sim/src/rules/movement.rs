//! Moving, carrying and pushing. Nothing tangible ever overlaps a solid.

use super::{Gait, Passage};
use crate::index::Set;
use crate::space::line_of;
use crate::{Axis, Cause, Dir, Flags, Fx, Happened, Id, Rect, Sim, Stride, TILE, TileFlags, Vec2, Verb};

/// What stopped a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Tile,
    Entity(Id),
}

impl Sim<'_> {
    /// Moves an entity along one axis as far as it can go. A solid carries what stands on it, and
    /// shoves or crushes what is in its way.
    #[inline(always)]
    pub fn shift(&mut self, id: Id, axis: Axis, delta: Fx) -> Option<Obstacle> {
        if delta == 0 {
            return None;
        }
        let (room, obstacle) = self.clearance(id, axis, delta);
        if room == 0 {
            obstacle
        } else if self.kind_of(id).solid {
            self.shift_solid(id, axis, room).or(obstacle)
        } else {
            self.put(id, self[id].pos + axis.by(room));
            obstacle
        }
    }

    /// Asks an entity to move. The answer is no unless it is pushable, has its footing and has room.
    /// A push of one tick goes as far as it can; a longer one is a step, which needs all its length.
    pub fn push(&mut self, id: Id, dir: Dir, gait: Gait, by: Id) -> bool {
        let (kind, entity, axis) = (self.kind_of(id), &self[id], dir.axis());
        let willing = kind.pushable && self.kind_of(by).matches(kind.pushed_by) && !entity.is(Flags::GONE);
        let settled = entity.stride.ticks == 0 && entity.mount.is_none();
        if !(willing && settled && (kind.gravity == 0 || self.has_footing(id))) {
            return false;
        }
        let before = entity.pos;
        if gait.ticks == 1 {
            // Stopping on each grid line lets a block drop into a hole of its own width.
            let past_line = (entity.rect().min[axis] * dir.sign()).rem_euclid(TILE);
            self[id].cause = self.blame(by, Verb::Acted);
            self.shift(id, axis, gait.length.min(TILE - past_line) * dir.sign());
        } else if self.has_room_for_a_step(id, dir, gait.length) {
            self[id].cause = self.blame(by, Verb::Acted);
            self[id].stride = Stride { dir, left: gait.length, ticks: gait.ticks };
        }
        self.wake(id);
        let moves = self[id].pos != before || self[id].stride.ticks > 0;
        if moves {
            self.announce(Happened::Pushed, id);
            self.advance(id);
        }
        moves
    }

    fn has_room_for_a_step(&self, id: Id, dir: Dir, length: Fx) -> bool {
        let pins_something =
            || self.room_before_the_uncrushable(id, dir.axis(), length * dir.sign()).1.is_some();
        self.in_the_way(id, dir, length).is_none()
            && self.can_launch(id, dir, length)
            && !(self.kind_of(id).solid && pins_something())
    }

    /// How much of `delta` an entity could move, and what would stop it.
    #[inline(always)]
    pub(crate) fn clearance(&self, id: Id, axis: Axis, delta: Fx) -> (Fx, Option<Obstacle>) {
        let entity = &self[id];
        let rect = entity.rect();
        let kind = self.kind_of(id);
        if kind.intangible {
            let bounds = self.terrain.bounds();
            let room = delta.min(bounds.max[axis] - rect.max[axis]).max(-rect.min[axis]);
            return (room, (room != delta).then_some(Obstacle::Tile));
        }
        let lands = axis == Axis::Y && delta > 0 && !entity.is(Flags::DROPPING);
        let blocking = if lands { TileFlags::SOLID | TileFlags::PLATFORM } else { TileFlags::SOLID };
        let stop = self.terrain.stop(self.rules, rect, axis, delta, blocking);
        let (mut room, mut obstacle) = (stop.unwrap_or(delta), stop.map(|_| Obstacle::Tile));
        if room != 0 {
            let mut solids = self.overlapping(Set::Solid, rect.swept(axis.by(room)));
            while let Some(solid) = solids.next(self) {
                let gap = rect.gap_to(self[solid].rect(), axis, delta);
                if (0..room.abs()).contains(&gap) {
                    (room, obstacle) = (gap * delta.signum(), Some(Obstacle::Entity(solid)));
                }
            }
        }
        // A step has had its way cleared, and a rider goes where his raft does.
        if kind.tags & self.rules.barred != 0 && entity.stride.ticks == 0 && entity.mount.is_none() {
            let (dir, distance) = (Dir::along(axis.by(delta)), room.abs());
            let passage = Passage { rect, dir, distance, tags: kind.tags, own: id, gives_way: false };
            if let Some((gap, barrier)) = self.first_barrier(self.rules, passage) {
                return (gap * dir.sign(), Some(barrier));
            }
        }
        (room, obstacle)
    }

    pub(crate) fn has_footing(&self, id: Id) -> bool {
        self.clearance(id, Axis::Y, 1).0 == 0
    }

    /// Whether a box is clear of solid tiles, and of solid entities other than `except`.
    #[inline]
    pub(crate) fn is_free(&self, rect: Rect, except: Option<Id>) -> bool {
        let mut solids = self.overlapping(Set::Solid, rect);
        self.terrain.is_clear(self.rules, rect)
            && std::iter::from_fn(|| solids.next(self)).all(|id| Some(id) == except)
    }

    pub(crate) fn is_solid_at(&self, point: Vec2) -> bool {
        !self.is_free(Rect { min: point, max: point + Vec2::new(1, 1) }, None)
    }

    /// `pos` if a box fits there, or else the nearest place within about a tile where it does.
    #[inline]
    pub(crate) fn room_near(&self, pos: Vec2, half: Vec2, except: Option<Id>) -> Option<Vec2> {
        if self.is_free(Rect::around(pos, half), except) {
            Some(pos)
        } else {
            self.room_beside(pos, half, except)
        }
    }

    #[cold]
    fn room_beside(&self, pos: Vec2, half: Vec2, except: Option<Id>) -> Option<Vec2> {
        let choices = |at: Fx, half: Fx| {
            let line = line_of(at) * TILE;
            [
                at,
                line + half,
                line + TILE - half,
                line - half,
                line + TILE + half,
                at - TILE / 2,
                at + TILE / 2,
            ]
        };
        let spots =
            choices(pos.y, half.y).into_iter().flat_map(|y| choices(pos.x, half.x).map(|x| Vec2::new(x, y)));
        spots
            .filter(|&spot| self.is_free(Rect::around(spot, half), except))
            .min_by_key(|&spot| (spot - pos).length_squared())
    }

    /// Sets a position that is known to be free.
    #[inline(always)]
    pub(crate) fn put(&mut self, id: Id, pos: Vec2) {
        let from = self[id].rect();
        self[id].pos = pos;
        let to = self[id].rect();
        self.index.relocate(id, from, to);
    }

    /// Whether solids move it about. What is held follows its holder instead.
    fn is_shoveable(&self, id: Id) -> bool {
        let kind = self.kind_of(id);
        !kind.solid && !kind.intangible && self[id].holder.is_none()
    }

    #[inline(never)]
    fn shift_solid(&mut self, id: Id, axis: Axis, wanted: Fx) -> Option<Obstacle> {
        let (before, sign) = (self[id].rect(), wanted.signum());
        let (room, obstacle) = self.room_before_the_uncrushable(id, axis, wanted);
        self.put(id, self[id].pos + axis.by(room));
        let after = self[id].rect();

        let mut in_the_way = self.overlapping(Set::Present, before.swept(axis.by(room)));
        while let Some(other) = in_the_way.next(self) {
            if self.is_shoveable(other) && before.gap_to(self[other].rect(), axis, sign) >= 0 {
                let overlap = -after.gap_to(self[other].rect(), axis, sign);
                self.wake(other);
                if self.shift(other, axis, overlap * sign).is_some() {
                    self.crush(other, id);
                } else {
                    self.strike(id, other);
                }
            }
        }
        if axis == Axis::X || sign > 0 {
            self.carry_riders(before, axis, room);
        }
        self.disturb(before, Some(id), self.blame(id, Verb::Acted));
        obstacle
    }

    /// A solid is stopped by whatever it can neither shove nor crush.
    fn room_before_the_uncrushable(&self, id: Id, axis: Axis, wanted: Fx) -> (Fx, Option<Obstacle>) {
        let (rect, crush) = (self[id].rect(), &self.kind_of(id).crush);
        let (mut room, mut obstacle) = (wanted.abs(), None);
        let mut in_the_way = self.overlapping(Set::Present, rect.swept(axis.by(wanted)));
        while let Some(other) = in_the_way.next(self) {
            if self.is_shoveable(other) && !self.can_crush(crush, other) {
                let give = self.clearance(other, axis, wanted).0.abs();
                let reach = rect.gap_to(self[other].rect(), axis, wanted).max(0) + give;
                if reach < room {
                    (room, obstacle) = (reach, Some(Obstacle::Entity(other)));
                }
            }
        }
        (room * wanted.signum(), obstacle)
    }

    fn carry_riders(&mut self, deck: Rect, axis: Axis, delta: Fx) {
        let above = Rect { min: deck.min - Vec2::new(0, 1), max: Vec2::new(deck.max.x, deck.min.y) };
        let mut riders = self.overlapping(Set::Present, above);
        while let Some(rider) = riders.next(self) {
            let entity = &self[rider];
            if self.kind_of(rider).gravity > 0
                && entity.rect().max.y == deck.min.y
                && entity.holder.is_none()
                && !self.kind_of(rider).intangible
            {
                self.shift(rider, axis, delta);
            }
        }
    }

    /// Clears a place that has just turned solid: each thing in it steps aside or is destroyed.
    pub(crate) fn evict(&mut self, rect: Rect, solid: Option<Id>, cause: Cause) {
        let mut inside = self.overlapping(Set::Present, rect);
        while let Some(other) = inside.next(self) {
            if Some(other) != solid && !self.kind_of(other).intangible {
                self.make_room(other, cause);
            }
        }
    }

    /// Moves an entity out of any solid that it overlaps; with nowhere to go, it is destroyed.
    pub(crate) fn make_room(&mut self, id: Id, cause: Cause) {
        match self.room_near(self[id].pos, self[id].half, Some(id)) {
            Some(spot) if spot == self[id].pos => {}
            Some(spot) => {
                self.put(id, spot);
                self.wake(id);
                if self.kind_of(id).solid {
                    self.evict(self[id].rect(), Some(id), cause);
                }
            }
            None => self.destroy(id, cause),
        }
    }
}
