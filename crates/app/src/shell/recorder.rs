//! A player's run as a replay, kept saved.

use std::path::PathBuf;
use std::rc::Rc;

use mattock_sim::replay::Replay;
use mattock_sim::{Game, Input, Outcome, Start, TICKS_PER_SECOND};

use super::Host;
use crate::store::Store;

/// The most play that a crash can lose.
const SAVE_EVERY: u32 = TICKS_PER_SECOND;
/// A try that is given up sooner than this is not worth a file of its own.
const WORTH_KEEPING: u32 = 30 * TICKS_PER_SECOND;

pub(super) struct Recorder {
    pub replay: Replay,
    path: Option<PathBuf>,
    store: Rc<Store>,
}

impl Recorder {
    /// For a game that has just been started.
    pub fn new(start: &Start, game: &dyn Game, host: &Host) -> Self {
        let cartridge = host.cartridge();
        let replay = Replay::begin(cartridge.name(), &cartridge.mods, start, game);
        let path = host.store.path_for(&replay, cartridge.book.is_some());
        Self { replay, path, store: host.store.clone() }
    }

    /// Saves over an earlier try at the same puzzle, if that was short and not won.
    pub fn supersede(&mut self, earlier: &Self) {
        if earlier.replay.outcome != Outcome::Won && earlier.ticks() < WORTH_KEEPING {
            self.path.clone_from(&earlier.path);
        }
    }

    /// Until the outcome was settled.
    pub fn ticks(&self) -> u32 {
        self.replay.inputs.ticks()
    }

    pub fn step(&mut self, game: &mut dyn Game, input: Input) {
        let was_live = self.replay.outcome == Outcome::Unfinished;
        self.replay.record(game, input);
        if was_live && (self.ticks().is_multiple_of(SAVE_EVERY) || self.replay.outcome != Outcome::Unfinished)
        {
            self.save();
        }
    }

    pub fn save(&self) {
        if let Some(path) = self.path.as_ref().filter(|_| self.ticks() > 0) {
            self.store.save_replay(path, &self.replay);
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.save();
    }
}
