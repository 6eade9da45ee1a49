//! Generated rooms are held to the measures of drawn ones.

use std::sync::Arc;

use mattock_eggs::{Answer, Difficulty, Gauge, generate, prove};
use mattock_pack::Source;
use mattock_sim::Named;

use crate::{GARDEN, seeds, spending};

#[test]
fn each_mechanic_makes_fair_rooms_of_each_difficulty() {
    for (seed, mechanic) in
        seeds(1).flat_map(|seed| GARDEN.mechanics.iter().map(move |mechanic| (seed, mechanic)))
    {
        for &(name, difficulty) in Difficulty::ALL {
            let room = generate(&GARDEN, seed, mechanic, difficulty)
                .unwrap_or_else(|| panic!("{} {name} {seed}", mechanic.name));
            let (gauge, text) = (Gauge::new(&GARDEN, &room), room.to_toml(&GARDEN));
            let (answer, unhurried) =
                spending(4_000_000, |budget| prove(&GARDEN, &room.set_out(&GARDEN), budget));
            assert!(matches!(answer, Answer::Solved(route) if route.wins) && unhurried, "{text}");
            let deeds = spending(1_000_000, |budget| gauge.least_deeds(30, budget));
            assert!(difficulty.deeds().contains(&deeds), "{deeds} deeds in {text}");
            assert!(
                difficulty != Difficulty::Hard
                    || spending(2_000_000, |budget| gauge.punishes_greed(budget)) == Some(true)
            );
            assert_eq!(GARDEN.read_rooms(&Arc::new(Source { name: String::new(), text })).unwrap(), [room]);
        }
    }
}

#[test]
fn a_seed_gives_its_own_room_every_time() {
    let made = |seed| generate(&GARDEN, seed, &GARDEN.mechanics[1], Difficulty::Easy).unwrap();
    assert_eq!(made(5), made(5));
    assert!(made(5).likeness(&made(6)) < 50);
}
