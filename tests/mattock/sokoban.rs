//! Solving and playing a player's own Sokoban collection.

use serde_json::json;

use crate::Desk;

const COLLECTION: &str = "\
; Corner

######
#@$ .#
######

; Stuck

#####
#$@.#
#####

; Leaky

#####
 @$.#
#####

; Round about

######
#    #
#@.$ #
#    #
######
";

#[test]
fn solve_gives_each_board_its_own_verdict_in_order() {
    let desk = Desk::new();
    desk.write("set.xsb", COLLECTION);
    let ran = desk.run("solve set.xsb --optimal --format json");
    let lines = ran.json();
    let summary: Vec<_> = lines
        .iter()
        .map(|line| json!([line["index"], line["title"], line["status"], line["pushes"]]))
        .collect();
    let expected = json!([
        [1, "Corner", "solved", 2],
        [2, "Stuck", "unsolvable", null],
        [3, "Leaky", "invalid", null],
        [4, "Round about", "solved", 1]
    ]);
    assert_eq!((ran.status, json!(summary)), (1, expected));
    assert_eq!(lines[0]["moves"], "RR");
    assert!(lines[2]["reason"].as_str().unwrap().starts_with("the board at line 15"));

    desk.write("one.xsb", "6#|#@$-.#|6#");
    assert_eq!(desk.succeed("solve one.xsb").out, "1: solved in 2 pushes and 2 moves: RR\n");
}

#[test]
fn what_cannot_be_played_or_solved_says_why() {
    let desk = Desk::new();
    desk.write("set.xsb", COLLECTION);
    desk.write("prose.txt", "Nothing here.");
    desk.write("halves/pack.toml", "format = 1\nname = 'halves'\nextends = 'eggs'\nsokoban.pusher = 'hero'");
    for (arguments, message) in [
        ("solve prose.txt", "prose.txt: "),
        ("solve set.xsb --time-limit 0", "above 0"),
        ("solve set.xsb --mod halves", "pack.toml:4:18: a Sokoban pusher must"),
        ("play eggs --file set.xsb --level 5", "no puzzle from number 5"),
        ("play eggs --file set.xsb --level 5", "set.xsb:15: puzzle 3 is left out"),
        ("find eggs --has x", "no levels to search"),
    ] {
        let ran = desk.run(arguments);
        assert!(ran.status == 2 && ran.err.contains(message), "{arguments}: {}", ran.err);
    }
}
