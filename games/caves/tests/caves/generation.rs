//! The Mines as generated.

use std::collections::BTreeSet;

use mattock_levels::{Area, Level, Plan, RoomType, Stack};
use mattock_sim::kind::Support;
use mattock_sim::{Cell, Game, Input, Outcome, Start};

use crate::{CAMPAIGN, modded};

fn feature(name: &str) -> usize {
    CAMPAIGN.levels[0].features.iter().position(|feature| feature.name == name).unwrap()
}

fn pit(plan: &Plan) -> Option<Stack> {
    plan.features.iter().find(|placed| placed.feature == feature("snake-pit"))?.stack
}

/// The things of a kind within a room.
fn in_room(level: &Level, kind: &str, column: usize, row: usize) -> Vec<Cell> {
    let inside = |cell: &Cell| ((cell.x - 1) / 10, (cell.y - 1) / 8) == (column as i32, row as i32);
    level
        .things
        .iter()
        .filter(|thing| CAMPAIGN.pack.names.of(thing.kind) == kind)
        .map(|thing| thing.cell)
        .filter(inside)
        .collect()
}

/// Within four standard errors of an exact share.
#[track_caller]
fn assert_share(what: &str, hits: usize, of: usize, percent: f64) {
    let (found, wanted) = (hits as f64 / of as f64, percent / 100.0);
    let error = (wanted * (1.0 - wanted) / of as f64).sqrt();
    assert!((found - wanted).abs() < 4.0 * error, "{what}: {:.2}%, not {percent}%", 100.0 * found);
}

/// The expected figures are exact, from enumerating every path and pit.
#[test]
fn paths_and_pits_come_up_at_their_exact_odds() {
    let plans: Vec<_> = (0..200_000).map(|seed| CAMPAIGN.levels[0].plan(seed)).collect();
    let share = |what: &str, percent, test: &dyn Fn(&Plan) -> bool| {
        assert_share(what, plans.iter().filter(|plan| test(plan)).count(), plans.len(), percent)
    };
    let mean = plans.iter().map(|plan| plan.path.len()).sum::<usize>() as f64 / plans.len() as f64;
    assert!((mean - 9.868).abs() < 0.022, "mean path {mean}");
    let lengths = [0.70, 2.28, 4.90, 9.82, 12.62, 14.42, 17.16, 12.60, 9.67, 9.22, 3.31, 1.66, 1.66];
    (4..)
        .zip(lengths)
        .for_each(|(rooms, percent)| share("path length", percent, &|plan| plan.path.len() == rooms));
    share("pit", 10.22, &|plan| pit(plan).is_some());
    share("idol", 35.49, &|plan| plan.has(feature("idol")));

    let pits: Vec<_> = plans.iter().filter_map(pit).collect();
    let of_pits = |what, percent, test: &dyn Fn(&&Stack) -> bool| {
        assert_share(what, pits.iter().filter(test).count(), pits.len(), percent)
    };
    of_pits("4 deep", 32.58, &|pit| pit.depth == 4);
    of_pits("from row 0", 57.40, &|pit| pit.row == 0);
    for (column, (exits, pits)) in
        [(37.5, 35.08), (12.5, 15.67), (12.5, 16.59), (37.5, 32.66)].into_iter().enumerate()
    {
        share("entrance column", 25.0, &|plan| plan.path[0].0 == column);
        share("exit column", exits, &|plan| plan.path.last().unwrap().0 == column);
        of_pits("pit column", pits, &|pit| pit.column == column);
    }
}

#[test]
fn a_snake_pit_holds_what_it_should() {
    // Without the passes that add more snakes and rubies on top.
    let bare = modded("areas.mines.populate = false").unwrap();
    let (mut middles, mut wall_snakes) = (0, 0);
    for (area, seed) in bare.levels.iter().flat_map(|area| (0..5000).map(move |seed| (area, seed))) {
        let Some(Stack { column, row, depth }) = pit(&area.plan(seed)) else { continue };
        let (level, bottom) = (area.generate(seed), row + depth - 1);
        assert!(row <= 1 && (depth == 3 || (depth, row) == (4, 0)));
        assert!(
            row == 1 || depth == 4 || level.plan.path.contains(&(column, 3)),
            "a fourth side room was left under seed {seed}"
        );
        assert!(area.layouts()[level.layouts[row * 4 + column]].types.contains(&RoomType::DROP));
        let (rubies, mattocks) =
            (in_room(&level, "big-ruby", column, bottom), in_room(&level, "mattock", column, bottom));
        assert!(rubies.len() == 2 && mattocks.len() == 1 && rubies.contains(&mattocks[0].offset(0, -1)));
        assert!(level.terrain.is_solid(&bare.pack.rules, mattocks[0]));
        assert!((5..=7).contains(&in_room(&level, "snake", column, bottom).len()));
        middles += depth - 2;
        wall_snakes +=
            (row + 1..bottom).map(|row| in_room(&level, "snake", column, row).len()).sum::<usize>();
    }
    assert_share("snakes in the eight wall tiles", wall_snakes, 8 * middles, 10.0);
}

