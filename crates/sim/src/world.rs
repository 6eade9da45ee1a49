//! The world: one plain value, so that undo, rewind and search are all a clone.

use std::ops::{Deref, Index as IndexOp, IndexMut};
use std::sync::Arc;

use crate::behaviour::Pilot;
use crate::index::{Index, Set};
use crate::kind::CounterId;
use crate::{Cause, Dice, Entity, Event, Flags, Id, Input, Rules, Sim, Terrain};

/// Events past this many in one tick are not reported. No rule reads them.
const MAX_EVENTS: usize = 256;

/// The value of each of the pack's counters.
pub type Counters = [i32; Rules::MAX_COUNTERS];

/// How the level has gone for the hero. The world carries on either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Left,
    Died(Cause),
}

/// Everything that changes while a level is played.
#[derive(Debug)]
pub struct State {
    pub terrain: Terrain,
    pub(crate) entities: Vec<Entity>,
    pub(crate) index: Index,
    pub(crate) events: Vec<Event>,
    pub(crate) capacity: usize,
    /// Ticks since the level began.
    pub tick: u32,
    pub(crate) dice: Dice,
    /// The steered entity. Its slot is never given to another, even once it is gone.
    pub hero: Option<Id>,
    pub pilot: Pilot,
    pub input: Input,
    /// The buttons that went down this tick.
    pub(crate) pressed: Input,
    pub counters: Counters,
    pub status: Status,
}

impl State {
    /// Every entity in the world, in slot order.
    pub fn entities(&self) -> impl Iterator<Item = (Id, &Entity)> {
        (0..).map(Id).zip(&self.entities).filter(|(_, entity)| !entity.is(Flags::GONE))
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    #[inline]
    pub fn amount(&self, counter: CounterId) -> i32 {
        self.counters[usize::from(counter.0)]
    }

    #[inline]
    pub(crate) fn report(&mut self, event: Event) {
        if self.events.len() < MAX_EVENTS {
            self.events.push(event);
        }
    }

    #[inline]
    pub(crate) fn wake(&mut self, id: Id) {
        self.index.mark(Set::Awake, id, !self[id].is(Flags::GONE));
    }
}

impl IndexOp<Id> for State {
    type Output = Entity;
    #[inline]
    fn index(&self, id: Id) -> &Entity {
        &self.entities[id.index()]
    }
}

impl IndexMut<Id> for State {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Entity {
        &mut self.entities[id.index()]
    }
}

/// A [`State`] and the rules it follows. Within a level, `step` and `clone_from` never allocate.
#[derive(Debug)]
pub struct World {
    rules: Arc<Rules>,
    state: State,
}

impl World {
    /// The most entities a world can be made to hold.
    pub const MAX_CAPACITY: usize = 1 << 15;

    /// A world with room for `capacity` entities, and none in it yet.
    pub fn new(rules: Arc<Rules>, terrain: Terrain, capacity: usize, dice: Dice) -> Self {
        let capacity = capacity.min(Self::MAX_CAPACITY);
        let state = State {
            entities: Vec::with_capacity(capacity),
            index: Index::new(&terrain, capacity),
            events: Vec::with_capacity(MAX_EVENTS),
            capacity,
            terrain,
            tick: 0,
            dice,
            hero: None,
            pilot: Pilot::default(),
            input: Input::empty(),
            pressed: Input::empty(),
            counters: std::array::from_fn(|i| rules.counters.get(i).map_or(0, |counter| counter.start)),
            status: Status::Playing,
        };
        Self { rules, state }
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The doors of the rules, for setting a level up.
    #[inline]
    pub fn edit(&mut self) -> Sim<'_> {
        Sim::new(&self.rules, &mut self.state)
    }

    /// A copy that takes no more memory than it must, for keeping. To play on, restore it into a
    /// clone with `clone_from`.
    pub fn snapshot(&self) -> Self {
        let (entities, index, terrain) = (self.entities.clone(), self.index.clone(), self.terrain.clone());
        Self {
            rules: self.rules.clone(),
            state: State { entities, index, terrain, events: Vec::new(), ..self.state },
        }
    }

    /// About how many bytes a [`snapshot`](Self::snapshot) takes.
    pub fn snapshot_bytes(&self) -> usize {
        let tiles = (self.terrain.width() * self.terrain.height()) as usize;
        size_of::<Self>() + size_of_val(&self.entities[..]) + self.index.bytes() + tiles
    }

    /// Advances one tick with these buttons held.
    pub fn step(&mut self, input: Input) {
        self.edit().step(input);
    }
}

impl Deref for World {
    type Target = State;
    #[inline]
    fn deref(&self) -> &State {
        &self.state
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.rules.clone(), self.terrain.clone(), self.capacity, self.dice);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        // Threads that share the rules would otherwise fight over the reference count.
        if !Arc::ptr_eq(&self.rules, &source.rules) {
            self.rules = source.rules.clone();
        }
        let State {
            terrain,
            entities,
            index,
            events,
            capacity,
            tick,
            dice,
            hero,
            pilot,
            input,
            pressed,
            counters,
            status,
        } = &source.state;
        let own = &mut self.state;
        own.terrain.clone_from(terrain);
        own.entities.clone_from(entities);
        own.index.clone_from(index);
        own.events.clone_from(events);
        (own.capacity, own.tick, own.dice, own.hero, own.pilot) = (*capacity, *tick, *dice, *hero, *pilot);
        (own.input, own.pressed, own.counters, own.status) = (*input, *pressed, *counters, *status);
    }
}
