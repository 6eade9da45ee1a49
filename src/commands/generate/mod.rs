//! `gen`: levels as text, JSON or pictures.

mod caves;
mod eggs;

use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use mattock_draw::{Screen, write_png};
use mattock_sim::Start;

use super::json_line;
use crate::cli::{Gen, LevelFormat};
use crate::failure::{Failure, Verdict};
use crate::games::{Content, media};
use crate::rooms::Rooms;
use crate::sweep::sweep;

const CAVES_AT_A_TIME: u64 = 64;

pub fn run(args: &Gen, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let content = Content::load(args.levels.game, mods)?;
    let named = args.out.as_deref().map_or(Ok(None), format_named_by)?;
    if let (Some(out), Some(named), Some(asked)) = (&args.out, named, args.format)
        && named != asked
    {
        return Err(Failure::input(format!("--out {}: that ending is for another --format", out.display())));
    }
    let is_folder = args
        .out
        .as_deref()
        .is_some_and(|out| out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator));
    let format =
        args.format.or(named).unwrap_or(if is_folder { LevelFormat::Png } else { LevelFormat::Text });
    match &content {
        Content::Caves(campaign) => {
            let (level, area) = (args.levels.number(), campaign.level(args.levels.number())?);
            let summary = |seed| caves::Summary::of(seed, area, &campaign.pack);
            match format {
                LevelFormat::Png => write_pictures(args, &content, named.is_some(), |seed| {
                    Ok((Start::new(seed, level), format!("{}-seed-{seed}-level-{level}", campaign.pack.name)))
                }),
                LevelFormat::Json => write_lines(args, CAVES_AT_A_TIME, |seed| Ok(json_line(&summary(seed)))),
                LevelFormat::Text => write_lines(args, CAVES_AT_A_TIME, |seed| Ok(summary(seed).to_text())),
            }?
        }
        Content::Eggs(garden) => {
            let rooms = Rooms::generated(garden, &args.levels, &args.rooms, args.count)?;
            match format {
                LevelFormat::Png => write_pictures(args, &content, named.is_some(), |seed| {
                    rooms.get(seed).map(|(room, start)| (start.clone(), rooms.file_stem(&room, &start)))
                }),
                LevelFormat::Json => {
                    write_lines(args, 1, |seed| Ok(json_line(&eggs::Summary::of(&rooms.get(seed)?, garden))))
                }
                LevelFormat::Text => {
                    write_lines(args, 1, |seed| Ok(rooms.get(seed)?.0.to_toml(garden) + "\n"))
                }
            }?
        }
    }
    Ok(Verdict::Success)
}

fn format_named_by(out: &Path) -> Result<Option<LevelFormat>, Failure> {
    match out.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        Some("png") => Ok(Some(LevelFormat::Png)),
        Some("json" | "jsonl" | "ndjson") => Ok(Some(LevelFormat::Json)),
        Some("gif" | "jpg" | "jpeg" | "bmp" | "svg" | "webp" | "tmx") => Err(Failure::input(format!(
            "--out {}: levels can be written only as text, JSON or PNG",
            out.display()
        ))),
        _ => Ok(None),
    }
}

fn write_lines(
    args: &Gen,
    batch: u64,
    describe: impl Fn(u64) -> Result<String, Failure> + Sync,
) -> Result<(), Failure> {
    // Opened only when there is something to write, so that a refused command destroys nothing.
    let mut file = None;
    let write = |text: Result<String, Failure>| {
        let text = text?;
        match (&args.out, &mut file) {
            (None, _) => io::stdout().write_all(text.as_bytes())?,
            (Some(path), file) => {
                let file = match file {
                    Some(open) => open,
                    None => file.insert(File::create(path).map_err(Failure::writing(path))?),
                };
                file.write_all(text.as_bytes()).map_err(Failure::writing(path))?;
            }
        }
        Ok(ControlFlow::Continue(()))
    };
    sweep(args.levels.first_seed(), args.count, batch, |seeds| seeds.map(&describe).collect(), write)
}

fn write_pictures(
    args: &Gen,
    content: &Content,
    out_is_png: bool,
    start_and_name: impl Fn(u64) -> Result<(Start, String), Failure> + Sync,
) -> Result<(), Failure> {
    let out = args
        .out
        .as_ref()
        .ok_or_else(|| Failure::input("--format png needs --out: a .png file, or a folder for several"))?;
    if out_is_png && args.count > 1 {
        return Err(Failure::input(format!(
            "--out {}: {} pictures need a folder, not one file",
            out.display(),
            args.count
        )));
    }
    let (art, _) = media(content.pack())?;
    let draw = |seed: u64| {
        let (start, name) = start_and_name(seed)?;
        let game = content.start(&start)?;
        let mut path = out.clone();
        if !out_is_png {
            std::fs::create_dir_all(out).map_err(Failure::writing(out))?;
            path.push(format!("{name}.png"));
        }
        let mut screen = Screen::new(&art, &game.observe());
        File::create(&path)
            .and_then(|file| write_png(screen.map(&game.observe()), file))
            .map_err(Failure::writing(&path))
    };
    sweep(
        args.levels.first_seed(),
        args.count,
        1,
        |mut seeds| seeds.try_for_each(draw),
        |done| done.map(ControlFlow::Continue),
    )
}
