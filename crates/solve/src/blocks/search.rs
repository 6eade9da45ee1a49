//! The two searches, and their meeting.

use super::bits::Bits;
use super::board::Board;
use super::bound::Bound;
use super::corral::urgent_pushes;
use super::deadlock::is_lost;
use super::floor::{Floor, Spot};
use super::meter::Meter;
use super::queue::{Group, Queue};
use super::route::Push;
use super::stances::{Stance, Stances};
use super::table::{Arrival, Id, Table};
use super::{Stop, Way};

/// Each area counted costs a flood, and further ones say little about a position.
const MOST_AREAS_COUNTED: u32 = 4;

/// The pushes of a solution, in order.
pub fn find_pushes<const N: usize>(
    floor: &Floor,
    optimal: bool,
    memory_bytes: usize,
    meter: &mut Meter,
) -> Result<Vec<Push>, Stop> {
    let stances = Stances::of(floor);
    let mut side = |way, targets: &[Spot]| {
        let bound = Bound::new(floor, &stances, way, memory_bytes / 8, meter)?;
        let board = Board::<N> {
            way,
            stride: floor.stride,
            floor: Bits::of(floor.spots()),
            targets: Bits::of(targets.iter().copied()),
            live: Bits::of(floor.spots().filter(|&spot| bound.is_live(&stances, spot))),
        };
        Ok(Side { board, bound, queue: Queue::new(optimal) })
    };
    let mut sides = [side(Way::Push, &floor.goals)?, side(Way::Pull, &floor.blocks)?];
    let spare_bytes = memory_bytes.saturating_sub(stances.bytes() + 2 * sides[0].bound.bytes());
    let mut search = Search {
        floor,
        stances: &stances,
        optimal,
        meter,
        table: Table::new(spare_bytes, sides[0].queue.bytes_per_position()),
        fewest_pushes: None,
        meeting: None,
        focus: Vec::new(),
    };
    search.run(&mut sides)
}

struct Side<const N: usize> {
    board: Board<N>,
    bound: Bound,
    queue: Queue,
}

struct Search<'a, 'm, const N: usize> {
    floor: &'a Floor,
    stances: &'a Stances,
    optimal: bool,
    meter: &'a mut Meter<'m>,
    table: Table<N>,
    fewest_pushes: Option<u32>,
    /// The position on the best solution so far that both ways have got to.
    meeting: Option<Id>,
    /// Scratch space for the stances of the position being expanded.
    focus: Vec<Stance>,
}

impl<const N: usize> Search<'_, '_, N> {
    fn run(&mut self, [push, pull]: &mut [Side<N>; 2]) -> Result<Vec<Push>, Stop> {
        self.begin(push, pull.board.targets, self.floor.pusher)?;
        // The last push leaves the pusher beside a goal, in any of the areas that the goals cut off.
        let goals = push.board.targets;
        for pusher in (goals.grown(self.floor.stride) & (push.board.floor - goals)).spots() {
            if self.table.find(&goals, pusher).is_none() {
                self.begin(pull, goals, pusher)?;
            }
        }
        // Either way is a complete search by itself, so the first to finish settles the matter.
        while push.queue.could_better(self.fewest_pushes) && pull.queue.could_better(self.fewest_pushes) {
            // The narrower front gets further for the same work.
            let side = if push.queue.len() <= pull.queue.len() { &mut *push } else { &mut *pull };
            let Some(id) = side.queue.pop(self.fewest_pushes) else { break };
            self.expand(side, id)?;
        }
        self.meeting.map(|meeting| self.pushes_through(meeting)).ok_or(Stop::Unsolvable)
    }

    fn begin(&mut self, side: &mut Side<N>, blocks: Bits<N>, pusher: Spot) -> Result<(), Stop> {
        self.meter.spend(Self::effort(side))?;
        if !is_lost(&side.board, blocks, blocks, pusher)
            && let Some(bound) = self.focus(side, blocks, pusher)
        {
            let id = self.add(side, blocks, Bits::only(pusher))?;
            self.arrive(side, id, Arrival { moves: 0, parent: id }, bound);
        }
        Ok(())
    }

