//! A hint, from being asked for to being drawn on the room.

use std::sync::Arc;

use mattock_draw::{Colour, Style, View};
use mattock_sim::{Dir, PIXEL, Vec2, World};

use crate::job::Job;
use crate::shell::page::Page;
use crate::{Advice, Book, Deed, Hint};

/// The most steps of a walk that are shown.
const LONGEST_TRAIL: usize = 32;
const DOT_SPACING: i32 = 4 * PIXEL;
/// How far ahead of the hero's centre the arrow is.
const ARROW_AHEAD: i32 = 14 * PIXEL;

pub(super) enum Help {
    Thinking(Job<Hint>),
    Given(Hint),
}

impl Help {
    pub fn ask(book: &Arc<dyn Book>, world: &World) -> Self {
        let (book, world) = (book.clone(), world.clone());
        Self::Thinking(Job::start(move |keep_going| book.hint(&world, keep_going)))
    }

    /// Returns the sound to make if the answer has just come.
    pub fn poll(&mut self) -> Option<&'static str> {
        let Self::Thinking(job) = self else { return None };
        *self = Self::Given(job.poll()?);
        Some(if self.trail().is_empty() { "refuse" } else { "hint" })
    }

    /// The walk up to the first thing that is more than a walk, and that thing.
    fn trail(&self) -> &[Advice] {
        let Self::Given(Hint::Next(advice)) = self else { return &[] };
        let walk = advice.iter().take_while(|advice| matches!(advice.deed, Deed::Walk(_))).count();
        &advice[..advice.len().min(walk + 1).min(LONGEST_TRAIL)]
    }

    pub fn draw(&self, page: &mut Page<'_>, view: &View, world: &World) {
        draw_trail(self.trail(), page, view, world);
        match (self, self.trail()) {
            (Self::Thinking(_), _) => page.footer(&[(&format!("Thinking{:3}", page.dots()), "")]),
            (Self::Given(Hint::Lost), _) => page.footer(&[
                ("This room can no longer be won.", ""),
                ("{jump}", "Undo"),
                ("{restart}", "Start again"),
            ]),
            (_, []) => page.footer(&[("Not sure.", "Try something, and ask again.")]),
            (_, [walk @ .., last]) => {
                let (words, keys) = describe(last.deed, !walk.is_empty());
                page.footer(&[(&words, &page.spell(&keys))]);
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

/// What to do, and the keys for it where they are not plain.
fn describe(deed: Deed, after_a_walk: bool) -> (String, String) {
    let aimed = |verb: &str, dir: Dir, key: &str| {
        let (way, arrow) = names(dir);
        (format!("{verb} {way}"), format!("({{run}} + {arrow} to turn, then {key})"))
    };
    let (words, keys) = match deed {
        Deed::Walk(_) if after_a_walk => return ("Follow the trail".to_owned(), String::new()),
        Deed::Walk(dir) => (format!("Go {}", names(dir).0), String::new()),
        Deed::Push(dir) => (format!("Push {}", names(dir).0), String::new()),
        Deed::Shoot(dir) => aimed("Shoot", dir, "{act}"),
        Deed::Power(dir) => aimed("Use a power, facing", dir, "{tool-1}"),
        Deed::Wait => ("Wait".to_owned(), if after_a_walk { "" } else { "({run} lets time run)" }.to_owned()),
    };
    (if after_a_walk { format!("Follow the trail, then {}", words.to_lowercase()) } else { words }, keys)
}

/// Dots that run along the way, a box where it ends, and an arrow for what to do there.
fn draw_trail(trail: &[Advice], page: &mut Page<'_>, view: &View, world: &World) {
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
