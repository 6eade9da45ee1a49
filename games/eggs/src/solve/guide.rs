//! The order in which the real search tries things.
//!
//! One queue follows the sketch's plan, and prefers places where the hero has not yet stood. The other
//! takes the fewest departures from the plan first, so that a plan which cannot work is given up.

use std::rc::Rc;

use mattock_sim::behaviour::{Behaviour, Stepper};
use mattock_sim::{Dir, Status, TILE, Ticks, Vec2, World};
use mattock_solve::steps::{Act, Budget, Choice, GaveUp, Guide, Visit};
use rustc_hash::{FxHashMap, FxHashSet};

use super::outlook::{Footing, Outlook, Planner};
use super::{BEAT, Route, WINDOW};
use crate::sketch::{Deed, Layout, Pos, Stance, State};

/// In steps walked: an action of the plan, a heart with no plan, and having no plan.
const AN_ACTION: u32 = 64;
const A_HEART: u32 = 256;
const NO_PLAN: u32 = 1 << 16;
/// Having stood in a place before, with nothing else changed but time.
const A_VISIT: u32 = 5;
/// Leaving the plan, and doing something that is hardly ever any use.
const A_DETOUR: u32 = 150;
const FUTILE: u32 = 1500;
const LONG_WAIT: Ticks = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Care {
    /// Never changes keys where a moment's delay would be fatal.
    Unhurried,
    /// Tries every act at every tick.
    Exhaustive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Win,
    /// Alive, with fewer hearts left than these.
    AnotherHeart(u32),
}

pub(super) struct Note {
    outlook: Option<Rc<Outlook>>,
    detours: u32,
    /// The acts that would be another.
    strays: Vec<Act>,
}

pub(super) struct PlanGuide<'a, 'b> {
    planner: Option<&'b mut Planner<'a>>,
    goal: Goal,
    care: Care,
    /// Acts not to be tried in the position with that key.
    banned: &'b FxHashSet<(u128, Act)>,
    visits: FxHashMap<(Layout, Pos, i32), u32>,
    searched: u64,
    scratch: World,
}

impl<'a, 'b> PlanGuide<'a, 'b> {
    pub fn new(
        world: &World,
        planner: Option<&'b mut Planner<'a>>,
        goal: Goal,
        care: Care,
        banned: &'b FxHashSet<(u128, Act)>,
    ) -> Self {
        Self {
            planner,
            goal,
            care,
            banned,
            visits: FxHashMap::default(),
            searched: 0,
            scratch: world.clone(),
        }
    }

    fn would_die_waiting(&mut self, world: &World) -> bool {
        self.scratch.clone_from(world);
        Act::Wait(WINDOW).play(&mut self.scratch);
        matches!(self.scratch.status, Status::Died(_))
    }
}

/// Every act that the hero has the means for.
pub(super) fn acts_of(world: &World, wait: Ticks) -> impl Iterator<Item = Act> {
    let stepper = world.hero.and_then(|hero| match &world.rules()[world[hero].kind].calm {
        Behaviour::Stepper(stepper) => Some(stepper),
        _ => None,
    });
    let can = |test: &dyn Fn(&Stepper) -> bool| stepper.is_some_and(test);
    let shoots = can(&|it| it.shot.is_some_and(|shot| world.amount(shot.spends) > 0));
    let has_power = can(&|it| it.powers.iter().any(|power| world.amount(power.spends) > 0));
    let ways = |allowed: bool, act: fn(Dir) -> Act| Dir::EACH.into_iter().filter(move |_| allowed).map(act);
    ways(true, Act::Step)
        .chain([Act::Wait(wait)])
        .chain(ways(shoots, Act::Shoot))
        .chain(ways(has_power, Act::Power))
}

/// Until the next timer runs out, if anything is on a timer or adrift.
fn long_wait(world: &World) -> Option<Act> {
    let fuses = world.entities().map(|(_, entity)| entity.fuse).filter(|&fuse| fuse > 0);
    let drifts = world.entities().any(|(_, entity)| world.rules()[entity.kind].raft).then_some(LONG_WAIT);
    Some(Act::Wait(fuses.chain(drifts).min()?.next_multiple_of(BEAT))).filter(|&wait| wait != Act::Wait(BEAT))
}

/// What the plan wants of a hero who is where it wants him.
fn planned_act(outlook: &Outlook, hero: Pos, world: &World) -> Option<Act> {
    let action =
        outlook.plan.first().filter(|action| action.spot == hero || outlook.state.layout.is_riding())?;
    let is_raft_ahead = |dir: Dir| {
        let aim = world.hero.map_or(Vec2::ZERO, |hero| world[hero].pos) + dir.by(TILE);
        world.entities().any(|(_, it)| world.rules()[it.kind].raft && (it.pos - aim).longest() < TILE / 2)
    };
    Some(match action.deed {
        Deed::Await(_) => long_wait(world).unwrap_or(Act::Wait(BEAT)),
        _ if action.spot != hero => Act::Wait(BEAT),
        Deed::Board(dir) if !is_raft_ahead(dir) => Act::Wait(BEAT),
        Deed::Push(dir) | Deed::Board(dir) | Deed::Land(dir) => Act::Step(dir),
        Deed::Shoot(dir) => Act::Shoot(dir),
        Deed::Power(dir) => Act::Power(dir),
        Deed::Take | Deed::Leave => Act::Wait(BEAT),
    })
}

