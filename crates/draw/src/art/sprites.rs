//! Reading `[palette]` and `[sprites]`.

use std::collections::BTreeMap;

use mattock_pack::{Value, suggestion};
use mattock_sim::{Named, Pose, named};

use super::Frame;
use super::tiles::PARTS;
use crate::Colour;

const MAX_SIDE: usize = 512;

/// What follows a pose's name for a body that faces sideways, up and down.
pub(super) const TURNS: [&str; 3] = ["", "-up", "-down"];

named! {
    /// Which point of a frame sits on the same point of a body.
    pub(crate) enum Anchor { Bottom = "bottom", Top = "top", Centre = "centre" }
}

/// A run of frames in [`Art::frames`](super::Art).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Animation {
    pub first: u32,
    /// At least 1.
    pub count: u32,
    pub ticks: u32,
    pub once: bool,
    /// It is turned round for a body that faces left.
    pub mirrors: bool,
    pub anchor: Anchor,
    pub offset: (i32, i32),
}

impl Animation {
    /// The frame that shows this many ticks in.
    pub fn at(&self, time: u32) -> u32 {
        let step = time / self.ticks;
        self.first + if self.once { step.min(self.count - 1) } else { step % self.count }
    }

    /// For tiles and scenery, whose frames are variants.
    pub fn variant(&self, lot: u32) -> u32 {
        self.first + lot % self.count
    }
}

/// Every look's animations, by the names of their poses.
pub(crate) struct Looks<'a>(BTreeMap<&'a str, BTreeMap<&'a str, Animation>>);

impl<'a> Looks<'a> {
    pub fn read(sprites: Value<'a>, palette: &BTreeMap<char, Colour>, frames: &mut Vec<Frame>) -> Self {
        let turned: Vec<_> =
            Pose::ALL.iter().flat_map(|(name, _)| TURNS.map(|turn| format!("{name}{turn}"))).collect();
        let poses = || turned.iter().map(String::as_str).chain(PARTS).chain(["detail", "motion"]);
        let mut looks = BTreeMap::new();
        for (name, look) in sprites.entries() {
            let known = look
                .entries()
                .filter(|&(pose, value)| pose != "is" && value.find(pose, "pose", poses()).is_some());
            looks.insert(
                name,
                known.filter_map(|(pose, value)| Some((pose, animation(value, palette, frames)?))).collect(),
            );
        }
        let mut looks = Self(looks);
        for (name, look) in sprites.entries() {
            let lender = look
                .entries()
                .find(|(key, _)| *key == "is")
                .and_then(|(_, lender)| looks.named(lender))
                .cloned();
            let own = looks.0.entry(name).or_default();
            lender
                .into_iter()
                .flatten()
                .for_each(|(pose, animation)| _ = own.entry(pose).or_insert(animation));
        }
        looks
    }

    pub fn get(&self, look: &str) -> Option<&BTreeMap<&'a str, Animation>> {
        self.0.get(look)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.0.keys().copied()
    }

    /// The look that a value names.
    pub fn named(&self, name: Value<'_>) -> Option<&BTreeMap<&'a str, Animation>> {
        self.0.values().nth(name.choice("look", self.names())?)
    }

    /// The `idle` pose of the look that a value names.
    pub fn idle(&self, name: Value<'_>) -> Option<Animation> {
        let idle = self.named(name)?.get("idle").copied();
        if idle.is_none() {
            name.complain("this look has no `idle` pose", None);
        }
        idle
    }
}

pub(crate) fn read_palette(palette: Value<'_>) -> BTreeMap<char, Colour> {
    let entry = |(key, value): (&str, Value<'_>)| {
        let symbol =
            key.parse().ok().filter(|&symbol: &char| !"._".contains(symbol) && !symbol.is_whitespace());
        if symbol.is_none() {
            value.complain_of_key(
                format!("`{key}` cannot name a colour"),
                Some("use one character other than `.` or `_`"),
            );
        }
        let digits = value
            .as_text()?
            .strip_prefix('#')
            .filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()));
        let number = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok()).unwrap_or_else(|| {
            value.complain("this is not a colour", Some("write it as \"#rrggbb\""));
            0
        });
        let [_, red, green, blue] = number.to_be_bytes();
        Some((symbol?, Colour::rgb(red, green, blue)))
    };
    palette.entries().filter_map(entry).collect()
}

fn animation(
    value: Value<'_>,
    palette: &BTreeMap<char, Colour>,
    frames: &mut Vec<Frame>,
) -> Option<Animation> {
    let (table, first) = (value.table(), frames.len());
    let colour = |symbol| match symbol {
        '.' => Some(Colour::CLEAR),
        '_' => Some(Colour::ERASE),
        _ => palette.get(&symbol).copied(),
    };
    let explain = |symbol: char| {
        let known: Vec<_> = palette.keys().map(char::to_string).collect();
        (
            format!("`{symbol}` is not in the palette"),
            suggestion(&symbol.to_string(), known.iter().map(String::as_str)),
        )
    };
    for grid in table.need("frames").grids() {
        if grid.width.max(grid.height()) > MAX_SIDE {
            value.complain(format!("a frame is at most {MAX_SIDE} pixels each way"), None);
        }
        frames.push(Frame::new(grid.width, &grid.decode(value.problems(), colour, explain)));
    }
    let animation = Animation {
        first: first as u32,
        count: (frames.len() - first) as u32,
        ticks: table.get("ticks").map_or(8, |ticks| ticks.whole(1..=600) as u32),
        once: table.flag("once", false),
        mirrors: table.flag("mirror", true),
        anchor: table.get("anchor").map_or(Anchor::Bottom, |anchor| anchor.word("anchor")),
        offset: table
            .get("offset")
            .map_or((0, 0), |offset| offset.pair().map(|pixels| pixels.whole(-256..=256)).into()),
    };
    (animation.count > 0).then_some(animation)
}
