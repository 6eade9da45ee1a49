//! Typed reading of the tree.
//!
//! A wrong value is noted and read as a harmless default, so readers need no early returns and one
//! pass finds every mistake. What is built from a pack with problems is never played.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use mattock_sim::Named;

use crate::node::{Data, Node};
use crate::{Place, Problems, suggestion};

/// A value, or the gap where one was missing or wrong and has already been reported.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    node: Option<&'a Node>,
    problems: &'a Problems,
}

impl<'a> Value<'a> {
    pub fn new(node: Option<&'a Node>, problems: &'a Problems) -> Self {
        Self { node, problems }
    }

    pub fn problems(self) -> &'a Problems {
        self.problems
    }

    pub(crate) fn node(self) -> Option<&'a Node> {
        self.node
    }

    pub fn place(self) -> Option<&'a Place> {
        self.node.map(|node| &node.place)
    }

    /// Notes a problem with this value.
    pub fn complain(self, message: impl AsRef<str>, help: Option<&str>) {
        if let Some(node) = self.node {
            let place = if self.is_table() { &node.key_place } else { &node.place };
            self.problems.add(place, message, help);
        }
    }

    /// Notes a problem with the key that this value is under.
    pub fn complain_of_key(self, message: impl AsRef<str>, help: Option<&str>) {
        if let Some(node) = self.node {
            self.problems.add(&node.key_place, message, help);
        }
    }

    fn expected<T: Default>(self, what: &str) -> T {
        let found = match self.data() {
            Some(Data::Text(_)) => "text",
            Some(Data::Number(_)) => "a number",
            Some(Data::Flag(_)) => "true or false",
            Some(Data::List(_)) => "a list",
            Some(Data::Table(_)) | None => "a table",
        };
        self.complain(format!("expected {what}, but this is {found}"), None);
        T::default()
    }

    fn data(self) -> Option<&'a Data> {
        self.node.map(|node| &node.data)
    }

    fn child(self, node: &'a Node) -> Self {
        Self { node: Some(node), ..self }
    }

    pub fn is_table(self) -> bool {
        matches!(self.data(), Some(Data::Table(_)))
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self.data(), Some(Data::Number(_)))
    }

    pub fn is_list(self) -> bool {
        matches!(self.data(), Some(Data::List(_)))
    }

    /// `false` takes away whatever a parent or an earlier pack put there.
    pub(crate) fn is_removed(self) -> bool {
        matches!(self.data(), Some(Data::Flag(false)))
    }

    pub fn as_text(self) -> Option<&'a str> {
        if let Some(Data::Text(text)) = self.data() { Some(text) } else { self.expected("text in quotes") }
    }

    pub fn text(self) -> &'a str {
        self.as_text().unwrap_or_default()
    }

    pub fn flag(self) -> bool {
        if let Some(Data::Flag(flag)) = self.data() { *flag } else { self.expected("true or false") }
    }

    /// Always within the range, even after a problem.
    pub fn number(self, range: RangeInclusive<f64>) -> f64 {
        match self.data() {
            Some(Data::Number(number)) if range.contains(number) => return *number,
            Some(Data::Number(_)) => {
                self.complain(format!("this must be from {} to {}", range.start(), range.end()), None)
            }
            _ => self.expected("a number"),
        }
        1_f64.clamp(*range.start(), *range.end())
    }

    /// Always within the range, even after a problem.
    pub fn whole(self, range: RangeInclusive<i32>) -> i32 {
        let number = self.number(f64::from(*range.start())..=f64::from(*range.end()));
        if number.fract() != 0.0 {
            self.complain("this must be a whole number", None);
        }
        number as i32
    }

    /// The items of a list. Anything else is a list of one.
    pub fn list(self) -> impl Iterator<Item = Self> {
        let items = match self.node {
            Some(Node { data: Data::List(items), .. }) => items,
            Some(node) => std::slice::from_ref(node),
            None => &[],
        };
        items.iter().map(move |node| self.child(node))
    }

    /// Exactly two items, such as `[x, y]`.
    pub fn pair(self) -> [Self; 2] {
        if let Some(Data::List(items)) = self.data()
            && let [first, second] = &items[..]
        {
            return [self.child(first), self.child(second)];
        }
        self.complain("expected a pair, such as [1, 2]", None);
        [Self { node: None, ..self }; 2]
    }

    /// The entries of a table whose keys are the author's own names, less any set to `false`.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let entries = self.node.and_then(Node::entries).or_else(|| self.expected("a table"));
        let all = entries.into_iter().flatten().map(move |(key, node)| (key.as_str(), self.child(node)));
        let kept = all.clone().filter(|(_, value)| !value.is_removed());
        for (name, value) in
            all.filter(|(_, value)| value.is_removed() && value.node.is_some_and(|node| !node.replaces))
        {
            let help = suggestion(name, kept.clone().map(|(name, _)| name));
            value.complain_of_key(format!("there is no `{name}` here to remove"), Some(&help));
        }
        kept
    }

    /// One key of a table that is read in full elsewhere.
    pub fn peek(self, key: &str) -> Option<Self> {
        Some(self.child(self.node?.get(key)?)).filter(|value| !value.is_removed())
    }

    /// A table with fixed keys.
    pub fn table(self) -> Table<'a> {
        let value = if self.is_table() { self } else { Self { node: self.expected("a table"), ..self } };
        Table { value, asked: RefCell::default(), complete: true }
    }

    /// Which of some names this is. `what` is the noun for them.
    pub fn choice<'n>(self, what: &str, names: impl IntoIterator<Item = &'n str> + Clone) -> Option<usize> {
        self.find(self.as_text()?, what, names)
    }

    /// Looks up a word that is all or part of this value, or its key.
    pub fn find<'n>(
        self,
        word: &str,
        what: &str,
        names: impl IntoIterator<Item = &'n str> + Clone,
    ) -> Option<usize> {
        let found = names.clone().into_iter().position(|name| name == word);
        if let (None, Some(node)) = (found, self.node) {
            let is_key = node.key_place.source.text.get(node.key_place.span.clone()) == Some(word);
            let place = if is_key { node.key_place.clone() } else { node.place.narrowed_to(word) };
            self.problems.add(&place, format!("unknown {what} `{word}`"), Some(&suggestion(word, names)));
        }
        found
    }

    /// Looks up a word of an enum.
    pub fn find_word<T: Named>(self, word: &str, what: &str) -> Option<T> {
        self.find(word, what, T::ALL.iter().map(|(name, _)| *name)).map(|index| T::ALL[index].1)
    }

    pub fn as_word<T: Named>(self, what: &str) -> Option<T> {
        self.find_word(self.as_text()?, what)
    }

    pub fn word<T: Named>(self, what: &str) -> T {
        self.as_word(what).unwrap_or(T::ALL[0].1)
    }
}

