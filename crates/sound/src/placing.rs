//! Where a sound seems to come from.

use kira::{Frame, Panning};
use mattock_sim::{TILE, Vec2};

/// Anything this close is at full volume.
pub const NEAR_TILES: f32 = 3.0;
/// About half a screen.
const WIDEST_TILES: f32 = 14.0;
/// A sound in one ear alone is tiring on headphones.
const WIDEST_PAN: f32 = 0.8;

/// The way from the listener to a sound, in tiles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placing {
    across: f32,
    pub distance: f32,
}

impl Placing {
    pub fn between(listener: Vec2, sound: Vec2) -> Self {
        let tiles = |from, to| (to as f32 - from as f32) / TILE as f32;
        let across = tiles(listener.x, sound.x);
        Self { across, distance: across.hypot(tiles(listener.y, sound.y)) }
    }

    /// For a sound that can be heard up to `reach` tiles away.
    pub fn gain(self, reach: f32) -> f32 {
        ((reach - self.distance) / (reach - NEAR_TILES)).clamp(0.0, 1.0).powi(2)
    }

    /// Shares a gain between the sides.
    pub fn spread(self, gain: f32) -> Frame {
        Frame::from_mono(gain).panned(Panning((self.across / WIDEST_TILES).clamp(-1.0, 1.0) * WIDEST_PAN))
    }
}
