//! The pieces that screens are drawn from.

mod ending;
mod keys;

pub(super) use ending::{AFTERMATH_TICKS, Figure};
pub(super) use keys::Key;
use mattock_draw::{Art, Canvas, Colour, Font, Frame, HEIGHT, Style, WIDTH};
use mattock_sim::TICKS_PER_SECOND;

use super::menu::Menu;
use crate::Device;

pub(super) const MIDDLE: i32 = WIDTH / 2;
pub(super) const HEADING: Style = Style::new(Colour::PAPER).centred().scaled(2);
pub(super) const BODY: Style = Style::new(Colour::PAPER).centred();

pub(super) struct Page<'a> {
    pub canvas: &'a mut Canvas,
    pub art: &'a Art,
    pub device: Device,
    pub time: u32,
}

/// Minutes and seconds.
pub(super) fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Page<'_> {
    pub fn write(&mut self, text: &str, at: (i32, i32), style: Style) -> i32 {
        self.art.font.write(self.canvas, text, at, style)
    }

    /// Writes lines from the top down, and returns where the next would go.
    pub fn write_lines(&mut self, lines: &[String], (x, top): (i32, i32), style: Style) -> i32 {
        lines.iter().fold(top, |y, line| {
            self.write(line, (x, y), style);
            y + Font::LINE
        })
    }

    /// As much of the text as fits on one line.
    pub fn clipped(&self, text: &str, width: i32) -> String {
        match &self.art.font.wrap(text, width)[..] {
            [whole] => whole.clone(),
            _ => self.art.font.wrap(text, width - self.art.font.width("...")).swap_remove(0) + "...",
        }
    }

    /// 0 and 1 by turns, to make a cursor nod.
    pub fn bob(&self) -> i32 {
        (self.time / 16 % 2) as i32
    }

    /// Dots that come and go, to show that work goes on.
    pub fn dots(&self) -> &'static str {
        &"..."[..(self.time / 12 % 4) as usize]
    }

    pub fn dim(&mut self, amount: u32) {
        self.canvas.tint((0, 0), (WIDTH, HEIGHT), Colour::INK, amount);
    }

    /// Stands a picture on a point, at so many halves of its size.
    pub fn stand(&mut self, picture: Option<&Frame>, (x, y): (i32, i32), halves: i32) {
        if let Some(picture) = picture {
            let size = (picture.width * halves / 2, picture.height * halves / 2);
            self.canvas.draw_stretched(picture, (x - size.0 / 2, y - size.1), size, false, |colour| colour);
        }
    }

    pub fn notice(&mut self, text: &str) {
        let lines = self.art.font.wrap(text, WIDTH - 40);
        self.canvas.panel((12, 20), (WIDTH - 24, lines.len() as i32 * Font::LINE + 8));
        self.write_lines(&lines, (MIDDLE, 26), Style::new(Colour::ALARM).centred());
    }

    pub fn pause(&mut self, menu: &Menu<impl Copy>, controls: &[Key<'_>]) {
        self.dim(110);
        self.canvas.panel((MIDDLE - 170, 60), (340, 150));
        self.footer(&[("M", "Mute"), ("F11", "Full screen")]);
        self.write("Paused", (MIDDLE - 92, 80), HEADING);
        menu.draw(self, (MIDDLE - 92, 112));
        self.canvas.fill((MIDDLE - 14, 72), (1, 126), Colour::PANEL);
        self.key_table(controls, (MIDDLE + 48, 137 - 6 * controls.len() as i32));
    }
}
