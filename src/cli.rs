//! The arguments of every command.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use mattock_eggs::Difficulty;
use mattock_sim::Named;

use crate::games::GameName;

/// A deterministic 2D tile engine and its games. With no command, opens the menu.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 success, 1 a finding, 2 bad usage or unreadable input.\n\nExample: mattock play caves --seed 7"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
}

// These may stand before a command or after it. They are not `global`, since clap would then drop
// the mods before it whenever more came after.
#[derive(Args)]
pub struct Common {
    /// Lay a mod's folder over the game's pack; repeat to stack several
    #[arg(long = "mod", value_name = "DIR")]
    pub mods: Vec<PathBuf>,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

#[derive(Args)]
pub struct With<T: Args> {
    #[command(flatten)]
    pub args: T,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a game in a window
    #[command(after_help = "Example: mattock play caves --seed 7 --level 2")]
    Play(With<Play>),
    /// Generate the levels for seeds S, S+1, ...
    #[command(after_help = "Example: mattock gen caves --seed 7 --format png --out level.png")]
    Gen(With<Gen>),
    /// Count how often each feature, room and kind appears; for eggs, measure each room
    #[command(after_help = "Example: mattock stats caves --count 200000")]
    Stats(With<Stats>),
    /// Find seeds whose level has some features
    #[command(after_help = "Example: mattock find caves --has snake-pit,idol")]
    Find(With<Find>),
    /// Have a bot win each level, and write its replays
    #[command(after_help = "Example: mattock prove eggs --out proofs")]
    Prove(With<Prove>),
    /// Solve each puzzle of a Sokoban collection, or of a file of egg rooms
    #[command(after_help = "Example: mattock solve puzzles.xsb --optimal --time-limit 10")]
    Solve(With<Solve>),
    /// Check, trace, watch or export a replay or a scenario
    #[command(subcommand, after_help = "Example: mattock replay verify run.replay")]
    Replay(ReplayCommand),
}

#[derive(Subcommand)]
pub enum ReplayCommand {
    /// Play each file without a window, and check that it does what it says
    #[command(after_help = "Example: mattock replay verify games/caves/pack/scenarios/*.toml")]
    Verify(With<Verify>),
    /// Print the hero's state and the world's hash, a line a tick
    #[command(after_help = "Example: mattock replay trace run.replay --format json")]
    Trace(With<Trace>),
    /// Watch it in a window
    #[command(after_help = "Example: mattock replay watch run.replay")]
    Watch(With<Watch>),
    /// Write it as an animated GIF, or one tick of it as a PNG
    #[command(after_help = "Example: mattock replay export run.replay --out end.png --scale 3")]
    Export(With<Export>),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    /// One object a line
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum LevelFormat {
    #[default]
    Text,
    /// One object a line
    Json,
    /// A picture of the whole level
    Png,
}

/// Which levels a command works through.
#[derive(Args)]
pub struct Levels {
    pub game: GameName,
    /// The first seed [default: 0; `prove eggs` and `stats eggs` take the game's own rooms]
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// The level's number, from 1; for generated egg rooms, their difficulty [default: 1; for drawn egg rooms, all]
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    pub level: Option<u32>,
}

impl Levels {
    pub fn first_seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    pub fn number(&self) -> u32 {
        self.level.unwrap_or(1)
    }
}

/// Egg rooms other than the game's own.
#[derive(Args)]
pub struct RoomChoice {
    /// For `prove eggs` and `stats eggs`: a .toml file of rooms
    #[arg(long, value_name = "ROOMS", conflicts_with = "seed")]
    pub file: Option<PathBuf>,
    /// For generated egg rooms: blocks, gaze, eggs, rafts, currents, hammer, bridge or turn [default: each in turn]
    #[arg(long, value_name = "NAME")]
    pub mechanic: Option<String>,
    /// For generated egg rooms: easy, medium or hard [default: medium]
    #[arg(long, value_name = "HOW", value_parser = difficulty, conflicts_with = "level")]
    pub difficulty: Option<Difficulty>,
}

impl RoomChoice {
    pub fn is_made(&self) -> bool {
        self.file.is_some() || self.mechanic.is_some() || self.difficulty.is_some()
    }
}

/// What the search of one egg room may take.
#[derive(Args)]
pub struct Effort {
    /// Give up on an egg room after this many million units of work, each million a second or more
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    effort: u32,
    /// Give up on a puzzle whose search needs more memory; each thread may use this much
    #[arg(long, value_name = "MIB", default_value_t = 400, value_parser = value_parser!(u32).range(1..))]
    memory: u32,
}

impl Effort {
    pub fn work(&self) -> u64 {
        u64::from(self.effort) * 1_000_000
    }

