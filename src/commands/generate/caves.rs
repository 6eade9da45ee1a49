//! A cave level, as `gen` describes it.

use std::fmt::Write as _;

use mattock_levels::{Area, Level};
use mattock_pack::Pack;
use mattock_sim::{Cell, Kind, KindId};
use serde::Serialize;

/// The fields of `gen --format json`.
#[derive(Serialize)]
pub struct Summary<'a> {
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
    pub fn of(seed: u64, area: &'a Area, pack: &'a Pack) -> Self {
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
    pub fn to_text(&self) -> String {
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
