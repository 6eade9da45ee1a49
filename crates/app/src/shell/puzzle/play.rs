//! An attempt in the player's hands: keys go in, and the world moves or stands still.

use std::sync::Arc;

use mattock_draw::{Art, Screen};
use mattock_sim::{Input, Ticks};

use super::attempt::Attempt;
use super::hint::Help;
use super::manner::Manner;
use super::taps::Taps;
use crate::Book;
use crate::shell::repeat::Repeat;
use crate::shell::{Host, Page};

const UNDO: Input = Input::JUMP;
const HINT: Input = Input::TOOL_2;
const WAIT: Input = Input::RUN;

enum Time {
    Running,
    /// A hint is wanted, once he has finished what he was told to do.
    Stopping,
    /// Until the player's next input, or for as long as he follows a hint.
    Still(Option<Help>),
}

pub(super) struct Play {
    pub attempt: Attempt,
    pub screen: Screen,
    pub manner: Manner,
    book: Arc<dyn Book>,
    time: Time,
    taps: Taps,
    undoing: Repeat,
    /// What is left of a hit-stop.
    stopped: Ticks,
}

impl Play {
    pub fn new(attempt: Attempt, book: Arc<dyn Book>, host: &Host) -> Self {
        let (manner, screen) = (Manner::of(attempt.world()), watch(&attempt, &host.cartridge().art));
        let (time, taps, undoing) = (Time::Still(None), Taps::new(manner), Repeat::default());
        Self { attempt, screen, manner, book, time, taps, undoing, stopped: 0 }
    }

    pub fn again(&self, host: &Host) -> Self {
        Self::new(self.attempt.again(host), self.book.clone(), host)
    }

    pub fn press(&mut self, key: Input, with: Input, host: &mut Host) {
        match key {
            UNDO => self.undo(host),
            HINT if matches!(self.time, Time::Still(Some(_))) => self.stand_still(),
            HINT => {
                self.taps.let_go();
                self.time = Time::Stopping;
            }
            _ if matches!(self.time, Time::Still(Some(Help::Way(_)))) => self.taps.press(key, with),
            _ => {
                // To let time run is a choice like any other, and may be the one to regret.
                if key == WAIT && matches!(self.time, Time::Still(_)) && !self.manner.is_board_game {
                    self.attempt.mark();
                }
                if key != WAIT {
                    self.taps.press(key, with);
                }
                (self.time, self.undoing) = (Time::Running, Repeat::default());
            }
        }
    }

    /// Undoes once, and again for as long as the key is held.
    pub fn undo(&mut self, host: &mut Host) {
        self.undoing = Repeat::of(UNDO);
        self.taps.let_go();
        if self.taps.take_back() {
            host.sound("undo");
        } else {
            self.step_back(host);
        }
    }

    fn step_back(&mut self, host: &mut Host) {
        self.stand_still();
        if self.attempt.undo() {
            (self.screen, self.stopped) = (watch(&self.attempt, &host.cartridge().art), 0);
            host.sound("undo");
        } else {
            self.undoing = Repeat::default();
            host.sound("refuse");
        }
    }

    /// Forgets the taps that are waiting and any hint, and stops the world.
    pub fn stand_still(&mut self) {
        self.taps.clear();
        self.time = Time::Still(None);
    }

    pub fn tick(&mut self, held: Input, host: &mut Host) {
        if self.undoing.due(held).is_some() {
            self.step_back(host);
        }
        let world = self.attempt.world();
        if matches!(self.time, Time::Stopping) && self.taps.is_empty() && world.is_listening() {
            self.time = Time::Still(Some(Help::ask(&self.book, world)));
        }
        if let Time::Still(Some(Help::Way(_))) = self.time {
            self.follow(held, host);
        } else if let Time::Still(help) = &mut self.time {
            self.screen.view.linger(world);
            help.as_mut().and_then(Help::poll).inspect(|sound| host.sound(sound));
        } else {
            let input = self.taps.next(held, world.input, world.is_listening() && self.stopped == 0);
            self.step(input, host);
        }
    }

    /// The key that a hint asks for plays that step of it, and a tap of any other leaves the hint.
    fn follow(&mut self, held: Input, host: &mut Host) {
        let Time::Still(Some(Help::Way(way))) = &mut self.time else { return };
        if self.stopped > 0 {
            return self.step(Input::empty(), host);
        }
        if let Some(input) = way.go_on() {
            return self.step(input, host);
        }
        let is_tapped = !self.taps.is_empty();
        let key = self.taps.next(held, Input::empty(), true);
        if Some(key) == way.key() {
            way.begin();
            self.attempt.mark();
            self.follow(held, host);
        } else if is_tapped && !key.contains(WAIT) {
            self.time = Time::Running;
            self.step(key, host);
        } else {
            // A key that is only being held must not carry him past a turning, nor need he turn to shoot.
            self.taps.let_go();
            self.screen.view.linger(self.attempt.world());
        }
    }

    pub fn step(&mut self, input: Input, host: &mut Host) {
        if self.stopped > 0 {
            self.stopped -= 1;
        } else {
            self.attempt.step(input);
            self.stopped = self.screen.view.follow(&self.attempt.game.observe());
            host.cartridge_mut().hear(self.attempt.world());
        }
    }

    /// The hint, or whatever else the player needs to be told now.
    pub fn draw_advice(&self, page: &mut Page<'_>) {
        let (view, world) = (&self.screen.view, self.attempt.world());
        match &self.time {
            Time::Still(Some(help)) => help.draw(page, view, world),
            Time::Still(None) if !self.manner.is_board_game => {
                page.footer(&[("", "Time stands still until you move."), ("{run}", "Let it run")])
            }
            Time::Still(None) if !view.has_sidebars(world) => {
                page.first_controls(&self.manner.controls(page))
            }
            _ => {}
        }
    }
}

fn watch(attempt: &Attempt, art: &Arc<Art>) -> Screen {
    let mut screen = Screen::new(art, &attempt.game.observe());
    if screen.view.has_sidebars(attempt.world()) {
        screen.view.hush();
    }
    screen
}
