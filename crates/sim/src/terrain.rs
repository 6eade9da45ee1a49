//! The grid of tiles.

use crate::kind::Support;
use crate::space::line_of;
use crate::{Axis, Cell, Fx, KindId, Rect, Rules, TILE, Vec2};

bitflags::bitflags! {
    /// The traits of a tile that movement asks about, packed for speed.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct TileFlags: u8 {
        const SOLID = 1;
        const PLATFORM = 1 << 1;
        const CLIMBABLE = 1 << 2;
        const HARMFUL = 1 << 3;
        const LIQUID = 1 << 4;
    }
}

/// Tiles in reading order, and the things buried in them. Everything outside it is solid.
#[derive(Debug, PartialEq, Eq)]
pub struct Terrain {
    width: i32,
    height: i32,
    tiles: Vec<u8>,
    buried: Vec<(Cell, KindId)>,
}

impl Terrain {
    /// The most columns or rows a level may have.
    pub const MAX_SIDE: i32 = 1024;

    pub fn new(width: i32, height: i32) -> Self {
        Self::filled(width, height, KindId::EMPTY)
    }

    pub fn filled(width: i32, height: i32, tile: KindId) -> Self {
        assert!((1..=Self::MAX_SIDE).contains(&width) && (1..=Self::MAX_SIDE).contains(&height));
        Self { width, height, tiles: vec![tile.0 as u8; (width * height) as usize], buried: Vec::new() }
    }

    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: Vec2::new(self.width * TILE, self.height * TILE) }
    }

    #[inline]
    fn slot(&self, cell: Cell) -> Option<usize> {
        let inside = (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32;
        inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<KindId> {
        self.slot(cell).map(|slot| KindId(self.tiles[slot].into()))
    }

    /// Does nothing outside the grid.
    #[inline]
    pub fn set(&mut self, cell: Cell, tile: KindId) {
        if let Some(slot) = self.slot(cell) {
            self.tiles[slot] = tile.0 as u8;
        }
    }

    pub fn replace_all(&mut self, old: KindId, new: KindId) {
        self.tiles.iter_mut().filter(|tile| **tile == old.0 as u8).for_each(|tile| *tile = new.0 as u8);
    }

    /// One row, as the low bytes of its tiles' ids.
    #[inline]
    pub fn row(&self, y: i32) -> &[u8] {
        &self.tiles[(y * self.width) as usize..][..self.width as usize]
    }

    #[inline]
    pub fn row_mut(&mut self, y: i32) -> &mut [u8] {
        &mut self.tiles[(y * self.width) as usize..][..self.width as usize]
    }

    #[inline]
    pub fn flags(&self, rules: &Rules, cell: Cell) -> TileFlags {
        self.get(cell).map_or(TileFlags::SOLID, |tile| rules.tile_flags(tile))
    }

    #[inline]
    pub fn is_solid(&self, rules: &Rules, cell: Cell) -> bool {
        self.flags(rules, cell).contains(TileFlags::SOLID)
    }

    /// Whether a box is clear of solid tiles.
    #[inline]
    pub fn is_clear(&self, rules: &Rules, rect: Rect) -> bool {
        !rect.cells().any(|cell| self.is_solid(rules, cell))
    }

    /// Whether something filling `rect` has a solid tile all along the side where it needs one.
    pub fn supports(&self, rules: &Rules, rect: Rect, support: Support) -> bool {
        let (mut min, mut max) = (rect.min, rect.max);
        match support {
            Support::Below => (min.y, max.y) = (rect.max.y, rect.max.y + 1),
            Support::Above => (min.y, max.y) = (rect.min.y - 1, rect.min.y),
            Support::Within => {}
        }
        Rect { min, max }.cells().all(|cell| self.is_solid(rules, cell))
    }

    /// How far a box gets of `delta`, if a tile with one of the `blocking` flags stops it. Every
    /// column or row on the way is visited, so no speed can tunnel.
    #[inline]
    pub(crate) fn stop(
        &self,
        rules: &Rules,
        rect: Rect,
        axis: Axis,
        delta: Fx,
        blocking: TileFlags,
    ) -> Option<Fx> {
        let (first, last) = rect.lines(axis.other());
        let blocks = |line| {
            (first..last + 1).any(|across| {
                let cell = if axis == Axis::X { Cell::new(line, across) } else { Cell::new(across, line) };
                self.flags(rules, cell).intersects(blocking)
            })
        };
        if delta > 0 {
            let edge = rect.max[axis];
            let mut lines = line_of(edge - 1) + 1..line_of(edge + delta - 1) + 1;
            lines.find(|&line| blocks(line)).map(|line| line * TILE - edge)
        } else {
            let edge = rect.min[axis];
            let mut lines = line_of(edge + delta)..line_of(edge);
            lines.rfind(|&line| blocks(line)).map(|line| (line + 1) * TILE - edge)
        }
    }

    /// Hides a thing in a tile until the tile is broken.
    #[inline]
    pub fn bury(&mut self, cell: Cell, kind: KindId) {
        self.buried.push((cell, kind));
    }

    pub fn buried(&self) -> &[(Cell, KindId)] {
        &self.buried
    }

    pub(crate) fn unearth(&mut self, cell: Cell) -> Option<KindId> {
        let found = self.buried.iter().position(|(at, _)| *at == cell)?;
        Some(self.buried.swap_remove(found).1)
    }
}

impl Clone for Terrain {
    fn clone(&self) -> Self {
        // Keeps the room for all that was ever buried, so that restoring an earlier state fits.
        let mut buried = Vec::with_capacity(self.buried.capacity());
        buried.extend_from_slice(&self.buried);
        Self { tiles: self.tiles.clone(), buried, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.width, self.height) = (source.width, source.height);
        self.tiles.clone_from(&source.tiles);
        self.buried.clone_from(&source.buried);
    }
}
