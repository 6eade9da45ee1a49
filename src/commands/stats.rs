//! `stats`: how often each feature, room and kind appears.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use mattock_levels::{Area, Level};
use mattock_pack::{Pack, plain};
use serde_json::{Map, Value, json};

use super::json_line;
use crate::cli::{Format, Stats};
use crate::failure::{Failure, Verdict};
use crate::games::campaign;
use crate::sweep::sweep;

const SEEDS: u64 = 10_000;

/// For each of a list of things: on how many levels it appeared, and how many times in all.
struct Table {
    rows: Vec<[u64; 2]>,
    last_seen: Vec<Option<u64>>,
}

impl Table {
    fn new(len: usize) -> Self {
        Self { rows: vec![[0; 2]; len], last_seen: vec![None; len] }
    }

    fn count(&mut self, index: usize, seed: u64) {
        self.rows[index][0] += u64::from(self.last_seen[index].replace(seed) != Some(seed));
        self.rows[index][1] += 1;
    }
}

/// The names of the tables that every area has, in the order that they are kept. After them come
/// three for each feature.
const TABLES: [&str; 7] =
    ["features", "rooms", "kinds", "layouts", "path_rooms", "entrance_column", "exit_column"];
const OF_A_FEATURE: [&str; 3] = ["depth", "row", "column"];

/// The name of each table, and of each of its rows.
fn headings(area: &Area, pack: &Pack) -> Vec<(String, Vec<String>)> {
    let numbers = |count: usize| (0..count).map(|number| number.to_string()).collect::<Vec<_>>();
    let (columns, rows) = area.rooms;
    let common = [
        area.features.iter().map(|feature| feature.name.clone()).collect(),
        area.room_types.clone(),
        pack.names.kinds.iter().cloned().collect(),
        area.layouts().iter().map(|layout| layout.name.clone()).collect(),
        numbers(columns * rows + 1),
        numbers(columns),
        numbers(columns),
    ];
    let of_features = area.features.iter().flat_map(|feature| {
        OF_A_FEATURE
            .into_iter()
            .zip([rows + 1, rows, columns])
            .map(|(what, count)| (format!("{}_{what}", feature.name), numbers(count)))
    });
    TABLES.map(str::to_owned).into_iter().zip(common).chain(of_features).collect()
}

fn tally(tables: &mut [Table], level: &Level, seed: u64) {
    let [features, rooms, kinds, layouts, path_rooms, entrance, exit, of_features @ ..] = tables else {
        return;
    };
    let path = &level.plan.path;
    for placed in &level.plan.features {
        features.count(placed.feature, seed);
        if let Some(stack) = placed.stack {
            let own = &mut of_features[placed.feature * OF_A_FEATURE.len()..];
            own.iter_mut()
                .zip([stack.depth, stack.row, stack.column])
                .for_each(|(table, value)| table.count(value, seed));
        }
    }
    level.plan.rooms.iter().for_each(|room| rooms.count(room.room_type.index(), seed));
    level.things.iter().for_each(|thing| kinds.count(thing.kind.index(), seed));
    level.layouts.iter().for_each(|&layout| layouts.count(layout, seed));
    path_rooms.count(path.len(), seed);
    entrance.count(path[0].0, seed);
    exit.count(path[path.len() - 1].0, seed);
}

pub fn run(args: &Stats, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let seeds = args.count.unwrap_or(SEEDS);
    let campaign = campaign(args.levels.game, mods)?;
    let area = campaign.level(args.levels.number())?;
    let headings = headings(area, &campaign.pack);
    let blank = || headings.iter().map(|(_, rows)| Table::new(rows.len())).collect::<Vec<_>>();
    let mut totals = blank();
    let work = |seeds: std::ops::RangeInclusive<u64>| {
        let mut tables = blank();
        seeds.for_each(|seed| tally(&mut tables, &area.generate(seed), seed));
        tables
    };
    sweep(args.levels.first_seed(), seeds, 512, work, |tables| {
        let rows = totals.iter_mut().flat_map(|table| table.rows.as_flattened_mut());
        rows.zip(tables.iter().flat_map(|table| table.rows.as_flattened()))
            .for_each(|(total, more)| *total += more);
        Ok(ControlFlow::Continue(()))
    })?;

    let count = seeds as f64;
    let lengths = &totals[TABLES.iter().position(|&name| name == "path_rooms").unwrap_or(0)].rows;
    let mean_path =
        lengths.iter().zip(0..).map(|([levels, _], rooms)| (levels * rooms) as f64).sum::<f64>() / count;
    let mut object = json!({ "seed": args.levels.first_seed(), "count": seeds, "level": area.level, "area": area.name, "mean_path_rooms": mean_path });
    let mut text = format!(
        "{} seeds from {}, level {} ({})\nmean path: {mean_path:.3} rooms\n",
        seeds,
        args.levels.first_seed(),
        area.level,
        area.name
    );
    for (index, ((title, names), table)) in headings.iter().zip(&totals).enumerate() {
        // A feature's own tables are shares of the levels that have it.
        let of = index
            .checked_sub(TABLES.len())
            .map_or(count, |own| totals[0].rows[own / OF_A_FEATURE.len()][0] as f64);
        let is_listed =
            |levels: u64| levels > 0 || ["features", "rooms", "layouts"].contains(&title.as_str());
        let rows: Vec<_> =
            names.iter().zip(&table.rows).filter(|(_, [levels, _])| is_listed(*levels)).collect();
        if rows.is_empty() {
            continue;
        }
        text +=
            &format!("\n{:24}{:>10}{:>9}{:>11}\n", title.replace('_', " "), "levels", "share", "per level");
        let mut entries = Map::new();
        for (name, &[levels, total]) in rows {
            let (share, mean) = (levels as f64 / of, total as f64 / of);
            text += &format!("  {name:22}{levels:>10}{:>8.2}%{mean:>11.3}\n", 100.0 * share);
            entries.insert(
                name.clone(),
                json!({ "levels": levels, "share": share, "total": total, "mean": mean }),
            );
        }
        object[title] = Value::Object(entries);
    }
    let output = if args.format == Format::Json { json_line(&object) } else { plain(&text) };
    io::stdout().write_all(output.as_bytes())?;
    Ok(Verdict::Success)
}
