//! A short list to choose from, by any device.

use mattock_draw::{Canvas, Colour, Font, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Play,
    Resume,
    NewRun,
    SameSeed,
    WatchAgain,
    Retry,
    Next,
    Previous,
    Title,
    Quit,
}

impl Choice {
    fn label(self) -> &'static str {
        match self {
            Self::Play => "Play",
            Self::Resume => "Resume",
            Self::NewRun => "New run",
            Self::SameSeed => "Same seed again",
            Self::WatchAgain => "Watch from the start",
            Self::Retry => "Start again",
            Self::Next => "Next puzzle",
            Self::Previous => "Previous puzzle",
            Self::Title => "Back to the title",
            Self::Quit => "Quit",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Menu {
    choices: &'static [Choice],
    picked: usize,
}

impl Menu {
    pub const ROW: i32 = 13;

    pub fn new(choices: &'static [Choice]) -> Self {
        Self { choices, picked: 0 }
    }

    pub fn height(&self) -> i32 {
        self.choices.len() as i32 * Self::ROW
    }

    pub fn picked(&self) -> Choice {
        self.choices[self.picked]
    }

    /// The choice that the restart key takes at once.
    pub fn restart(&self) -> Option<Choice> {
        self.choices
            .iter()
            .copied()
            .find(|choice| matches!(choice, Choice::NewRun | Choice::WatchAgain | Choice::Retry))
    }

    pub fn step(&mut self, by: i32) {
        self.picked = (self.picked as i32 + by).rem_euclid(self.choices.len() as i32) as usize;
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        font: &Font,
        (centre, top): (i32, i32),
        restart_key: &str,
        time: u32,
    ) {
        for (&choice, y) in self.choices.iter().zip((top..).step_by(Self::ROW as usize)) {
            let picked = choice == self.picked();
            let label = if self.restart() == Some(choice) {
                format!("{} [{restart_key}]", choice.label())
            } else {
                choice.label().to_owned()
            };
            let width = font.write(
                canvas,
                &label,
                (centre, y),
                Style::new(if picked { Colour::GOLD } else { Colour::FAINT }).centred(),
            );
            if picked {
                font.write(
                    canvas,
                    "→",
                    (centre - width / 2 - 13 + (time / 16 % 2) as i32, y),
                    Style::new(Colour::GOLD),
                );
            }
        }
    }
}
