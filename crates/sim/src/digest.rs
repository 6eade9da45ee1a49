//! Hashes of the state: XXH3 over fixed-width, little-endian fields.
//!
//! Each struct is taken apart by name, so a new field cannot be forgotten here.

use xxhash_rust::xxh3::Xxh3Default;

use crate::behaviour::{Behaviour, Pilot, Stance};
use crate::index::Set;
use crate::kind::CounterId;
use crate::{Cause, Dir, Entity, Id, State, Status, Stride, World};

struct Digest(Xxh3Default);

impl Digest {
    fn words<const N: usize>(&mut self, words: [i32; N]) {
        self.0.update(words.map(i32::to_le_bytes).as_flattened());
    }

    fn halves<const N: usize>(&mut self, halves: [u16; N]) {
        self.0.update(halves.map(u16::to_le_bytes).as_flattened());
    }

    fn cause(&mut self, cause: &Cause) {
        cause.links().for_each(|link| self.halves([link.kind.0, link.verb as u16]));
        self.halves([u16::MAX]);
    }

    /// All of an entity that can change what happens next.
    fn entity(&mut self, id: Id, entity: &Entity) {
        let Entity {
            pos,
            from: _,
            vel,
            stride: Stride { dir, left, ticks },
            half,
            home,
            born,
            fallen,
            graced,
            kind,
            look: _,
            hp,
            flags,
            facing,
            mood,
            patience,
            falling_for,
            stun,
            grace,
            fuse,
            timer,
            sparing,
            spared,
            holder,
            held,
            mount,
            cause: _,
        } = *entity;
        self.words([pos.x, pos.y, vel.x, vel.y, left, half.x, half.y, home.x, home.y, fallen, graced as i32]);
        self.halves([
            id.0,
            kind.0,
            born.0,
            hp as u16,
            flags.bits(),
            facing as u16,
            mood as u16,
            dir as u16,
            ticks,
            patience,
        ]);
        self.halves([
            falling_for,
            stun,
            grace,
            fuse,
            timer,
            sparing,
            spared.0,
            slot(holder),
            slot(held),
            slot(mount),
        ]);
    }

    fn pilot(&mut self, pilot: &Pilot) {
        let Pilot {
            stance,
            coyote,
            jump_buffer,
            rising_for,
            jumped,
            no_grip,
            swing,
            throwing,
            looking,
            buffered,
        } = *pilot;
        self.halves([stance as u16, coyote, jump_buffer, rising_for, jumped.into()]);
        self.halves([no_grip, swing, throwing, looking as u16, buffered.bits()]);
    }

    /// All but the entities, the clock, the counters and the pilot, which the two hashes treat differently.
    fn surroundings(state: &State) -> Self {
        // Events and presses belong to the tick that has ended; the index follows from the entities.
        let State {
            terrain,
            capacity,
            dice,
            hero,
            input,
            status,
            entities: _,
            tick: _,
            counters: _,
            pilot: _,
            index: _,
            events: _,
            pressed: _,
        } = state;
        let mut digest = Self(Xxh3Default::new());
        digest.words([terrain.width(), terrain.height(), *capacity as i32]);
        (0..terrain.height()).for_each(|y| digest.0.update(terrain.row(y)));
        terrain.buried().iter().for_each(|(cell, kind)| digest.words([cell.x, cell.y, kind.0.into()]));
        digest.0.update(&dice.0.to_le_bytes());
        digest.halves([slot(*hero), input.bits()]);
        match status {
            Status::Playing => digest.halves([0]),
            Status::Left => digest.halves([1]),
            Status::Died(cause) => digest.cause(cause),
        }
        digest
    }
}

fn slot(id: Option<Id>) -> u16 {
    id.map_or(u16::MAX, |id| id.0)
}

impl State {
    /// The same on every platform, and equal for two worlds only if they will play and look alike.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::surroundings(self);
        for (id, entity) in self.entities() {
            digest.entity(id, entity);
            digest.words([entity.from.x, entity.from.y]);
            digest.halves([entity.look.0, self.index.has(Set::Awake, id).into()]);
            digest.cause(&entity.cause);
        }
        digest.words([self.tick as i32]);
        digest.words(self.counters);
        digest.pilot(&self.pilot);
        digest.0.digest()
    }
}

impl World {
    /// What a search tells positions apart by. It leaves out the clock, scores and causes, and which
    /// way a stepper faces, since he can turn as he acts.
    pub fn key(&self) -> u128 {
        let (rules, mut digest) = (self.rules(), Digest::surroundings(self));
        for (id, entity) in self.entities() {
            let turns_freely = matches!(rules[entity.kind].calm, Behaviour::Stepper(_));
            digest.entity(
                id,
                &Entity { facing: if turns_freely { Dir::Right } else { entity.facing }, ..*entity },
            );
        }
        digest.words([self.tick.min(rules.last_alarm) as i32]);
        let asked_about = |slot: usize| rules.reads(CounterId(slot as u8));
        digest.words::<{ crate::Rules::MAX_COUNTERS }>(std::array::from_fn(|slot| {
            if asked_about(slot) { self.counters[slot] } else { 0 }
        }));
        let is_over = matches!(self.pilot.stance, Stance::Pushing | Stance::Casting) && self.is_listening();
        digest.pilot(&Pilot { stance: if is_over { Stance::Free } else { self.pilot.stance }, ..self.pilot });
        digest.0.digest128()
    }
}
