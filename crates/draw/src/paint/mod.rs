//! Scene to pixels.

mod hud;
mod light;
mod terrain;

use std::sync::Arc;

use light::Lighting;
use mattock_pack::Layer;
use mattock_sim::Axis;
use terrain::Tiling;

use crate::scene::{Beam, Sprite};
use crate::{Art, Canvas, Colour, Scene, Style};

/// Keeps its buffers from frame to frame.
#[derive(Debug)]
pub struct Painter {
    art: Arc<Art>,
    canvas: Canvas,
    tiling: Tiling,
    lighting: Lighting,
}

impl Painter {
    pub fn new(art: Arc<Art>) -> Self {
        Self { art, canvas: Canvas::default(), tiling: Tiling::default(), lighting: Lighting::default() }
    }

    pub fn paint(&mut self, scene: &Scene) -> &mut Canvas {
        let Self { art, canvas, tiling, lighting } = self;
        if canvas.size() != scene.size {
            *canvas = Canvas::new(scene.size.0, scene.size.1);
        }
        let sprites = |canvas: &mut Canvas, wanted: fn(&Sprite) -> bool| {
            scene
                .sprites
                .iter()
                .filter(|sprite| wanted(sprite))
                .for_each(|sprite| draw_sprite(canvas, sprite, scene, art));
        };
        tiling.survey(scene, art);
        tiling.paint_backdrop(canvas, scene, art);
        sprites(canvas, |sprite| sprite.layer == Layer::Back);
        tiling.paint_tiles(canvas, scene, art);
        scene.beams.iter().for_each(|beam| draw_beam(canvas, beam, scene));
        sprites(canvas, |sprite| sprite.layer != Layer::Back && !sprite.glowing);
        lighting.apply(canvas, scene, tiling);
        sprites(canvas, |sprite| sprite.glowing);
        for label in &scene.labels {
            art.font.write(
                canvas,
                &label.text,
                scene.on_screen(label.at),
                Style::new(Colour::GOLD).centred(),
            );
        }
        if scene.zoom > 1 {
            *canvas = canvas.enlarged(scene.zoom);
        }
        if let Some(hud) = &scene.hud {
            hud::paint(canvas, hud, scene, art);
        }
        canvas
    }
}

/// A dark band with dashes that run along it, so that it does not rely on its colour.
fn draw_beam(canvas: &mut Canvas, beam: &Beam, scene: &Scene) {
    const SPACING: i32 = 8;
    let ((x, y), upright) = (scene.on_screen(beam.at), beam.dir.axis() == Axis::Y);
    let (length, middle) =
        if upright { (beam.size.1, beam.size.0 / 2) } else { (beam.size.0, beam.size.1 / 2) };
    let mut band = |from: i32, to: i32, half_width: i32, colour, amount| {
        let (along, long) = (from.max(0), to.min(length) - from.max(0));
        let (at, size) = if upright {
            ((x + middle - half_width, y + along), (2 * half_width, long))
        } else {
            ((x + along, y + middle - half_width), (long, 2 * half_width))
        };
        if long > 0 {
            canvas.tint(at, size, colour, amount);
        }
    };
    band(0, length, 3, Colour::INK, 130);
    band(0, length, 2, beam.colour, 70);
    let phase = ((scene.time / 4) as i32 * beam.dir.sign()).rem_euclid(SPACING);
    (phase - SPACING..length).step_by(SPACING as usize).for_each(|at| band(at, at + 4, 1, beam.colour, 256));
}

fn draw_sprite(canvas: &mut Canvas, sprite: &Sprite, scene: &Scene, art: &Art) {
    let (frame, at) = (art.frame(sprite.frame), scene.on_screen(sprite.at));
    if sprite.size == frame.size() && !sprite.flashing {
        canvas.draw(frame, at, sprite.mirrored);
    } else {
        let white = if sprite.flashing { 200 } else { 0 };
        canvas.draw_stretched(frame, at, sprite.size, sprite.mirrored, |colour| {
            colour.towards(Colour::PAPER, white)
        });
    }
}
