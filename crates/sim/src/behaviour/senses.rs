//! What makes a calm thing alert.

use serde::Serialize;

use crate::index::Set;
use crate::kind::Tags;
use crate::reaction::Trigger;
use crate::{Axis, Entity, Flags, Fx, Id, Mood, PIXEL, Rect, Sim, TileFlags, Vec2, Verb};

crate::named! {
    /// The shape that a sense covers. Rows and columns end at the first solid.
    #[derive(Serialize)]
    pub enum Field {
        Around = "around",
        /// The lower half of a circle.
        Beneath = "beneath",
        ColumnBelow = "column-below",
        RowAhead = "row-ahead",
        Row = "row",
        /// These need the hero squarely in line, and make the watcher face him.
        AimAhead = "aim-ahead",
        AimRow = "aim-row",
        AimColumn = "aim-column",
        AimCross = "aim-cross",
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sense {
    pub field: Field,
    pub range: Fx,
    /// Notices anything tangible that moves, rather than the hero.
    pub motion: bool,
    /// An aim ends at whatever would stop a thing with these tags; with none, the watcher itself.
    pub sight: Tags,
    /// It calms down again once the hero is this far away.
    pub gives_up: Option<Fx>,
}

impl Sim<'_> {
    #[inline]
    pub(crate) fn keep_watch(&mut self, id: Id, sense: &Sense) {
        match self[id].mood {
            Mood::Calm => {
                if let Some(seen) = self.notice(id, sense) {
                    let stimulus = self.stimulus_from(seen, Trigger::Sense, Verb::Acted);
                    self.rouse(id, self.blame(seen, Verb::Acted));
                    self.trigger(id, stimulus);
                }
            }
            Mood::Waking => {}
            Mood::Alert => {
                let in_range =
                    |range| self.quarry().is_some_and(|hero| (hero.pos - self[id].pos).is_within(range));
                if !sense.gives_up.is_none_or(in_range) {
                    self.calm_down(id);
                }
            }
        }
    }

    #[inline]
    fn notice(&mut self, id: Id, sense: &Sense) -> Option<Id> {
        let watcher = &self[id];
        let Some(area) = covered(watcher, sense) else {
            self[id].facing = self.line_of_aim(self.rules, id, sense, self.quarry()?, 0)?;
            return self.hero;
        };
        if !sense.motion {
            let hero = self.quarry()?;
            return self.hero.filter(|_| area.overlaps(hero.rect()) && self.can_see(watcher, sense, hero));
        }
        let mut near = self.overlapping(Set::Awake, area);
        std::iter::from_fn(|| near.next(self)).find(|&other| {
            let thing = &self[other];
            let moving = thing.vel != Vec2::ZERO && !thing.is(Flags::SNARED);
            other != id && moving && !self.kind_of(other).intangible && self.can_see(watcher, sense, thing)
        })
    }

    fn can_see(&self, watcher: &Entity, sense: &Sense, thing: &Entity) -> bool {
        let apart = thing.pos - watcher.pos;
        let axis = match sense.field {
            Field::Around => return apart.is_within(sense.range),
            Field::Beneath => return apart.y > 0 && apart.is_within(sense.range),
            Field::ColumnBelow => Axis::Y,
            Field::Row => Axis::X,
            _ => watcher.facing.axis(),
        };
        let gaze = Rect::around(watcher.pos, Vec2::new(1, 1));
        let distance = gaze.gap_to(thing.rect(), axis, apart[axis]).max(0) * apart[axis].signum();
        let mut solids = self.overlapping(Set::Solid, gaze.swept(axis.by(distance)));
        let is_between = |solid: Id| !self[solid].rect().overlaps(gaze) && self[solid].pos != thing.pos;
        self.terrain.stop(self.rules, gaze, axis, distance, TileFlags::SOLID).is_none()
            && !std::iter::from_fn(|| solids.next(self)).any(is_between)
    }
}

/// The box round everything that a sense can notice; none for an aim.
#[inline]
fn covered(watcher: &Entity, sense: &Sense) -> Option<Rect> {
    // A row is narrower than a tile, so that a body on the next row is not in it.
    let eye = Rect::around(
        watcher.pos,
        watcher.facing.axis().by(PIXEL) + watcher.facing.axis().other().by(4 * PIXEL),
    );
    Some(match sense.field {
        Field::AimAhead | Field::AimRow | Field::AimColumn | Field::AimCross => return None,
        Field::Around | Field::Beneath => eye.grown(sense.range),
        Field::ColumnBelow => {
            Rect::around(watcher.pos, Vec2::new(watcher.half.x / 2, 1)).swept(Vec2::new(0, sense.range))
        }
        Field::RowAhead => eye.swept(watcher.facing.orient(Vec2::new(sense.range, 0))),
        Field::Row => Rect::around(watcher.pos, Vec2::new(sense.range, 4 * PIXEL)),
    })
}
