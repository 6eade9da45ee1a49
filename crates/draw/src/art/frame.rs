//! One picture of a sprite.

use crate::Colour;

/// Only the box that holds ink is stored, both ways round, so that drawing is a plain row loop.
#[derive(Clone, Debug)]
pub struct Frame {
    pub width: i32,
    pub height: i32,
    inked_at: (i32, i32),
    inked_size: (i32, i32),
    pixels: [Vec<Colour>; 2],
}

impl Frame {
    pub(crate) fn new(width: usize, pixels: &[Colour]) -> Self {
        let inked =
            || pixels.iter().enumerate().filter(|(_, pixel)| **pixel != Colour::CLEAR).map(|(at, _)| at);
        let bounds = |line: &dyn Fn(usize) -> usize| {
            inked().map(line).min().unwrap_or(0)..inked().map(line).max().map_or(0, |last| last + 1)
        };
        let (columns, rows) = (bounds(&|at| at % width), bounds(&|at| at / width));
        let cropped = || rows.clone().map(|y| &pixels[y * width..][columns.clone()]);
        Self {
            width: width as i32,
            height: (pixels.len() / width) as i32,
            inked_at: (columns.start as i32, rows.start as i32),
            inked_size: (columns.len() as i32, rows.len() as i32),
            pixels: [
                cropped().flatten().copied().collect(),
                cropped().flat_map(|row| row.iter().rev()).copied().collect(),
            ],
        }
    }

    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height)
    }

    /// Where the ink lands if the frame's top left is at `at`, and its size.
    #[inline]
    pub(crate) fn inked_box(&self, at: (i32, i32), mirrored: bool) -> ((i32, i32), (i32, i32)) {
        let left = if mirrored { self.width - self.inked_at.0 - self.inked_size.0 } else { self.inked_at.0 };
        ((at.0 + left, at.1 + self.inked_at.1), self.inked_size)
    }

    #[inline]
    pub(crate) fn inked_row(&self, y: usize, mirrored: bool) -> &[Colour] {
        &self.pixels[usize::from(mirrored)][y * self.inked_size.0 as usize..][..self.inked_size.0 as usize]
    }

    pub(crate) fn pixel(&self, x: i32, y: i32) -> Colour {
        let (x, y) = (x - self.inked_at.0, y - self.inked_at.1);
        let inside = (0..self.inked_size.0).contains(&x) && (0..self.inked_size.1).contains(&y);
        if inside { self.inked_row(y as usize, false)[x as usize] } else { Colour::CLEAR }
    }

    /// Whether nothing shows through it.
    pub(crate) fn is_opaque(&self) -> bool {
        self.inked_size == self.size() && self.pixels[0].iter().all(|pixel| pixel.is_opaque())
    }

    /// The square of this side whose top left is at `(x, y)`.
    pub(crate) fn part(&self, x: i32, y: i32, side: i32) -> Self {
        let pixels: Vec<_> = (0..side * side).map(|at| self.pixel(x + at % side, y + at / side)).collect();
        Self::new(side as usize, &pixels)
    }
}
