//! Changing the terrain: digging, explosions, and what falls when its support goes.

use super::Stimulus;
use crate::index::Set;
use crate::kind::Support;
use crate::reaction::{Blast, Trigger};
use crate::{Cause, Cell, Dir, Event, Flags, Happened, Id, KindId, Mood, PIXEL, Rect, Sim, Vec2};

impl Sim<'_> {
    /// Breaks each tile and solid entity in a box whose hardness the power reaches, and counts them.
    pub fn dig(&mut self, area: Rect, power: u8, digger: Option<Id>, cause: Cause) -> i32 {
        let rules = self.rules;
        let gives_way = |kind: KindId| rules[kind].hardness.is_some_and(|hardness| power >= hardness);
        let mut broken = 0;
        for cell in area.cells() {
            if self.terrain.get(cell).is_some_and(gives_way) {
                self.break_tile(cell, cause);
                broken += 1;
            }
        }
        let mut solids = self.overlapping(Set::Solid, area);
        while let Some(solid) = solids.next(self) {
            if Some(solid) != digger && gives_way(self[solid].kind) {
                self.destroy(solid, cause);
                broken += 1;
            }
        }
        if let Some(digger) = digger.filter(|_| broken > 0) {
            self.trigger(digger, Stimulus::of(Trigger::Dig));
        }
        broken
    }

    /// Hurts and flings all that a circle touches, then digs, so that what is unearthed survives.
    pub fn explode(&mut self, centre: Vec2, blast: &Blast, source: Option<Id>, cause: Cause) {
        let reach = Rect::around(centre, Vec2::new(blast.radius, blast.radius));
        let mut caught = self.overlapping(Set::Present, reach);
        while let Some(id) = caught.next(self) {
            if Some(id) != source && self[id].rect().meets_circle(centre, blast.radius) {
                self.hurt(id, &blast.harm, self[id].pos - centre, cause);
            }
        }
        for cell in reach.cells().filter(|cell| cell.rect().meets_circle(centre, blast.radius)) {
            self.dig(cell.rect(), blast.dig_power, None, cause);
        }
    }

    /// Puts a tile in an empty cell, or over one that it joins with, if it would have its support.
    pub(crate) fn lay_tile(&mut self, cell: Cell, tile: KindId, cause: Cause) {
        let mut joins = self.rules[tile].laid_over.iter().copied().chain([(KindId::EMPTY, tile)]);
        if let Some((_, tile)) = joins.find(|(under, _)| self.terrain.get(cell) == Some(*under))
            && self.is_supported(tile, cell.rect())
        {
            self.replace_tile(cell, tile, cause);
        }
    }

    pub(crate) fn replace_tile(&mut self, cell: Cell, tile: KindId, cause: Cause) {
        self.terrain.set(cell, tile);
        if self.rules[tile].solid {
            self.evict(cell.rect(), None, cause);
        }
        let mut inside = self.overlapping(Set::Present, cell.rect());
        while let Some(id) = inside.next(self).filter(|_| self.rules[tile].liquid.is_some()) {
            self.soak(id);
        }
        self.trigger_tile(tile, cell, Stimulus { cause: Some(cause), ..Stimulus::of(Trigger::Start) });
    }

    pub(crate) fn break_tile(&mut self, cell: Cell, cause: Cause) {
        self.clear_tile(cell, cause);
        for (dy, support) in [(-1, Support::Below), (1, Support::Above)] {
            let mut next = cell.offset(0, dy);
            while self.terrain.get(next).is_some_and(|tile| self.rules[tile].support == Some(support)) {
                self.clear_tile(next, cause);
                next = next.offset(0, dy);
            }
        }
    }

    fn clear_tile(&mut self, cell: Cell, cause: Cause) {
        let Some(kind) = self.terrain.get(cell).filter(|&tile| tile != KindId::EMPTY) else { return };
        self.terrain.set(cell, KindId::EMPTY);
        self.report(Event { what: Happened::Broke, id: None, kind, at: cell.centre(), amount: 0, cause });
        self.trigger_tile(kind, cell, Stimulus { cause: Some(cause), ..Stimulus::of(Trigger::Death) });
        while let Some(buried) = self.terrain.unearth(cell) {
            self.spawn(buried, cell.centre(), Dir::Right, cause);
        }
        self.disturb(cell.rect(), None, cause);
    }

    fn is_supported(&self, kind: KindId, rect: Rect) -> bool {
        self.rules[kind].support.is_none_or(|support| self.terrain.supports(self.rules, rect, support))
    }

    /// Something solid has left this place: wakes what is beside it, and tells what relied on it.
    pub(crate) fn disturb(&mut self, place: Rect, leaver: Option<Id>, cause: Cause) {
        let mut beside = self.overlapping(Set::Present, place.grown(PIXEL));
        while let Some(id) = beside.next(self) {
            self.wake(id);
            let entity = self[id];
            if entity.is(Flags::GROUNDED) && !self.has_footing(id) {
                self[id].flags.remove(Flags::GROUNDED);
                if self.is_loose(id) && Some(id) != leaver {
                    self[id].cause = cause;
                }
            }
            if self.kind_of(id).sticky && self.is_free(entity.rect().grown(1), None) {
                self[id].flags.remove(Flags::CLINGING);
            }
            if entity.mood != Mood::Calm || entity.is_limp() || self.is_supported(entity.kind, entity.rect())
            {
                continue;
            }
            self[id].flags.remove(Flags::CLINGING);
            if self.rules.reacts_to(entity.kind, Trigger::SupportLost) {
                self.trigger(id, Stimulus { cause: Some(cause), ..Stimulus::of(Trigger::SupportLost) });
            } else {
                self.destroy(id, cause);
            }
        }
    }
}
