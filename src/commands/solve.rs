//! `solve`: each puzzle of a Sokoban collection.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use mattock_eggs::sokoban::{Entry, Solution, solve};
use mattock_pack::plain;
use mattock_solve::blocks::Limits;
use serde::Serialize;

use super::json_line;
use crate::cli::{Format, Solve};
use crate::failure::{Failure, Verdict};
use crate::games::{garden, read_puzzles};
use crate::sweep::{Progress, sweep_showing};

#[derive(Serialize)]
struct Line<'a> {
    index: u64,
    title: Option<&'a str>,
    status: &'static str,
    moves: Option<String>,
    pushes: Option<usize>,
    /// Why a board is invalid.
    reason: Option<String>,
}

pub fn run(args: &Solve, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let (garden, entries) = (garden(mods)?, read_puzzles(&args.file)?);
    let (progress, mut verdict) = (Progress::new(entries.len() as u64), Verdict::Success);
    let attempt = |index: u64| {
        let (Entry { title, line, board }, began) = (&entries[index as usize - 1], Instant::now());
        let mut keep_going = |positions: u64| {
            progress.say(|| format!("puzzle {index}: {positions} positions"));
            args.time_limit.is_none_or(|limit| began.elapsed() < limit)
        };
        let memory_bytes = (args.memory as usize).saturating_mul(1 << 20);
        let limits = Limits { optimal: args.optimal, memory_bytes, keep_going: &mut keep_going };
        let (status, moves, reason) = match board.as_ref().map(|board| solve(&garden, board, limits)) {
            Ok(Solution::Solved(moves)) => ("solved", Some(moves), None),
            Ok(Solution::Unsolvable) => ("unsolvable", None, None),
            Ok(Solution::GaveUp) => ("gave-up", None, None),
            Err(why) => ("invalid", None, Some(format!("the board at line {line}: {why}"))),
        };
        let pushes = moves.as_ref().map(|moves| moves.bytes().filter(u8::is_ascii_uppercase).count());
        Line { index, title: title.as_deref(), status, moves, pushes, reason }
    };
    let swept = sweep_showing(
        &progress,
        1,
        1,
        |indices| attempt(*indices.start()),
        |line| {
            if line.moves.is_none() {
                verdict = Verdict::Finding;
            }
            io::stdout().write_all(
                if args.format == Format::Json { json_line(&line) } else { line.to_text() }.as_bytes(),
            )?;
            Ok(ControlFlow::Continue(()))
        },
    );
    Ok(swept.map_or_else(Failure::report, |()| Verdict::Success).max(verdict))
}

impl Line<'_> {
    fn to_text(&self) -> String {
        let title = self.title.map_or(String::new(), |title| format!(" ({title})"));
        let detail = match (&self.moves, self.pushes, &self.reason) {
            (Some(moves), Some(pushes), _) => {
                format!(" in {pushes} pushes and {} moves: {moves}", moves.len())
            }
            (_, _, Some(reason)) => format!(": {reason}"),
            _ => String::new(),
        };
        plain(&format!("{}{title}: {}{detail}", self.index, self.status)).replace('\n', " ") + "\n"
    }
}
