//! Making entities, turning them into other kinds, and removing them.

use super::Stimulus;
use crate::index::Set;
use crate::kind::{Tags, Weight};
use crate::reaction::Trigger;
use crate::{Cause, Cell, Dir, Entity, Flags, Happened, Id, Kind, KindId, Rect, Sim, Status, Stride, Vec2};

impl Sim<'_> {
    /// Sets a kind down where a map says. Something tangible in a solid tile is buried there.
    #[inline]
    pub fn place(&mut self, kind: KindId, cell: Cell, facing: Dir) -> Option<Id> {
        let traits = &self.rules[kind];
        if !traits.intangible && self.terrain.is_solid(self.rules, cell) {
            self.terrain.bury(cell, kind);
            return None;
        }
        let id = self.make(kind, traits.position_in(cell, facing), facing, Cause::NONE)?;
        self.begin(id);
        Some(id)
    }

    /// Makes an entity at `pos` or the nearest free spot, or lays a tile. Nothing is made if there
    /// is no such spot or the world is full.
    pub fn spawn(&mut self, kind: KindId, pos: Vec2, facing: Dir, cause: Cause) -> Option<Id> {
        self.spawn_moving(kind, pos, Vec2::ZERO, facing, cause)
    }

    pub(crate) fn spawn_moving(
        &mut self,
        kind: KindId,
        pos: Vec2,
        vel: Vec2,
        facing: Dir,
        cause: Cause,
    ) -> Option<Id> {
        if self.rules.is_tile(kind) {
            self.lay_tile(pos.cell(), kind, cause);
            return None;
        }
        let id = self.make(kind, pos, facing, cause)?;
        self[id].vel = vel;
        self.index.mark(Set::Stirred, id, true);
        self.announce(Happened::Spawned, id);
        self.begin(id);
        Some(id)
    }

    /// Turns an entity into a fresh one of another kind, in the same place and hands.
    pub fn transform(&mut self, id: Id, into: KindId, keep_look: bool, cause: Cause) {
        let (old, kind) = (self[id], &self.rules[into]);
        let standing = Vec2::new(old.pos.x, old.pos.y + old.half.y - kind.half.y);
        let wanted = if old.is(Flags::GROUNDED) && !kind.intangible { standing } else { old.pos };
        let Some(pos) = self.spot_for(kind, wanted, Some(id)).filter(|_| !self.rules.is_tile(into)) else {
            self.remove(id);
            return self.lay_tile_if_tile(into, old.pos, cause);
        };
        self[id] = Entity {
            vel: old.vel,
            stride: old.stride,
            home: old.home,
            born: old.born,
            mount: old.mount,
            look: if keep_look { old.look } else { into },
            holder: old.holder,
            held: old.held,
            spared: old.spared,
            sparing: old.sparing,
            ..Entity::new(into, kind, pos, old.facing, cause)
        };
        let rect = self[id].rect();
        self.index.relocate(id, old.rect(), rect);
        self.announce(Happened::Became, id);
        if kind.solid || kind.weight == Weight::Fixed {
            self.release(id);
        }
        if self.rules[old.kind].raft && !kind.raft {
            self.drop_riders(id, old.pos);
        }
        if self.hero == Some(id) && !kind.is_steered() {
            self.lose_hero(cause);
        }
        self.begin(id);
        if self.rules[old.kind].solid {
            self.disturb(old.rect(), Some(id), cause);
        }
    }

    /// Turns an entity back into what it was made as. If it was intangible and its place is taken, it expires again
    /// next tick.
    pub(crate) fn revert(&mut self, id: Id) {
        if self.kind_of(id).intangible && self.is_occupied(self.rules, self[id].rect(), id) {
            self[id].fuse = 1;
        } else {
            self.transform(id, self[id].born, false, Cause::NONE);
        }
    }

    /// Moves an entity to where it was made or, if that is covered, to the first free stand-in. With
    /// neither, it is gone.
    pub(crate) fn send_home(&mut self, id: Id, covered_by: Tags, stand_ins: Tags) {
        let has = |entity: &Entity, tags: Tags| self.rules[entity.kind].tags & tags != 0;
        let others = self.entities().filter(|(_, other)| has(other, stand_ins)).map(|(_, other)| other.pos);
        let is_uncovered = |spot: &Vec2| {
            let rect = Rect::around(*spot, self[id].half);
            self.terrain.is_clear(self.rules, rect)
                && !self.is_claimed(rect, |other, entity| other != id && has(entity, covered_by))
        };
        let Some(spot) = [self[id].home].into_iter().chain(others).find(is_uncovered) else {
            return self.remove(id);
        };
        self.put(id, spot);
        (self[id].from, self[id].stride) = (spot, Stride::NONE);
    }

    fn lay_tile_if_tile(&mut self, kind: KindId, pos: Vec2, cause: Cause) {
        if self.rules.is_tile(kind) {
            self.lay_tile(pos.cell(), kind, cause);
        }
    }

    /// Takes an entity out of the world without ceremony.
    pub fn remove(&mut self, id: Id) {
        let entity = self[id];
        if entity.is(Flags::GONE) {
            return;
        }
        self[id].flags.insert(Flags::GONE);
        for set in [Set::Present, Set::Awake, Set::Solid, Set::Stirred] {
            self.index.mark(set, id, false);
        }
        self.index.toggle(id, entity.rect());
        self.release(id);
        self.release_all_from(id);
        self.drop_riders(id, entity.pos);
        if self.rules[entity.kind].solid {
            self.disturb(entity.rect(), Some(id), entity.cause);
        }
        if self.hero == Some(id) {
            self.lose_hero(entity.cause);
        }
    }

    pub(crate) fn lose_hero(&mut self, cause: Cause) {
        if self.status == Status::Playing {
            self.status = Status::Died(cause);
        }
    }

    #[inline]
    fn spot_for(&self, kind: &Kind, pos: Vec2, except: Option<Id>) -> Option<Vec2> {
        let pos = if kind.on_grid { pos.cell().centre() } else { pos };
        if kind.intangible {
            let far = self.terrain.bounds().max - kind.half;
            Some(Vec2::new(pos.x.min(far.x).max(kind.half.x), pos.y.min(far.y).max(kind.half.y)))
        } else {
            self.room_near(pos, kind.half, except)
        }
    }

    #[inline]
    fn make(&mut self, kind: KindId, pos: Vec2, facing: Dir, cause: Cause) -> Option<Id> {
        let traits = &self.rules[kind];
        let entity = Entity::new(kind, traits, self.spot_for(traits, pos, None)?, facing, cause);
        let capacity = self.capacity;
        let id = self.index.vacancy(capacity)?;
        if id.index() == self.entities.len() {
            self.entities.push(entity);
        } else {
            self[id] = entity;
        }
        self.index.mark(Set::Taken, id, true);
        self.index.mark(Set::Present, id, true);
        self.index.toggle(id, entity.rect());
        if self.hero.is_none() && traits.is_steered() {
            self.hero = Some(id);
        }
        Some(id)
    }

    /// Starts an entity's life as its present kind.
    #[inline]
    fn begin(&mut self, id: Id) {
        let kind = self.kind_of(id);
        self[id].fuse = self.roll_ticks(kind.lifetime);
        self[id].timer = self.roll_ticks(kind.timer);
        let counts = self.rules.reacts_to(self[id].kind, Trigger::Count);
        self[id].flags.set(Flags::RECOUNT, counts);
        self.index.mark(Set::Awake, id, true);
        self.index.mark(Set::Solid, id, kind.solid);
        if kind.solid {
            self.evict(self[id].rect(), Some(id), self[id].cause);
        }
        self.trigger(id, Stimulus::of(Trigger::Start));
    }
}
