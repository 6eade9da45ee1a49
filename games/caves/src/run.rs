//! One run through the campaign.

use std::sync::Arc;

use mattock_sim::kind::Weight;
use mattock_sim::{Cause, Game, Input, Observation, Outcome, RunState, Start, StartError, Status, World};

use crate::Campaign;

#[derive(Debug)]
pub struct Caves {
    campaign: Arc<Campaign>,
    world: World,
    seed: u64,
    level: u32,
    dark: bool,
    messages: Vec<Arc<str>>,
}

impl Caves {
    pub fn new(campaign: Arc<Campaign>, start: &Start) -> Result<Self, StartError> {
        if start.outside.is_some() {
            return Err(StartError("the caves play only their own levels".to_owned()));
        }
        let area = campaign.level(start.level)?;
        let level = area.generate(start.seed);
        let features = level.plan.features.iter().map(|placed| &area.features[placed.feature]);
        let dark = features.clone().any(|feature| feature.dark);
        let messages = features.filter_map(|feature| feature.message.clone()).collect();
        let mut world = level.into_world(&campaign.pack.rules, campaign.hero);
        if world.hero.is_none() {
            return Err(StartError(format!(
                "seed {}, level {}: the entrance has no room for the hero",
                start.seed, start.level
            )));
        }
        if let Some(run) = &start.run {
            equip(&mut world, run, &campaign)?;
        }
        Ok(Self { campaign, world, seed: start.seed, level: start.level, dark, messages })
    }

    fn is_last_level(&self) -> bool {
        self.level as usize == self.campaign.levels.len()
    }

    /// What the hero would take through the exit: a light thing in his hands, unless it is lit.
    fn run_state(&self) -> Option<RunState> {
        let (world, names) = (&self.world, &self.campaign.pack.names);
        let (hero, mut counters) = (&world[world.hero?], world.counters);
        let healed =
            self.campaign.heals.map_or(0, |counter| std::mem::take(&mut counters[usize::from(counter.0)]));
        let held = hero.held.map(|held| &world[held]);
        let kept = held.filter(|held| world.rules()[held.kind].weight == Weight::Light && held.fuse == 0);
        Some(RunState {
            hp: i32::from(hero.hp).saturating_add(healed).clamp(1, self.campaign.most_hp.into()) as i16,
            counters: names.counters.iter().cloned().zip(counters).collect(),
            held: kept.map(|held| names.of(held.kind).to_owned()),
        })
    }
}

fn equip(world: &mut World, run: &RunState, campaign: &Campaign) -> Result<(), StartError> {
    let unknown =
        |what, name: &str| StartError(format!("the run has the {what} {name:?}, which this game does not"));
    let (names, mut sim) = (&campaign.pack.names, world.edit());
    let Some(hero) = sim.hero else { return Ok(()) };
    sim[hero].hp = run.hp.clamp(1, campaign.most_hp);
    for (name, &amount) in &run.counters {
        let slot = names.counters.get_index_of(name).ok_or_else(|| unknown("counter", name))?;
        sim.counters[slot] = amount.clamp(0, sim.rules.counters[slot].most);
    }
    if let Some(name) = &run.held {
        let kind = names.kind(name).ok_or_else(|| unknown("item", name))?;
        let (pos, facing) = (sim[hero].pos, sim[hero].facing);
        sim.spawn(kind, pos, facing, Cause::NONE).map(|item| sim.lift(item, hero));
    }
    Ok(())
}

impl Game for Caves {
    fn start(&mut self, start: &Start) -> Result<(), StartError> {
        *self = Self::new(self.campaign.clone(), start)?;
        Ok(())
    }

    /// The tick after the hero leaves a level is the next one's tick 0.
    fn step(&mut self, input: Input) {
        let moves_on = self.world.status == Status::Left && !self.is_last_level();
        if !moves_on
            || self
                .start(&Start {
                    seed: self.seed,
                    level: self.level + 1,
                    run: self.run_state(),
                    outside: None,
                })
                .is_err()
        {
            self.world.step(input);
        }
    }

    fn observe(&self) -> Observation<'_> {
        let area = &self.campaign.levels[self.level as usize - 1].name;
        Observation {
            world: &self.world,
            seed: self.seed,
            level: self.level,
            title: None,
            area,
            dark: self.dark,
            messages: &self.messages,
        }
    }

    fn outcome(&self) -> Outcome {
        match self.world.status {
            Status::Died(_) => Outcome::Died,
            Status::Left if self.is_last_level() => Outcome::Won,
            Status::Left | Status::Playing => Outcome::Unfinished,
        }
    }

    fn fingerprint(&self) -> u64 {
        self.campaign.fingerprint
    }
}

impl Clone for Caves {
    fn clone(&self) -> Self {
        Self {
            campaign: self.campaign.clone(),
            world: self.world.clone(),
            messages: self.messages.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        // Threads that share the campaign would otherwise fight over its reference counts.
        if !Arc::ptr_eq(&self.campaign, &source.campaign)
            || (self.seed, self.level) != (source.seed, source.level)
        {
            (self.campaign, self.messages) = (source.campaign.clone(), source.messages.clone());
        }
        self.world.clone_from(&source.world);
        (self.seed, self.level, self.dark) = (source.seed, source.level, source.dark);
    }
}
