//! Sets of spots, one bit each, in as few words as the floor needs.

use std::array::from_fn;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Sub};

use rustc_hash::FxHasher;

use super::floor::{Heading, Spot};

/// A floor with lines of 64 spots has at least as many lines, so it needs more words than this.
const MOST_WORDS_WITH_SHORT_LINES: usize = 60;
/// Up to here, growing every word at once beats keeping track of the words that changed.
const MOST_WORDS_FLOODED_WHOLE: usize = 6;

#[derive(Clone, Copy, Debug, Eq)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    pub fn of(spots: impl IntoIterator<Item = Spot>) -> Self {
        spots.into_iter().fold(Self::EMPTY, Self::toggled)
    }

    #[inline(always)]
    pub fn only(spot: Spot) -> Self {
        Self(from_fn(|word| u64::from(word == spot / 64) << (spot % 64)))
    }

    #[inline(always)]
    pub fn toggled(self, spot: Spot) -> Self {
        self.zip(Self::only(spot), |a, b| a ^ b)
    }

    #[inline(always)]
    pub fn has(&self, spot: Spot) -> bool {
        self.0[spot / 64] >> (spot % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn first(self) -> Option<Spot> {
        self.spots().next()
    }

    #[inline(always)]
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        let (mut word, mut rest) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                word += 1;
                rest = *self.0.get(word)?;
            }
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(word * 64 + bit)
        })
    }

    #[inline]
    pub fn hash(&self) -> u32 {
        let mut hasher = FxHasher::default();
        // The hasher only carries bits upwards, so the high half is folded in first.
        self.0.iter().for_each(|word| (word ^ word >> 32).hash(&mut hasher));
        hasher.finish() as u32
    }

    /// Every spot moved one step.
    #[inline(always)]
    pub fn stepped(self, heading: Heading, stride: usize) -> Self {
        let (words, bits) = Self::words_and_bits(if heading < 2 { 1 } else { stride });
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        let pair = |high: usize| word(high) << 64 | word(high.wrapping_sub(1));
        if heading & 1 == 0 {
            Self(from_fn(|index| (pair(index.wrapping_sub(words)) << bits >> 64) as u64))
        } else {
            Self(from_fn(|index| (pair(index + words + 1) >> bits) as u64))
        }
    }

    /// These spots and their neighbours.
    #[inline(always)]
    pub fn grown(self, stride: usize) -> Self {
        self | self.stepped(0, stride)
            | self.stepped(1, stride)
            | self.stepped(2, stride)
            | self.stepped(3, stride)
    }

    /// The parts of `open` that hold one of these spots, which must all be open.
    #[inline]
    pub fn flooded(mut self, open: Self, stride: usize) -> Self {
        if N > MOST_WORDS_FLOODED_WHOLE {
            return self.flooded_by_word(&open, stride);
        }
        loop {
            // Two steps to a test, because the branch costs more than a step.
            let near = self.grown(stride) & open;
            self = near.grown(stride) & open;
            if self == near {
                return self;
            }
        }
    }

    /// Revisits only the words that gained a spot, so that a long maze costs no more than a hall.
    fn flooded_by_word(mut self, open: &Self, stride: usize) -> Self {
        let (words, bits) = Self::words_and_bits(stride);
        let mut pending: Bits<3> = Bits::of((0..N).filter(|&index| self.0[index] != 0));
        while let Some(index) = pending.first() {
            pending.0[index / 64] ^= 1 << (index % 64);
            let mut word = self.0[index];
            loop {
                let across = if words == 0 { word << bits | word >> bits } else { 0 };
                let grown = (word | word << 1 | word >> 1 | across) & open.0[index];
                if grown == word {
                    break;
                }
                word = grown;
            }
            self.0[index] = word;
            let (later, earlier) = (u128::from(word) << bits, u128::from(word) << 64 >> bits);
            for (other, spill) in [
                (index + 1, word >> 63),
                (index.wrapping_sub(1), word << 63),
                (index + words, later as u64),
                (index + words + 1, (later >> 64) as u64),
                (index.wrapping_sub(words), (earlier >> 64) as u64),
                (index.wrapping_sub(words + 1), earlier as u64),
            ] {
                if other < N && spill & open.0[other] & !self.0[other] != 0 {
                    self.0[other] |= spill & open.0[other];
                    pending.0[other / 64] |= 1 << (other % 64);
                }
            }
        }
        self
    }

    #[inline(always)]
    fn words_and_bits(length: usize) -> (usize, usize) {
        (if N > MOST_WORDS_WITH_SHORT_LINES { length / 64 } else { 0 }, length % 64)
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

/// Written out so that the words are compared in registers.
impl<const N: usize> PartialEq for Bits<N> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.zip(*other, |a, b| a ^ b).is_empty()
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const N: usize> Sub for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
