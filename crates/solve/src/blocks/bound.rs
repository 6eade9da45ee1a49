//! A lower bound on the moves left: what the blocks would need if they were never in each other's way.

use super::floor::{Floor, Spot};
use super::matching::Matching;
use super::meter::Meter;
use super::stances::{Stance, Stances};
use super::{Stop, Way};

/// More than any sum of true distances, yet a full matching of them does not overflow.
const NO_ROUTE: i32 = 1 << 23;
/// Up to here, trying every assignment is quicker than keeping a matching.
const FEW: usize = 4;

/// The moves that a lone block needs, by stance and target.
pub struct Distances {
    columns: usize,
    table: Vec<i32>,
}

impl Distances {
    #[inline]
    pub fn from(&self, stance: Stance) -> &[i32] {
        &self.table[usize::from(stance) * self.columns..][..self.columns]
    }

    /// Stands in for a missing block, and is no distance from any target.
    pub fn filler(&self) -> Stance {
        (self.table.len() / self.columns - 1) as Stance
    }
}

enum Method {
    EveryAssignment([Stance; FEW]),
    Matching(Matching),
    /// For too many blocks to match: each heads for its nearest target. Holds the total.
    Nearest(i32),
}

pub struct Bound {
    distances: Distances,
    method: Method,
}

impl Bound {
    pub fn new(
        floor: &Floor,
        stances: &Stances,
        way: Way,
        most_bytes: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let count = floor.blocks.len();
        let can_match = count <= FEW
            || count <= Matching::MOST_BLOCKS && stances.len() * count * size_of::<i32>() <= most_bytes;
        let columns = if can_match { count.max(FEW) } else { 1 };
        let mut table = vec![NO_ROUTE; stances.len() * columns];
        table.resize(table.len() + columns, 0);

        let ends = |target: usize| match way {
            Way::Push => stances.all_at(floor.goals[target]),
            Way::Pull => {
                let start = stances.at(floor.blocks[target], floor.pusher);
                start..start + 1
            }
        };
        let mut queue = Vec::with_capacity(stances.len());
        for column in 0..columns.min(count) {
            meter.spend(20 * stances.len())?;
            let entry = |stance: Stance| usize::from(stance) * columns + column;
            queue.clear();
            queue.extend(if can_match { column..column + 1 } else { 0..count }.flat_map(ends));
            queue.iter().for_each(|&stance| table[entry(stance)] = 0);
            let mut done = 0;
            while let Some(&stance) = queue.get(done) {
                done += 1;
                for before in stances.leading_to(stance, way) {
                    if table[entry(before)] == NO_ROUTE {
                        table[entry(before)] = table[entry(stance)] + 1;
                        queue.push(before);
                    }
                }
            }
        }

        let distances = Distances { columns, table };
        let method = match count {
            ..=FEW => Method::EveryAssignment([distances.filler(); FEW]),
            _ if can_match => Method::Matching(Matching::new(&distances, count)),
            _ => Method::Nearest(0),
        };
        Ok(Self { distances, method })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.distances.table.as_slice())
    }

    /// The effort of one call of [`Bound::after`].
    pub fn effort(&self) -> usize {
        self.distances.columns.pow(2)
    }

    pub fn is_live(&self, stances: &Stances, spot: Spot) -> bool {
        stances.all_at(spot).any(|stance| self.distances.from(stance).iter().any(|&moves| moves < NO_ROUTE))
    }

    /// Changes to these blocks. Returns their bound, unless they cannot all get to targets.
    #[inline]
    pub fn focus(&mut self, blocks: &[Stance]) -> Option<u32> {
        let distances = &self.distances;
        match &mut self.method {
            Method::EveryAssignment(few) => {
                few.iter_mut().zip(blocks).for_each(|(slot, &block)| *slot = block);
                finite(cheapest_assignment(distances, *few))
            }
            Method::Matching(matching) => finite(matching.focus(distances, blocks)),
            Method::Nearest(total) => {
                *total =
                    blocks.iter().map(|&block| finite(distances.from(block)[0])).sum::<Option<u32>>()? as i32;
                Some(*total as u32)
            }
        }
    }

    /// The bound if one of the blocks in focus moved.
    #[inline]
    pub fn after(&mut self, from: Stance, to: Stance) -> Option<u32> {
        let distances = &self.distances;
        match &mut self.method {
            Method::EveryAssignment(few) => finite(cheapest_assignment(
                distances,
                few.map(|block| if block == from { to } else { block }),
            )),
            Method::Matching(matching) => finite(matching.after(distances, from, to)),
            Method::Nearest(total) => {
                Some((*total - distances.from(from)[0]) as u32 + finite(distances.from(to)[0])?)
            }
        }
    }
}

#[inline]
fn finite(moves: i32) -> Option<u32> {
    (moves < NO_ROUTE).then_some(moves as u32)
}

/// Tries each way to share four targets between the first two blocks and the last two.
#[inline]
fn cheapest_assignment(distances: &Distances, blocks: [Stance; FEW]) -> i32 {
    let [a, b, c, d] = blocks.map(|block| &distances.table[usize::from(block) * FEW..][..FEW]);
    let share = |i: usize, j: usize, k: usize, l: usize| {
        (a[i] + b[j]).min(a[j] + b[i]) + (c[k] + d[l]).min(c[l] + d[k])
    };
    let either = |i, j, k, l| share(i, j, k, l).min(share(k, l, i, j));
    either(0, 1, 2, 3).min(either(0, 2, 1, 3)).min(either(0, 3, 1, 2))
}
