//! The screen on which a puzzle is played, paused, lost and won.

use std::sync::Arc;

use mattock_sim::{Game, Input, Outcome, Start};

use super::attempt::Attempt;
use super::course::{Caption, Course, first_unsolved};
use super::play::Play;
use super::score::{compare, score};
use super::{Select, sidebars};
use crate::controls::Press;
use crate::shell::menu::{Menu, step_round};
use crate::shell::page::{AFTERMATH_TICKS, Figure};
use crate::shell::{Host, Mode, Next, Page, Title};
use crate::store::Score;
use crate::{Book, Control, Controls};

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Undo,
    Retry,
    Next,
    Select,
    Title,
    Quit,
}

const RESUME: (Choice, &str) = (Choice::Resume, "Resume");
const UNDO: (Choice, &str) = (Choice::Undo, "Undo [{jump}]");
const RETRY: (Choice, &str) = (Choice::Retry, "Start again [{restart}]");
const NEXT: (Choice, &str) = (Choice::Next, "Next room");
const SELECT: (Choice, &str) = (Choice::Select, "Choose a room");
const TITLE: (Choice, &str) = (Choice::Title, "Back to the title");
const QUIT: (Choice, &str) = (Choice::Quit, "Quit");

enum Phase {
    Playing,
    Paused(Menu<Choice>),
    /// `age` is in ticks since the end.
    Over {
        menu: Menu<Choice>,
        figures: Vec<Figure>,
        age: u32,
    },
}

pub(in crate::shell) struct Solving {
    book: Arc<dyn Book>,
    course: Course,
    caption: Caption,
    play: Play,
    phase: Phase,
}

impl Solving {
    /// The puzzle at this place, or else the first that is unsolved.
    pub fn in_book(place: Option<usize>, host: &mut Host) -> Next {
        let book = host.open_book()?;
        let place = place.unwrap_or_else(|| first_unsolved(&*book, host));
        let (chapter, puzzle) = book.puzzles().nth(place)?;
        let caption = Caption { place: chapter.title.iter().cloned().collect(), title: puzzle.title.clone() };
        Self::open(&book, &puzzle.start, Course::Book(place, puzzle.id.clone()), caption, host)
    }

    pub(super) fn open(
        book: &Arc<dyn Book>,
        start: &Start,
        course: Course,
        caption: Caption,
        host: &mut Host,
    ) -> Next {
        let game = host.or_tell(book.open(start))?;
        let play = Play::new(Attempt::new(start, game, host), book.clone(), host);
        let mut solving = Self { book: book.clone(), course, caption, play, phase: Phase::Playing };
        solving.enter(Phase::Playing, host);
        Some(Box::new(solving))
    }

    fn enter(&mut self, phase: Phase, host: &mut Host) {
        host.music(self.play.attempt.game.observe().area, !matches!(phase, Phase::Playing));
        self.phase = phase;
    }

    fn score(&self, host: &Host) -> Score {
        score(&host.cartridge().art, self.play.attempt.world(), self.play.attempt.recorder.ticks())
    }

    fn best<'a>(&self, host: &'a Host) -> Option<&'a Score> {
        let Course::Book(_, id) = &self.course else { return None };
        host.progress.best(host.cartridge().name(), id, self.fingerprint())
    }

    fn fingerprint(&self) -> u64 {
        self.play.attempt.recorder.replay.rules.0
    }

    fn win(&mut self, host: &mut Host) {
        let score = self.score(host);
        let figures = compare(&host.cartridge().art, &score, self.best(host));
        let mut choices = vec![NEXT, RETRY, SELECT];
        if let Course::Book(place, id) = &self.course {
            host.record_win(id, self.fingerprint(), score);
            if place + 1 == self.book.puzzles().count() {
                choices = vec![SELECT, RETRY];
            }
        }
        host.sound("win");
        // There is no cause to look for, so a win's screen comes sooner than a death's.
        self.enter(Phase::Over { menu: Menu::new(choices), figures, age: AFTERMATH_TICKS / 2 }, host);
    }

    fn choose(&mut self, choice: Choice, host: &mut Host) -> Next {
        match (choice, &self.course) {
            (Choice::Resume, _) => {}
            (Choice::Undo, _) => self.play.undo(host),
            (Choice::Retry, _) => self.play = self.play.again(host),
            (Choice::Next, Course::Book(place, _)) => {
                return Self::in_book(Some(step_round(*place, 1, self.book.puzzles().count())), host);
            }
            (Choice::Next, Course::Endless(supply)) => return supply.await_next(host),
            (Choice::Select, Course::Book(place, _)) => return Select::open(Some(*place), host),
            (Choice::Select, Course::Endless(_)) => return Select::open_on_endless(host),
            (Choice::Title, _) => return Some(Title::open(host)),
            (Choice::Quit, _) => return host.quit(),
        }
        self.enter(Phase::Playing, host);
        None
    }
}

