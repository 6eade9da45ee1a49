//! A short list to choose from, by any device.

use mattock_draw::{Colour, Style};
use mattock_sim::Input;

use super::{Host, Page};
use crate::Control;

/// In a label, marks the choice that the restart key takes at once.
const RESTART_MARK: &str = "[{restart}]";

#[derive(Clone, Debug)]
pub(super) struct Menu<C> {
    /// Each with its label, in which `{jump}` and the like stand for the device's own names.
    choices: Vec<(C, String)>,
    picked: usize,
}

impl<C: Copy> Menu<C> {
    const ROW: i32 = 13;

    pub fn new<'a>(choices: impl IntoIterator<Item = (C, &'a str)>) -> Self {
        let choices = choices.into_iter().map(|(choice, label)| (choice, label.to_owned())).collect();
        Self { choices, picked: 0 }
    }

    #[must_use]
    pub fn starting_on(self, picked: usize) -> Self {
        Self { picked, ..self }
    }

    pub fn height(&self) -> i32 {
        self.choices.len() as i32 * Self::ROW
    }

    pub fn picked(&self) -> C {
        self.choices[self.picked].0
    }

    /// Moves the cursor, or returns what was chosen.
    pub fn press(&mut self, control: Control, host: &mut Host) -> Option<C> {
        let chosen = match control {
            Control::Restart => self.choices.iter().find(|(_, label)| label.ends_with(RESTART_MARK))?.0,
            Control::Confirm | Control::Play(Input::JUMP) => self.picked(),
            Control::Play(input) if input.dy() != 0 => {
                self.picked = step_round(self.picked, input.dy(), self.choices.len());
                host.sound("menu-move");
                return None;
            }
            _ => return None,
        };
        host.sound("menu-pick");
        Some(chosen)
    }

    pub fn draw(&self, page: &mut Page<'_>, (centre, top): (i32, i32)) {
        for (index, (_, label)) in self.choices.iter().enumerate() {
            let (picked, y) = (index == self.picked, top + index as i32 * Self::ROW);
            let style = Style::new(if picked { Colour::GOLD } else { Colour::FAINT }).centred();
            let width = page.write(&page.spell(label), (centre, y), style);
            if picked {
                page.write("→", (centre - width / 2 - 13 + page.bob(), y), Style::new(Colour::GOLD));
            }
        }
    }
}

/// A place in a list that joins up at its ends.
pub(super) fn step_round(place: usize, by: i32, length: usize) -> usize {
    (place as i32 + by).rem_euclid(length as i32) as usize
}
