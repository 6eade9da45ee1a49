//! One populating pass, as the pack declares it.

use mattock_pack::{Chains, Made, Pack, Value};
use mattock_sim::kind::Tags;
use mattock_sim::{Dice, KindId, Rules};
use serde::Serialize;

use super::shape::Shape;
use crate::cell_odds::CellOdds;
use crate::{Feature, RoomType};

/// The cells within so many columns and rows of any thing with a tag.
#[derive(Debug, Serialize)]
pub(super) struct Zone {
    pub tags: Tags,
    pub within: (i32, i32),
}

#[derive(Debug, Serialize)]
pub(super) struct Spot {
    pub shape: Shape,
    pub makes: CellOdds,
}

#[derive(Debug, Serialize)]
pub(crate) struct Pass {
    pub(super) stream: u64,
    /// Runs only on levels with this feature.
    pub(super) needs: Option<usize>,
    /// Rolls for a single cell, of the first spot that has any, rather than for every cell.
    pub(super) one: bool,
    /// Works inside solid tiles with these tags, rather than in empty cells.
    pub(super) inside: Option<Tags>,
    #[serde(skip)]
    accepted: Box<[bool; Rules::MAX_TILES]>,
    pub(super) from_row: i32,
    pub(super) not_in: Vec<RoomType>,
    pub(super) clear_of: Vec<Zone>,
    pub(super) near: Option<Zone>,
    pub(super) spots: Vec<Spot>,
    /// It may change which cells are solid or empty.
    pub(super) reshapes: bool,
}

impl Pass {
    pub fn read(
        name: &str,
        value: Value<'_>,
        pack: &Pack,
        chains: &Chains<'_>,
        features: &[Feature],
        room_types: &[String],
    ) -> Self {
        let (table, rules) = (value.table(), &pack.rules);
        let zone = |value: Value<'_>| {
            let table = value.table();
            let [columns, rows] = table.need("within").pair().map(|cells| cells.whole(0..=64));
            Zone { tags: pack.names.read_tags(table.need("tag")), within: (columns, rows) }
        };
        let spot = |value: Value<'_>| {
            let table = value.table();
            Spot { shape: Shape::read(table.need("shape")), makes: chains.read(table.need("makes")).into() }
        };
        let room_type = |name: Value<'_>| name.choice("room type", room_types.iter().map(String::as_str));
        let inside = table.get("in").map(|tags| pack.names.read_tags(tags));
        let accepts =
            |tile: KindId| rules.is_tile(tile) && inside.is_none_or(|tags| rules[tile].tags & tags != 0);
        let spots: Vec<_> = table.need("spots").list().map(spot).collect();
        let mut laid = spots.iter().flat_map(|spot| spot.makes.odds.outcomes()).filter_map(|made| made.tile);
        let reshapes =
            laid.any(|tile| inside.is_none() || !rules[tile].solid || rules[tile].support.is_some());
        drop(laid);
        Self {
            stream: Dice::key(&format!("pass {name}")),
            needs: table.get("needs").and_then(|name| {
                name.choice("feature", features.iter().map(|feature| feature.name.as_str()))
            }),
            one: table.flag("one", false),
            inside,
            accepted: Box::new(std::array::from_fn(|tile| accepts(KindId(tile as u16)))),
            from_row: table.get("from-row").map_or(1, |row| row.whole(1..=63)),
            not_in: table.list("not-in").filter_map(room_type).map(|index| RoomType(index as u16)).collect(),
            clear_of: table.list("clear-of").map(zone).collect(),
            near: table.get("near").map(zone),
            spots,
            reshapes,
        }
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Made> {
        self.spots.iter().flat_map(|spot| spot.makes.odds.outcomes())
    }

    /// Whether it works in this tile.
    #[inline]
    pub(super) fn accepts(&self, tile: u8) -> bool {
        self.accepted[usize::from(tile)]
    }
}
