//! Shapes of terrain round a cell, matched a whole row at a time.

use mattock_pack::Value;
use mattock_sim::{Cell, Dice, Dir};
use serde::Serialize;

use crate::masks::{MAX_SIDE, Mask, REACH};

/// A cell, relative to the shape's own, that must be solid or must not be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
struct Test {
    dx: i32,
    dy: i32,
    solid: bool,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Shape {
    tests: Vec<Test>,
    symmetric: bool,
}

/// The cells where a shape fits as drawn, and mirrored.
pub(super) struct Fits {
    right: [u64; MAX_SIDE],
    left: [u64; MAX_SIDE],
}

impl Shape {
    pub fn read(value: Value<'_>) -> Self {
        let cells = value
            .list()
            .zip(0..)
            .flat_map(|(row, y)| row.text().chars().zip(0..).map(move |(symbol, x)| (x, y, symbol)));
        let cells: Vec<(i32, i32, char)> = cells.collect();
        let origins: Vec<_> = cells.iter().filter(|cell| cell.2 == '@').collect();
        let (&[&(x0, y0, _)], None) = (&origins[..], cells.iter().find(|cell| !"@#.*".contains(cell.2)))
        else {
            value.complain(
                "a shape is rows of `#` (solid), `.` (not solid) and `*` (either), with one `@`",
                None,
            );
            return Self::default();
        };
        let tested = cells.iter().filter(|cell| "#.".contains(cell.2));
        let tests: Vec<_> =
            tested.map(|&(x, y, symbol)| Test { dx: x - x0, dy: y - y0, solid: symbol == '#' }).collect();
        if tests.iter().any(|test| test.dx.abs().max(test.dy.abs()) > REACH as i32) {
            value.complain(format!("a shape reaches at most {REACH} cells from its `@`"), None);
            return Self::default();
        }
        Self { symmetric: tests.iter().all(|test| tests.contains(&Test { dx: -test.dx, ..*test })), tests }
    }

    pub fn fits(&self, solid: &Mask, open: &Mask, height: usize) -> Fits {
        let facing = |sign: i32| {
            let mut fits = [0; MAX_SIDE];
            fits[..height].copy_from_slice(open.rows(0, height));
            for test in &self.tests {
                let (dx, flip) = (test.dx * sign, if test.solid { 0 } else { u64::MAX });
                let (down, up) = (dx.max(0), (-dx).max(0));
                fits.iter_mut()
                    .zip(solid.rows(test.dy, height))
                    .for_each(|(row, solid)| *row &= (solid ^ flip) >> down << up);
            }
            fits
        };
        let right = facing(1);
        Fits { left: if self.symmetric { right } else { facing(-1) }, right }
    }
}

impl Fits {
    #[inline]
    pub fn either(&self, y: usize) -> u64 {
        self.right[y] | self.left[y]
    }

    /// Right where the shape fits as drawn, left where its mirror image does, and by lot if both do.
    #[inline]
    pub fn facing(&self, cell: Cell, dice: &mut Dice) -> Dir {
        let [right, left] = [&self.right, &self.left].map(|rows| rows[cell.y as usize] >> cell.x & 1 == 1);
        if right & (!left | dice.flip()) { Dir::Right } else { Dir::Left }
    }
}
