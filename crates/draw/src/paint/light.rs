//! Lighting: worked out on a coarse grid, and smoothed over the pixels.

use mattock_sim::Cell;

use super::terrain::Tiling;
use crate::{CELL, Canvas, Scene};

/// Pixels between grid points.
const STEP: i32 = 8;
/// The gain that leaves a colour as it was drawn.
const PLAIN: i32 = 128;

/// Gains for red, green and blue away from any light, and in full light: cool shade, warm lamps.
const SHADE: [i32; 3] = [106, 106, 120];
const DARKNESS: [i32; 3] = [7, 7, 13];
const LAMPLIGHT: [i32; 3] = [152, 140, 122];
/// What is left of the light, out of 256, at a rock's face, a tile into it, and deeper.
const DEPTHS: [i32; 3] = [256, 186, 132];

#[derive(Debug, Default)]
pub(super) struct Lighting {
    /// For each grid point, from 0 to 256.
    lit: Vec<i32>,
    /// The gains of each channel of each pixel, along the grid rows above and below.
    rows: [Vec<u16>; 2],
    gains: Vec<[u16; 4]>,
    depths: Vec<i32>,
}

impl Lighting {
    pub fn apply(&mut self, canvas: &mut Canvas, scene: &Scene, tiling: &Tiling) {
        // The grid is fixed to the level, so that light does not crawl as the camera moves.
        let origin = (scene.camera.0.div_euclid(CELL) * CELL, scene.camera.1.div_euclid(CELL) * CELL);
        let (skip_x, skip_y) = (scene.camera.0 - origin.0, scene.camera.1 - origin.1);
        let (columns, rows) =
            ((skip_x + scene.size.0 - 1) / STEP + 2, (skip_y + scene.size.1 - 1) / STEP + 2);
        self.shine(scene, origin, columns, rows);
        self.sound_depths(tiling, origin, columns, rows);

        let bytes: &mut [u8] = bytemuck::cast_slice_mut(canvas.pixels_mut());
        let mut lines = (skip_y..).zip(bytes.chunks_exact_mut(scene.size.0 as usize * 4)).peekable();
        self.spread_row(0, columns, scene.dark);
        for row in 1..rows {
            self.rows.swap(0, 1);
            self.spread_row(row, columns, scene.dark);
            while let Some((y, line)) = lines.next_if(|(y, _)| *y < row * STEP) {
                let [above, below] =
                    self.rows.each_ref().map(|gains| &gains[skip_x as usize * 4..][..line.len()]);
                scale_line(line, above, below, (y % STEP) as u16);
            }
        }
    }

    fn shine(&mut self, scene: &Scene, origin: (i32, i32), columns: i32, rows: i32) {
        self.lit.clear();
        self.lit.resize((columns * rows) as usize, 0);
        for light in scene.lights.iter().filter(|light| light.radius > 0) {
            let (x, y, radius) = (light.at.0 - origin.0, light.at.1 - origin.1, light.radius);
            let reach = |centre: i32, count: i32| {
                ((centre - radius) / STEP).max(0)..((centre + radius) / STEP + 1).min(count)
            };
            // A small light is also a faint one.
            let strength = (radius * 5).min(300);
            for row in reach(y, rows) {
                for column in reach(x, columns) {
                    let near = (256
                        - 256 * ((column * STEP - x).pow(2) + (row * STEP - y).pow(2)) / radius.pow(2))
                    .max(0);
                    let lit = &mut self.lit[(row * columns + column) as usize];
                    *lit = (*lit + ((near * near * strength) >> 16)).min(256);
                }
            }
        }
    }

    /// How much light is left at each corner of the tile grid, by how deep in rock it is.
    fn sound_depths(&mut self, tiling: &Tiling, origin: (i32, i32), columns: i32, rows: i32) {
        let first = Cell::new(origin.0 / CELL, origin.1 / CELL);
        let buried = |corner: Cell, reach: i32| {
            (-reach..reach).all(|dy| (-reach..reach).all(|dx| tiling.is_filled(corner.offset(dx, dy))))
        };
        let corners = (0..rows / 2 + 1).flat_map(|y| (0..columns / 2 + 1).map(move |x| first.offset(x, y)));
        self.depths.clear();
        self.depths
            .extend(corners.map(|corner| DEPTHS[(1..=2).take_while(|&reach| buried(corner, reach)).count()]));
    }

    /// Fills the lower of `rows` from one row of the grid.
    fn spread_row(&mut self, row: i32, columns: i32, dark: bool) {
        let (ambient, across) = (if dark { DARKNESS } else { SHADE }, columns / 2 + 1);
        self.gains.clear();
        self.gains.extend((0..columns).map(|column| {
            let corner =
                |dx: i32, dy: i32| self.depths[((row + dy) / 2 * across + (column + dx) / 2) as usize];
            let (depth, lit) = (
                corner(0, 0) + corner(1, 0) + corner(0, 1) + corner(1, 1),
                self.lit[(row * columns + column) as usize],
            );
            let gain =
                |i: usize| (((ambient[i] * 256 + (LAMPLIGHT[i] - ambient[i]) * lit) * depth) >> 18) as u16;
            [gain(0), gain(1), gain(2), PLAIN as u16]
        }));
        self.rows[1].resize((columns - 1) as usize * STEP as usize * 4, 0);
        for (span, ends) in self.rows[1].chunks_exact_mut(STEP as usize * 4).zip(self.gains.windows(2)) {
            for (at, gain) in span.iter_mut().enumerate() {
                *gain = between(ends[0][at % 4], ends[1][at % 4], (at / 4) as u16);
            }
        }
    }
}

#[inline]
fn between(from: u16, to: u16, steps: u16) -> u16 {
    from.wrapping_mul(STEP as u16 - steps).wrapping_add(to.wrapping_mul(steps)) / STEP as u16
}

/// Gains are below 256, so nothing wraps; saying so lets the loop vectorise in every profile.
fn scale_line(line: &mut [u8], above: &[u16], below: &[u16], steps: u16) {
    for ((channel, &above), &below) in line.iter_mut().zip(above).zip(below) {
        *channel =
            (u16::from(*channel).wrapping_mul(between(above, below, steps)) / PLAIN as u16).min(255) as u8;
    }
}
