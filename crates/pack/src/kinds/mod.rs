//! Reading `[tiles]`, `[kinds]` and the `[templates]` that they inherit from.

mod appearance;
mod behaviours;
mod inherit;
mod names;
mod reactions;
mod traits;

use std::cell::RefCell;

pub use appearance::{Appearance, Cue, Layer};
use indexmap::IndexSet;
use mattock_sim::kind::Counter;
use mattock_sim::{Kind, Rules};
pub use names::Names;

use crate::pack::section;
use crate::{Chains, Node, Problems, Value};

/// What the readers of one kind's parts share.
struct Context<'a> {
    names: &'a Names,
    chains: Chains<'a>,
    messages: RefCell<IndexSet<String>>,
    sounds: Vec<&'a str>,
    particles: Vec<&'a str>,
    colours: Vec<&'a str>,
}

pub(crate) fn read_all(root: &Node, problems: &Problems) -> (Rules, Names, Vec<Appearance>, Vec<String>) {
    let section = |name| section(root, name, problems);
    let keys = |name| section(name).entries().map(|(key, _)| key).collect();
    let family = inherit::Family::new(section("templates"), section("tiles"), section("kinds"));
    let names = Names::declare(&family, section("damage-types"), section("counters"));
    let context = Context {
        names: &names,
        chains: Chains::new(&names, section("odds"), 0),
        messages: RefCell::default(),
        sounds: keys("sounds"),
        particles: keys("particles"),
        colours: keys("palette"),
    };
    context.chains.check_named();

    let (mut kinds, mut appearances) = (vec![Kind::default()], vec![Appearance::default()]);
    for name in names.kinds.iter().skip(1) {
        let heir = family.resolve(name);
        let table = Value::new(heir.traits.as_ref(), problems).table();
        let tags = heir.tags.iter().fold(0, |all, &tags| all | names.read_tags(tags));
        kinds.push(Kind { tags, ..traits::read(&table, &context) });
        appearances.push(appearance::read(name, &heir, &table, &context));
    }
    // Nothing else would find a mistake in a template that has no heirs yet.
    for name in family.templates() {
        let heir = family.resolve(name);
        let table = Value::new(heir.traits.as_ref(), problems).table();
        traits::read(&table, &context);
        appearance::read(name, &heir, &table, &context);
    }

    let counter = |(_, value): (&str, Value<'_>)| {
        let table = value.table();
        let most = table.get("most").map_or(i32::MAX, |most| most.whole(1..=i32::MAX));
        Counter { start: table.get("start").map_or(0, |start| start.whole(0..=most)), most }
    };
    let counters = section("counters").entries().take(Rules::MAX_COUNTERS).map(counter).collect();
    let messages = context.messages.take().into_iter().collect();
    drop(context);
    (Rules::new(kinds, names.tile_count, counters), names, appearances, messages)
}
