//! Senses that look along rows and columns, and need the hero squarely in line.

use super::{Field, Sense};
use crate::rules::Passage;
use crate::{Axis, Dir, Entity, Fx, Id, PIXEL, Rect, Rules, State, TILE, World};

/// How far out of line still counts, so that two things passing each other cannot miss the moment.
const IN_LINE: Fx = PIXEL;

impl Field {
    /// Whether it is a line of aim this way, for a watcher with this facing.
    pub fn aims(self, dir: Dir, facing: Dir) -> bool {
        match self {
            Self::AimAhead => dir == facing,
            Self::AimRow => dir.axis() == Axis::X,
            Self::AimColumn => dir.axis() == Axis::Y,
            Self::AimCross => true,
            _ => false,
        }
    }
}

impl State {
    /// The way in which a watcher sees something that is at most `slack` out of line.
    #[inline]
    pub(super) fn line_of_aim(
        &self,
        rules: &Rules,
        id: Id,
        sense: &Sense,
        thing: &Entity,
        slack: Fx,
    ) -> Option<Dir> {
        let (watcher, apart) = (&self[id], thing.pos - self[id].pos);
        let dir = Dir::along(apart);
        if apart[dir.axis().other()].abs() > slack.max(IN_LINE) || !sense.field.aims(dir, watcher.facing) {
            return None;
        }
        let gap = watcher.rect().gap_to(thing.rect(), dir.axis(), dir.sign()).max(0);
        (gap <= sense.range && self.clear_for(rules, id, sense, dir, gap) == gap).then_some(dir)
    }

    fn clear_for(&self, rules: &Rules, id: Id, sense: &Sense, dir: Dir, distance: Fx) -> Fx {
        let tags = if sense.sight == 0 { rules[self[id].kind].tags } else { sense.sight };
        let passage = Passage { rect: self[id].rect(), dir, distance, tags, own: id, gives_way: false };
        self.first_barrier(rules, passage).map_or(distance, |(gap, _)| gap)
    }
}

impl World {
    /// The ground that an entity has in its sights, each way that it aims.
    pub fn lines_of_aim(&self, id: Id) -> impl Iterator<Item = (Dir, Rect)> {
        let (watcher, rules) = (&self[id], self.rules());
        let bounds = self.terrain.bounds().max;
        Dir::EACH.into_iter().filter_map(move |dir| {
            let sense =
                rules[watcher.kind].sense.as_ref().filter(|sense| sense.field.aims(dir, watcher.facing))?;
            let reach = self.clear_for(rules, id, sense, dir, sense.range.min(bounds[dir.axis()]));
            Some((dir, watcher.rect().beyond(dir, reach)))
        })
    }

    /// Whether the hero is half a step from being seen.
    pub(crate) fn is_about_to_see_hero(&self, id: Id) -> bool {
        let aim =
            |(sense, hero): (&Sense, Id)| self.line_of_aim(self.rules(), id, sense, &self[hero], TILE / 2);
        self.rules()[self[id].kind].sense.as_ref().zip(self.hero).and_then(aim).is_some()
    }
}
