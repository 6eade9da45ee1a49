//! The player's data folder, and the replays in it.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{SystemTime, UNIX_EPOCH};

use mattock_sim::Start;
use mattock_sim::replay::Replay;

/// `MATTOCK_HOME`, or else the platform's folder for application data.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("MATTOCK_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "mattock")?.data_dir().to_owned()))
}

/// Short enough to read off the screen and pass on.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Saves replays on a thread of its own, so that a slow disk never costs a frame.
pub(crate) struct Archive {
    folder: Option<PathBuf>,
    jobs: Option<Sender<(PathBuf, Replay)>>,
    failures: Receiver<String>,
    writer: Option<JoinHandle<()>>,
}

impl Archive {
    pub fn new(home: Option<&Path>) -> Self {
        let ((jobs, queue), (report, failures)) = (channel::<(PathBuf, Replay)>(), channel());
        if home.is_none() {
            _ = report
                .send("Runs are not being saved: there is no home folder. Set MATTOCK_HOME.".to_owned());
        }
        let writer = std::thread::spawn(move || {
            // Once a run is enough to be told.
            let mut told_of = None;
            for (path, replay) in queue {
                if let Err(error) = write_atomically(&path, &replay)
                    && told_of.replace(path.clone()).as_ref() != Some(&path)
                {
                    let message = format!("This run cannot be saved as {}: {error}", path.display());
                    _ = writeln!(io::stderr(), "{message}");
                    _ = report.send(message);
                }
            }
        });
        Self {
            folder: home.map(|home| home.join("replays")),
            jobs: Some(jobs),
            failures,
            writer: Some(writer),
        }
    }

    /// A name for a run that starts now. Names sort by time.
    pub fn path_for(&self, replay: &Replay) -> Option<PathBuf> {
        let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let Start { seed, level, outside, .. } = &replay.start;
        let which = if outside.is_some() { format!("puzzle-{level}") } else { format!("seed-{seed}") };
        let name = format!("{}-{started}-{which}.replay", replay.game);
        Some(self.folder.as_ref()?.join(name))
    }

    pub fn save(&self, path: &Path, replay: &Replay) {
        self.jobs.iter().for_each(|jobs| _ = jobs.send((path.to_owned(), replay.clone())));
    }

    /// The latest failure since this was last asked.
    pub fn failure(&self) -> Option<String> {
        self.failures.try_iter().last()
    }
}

impl Drop for Archive {
    /// Waits for the last replay to be written.
    fn drop(&mut self) {
        self.jobs = None;
        self.writer.take().map(JoinHandle::join);
    }
}

fn write_atomically(path: &Path, replay: &Replay) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{}", serde_json::to_string_pretty(replay)?)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
