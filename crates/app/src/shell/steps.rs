//! Input for a puzzle, where every tap is one step and one wrong step can lose.

use std::collections::VecDeque;

use mattock_sim::Input;

/// A key must be down this long before it repeats, so that a slow press is still one step.
const REPEAT_AFTER: u32 = 16;
/// Typing further ahead than this is taken for a slip.
const MOST_WAITING: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Steps {
    /// Taps that came in the middle of a step, in order.
    waiting: VecDeque<Input>,
    /// The direction pressed last, and how many ticks ago.
    latest: (Input, u32),
}

impl Steps {
    pub fn press(&mut self, direction: Input) {
        self.latest = (direction, 0);
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(direction);
        }
    }

    /// Takes back the newest tap that has not been played. False if there is none.
    pub fn cancel(&mut self) -> bool {
        self.latest.0 = Input::empty();
        self.waiting.pop_back().is_some()
    }

    /// The input for one tick. `listening` is whether the hero is between steps.
    pub fn next(&mut self, held: Input, listening: bool) -> Input {
        let (direction, age) = &mut self.latest;
        *age = age.saturating_add(1);
        let repeated = (*age > REPEAT_AFTER).then_some(*direction & held);
        listening.then(|| self.waiting.pop_front().or(repeated)).flatten().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps taken in a second by a hero whose step is nine ticks, with a key held for the first few.
    fn taken(steps: &mut Steps, held: Input, held_for: u32) -> Vec<Input> {
        let mut busy_until = 0;
        let tick = |tick| {
            let input = steps.next(if tick < held_for { held } else { Input::empty() }, tick >= busy_until);
            (!input.is_empty()).then(|| {
                busy_until = tick + 9;
                input
            })
        };
        (0..60).filter_map(tick).collect()
    }

    #[test]
    fn quick_taps_keep_their_number_and_order() {
        let (mut steps, typed) = (Steps::default(), [Input::DOWN, Input::DOWN, Input::RIGHT, Input::UP]);
        typed.into_iter().chain([Input::LEFT]).for_each(|direction| steps.press(direction));
        assert!(steps.cancel());
        assert_eq!(taken(&mut steps, Input::empty(), 0), typed);
    }

    #[test]
    fn a_slow_press_is_one_step_and_a_long_one_repeats() {
        for (held_for, count) in [(14, 1), (40, 4)] {
            let mut steps = Steps::default();
            steps.press(Input::RIGHT);
            assert_eq!(taken(&mut steps, Input::RIGHT, held_for).len(), count);
        }
    }
}
