//! Drawing the shell: title, pause, the card between levels, and the end of a run.

use mattock_draw::{Align, Art, Canvas, Colour, Font, Frame, HEIGHT, Style, WIDTH};
use mattock_sim::{KindId, Observation, Outcome, Pose, Status, TICKS_PER_SECOND};

use super::keys::{controls, spell};
use super::menu::Menu;
use super::{AFTERMATH_TICKS, IRIS_TICKS, Opening, Phase, Shell};
use crate::Device;

const MIDDLE: i32 = WIDTH / 2;
/// How long a run's first level shows the controls.
const HINT_TICKS: u32 = 12 * TICKS_PER_SECOND;
const HEADING: Style = Style::new(Colour::PAPER).centred().scaled(2);
const BODY: Style = Style::new(Colour::PAPER).centred();

/// What every screen draws with.
struct Page<'a> {
    canvas: &'a mut Canvas,
    art: &'a Art,
    seen: Observation<'a>,
    device: Device,
    time: u32,
}

impl Shell {
    pub fn draw(&mut self, device: Device) -> &Canvas {
        let (seen, outcome, ticks) =
            (self.session.game.observe(), self.session.game.outcome(), self.session.ticks);
        let hero = self.session.screen.view.hero_on_screen(seen.world);
        let screen = &mut self.session.screen;
        let canvas = if matches!(self.phase, Phase::Title(_)) {
            screen.bare_frame(&seen)
        } else {
            screen.frame(&seen)
        };
        let mut page = Page { canvas, art: &self.art, seen, device, time: self.time };
        let iris = |open_for: u32| (WIDTH as u32 * open_for.pow(2) / IRIS_TICKS.pow(2)) as i32;
        match &self.phase {
            Phase::Title(menu) => page.title(menu),
            Phase::Playing => {
                if ticks > seen.world.tick && seen.world.tick < IRIS_TICKS {
                    page.canvas.iris(hero, 24 + iris(seen.world.tick));
                }
                let pause = |does: &str| (spell("{pause}", device), does.to_owned());
                if matches!(self.opening, Opening::Watch(_)) {
                    page.footer(&[("Replay".to_owned(), String::new()), pause("Pause")]);
                } else if ticks < HINT_TICKS {
                    let hints = controls(page.art, device).into_iter().take(page.art.hud.hints);
                    page.footer(&hints.chain([pause("More")]).collect::<Vec<_>>());
                }
            }
            Phase::Paused(menu) => page.pause(menu),
            Phase::Leaving => page.canvas.iris(hero, iris(IRIS_TICKS.saturating_sub(self.time))),
            Phase::Arriving => page.level_card(),
            Phase::Over(menu) if outcome == Outcome::Unfinished => page.last_frame(menu),
            Phase::Over(menu) if self.time > AFTERMATH_TICKS => page.ending(menu, outcome, ticks),
            Phase::Over(_) => {}
        }
        if let Some((notice, _)) = &self.notice {
            page.notice(notice);
        }
        page.canvas
    }
}

