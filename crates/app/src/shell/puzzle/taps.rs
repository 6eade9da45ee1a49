//! Keys to input, for a hero who reads it only between steps: no tap is lost, and none is doubled.

use std::collections::VecDeque;

use mattock_sim::Input;

use super::manner::Manner;

/// On a board a key must be down this long before it repeats, so that a slow press is still one move.
const BOARD_REPEAT_AFTER: u32 = 16;
/// Typing further ahead than this is taken for a slip.
const MOST_WAITING: usize = 32;
/// These act when they go down, and not while they are held.
const CASTS: Input = Input::ACT.union(Input::TOOL_1);

#[derive(Debug)]
pub(super) struct Taps {
    /// Those that came in the middle of a step, in order.
    waiting: VecDeque<Input>,
    /// The directions that are still down, oldest first, and for how many ticks.
    down: Vec<(Input, u32)>,
    repeat_after: u32,
}

impl Taps {
    pub fn new(manner: Manner) -> Self {
        let repeat_after = if manner.is_board_game { BOARD_REPEAT_AFTER } else { 0 };
        Self { waiting: VecDeque::new(), down: Vec::new(), repeat_after }
    }

    /// A key goes down. With the run key, a direction only turns him.
    pub fn press(&mut self, key: Input, with: Input) {
        let is_direction = (key.dx(), key.dy()) != (0, 0);
        if is_direction {
            self.down.retain(|(known, _)| *known != key);
            self.down.push((key, 0));
        }
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(if is_direction { key | with & Input::RUN } else { key });
        }
    }

    /// Ignores the directions that are down until they are pressed again.
    pub fn let_go(&mut self) {
        self.down.clear();
    }

    /// Takes back the newest tap that has not been played. False if there is none.
    pub fn take_back(&mut self) -> bool {
        self.waiting.pop_back().is_some()
    }

    pub fn clear(&mut self) {
        self.let_go();
        self.waiting.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The input for one tick, after the input `last`. `listening` is whether he is between steps.
    pub fn next(&mut self, held: Input, last: Input, listening: bool) -> Input {
        // A key that turned him must not walk him on if the run key is let go first.
        self.down.retain_mut(|(key, age)| {
            *age = age.saturating_add(1);
            held.contains(*key) && !held.contains(Input::RUN)
        });
        let needs_a_gap = self.waiting.front().is_some_and(|tap| tap.intersects(last & CASTS));
        if !listening || needs_a_gap {
            return Input::empty();
        }
        let repeated = self.down.last().filter(|(_, age)| *age > self.repeat_after).map(|(key, _)| *key);
        self.waiting.pop_front().or(repeated).unwrap_or_default()
    }
}
