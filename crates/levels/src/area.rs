//! An area's tables, compiled for one of its levels.

use std::sync::Arc;

use mattock_pack::{Pack, Problems, Value};
use mattock_sim::{Dice, KindId, Rules};
use serde::Serialize;

use crate::features::Feature;
use crate::layouts::Catalogue;
use crate::legend::Legend;
use crate::masks::{Classes, MAX_SIDE};
use crate::plan::{RoomType, Walk};
use crate::populate::Pass;
use crate::{Layout, Level};

/// Serialising it gives just what decides a level, for a fingerprint.
#[derive(Debug, Serialize)]
pub struct Area {
    #[serde(skip)]
    pub name: String,
    /// Counted over the whole campaign, from 1.
    pub level: u32,
    /// The area's own first level.
    pub(crate) first_level: u32,
    /// Columns and rows of rooms, and of tiles in a room.
    pub rooms: (usize, usize),
    pub room_size: (usize, usize),
    pub(crate) frame: KindId,
    pub(crate) walk: Walk,
    pub features: Vec<Feature>,
    #[serde(skip)]
    pub room_types: Vec<String>,
    pub(crate) legend: Legend,
    pub(crate) catalogue: Catalogue,
    pub(crate) passes: Vec<Pass>,
    #[serde(skip)]
    pub(crate) rules: Arc<Rules>,
    #[serde(skip)]
    pub(crate) classes: Classes,
    /// The tags of the two doors.
    pub(crate) doors: [u64; 2],
}

impl Area {
    /// Reads `[areas.NAME]` once for each of its levels, since odds may depend on the level.
    pub fn read(pack: &Pack, name: &str, first_level: u32, problems: &Problems) -> Option<Vec<Self>> {
        let part = |section| {
            let found = pack.section(section, problems).entries().find(|(area, _)| *area == name);
            found.map_or(Value::new(None, problems), |(_, value)| value)
        };
        let table = part("areas").table();
        let levels = table.need("levels").whole(1..=99) as u32;
        let [columns, rows] = table.need("rooms").pair().map(|count| count.whole(2..=16) as usize);
        let [width, height] = table.need("room-size").pair().map(|side| side.whole(1..=31) as usize);
        if (columns * width).max(rows * height) + 2 > MAX_SIDE {
            let message = format!("a level can be at most {MAX_SIDE} tiles each way, frame included");
            table.need("rooms").complain(message, None);
            table.abandon();
            return None;
        }
        let frame = pack.names.read_tile(table.need("frame"));
        let doors = ["entrance", "exit"].map(|tag| {
            pack.role(tag, problems);
            pack.names.tags.get_index_of(tag).map_or(0, |bit| 1 << bit)
        });

        let read_level = |level| {
            let chains = pack.chains(level, problems);
            let mut room_types = RoomType::OF_EVERY_PLAN.map(str::to_owned).to_vec();
            let feature = |(name, value)| Feature::read(name, value, &chains, &mut room_types);
            let features: Vec<_> = table.entries("features").map(feature).collect();
            let legend = Legend::read(part("legend"), part("blocks"), pack, &chains);
            let pass = |(name, value)| Pass::read(name, value, pack, &chains, &features, &room_types);
            let mut area = Self {
                name: name.to_owned(),
                level,
                first_level,
                rooms: (columns, rows),
                room_size: (width, height),
                frame,
                walk: Walk::read(&table.need("walk").table(), &chains),
                passes: table.entries("populate").map(pass).collect(),
                features,
                room_types,
                legend,
                catalogue: Catalogue::default(),
                rules: pack.rules.clone(),
                classes: Classes::new(&pack.rules),
                doors,
            };
            area.catalogue = Catalogue::read(&area, table.value(), part("layouts"), part("blocks"));
            area
        };
        Some((first_level..first_level + levels).map(read_level).collect())
    }

    /// Notes each of an area's sections that is filed under a name which `[areas]` does not have.
    pub fn check_names(pack: &Pack, problems: &Problems) {
        let areas: Vec<&str> = pack.section("areas", problems).entries().map(|(name, _)| name).collect();
        for section in ["legend", "layouts", "blocks", "scenery"] {
            for (name, value) in pack.section(section, problems).entries() {
                value.find(name, "area", areas.iter().copied());
            }
        }
    }

    pub fn layouts(&self) -> &[Layout] {
        &self.catalogue.layouts
    }

    pub fn block_count(&self) -> usize {
        self.catalogue.blocks.len()
    }

    /// Whether any symbol or pass can put a thing of this kind in a level.
    pub fn can_place(&self, kind: KindId) -> bool {
        let of_symbols = self.legend.symbols.iter().flat_map(|symbol| symbol.makes.odds.outcomes());
        of_symbols.chain(self.passes.iter().flat_map(Pass::outcomes)).any(|made| made.thing == Some(kind))
    }

    /// The dice that every stream of a level comes from.
    pub(crate) fn dice(seed: u64, level: u32) -> Dice {
        Dice::new(seed).stream(level.into())
    }

    pub fn generate(&self, seed: u64) -> Level {
        let dice = Self::dice(seed, self.level);
        let mut level = self.build_rooms(self.plan(seed), dice);
        self.populate(&mut level, dice);
        level
    }
}

/// Keys of the generator's own streams. Features and passes are keyed by their names.
pub(crate) mod stream {
    pub const PATH: u64 = 1;
    pub const LAYOUTS: u64 = 2;
    pub const TILES: u64 = 3;
    pub const PLAY: u64 = 4;
}
