//! `prove`: a bot wins each level, and its replay is the proof.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mattock_eggs::{Answer, Eggs, Garden, WINDOW};
use mattock_pack::plain;
use mattock_sim::replay::{Inputs, Replay};
use mattock_sim::{Outcome, Start};
use mattock_solve::steps::Budget;
use serde::Serialize;

use super::json_line;
use crate::cli::{Format, Prove};
use crate::failure::{Failure, Verdict};
use crate::games::{GameName, garden};
use crate::recording::mod_record;
use crate::rooms::Rooms;
use crate::sweep::{Progress, sweep_showing};

#[derive(Serialize)]
struct Line {
    seed: u64,
    level: u32,
    title: String,
    proved: bool,
    status: &'static str,
    ticks: Option<u32>,
    /// No press has to be timed more finely than [`WINDOW`] ticks.
    unhurried: bool,
    replay: Option<PathBuf>,
}

pub fn run(args: &Prove, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    if args.levels.game != GameName::Eggs {
        return Err(Failure::input("only `eggs` can be proved"));
    }
    let garden = garden(mods)?;
    let rooms = Rooms::choose(&garden, &args.levels, &args.rooms, args.count)?;
    let (first, count) = rooms.range();
    let (progress, mut verdict) = (Progress::new(count), Verdict::Success);
    let attempt = |index: u64| {
        let (room, start) = rooms.get(index)?;
        let mut keep_going = |work| {
            progress.say(|| format!("{}: {} million units of work", plain(&room.title), work / 1_000_000));
            true
        };
        let budget = &mut Budget::new(args.effort.work(), args.effort.memory_bytes(), &mut keep_going);
        let (answer, unhurried) = mattock_eggs::prove(&garden, &room.set_out(&garden), budget);
        let (status, replay) = match &answer {
            Answer::Solved(route) => ("solved", Some(record(&garden, &start, &route.inputs, mods)?)),
            Answer::Unsolvable => ("unsolvable", None),
            Answer::GaveUp => ("gave-up", None),
        };
        let replay = replay.filter(|replay| replay.outcome == Outcome::Won);
        let path = args
            .out
            .as_deref()
            .zip(replay.as_ref())
            .map(|(out, replay)| write(out, &rooms.file_stem(&room, &start), replay))
            .transpose()?;
        let (Start { seed, level, .. }, ticks) = (start, replay.map(|replay| replay.inputs.ticks()));
        Ok::<_, Failure>(Line {
            seed,
            level,
            title: room.title,
            proved: ticks.is_some(),
            status,
            ticks,
            unhurried,
            replay: path,
        })
    };
    let print = |line: Result<Line, Failure>| {
        let line = line?;
        if !line.proved {
            verdict = Verdict::Finding;
        }
        io::stdout().write_all(
            if args.format == Format::Json { json_line(&line) } else { line.to_text() }.as_bytes(),
        )?;
        Ok(ControlFlow::Continue(()))
    };
    let swept = sweep_showing(&progress, first, 1, |indices| attempt(*indices.start()), print);
    Ok(swept.map_or_else(Failure::report, |()| Verdict::Success).max(verdict))
}

fn record(garden: &Arc<Garden>, start: &Start, inputs: &Inputs, mods: &[PathBuf]) -> Result<Replay, Failure> {
    let (mut game, mods) = (Eggs::new(garden.clone(), start)?, mods.iter().map(|folder| mod_record(folder)));
    let mut replay = Replay::begin(&garden.pack.name, &mods.collect::<Vec<_>>(), start, &game);
    inputs.iter().for_each(|input| replay.record(&mut game, input));
    Ok(replay)
}

fn write(folder: &Path, stem: &str, replay: &Replay) -> Result<PathBuf, Failure> {
    let path = folder.join(format!("{stem}.replay"));
    let text = serde_json::to_string_pretty(replay).expect("a replay is plain data") + "\n";
    std::fs::create_dir_all(folder).map_err(Failure::writing(folder))?;
    std::fs::write(&path, text).map_err(Failure::writing(&path))?;
    Ok(path)
}

impl Line {
    fn to_text(&self) -> String {
        let finding = match self.ticks {
            Some(ticks) if self.unhurried => format!("proved in {ticks} ticks"),
            Some(ticks) => format!("proved in {ticks} ticks, but with a press timed to under {WINDOW}"),
            None => format!("not proved: {}", self.status),
        };
        let replay = self.replay.as_ref().map_or(String::new(), |path| format!(" ({})", path.display()));
        plain(&format!("{} {}: {finding}{replay}", self.level, self.title)).replace('\n', " ") + "\n"
    }
}
