//! Running a kind's reactions.

use crate::index::Set;
use crate::kind::{DamageTypes, Kind};
use crate::reaction::{Effect, Reaction, Spawn, Trigger};
use crate::{
    Cause, Cell, Dir, Event, Flags, Happened, Id, KindId, Mood, Rect, Sim, Span, Status, TILE, Ticks, Vec2,
    Verb,
};

/// Bounds on reactions that set each other off, so that no pack can hang a tick.
const MAX_DEPTH: u8 = 12;
const MAX_PER_TICK: u16 = 2048;
/// What comes out of something is seen to come out before whoever opened it can touch it.
const OPENER_SPARED: Ticks = 20;

/// Why reactions are being run.
#[derive(Clone, Copy)]
pub(crate) struct Stimulus {
    pub trigger: Trigger,
    pub other: Option<Id>,
    pub damage_type: DamageTypes,
    /// With none, the subject's own cause stands.
    pub cause: Option<Cause>,
}

impl Stimulus {
    #[inline]
    pub fn of(trigger: Trigger) -> Self {
        Self { trigger, other: None, damage_type: 0, cause: None }
    }
}

/// The entity or tile that reacts.
#[derive(Clone, Copy)]
struct Subject {
    id: Option<Id>,
    kind: KindId,
    pos: Vec2,
    facing: Dir,
    mood: Mood,
    cause: Cause,
}

impl Subject {
    fn blame(&self) -> Cause {
        self.cause.then(self.kind, Verb::Acted)
    }

    fn event(&self, what: Happened, amount: i32) -> Event {
        Event { what, id: self.id, kind: self.kind, at: self.pos, amount, cause: self.cause }
    }
}

