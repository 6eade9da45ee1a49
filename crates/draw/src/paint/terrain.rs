//! The backdrop, and auto-tiled terrain.

use mattock_pack::Layer;
use mattock_sim::{Cell, KindId};

use crate::art::tiles::{BOTTOM, LEFT, RIGHT, TOP, TileArt};
use crate::{Art, CELL, Canvas, Colour, Frame, Scene};

/// Cells surveyed beyond the frame, for trims that overhang into it and for the depth of rock.
const MARGIN: i32 = 3;
/// The backdrop is divided into plots of this many pixels, some of which get one detail each.
const PLOT: (i32, i32) = (80, 64);
/// The bands of shadow that solid tiles cast: how far each reaches, and how dark it is.
const SHADOWS: [(i32, u32); 2] = [(6, 70), (3, 80)];
/// How fast a path darkens as it leaves the map, and how far, in 256ths.
const DUSK_A_PIXEL: u32 = 4;
const DEEPEST_DUSK: u32 = 200;

/// A fixed random number for a place.
#[inline]
fn lot(x: i32, y: i32, salt: u32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77) ^ salt;
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 12
}

#[derive(Debug, Default)]
pub(super) struct Tiling {
    first: Cell,
    columns: i32,
    rows: i32,
    /// For each cell in and round the frame, whether it is solid and nothing shows through it.
    filled: Vec<bool>,
    /// The frame before this layer of tiles was drawn, which rounded corners show again.
    backdrop: Vec<Colour>,
}

/// The frame is carried on outwards for ever, so that no shake or small map shows a void.
fn kind_at(cell: Cell, scene: &Scene) -> KindId {
    let terrain = &scene.terrain;
    let inside = Cell::new(cell.x.clamp(0, terrain.width() - 1), cell.y.clamp(0, terrain.height() - 1));
    terrain.get(inside).unwrap_or_default()
}

fn tile_at<'a>(cell: Cell, scene: &Scene, art: &'a Art) -> (bool, Option<&'a TileArt>) {
    let tile = kind_at(cell, scene);
    (art.pack.rules[tile].solid, art.tiles[tile.index()].as_ref())
}

fn sides_where(cell: Cell, is_open: impl Fn(Cell) -> bool) -> u8 {
    let sides = [(LEFT, -1, 0), (RIGHT, 1, 0), (BOTTOM, 0, 1), (TOP, 0, -1)];
    sides.iter().map(|&(side, dx, dy)| if is_open(cell.offset(dx, dy)) { side } else { 0 }).sum()
}

impl Tiling {
    pub fn survey(&mut self, scene: &Scene, art: &Art) {
        self.first =
            Cell::new(scene.camera.0.div_euclid(CELL) - MARGIN, scene.camera.1.div_euclid(CELL) - MARGIN);
        (self.columns, self.rows) =
            (scene.size.0 / CELL + 2 + 2 * MARGIN, scene.size.1 / CELL + 2 + 2 * MARGIN);
        let (first, columns) = (self.first, self.columns);
        self.filled.clear();
        self.filled.extend((0..self.rows).flat_map(|y| (0..columns).map(move |x| first.offset(x, y))).map(
            |cell| {
                let (solid, look) = tile_at(cell, scene, art);
                solid && look.is_some_and(|look| look.fill.opaque)
            },
        ));
    }

    #[inline]
    pub fn is_filled(&self, cell: Cell) -> bool {
        self.filled[((cell.y - self.first.y) * self.columns + cell.x - self.first.x) as usize]
    }

    /// Each cell within `reach` cells of the frame, with where it is drawn.
    fn cells(&self, scene: &Scene, reach: i32) -> impl Iterator<Item = (Cell, (i32, i32))> {
        let inset = MARGIN - reach;
        let cells = (inset..self.rows - inset)
            .flat_map(move |y| (inset..self.columns - inset).map(move |x| self.first.offset(x, y)));
        cells.map(|cell| (cell, scene.on_screen((cell.x * CELL, cell.y * CELL))))
    }

