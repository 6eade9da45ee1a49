//! The screens round a game, and the moves between them.

mod keys;
mod menu;
mod screens;
mod session;
mod steps;

use std::path::PathBuf;
use std::sync::Arc;

use mattock_draw::Art;
use mattock_sim::replay::Inputs;
use mattock_sim::{Game, Input, Outcome, Start, Status, Ticks};
use mattock_sound::Mixer;
use menu::{Choice, Menu};
use session::Session;
use steps::Steps;

use crate::store::Archive;
use crate::{Control, Controls, random_seed};

/// The time for the picture to close in on the exit, and for the next level's name to be read.
const IRIS_TICKS: u32 = 24;
const CARD_TICKS: u32 = 50;
/// The end is seen before its screen covers it, and a jump pressed too late picks nothing.
const AFTERMATH_TICKS: u32 = 60;
const NOTICE_TICKS: u32 = 300;

/// What the window opens on.
pub enum Opening {
    Title,
    Play,
    /// These inputs, from the game's start.
    Watch(Inputs),
    /// A collection to work through, in order of level, from the game's start.
    Puzzles(Vec<Start>),
}

impl Opening {
    fn pause_menu(&self) -> Menu {
        use Choice::*;
        Menu::new(match self {
            Self::Title | Self::Play => &[Resume, NewRun, SameSeed, Title, Quit],
            Self::Watch(_) => &[Resume, WatchAgain, Quit],
            Self::Puzzles(_) => &[Resume, Retry, Next, Previous, Quit],
        })
    }

    fn ending_menu(&self) -> Menu {
        use Choice::*;
        Menu::new(match self {
            Self::Title | Self::Play => &[NewRun, SameSeed, Title],
            Self::Watch(_) => &[WatchAgain, Quit],
            Self::Puzzles(_) => &[Next, Retry, Quit],
        })
    }
}

pub struct Launch {
    /// Already started from `start`.
    pub game: Box<dyn Game>,
    pub start: Start,
    pub opening: Opening,
    pub art: Arc<Art>,
    pub mixer: Mixer,
    /// As replays record them.
    pub mods: Vec<String>,
    /// The data folder.
    pub home: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Title(Menu),
    Playing,
    Paused(Menu),
    /// The hero has left a level, and the next has not begun.
    Leaving,
    Arriving,
    Over(Menu),
}

pub struct Shell {
    session: Session,
    art: Arc<Art>,
    mixer: Mixer,
    mods: Vec<String>,
    opening: Opening,
    steps: Steps,
    phase: Phase,
    /// Ticks since the phase began.
    time: u32,
    /// What is left of a hit-stop.
    frozen: Ticks,
    /// Something that went wrong, and for how much longer it shows.
    notice: Option<(String, u32)>,
    muted: bool,
    fullscreen_requested: bool,
    quit: bool,
}

impl Shell {
    pub fn new(Launch { game, start, opening, art, mixer, mods, home }: Launch) -> Self {
        let mut shell = Self {
            session: Session::new(game, start, &art, Archive::new(home.as_deref())),
            art,
            mixer,
            mods,
            opening,
            steps: Steps::default(),
            phase: Phase::Playing,
            time: 0,
            frozen: 0,
            notice: None,
            muted: false,
            fullscreen_requested: false,
            quit: false,
        };
        shell.choose(if matches!(shell.opening, Opening::Title) { Choice::Title } else { Choice::SameSeed });
        shell
    }

