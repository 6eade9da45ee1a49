//! A hint, from being asked for to being drawn on the room.

use std::sync::Arc;

use mattock_draw::{Colour, Style, View};
use mattock_sim::{Dir, PIXEL, TICKS_PER_SECOND, Vec2, World};

use super::way::Way;
use crate::job::Job;
use crate::shell::page::Page;
use crate::{Advice, Book, Deed, Hint};

const DOT_SPACING: i32 = 4 * PIXEL;
/// How far ahead of the hero's centre the arrow is.
const ARROW_AHEAD: i32 = 14 * PIXEL;

pub(super) enum Help {
    Thinking(Job<Hint>),
    Way(Way),
    Lost,
    Unsure,
}

impl Help {
    pub fn ask(book: &Arc<dyn Book>, world: &World) -> Self {
        let (book, world) = (book.clone(), world.clone());
        Self::Thinking(Job::start(move |keep_going| book.hint(&world, keep_going)))
    }

    /// Returns the sound to make if the answer has just come.
    pub fn poll(&mut self) -> Option<&'static str> {
        let Self::Thinking(job) = self else { return None };
        *self = match job.poll()? {
            Hint::Next(advice) => Self::Way(Way::new(advice)),
            Hint::Lost => Self::Lost,
            Hint::Unsure => Self::Unsure,
        };
        Some(if matches!(self, Self::Way(_)) { "hint" } else { "refuse" })
    }

    pub fn draw(&self, page: &mut Page<'_>, view: &View, world: &World) {
        match self {
            Self::Thinking(_) => page.footer(&[(&format!("Thinking{:3}", page.dots()), "")]),
            Self::Lost => page.footer(&[
                ("This room can no longer be won.", ""),
                ("{jump}", "Undo"),
                ("{restart}", "Start again"),
            ]),
            Self::Unsure => page.footer(&[("Not sure.", "Try something, and ask again.")]),
            Self::Way(way) => {
                let trail = way.trail();
                draw_trail(&trail, page, view, world);
                if let [walk @ .., last] = &trail[..] {
                    let words = page.spell(&describe(last, !walk.is_empty()));
                    page.footer(&[(&words, "Time waits for you."), ("{tool-2}", "Hide")]);
                }
            }
        }
    }
}

/// A direction in words, and as its arrow.
fn names(dir: Dir) -> (&'static str, &'static str) {
    match dir {
        Dir::Left => ("left", "←"),
        Dir::Right => ("right", "→"),
        Dir::Up => ("up", "↑"),
        Dir::Down => ("down", "↓"),
    }
}

fn describe(advice: &Advice, after_a_walk: bool) -> String {
    let words = match advice.deed {
        Deed::Walk(_) if after_a_walk => return "Follow the trail.".to_owned(),
        Deed::Walk(dir) => format!("go {}", names(dir).0),
        Deed::Push(dir) => format!("push {}", names(dir).0),
        Deed::Shoot(dir) => format!("shoot {} with {{act}}", names(dir).0),
        Deed::Power(dir) => format!("use a power {} with {{tool-1}}", names(dir).0),
        Deed::Wait => {
            format!("wait {} s with {{run}}", advice.inputs.len().div_ceil(TICKS_PER_SECOND as usize))
        }
    };
    format!("{} {words}.", if after_a_walk { "Follow the trail, then" } else { "Now" })
}

/// Dots that run along the way, a box where it ends, and an arrow for what to do there.
fn draw_trail(trail: &[&Advice], page: &mut Page<'_>, view: &View, world: &World) {
    let (Some(first), Some(last), zoom) = (trail.first(), trail.last(), view.zoom()) else { return };
    let square = |centre: Vec2, half: i32| {
        let (x, y) = view.on_screen(world, centre);
        ((x - half, y - half), (2 * half, 2 * half))
    };
    let dots = trail.windows(2).flat_map(|pair| {
        let (from, way) = (pair[0].at, pair[1].at - pair[0].at);
        let count = way.longest() / DOT_SPACING;
        (1..=count).map(move |dot| from + Vec2::new(way.x * dot / count, way.y * dot / count))
    });
    // The first would be drawn on his face.
    for (index, dot) in (0..).zip(dots).skip(1) {
        let is_lit = index % 6 == page.time / 5 % 6;
        for (half, colour) in
            [(zoom + 1, Colour::INK), (zoom, if is_lit { Colour::PAPER } else { Colour::GOLD })]
        {
            let (at, size) = square(dot, half);
            page.canvas.fill(at, size, colour);
        }
    }
    if last.at != first.at || matches!(last.deed, Deed::Wait) {
        for (half, colour) in
            [(9 * zoom, Colour::INK), (9 * zoom - 1, Colour::GOLD), (9 * zoom - 2, Colour::INK)]
        {
            let (at, size) = square(last.at, half);
            page.canvas.rim(at, size, colour);
        }
    }
    if let Deed::Walk(dir) | Deed::Push(dir) | Deed::Shoot(dir) | Deed::Power(dir) = last.deed {
        let (x, y) = view.on_screen(world, last.at + dir.by(ARROW_AHEAD + page.bob() * PIXEL));
        // An outline, since it lies over whatever is to be pushed or shot.
        let outline = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1)].map(|by| (by, Colour::INK));
        for ((dx, dy), colour) in outline.into_iter().chain([((0, 0), Colour::PAPER)]) {
            let at = (x + dx * zoom, y + (dy - 4) * zoom);
            page.write(names(dir).1, at, Style::new(colour).centred().scaled(zoom));
        }
    }
}
