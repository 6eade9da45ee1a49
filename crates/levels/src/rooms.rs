//! From a plan to tiles: pick each room's layout, stamp its blocks, and roll its symbols.

use mattock_sim::{Cell, Dice, Dir, KindId, Terrain};

use crate::area::stream;
use crate::cell_odds::Bytes;
use crate::layouts::Pattern;
use crate::legend::KEEP;
use crate::{Area, Layout, Level, Plan, RoomType, Thing};

impl Area {
    pub(crate) fn build_rooms(&self, plan: Plan, dice: Dice) -> Level {
        let ((columns, rows), (width, height)) = (self.rooms, self.room_size);
        let mut level = Level {
            layouts: Vec::with_capacity(plan.rooms.len()),
            terrain: Terrain::filled((columns * width + 2) as i32, (rows * height + 2) as i32, self.frame),
            things: Vec::with_capacity(128),
            entrance: Cell::default(),
            exit: Cell::default(),
            play_dice: dice.stream(stream::PLAY),
            plan,
        };
        let (layout_dice, tile_dice) = (dice.stream(stream::LAYOUTS), dice.stream(stream::TILES));
        let (mut symbols, mut footings) = (Vec::with_capacity(width * height), Vec::new());
        for index in 0..columns * rows {
            // Each room has its own dice, so that a change to one leaves the rest as they were.
            let (mut dice, room) = (layout_dice.stream(index as u64), level.plan.rooms[index]);
            let picked = *self.catalogue.layouts_for(room).roll(&mut dice);
            let layout = &self.catalogue.layouts[picked];
            let facing = if dice.flip() && layout.pattern.mirrors { Dir::Left } else { Dir::Right };
            self.stamp_blocks(layout, &mut symbols, dice);
            if facing == Dir::Left {
                symbols.chunks_exact_mut(width).for_each(<[u8]>::reverse);
            }

            let (corner, before) = (self.corner_of(index), level.things.len());
            self.roll_symbols(
                &symbols,
                corner,
                facing,
                tile_dice.stream(index as u64),
                &mut level,
                &mut footings,
            );
            level.layouts.push(picked);
            let door = |tag| {
                level.things[before..]
                    .iter()
                    .find(|thing| thing.tags & tag != 0)
                    .map_or(corner, |door| door.cell)
            };
            match room.room_type {
                RoomType::ENTRANCE => level.entrance = door(self.doors[0]),
                RoomType::EXIT => level.exit = door(self.doors[1]),
                _ => {}
            }
        }
        for (cell, tile) in footings {
            if level.terrain.get(cell) != Some(self.frame) {
                level.terrain.set(cell, tile);
            }
        }
        level
    }

    /// The top-left cell of a room, counted in reading order.
    pub(crate) fn corner_of(&self, room: usize) -> Cell {
        Cell::new(
            (room % self.rooms.0 * self.room_size.0) as i32 + 1,
            (room / self.rooms.0 * self.room_size.1) as i32 + 1,
        )
    }

    fn stamp_blocks(&self, layout: &Layout, symbols: &mut Vec<u8>, mut dice: Dice) {
        symbols.clone_from(&layout.pattern.cells);
        for &at in &layout.anchors {
            // An anchor that an earlier block has covered is gone.
            if let Some(set) = self.legend.symbols[usize::from(symbols[at])].anchors {
                let block = &self.catalogue.blocks[*self.catalogue.by_set[set].roll(&mut dice)];
                stamp(block, dice.flip() && block.mirrors, &mut symbols[at..], self.room_size.0);
            }
        }
    }

    #[inline(never)]
    fn roll_symbols(
        &self,
        symbols: &[u8],
        corner: Cell,
        facing: Dir,
        mut dice: Dice,
        level: &mut Level,
        footings: &mut Vec<(Cell, KindId)>,
    ) {
        let (width, mut bytes) = (self.room_size.0, Bytes::new(&mut dice));
        for (y, row) in (corner.y..).zip(symbols.chunks_exact(width)) {
            let tiles = &mut level.terrain.row_mut(y)[corner.x as usize..][..width];
            for (x, (&symbol, tile)) in row.iter().zip(tiles).enumerate() {
                let (symbol, byte) = (&self.legend.symbols[usize::from(symbol)], bytes.next());
                let glance = symbol.makes.glance(byte);
                *tile = glance.over(KindId::EMPTY.0 as u8, true);
                if glance.is_unsettled() {
                    let (made, cell) =
                        (symbol.makes.finish(byte, &mut dice), Cell::new(corner.x + x as i32, y));
                    *tile = made.tile.unwrap_or_default().0 as u8;
                    if let Some(kind) = made.thing {
                        level.things.push(Thing { kind, cell, facing, tags: self.rules[kind].tags });
                        footings.extend(symbol.under.map(|tile| (cell.offset(0, 1), tile)));
                    }
                }
            }
        }
    }
}

fn stamp(block: &Pattern, mirrored: bool, room: &mut [u8], room_width: usize) {
    for (row, under) in block.cells.chunks_exact(block.width).zip(room.chunks_mut(room_width)) {
        for (x, cell) in under[..block.width].iter_mut().enumerate() {
            let symbol = row[if mirrored { block.width - 1 - x } else { x }];
            *cell = if symbol == KEEP { *cell } else { symbol };
        }
    }
}
