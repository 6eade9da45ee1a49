//! Fixed-point geometry. `y` grows downwards.

use std::ops::{Add, Index, IndexMut, Sub};

use serde::Serialize;

/// A length in 65,536ths of a tile; also a speed per tick, an acceleration, or a ratio to [`TILE`].
pub type Fx = i32;
/// A duration.
pub type Ticks = u16;

const TILE_BITS: u32 = 16;
pub const TILE: Fx = 1 << TILE_BITS;
pub const PIXEL: Fx = TILE / 16;
pub const TICKS_PER_SECOND: u32 = 60;

/// `value * ratio`, rounded towards zero so that left mirrors right.
#[inline]
pub fn scale(value: Fx, ratio: Fx) -> Fx {
    (i64::from(value) * i64::from(ratio) / i64::from(TILE)) as Fx
}

/// The column or row that holds a coordinate.
#[inline]
pub(crate) fn line_of(coordinate: Fx) -> i32 {
    coordinate >> TILE_BITS
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    /// A vector of this length along the axis.
    #[inline]
    pub fn by(self, length: Fx) -> Vec2 {
        match self {
            Self::X => Vec2::new(length, 0),
            Self::Y => Vec2::new(0, length),
        }
    }
}

crate::named! {
    #[derive(Hash, Serialize)]
    pub enum Dir { Right = "right", Left = "left", Up = "up", Down = "down" }
}

impl Dir {
    pub const EACH: [Self; 4] = [Self::Right, Self::Left, Self::Up, Self::Down];

    /// The way that a vector mostly points.
    #[inline]
    pub fn along(v: Vec2) -> Self {
        match v.y {
            _ if v.x.abs() >= v.y.abs() => Self::towards(v.x),
            ..0 => Self::Up,
            _ => Self::Down,
        }
    }

    /// Left for a negative `dx`, otherwise right.
    #[inline]
    pub fn towards(dx: Fx) -> Self {
        if dx < 0 { Self::Left } else { Self::Right }
    }

    #[inline]
    pub fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::X,
            Self::Up | Self::Down => Axis::Y,
        }
    }

    /// 1 or -1, along [`Dir::axis`].
    #[inline]
    pub fn sign(self) -> i32 {
        match self {
            Self::Right | Self::Down => 1,
            Self::Left | Self::Up => -1,
        }
    }

    pub fn unit(self) -> Vec2 {
        self.by(1)
    }

    /// A vector of this length, this way.
    #[inline]
    pub fn by(self, length: Fx) -> Vec2 {
        self.axis().by(length * self.sign())
    }

    pub fn clockwise(self) -> Self {
        match self {
            Self::Right => Self::Down,
            Self::Down => Self::Left,
            Self::Left => Self::Up,
            Self::Up => Self::Right,
        }
    }

    pub fn reversed(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// Turns a vector that was written for something facing right.
    #[inline]
    pub fn orient(self, v: Vec2) -> Vec2 {
        match self {
            Self::Right => v,
            Self::Left => Vec2::new(-v.x, v.y),
            Self::Up => Vec2::new(v.y, -v.x),
            Self::Down => Vec2::new(-v.y, v.x),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Vec2 {
    pub x: Fx,
    pub y: Fx,
}

impl Vec2 {
    pub const ZERO: Self = Self::new(0, 0);

    #[inline]
    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(line_of(self.x), line_of(self.y))
    }

    /// The nearest point of a grid.
    pub fn snapped(self, spacing: Fx) -> Self {
        let snap = |at: Fx| (at + spacing / 2).div_euclid(spacing) * spacing;
        Self::new(snap(self.x), snap(self.y))
    }

    /// The larger component: how fast a thing counts as going.
    #[inline]
    pub fn longest(self) -> Fx {
        self.x.abs().max(self.y.abs())
    }

    #[inline]
    pub fn length_squared(self) -> i64 {
        i64::from(self.x).pow(2) + i64::from(self.y).pow(2)
    }

    #[inline]
    pub fn is_within(self, radius: Fx) -> bool {
        self.length_squared() < i64::from(radius).pow(2)
    }

    /// The same direction at another length; zero stays zero.
    pub fn with_length(self, length: Fx) -> Self {
        let own = self.length_squared().isqrt().max(1);
        let stretch = |part: Fx| (i64::from(part) * i64::from(length) / own) as Fx;
        Self::new(stretch(self.x), stretch(self.y))
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Index<Axis> for Vec2 {
    type Output = Fx;
    #[inline]
    fn index(&self, axis: Axis) -> &Fx {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
        }
    }
}

impl IndexMut<Axis> for Vec2 {
    #[inline]
    fn index_mut(&mut self, axis: Axis) -> &mut Fx {
        match axis {
            Axis::X => &mut self.x,
            Axis::Y => &mut self.y,
        }
    }
}

/// A tile's column and row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    #[inline]
    pub fn centre(self) -> Vec2 {
        Vec2::new(self.x * TILE + TILE / 2, self.y * TILE + TILE / 2)
    }

    #[inline]
    pub fn rect(self) -> Rect {
        Rect::around(self.centre(), Vec2::new(TILE / 2, TILE / 2))
    }
}

/// A box that includes `min` and excludes `max`, so boxes that only touch do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    #[inline]
    pub fn around(centre: Vec2, half: Vec2) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn grown(self, by: Fx) -> Self {
        Self { min: self.min - Vec2::new(by, by), max: self.max + Vec2::new(by, by) }
    }

    /// All that the box covers on its way to `moved(by)`.
    #[inline]
    pub fn swept(self, by: Vec2) -> Self {
        Self {
            min: self.min + Vec2::new(by.x.min(0), by.y.min(0)),
            max: self.max + Vec2::new(by.x.max(0), by.y.max(0)),
        }
    }

    /// The new ground that the box would cover by going this far.
    #[inline]
    pub fn beyond(mut self, dir: Dir, distance: Fx) -> Self {
        let axis = dir.axis();
        let edge = if dir.sign() > 0 { self.max[axis] } else { self.min[axis] - distance };
        (self.min[axis], self.max[axis]) = (edge, edge + distance);
        self
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
    }

    /// How far this box can go along an axis, the way `sign` points, before it meets `other`.
    /// Negative if it is already past the near side.
    #[inline]
    pub fn gap_to(self, other: Self, axis: Axis, sign: i32) -> Fx {
        if sign > 0 { other.min[axis] - self.max[axis] } else { self.min[axis] - other.max[axis] }
    }

    pub fn meets_circle(self, centre: Vec2, radius: Fx) -> bool {
        let nearest =
            Vec2::new(centre.x.clamp(self.min.x, self.max.x), centre.y.clamp(self.min.y, self.max.y));
        (nearest - centre).is_within(radius)
    }

    /// The first and last column or row that the box reaches into.
    #[inline]
    pub(crate) fn lines(self, axis: Axis) -> (i32, i32) {
        (line_of(self.min[axis]), line_of(self.max[axis] - 1))
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let ((left, right), (top, bottom)) = (self.lines(Axis::X), self.lines(Axis::Y));
        (top..bottom + 1).flat_map(move |y| (left..right + 1).map(move |x| Cell::new(x, y)))
    }
}
