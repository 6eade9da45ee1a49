//! The pack's vocabulary. The simulation has only the numbers; these are the words for them.

use indexmap::IndexSet;
use mattock_sim::kind::{CounterId, DamageTypes, Tags};
use mattock_sim::{KindId, Rules};

use super::inherit::{Family, Sort};
use crate::Value;

/// The tile that every pack has.
pub(super) const EMPTY: &str = "empty";
const MAX_KINDS: usize = 4096;

/// Each set is in declaration order, which is what gives the numbers.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// Tiles first.
    pub kinds: IndexSet<String>,
    pub tile_count: usize,
    pub tags: IndexSet<String>,
    pub damage_types: IndexSet<String>,
    pub counters: IndexSet<String>,
}

fn declare(set: &mut IndexSet<String>, name: &str, value: Value<'_>, most: usize, what: &str) {
    if set.len() < most {
        set.insert(name.to_owned());
    } else if !set.contains(name) {
        value.complain(format!("a pack can have at most {most} {what}"), None);
    }
}

fn words(set: &IndexSet<String>) -> impl Iterator<Item = &str> + Clone {
    set.iter().map(String::as_str)
}

impl Names {
    pub(super) fn declare(family: &Family<'_>, damage_types: Value<'_>, counters: Value<'_>) -> Self {
        let mut names = Self { kinds: IndexSet::from([EMPTY.to_owned()]), ..Self::default() };
        for (name, value) in family.of_sort(Sort::Tile) {
            declare(&mut names.kinds, name, value, Rules::MAX_TILES, "tiles");
        }
        names.tile_count = names.kinds.len();
        for (name, value) in family.of_sort(Sort::Kind) {
            declare(&mut names.kinds, name, value, MAX_KINDS, "kinds");
        }
        for tag in family.members.values().filter_map(|(_, value)| value.peek("tags")).flat_map(Value::list) {
            declare(&mut names.tags, tag.text(), tag, Tags::BITS as usize, "tags");
        }
        for (name, meaning) in damage_types.entries() {
            meaning.text();
            declare(&mut names.damage_types, name, meaning, DamageTypes::BITS as usize, "damage types");
        }
        for (name, value) in counters.entries() {
            declare(&mut names.counters, name, value, Rules::MAX_COUNTERS, "counters");
        }
        names
    }

    pub fn of(&self, kind: KindId) -> &str {
        &self.kinds[kind.index()]
    }

    pub fn kind(&self, name: &str) -> Option<KindId> {
        self.kinds.get_index_of(name).map(|index| KindId(index as u16))
    }

    pub fn read_kind(&self, value: Value<'_>) -> Option<KindId> {
        self.find_kind(value, value.as_text()?)
    }

    /// A kind named by part of a value, or by its key.
    pub fn find_kind(&self, value: Value<'_>, name: &str) -> Option<KindId> {
        value.find(name, "kind", words(&self.kinds)).map(|index| KindId(index as u16))
    }

    pub fn read_tile(&self, value: Value<'_>) -> KindId {
        KindId(value.choice("tile", words(&self.kinds).take(self.tile_count)).unwrap_or(0) as u16)
    }

    /// One tag or a list of them.
    pub fn read_tags(&self, value: Value<'_>) -> Tags {
        value.list().filter_map(|tag| tag.choice("tag", words(&self.tags))).fold(0, |all, bit| all | 1 << bit)
    }

    /// One type or a list of them.
    pub fn read_damage_types(&self, value: Value<'_>) -> DamageTypes {
        let bit = |name: Value<'_>| name.choice("damage type", words(&self.damage_types));
        value.list().filter_map(bit).fold(0, |all, bit| all | 1 << bit)
    }

    pub fn read_counter(&self, value: Value<'_>) -> CounterId {
        value.as_text().map_or(CounterId(0), |name| self.find_counter(value, name))
    }

    /// Amounts for counters, by name.
    pub fn read_amounts(&self, amounts: Value<'_>, rules: &Rules) -> Vec<(CounterId, i32)> {
        let amount = |(name, amount): (&str, Value<'_>)| {
            let counter = self.find_counter(amount, name);
            let most = rules.counters.get(usize::from(counter.0)).map_or(i32::MAX, |counter| counter.most);
            (counter, amount.whole(0..=most))
        };
        amounts.entries().map(amount).collect()
    }

    /// The bit of a tag; none if no kind has it.
    pub fn tag(&self, name: &str) -> Tags {
        self.tags.get_index_of(name).map_or(0, |bit| 1 << bit)
    }

    /// A counter named by a value's key.
    pub fn find_counter(&self, value: Value<'_>, name: &str) -> CounterId {
        CounterId(value.find(name, "counter", words(&self.counters)).unwrap_or(0) as u8)
    }
}