#[test]
fn the_pit_is_announced_after_the_darkness() {
    let seed = (0..)
        .find(|&seed| {
            ["dark", "snake-pit"].iter().all(|name| CAMPAIGN.levels[1].plan(seed).has(feature(name)))
        })
        .unwrap();
    let game = mattock_caves::Caves::new(CAMPAIGN.clone(), &Start::new(seed, 2)).unwrap();
    let seen = game.observe();
    assert!(
        seen.dark
            && seen.messages.len() == 2
            && seen.messages[0].contains("dark")
            && seen.messages[1].contains("hiss")
    );
}

#[test]
fn at_most_one_level_is_dark_and_never_the_first() {
    let dark_levels = |seed| {
        CAMPAIGN
            .levels
            .iter()
            .filter(|area| area.plan(seed).has(feature("dark")))
            .map(|area| area.level)
            .collect::<Vec<_>>()
    };
    let seen: BTreeSet<_> = (0..2000).map(dark_levels).collect();
    assert_eq!(Vec::from_iter(seen), [vec![], vec![2], vec![3], vec![4]]);
}

#[test]
fn there_are_plenty_of_layouts_and_no_two_alike() {
    let (area, layouts) = (&CAMPAIGN.levels[0], CAMPAIGN.levels[0].layouts());
    assert!(layouts.len() >= 70 && area.block_count() >= 35);
    for (index, a) in layouts.iter().enumerate() {
        for b in
            layouts[..index].iter().filter(|b| b.types.iter().any(|room_type| a.types.contains(room_type)))
        {
            assert!(a.distance(b) >= 12, "{} and {} differ in only {} cells", a.name, b.name, a.distance(b));
        }
    }
    let used: BTreeSet<_> = (0..2000).flat_map(|seed| area.generate(seed).layouts).collect();
    assert_eq!(used.len(), layouts.len());
}

/// Checked cell by cell, apart from the generator's own way of asking.
fn assert_all_supported(area: &Area, campaign: &mattock_caves::Campaign, seed: u64) {
    let (level, rules) = (area.generate(seed), &campaign.pack.rules);
    let tiles = level.terrain.bounds().cells().map(|cell| (level.terrain.get(cell).unwrap(), cell));
    for (kind, cell) in tiles.chain(level.things.iter().map(|thing| (thing.kind, thing.cell))) {
        let dy = match rules[kind].support {
            Some(Support::Below) => 1,
            Some(Support::Above) => -rules[kind].footprint().1,
            Some(Support::Within) => 0,
            None => continue,
        };
        assert!(
            level.terrain.is_solid(rules, cell.offset(0, dy)),
            "seed {seed}: {} at {cell:?}",
            campaign.pack.names.of(kind)
        );
    }
}

#[test]
fn nothing_is_placed_without_its_support_even_by_a_careless_mod() {
    let careless =
        modded("legend.mines.'.' = 'spikes 1/9 > bat 1/50 > lamp 1/50 > arrow-trap 1/50'").unwrap();
    for campaign in [&*CAMPAIGN, &careless] {
        (0..1500).for_each(|seed| assert_all_supported(&campaign.levels[seed as usize % 4], campaign, seed));
    }
}

#[test]
fn every_level_has_its_doors_and_someone_to_rescue_and_is_quiet_at_first() {
    for seed in 0..1500 {
        let area = &CAMPAIGN.levels[seed as usize % 4];
        let level = area.generate(seed);
        let (first, last) = (level.plan.path[0], *level.plan.path.last().unwrap());
        assert_eq!(in_room(&level, "entrance", first.0, first.1), [level.entrance]);
        assert_eq!(in_room(&level, "exit", last.0, last.1), [level.exit]);
        assert_eq!(
            level.things.iter().filter(|thing| CAMPAIGN.pack.names.of(thing.kind) == "surveyor").count(),
            1
        );

        let mut game = mattock_caves::Caves::new(CAMPAIGN.clone(), &Start::new(seed, area.level)).unwrap();
        (0..180).for_each(|_| game.step(Input::empty()));
        let world = game.observe().world;
        assert_eq!(
            (game.outcome(), world[world.hero.unwrap()].hp),
            (Outcome::Unfinished, 4),
            "seed {seed}, level {}",
            area.level
        );
    }
}

#[test]
fn editing_one_pass_reshuffles_nothing_else() {
    let batless = modded("areas.mines.populate.ceilings = false").unwrap();
    for seed in 0..50 {
        let (plain, changed) = (CAMPAIGN.levels[0].generate(seed), batless.levels[0].generate(seed));
        let is_gold = |thing: &&mattock_levels::Thing| !CAMPAIGN.pack.rules[thing.kind].gives.is_empty();
        assert_eq!(plain.terrain, changed.terrain);
        assert!(plain.things.iter().filter(is_gold).eq(changed.things.iter().filter(is_gold)));
    }
}

#[test]
fn weights_decide_how_often_a_layout_is_picked() {
    let weighted = modded(
        "layouts.mines = { idol-chapel.weight = 6, idol-causeway.weight = 1, idol-gallery.weight = 1 }",
    )
    .unwrap();
    let area = &weighted.levels[0];
    let picks: Vec<_> = (0..4000)
        .flat_map(|seed| area.generate(seed).layouts)
        .map(|index| area.layouts()[index].name.as_str())
        .collect();
    let count = |prefix| picks.iter().filter(|name| name.starts_with(prefix)).count();
    assert_share("the weighted layout", count("idol-chapel"), count("idol-"), 75.0);
}
