//! The screen at the end of play: what happened, why, and what to do next.

use mattock_draw::{Colour, Font, HEIGHT, Style, WIDTH};
use mattock_sim::{KindId, Outcome, Pose, Status, World};

use super::{BODY, HEADING, MIDDLE, Menu, Page};

/// The end is seen before its screen covers it, and a key pressed too late picks nothing.
pub(in crate::shell) const AFTERMATH_TICKS: u32 = 60;
/// Between figures, and between the links of a chain.
const GAP: i32 = 16;
const CHAIN_HEIGHT: i32 = 58;

/// Part of the summing up.
pub(in crate::shell) struct Figure {
    pub text: String,
    /// Goes beneath it.
    pub note: Option<(String, Colour)>,
}

/// The width of a row of things with gaps between.
fn span(widths: &[i32]) -> i32 {
    widths.iter().sum::<i32>() + GAP * (widths.len() as i32 - 1)
}

impl Page<'_> {
    /// The end of a recording that settled nothing, which is left in plain view.
    pub fn last_frame(&mut self, menu: &Menu<impl Copy>) {
        let top = HEIGHT - menu.height() - 14;
        self.canvas.panel((MIDDLE - 80, top), (160, menu.height() + 10));
        menu.draw(self, (MIDDLE, top + 7));
    }

    /// `age` is how many ticks it has been up.
    pub fn ending(
        &mut self,
        world: &World,
        outcome: Outcome,
        figures: &[Figure],
        menu: &Menu<impl Copy>,
        age: u32,
    ) {
        let (hud, font) = (&self.art.hud, &self.art.font);
        let chain = match (world.status, world.hero) {
            (Status::Died(cause), Some(hero)) => self.art.pack.tell(&cause, world[hero].kind),
            _ => Vec::new(),
        };
        let (heading, picture) = if outcome == Outcome::Won {
            (hud.victory.as_str(), hud.won.as_ref())
        } else {
            ("You died", hud.died.as_ref())
        };
        let link_widths: Vec<_> = chain.iter().map(|(_, words)| font.width(words).max(24)).collect();
        let width_of = |Figure { text, note }: &Figure| {
            font.width(text).max(note.as_ref().map_or(0, |(note, _)| font.width(note)))
        };
        let figure_widths: Vec<_> = figures.iter().map(width_of).collect();
        let chain_height = if chain.is_empty() { 0 } else { CHAIN_HEIGHT };
        let figure_lines = figures.iter().map(|figure| 1 + i32::from(figure.note.is_some())).max();
        let figures_height = figure_lines.map_or(0, |lines| lines * Font::LINE + 9);
        let size = (
            (span(&link_widths).max(span(&figure_widths)) + 40).clamp(200, WIDTH),
            76 + chain_height + figures_height + menu.height(),
        );
        let top = (HEIGHT - size.1) / 2 + 4;

        self.dim((8 * age.min(12)).min(90));
        self.canvas.panel((MIDDLE - size.0 / 2, top), size);
        self.stand(picture, (MIDDLE, top + 40), 2);
        self.write(heading, (MIDDLE, top + 46), HEADING);
        self.chain(&chain, &link_widths, top + 102);
        self.figures(figures, &figure_widths, top + 68 + chain_height);
        menu.draw(self, (MIDDLE, top + 68 + chain_height + figures_height));
    }

    fn figures(&mut self, figures: &[Figure], widths: &[i32], top: i32) {
        let mut x = MIDDLE - span(widths) / 2;
        for (Figure { text, note }, width) in figures.iter().zip(widths) {
            self.write(text, (x + width / 2, top), BODY);
            if let Some((note, colour)) = note {
                self.write(note, (x + width / 2, top + Font::LINE), Style::new(*colour).centred());
            }
            x += width + GAP;
        }
    }

    /// Each link as a picture over its words, with arrows between.
    fn chain(&mut self, links: &[(KindId, String)], widths: &[i32], floor: i32) {
        let mut x = MIDDLE - span(widths) / 2;
        for (index, ((kind, words), width)) in links.iter().zip(widths).enumerate() {
            let is_victim = index + 1 == links.len();
            // Ten ticks in, a blast is at its biggest.
            let picture = self.art.portrait(*kind, if is_victim { Pose::Dead } else { Pose::Idle }, 10);
            let halves = if picture.is_some_and(|picture| picture.height > 34) { 1 } else { 2 };
            self.stand(picture, (x + width / 2, floor), halves);
            let colour = if is_victim { Colour::ALARM } else { Colour::GOLD };
            self.write(words, (x + width / 2, floor + 4), Style::new(colour).centred());
            if !is_victim {
                self.write(">", (x + width + GAP / 2, floor + 4), Style::new(Colour::FAINT).centred());
            }
            x += width + GAP;
        }
    }
}
