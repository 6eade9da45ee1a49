//! The CPU renderer: world to scene to pixels, the same for a window, a PNG or a GIF.
//!
//! A [`View`] watches a game tick by tick and keeps what is only for show: the camera, animation,
//! particles and shake. It makes a [`Scene`], plain data that says what is where, and a [`Painter`]
//! turns that into pixels. This crate knows no window and no game, and never changes a world.
//!
//! ```
//! use mattock_draw::{Canvas, Colour, Font, Style};
//!
//! let mut canvas = Canvas::new(40, 12);
//! Font::built_in().write(&mut canvas, "Hello", (1, 1), Style::new(Colour::PAPER));
//! assert!(canvas.pixels().contains(&Colour::PAPER));
//! ```

mod art;
mod canvas;
mod export;
mod font;
mod paint;
mod scene;
mod view;

use std::sync::Arc;

pub use art::{Art, Frame, HudArt};
pub use canvas::{Canvas, Colour};
pub use export::{GifWriter, write_png};
pub use font::{Align, Font, Style};
use mattock_sim::Observation;
pub use paint::Painter;
pub use scene::Scene;
pub use view::View;

pub const WIDTH: i32 = 480;
pub const HEIGHT: i32 = 270;
/// The strip at the top of the frame, which the level starts below.
const HUD_HEIGHT: i32 = 17;
/// The width of the strip that a small level leaves free on each side.
pub const SIDEBAR: i32 = 124;
/// The side of a tile, in pixels.
pub const CELL: i32 = 16;

/// A view, a scene and a painter together, for callers that just want pictures of a game.
pub struct Screen {
    pub view: View,
    pub scene: Scene,
    painter: Painter,
}

impl Screen {
    /// Starts watching a level from where it stands.
    pub fn new(art: &Arc<Art>, seen: &Observation<'_>) -> Self {
        Self {
            view: View::new(art.clone(), seen),
            scene: Scene::default(),
            painter: Painter::new(art.clone()),
        }
    }

    /// What the player sees.
    pub fn frame(&mut self, seen: &Observation<'_>) -> &mut Canvas {
        self.view.compose(seen, &mut self.scene);
        self.painter.paint(&self.scene)
    }

    /// What the player sees, less the HUD.
    pub fn bare_frame(&mut self, seen: &Observation<'_>) -> &mut Canvas {
        self.view.compose(seen, &mut self.scene);
        self.scene.hud = None;
        self.painter.paint(&self.scene)
    }

    /// A frame with the whole level in a square about `centre`, enlarged or shrunk by a whole number.
    pub fn preview(&mut self, seen: &Observation<'_>, centre: (i32, i32), side: i32) -> Canvas {
        let shrink = self.view.compose_preview(seen, centre, side, &mut self.scene);
        self.painter.paint(&self.scene).shrunk(shrink)
    }

    /// The whole level, lit.
    pub fn map(&mut self, seen: &Observation<'_>) -> &mut Canvas {
        self.view.compose_map(seen, &mut self.scene);
        self.painter.paint(&self.scene)
    }
}