/// A table being read. When it is dropped, each key that was never asked for is a problem.
pub struct Table<'a> {
    value: Value<'a>,
    asked: RefCell<Vec<&'static str>>,
    complete: bool,
}

impl<'a> Table<'a> {
    pub fn value(&self) -> Value<'a> {
        self.value
    }

    fn ask(&self, key: &'static str) -> Option<Value<'a>> {
        self.asked.borrow_mut().push(key);
        self.value.node?.get(key).map(|node| self.value.child(node))
    }

    /// A value that may be left out, or set to `false`.
    pub fn get(&self, key: &'static str) -> Option<Value<'a>> {
        self.ask(key).filter(|value| !value.is_removed())
    }

    pub fn need(&self, key: &'static str) -> Value<'a> {
        self.ask(key).unwrap_or_else(|| {
            self.value.complain(format!("`{key}` is missing here"), None);
            Value { node: None, ..self.value }
        })
    }

    pub fn flag(&self, key: &'static str, default: bool) -> bool {
        self.ask(key).map_or(default, Value::flag)
    }

    /// The items of a list that may be left out.
    pub fn list(&self, key: &'static str) -> impl Iterator<Item = Value<'a>> + use<'a> {
        self.get(key).into_iter().flat_map(Value::list)
    }

    /// The entries of a table that may be left out.
    pub fn entries(&self, key: &'static str) -> impl Iterator<Item = (&'a str, Value<'a>)> + use<'a> {
        self.get(key).into_iter().flat_map(Value::entries)
    }

    /// Accepts keys that are read elsewhere.
    pub fn allow(&self, keys: &[&'static str]) {
        self.asked.borrow_mut().extend(keys);
    }

    /// Stops here, for when an earlier mistake leaves it unknown which keys belong.
    pub fn abandon(mut self) {
        self.complete = false;
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        let asked = self.asked.borrow();
        let entries = self.value.node.and_then(Node::entries).filter(|_| self.complete);
        for (key, node) in entries.into_iter().flatten().filter(|(key, _)| !asked.contains(&key.as_str())) {
            let help = suggestion(key, asked.iter().copied());
            self.value.problems.add(&node.key_place, format!("unknown key `{key}`"), Some(&help));
        }
    }
}
