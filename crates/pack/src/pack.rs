//! A pack and its mods, merged and read.

use std::sync::Arc;

use mattock_sim::{KindId, Rules};

use crate::{Appearance, Chains, Files, Names, Node, Problems, Value, kinds};

/// The version of the pack format.
pub const FORMAT: i32 = 1;

/// Every section that some crate reads.
const SECTIONS: &[&str] = &[
    "damage-types",
    "counters",
    "templates",
    "tiles",
    "kinds",
    "odds", // here
    "legend",
    "areas",
    "layouts",
    "blocks", // levels
    "palette",
    "sprites",
    "particles",
    "scenery",
    "hud", // draw
    "sounds",
    "instruments",
    "music", // sound
    "campaign",
    "floors",
    "rooms",
    "mechanics",
    "sokoban", // the games
];

#[derive(Debug)]
pub struct Pack {
    /// The name of the game that it is, or extends.
    pub name: String,
    pub rules: Arc<Rules>,
    pub names: Names,
    /// One for each kind. No rule reads these.
    pub appearances: Vec<Appearance>,
    /// What reactions can say, by number.
    pub messages: Vec<String>,
    root: Node,
}

impl Pack {
    /// Reads a game's pack and then its mods, in order. None if a file is not even TOML.
    pub fn read(layers: &[Files], problems: &Problems) -> Option<Self> {
        let parsed: Vec<Vec<_>> = layers
            .iter()
            .map(|files| files.sources.iter().map(|source| Node::parse(source, problems)).collect())
            .collect();
        let mut merged: Option<(String, Node)> = None;
        for nodes in parsed {
            let mut nodes = nodes.into_iter().collect::<Option<Vec<_>>>()?.into_iter();
            let mut layer = nodes.next()?;
            let name = read_manifest(&mut layer, merged.as_ref().map(|(game, _)| game.as_str()), problems)?;
            for node in nodes {
                if let Some(expect) = Value::new(Some(&node), problems).peek("expect") {
                    expect.complain_of_key(
                        "this file is a scenario",
                        Some("move it into the pack's `scenarios` folder"),
                    );
                } else {
                    layer.join(node, problems);
                }
            }
            match &mut merged {
                Some((_, root)) => root.overlay(layer),
                None => merged = Some((name, layer)),
            }
        }
        merged.map(|(name, root)| Self::from_tree(name, root, problems))
    }

    /// This pack with more laid over it.
    pub fn with(&self, layer: Node, problems: &Problems) -> Self {
        let mut root = self.root.clone();
        root.overlay(layer);
        Self::from_tree(self.name.clone(), root, problems)
    }

    fn from_tree(name: String, root: Node, problems: &Problems) -> Self {
        Value::new(Some(&root), problems).table().allow(SECTIONS);
        let (rules, names, appearances, messages) = kinds::read_all(&root, problems);
        Self { name, rules: Arc::new(rules), names, appearances, messages, root }
    }

    /// A top-level table, which reads as empty if the pack has none.
    pub fn section<'a>(&'a self, name: &str, problems: &'a Problems) -> Value<'a> {
        debug_assert!(SECTIONS.contains(&name));
        section(&self.root, name, problems)
    }

    /// Notes that the pack as a whole lacks something.
    pub fn complain(&self, message: &str, help: Option<&str>, problems: &Problems) {
        problems.add(&self.root.place, message, help);
    }

    /// A reader for chains of odds on this level.
    pub fn chains<'a>(&'a self, level: u32, problems: &'a Problems) -> Chains<'a> {
        Chains::new(&self.names, self.section("odds", problems), level)
    }

    pub fn appearance(&self, kind: KindId) -> &Appearance {
        &self.appearances[kind.index()]
    }

    /// The first kind with a tag that a game cannot do without.
    pub fn role(&self, tag: &str, problems: &Problems) -> KindId {
        let tagged = self.rules.first_tagged(self.names.tag(tag));
        tagged.filter(|&kind| !self.rules.is_tile(kind)).unwrap_or_else(|| {
            self.complain(
                &format!("no kind has the tag `{tag}`"),
                Some("this game needs one that has"),
                problems,
            );
            KindId::EMPTY
        })
    }
}

pub(crate) fn section<'a>(root: &'a Node, name: &str, problems: &'a Problems) -> Value<'a> {
    let value = Value::new(root.get(name), problems);
    if value.is_removed() { Value::new(None, problems) } else { value }
}

/// Takes the manifest's own keys out of it, and returns the pack's name. None if it is not one that
/// can be read further.
fn read_manifest(layer: &mut Node, game: Option<&str>, problems: &Problems) -> Option<String> {
    let node = layer.split_off(&["format", "name", "extends"]);
    let manifest = Value::new(Some(&node), problems).table();
    let (format, name) = (manifest.need("format"), manifest.need("name").text());
    let mut readable = true;
    if format.whole(1..=i32::MAX) > FORMAT {
        format.complain(
            format!("this pack is in a newer format than {FORMAT}"),
            Some("update Mattock to use it"),
        );
        readable = false;
    }
    if let Some(game) = game {
        let extends = manifest.get("extends").unwrap_or_else(|| {
            let help = format!("add `extends = \"{game}\"`; a mod holds only what it changes");
            manifest.value().complain("this pack does not say which game it is a mod of", Some(&help));
            readable = false;
            Value::new(None, problems)
        });
        if let Some(other) = extends.as_text().filter(|&other| other != game) {
            extends.complain(format!("this mod is for `{other}`, not `{game}`"), None);
            readable = false;
        }
    }
    readable.then(|| name.to_owned())
}
