//! A book's puzzles laid out in rows, and a cursor that moves among them.

use std::ops::Range;

use crate::Book;
use crate::shell::menu::step_round;

/// The cells of a row, of which a chapter's title takes half.
pub(super) const COLUMNS: usize = 10;
pub(super) const ROWS_IN_VIEW: usize = 11;

pub(super) struct Row {
    /// Only the first row of a chapter has it.
    pub title: Option<String>,
    pub first_column: usize,
    /// Places in the book. The one after the last puzzle stands for the endless ones.
    pub places: Range<usize>,
}

pub(super) struct Grid {
    pub rows: Vec<Row>,
    pub cursor: usize,
    /// The first row in view.
    pub top: usize,
}

impl Grid {
    pub fn new(book: &dyn Book, cursor: usize) -> Self {
        let (mut rows, mut place) = (Vec::new(), 0);
        for chapter in book.chapters() {
            let mut title = chapter.title.clone();
            let first_column = if title.is_some() { COLUMNS / 2 } else { 0 };
            for puzzles in chapter.puzzles.chunks(COLUMNS - first_column) {
                rows.push(Row { title: title.take(), first_column, places: place..place + puzzles.len() });
                place += puzzles.len();
            }
        }
        if !book.dials().is_empty() {
            rows.push(Row { title: None, first_column: 0, places: place..place + 1 });
        }
        let mut grid = Self { rows, cursor, top: 0 };
        grid.top =
            grid.row().saturating_sub(ROWS_IN_VIEW / 2).min(grid.rows.len().saturating_sub(ROWS_IN_VIEW));
        grid
    }

    fn row(&self) -> usize {
        self.rows.partition_point(|row| row.places.end <= self.cursor)
    }

    /// Moves in reading order.
    pub fn move_across(&mut self, by: i32) {
        let count = self.rows.last().map_or(1, |row| row.places.end);
        self.go(step_round(self.cursor, by, count));
    }

    /// Moves by rows, keeping to its column. It stops at an end before it goes round to the other.
    pub fn move_down(&mut self, by: i32) {
        let (from, count) = (self.row(), self.rows.len());
        let stopped = from.saturating_add_signed(by as isize).min(count - 1);
        let to =
            &self.rows[if stopped == from { step_round(from, by.signum(), count) } else { stopped }].places;
        self.go((to.start + self.cursor - self.rows[from].places.start).min(to.end - 1));
    }

    fn go(&mut self, place: usize) {
        self.cursor = place;
        self.top = self.top.clamp((self.row() + 1).saturating_sub(ROWS_IN_VIEW), self.row());
    }
}
