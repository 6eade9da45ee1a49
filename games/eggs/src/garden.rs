//! The game's tables: its pack, its floors and their rooms.

use std::sync::{Arc, LazyLock};

use mattock_pack::{Node, Pack, Problems, Report, Source, Value};
use mattock_sim::Rules;

use crate::room::Legend;
use crate::sokoban::Pieces;
use crate::{Mechanic, Room};

#[derive(Clone, Debug)]
pub struct Floor {
    pub name: String,
    pub title: String,
    pub scenery: String,
}

#[derive(Debug)]
pub struct Garden {
    pub pack: Arc<Pack>,
    pub floors: Vec<Floor>,
    /// In order of floor. A room's number is its place here, from 1.
    pub rooms: Vec<Room>,
    /// For generated rooms.
    pub mechanics: Vec<Mechanic>,
    pub(crate) legend: Legend,
    pub(crate) sokoban: Pieces,
    pub(crate) fingerprint: u64,
}

impl Garden {
    /// The game with no mods.
    pub fn shipped() -> Result<Arc<Self>, Report> {
        Problems::during(|problems| Self::read(Pack::read(&[crate::files()], problems)?.into(), problems))
    }

    pub fn read(pack: Arc<Pack>, problems: &Problems) -> Option<Arc<Self>> {
        let sceneries: Vec<_> = pack.section("scenery", problems).entries().map(|(name, _)| name).collect();
        let floor = |(name, value): (&str, Value<'_>)| {
            let table = value.table();
            let scenery = table.need("scenery").choice("scenery", sceneries.iter().copied());
            let (title, scenery) =
                (table.need("title").text().to_owned(), scenery.map_or("", |at| sceneries[at]));
            Floor { name: name.to_owned(), title, scenery: scenery.to_owned() }
        };
        let floors = pack.section("floors", problems).entries().map(floor).collect();
        let (legend, sokoban) = (Legend::read(&pack, problems), Pieces::read(&pack, problems));
        let fingerprint = Rules::fingerprint(&*pack.rules);
        let mut garden = Self {
            pack: pack.clone(),
            floors,
            rooms: Vec::new(),
            mechanics: Vec::new(),
            legend,
            sokoban: sokoban?,
            fingerprint,
        };
        garden.rooms = garden.rooms_in(pack.section("rooms", problems));
        garden.rooms.sort_by_key(|room| room.floor.unwrap_or(usize::MAX));
        let mechanics = pack.section("mechanics", problems).entries();
        garden.mechanics = mechanics.map(|(name, value)| Mechanic::read(name, value, &garden)).collect();
        Some(Arc::new(garden))
    }

    /// The sketch is known to only help the player under these rules, but a mod could give him more.
    pub(crate) fn has_shipped_rules(&self) -> bool {
        static SHIPPED: LazyLock<Option<u64>> = LazyLock::new(|| Some(Garden::shipped().ok()?.fingerprint));
        *SHIPPED == Some(self.fingerprint)
    }

    /// The rooms of a file that is not part of a pack, in its own order. There is at least one.
    pub fn read_rooms(&self, source: &Arc<Source>) -> Result<Vec<Room>, Report> {
        Problems::during(|problems| {
            let root = Node::parse(source, problems)?;
            let file = Value::new(Some(&root), problems).table();
            if let Some(extends) = file.value().peek("extends") {
                extends.complain_of_key("this file is a mod", Some("give its folder with --mod"));
                file.abandon();
                return None;
            }
            let section = file.need("rooms");
            let rooms = self.rooms_in(section);
            if rooms.is_empty() && problems.is_empty() {
                section.complain("there is no room here", Some("begin one with [rooms.NAME]"));
            }
            Some(rooms)
        })
    }

    fn rooms_in(&self, section: Value<'_>) -> Vec<Room> {
        section.entries().filter_map(|(name, value)| Room::read(name, value, self)).collect()
    }
}
