//! What a scenario says must happen.

use std::ops::RangeInclusive;

use mattock_pack::{Pack, Place, Problem, Table, Value};
use mattock_sim::kind::CounterId;
use mattock_sim::{
    Cell, Entity, Event, Fx, Game, Happened, Id, KindId, Named, Outcome, Pose, Span, TILE, World,
};

use crate::Stage;

const ANY: Span = Span { least: i32::MIN, most: i32::MAX };
/// How many of the things that nearly matched are listed in a failure.
const EXAMPLES: usize = 6;

#[derive(Clone)]
enum Claim {
    /// Counted over all the ticks.
    Events {
        what: Happened,
        kind: Option<KindId>,
        amount: Span,
        cause: Option<Vec<KindId>>,
    },
    /// These must hold on each of the ticks.
    Things {
        kind: KindId,
        cell: Option<Cell>,
        x: Span,
        y: Span,
        hp: Span,
        pose: Option<Pose>,
    },
    Tile {
        kind: KindId,
        cell: Cell,
        /// What is drawn there, rather than what is there.
        shown: bool,
    },
    Counter {
        counter: CounterId,
        amount: Span,
    },
    Outcome(Outcome),
}

#[derive(Clone)]
pub(crate) struct Expectation {
    place: Place,
    claim: Claim,
    ticks: RangeInclusive<u32>,
    count: Span,
    counted: i32,
    /// For events, all that nearly matched; otherwise what was there when it first failed.
    seen: Vec<String>,
}

fn whole(table: &Table<'_>, key: &'static str) -> Option<Span> {
    table.get(key).map(|value| value.span(|number| number.whole(-1_000_000_000..=1_000_000_000)))
}

