//! The one interface through which windows, replays and bots see any game.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Input, Status, World};

crate::named! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Outcome { Unfinished = "unfinished", Won = "won", Died = "died" }
}

/// The outcome of a game of one level.
impl From<Status> for Outcome {
    fn from(status: Status) -> Self {
        match status {
            Status::Playing => Self::Unfinished,
            Status::Left => Self::Won,
            Status::Died(_) => Self::Died,
        }
    }
}

/// What the hero takes from one level to the next. It is stored, so it speaks in names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunState {
    pub hp: i16,
    pub counters: BTreeMap<String, i32>,
    /// The kind in his hands.
    pub held: Option<String>,
}

/// Everything that decides a run, besides the rules and the inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub seed: u64,
    /// From 1.
    pub level: u32,
    /// With none, the hero starts as the pack says.
    pub run: Option<RunState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outside: Option<OutsideLevel>,
}

/// A level from a player's own file. A replay carries it, so that it does not need the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutsideLevel {
    pub title: String,
    /// The name of the way that `text` is written, which its game knows.
    pub notation: String,
    pub text: String,
}

impl Start {
    pub fn new(seed: u64, level: u32) -> Self {
        Self { seed, level, run: None, outside: None }
    }
}

/// Why a game cannot begin as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StartError(pub String);

/// What can be seen of a game.
#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub world: &'a World,
    pub seed: u64,
    pub level: u32,
    /// A level that was drawn has a title, where a generated one has its seed.
    pub title: Option<&'a str>,
    /// The pack's name for the area, which decides its backdrop and music.
    pub area: &'a str,
    pub dark: bool,
    /// What the player is told as the level opens, in order.
    pub messages: &'a [Arc<str>],
}

pub trait Game {
    /// Begins a new run, whatever came before.
    fn start(&mut self, start: &Start) -> Result<(), StartError>;

    /// Advances one tick. The world carries on after the outcome is settled, which it then stays.
    fn step(&mut self, input: Input);

    fn observe(&self) -> Observation<'_>;

    fn outcome(&self) -> Outcome;

    /// A hash of the gameplay tables: the same only for games that play alike.
    fn fingerprint(&self) -> u64;
}
