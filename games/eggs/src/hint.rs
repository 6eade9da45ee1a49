//! Hints: the next steps from where the player stands.

use std::sync::Arc;

use mattock_sim::World;
use mattock_solve::steps::Budget;

use crate::{Advice, Answer, Garden, solve};

/// A few seconds.
const WORK: u64 = 6_000_000;
const MEMORY_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// All the rest of a way to win.
    Next(Vec<Advice>),
    Lost,
    Unsure,
}

/// Remembers its last answer, so that a player who follows it is never sent a different way.
pub struct Hinter {
    garden: Arc<Garden>,
    /// With the key of the position before each step.
    last: Vec<(u128, Advice)>,
}

impl Hinter {
    pub fn new(garden: Arc<Garden>) -> Self {
        Self { garden, last: Vec::new() }
    }

    /// For a room or a Sokoban board, between two of the hero's steps.
    pub fn hint(&mut self, world: &World, keep_going: &mut dyn FnMut() -> bool) -> Hint {
        // Whatever key is still down has been let go by the time that the player reads the hint.
        let mut world = world.clone();
        world.edit().input = mattock_sim::Input::empty();
        let key = world.key();
        if self.last.iter().all(|&(known, _)| known != key) {
            let mut keep_going = |_| keep_going();
            let budget = &mut Budget::new(WORK, MEMORY_BYTES, &mut keep_going);
            let answer = self
                .garden
                .sokoban
                .solve_from(&world, budget)
                .unwrap_or_else(|| solve(&self.garden, &world, budget));
            let route = match answer {
                Answer::Solved(route) => route,
                Answer::Unsolvable => return Hint::Lost,
                Answer::GaveUp => return Hint::Unsure,
            };
            let keyed = |step: Advice| {
                let key = world.key();
                step.act.play(&mut world);
                (key, step)
            };
            self.last = route.steps.into_iter().map(keyed).collect();
        }
        Hint::Next(self.last.iter().skip_while(|&&(known, _)| known != key).map(|&(_, step)| step).collect())
    }
}
