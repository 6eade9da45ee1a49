//! The rules of one way of searching, applied to all blocks at once.

use super::Way;
use super::bits::Bits;
use super::floor::{Heading, opposite};

/// For each heading, the blocks that can move along it.
pub type Movable<const N: usize> = [Bits<N>; 4];

pub struct Board<const N: usize> {
    pub way: Way,
    pub stride: usize,
    pub floor: Bits<N>,
    pub targets: Bits<N>,
    /// Where a lone block can still get to a target from.
    pub live: Bits<N>,
}

impl<const N: usize> Board<N> {
    /// The spots with one of `spots` just ahead of them.
    #[inline(always)]
    pub fn before(&self, spots: Bits<N>, heading: Heading) -> Bits<N> {
        spots.stepped(opposite(heading), self.stride)
    }

    /// The spots with one of `spots` just behind them.
    #[inline(always)]
    pub fn after(&self, spots: Bits<N>, heading: Heading) -> Bits<N> {
        spots.stepped(heading, self.stride)
    }

    #[inline(always)]
    pub fn movable(&self, blocks: Bits<N>, reach: Bits<N>) -> Movable<N> {
        [
            self.movable_along(0, blocks, reach),
            self.movable_along(1, blocks, reach),
            self.movable_along(2, blocks, reach),
            self.movable_along(3, blocks, reach),
        ]
    }

    #[inline(always)]
    fn movable_along(&self, heading: Heading, blocks: Bits<N>, reach: Bits<N>) -> Bits<N> {
        match self.way {
            Way::Push => blocks & self.after(reach, heading) & self.before(self.live - blocks, heading),
            Way::Pull => blocks & self.before(self.live & reach & self.before(reach, heading), heading),
        }
    }

    /// Whether some blocks hold each other in place for good, with one of them off the targets.
    #[inline]
    pub fn is_frozen(&self, blocks: Bits<N>) -> bool {
        let mut stuck = blocks;
        loop {
            let [a, b, c, d] = self.movable(stuck, self.floor - stuck);
            let loose = a | b | c | d;
            stuck = stuck - loose;
            if (stuck - self.targets).is_empty() {
                return false;
            }
            if loose.is_empty() {
                return true;
            }
        }
    }

    /// How many separate areas the blocks cut the floor into, counting no further than `most`.
    pub fn count_areas(&self, blocks: Bits<N>, reach: Bits<N>, most: u32) -> u32 {
        let mut rest = self.floor - blocks - reach;
        let mut areas = 1;
        while let Some(spot) = rest.first().filter(|_| areas < most) {
            rest = rest - Bits::only(spot).flooded(rest, self.stride);
            areas += 1;
        }
        areas
    }
}
