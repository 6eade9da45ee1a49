//! `gen`: levels as text, JSON or pictures.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use mattock_draw::{Screen, write_png};
use mattock_levels::{Area, Level};
use mattock_pack::Pack;
use mattock_sim::{Cell, Kind, KindId, Start};
use serde::Serialize;

use super::json_line;
use crate::cli::{Gen, LevelFormat};
use crate::failure::{Failure, Verdict};
use crate::games::{Content, campaign, media};
use crate::sweep::sweep;

pub fn run(args: &Gen, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let campaign = campaign(args.levels.game, mods)?;
    let area = campaign.level(args.levels.number())?;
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
    match args.format.or(named).unwrap_or(if is_folder { LevelFormat::Png } else { LevelFormat::Text }) {
        LevelFormat::Png => write_pictures(args, &Content::Caves(campaign.clone()), named.is_some())?,
        LevelFormat::Json => write_lines(args, |seed| json_line(&Summary::of(seed, area, &campaign.pack)))?,
        LevelFormat::Text => write_lines(args, |seed| Summary::of(seed, area, &campaign.pack).to_text())?,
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

fn write_lines(args: &Gen, describe: impl Fn(u64) -> String + Sync) -> Result<(), Failure> {
    // Opened only when there is something to write, so that a refused command destroys nothing.
    let mut file = None;
    let write = |text: String| {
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
    sweep(args.levels.first_seed(), args.count, 64, |seeds| seeds.map(&describe).collect(), write)
}

fn write_pictures(args: &Gen, content: &Content, out_is_png: bool) -> Result<(), Failure> {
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
    let ((art, _), level) = (media(content.pack())?, args.levels.number());
    let draw = |seed: u64| {
        let game = content.start(&Start::new(seed, level))?;
        let mut path = out.clone();
        if !out_is_png {
            std::fs::create_dir_all(out).map_err(Failure::writing(out))?;
            path.push(format!("{}-seed-{seed}-level-{level}.png", content.pack().name));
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

/// The fields of `gen --format json`.
#[derive(Serialize)]
struct Summary<'a> {
    seed: u64,
    level: u32,
    area: &'a str,
    tiles: Vec<String>,
    entrance: [i32; 2],
    exit: [i32; 2],
    path: Vec<(usize, usize)>,
    plan: Vec<Vec<&'a str>>,
    layouts: Vec<Vec<&'a str>>,
    features: Vec<&'a str>,
    messages: Vec<&'a str>,
    entities: Vec<Entity<'a>>,
}

#[derive(Serialize)]
struct Entity<'a> {
    kind: &'a str,
    x: i32,
    y: i32,
    buried: bool,
}

fn symbol(tile: &Kind) -> char {
    match tile {
        Kind { solid: true, .. } => '#',
        Kind { platform: true, .. } => '=',
        Kind { climbable: true, .. } => 'H',
        Kind { touch: Some(_), .. } => '^',
        _ => '.',
    }
}

impl<'a> Summary<'a> {
    fn of(seed: u64, area: &'a Area, pack: &'a Pack) -> Self {
        let (Level { plan, layouts, terrain, things, entrance, exit, .. }, rules) =
            (area.generate(seed), &pack.rules);
        let row = |y| terrain.row(y).iter().map(|&tile| symbol(&rules[KindId(tile.into())])).collect();
        let by_row = |names: Vec<&'a str>| names.chunks(area.rooms.0).map(<[_]>::to_vec).collect();
        let features = || plan.features.iter().map(|placed| &area.features[placed.feature]);
        let entity = |kind: KindId, cell: Cell| {
            let buried = !rules[kind].intangible && terrain.is_solid(rules, cell);
            Entity { kind: pack.names.of(kind), x: cell.x, y: cell.y, buried }
        };
        Self {
            seed,
            level: area.level,
            area: &area.name,
            tiles: (0..terrain.height()).map(row).collect(),
            entrance: [entrance.x, entrance.y],
            exit: [exit.x, exit.y],
            plan: by_row(
                plan.rooms.iter().map(|room| area.room_types[room.room_type.index()].as_str()).collect(),
            ),
            layouts: by_row(layouts.iter().map(|&layout| area.layouts()[layout].name.as_str()).collect()),
            features: features().map(|feature| feature.name.as_str()).collect(),
            messages: features().filter_map(|feature| feature.message.as_deref()).collect(),
            entities: things.iter().map(|thing| entity(thing.kind, thing.cell)).collect(),
            path: plan.path,
        }
    }

    /// The tiles with a letter for each kind in plain sight, and the plan and a key beside them.
    fn to_text(&self) -> String {
        let mut rows: Vec<Vec<char>> = self.tiles.iter().map(|row| row.chars().collect()).collect();
        let mut key: Vec<(&str, char)> = Vec::new();
        for entity in self.entities.iter().filter(|entity| !entity.buried) {
            let at = [entity.x, entity.y];
            let own = entity
                .kind
                .chars()
                .filter(char::is_ascii_lowercase)
                .flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
            let unused = own
                .chain('0'..='9')
                .find(|&letter| !"HEX".contains(letter) && key.iter().all(|(_, used)| *used != letter));
            let door = [(self.entrance, 'E'), (self.exit, 'X')]
                .into_iter()
                .find(|(door, _)| *door == at)
                .map(|(_, letter)| letter);
            let known = key.iter().find(|(kind, _)| *kind == entity.kind).map(|(_, letter)| *letter);
            let letter = known.or(door).or(unused).unwrap_or('?');
            key.extend(known.is_none().then_some((entity.kind, letter)));
            rows[entity.y as usize][entity.x as usize] = letter;
        }
        key.sort_unstable();

        let plan =
            self.plan.iter().map(|row| row.iter().map(|room| format!("{room:11}")).collect::<String>());
        let mut notes =
            plan.chain([String::new()]).chain(key.iter().map(|(kind, letter)| format!("{letter} {kind}")));
        let features =
            if self.features.is_empty() { String::new() } else { format!(": {}", self.features.join(", ")) };
        let mut text = format!("seed {}, level {} ({}){features}\n", self.seed, self.level, self.area);
        let blank = vec![' '; rows[0].len()];
        for index in 0..rows.len().max(self.plan.len() + 1 + key.len()) {
            let line = format!(
                "{}   {}",
                String::from_iter(rows.get(index).unwrap_or(&blank)),
                notes.next().unwrap_or_default()
            );
            _ = writeln!(text, "{}", line.trim_end());
        }
        mattock_pack::plain(&text) + "\n"
    }
}
