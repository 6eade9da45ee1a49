//! Rules ask about traits, never names.

use std::sync::Arc;

use mattock_caves::{Campaign, Caves};
use mattock_pack::Files;
use mattock_sim::{Game, Start};
use toml::{Table, Value};

use crate::{CAMPAIGN, careless_inputs, load, modded};

/// Keys under which text names kinds.
const NAMING: [&str; 9] = ["laid-over", "is", "kind", "makes", "weapon", "under", "frame", "legend", "odds"];

/// Spelt backwards, so that alphabetical order changes too.
fn renamed(word: &str) -> String {
    let is_kind = word != "empty" && CAMPAIGN.pack.names.kind(word).is_some();
    if is_kind { format!("x{}", word.chars().rev().collect::<String>()) } else { word.to_owned() }
}

fn rename_within(value: &mut Value, naming: bool) {
    match value {
        Value::String(text) if naming => {
            *text = text.split_whitespace().map(renamed).collect::<Vec<_>>().join(" ")
        }
        Value::Array(items) => items.iter_mut().for_each(|item| rename_within(item, naming)),
        Value::Table(table) => table
            .iter_mut()
            .for_each(|(key, item)| rename_within(item, naming || NAMING.contains(&key.as_str()))),
        _ => {}
    }
}

fn with_every_kind_renamed() -> Arc<Campaign> {
    let rewrite = |text: &str| {
        let mut file: Table = text.parse().unwrap();
        for (section, value) in file.iter_mut().filter(|(section, _)| *section != "sprites") {
            rename_within(value, NAMING.contains(&section.as_str()));
            if let ("kinds" | "tiles", Value::Table(table)) = (section.as_str(), value) {
                *table =
                    std::mem::take(table).into_iter().map(|(name, kind)| (renamed(&name), kind)).collect();
            }
        }
        // Written inline, tables keep their order among the plain values.
        file.iter().map(|(key, value)| format!("{key} = {value}\n")).collect::<String>()
    };
    let texts: Vec<_> = mattock_caves::files()
        .sources
        .iter()
        .map(|source| (source.name.clone(), rewrite(&source.text)))
        .collect();
    load(&[Files::from_texts(texts.iter().map(|(name, text)| (name.as_str(), text.as_str())))])
        .unwrap_or_else(|report| panic!("{report}"))
}

fn hashes(campaign: &Arc<Campaign>, seed: u64) -> Vec<u64> {
    let mut game = Caves::new(campaign.clone(), &Start::new(seed, 1 + seed as u32 % 4)).unwrap();
    let hash_after = |input| {
        game.step(input);
        game.observe().world.hash()
    };
    careless_inputs(seed).take(900).map(hash_after).collect()
}

#[test]
fn renaming_every_kind_changes_no_hash() {
    let renamed = with_every_kind_renamed();
    let shared: Vec<_> = renamed.pack.names.kinds.intersection(&CAMPAIGN.pack.names.kinds).collect();
    assert_eq!(shared, ["empty"]);
    let fingerprint =
        |campaign: &Arc<Campaign>| Caves::new(campaign.clone(), &Start::new(0, 1)).unwrap().fingerprint();
    assert_eq!(fingerprint(&renamed), fingerprint(&CAMPAIGN));
    (0..24).for_each(|seed| assert!(hashes(&renamed, seed) == hashes(&CAMPAIGN, seed), "seed {seed}"));
}

#[test]
fn changing_one_trait_does_change_hashes() {
    assert!(hashes(&modded("kinds.hero.calm.walk = 5.7").unwrap(), 0) != hashes(&CAMPAIGN, 0));
}

#[test]
fn a_renamed_copy_of_a_kind_behaves_like_it() {
    let copied = modded("kinds.adder.is = 'snake'\nlegend.mines.S = 'adder'").unwrap();
    let seed = (0..).find(|&seed| {
        CAMPAIGN.levels[0]
            .plan(seed)
            .features
            .iter()
            .any(|placed| placed.stack.is_some_and(|stack| stack.depth > 1))
    });
    let [mut plain, mut with_adders] = [&*CAMPAIGN, &copied].map(|campaign| {
        let mut world =
            campaign.levels[0].generate(seed.unwrap()).into_world(&campaign.pack.rules, campaign.hero);
        // With no hero to be far from, nothing waits.
        world.edit().hero = None;
        world
    });
    let adder = copied.pack.names.kind("adder").unwrap();
    assert_eq!(with_adders.entities().filter(|(_, entity)| entity.kind == adder).count(), 5);
    for input in careless_inputs(0).take(900) {
        plain.step(input);
        with_adders.step(input);
        assert!(
            plain
                .entities()
                .map(|(_, entity)| (entity.pos, entity.hp))
                .eq(with_adders.entities().map(|(_, entity)| (entity.pos, entity.hp)))
        );
    }
}