    pub fn game(&self) -> &dyn Game {
        &*self.session.game
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    pub fn take_fullscreen_request(&mut self) -> bool {
        std::mem::take(&mut self.fullscreen_requested)
    }

    pub fn pause(&mut self) {
        if matches!(self.phase, Phase::Playing | Phase::Arriving) {
            self.enter(Phase::Paused(self.opening.pause_menu()));
            self.session.save();
        }
    }

    /// A sixtieth of a second of whatever is on screen.
    pub fn tick(&mut self, controls: &mut Controls) {
        let was_playing = matches!(self.phase, Phase::Playing);
        controls.take_presses().into_iter().for_each(|press| self.press(press));
        if !was_playing {
            controls.leave_menu();
        }
        self.time = self.time.saturating_add(1);
        let failure = self.session.archive.failure().map(|message| (message, NOTICE_TICKS));
        self.notice = failure.or(self
            .notice
            .take()
            .filter(|(_, left)| *left > 0)
            .map(|(message, left)| (message, left - 1)));

        match self.phase {
            Phase::Playing | Phase::Over(_) if self.frozen > 0 => self.frozen -= 1,
            Phase::Playing => self.play(controls),
            Phase::Over(_) => self.step(Input::empty()),
            Phase::Title(_) => _ = self.session.step(Input::empty()),
            Phase::Leaving if self.time > IRIS_TICKS => {
                self.step(Input::empty());
                self.enter(Phase::Arriving);
            }
            Phase::Arriving if self.time > CARD_TICKS => self.enter(Phase::Playing),
            Phase::Paused(_) | Phase::Leaving | Phase::Arriving => {}
        }
    }

    fn play(&mut self, controls: &mut Controls) {
        let (mut input, listening) = (controls.take_input(), self.game().observe().world.is_listening());
        if matches!(self.opening, Opening::Puzzles(_)) {
            input = self.steps.next(input, listening);
        }
        self.step(input);
        if self.session.is_over() {
            self.enter(Phase::Over(self.opening.ending_menu()));
            if self.game().outcome() == Outcome::Won {
                self.mixer.play("win");
            }
        } else if self.game().observe().world.status == Status::Left
            && self.game().outcome() == Outcome::Unfinished
        {
            self.enter(Phase::Leaving);
        }
    }

    fn step(&mut self, input: Input) {
        // Past the end of an unfinished recording, anything shown would be made up.
        if !self.session.is_over() || self.game().outcome() != Outcome::Unfinished {
            self.frozen = self.session.step(input);
            self.mixer.hear(&self.art.pack, self.session.game.observe().world);
        }
    }

    fn press(&mut self, press: Control) {
        let is_ready = !matches!(self.phase, Phase::Over(_))
            || self.time > AFTERMATH_TICKS
            || self.game().outcome() == Outcome::Unfinished;
        let is_puzzle = matches!(self.opening, Opening::Puzzles(_));
        match (press, &mut self.phase) {
            (Control::Mute, _) => {
                self.muted = !self.muted;
                self.mixer.mute(self.muted);
            }
            (Control::Fullscreen, _) => self.fullscreen_requested = true,
            (Control::Pause, Phase::Paused(_)) => self.choose(Choice::Resume),
            (Control::Pause, Phase::Playing | Phase::Arriving) => self.pause(),
            (Control::Restart, Phase::Playing) if is_puzzle => self.choose(Choice::Retry),
            (Control::Play(Input::JUMP), Phase::Playing) if is_puzzle => self.undo(),
            (Control::Play(input), Phase::Playing) if is_puzzle && (input.dx(), input.dy()) != (0, 0) => {
                self.steps.press(input)
            }
            (_, Phase::Title(menu) | Phase::Paused(menu) | Phase::Over(menu)) => {
                let choice = match press {
                    Control::Restart => menu.restart(),
                    Control::Confirm | Control::Play(Input::JUMP) if is_ready => Some(menu.picked()),
                    Control::Play(input) if is_ready && input.dy() != 0 => {
                        menu.step(input.dy());
                        self.mixer.play("menu-move");
                        None
                    }
                    _ => None,
                };
                if let Some(choice) = choice {
                    self.mixer.play("menu-pick");
                    self.choose(choice);
                }
            }
            _ => {}
        }
    }

    fn undo(&mut self) {
        if self.steps.cancel() || self.session.undo() {
            self.mixer.play("undo");
        }
    }

    fn choose(&mut self, choice: Choice) {
        let (name, again) = (&self.art.pack.name, self.session.start.clone());
        let fresh = Start { seed: random_seed(), ..again.clone() };
        let started = match (choice, &self.opening) {
            (Choice::Quit, _) => return self.quit = true,
            (Choice::Resume, _) => Ok(()),
            (_, Opening::Watch(inputs)) => self.session.watch(inputs),
            (Choice::Title, _) => self.session.idle(Start::new(fresh.seed, 1)),
            (Choice::Next | Choice::Previous, Opening::Puzzles(all)) => {
                let present = all.partition_point(|start| start.level < again.level);
                let step = if choice == Choice::Next { 1 } else { all.len() - 1 };
                self.session.play(all[(present + step) % all.len()].clone(), name, &self.mods)
            }
            (Choice::Play | Choice::NewRun, _) => self.session.play(fresh, name, &self.mods),
            _ => self.session.play(again, name, &self.mods),
        };
        match started {
            Err(error) => self.notice = Some((error.to_string(), NOTICE_TICKS)),
            Ok(()) if choice == Choice::Title => {
                self.enter(Phase::Title(Menu::new(&[Choice::Play, Choice::Quit])))
            }
            Ok(()) => {
                self.frozen = 0;
                self.enter(Phase::Playing);
            }
        }
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.time, self.steps) = (phase, 0, Steps::default());
        let area = self.session.game.observe().area;
        self.mixer.music(Some(if matches!(phase, Phase::Title(_)) { "title" } else { area }));
        self.mixer.duck(matches!(phase, Phase::Paused(_) | Phase::Over(_)));
    }
}
