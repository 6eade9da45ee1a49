//! How well a puzzle was solved, in figures and in words.

use mattock_draw::{Art, Colour};
use mattock_sim::{TICKS_PER_SECOND, World};

use crate::shell::page::{Figure, capitalised, clock};
use crate::store::Score;

/// The name that time is stored under, beside the pack's own counters.
const TICKS: &str = "ticks";

/// One of the figures of a [`Score`].
#[derive(Clone, Copy)]
pub(super) struct Measure<'a>(&'a str);

impl<'a> Measure<'a> {
    /// The pack's score, then time.
    pub fn all(art: &'a Art) -> impl Iterator<Item = Self> {
        let counted =
            art.hud.score.iter().map(|counter| art.pack.names.counters[usize::from(counter.0)].as_str());
        counted.chain([TICKS]).map(Self)
    }

    pub fn title(self) -> String {
        capitalised(if self.0 == TICKS { "time" } else { self.0 })
    }

    pub fn of(self, score: &Score) -> Option<u32> {
        score.get(self.0).copied()
    }

    /// Its figure in a score as the player reads it, or a dash.
    pub fn shown(self, score: Option<&Score>) -> String {
        match score.and_then(|score| self.of(score)) {
            None => "-".to_owned(),
            Some(ticks) if self.0 == TICKS => {
                format!("{}.{}", clock(ticks), ticks % TICKS_PER_SECOND * 10 / TICKS_PER_SECOND)
            }
            Some(figure) => figure.to_string(),
        }
    }

    pub fn titled(self, score: &Score) -> String {
        format!("{} {}", self.title(), self.shown(Some(score)))
    }
}

pub(super) fn score(art: &Art, world: &World, ticks: u32) -> Score {
    let figures = art.hud.score.iter().map(|&counter| world.amount(counter).max(0) as u32).chain([ticks]);
    Measure::all(art).map(|Measure(name)| name.to_owned()).zip(figures).collect()
}

/// A win's figures, each set against the best before it.
pub(super) fn compare(art: &Art, score: &Score, best: Option<&Score>) -> Vec<Figure> {
    let figure = |measure: Measure<'_>| {
        let note = best.and_then(|best| measure.of(best)).map(|least| {
            if measure.of(score) < Some(least) {
                (format!("New best! Was {}", measure.shown(best)), Colour::GOLD)
            } else {
                (format!("Best {}", measure.shown(best)), Colour::FAINT)
            }
        });
        Figure { text: measure.titled(score), note }
    };
    Measure::all(art).map(figure).collect()
}
