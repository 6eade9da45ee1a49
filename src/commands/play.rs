//! The commands that open the window.

use std::path::PathBuf;
use std::sync::Arc;

use mattock_app::{Launch, Opening, Shell, data_folder, random_seed};
use mattock_pack::Pack;
use mattock_sim::{Game, Start};
use mattock_sound::Mixer;

use crate::cli::{Play, Watch};
use crate::failure::{Failure, Verdict};
use crate::games::{Content, GameName, media};
use crate::recording::{Library, mod_record};

pub fn menu(mods: &[PathBuf]) -> Result<Verdict, Failure> {
    open_game(GameName::Caves, Start::new(random_seed(), 1), Opening::Title, mods)
}

pub fn play(args: &Play, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    open_game(args.game, Start::new(args.seed.unwrap_or_else(random_seed), args.level), Opening::Play, mods)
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
        let headless = "gen, stats, find, replay verify, replay trace, replay export";
        Failure::input(format!("cannot open a window ({why}); these commands need none: {headless}"))
    })
}
