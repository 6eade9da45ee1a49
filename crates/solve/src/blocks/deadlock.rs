//! Positions that are lost because some blocks can never move again.

use super::bits::Bits;
use super::board::Board;
use super::floor::Spot;

/// Whether the `moved` blocks have frozen a block off the targets, or frozen blocks on targets in
/// the way of the rest.
#[inline]
pub fn is_lost<const N: usize>(board: &Board<N>, blocks: Bits<N>, moved: Bits<N>, pusher: Spot) -> bool {
    // Blocks that could move if the loose ones were gone are dropped, until the rest hold each other.
    let mut stuck = blocks;
    while !(stuck & moved).is_empty() {
        let [a, b, c, d] = board.movable(stuck, board.floor - stuck);
        let loose = a | b | c | d;
        if loose.is_empty() {
            return !(stuck - board.targets).is_empty() || cuts_off(board, stuck, blocks - stuck, pusher);
        }
        stuck = stuck - loose;
    }
    false
}

/// Whether, with `stuck` as walls, a loose block has no target to go to or a target has no block.
fn cuts_off<const N: usize>(board: &Board<N>, stuck: Bits<N>, loose: Bits<N>, pusher: Spot) -> bool {
    let open = Bits::only(pusher).flooded(board.floor - stuck, board.stride);
    let exits = [0, 1, 2, 3].map(|heading| board.exits(heading, board.live & open, open) & open);
    let targets = board.targets - stuck;
    let forwards = |spots, heading: usize| board.after(spots & exits[heading], heading);
    let backwards = |spots, heading: usize| board.before(spots, heading) & exits[heading];
    !spreads_over(loose, targets, forwards) || !spreads_over(targets, loose, backwards)
}

#[inline]
fn spreads_over<const N: usize>(
    mut spots: Bits<N>,
    wanted: Bits<N>,
    step: impl Fn(Bits<N>, usize) -> Bits<N>,
) -> bool {
    while !(wanted - spots).is_empty() {
        let grown = (0..4).fold(spots, |spots, heading| spots | step(spots, heading));
        if grown == spots {
            return false;
        }
        spots = grown;
    }
    true
}