    fn expand(&mut self, side: &mut Side<N>, id: Id) -> Result<(), Stop> {
        let way = side.board.way;
        let position = self.table.get(id);
        let arrival = Arrival { moves: position.arrivals[way as usize].moves + 1, parent: id };
        let (blocks, reach) = (position.blocks, position.reach);
        self.meter.expanded += 1;
        self.meter.spend(4 * Self::effort(side))?;
        let movable = match way {
            Way::Push => urgent_pushes(&side.board, blocks, reach),
            Way::Pull => side.board.movable(blocks, reach),
        };
        let old_pusher = reach.first().expect("the pusher stands somewhere");
        let mut is_in_focus = false;
        for (heading, movable) in movable.into_iter().enumerate() {
            for from in movable.spots() {
                self.meter.spend(Self::effort(side))?;
                let to = self.floor.step(from, heading);
                let pusher = if way == Way::Push { from } else { self.floor.step(to, heading) };
                let blocks = blocks.toggled(from).toggled(to);
                let known = self.table.find(&blocks, pusher);
                let is_useless = match known {
                    Some(id) => !self.improves(arrival, self.table.get(id).arrivals[way as usize]),
                    None => is_lost(&side.board, blocks, Bits::only(to), pusher),
                };
                if is_useless {
                    continue;
                }
                if !std::mem::replace(&mut is_in_focus, true) {
                    self.focus(side, self.table.get(id).blocks, old_pusher);
                }
                let bound = side.bound.after(self.stances.at(from, old_pusher), self.stances.at(to, pusher));
                let Some(bound) = bound.filter(|bound| self.is_best(arrival.moves + bound)) else { continue };
                let id = match known {
                    Some(id) => id,
                    // A block that lands out of reach takes none of the pusher's area away.
                    None if !reach.has(to) => self.add(side, blocks, reach | Bits::only(pusher))?,
                    None => self.add(side, blocks, Bits::only(pusher))?,
                };
                self.arrive(side, id, arrival, bound);
            }
        }
        Ok(())
    }

    /// The effort of looking at one position.
    fn effort(side: &Side<N>) -> usize {
        64 * N + side.bound.effort()
    }

    fn is_best(&self, pushes: u32) -> bool {
        self.fewest_pushes.is_none_or(|fewest| pushes < fewest)
    }

    fn improves(&self, new: Arrival, old: Arrival) -> bool {
        old.moves == Arrival::NEVER.moves || self.optimal && new.moves < old.moves
    }

    #[inline]
    fn focus(&mut self, side: &mut Side<N>, blocks: Bits<N>, pusher: Spot) -> Option<u32> {
        self.focus.clear();
        self.focus.extend(blocks.spots().map(|block| self.stances.at(block, pusher)));
        side.bound.focus(&self.focus)
    }

    #[inline]
    fn add(&mut self, side: &Side<N>, blocks: Bits<N>, within_reach: Bits<N>) -> Result<Id, Stop> {
        self.table.add(blocks, within_reach.flooded(side.board.floor - blocks, side.board.stride))
    }

    #[inline]
    fn arrive(&mut self, side: &mut Side<N>, id: Id, arrival: Arrival, bound: u32) {
        self.table.arrive(id, side.board.way, arrival);
        let position = self.table.get(id);
        let [pushed, pulled] = position.arrivals.map(|arrival| arrival.moves);
        if pushed.max(pulled) != Arrival::NEVER.moves && self.is_best(pushed + pulled) {
            (self.fewest_pushes, self.meeting) = (Some(pushed + pulled), Some(id));
        }
        side.queue.push(id, arrival.moves, bound, || Group {
            blocks_on_targets: (position.blocks & side.board.targets).count(),
            areas: side.board.count_areas(position.blocks, position.reach, MOST_AREAS_COUNTED),
        });
    }

    fn pushes_through(&self, meeting: Id) -> Vec<Push> {
        let mut ids: Vec<_> = self.table.trail(meeting, Way::Push).collect();
        ids.reverse();
        ids.extend(self.table.trail(meeting, Way::Pull).skip(1));
        let push = |pair: &[Id]| {
            let (before, after) = (self.table.get(pair[0]).blocks, self.table.get(pair[1]).blocks);
            Some(Push { from: (before - after).first()?, to: (after - before).first()? })
        };
        ids.windows(2).filter_map(push).collect()
    }
}
