//! Measures of how much of a puzzle a room is. Each claims only what a search has shown.

use std::collections::BTreeSet;

use mattock_sim::behaviour::{Behaviour, Power};
use mattock_sim::{KindId, World};
use mattock_solve::steps::Budget;

use crate::room::FLOOR;
use crate::sketch::{Aim, Finding, Mode, Need, Sketch, Stance};
use crate::solve::{Solver, play_greedily, quickest};
use crate::{Answer, Garden, Room, Route};

/// Measures one room. Those that rest on the sketch show nothing under a mod's rules.
pub struct Gauge<'a> {
    garden: &'a Garden,
    world: World,
    sketch: Option<Sketch<'a>>,
}

impl<'a> Gauge<'a> {
    pub fn new(garden: &'a Garden, room: &Room) -> Self {
        let world = room.set_out(garden);
        Self { garden, sketch: Sketch::of(&world, &garden.pack), world }
    }

    pub fn solve(&self, budget: &mut Budget<'_>) -> Answer {
        Solver::new(self.garden, self.sketch.as_ref()).solve(&self.world, budget)
    }

    fn search_generously(&self, without: Option<Need>, aim: Aim, budget: &mut Budget<'_>) -> Finding {
        let search = |sketch: &Sketch<'_>| {
            sketch.search(
                sketch.state_of(&self.world, Stance::Generous),
                Mode { without, ..Mode::GENEROUS },
                aim,
                budget,
            )
        };
        self.sketch.as_ref().filter(|_| self.garden.has_shipped_rules()).map_or(Finding::Stopped(0), search)
    }

    fn least_halves(&self, enough: u32, budget: &mut Budget<'_>) -> u32 {
        match self.search_generously(None, Aim::WinInUnder(enough), budget) {
            Finding::Plan(plan) => plan.iter().map(|action| action.halves()).sum(),
            Finding::Stopped(halves) => halves.min(enough),
            Finding::Exhausted => enough,
        }
    }

    /// No win has fewer pushes, shots and rides than this, where a push is a whole tile. It counts no
    /// further than `enough`.
    pub fn least_deeds(&self, enough: u32, budget: &mut Budget<'_>) -> u32 {
        self.least_halves(2 * enough, budget) / 2
    }

    pub fn needs(&self, need: Need, budget: &mut Budget<'_>) -> bool {
        self.search_generously(Some(need), Aim::Win, budget) == Finding::Exhausted
    }

    /// Whether always going for the nearest heart leaves the room unwinnable; none if that is not known.
    pub fn punishes_greed(&self, budget: &mut Budget<'_>) -> Option<bool> {
        let (sketch, mut world) = (self.sketch.as_ref()?, self.world.clone());
        play_greedily(&mut world, sketch, budget);
        match Solver::new(self.garden, Some(sketch)).solve(&world, budget) {
            Answer::Solved(_) => Some(false),
            Answer::Unsolvable => Some(true),
            Answer::GaveUp => None,
        }
    }

    /// Whether another room's shortest solution is shown to differ from this one's, which `route` wins:
    /// it has none, or it needs other than as many deeds, or other than as much time.
    pub fn differs_from(&self, other: &Room, route: &Route, budget: &mut Budget<'_>) -> bool {
        let (other, share) = (Gauge::new(self.garden, other), budget.left() / 4);
        let other_route = match budget.within(share, |budget| other.solve(budget)) {
            Answer::Solved(route) => route,
            Answer::Unsolvable => return true,
            Answer::GaveUp => return false,
        };
        let (fewer, more, halves) = if other_route.halves < route.halves {
            (&other, self, other_route.halves)
        } else {
            (self, &other, route.halves)
        };
        if route.halves != other_route.halves
            && budget.within(share, |budget| more.least_halves(halves + 1, budget)) > halves
        {
            return true;
        }
        let (first, second) = if route.halves == other_route.halves { (&other, self) } else { (fewer, more) };
        let mut time =
            |gauge: &Gauge<'_>, within| quickest(&gauge.world, gauge.sketch.as_ref()?, within, budget).ok();
        time(first, u32::MAX)
            .flatten()
            .is_some_and(|ticks| time(second, ticks).is_some_and(|other| other != Some(ticks)))
    }
}

impl Room {
    /// The name of each sort of monster and each power in it, with the room as it is without that.
    pub fn ingredients(&self, garden: &Garden) -> Vec<(String, Self)> {
        let (pack, legend) = (&garden.pack, &garden.legend);
        let is_monster = |kind: &KindId| pack.rules[*kind].tags & pack.names.tag("monster") != 0;
        let monsters: BTreeSet<_> = self.things(garden).map(|(_, kind)| kind).filter(is_monster).collect();
        let without_monster = |kind: KindId| {
            let clear =
                |&symbol: &char| if legend.symbol(symbol).thing == Some(kind) { FLOOR } else { symbol };
            (
                pack.names.of(kind).to_owned(),
                Self { cells: self.cells.iter().map(clear).collect(), ..self.clone() },
            )
        };
        let powers = self.things(garden).flat_map(|(_, kind)| match &pack.rules[kind].calm {
            Behaviour::Stepper(stepper) => &stepper.powers[..],
            _ => &[],
        });
        let without_power = |power: &Power| {
            let (given, start): (Vec<_>, _) =
                self.start.iter().partition(|(counter, _)| *counter == power.spends);
            let name = pack.names.counters[usize::from(power.spends.0)].clone();
            given.iter().any(|&(_, uses)| uses > 0).then(|| (name, Self { start, ..self.clone() }))
        };
        monsters.into_iter().map(without_monster).chain(powers.filter_map(without_power)).collect()
    }

    /// Of the cells inside the wall that either room fills, the most in a hundred that the two fill
    /// alike, however one is turned or flipped.
    pub fn likeness(&self, other: &Self) -> u32 {
        let (width, height) = (self.width, self.cells.len() / self.width);
        let (across, down) = (other.width, other.cells.len() / other.width);
        let alike = |turn: usize| {
            let theirs = |x: usize, y: usize| {
                let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
                let flip = |at: usize, side: usize, bit: usize| {
                    if turn & bit == 0 { Some(at) } else { side.checked_sub(at + 1) }
                };
                let at = flip(x, across, 1).filter(|&x| x < across).zip(flip(y, down, 2));
                at.and_then(|(x, y)| other.cells.get(y * across + x)).copied().unwrap_or(FLOOR)
            };
            let inside = (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y)));
            let pairs = inside
                .map(|(x, y)| (self.cells[y * width + x], theirs(x, y)))
                .filter(|&pair| pair != (FLOOR, FLOOR));
            let (same, all) =
                pairs.fold((0, 0), |(same, all), (own, other)| (same + u32::from(own == other), all + 1));
            (100 * same).checked_div(all).unwrap_or(100)
        };
        (0..8).map(alike).max().unwrap_or(0)
    }
}
