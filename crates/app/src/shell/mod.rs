//! The screens round a game. Each is a [`Mode`], which names the next when it is done.

mod host;
mod menu;
mod page;
mod puzzle;
mod recorder;
mod repeat;
mod run;
mod title;

use std::path::PathBuf;

pub use host::Cartridge;
use host::Host;
use mattock_draw::{Canvas, HEIGHT, WIDTH};
use mattock_sim::Game;
use mattock_sim::replay::Inputs;
use page::Page;
use puzzle::{Select, Solving};
use run::Run;
use title::Title;

use crate::controls::Press;
use crate::{Control, Controls, Device};

/// What the window opens on. All but the title are of the first game.
pub enum Opening {
    Title,
    /// A run from the game's start.
    Play,
    /// These inputs, from the game's start.
    Watch(Inputs),
    /// The choice of the book's puzzles.
    Select,
    /// The puzzle at this place in the book, or else the first that is unsolved.
    Puzzle(Option<usize>),
}

pub struct Launch {
    /// In the order that the title lists them. There is at least one.
    pub games: Vec<Cartridge>,
    pub opening: Opening,
    /// The data folder.
    pub home: Option<PathBuf>,
}

/// The mode to change to, if any.
type Next = Option<Box<dyn Mode>>;

trait Mode {
    fn press(&mut self, press: Press, host: &mut Host) -> Next;

    fn tick(&mut self, controls: &mut Controls, host: &mut Host) -> Next;

    fn draw(&mut self, page: &mut Page<'_>, host: &Host);

    /// The player has looked away.
    fn pause(&mut self, _host: &mut Host) {}

    /// The game on screen, if it is not the cartridge's own.
    fn game(&self) -> Option<&dyn Game> {
        None
    }
}

pub struct Shell {
    mode: Box<dyn Mode>,
    host: Host,
    canvas: Canvas,
    /// Ticks since the window opened, for whatever blinks.
    time: u32,
    fullscreen_requested: bool,
}

impl Shell {
    pub fn new(Launch { games, opening, home }: Launch) -> Self {
        let mut host = Host::new(games, home);
        let start = host.cartridge().start.clone();
        let opened = match opening {
            Opening::Title => None,
            Opening::Play => Run::play(start, &mut host),
            Opening::Watch(inputs) => Run::watch(inputs, &mut host),
            Opening::Select => Select::open(None, &mut host),
            Opening::Puzzle(place) => Solving::in_book(place, &mut host),
        };
        let mode = opened.unwrap_or_else(|| Title::open(&mut host));
        Self { mode, host, canvas: Canvas::new(WIDTH, HEIGHT), time: 0, fullscreen_requested: false }
    }

    /// The game on screen.
    pub fn game(&self) -> &dyn Game {
        self.mode.game().unwrap_or(&*self.host.cartridge().game)
    }

    pub fn has_quit(&self) -> bool {
        self.host.has_quit
    }

    pub fn take_fullscreen_request(&mut self) -> bool {
        std::mem::take(&mut self.fullscreen_requested)
    }

    pub fn pause(&mut self) {
        self.mode.pause(&mut self.host);
    }

    /// A sixtieth of a second of whatever is on screen.
    pub fn tick(&mut self, controls: &mut Controls) {
        for press in controls.take_presses() {
            match press.control {
                Control::Mute => self.host.toggle_mute(),
                Control::Fullscreen => self.fullscreen_requested = true,
                _ => self.follow(|mode, host| mode.press(press, host)),
            }
        }
        self.time = self.time.wrapping_add(1);
        self.host.tick();
        self.follow(|mode, host| mode.tick(controls, host));
    }

    fn follow(&mut self, act: impl FnOnce(&mut dyn Mode, &mut Host) -> Next) {
        if let Some(next) = act(&mut *self.mode, &mut self.host) {
            self.mode = next;
        }
    }

    pub fn draw(&mut self, device: Device) -> &Canvas {
        let art = &self.host.cartridge().art;
        let mut page = Page { canvas: &mut self.canvas, art, device, time: self.time };
        self.mode.draw(&mut page, &self.host);
        if let Some(notice) = self.host.notice() {
            page.notice(notice);
        }
        &self.canvas
    }
}
