//! The panels either side of a room: where this is and what it teaches; the controls and the score.

use std::sync::Arc;

use mattock_draw::{Align, Colour, Font, SIDEBAR, Style, WIDTH};

use super::course::Caption;
use super::score::Measure;
use crate::shell::page::{Key, Page};
use crate::store::Score;

const TOP: i32 = 39;
const MARGIN: i32 = 5;
const PADDING: i32 = 7;
const WIDE: i32 = SIDEBAR - MARGIN;
const TEXT_WIDE: i32 = WIDE - 2 * PADDING;
/// The room that a rule between paragraphs takes.
const RULE: i32 = 8;
const ROW: i32 = 12;

pub(super) fn draw_left(page: &mut Page<'_>, caption: &Caption, lessons: &[Arc<str>]) {
    let wrap = |text: &str| page.art.font.wrap(text, TEXT_WIDE);
    let place: Vec<_> = caption.place.iter().flat_map(|line| wrap(line)).collect();
    let (title, lesson) =
        (wrap(&caption.title), lessons.iter().flat_map(|text| wrap(text)).collect::<Vec<_>>());
    let lines = (place.len() + title.len() + lesson.len()) as i32;
    let height = lines * Font::LINE + if lesson.is_empty() { 0 } else { RULE } + 2 * PADDING - 3;
    page.canvas.panel((MARGIN, TOP), (WIDE, height));

    let x = MARGIN + PADDING;
    let y = page.write_lines(&place, (x, TOP + PADDING), Style::new(Colour::FAINT));
    let y = page.write_lines(&title, (x, y), Style::new(Colour::GOLD));
    if !lesson.is_empty() {
        page.canvas.fill((x, y + 2), (TEXT_WIDE, 1), Colour::EDGE);
        page.write_lines(&lesson, (x, y + RULE), Style::new(Colour::PAPER));
    }
}

pub(super) fn draw_right(page: &mut Page<'_>, controls: &[Key<'_>], now: &Score, best: Option<&Score>) {
    let (left, height) = (WIDTH - SIDEBAR, |rows: usize| rows as i32 * ROW + 2 * PADDING - 4);
    page.canvas.panel((left, TOP), (WIDE, height(controls.len())));
    page.key_table(controls, (left + 42, TOP + PADDING));

    let top = TOP + height(controls.len()) + MARGIN;
    let figures = |measure: Measure<'_>| [measure.title(), measure.shown(Some(now)), measure.shown(best)];
    let rows: Vec<_> = [["", "Now", "Best"].map(str::to_owned)]
        .into_iter()
        .chain(Measure::all(page.art).map(figures))
        .collect();
    page.canvas.panel((left, top), (WIDE, height(rows.len())));
    for (index, [title, now, best]) in (0..).zip(&rows) {
        let (y, right) = (top + PADDING + index * ROW, left + WIDE - PADDING);
        let figure =
            |colour| Style::new(if index == 0 { Colour::FAINT } else { colour }).aligned(Align::Right);
        page.write(title, (left + PADDING, y), Style::new(Colour::FAINT));
        page.write(now, (right - 38, y), figure(Colour::PAPER));
        page.write(best, (right, y), figure(Colour::GOLD));
    }
}
