//! Replays: a start and the inputs, with enough hashes to tell where a run went differently.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Game, Input, Outcome, Start, StartError};

/// The version of the stored form.
pub const FORMAT: u32 = 1;
/// A state hash is kept after every this many ticks, and after the last.
pub const HASH_EVERY: u32 = 60;
/// A day of play.
pub const MAX_TICKS: u32 = 24 * 60 * 60 * crate::TICKS_PER_SECOND;

/// The letter for each button, in the order of its bit.
const LETTERS: &str = "LRUDJASXY";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    pub format: u32,
    /// The version of Mattock that made it.
    pub version: String,
    pub game: String,
    /// The folders of its mods, in order.
    pub mods: Vec<String>,
    /// [`Game::fingerprint`].
    pub rules: Hash,
    pub start: Start,
    pub outcome: Outcome,
    pub inputs: Inputs,
    pub hashes: Vec<Hash>,
}

/// Why a replay is not the run that it claims to be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Divergence {
    #[error("it was recorded under other rules ({recorded}, by Mattock {version}) than these ({present})")]
    Rules { recorded: Hash, present: Hash, version: String },
    #[error("it cannot start: {0}")]
    Start(#[from] StartError),
    #[error("the run differs from the recording by tick {tick}; it last agreed at tick {agreed}")]
    State { tick: u32, agreed: u32 },
    #[error("it has {found} state hashes, but its {ticks} ticks of input need {needed}")]
    HashCount { found: usize, needed: usize, ticks: u32 },
    #[error("it claims the outcome `{recorded}`, but playing it gives `{played}`")]
    Outcome { recorded: &'static str, played: &'static str },
}

impl Replay {
    /// An empty recording of a game that has just been started.
    pub fn begin(name: &str, mods: &[String], start: &Start, game: &dyn Game) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            game: name.to_owned(),
            mods: mods.to_vec(),
            rules: Hash(game.fingerprint()),
            start: start.clone(),
            outcome: game.outcome(),
            inputs: Inputs::default(),
            hashes: Vec::new(),
        }
    }

    /// Steps the game and, until its outcome is settled, records the step. The recording is whole
    /// after every call.
    pub fn record(&mut self, game: &mut dyn Game, input: Input) {
        game.step(input);
        if self.outcome != Outcome::Unfinished || self.inputs.ticks() == MAX_TICKS {
            return;
        }
        self.hashes.truncate((self.inputs.ticks() / HASH_EVERY) as usize);
        self.hashes.push(Hash(game.observe().world.hash()));
        self.inputs.push(input, 1);
        self.outcome = game.outcome();
    }

    /// Takes the recording back to an earlier tick, as if the rest had never been played, and brings
    /// the game there. The game is a copy of this run as it was at `copied_at`, which is no later.
    pub fn rewind(&mut self, game: &mut dyn Game, copied_at: u32, ticks: u32) {
        self.inputs.truncate(ticks);
        self.inputs.iter().skip(copied_at as usize).for_each(|input| game.step(input));
        self.hashes.truncate(self.inputs.ticks().div_ceil(HASH_EVERY) as usize);
        if let Some(last) = self.hashes.last_mut() {
            *last = Hash(game.observe().world.hash());
        }
        self.outcome = game.outcome();
    }

    /// Plays the whole run, and checks it against the recording.
    pub fn verify(&self, game: &mut dyn Game) -> Result<(), Divergence> {
        let (present, ticks) = (Hash(game.fingerprint()), self.inputs.ticks());
        if self.rules != present {
            return Err(Divergence::Rules { recorded: self.rules, present, version: self.version.clone() });
        }
        game.start(&self.start)?;
        let needed = ticks.div_ceil(HASH_EVERY) as usize;
        if self.hashes.len() != needed {
            return Err(Divergence::HashCount { found: self.hashes.len(), needed, ticks });
        }
        for (tick, input) in (1..).zip(self.inputs.iter()) {
            game.step(input);
            let period = (tick - 1) / HASH_EVERY;
            let checked = tick % HASH_EVERY == 0 || tick == ticks;
            if checked && self.hashes[period as usize].0 != game.observe().world.hash() {
                return Err(Divergence::State { tick, agreed: period * HASH_EVERY });
            }
        }
        if game.outcome() != self.outcome {
            use crate::Named;
            return Err(Divergence::Outcome { recorded: self.outcome.name(), played: game.outcome().name() });
        }
        Ok(())
    }
}

/// A hash, written as 16 hexadecimal digits because JSON numbers cannot hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hash(pub u64);

impl Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for Hash {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        u64::from_str_radix(&text, 16).map(Self).map_err(|_| format!("{text:?} is not a hexadecimal hash"))
    }
}

/// Inputs as runs of ticks, written like `30R 12RJ 5-`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Inputs {
    runs: Vec<(u32, Input)>,
    ticks: u32,
}

impl Inputs {
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn push(&mut self, input: Input, ticks: u32) {
        self.ticks += ticks;
        match self.runs.last_mut() {
            Some((count, last)) if *last == input => *count += ticks,
            _ => self.runs.push((ticks, input)),
        }
    }

    fn truncate(&mut self, ticks: u32) {
        while self.ticks > ticks
            && let Some((count, input)) = self.runs.pop()
        {
            self.ticks -= count;
            if self.ticks < ticks {
                self.push(input, ticks - self.ticks);
            }
        }
    }

    /// The input of each tick.
    pub fn iter(&self) -> impl Iterator<Item = Input> {
        self.runs.iter().flat_map(|&(count, input)| std::iter::repeat_n(input, count as usize))
    }
}

impl From<Inputs> for String {
    fn from(inputs: Inputs) -> Self {
        let word = |&(count, input): &(u32, Input)| {
            let held = LETTERS.chars().enumerate().filter(|(bit, _)| input.bits() >> bit & 1 == 1);
            let letters: Self = held.map(|(_, letter)| letter).collect();
            format!("{count}{}", if letters.is_empty() { "-" } else { &letters })
        };
        inputs.runs.iter().map(word).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Inputs {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        let mut inputs = Self::default();
        for (number, word) in (1..).zip(text.split_whitespace()) {
            let wrong = || {
                format!(
                    "input {number}, {word:?}, is not a count of ticks followed by `-` or letters of {LETTERS}"
                )
            };
            let (count, letters) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).ok_or_else(wrong)?);
            let count = u32::from_str(count).map_err(|_| wrong())?;
            let bit = |letter| LETTERS.find(letter).map(|bit| Input::from_bits_truncate(1 << bit));
            let input: Option<Input> =
                if letters == "-" { Some(Input::empty()) } else { letters.chars().map(bit).collect() };
            if count > MAX_TICKS - inputs.ticks {
                return Err(format!("the inputs last longer than the limit of {MAX_TICKS} ticks"));
            }
            inputs.push(input.ok_or_else(wrong)?, count);
        }
        Ok(inputs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_input_survives_being_written_and_read() {
        let mut inputs = Inputs::default();
        (0..=Input::all().bits()).for_each(|bits| inputs.push(Input::from_bits_truncate(bits), 3));
        assert_eq!(Inputs::try_from(String::from(inputs.clone())), Ok(inputs));
    }

    #[test]
    fn bad_inputs_are_named() {
        let error = |text: &str| Inputs::try_from(text.to_owned()).unwrap_err();
        assert!(error("3R 4Q").starts_with("input 2, \"4Q\""));
        assert!(error("R").starts_with("input 1"));
        assert!(error("4000000000R").contains("limit"));
    }
}
