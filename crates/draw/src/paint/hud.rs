//! The HUD: health and counters on the left; area, clock and seed on the right; messages below.

use mattock_sim::TICKS_PER_SECOND;

use crate::scene::Hud;
use crate::{Align, Art, Canvas, Colour, Font, Frame, HUD_HEIGHT, Scene, Style};

const TEXT_TOP: i32 = 5;
const MARGIN: i32 = 5;

pub(super) fn paint(canvas: &mut Canvas, hud: &Hud, scene: &Scene, art: &Art) {
    let (width, height) = canvas.size();
    // Opaque, because a hazard half seen through it would be taken for an icon.
    canvas.fill((0, 0), (width, HUD_HEIGHT), Colour::INK);
    canvas.fill((0, HUD_HEIGHT - 1), (width, 1), Colour::PANEL);

    let mut x = MARGIN;
    if let Some(icon) = &art.hud.hp {
        let colour = if hud.wincing || hud.hp <= 1 { Colour::ALARM } else { Colour::PAPER };
        x = gauge(canvas, art, x, Some(icon), &hud.hp.to_string(), colour);
    }
    for shown in &art.hud.gauges {
        let amount = hud.counters[usize::from(shown.counter.0)];
        let lock = shown.locked_by.map_or(0, |lock| hud.counters[usize::from(lock.0)]);
        let colour = if amount == 0 || lock > 0 { Colour::FAINT } else { Colour::PAPER };
        let figure = match lock {
            _ if shown.badge => String::new(),
            0 => amount.to_string(),
            _ => format!("in {lock}"),
        };
        if !(shown.badge || shown.optional) || amount > 0 {
            x = gauge(canvas, art, x, shown.icon.as_ref(), &figure, colour);
        }
    }
    match &hud.title {
        Some(title) => {
            _ = write_before(
                canvas,
                art,
                width - MARGIN,
                &art.font.wrap(title, width - x - 20)[0],
                Colour::GOLD,
            )
        }
        None => paint_place(canvas, hud, scene, art),
    }

    if let Some((message, slide)) = &hud.banner {
        let lines = art.font.wrap(message, width - 60);
        let size = (
            lines.iter().map(|line| art.font.width(line)).max().unwrap_or(0) + 20,
            lines.len() as i32 * Font::LINE + 8,
        );
        let top = height - 14 - size.1 + slide;
        canvas.panel(((width - size.0) / 2, top), size);
        for (line, y) in lines.iter().zip((top + 6..).step_by(Font::LINE as usize)) {
            art.font.write(canvas, line, (width / 2, y), Style::new(Colour::PAPER).centred());
        }
    }
}

fn paint_place(canvas: &mut Canvas, hud: &Hud, scene: &Scene, art: &Art) {
    let seconds = hud.tick / TICKS_PER_SECOND;
    let (seed, clock) = (format!("Seed {}", hud.seed), format!("{}:{:02}", seconds / 60, seconds % 60));
    let x = write_before(canvas, art, canvas.size().0 - MARGIN, &seed, Colour::FAINT)
        - art.font.width(&clock)
        - 25;
    gauge(canvas, art, x, art.hud.clock.as_ref(), &clock, Colour::PAPER);
    if let Some(scenery) = art.scenery.get(scene.scenery) {
        write_before(canvas, art, x - 10, &format!("{} {}", scenery.title, hud.level), Colour::GOLD);
    }
}

/// Writes text that ends at `x`, and returns where it begins.
fn write_before(canvas: &mut Canvas, art: &Art, x: i32, text: &str, colour: Colour) -> i32 {
    x - art.font.write(canvas, text, (x, TEXT_TOP), Style::new(colour).aligned(Align::Right))
}

/// Draws an icon and a figure, and returns where the next goes.
fn gauge(
    canvas: &mut Canvas,
    art: &Art,
    mut x: i32,
    icon: Option<&Frame>,
    figure: &str,
    colour: Colour,
) -> i32 {
    if let Some(icon) = icon {
        canvas.draw(icon, (x, (HUD_HEIGHT - icon.height) / 2), false);
        x += icon.width + 3;
    }
    x + art.font.write(canvas, figure, (x, TEXT_TOP), Style::new(colour)) + 10
}
