//! What one block can do on an empty floor.
//!
//! A block in a doorway cuts the floor apart, and it matters which part the pusher is in. A stance
//! is a block's spot together with that part. It changes only when that block moves.

use std::ops::Range;

use super::Way;
use super::floor::{Floor, Spot, opposite};

pub type Stance = u16;
const NO_STANCE: Stance = Stance::MAX;

/// A spot's place in a depth-first walk of the floor, in which each part that a block cuts off
/// from the walk's start is one run of visits.
#[derive(Clone, Default)]
struct Visit {
    /// From 1.
    order: u16,
    first_stance: Stance,
    cut_off_count: u8,
    cut_off: [Range<u16>; 4],
}

pub struct Stances {
    visits: Vec<Visit>,
    /// By way, stance and heading: the stance after one move.
    moves: [Vec<[Stance; 4]>; 2],
}

impl Stances {
    pub fn of(floor: &Floor) -> Self {
        let mut visits = walk(floor);
        let mut count = 0;
        for spot in floor.spots() {
            visits[spot].first_stance = count;
            count += 1 + Stance::from(visits[spot].cut_off_count);
        }
        let mut stances = Self { visits, moves: Way::BOTH.map(|_| vec![[NO_STANCE; 4]; count.into()]) };
        for spot in floor.spots() {
            for heading in 0..4 {
                if let Some(ahead) = floor.neighbour(spot, heading)
                    && let Some(behind) = floor.neighbour(spot, opposite(heading))
                {
                    let (from, to) = (stances.at(spot, behind), stances.at(ahead, spot));
                    stances.moves[Way::Push as usize][usize::from(from)][heading] = to;
                    stances.moves[Way::Pull as usize][usize::from(to)][opposite(heading)] = from;
                }
            }
        }
        stances
    }

    pub fn len(&self) -> usize {
        self.moves[0].len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.visits.as_slice()) + 2 * size_of_val(self.moves[0].as_slice())
    }

    #[inline]
    pub fn at(&self, block: Spot, pusher: Spot) -> Stance {
        let (visit, pusher) = (&self.visits[block], self.visits[pusher].order);
        let part = |index: usize| visit.cut_off[index].contains(&pusher) as Stance * (index as Stance + 1);
        visit.first_stance + part(0) + part(1) + part(2) + part(3)
    }

    pub fn all_at(&self, block: Spot) -> Range<Stance> {
        let visit = &self.visits[block];
        visit.first_stance..visit.first_stance + 1 + Stance::from(visit.cut_off_count)
    }

    /// The stances from which one move of `way` leads to this one.
    pub fn leading_to(&self, stance: Stance, way: Way) -> impl Iterator<Item = Stance> {
        self.moves[1 - way as usize][usize::from(stance)].into_iter().filter(|&from| from != NO_STANCE)
    }
}

/// Tarjan's search for cut vertices, without recursion because a maze can be 10,000 spots deep.
fn walk(floor: &Floor) -> Vec<Visit> {
    let mut visits = vec![Visit::default(); floor.len()];
    // The earliest visit that a spot, or any spot found through it, lies next to.
    let mut earliest = vec![u16::MAX; floor.len()];
    let mut visited = 1;
    visits[floor.pusher].order = visited;
    let mut path = vec![(floor.pusher, 0..4)];
    while let Some((spot, headings)) = path.last_mut() {
        let spot = *spot;
        if let Some(next) = headings.find_map(|heading| floor.neighbour(spot, heading)) {
            if visits[next].order == 0 {
                visited += 1;
                visits[next].order = visited;
                path.push((next, 0..4));
            }
            earliest[spot] = earliest[spot].min(visits[next].order);
            continue;
        }
        path.pop();
        let Some(&(parent, _)) = path.last() else { break };
        earliest[parent] = earliest[parent].min(earliest[spot]);
        let run = visits[spot].order..visited + 1;
        let parent = &mut visits[parent];
        if earliest[spot] >= parent.order {
            parent.cut_off[usize::from(parent.cut_off_count)] = run;
            parent.cut_off_count += 1;
        }
    }
    visits
}
