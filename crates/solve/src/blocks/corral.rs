//! PI-corral pruning. A corral is an area that blocks fence off from the pusher.
//!
//! Suppose that a corral has work left in it, and that every push which could ever be the first to
//! touch its blocks goes inwards and can be made now. Then any solution can be reordered to start
//! with one of those pushes, at no cost, and all other pushes can wait.

use super::bits::Bits;
use super::board::{Board, Movable};

/// Each corral costs a flood, and a huge board can have thousands.
const MOST_CORRALS_TRIED: usize = 16;

/// The pushes worth trying: those of the corral that has fewest, or else all of them.
#[inline]
pub fn urgent_pushes<const N: usize>(board: &Board<N>, blocks: Bits<N>, reach: Bits<N>) -> Movable<N> {
    let all = board.movable(blocks, reach);
    let fenced_off = board.floor - blocks - reach;
    let count = |pushes: &Movable<N>| pushes.iter().map(|blocks| blocks.count()).sum::<u32>();
    let mut fewest = all;
    let mut untried = fenced_off;
    for _ in 0..MOST_CORRALS_TRIED {
        let Some(spot) = untried.first() else { break };
        let area = Bits::only(spot).flooded(fenced_off, board.stride);
        untried = untried - area;
        if let Some(fence) = urgent_fence(board, blocks, reach, area) {
            let pushes = all.map(|movable| movable & fence);
            if count(&pushes) < count(&fewest) {
                fewest = pushes;
            }
        }
    }
    fewest
}

/// The blocks of a corral that must be dealt with first. The corral starts as `area`, and takes in
/// any block or neighbouring corral that stands in the way of pushing its fence.
#[inline]
fn urgent_fence<const N: usize>(
    board: &Board<N>,
    blocks: Bits<N>,
    reach: Bits<N>,
    mut area: Bits<N>,
) -> Option<Bits<N>> {
    let mut fence = Bits::EMPTY;
    loop {
        fence = fence | area.grown(board.stride) & blocks;
        let outside = board.floor - area - fence;
        let (mut stands, mut landings) = (Bits::EMPTY, Bits::EMPTY);
        for (heading, pushable) in board.movable(fence, outside).into_iter().enumerate() {
            stands = stands | board.before(pushable, heading);
            landings = landings | board.after(pushable, heading);
        }
        if !(landings & reach).is_empty() {
            return None;
        }
        let in_the_way = (stands - reach) | (landings - area);
        if in_the_way.is_empty() {
            let has_work_left = !((fence - board.targets) | area & board.targets).is_empty();
            return has_work_left.then_some(fence);
        }
        fence = fence | in_the_way & blocks;
        if !(in_the_way - blocks).is_empty() {
            area = area | (in_the_way - blocks).flooded(board.floor - blocks, board.stride);
        }
    }
}
