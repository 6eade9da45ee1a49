//! A run from level to level, played or watched.

use mattock_draw::{Colour, Screen, Style, WIDTH};
use mattock_sim::replay::Inputs;
use mattock_sim::{Game, Input, Observation, Outcome, Pose, Start, Status, TICKS_PER_SECOND, Ticks};

use super::menu::Menu;
use super::page::{AFTERMATH_TICKS, Figure, HEADING, MIDDLE, clock};
use super::recorder::Recorder;
use super::{Cartridge, Host, Mode, Next, Page, Title};
use crate::controls::Press;
use crate::{Control, Controls, random_seed};

/// The time for the picture to close in on the exit, and for the next level's name to be read.
const IRIS_TICKS: u32 = 24;
const CARD_TICKS: u32 = 50;
/// How long the first level shows the controls.
const CONTROLS_TICKS: u32 = 12 * TICKS_PER_SECOND;

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    NewRun,
    Again,
    Title,
    Quit,
}

const RESUME: (Choice, &str) = (Choice::Resume, "Resume");
const NEW_RUN: (Choice, &str) = (Choice::NewRun, "New run [{restart}]");
const SAME_SEED: (Choice, &str) = (Choice::Again, "Same seed again");
const WATCH_AGAIN: (Choice, &str) = (Choice::Again, "Watch from the start [{restart}]");
const TITLE: (Choice, &str) = (Choice::Title, "Back to the title");
const QUIT: (Choice, &str) = (Choice::Quit, "Quit");

/// Where the inputs come from.
enum Source {
    Player(Box<Recorder>),
    Recording { all: Inputs, left: std::vec::IntoIter<Input> },
}

enum Phase {
    Playing,
    Paused(Menu<Choice>),
    /// The hero has left a level, and the next has not begun.
    Leaving,
    Arriving,
    Over(Menu<Choice>),
}

pub(super) struct Run {
    start: Start,
    source: Source,
    screen: Screen,
    phase: Phase,
    /// Ticks since the phase began.
    time: u32,
    /// Until the outcome was settled.
    ticks: u32,
    /// What is left of a hit-stop.
    stopped: Ticks,
}

impl Run {
    pub fn play(start: Start, host: &mut Host) -> Next {
        Self::begin(start, host, |start, host| {
            Source::Player(Box::new(Recorder::new(start, &*host.cartridge().game, host)))
        })
    }

    pub fn watch(all: Inputs, host: &mut Host) -> Next {
        let left = all.iter().collect::<Vec<_>>().into_iter();
        Self::begin(host.cartridge().start.clone(), host, |_, _| Source::Recording { all, left })
    }

    fn begin(start: Start, host: &mut Host, source: impl FnOnce(&Start, &Host) -> Source) -> Next {
        let started = host.cartridge_mut().game.start(&start);
        host.or_tell(started)?;
        let Cartridge { art, game, .. } = host.cartridge();
        let (source, screen) = (source(&start, host), Screen::new(art, &game.observe()));
        let mut run = Self { start, source, screen, phase: Phase::Playing, time: 0, ticks: 0, stopped: 0 };
        run.enter(Phase::Playing, host);
        Some(Box::new(run))
    }

    fn enter(&mut self, phase: Phase, host: &mut Host) {
        let area = host.cartridge().game.observe().area.to_owned();
        host.music(&area, matches!(phase, Phase::Paused(_) | Phase::Over(_)));
        (self.phase, self.time) = (phase, 0);
    }

    /// Whether there is no more to play or watch.
    fn is_over(&self, game: &dyn Game) -> bool {
        match &self.source {
            Source::Player(_) => game.outcome() != Outcome::Unfinished,
            Source::Recording { left, .. } => left.len() == 0,
        }
    }

    fn play_on(&mut self, input: Input, host: &mut Host) {
        self.step(input, host.cartridge_mut());
        let game = &*host.cartridge().game;
        if self.is_over(game) {
            if game.outcome() == Outcome::Won {
                host.sound("win");
            }
            let menu = match self.source {
                Source::Player(_) => Menu::new([NEW_RUN, SAME_SEED, TITLE]),
                Source::Recording { .. } => Menu::new([WATCH_AGAIN, QUIT]),
            };
            self.enter(Phase::Over(menu), host);
        } else if game.observe().world.status == Status::Left && game.outcome() == Outcome::Unfinished {
            self.enter(Phase::Leaving, host);
        }
    }

    fn step(&mut self, input: Input, Cartridge { game, mixer, art, .. }: &mut Cartridge) {
        let is_live = game.outcome() == Outcome::Unfinished;
        // Past the end of an unfinished recording, anything shown would be made up.
        if is_live && self.is_over(&**game) {
            return;
        }
        self.ticks += u32::from(is_live);
        match &mut self.source {
            Source::Player(recorder) => recorder.step(&mut **game, input),
            Source::Recording { left, .. } => game.step(left.next().unwrap_or_default()),
        }
        self.stopped = self.screen.view.follow(&game.observe());
        mixer.hear(&art.pack, game.observe().world);
    }

