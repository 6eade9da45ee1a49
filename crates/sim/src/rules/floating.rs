//! Liquids: going into them, drifting on them, and riding what floats.

use super::{Gait, Stimulus};
use crate::index::Set;
use crate::kind::Liquid;
use crate::reaction::Trigger;
use crate::{Axis, Cell, Dir, Flags, Fx, Happened, Id, Obstacle, Rect, Sim, Stride, TILE, Ticks, Vec2, Verb};

impl<'a> Sim<'a> {
    fn liquid_at(&self, cell: Cell) -> Option<&'a Liquid> {
        self.rules[self.terrain.get(cell)?].liquid.as_ref()
    }

    fn is_all_liquid(&self, rect: Rect) -> bool {
        rect.cells().all(|cell| self.liquid_at(cell).is_some())
    }

    /// Tells an entity that has come to lie wholly in liquid, with nothing to ride.
    pub(crate) fn soak(&mut self, id: Id) {
        let entity = self[id];
        let wet = entity.mount.is_none() && !self.kind_of(id).intangible && self.is_all_liquid(entity.rect());
        self[id].flags.set(Flags::WET, wet);
        if let Some(tile) = self.terrain.get(entity.pos.cell()).filter(|_| wet && !entity.is(Flags::WET)) {
            let cause = entity.cause.then(tile, Verb::Acted);
            if let Some(touch) = &self.rules[tile].touch {
                self.hurt(id, &touch.harm, Vec2::ZERO, cause);
            }
            self.trigger(id, Stimulus { cause: Some(cause), ..Stimulus::of(Trigger::Liquid) });
        }
    }

    /// A step takes a thing into liquid only square on, so that whatever floats is on the grid.
    pub(crate) fn can_launch(&self, id: Id, dir: Dir, distance: Fx) -> bool {
        let (pos, across) = (self[id].pos, dir.axis().other());
        let is_crowded = |liquid: &Liquid| {
            liquid.one_at_a_time.is_some_and(|switch| self.amount(switch) > 0)
                && self.entities().any(|(_, other)| self.rules[other.kind].raft)
        };
        let mut entered =
            self[id].rect().beyond(dir, distance).cells().filter_map(|cell| self.liquid_at(cell));
        entered.all(|liquid| pos[across] == pos.cell().centre()[across] && !is_crowded(liquid))
    }

    /// Follows the current for a tile. It waits behind other things, and bumps where the flow ends
    /// or brings another head on.
    pub(crate) fn drift(&mut self, id: Id, ticks: Ticks) {
        let cell = self[id].pos.cell();
        let flows_on = |dir: &Dir| self.liquid_at((cell.centre() + dir.by(TILE)).cell()).is_some();
        let current = self.liquid_at(cell).and_then(|liquid| liquid.current).filter(flows_on);
        let step = current.map(|dir| self.begin_step(id, dir, Gait { length: TILE, ticks }, false));
        let is_oncoming = |other: Id| {
            let theirs = self.liquid_at(self[other].pos.cell()).and_then(|liquid| liquid.current);
            self.kind_of(other).raft && self[other].stride.ticks == 0 && theirs == current.map(Dir::reversed)
        };
        let bumps = match step {
            Some(Ok(_)) => false,
            Some(Err(Obstacle::Entity(other))) => is_oncoming(other),
            Some(Err(Obstacle::Tile)) | None => true,
        };
        if bumps {
            self.trigger(id, Stimulus::of(Trigger::Bump));
        }
    }

    /// Hops onto a raft that is within half a tile of the liquid ahead, or off one onto the bank.
    pub(crate) fn hop_aboard_or_ashore(&mut self, id: Id, dir: Dir, ticks: Ticks) -> bool {
        let hopped = if let Some(raft) = self.raft_ahead(id, dir) {
            self[id].mount = Some(raft);
            self[id].stride = Stride { dir, left: 0, ticks };
            true
        } else if let Some(landing) = self.landing_ahead(id, dir) {
            let (pos, axis) = (self[id].pos, dir.axis());
            self.put(id, landing - axis.by(landing[axis] - pos[axis]));
            self[id].mount = None;
            self[id].stride = Stride { dir, left: (landing[axis] - pos[axis]).abs(), ticks };
            true
        } else {
            false
        };
        if hopped {
            let aboard = self[id].mount.is_some();
            self.index.mark(Set::Held, id, aboard);
            self.announce(Happened::Jumped, id);
        }
        hopped
    }

    fn raft_ahead(&self, id: Id, dir: Dir) -> Option<Id> {
        let (rider, aim) = (&self[id], self[id].pos + dir.by(TILE));
        let goal = Rect::around(aim, rider.half);
        let is_free = |raft: Id| self.entities().all(|(_, other)| other.mount != Some(raft));
        let mut near = self.overlapping(Set::Present, goal);
        std::iter::from_fn(|| near.next(self))
            .filter(|&raft| self.kind_of(raft).raft && (self[raft].pos - aim).longest() <= TILE / 2)
            .filter(|&raft| is_free(raft) && self.is_all_liquid(goal))
            .min_by_key(|&raft| (self[raft].pos - aim).longest())
    }

    /// The nearer of the two places on the half-tile grid that a rider is passing, if he can stand there.
    fn landing_ahead(&self, id: Id, dir: Dir) -> Option<Vec2> {
        let (rider, tags) = (&self[id], self.kind_of(id).tags);
        let aim = rider.mount.map(|raft| self[raft].pos + dir.by(TILE))?;
        let can_stand = |spot: &Vec2| {
            let rect = Rect::around(*spot, rider.half);
            rect.cells()
                .all(|cell| self.terrain.get(cell).is_some_and(|tile| !self.rules[tile].stops(tags, dir)))
                && !self
                    .is_claimed(rect, |other, entity| other != id && self.rules[entity.kind].stops(tags, dir))
        };
        let nearest = aim.snapped(TILE / 2);
        let next = nearest
            + Vec2::new((aim.x - nearest.x).signum() * TILE / 2, (aim.y - nearest.y).signum() * TILE / 2);
        [nearest, next].into_iter().find(can_stand)
    }

    /// Brings a rider to his raft: all the way, or a share of it while he is still hopping on.
    pub(crate) fn carry_rider(&mut self, id: Id, raft: Id) {
        let (way, ticks) = (self[raft].pos - self[id].pos, Fx::from(self[id].stride.ticks) + 1);
        for axis in [Axis::X, Axis::Y] {
            self.shift(id, axis, way[axis] / ticks);
        }
    }

    /// Leaves whoever rides an entity in its place.
    pub(crate) fn drop_riders(&mut self, raft: Id, place: Vec2) {
        let mut carried = self.index.all(Set::Held);
        while let Some(id) = carried.next(&self.index) {
            if self[id].mount.take_if(|mount| *mount == raft).is_some() {
                self.index.mark(Set::Held, id, false);
                if !self[id].is(Flags::GONE) {
                    self.put(id, place);
                    self.soak(id);
                }
            }
        }
    }
}
