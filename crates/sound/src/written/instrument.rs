//! `[instruments]`: the layers that sound for each note of a song.

use mattock_pack::Value;

use super::layer::{Layer, layers};
use super::notes::Note;
use super::{VOLUME, number};
use crate::score::Strike;

#[derive(Debug)]
pub struct Instrument {
    layers: Vec<Layer>,
}

impl Instrument {
    pub fn read(value: Value<'_>) -> Self {
        let table = value.table();
        let volume = number(&table, "volume", VOLUME, 1.0);
        Self { layers: layers(&table).map(|layer| Layer::read(&layer, volume)).collect() }
    }

    pub(super) fn strikes(&self, note: Note) -> impl Iterator<Item = Strike> {
        self.layers.iter().flat_map(move |layer| layer.strikes(note))
    }
}
