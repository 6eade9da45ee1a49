//! The program as its users meet it, in one test binary so that it links once.

mod bad_input;
mod commands;
mod puzzles;
mod rooms;
mod seat;
mod shell;
mod sokoban;
mod window;

use std::path::{Path, PathBuf};
use std::process::Command;

use mattock_caves::{Campaign, Caves};
use mattock_sim::replay::Replay;
use mattock_sim::{Input, Start};
use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder in which `mattock` runs, with no display.
struct Desk(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mattock"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env("MATTOCK_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    fn succeed(&self, arguments: &str) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 0, "{arguments}: {}", ran.err);
        ran
    }

    /// Saves `run.replay`, in which the hero puts down a bomb and stays, and returns its text.
    fn record_a_death(&self) -> String {
        let start = Start::new(7, 1);
        let mut game = Caves::new(Campaign::shipped().unwrap(), &start).unwrap();
        let mut replay = Replay::begin("caves", &[], &start, &game);
        for (input, ticks) in [(Input::JUMP, 40), (Input::DOWN | Input::TOOL_1, 300)] {
            (0..ticks).for_each(|_| replay.record(&mut game, input));
        }
        let text = serde_json::to_string_pretty(&replay).unwrap();
        self.write("run.replay", &text);
        text
    }

    /// The replays that the player's runs have left, oldest first.
    fn saved_replays(&self) -> Vec<PathBuf> {
        let entries =
            self.path("home/replays").read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
        let mut paths: Vec<_> =
            entries.filter(|path| path.extension().is_some_and(|end| end == "replay")).collect();
        paths.sort();
        paths
    }

    /// Copies one of the pack's scenarios here, as `scenario.toml`.
    fn copy_scenario(&self, name: &str) -> String {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("games/caves/pack/scenarios");
        let text = std::fs::read_to_string(folder.join(name)).unwrap();
        self.write("scenario.toml", &text);
        text
    }
}
