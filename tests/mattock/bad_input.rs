//! Whatever is wrong with an argument or a file, the message names the place and the cause.

use std::sync::Arc;

use mattock_caves::{Campaign, Caves};
use mattock_draw::{Art, Screen};
use mattock_pack::{Pack, Problems, Source};
use mattock_sim::{Dice, Game, Input, Start};

use crate::Desk;

#[track_caller]
fn refused(desk: &Desk, arguments: &str, status: i32, message: &str) {
    let ran = desk.run(arguments);
    assert!(
        ran.status == status && ran.err.contains(message),
        "{arguments}: status {}, {}",
        ran.status,
        ran.err
    );
}

#[test]
fn bad_arguments() {
    let desk = Desk::new();
    desk.record_a_death();
    for (arguments, message) in [
        ("gen cavs", "'caves'"),
        ("gen caves --level 5", "there is no level 5: the levels are 1 to 4"),
        ("play caves --level 0", "there is no level 0"),
        ("gen caves --seed -1", "--seed"),
        ("gen caves --count 0", "at least 1"),
        ("gen caves --seed 18446744073709551615 --count 2", "would pass the last seed"),
        ("gen caves --format png", "needs --out"),
        ("gen caves --count 2 --out a.png", "need a folder"),
        ("gen caves --out nowhere/a.txt", "nowhere/a.txt: cannot be written"),
        ("gen caves --out a.gif", "only as text, JSON or PNG"),
        ("gen caves --format json --out a.png", "another --format"),
        ("--mod first gen caves --mod second", "first: not a pack"),
        ("find caves --has ghost", "not among the things"),
        ("gen caves --mod nowhere", "nowhere: not a pack"),
        ("find caves --has snakepit", "did you mean `snake-pit`?"),
        ("replay verify absent.replay", "absent.replay: cannot be read"),
        ("replay export run.replay --out a.jpg", "must end in .gif or .png"),
        ("replay export run.replay --out a.png --tick 999", "ends at tick 281"),
    ] {
        refused(&desk, arguments, 2, message);
    }
}

#[test]
fn broken_replays() {
    let desk = Desk::new();
    let good = desk.record_a_death();
    for (from, to, status, message) in [
        ("\"hashes\"", "hashes", 2, "bad.replay:14:3: not a readable replay"),
        ("40J", "40Q", 2, "input 1, \"40Q\""),
        ("40J", "4000000000J", 2, "limit"),
        ("\"format\": 1", "\"format\": 2", 2, "replay format 2"),
        ("\"caves\"", "\"moon\"", 2, "the game \"moon\""),
        ("\"level\": 1", "\"level\": 9", 2, "no level 9"),
        ("\"seed\": 7", "\"seed\": 8", 1, "differs from the recording by tick 60"),
        ("\"died\"", "\"won\"", 1, "claims the outcome `won`"),
    ] {
        desk.write("bad.replay", good.replace(from, to));
        for command in ["verify", "trace", "watch", "export --out a.png"] {
            refused(&desk, &format!("replay {command} bad.replay"), status, message);
        }
    }
    let modded = good.replace("\"mods\": []", "\"mods\": [\"lost\"]");
    desk.write("art-mod.replay", &modded);
    desk.succeed("replay verify art-mod.replay");
    let mut changed: serde_json::Value = serde_json::from_str(&modded).unwrap();
    changed["rules"] = "0".into();
    desk.write("bad.replay", changed.to_string());
    refused(&desk, "replay verify bad.replay", 2, "needs the mod lost");
    assert!(!desk.path("a.png").exists());
    desk.write("bad.replay", [0xff, 0xfe, 0]);
    refused(&desk, "replay verify bad.replay", 2, "not UTF-8");
    desk.write("windows.replay", format!("\u{feff}{}", good.replace('\n', "\r\n")));
    desk.succeed("replay verify windows.replay");
}

#[test]
fn a_broken_mod_has_its_rules_art_and_sound_reported_together() {
    let desk = Desk::new();
    desk.write(
        "mod/pack.toml",
        "format = 1\nname = 'broken'\nextends = 'caves'\n\n[kinds.snake]\nhp = 'many'",
    );
    desk.write("mod/art.toml", "[sprites.snake.idle]\nframes = '''\n..\n.?\n'''");
    desk.write("mod/sound.toml", "sounds.jump = 3");
    for message in [
        "pack.toml:6:6: expected a number",
        "hp = 'many'",
        "art.toml:4:2: `?` is not in the palette",
        "sound.toml:1:15",
    ] {
        refused(&desk, "play caves --mod mod", 2, message);
    }
}

/// Spoils one word of one file of the pack at a time. Each result must be refused with a place, or
/// else play and draw. `MATTOCK_MUTATIONS=20000 cargo test --release spoilt` is the long sweep.
#[test]
fn no_spoilt_pack_causes_a_panic() {
    const WORDS: [&str; 18] = [
        "", "0", "-1", "1", "16", "120", "256", "1e99", "0.001", "false", "true", "[]", "{}", "\"\"", "dirt",
        "hero", "boulder", "é",
    ];
    let mutations = std::env::var("MATTOCK_MUTATIONS").map_or(60, |count| count.parse().unwrap());
    let (shipped, mut dice, mut refusals) = (mattock_caves::files(), Dice::new(1), 0);
    for seed in 0..mutations {
        let mut files = shipped.clone();
        let source = &mut files.sources[dice.below(shipped.sources.len() as u32) as usize];
        let words: Vec<_> = source
            .text
            .split(|c: char| c.is_whitespace() || "\",=[]{}".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        let word = words[dice.below(words.len() as u32) as usize];
        let at = word.as_ptr().addr() - source.text.as_ptr().addr();
        let text = [
            &source.text[..at],
            WORDS[dice.below(WORDS.len() as u32) as usize],
            &source.text[at + word.len()..],
        ]
        .concat();
        *source = Arc::new(Source { name: source.name.clone(), text });

        let loaded = Problems::during(|problems| {
            let pack = Arc::new(Pack::read(&[files], problems)?);
            mattock_sound::Bank::read(&pack, problems);
            Some((Art::read(&pack, problems), Campaign::read(pack, problems)?))
        });
        match loaded {
            Err(report) => {
                assert!(report.to_string().starts_with("caves/"), "{report}");
                refusals += 1;
            }
            Ok((art, campaign)) => {
                let Ok(mut game) = Caves::new(campaign, &Start::new(seed, 1)) else { continue };
                let mut screen = Screen::new(&art, &game.observe());
                for _ in 0..40 {
                    let input = Input::from_bits_truncate(dice.draw() as u16);
                    (0..10).for_each(|_| game.step(input));
                    screen.view.follow(&game.observe());
                }
                screen.frame(&game.observe());
            }
        }
    }
    assert!((1..mutations).contains(&refusals));
}
