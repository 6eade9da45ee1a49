//! Hurting, stunning, killing and breaking.

use super::Stimulus;
use crate::behaviour::Pilot;
use crate::index::Set;
use crate::kind::{Harm, Holdable, Weight};
use crate::reaction::Trigger;
use crate::{Cause, Dir, Flags, Happened, Id, Mood, Sim, Ticks, Vec2, Verb};

impl Sim<'_> {
    /// Deals harm with a blow along `way`. False if the victim was safe from it.
    pub fn hurt(&mut self, id: Id, harm: &Harm, way: Vec2, cause: Cause) -> bool {
        let kind = self.kind_of(id);
        let entity = &mut self[id];
        if entity.is(Flags::GONE) || !kind.is_open_to(harm) || entity.graced & harm.damage_type != 0 {
            return false;
        }
        // A corpse is still thrown about by whatever would have stunned it.
        let dead = entity.is(Flags::DEAD);
        if dead && harm.stun == 0 {
            return false;
        }
        if harm.grace > 0 {
            entity.graced |= harm.damage_type;
            entity.grace = entity.grace.max(harm.grace);
        }
        if harm.knock != Vec2::ZERO && kind.weight != Weight::Fixed && entity.holder.is_none() {
            // Under gravity a knock has its own lift, so only left or right is asked.
            let dir = if kind.gravity == 0 { Dir::along(way) } else { Dir::towards(way.x) };
            entity.vel = dir.orient(harm.knock);
            entity.cause = cause;
            entity.flags.insert(Flags::REELING);
            entity.flags.remove(Flags::GROUNDED | Flags::CLINGING);
        }
        self.wake(id);
        if dead {
            return true;
        }

        let was = self[id].kind;
        if kind.hp > 0 {
            self[id].hp = self[id].hp.saturating_sub(harm.damage).max(0);
            self.emit(Happened::Hurt, id, harm.damage.into(), cause);
        }
        let stimulus =
            Stimulus { damage_type: harm.damage_type, cause: Some(cause), ..Stimulus::of(Trigger::Hurt) };
        self.trigger(id, stimulus);
        if self[id].kind != was || self[id].is(Flags::GONE) {
            return true;
        }
        if kind.hp > 0 && self[id].hp == 0 {
            self.kill(id, cause);
        } else if harm.stun > 0 {
            self.stun(id, harm.stun, cause);
        }
        true
    }

    /// Makes an entity limp for at least this long once it is at rest, if its kind can be stunned.
    pub fn stun(&mut self, id: Id, ticks: Ticks, cause: Cause) {
        let Some(shortest) = self.kind_of(id).stun.filter(|_| !self[id].is(Flags::DEAD)) else { return };
        if self[id].stun == 0 {
            self.emit(Happened::Stunned, id, 0, cause);
        }
        self[id].stun = self[id].stun.max(ticks).max(shortest);
        self.go_limp(id, cause);
    }

    /// Breaks an entity, whatever its health: it dies if it has not yet, and leaves no corpse.
    pub fn destroy(&mut self, id: Id, cause: Cause) {
        if self[id].is(Flags::DEAD) && !self[id].is(Flags::GONE) {
            self.emit(Happened::Broke, id, 0, cause);
        }
        self.die(id, cause, false);
        self.remove(id);
    }

    pub(crate) fn can_crush(&self, crush: &Harm, id: Id) -> bool {
        crush.damage > 0 && self.kind_of(id).is_open_to(crush)
    }

    pub(crate) fn crush(&mut self, id: Id, solid: Id) {
        self.destroy(id, self.blame(solid, Verb::Acted));
    }

    fn kill(&mut self, id: Id, cause: Cause) {
        self.die(id, cause, self.kind_of(id).leaves_corpse);
    }

    fn die(&mut self, id: Id, cause: Cause, leaves_corpse: bool) {
        if self[id].is(Flags::DEAD | Flags::GONE) {
            return;
        }
        let (was, kind) = (self[id].kind, self.kind_of(id));
        self.emit(if kind.is_monster() { Happened::Died } else { Happened::Broke }, id, 0, cause);
        let entity = &mut self[id];
        entity.flags.insert(Flags::DEAD);
        (entity.hp, entity.stun, entity.timer) = (0, 0, 0);
        // What a solid leaves behind must be able to take its place.
        self.index.mark(Set::Solid, id, kind.solid && leaves_corpse);
        self.go_limp(id, cause);
        self.trigger(id, Stimulus { cause: Some(cause), ..Stimulus::of(Trigger::Death) });
        if self[id].kind != was {
            return;
        }
        if self.hero == Some(id) {
            self.lose_hero(cause);
        }
        if !leaves_corpse {
            self.remove(id);
        }
    }

    fn go_limp(&mut self, id: Id, cause: Cause) {
        if let Some(held) = self[id].held {
            self.release(held);
        }
        if self.hero == Some(id) {
            self.pilot = Pilot::default();
        }
        let entity = &mut self[id];
        (entity.mood, entity.patience, entity.cause) = (Mood::Calm, 0, cause);
        entity.flags.insert(Flags::REELING);
        entity.flags.remove(Flags::CLINGING | Flags::UNDER_WAY);
        self.wake(id);
    }

    pub(crate) fn recover(&mut self, id: Id) {
        self[id].flags.remove(Flags::REELING);
        self[id].cause = Cause::NONE;
        if self.kind_of(id).holdable != Holdable::Always {
            self.release(id);
        }
        self.trigger(id, Stimulus::of(Trigger::Recover));
    }
}
