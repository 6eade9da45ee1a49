//! An area's layouts and blocks, and which may be picked for what.

use mattock_pack::{Table, Value};
use mattock_sim::{Chance, Odds, named};
use serde::Serialize;

use crate::{Area, Room, RoomType};

named! {
    enum Opening { Top = "top", Bottom = "bottom" }
}

/// A grid of symbols, as indices into the legend.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Pattern {
    pub cells: Vec<u8>,
    pub width: usize,
    pub mirrors: bool,
    weight: u32,
}

impl Pattern {
    fn read(table: &Table<'_>, area: &Area, size: Option<(usize, usize)>) -> Self {
        let (grid, problems) = (table.need("grid").grid(size), table.value().problems());
        Self {
            cells: grid
                .as_ref()
                .map_or(Vec::new(), |grid| area.legend.decode(grid, size.is_none(), problems)),
            width: grid.map_or(1, |grid| grid.width),
            mirrors: table.flag("mirror", true),
            weight: table.get("weight").map_or(1, |weight| weight.whole(1..=10_000) as u32),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Layout {
    #[serde(skip)]
    pub name: String,
    pub types: Vec<RoomType>,
    pub(crate) pattern: Pattern,
    /// The cells that hold anchors, in reading order.
    pub(crate) anchors: Vec<usize>,
    open_top: bool,
    open_bottom: bool,
}

impl Layout {
    /// A spare opening in the roof does no harm, but one in the floor would be a way off the path.
    fn suits(&self, room: Room) -> bool {
        self.types.contains(&room.room_type) && self.open_top >= room.top && self.open_bottom == room.bottom
    }

    /// How many cells differ from another's, or from its mirror image if that is fewer.
    pub fn distance(&self, other: &Self) -> usize {
        let (own, theirs) = (&self.pattern.cells, &other.pattern);
        let mirrored = theirs.cells.chunks(theirs.width).flat_map(|row| row.iter().rev());
        let straight = own.iter().zip(&theirs.cells).filter(|(a, b)| a != b).count();
        straight.min(own.iter().zip(mirrored).filter(|(a, b)| a != b).count())
    }
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Catalogue {
    pub layouts: Vec<Layout>,
    pub blocks: Vec<Pattern>,
    /// For each room that a plan can ask for, the layouts that suit it.
    by_room: Vec<(Room, Odds<usize>)>,
    /// For each set, its blocks.
    pub by_set: Vec<Odds<usize>>,
}

impl Catalogue {
    pub fn read(area: &Area, declaration: Value<'_>, layouts: Value<'_>, blocks: Value<'_>) -> Self {
        let block = |(name, value): (&str, Value<'_>)| {
            let table = value.table();
            let set = table.need("set").choice("set", area.legend.sets.iter().map(String::as_str));
            (name.to_owned(), set, Pattern::read(&table, area, None))
        };
        let blocks: Vec<_> = blocks.entries().map(block).collect();
        let layouts: Vec<_> =
            layouts.entries().map(|(name, value)| read_layout(name, value, area, &blocks)).collect();

        let mut by_room = Vec::new();
        let of_features = area.features.iter().flat_map(|feature| feature.stacks.iter().flatten());
        for &room in Room::OF_EVERY_PLAN.iter().chain(of_features) {
            let suiting = layouts.iter().enumerate().filter(|(_, layout)| layout.suits(room));
            let weights: Vec<_> = suiting.map(|(index, layout)| (index, layout.pattern.weight)).collect();
            if weights.is_empty() {
                let open = [(room.top, "\"top\""), (room.bottom, "\"bottom\"")]
                    .map(|(open, name)| open.then_some(name));
                let open: Vec<_> = open.into_iter().flatten().collect();
                let wanted = format!(
                    "type = \"{}\" and open = [{}]",
                    area.room_types[room.room_type.index()],
                    open.join(", ")
                );
                declaration.complain(
                    format!("this area has no layout with {wanted}"),
                    Some("a plan can call for one"),
                );
            }
            by_room.push((room, by_weight(&weights)));
        }
        let set_odds = |set| {
            let members = blocks.iter().enumerate().filter(|(_, block)| block.1 == Some(set));
            by_weight(&members.map(|(index, block)| (index, block.2.weight)).collect::<Vec<_>>())
        };
        let by_set = (0..area.legend.sets.len()).map(set_odds).collect();
        Self { layouts, by_room, by_set, blocks: blocks.into_iter().map(|block| block.2).collect() }
    }

    pub fn layouts_for(&self, room: Room) -> &Odds<usize> {
        let found = self.by_room.iter().find(|(known, _)| *known == room);
        &found.expect("every room of a plan was catalogued").1
    }
}

fn by_weight(weights: &[(usize, u32)]) -> Odds<usize> {
    let total = weights.iter().fold(0_u32, |total, (_, weight)| total.saturating_add(*weight));
    let last = weights.last().map_or(0, |(index, _)| *index);
    Odds::new(weights.iter().map(|&(index, weight)| (Chance::of(weight, total), index)), last)
}

fn read_layout(
    name: &str,
    value: Value<'_>,
    area: &Area,
    blocks: &[(String, Option<usize>, Pattern)],
) -> Layout {
    let table = value.table();
    let room_type = |name: Value<'_>| name.choice("room type", area.room_types.iter().map(String::as_str));
    let types: Vec<_> =
        table.need("type").list().filter_map(room_type).map(|index| RoomType(index as u16)).collect();
    let open: Vec<Opening> = table.list("open").map(|side| side.word("opening")).collect();
    let pattern = Pattern::read(&table, area, Some(area.room_size));
    let symbols = || pattern.cells.iter().map(|&cell| &area.legend.symbols[usize::from(cell)]);
    let anchors: Vec<_> =
        symbols().enumerate().filter_map(|(at, symbol)| Some((at, symbol.anchors?))).collect();

    let (width, height) = area.room_size;
    let mut covered = vec![false; pattern.cells.len()];
    for &(at, set) in &anchors {
        for (name, _, block) in blocks.iter().filter(|block| block.1 == Some(set)) {
            let (right, bottom) = (at % width + block.width, at / width + block.cells.len() / block.width);
            if right > width || bottom > height {
                complain_of_cell(
                    &table,
                    at,
                    width,
                    &format!("the block `{name}` would stick out of the room here"),
                );
                break;
            }
            (at / width..bottom).for_each(|y| covered[y * width + at % width..y * width + right].fill(true));
        }
    }
    for ((door, tag), name) in
        [RoomType::ENTRANCE, RoomType::EXIT].into_iter().zip(area.doors).zip(["entrance", "exit"])
    {
        let is_door =
            |made: &mattock_pack::Made| made.thing.is_some_and(|kind| area.rules[kind].tags & tag != 0);
        let sure = symbols()
            .zip(&covered)
            .filter(|(symbol, covered)| !**covered && symbol.makes.odds.outcomes().all(is_door));
        if types.contains(&door) && !pattern.cells.is_empty() && sure.count() != 1 {
            let help = "it needs one symbol that always makes that door, and that no block can cover";
            value.complain(format!("this {name} layout does not have exactly one {name}"), Some(help));
        }
    }
    Layout {
        name: name.to_owned(),
        types,
        anchors: anchors.iter().map(|&(at, _)| at).collect(),
        pattern,
        open_top: open.contains(&Opening::Top),
        open_bottom: open.contains(&Opening::Bottom),
    }
}

fn complain_of_cell(layout: &Table<'_>, at: usize, width: usize, message: &str) {
    let Some(grid) = layout.need("grid").grid(None) else { return };
    let row = &grid.rows[at / width];
    let offset = row.text.char_indices().nth(at % width).map_or(0, |(offset, _)| offset);
    layout.value().problems().add(
        &row.place_at(offset),
        message,
        Some("an anchor is its block's top-left cell"),
    );
}