impl Expectation {
    pub fn read(value: Value<'_>, pack: &Pack, last_tick: u32) -> Option<Self> {
        let (table, names) = (value.table(), &pack.names);
        let cell = |value: Value<'_>| {
            let [x, y] = value.pair().map(|at| at.whole(0..=1023));
            Cell::new(x, y)
        };
        let position = |key| {
            table
                .get(key)
                .map_or(ANY, |range| range.span(|at| (at.number(0.0..=1024.0) * f64::from(TILE)) as Fx))
        };
        let claim = if let Some(what) = table.get("event") {
            Claim::Events {
                what: what.word("event"),
                kind: table.get("kind").and_then(|kind| names.read_kind(kind)),
                amount: whole(&table, "amount").unwrap_or(ANY),
                cause: table
                    .get("cause")
                    .map(|chain| chain.list().filter_map(|kind| names.read_kind(kind)).collect()),
            }
        } else if let Some(tile) = table.get("tile") {
            Claim::Tile {
                kind: names.read_tile(tile),
                cell: cell(table.need("cell")),
                shown: table.flag("shown", false),
            }
        } else if let Some(counter) = table.get("counter") {
            table.need("amount");
            Claim::Counter {
                counter: names.read_counter(counter),
                amount: whole(&table, "amount").unwrap_or(ANY),
            }
        } else if let Some(outcome) = table.get("outcome") {
            Claim::Outcome(outcome.word("outcome"))
        } else {
            let kind = names.read_kind(table.need("kind")).unwrap_or_default();
            if pack.rules.is_tile(kind) && kind != KindId::EMPTY {
                table.need("kind").complain("this is a tile", Some("expect it with `tile` and `cell`"));
            }
            Claim::Things {
                kind,
                cell: table.get("cell").map(cell),
                x: position("x"),
                y: position("y"),
                hp: whole(&table, "hp").unwrap_or(ANY),
                pose: table.get("pose").map(|pose| pose.word("pose")),
            }
        };
        let (is_event, is_counted) = (
            matches!(claim, Claim::Events { .. }),
            matches!(claim, Claim::Events { .. } | Claim::Things { .. }),
        );
        let ticks = match table.get("tick").map(|ticks| ticks.span(|tick| tick.whole(0..=last_tick as i32))) {
            Some(span) => span.least as u32..=span.most as u32,
            None => (if is_event { 0 } else { last_tick })..=last_tick,
        };
        let count = is_counted.then(|| whole(&table, "count")).flatten().unwrap_or(Span { least: 1, ..ANY });
        Some(Self { place: value.place()?.clone(), claim, ticks, count, counted: 0, seen: Vec::new() })
    }

    /// Looks at the stage after each tick.
    pub fn watch(&mut self, stage: &Stage, pack: &Pack) {
        let world = stage.world();
        let due = self.ticks.contains(&world.tick);
        if let Claim::Events { what, kind, amount, cause } = &self.claim {
            for event in world
                .events()
                .iter()
                .filter(|event| event.what == *what && kind.is_none_or(|kind| kind == event.kind))
            {
                let is_cause =
                    |kinds: &Vec<KindId>| event.cause.links().map(|link| link.kind).eq(kinds.iter().copied());
                self.counted +=
                    i32::from(due && amount.contains(event.amount) && cause.as_ref().is_none_or(is_cause));
                if self.seen.len() < EXAMPLES {
                    self.seen.push(describe_event(event, world.tick, pack));
                }
            }
        } else if due && self.seen.is_empty() {
            self.seen.extend(
                self.contradiction(stage, pack).map(|found| format!("at tick {}, {found}", world.tick)),
            );
        }
    }

    /// What is there instead, if the claim does not hold now.
    fn contradiction(&self, stage: &Stage, pack: &Pack) -> Option<String> {
        let world = stage.world();
        match self.claim {
            Claim::Events { .. } => None,
            Claim::Things { kind, cell, x, y, hp, pose } => {
                let of_kind = || world.entities().filter(|(_, entity)| entity.kind == kind);
                let fits = |(id, entity): &(Id, &Entity)| {
                    let placed = cell.is_none_or(|cell| cell == entity.pos.cell())
                        && x.contains(entity.pos.x)
                        && y.contains(entity.pos.y);
                    placed && hp.contains(entity.hp.into()) && pose.is_none_or(|pose| pose == world.pose(*id))
                };
                let found = of_kind().filter(fits).count() as i32;
                (!self.count.contains(found)).then(|| {
                    let all: Vec<_> =
                        of_kind().take(EXAMPLES).map(|(id, _)| describe_thing(world, id)).collect();
                    format!("{found} matched; every `{}`: [{}]", pack.names.of(kind), all.join("; "))
                })
            }
            Claim::Tile { kind, cell, shown } => match world
                .terrain
                .get(cell)
                .map(|tile| if shown { pack.shown_tile(tile, world) } else { tile })
            {
                Some(found) => (found != kind).then(|| format!("the tile is `{}`", pack.names.of(found))),
                None => Some("that cell is off the map".to_owned()),
            },
            Claim::Counter { counter, amount } => {
                let found = world.counters[usize::from(counter.0)];
                (!amount.contains(found)).then(|| format!("the counter is {found}"))
            }
            Claim::Outcome(outcome) => {
                (stage.outcome() != outcome).then(|| format!("the outcome is `{}`", stage.outcome().name()))
            }
        }
    }

    pub fn failure(&self) -> Option<Problem> {
        let found = match &self.claim {
            Claim::Events { .. } if self.count.contains(self.counted) => return None,
            Claim::Events { what, .. } => {
                format!("{} matched; `{}` events: [{}]", self.counted, what.name(), self.seen.join("; "))
            }
            _ => self.seen.first()?.clone(),
        };
        Some(Problem::at(&self.place, &format!("this did not hold: {found}"), None))
    }
}

fn describe_thing(world: &World, id: Id) -> String {
    let (entity, tiles) = (&world[id], |at: Fx| f64::from(at) / f64::from(TILE));
    format!(
        "at [{:.2}, {:.2}], hp {}, {}",
        tiles(entity.pos.x),
        tiles(entity.pos.y),
        entity.hp,
        world.pose(id).name()
    )
}

fn describe_event(event: &Event, tick: u32, pack: &Pack) -> String {
    let chain: Vec<_> = event.cause.links().map(|link| pack.names.of(link.kind)).collect();
    format!(
        "tick {tick}, {}, amount {}, cause [{}]",
        pack.names.of(event.kind),
        event.amount,
        chain.join(", ")
    )
}
