//! Where a puzzle came from, which decides what follows it.

use super::endless::Supply;
use crate::Book;
use crate::shell::Host;

pub(super) enum Course {
    /// The puzzle at this place in the book, with its id.
    Book(usize, String),
    Endless(Supply),
}

/// What the player is told of where he is.
pub(super) struct Caption {
    pub place: Vec<String>,
    pub title: String,
}

/// The place of the first puzzle that is not solved, or of the first of all if there is none.
pub(super) fn first_unsolved(book: &(dyn Book + 'static), host: &Host) -> usize {
    let game = host.cartridge().name();
    book.puzzles().position(|(_, puzzle)| !host.progress.is_solved(game, &puzzle.id)).unwrap_or(0)
}
