//! Each command's contract.

use std::fs::File;
use std::io::{BufReader, Read};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::Desk;

fn png_size(desk: &Desk, name: &str) -> (u32, u32) {
    png::Decoder::new(BufReader::new(File::open(desk.path(name)).unwrap())).read_info().unwrap().info().size()
}

#[test]
fn gen_gives_the_promised_fields_in_seed_order_on_any_number_of_threads() {
    let desk = Desk::new();
    let ran = desk.succeed("gen caves --seed 5 --count 300 --level 2 --format json --jobs 3");
    assert!(ran.out == desk.succeed("gen caves --seed 5 --count 300 --level 2 --format json --jobs 1").out);
    assert_eq!(ran.json().len(), 300);
    for (level, seed) in ran.json().iter().zip(5..) {
        assert_eq!(
            [&level["seed"], &level["level"], &level["area"]],
            [&json!(seed), &json!(2), &json!("mines")]
        );
        let rows: Vec<_> =
            level["tiles"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().as_bytes()).collect();
        assert!(
            rows.len() == 34
                && rows.iter().all(|row| row.len() == 42 && row.iter().all(|tile| b"#.^H=".contains(tile)))
        );
        let pair = |value: &Value| [0, 1].map(|part| value[part].as_u64().unwrap() as usize);
        let path = level["path"].as_array().unwrap();
        for (door, room) in [("entrance", &path[0]), ("exit", &path[path.len() - 1])] {
            let ([x, y], [column, row]) = (pair(&level[door]), pair(room));
            assert_eq!((rows[y][x], rows[y + 1][x], (x - 1) / 10, (y - 1) / 8), (b'.', b'#', column, row));
            assert_eq!(level["plan"][row][column], door);
        }
        let has_mattock = level["entities"]
            .as_array()
            .unwrap()
            .iter()
            .any(|entity| entity["kind"] == "mattock" && entity["buried"] == true);
        assert!(has_mattock || !level["features"].as_array().unwrap().contains(&json!("snake-pit")));
    }
}

#[test]
fn gen_writes_text_and_pictures() {
    let desk = Desk::new();
    let text = desk.succeed("gen caves --seed 3").out;
    assert!(
        text.starts_with("seed 3, level 1 (mines)") && text.contains("E entrance") && text.contains("X exit")
    );
    desk.succeed("gen caves --seed 3 --out level.txt");
    assert_eq!(std::fs::read_to_string(desk.path("level.txt")).unwrap(), text);
    desk.succeed("gen caves --seed 3 --format png --out one.png");
    desk.succeed("gen caves --seed 3 --count 2 --format png --out many");
    assert_eq!(
        [png_size(&desk, "one.png"), png_size(&desk, "many/caves-seed-4-level-1.png")],
        [(672, 544); 2]
    );
}

#[test]
fn stats_and_find_agree_with_gen() {
    let desk = Desk::new();
    let levels = desk.succeed("gen caves --count 1100 --format json").json();
    let has_pit = |level: &&Value| level["features"].as_array().unwrap().contains(&json!("snake-pit"));
    let pits: Vec<_> = levels.iter().filter(has_pit).map(|level| level["seed"].clone()).collect();
    assert_eq!(
        desk.succeed("stats caves --count 1100 --format json").json()[0]["features"]["snake-pit"]["levels"],
        pits.len()
    );
    assert_eq!(desk.succeed("find caves --has snake-pit --count 40").json(), pits[..40]);
    assert_eq!(desk.run("find caves --has dark").status, 1);
    assert_eq!(desk.run("find caves --has giant-spider,snake-pit --tries 5").status, 1);
}

#[test]
fn a_replay_is_verified_traced_and_exported() {
    let desk = Desk::new();
    desk.record_a_death();
    let verified = &desk.succeed("replay verify run.replay --format json").json()[0];
    assert_eq!(
        *verified,
        json!({ "file": "run.replay", "ok": true, "outcome": "died", "ticks": 281, "error": null })
    );

    let trace = desk.succeed("replay trace run.replay --format json").json();
    assert_eq!(
        (trace.len(), &trace[0]["tick"], &trace[0]["hp"], &trace[280]["hp"]),
        (281, &json!(1), &json!(4), &json!(0))
    );
    assert!(trace[10]["y"].as_f64() < trace[39]["y"].as_f64() && trace[0]["hash"] != trace[1]["hash"]);

    desk.succeed("replay export run.replay --out a.png --tick 10 --scale 2");
    assert_eq!(png_size(&desk, "a.png"), (960, 540));
    desk.succeed("replay export run.replay --out a.gif --from 30 --tick 60");
    let frames = gif::Decoder::new(File::open(desk.path("a.gif")).unwrap()).unwrap().into_iter();
    let delays: Vec<_> = frames.map(|frame| frame.unwrap().delay).collect();
    assert_eq!((delays.len(), delays[..15].iter().sum::<u16>()), (16, 50));
}

#[test]
fn a_scenario_is_treated_as_a_replay_and_its_failure_as_a_finding() {
    let desk = Desk::new();
    let text = desk.copy_scenario("idol-cashed.toml");
    assert_eq!(desk.succeed("replay verify scenario.toml --format json").json()[0]["outcome"], "won");
    desk.succeed("replay export scenario.toml --out a.png");
    desk.write("wrong.toml", text.replace("5000", "5001"));
    let ran = desk.run("replay verify wrong.toml scenario.toml --format json");
    assert_eq!((ran.status, &ran.json()[0]["ok"], &ran.json()[1]["ok"]), (1, &json!(false), &json!(true)));
    assert!(
        ran.err.contains("wrong.toml:9:3: this did not hold") && ran.err.contains("the counter is 5000"),
        "{}",
        ran.err
    );
}

#[test]
fn a_mod_changes_what_is_generated() {
    let desk = Desk::new();
    desk.write(
        "pits/pack.toml",
        "format = 1\nname = 'pits'\nextends = 'caves'\nareas.mines.features.snake-pit.odds = '1/1'",
    );
    let share =
        desk.succeed("stats caves --count 3000 --mod pits --format json").json()[0]["features"]["snake-pit"]
            ["share"]
            .clone();
    // Every level that has a site for one: 39.19%.
    assert!((0.36..0.42).contains(&share.as_f64().unwrap()), "{share}");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let desk = Desk::new();
    let mut child = desk
        .command("gen caves --count 99999999")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_one_line_names_the_commands_that_need_none() {
    for arguments in ["", "play caves"] {
        let ran = Desk::new().run(arguments);
        assert_eq!((ran.status, ran.err.lines().count()), (2, 1));
        assert!(
            ["no display", "gen", "stats", "find", "replay verify"].iter().all(|word| ran.err.contains(word))
        );
    }
}
