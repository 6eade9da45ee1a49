//! A hint's way to win, as the player follows it.
//!
//! Time moves only while one of its steps is being played, so it holds however slowly he goes.

use mattock_sim::{Input, TICKS_PER_SECOND};

use crate::{Advice, Deed};

/// The most steps of a walk that are shown.
const LONGEST_TRAIL: usize = 32;
/// A wait no longer than this passes without being asked for.
const SHORT_WAIT: usize = TICKS_PER_SECOND as usize / 2;

pub(super) struct Way {
    advice: Vec<Advice>,
    done: usize,
    /// Ticks into the next piece of advice, once it has been begun.
    playing: Option<usize>,
}

fn is_short_wait(advice: &Advice) -> bool {
    matches!(advice.deed, Deed::Wait) && advice.inputs.len() <= SHORT_WAIT
}

impl Way {
    pub fn new(advice: Vec<Advice>) -> Self {
        Self { advice, done: 0, playing: None }
    }

    /// The key that takes the next step.
    pub fn key(&self) -> Option<Input> {
        Some(match self.advice.get(self.done)?.deed {
            Deed::Walk(dir) | Deed::Push(dir) => dir.into(),
            Deed::Shoot(_) => Input::ACT,
            Deed::Power(_) => Input::TOOL_1,
            Deed::Wait => Input::RUN,
        })
    }

    pub fn begin(&mut self) {
        self.playing.get_or_insert(0);
    }

    /// The input for this tick, if a step is under way.
    pub fn go_on(&mut self) -> Option<Input> {
        let advice = self.advice.get(self.done)?;
        let tick = self.playing.or(is_short_wait(advice).then_some(0))?;
        self.playing = Some(tick + 1).filter(|&next| next < advice.inputs.len());
        self.done += usize::from(self.playing.is_none());
        advice.inputs.get(tick).copied()
    }

    /// The walk up to the first thing that is more than a walk, and that thing. It ends sooner where
    /// it would come back over itself.
    pub fn trail(&self) -> Vec<&Advice> {
        let mut trail: Vec<&Advice> = Vec::new();
        for advice in
            self.advice[self.done..].iter().filter(|advice| !is_short_wait(advice)).take(LONGEST_TRAIL)
        {
            let has_ended = trail.last().is_some_and(|last| !matches!(last.deed, Deed::Walk(_)));
            if has_ended || trail.iter().any(|earlier| earlier.at == advice.at) {
                break;
            }
            trail.push(advice);
        }
        trail
    }
}
