//! The real window, on a private X server. It needs Xvfb, xdotool and xwd: `.ci/run` installs them.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::Desk;

const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "never saw {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

struct Window {
    program: Running,
    display: String,
    id: String,
    _server: Running,
}

impl Window {
    fn open(desk: &Desk, arguments: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped());
        let mut server = Running(server.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let program = Running(desk.command(arguments).env("DISPLAY", &display).spawn().unwrap());
        let mut window = Self { program, display, id: String::new(), _server: server };
        let search = || {
            String::from_utf8(window.tool("xdotool", "search --onlyvisible --name ^Mattock$"))
                .ok()
                .filter(|id| !id.is_empty())
        };
        window.id = eventually("a window titled Mattock", search).trim().to_owned();
        window.keys(&format!("windowfocus --sync {}", window.id));
        window
    }

    fn tool(&self, name: &str, arguments: &str) -> Vec<u8> {
        Command::new(name)
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect(name)
            .stdout
    }

    fn keys(&self, arguments: &str) {
        self.tool("xdotool", arguments);
    }

    /// The middle of the pixels that are pure magenta, which nothing but the marked hero has.
    fn hero(&self) -> Option<(i64, i64)> {
        let dump = self.tool("xwd", &format!("-silent -id {}", self.id));
        let field = |index: usize| {
            Some(u32::from_be_bytes(dump.get(4 * index..4 * index + 4)?.try_into().ok()?) as usize)
        };
        let (pixels, row_bytes) = (&dump[field(0)? + 12 * field(19)?..], field(12)?);
        let is_marked = |(_, bgr): &(usize, &[u8])| bgr[0] > 200 && bgr[1] < 20 && bgr[2] > 200;
        let marked: Vec<_> = pixels
            .chunks_exact(4)
            .enumerate()
            .filter(is_marked)
            .map(|(at, _)| (4 * at % row_bytes / 4, 4 * at / row_bytes))
            .collect();
        let mean = |sum: usize| Some(sum.checked_div(marked.len())? as i64);
        mean(marked.iter().map(|at| at.0).sum()).zip(mean(marked.iter().map(|at| at.1).sum()))
    }
}

/// A mod that changes only art: the hero's blue suit, and all else of that colour, is magenta, and
/// sapphires and pots, which share it, look like rocks.
fn mark_the_hero(desk: &Desk) {
    let looks =
        ["sapphire", "big-sapphire", "pot"].map(|kind| format!("kinds.{kind}.look = 'rock'\n")).concat();
    desk.write(
        "marked/pack.toml",
        format!("format = 1\nname = 'marked'\nextends = 'caves'\npalette.u = '#ff00ff'\n{looks}"),
    );
}

#[test]
#[ignore = "opens a window"]
fn keys_move_the_hero_on_screen_and_the_run_is_saved() {
    let desk = Desk::new();
    mark_the_hero(&desk);
    let mut window = Window::open(&desk, "play caves --seed 7 --mod marked");
    let (x, y) = eventually("the hero", || window.hero());
    std::thread::sleep(Duration::from_millis(500));
    assert!(
        window.hero().is_some_and(|now| (now.0 - x).abs() < 6 && (now.1 - y).abs() < 6),
        "he moved by himself"
    );

    window.keys("keydown Right");
    eventually("him walk right", || window.hero().filter(|now| now.0 > x + 24));
    window.keys("keyup Right key Escape sleep 0.3 key Up sleep 0.3 key Return");
    assert!(eventually("the program quit", || window.program.0.try_wait().unwrap()).success());

    let [replay] = &desk.saved_replays()[..] else { panic!("one run was played") };
    let trace = desk
        .succeed(&format!(
            "replay trace --format json home/replays/{}",
            replay.file_name().unwrap().display()
        ))
        .json();
    assert!(trace[trace.len() - 1]["x"].as_f64().unwrap() > trace[0]["x"].as_f64().unwrap() + 0.5);
}

#[test]
#[ignore = "opens a window"]
fn the_menu_starts_a_run() {
    let desk = Desk::new();
    let window = Window::open(&desk, "");
    std::thread::sleep(Duration::from_secs(2));
    assert!(desk.saved_replays().is_empty());
    window.keys("key Return");
    eventually("a run being recorded", || desk.saved_replays().pop());
}

#[test]
#[ignore = "opens a window"]
fn a_scenario_can_be_watched() {
    let desk = Desk::new();
    mark_the_hero(&desk);
    desk.copy_scenario("rope.toml");
    let window = Window::open(&desk, "replay watch scenario.toml --mod marked");
    let (_, y) = eventually("the hero", || window.hero());
    eventually("him climb", || window.hero().filter(|now| now.1 < y - 32));
    assert!(desk.saved_replays().is_empty());
}

#[test]
#[ignore = "opens a window"]
fn an_egg_room_is_chosen_from_the_title_and_won_by_real_keys() {
    let desk = Desk::new();
    let first = &mattock_eggs::Garden::shipped().unwrap().rooms[0].name;
    let room = "map = '''\n######\n#@hC.#\n#.##D#\n######\n'''";
    desk.write(
        "short/pack.toml",
        format!("format = 1\nname = 'short'\nextends = 'eggs'\n[rooms.{first}]\n{room}"),
    );
    mark_the_hero(&desk);
    let window = Window::open(&desk, "--mod short --mod marked");
    window.keys("sleep 1 key Down Return Return Down sleep 0.5 key z");
    window.keys("key Right Right Right Right Right Right Down Down");

    let stored = eventually("progress", || std::fs::read(desk.path("home/progress.json")).ok());
    let stored: serde_json::Value = serde_json::from_slice(&stored).unwrap();
    assert!(stored["solved"]["eggs"][first].is_object(), "{stored}");
    let [replay] = &desk.saved_replays()[..] else { panic!("one room was played") };
    let verify =
        format!("replay verify --format json home/replays/{}", replay.file_name().unwrap().display());
    assert_eq!(desk.succeed(&verify).json()[0]["outcome"], "won");
}
