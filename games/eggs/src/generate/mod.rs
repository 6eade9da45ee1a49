//! New rooms. A draft is varied at random, and a change is kept unless the sketch says that it makes
//! a lesser puzzle; one that seems good enough is then held to the same measures as any other room.

mod draft;
mod mechanic;

use std::ops::RangeInclusive;

use draft::{Draft, Frame};
use mattock_sim::{Dice, Named, named};
use mattock_solve::steps::Budget;
pub use mechanic::Mechanic;
use mechanic::Point;

use crate::sketch::{Action, Aim, Deed, Finding, Mode, Sketch, Stance, State};
use crate::{Answer, Garden, Gauge, Room, prove};

/// The work of a whole room, of one draft from its first form, of rating it once, and of each measure.
const WORK_A_ROOM: u64 = 60_000_000;
const WORK_A_DRAFT: u64 = 1_200_000;
const WORK_TO_RATE: u64 = 3000;
const WORK_TO_MEASURE: u64 = 250_000;
/// Setting a room out and sketching it.
const WORK_TO_SKETCH: u64 = 80;
const MEMORY_BYTES: usize = 128 << 20;
const QUICK: Mode = Mode::new(Stance::Wary, true);

named! {
    pub enum Difficulty { Easy = "easy", Medium = "medium", Hard = "hard" }
}

impl Difficulty {
    /// The pushes, shots and rides that a room needs. A hard one also punishes greed.
    pub fn deeds(self) -> RangeInclusive<u32> {
        match self {
            Self::Easy => 3..=6,
            Self::Medium => 7..=11,
            Self::Hard => 12..=24,
        }
    }
}

/// The same room for the same seed, everywhere. None if the mechanic's pieces make no such room.
pub fn generate(garden: &Garden, seed: u64, mechanic: &Mechanic, difficulty: Difficulty) -> Option<Room> {
    let dice = Dice::new(seed).stream(Dice::key(&mechanic.name)).stream(Dice::key(difficulty.name()));
    let mut maker = Maker { garden, mechanic, difficulty, frame: Frame::of(garden)?, dice };
    let mut keep_going = |_| true;
    let budget = &mut Budget::new(WORK_A_ROOM, MEMORY_BYTES, &mut keep_going);
    while budget.left() > 0 {
        if let Some(room) = budget.within(WORK_A_DRAFT, |budget| maker.climb(budget)) {
            let name = format!("{}-{}-{seed}", mechanic.name, difficulty.name());
            return Some(Room {
                name,
                title: format!("{}, {}, seed {seed}", mechanic.title, difficulty.name()),
                ..room
            });
        }
    }
    None
}

struct Maker<'a> {
    garden: &'a Garden,
    mechanic: &'a Mechanic,
    difficulty: Difficulty,
    frame: Frame,
    dice: Dice,
}

/// How good a draft seems. Later fields count only between drafts equal in the earlier ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rating {
    is_solvable: bool,
    makes_its_point: bool,
    /// Deeds and changes of deed, each up to what is wanted, so that one long push is not enough.
    depth: u32,
    punishes_greed: bool,
}