impl Page<'_> {
    fn write(&mut self, text: &str, at: (i32, i32), style: Style) -> i32 {
        self.art.font.write(self.canvas, text, at, style)
    }

    fn dim(&mut self, amount: u32) {
        self.canvas.tint((0, 0), (WIDTH, HEIGHT), Colour::INK, amount);
    }

    fn menu(&mut self, menu: &Menu, at: (i32, i32)) {
        menu.draw(self.canvas, &self.art.font, at, &spell("{restart}", self.device), self.time);
    }

    /// Stands a picture on a point, at so many halves of its size.
    fn stand(&mut self, picture: Option<&Frame>, (x, y): (i32, i32), halves: i32) {
        if let Some(picture) = picture {
            let size = (picture.width * halves / 2, picture.height * halves / 2);
            self.canvas.draw_stretched(picture, (x - size.0 / 2, y - size.1), size, false, |colour| colour);
        }
    }

    fn key_table(&mut self, rows: &[(String, String)], (gutter, top): (i32, i32)) {
        for ((key, does), y) in rows.iter().zip((top..).step_by(12)) {
            self.write(key, (gutter - 4, y), Style::new(Colour::GOLD).aligned(Align::Right));
            self.write(does, (gutter + 4, y), Style::new(Colour::PAPER));
        }
    }

    fn footer(&mut self, pairs: &[(String, String)]) {
        let font = &self.art.font;
        let width: i32 = pairs.iter().map(|(key, does)| font.width(key) + font.width(does) + 17).sum();
        self.canvas.tint((0, HEIGHT - 13), (WIDTH, 13), Colour::INK, 190);
        let mut x = MIDDLE - width / 2 + 6;
        for (key, does) in pairs {
            x += self.write(key, (x, HEIGHT - 10), Style::new(Colour::GOLD)) + 5;
            x += self.write(does, (x, HEIGHT - 10), Style::new(Colour::PAPER)) + 12;
        }
    }

    fn notice(&mut self, text: &str) {
        let lines = self.art.font.wrap(text, WIDTH - 40);
        self.canvas.panel((12, 20), (WIDTH - 24, lines.len() as i32 * Font::LINE + 8));
        for (line, y) in lines.iter().zip((26..).step_by(Font::LINE as usize)) {
            self.write(line, (MIDDLE, y), Style::new(Colour::ALARM).centred());
        }
    }

    fn title(&mut self, menu: &Menu) {
        self.dim(130);
        self.stand(self.art.hud.title.as_ref(), (MIDDLE, 112), 4);
        self.canvas.panel((MIDDLE - 44, 122), (88, menu.height() + 12));
        self.menu(menu, (MIDDLE, 130));
        let keys = controls(self.art, self.device);
        let (left, right) = keys.split_at(keys.len().div_ceil(2));
        self.canvas.panel((MIDDLE - 160, 178), (320, left.len() as i32 * 12 + 14));
        self.key_table(left, (MIDDLE - 112, 186));
        self.key_table(right, (MIDDLE + 42, 186));
    }

    fn pause(&mut self, menu: &Menu) {
        self.dim(110);
        self.canvas.panel((MIDDLE - 170, 60), (340, 150));
        self.footer(
            &[("M", "Mute"), ("F11", "Full screen")].map(|(key, does)| (key.to_owned(), does.to_owned())),
        );
        self.write("Paused", (MIDDLE - 92, 80), HEADING);
        self.menu(menu, (MIDDLE - 92, 112));
        self.canvas.fill((MIDDLE - 14, 72), (1, 126), Colour::PANEL);
        self.key_table(&controls(self.art, self.device), (MIDDLE + 48, 77));
    }

    fn place(&self) -> String {
        format!("{} {}", self.art.area_title(self.seen.area).unwrap_or("Level"), self.seen.level)
    }

    fn level_card(&mut self) {
        self.dim(256);
        self.write(&self.place(), (MIDDLE, 100), Style { colour: Colour::GOLD, ..HEADING });
        let hero = self.seen.world.hero.map(|hero| self.seen.world[hero].look);
        self.stand(hero.and_then(|hero| self.art.portrait(hero, Pose::Walk, self.time)), (MIDDLE, 166), 4);
    }

    /// The end of a recording that settled nothing, which is left in plain view.
    fn last_frame(&mut self, menu: &Menu) {
        let top = HEIGHT - menu.height() - 14;
        self.canvas.panel((MIDDLE - 80, top), (160, menu.height() + 10));
        self.menu(menu, (MIDDLE, top + 7));
    }

    fn ending(&mut self, menu: &Menu, outcome: Outcome, ticks: u32) {
        let (world, hud) = (self.seen.world, &self.art.hud);
        let chain = match (world.status, world.hero) {
            (Status::Died(cause), Some(hero)) => self.art.pack.tell(&cause, world[hero].kind),
            _ => Vec::new(),
        };
        let (heading, picture) = if outcome == Outcome::Won {
            (hud.victory.as_str(), hud.won.as_ref())
        } else {
            ("You died", hud.died.as_ref())
        };
        let widths: Vec<i32> = chain.iter().map(|(_, words)| self.art.font.width(words).max(24)).collect();
        let chain_width = widths.iter().sum::<i32>() + 16 * (widths.len() as i32 - 1);
        let size = (
            (chain_width + 32).clamp(290, WIDTH),
            96 + if chain.is_empty() { 0 } else { 58 } + menu.height(),
        );
        let mut y = (HEIGHT - size.1) / 2 + 4;

        self.dim((8 * (self.time - AFTERMATH_TICKS).min(12)).min(90));
        self.canvas.panel((MIDDLE - size.0 / 2, y), size);
        self.stand(picture, (MIDDLE, y + 40), 2);
        self.write(heading, (MIDDLE, y + 46), HEADING);
        y += 68;
        if !chain.is_empty() {
            self.chain(&chain, &widths, (MIDDLE - chain_width / 2, y + 34));
            y += 58;
        }
        let seconds = ticks / TICKS_PER_SECOND;
        let counted =
            |slot: usize| format!("{} {}", world.counters[slot], self.art.pack.names.counters[slot]);
        let mut figures: Vec<_> = hud.score.iter().map(|counter| counted(counter.0.into())).collect();
        figures.push(format!("{}:{:02}", seconds / 60, seconds % 60));
        if self.seen.title.is_none() {
            figures.insert(0, self.place());
            figures.push(format!("Seed {}", self.seen.seed));
        }
        let summary = figures.join("    ");
        self.write(&summary, (MIDDLE, y), BODY);
        self.menu(menu, (MIDDLE, y + 20));
    }

    /// Each link as a picture over its words, with arrows between.
    fn chain(&mut self, links: &[(KindId, String)], widths: &[i32], (mut x, floor): (i32, i32)) {
        for (index, ((kind, words), width)) in links.iter().zip(widths).enumerate() {
            let is_victim = index + 1 == links.len();
            // Ten ticks in, a blast is at its biggest.
            let picture = self.art.portrait(*kind, if is_victim { Pose::Dead } else { Pose::Idle }, 10);
            let halves = if picture.is_some_and(|picture| picture.height > 34) { 1 } else { 2 };
            self.stand(picture, (x + width / 2, floor), halves);
            self.write(
                words,
                (x + width / 2, floor + 4),
                Style::new(if is_victim { Colour::ALARM } else { Colour::GOLD }).centred(),
            );
            if !is_victim {
                self.write(">", (x + width + 8, floor + 4), Style::new(Colour::FAINT).centred());
            }
            x += width + 16;
        }
    }
}
