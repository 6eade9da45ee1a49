//! The files of one pack, from a folder or from inside the program.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use include_dir::Dir;
use walkdir::{DirEntry, WalkDir};

use crate::{Problem, Source};

const MANIFEST: &str = "pack.toml";
/// Scenarios are TOML too, but they test a pack and are not part of it.
const SCENARIOS: &str = "scenarios";
const MAX_FILE_BYTES: u64 = 16 << 20;

/// Reads a file of a sane size.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| unreadable(path, error))? as u64 > MAX_FILE_BYTES {
        return Err(unreadable(path, format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<Arc<Source>, Problem> {
    let not_text = |_| unreadable(path, "it is not UTF-8 text; if it is text at all, save it as UTF-8");
    let text = String::from_utf8(read_bytes(path)?).map_err(not_text)?;
    Ok(Arc::new(Source { name: path.display().to_string(), text }))
}

fn unreadable(path: &Path, why: impl Display) -> Problem {
    Problem::with_file(path.display(), format!("cannot be read: {why}"))
}

/// A pack's TOML files: the manifest, then the rest in order of their paths.
#[derive(Clone, Debug)]
pub struct Files {
    pub sources: Vec<Arc<Source>>,
}

impl Files {
    /// The first text is the manifest.
    pub fn from_texts<'a>(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let source =
            |(name, text): (&str, &str)| Arc::new(Source { name: name.to_owned(), text: text.to_owned() });
        Self { sources: texts.into_iter().map(source).collect() }
    }

    /// A pack that is compiled in. Messages put `name` before its paths.
    pub fn embedded(name: &str, root: &Dir<'_>) -> Self {
        let (mut folders, mut files) = (vec![root], Vec::new());
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().filter(|file| is_content(file.path())));
        }
        files.sort_by_key(|file| (file.path() != Path::new(MANIFEST), file.path()));
        let source = |file: &&include_dir::File<'_>| {
            let text = String::from_utf8_lossy(file.contents()).into_owned();
            Arc::new(Source { name: format!("{name}/{}", file.path().display()), text })
        };
        Self { sources: files.iter().map(source).collect() }
    }

    pub fn from_folder(folder: &Path) -> Result<Self, Problem> {
        let manifest = folder.join(MANIFEST);
        if !manifest.is_file() {
            let why = match folder.metadata() {
                Ok(found) if found.is_dir() => "it has no pack.toml",
                Ok(_) => "it is a file; give the folder that holds pack.toml",
                Err(_) => "there is no such folder",
            };
            return Err(Problem::with_file(folder.display(), format!("not a pack: {why}")));
        }
        let is_shown =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut paths = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let entry = entry.map_err(|error| Problem::with_file(folder.display(), error))?;
            let path = entry.path();
            let wanted = is_content(path.strip_prefix(folder).unwrap_or(path));
            if entry.depth() > 0 && entry.path_is_symlink() && (wanted || path.is_dir()) {
                return Err(Problem::with_file(
                    path.display(),
                    "is a link, and a pack reads only its own folder",
                ));
            }
            if wanted && entry.file_type().is_file() {
                paths.push(entry.into_path());
            }
        }
        paths.sort_by_key(|path| *path != manifest);
        Ok(Self { sources: paths.iter().map(|path| read_text(path)).collect::<Result<_, _>>()? })
    }
}

fn is_content(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        && !path.starts_with(SCENARIOS)
}
