//! What the sketch makes of a real position: a plan from there, and the way to its first action.

use std::rc::Rc;

use mattock_sim::{Dir, World};
use mattock_solve::steps::Budget;
use rustc_hash::FxHashMap;

use crate::sketch::{Action, Aim, Board, Deed, Distances, Finding, Layout, Mode, Pos, Sketch, Stance, State};

/// The work that a plan may always take, and how much more than the real search all plans together may.
const SMALL_PLAN: u64 = 1500;
const PLANNING_SHARE: u64 = 2;
/// The work of checking one action of an old plan.
const WORK_TO_RETRACE: u64 = 3;

pub(super) struct Outlook {
    pub state: State,
    mode: Mode,
    /// Empty if none was found.
    pub plan: Vec<Action>,
    /// To the plan's first action, or with no plan to the nearest prize.
    pub distances: Distances,
    exits: [Board; 4],
    filled: Board,
    deadly: Board,
    prizes: Board,
    reach: Board,
}

/// What a step from a place runs into.
pub(super) enum Footing {
    Open(Option<u32>),
    Deadly,
    /// Something that the step would take or might push.
    Thing,
    Wall,
}

impl Outlook {
    fn serves(&self, State { layout, hero }: State) -> bool {
        let is_on_the_way =
            if self.plan.is_empty() { self.reach.has(hero) } else { self.distances.at(hero).is_some() };
        layout == self.state.layout && (hero == self.state.hero || (is_on_the_way && !layout.is_riding()))
    }

    pub fn footing(&self, hero: Pos, dir: Dir) -> Footing {
        let to = hero.step(dir, 1);
        match self.distances.at(to) {
            _ if !self.exits[dir as usize].has(hero) => Footing::Wall,
            _ if self.filled.has(to) => Footing::Thing,
            _ if self.deadly.has(to) => Footing::Deadly,
            None if self.prizes.has(to) => Footing::Thing,
            distance => Footing::Open(distance),
        }
    }
}

pub(super) struct Planner<'a> {
    pub sketch: &'a Sketch<'a>,
    aim: Aim,
    known: FxHashMap<Layout, Vec<Rc<Outlook>>>,
    count: usize,
    /// The work of the first plan, which says how much another may need; and of all since.
    first_work: Option<u64>,
    later_work: u64,
}

impl<'a> Planner<'a> {
    pub fn new(sketch: &'a Sketch<'a>, aim: Aim) -> Self {
        Self { sketch, aim, known: FxHashMap::default(), count: 0, first_work: None, later_work: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.count * (size_of::<Outlook>() + Pos::COUNT + 512)
    }

    /// `searched` is the work that the real search has done, which planning is kept in step with.
    pub fn outlook(
        &mut self,
        world: &World,
        before: Option<&Rc<Outlook>>,
        searched: u64,
        budget: &mut Budget<'_>,
    ) -> (Rc<Outlook>, State) {
        let state = self.sketch.state_of(world, Stance::Plain);
        let mut known = before.into_iter().chain(self.known.get(&state.layout).into_iter().flatten());
        if let Some(outlook) = known.find(|outlook| outlook.serves(state)) {
            return (outlook.clone(), state);
        }
        let (mode, plan) = before
            .and_then(|before| self.carry_over(before, state, budget))
            .or_else(|| self.plan(state, searched, budget))
            .unwrap_or((Mode::new(Stance::Plain, false), Vec::new()));
        let survey = self.sketch.survey(state, mode);
        let ends = plan.first().map_or(survey.prizes, |action| Board::of([action.spot]));
        let outlook = Rc::new(Outlook {
            distances: Distances::to(ends, &survey.ground.hero_exits, &survey.open),
            exits: survey.ground.hero_exits,
            filled: survey.filled,
            deadly: survey.deadly,
            prizes: survey.prizes,
            reach: survey.reach,
            state,
            mode,
            plan,
        });
        self.known.entry(state.layout).or_default().push(outlook.clone());
        self.count += 1;
        (outlook, state)
    }

    /// Most changes are the plan's own next action, or make no difference to it.
    fn carry_over(
        &self,
        before: &Outlook,
        state: State,
        budget: &mut Budget<'_>,
    ) -> Option<(Mode, Vec<Action>)> {
        budget.spend(WORK_TO_RETRACE * before.plan.len() as u64).ok()?;
        let waits = before.plan.iter().take_while(|action| matches!(action.deed, Deed::Await(_))).count();
        let rests = [1, 0, 2, waits].into_iter().filter_map(|done| before.plan.get(done..));
        let mut retraced = rests
            .filter(|rest| !rest.is_empty())
            .filter_map(|rest| self.sketch.retrace(state, before.mode, rest));
        Some((before.mode, retraced.next()?.0))
    }

    fn plan(&mut self, state: State, searched: u64, budget: &mut Budget<'_>) -> Option<(Mode, Vec<Action>)> {
        let each = match self.first_work {
            None => budget.left() / 8,
            Some(first) if self.later_work < 4 * first + PLANNING_SHARE * searched => first + 4 * SMALL_PLAN,
            Some(_) => SMALL_PLAN,
        };
        let stances: &[Stance] = if self.sketch.has_cause_for_care() && self.aim == Aim::Win {
            &[Stance::Wary, Stance::Plain]
        } else {
            &[Stance::Plain]
        };
        let modes = [true, false]
            .into_iter()
            .flat_map(|whole| stances.iter().map(move |&stance| Mode::new(stance, whole)));
        let began = budget.spent();
        let found = modes.into_iter().find_map(|mode| {
            match budget.within(each, |budget| self.sketch.search(state, mode, self.aim, budget)) {
                Finding::Plan(plan) => Some((mode, plan)),
                Finding::Exhausted | Finding::Stopped(_) => None,
            }
        });
        match self.first_work {
            None => self.first_work = Some(budget.spent() - began),
            Some(_) => self.later_work += budget.spent() - began,
        }
        found
    }
}
