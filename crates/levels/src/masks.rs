//! A level as bits, a word a row, so that one operation asks a question of a whole row.

use mattock_sim::{Cell, KindId, Rules, Terrain};

/// The most columns or rows that a generated level has.
pub(crate) const MAX_SIDE: usize = 64;
/// How far a shape may reach from its cell; masks have this many spare rows above and below.
pub(crate) const REACH: usize = 4;

/// Bit `x` of word `y` stands for that cell.
#[derive(Clone, Copy)]
pub(crate) struct Mask([u64; MAX_SIDE + 2 * REACH]);

impl Mask {
    pub const NONE: Self = Self([0; MAX_SIDE + 2 * REACH]);

    /// `height` rows, as seen from `dy` rows away.
    #[inline]
    pub fn rows(&self, dy: i32, height: usize) -> &[u64] {
        &self.0[REACH.wrapping_add_signed(dy as isize)..][..height]
    }

    #[inline]
    pub fn rows_mut(&mut self, height: usize) -> &mut [u64] {
        &mut self.0[REACH..][..height]
    }

    /// Sets every cell of the level from one corner to the other, both included.
    #[inline]
    pub fn fill(&mut self, from: Cell, to: Cell) {
        let last = MAX_SIDE as i32 - 1;
        let columns = u64::MAX << from.x.clamp(0, last) & u64::MAX >> (last - to.x.clamp(0, last));
        let rows = from.y.clamp(0, last) as usize..to.y.clamp(0, last) as usize + 1;
        self.rows_mut(MAX_SIDE)[rows].iter_mut().for_each(|row| *row |= columns);
    }
}

/// The columns whose bits are set, from the left.
#[inline]
pub(crate) fn columns(mut bits: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let column = (bits != 0).then(|| bits.trailing_zeros() as i32);
        bits &= bits.wrapping_sub(1);
        column
    })
}

/// For each tile, one bit in each 16-bit lane: solid, empty, needs support.
#[derive(Debug)]
pub(crate) struct Classes(Box<[u64; Rules::MAX_TILES]>);

pub(crate) struct Survey {
    pub solid: Mask,
    pub empty: Mask,
    pub dependent: Mask,
}

impl Classes {
    pub fn new(rules: &Rules) -> Self {
        Self(Box::new(std::array::from_fn(|index| {
            let id = KindId(index as u16);
            let lanes = |tile: &mattock_sim::Kind| {
                u64::from(tile.solid)
                    | u64::from(id == KindId::EMPTY) << 16
                    | u64::from(tile.support.is_some()) << 32
            };
            if rules.is_tile(id) { lanes(&rules[id]) } else { 0 }
        })))
    }

    /// Builds all three masks at once, sixteen columns at a time.
    pub fn survey(&self, terrain: &Terrain) -> Survey {
        let mut survey = Survey { solid: Mask::NONE, empty: Mask::NONE, dependent: Mask::NONE };
        for y in 0..terrain.height() {
            let mut rows = [0; 3];
            for (chunk, tiles) in terrain.row(y).chunks(16).enumerate() {
                let lanes = tiles.iter().rfold(0, |lanes, &tile| lanes * 2 + self.0[usize::from(tile)]);
                (0..3).for_each(|lane| rows[lane] |= (lanes >> (16 * lane) & 0xffff) << (16 * chunk));
            }
            let row = REACH + y as usize;
            [survey.solid.0[row], survey.empty.0[row], survey.dependent.0[row]] = rows;
        }
        survey
    }
}
