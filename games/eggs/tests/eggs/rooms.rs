//! The game's own rooms: each can be won without hurry, and together they are real puzzles.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mattock_eggs::{Answer, Eggs, Gauge, Need, Room, Route, prove};
use mattock_sim::replay::Replay;
use mattock_sim::{Outcome, Start};

use crate::{GARDEN, spending};

const WORK: u64 = 4_000_000;

/// Each room's route, and whether every press on it has time to spare.
static PROOFS: LazyLock<Vec<(Route, bool)>> = LazyLock::new(|| {
    let proof = |room: &Room| match spending(WORK, |budget| prove(&GARDEN, &room.set_out(&GARDEN), budget)) {
        (Answer::Solved(route), unhurried) => (route, unhurried),
        (other, _) => panic!("{}: {other:?}", room.name),
    };
    GARDEN.rooms.iter().map(proof).collect()
});

fn names_where(rooms: &[Room], holds: impl Fn(&Gauge<'_>) -> bool) -> Vec<&str> {
    rooms.iter().filter(|room| holds(&Gauge::new(&GARDEN, room))).map(|room| room.name.as_str()).collect()
}

#[test]
fn there_are_five_titled_rooms_on_each_of_ten_floors() {
    let floors: Vec<_> = GARDEN.rooms.iter().map(|room| room.floor).collect();
    assert_eq!(floors, (0..50).map(|index| Some(index / 5)).collect::<Vec<_>>());
    let titles: std::collections::BTreeSet<_> = GARDEN.rooms.iter().map(|room| &room.title).collect();
    assert_eq!(titles.len(), 50);
}

#[test]
fn every_room_is_won_by_a_replay_that_a_person_could_press() {
    for (level, (route, unhurried)) in (1..).zip(&*PROOFS) {
        let start = Start::new(0, level);
        let mut game = Eggs::new(GARDEN.clone(), &start).unwrap();
        let mut replay = Replay::begin("eggs", &[], &start, &game);
        route.inputs.iter().for_each(|input| replay.record(&mut game, input));
        assert_eq!(
            (replay.outcome, replay.verify(&mut game), *unhurried),
            (Outcome::Won, Ok(()), true),
            "room {level}"
        );

        let inputs: Vec<_> = route.inputs.iter().collect();
        assert!(inputs.chunk_by(PartialEq::eq).rev().skip(1).all(|held| held.len() >= 4), "room {level}");
    }
}

#[test]
fn going_for_the_nearest_heart_loses_in_35() {
    let found = names_where(&GARDEN.rooms, |gauge| {
        spending(WORK / 2, |budget| gauge.punishes_greed(budget)) == Some(true)
    });
    assert!(found.len() >= 35, "{found:?}");
}

#[test]
fn the_last_20_need_12_pushes_shots_or_rides() {
    let too_easy = names_where(&GARDEN.rooms[30..], |gauge| {
        spending(WORK / 4, |budget| gauge.least_deeds(12, budget)) < 12
    });
    assert!(too_easy.is_empty(), "{too_easy:?}");
}

#[test]
fn fifteen_need_an_egg_pushed_and_ten_a_ride() {
    for (need, least) in [(Need::EggPushed, 15), (Need::Ride, 10)] {
        let found =
            names_where(&GARDEN.rooms, |gauge| spending(WORK / 4, |budget| gauge.needs(need, budget)));
        assert!(found.len() >= least, "{need:?}: {found:?}");
    }
}

#[test]
fn each_monster_and_power_changes_the_shortest_solution_of_two_rooms() {
    let mut counts = BTreeMap::new();
    for (room, (route, _)) in GARDEN.rooms.iter().zip(&*PROOFS) {
        for (name, without) in room.ingredients(&GARDEN) {
            let count = counts.entry(name).or_insert(0);
            if *count < 2
                && spending(WORK / 4, |budget| {
                    Gauge::new(&GARDEN, room).differs_from(&without, route, budget)
                })
            {
                *count += 1;
            }
        }
    }
    assert!(counts.len() == 9 + 3 && counts.values().all(|&count| count == 2), "{counts:?}");
}

#[test]
fn no_two_are_near_copies() {
    for (index, room) in GARDEN.rooms.iter().enumerate() {
        for other in &GARDEN.rooms[..index] {
            assert!(room.likeness(other) < 50, "{} and {}", room.name, other.name);
        }
    }
}
