//! What every screen shares: the games, their sound, the store, and word of what went wrong.

use std::fmt::Display;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use mattock_draw::{Art, Screen};
use mattock_sim::{Game, Start, World};
use mattock_sound::Mixer;

use crate::Book;
use crate::store::{Progress, Score, Store};

const NOTICE_TICKS: u32 = 480;

/// One game, with all that is needed to show it.
pub struct Cartridge {
    /// Already started from `start`.
    pub game: Box<dyn Game>,
    /// For a game with a book: the title's backdrop, and the seed that endless puzzles begin from.
    pub start: Start,
    /// With none, the game is played in runs.
    pub book: Option<Arc<dyn Book>>,
    pub art: Arc<Art>,
    pub mixer: Mixer,
    /// As replays record them.
    pub mods: Vec<String>,
}

impl Cartridge {
    /// What replays and progress call it.
    pub(super) fn name(&self) -> &str {
        &self.art.pack.name
    }

    /// A picture to put behind a menu. A single room is enlarged, so that the menu does not hide it.
    pub(super) fn backdrop(&self) -> Screen {
        let mut screen = Screen::new(&self.art, &self.game.observe());
        if self.book.is_some() {
            screen.view.close_in();
        }
        screen
    }

    pub(super) fn hear(&mut self, world: &World) {
        self.mixer.hear(&self.art.pack, world);
    }
}

pub(super) struct Host {
    pub games: Vec<Cartridge>,
    /// The game on screen.
    pub chosen: usize,
    pub store: Rc<Store>,
    pub progress: Progress,
    pub has_quit: bool,
    /// Something that went wrong, and for how much longer it shows.
    notice: Option<(String, u32)>,
    muted: bool,
}

impl Host {
    pub fn new(games: Vec<Cartridge>, home: Option<PathBuf>) -> Self {
        let (store, progress) = (Rc::new(Store::new(home)), Progress::default());
        Self { games, chosen: 0, store, progress, has_quit: false, notice: None, muted: false }
    }

    pub fn cartridge(&self) -> &Cartridge {
        &self.games[self.chosen]
    }

    pub fn cartridge_mut(&mut self) -> &mut Cartridge {
        &mut self.games[self.chosen]
    }

    /// The chosen game's book, if it has one, with progress brought up to date.
    pub fn open_book(&mut self) -> Option<Arc<dyn Book>> {
        let book = self.cartridge().book.clone()?;
        self.progress.merge(self.store.load_progress());
        Some(book)
    }

    pub fn record_win(&mut self, id: &str, fingerprint: u64, score: Score) {
        self.progress.record(self.games[self.chosen].name(), id, fingerprint, score);
        self.store.save_progress(&self.progress);
    }

    pub fn sound(&mut self, name: &str) {
        self.cartridge_mut().mixer.play(name);
    }

    /// Plays one of the chosen game's songs, and fades out any other game's.
    pub fn music(&mut self, name: &str, quietly: bool) {
        for (index, Cartridge { mixer, .. }) in self.games.iter_mut().enumerate() {
            mixer.music((index == self.chosen).then_some(name));
            mixer.duck(quietly);
        }
    }

    pub fn toggle_mute(&mut self) {
        self.muted = !self.muted;
        self.games.iter_mut().for_each(|game| game.mixer.mute(self.muted));
    }

    pub fn quit(&mut self) -> super::Next {
        self.has_quit = true;
        None
    }

    pub fn tell(&mut self, trouble: impl Display) {
        self.notice = Some((trouble.to_string(), NOTICE_TICKS));
    }

    /// The value, or else the player is told why there is none.
    pub fn or_tell<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.tell(error)).ok()
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(message, _)| message.as_str())
    }

    pub fn tick(&mut self) {
        self.notice = self.notice.take().and_then(|(message, left)| Some((message, left.checked_sub(1)?)));
        if let Some(failure) = self.store.failure() {
            self.tell(failure);
        }
    }
}
