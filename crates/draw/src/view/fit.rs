//! How a drawn level sits in the frame: how far it is enlarged, and what is left either side.

use mattock_sim::{Cell, Observation, World};

use super::camera::level_size;
use crate::{CELL, HEIGHT, HUD_HEIGHT, SIDEBAR, WIDTH};

/// The frame divides by every number up to this.
const MOST_ZOOM: i32 = 3;
/// Kept clear above and below, and at the sides, for a line of text and the edge of the wall.
const CLEARANCE: (i32, i32) = (4, 13);

/// The size of what must be seen. An unbroken outer wall need not be, as it is carried on for ever.
pub(super) fn extent(world: &World) -> (i32, i32) {
    let (columns, rows) = (world.terrain.width(), world.terrain.height());
    let ends = (0..columns).flat_map(|x| [Cell::new(x, 0), Cell::new(x, rows - 1)]);
    let sides = (0..rows).flat_map(|y| [Cell::new(0, y), Cell::new(columns - 1, y)]);
    let is_walled = ends.chain(sides).all(|cell| world.terrain.is_solid(world.rules(), cell));
    let ((width, height), wall) = (level_size(world), if is_walled { 2 * CELL } else { 0 });
    ((width - wall).max(CELL), (height - wall).max(CELL))
}

/// The most that a level can be enlarged within a box, and at least 1.
pub(super) fn zoom_within(world: &World, (wide, tall): (i32, i32)) -> i32 {
    let (width, height) = extent(world);
    (wide / width).min(tall / height).clamp(1, MOST_ZOOM)
}

/// Only a drawn level is enlarged, and one with something to say leaves room beside it for that.
pub(super) fn zoom(seen: &Observation<'_>) -> i32 {
    let aside = if seen.messages.is_empty() { CLEARANCE.0 } else { SIDEBAR };
    let space = (WIDTH - 2 * aside, HEIGHT - HUD_HEIGHT - 2 * CLEARANCE.1);
    seen.title.map_or(1, |_| zoom_within(seen.world, space))
}
