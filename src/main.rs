//! The `mattock` command.

mod book;
mod cli;
mod commands;
mod failure;
mod games;
mod recording;
mod rooms;
mod sweep;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use cli::{Cli, Command, Common, ReplayCommand, With};
use commands::{export, find, generate, measure, play, prove, solve, stats, trace, verify};
use failure::{Failure, Verdict};

fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(Failure::report).into()
}

fn run(Cli { command, common }: Cli) -> Result<Verdict, Failure> {
    let for_rooms = match &command {
        Some(Command::Gen(given)) => Some((&given.args.levels, &given.args.rooms)),
        Some(Command::Stats(given)) => Some((&given.args.levels, &given.args.rooms)),
        _ => None,
    };
    if for_rooms.is_some_and(|(levels, rooms)| levels.game != games::GameName::Eggs && rooms.is_made()) {
        return Err(Failure::input("--file, --mechanic and --difficulty are for `eggs`"));
    }
    match command {
        None => play::menu(&common.mods),
        Some(Command::Play(given)) => call(play::play, common, given),
        Some(Command::Gen(given)) => call(generate::run, common, given),
        Some(Command::Stats(given)) if given.args.levels.game == games::GameName::Eggs => {
            call(measure::run, common, given)
        }
        Some(Command::Prove(given)) => call(prove::run, common, given),
        Some(Command::Stats(given)) => call(stats::run, common, given),
        Some(Command::Find(given)) => call(find::run, common, given),
        Some(Command::Solve(given)) => call(solve::run, common, given),
        Some(Command::Replay(ReplayCommand::Verify(given))) => call(verify::run, common, given),
        Some(Command::Replay(ReplayCommand::Trace(given))) => call(trace::run, common, given),
        Some(Command::Replay(ReplayCommand::Watch(given))) => call(play::watch, common, given),
        Some(Command::Replay(ReplayCommand::Export(given))) => call(export::run, common, given),
    }
}

fn call<T: Args>(
    command: fn(&T, &[PathBuf]) -> Result<Verdict, Failure>,
    before: Common,
    given: With<T>,
) -> Result<Verdict, Failure> {
    if let Some(jobs) = given.common.jobs.or(before.jobs) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global();
        pool.map_err(|error| Failure::input(format!("--jobs {jobs}: {error}")))?;
    }
    command(&given.args, &[before.mods, given.common.mods].concat())
}
