//! The order of a tick, and of an entity's turn.

use crate::behaviour::Behaviour;
use crate::index::Set;
use crate::reaction::Trigger;
use crate::rules::Stimulus;
use crate::{Cause, Entity, Flags, Id, Input, Kind, Mood, Rect, Sim, TILE, Ticks, Vec2};

/// Half of what a player can see, looking up or down included, and a margin.
const ATTENTION: Vec2 = Vec2::new(18 * TILE, 13 * TILE);

impl Sim<'_> {
    pub(crate) fn step(&mut self, input: Input) {
        self.events.clear();
        self.index.begin_tick();
        if let Some(hero) = self.hero {
            self.index.mark(Set::Taken, hero, true);
        }
        self.tick += 1;
        self.pressed = input - self.input;
        self.input = input;

        let attention = self.attention();
        let mut awake = self.index.all(Set::Awake);
        while let Some(id) = awake.next(&self.index) {
            let entity = &self[id];
            if !entity.is(Flags::GONE) && (attention.overlaps(entity.rect()) || !self.is_idling(entity)) {
                self.take_turn(id);
            }
        }
        self.resolve_contacts();
        self.carry_what_is_held();
    }

    /// The part of the level that may be on screen. The view stops at the level's edges.
    pub(crate) fn attention(&self) -> Rect {
        let bounds = self.terrain.bounds();
        let Some(hero) = self.hero else { return bounds };
        let inside = |at: i32, half: i32, end: i32| at.min(end - half).max(half);
        let pos = self[hero].pos;
        let centre =
            Vec2::new(inside(pos.x, ATTENTION.x, bounds.max.x), inside(pos.y, ATTENTION.y, bounds.max.y));
        Rect::around(centre, ATTENTION)
    }

    /// Idlers may wait while far away; fuses, missiles, falls and chases may not.
    #[inline]
    fn is_idling(&self, entity: &Entity) -> bool {
        let kind = &self.rules[entity.kind];
        let settled = entity.is(Flags::GROUNDED | Flags::CLINGING) || kind.gravity == 0;
        let pottering = entity.vel == Vec2::ZERO || matches!(kind.calm, Behaviour::Walker(_));
        settled
            && pottering
            && entity.mood == Mood::Calm
            && entity.fuse == 0
            && entity.stride.ticks == 0
            && !entity.is(Flags::RECOUNT)
            && !entity.is_limp()
            && !self.keeps_time(entity)
    }

    #[inline]
    fn keeps_time(&self, entity: &Entity) -> bool {
        self.rules.reacts_to(entity.kind, Trigger::Clock)
    }

    fn take_turn(&mut self, id: Id) {
        let was_pushed = self.index.has(Set::Moved, id);
        if !was_pushed {
            self[id].from = self[id].pos;
        }
        self.count_down(id);
        if self[id].is(Flags::GONE) {
            return;
        }
        if was_pushed || self[id].stride.ticks > 0 {
            self.bide(id);
        } else if self[id].holder.is_none() {
            let gravity = self.behave(id);
            if !self[id].is(Flags::GONE) && self[id].stride.ticks == 0 {
                self.travel(id, gravity);
            }
        }
        if self[id].is(Flags::GONE) {
            return;
        }
        if self[id].stride.ticks > 0 {
            self.advance(id);
        }

        let entity = &self[id];
        let lively = entity.fuse > 0 || entity.holder.is_some() || entity.is(Flags::SNARED);
        if lively || entity.pos != entity.from || self.hero == Some(id) {
            self[id].flags.remove(Flags::SNARED);
            self.index.mark(Set::Stirred, id, true);
        } else if self.can_sleep(entity, &self.rules[entity.kind]) {
            self[id].cause = Cause::NONE;
            self.index.mark(Set::Awake, id, false);
        }
    }

    #[inline]
    fn can_sleep(&self, entity: &Entity, kind: &Kind) -> bool {
        let mindless =
            matches!(kind.calm, Behaviour::Inert) && kind.sense.is_none() && entity.mood == Mood::Calm;
        (mindless || entity.is(Flags::DEAD))
            && entity.vel == Vec2::ZERO
            && entity.stun | entity.grace | entity.timer | entity.sparing | entity.stride.ticks == 0
            && !entity.is(Flags::RECOUNT)
            && !self.keeps_time(entity)
    }

    #[inline]
    fn count_down(&mut self, id: Id) {
        let entity = &mut self[id];
        if entity.sparing | entity.grace | entity.stun | entity.timer | entity.fuse != 0 {
            self.run_timers(id);
        }
        if self[id].is(Flags::RECOUNT) {
            self[id].flags.remove(Flags::RECOUNT);
            self.trigger(id, Stimulus::of(Trigger::Count));
        }
        if self.keeps_time(&self[id]) {
            self.trigger(id, Stimulus::of(Trigger::Clock));
        }
    }

    fn run_timers(&mut self, id: Id) {
        let entity = &mut self[id];
        runs_out(&mut entity.sparing);
        if runs_out(&mut entity.grace) {
            entity.graced = 0;
        }
        let at_rest = entity.is(Flags::GROUNDED | Flags::SNARED) || entity.holder.is_some();
        if at_rest && runs_out(&mut entity.stun) {
            self.recover(id);
        }
        if runs_out(&mut self[id].timer) {
            self[id].timer = self.roll_ticks(self.kind_of(id).timer);
            self.trigger(id, Stimulus::of(Trigger::Timer));
        }
        if runs_out(&mut self[id].fuse) {
            let kind = self[id].kind;
            self.trigger(id, Stimulus::of(Trigger::Expire));
            if self[id].kind == kind && self[id].fuse == 0 {
                self.remove(id);
            }
        }
    }
}

/// Counts down, and says whether that reached zero just now.
#[inline]
pub(crate) fn runs_out(ticks: &mut Ticks) -> bool {
    let last = *ticks == 1;
    *ticks = ticks.saturating_sub(1);
    last
}
