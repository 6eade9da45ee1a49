//! Search of the real simulation, for a hero who moves in steps.
//!
//! It branches between steps, and tells positions apart by [`World::key`], which has no clock in it.
//! A [`Guide`] says which acts are worth trying first; an act is only played once its turn comes.

mod act;
mod budget;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use act::Act;
pub use budget::{Budget, GaveUp};
use mattock_sim::{Status, World};
use rustc_hash::FxHashMap;

/// The work of playing one act, and of each further tick that it lasts.
const WORK_AN_ACT: u64 = 4;
const TICKS_A_UNIT: u32 = 4;

/// An act, and its place in each of two queues, which take turns. Lower is sooner.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub act: Act,
    pub ranks: [u32; 2],
}

/// A position as a guide is shown it.
pub struct Visit<'a, Note> {
    pub world: &'a World,
    pub key: u128,
    /// Since the search began.
    pub ticks: u32,
    /// The guide's note on the position before, and the act that led from there.
    pub came_by: Option<(&'a Note, Act)>,
}

pub trait Guide {
    type Note;

    /// If so, no rank may be more than the ticks of the quickest win that its act could be part of.
    const FINDS_QUICKEST: bool = false;

    fn is_goal(&self, world: &World) -> bool {
        world.status == Status::Left
    }

    /// Lists the acts to try from a position; at most 16.
    fn advise(
        &mut self,
        visit: Visit<'_, Self::Note>,
        choices: &mut Vec<Choice>,
        budget: &mut Budget<'_>,
    ) -> Result<Self::Note, GaveUp>;

    /// The memory that the guide holds.
    fn bytes(&self) -> usize {
        0
    }
}

struct Node<Note> {
    came_by: Option<(u32, Act)>,
    ticks: u32,
    /// A bit for each choice that has yet to be played.
    untried: u16,
    /// Dropped once every choice has been.
    kept: Option<Box<(World, Note)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    rank: Reverse<u32>,
    /// Among equals the newest goes first.
    node: u32,
    choice: Reverse<u8>,
}

struct Search<G: Guide> {
    nodes: Vec<Node<G::Note>>,
    /// Each node's choices begin at its index here.
    first_act: Vec<u32>,
    acts: Vec<Act>,
    queues: [BinaryHeap<Entry>; 2],
    /// The fewest ticks in which each position has been reached.
    seen: FxHashMap<u128, u32>,
    choices: Vec<Choice>,
    kept_bytes: usize,
}

/// Acts that reach the guide's goal, or none if every act that it offered was tried in every position.
pub fn search<G: Guide>(
    start: &World,
    guide: &mut G,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Act>>, GaveUp> {
    if guide.is_goal(start) || start.status != Status::Playing {
        return Ok(guide.is_goal(start).then(Vec::new));
    }
    let mut search = Search::<G> {
        nodes: Vec::new(),
        first_act: Vec::new(),
        acts: Vec::new(),
        queues: Default::default(),
        seen: FxHashMap::default(),
        choices: Vec::new(),
        kept_bytes: 0,
    };
    search.reach(start, None, 0, guide, budget)?;
    let (mut world, mut best) = (start.clone(), None);
    for turn in 0.. {
        let Some((rank, from, act)) = search.next(if G::FINDS_QUICKEST { 0 } else { turn % 2 }) else {
            break;
        };
        if best.is_some_and(|(ticks, _)| rank >= ticks) {
            break;
        }
        let node = &search.nodes[from as usize];
        node.kept.iter().for_each(|kept| world.clone_from(&kept.0));
        let took = act.play(&mut world);
        let ticks = node.ticks + took;
        budget.spend(WORK_AN_ACT + u64::from(took / TICKS_A_UNIT))?;
        if guide.is_goal(&world) {
            best = best.filter(|&(sooner, _)| sooner <= ticks).or(Some((ticks, (from, act))));
            if !G::FINDS_QUICKEST {
                break;
            }
        } else if world.status == Status::Playing {
            search.reach(&world, Some((from, act)), ticks, guide, budget)?;
        }
        search.release(from);
    }
    Ok(best.map(|(_, last)| search.acts_to(last)))
}

impl<G: Guide> Search<G> {
    /// The best choice of a queue that the other has not already taken.
    fn next(&mut self, queue: usize) -> Option<(u32, u32, Act)> {
        loop {
            let Entry { rank: Reverse(rank), node, choice: Reverse(choice) } = self.queues[queue].pop()?;
            let untried = &mut self.nodes[node as usize].untried;
            if *untried & 1 << choice != 0 {
                *untried &= !(1 << choice);
                return Some((
                    rank,
                    node,
                    self.acts[self.first_act[node as usize] as usize + usize::from(choice)],
                ));
            }
        }
    }

    fn reach(
        &mut self,
        world: &World,
        came_by: Option<(u32, Act)>,
        ticks: u32,
        guide: &mut G,
        budget: &mut Budget<'_>,
    ) -> Result<(), GaveUp> {
        let key = world.key();
        if self.seen.get(&key).is_some_and(|&sooner| !G::FINDS_QUICKEST || sooner <= ticks) {
            return Ok(());
        }
        self.seen.insert(key, ticks);
        let note_on = |(from, act): (u32, Act)| Some((&self.nodes[from as usize].kept.as_ref()?.1, act));
        self.choices.clear();
        let visit = Visit { world, key, ticks, came_by: came_by.and_then(note_on) };
        let note = guide.advise(visit, &mut self.choices, budget)?;
        if self.choices.is_empty() {
            return Ok(());
        }

        let node = self.nodes.len() as u32;
        self.first_act.push(self.acts.len() as u32);
        for (choice, Choice { act, ranks }) in (0..).zip(&self.choices) {
            self.acts.push(*act);
            for (queue, &rank) in
                self.queues.iter_mut().zip(ranks).take(if G::FINDS_QUICKEST { 1 } else { 2 })
            {
                queue.push(Entry { rank: Reverse(rank), node, choice: Reverse(choice) });
            }
        }
        let untried = ((1_u32 << self.choices.len()) - 1) as u16;
        self.nodes.push(Node { came_by, ticks, untried, kept: Some(Box::new((world.snapshot(), note))) });
        self.kept_bytes += Self::bytes_to_keep(world);
        if self.bytes() + guide.bytes() > budget.memory_bytes { Err(GaveUp) } else { Ok(()) }
    }

    fn release(&mut self, node: u32) {
        let node = &mut self.nodes[node as usize];
        let done = node.untried == 0;
        if let Some(kept) = node.kept.take_if(|_| done) {
            self.kept_bytes -= Self::bytes_to_keep(&kept.0);
        }
    }

    /// With a share for the allocator's own records.
    fn bytes_to_keep(world: &World) -> usize {
        world.snapshot_bytes() + size_of::<G::Note>() + 64
    }

    fn bytes(&self) -> usize {
        let queued: usize = self.queues.iter().map(BinaryHeap::capacity).sum();
        self.kept_bytes
            + self.nodes.capacity() * (size_of::<Node<G::Note>>() + size_of::<u32>())
            + self.acts.capacity() * size_of::<Act>()
            + queued * size_of::<Entry>()
            // A table that grows holds its old self for a moment.
            + self.seen.capacity() * 2 * size_of::<(u128, u32)>()
    }

    fn acts_to(&self, last: (u32, Act)) -> Vec<Act> {
        let steps = std::iter::successors(Some(last), |&(from, _)| self.nodes[from as usize].came_by);
        let mut acts: Vec<_> = steps.map(|(_, act)| act).collect();
        acts.reverse();
        acts
    }
}
