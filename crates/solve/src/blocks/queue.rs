//! The order in which one way's positions are expanded.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::table::Id;

pub struct Queue {
    order: Order,
    /// A bit for each position, as an order may hold it more than once.
    was_popped: Vec<u64>,
    len: usize,
}

enum Order {
    Optimal(Layers),
    Quick(Turns),
}

impl Queue {
    pub fn new(optimal: bool) -> Self {
        let order = if optimal { Order::Optimal(Layers::default()) } else { Order::Quick(Turns::default()) };
        Self { order, was_popped: Vec::new(), len: 0 }
    }

    /// What to set aside for each position, allowing for lists that are half empty.
    pub fn bytes_per_position(&self) -> usize {
        match self.order {
            Order::Optimal(_) => 16,
            Order::Quick(_) => 32,
        }
    }

    /// How many positions are waiting, roughly.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Positions that look alike share a `group`, which is only worked out if the order uses it.
    #[inline]
    pub fn push(&mut self, id: Id, moves: u32, bound: u32, group: impl FnOnce() -> Group) {
        self.len += 1;
        if self.was_popped.len() <= id as usize / 64 {
            self.was_popped.resize(id as usize / 64 + 1, 0);
        }
        match &mut self.order {
            Order::Optimal(layers) => layers.push(id, moves, moves + bound),
            Order::Quick(turns) => turns.push(id, moves, bound, group()),
        }
    }

    /// The next position, if one could still lead to a solution worth having beside the best so far.
    /// No move lowers the bound by more than one, so none needs expanding twice.
    #[inline]
    pub fn pop(&mut self, best: Option<u32>) -> Option<Id> {
        if let Order::Quick(turns) = &mut self.order {
            turns.is_greedy_turn ^= true;
        }
        while self.could_better(best) {
            let id = match &mut self.order {
                Order::Optimal(layers) => layers.current.pop()?.1,
                Order::Quick(turns) => turns.pop()?,
            };
            let (word, bit) = (&mut self.was_popped[id as usize / 64], 1 << (id % 64));
            if *word & bit == 0 {
                *word |= bit;
                self.len -= 1;
                return Some(id);
            }
        }
        None
    }

    #[inline]
    pub fn could_better(&mut self, best: Option<u32>) -> bool {
        match &mut self.order {
            Order::Optimal(layers) => {
                layers.least_total().is_some_and(|total| best.is_none_or(|best| total < best))
            }
            Order::Quick(_) => best.is_none(),
        }
    }
}

/// A*: the lowest total of moves made and bound left comes first, and then the most moves made.
#[derive(Default)]
struct Layers {
    total: u32,
    /// Sorted by moves made, which a child of the last entry keeps true.
    current: Vec<(u32, Id)>,
    later: BTreeMap<u32, Vec<(u32, Id)>>,
}

impl Layers {
    #[inline]
    fn push(&mut self, id: Id, moves: u32, total: u32) {
        let layer =
            if total == self.total { &mut self.current } else { self.later.entry(total).or_default() };
        layer.push((moves, id));
    }

    #[inline]
    fn least_total(&mut self) -> Option<u32> {
        if self.current.is_empty() {
            (self.total, self.current) = self.later.pop_first()?;
            self.current.sort_unstable_by_key(|&(moves, _)| moves);
        }
        Some(self.total)
    }
}

/// For any solution at all. No one order suits every room, so two take turns.
#[derive(Default)]
struct Turns {
    /// By bound, which suits open rooms.
    greedy: Groups,
    /// By moves made plus bound, for tight rooms where most positions that look close are lost.
    thrifty: Groups,
    is_greedy_turn: bool,
    lowest_bound: Option<u32>,
    /// A position that lowered `lowest_bound` jumps the queue, so a wide hall is crossed directly.
    record: Option<Id>,
}

impl Turns {
    fn push(&mut self, id: Id, moves: u32, bound: u32, group: Group) {
        if self.lowest_bound.is_none_or(|lowest| bound < lowest) {
            (self.lowest_bound, self.record) = (Some(bound), Some(id));
        }
        self.greedy.push(id, group, bound);
        self.thrifty.push(id, group, moves + bound);
    }

    fn pop(&mut self) -> Option<Id> {
        self.record
            .take()
            .or_else(|| if self.is_greedy_turn { self.greedy.pop() } else { self.thrifty.pop() })
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    pub blocks_on_targets: u32,
    pub areas: u32,
}

/// The groups take turns to give their position of lowest rank. A dead end that looks good then
/// holds up one group, not the whole search.
#[derive(Default)]
struct Groups {
    waiting: BTreeMap<Group, BinaryHeap<(Reverse<u32>, Id)>>,
    next: Group,
}

impl Groups {
    fn push(&mut self, id: Id, group: Group, rank: u32) {
        self.waiting.entry(group).or_default().push((Reverse(rank), id));
    }

    fn pop(&mut self) -> Option<Id> {
        let (&group, _) = self.waiting.range(self.next..).next().or(self.waiting.first_key_value())?;
        let members = self.waiting.get_mut(&group)?;
        let (_, id) = members.pop()?;
        if members.is_empty() {
            self.waiting.remove(&group);
        }
        self.next = Group { areas: group.areas + 1, ..group };
        Some(id)
    }
}
