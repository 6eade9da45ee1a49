//! Lifting, throwing, swinging, tools, and using what he stands before.

use serde::Serialize;

use super::{Platformer, Stance};
use crate::index::Set;
use crate::kind::{CounterId, Swing, Weight};
use crate::reaction::Trigger;
use crate::{Event, Flags, Happened, Id, Input, KindId, PIXEL, Rect, Sim, TILE, Ticks, Vec2, Verb};

const FOLLOW_THROUGH: Ticks = 9;
/// How far beyond his body he can lift things from.
const REACH: i32 = 3 * PIXEL;

/// Launch velocities, for a thrower facing right.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Throws {
    pub level: Vec2,
    pub up: Vec2,
    pub down: Vec2,
}

/// Something that a button makes, at a cost.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Tool {
    pub button: Input,
    pub spends: Option<CounterId>,
    /// Only while this counter is above zero.
    pub needs: Option<CounterId>,
    /// Only while crouching at a drop; it is then made over the drop.
    pub over_edge: bool,
    pub makes: KindId,
    /// With no velocity of its own, it is thrown.
    pub speed: Option<Vec2>,
}

impl Sim<'_> {
    #[inline]
    pub(super) fn use_hands(&mut self, id: Id, tuning: &Platformer) {
        let pressed = self.pressed;
        if pressed.contains(Input::UP) && self[id].is(Flags::GROUNDED) {
            self.use_what_is_here(id);
        }
        if pressed.contains(Input::ACT) && self.pilot.swing == 0 {
            self.act(id, tuning);
        }
        if !pressed.is_empty() {
            self.use_tool(id, tuning);
        }
        if self.pilot.swing > 0 {
            self.swing(id);
        }
    }

    fn use_what_is_here(&mut self, id: Id) {
        let mut here = self.overlapping(Set::Present, self[id].using_reach());
        while let Some(thing) = here.next(self) {
            if self[thing].holder.is_none() {
                self.trigger(thing, self.stimulus_from(id, Trigger::Use, Verb::Acted));
            }
        }
    }

    fn act(&mut self, id: Id, tuning: &Platformer) {
        let crouching = self.input.dy() > 0 && self[id].is(Flags::GROUNDED);
        let held = self[id].held;
        match held {
            Some(_) if crouching => self.put_down(id),
            Some(held) if self.kind_of(held).swing.is_none() => {
                self.pilot.throwing = FOLLOW_THROUGH;
                self.throw(id, self.aim(held, tuning));
            }
            None if crouching && self.nearest_liftable(id).is_some_and(|thing| self.lift(thing, id)) => {}
            _ => {
                if let Some(kind) = self.rules.weapon_of(self, id) {
                    self.pilot.swing = 1;
                    let (at, cause) = (self[id].pos, self.blame(id, Verb::Acted));
                    self.report(Event { what: Happened::Swung, id: None, kind, at, amount: 0, cause });
                }
            }
        }
    }

    fn nearest_liftable(&self, id: Id) -> Option<Id> {
        let body = self[id].rect();
        let reach = body.swept(Vec2::new(-REACH, 0)).swept(Vec2::new(REACH, 0));
        let mut near = self.overlapping(Set::Present, reach);
        std::iter::from_fn(|| near.next(self))
            .filter(|&thing| thing != id && self.can_be_lifted(thing))
            .min_by_key(|&thing| (self[thing].pos.x - self[id].pos.x).abs())
    }

    fn aim(&self, thing: Id, tuning: &Platformer) -> Vec2 {
        let light = self.kind_of(thing).weight == Weight::Light;
        let throws = if light { &tuning.light_throws } else { &tuning.heavy_throws };
        match self.input.dy() {
            -1 => throws.up,
            1 => throws.down,
            _ => throws.level,
        }
    }

    fn use_tool(&mut self, id: Id, tuning: &Platformer) {
        let (pos, facing) = (self[id].pos, self[id].facing);
        let beyond = (pos + facing.orient(Vec2::new(TILE * 3 / 4, 0))).cell();
        let has = |counter: CounterId| self.amount(counter) > 0;
        let at_drop = || {
            let open = |dy| !self.is_solid_at(beyond.offset(0, dy).centre());
            self.pilot.stance == Stance::Crouching && open(0) && open(1)
        };
        let fits = |tool: &&Tool| {
            self.pressed.contains(tool.button) && tool.needs.is_none_or(has) && (!tool.over_edge || at_drop())
        };
        let Some(tool) = tuning.tools.iter().find(fits) else { return };
        if !tool.spends.is_none_or(has) {
            return self.announce(Happened::Fumbled, id);
        }
        let from = if tool.over_edge { beyond.centre() } else { pos };
        let speed = facing.orient(tool.speed.unwrap_or_default());
        let tile_before = self.terrain.get(from.cell());
        let made = self.spawn_moving(tool.makes, from, speed, facing, self.blame(id, Verb::Acted));
        let made_something = made.is_some() || self.terrain.get(from.cell()) != tile_before;
        if let Some(counter) = tool.spends.filter(|_| made_something) {
            self.count(counter, -1);
        }
        let Some(made) = made.filter(|&made| tool.speed.is_none() && !self[made].is(Flags::GONE)) else {
            return;
        };
        self.follow(made, id);
        if self.pilot.stance != Stance::Crouching {
            self.pilot.throwing = FOLLOW_THROUGH;
            self.launch(made, id, self.aim(made, tuning));
        }
    }

    fn swing(&mut self, id: Id) {
        let weapon = self.rules.weapon_of(self, id);
        let swing = weapon.and_then(|weapon| self.rules[weapon].swing.as_ref());
        let tick = self.pilot.swing - 1;
        let (Some(weapon), Some(swing)) = (weapon, swing.filter(|swing| tick < swing.ticks)) else {
            self.pilot.swing = 0;
            return;
        };
        self.pilot.swing += 1;
        if tick < swing.behind_until {
            self.lash(id, weapon, swing, -swing.behind);
        } else if tick >= swing.ahead_from {
            self.lash(id, weapon, swing, swing.ahead);
        }
        if tick == swing.ahead_from && self.rules[weapon].dig_power > 0 {
            self.chip_ahead(id, weapon);
        }
    }

    fn lash(&mut self, id: Id, weapon: KindId, swing: &Swing, reach: i32) {
        let (entity, cause) = (&self[id], self.blame(id, Verb::Acted).then(weapon, Verb::Acted));
        let side = if reach < 0 { entity.facing.reversed() } else { entity.facing };
        let arc = Rect::around(entity.pos, Vec2::new(1, entity.half.y - PIXEL))
            .swept(entity.facing.orient(Vec2::new(reach, 0)));
        let mut struck = self.overlapping(Set::Present, arc);
        while let Some(victim) = struck.next(self) {
            if victim != id && self[victim].holder != Some(id) {
                self.hurt(victim, &swing.harm, side.unit(), cause);
            }
        }
    }

    /// Digs the wall ahead, or else the floor ahead.
    fn chip_ahead(&mut self, id: Id, weapon: KindId) {
        let ahead = self[id].pos + self[id].facing.orient(Vec2::new(TILE, 0));
        let point = if self.is_solid_at(ahead) { ahead } else { ahead + Vec2::new(0, TILE) };
        let cause = self.blame(id, Verb::Acted).then(weapon, Verb::Acted);
        self.dig(
            Rect { min: point, max: point + Vec2::new(1, 1) },
            self.rules[weapon].dig_power,
            self[id].held,
            cause,
        );
    }
}

impl crate::Rules {
    /// What a hero would swing: the weapon that he holds, or his own if his hands are empty.
    pub fn weapon_of(&self, state: &crate::State, id: Id) -> Option<KindId> {
        let weapon = match (state[id].held, &self[state[id].kind].calm) {
            (Some(held), _) => Some(state[held].kind),
            (None, crate::behaviour::Behaviour::Platformer(tuning)) => tuning.weapon,
            (None, _) => None,
        };
        weapon.filter(|&weapon| self[weapon].swing.is_some())
    }
}