    pub fn memory_bytes(&self) -> usize {
        (self.memory as usize).saturating_mul(1 << 20)
    }
}

#[derive(Args)]
pub struct Prove {
    #[command(flatten)]
    pub levels: Levels,
    #[command(flatten)]
    pub rooms: RoomChoice,
    /// How many seeds [default: 1]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub count: Option<u64>,
    /// The folder to write the replays in [default: they are checked but not kept]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub effort: Effort,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct Play {
    pub game: GameName,
    /// The run's seed; for eggs, that of the first endless room [default: a random one]
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// The level to start on, from 1 [default: 1; for eggs, you choose]
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    pub level: Option<u32>,
    /// For eggs: a Sokoban collection (XSB, SOK or SLC), or a .toml file of rooms
    #[arg(long, value_name = "LEVELS", conflicts_with = "seed")]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Solve {
    /// A Sokoban collection (XSB, SOK or SLC), or a .toml file of egg rooms
    pub file: PathBuf,
    /// Find the fewest pushes
    #[arg(long)]
    pub optimal: bool,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub effort: Effort,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct Gen {
    #[command(flatten)]
    pub levels: Levels,
    /// How many seeds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count, allow_negative_numbers = true)]
    pub count: u64,
    #[command(flatten)]
    pub rooms: RoomChoice,
    #[arg(long, value_enum)]
    /// [default: what the ending of --out says, png for a folder, or else text]
    pub format: Option<LevelFormat>,
    /// The file to write; for several pictures, a folder [default: standard output]
    #[arg(long, value_name = "PATH")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Stats {
    #[command(flatten)]
    pub levels: Levels,
    /// How many seeds [default: 10000; for eggs, 1]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub count: Option<u64>,
    #[command(flatten)]
    pub rooms: RoomChoice,
    #[command(flatten)]
    pub effort: Effort,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct Find {
    #[command(flatten)]
    pub levels: Levels,
    /// Features, or kinds, that a level must all have
    #[arg(long, value_name = "A,B", value_delimiter = ',', required = true)]
    pub has: Vec<String>,
    /// Stop after finding this many
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = count, allow_negative_numbers = true)]
    pub count: u64,
    /// Give up after trying this many seeds
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = count)]
    pub tries: u64,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct Verify {
    /// Replays, or scenarios (.toml)
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct Trace {
    /// A replay, or a scenario (.toml)
    pub file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct Watch {
    /// A replay, or a scenario (.toml)
    pub file: PathBuf,
}

#[derive(Args)]
pub struct Export {
    /// A replay, or a scenario (.toml)
    pub file: PathBuf,
    /// The picture to write, ending in .gif or .png
    #[arg(long, value_name = "PATH")]
    pub out: PathBuf,
    /// The tick that a PNG shows, or a GIF ends on [default: the last]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    pub tick: Option<u32>,
    /// The tick that a GIF starts on
    #[arg(long, value_name = "T", default_value_t = 0, allow_negative_numbers = true)]
    pub from: u32,
    /// Enlarge by a whole number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(i32).range(1..=8))]
    pub scale: i32,
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("it must be a whole number from 0 to {}", u64::MAX))
}

fn difficulty(text: &str) -> Result<Difficulty, String> {
    let found = Difficulty::ALL.iter().find(|(name, _)| *name == text);
    found.map(|(_, difficulty)| *difficulty).ok_or_else(|| "it must be easy, medium or hard".to_owned())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| "it must be a number of seconds, above 0".to_owned())
}

fn count(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|&count| count > 0)
        .ok_or_else(|| "it must be a whole number, at least 1".to_owned())
}