    fn open_sides(&self, cell: Cell) -> u8 {
        sides_where(cell, |beside| !self.is_filled(beside))
    }

    /// The sides on which a tile needs its trim: where rock meets air, or one ground another.
    fn edges(&self, cell: Cell, scene: &Scene, art: &Art) -> u8 {
        let ground = |cell| art.pack.appearance(kind_at(cell, scene)).ground.as_deref();
        match ground(cell) {
            Some(own) => sides_where(cell, |beside| ground(beside) != Some(own)),
            None => self.open_sides(cell),
        }
    }

    pub fn paint_backdrop(&self, canvas: &mut Canvas, scene: &Scene, art: &Art) {
        let scenery = art.scenery.get(scene.scenery);
        for (cell, at) in
            self.cells(scene, 0).filter(|(cell, _)| !self.is_filled(*cell) || self.open_sides(*cell) != 0)
        {
            match scenery.and_then(|scenery| scenery.wall.as_ref()) {
                Some(wall) => canvas.draw(wall.at(cell.x, cell.y, |x, y| lot(x, y, scene.salt)), at, false),
                None => canvas.fill(at, (CELL, CELL), Colour::PANEL),
            }
        }
        let Some(details) = scenery.and_then(|scenery| scenery.details) else { return };
        let plots =
            |camera: i32, size: i32, plot: i32| camera.div_euclid(plot)..=(camera + size).div_euclid(plot);
        for y in plots(scene.camera.1, scene.size.1, PLOT.1) {
            for x in plots(scene.camera.0, scene.size.0, PLOT.0).filter(|&x| lot(x, y, !scene.salt) % 5 < 3) {
                let roll = |n: u32| lot(x, y, scene.salt.wrapping_add(n.wrapping_mul(0x51ed_270b)));
                let frame = art.frame(details.variant(roll(1)));
                let slack = |n, plot: i32, size: i32| roll(n) as i32 % (plot - size + 1).max(1);
                let at =
                    (x * PLOT.0 + slack(2, PLOT.0, frame.width), y * PLOT.1 + slack(3, PLOT.1, frame.height));
                if !is_behind_a_fixture(frame, at, scene) {
                    canvas.draw(frame, scene.on_screen(at), roll(4) % 2 == 0);
                }
            }
        }
    }

    pub fn paint_tiles(&mut self, canvas: &mut Canvas, scene: &Scene, art: &Art) {
        // Ground lies flat, so shadows fall on it. All else stands over them.
        let is_ground = |cell| art.pack.appearance(kind_at(cell, scene)).ground.is_some();
        if art.pack.appearances.iter().any(|appearance| appearance.ground.is_some()) {
            self.paint_layer(canvas, scene, art, is_ground);
        }
        self.paint_beyond(canvas, scene, art);
        self.cast_shadows(canvas, scene);
        self.paint_layer(canvas, scene, art, |cell| !is_ground(cell));
    }

    fn paint_layer(&mut self, canvas: &mut Canvas, scene: &Scene, art: &Art, has: impl Fn(Cell) -> bool) {
        self.backdrop.clear();
        self.backdrop.extend_from_slice(canvas.pixels());
        let is_shown = |cell| has(cell) && !self.is_beyond_a_gap(cell, scene);
        let tiles = |reach| {
            let looked = self
                .cells(scene, reach)
                .filter_map(|(cell, at)| Some((cell, at, tile_at(cell, scene, art).1?)));
            looked.filter(|(cell, ..)| is_shown(*cell))
        };
        let centred =
            |frame: &Frame, (x, y): (i32, i32)| (x + (CELL - frame.width) / 2, y + (CELL - frame.height) / 2);
        for (cell, at, look) in tiles(0) {
            canvas.draw(look.fill.at(cell.x, cell.y, |x, y| lot(x, y, scene.salt)), at, false);
            let motion = look.motion.map(|motion| motion.at(scene.time));
            let overlay = look.overlay.map(|overlay| overlay.variant(lot(cell.x, cell.y, !scene.salt)));
            for frame in [motion, overlay].into_iter().flatten().map(|frame| art.frame(frame)) {
                canvas.draw(frame, centred(frame, at), false);
            }
        }
        for (cell, at, look) in tiles(1).filter(|(_, _, look)| !look.trims.is_empty()) {
            let open = self.edges(cell, scene, art);
            for &(sides, trim) in look.trims.iter().filter(|(sides, _)| open & sides == *sides) {
                let frame = art.frame(trim.variant(lot(cell.x, cell.y, scene.salt ^ u32::from(sides) << 20)));
                canvas.draw(frame, centred(frame, at), false);
                if sides.count_ones() == 2 {
                    self.erase(canvas, frame, centred(frame, at));
                }
            }
        }
    }

