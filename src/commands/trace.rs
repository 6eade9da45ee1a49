//! `replay trace`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use mattock_sim::replay::Hash;
use mattock_sim::{Fx, Named, TICKS_PER_SECOND, TILE, Vec2};
use serde::Serialize;

use super::json_line;
use crate::cli::{Format, Trace};
use crate::failure::{Failure, Verdict};
use crate::recording::Library;

/// The hero's fields are null in a scenario that has no hero.
#[derive(Serialize)]
struct Line<'a> {
    tick: u32,
    x: Option<f64>,
    y: Option<f64>,
    hp: Option<i16>,
    hash: Hash,
    level: u32,
    /// Tiles a second.
    velocity: Option<[f64; 2]>,
    pose: Option<&'static str>,
    events: Vec<Happening<'a>>,
}

#[derive(Serialize)]
struct Happening<'a> {
    event: &'static str,
    kind: &'a str,
    at: [f64; 2],
    amount: i32,
    cause: Vec<&'a str>,
}

fn tiles(length: Fx) -> f64 {
    f64::from(length) / f64::from(TILE)
}

fn point(at: Vec2) -> [f64; 2] {
    [at.x, at.y].map(tiles)
}

pub fn run(args: &Trace, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let mut recording = Library::new(mods).open(&args.file)?;
    let verdict = recording.clear_for_showing()?;
    let (names, mut out) = (&recording.pack.names, BufWriter::new(io::stdout().lock()));
    if args.format == Format::Text {
        writeln!(out, "  tick        x        y  hp  hash              pose     events")?;
    }
    for (tick, input) in (1..).zip(recording.inputs.iter()) {
        recording.game.step(input);
        let seen = recording.game.observe();
        let (world, hero) = (seen.world, seen.world.hero.map(|id| &seen.world[id]));
        let happening = |event: &mattock_sim::Event| Happening {
            event: event.what.name(),
            kind: names.of(event.kind),
            at: point(event.at),
            amount: event.amount,
            cause: event.cause.links().map(|link| names.of(link.kind)).collect(),
        };
        let line = Line {
            tick,
            x: hero.map(|hero| tiles(hero.pos.x)),
            y: hero.map(|hero| tiles(hero.pos.y)),
            hp: hero.map(|hero| hero.hp),
            hash: Hash(world.hash()),
            level: seen.level,
            velocity: hero.map(|hero| point(hero.vel).map(|speed| speed * f64::from(TICKS_PER_SECOND))),
            pose: world.hero.map(|id| world.pose(id).name()),
            events: world.events().iter().map(happening).collect(),
        };
        out.write_all(
            if args.format == Format::Json { json_line(&line) } else { line.to_text() }.as_bytes(),
        )?;
    }
    out.flush()?;
    Ok(verdict)
}

impl Line<'_> {
    fn to_text(&self) -> String {
        let [x, y] = [self.x, self.y].map(|at| at.map_or("-".to_owned(), |at| format!("{at:.3}")));
        let (hp, pose) = (self.hp.map_or("-".to_owned(), |hp| hp.to_string()), self.pose.unwrap_or("-"));
        let events: Vec<_> =
            self.events.iter().map(|event| format!("{} {}", event.kind, event.event)).collect();
        format!("{:6} {x:>8} {y:>8} {hp:>3}  {}  {pose:8} {}", self.tick, self.hash, events.join(", "))
            .trim_end()
            .to_owned()
            + "\n"
    }
}
