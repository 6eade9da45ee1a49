//! `[music]`: sections of parts, played in an order.

use std::rc::Rc;

use mattock_pack::Value;

use super::notes::{Note, Part, read_part};
use super::{Instrument, VOLUME, at_most, number, some_of};
use crate::score::{Score, frames};

const MOST_SECTIONS: usize = 128;
const MOST_STRIKES: usize = 100_000;
const LONGEST_SECONDS: f64 = 1800.0;

#[derive(Clone)]
struct Player<'a> {
    /// Which instrument.
    index: usize,
    part: Rc<Part>,
    text: Value<'a>,
}

struct Section<'a> {
    name: &'a str,
    players: Vec<Player<'a>>,
    bars: usize,
}

struct Metre {
    steps_a_bar: usize,
    step_seconds: f64,
    /// How late every second step comes, in steps.
    swing: f64,
}

impl Metre {
    fn bar_seconds(&self) -> f64 {
        self.steps_a_bar as f64 * self.step_seconds
    }

    fn seconds(&self, step: f64) -> f64 {
        let is_off_beat = step as usize % self.steps_a_bar % 2 == 1;
        (step + if is_off_beat { self.swing } else { 0.0 }) * self.step_seconds
    }
}

pub fn read_song(value: Value<'_>, instruments: &[(&str, Instrument)]) -> Score {
    let table = value.table();
    let beat_seconds = 60.0 / table.need("tempo").number(20.0..=400.0);
    let beats = table.get("beats").map_or(4, |beats| beats.whole(1..=16));
    let steps = table.get("steps").map_or(4, |steps| steps.whole(1..=12));
    let metre = Metre {
        steps_a_bar: (beats * steps) as usize,
        step_seconds: beat_seconds / f64::from(steps),
        swing: number(&table, "swing", 0.0..=0.5, 0.0).into(),
    };
    let volume = number(&table, "volume", VOLUME, 1.0);

    let mut sections = Vec::new();
    for (name, value) in
        at_most(table.need("sections").entries(), MOST_SECTIONS, "sections", |(_, value)| *value)
    {
        sections.push(read_section(name, value, &sections, instruments, &metre));
    }
    let order = some_of(table.need("order"), MOST_SECTIONS, "sections")
        .filter_map(|name| find(name, "section", &sections));

    let (mut strikes, mut bar) = (Vec::new(), 0);
    for section in order {
        for Player { index, part, .. } in &section.players {
            for first_bar in (bar..bar + section.bars).step_by(part.bars) {
                let seconds = |step| first_bar as f64 * metre.bar_seconds() + metre.seconds(step);
                let notes =
                    part.notes.iter().map(|note| Note { gain: note.gain * volume, ..note.timed(seconds) });
                let room = MOST_STRIKES + 1 - strikes.len();
                strikes.extend(notes.flat_map(|note| instruments[*index].1.strikes(note)).take(room));
            }
        }
        bar += section.bars;
        if strikes.len() > MOST_STRIKES || bar as f64 * metre.bar_seconds() > LONGEST_SECONDS {
            let help = format!("a song can last {LONGEST_SECONDS} seconds, and strike {MOST_STRIKES} times");
            value.complain("this song is too long", Some(&help));
            return Score::default();
        }
    }
    if strikes.is_empty() {
        Score::default()
    } else {
        Score::looped(strikes, frames(bar as f64 * metre.bar_seconds()))
    }
}

fn find<'s, 'a>(name: Value<'_>, what: &str, sections: &'s [Section<'a>]) -> Option<&'s Section<'a>> {
    name.choice(what, sections.iter().map(|section| section.name)).map(|index| &sections[index])
}

fn read_section<'a>(
    name: &'a str,
    value: Value<'a>,
    earlier: &[Section<'a>],
    instruments: &[(&str, Instrument)],
    metre: &Metre,
) -> Section<'a> {
    let parent = value
        .entries()
        .find(|(key, _)| *key == "is")
        .and_then(|(_, name)| find(name, "earlier section", earlier));
    let mut players = parent.map_or_else(Vec::new, |parent| parent.players.clone());
    for (key, text) in value.entries().filter(|(key, _)| *key != "is") {
        let part = Rc::new(read_part(text, metre.steps_a_bar));
        if let Some(index) = text.find(key, "instrument", instruments.iter().map(|(name, _)| *name)) {
            players.retain(|player| player.index != index);
            players.push(Player { index, part, text });
        }
    }
    let bars = players.iter().map(|player| player.part.bars).max().unwrap_or(1);
    for Player { part, text, .. } in players.iter().filter(|player| !bars.is_multiple_of(player.part.bars)) {
        let message = format!(
            "this part has {} bars, which do not repeat evenly into the {bars} of `{name}`",
            part.bars
        );
        text.complain_of_key(
            message,
            Some("a section is as long as its longest part, and the others repeat"),
        );
    }
    Section { name, players, bars }
}
