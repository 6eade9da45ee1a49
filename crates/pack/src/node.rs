//! A tree of TOML values that remember their places, and the one rule by which trees merge.

use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Place, Problems, Source};

#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) place: Place,
    /// Where its key was written; for the items of a list, the item itself.
    pub(crate) key_place: Place,
    pub(crate) data: Data,
    /// It took the place of another value.
    pub(crate) replaces: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Data {
    Text(Arc<str>),
    Number(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(IndexMap<String, Node>),
}

impl Node {
    /// None if the file is not TOML.
    pub fn parse(source: &Arc<Source>, problems: &Problems) -> Option<Self> {
        let place = Place::start_of(source);
        let (table, mut errors) = DeTable::parse_recoverable(&source.text);
        if errors.is_empty() {
            return Some(Self {
                data: table_data(table.get_ref(), source),
                key_place: place.clone(),
                place,
                replaces: false,
            });
        }
        // Only the first: the parser's guesses after it would send the author to lines that are fine.
        errors.sort_by_key(|error| error.span().map(|span| span.start));
        let place = Place { span: errors[0].span().unwrap_or_default(), ..place };
        problems.add(&place, format!("this is not valid TOML: {}", errors[0].message()), None);
        None
    }

    pub(crate) fn entries(&self) -> Option<&IndexMap<String, Self>> {
        if let Data::Table(entries) = &self.data { Some(entries) } else { None }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.entries()?.get(key)
    }

    /// Takes a key out of a table.
    pub fn take(&mut self, key: &str) -> Option<Self> {
        if let Data::Table(entries) = &mut self.data { entries.shift_remove(key) } else { None }
    }

    /// Moves these keys of a table into a table of their own.
    pub fn split_off(&mut self, keys: &[&str]) -> Self {
        let entries = keys.iter().filter_map(|&key| Some((key.to_owned(), self.take(key)?))).collect();
        Self {
            place: self.place.clone(),
            key_place: self.key_place.clone(),
            data: Data::Table(entries),
            replaces: false,
        }
    }

    /// Lays `over` on this: tables merge key by key, and anything else is replaced. So is a table
    /// under one that says what it `does`, since the old parameters would mean nothing to it.
    pub(crate) fn overlay(&mut self, over: Self) {
        self.merge(over, &|_, _| {});
    }

    /// Adds another file of the same pack, which may not say anything a second time.
    pub(crate) fn join(&mut self, other: Self, problems: &Problems) {
        self.merge(other, &|first, second| {
            let help = format!("it is also set at {}; keep one of them", first.key_place);
            problems.add(&second.key_place, "this is set twice in one pack", Some(&help));
        });
    }

    fn merge(&mut self, over: Self, replacing: &dyn Fn(&Self, &Self)) {
        match (&mut self.data, over.data) {
            (Data::Table(own), Data::Table(new)) if !new.contains_key("does") => {
                for (key, node) in new {
                    match own.get_mut(&key) {
                        Some(old) => old.merge(node, replacing),
                        None => drop(own.insert(key, node)),
                    }
                }
            }
            (_, data) => {
                let over = Self { data, place: over.place, key_place: over.key_place, replaces: true };
                replacing(self, &over);
                *self = over;
            }
        }
    }
}

fn table_data(table: &DeTable<'_>, source: &Arc<Source>) -> Data {
    let entries = table.iter().map(|(key, value)| {
        let key_place = Place { source: source.clone(), span: key.span() };
        (key.get_ref().to_string(), Node { key_place, ..convert(value, source) })
    });
    Data::Table(entries.collect())
}

fn convert(value: &Spanned<DeValue<'_>>, source: &Arc<Source>) -> Node {
    // A number that cannot be held becomes NaN, which is outside every range.
    let data = match value.get_ref() {
        DeValue::String(text) => Data::Text(text.as_ref().into()),
        DeValue::Datetime(date) => Data::Text(date.to_string().into()),
        DeValue::Integer(n) => {
            Data::Number(i64::from_str_radix(n.as_str(), n.radix()).map_or(f64::NAN, |n| n as f64))
        }
        DeValue::Float(n) => Data::Number(n.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(flag) => Data::Flag(*flag),
        DeValue::Array(items) => Data::List(items.iter().map(|item| convert(item, source)).collect()),
        DeValue::Table(table) => table_data(table, source),
    };
    let place = Place { source: source.clone(), span: value.span() };
    Node { key_place: place.clone(), place, data, replaces: false }
}
