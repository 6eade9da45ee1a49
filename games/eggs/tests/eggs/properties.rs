//! What must hold in any room, however it is played.

use std::sync::{Arc, LazyLock};

use mattock_eggs::{Answer, Garden, Gauge, Need, Route, solve};
use mattock_pack::{Files, Pack, Problems};
use mattock_sim::{Dice, Dir, Entity, Flags, Input, PIXEL, TILE, World};
use mattock_solve::steps::Act;

use crate::{GARDEN, jumble, seeds, spending};

/// The same game under rules that are not the shipped ones, so that no verdict rests on the sketch.
static UNTRUSTED: LazyLock<Arc<Garden>> = LazyLock::new(|| {
    let extra = Files::from_texts([(
        "pack.toml",
        "format = 1\nname = 'x'\nextends = 'eggs'\nkinds.spare.is = 'block'",
    )]);
    Problems::during(|problems| {
        Garden::read(Pack::read(&[mattock_eggs::files(), extra], problems)?.into(), problems)
    })
    .unwrap()
});

fn mashing(seed: u64) -> impl Iterator<Item = Input> {
    let mut dice = Dice::new(seed);
    let burst = move || {
        let extra =
            [Input::ACT, Input::TOOL_1, Input::RUN].get(dice.below(12) as usize).copied().unwrap_or_default();
        std::iter::repeat_n(
            Input::from(Dir::EACH[dice.below(4) as usize]) | extra,
            1 + dice.below(30) as usize,
        )
    };
    std::iter::repeat_with(burst).flatten()
}

fn is_a_body(entity: &Entity, world: &World) -> bool {
    let kind = &world.rules()[entity.kind];
    kind.pushable || kind.raft || kind.tags & GARDEN.pack.names.tag("monster") != 0
}

#[test]
fn bodies_keep_to_the_grid_never_overlap_and_move_once_a_tick() {
    for seed in seeds(300) {
        let mut world = jumble(seed).set_out(&GARDEN);
        let shots = GARDEN.pack.names.counters.get_index_of("shots").unwrap();
        world.edit().counters[shots] = 9;
        for input in mashing(seed).take(1500) {
            let before = world.clone();
            world.step(input);
            let is_alive = !world[world.hero.unwrap()].is(Flags::DEAD);
            let bodies: Vec<_> =
                world.entities().filter(|(_, entity)| is_alive && is_a_body(entity, &world)).collect();
            for &(id, body) in &bodies {
                let (was, place) = (&before[id], format!("seed {seed}, tick {}: {body:?}", world.tick));
                let is_hopping = body.mount.is_some() || was.mount.is_some();
                assert!(is_hopping || body.destination() == body.destination().snapped(TILE / 2), "{place}");
                // Nothing is faster than two pixels a tick, and only what is pushed or pulled goes that fast unaided.
                let fastest = [was.stride, body.stride].map(|step| step.left / i32::from(step.ticks.max(1)));
                let moved = (body.pos - was.pos).longest();
                assert!(
                    is_hopping
                        || !is_a_body(was, &before)
                        || moved <= fastest[0].max(fastest[1]) + PIXEL / 16,
                    "{place}"
                );
                let kind = &world.rules()[body.kind];
                let clashes = |(other_id, other): &&(_, &Entity)| {
                    *other_id != id
                        && other.rect().overlaps(body.rect())
                        && world.rules()[other.kind].stops(kind.tags, Dir::Up)
                };
                let is_bitten = world.hero == Some(id) && is_hopping;
                assert!(is_bitten || bodies.iter().find(clashes).is_none(), "{place}");
            }
        }
    }
}

fn uses(route: &Route, world: &World, need: Need) -> bool {
    let (mut world, mut used) = (world.clone(), false);
    let is_pushed = |world: &World, tag| {
        let pushed = world.events().iter().filter(|event| event.what == mattock_sim::Happened::Pushed);
        pushed.into_iter().any(|event| world.rules()[event.kind].tags & GARDEN.pack.names.tag(tag) != 0)
    };
    for input in route.inputs.iter() {
        world.step(input);
        used |= match need {
            Need::BlockPushed => is_pushed(&world, "block"),
            Need::EggPushed => is_pushed(&world, "egg"),
            Need::Ride => world[world.hero.unwrap()].mount.is_some(),
        };
    }
    used
}

/// The claims about rooms rest on this.
#[test]
fn whatever_can_be_done_in_the_game_can_be_done_in_the_sketch() {
    let (mut wins, mut needs) = (0, 0);
    for seed in seeds(400) {
        let room = jumble(seed);
        let world = room.set_out(&UNTRUSTED);
        let Answer::Solved(route) = spending(60_000, |budget| solve(&UNTRUSTED, &world, budget)) else {
            continue;
        };
        let (gauge, place) =
            (Gauge::new(&GARDEN, &room), format!("seed {seed}: {route}\n{}", room.to_toml(&GARDEN)));
        assert!(route.wins, "{place}");
        assert!(spending(60_000, |budget| gauge.least_deeds(99, budget)) <= route.deeds(), "{place}");
        for need in [Need::BlockPushed, Need::EggPushed, Need::Ride] {
            let is_needed = spending(60_000, |budget| gauge.needs(need, budget));
            assert!(!is_needed || uses(&route, &world, need), "{need:?}, {place}");
            needs += u32::from(is_needed);
        }
        wins += 1;
    }
    assert!(wins > 30 && needs > 3, "only {wins} wins and {needs} needs were tried");
}

#[test]
fn the_key_leaves_out_the_clock_and_the_score_but_not_a_timer() {
    let start = crate::room("#D###/#C.t#/#h.@#/#####", "shots = 1").set_out(&GARDEN);
    let after = |acts: &[Act]| {
        let mut world = start.clone();
        acts.iter().for_each(|act| _ = act.play(&mut world));
        world.key()
    };
    assert_eq!(after(&[Act::Wait(8)]), after(&[Act::Step(Dir::Left), Act::Step(Dir::Right), Act::Wait(500)]));
    assert_ne!(after(&[Act::Shoot(Dir::Up), Act::Wait(8)]), after(&[Act::Shoot(Dir::Up), Act::Wait(9)]));
}
