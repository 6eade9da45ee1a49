//! A layer: one tone, and when and how often a note strikes it.

use std::sync::Arc;

use mattock_pack::{Table, Value};
use mattock_sim::Dice;

use super::notes::Note;
use super::tone::read_tone;
use super::{VOLUME, number, some_of};
use crate::score::{Strike, frames};
use crate::synth::{Tone, interval, roll};

const MOST_LAYERS: usize = 12;
/// How far a full `scatter` moves a strike: in gaps, in semitones, and as a share of its volume.
const SCATTER_TIME: f32 = 0.5;
const SCATTER_PITCH: f32 = 9.0;
const SCATTER_VOLUME: f32 = 0.5;

#[derive(Debug)]
pub struct Layer {
    tone: Arc<Tone>,
    volume: f32,
    delay: f32,
    repeat: Repeat,
}

#[derive(Debug)]
struct Repeat {
    times: i32,
    every: f32,
    /// Each strike's volume, as a share of the one before.
    fade: f32,
    scatter: f32,
}

/// The tables in the `layers` of a recipe or an instrument.
pub fn layers<'a>(owner: &Table<'a>) -> impl Iterator<Item = Table<'a>> + use<'a> {
    some_of(owner.need("layers"), MOST_LAYERS, "layers").map(Value::table)
}

impl Layer {
    /// `volume` is that of the whole that it is part of.
    pub fn read(table: &Table<'_>, volume: f32) -> Self {
        let once = Repeat { times: 1, every: 0.0, fade: 1.0, scatter: 0.0 };
        Self {
            tone: Arc::new(read_tone(table)),
            volume: volume * number(table, "volume", VOLUME, 1.0),
            delay: number(table, "delay", 0.0..=10.0, 0.0),
            repeat: table.get("repeat").map(Value::table).map_or(once, |repeat| Repeat {
                times: repeat.need("times").whole(1..=32),
                every: repeat.need("every").number(0.005..=2.0) as f32,
                fade: number(&repeat, "fade", 0.0..=1.0, 1.0),
                scatter: number(&repeat, "scatter", 0.0..=1.0, 0.0),
            }),
        }
    }

    /// What it does for a note whose times are in seconds.
    pub fn strikes(&self, note: Note) -> impl Iterator<Item = Strike> {
        let Repeat { times, every, fade, scatter } = self.repeat;
        // Seeded by the layer's own numbers, so that editing one layer scatters no other afresh.
        let mut dice = Dice::new(note.start.to_bits() ^ u64::from((every + self.delay).to_bits()));
        (0..times).map(move |count| {
            // The first strike is the one that must be on time and in tune.
            let mut stray = |most: f32| if count == 0 { 0.0 } else { most * scatter * roll(&mut dice) };
            let late = self.delay + every * (count as f32 + stray(SCATTER_TIME));
            Strike {
                at: frames(note.start + f64::from(late)),
                tone: self.tone.clone(),
                hertz: note.hertz,
                held: (note.end - note.start) as f32,
                gain: self.volume * note.gain * fade.powi(count) * (1.0 - stray(SCATTER_VOLUME).abs()),
                shift: interval(stray(SCATTER_PITCH)),
            }
        })
    }
}
