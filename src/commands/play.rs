//! The commands that open the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mattock_app::{Book, Cartridge, Launch, Opening, Shell, data_folder, random_seed};
use mattock_pack::{Node, Pack, Problems, Value, read_text};
use mattock_sim::{Game, Named, Start};
use mattock_sound::{Mixer, Output};

use crate::book::EggBook;
use crate::cli::{Play, Watch};
use crate::failure::{Failure, Verdict};
use crate::games::{Content, GameName, garden, media};
use crate::recording::{Library, mod_record};

/// A game as the window takes it, and the far end of its mixer.
type Loaded = (Cartridge, Output);

pub fn menu(mods: &[PathBuf]) -> Result<Verdict, Failure> {
    // A mod that names no game goes to the first, whose reading of it says what is wrong.
    let games: Vec<_> =
        mods.iter().map(|folder| game_extended_by(folder).unwrap_or(GameName::ALL[0].1)).collect();
    let load = |&(_, game): &(&str, GameName)| {
        let own = mods.iter().zip(&games).filter(|(_, extended)| **extended == game);
        let args = Play { game, seed: None, level: None, file: None };
        Ok(load(&args, &own.map(|(folder, _)| folder.clone()).collect::<Vec<_>>())?.0)
    };
    open(GameName::ALL.iter().map(load).collect::<Result<_, Failure>>()?, Opening::Title)
}

fn game_extended_by(folder: &Path) -> Option<GameName> {
    let (source, problems) = (read_text(&folder.join("pack.toml")).ok()?, Problems::default());
    let manifest = Node::parse(&source, &problems)?;
    let extends = Value::new(Some(&manifest), &problems).peek("extends")?.as_text()?;
    GameName::ALL.iter().find(|(name, _)| *name == extends).map(|(_, game)| *game)
}

pub fn play(args: &Play, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let (game, opening) = load(args, mods)?;
    open(vec![game], opening)
}

pub fn watch(args: &Watch, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let mut recording = Library::new(mods).open(&args.file)?;
    let verdict = recording.clear_for_showing()?;
    let game = cartridge(&recording.pack, recording.game, recording.start, None, mods)?;
    open(vec![game], Opening::Watch(recording.inputs))?;
    Ok(verdict)
}

fn load(args: &Play, mods: &[PathBuf]) -> Result<(Loaded, Opening), Failure> {
    let seed = args.seed.unwrap_or_else(random_seed);
    let (content, start, book, opening) = match (args.game, &args.file) {
        (GameName::Caves, Some(_)) => {
            return Err(Failure::input("--file is for `eggs`; the caves are generated"));
        }
        (GameName::Caves, None) => {
            (Content::load(args.game, mods)?, Start::new(seed, args.level.unwrap_or(1)), None, Opening::Play)
        }
        (GameName::Eggs, file) => {
            let garden = garden(mods)?;
            let book = match file {
                Some(file) => EggBook::of_file(&garden, file)?,
                None => EggBook::of_pack(&garden)?,
            };
            let starts: Vec<_> = book.starts().collect();
            let opening = opening_of_book(args, &starts)?;
            let backdrop = Start { seed, ..starts[seed as usize % starts.len()].clone() };
            (Content::Eggs(garden), backdrop, Some(Arc::new(book) as Arc<dyn Book>), opening)
        }
    };
    Ok((cartridge(content.pack(), content.start(&start)?, start, book, mods)?, opening))
}

fn opening_of_book(args: &Play, starts: &[&Start]) -> Result<Opening, Failure> {
    let Some(level) = args.level else {
        return Ok(if args.file.is_some() { Opening::Puzzle(None) } else { Opening::Select });
    };
    match (starts.iter().position(|start| start.level >= level).filter(|_| level > 0), &args.file) {
        (Some(place), _) => Ok(Opening::Puzzle(Some(place))),
        (None, Some(file)) => {
            Err(Failure::input(format!("{}: no puzzle from number {level} on can be played", file.display())))
        }
        (None, None) => Err(Failure::input(format!("the rooms are numbered from 1 to {}", starts.len()))),
    }
}

fn cartridge(
    pack: &Arc<Pack>,
    game: Box<dyn Game>,
    start: Start,
    book: Option<Arc<dyn Book>>,
    mods: &[PathBuf],
) -> Result<Loaded, Failure> {
    let (art, bank) = media(pack)?;
    let (mixer, sound) = Mixer::new(bank);
    let mods = mods.iter().map(|folder| mod_record(folder)).collect();
    Ok((Cartridge { game, start, book, art, mixer, mods }, sound))
}

fn open(games: Vec<Loaded>, opening: Opening) -> Result<Verdict, Failure> {
    let (games, sound) = games.into_iter().unzip();
    mattock_app::run(Shell::new(Launch { games, opening, home: data_folder() }), sound).map_err(|why| {
        let headless = "gen, stats, find, prove, solve, replay verify, replay trace, replay export";
        Failure::input(format!("cannot open a window ({why}); these commands need none: {headless}"))
    })?;
    Ok(Verdict::Success)
}
