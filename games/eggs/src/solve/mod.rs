//! Solving a room: a search of the real simulation, guided by plans made in the sketch.

mod guide;
mod outlook;
mod quickest;
mod route;
mod timing;

use guide::{Care, Goal, PlanGuide};
use mattock_sim::{Status, Ticks, World};
use mattock_solve::steps::{Act, Budget, GaveUp, search};
use outlook::Planner;
pub(crate) use quickest::quickest;
pub use route::{Advice, Route};
use rustc_hash::FxHashSet;

use crate::Garden;
use crate::sketch::{Aim, Finding, Mode, Sketch, Stance};

/// The ticks of a step, and so of the shortest wait that is usually worth trying.
const BEAT: Ticks = 8;
/// The ticks within which a person can be asked to time a press.
pub const WINDOW: Ticks = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Solved(Route),
    /// Every position was searched: of the game itself, or of a sketch that only helps the player.
    Unsolvable,
    GaveUp,
}

/// Searches from a position of a room for the first win that it can find.
pub fn solve(garden: &Garden, world: &World, budget: &mut Budget<'_>) -> Answer {
    Solver::new(garden, Sketch::of(world, &garden.pack).as_ref()).solve(world, budget)
}

/// Like [`solve`], but prefers a route on which no press must be timed to within less than [`WINDOW`]
/// ticks, and says whether it found one.
pub fn prove(garden: &Garden, world: &World, budget: &mut Budget<'_>) -> (Answer, bool) {
    Solver::new(garden, Sketch::of(world, &garden.pack).as_ref()).solve_with_time_to_spare(world, budget)
}

/// Keeps its plans from one search to the next.
pub(crate) struct Solver<'a> {
    garden: &'a Garden,
    planner: Option<Planner<'a>>,
    banned: FxHashSet<(u128, Act)>,
}

impl<'a> Solver<'a> {
    /// The sketch must be of the worlds that it is given, or of an earlier position of them.
    pub fn new(garden: &'a Garden, sketch: Option<&'a Sketch<'a>>) -> Self {
        Self {
            garden,
            planner: sketch.map(|sketch| Planner::new(sketch, Aim::Win)),
            banned: FxHashSet::default(),
        }
    }

    pub fn solve(&mut self, world: &World, budget: &mut Budget<'_>) -> Answer {
        if matches!(world.status, Status::Died(_)) || self.is_plainly_lost(world, budget) {
            return Answer::Unsolvable;
        }
        let unhurried = budget.within(budget.left() / 4 * 3, |budget| self.solve_unhurried(world, budget));
        match unhurried
            .ok()
            .flatten()
            .map_or_else(|| self.search(world, Care::Exhaustive, budget), |route| Ok(Some(route)))
        {
            Ok(Some(route)) => Answer::Solved(route),
            Ok(None) => Answer::Unsolvable,
            Err(GaveUp) => Answer::GaveUp,
        }
    }

    fn is_plainly_lost(&mut self, world: &World, budget: &mut Budget<'_>) -> bool {
        let Some(planner) = &mut self.planner else { return false };
        let sketch = planner.sketch;
        let exhausts = |budget: &mut Budget<'_>| {
            sketch.search(sketch.state_of(world, Stance::Generous), Mode::GENEROUS, Aim::Win, budget)
                == Finding::Exhausted
        };
        planner.outlook(world, None, 0, budget).0.plan.is_empty()
            && self.garden.has_shipped_rules()
            && budget.within(budget.left() / 2, exhausts)
    }

    fn solve_unhurried(&mut self, world: &World, budget: &mut Budget<'_>) -> Result<Option<Route>, GaveUp> {
        self.search(world, Care::Unhurried, budget)
    }

    fn search(
        &mut self,
        world: &World,
        care: Care,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Route>, GaveUp> {
        let mut guide = PlanGuide::new(world, self.planner.as_mut(), Goal::Win, care, &self.banned);
        Ok(search(world, &mut guide, budget)?.map(|acts| Route::of(world, acts)))
    }
}

/// Plays as someone would who always goes for the heart that is fewest steps away, pushing and shooting
/// if need be, until there is none that he can find a way to.
pub(crate) fn play_greedily(world: &mut World, sketch: &Sketch<'_>, budget: &mut Budget<'_>) {
    let none_banned = FxHashSet::default();
    loop {
        let hearts = sketch.state_of(world, Stance::Plain).layout.hearts;
        let mut planner = Planner::new(sketch, Aim::NearestHeart);
        let mut guide = PlanGuide::new(
            world,
            Some(&mut planner),
            Goal::AnotherHeart(hearts),
            Care::Unhurried,
            &none_banned,
        );
        let found = (hearts != 0)
            .then(|| budget.within(budget.left() / 4, |budget| search(world, &mut guide, budget)));
        let Some(Ok(Some(acts))) = found else { return };
        acts.into_iter().for_each(|act| _ = act.play(world));
    }
}
