//! The screens of a game with a [`Book`](crate::Book): choosing a puzzle, and solving it.

mod attempt;
mod course;
mod endless;
mod grid;
mod hint;
mod manner;
mod play;
mod score;
mod select;
mod sidebars;
mod solving;
mod taps;
mod way;

pub(super) use select::Select;
pub(super) use solving::Solving;
