//! Hashes of levels and of play, kept in `pinned.txt`, so that no change to either goes unnoticed
//! and every platform and profile must agree. `MATTOCK_REPIN=1 cargo test pinned` accepts a change.

use mattock_caves::Caves;
use mattock_sim::{Game, Named, Start};

use crate::{CAMPAIGN, careless_inputs};

fn describe(seed: u64) -> String {
    let level = 1 + seed as u32 % 4;
    let mut game = Caves::new(CAMPAIGN.clone(), &Start::new(seed, level)).unwrap();
    let opening = game.observe().world.hash();
    careless_inputs(seed).take(1800).for_each(|input| game.step(input));
    format!(
        "{seed:4}  {level:5}  {opening:016x}  {:016x}  {}\n",
        game.observe().world.hash(),
        game.outcome().name()
    )
}

#[test]
fn levels_and_play_are_as_pinned() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/caves/pinned.txt");
    let now = "seed  level  at tick 0         at tick 1800      outcome\n".to_owned()
        + &(0..24).map(describe).collect::<String>();
    if std::env::var_os("MATTOCK_REPIN").is_some() {
        std::fs::write(path, &now).unwrap();
    }
    let pinned = std::fs::read_to_string(path).unwrap();
    assert_eq!(pinned.lines().count(), now.lines().count());
    pinned.lines().zip(now.lines()).for_each(|(pinned, now)| assert_eq!(pinned, now));
}
