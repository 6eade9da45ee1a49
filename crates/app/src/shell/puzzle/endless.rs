//! Endless puzzles: saying what kind, and waiting for the next to be made.

use std::rc::Rc;
use std::sync::Arc;

use mattock_draw::{Align, Canvas, Colour, Style};
use mattock_sim::{Input, Pose, Start};

use super::course::{Caption, Course};
use super::{Select, Solving};
use crate::controls::Press;
use crate::job::Job;
use crate::shell::menu::step_round;
use crate::shell::page::{BODY, HEADING, MIDDLE};
use crate::shell::{Host, Mode, Next, Page};
use crate::{Book, Control, Controls, Dial};

/// After this many seeds in a row give nothing, none is likely to.
const MOST_TRIES: u64 = 20;
const ROW: i32 = 16;

/// One puzzle after another, each made while the one before it is played.
#[derive(Clone)]
pub(super) struct Supply {
    book: Arc<dyn Book>,
    settings: Vec<usize>,
    /// The number of the one that is coming, from 1.
    number: u32,
    coming: Rc<Job<Option<(u64, Start)>>>,
}

impl Supply {
    fn new(book: &Arc<dyn Book>, settings: &[usize], first_seed: u64, number: u32) -> Self {
        let (maker, asked) = (book.clone(), settings.to_vec());
        let coming = Job::start(move |keep_going| {
            let mut seeds =
                (0..MOST_TRIES).map(|tried| first_seed.wrapping_add(tried)).take_while(|_| keep_going());
            seeds.find_map(|seed| Some((seed, maker.invent(seed, &asked)?)))
        });
        Self { book: book.clone(), settings: settings.to_vec(), number, coming: Rc::new(coming) }
    }

    pub fn await_next(&self, host: &Host) -> Next {
        Some(Box::new(Awaiting { supply: self.clone(), backdrop: backdrop(host) }))
    }

    fn play(&self, seed: u64, start: Start, host: &mut Host) -> Next {
        // Kept with the game, so that coming back to endless puzzles deals none of them twice.
        let next_seed = seed.wrapping_add(1);
        host.cartridge_mut().start.seed = next_seed;
        let asked =
            self.book.dials().iter().zip(&self.settings).map(|(dial, &at)| dial.settings[at].as_str());
        let place = vec![format!("Endless, room {}", self.number), asked.collect::<Vec<_>>().join(", ")];
        let rest = Course::Endless(Self::new(&self.book, &self.settings, next_seed, self.number + 1));
        let start = Start { seed, level: self.number, ..start };
        Solving::open(&self.book, &start, rest, Caption { place, title: format!("Seed {seed}") }, host)
    }
}

fn backdrop(host: &Host) -> Canvas {
    host.cartridge().backdrop().bare_frame(&host.cartridge().game.observe()).clone()
}

/// The screen of dials.
pub(super) struct Ordering {
    book: Arc<dyn Book>,
    settings: Vec<usize>,
    dial: usize,
    backdrop: Canvas,
}

impl Ordering {
    pub fn open(book: &Arc<dyn Book>, host: &Host) -> Next {
        let settings = vec![0; book.dials().len()];
        Some(Box::new(Self { book: book.clone(), settings, dial: 0, backdrop: backdrop(host) }))
    }
}

impl Mode for Ordering {
    fn press(&mut self, press: Press, host: &mut Host) -> Next {
        match press.control {
            Control::Pause => Select::open_on_endless(host),
            Control::Confirm | Control::Play(Input::JUMP) => {
                host.sound("menu-pick");
                Supply::new(&self.book, &self.settings, host.cartridge().start.seed, 1).await_next(host)
            }
            Control::Play(way) if (way.dx(), way.dy()) != (0, 0) => {
                self.dial = step_round(self.dial, way.dy(), self.settings.len());
                let (setting, count) =
                    (&mut self.settings[self.dial], self.book.dials()[self.dial].settings.len());
                *setting = step_round(*setting, way.dx(), count);
                host.sound("menu-move");
                None
            }
            _ => None,
        }
    }

    fn tick(&mut self, _: &mut Controls, _: &mut Host) -> Next {
        None
    }

    fn draw(&mut self, page: &mut Page<'_>, _: &Host) {
        page.canvas.copy(&self.backdrop);
        page.dim(150);
        page.canvas.panel((MIDDLE - 110, 76), (220, 68 + ROW * self.settings.len() as i32));
        page.write("Endless", (MIDDLE, 88), HEADING);
        page.write("New rooms, made as you play", (MIDDLE, 110), Style { colour: Colour::FAINT, ..BODY });
        for (index, Dial { title, settings }) in self.book.dials().iter().enumerate() {
            let (y, centre, is_picked) = (134 + ROW * index as i32, MIDDLE + 36, index == self.dial);
            let style = Style::new(if is_picked { Colour::GOLD } else { Colour::FAINT }).centred();
            page.write(title, (MIDDLE - 34, y), Style::new(Colour::PAPER).aligned(Align::Right));
            page.write(&settings[self.settings[index]], (centre, y), style);
            if is_picked {
                page.write("←", (centre - 50 - page.bob(), y), style);
                page.write("→", (centre + 50 + page.bob(), y), style);
            }
        }
        page.footer(&[("←↑↓→", "Choose"), ("{confirm}", "Play"), ("{pause}", "Back")]);
    }
}

/// The screen that shows until the next puzzle is ready.
struct Awaiting {
    supply: Supply,
    backdrop: Canvas,
}

impl Mode for Awaiting {
    fn press(&mut self, press: Press, host: &mut Host) -> Next {
        (press.control == Control::Pause).then(|| Select::open_on_endless(host))?
    }

    fn tick(&mut self, _: &mut Controls, host: &mut Host) -> Next {
        let made = self.supply.coming.poll()?.ok_or("No room of that kind could be made. Try another.");
        let playing = host.or_tell(made).and_then(|(seed, start)| self.supply.play(seed, start, host));
        playing.or_else(|| Ordering::open(&self.supply.book, host))
    }

    fn draw(&mut self, page: &mut Page<'_>, host: &Host) {
        page.canvas.copy(&self.backdrop);
        page.dim(150);
        page.canvas.panel((MIDDLE - 70, 92), (140, 76));
        let world = host.cartridge().game.observe().world;
        let walking = world.hero.and_then(|hero| page.art.portrait(world[hero].look, Pose::Walk, page.time));
        page.stand(walking, (MIDDLE, 140), 4);
        let words = "Making a room";
        let left = MIDDLE - page.art.font.width(words) / 2;
        page.write(&format!("{words}{}", page.dots()), (left, 150), Style::new(Colour::PAPER));
        page.footer(&[("{pause}", "Back")]);
    }
}
