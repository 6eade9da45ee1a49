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
        let landings = self.live - blocks;
        // Spelt out so that each heading's shifts are constants.
        [
            blocks & self.exits(0, landings, reach),
            blocks & self.exits(1, landings, reach),
            blocks & self.exits(2, landings, reach),
            blocks & self.exits(3, landings, reach),
        ]
    }

    /// The spots from which a block could move onto one of `landings`.
    #[inline(always)]
    pub fn exits(&self, heading: Heading, landings: Bits<N>, reach: Bits<N>) -> Bits<N> {
        match self.way {
            Way::Push => self.after(reach, heading) & self.before(landings, heading),
            Way::Pull => self.before(landings & reach & self.before(reach, heading), heading),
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
