//! Progression, and replays of it.

use mattock_caves::Caves;
use mattock_sim::replay::{Divergence, Replay};
use mattock_sim::{Game, Input, Outcome, Start};

use crate::{CAMPAIGN, careless_inputs, modded};

/// The exit stands at the entrance, with a surveyor and a mattock beside it.
const SHORTCUT: &str = "
    kinds.entrance.on.start = [
        { do = 'spawn', kind = 'exit' }, { do = 'spawn', kind = 'surveyor' }, { do = 'spawn', kind = 'gold-bar' },
    ]
    kinds.hero.on.clock = [{ at = 0.05, do = 'spawn', kind = 'mattock' }]
";

#[test]
fn a_run_carries_health_gold_and_a_held_item_through_four_levels() {
    let (campaign, start) = (modded(SHORTCUT).unwrap(), Start::new(5, 1));
    let mut game = Caves::new(campaign.clone(), &start).unwrap();
    let mut replay = Replay::begin("caves", &[], &start, &game);
    for level in 1..=4 {
        let world = game.observe().world;
        let hero = world[world.hero.unwrap()];
        assert_eq!(
            (game.observe().level, hero.hp, world.counters[2]),
            (level, 3 + level as i16, 500 * (level as i32 - 1))
        );
        assert_eq!(
            hero.held.map(|held| campaign.pack.names.of(world[held].kind)),
            (level > 1).then_some("mattock")
        );
        assert_eq!(game.outcome(), Outcome::Unfinished);
        let lift = if level == 1 { Input::DOWN | Input::ACT } else { Input::empty() };
        for (input, ticks) in [(Input::empty(), 20), (lift, 1), (Input::UP, 2)] {
            (0..ticks).for_each(|_| replay.record(&mut game, input));
        }
    }
    assert_eq!((game.outcome(), replay.outcome), (Outcome::Won, Outcome::Won));
    assert_eq!(replay.verify(&mut game), Ok(()));
}

#[test]
fn a_replay_that_was_tampered_with_says_where() {
    let start = Start::new(11, 1);
    let mut game = Caves::new(CAMPAIGN.clone(), &start).unwrap();
    let mut replay = Replay::begin("caves", &[], &start, &game);
    careless_inputs(1).take(200).for_each(|input| replay.record(&mut game, input - Input::TOOL_1));
    assert_eq!(replay.verify(&mut game), Ok(()));

    let mut other_hash = replay.clone();
    other_hash.hashes[1].0 ^= 1;
    assert_eq!(other_hash.verify(&mut game), Err(Divergence::State { tick: 120, agreed: 60 }));
    let other_seed = Replay { start: Start::new(12, 1), ..replay.clone() };
    assert_eq!(other_seed.verify(&mut game), Err(Divergence::State { tick: 60, agreed: 0 }));
    let boastful = Replay { outcome: Outcome::Won, ..replay.clone() };
    assert!(matches!(boastful.verify(&mut game), Err(Divergence::Outcome { .. })));
    let hashless = Replay { hashes: Vec::new(), ..replay.clone() };
    assert!(matches!(hashless.verify(&mut game), Err(Divergence::HashCount { .. })));

    let under = |text| replay.verify(&mut Caves::new(modded(text).unwrap(), &start).unwrap());
    assert!(matches!(under("kinds.snake.hp = 2"), Err(Divergence::Rules { .. })));
    assert!(matches!(under("legend.mines.o = 'dirt'"), Err(Divergence::Rules { .. })));
    assert_eq!(under("kinds.snake = { look = 'bat', title = 'viper', light = 3 }"), Ok(()));
}
