//! Reads sound as it is written in a pack. Every number and count is bounded here, so the
//! synthesiser needs no checks of its own.

mod instrument;
mod layer;
mod notes;
mod recipe;
mod song;
mod tone;

use std::ops::RangeInclusive;

use mattock_pack::{Table, Value};

pub use instrument::Instrument;
pub use recipe::Recipe;
pub use song::read_song;

const VOLUME: RangeInclusive<f64> = 0.0..=4.0;

/// A number that may be left out.
fn number(table: &Table<'_>, key: &'static str, range: RangeInclusive<f64>, default: f32) -> f32 {
    table.get(key).map_or(default, |value| value.number(range) as f32)
}

/// The first `most` items. The one after them, if any, is a problem.
pub fn at_most<'a, T>(
    mut items: impl Iterator<Item = T>,
    most: usize,
    what: &str,
    value_of: fn(&T) -> Value<'a>,
) -> std::vec::IntoIter<T> {
    let kept: Vec<T> = items.by_ref().take(most).collect();
    if let Some(extra) = items.next() {
        value_of(&extra).complain(format!("there can be at most {most} {what}"), None);
    }
    kept.into_iter()
}

/// The items of a list that needs from 1 to `most` of them.
fn some_of<'a>(list: Value<'a>, most: usize, what: &str) -> std::vec::IntoIter<Value<'a>> {
    let items = at_most(list.list(), most, what, |item| *item);
    if items.len() == 0 {
        list.complain(format!("this list has no {what}"), None);
    }
    items
}
