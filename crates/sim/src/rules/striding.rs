//! Steps: moves of a fixed length that, once begun, are always finished.
//!
//! A step claims its ground when it begins, so two can never meet half way and leave the grid.

use serde::Serialize;

use super::barring::Passage;
use crate::index::Set;
use crate::{Dir, Fx, Id, Obstacle, Sim, Stride, Ticks};

/// The length of a step, and how long it takes.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Gait {
    pub length: Fx,
    /// At least 1.
    pub ticks: Ticks,
}

impl Gait {
    /// As far as it can go of this distance, at once.
    pub fn at_once(length: Fx) -> Self {
        Self { length, ticks: 1 }
    }
}

impl Sim<'_> {
    /// Begins a step if the way is clear, or with `pushing` if what is in it gives way. Says whether
    /// it pushes.
    pub(crate) fn begin_step(
        &mut self,
        id: Id,
        dir: Dir,
        mut gait: Gait,
        pushing: bool,
    ) -> Result<bool, Obstacle> {
        let (tags, goal) = (self.kind_of(id).tags, self[id].rect().moved(dir.by(gait.length)));
        if goal
            .cells()
            .any(|cell| self.terrain.get(cell).is_some_and(|tile| self.rules[tile].slows & tags != 0))
        {
            gait.ticks = gait.ticks.saturating_mul(2);
        }
        let obstacle = self.in_the_way(id, dir, gait.length);
        if let Some(obstacle) = obstacle {
            let squarely_ahead = |thing: Id| {
                let across = dir.axis().other();
                self[thing].pos[across] == self[id].pos[across]
                    && self[id].rect().gap_to(self[thing].rect(), dir.axis(), dir.sign()) == 0
            };
            // What has had its move this tick could not leave in step with its pusher.
            match obstacle {
                Obstacle::Entity(thing)
                    if pushing && squarely_ahead(thing) && !self.index.has(Set::Moved, thing) =>
                {
                    self.push(thing, dir, gait, id).then_some(()).ok_or(obstacle)?
                }
                _ => return Err(obstacle),
            }
        }
        self[id].stride = Stride { dir, left: gait.length, ticks: gait.ticks };
        Ok(obstacle.is_some())
    }

    /// Pushes an entity a step towards another. One that something has just moved the other way is let
    /// be for a tick, so that it can get out from between two.
    pub(crate) fn pull(&mut self, id: Id, gait: Gait, by: Id) -> bool {
        let (entity, dir) = (&self[id], Dir::along(self[by].pos - self[id].pos));
        let is_torn = self.index.has(Set::Moved, id)
            && !entity.cause.is_empty()
            && Dir::along(entity.from - entity.pos) == dir;
        !is_torn && self.push(id, dir, gait, by)
    }

    pub(crate) fn in_the_way(&self, id: Id, dir: Dir, distance: Fx) -> Option<Obstacle> {
        let (rect, tags) = (self[id].rect(), self.kind_of(id).tags);
        let passage = Passage { rect, dir, distance, tags, own: id, gives_way: true };
        self.first_barrier(self.rules, passage).map(|(_, obstacle)| obstacle)
    }

    /// One tick of a step, unless the entity has had its move this tick.
    pub(crate) fn advance(&mut self, id: Id) {
        let Stride { dir, left, ticks } = self[id].stride;
        if ticks == 0 || self.index.has(Set::Moved, id) {
            return;
        }
        self.index.mark(Set::Moved, id, true);
        self.index.mark(Set::Stirred, id, true);
        self[id].from = self[id].pos;
        // Worked out afresh from what is left, so that rounding never adds up.
        let delta = left / Fx::from(ticks) * dir.sign();
        if let Some(Obstacle::Entity(front)) = self.shift(id, dir.axis(), delta) {
            // What it pushes has a later turn, and leaves first.
            self.advance(front);
            self.shift(id, dir.axis(), delta - (self[id].pos - self[id].from)[dir.axis()]);
        }
        self[id].stride =
            if ticks > 1 { Stride { dir, left: left - delta.abs(), ticks: ticks - 1 } } else { Stride::NONE };
        if ticks == 1 {
            self.soak(id);
        }
    }
}
