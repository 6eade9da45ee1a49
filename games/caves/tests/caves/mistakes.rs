//! What a pack's author is told about each sort of mistake.

use crate::modded;

/// Each problem, with its help after a bar.
fn told(text: &str) -> Vec<String> {
    let problems = modded(text).map(drop).expect_err(text).problems;
    problems.iter().map(|problem| format!("{problem} | {}", problem.help().unwrap_or("-"))).collect()
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let told = told(text);
    assert!(told.len() == 1 && told[0].starts_with(expected), "{told:#?}");
}

fn corridor(rows: &str) -> String {
    format!("[layouts.mines.mine]\ntype = 'corridor'\ngrid = '''\n{rows}\n{}'''", "##########\n".repeat(7))
}

#[test]
fn mistakes_in_kinds() {
    check("[kinds.snake\nhp = 1", "mod.toml:1:13: this is not valid TOML");
    check("kinds.snake.helth = 2\nkinds.snake.hp = 2", "mod.toml:1:13: unknown key `helth`");
    check("kinds.adder.is = 'snak'", "mod.toml:1:19: unknown kind `snak` | did you mean `snake`?");
    check("kinds.snake.hp = 'two'", "mod.toml:1:18: expected a number, but this is text");
    check("kinds.snake.hp = 1.5", "mod.toml:1:18: this must be a whole number");
    check("kinds.snake.gravity = nan", "mod.toml:1:23: this must be from 0 to 2000");
    check("kinds.snake.size = [1]", "mod.toml:1:20: expected a pair");
    check(
        "kinds.snake.calm = { does = 'wakl', speed = 1 }",
        "mod.toml:1:30: unknown behaviour `wakl` | did you mean `walk`?",
    );
    check("kinds.snake.calm = { does = 'walk' }", "mod.toml:1:13: `speed` is missing here");
    check("kinds.snake.on.deth = []", "mod.toml:1:16: unknown trigger `deth` | did you mean `death`?");
    check("kinds.snake.immune = 'wip'", "mod.toml:1:23: unknown damage type `wip` | did you mean `whip`?");
    check("kinds.a.is = 'a'", "mod.toml:1:14: `a` inherits from itself");
    check("kinds.Adder.is = 'snake'", "mod.toml:1:7: `Adder` cannot be the name of a kind");
    check(
        "kinds.hero.calm = { does = 'nothing' }",
        "caves/kinds/hero.toml:1:8: `hero` has the tag `hero` but cannot be played",
    );
    check("kinds.snaek = false", "mod.toml:1:7: there is no `snaek` here to remove | did you mean `snake`?");
    check("[kind.snake]", "mod.toml:1:2: unknown key `kind` | did you mean `kinds`?");
}

#[test]
fn a_mistake_that_many_kinds_inherit_is_told_once() {
    check("templates.item.bounce = 2", "mod.toml:1:25: this must be from 0 to 1");
}

#[test]
fn mistakes_in_odds() {
    check("legend.mines.s = 'snake 1/0'", "mod.toml:1:25: `1/0` is not valid odds");
    check("legend.mines.s = 'dirt > snake 1/2'", "mod.toml:1:18: `snake 1/2` can never come up");
    check("legend.mines.s = 'snake + bat'", "mod.toml:1:18: `snake + bat` cannot go in one cell");
    check("odds.ground = 'dirt 1/2 > ground'", "mod.toml:1:15: the odds `ground` lead back to themselves");
}

#[test]
fn mistakes_in_rooms() {
    check(&corridor("........."), "mod.toml:4:1: this row has 9 characters, not 10 | add 1");
    check(&corridor("....Q....."), "mod.toml:4:5: unknown symbol `Q`");
    check(&corridor("......G..."), "mod.toml:4:7: the block `spike-trough` would stick out");
    check(&corridor("..........\n.........."), "mod.toml:3:8: this grid has 9 rows, not 8");
    check(
        &corridor("..........").replace("corridor", "exit"),
        "mod.toml:1:16: this exit layout does not have exactly one exit",
    );
    check(
        "layouts.mines.snake-nest = false",
        "caves/mines.toml:4:8: this area has no layout with type = \"pit-bottom\"",
    );
    check("layouts.mnies.x = {}", "mod.toml:1:9: unknown area `mnies` | did you mean `mines`?");
    check("areas.mines.rooms = [9, 4]", "mod.toml:1:21: a level can be at most 64 tiles");
}

#[test]
fn all_mistakes_are_told_at_once() {
    assert_eq!(told(&format!("kinds.snake.hp = -1\nkinds.bat.x = 1\n{}", corridor("...Q...Q.."))).len(), 4);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let clean = corridor("..?..P....");
    let saved = format!("\u{feff}{}", clean.replace('\n', "  \r\n"));
    let [clean, saved] =
        [clean, saved].map(|text| mattock_sim::Rules::fingerprint(&modded(&text).unwrap().levels));
    assert_eq!(clean, saved);
}

#[test]
fn text_from_a_file_cannot_drive_the_terminal() {
    assert!(told("kinds.a.is = \"\\u001b[2J\"").iter().all(|line| !line.contains('\u{1b}')));
}
