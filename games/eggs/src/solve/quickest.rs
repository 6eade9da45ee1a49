//! The quickest win, by A* over the real simulation.

use mattock_sim::World;
use mattock_solve::steps::{Budget, Choice, GaveUp, Guide, Visit, search};

use super::guide::acts_of;
use super::{BEAT, Route};
use crate::sketch::{Sketch, Stance, Tour};

struct Quickest<'a> {
    sketch: &'a Sketch<'a>,
    tour: Tour,
    /// No win that takes more ticks is wanted.
    within: u32,
}

impl Guide for Quickest<'_> {
    type Note = ();
    const FINDS_QUICKEST: bool = true;

    fn advise(
        &mut self,
        visit: Visit<'_, ()>,
        choices: &mut Vec<Choice>,
        _: &mut Budget<'_>,
    ) -> Result<(), GaveUp> {
        let least = visit
            .ticks
            .saturating_add(self.tour.least_ticks(self.sketch.state_of(visit.world, Stance::Plain)));
        if least <= self.within {
            choices.extend(acts_of(visit.world, BEAT).map(|act| Choice { act, ranks: [least; 2] }));
        }
        Ok(())
    }
}

/// The ticks of the quickest win whose waits are whole beats, if it takes no more than `within`.
pub(crate) fn quickest(
    world: &World,
    sketch: &Sketch<'_>,
    within: u32,
    budget: &mut Budget<'_>,
) -> Result<Option<u32>, GaveUp> {
    let acts = search(world, &mut Quickest { sketch, tour: sketch.tour(world), within }, budget)?;
    Ok(acts.map(|acts| Route::of(world, acts).inputs.ticks()).filter(|&ticks| ticks <= within))
}
