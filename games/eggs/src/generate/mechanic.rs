//! What the rooms of one mechanic are made of.

use mattock_pack::Value;
use mattock_sim::Dir;
use mattock_sim::kind::CounterId;

use crate::{Garden, Need};

/// A symbol for each way that a line of it may be drawn, in the order of [`Dir::EACH`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke([char; 4]);

impl Stroke {
    pub fn going(self, dir: Dir) -> char {
        self.0[dir as usize]
    }
}

/// What makes a room one of its mechanic.
#[derive(Clone, Debug)]
pub(super) enum Point {
    Needs(Need),
    /// The name of a monster or power that changes the shortest solution.
    Matters(String),
}

#[derive(Clone, Debug)]
pub struct Mechanic {
    pub name: String,
    pub title: String,
    pub(super) floor: Option<usize>,
    pub(super) lesson: Option<String>,
    pub(super) point: Point,
    pub(super) start: Vec<(CounterId, i32)>,
    /// Drawn right across the room, between the hero and the chest.
    pub(super) moat: Option<Stroke>,
    /// What every room has, and what it may have more of.
    pub(super) pieces: Vec<char>,
    pub(super) extras: Vec<char>,
    pub(super) strokes: Vec<Stroke>,
}

impl Mechanic {
    pub(crate) fn read(name: &str, value: Value<'_>, garden: &Garden) -> Self {
        let (table, pack) = (value.table(), &garden.pack);
        let symbols = |value: Value<'_>| {
            let known = |symbol: &char| {
                let is_known = garden.legend.knows(*symbol);
                if !is_known {
                    value.complain(format!("unknown symbol `{symbol}`"), Some("add it to `[legend]`"));
                }
                is_known
            };
            value.text().chars().filter(known).collect::<Vec<_>>()
        };
        let stroke = |value: Value<'_>| match symbols(value)[..] {
            [one] => Some(Stroke([one; 4])),
            [right, left, up, down] => Some(Stroke([right, left, up, down])),
            _ => {
                value.complain("a stroke is one symbol, or four: for right, left, up and down", None);
                None
            }
        };
        let ingredients = || pack.names.kinds.iter().chain(&pack.names.counters).map(String::as_str);
        let point = match table.get("matters") {
            Some(what) => Point::Matters(
                what.choice("monster or power", ingredients()).map_or("", |_| what.text()).to_owned(),
            ),
            None => Point::Needs(table.need("needs").word("need")),
        };
        let (given, floors) = (table.need("pieces"), garden.floors.iter().map(|floor| floor.name.as_str()));
        let (pieces, extras) = (symbols(given), table.get("extras").map_or(Vec::new(), symbols));
        let heroes = |symbols: &[char]| {
            symbols.iter().filter(|&&symbol| garden.legend.has_tag(symbol, "hero", pack)).count()
        };
        if heroes(&pieces) != 1 || heroes(&extras) != 0 {
            given.complain("these must include the hero once, and `extras` must not", None);
        }
        Self {
            name: name.to_owned(),
            title: table.get("title").map_or(name, Value::text).to_owned(),
            floor: table.get("floor").and_then(|floor| floor.choice("floor", floors)),
            lesson: table.get("lesson").map(|lesson| lesson.text().to_owned()),
            point,
            start: table.get("start").map_or(Vec::new(), |start| pack.names.read_amounts(start, &pack.rules)),
            moat: table.get("moat").and_then(stroke),
            pieces,
            extras,
            strokes: table.list("strokes").filter_map(stroke).collect(),
        }
    }
}
