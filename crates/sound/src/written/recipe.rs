//! `[sounds]`: the recipe of one effect.

use std::sync::Arc;

use mattock_pack::{Table, Value};

use super::layer::{Layer, layers};
use super::notes::{Note, read_run};
use super::{VOLUME, number};
use crate::placing::NEAR_TILES;
use crate::score::{Score, frames};

const MOST_STRIKES: usize = 512;

#[derive(Clone, Debug)]
pub struct Recipe {
    pub score: Arc<Score>,
    /// The fewest frames between two plays.
    pub gap: u32,
    /// Each play is up to this many semitones higher or lower.
    pub vary: f32,
    /// In tiles: how far off it can be heard.
    pub reach: f32,
    pub echo: bool,
}

impl Recipe {
    pub fn read(value: Value<'_>) -> Self {
        let table = value.table();
        let volume = number(&table, "volume", VOLUME, 1.0);
        let parts: Vec<_> =
            layers(&table).map(|layer| (Layer::read(&layer, volume), notes(&layer))).collect();
        let mut strikes =
            parts.iter().flat_map(|(layer, notes)| notes.iter().flat_map(|&note| layer.strikes(note)));
        let score = Score::once(strikes.by_ref().take(MOST_STRIKES).collect());
        if strikes.next().is_some() {
            let help = "use fewer layers, notes or repeats";
            value.complain(format!("this sound strikes more than {MOST_STRIKES} times"), Some(help));
        }
        Self {
            score: Arc::new(score),
            gap: frames(number(&table, "gap", 0.01..=60.0, 0.04).into()),
            vary: number(&table, "vary", 0.0..=12.0, 0.0),
            reach: number(&table, "reach", f64::from(NEAR_TILES + 1.0)..=1000.0, 24.0),
            echo: table.flag("echo", false),
        }
    }
}

/// What a layer plays, timed in seconds.
fn notes(layer: &Table<'_>) -> Vec<Note> {
    let step = f64::from(number(layer, "step", 0.005..=2.0, 0.1));
    let notes = layer.get("notes").map_or_else(|| vec![Note::HIT], read_run);
    notes.into_iter().map(|note| note.timed(|steps| steps * step)).collect()
}