    fn choose(&mut self, choice: Choice, host: &mut Host) -> Next {
        match (choice, &self.source) {
            (Choice::Resume, _) => {
                self.enter(Phase::Playing, host);
                None
            }
            (Choice::NewRun, _) => Self::play(Start { seed: random_seed(), ..self.start.clone() }, host),
            (Choice::Again, Source::Player(_)) => Self::play(self.start.clone(), host),
            (Choice::Again, Source::Recording { all, .. }) => Self::watch(all.clone(), host),
            (Choice::Title, _) => Some(Title::open(host)),
            (Choice::Quit, _) => host.quit(),
        }
    }

    fn figures(&self, page: &Page<'_>, seen: &Observation<'_>) -> Vec<Figure> {
        let counted =
            |slot: usize| format!("{} {}", seen.world.counters[slot], page.art.pack.names.counters[slot]);
        let mut figures: Vec<_> =
            page.art.hud.score.iter().map(|counter| counted(counter.0.into())).collect();
        figures.push(clock(self.ticks));
        if seen.title.is_none() {
            figures.insert(0, place(page, seen));
            figures.push(format!("Seed {}", seen.seed));
        }
        figures.into_iter().map(|text| Figure { text, note: None }).collect()
    }
}

impl Mode for Run {
    fn press(&mut self, Press { control, .. }: Press, host: &mut Host) -> Next {
        let is_ready = control == Control::Restart
            || self.time > AFTERMATH_TICKS
            || host.cartridge().game.outcome() == Outcome::Unfinished;
        let choice = match (control, &mut self.phase) {
            (Control::Pause, Phase::Paused(_)) => Choice::Resume,
            (Control::Pause, _) => {
                self.pause(host);
                return None;
            }
            (_, Phase::Paused(menu) | Phase::Over(menu)) if is_ready => menu.press(control, host)?,
            _ => return None,
        };
        self.choose(choice, host)
    }

    fn tick(&mut self, controls: &mut Controls, host: &mut Host) -> Next {
        if self.time == 0 || !matches!(self.phase, Phase::Playing) {
            controls.leave_menu();
        }
        self.time = self.time.saturating_add(1);
        match self.phase {
            Phase::Playing | Phase::Over(_) if self.stopped > 0 => self.stopped -= 1,
            Phase::Playing => self.play_on(controls.take_input(), host),
            Phase::Over(_) => self.step(Input::empty(), host.cartridge_mut()),
            Phase::Leaving if self.time > IRIS_TICKS => {
                self.step(Input::empty(), host.cartridge_mut());
                self.enter(Phase::Arriving, host);
            }
            Phase::Arriving if self.time > CARD_TICKS => self.enter(Phase::Playing, host),
            Phase::Paused(_) | Phase::Leaving | Phase::Arriving => {}
        }
        None
    }

    fn pause(&mut self, host: &mut Host) {
        if matches!(self.phase, Phase::Playing | Phase::Arriving) {
            let menu = match &self.source {
                Source::Player(recorder) => {
                    recorder.save();
                    Menu::new([RESUME, NEW_RUN, SAME_SEED, TITLE, QUIT])
                }
                Source::Recording { .. } => Menu::new([RESUME, WATCH_AGAIN, QUIT]),
            };
            self.enter(Phase::Paused(menu), host);
        }
    }

    fn draw(&mut self, page: &mut Page<'_>, host: &Host) {
        let (seen, outcome) = (host.cartridge().game.observe(), host.cartridge().game.outcome());
        page.canvas.copy(self.screen.frame(&seen));
        let hero = self.screen.view.hero_on_screen(seen.world);
        let iris = |open_for: u32| (WIDTH as u32 * open_for.pow(2) / IRIS_TICKS.pow(2)) as i32;
        match &self.phase {
            Phase::Playing => {
                if self.ticks > seen.world.tick && seen.world.tick < IRIS_TICKS {
                    page.canvas.iris(hero, 24 + iris(seen.world.tick));
                }
                if matches!(self.source, Source::Recording { .. }) {
                    page.footer(&[("Replay", ""), ("{pause}", "Pause")]);
                } else if self.ticks < CONTROLS_TICKS {
                    page.first_controls(&page.controls());
                }
            }
            Phase::Paused(menu) => page.pause(menu, &page.controls()),
            Phase::Leaving => page.canvas.iris(hero, iris(IRIS_TICKS.saturating_sub(self.time))),
            Phase::Arriving => level_card(page, &seen),
            Phase::Over(menu) if outcome == Outcome::Unfinished => page.last_frame(menu),
            Phase::Over(menu) if self.time > AFTERMATH_TICKS => page.ending(
                seen.world,
                outcome,
                &self.figures(page, &seen),
                menu,
                self.time - AFTERMATH_TICKS,
            ),
            Phase::Over(_) => {}
        }
    }
}

fn place(page: &Page<'_>, seen: &Observation<'_>) -> String {
    format!("{} {}", page.art.area_title(seen.area).unwrap_or("Level"), seen.level)
}

fn level_card(page: &mut Page<'_>, seen: &Observation<'_>) {
    page.dim(256);
    page.write(&place(page, seen), (MIDDLE, 100), Style { colour: Colour::GOLD, ..HEADING });
    let hero = seen.world.hero.map(|hero| seen.world[hero].look);
    page.stand(hero.and_then(|hero| page.art.portrait(hero, Pose::Walk, page.time)), (MIDDLE, 166), 4);
}
