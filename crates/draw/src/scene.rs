//! A scene: all that is needed to paint a frame, as plain data in pixels.

use mattock_pack::Layer;
use mattock_sim::{Counters, Dir, Terrain};

use crate::Colour;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprite {
    pub frame: u32,
    /// Its top left in the level, and the size that it is stretched to.
    pub at: (i32, i32),
    pub size: (i32, i32),
    pub layer: Layer,
    pub mirrored: bool,
    pub flashing: bool,
    /// Shows even in the dark.
    pub glowing: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Light {
    pub at: (i32, i32),
    pub radius: i32,
}

/// A line of aim, marked on the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    pub at: (i32, i32),
    pub size: (i32, i32),
    pub dir: Dir,
    pub colour: Colour,
}

/// Words that float in the level.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub text: String,
    pub at: (i32, i32),
}

#[derive(Clone, Debug)]
pub(crate) struct Hud {
    pub hp: i16,
    /// The hero has just been hurt.
    pub wincing: bool,
    pub counters: Counters,
    pub seed: u64,
    pub level: u32,
    /// Shown in place of the area, clock and seed.
    pub title: Option<String>,
    pub tick: u32,
    /// A message, and how many pixels of it have yet to slide into view.
    pub banner: Option<(String, i32)>,
}

#[derive(Clone, Debug)]
pub struct Scene {
    /// Before it is enlarged.
    pub(crate) size: (i32, i32),
    /// How many times the level is enlarged. The HUD never is.
    pub(crate) zoom: i32,
    /// The point of the level at the top left.
    pub(crate) camera: (i32, i32),
    pub(crate) terrain: Terrain,
    /// An index into the art's scenery.
    pub(crate) scenery: usize,
    /// Varies the scattered detail from level to level.
    pub(crate) salt: u32,
    pub(crate) dark: bool,
    /// For tiles that move.
    pub(crate) time: u32,
    pub(crate) beams: Vec<Beam>,
    /// In the order they are drawn.
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) lights: Vec<Light>,
    pub(crate) labels: Vec<Label>,
    pub(crate) hud: Option<Hud>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            size: (crate::WIDTH, crate::HEIGHT),
            zoom: 1,
            camera: (0, 0),
            terrain: Terrain::new(1, 1),
            scenery: 0,
            salt: 0,
            dark: false,
            time: 0,
            beams: Vec::new(),
            sprites: Vec::new(),
            lights: Vec::new(),
            labels: Vec::new(),
            hud: None,
        }
    }
}

impl Scene {
    /// Where a point of the level is in the frame.
    #[inline]
    pub(crate) fn on_screen(&self, (x, y): (i32, i32)) -> (i32, i32) {
        (x - self.camera.0, y - self.camera.1)
    }
}
