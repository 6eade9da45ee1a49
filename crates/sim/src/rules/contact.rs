//! What happens when two entities overlap. No pair has code of its own: each asks the other's traits.

use crate::index::Set;
use crate::kind::{Harm, Impact, Weight};
use crate::reaction::Trigger;
use crate::{Flags, Happened, Id, Mood, Sim, Vec2, Verb, scale};

/// The share of its speed with which a missile comes back off a body.
const RECOIL: i32 = -crate::TILE / 8;

impl Sim<'_> {
    pub(crate) fn resolve_contacts(&mut self) {
        let mut stirred = self.index.all(Set::Stirred);
        while let Some(id) = stirred.next(&self.index) {
            let (rect, back) = (self[id].rect(), self[id].from - self[id].pos);
            // Something that outran its own size is met all along its path.
            let outran = back.x.abs() > self[id].half.x || back.y.abs() > self[id].half.y;
            let mut others = self.overlapping(Set::Present, if outran { rect.swept(back) } else { rect });
            while let Some(other) = others.next(self) {
                if other == id {
                    continue;
                }
                let already_met =
                    other < id && self.index.has(Set::Stirred, other) && rect.overlaps(self[other].rect());
                if !already_met {
                    self.meet(id, other);
                }
            }
        }
    }

    fn meet(&mut self, a: Id, b: Id) {
        let ignores = |one: Id, other: Id| {
            let other_holder = self[other].holder;
            self[one].spares(other)
                || other_holder.is_some_and(|holder| holder == one || self[one].spares(holder))
        };
        if ignores(a, b) || ignores(b, a) || self.stomps(a, b) || self.stomps(b, a) {
            return;
        }
        // Missiles first, so that a thrown thing lands its blow before it is touched back.
        for act in [Self::strike, Self::touch] {
            for (one, other) in [(a, b), (b, a)] {
                if !self[a].is(Flags::GONE) && !self[b].is(Flags::GONE) {
                    act(self, one, other);
                }
            }
        }
    }

    fn stomps(&mut self, id: Id, victim: Id) -> bool {
        let (Some(stomp), entity, below) = (&self.kind_of(id).stomp, &self[id], &self[victim]) else {
            return false;
        };
        let came_from_above = entity.from.y + entity.half.y <= below.pos.y.max(below.from.y);
        let coming_down = entity.pos.y > entity.from.y;
        if !(came_from_above && coming_down && self.kind_of(victim).is_open_to(&stomp.harm))
            || entity.is_limp()
            || below.is_limp()
        {
            return false;
        }
        let blows = 1 + entity.falling_for / stomp.harder_every.max(1);
        let harm = Harm { damage: stomp.harm.damage.saturating_mul(blows.min(99) as i16), ..stomp.harm };
        let (speed, facing) = (entity.pos.y - entity.from.y, entity.facing.unit());
        self.hurt(victim, &harm, facing, self.blame(id, Verb::Acted));
        self.announce(Happened::Stomped, id);
        // It takes a few ticks to bounce clear of something that survived.
        self.spare(id, victim, 8);
        let entity = &mut self[id];
        entity.vel.y = -(stomp.bounce + scale(speed, stomp.rebound));
        entity.flags.remove(Flags::GROUNDED);
        entity.end_fall();
        true
    }

    /// A loose thing at speed hits a body.
    pub(crate) fn strike(&mut self, missile: Id, mut victim: Id) {
        let (kind, vel) = (self.kind_of(missile), self[missile].vel);
        if kind.impact.is_empty() || vel == Vec2::ZERO || !self.is_loose(missile) {
            return;
        }
        let blow_to = |body: Id| {
            let speed = |impact: &Impact| if impact.sideways { vel.x.abs() } else { vel.longest() };
            kind.impact
                .iter()
                .rfind(|impact| speed(impact) > impact.above && self.kind_of(body).is_open_to(&impact.harm))
        };
        let Some(mut blow) = blow_to(victim) else { return };
        // A heavy load is carried in front, and takes the blow if it can.
        if let Some(load) = self[victim].held.filter(|&load| self.kind_of(load).weight == Weight::Heavy)
            && let Some(taken) =
                blow_to(load).filter(|_| !kind.solid && vel.x * self[victim].facing.sign() < 0)
        {
            (victim, blow) = (load, taken);
        }
        if !self.hurt(victim, &blow.harm, vel, self.blame(missile, Verb::Acted)) || kind.solid {
            return;
        }
        if kind.break_speed.is_some_and(|limit| vel.longest() > limit) {
            self.destroy(missile, self[missile].cause);
        } else if kind.sticky && !self[victim].is(Flags::GONE) {
            self.attach(missile, victim);
        } else {
            self[missile].vel = Vec2::new(scale(vel.x, RECOIL), vel.y.min(0) / 2);
        }
    }

    fn touch(&mut self, id: Id, other: Id) {
        let (kind, entity) = (self.kind_of(id), &self[id]);
        let is_able = !entity.is_limp() && entity.mood != Mood::Waking;
        let touch = kind.touch.as_ref().filter(|touch| is_able && self[other].fallen >= touch.from);
        let blow =
            touch.map(|touch| (&touch.harm, self[other].pos - entity.pos, self.blame(id, Verb::Acted)));
        // It reacts to the other as it finds it, before its harm has changed it.
        if self.rules.reacts_to(entity.kind, Trigger::Touch) {
            self.trigger(id, self.stimulus_from(other, Trigger::Touch, Verb::Acted));
        }
        if let Some((harm, away, cause)) = blow {
            self.hurt(other, harm, away, cause);
        }
        if kind.snares & !self.kind_of(other).immune != 0 && self.index.has(Set::Stirred, other) {
            self[other].flags.insert(Flags::SNARED);
        }
    }

    pub(crate) fn spare(&mut self, id: Id, other: Id, ticks: u16) {
        (self[id].spared, self[id].sparing) = (other, ticks);
    }
}
