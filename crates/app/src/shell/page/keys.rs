//! Controls on screen, by their names on the device in hand.

use mattock_draw::{Align, Colour, HEIGHT, Style, WIDTH};

use super::{MIDDLE, Page};
use crate::Device;

/// Each control, with its name on the keyboard and on a gamepad.
const NAMES: [(&str, &str, &str); 8] = [
    ("{jump}", "Z", "A"),
    ("{act}", "X", "X"),
    ("{run}", "Shift", "RT"),
    ("{tool-1}", "A", "B"),
    ("{tool-2}", "S", "Y"),
    ("{confirm}", "Enter", "A"),
    ("{pause}", "Esc", "Start"),
    ("{restart}", "R", "Back"),
];

/// The keys to press, in which `{jump}` and the like stand for the device's own, and what they do.
pub(in crate::shell) type Key<'a> = (&'a str, &'a str);

impl<'a> Page<'a> {
    /// Text with each `{control}` in it named for the device.
    pub fn spell(&self, text: &str) -> String {
        NAMES.iter().fold(text.to_owned(), |text, &(control, key, button)| {
            text.replace(control, if self.device == Device::Keyboard { key } else { button })
        })
    }

    /// The game's controls.
    pub fn controls(&self) -> Vec<Key<'a>> {
        self.art.hud.controls.iter().take(10).map(|(does, keys)| (keys.as_str(), does.as_str())).collect()
    }

    pub fn key_table(&mut self, rows: &[Key<'_>], (gutter, top): (i32, i32)) {
        for ((key, does), y) in rows.iter().zip((top..).step_by(12)) {
            self.write(&self.spell(key), (gutter - 4, y), Style::new(Colour::GOLD).aligned(Align::Right));
            self.write(does, (gutter + 4, y), Style::new(Colour::PAPER));
        }
    }

    /// A strip along the foot of the frame.
    pub fn footer(&mut self, keys: &[Key<'_>]) {
        let font = &self.art.font;
        let width: i32 =
            keys.iter().map(|(key, does)| font.width(&self.spell(key)) + font.width(does) + 17).sum();
        self.canvas.tint((0, HEIGHT - 13), (WIDTH, 13), Colour::INK, 190);
        let mut x = MIDDLE - width / 2 + 6;
        for (key, does) in keys {
            x += self.write(&self.spell(key), (x, HEIGHT - 10), Style::new(Colour::GOLD)) + 5;
            x += self.write(does, (x, HEIGHT - 10), Style::new(Colour::PAPER)) + 12;
        }
    }

    /// A footer of the few controls to begin with, and the way to the rest.
    pub fn first_controls(&mut self, controls: &[Key<'_>]) {
        let first = controls.iter().copied().take(self.art.hud.hints);
        self.footer(&first.chain([("{pause}", "More")]).collect::<Vec<_>>());
    }
}