/// How far an act seems to leave the hero from the plan's next action, and whether it is a detour.
fn weigh(act: Act, outlook: &Outlook, State { layout, hero }: State) -> (u32, bool) {
    let here = outlook.distances.at(hero).unwrap_or(0);
    let stray = if outlook.plan.is_empty() { A_DETOUR / 16 } else { A_DETOUR };
    match act {
        Act::Step(_) if layout.is_riding() => (here + stray, true),
        Act::Step(dir) => match outlook.footing(hero, dir) {
            Footing::Open(Some(distance)) => (distance + 1, false),
            Footing::Open(None) if outlook.plan.is_empty() => (here + 1, false),
            Footing::Open(None) | Footing::Thing => (here + stray, true),
            Footing::Deadly if layout.has_roamers() => (here + stray, true),
            Footing::Wall if layout.has_rafts() => (here + stray, true),
            Footing::Deadly | Footing::Wall => (FUTILE, true),
        },
        Act::Wait(ticks) if ticks <= BEAT => (here + 1, false),
        Act::Shoot(_) if layout.has_roamers() => (here + stray, true),
        Act::Wait(_) | Act::Shoot(_) | Act::Power(_) => (here + 3 * stray, true),
    }
}

impl Guide for PlanGuide<'_, '_> {
    type Note = Note;

    fn is_goal(&self, world: &World) -> bool {
        match (self.goal, &self.planner) {
            (Goal::AnotherHeart(hearts), Some(planner)) => {
                let survives = || Route::of(world, [Act::Wait(2)]).inputs.ticks() >= 2;
                planner.sketch.state_of(world, Stance::Plain).layout.hearts != hearts && survives()
            }
            _ => world.status == Status::Left,
        }
    }

    fn advise(
        &mut self,
        visit: Visit<'_, Note>,
        choices: &mut Vec<Choice>,
        budget: &mut Budget<'_>,
    ) -> Result<Note, GaveUp> {
        let Visit { world, key, came_by, .. } = visit;
        self.searched += 8;
        let is_hurried = self.care == Care::Unhurried && self.would_die_waiting(world);
        budget.spend(3)?;
        let last = came_by.map(|(_, act)| act);
        let wait = if self.care == Care::Exhaustive { 1 } else { BEAT };
        let waits = long_wait(world).into_iter().chain((wait != BEAT).then_some(Act::Wait(BEAT)));
        // A key that is already down needs no timing.
        let is_allowed = |act: &Act| {
            let is_held = last.is_none_or(|last| *act == last && matches!(act, Act::Step(_)));
            (!is_hurried || is_held) && !self.banned.contains(&(key, *act))
        };
        let acts: Vec<_> = acts_of(world, wait).chain(waits).filter(is_allowed).collect();
        let detours = came_by.map_or(0, |(note, act)| note.detours + u32::from(note.strays.contains(&act)));
        let Some(planner) = &mut self.planner else {
            choices.extend(acts.into_iter().map(|act| Choice { act, ranks: [visit.ticks; 2] }));
            return Ok(Note { outlook: None, detours, strays: Vec::new() });
        };

        let before = came_by.and_then(|(note, _)| note.outlook.as_ref());
        let (outlook, state) = planner.outlook(world, before, self.searched, budget);
        let afloat = world
            .entities()
            .filter(|(_, it)| world.rules()[it.kind].raft)
            .map(|(_, it)| it.stride.left)
            .sum();
        let visits = self.visits.entry((state.layout, state.hero, afloat)).or_default();
        let visits = std::mem::replace(visits, *visits + 1);
        let to_go = match outlook.plan.len() as u32 {
            0 => NO_PLAN + A_HEART * state.layout.hearts.count_ones(),
            actions => AN_ACTION * actions,
        };
        let (planned, mut strays) = (planned_act(&outlook, state.hero, world), Vec::new());
        for act in acts {
            let (near, strayed) = if Some(act) == planned { (0, false) } else { weigh(act, &outlook, state) };
            // Going on with a push is the same detour.
            let is_new = strayed && (last != Some(act) || near >= FUTILE);
            strays.extend(is_new.then_some(act));
            let boldness = visits + 2 * (detours + u32::from(is_new)) + 20 * u32::from(near >= FUTILE);
            let fair =
                (boldness.min(4000) << 20) + (to_go + if strayed { 0 } else { near }).min((1 << 20) - 1);
            choices.push(Choice { act, ranks: [to_go + near + A_VISIT * visits, fair] });
        }
        Ok(Note { outlook: Some(outlook), detours, strays })
    }

    fn bytes(&self) -> usize {
        let visits = self.visits.capacity() * 2 * size_of::<((Layout, Pos, i32), u32)>();
        visits + self.planner.as_ref().map_or(0, |planner| planner.bytes())
    }
}
