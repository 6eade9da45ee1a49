//! Odds for cells, of which a level rolls thousands.
//!
//! Nearly every roll is settled by one byte of dice and gives only a tile, so one draw serves eight
//! cells and one look-up serves each. The rest finish their roll in full; the odds are exact.

use mattock_pack::Made;
use mattock_sim::{Dice, Odds};
use serde::Serialize;

/// What one byte of dice says: a tile, with a mask above it that is all ones if the tile is to be
/// laid; or that there may be more to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glance(u16);

impl Glance {
    const NOTHING: Self = Self(0);
    const UNSETTLED: Self = Self(1);

    /// If so, ask [`CellOdds::finish`].
    #[inline]
    pub fn is_unsettled(self) -> bool {
        self == Self::UNSETTLED
    }

    /// The tile that a cell then has. Masks stand in for a branch that no processor could predict.
    #[inline]
    pub fn over(self, old: u8, allowed: bool) -> u8 {
        let [tile, lays] = self.0.to_le_bytes();
        old ^ (old ^ tile) & lays & u8::from(allowed).wrapping_neg()
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct CellOdds {
    pub odds: Odds<Made>,
    #[serde(skip)]
    glances: [Glance; 256],
}

impl From<Odds<Made>> for CellOdds {
    fn from(odds: Odds<Made>) -> Self {
        let glance = |byte| match odds.settled_by(byte as u8) {
            Some(Made { tile, thing: None }) => tile.map_or(Glance::NOTHING, |tile| Glance(0xff00 | tile.0)),
            _ => Glance::UNSETTLED,
        };
        Self { glances: std::array::from_fn(glance), odds }
    }
}

impl CellOdds {
    #[inline]
    pub fn glance(&self, byte: u8) -> Glance {
        self.glances[usize::from(byte)]
    }

    #[inline]
    pub fn finish(&self, byte: u8, dice: &mut Dice) -> Made {
        *self.odds.roll_on_from(byte, dice)
    }
}

/// A stream of dice, a byte at a time.
pub(crate) struct Bytes {
    dice: Dice,
    drawn: u64,
    taken: u32,
}

impl Bytes {
    #[inline]
    pub fn new(parent: &mut Dice) -> Self {
        Self { dice: Dice::new(parent.draw()), drawn: 0, taken: 0 }
    }

    #[inline]
    pub fn next(&mut self) -> u8 {
        self.drawn = if self.taken.is_multiple_of(8) { self.dice.draw() } else { self.drawn >> 8 };
        self.taken += 1;
        self.drawn as u8
    }
}
