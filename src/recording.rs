//! Replays and scenarios, opened as one thing: a game at its start, and inputs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use mattock_check::Script;
use mattock_pack::{Pack, Place, Problem, Report, Source, read_text};
use mattock_sim::replay::{Divergence, FORMAT, Inputs, Replay};
use mattock_sim::{Game, Named, Outcome, Start};

use crate::failure::{Failure, Verdict};
use crate::games::{Content, GameName};

pub struct Recording {
    pub pack: Arc<Pack>,
    /// At its start.
    pub game: Box<dyn Game>,
    pub start: Start,
    pub inputs: Inputs,
    pub outcome: Outcome,
    /// How it failed to do what it says, if it did.
    pub fault: Option<Failure>,
    is_scenario: bool,
}

impl Recording {
    /// A replay that has gone wrong is never shown. A scenario is, since that is how it is mended.
    /// Returns the verdict that the command should end with.
    pub fn clear_for_showing(&mut self) -> Result<Verdict, Failure> {
        match self.fault.take() {
            Some(fault) if !self.is_scenario => Err(fault),
            fault => Ok(fault.map_or(Verdict::Success, Failure::report)),
        }
    }
}

/// Opens recordings, loading each game and set of mods once.
pub struct Library<'a> {
    /// From the command line; if there are any, they stand in for a replay's own.
    mods: &'a [PathBuf],
    loaded: Mutex<Vec<(GameName, Vec<PathBuf>, Content)>>,
}

impl<'a> Library<'a> {
    pub fn new(mods: &'a [PathBuf]) -> Self {
        Self { mods, loaded: Mutex::default() }
    }

    /// Reads a file and plays it through, to see whether it does what it says.
    pub fn open(&self, path: &Path) -> Result<Recording, Failure> {
        let source = read_text(path)?;
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            self.open_scenario(&source)
        } else {
            self.open_replay(&source)
        }
    }

    fn open_scenario(&self, source: &Arc<Source>) -> Result<Recording, Failure> {
        let script = Script::parse(source, &GameName::ALL.iter().map(|(name, _)| *name).collect::<Vec<_>>())?;
        let content = self.content(&script.game, self.mods, source)?;
        let scenario = script.stage(content.pack())?;
        let (end, problems) = scenario.play();
        Ok(Recording {
            start: Start::new(end.observe().seed, 1),
            outcome: end.outcome(),
            fault: (!problems.is_empty())
                .then_some(Failure::Report(Verdict::Finding, Report { problems, cut_short: false })),
            pack: scenario.pack,
            game: Box::new(scenario.stage),
            inputs: scenario.inputs,
            is_scenario: true,
        })
    }

    fn open_replay(&self, source: &Arc<Source>) -> Result<Recording, Failure> {
        let (replay, name) = (parse_replay(source)?, &source.name);
        // A mod that is missing may only have changed the art, so the rest are tried without it.
        let (found, missing): (Vec<_>, Vec<_>) =
            replay.mods.iter().map(|folder| mod_folder(folder)).partition(|folder| folder.is_dir());
        let mods = if self.mods.is_empty() { &found } else { self.mods };
        let content = self.content(&replay.game, mods, source)?;
        let start = || {
            content
                .start(&replay.start)
                .map_err(|error| Failure::input(format!("{name}: it cannot start: {error}")))
        };
        let explain = |why: Divergence| match (&why, missing.first()) {
            (Divergence::Rules { .. }, Some(missing)) if self.mods.is_empty() => {
                let missing = missing.display();
                Failure::input(format!("{name}: it needs the mod {missing}; give its folder with --mod"))
            }
            (Divergence::Rules { .. }, _) => {
                Failure::Message(Verdict::Finding, format!("{name}: {why}; {}", what_changed(&replay, mods)))
            }
            _ => Failure::Message(Verdict::Finding, format!("{name}: {why}")),
        };
        let fault = replay.verify(&mut *start()?).err().map(explain);
        Ok(Recording {
            pack: content.pack().clone(),
            game: start()?,
            fault,
            start: replay.start,
            inputs: replay.inputs,
            outcome: replay.outcome,
            is_scenario: false,
        })
    }

    fn content(&self, game: &str, mods: &[PathBuf], source: &Source) -> Result<Content, Failure> {
        let unknown = || {
            Failure::input(format!(
                "{}: it is of the game {game:?}, which this Mattock does not have",
                source.name
            ))
        };
        let game = GameName::ALL.iter().find(|(name, _)| *name == game).ok_or_else(unknown)?.1;
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, _, content)) =
            loaded.iter().find(|(name, folders, _)| *name == game && folders == mods)
        {
            return Ok(content.clone());
        }
        let content = Content::load(game, mods)?;
        loaded.push((game, mods.to_vec(), content.clone()));
        Ok(content)
    }
}

fn what_changed(replay: &Replay, mods: &[PathBuf]) -> String {
    let present: Vec<_> = mods.iter().map(|folder| mod_record(folder)).collect();
    if replay.mods != present {
        format!("its mods were [{}], and these are [{}]", replay.mods.join(", "), present.join(", "))
    } else if mods.is_empty() {
        "the game has changed since".to_owned()
    } else {
        "the game or a mod has changed since".to_owned()
    }
}

fn parse_replay(source: &Arc<Source>) -> Result<Replay, Problem> {
    #[derive(serde::Deserialize)]
    struct Header {
        format: u32,
    }
    let text = source.text.trim_start_matches('\u{feff}');
    let unreadable = |error: serde_json::Error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = (source.text.len() - text.len() + line_start + error.column().saturating_sub(1))
            .min(source.text.len());
        let why =
            error.to_string().replace(&format!(" at line {} column {}", error.line(), error.column()), "");
        let help = "a replay is the JSON that Mattock saves; a scenario's name ends in .toml";
        Problem::at(
            &Place { source: source.clone(), span: at..at + 1 },
            &format!("not a readable replay: {why}"),
            Some(help),
        )
    };
    match serde_json::from_str::<Header>(text).map_err(unreadable)?.format {
        FORMAT => serde_json::from_str(text).map_err(unreadable),
        other => Err(Problem::with_file(
            &source.name,
            format!("it is in replay format {other}; this Mattock reads format {FORMAT}"),
        )),
    }
}

/// A mod's folder as a replay records it: good from anywhere, and without the user's name in it.
pub fn mod_record(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let in_home =
        std::env::home_dir().and_then(|home| Some(Path::new("~").join(folder.strip_prefix(home).ok()?)));
    in_home.unwrap_or(folder).display().to_string()
}

fn mod_folder(record: &str) -> PathBuf {
    let in_home = Path::new(record).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| record.into(), |(rest, home)| home.join(rest))
}
