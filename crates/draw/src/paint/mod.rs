//! Scene to pixels.

mod hud;
mod light;
mod terrain;

use std::sync::Arc;

use light::Lighting;
use mattock_pack::Layer;
use terrain::Tiling;

use crate::scene::Sprite;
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
        if let Some(hud) = &scene.hud {
            hud::paint(canvas, hud, scene, art);
        }
        canvas
    }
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
