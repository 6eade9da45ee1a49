//! What auto-tiling needs of a tile's look.

use std::collections::BTreeMap;

use super::Frame;
use super::sprites::Animation;
use crate::CELL;

/// The poses that only tiles have: an overlay, then trims in the order they are drawn.
pub(super) const PARTS: [&str; 9] =
    ["overlay", "left", "right", "bottom", "top", "bottom-left", "bottom-right", "top-left", "top-right"];

pub(crate) const LEFT: u8 = 1;
pub(crate) const RIGHT: u8 = 2;
pub(crate) const BOTTOM: u8 = 4;
pub(crate) const TOP: u8 = 8;
/// The sides that must be open for each trim of [`PARTS`].
const OPEN_SIDES: [u8; 8] =
    [LEFT, RIGHT, BOTTOM, TOP, BOTTOM | LEFT, BOTTOM | RIGHT, TOP | LEFT, TOP | RIGHT];

/// A texture of one or more tiles each way, in one or more variants, cut into tiles.
#[derive(Debug)]
pub(crate) struct Texture {
    columns: i32,
    rows: i32,
    tiles: Vec<Frame>,
    pub opaque: bool,
}

impl Texture {
    /// None unless the frames are of one size, and that is a whole number of tiles.
    pub fn cut(variants: &[Frame]) -> Option<Self> {
        let (width, height) = variants.first()?.size();
        if width % CELL != 0
            || height % CELL != 0
            || variants.iter().any(|frame| frame.size() != (width, height))
        {
            return None;
        }
        let (columns, rows) = (width / CELL, height / CELL);
        let cut = |frame: &Frame| {
            (0..columns * rows)
                .map(|at| frame.part(at % columns * CELL, at / columns * CELL, CELL))
                .collect::<Vec<_>>()
        };
        Some(Self {
            columns,
            rows,
            tiles: variants.iter().flat_map(cut).collect(),
            opaque: variants.iter().all(Frame::is_opaque),
        })
    }

    /// The part for a cell. `lot` picks the variant for the patch of cells that it is given.
    #[inline]
    pub fn at(&self, x: i32, y: i32, lot: impl Fn(i32, i32) -> u32) -> &Frame {
        let patch = (self.columns * self.rows) as usize;
        let variant =
            lot(x.div_euclid(self.columns), y.div_euclid(self.rows)) as usize % (self.tiles.len() / patch);
        &self.tiles
            [variant * patch + (y.rem_euclid(self.rows) * self.columns + x.rem_euclid(self.columns)) as usize]
    }
}

#[derive(Debug)]
pub(crate) struct TileArt {
    pub fill: Texture,
    pub motion: Option<Animation>,
    pub overlay: Option<Animation>,
    /// Each with the sides that must be open for it to show.
    pub trims: Vec<(u8, Animation)>,
}

impl TileArt {
    pub fn new(fill: Texture, poses: &BTreeMap<&str, Animation>) -> Self {
        let trim = |(part, sides): (&&str, u8)| Some((sides, *poses.get(part)?));
        Self {
            fill,
            motion: poses.get("motion").copied(),
            overlay: poses.get(PARTS[0]).copied(),
            trims: PARTS[1..].iter().zip(OPEN_SIDES).filter_map(trim).collect(),
        }
    }
}
