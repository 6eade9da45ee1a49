//! `stats eggs`: how much of a puzzle each room is.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use mattock_eggs::{Answer, Garden, Gauge, Need, Room, WINDOW};
use mattock_pack::plain;
use mattock_sim::Named;
use mattock_solve::steps::Budget;
use serde::Serialize;

use super::json_line;
use crate::cli::{Effort, Format, Stats};
use crate::failure::{Failure, Verdict};
use crate::games::garden;
use crate::rooms::Rooms;
use crate::sweep::sweep;

/// Deeds are counted no further than this.
const ENOUGH_DEEDS: u32 = 20;

#[derive(Default, Serialize)]
struct Line {
    seed: u64,
    level: u32,
    title: String,
    status: &'static str,
    moves: Option<String>,
    ticks: Option<u32>,
    unhurried: bool,
    least_deeds: u32,
    punishes_greed: Option<bool>,
    needs: Vec<&'static str>,
    /// The monsters and powers that are shown to change its shortest solution, and the rest.
    matter: Vec<String>,
    unproven: Vec<String>,
    /// The game's own room that it is most like, and how many cells in a hundred they share.
    most_like: Option<(String, u32)>,
}

pub fn run(args: &Stats, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let garden = garden(mods)?;
    let rooms = Rooms::choose(&garden, &args.levels, &args.rooms, args.count)?;
    let (first, count) = rooms.range();
    let work = |index: u64| {
        let (room, start) = rooms.get(index)?;
        Ok::<_, Failure>(Line {
            seed: start.seed,
            level: start.level,
            ..Line::of(&garden, &room, &args.effort)
        })
    };
    sweep(
        first,
        count,
        1,
        |indices| work(*indices.start()),
        |line| {
            let line = line?;
            io::stdout().write_all(
                if args.format == Format::Json { json_line(&line) } else { line.to_text() }.as_bytes(),
            )?;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(Verdict::Success)
}

impl Line {
    fn of(garden: &Garden, room: &Room, effort: &Effort) -> Self {
        fn spending<T>(effort: &Effort, share: u64, work: impl FnOnce(&mut Budget<'_>) -> T) -> T {
            work(&mut Budget::new(effort.work() / share, effort.memory_bytes(), &mut |_| true))
        }
        let others = garden.rooms.iter().filter(|other| other.name != room.name);
        let most_like =
            others.map(|other| (other.title.clone(), room.likeness(other))).max_by_key(|like| like.1);
        let line = Self { title: room.title.clone(), most_like, ..Self::default() };
        let (route, unhurried) =
            match spending(effort, 1, |budget| mattock_eggs::prove(garden, &room.set_out(garden), budget)) {
                (Answer::Solved(route), unhurried) => (route, unhurried),
                (Answer::Unsolvable, _) => return Self { status: "unsolvable", ..line },
                (Answer::GaveUp, _) => return Self { status: "gave-up", ..line },
            };
        let gauge = Gauge::new(garden, room);
        let is_needed = |(_, need): &(&str, Need)| spending(effort, 4, |budget| gauge.needs(*need, budget));
        let matters = |(_, without): &(String, Room)| {
            spending(effort, 4, |budget| gauge.differs_from(without, &route, budget))
        };
        let (matter, unproven): (Vec<_>, Vec<_>) = room.ingredients(garden).into_iter().partition(matters);
        let names =
            |ingredients: Vec<(String, Room)>| ingredients.into_iter().map(|(name, _)| name).collect();
        Self {
            status: "solved",
            moves: Some(route.to_string()),
            ticks: Some(route.inputs.ticks()),
            unhurried,
            least_deeds: spending(effort, 4, |budget| gauge.least_deeds(ENOUGH_DEEDS, budget)),
            punishes_greed: spending(effort, 2, |budget| gauge.punishes_greed(budget)),
            needs: Need::ALL.iter().copied().filter(is_needed).map(|(name, _)| name).collect(),
            matter: names(matter),
            unproven: names(unproven),
            ..line
        }
    }

    fn to_text(&self) -> String {
        let mut rows = vec![format!("{} {}: {}", self.level, self.title, self.status)];
        if let (Some(moves), Some(ticks)) = (&self.moves, self.ticks) {
            let listed = |names: &[String]| if names.is_empty() { "-".to_owned() } else { names.join(", ") };
            let greed = self.punishes_greed.map_or("not known", |loses| if loses { "loses" } else { "wins" });
            rows.extend([
                format!("route: {moves} ({ticks} ticks)"),
                format!(
                    "every press has {WINDOW} ticks: {}",
                    if self.unhurried { "yes" } else { "not shown" }
                ),
                format!("pushes, shots and rides: at least {}", self.least_deeds),
                format!("going for the nearest heart: {greed}"),
                format!(
                    "needs: {}",
                    listed(&self.needs.iter().map(|&need| need.to_owned()).collect::<Vec<_>>())
                ),
                format!(
                    "change the shortest solution: {}; not shown to: {}",
                    listed(&self.matter),
                    listed(&self.unproven)
                ),
            ]);
        }
        rows.extend(self.most_like.iter().map(|(title, share)| format!("most like: {title} ({share}%)")));
        rows.iter().map(|row| plain(row).replace('\n', " ")).collect::<Vec<_>>().join("\n  ") + "\n"
    }
}
