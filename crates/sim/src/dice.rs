//! Dice, and tables of odds that cost one draw each.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

/// SplitMix64. It is written out here because every seed and replay depends on its exact output,
/// and because its whole state is one hashable word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice(pub(crate) u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The key of a named stream, for [`Dice::stream`].
    pub fn key(name: &str) -> u64 {
        xxh3_64(name.as_bytes())
    }

    /// An independent stream; drawing from it leaves every other stream as it was.
    #[inline]
    pub fn stream(mut self, key: u64) -> Self {
        Self(Self(self.draw() ^ key).draw())
    }

    #[inline]
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..count`.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        (((self.draw() >> 32) * u64::from(count)) >> 32) as u32
    }

    #[inline]
    pub fn flip(&mut self) -> bool {
        self.draw() >> 63 == 1
    }

    #[inline]
    pub fn hits(&mut self, chance: Chance) -> bool {
        chance == Chance::ALWAYS || self.draw() >> 32 < chance.0
    }

    pub fn within(&mut self, span: Span) -> i32 {
        if span.least == span.most {
            return span.least;
        }
        span.least + self.below(span.most.abs_diff(span.least) + 1) as i32
    }
}

/// An inclusive range to roll in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Span {
    pub least: i32,
    pub most: i32,
}

impl Span {
    #[inline]
    pub fn contains(self, value: i32) -> bool {
        (self.least..=self.most).contains(&value)
    }

    pub const fn exactly(value: i32) -> Self {
        Self { least: value, most: value }
    }
}

/// A probability, out of 2^32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Chance(u64);

impl Chance {
    pub const ALWAYS: Self = Self(1 << 32);
    pub const NEVER: Self = Self(0);

    /// `hits` in `tries`, capped at certainty.
    pub fn of(hits: u32, tries: u32) -> Self {
        Self((u64::from(hits) << 32) / u64::from(tries.max(1))).min(Self::ALWAYS)
    }

    /// The chance that both of two independent things happen.
    pub fn and(self, other: Self) -> Self {
        Self(((u128::from(self.0) * u128::from(other.0)) >> 32) as u64)
    }

    /// The chance of either of two things that exclude each other.
    pub fn or(self, other: Self) -> Self {
        Self(self.0 + other.0).min(Self::ALWAYS)
    }

    pub fn less(self, part: Self) -> Self {
        Self(self.0.saturating_sub(part.0))
    }
}

/// Outcomes with their chances, flattened to cumulative thresholds.
#[derive(Clone, Debug, Serialize)]
pub struct Odds<T> {
    /// Each outcome, with the highest draw that gives it.
    outcomes: Vec<(u32, T)>,
    /// For each top byte of a draw, the first outcome it can give: most rolls then never search.
    #[serde(skip)]
    guide: Box<[u16; 256]>,
}

impl<T> Odds<T> {
    /// Outcomes that exclude each other; `rest` takes whatever chance they leave.
    pub fn new(chances: impl IntoIterator<Item = (Chance, T)>, rest: T) -> Self {
        let mut total = 0;
        let mut outcomes = Vec::new();
        for (chance, outcome) in chances.into_iter().filter(|(chance, _)| *chance != Chance::NEVER) {
            total = (total + chance.0).min(Chance::ALWAYS.0);
            outcomes.push(((total - 1) as u32, outcome));
        }
        // Rounding loses up to one part in 2^32 an outcome; that must not make `rest` possible.
        let rounding = outcomes.len() as u64 * 4;
        match outcomes.last_mut() {
            Some(last) if Chance::ALWAYS.0 - total <= rounding => last.0 = u32::MAX,
            _ => outcomes.push((u32::MAX, rest)),
        }
        let first_from = |byte| outcomes.partition_point(|(top, _)| *top < (byte as u32) << 24) as u16;
        Self { guide: Box::new(std::array::from_fn(first_from)), outcomes }
    }

    pub fn certain(outcome: T) -> Self {
        Self::new([], outcome)
    }

    #[inline]
    pub fn roll(&self, dice: &mut Dice) -> &T {
        self.outcome_of((dice.draw() >> 32) as u32)
    }

    /// A certain outcome leaves the dice alone, so that a world without chance can repeat itself.
    pub fn roll_if_in_doubt(&self, dice: &mut Dice) -> &T {
        if let [(_, certain)] = &self.outcomes[..] { certain } else { self.roll(dice) }
    }

    /// The outcome of every draw with this top byte, if they all have the same.
    pub fn settled_by(&self, top_byte: u8) -> Option<&T> {
        let (highest, outcome) = &self.outcomes[usize::from(self.guide[usize::from(top_byte)])];
        (*highest >= u32::from(top_byte) << 24 | 0x00ff_ffff).then_some(outcome)
    }

    /// Finishes a roll whose top byte is already drawn.
    #[inline]
    pub fn roll_on_from(&self, top_byte: u8, dice: &mut Dice) -> &T {
        self.outcome_of(u32::from(top_byte) << 24 | (dice.draw() >> 40) as u32)
    }

    #[inline]
    fn outcome_of(&self, draw: u32) -> &T {
        let mut index = usize::from(self.guide[(draw >> 24) as usize]);
        while draw > self.outcomes[index].0 {
            index += 1;
        }
        &self.outcomes[index].1
    }

    /// Everything that can come up.
    pub fn outcomes(&self) -> impl Iterator<Item = &T> {
        self.outcomes.iter().map(|(_, outcome)| outcome)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_give_the_published_splitmix64_sequence() {
        let mut dice = Dice::new(1_234_567);
        assert_eq!([dice.draw(), dice.draw()], [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]);
    }

    #[test]
    fn odds_come_up_as_often_as_stated() {
        let odds = Odds::new([(Chance::of(1, 1000), 0), (Chance::of(1, 4), 1)], 2);
        let (mut dice, mut counts) = (Dice::new(1), [0_i32; 3]);
        (0..1_000_000).for_each(|_| counts[*odds.roll(&mut dice)] += 1);
        assert!((counts[0] - 1000).abs() < 130 && (counts[1] - 250_000).abs() < 1800, "{counts:?}");
    }

    #[test]
    fn thirds_leave_nothing_over() {
        let odds = Odds::new([1, 2, 3].map(|n| (Chance::of(1, 3), n)), 0);
        assert_eq!(odds.outcomes().copied().collect::<Vec<_>>(), [1, 2, 3]);
    }
}
