//! Every sound and song of a pack.

use std::collections::HashMap;
use std::sync::Arc;

use mattock_pack::{Pack, Problems};

use crate::score::Score;
use crate::written::{Instrument, Recipe, at_most, read_song};

const MOST_SOUNDS: usize = 1024;
const MOST_INSTRUMENTS: usize = 256;
const MOST_SONGS: usize = 64;

/// A pack's sounds and songs, checked and ready to play.
#[derive(Clone, Debug, Default)]
pub struct Bank {
    pub(crate) recipes: HashMap<String, Recipe>,
    pub(crate) songs: HashMap<String, Arc<Score>>,
}

impl Bank {
    /// Reads `[sounds]`, `[instruments]` and `[music]`. It makes no samples.
    pub fn read(pack: &Pack, problems: &Problems) -> Self {
        let entries = |section, most, what| {
            at_most(pack.section(section, problems).entries(), most, what, |(_, value)| *value)
        };
        let recipes = entries("sounds", MOST_SOUNDS, "sounds")
            .map(|(name, value)| (name.to_owned(), Recipe::read(value)))
            .collect();
        let instruments: Vec<_> = entries("instruments", MOST_INSTRUMENTS, "instruments")
            .map(|(name, value)| (name, Instrument::read(value)))
            .collect();
        let songs = entries("music", MOST_SONGS, "songs")
            .map(|(name, value)| (name.to_owned(), Arc::new(read_song(value, &instruments))))
            .collect();
        Self { recipes, songs }
    }
}
