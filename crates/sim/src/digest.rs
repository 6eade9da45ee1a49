//! The state hash: XXH3 over fixed-width, little-endian fields.
//!
//! Each struct is taken apart by name, so a new field cannot be forgotten here.

use xxhash_rust::xxh3::Xxh3Default;

use crate::behaviour::Pilot;
use crate::index::Set;
use crate::{Cause, Entity, Id, State, Status};

struct Digest(Xxh3Default);

impl Digest {
    fn words(&mut self, words: &[i32]) {
        words.iter().for_each(|word| self.0.update(&word.to_le_bytes()));
    }

    fn ticks(&mut self, halves: &[u16]) {
        halves.iter().for_each(|half| self.0.update(&half.to_le_bytes()));
    }

    fn cause(&mut self, cause: &Cause) {
        cause.links().for_each(|link| self.ticks(&[link.kind.0, link.verb as u16]));
        self.ticks(&[u16::MAX]);
    }

    fn entity(&mut self, entity: &Entity) {
        let Entity {
            pos,
            from,
            vel,
            half,
            fallen,
            graced,
            kind,
            look,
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
            cause,
        } = *entity;
        self.words(&[pos.x, pos.y, from.x, from.y, vel.x, vel.y, half.x, half.y, fallen, graced as i32]);
        self.ticks(&[kind.0, look.0, hp as u16, flags.bits(), facing as u16, mood as u16, patience]);
        self.ticks(&[falling_for, stun, grace, fuse, timer, sparing, spared.0, slot(holder), slot(held)]);
        self.cause(&cause);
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
            stride,
            pushing,
        } = *pilot;
        self.ticks(&[
            stance as u16,
            coyote,
            jump_buffer,
            rising_for,
            jumped.into(),
            no_grip,
            swing,
            throwing,
        ]);
        self.ticks(&[looking as u16, stride, slot(pushing)]);
    }
}

fn slot(id: Option<Id>) -> u16 {
    id.map_or(u16::MAX, |id| id.0)
}

impl State {
    /// The same on every platform, and equal for two worlds only if they will play alike.
    pub fn hash(&self) -> u64 {
        // Events and presses belong to the tick that has ended; the index follows from the entities.
        let Self {
            terrain,
            entities: _,
            index,
            events: _,
            capacity,
            tick,
            dice,
            hero,
            pilot,
            input,
            pressed: _,
            counters,
            status,
        } = self;
        let mut digest = Digest(Xxh3Default::new());
        digest.words(&[terrain.width(), terrain.height(), *capacity as i32, *tick as i32]);
        (0..terrain.height()).for_each(|y| digest.0.update(terrain.row(y)));
        terrain.buried().iter().for_each(|(cell, kind)| digest.words(&[cell.x, cell.y, kind.0.into()]));
        for (id, entity) in self.entities() {
            digest.ticks(&[id.0, index.has(Set::Awake, id).into()]);
            digest.entity(entity);
        }
        digest.0.update(&dice.0.to_le_bytes());
        digest.ticks(&[slot(*hero), input.bits()]);
        digest.pilot(pilot);
        digest.words(counters);
        match status {
            Status::Playing => digest.ticks(&[0]),
            Status::Left => digest.ticks(&[1]),
            Status::Died(cause) => digest.cause(cause),
        }
        digest.0.digest()
    }
}
