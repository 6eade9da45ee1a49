//! The `mattock` command.

mod cli;
mod commands;
mod failure;
mod games;
mod recording;
mod sweep;

use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command, ReplayCommand};
use commands::{export, find, generate, play, stats, trace, verify};
use failure::{Failure, Verdict};

fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(Failure::report).into()
}

fn run(Cli { command, mods, jobs }: Cli) -> Result<Verdict, Failure> {
    if let Some(jobs) = jobs {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global();
        pool.map_err(|error| Failure::input(format!("--jobs {jobs}: {error}")))?;
    }
    match command {
        None => play::menu(&mods),
        Some(Command::Play(args)) => play::play(&args, &mods),
        Some(Command::Gen(args)) => generate::run(&args, &mods),
        Some(Command::Stats(args)) => stats::run(&args, &mods),
        Some(Command::Find(args)) => find::run(&args, &mods),
        Some(Command::Replay(ReplayCommand::Verify(args))) => verify::run(&args, &mods),
        Some(Command::Replay(ReplayCommand::Trace(args))) => trace::run(&args, &mods),
        Some(Command::Replay(ReplayCommand::Watch { file })) => play::watch(&file, &mods),
        Some(Command::Replay(ReplayCommand::Export(args))) => export::run(&args, &mods),
    }
}
