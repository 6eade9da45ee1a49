//! A room: how it is read, written and set out.

mod legend;

use std::fmt::Write;

pub(crate) use legend::{FLOOR, Legend};
use mattock_pack::Value;
use mattock_sim::behaviour::Behaviour;
use mattock_sim::kind::CounterId;
use mattock_sim::reaction::Effect;
use mattock_sim::{Cell, Dice, KindId, OutsideLevel, Rules, Start, Terrain, World};

use crate::Garden;

/// The name of a room's text in an [`OutsideLevel`].
pub(crate) const NOTATION: &str = "room";
/// For missiles and embers.
const SPARE_ENTITIES: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub name: String,
    pub title: String,
    /// An index into the garden's floors.
    pub floor: Option<usize>,
    /// What the player is told.
    pub lesson: Option<String>,
    pub width: usize,
    /// Symbols of the legend, in reading order.
    pub cells: Vec<char>,
    /// Amounts for counters: its powers and its options.
    pub start: Vec<(CounterId, i32)>,
}

impl Room {
    /// Wall included. It fits on the screen, and a row of half tiles fits in a word.
    pub const MAX_SIDE: usize = 15;

    pub(crate) fn read(name: &str, value: Value<'_>, garden: &Garden) -> Option<Self> {
        let (table, pack, legend) = (value.table(), &garden.pack, &garden.legend);
        let floors = garden.floors.iter().map(|floor| floor.name.as_str());
        let mut room = Self {
            name: name.to_owned(),
            title: table.get("title").map_or(name, Value::text).to_owned(),
            floor: table.get("floor").and_then(|floor| floor.choice("floor", floors)),
            lesson: table.get("lesson").map(|lesson| lesson.text().to_owned()),
            width: 0,
            cells: Vec::new(),
            start: table.get("start").map_or(Vec::new(), |start| pack.names.read_amounts(start, &pack.rules)),
        };
        for (name, amount) in table.entries("start") {
            if pack
                .names
                .counters
                .get_index_of(name)
                .is_some_and(|slot| is_kept_by_the_game(slot, &pack.rules))
            {
                amount.complain_of_key(format!("the game counts `{name}` itself"), Some("take it out"));
            }
        }
        let map = table.need("map");
        let grid = map.grid(None)?;
        if grid.width.max(grid.height()) > Self::MAX_SIDE {
            map.complain(format!("a room is at most {} tiles each way, wall included", Self::MAX_SIDE), None);
            return None;
        }
        let explain = |symbol| {
            (
                format!("unknown symbol `{symbol}`"),
                format!("the symbols are {}", String::from_iter(legend.characters())),
            )
        };
        room.width = grid.width;
        room.cells = grid.decode(value.problems(), |symbol| legend.knows(symbol).then_some(symbol), explain);

        for (tag, what, is_alone) in
            [("hero", "hero", true), ("chest", "chest", false), ("exit", "door", false)]
        {
            let is_one = |symbol: &char| legend.has_tag(*symbol, tag, pack);
            let help = legend.characters().find(is_one).map(|symbol| format!("its symbol is `{symbol}`"));
            match room.cells.iter().filter(|symbol| is_one(symbol)).count() {
                0 => map.complain(format!("this room has no {what}"), help.as_deref()),
                2.. if is_alone => {
                    map.complain(format!("this room has more than one {what}"), help.as_deref())
                }
                _ => {}
            }
        }
        Some(room)
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.cells.chunks(self.width).map(String::from_iter)
    }

    /// Each thing that it starts with, in reading order.
    pub fn things(&self, garden: &Garden) -> impl Iterator<Item = (Cell, KindId)> {
        self.placed().filter_map(|(cell, symbol)| Some((cell, garden.legend.symbol(symbol).thing?)))
    }

    fn placed(&self) -> impl Iterator<Item = (Cell, char)> {
        (0..)
            .zip(&self.cells)
            .map(|(at, &symbol)| (Cell::new(at % self.width as i32, at / self.width as i32), symbol))
    }

    pub fn set_out(&self, garden: &Garden) -> World {
        let (rules, legend) = (&garden.pack.rules, &garden.legend);
        let mut terrain = Terrain::new(self.width as i32, (self.cells.len() / self.width) as i32);
        self.placed().for_each(|(cell, symbol)| terrain.set(cell, legend.symbol(symbol).tile));
        let mut things: Vec<_> = self.things(garden).collect();
        // The hero has the first turn, so that what watches him sees where he is now.
        things.sort_by_key(|&(_, kind)| !rules[kind].is_steered());

        let mut world = World::new(rules.clone(), terrain, things.len() + SPARE_ENTITIES, Dice::new(0));
        let mut sim = world.edit();
        self.start.iter().for_each(|&(counter, amount)| sim.counters[usize::from(counter.0)] = amount);
        for (cell, kind) in things {
            sim.place(
                kind,
                cell,
                legend.symbol(self.cells[cell.y as usize * self.width + cell.x as usize]).facing,
            );
        }
        world
    }

    /// As it would be written in a file, from which it reads back the same.
    pub fn to_toml(&self, garden: &Garden) -> String {
        use toml_writer::{ToTomlKey, ToTomlValue};
        let mut text = format!("[rooms.{}]\n", self.name.to_toml_key());
        let floor = self.floor.map(|floor| &garden.floors[floor].name);
        for (key, value) in [("floor", floor), ("title", Some(&self.title)), ("lesson", self.lesson.as_ref())]
        {
            value.inspect(|value| _ = writeln!(text, "{key} = {}", value.to_toml_value()));
        }
        for (counter, amount) in &self.start {
            _ = writeln!(
                text,
                "start.{} = {amount}",
                garden.pack.names.counters[usize::from(counter.0)].to_toml_key()
            );
        }
        format!("{text}map = '''\n{}'''\n", self.rows().map(|row| row + "\n").collect::<String>())
    }

    /// A start that carries the whole room, for one that is not in the pack.
    pub fn as_outside(&self, garden: &Garden, level: u32) -> Start {
        let outside = OutsideLevel {
            title: self.title.clone(),
            notation: NOTATION.to_owned(),
            text: self.to_toml(garden),
        };
        Start { outside: Some(outside), ..Start::new(0, level) }
    }
}

/// Scores, and whatever things count as they come and go.
fn is_kept_by_the_game(slot: usize, rules: &Rules) -> bool {
    let counter = CounterId(slot as u8);
    rules.kinds().any(|(_, kind)| {
        let scores = matches!(&kind.calm, Behaviour::Stepper(hero) if [hero.steps, hero.pushes].contains(&Some(counter)));
        scores || kind.reactions.iter().any(|on| matches!(on.effect, Effect::Count(counted, _) if counted == counter))
    })
}