    fn is_beyond_a_gap(&self, cell: Cell, scene: &Scene) -> bool {
        !self.is_filled(cell) && scene.terrain.get(cell).is_none()
    }

    /// Past an open edge of the map, the scenery's path leads off into the dusk. With none, it is black.
    fn paint_beyond(&self, canvas: &mut Canvas, scene: &Scene, art: &Art) {
        let path = art.scenery.get(scene.scenery).and_then(|scenery| scenery.path.as_ref());
        let outside = |at: i32, tiles: i32| (-at).max(at + 1 - tiles * CELL);
        for (cell, at) in self.cells(scene, 0).filter(|(cell, _)| self.is_beyond_a_gap(*cell, scene)) {
            let Some(path) = path else {
                canvas.fill(at, (CELL, CELL), Colour::INK);
                continue;
            };
            canvas.draw(path.at(cell.x, cell.y, |x, y| lot(x, y, scene.salt)), at, false);
            canvas.each_row(at, (CELL, CELL), |row, y, columns| {
                let down = outside(cell.y * CELL + y as i32, scene.terrain.height());
                for (pixel, x) in row.iter_mut().zip(columns) {
                    let away = outside(cell.x * CELL + x as i32, scene.terrain.width()).max(down);
                    *pixel = pixel.towards(Colour::INK, (away as u32 * DUSK_A_PIXEL).min(DEEPEST_DUSK));
                }
            });
        }
    }

    /// Light comes from the top left.
    fn cast_shadows(&self, canvas: &mut Canvas, scene: &Scene) {
        for (cell, (x, y)) in self.cells(scene, 0).filter(|(cell, _)| !self.is_filled(*cell)) {
            let [above, left, corner] =
                [(0, -1), (-1, 0), (-1, -1)].map(|(dx, dy)| self.is_filled(cell.offset(dx, dy)));
            for (reach, depth) in SHADOWS {
                let mut shade = |dx, dy, width, height| {
                    canvas.tint((x + dx, y + dy), (width, height), Colour::INK, depth)
                };
                if corner || (above && left) {
                    shade(0, 0, reach, reach);
                }
                if above {
                    shade(reach, 0, CELL - reach, reach);
                }
                if left {
                    shade(0, reach, reach, CELL - reach);
                }
            }
        }
    }

    fn erase(&self, canvas: &mut Canvas, frame: &Frame, at: (i32, i32)) {
        let (width, ((left, top), size)) = (canvas.size().0, frame.inked_box(at, false));
        canvas.each_row((left, top), size, |row, y, columns| {
            let behind = &self.backdrop[((top + y as i32) * width + left + columns.start as i32) as usize..];
            for ((pixel, &ink), &behind) in
                row.iter_mut().zip(&frame.inked_row(y, false)[columns]).zip(behind)
            {
                *pixel = if ink == Colour::ERASE { behind } else { *pixel };
            }
        });
    }
}

/// A detail there would be taken for part of a door.
fn is_behind_a_fixture(frame: &Frame, (x, y): (i32, i32), scene: &Scene) -> bool {
    scene.sprites.iter().take_while(|sprite| sprite.layer == Layer::Back).any(|sprite| {
        let ((left, top), (width, height)) = (sprite.at, sprite.size);
        x < left + width && left < x + frame.width && y < top + height && top < y + frame.height
    })
}
