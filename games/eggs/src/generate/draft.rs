//! A room in the making: mirrored strokes of scenery, and pieces scattered over them.

use mattock_sim::{Cell, Dice, Dir, Span};

use super::mechanic::{Mechanic, Stroke};
use crate::room::FLOOR;
use crate::{Garden, Room};

/// With the wall.
const SIDE: i32 = 13;
const MIDDLE: i32 = SIDE / 2;
const STROKES: Span = Span { least: 6, most: 13 };
const STROKE_LENGTH: Span = Span { least: 2, most: 5 };
const MOST_EXTRAS: usize = 6;

#[derive(Clone, Copy)]
struct Line {
    stroke: Stroke,
    from: Cell,
    dir: Dir,
    length: i32,
}

#[derive(Clone)]
pub(super) struct Draft<'a> {
    mechanic: &'a Mechanic,
    moat: Option<Line>,
    lines: Vec<Line>,
    /// The mechanic's own, and then any extras.
    pieces: Vec<(char, Cell)>,
    chest: Cell,
}

/// The symbols of a room's frame.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    wall: char,
    door: char,
    chest: char,
}

impl Frame {
    pub fn of(garden: &Garden) -> Option<Self> {
        let (legend, pack) = (&garden.legend, &garden.pack);
        let tagged = |tag| legend.characters().find(|&symbol| legend.has_tag(symbol, tag, pack));
        let wall = legend.characters().find(|&symbol| legend.symbol(symbol).tile == garden.sokoban.wall)?;
        Some(Self { wall, door: tagged("exit")?, chest: tagged("chest")? })
    }
}

fn inside(dice: &mut Dice) -> i32 {
    dice.within(Span { least: 1, most: SIDE - 2 })
}

fn any_cell(dice: &mut Dice) -> Cell {
    Cell::new(inside(dice), inside(dice))
}

fn pick<T: Copy>(items: &[T], dice: &mut Dice) -> Option<T> {
    items.get(dice.below(items.len() as u32) as usize).copied()
}

impl<'a> Draft<'a> {
    pub fn new(mechanic: &'a Mechanic, dice: &mut Dice) -> Self {
        let row = dice.within(Span { least: 3, most: 6 });
        let (from, dir) = if dice.flip() { (1, Dir::Right) } else { (SIDE - 2, Dir::Left) };
        let moat =
            mechanic.moat.map(|stroke| Line { stroke, from: Cell::new(from, row), dir, length: SIDE - 2 });
        let pieces = mechanic.pieces.iter().map(|&symbol| (symbol, any_cell(dice))).collect();
        let mut draft = Self {
            mechanic,
            moat,
            lines: Vec::new(),
            pieces,
            chest: Cell::new(MIDDLE, 1 + dice.below(2) as i32),
        };
        (0..STROKES.least + 2).for_each(|_| draft.add_line(dice));
        draft
    }

    fn add_line(&mut self, dice: &mut Dice) {
        let (from, dir, length) =
            (any_cell(dice), Dir::EACH[dice.below(4) as usize], dice.within(STROKE_LENGTH));
        self.lines.extend(pick(&self.mechanic.strokes, dice).map(|stroke| Line {
            stroke,
            from,
            dir,
            length,
        }));
    }

    /// A copy with one small change.
    pub fn varied(&self, dice: &mut Dice) -> Self {
        let mut next = self.clone();
        let (lines, extras) = (self.lines.len() as i32, self.pieces.len() - self.mechanic.pieces.len());
        let (piece, line) =
            (dice.below(self.pieces.len() as u32) as usize, dice.below(lines as u32) as usize);
        let way = Dir::EACH[dice.below(4) as usize].unit();
        let nudged =
            |cell: Cell| Cell::new((cell.x + way.x).clamp(1, SIDE - 2), (cell.y + way.y).clamp(1, SIDE - 2));
        match dice.below(12) {
            0 | 1 if lines < STROKES.most => next.add_line(dice),
            2 if lines > STROKES.least => _ = next.lines.remove(line),
            3 if lines > 0 => next.lines[line].from = nudged(self.lines[line].from),
            4 if lines > 0 => next.lines[line].length = dice.within(STROKE_LENGTH),
            5 | 6 if extras < MOST_EXTRAS => {
                next.pieces.extend(pick(&self.mechanic.extras, dice).map(|symbol| (symbol, any_cell(dice))))
            }
            7 if piece >= self.mechanic.pieces.len() => _ = next.pieces.remove(piece),
            8 | 9 => next.pieces[piece].1 = nudged(self.pieces[piece].1),
            _ => next.pieces[piece].1 = any_cell(dice),
        }
        next
    }

    pub fn extras(&self) -> std::ops::Range<usize> {
        self.mechanic.pieces.len()..self.pieces.len()
    }

    pub fn without_piece(&self, piece: usize) -> Self {
        let mut next = self.clone();
        next.pieces.remove(piece);
        next
    }

    /// None if two pieces want one cell, or one would stand in the scenery.
    pub fn room(&self, frame: Frame) -> Option<Room> {
        let is_inside = |cell: Cell| (1..SIDE - 1).contains(&cell.x) && (1..SIDE - 1).contains(&cell.y);
        let mut cells: Vec<_> = (0..SIDE * SIDE)
            .map(|at| if is_inside(Cell::new(at % SIDE, at / SIDE)) { FLOOR } else { frame.wall })
            .collect();
        let slot = |cell: Cell| (cell.y * SIDE + cell.x) as usize;
        let mirrored = |line: &Line| {
            let dir = if line.dir.unit().y == 0 { line.dir.reversed() } else { line.dir };
            [Line { from: Cell::new(SIDE - 1 - line.from.x, line.from.y), dir, ..*line }, *line]
        };
        for Line { stroke, from, dir, length } in self.lines.iter().flat_map(mirrored).chain(self.moat) {
            let along = (0..length).map(|count| from.offset(dir.by(count).x, dir.by(count).y));
            along.filter(|&cell| is_inside(cell)).for_each(|cell| cells[slot(cell)] = stroke.going(dir));
        }
        cells[MIDDLE as usize] = frame.door;
        cells[slot(self.chest)] = frame.chest;
        for &(symbol, cell) in &self.pieces {
            if std::mem::replace(&mut cells[slot(cell)], symbol) != FLOOR {
                return None;
            }
        }
        let Mechanic { name, title, floor, lesson, start, .. } = self.mechanic.clone();
        Some(Room { name, title, floor, lesson, width: SIDE as usize, cells, start })
    }
}
