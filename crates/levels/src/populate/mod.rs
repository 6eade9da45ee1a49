//! Populating: passes that put things wherever the terrain has a certain shape.

mod pass;
mod shape;

use mattock_pack::Made;
use mattock_sim::{Cell, Dice, Dir, KindId, Rect};
pub(crate) use pass::Pass;
use pass::{Spot, Zone};

use crate::cell_odds::Bytes;
use crate::masks::{Mask, Survey, columns};
use crate::{Area, Level, Thing};

/// A level while it is being populated.
struct Site<'a> {
    area: &'a Area,
    level: &'a mut Level,
    height: usize,
    survey: Survey,
    /// Cells that already hold a thing.
    taken: Mask,
}

impl Area {
    pub(crate) fn populate(&self, level: &mut Level, dice: Dice) {
        let (height, survey) = (level.terrain.height() as usize, self.classes.survey(&level.terrain));
        let mut site = Site { area: self, level, height, survey, taken: Mask::NONE };
        site.drop_unsupported_tiles();
        (0..site.level.things.len()).for_each(|index| site.occupy(site.level.things[index]));
        for pass in &self.passes {
            if pass.needs.is_none_or(|feature| site.level.plan.has(feature)) {
                site.run(pass, dice.stream(pass.stream));
            }
        }
        site.drop_unsupported_things();
    }
}

impl Site<'_> {
    fn run(&mut self, pass: &Pass, mut dice: Dice) {
        let mut open = self.open_cells(pass);
        for spot in &pass.spots {
            let fits = spot.shape.fits(&self.survey.solid, &open, self.height);
            if pass.one {
                if self.fill_one(pass, spot, &fits, &mut dice) {
                    break;
                }
            } else {
                self.fill_each(pass, spot, &fits, &mut dice);
                (0..self.height).for_each(|y| open.rows_mut(self.height)[y] &= !fits.either(y));
            }
        }
        if pass.reshapes {
            self.survey = self.area.classes.survey(&self.level.terrain);
            self.drop_unsupported_tiles();
        }
    }

    /// The cells that a pass may use, whatever their surroundings.
    fn open_cells(&self, pass: &Pass) -> Mask {
        let (area, terrain) = (self.area, &self.level.terrain);
        let mut barred = self.taken;
        let (width, height) = (area.room_size.0 as i32, area.room_size.1 as i32);
        for room_type in &pass.not_in {
            for (index, _) in
                self.level.plan.rooms.iter().enumerate().filter(|(_, room)| room.room_type == *room_type)
            {
                barred.fill(area.corner_of(index), area.corner_of(index).offset(width - 1, height - 1));
            }
        }
        pass.clear_of.iter().for_each(|zone| self.mark(zone, &mut barred));

        let mut open = Mask::NONE;
        match &pass.near {
            Some(zone) => self.mark(zone, &mut open),
            None => open.fill(Cell::new(0, 0), Cell::new(terrain.width(), terrain.height())),
        }
        barred.fill(Cell::new(0, 0), Cell::new(terrain.width(), pass.from_row - 1));
        barred.fill(Cell::new(0, terrain.height() - 1), Cell::new(terrain.width(), terrain.height()));
        let inside_frame = (1 << (terrain.width() - 1)) - 2;
        let ground = if pass.inside.is_some() { &self.survey.solid } else { &self.survey.empty };
        let limits = ground.rows(0, self.height).iter().zip(barred.rows(0, self.height));
        for (row, (ground, barred)) in open.rows_mut(self.height).iter_mut().zip(limits) {
            *row &= ground & !barred & inside_frame;
        }
        open
    }

    fn mark(&self, zone: &Zone, mask: &mut Mask) {
        let (dx, dy) = zone.within;
        for thing in self.level.things.iter().filter(|thing| thing.tags & zone.tags != 0) {
            mask.fill(thing.cell.offset(-dx, -dy), thing.cell.offset(dx, dy));
        }
    }

    #[inline(never)]
    fn fill_each(&mut self, pass: &Pass, spot: &Spot, fits: &shape::Fits, dice: &mut Dice) {
        let mut bytes = Bytes::new(dice);
        for y in 0..self.height {
            for x in columns(fits.either(y)) {
                let (byte, tile) = (bytes.next(), &mut self.level.terrain.row_mut(y as i32)[x as usize]);
                let (glance, accepted) = (spot.makes.glance(byte), pass.accepts(*tile));
                *tile = glance.over(*tile, accepted);
                if glance.is_unsettled() && accepted {
                    self.put(spot.makes.finish(byte, dice), Cell::new(x, y as i32), fits, dice);
                }
            }
        }
    }

    /// Rolls for one cell, picked evenly from all that fit. False if none does.
    fn fill_one(&mut self, pass: &Pass, spot: &Spot, fits: &shape::Fits, dice: &mut Dice) -> bool {
        let terrain = &self.level.terrain;
        let in_row = |y: usize| {
            columns(fits.either(y)).filter(move |&x| pass.accepts(terrain.row(y as i32)[x as usize]))
        };
        let count =
            |y| if pass.inside.is_some() { in_row(y).count() as u32 } else { fits.either(y).count_ones() };
        let mut pick = dice.below((0..self.height).map(count).sum());
        let picked = (0..self.height).find_map(|y| match pick.checked_sub(count(y)) {
            Some(later) => {
                pick = later;
                None
            }
            None => in_row(y).nth(pick as usize).map(|x| Cell::new(x, y as i32)),
        });
        let Some(cell) = picked else { return false };
        self.put(*spot.makes.odds.roll(dice), cell, fits, dice);
        true
    }

    fn put(&mut self, made: Made, cell: Cell, fits: &shape::Fits, dice: &mut Dice) {
        made.tile.inspect(|&tile| self.level.terrain.set(cell, tile));
        if let Some(kind) = made.thing {
            let thing =
                Thing { kind, cell, facing: fits.facing(cell, dice), tags: self.area.rules[kind].tags };
            self.occupy(thing);
            self.level.things.push(thing);
        }
    }

    fn occupy(&mut self, thing: Thing) {
        let (columns, rows) = self.area.rules[thing.kind].footprint();
        let left = if thing.facing == Dir::Left { 1 - columns } else { 0 };
        self.taken.fill(thing.cell.offset(left, 1 - rows), thing.cell.offset(left + columns - 1, 0));
    }

    fn drop_unsupported_tiles(&mut self) {
        let (rules, terrain) = (&self.area.rules, &mut self.level.terrain);
        let mut solid_lost = false;
        for y in 0..self.height {
            for x in columns(self.survey.dependent.rows(0, self.height)[y]) {
                let cell = Cell::new(x, y as i32);
                let tile = &rules[terrain.get(cell).unwrap_or_default()];
                if tile.support.is_some_and(|support| !terrain.supports(rules, cell.rect(), support)) {
                    solid_lost |= tile.solid;
                    terrain.set(cell, KindId::EMPTY);
                    self.survey.empty.fill(cell, cell);
                }
            }
        }
        if solid_lost {
            self.survey = self.area.classes.survey(terrain);
            self.drop_unsupported_tiles();
        }
    }

    fn drop_unsupported_things(&mut self) {
        let (rules, terrain) = (&self.area.rules, &self.level.terrain);
        self.level.things.retain(|thing| {
            let kind = &rules[thing.kind];
            let body = || Rect::around(kind.position_in(thing.cell, thing.facing), kind.half);
            kind.support.is_none_or(|support| terrain.supports(rules, body(), support))
        });
    }
}
