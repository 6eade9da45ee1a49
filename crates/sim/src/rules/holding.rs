//! Lifting, carrying in the hands, and throwing.

use super::Stimulus;
use crate::index::Set;
use crate::kind::{Holdable, Weight};
use crate::reaction::Trigger;
use crate::{Axis, Dir, Flags, Happened, Id, PIXEL, Sim, Ticks, Vec2, Verb};

/// Where a load's centre is from its holder's, facing right.
const LIGHT_GRIP: Vec2 = Vec2::new(5 * PIXEL, PIXEL);
const HEAVY_GRIP: Vec2 = Vec2::new(3 * PIXEL, -PIXEL);
/// How long a thrower is safe from what it threw.
const THROWER_SAFE: Ticks = 20;

impl Sim<'_> {
    pub(crate) fn can_be_lifted(&self, id: Id) -> bool {
        let kind = self.kind_of(id);
        let willing = match kind.holdable {
            Holdable::Never => false,
            Holdable::WhenLimp => self[id].is_limp(),
            Holdable::Always => true,
        };
        willing && !kind.solid && self[id].holder.is_none() && !self[id].is(Flags::GONE)
    }

    /// Puts an entity in another's hands, if it can be held and they are empty.
    pub fn lift(&mut self, id: Id, by: Id) -> bool {
        if id == by || self[by].held.is_some() || !self.can_be_lifted(id) {
            return false;
        }
        self[by].held = Some(id);
        self[id].cause = self.blame(by, Verb::Lifted);
        self.attach(id, by);
        self.calm_down(id);
        self.announce(Happened::Lifted, id);
        self.trigger(id, self.stimulus_from(by, Trigger::Lift, Verb::Lifted));
        true
    }

    /// Lets fly what an entity holds. The velocity is written for a thrower facing right.
    pub fn throw(&mut self, thrower: Id, velocity: Vec2) {
        if let Some(id) = self[thrower].held {
            self.release(id);
            self.launch(id, thrower, velocity);
        }
    }

    /// Sets something going from a thrower's hand.
    pub(crate) fn launch(&mut self, id: Id, thrower: Id, velocity: Vec2) {
        if self[id].is(Flags::GONE) {
            return;
        }
        let cause = self.blame(thrower, Verb::Threw);
        // A falling thrower would overtake what he threw down, unless it had his speed too.
        let own = self[thrower].vel;
        self[id].vel = self[thrower].facing.orient(velocity)
            + Vec2::new(own.x, if velocity.y > 0 { own.y.max(0) } else { 0 });
        self[id].cause = cause;
        self.spare(id, thrower, THROWER_SAFE);
        self.stun(id, 1, cause);
        self.announce(Happened::Thrown, id);
    }

    pub(crate) fn put_down(&mut self, holder: Id) {
        if let Some(id) = self[holder].held {
            self.shift(id, Axis::Y, 4 * PIXEL);
            self.announce(Happened::PutDown, id);
            self.release(id);
        }
    }

    /// Makes an entity follow another about.
    pub(crate) fn attach(&mut self, id: Id, to: Id) {
        let entity = &mut self[id];
        (entity.holder, entity.vel) = (Some(to), Vec2::ZERO);
        entity.flags.remove(Flags::GROUNDED | Flags::CLINGING | Flags::SNARED);
        entity.end_fall();
        self.index.mark(Set::Held, id, true);
        self.wake(id);
        self.follow(id, to);
    }

    /// Frees an entity from whatever holds it.
    pub(crate) fn release(&mut self, id: Id) {
        let Some(holder) = self[id].holder.take() else { return };
        self[holder].held.take_if(|held| *held == id);
        self.index.mark(Set::Held, id, false);
        if !self[id].is(Flags::GONE) && !self.kind_of(id).intangible {
            // A solid may have moved over it since it last followed its holder.
            self.make_room(id, self[id].cause);
        }
        self.trigger(id, Stimulus::of(Trigger::Release));
    }

    pub(crate) fn release_all_from(&mut self, holder: Id) {
        let mut held = self.index.all(Set::Held);
        while let Some(id) = held.next(&self.index) {
            if self[id].holder == Some(holder) {
                self.release(id);
            }
        }
    }

    #[inline]
    pub(crate) fn carry_what_is_held(&mut self) {
        let mut held = self.index.all(Set::Held);
        while let Some(id) = held.next(&self.index) {
            if let Some(holder) = self[id].holder {
                self.follow(id, holder);
            } else if let Some(raft) = self[id].mount.filter(|_| !self[id].is(Flags::GONE)) {
                self.carry_rider(id, raft);
            }
        }
    }

    /// Reaches out from the holder's centre, so that a load is never inside a wall or beyond one.
    pub(crate) fn follow(&mut self, id: Id, holder: Id) {
        let Some(centre) = self.room_near(self[holder].pos, self[id].half, None) else {
            return self.release(id);
        };
        self.put(id, centre);
        let facing = if self[holder].facing == Dir::Left { Dir::Left } else { Dir::Right };
        let grip =
            facing.orient(if self.kind_of(id).weight == Weight::Light { LIGHT_GRIP } else { HEAVY_GRIP });
        self[id].facing = facing;
        self.shift(id, Axis::X, grip.x);
        self.shift(id, Axis::Y, grip.y);
        self[id].from = self[id].pos;
    }
}
