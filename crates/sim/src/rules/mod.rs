//! The shared rules. Each has one door, so no caller can forget a part of it.
//!
//! | Rule | Door |
//! |---|---|
//! | move, carry, push | [`Sim::shift`], [`Sim::push`] |
//! | hold | [`Sim::lift`], [`Sim::throw`] |
//! | hurt, stun, break | [`Sim::hurt`], [`Sim::stun`], [`Sim::destroy`] |
//! | dig, explode | [`Sim::dig`], [`Sim::explode`] |
//! | make, become | [`Sim::spawn`], [`Sim::transform`] |

mod barring;
mod contact;
mod digging;
mod floating;
mod harm;
mod holding;
mod lifecycle;
mod movement;
mod physics;
mod reacting;
mod striding;

use std::ops::{Deref, DerefMut};

pub(crate) use barring::Passage;
pub use movement::Obstacle;
pub(crate) use reacting::Stimulus;
pub use striding::Gait;

use crate::index::{Cursor, Set};
use crate::kind::CounterId;
use crate::reaction::Trigger;
use crate::{Cause, Event, Flags, Happened, Id, Kind, Rect, Rules, Span, State, Ticks, Verb};

/// A world opened for change.
pub struct Sim<'a> {
    pub rules: &'a Rules,
    state: &'a mut State,
    /// How many reactions are running inside each other, and how many have run this tick.
    reaction_depth: u8,
    reactions_run: u16,
}

impl<'a> Sim<'a> {
    #[inline]
    pub(crate) fn new(rules: &'a Rules, state: &'a mut State) -> Self {
        Self { rules, state, reaction_depth: 0, reactions_run: 0 }
    }

    #[inline]
    pub fn kind_of(&self, id: Id) -> &'a Kind {
        &self.rules[self[id].kind]
    }

    /// The chain that ends with this entity doing something.
    #[inline]
    pub(crate) fn blame(&self, id: Id, verb: Verb) -> Cause {
        self[id].cause.then(self[id].kind, verb)
    }

    #[inline]
    pub(crate) fn emit(&mut self, what: Happened, id: Id, amount: i32, cause: Cause) {
        let (kind, at) = (self[id].kind, self[id].pos);
        self.report(Event { what, id: Some(id), kind, at, amount, cause });
    }

    /// Reports something that an entity did of its own accord.
    #[inline]
    pub(crate) fn announce(&mut self, what: Happened, id: Id) {
        self.emit(what, id, 0, self[id].cause);
    }

    /// Adds to a counter, within its limits.
    pub(crate) fn count(&mut self, counter: CounterId, amount: i32) {
        let (slot, rules) = (usize::from(counter.0), self.rules);
        self.counters[slot] = self.counters[slot].saturating_add(amount).clamp(0, rules.counters[slot].most);
        if rules.reads(counter) {
            let mut all = self.index.all(Set::Present);
            while let Some(id) = all.next(&self.index) {
                if rules.reacts_to(self[id].kind, Trigger::Count) {
                    self[id].flags.insert(Flags::RECOUNT);
                    self.wake(id);
                }
            }
        }
    }

    /// At least one tick; zero for no span.
    #[inline]
    pub(crate) fn roll_ticks(&mut self, span: Option<Span>) -> Ticks {
        span.map_or(0, |span| self.dice.within(span).clamp(1, Ticks::MAX.into()) as Ticks)
    }

    /// Walks the members of a set that overlap a box.
    #[inline]
    pub(crate) fn overlapping(&self, set: Set, rect: Rect) -> Overlaps {
        Overlaps { cursor: self.index.near(set, rect), rect }
    }
}

pub(crate) struct Overlaps {
    cursor: Cursor,
    rect: Rect,
}

impl Overlaps {
    #[inline(always)]
    pub fn next(&mut self, state: &State) -> Option<Id> {
        loop {
            let id = self.cursor.next(&state.index)?;
            if state[id].rect().overlaps(self.rect) && !state[id].is(Flags::GONE) {
                return Some(id);
            }
        }
    }
}

impl Deref for Sim<'_> {
    type Target = State;
    #[inline]
    fn deref(&self) -> &State {
        self.state
    }
}

impl DerefMut for Sim<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut State {
        self.state
    }
}
