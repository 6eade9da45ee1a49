//! The one font, which belongs to the engine so that every game can show any message.

use std::collections::BTreeMap;

use mattock_pack::{Files, Node, Problems, Value};

use crate::{Canvas, Colour, Frame};

const SPACE: i32 = 3;
/// More letters than would fit on the screen.
const LONGEST: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub colour: Colour,
    pub scale: i32,
    pub align: Align,
}

impl Style {
    pub const fn new(colour: Colour) -> Self {
        Self { colour, scale: 1, align: Align::Left }
    }

    #[must_use]
    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    #[must_use]
    pub const fn centred(self) -> Self {
        self.aligned(Align::Centre)
    }

    #[must_use]
    pub const fn scaled(self, scale: i32) -> Self {
        Self { scale, ..self }
    }
}

#[derive(Debug)]
pub struct Font {
    glyphs: BTreeMap<char, Frame>,
}

impl Font {
    pub const LINE: i32 = 11;

    pub fn built_in() -> Self {
        let files = Files::from_texts([("font.toml", include_str!("../assets/font.toml"))]);
        let read = |problems: &Problems| {
            let root = Node::parse(&files.sources[0], problems)?;
            let font = Value::new(Some(&root), problems).table().need("font").table();
            let ink = |symbol| Some(if symbol == '#' { Colour::PAPER } else { Colour::CLEAR });
            let glyph = |grid: mattock_pack::Grid<'_>| {
                Frame::new(grid.width, &grid.decode(problems, ink, |_| Default::default()))
            };
            Some(
                font.need("letters")
                    .text()
                    .chars()
                    .zip(font.need("frames").grids().into_iter().map(glyph))
                    .collect(),
            )
        };
        Self { glyphs: Problems::during(read).expect("the built-in font is well formed") }
    }

    /// A glyph for each letter, or none for a space. A letter that the font lacks is spelt in ASCII.
    fn glyphs(&self, text: &str) -> impl Iterator<Item = Option<&Frame>> {
        let spelt = |letter: char| {
            let own = self.glyphs.contains_key(&letter).then_some(letter);
            let spelling = if own.is_some() { "" } else { deunicode::deunicode_char(letter).unwrap_or("?") };
            own.into_iter().chain(spelling.chars())
        };
        text.chars().take(LONGEST).flat_map(spelt).map(|letter| self.glyphs.get(&letter))
    }

    pub fn width(&self, text: &str) -> i32 {
        (self.glyphs(text).map(advance).sum::<i32>() - 1).max(0)
    }

    /// Writes one line with a shadow, and returns its width. `at` is its top, at the aligned end.
    pub fn write(&self, canvas: &mut Canvas, text: &str, at: (i32, i32), style: Style) -> i32 {
        let (scale, width) = (style.scale, self.width(text) * style.scale);
        let left = match style.align {
            Align::Left => at.0,
            Align::Centre => at.0 - width / 2,
            Align::Right => at.0 - width,
        };
        for (dx, dy, colour) in [(scale, scale, Colour::INK), (0, scale, Colour::INK), (0, 0, style.colour)] {
            let mut x = left + dx;
            for glyph in self.glyphs(text) {
                if let Some(glyph) = glyph {
                    canvas.draw_stretched(
                        glyph,
                        (x, at.1 + dy),
                        (glyph.width * scale, glyph.height * scale),
                        false,
                        |_| colour,
                    );
                }
                x += advance(glyph) * scale;
            }
        }
        width
    }

    /// Breaks text into lines no wider than this: at spaces, or anywhere in a word that is too long.
    pub fn wrap(&self, text: &str, width: i32) -> Vec<String> {
        let mut lines = vec![String::new()];
        for letter in text.chars().take(LONGEST) {
            let last = lines.len() - 1;
            lines[last].push(letter);
            if self.width(lines[last].trim_end()) > width {
                let line = &mut lines[last];
                let rest =
                    line.split_off(line.rfind(' ').map_or(line.len() - letter.len_utf8(), |space| space + 1));
                line.truncate(line.trim_end().len());
                lines.push(rest);
            }
        }
        lines
    }
}

fn advance(glyph: Option<&Frame>) -> i32 {
    glyph.map_or(SPACE, |glyph| glyph.width) + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_ascii_character_has_its_own_glyph() {
        let font = Font::built_in();
        assert!(('!'..='~').all(|letter| font.glyphs.contains_key(&letter)));
    }

    #[test]
    fn other_letters_are_spelt_in_ascii() {
        let font = Font::built_in();
        assert_eq!(font.width("größer, it’s"), font.width("grosser, it's"));
    }

    #[test]
    fn wrapping_loses_no_letter_and_overruns_no_line() {
        let (font, text) = (Font::built_in(), "one two three /a/very/long/path/without/any/spaces end");
        let lines = font.wrap(text, 60);
        assert!(lines.iter().all(|line| font.width(line) <= 60), "{lines:?}");
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
