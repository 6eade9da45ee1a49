//! What must hold under any input. `PROPTEST_CASES=20000 cargo test --release -p mattock-caves properties`
//! is the long sweep.

use std::sync::Arc;

use mattock_caves::{Campaign, Caves};
use mattock_sim::{Cause, Cell, Dice, Dir, Game, Input, KindId, Span, Start, Vec2, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{CAMPAIGN, careless_inputs, modded};

fn config() -> ProptestConfig {
    let cases =
        if std::env::var_os("PROPTEST_CASES").is_some() { ProptestConfig::default().cases } else { 48 };
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// The first thing that is outside the level or, being tangible, overlaps a solid.
fn trespasser(world: &World) -> Option<String> {
    let (rules, bounds) = (world.rules(), world.terrain.bounds());
    let solids: Vec<_> = world.entities().filter(|(_, entity)| rules[entity.kind].solid).collect();
    let (_, found) = world.entities().find(|(id, entity)| {
        let rect = entity.rect();
        let outside =
            rect.min.x < 0 || rect.min.y < 0 || rect.max.x > bounds.max.x || rect.max.y > bounds.max.y;
        let in_tile = rect.cells().any(|cell| world.terrain.get(cell).is_some_and(|tile| rules[tile].solid));
        let in_solid = solids.iter().any(|(other, solid)| other != id && solid.rect().overlaps(rect));
        outside || (!rules[entity.kind].intangible && (in_tile || in_solid))
    })?;
    Some(format!("tick {}: {} {found:?}", world.tick, CAMPAIGN.pack.names.of(found.kind)))
}

/// A level whose hero is hard to kill and well stocked, so that he gets to do some damage.
fn sturdy_world(seed: u64, level: u32) -> World {
    let mut world =
        CAMPAIGN.level(level).unwrap().generate(seed).into_world(&CAMPAIGN.pack.rules, CAMPAIGN.hero);
    let mut sim = world.edit();
    let hero = sim.hero.unwrap();
    sim[hero].hp = 30_000;
    sim.counters[..2].fill(99);
    world
}

/// Drops any kind at all near the hero, at up to 100 tiles a second.
fn drop_something_in(world: &mut World, dice: &mut Dice) {
    let kind = KindId(dice.below(CAMPAIGN.pack.names.kinds.len() as u32) as u16);
    let mut vector = |most: i32| {
        Vec2::new(dice.within(Span { least: -most, most }), dice.within(Span { least: -most, most }))
    };
    let (pos, vel) = (world[world.hero.unwrap()].pos + vector(300_000), vector(110_000));
    let mut sim = world.edit();
    if let Some(id) = sim.spawn(kind, pos, Dir::Left, Cause::NONE) {
        sim[id].vel = vel;
    }
}

/// The first tick at which a game restored from a snapshot differs from the original.
fn first_difference<G: Game + Clone>(mut game: G, inputs: &[Input], rewind_at: usize) -> Option<usize> {
    let mut snapshot = game.clone();
    inputs[..rewind_at].iter().for_each(|&input| game.step(input));
    snapshot.clone_from(&game);
    let play = |game: &mut G| -> Vec<u64> {
        let hash_after = |&input: &Input| {
            game.step(input);
            game.observe().world.hash()
        };
        inputs[rewind_at..].iter().map(hash_after).collect()
    };
    let first = play(&mut game);
    game.clone_from(&snapshot);
    first.into_iter().zip(play(&mut game)).position(|(a, b)| a != b)
}

/// A game with a piece of state that its snapshots miss.
#[derive(Clone)]
struct Leaky(Caves, std::rc::Rc<std::cell::Cell<u32>>);

impl Game for Leaky {
    fn step(&mut self, input: Input) {
        self.1.set(self.1.get() + 1);
        self.0.step(if self.1.get().is_multiple_of(97) { input ^ Input::JUMP } else { input });
    }
    fn start(&mut self, start: &Start) -> Result<(), mattock_sim::StartError> {
        self.0.start(start)
    }
    fn observe(&self) -> mattock_sim::Observation<'_> {
        self.0.observe()
    }
    fn outcome(&self) -> mattock_sim::Outcome {
        self.0.outcome()
    }
    fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }
}

fn game(campaign: &Arc<Campaign>, seed: u64, level: u32) -> Caves {
    Caves::new(campaign.clone(), &Start::new(seed, level)).unwrap()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn nothing_ends_inside_a_solid_or_outside_the_level(seed: u64, level in 1..=4_u32) {
        let mut world = sturdy_world(seed, level);
        for input in careless_inputs(seed).take(2000) {
            world.step(input);
            prop_assert_eq!(trespasser(&world), None);
        }
    }

    #[test]
    fn nor_when_every_kind_is_hurled_in(seed: u64, level in 1..=4_u32) {
        let (mut world, mut dice) = (sturdy_world(seed, level), Dice::new(seed));
        for input in careless_inputs(seed).take(1000) {
            if dice.below(4) == 0 {
                drop_something_in(&mut world, &mut dice);
            }
            world.step(input);
            prop_assert_eq!(trespasser(&world), None);
        }
    }

    #[test]
    fn a_restored_snapshot_replays_to_the_same_hashes(seed: u64, level in 1..=4_u32, rewind_at in 0..600_usize) {
        let inputs: Vec<_> = careless_inputs(seed).take(1000).collect();
        prop_assert_eq!(first_difference(game(&CAMPAIGN, seed, level), &inputs, rewind_at), None);
    }
}

#[test]
fn stepping_saving_and_restoring_never_allocate() {
    for seed in 0..8 {
        let mut world = sturdy_world(seed, 1);
        let (opening, mut saved) = (world.clone(), world.clone());
        let allocations = allocation_counter::measure(|| {
            for (tick, input) in careless_inputs(seed).take(3000).enumerate() {
                world.step(input);
                match tick % 700 {
                    300 => saved.clone_from(&world),
                    600 => world.clone_from(&saved),
                    _ => {}
                }
            }
            saved.clone_from(&opening);
        });
        assert_eq!(allocations.count_total, 0);
        assert!(allocation_counter::measure(|| drop(world.clone())).count_total > 0);
    }
}

#[test]
fn the_rewind_check_catches_state_that_a_snapshot_misses() {
    let inputs: Vec<_> = careless_inputs(3).take(1000).collect();
    assert!(first_difference(Leaky(game(&CAMPAIGN, 3, 1), Default::default()), &inputs, 100).is_some());
}

#[test]
fn the_solid_check_catches_a_hero_in_a_wall() {
    let mut world = sturdy_world(1, 1);
    let cell: Cell = world[world.hero.unwrap()].pos.cell();
    world.edit().terrain.set(cell, CAMPAIGN.pack.names.kind("dirt").unwrap());
    assert!(trespasser(&world).is_some());
}

#[test]
fn reactions_that_feed_each_other_cannot_hang_a_tick() {
    let campaign = modded(
        "kinds.rock.on.start = [{ do = 'spawn', kind = 'rock', count = 64 }, { do = 'become', kind = 'pot' }]
         kinds.pot.on.start = [{ do = 'become', kind = 'rock' }]
         kinds.hero.on.clock = [{ at = 0.1, do = 'spawn', kind = 'rock' }]",
    );
    let mut game = game(&campaign.unwrap(), 1, 1);
    (0..30).for_each(|_| game.step(Input::empty()));
    assert!(game.observe().world.entities().count() > 150);
}
