//! One run as it is played or watched: the game, its picture, and its recording.

use std::path::PathBuf;
use std::sync::Arc;

use mattock_draw::{Art, Screen};
use mattock_sim::replay::{Inputs, Replay};
use mattock_sim::{Game, Happened, Input, Outcome, Start, StartError, TICKS_PER_SECOND, Ticks};

use crate::store::Archive;

/// The most play that a crash can lose.
const SAVE_EVERY: u32 = TICKS_PER_SECOND;

/// Where a session's inputs come from.
enum Source {
    /// Nowhere: it is only a backdrop.
    Idle,
    Player {
        replay: Box<Replay>,
        path: Option<PathBuf>,
        /// The tick before each step began.
        steps: Vec<u32>,
    },
    Recording(std::vec::IntoIter<Input>),
}

pub(super) struct Session {
    pub game: Box<dyn Game>,
    pub screen: Screen,
    pub start: Start,
    /// Until the outcome was settled.
    pub ticks: u32,
    pub archive: Archive,
    source: Source,
    art: Arc<Art>,
}

impl Session {
    pub fn new(game: Box<dyn Game>, start: Start, art: &Arc<Art>, archive: Archive) -> Self {
        Self {
            screen: Screen::new(art, &game.observe()),
            game,
            start,
            ticks: 0,
            archive,
            source: Source::Idle,
            art: art.clone(),
        }
    }

    pub fn idle(&mut self, start: Start) -> Result<(), StartError> {
        self.save();
        self.game.start(&start)?;
        self.screen = Screen::new(&self.art, &self.game.observe());
        (self.start, self.ticks, self.source) = (start, 0, Source::Idle);
        Ok(())
    }

    pub fn play(&mut self, start: Start, name: &str, mods: &[String]) -> Result<(), StartError> {
        self.idle(start)?;
        let replay = Box::new(Replay::begin(name, mods, &self.start, &*self.game));
        self.source = Source::Player { path: self.archive.path_for(&replay), replay, steps: Vec::new() };
        Ok(())
    }

    pub fn watch(&mut self, inputs: &Inputs) -> Result<(), StartError> {
        self.idle(self.start.clone())?;
        self.source = Source::Recording(inputs.iter().collect::<Vec<_>>().into_iter());
        Ok(())
    }

    /// Whether there is no more to play or watch.
    pub fn is_over(&self) -> bool {
        match &self.source {
            Source::Recording(inputs) => inputs.len() == 0,
            _ => self.game.outcome() != Outcome::Unfinished,
        }
    }

    /// Advances a tick, and returns for how many the frame should then be held.
    pub fn step(&mut self, input: Input) -> Ticks {
        let was_live = self.game.outcome() == Outcome::Unfinished;
        self.ticks += u32::from(was_live);
        match &mut self.source {
            Source::Idle => self.game.step(Input::empty()),
            Source::Player { replay, steps, .. } => {
                let before = replay.inputs.ticks();
                replay.record(&mut *self.game, input);
                let events = self.game.observe().world.events();
                steps.extend(events.iter().any(|event| event.what == Happened::Stepped).then_some(before));
            }
            Source::Recording(inputs) => self.game.step(inputs.next().unwrap_or_default()),
        }
        if was_live && (self.ticks.is_multiple_of(SAVE_EVERY) || self.is_over()) {
            self.save();
        }
        self.screen.view.follow(&self.game.observe())
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) -> bool {
        let Source::Player { replay, steps, .. } = &mut self.source else { return false };
        let Some(tick) = steps.pop().filter(|&tick| replay.rewind(&mut *self.game, tick).is_ok()) else {
            return false;
        };
        (self.ticks, self.screen) = (tick, Screen::new(&self.art, &self.game.observe()));
        true
    }

    pub fn save(&self) {
        if let Source::Player { replay, path: Some(path), .. } = &self.source
            && replay.inputs.ticks() > 0
        {
            self.archive.save(path, replay);
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.save();
    }
}
