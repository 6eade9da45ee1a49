//! Chains of odds: `snake 1/10 > dirt 1/2` is a snake one time in ten, and otherwise dirt half the time.

use std::cell::RefCell;

use indexmap::IndexMap;
use mattock_sim::{Chance, KindId, Odds};

use crate::{Names, Value};

const MAX_NESTING: usize = 16;
const MAX_OUTCOMES: usize = 1000;

/// What goes in one cell: a tile, a thing, both or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Made {
    pub tile: Option<KindId>,
    pub thing: Option<KindId>,
}

type Outcomes = Vec<(Chance, Made)>;

/// Reads chains for one level. A chain may name the pack's `[odds]` in place of a kind.
pub struct Chains<'a> {
    names: &'a Names,
    named: IndexMap<&'a str, Value<'a>>,
    level: u32,
    known: RefCell<IndexMap<&'a str, Option<Outcomes>>>,
}

impl<'a> Chains<'a> {
    pub fn new(names: &'a Names, named: Value<'a>, level: u32) -> Self {
        Self { names, named: named.entries().collect(), level, known: RefCell::default() }
    }

    pub fn read(&self, chain: Value<'_>) -> Odds<Made> {
        Odds::new(self.outcomes(chain, 0), Made::default())
    }

    /// A chain each of whose steps is one kind.
    pub fn read_kinds(&self, chain: Value<'_>) -> Odds<Option<KindId>> {
        let single = |(chance, made): (Chance, Made)| {
            if made.tile.is_some() && made.thing.is_some() {
                chain.complain("only one kind at a time can be made here", Some("take out the `+`"));
            }
            (chance, made.thing.or(made.tile))
        };
        Odds::new(self.outcomes(chain, 0).into_iter().map(single), None)
    }

    /// Odds on their own, such as `"1/8"`.
    pub fn read_chance(&self, value: Value<'_>) -> Chance {
        if value.is_number() {
            value.complain("odds are written in quotes", Some("such as \"1/2\" or \"50%\""));
            return Chance::NEVER;
        }
        value.as_text().map_or(Chance::NEVER, |text| self.chance(value, text))
    }

    /// Reads every named chain, so that mistakes show in unused ones too.
    pub(crate) fn check_named(&self) {
        for (name, value) in &self.named {
            if self.names.kinds.contains(*name) {
                value.complain_of_key(
                    format!("`{name}` is already a kind"),
                    Some("give these odds another name"),
                );
            }
            self.outcomes(*value, 0);
        }
    }

    fn outcomes(&self, chain: Value<'_>, depth: usize) -> Outcomes {
        let (mut outcomes, mut left) = (Outcomes::new(), Chance::ALWAYS);
        let mut settled = false;
        for step in chain.as_text().into_iter().flat_map(|text| text.split('>')).map(str::trim) {
            if settled {
                chain.complain(
                    format!("`{step}` can never come up"),
                    Some("give the step before it odds, such as 1/2"),
                );
                break;
            }
            let odds_at = step
                .match_indices(char::is_whitespace)
                .map(|(at, _)| at)
                .find(|&at| step[at..].trim_start().starts_with(|c: char| c.is_ascii_digit()));
            let (what, odds) = step.split_at(odds_at.unwrap_or(step.len()));
            settled = odds.is_empty();
            let taken = if settled { left } else { left.and(self.chance(chain, odds.trim())) };
            left = left.less(taken);
            for (chance, made) in self.step(chain, what.trim(), depth) {
                match outcomes.iter_mut().find(|(_, known)| *known == made) {
                    Some((total, _)) => *total = total.or(taken.and(chance)),
                    None => outcomes.push((taken.and(chance), made)),
                }
            }
            if outcomes.len() > MAX_OUTCOMES {
                chain.complain(format!("these odds have more than {MAX_OUTCOMES} outcomes"), None);
                return Vec::new();
            }
        }
        outcomes
    }

    fn step(&self, chain: Value<'_>, what: &str, depth: usize) -> Outcomes {
        let Some((&name, &inner)) = self.named.get_key_value(what) else {
            return vec![(Chance::ALWAYS, self.made(chain, what))];
        };
        match self.known.borrow().get(name) {
            Some(Some(outcomes)) => return outcomes.clone(),
            None if depth < MAX_NESTING => {}
            _ => {
                chain.complain(
                    format!("the odds `{name}` lead back to themselves, or nest over {MAX_NESTING} deep"),
                    None,
                );
                return Vec::new();
            }
        }
        self.known.borrow_mut().insert(name, None);
        let outcomes = self.outcomes(inner, depth + 1);
        self.known.borrow_mut().insert(name, Some(outcomes.clone()));
        outcomes
    }

    fn made(&self, chain: Value<'_>, what: &str) -> Made {
        let mut made = Made::default();
        for name in what.split('+').map(str::trim) {
            let known = self.names.kinds.iter().map(String::as_str).chain(self.named.keys().copied());
            let Some(index) = chain.find(name, "kind", known) else { continue };
            let kind = KindId(index as u16);
            let slot = if index < self.names.tile_count { &mut made.tile } else { &mut made.thing };
            if index >= self.names.kinds.len() || slot.replace(kind).is_some() {
                chain.complain(
                    format!("`{what}` cannot go in one cell"),
                    Some("`+` joins one tile and one thing"),
                );
                return Made::default();
            }
        }
        made
    }

    fn chance(&self, value: Value<'_>, text: &str) -> Chance {
        parse_chance(&text.replace(char::is_whitespace, ""), self.level).unwrap_or_else(|| {
            let help = "write odds as 1/10, 19% or, with L for the level, 1/(40-2L); they cannot exceed 1";
            if let Some(place) = value.place() {
                value.problems().add(
                    &place.narrowed_to(text),
                    format!("`{text}` is not valid odds"),
                    Some(help),
                );
            }
            Chance::NEVER
        })
    }
}

fn parse_chance(text: &str, level: u32) -> Option<Chance> {
    let (hits, tries) = text.strip_suffix('%').map(|hits| (hits, "100")).or(text.split_once('/'))?;
    let hits: u32 = hits.parse().ok()?;
    let Some(sloped) = tries.strip_prefix('(').and_then(|tries| tries.strip_suffix("L)")) else {
        return tries.parse().ok().filter(|&tries| tries >= hits.max(1)).map(|tries| Chance::of(hits, tries));
    };
    let (base, slope) = sloped.split_at(sloped.find(['+', '-'])?);
    let slope: i32 = if slope.len() == 1 { format!("{slope}1").parse() } else { slope.parse() }.ok()?;
    let tries = i64::from(base.parse::<u32>().ok()?) + i64::from(slope) * i64::from(level);
    Some(Chance::of(hits, tries.clamp(1, u32::MAX.into()) as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_are_read_in_each_form() {
        assert_eq!(parse_chance("1/8", 1), Some(Chance::of(1, 8)));
        assert_eq!(parse_chance("19%", 1), Some(Chance::of(19, 100)));
        assert_eq!(parse_chance("1/(40-2L)", 3), Some(Chance::of(1, 34)));
        assert_eq!(parse_chance("1/(80-L)", 3), Some(Chance::of(1, 77)));
        for wrong in ["1/0", "3/2", "101%", "0.5", "1/(L)", ""] {
            assert_eq!(parse_chance(wrong, 1), None, "{wrong}");
        }
    }
}
