//! The commands that open the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mattock_app::{Launch, Opening, Shell, data_folder, random_seed};
use mattock_eggs::sokoban::Entry;
use mattock_pack::Pack;
use mattock_sim::{Game, Start};
use mattock_sound::Mixer;

use crate::cli::{Play, Watch};
use crate::failure::{Failure, Verdict};
use crate::games::{Content, GameName, media, read_puzzles};
use crate::recording::{Library, mod_record};

pub fn menu(mods: &[PathBuf]) -> Result<Verdict, Failure> {
    open_game(GameName::Caves, Start::new(random_seed(), 1), Opening::Title, mods)
}

pub fn play(args: &Play, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let (start, opening) = match (args.game, &args.file) {
        (GameName::Caves, None) => {
            (Start::new(args.seed.unwrap_or_else(random_seed), args.level), Opening::Play)
        }
        (GameName::Caves, Some(_)) => {
            return Err(Failure::input("--file is for `eggs`; the caves are generated"));
        }
        (GameName::Eggs, None) => {
            let count = crate::games::garden(mods)?.rooms.len() as u32;
            (
                Start::new(0, args.level),
                Opening::Puzzles((1..=count).map(|level| Start::new(0, level)).collect()),
            )
        }
        (GameName::Eggs, Some(file)) => {
            let puzzles = playable(file)?;
            let first =
                puzzles.iter().find(|start| start.level >= args.level).filter(|_| args.level > 0).cloned();
            let none = || {
                Failure::input(format!(
                    "{}: no puzzle from number {} on can be played",
                    file.display(),
                    args.level
                ))
            };
            (first.ok_or_else(none)?, Opening::Puzzles(puzzles))
        }
    };
    open_game(args.game, start, opening, mods)
}

/// The valid boards of a collection. The rest are reported, and keep their numbers.
fn playable(file: &Path) -> Result<Vec<Start>, Failure> {
    let entries = read_puzzles(file)?;
    let (count, mut starts) = (entries.len(), Vec::new());
    for (level, Entry { title, line, board }) in (1..).zip(entries) {
        match board {
            Ok(board) => {
                let name =
                    title.filter(|title| title.parse::<u32>().is_err()).map(|title| format!("  {title}"));
                let title = format!("{level}/{count}{}", name.unwrap_or_default());
                starts.push(board.as_outside(title, level));
            }
            Err(why) => {
                _ = Failure::input(format!("{}:{line}: puzzle {level} is left out: {why}", file.display()))
                    .report()
            }
        }
    }
    Ok(starts)
}

pub fn watch(args: &Watch, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let mut recording = Library::new(mods).open(&args.file)?;
    let verdict = recording.clear_for_showing()?;
    open(&recording.pack, recording.game, recording.start, Opening::Watch(recording.inputs), mods)?;
    Ok(verdict)
}

fn open_game(name: GameName, start: Start, opening: Opening, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let content = Content::load(name, mods)?;
    open(content.pack(), content.start(&start)?, start, opening, mods)?;
    Ok(Verdict::Success)
}

fn open(
    pack: &Arc<Pack>,
    game: Box<dyn Game>,
    start: Start,
    opening: Opening,
    mods: &[PathBuf],
) -> Result<(), Failure> {
    let (art, bank) = media(pack)?;
    let (mixer, sound) = Mixer::new(bank);
    let mods = mods.iter().map(|folder| mod_record(folder)).collect();
    let shell = Shell::new(Launch { game, start, opening, art, mixer, mods, home: data_folder() });
    mattock_app::run(shell, sound).map_err(|why| {
        let headless = "gen, stats, find, solve, replay verify, replay trace, replay export";
        Failure::input(format!("cannot open a window ({why}); these commands need none: {headless}"))
    })
}
