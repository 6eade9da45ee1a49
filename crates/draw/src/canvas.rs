//! Pixels, and the few ways of putting them down. Everything is clipped.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::Frame;

/// Red, green, blue and alpha bytes, in that order in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Colour(u32);

impl Colour {
    pub const CLEAR: Self = Self(0);
    /// In a tile's corner, shows the backdrop again.
    pub(crate) const ERASE: Self = Self(u32::from_ne_bytes([1, 0, 0, 0]));

    // The interface's own colours, which are the same in every game.
    pub const INK: Self = Self::rgb(0x14, 0x0c, 0x1c);
    pub const PANEL: Self = Self::rgb(0x27, 0x20, 0x36);
    pub const EDGE: Self = Self::rgb(0x56, 0x54, 0x70);
    pub const FAINT: Self = Self::rgb(0xa0, 0xa8, 0xc0);
    pub const PAPER: Self = Self::rgb(0xff, 0xf8, 0xec);
    pub const GOLD: Self = Self::rgb(0xf7, 0xb3, 0x2b);
    pub const ALARM: Self = Self::rgb(0xf0, 0x52, 0x4a);

    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_ne_bytes([red, green, blue, 255]))
    }

    #[inline]
    pub fn channels(self) -> [u8; 4] {
        self.0.to_ne_bytes()
    }

    #[inline]
    pub(crate) fn is_opaque(self) -> bool {
        self.0 & u32::from_ne_bytes([0, 0, 0, 255]) != 0
    }

    /// `amount` 256ths of the way to another colour.
    #[inline]
    pub fn towards(self, other: Self, amount: u32) -> Self {
        const LANES: u32 = 0x00ff_00ff;
        let mix = |shift: u32| {
            ((self.0 >> shift & LANES) * (256 - amount) + (other.0 >> shift & LANES) * amount) >> 8 & LANES
        };
        Self(mix(0) | mix(8) << 8)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Canvas {
    width: i32,
    height: i32,
    pixels: Vec<Colour>,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, pixels: vec![Colour::INK; (width * height) as usize] }
    }

    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height)
    }

    /// In reading order.
    pub fn pixels(&self) -> &[Colour] {
        &self.pixels
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [Colour] {
        &mut self.pixels
    }

    /// As RGBA.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// Calls `paint` with each visible row of a box, and which row and columns of the box that is.
    #[inline]
    pub(crate) fn each_row(
        &mut self,
        (x, y): (i32, i32),
        (width, height): (i32, i32),
        mut paint: impl FnMut(&mut [Colour], usize, Range<usize>),
    ) {
        let (left, right) = (x.max(0), (x + width).min(self.width));
        if left < right {
            for row in y.max(0)..(y + height).min(self.height) {
                let pixels =
                    &mut self.pixels[(row * self.width + left) as usize..][..(right - left) as usize];
                paint(pixels, (row - y) as usize, (left - x) as usize..(right - x) as usize);
            }
        }
    }

    pub fn fill(&mut self, at: (i32, i32), size: (i32, i32), colour: Colour) {
        self.each_row(at, size, |row, _, _| row.fill(colour));
    }

    /// Moves a box `amount` 256ths of the way to a colour.
    pub fn tint(&mut self, at: (i32, i32), size: (i32, i32), colour: Colour, amount: u32) {
        self.each_row(at, size, |row, _, _| {
            row.iter_mut().for_each(|pixel| *pixel = pixel.towards(colour, amount))
        });
    }

    /// Draws a frame with its top left at `at`.
    #[inline]
    pub fn draw(&mut self, frame: &Frame, at: (i32, i32), mirrored: bool) {
        let (at, size) = frame.inked_box(at, mirrored);
        self.each_row(at, size, |row, y, columns| {
            for (pixel, &ink) in row.iter_mut().zip(&frame.inked_row(y, mirrored)[columns]) {
                *pixel = if ink.is_opaque() { ink } else { *pixel };
            }
        });
    }

    /// Draws a frame stretched to any size, passing each of its colours through `recolour`.
    pub fn draw_stretched(
        &mut self,
        frame: &Frame,
        at: (i32, i32),
        size: (i32, i32),
        mirrored: bool,
        recolour: impl Fn(Colour) -> Colour,
    ) {
        let sample = |at: usize, from: i32, to: i32| (2 * at as i32 + 1) * from / (2 * to);
        self.each_row(at, size, |row, y, columns| {
            for (pixel, x) in row.iter_mut().zip(columns) {
                let x = sample(x, frame.width, size.0);
                let ink = frame
                    .pixel(if mirrored { frame.width - 1 - x } else { x }, sample(y, frame.height, size.1));
                if ink.is_opaque() {
                    *pixel = recolour(ink);
                }
            }
        });
    }

    /// A dark, slightly clear box with a rim and cut corners.
    pub fn panel(&mut self, (x, y): (i32, i32), (width, height): (i32, i32)) {
        self.tint((x + 1, y + 1), (width - 2, height - 2), Colour::INK, 228);
        self.rim((x, y), (width, height), Colour::EDGE);
    }

    /// The edge of a box, with cut corners.
    pub fn rim(&mut self, (x, y): (i32, i32), (width, height): (i32, i32), colour: Colour) {
        for edge in [y, y + height - 1] {
            self.fill((x + 1, edge), (width - 2, 1), colour);
        }
        for edge in [x, x + width - 1] {
            self.fill((edge, y + 1), (1, height - 2), colour);
        }
    }

    /// Blacks out all but a circle.
    pub fn iris(&mut self, (x, y): (i32, i32), radius: i32) {
        for row in 0..self.height {
            let half = (radius.pow(2) - (row - y).pow(2)).max(0).isqrt();
            self.fill((0, row), (x - half, 1), Colour::INK);
            self.fill((x + half, row), (self.width - x - half, 1), Colour::INK);
        }
    }

    /// Takes on another's size and pixels.
    pub fn copy(&mut self, other: &Self) {
        (self.width, self.height) = other.size();
        self.pixels.clone_from(&other.pixels);
    }

    /// Each square of this side as one pixel, of its average colour.
    pub(crate) fn shrunk(&self, scale: i32) -> Self {
        let (width, height) = (self.width / scale, self.height / scale);
        let average = |at: i32| {
            let corner = at / width * scale * self.width + at % width * scale;
            let rows =
                (0..scale).map(|y| &self.pixels[(corner + y * self.width) as usize..][..scale as usize]);
            let sums = rows.flatten().fold([0; 3], |sums, pixel| {
                std::array::from_fn(|channel| sums[channel] + i32::from(pixel.channels()[channel]))
            });
            let [red, green, blue] = sums.map(|sum| (sum / scale.pow(2)) as u8);
            Colour::rgb(red, green, blue)
        };
        Self { width, height, pixels: (0..width * height).map(average).collect() }
    }

    /// Each pixel as a square of this side.
    pub fn enlarged(&self, scale: i32) -> Self {
        let widen = |row: &[Colour]| {
            row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, scale as usize)).collect::<Vec<_>>()
        };
        let pixels = self
            .pixels
            .chunks(self.width as usize)
            .flat_map(|row| widen(row).repeat(scale as usize))
            .collect();
        Self { width: self.width * scale, height: self.height * scale, pixels }
    }
}