impl Mode for Solving {
    fn press(&mut self, Press { control, with }: Press, host: &mut Host) -> Next {
        let has_died = self.play.attempt.game.outcome() == Outcome::Died;
        let choice = match (control, &mut self.phase) {
            (Control::Restart, _) => Choice::Retry,
            (Control::Play(key), Phase::Playing) => {
                self.play.press(key, with, host);
                return None;
            }
            (Control::Pause, Phase::Playing) => {
                self.pause(host);
                return None;
            }
            (Control::Pause, Phase::Paused(_)) => Choice::Resume,
            (Control::Pause, Phase::Over { .. }) => Choice::Select,
            (_, Phase::Paused(menu)) => menu.press(control, host)?,
            (_, Phase::Over { menu, age, .. }) if *age > AFTERMATH_TICKS => menu.press(control, host)?,
            (Control::Play(Input::JUMP), Phase::Over { .. }) if has_died => Choice::Undo,
            _ => return None,
        };
        self.choose(choice, host)
    }

    fn tick(&mut self, controls: &mut Controls, host: &mut Host) -> Next {
        match &mut self.phase {
            Phase::Playing => {
                self.play.tick(controls.held(), host);
                match self.play.attempt.game.outcome() {
                    Outcome::Unfinished => {}
                    Outcome::Won => self.win(host),
                    Outcome::Died => {
                        self.play.stand_still();
                        let menu = Menu::new([UNDO, RETRY, SELECT]);
                        self.enter(Phase::Over { menu, figures: Vec::new(), age: 0 }, host);
                    }
                }
            }
            Phase::Paused(_) => {}
            Phase::Over { age, .. } => {
                *age = age.saturating_add(1);
                self.play.step(Input::empty(), host);
            }
        }
        None
    }

    fn pause(&mut self, host: &mut Host) {
        if matches!(self.phase, Phase::Playing) {
            self.play.stand_still();
            self.play.attempt.recorder.save();
            self.enter(Phase::Paused(Menu::new([RESUME, RETRY, NEXT, SELECT, TITLE, QUIT])), host);
        }
    }

    fn draw(&mut self, page: &mut Page<'_>, host: &Host) {
        let game = &self.play.attempt.game;
        let (seen, controls) = (game.observe(), self.play.manner.controls(page));
        page.canvas.copy(self.play.screen.frame(&seen));
        match &self.phase {
            Phase::Paused(menu) => page.pause(menu, &controls),
            Phase::Over { menu, figures, age } if *age > AFTERMATH_TICKS => {
                page.ending(seen.world, game.outcome(), figures, menu, age - AFTERMATH_TICKS)
            }
            phase => {
                if self.play.screen.view.has_sidebars(seen.world) {
                    sidebars::draw_left(page, &self.caption, seen.messages);
                    sidebars::draw_right(page, &controls, &self.score(host), self.best(host));
                }
                if matches!(phase, Phase::Playing) {
                    self.play.draw_advice(page);
                }
            }
        }
    }

    fn game(&self) -> Option<&dyn Game> {
        Some(&*self.play.attempt.game)
    }
}
