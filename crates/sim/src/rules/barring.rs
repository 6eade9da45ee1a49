//! What stands in whose way. A solid stops everything; anything else stops only the tags that it bars.

use crate::index::Set;
use crate::kind::Tags;
use crate::{Dir, Entity, Fx, Id, Kind, Obstacle, Rect, Rules, State, TILE};

/// A box setting off in a straight line.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub rect: Rect,
    pub dir: Dir,
    pub distance: Fx,
    pub tags: Tags,
    /// The mover, which is never in its own way.
    pub own: Id,
    /// Whether others also hold the ground that they are in the middle of stepping onto.
    pub gives_way: bool,
}

impl Kind {
    /// Whether it stops something with these tags that is going this way.
    #[inline]
    pub fn stops(&self, tags: Tags, going: Dir) -> bool {
        self.solid || (self.bars & tags != 0 && self.one_way.is_none_or(|way| way == going.reversed()))
    }
}

impl State {
    /// How far the box gets and what it then meets, if it does not get all the way. Only the ground
    /// ahead counts, so a box can always leave what it overlaps but never go deeper in.
    pub(crate) fn first_barrier(&self, rules: &Rules, passage: Passage) -> Option<(Fx, Obstacle)> {
        let Passage { rect, dir, distance, tags, own, gives_way } = passage;
        let ahead = rect.beyond(dir, distance);
        if distance == 0 {
            return None;
        }
        let mut first = None;
        let mut meet = |place: Rect, obstacle| {
            let gap = rect.gap_to(place, dir.axis(), dir.sign()).max(0);
            if first.is_none_or(|(nearest, _)| gap < nearest) {
                first = Some((gap, obstacle));
            }
        };
        for cell in ahead.cells() {
            if self.terrain.get(cell).is_none_or(|tile| rules[tile].stops(tags, dir)) {
                meet(cell.rect(), Obstacle::Tile);
            }
        }
        let mut near = self.index.near(Set::Present, if gives_way { ahead.grown(TILE) } else { ahead });
        while let Some(id) = near.next(&self.index) {
            let place = if gives_way { self[id].claim() } else { self[id].rect() };
            if place.overlaps(ahead) && id != own && rules[self[id].kind].stops(tags, dir) {
                meet(place, Obstacle::Entity(id));
            }
        }
        first
    }

    /// Whether anything that passes a test holds any of this ground, or is stepping onto it.
    pub(crate) fn is_claimed(&self, rect: Rect, counts: impl Fn(Id, &Entity) -> bool) -> bool {
        let mut near = self.index.near(Set::Present, rect.grown(TILE));
        std::iter::from_fn(|| near.next(&self.index))
            .any(|id| self[id].claim().overlaps(rect) && counts(id, &self[id]))
    }

    /// Whether anything but `except` that could be in someone's way holds any of this ground.
    pub(crate) fn is_occupied(&self, rules: &Rules, rect: Rect, except: Id) -> bool {
        self.is_claimed(rect, |id, entity| {
            id != except && (rules[entity.kind].solid || rules[entity.kind].bars != 0)
        })
    }
}