impl Maker<'_> {
    fn climb(&mut self, budget: &mut Budget<'_>) -> Option<Room> {
        // Half steps give the player short cuts that a quick rating misses, so the aim rises after a failure.
        let mut wanted = *self.difficulty.deeds().start() + 1;
        let (mut draft, mut rating) = (Draft::new(self.mechanic, &mut self.dice), Rating::default());
        while budget.spend(1).is_ok() && wanted <= *self.difficulty.deeds().end() {
            let next = if rating.is_solvable {
                draft.varied(&mut self.dice)
            } else {
                Draft::new(self.mechanic, &mut self.dice)
            };
            let rated = self.rate(&next, wanted, rating, budget);
            if rated < rating {
                continue;
            }
            (draft, rating) = (next, rated);
            if rating == self.best_rating(wanted) {
                for piece in draft.extras().rev() {
                    let plainer = draft.without_piece(piece);
                    if self.rate(&plainer, wanted, rating, budget) == rating {
                        draft = plainer;
                    }
                }
                if let Some(room) = draft.room(self.frame).filter(|room| self.passes(room, budget)) {
                    return Some(room);
                }
                wanted += 1;
                rating = self.rate(&draft, wanted, Rating::default(), budget);
            }
        }
        None
    }

    fn best_rating(&self, wanted: u32) -> Rating {
        let (depth, punishes_greed) = (wanted + wanted / 2, self.difficulty == Difficulty::Hard);
        Rating { is_solvable: true, makes_its_point: true, depth, punishes_greed }
    }

    /// It stops short once the draft cannot match `rival`.
    fn rate(&self, draft: &Draft<'_>, wanted: u32, rival: Rating, budget: &mut Budget<'_>) -> Rating {
        let Some(room) = draft.room(self.frame) else { return Rating::default() };
        let Finding::Plan(plan) = self.plan(&room, QUICK, budget) else { return Rating::default() };
        let halves: u32 = plan.iter().map(Action::halves).sum();
        let is_the_same = |a: &Action, b: &Action| a.deed == b.deed && a.end == b.spot;
        let changes = plan
            .chunk_by(is_the_same)
            .filter(|run| run[0].halves() > 0 || matches!(run[0].deed, Deed::Power(_)));
        let depth = (halves / 2).min(wanted) + (changes.count() as u32).min(wanted / 2);
        if halves / 2 > *self.difficulty.deeds().end() || (rival.makes_its_point && depth < rival.depth) {
            return Rating::default();
        }
        let makes_its_point = match &self.mechanic.point {
            &Point::Needs(need) => {
                self.plan(&room, Mode { without: Some(need), ..QUICK }, budget) == Finding::Exhausted
            }
            Point::Matters(name) => {
                self.without(&room, name).is_some_and(|plainer| match self.plan(&plainer, QUICK, budget) {
                    Finding::Plan(plan) => plan.iter().map(Action::halves).sum::<u32>() + 4 < halves,
                    finding => finding == Finding::Exhausted,
                })
            }
        };
        let best = self.best_rating(wanted);
        let punishes_greed =
            best.punishes_greed && depth == best.depth && self.seems_to_punish_greed(&room, budget);
        Rating { is_solvable: true, makes_its_point, depth, punishes_greed }
    }

    fn without(&self, room: &Room, name: &str) -> Option<Room> {
        room.ingredients(self.garden).into_iter().find(|(found, _)| found == name).map(|(_, room)| room)
    }

    fn sketched<T>(
        &self,
        room: &Room,
        budget: &mut Budget<'_>,
        work: impl FnOnce(&Sketch<'_>, State, &mut Budget<'_>) -> T,
    ) -> Option<T> {
        budget.spend(WORK_TO_SKETCH).ok()?;
        let world = room.set_out(self.garden);
        let sketch = Sketch::of(&world, &self.garden.pack)?;
        Some(
            budget
                .within(WORK_TO_RATE, |budget| work(&sketch, sketch.state_of(&world, QUICK.stance), budget)),
        )
    }

    fn plan(&self, room: &Room, mode: Mode, budget: &mut Budget<'_>) -> Finding {
        self.sketched(room, budget, |sketch, start, budget| {
            sketch.search(start, mode, Aim::WinInUnder(u32::MAX), budget)
        })
        .unwrap_or(Finding::Stopped(0))
    }

    fn seems_to_punish_greed(&self, room: &Room, budget: &mut Budget<'_>) -> bool {
        let loses = |sketch: &Sketch<'_>, mut state: State, budget: &mut Budget<'_>| {
            while let (1.., Finding::Plan(plan)) =
                (state.layout.hearts, sketch.search(state, QUICK, Aim::NearestHeart, budget))
            {
                let Some((_, end)) = sketch.retrace(state, QUICK, &plan) else { return false };
                state = end;
            }
            sketch.search(state, QUICK, Aim::Win, budget) == Finding::Exhausted
        };
        self.sketched(room, budget, loses) == Some(true)
    }

    /// The cheapest measures come first.
    fn passes(&self, room: &Room, budget: &mut Budget<'_>) -> bool {
        let (gauge, deeds) = (Gauge::new(self.garden, room), self.difficulty.deeds());
        let mut shows = |measure: &dyn Fn(&mut Budget<'_>) -> bool| budget.within(WORK_TO_MEASURE, measure);
        let is_fair_and_to_the_point = |budget: &mut Budget<'_>| {
            let (Answer::Solved(route), true) = prove(self.garden, &room.set_out(self.garden), budget) else {
                return false;
            };
            match &self.mechanic.point {
                &Point::Needs(need) => gauge.needs(need, budget),
                Point::Matters(name) => self
                    .without(room, name)
                    .is_some_and(|plainer| gauge.differs_from(&plainer, &route, budget)),
            }
        };
        shows(&|budget| gauge.least_deeds(*deeds.start(), budget) == *deeds.start())
            && (self.difficulty != Difficulty::Hard
                || shows(&|budget| gauge.punishes_greed(budget) == Some(true)))
            && shows(&is_fair_and_to_the_point)
    }
}
