//! Which puzzles are solved, and how well.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use mattock_sim::replay::Hash;
use serde::{Deserialize, Serialize};

use super::{Reporter, timestamp, write_atomically};

const FORMAT: u32 = 1;
const FILE: &str = "progress.json";
const LOCK: &str = "progress.lock";

/// Figures by name, of which less is better.
pub(crate) type Score = BTreeMap<String, u32>;

/// The best scores by game, puzzle id and fingerprint. A puzzle with any is solved, but one that has
/// been changed, or is played under other rules, has bests of its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress(BTreeMap<String, BTreeMap<String, BTreeMap<String, Score>>>);

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    solved: Progress,
}

impl Progress {
    pub fn is_solved(&self, game: &str, id: &str) -> bool {
        self.0.get(game).is_some_and(|puzzles| puzzles.contains_key(id))
    }

    pub fn best(&self, game: &str, id: &str, fingerprint: u64) -> Option<&Score> {
        self.0.get(game)?.get(id)?.get(&Hash(fingerprint).to_string())
    }

    pub fn record(&mut self, game: &str, id: &str, fingerprint: u64, score: Score) {
        self.improve(game, id, Hash(fingerprint).to_string(), score);
    }

    pub fn merge(&mut self, other: Self) {
        for (game, puzzles) in other.0 {
            for (id, versions) in puzzles {
                versions.into_iter().for_each(|(version, score)| self.improve(&game, &id, version, score));
            }
        }
    }

    /// Each figure is kept by itself: the fewest moves and the best time may be from different wins.
    fn improve(&mut self, game: &str, id: &str, version: String, score: Score) {
        let versions = self.0.entry(game.to_owned()).or_default().entry(id.to_owned()).or_default();
        let best = versions.entry(version).or_default();
        for (name, figure) in score {
            best.entry(name).and_modify(|least| *least = figure.min(*least)).or_insert(figure);
        }
    }

    pub(super) fn load(home: &Path, reporter: &Reporter) -> Self {
        // The file is only ever replaced whole, so a good one can be read without the lock.
        let loaded = read(home).or_else(|_| lock(home).and_then(|_held| read_or_set_aside(home, reporter)));
        loaded.unwrap_or_else(|error| {
            reporter.report(format!("Progress cannot be read from {}: {error}", home.display()));
            Self::default()
        })
    }

    pub(super) fn add_to_stored(self, home: &Path, reporter: &Reporter) -> io::Result<()> {
        let _held = lock(home)?;
        let mut solved = read_or_set_aside(home, reporter)?;
        solved.merge(self);
        write_atomically(&home.join(FILE), &Stored { format: FORMAT, solved })
    }
}

/// Keeps other running copies from writing until it is dropped.
fn lock(home: &Path) -> io::Result<File> {
    std::fs::create_dir_all(home)?;
    let file = File::create(home.join(LOCK))?;
    match file.lock() {
        // Where there are no locks, saving without one is better than not saving.
        Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
        _ => Ok(file),
    }
}

fn read(home: &Path) -> io::Result<Progress> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let bytes = match std::fs::read(home.join(FILE)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Progress::default()),
        bytes => bytes?,
    };
    match serde_json::from_slice::<Header>(&bytes)?.format {
        FORMAT => Ok(serde_json::from_slice::<Stored>(&bytes)?.solved),
        other => {
            Err(io::Error::other(format!("it is in format {other}; this Mattock reads format {FORMAT}")))
        }
    }
}

fn read_or_set_aside(home: &Path, reporter: &Reporter) -> io::Result<Progress> {
    read(home).or_else(|why| {
        let aside = home.join(format!("progress-set-aside-{}.json", timestamp()));
        std::fs::rename(home.join(FILE), &aside)?;
        reporter.report(format!("{FILE} cannot be read ({why}). It is kept as {}", aside.display()));
        Ok(Progress::default())
    })
}
