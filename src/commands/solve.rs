//! `solve`: each puzzle of a Sokoban collection, or of a file of egg rooms.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use mattock_eggs::Answer;
use mattock_eggs::sokoban::{Entry, Solution, solve};
use mattock_pack::{plain, read_text};
use mattock_solve::blocks::Limits;
use mattock_solve::steps::Budget;
use serde::Serialize;

use super::json_line;
use crate::cli::{Format, Solve};
use crate::failure::{Failure, Verdict};
use crate::games::{garden, read_puzzles};
use crate::rooms::is_room_file;
use crate::sweep::{Progress, sweep_showing};

#[derive(Serialize)]
struct Line<'a> {
    index: u64,
    title: Option<&'a str>,
    status: &'static str,
    moves: Option<String>,
    pushes: Option<usize>,
    /// Why a board is invalid, or the search gave up.
    reason: Option<String>,
}

/// A puzzle's status, its moves, and the reason if it is invalid.
type Found = (&'static str, Option<String>, Option<String>);

pub fn run(args: &Solve, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let (garden, memory_bytes) = (garden(mods)?, args.effort.memory_bytes());
    if is_room_file(&args.file) {
        let rooms = garden.read_rooms(&read_text(&args.file)?)?;
        if args.optimal {
            return Err(Failure::input(
                "--optimal is for Sokoban; `stats eggs --file` says how few pushes a room needs",
            ));
        }
        // With a time limit, that is the limit.
        let work = if args.time_limit.is_some() { u64::MAX } else { args.effort.work() };
        let titles: Vec<_> = rooms.iter().map(|room| Some(room.title.as_str())).collect();
        return solve_each(args, &titles, ("units of work", "--effort or --memory"), |index, keep_going| {
            let budget = &mut Budget::new(work, memory_bytes, keep_going);
            match mattock_eggs::solve(&garden, &rooms[index].set_out(&garden), budget) {
                Answer::Solved(route) => ("solved", Some(route.to_string()), None),
                Answer::Unsolvable => ("unsolvable", None, None),
                Answer::GaveUp => ("gave-up", None, None),
            }
        });
    }
    let entries = read_puzzles(&args.file)?;
    let titles: Vec<_> = entries.iter().map(|entry| entry.title.as_deref()).collect();
    solve_each(args, &titles, ("positions", "--memory"), |index, keep_going| {
        let (Entry { line, board, .. }, limits) =
            (&entries[index], Limits { optimal: args.optimal, memory_bytes, keep_going });
        match board.as_ref().map(|board| solve(&garden, board, limits)) {
            Ok(Solution::Solved(moves)) => ("solved", Some(moves), None),
            Ok(Solution::Unsolvable) => ("unsolvable", None, None),
            Ok(Solution::GaveUp) => ("gave-up", None, None),
            Err(why) => ("invalid", None, Some(format!("the board at line {line}: {why}"))),
        }
    })
}

fn solve_each(
    args: &Solve,
    titles: &[Option<&str>],
    (unit, limits): (&str, &str),
    search: impl Fn(usize, &mut dyn FnMut(u64) -> bool) -> Found + Sync,
) -> Result<Verdict, Failure> {
    let (progress, mut verdict) = (Progress::new(titles.len() as u64), Verdict::Success);
    let attempt = |index: u64| {
        let began = Instant::now();
        let mut keep_going = |done: u64| {
            progress.say(|| format!("puzzle {index}: {done} {unit}"));
            args.time_limit.is_none_or(|limit| began.elapsed() < limit)
        };
        let (status, moves, reason) = search(index as usize - 1, &mut keep_going);
        let is_late = args.time_limit.is_some_and(|limit| began.elapsed() >= limit);
        let limit = if is_late { "--time-limit" } else { limits };
        let reason = reason.or((status == "gave-up").then(|| format!("the search reached {limit}")));
        let pushes = moves.as_ref().map(|moves| moves.bytes().filter(u8::is_ascii_uppercase).count());
        Line { index, title: titles[index as usize - 1], status, moves, pushes, reason }
    };
    let print = |line: Line<'_>| {
        if line.moves.is_none() {
            verdict = Verdict::Finding;
        }
        io::stdout().write_all(
            if args.format == Format::Json { json_line(&line) } else { line.to_text() }.as_bytes(),
        )?;
        Ok(ControlFlow::Continue(()))
    };
    let swept = sweep_showing(&progress, 1, 1, |indices| attempt(*indices.start()), print);
    Ok(swept.map_or_else(Failure::report, |()| Verdict::Success).max(verdict))
}

impl Line<'_> {
    fn to_text(&self) -> String {
        let title = self.title.map_or(String::new(), |title| format!(" ({title})"));
        let detail = match (&self.moves, self.pushes, &self.reason) {
            (Some(moves), Some(pushes), _) => {
                format!(
                    " in {pushes} pushes and {} moves: {moves}",
                    moves.bytes().filter(u8::is_ascii_alphabetic).count()
                )
            }
            (_, _, Some(reason)) => format!(": {reason}"),
            _ => String::new(),
        };
        plain(&format!("{}{title}: {}{detail}", self.index, self.status)).replace('\n', " ") + "\n"
    }
}
