//! The cheapest way to give each block a target of its own, kept up to date as blocks move.
//!
//! This is the Hungarian method with one shortest augmenting path per changed block.

use super::bound::Distances;
use super::stances::Stance;

pub struct Matching {
    /// By target: the block that it has.
    holders: Vec<Stance>,
    /// By target. Every block holds a target for which its distance plus the price is least.
    prices: Vec<i32>,
    /// By stance: the target that it holds, if `holders` agrees.
    held: Vec<u8>,
    total: i32,
    // The rest is scratch space, by target.
    is_kept: Vec<bool>,
    path_cost: Vec<i32>,
    came_from: Vec<u8>,
    /// A permutation of the targets: first those that the path search has not settled.
    order: Vec<u8>,
}

impl Matching {
    pub const MOST_BLOCKS: usize = 128;
    const PATH_START: u8 = u8::MAX;

    pub fn new(distances: &Distances, targets: usize) -> Self {
        Self {
            holders: vec![distances.filler(); targets],
            prices: vec![0; targets],
            held: vec![0; usize::from(distances.filler())],
            total: 0,
            is_kept: vec![false; targets],
            path_cost: vec![0; targets],
            came_from: vec![0; targets],
            order: (0..targets as u8).collect(),
        }
    }

    /// Changes to these blocks, and returns their cost.
    pub fn focus(&mut self, distances: &Distances, blocks: &[Stance]) -> i32 {
        for &block in blocks {
            if self.target_of(block).is_some() {
                continue;
            }
            self.is_kept.fill(false);
            for &other in blocks {
                if let Some(target) = self.target_of(other) {
                    self.is_kept[target] = true;
                }
            }
            let freed = self.is_kept.iter().position(|kept| !kept).expect("as many targets as blocks");
            self.replace(distances, freed, block);
        }
        self.total
    }

    /// The cost if one block moved.
    #[inline]
    pub fn after(&mut self, distances: &Distances, from: Stance, to: Stance) -> i32 {
        self.find_path(distances, self.held[usize::from(from)].into(), to).0
    }

    fn target_of(&self, block: Stance) -> Option<usize> {
        Some(self.held[usize::from(block)].into()).filter(|&target| self.holders[target] == block)
    }

    fn replace(&mut self, distances: &Distances, freed: usize, block: Stance) {
        let (total, unsettled) = self.find_path(distances, freed, block);
        self.total = total;
        for &target in &self.order[unsettled..] {
            self.prices[usize::from(target)] += self.path_cost[freed] - self.path_cost[usize::from(target)];
        }
        // Only differences matter, and prices would otherwise rise until they overflow.
        let base = self.prices[0];
        self.prices.iter_mut().for_each(|price| *price -= base);
        let mut target = freed as u8;
        while target != Self::PATH_START {
            let previous = self.came_from[usize::from(target)];
            let holder = self.holders.get(usize::from(previous)).copied().unwrap_or(block);
            self.holders[usize::from(target)] = holder;
            if let Some(held) = self.held.get_mut(usize::from(holder)) {
                *held = target;
            }
            target = previous;
        }
    }

    /// Finds the cheapest chain in which `block` takes a target, whose holder takes another, and so
    /// on until one takes `freed`. Returns the new total, and how many targets were not settled.
    fn find_path(&mut self, distances: &Distances, freed: usize, block: Stance) -> (i32, usize) {
        let Self { holders, prices, path_cost, came_from, order, .. } = self;
        path_cost.fill(i32::MAX);
        let mut unsettled = order.len();
        let (mut via, mut row, mut cost_so_far) = (Self::PATH_START, distances.from(block), 0);
        loop {
            let (mut least, mut nearest) = (i32::MAX, 0);
            for (place, &target) in order[..unsettled].iter().enumerate() {
                let target = usize::from(target);
                let cost = cost_so_far + row[target] + prices[target];
                came_from[target] = if cost < path_cost[target] { via } else { came_from[target] };
                path_cost[target] = cost.min(path_cost[target]);
                (least, nearest) =
                    if path_cost[target] < least { (path_cost[target], place) } else { (least, nearest) };
            }
            if path_cost[freed] == least {
                let given_up = distances.from(holders[freed])[freed] + prices[freed];
                return (self.total - given_up + least, unsettled);
            }
            via = order[nearest];
            unsettled -= 1;
            order.swap(nearest, unsettled);
            row = distances.from(holders[usize::from(via)]);
            cost_so_far = least - row[usize::from(via)] - prices[usize::from(via)];
        }
    }
}
