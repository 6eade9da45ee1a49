//! The keys of a layer that say what it sounds like.

use std::ops::RangeInclusive;

use mattock_pack::{Table, Value};

use super::{number, some_of};
use crate::synth::{Envelope, Pass, Pitch, Sweep, Tone, Wave, Wobble};

const HERTZ: RangeInclusive<f64> = 20.0..=20_000.0;
const LONGEST_SECONDS: f64 = 20.0;
/// Any quicker rise or fall is heard as a click.
const SHORTEST_RISE: f64 = 0.001;
const SHORTEST_FALL: f64 = 0.005;
const MOST_POINTS: usize = 16;

pub fn read_tone(table: &Table<'_>) -> Tone {
    let wave = table.need("wave").word("wave");
    let envelope = Envelope {
        attack: number(table, "attack", SHORTEST_RISE..=LONGEST_SECONDS, 0.002),
        hold: number(table, "hold", 0.0..=LONGEST_SECONDS, 0.0),
        decay: number(table, "decay", SHORTEST_FALL..=LONGEST_SECONDS, 0.2),
        release: table.get("release").map(|time| time.number(SHORTEST_FALL..=LONGEST_SECONDS) as f32),
    };
    let whole = envelope.attack + envelope.hold + envelope.decay;
    let filter = |pass| Some((pass, sweep(table.get(key_of(pass))?, HERTZ)));
    let fm = table.get("fm");
    if let Some(fm) = fm.filter(|_| wave != Wave::Sine) {
        fm.complain("only a sine can have `fm`", Some("set `wave = \"sine\"`, or remove this"));
    }
    Tone {
        wave,
        pitch: pitch(table, wave),
        glide: number(table, "glide", SHORTEST_RISE..=LONGEST_SECONDS, whole),
        envelope,
        filters: Pass::ALL.into_iter().filter_map(filter).collect(),
        resonance: number(table, "resonance", 0.5..=20.0, 0.7),
        fm: wobble(fm.filter(|_| wave == Wave::Sine), "ratio", 16.0, 16.0),
        vibrato: wobble(table.get("vibrato"), "rate", 100.0, 12.0),
        tremolo: wobble(table.get("tremolo"), "rate", 100.0, 1.0),
        drive: number(table, "drive", 0.0..=10.0, 0.0),
        pan: number(table, "pan", -1.0..=1.0, 0.0),
    }
}

fn key_of(pass: Pass) -> &'static str {
    match pass {
        Pass::Low => "low-pass",
        Pass::Band => "band-pass",
        Pass::High => "high-pass",
    }
}

fn pitch(table: &Table<'_>, wave: Wave) -> Pitch {
    let (hertz, ratio) = (table.get("pitch"), table.get("ratio"));
    if let Some(pitch) = hertz.or(ratio).filter(|_| wave == Wave::Noise) {
        pitch.complain_of_key(
            "noise has no pitch",
            Some("colour it with `low-pass`, `band-pass` or `high-pass`"),
        );
    } else if let (Some(_), Some(ratio)) = (hertz, ratio) {
        ratio.complain_of_key("a layer with a `pitch` follows no note", Some("keep `pitch` or `ratio`"));
    }
    match hertz {
        Some(hertz) => Pitch::Hertz(sweep(hertz, HERTZ)),
        None => Pitch::Ratio(ratio.map_or(Sweep(vec![1.0]), |ratio| sweep(ratio, 0.125..=16.0))),
    }
}

fn sweep(value: Value<'_>, range: RangeInclusive<f64>) -> Sweep {
    let points = some_of(value, MOST_POINTS, "values").map(|point| point.number(range.clone()) as f32);
    let points: Vec<f32> = points.collect();
    Sweep(if points.is_empty() { vec![*range.start() as f32] } else { points })
}

fn wobble(value: Option<Value<'_>>, rate_key: &'static str, fastest: f64, deepest: f64) -> Wobble {
    value.map(Value::table).map_or_else(Wobble::default, |table| Wobble {
        rate: table.need(rate_key).number(0.0..=fastest) as f32,
        depth: table.need("depth").number(0.0..=deepest) as f32,
    })
}
