//! The player's data folder, and the replays and progress in it.

mod progress;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{SystemTime, UNIX_EPOCH};

use mattock_sim::Start;
use mattock_sim::replay::Replay;
pub(crate) use progress::{Progress, Score};
use serde::Serialize;

/// `MATTOCK_HOME`, or else the platform's folder for application data.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("MATTOCK_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "mattock")?.data_dir().to_owned()))
}

/// Short enough to read off the screen and pass on.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

enum Saving {
    Replay(PathBuf, Box<Replay>),
    Progress(PathBuf, Progress),
}

/// Tells the player what went wrong, on screen and on standard error.
#[derive(Clone)]
struct Reporter(Sender<String>);

impl Reporter {
    fn report(&self, message: String) {
        _ = writeln!(io::stderr(), "{message}");
        _ = self.0.send(message);
    }
}

/// Saves on a thread of its own, so that a slow disk never costs a frame.
pub(crate) struct Store {
    home: Option<PathBuf>,
    queue: Option<Sender<Saving>>,
    writer: Option<JoinHandle<()>>,
    reporter: Reporter,
    failures: Receiver<String>,
}

impl Store {
    pub fn new(home: Option<PathBuf>) -> Self {
        let ((queue, queued), (report, failures)) = (channel(), channel());
        let reporter = Reporter(report);
        if home.is_none() {
            reporter.report("Nothing is being saved: there is no home folder. Set MATTOCK_HOME.".to_owned());
        }
        let writers = reporter.clone();
        let writer = std::thread::spawn(move || write_all(queued, &writers));
        Self { home, queue: Some(queue), writer: Some(writer), reporter, failures }
    }

    /// A name for a run that starts now. Names sort by time.
    pub fn path_for(&self, replay: &Replay, is_puzzle: bool) -> Option<PathBuf> {
        let Start { seed, level, .. } = &replay.start;
        let which = if is_puzzle { format!("puzzle-{level}") } else { format!("seed-{seed}") };
        let name = format!("{}-{}-{which}.replay", replay.game, timestamp());
        Some(self.home.as_ref()?.join("replays").join(name))
    }

    pub fn save_replay(&self, path: &Path, replay: &Replay) {
        self.save(Saving::Replay(path.to_owned(), Box::new(replay.clone())));
    }

    /// What is on disk now, which another running copy may have added to.
    pub fn load_progress(&self) -> Progress {
        self.home.as_ref().map(|home| Progress::load(home, &self.reporter)).unwrap_or_default()
    }

    /// Adds to what is on disk.
    pub fn save_progress(&self, progress: &Progress) {
        self.home.iter().for_each(|home| self.save(Saving::Progress(home.clone(), progress.clone())));
    }

    fn save(&self, saving: Saving) {
        _ = self.queue.as_ref().map(|queue| queue.send(saving));
    }

    /// The latest failure since this was last asked.
    pub fn failure(&self) -> Option<String> {
        self.failures.try_iter().last()
    }
}

impl Drop for Store {
    /// Waits for the last file to be written.
    fn drop(&mut self) {
        self.queue = None;
        self.writer.take().map(JoinHandle::join);
    }
}

fn write_all(queued: Receiver<Saving>, reporter: &Reporter) {
    // Once a run is enough to be told.
    let mut told_of = None;
    for saving in queued {
        match saving {
            Saving::Replay(path, replay) => {
                if let Err(error) = write_atomically(&path, &replay)
                    && told_of.replace(path.clone()).as_ref() != Some(&path)
                {
                    reporter.report(format!("This run cannot be saved as {}: {error}", path.display()));
                }
            }
            Saving::Progress(home, progress) => {
                if let Err(error) = progress.add_to_stored(&home, reporter) {
                    reporter.report(format!("Progress cannot be saved in {}: {error}", home.display()));
                }
            }
        }
    }
}

fn timestamp() -> u128 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros()
}

fn write_atomically(path: &Path, content: &impl Serialize) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{}", serde_json::to_string_pretty(content)?)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
