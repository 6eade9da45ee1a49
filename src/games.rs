//! The list of games, and loading one with its mods.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;
use mattock_caves::{Campaign, Caves};
use mattock_draw::Art;
use mattock_eggs::sokoban::{Entry, read_collection};
use mattock_eggs::{Eggs, Garden};
use mattock_pack::{Files, Pack, Problems, read_bytes};
use mattock_sim::{Game, Named, Start, StartError, named};
use mattock_sound::Bank;

use crate::failure::Failure;

named! {
    #[derive(ValueEnum)]
    pub enum GameName {
        /// A roguelike platformer of generated levels and chain reactions
        Caves = "caves",
        /// Push puzzles in which monsters become eggs, and Sokoban
        Eggs = "eggs",
    }
}

/// A game's tables.
#[derive(Clone)]
pub enum Content {
    Caves(Arc<Campaign>),
    Eggs(Arc<Garden>),
}

impl Content {
    pub fn load(name: GameName, mods: &[PathBuf]) -> Result<Self, Failure> {
        match name {
            GameName::Caves => campaign(name, mods).map(Self::Caves),
            GameName::Eggs => garden(mods).map(Self::Eggs),
        }
    }

    pub fn pack(&self) -> &Arc<Pack> {
        match self {
            Self::Caves(campaign) => &campaign.pack,
            Self::Eggs(garden) => &garden.pack,
        }
    }

    pub fn start(&self, start: &Start) -> Result<Box<dyn Game>, StartError> {
        Ok(match self {
            Self::Caves(campaign) => Box::new(Caves::new(campaign.clone(), start)?),
            Self::Eggs(garden) => Box::new(Eggs::new(garden.clone(), start)?),
        })
    }
}

/// The levels of a game that generates them.
pub fn campaign(name: GameName, mods: &[PathBuf]) -> Result<Arc<Campaign>, Failure> {
    match name {
        GameName::Caves => load(mattock_caves::files(), mods, Campaign::read),
        GameName::Eggs => Err(Failure::input(format!(
            "`{}` has no levels to search for features; `caves` has",
            name.name()
        ))),
    }
}

pub fn garden(mods: &[PathBuf]) -> Result<Arc<Garden>, Failure> {
    load(mattock_eggs::files(), mods, Garden::read)
}

fn load<T>(own: Files, mods: &[PathBuf], read: fn(Arc<Pack>, &Problems) -> Option<T>) -> Result<T, Failure> {
    let mut layers = vec![own];
    for folder in mods {
        layers.push(Files::from_folder(folder)?);
    }
    Ok(Problems::during(|problems| {
        let pack = Arc::new(Pack::read(&layers, problems)?);
        let tables = read(pack.clone(), problems);
        // A mod's mistakes are all reported together, even by a command that shows nothing.
        if !mods.is_empty() {
            read_media(&pack, problems);
        }
        tables
    })?)
}

/// The boards of a Sokoban collection, of which there is at least one.
pub fn read_puzzles(path: &Path) -> Result<Vec<Entry>, Failure> {
    let bytes = read_bytes(path)?;
    if bytes.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"[rooms.")) {
        return Err(Failure::input(format!("{}: a file of egg rooms must end in .toml", path.display())));
    }
    read_collection(&bytes).map_err(|why| Failure::input(format!("{}: {why}", path.display())))
}

fn read_media(pack: &Arc<Pack>, problems: &Problems) -> (Arc<Art>, Bank) {
    (Art::read(pack, problems), Bank::read(pack, problems))
}

/// A pack's pictures and sounds.
pub fn media(pack: &Arc<Pack>) -> Result<(Arc<Art>, Bank), Failure> {
    Ok(Problems::during(|problems| Some(read_media(pack, problems)))?)
}
