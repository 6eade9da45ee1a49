//! Searching the sketch.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use mattock_solve::steps::Budget;
use rustc_hash::FxBuildHasher;

use super::{Action, Board, Deed, Distances, Layout, Mode, Pos, Sketch, State};

/// When planning, in steps walked: the cost of half a push, of using a power and of waiting, and
/// how much nearer a position seems for each heart taken.
const HALF_A_PUSH: u32 = 4;
const A_POWER: u32 = 8;
const A_WAIT: u32 = 40;
const A_HEART: u32 = 30;
/// The work of surveying a position; each action found from it is a fraction of a unit more.
const WORK_A_POSITION: u64 = 2;
const ACTIONS_A_UNIT: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// A win, by a way that is short but perhaps not the shortest.
    Win,
    /// The win with the fewest [halves](Action::halves), if it has fewer than this.
    WinInUnder(u32),
    /// Whichever heart is fewest steps away.
    NearestHeart,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Plan(Vec<Action>),
    /// Every position was searched.
    Exhausted,
    /// For [`Aim::WinInUnder`], every win has at least this many halves.
    Stopped(u32),
}

struct Node {
    layout: u32,
    parent: u32,
    cost: u32,
    action: Action,
}

impl Sketch<'_> {
    pub fn search(&self, start: State, mode: Mode, aim: Aim, budget: &mut Budget<'_>) -> Finding {
        // For each layout, an index into `reaches`: all the places from which it has been searched.
        let mut layouts = IndexMap::<Layout, u32, FxBuildHasher>::from_iter([(start.layout, 0)]);
        let mut reaches = vec![Board::default()];
        let arrival = Action { deed: Deed::Take, spot: start.hero, end: start.hero };
        let mut nodes = vec![Node { layout: 0, parent: 0, cost: 0, action: arrival }];
        let mut queue = BinaryHeap::from([(Reverse(0), 0_u32)]);

        while let Some((_, index)) = queue.pop() {
            let Node { layout: slot, cost, action, .. } = nodes[index as usize];
            let (&layout, &searched) = layouts.get_index(slot as usize).expect("each node's layout is kept");
            if reaches[searched as usize].has(action.end) && action.deed != Deed::Leave {
                continue;
            }
            let bytes = layouts.capacity() * 2 * size_of::<(Layout, u64)>()
                + reaches.capacity() * size_of::<Board>()
                + nodes.capacity() * size_of::<Node>()
                + queue.capacity() * size_of::<u64>();
            if matches!(aim, Aim::WinInUnder(limit) if cost >= limit) || bytes > budget.memory_bytes {
                return Finding::Stopped(cost);
            }
            let survey = self.survey(State { layout, hero: action.end }, mode);
            let has_heart = aim == Aim::NearestHeart && layout.hearts != start.layout.hearts;
            if action.deed == Deed::Leave || (has_heart && !survey.reach.is_empty()) {
                return Finding::Plan(plan_to(index, &nodes));
            }
            if searched == 0 {
                layouts[slot as usize] = reaches.len() as u32;
                reaches.push(survey.reach);
            } else {
                reaches[searched as usize] |= survey.reach;
            }

            let walks = (aim == Aim::NearestHeart)
                .then(|| Distances::from(action.end, &survey.ground.hero_exits, &survey.open));
            let mut found = 0;
            survey.each_action(&mut |next, layout| {
                found += 1;
                let entry = layouts.entry(layout);
                let slot = entry.index() as u32;
                if !reaches[*entry.or_insert(0) as usize].has(next.end) || next.deed == Deed::Leave {
                    let cost = cost + cost_of(next, action.end, aim, walks.as_ref());
                    let to_go = if aim == Aim::Win { A_HEART * layout.hearts.count_ones() } else { 0 };
                    queue.push((Reverse(cost + to_go), nodes.len() as u32));
                    nodes.push(Node { layout: slot, parent: index, cost, action: next });
                }
            });
            if budget.spend(WORK_A_POSITION + found / ACTIONS_A_UNIT).is_err() {
                return Finding::Stopped(cost);
            }
        }
        Finding::Exhausted
    }

    /// The same plan as it stands from another position, if it still works there, and where it ends.
    pub fn retrace(&self, mut state: State, mode: Mode, plan: &[Action]) -> Option<(Vec<Action>, State)> {
        let follow = |planned: &Action| {
            let mut taken = None;
            self.survey(state, mode).each_action(&mut |action, layout| {
                // A push that is half done starts further on, and a wait can be spent anywhere.
                let is_close = match planned.deed {
                    Deed::Push(_) => action.end == planned.end,
                    Deed::Await(_) => action.end == state.hero,
                    _ => false,
                };
                if action == *planned || (action.deed == planned.deed && is_close && taken.is_none()) {
                    taken = Some((action, layout));
                }
            });
            let (action, layout) = taken?;
            state = State { layout, hero: action.end };
            Some(action)
        };
        let retraced = plan.iter().map(follow).collect::<Option<_>>()?;
        Some((retraced, state))
    }
}

fn cost_of(action: Action, hero: Pos, aim: Aim, walks: Option<&Distances>) -> u32 {
    let walk = walks.and_then(|walks| walks.at(action.spot)).unwrap_or(hero.distance_to(action.spot));
    match (aim, action.deed) {
        (Aim::WinInUnder(_), _) => action.halves(),
        (_, Deed::Await(_)) => walk + A_WAIT,
        (Aim::NearestHeart, _) => walk + action.spot.distance_to(action.end).max(1),
        (Aim::Win, Deed::Power(_)) => walk + A_POWER,
        (Aim::Win, _) => walk + HALF_A_PUSH * action.halves(),
    }
}

fn plan_to(last: u32, nodes: &[Node]) -> Vec<Action> {
    let indices = std::iter::successors(Some(last), |&index| Some(nodes[index as usize].parent));
    let mut plan: Vec<_> =
        indices.take_while(|&index| index != 0).map(|index| nodes[index as usize].action).collect();
    plan.reverse();
    plan
}
