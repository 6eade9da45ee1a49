//! The grid of half tiles, and sets of its points as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use mattock_sim::{Axis, Cell, Dir, TILE, Vec2};

const SIDE: usize = 32;
const HALF: i32 = TILE / 2;

/// A half-tile cell; for a body, which covers two each way, its top left one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pos(pub i16);

impl Pos {
    pub const COUNT: usize = SIDE * SIDE;

    fn new(x: i32, y: i32) -> Self {
        Self((y * SIDE as i32 + x) as i16)
    }

    /// The nearest to a body with this centre.
    pub fn of(centre: Vec2) -> Self {
        let centre = centre.snapped(HALF);
        Self::new((centre.x / HALF - 1).max(0), (centre.y / HALF - 1).max(0))
    }

    pub fn of_cell(cell: Cell) -> Self {
        Self::new(2 * cell.x, 2 * cell.y)
    }

    #[inline]
    pub fn along(self, axis: Axis) -> i32 {
        i32::from(if axis == Axis::X { self.0 & 31 } else { self.0 >> 5 })
    }

    #[inline]
    pub fn is_square(self, axis: Axis) -> bool {
        self.along(axis) % 2 == 0
    }

    /// Off the left edge lie the last two columns of the row above, which no room reaches.
    #[inline]
    pub fn step(self, dir: Dir, count: i32) -> Self {
        let way = dir.by(count);
        self.offset(way.x, way.y)
    }

    #[inline]
    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self(self.0 + Self::new(dx, dy).0)
    }

    /// Itself and every point up to `reach` away, each way.
    pub fn around(self, reach: i32) -> impl Iterator<Item = Self> {
        (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| self.offset(dx, dy)))
    }

    pub fn distance_to(self, other: Self) -> u32 {
        [Axis::X, Axis::Y].iter().map(|&axis| self.along(axis).abs_diff(other.along(axis))).sum()
    }

    /// Whether bodies at the two would share ground.
    pub fn overlaps(self, other: Self) -> bool {
        [Axis::X, Axis::Y].iter().all(|&axis| self.along(axis).abs_diff(other.along(axis)) < 2)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board([u32; SIDE]);

/// For each way, in the order of [`Dir::EACH`].
pub(crate) type Boards = [Board; 4];

impl Board {
    pub fn of(points: impl IntoIterator<Item = Pos>) -> Self {
        let mut board = Self::default();
        points.into_iter().for_each(|point| board.add(point));
        board
    }

    #[inline]
    pub fn has(&self, at: Pos) -> bool {
        self.0.get((at.0 >> 5) as usize).is_some_and(|row| row >> (at.0 & 31) & 1 == 1)
    }

    #[inline]
    pub fn add(&mut self, at: Pos) {
        if let Some(row) = self.0.get_mut((at.0 >> 5) as usize) {
            *row |= 1 << (at.0 & 31);
        }
    }

    /// Adds the four cells of a body.
    #[inline]
    pub fn cover(&mut self, at: Pos) {
        self.0.iter_mut().skip((at.0 >> 5) as usize).take(2).for_each(|row| *row |= 3 << (at.0 & 31));
    }

    /// Whether a body shares ground with any of these cells.
    #[inline]
    pub fn meets(&self, body: Pos) -> bool {
        [(0, 0), (1, 0), (0, 1), (1, 1)].iter().any(|&(dx, dy)| self.has(body.offset(dx, dy)))
    }

    /// Whether either of the two cells that a body would step into is one of these, or off the grid.
    #[inline]
    pub fn is_ahead_of(&self, body: Pos, dir: Dir) -> bool {
        let first = body.step(dir, if dir.sign() > 0 { 2 } else { 1 });
        let second = if dir.axis() == Axis::X { first.offset(0, 1) } else { first.offset(1, 0) };
        first.0 < 0 || self.has(first) || self.has(second)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn points(self) -> impl Iterator<Item = Pos> {
        (0..).zip(self.0).flat_map(|(y, row)| {
            std::iter::successors(Some(row), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| Pos::new(rest.trailing_zeros() as i32, y))
        })
    }

    #[inline]
    pub fn moved(self, dir: Dir) -> Self {
        Self(std::array::from_fn(|y| match dir {
            Dir::Right => self.0[y] << 1,
            Dir::Left => self.0[y] >> 1,
            Dir::Up => self.0.get(y + 1).copied().unwrap_or(0),
            Dir::Down => self.0.get(y.wrapping_sub(1)).copied().unwrap_or(0),
        }))
    }

    /// The places where a body would share ground with these cells.
    #[inline]
    pub fn places_meeting(self) -> Self {
        let wide = self | self.moved(Dir::Left);
        wide | wide.moved(Dir::Up)
    }

    /// The cells that bodies at these places cover.
    pub fn cells_covered(self) -> Self {
        let wide = self | self.moved(Dir::Right);
        wide | wide.moved(Dir::Down)
    }

    /// All that can be walked to: out of a place in `exits` that way, and into one of `open`.
    pub fn flood(from: Pos, exits: &Boards, open: &Self) -> Self {
        let [right, left, up, down] = exits;
        let mut reached = Self::of([from]);
        let mut changed = 1_u32 << (from.0 >> 5);
        while changed != 0 {
            let y = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            let (mut row, mut eastward, mut westward) =
                (reached.0[y], open.0[y] & right.0[y] << 1, open.0[y] & left.0[y] >> 1);
            for span in [1, 2, 4, 8, 16] {
                row |= eastward & row << span | westward & row >> span;
                (eastward, westward) = (eastward & eastward << span, westward & westward >> span);
            }
            reached.0[y] = row;
            for (next, leaving) in [(y.wrapping_sub(1), up), (y + 1, down)] {
                if next < SIDE && row & leaving.0[y] & open.0[next] & !reached.0[next] != 0 {
                    reached.0[next] |= row & leaving.0[y] & open.0[next];
                    changed |= 1 << next;
                }
            }
        }
        reached
    }
}

impl BitOr for Board {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl BitOrAssign for Board {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Board {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl Not for Board {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|row| !row))
    }
}

/// The number of steps from each place to somewhere, or from somewhere to each place.
pub(crate) struct Distances(Box<[u8; Pos::COUNT]>);

impl Distances {
    /// Walking towards the nearest of `ends`, through `open` places.
    pub fn to(ends: Board, exits: &Boards, open: &Board) -> Self {
        Self::spread(ends, |ring, dir| ring.moved(dir.reversed()) & exits[dir as usize] & *open)
    }

    /// Walking out through `open` places, and one step beyond.
    pub fn from(start: Pos, exits: &Boards, open: &Board) -> Self {
        let origin = Board::of([start]);
        Self::spread(origin, |ring, dir| (ring & (*open | origin) & exits[dir as usize]).moved(dir))
    }

    fn spread(mut ring: Board, next: impl Fn(Board, Dir) -> Board) -> Self {
        let (mut steps, mut reached) = (Box::new([u8::MAX; Pos::COUNT]), ring);
        for count in 0_u32.. {
            if ring.is_empty() {
                break;
            }
            ring.points().for_each(|at| steps[at.0 as usize] = count.min(254) as u8);
            ring = Dir::EACH.iter().fold(Board::default(), |all, &dir| all | next(ring, dir)) & !reached;
            reached |= ring;
        }
        Self(steps)
    }

    pub fn at(&self, place: Pos) -> Option<u32> {
        self.0.get(place.0 as usize).filter(|&&steps| steps != u8::MAX).map(|&steps| steps.into())
    }
}
