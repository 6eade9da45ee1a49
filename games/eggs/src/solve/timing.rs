//! Whether a route leaves a person time enough.
//!
//! A press has a window: the run of ticks on any of which it could be made, with the room still won.

use mattock_sim::{Ticks, World};
use mattock_solve::steps::{Act, Budget, GaveUp};

use super::{Answer, Route, Solver, WINDOW};

/// The work that finding a way on from a late press may take, and how many routes are tried.
const WORK_TO_RECOVER: u64 = 150_000;
const MOST_ROUTES: usize = 40;

impl Solver<'_> {
    /// Like [`solve`](Self::solve), but goes on looking until every press has a window of [`WINDOW`]
    /// ticks, and says whether it found such a route.
    pub fn solve_with_time_to_spare(&mut self, world: &World, budget: &mut Budget<'_>) -> (Answer, bool) {
        let first = self.solve(world, budget);
        let mut tried = first.clone();
        for _ in 0..MOST_ROUTES {
            let Answer::Solved(route) = &tried else { break };
            let Ok(tight) = self.first_tight_press(world, route, budget) else { break };
            let Some(press) = tight else {
                self.banned.clear();
                return (tried, true);
            };
            self.banned.insert(press);
            tried = self.solve_unhurried(world, budget).ok().flatten().map_or(Answer::GaveUp, Answer::Solved);
        }
        self.banned.clear();
        (first, false)
    }

    /// The key of the position in which it is made, and the press.
    fn first_tight_press(
        &mut self,
        start: &World,
        route: &Route,
        budget: &mut Budget<'_>,
    ) -> Result<Option<(u128, Act)>, GaveUp> {
        let acts: Vec<_> = route.acts().collect();
        let (mut world, mut rested) = (start.clone(), (start.clone(), 0));
        for (index, &act) in acts.iter().enumerate() {
            let is_held = matches!(act, Act::Step(_)) && index > 0 && acts[index - 1] == act;
            // The room stands still until the first press.
            if !is_held
                && index > 0
                && !matches!(act, Act::Wait(_))
                && !self.has_window(&rested.0, rested.1, &acts[index..], budget)?
            {
                return Ok(Some((world.key(), act)));
            }
            let took = act.play(&mut world) as Ticks;
            if matches!(act, Act::Wait(_)) {
                rested.1 = rested.1.saturating_add(took);
            } else {
                rested.0.clone_from(&world);
                rested.1 = 0;
            }
        }
        Ok(None)
    }

    /// The route waits `waited` ticks in `world` before the first of `rest`.
    fn has_window(
        &mut self,
        world: &World,
        waited: Ticks,
        rest: &[Act],
        budget: &mut Budget<'_>,
    ) -> Result<bool, GaveUp> {
        let mut later = world.clone();
        Act::Wait(1).play(&mut later);
        if later.key() == world.key() {
            return Ok(true);
        }
        let mut window = 1;
        for waits in [(waited + 1..waited + WINDOW).collect::<Vec<_>>(), (0..waited).rev().collect()] {
            for wait in waits {
                if window == WINDOW || !self.wins_after(world, wait, rest, budget)? {
                    break;
                }
                window += 1;
            }
        }
        Ok(window == WINDOW)
    }

    /// With the first key held for as many steps as the route holds it.
    fn wins_after(
        &mut self,
        start: &World,
        wait: Ticks,
        rest: &[Act],
        budget: &mut Budget<'_>,
    ) -> Result<bool, GaveUp> {
        let held = if matches!(rest[0], Act::Step(_)) {
            rest.iter().take_while(|&&act| act == rest[0]).count()
        } else {
            1
        };
        let mut world = start.clone();
        for act in [Act::Wait(wait)].iter().chain(&rest[..held]) {
            act.play(&mut world);
        }
        budget.spend(4 * rest.len() as u64)?;
        if Route::of(&world, rest[held..].iter().copied()).wins {
            return Ok(true);
        }
        let found = budget.within(WORK_TO_RECOVER, |budget| self.solve_unhurried(&world, budget));
        budget.spend(0).map(|()| matches!(found, Ok(Some(_))))
    }
}
