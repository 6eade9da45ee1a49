//! A way through a room, as the simulation played it.

use std::fmt;

use mattock_sim::replay::Inputs;
use mattock_sim::{Happened, Status, Vec2, World};
use mattock_solve::steps::Act;

/// One act of a route, and where the hero stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub at: Vec2,
    pub act: Act,
    pub pushes: bool,
    /// How long it takes.
    pub ticks: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub steps: Vec<Advice>,
    pub inputs: Inputs,
    /// Half-tile pushes, and two for each shot and each ride.
    pub(crate) halves: u32,
    pub wins: bool,
}

impl Route {
    pub(crate) fn of(start: &World, acts: impl IntoIterator<Item = Act>) -> Self {
        let (mut world, mut inputs, mut steps, mut halves) =
            (start.clone(), Inputs::default(), Vec::new(), 0);
        for act in acts {
            let Some(hero) = world.hero.map(|hero| world[hero]) else { break };
            let mut pushes = false;
            let ticks = act.play_watching(&mut world, |input, world| {
                inputs.push(input, 1);
                pushes |=
                    world.events().iter().any(|event| event.what == Happened::Stepped && event.amount > 0);
            });
            let mount = world.hero.and_then(|hero| world[hero].mount);
            let is_deed = matches!(act, Act::Shoot(_)) || (mount.is_some() && mount != hero.mount);
            halves += u32::from(pushes) + 2 * u32::from(is_deed);
            steps.push(Advice { at: hero.pos, act, pushes, ticks });
        }
        Self { steps, inputs, halves, wins: world.status == Status::Left }
    }

    pub fn acts(&self) -> impl Iterator<Item = Act> {
        self.steps.iter().map(|step| step.act)
    }

    /// Pushes, shots and rides, where a push is a whole tile.
    pub fn deeds(&self) -> u32 {
        self.halves / 2
    }
}

/// As [`Act`]s are written, with a capital for a push and waits added up.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wait =
            |step: &Advice| if let Act::Wait(ticks) = step.act { Some(u32::from(ticks)) } else { None };
        self.steps.chunk_by(|a, b| wait(a).and(wait(b)).is_some()).try_for_each(|run| match run[0] {
            Advice { act: Act::Wait(_), .. } => write!(f, "({})", run.iter().filter_map(wait).sum::<u32>()),
            Advice { act, pushes: true, .. } => f.write_str(&act.to_string().to_uppercase()),
            Advice { act, .. } => write!(f, "{act}"),
        })
    }
}
