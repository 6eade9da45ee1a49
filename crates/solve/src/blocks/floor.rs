//! The part of a puzzle that the pusher could ever stand on, cropped and numbered.

use mattock_sim::{Cell, Dir};

use super::{MOST_WORDS, Puzzle, Stop};

/// A cell's number: its place in a bit set.
pub type Spot = usize;
/// 0 to 3: to the next spot, the previous spot, the next line or the previous line.
pub type Heading = usize;

#[inline]
pub fn opposite(heading: Heading) -> Heading {
    heading ^ 1
}

pub struct Floor {
    /// The length of a line, with one wall at its end to keep it apart from the next line.
    pub stride: usize,
    /// Lines run along the shorter side, so that a step between them is a short shift.
    lines_are_columns: bool,
    is_open: Vec<bool>,
    /// Sorted, like `goals`.
    pub blocks: Vec<Spot>,
    pub goals: Vec<Spot>,
    pub pusher: Spot,
}

impl Floor {
    pub fn of(puzzle: &Puzzle) -> Result<Self, Stop> {
        if !is_well_formed(puzzle) {
            return Err(Stop::GaveUp);
        }
        let (cells, is_inside) = cells_around_pusher(puzzle);
        let is_inside = |cell: &&Cell| open_index(puzzle, **cell).is_some_and(|index| is_inside[index]);
        let outside = |cells: &[Cell]| sorted(cells.iter().filter(|cell| !is_inside(cell)));
        if outside(&puzzle.blocks) != outside(&puzzle.goals) {
            return Err(Stop::Unsolvable);
        }

        let (mut min, mut max) = (puzzle.pusher, puzzle.pusher);
        for cell in &cells {
            min = Cell::new(min.x.min(cell.x), min.y.min(cell.y));
            max = Cell::new(max.x.max(cell.x), max.y.max(cell.y));
        }
        let (width, height) = ((max.x - min.x + 1) as usize, (max.y - min.y + 1) as usize);
        let lines_are_columns = height < width;
        let stride = width.min(height) + 1;
        let len = stride * width.max(height) - 1;
        if len > MOST_WORDS * 64 {
            return Err(Stop::GaveUp);
        }
        let spot = |cell: &Cell| {
            let (x, y) = ((cell.x - min.x) as usize, (cell.y - min.y) as usize);
            if lines_are_columns { x * stride + y } else { y * stride + x }
        };
        let spots = |cells: &[Cell]| {
            let mut spots: Vec<_> = cells.iter().filter(is_inside).map(spot).collect();
            spots.sort_unstable();
            spots
        };
        let mut is_open = vec![false; len];
        for cell in &cells {
            is_open[spot(cell)] = true;
        }
        let (blocks, goals) = (spots(&puzzle.blocks), spots(&puzzle.goals));
        Ok(Self { stride, lines_are_columns, is_open, blocks, goals, pusher: spot(&puzzle.pusher) })
    }

    /// One more than the highest spot.
    pub fn len(&self) -> usize {
        self.is_open.len()
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.len()).filter(|&spot| self.is_open[spot])
    }

    /// The spot one step on, which may be a wall or out of range.
    #[inline]
    pub fn step(&self, spot: Spot, heading: Heading) -> Spot {
        let length = if heading < 2 { 1 } else { self.stride };
        if heading & 1 == 0 { spot.wrapping_add(length) } else { spot.wrapping_sub(length) }
    }

    #[inline]
    pub fn neighbour(&self, spot: Spot, heading: Heading) -> Option<Spot> {
        Some(self.step(spot, heading)).filter(|&next| self.is_open.get(next) == Some(&true))
    }

    pub fn heading(&self, from: Spot, to_neighbour: Spot) -> Heading {
        2 * usize::from(from.abs_diff(to_neighbour) != 1) + usize::from(to_neighbour < from)
    }

    pub fn dir(&self, heading: Heading) -> Dir {
        [Dir::Right, Dir::Left, Dir::Down, Dir::Up]
            [if self.lines_are_columns { heading ^ 2 } else { heading }]
    }
}

fn is_well_formed(puzzle: &Puzzle) -> bool {
    let are_distinct_and_open = |cells: &[Cell]| {
        cells.iter().all(|&cell| open_index(puzzle, cell).is_some())
            && sorted(cells.iter()).windows(2).all(|pair| pair[0] != pair[1])
    };
    i64::from(puzzle.width) * i64::from(puzzle.height) == puzzle.walls.len() as i64
        && puzzle.blocks.len() == puzzle.goals.len()
        && open_index(puzzle, puzzle.pusher).is_some()
        && !puzzle.blocks.contains(&puzzle.pusher)
        && are_distinct_and_open(&puzzle.blocks)
        && are_distinct_and_open(&puzzle.goals)
}

/// A cell's place in reading order, unless it is wall.
fn open_index(puzzle: &Puzzle, cell: Cell) -> Option<usize> {
    let is_on_grid = (0..puzzle.width).contains(&cell.x) && (0..puzzle.height).contains(&cell.y);
    is_on_grid
        .then(|| cell.y as usize * puzzle.width as usize + cell.x as usize)
        .filter(|&index| !puzzle.walls[index])
}

/// Where the pusher could walk if there were no blocks: as a list, and as flags in reading order.
fn cells_around_pusher(puzzle: &Puzzle) -> (Vec<Cell>, Vec<bool>) {
    let mut is_inside = vec![false; puzzle.walls.len()];
    let mut cells = Vec::new();
    let mut pending = vec![puzzle.pusher];
    while let Some(cell) = pending.pop() {
        if let Some(index) = open_index(puzzle, cell).filter(|&index| !is_inside[index]) {
            is_inside[index] = true;
            cells.push(cell);
            pending.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy)));
        }
    }
    (cells, is_inside)
}

fn sorted<'a>(cells: impl Iterator<Item = &'a Cell>) -> Vec<(i32, i32)> {
    let mut pairs: Vec<_> = cells.map(|cell| (cell.x, cell.y)).collect();
    pairs.sort_unstable();
    pairs
}