impl Sim<'_> {
    pub(crate) fn stimulus_from(&self, other: Id, trigger: Trigger, verb: Verb) -> Stimulus {
        Stimulus { other: Some(other), cause: Some(self.blame(other, verb)), ..Stimulus::of(trigger) }
    }

    #[inline]
    pub(crate) fn trigger(&mut self, id: Id, stimulus: Stimulus) {
        if self.rules.reacts_to(self[id].kind, stimulus.trigger) {
            self.trigger_entity(id, stimulus);
        }
    }

    fn trigger_entity(&mut self, id: Id, stimulus: Stimulus) {
        let entity = &self[id];
        if entity.is(Flags::GONE) || (entity.is(Flags::DEAD) && stimulus.trigger != Trigger::Death) {
            return;
        }
        let (kind, pos, facing, mood) = (entity.kind, entity.pos, entity.facing, entity.mood);
        let cause = stimulus.cause.unwrap_or(entity.cause);
        self.react(&Subject { id: Some(id), kind, pos, facing, mood, cause }, &stimulus);
    }

    pub(crate) fn trigger_tile(&mut self, kind: KindId, cell: Cell, stimulus: Stimulus) {
        let (facing, mood, cause) = (Dir::Right, Mood::Calm, stimulus.cause.unwrap_or(Cause::NONE));
        self.react(&Subject { id: None, kind, pos: cell.centre(), facing, mood, cause }, &stimulus);
    }

    /// Runs the reactions in order, until the subject is gone or has become something else.
    fn react(&mut self, subject: &Subject, stimulus: &Stimulus) {
        for reaction in &self.rules[subject.kind].reactions {
            if !self.applies(reaction, subject, stimulus) || !self.dice.hits(reaction.chance) {
                continue;
            }
            if self.reaction_depth == MAX_DEPTH || self.reactions_run == MAX_PER_TICK {
                return;
            }
            self.reactions_run += 1;
            self.reaction_depth += 1;
            self.apply(&reaction.effect, subject, stimulus.other);
            self.reaction_depth -= 1;
            if subject.id.is_some_and(|id| self[id].is(Flags::GONE) || self[id].kind != subject.kind) {
                return;
            }
        }
    }

    #[inline]
    fn applies(&self, reaction: &Reaction, subject: &Subject, stimulus: &Stimulus) -> bool {
        reaction.trigger == stimulus.trigger
            && reaction.at.is_none_or(|tick| tick == self.tick)
            && reaction.mood.is_none_or(|mood| mood == subject.mood)
            && reaction.conditions.iter().all(|&(counter, range)| range.contains(self.amount(counter)))
            && (!reaction.centred || stimulus.other.is_some_and(|other| self[other].pos == subject.pos))
            && (reaction.damage_types == 0 || reaction.damage_types & stimulus.damage_type != 0)
            && (reaction.by == 0
                || stimulus.other.is_some_and(|other| {
                    self.kind_of(other).matches(reaction.by) && !self[other].is(Flags::DEAD)
                }))
    }

    fn apply(&mut self, effect: &Effect, subject: &Subject, other: Option<Id>) {
        match (effect, subject.id) {
            (Effect::Spawn(spawn), _) => self.spawn_from(spawn, subject, other),
            (Effect::Explode(blast), id) => {
                self.report(subject.event(Happened::Exploded, blast.radius));
                self.explode(subject.pos, blast, id, subject.blame());
            }
            (&Effect::Signal(radius), _) => self.signal(subject, radius),
            (&Effect::Say(message), _) => self.report(subject.event(Happened::Said, message.into())),
            (Effect::Collect, _) => self.collect(subject, &self.rules[subject.kind]),
            (&Effect::Count(counter, amount), _) => self.count(counter, amount),
            (Effect::Hurt(harm), _) => {
                other.map(|other| self.hurt(other, harm, self[other].pos - subject.pos, subject.blame()));
            }
            (&Effect::Pull(gait), Some(id)) => {
                other.map(|other| self.pull(other, gait, id));
            }
            (Effect::Revert, Some(id)) => self.revert(id),
            (&Effect::Return { covered_by, stand_ins }, Some(id)) => {
                self.send_home(id, covered_by, stand_ins)
            }
            (Effect::Leave, _) if self.status == Status::Playing => {
                self.status = Status::Left;
                self.report(subject.event(Happened::Left, 0));
            }
            (Effect::Become { kind, speed, keep_look }, id) => {
                let Some(into) = *kind.roll_if_in_doubt(&mut self.dice) else { return };
                let Some(id) = id else {
                    self.spawn(into, subject.pos, subject.facing, subject.cause);
                    return;
                };
                self[id].vel = speed.map_or(self[id].vel, |speed| subject.facing.orient(speed));
                self.transform(id, into, *keep_look, subject.cause);
            }
            (&Effect::Fuse(span), Some(id)) => {
                let (left, cut) = (self[id].fuse, self.roll_ticks(Some(span)));
                self[id].fuse = if left == 0 { cut } else { left.min(cut) };
                self[id].cause = subject.cause;
                self.wake(id);
            }
            (Effect::Alert, Some(id)) => self.rouse(id, subject.cause),
            (Effect::Break, Some(id)) => self.destroy(id, subject.cause),
            (Effect::Vanish, Some(id)) => self.remove(id),
            // The level has already ended, or the tile is already gone.
            (Effect::Leave, _) | (_, None) => {}
        }
    }

    fn spawn_from(&mut self, spawn: &Spawn, maker: &Subject, opener: Option<Id>) {
        let mut pos = maker.pos + maker.facing.orient(spawn.offset);
        if spawn.off_screen {
            let (seen, level) = (self.attention(), self.terrain.bounds());
            pos.x = if maker.pos.x < level.max.x / 2 { seen.max.x.min(level.max.x - 1) } else { seen.min.x };
        }
        for _ in 0..self.dice.within(spawn.count) {
            let Some(kind) = *spawn.kind.roll_if_in_doubt(&mut self.dice) else { continue };
            if spawn.one_at_a_time && self.entities().any(|(_, last)| last.born == kind && last.home == pos) {
                continue;
            }
            let [dx, dy] =
                [spawn.scatter.x, spawn.scatter.y].map(|most| self.dice.within(Span { least: -most, most }));
            let vel = maker.facing.orient(spawn.speed) + Vec2::new(dx, dy);
            let Some(id) = self.spawn_moving(kind, pos, vel, maker.facing, maker.blame()) else { continue };
            // The stroke that breaks a pot does not also kill what was in it.
            if let Some(maker) = maker.id {
                (self[id].graced, self[id].grace) = (self[maker].graced, self[maker].grace);
            }
            if let Some(opener) =
                opener.filter(|&opener| self[opener].rect().meets_circle(maker.pos, TILE / 2))
            {
                self.spare(id, opener, OPENER_SPARED);
            }
        }
    }

    fn signal(&mut self, sender: &Subject, radius: i32) {
        let stimulus =
            Stimulus { other: sender.id, cause: Some(sender.blame()), ..Stimulus::of(Trigger::Signal) };
        let mut listeners =
            self.overlapping(Set::Present, Rect::around(sender.pos, Vec2::new(radius, radius)));
        while let Some(id) = listeners.next(self) {
            if Some(id) != sender.id && (self[id].pos - sender.pos).is_within(radius) {
                self.trigger(id, stimulus);
            }
        }
    }

    fn collect(&mut self, subject: &Subject, kind: &Kind) {
        kind.gives.iter().for_each(|&(counter, amount)| self.count(counter, amount));
        self.report(subject.event(Happened::Collected, kind.gives.first().map_or(0, |gift| gift.1)));
        if let Some(id) = subject.id {
            self.remove(id);
        }
    }
}
