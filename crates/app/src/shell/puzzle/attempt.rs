//! One try at a puzzle: its game and recording, and the way back through them.

use mattock_sim::behaviour::Stance;
use mattock_sim::{Dir, Happened, Input, Outcome, Start, TICKS_PER_SECOND, World};

use crate::Rewindable;
use crate::shell::Host;
use crate::shell::recorder::Recorder;

/// Undo plays forward from a copy, so it never has more than this many ticks to play.
const COPY_EVERY: u32 = 10 * TICKS_PER_SECOND;
/// A death that comes this soon, whichever way he goes, was already settled.
const DOOM_TICKS: u32 = TICKS_PER_SECOND / 2;

pub(super) struct Attempt {
    pub game: Box<dyn Rewindable>,
    pub recorder: Recorder,
    /// The game at every [`COPY_EVERY`]th tick, from the start.
    copies: Vec<Box<dyn Rewindable>>,
    /// The tick before each thing that the player did.
    marks: Vec<u32>,
}

impl Attempt {
    pub fn new(start: &Start, game: Box<dyn Rewindable>, host: &Host) -> Self {
        Self {
            recorder: Recorder::new(start, &*game, host),
            copies: vec![game.copy()],
            marks: Vec::new(),
            game,
        }
    }

    pub fn again(&self, host: &Host) -> Self {
        let mut attempt = Self::new(&self.recorder.replay.start, self.copies[0].copy(), host);
        attempt.recorder.supersede(&self.recorder);
        attempt
    }

    pub fn world(&self) -> &World {
        self.game.observe().world
    }

    pub fn step(&mut self, input: Input) {
        let before = self.recorder.ticks();
        self.recorder.step(&mut *self.game, input);
        if !input.is_empty() && hero_has_acted(self.world()) {
            self.mark_at(before);
        }
        if self.recorder.ticks() == self.copies.len() as u32 * COPY_EVERY {
            self.copies.push(self.game.copy());
        }
    }

    /// Makes the present a place that undo comes back to.
    pub fn mark(&mut self) {
        self.mark_at(self.recorder.ticks());
    }

    fn mark_at(&mut self, tick: u32) {
        if self.marks.last() != Some(&tick) {
            self.marks.push(tick);
        }
    }

    /// Takes back the last thing done or, after a death, all since it could be escaped. False if
    /// there is nothing to take back.
    pub fn undo(&mut self) -> bool {
        let (had_died, before) = (self.game.outcome() == Outcome::Died, self.recorder.ticks());
        while self.recorder.ticks() > 0 {
            let mark = self.marks.pop().unwrap_or(0);
            self.rewind(mark);
            if mark < before && !(had_died && self.is_doomed()) {
                break;
            }
        }
        before > 0
    }

    fn rewind(&mut self, tick: u32) {
        let nearest = tick / COPY_EVERY;
        self.copies.truncate(nearest as usize + 1);
        self.game = self.copies[nearest as usize].copy();
        self.recorder.replay.rewind(&mut *self.game, nearest * COPY_EVERY, tick);
    }

    fn is_doomed(&self) -> bool {
        let ways = Dir::EACH.map(Input::from);
        ways.into_iter().chain([Input::empty()]).all(|input| {
            let mut game = self.game.copy();
            (0..DOOM_TICKS).for_each(|_| game.step(input));
            game.outcome() == Outcome::Died
        })
    }
}

/// Whether a step, shot or power began in a tick for which he was listening.
fn hero_has_acted(world: &World) -> bool {
    world.pilot.stance == Stance::Casting
        || world.events().iter().any(|event| event.what == Happened::Stepped && event.id == world.hero)
}
