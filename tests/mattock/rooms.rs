//! Generating, solving, proving and measuring egg rooms from the command line.

use serde_json::json;

use crate::Desk;

const ROOMS: &str = "\
[rooms.ferry]
map = '''
###D###
#..C..#
#~~~~~#
#..t..#
#.H.@.#
#######
'''

[rooms.dry]
title = 'No boat'
map = '''
#D#
#C#
#~#
#@#
###
'''
";

#[test]
fn a_file_of_rooms_is_solved_measured_and_proved() {
    let desk = Desk::new();
    desk.write("rooms.toml", ROOMS);
    let solved = desk.run("solve rooms.toml --format json");
    let verdicts: Vec<_> =
        solved.json().iter().map(|line| json!([line["title"], line["status"], line["pushes"]])).collect();
    assert_eq!(
        (solved.status, json!(verdicts)),
        (1, json!([["ferry", "solved", 2], ["No boat", "unsolvable", null]]))
    );

    let measured = &desk.succeed("stats eggs --file rooms.toml --level 1 --format json").json()[0];
    assert_eq!(
        json!([measured["least_deeds"], measured["needs"], measured["matter"], measured["unhurried"]]),
        json!([3, ["egg-pushed", "ride"], ["toad"], true])
    );

    let proved = desk.run("prove eggs --file rooms.toml --out proofs --format json");
    let lines = proved.json();
    assert_eq!(
        (proved.status, json!([lines[0]["proved"], lines[1]["proved"], lines[1]["replay"]])),
        (1, json!([true, false, null]))
    );
    // The replay carries its room.
    std::fs::remove_file(desk.path("rooms.toml")).unwrap();
    let verified = &desk
        .succeed(&format!("replay verify --format json {}", lines[0]["replay"].as_str().unwrap()))
        .json()[0];
    assert_eq!((&verified["outcome"], &verified["ticks"]), (&json!("won"), &lines[0]["ticks"]));
}

#[test]
fn generated_rooms_are_a_room_file_and_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let asked = "gen eggs --seed 9 --count 3 --mechanic gaze --difficulty easy";
    desk.succeed(&format!("{asked} --jobs 2 --out new.toml"));
    assert_eq!(
        std::fs::read_to_string(desk.path("new.toml")).unwrap(),
        desk.succeed(&format!("{asked} --jobs 1")).out
    );
    assert_eq!(desk.succeed("solve new.toml").out.matches("solved in").count(), 3);
    let lines = desk.succeed("prove eggs --seed 9 --count 2 --mechanic gaze --level 1 --format json").json();
    assert_eq!(json!([lines[1]["seed"], lines[1]["proved"]]), json!([10, true]));

    for rooms in ["--level 1", "--mechanic gaze --level 1", "--mechanic eggs --level 1"] {
        desk.succeed(&format!("prove eggs {rooms} --out proofs"));
    }
    assert_eq!(desk.path("proofs").read_dir().unwrap().count(), 3, "one room's proof took another's name");
}

#[test]
fn a_mistake_in_a_room_or_an_argument_is_named() {
    let desk = Desk::new();
    desk.write("ragged.toml", ROOMS.replace("#..t..#", "#..t.#"));
    desk.write("symbol.toml", ROOMS.replace("#..t..#", "#..?..#"));
    desk.write("nobody.toml", ROOMS.replace("#.H.@.#", "#.H...#"));
    desk.write("hearts.toml", ROOMS.replace("title = 'No boat'", "start.hearts = 5"));
    desk.write("rooms.txt", ROOMS);
    desk.write("wide.toml", format!("[rooms.wide]\nmap = '@CD{}'", ".".repeat(13)));
    for (arguments, message) in [
        ("solve ragged.toml", "ragged.toml:6:1"),
        ("solve symbol.toml", "unknown symbol `?`"),
        ("prove eggs --file nobody.toml", "this room has no hero"),
        ("solve wide.toml", "at most 15 tiles"),
        ("solve hearts.toml", "the game counts `hearts` itself"),
        ("solve rooms.txt", "must end in .toml"),
        ("prove eggs --level 51", "from 1 to 50"),
        ("gen eggs --mechanic raft", "did you mean `rafts`"),
        ("gen eggs --difficulty evil", "easy, medium or hard"),
        ("gen caves --mechanic rafts", "are for `eggs`"),
    ] {
        let ran = desk.run(arguments);
        assert!(ran.status == 2 && ran.err.contains(message), "{arguments}: {}", ran.err);
    }
}
