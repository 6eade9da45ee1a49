//! Inheritance: a kind `is` another, with its own traits laid over that one's.

use indexmap::IndexMap;

use crate::{Node, Value};

const MAX_GENERATIONS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Template,
    Tile,
    Kind,
}

/// Every declaration, by name.
pub(super) struct Family<'a> {
    pub members: IndexMap<&'a str, (Sort, Value<'a>)>,
}

/// A kind with all that it inherits.
pub(super) struct Heir<'a> {
    pub traits: Option<Node>,
    /// Tags add up, where other lists replace.
    pub tags: Vec<Value<'a>>,
    /// Its own name and declaration, then its parent's, and so on.
    pub lineage: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Family<'a> {
    pub fn new(templates: Value<'a>, tiles: Value<'a>, kinds: Value<'a>) -> Self {
        let mut members = IndexMap::new();
        for (sort, section) in [(Sort::Template, templates), (Sort::Tile, tiles), (Sort::Kind, kinds)] {
            for (name, value) in section.entries() {
                let is_word = name.starts_with(|c: char| c.is_ascii_lowercase())
                    && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
                if !is_word {
                    let help = "start with a letter, and use only lower-case letters, digits and hyphens";
                    value.complain_of_key(format!("`{name}` cannot be the name of a kind"), Some(help));
                } else if name == super::names::EMPTY || members.contains_key(name) {
                    let help = "tiles, kinds and templates share one set of names";
                    value.complain_of_key(format!("the name `{name}` is taken"), Some(help));
                } else {
                    members.insert(name, (sort, value));
                }
            }
        }
        Self { members }
    }

    pub fn of_sort(&self, wanted: Sort) -> impl Iterator<Item = (&'a str, Value<'a>)> {
        self.members
            .iter()
            .filter(move |(_, (sort, _))| *sort == wanted)
            .map(|(name, (_, value))| (*name, *value))
    }

    pub fn templates(&self) -> impl Iterator<Item = &'a str> {
        self.of_sort(Sort::Template).map(|(name, _)| name)
    }

    pub fn resolve(&self, name: &str) -> Heir<'a> {
        let mut lineage: Vec<(&str, Value<'_>)> = Vec::new();
        let mut next = self.members.get_index_of(name);
        while let Some((&name, &(_, value))) = next.and_then(|index| self.members.get_index(index)) {
            lineage.push((name, value));
            let Some(parent) = value.peek("is") else { break };
            next = parent.choice("kind", self.members.keys().copied());
            if lineage.len() == MAX_GENERATIONS
                || lineage.iter().any(|(name, _)| self.members.get_index_of(name) == next)
            {
                parent.complain(
                    format!("`{name}` inherits from itself, or through over {MAX_GENERATIONS} parents"),
                    None,
                );
                break;
            }
        }
        let mut traits: Option<Node> = None;
        for mut node in lineage.iter().rev().filter_map(|(_, value)| value.node().cloned()) {
            match &mut traits {
                Some(inherited) if node.entries().is_some() => {
                    inherited.overlay(node.clone());
                    // A missing trait is the heir's to supply.
                    std::mem::swap(&mut inherited.key_place, &mut node.key_place);
                }
                _ => traits = Some(node),
            }
        }
        let tags = lineage.iter().filter_map(|(_, value)| value.peek("tags")).collect();
        Heir { traits, tags, lineage }
    }
}
