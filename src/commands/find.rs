//! `find`: seeds whose level has some features or kinds.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use mattock_levels::Area;
use mattock_pack::{Pack, suggestion};
use mattock_sim::KindId;
use serde_json::json;

use super::json_line;
use crate::cli::{Find, Format};
use crate::failure::{Failure, Verdict};
use crate::games::campaign;
use crate::sweep::sweep;

#[derive(Default)]
struct Wanted {
    features: Vec<usize>,
    kinds: Vec<KindId>,
}

impl Wanted {
    /// A name that is both a feature's and a kind's means the feature.
    fn read(names: &[String], area: &Area, pack: &Pack) -> Result<Self, Failure> {
        let mut wanted = Self::default();
        let features = || area.features.iter().map(|feature| feature.name.as_str());
        for name in names.iter().map(|name| name.trim()) {
            if let Some(index) = features().position(|feature| feature == name) {
                if !area.features[index].is_possible_on(area.level) {
                    let message =
                        format!("level {} never has `{name}`; try another with --level", area.level);
                    return Err(Failure::Message(Verdict::Finding, message));
                }
                wanted.features.push(index);
            } else if let Some(kind) = pack.names.kind(name).filter(|&kind| area.can_place(kind)) {
                wanted.kinds.push(kind);
            } else if pack.names.kind(name).is_some() {
                return Err(Failure::input(format!(
                    "--has: `{name}` is not among the things that a level can start with"
                )));
            } else {
                let kinds = pack
                    .rules
                    .kinds()
                    .filter(|(kind, _)| area.can_place(*kind))
                    .map(|(kind, _)| pack.names.of(kind));
                let help = suggestion(name, features().chain(kinds));
                return Err(Failure::input(format!("--has: `{name}` is not a feature or a kind; {help}")));
            }
        }
        Ok(wanted)
    }

    fn is_met_by(&self, seed: u64, area: &Area) -> bool {
        let plan = area.plan(seed);
        let has_kinds = || {
            let things = area.generate(seed).things;
            self.kinds.iter().all(|&kind| things.iter().any(|thing| thing.kind == kind))
        };
        self.features.iter().all(|&feature| plan.has(feature)) && (self.kinds.is_empty() || has_kinds())
    }
}

pub fn run(args: &Find, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let campaign = campaign(args.levels.game, mods)?;
    let area = campaign.level(args.levels.number())?;
    let wanted = Wanted::read(&args.has, area, &campaign.pack)?;
    let (first, mut found) = (args.levels.first_seed(), 0);
    let tries = args.tries.min((u64::MAX - first).saturating_add(1));
    let line = |seed: u64| match args.format {
        Format::Text => format!("{seed}\n"),
        Format::Json => {
            let features: Vec<_> =
                area.plan(seed).features.iter().map(|placed| &area.features[placed.feature].name).collect();
            json_line(&json!({ "seed": seed, "level": area.level, "features": features }))
        }
    };
    let work = |seeds: std::ops::RangeInclusive<u64>| {
        seeds.filter(|&seed| wanted.is_met_by(seed, area)).collect::<Vec<_>>()
    };
    sweep(first, tries, 256, work, |seeds| {
        let lines: Vec<_> = seeds.into_iter().zip(found..args.count).map(|(seed, _)| line(seed)).collect();
        found += lines.len() as u64;
        io::stdout().write_all(lines.concat().as_bytes())?;
        Ok(if found == args.count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    if found < args.count {
        let message = format!(
            "only {found} of the {tries} seeds from {first} have {}; --tries searches further",
            args.has.join(" and ")
        );
        return Err(Failure::Message(Verdict::Finding, message));
    }
    Ok(Verdict::Success)
}
