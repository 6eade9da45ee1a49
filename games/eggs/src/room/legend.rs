//! What each symbol of a room's map stands for.

use std::collections::BTreeMap;

use mattock_pack::{Pack, Problems, Value};
use mattock_sim::{Dir, KindId};

pub(crate) const FLOOR: char = '.';

#[derive(Clone, Copy, Debug)]
pub(crate) struct Symbol {
    pub tile: KindId,
    pub thing: Option<KindId>,
    pub facing: Dir,
}

const BARE: Symbol = Symbol { tile: KindId::EMPTY, thing: None, facing: Dir::Down };

#[derive(Debug)]
pub(crate) struct Legend(BTreeMap<char, Symbol>);

impl Legend {
    pub fn read(pack: &Pack, problems: &Problems) -> Self {
        let chains = pack.chains(1, problems);
        let entry = |(key, value): (&str, Value<'_>)| {
            let table = value.is_table().then(|| value.table());
            let makes = table.as_ref().map_or(value, |table| table.need("makes"));
            let facing =
                table.and_then(|table| table.get("facing")).map_or(BARE.facing, |way| way.word("direction"));
            let odds = chains.read(makes);
            if odds.outcomes().count() > 1 {
                makes.complain("a room leaves nothing to chance", Some("take out the odds"));
            }
            let character =
                key.parse().ok().filter(|&symbol: &char| symbol != '\'' && !symbol.is_whitespace());
            if character.is_none() {
                value.complain_of_key(
                    format!("`{key}` cannot be a symbol"),
                    Some("use one character other than `'`"),
                );
            }
            let made = odds.outcomes().next()?;
            Some((character?, Symbol { tile: made.tile.unwrap_or_default(), thing: made.thing, facing }))
        };
        Self(
            [(FLOOR, BARE)]
                .into_iter()
                .chain(pack.section("legend", problems).entries().filter_map(entry))
                .collect(),
        )
    }

    pub fn knows(&self, character: char) -> bool {
        self.0.contains_key(&character)
    }

    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.0.keys().copied()
    }

    pub fn has_tag(&self, character: char, tag: &str, pack: &Pack) -> bool {
        self.symbol(character).thing.is_some_and(|kind| pack.rules[kind].tags & pack.names.tag(tag) != 0)
    }

    /// An unknown character is bare floor.
    pub fn symbol(&self, character: char) -> Symbol {
        self.0.get(&character).copied().unwrap_or(BARE)
    }
}
