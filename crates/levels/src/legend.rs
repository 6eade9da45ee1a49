//! What each symbol of a layout or block makes.

use mattock_pack::{Chains, Grid, Made, Pack, Problems, Value, suggestion};
use mattock_sim::{KindId, Odds};
use serde::Serialize;

use crate::cell_odds::CellOdds;

/// In a block, keeps what the layout has there.
const KEEP_SYMBOL: char = '_';
pub(crate) const KEEP: u8 = u8::MAX;

#[derive(Debug, Serialize)]
pub(crate) struct Symbol {
    pub makes: CellOdds,
    /// A tile to put under the thing that it makes.
    pub under: Option<KindId>,
    /// The set of blocks whose top-left cell it marks.
    pub anchors: Option<usize>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Legend {
    pub symbols: Vec<Symbol>,
    #[serde(skip)]
    characters: Vec<char>,
    /// The names of the sets that symbols anchor.
    #[serde(skip)]
    pub sets: Vec<String>,
}

impl Legend {
    pub fn read(legend: Value<'_>, blocks: Value<'_>, pack: &Pack, chains: &Chains<'_>) -> Self {
        let nothing = || Symbol { makes: Odds::certain(Made::default()).into(), under: None, anchors: None };
        // Symbol 0 stands in for any that is unknown, so that reading can go on.
        let mut read = Self { symbols: vec![nothing()], characters: vec![KEEP_SYMBOL], sets: Vec::new() };
        for (key, value) in legend.entries() {
            let character = key.parse::<char>().ok().filter(|&c| c != KEEP_SYMBOL && !c.is_whitespace());
            let Some(character) = character.filter(|_| read.symbols.len() < usize::from(KEEP)) else {
                let help = "a symbol is one character other than a space or `_`, and an area has at most 254";
                value.complain_of_key(format!("`{key}` cannot be a symbol"), Some(help));
                continue;
            };
            let symbol = if value.is_table() {
                let table = value.table();
                Symbol {
                    makes: table.get("makes").map_or(nothing().makes, |chain| chains.read(chain).into()),
                    under: table.get("under").map(|tile| pack.names.read_tile(tile)),
                    anchors: table.get("anchors").map(|set| read.declare_set(set, blocks)),
                }
            } else {
                Symbol { makes: chains.read(value).into(), ..nothing() }
            };
            read.symbols.push(symbol);
            read.characters.push(character);
        }
        read
    }

    fn declare_set(&mut self, set: Value<'_>, blocks: Value<'_>) -> usize {
        let name = set.text();
        let is_member = |(_, block): (&str, Value<'_>)| block.peek("set").is_some_and(|of| of.text() == name);
        if !blocks.entries().any(is_member) {
            set.complain(format!("no block is in the set `{name}`"), None);
        }
        self.sets.iter().position(|known| known == name).unwrap_or_else(|| {
            self.sets.push(name.to_owned());
            self.sets.len() - 1
        })
    }

    /// A grid as indices into `symbols`.
    pub fn decode(&self, grid: &Grid<'_>, is_block: bool, problems: &Problems) -> Vec<u8> {
        let cell = |character| match self.characters.iter().position(|&known| known == character)? {
            0 => is_block.then_some(KEEP),
            index => (!is_block || self.symbols[index].anchors.is_none()).then_some(index as u8),
        };
        let explain = |character: char| match self.characters.iter().position(|&known| known == character) {
            Some(0) => (
                "`_` keeps what is under a block, so a layout cannot have it".to_owned(),
                "use an empty cell".to_owned(),
            ),
            Some(_) => (
                format!("the anchor `{character}` is inside a block"),
                "only layouts hold anchors".to_owned(),
            ),
            None => {
                let known: Vec<String> = self.characters[1..].iter().map(char::to_string).collect();
                (
                    format!("unknown symbol `{character}`"),
                    suggestion(&character.to_string(), known.iter().map(String::as_str)),
                )
            }
        };
        grid.decode(problems, cell, explain)
    }
}
