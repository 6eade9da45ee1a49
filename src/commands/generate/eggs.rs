//! An egg room, as `gen` describes it.

use std::collections::BTreeMap;

use mattock_eggs::{Garden, Room};
use mattock_sim::Start;
use serde::Serialize;

/// The fields of `gen --format json`.
#[derive(Serialize)]
pub struct Summary<'a> {
    seed: u64,
    level: u32,
    title: &'a str,
    /// In the symbols of a room file.
    tiles: Vec<String>,
    start: BTreeMap<&'a str, i32>,
    entities: Vec<Entity<'a>>,
}

#[derive(Serialize)]
struct Entity<'a> {
    kind: &'a str,
    x: i32,
    y: i32,
}

impl<'a> Summary<'a> {
    pub fn of((room, start): &'a (Room, Start), garden: &'a Garden) -> Self {
        let names = &garden.pack.names;
        Self {
            seed: start.seed,
            level: start.level,
            title: &room.title,
            tiles: room.rows().collect(),
            start: room
                .start
                .iter()
                .map(|&(counter, amount)| (&*names.counters[usize::from(counter.0)], amount))
                .collect(),
            entities: room
                .things(garden)
                .map(|(cell, kind)| Entity { kind: names.of(kind), x: cell.x, y: cell.y })
                .collect(),
        }
    }
}
