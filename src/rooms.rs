//! Which egg rooms a command works through.

use std::path::Path;
use std::sync::Arc;

use mattock_eggs::{Garden, Room};
use mattock_pack::read_text;
use mattock_sim::Start;

use crate::cli::RoomChoice;
use crate::failure::Failure;

pub fn is_room_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub enum Rooms {
    /// The game's own or a file's, each with its start.
    Drawn(Vec<(Room, Start)>),
}

impl Rooms {
    pub fn choose(garden: &Arc<Garden>, choice: &RoomChoice, level: Option<u32>) -> Result<Self, Failure> {
        let all: Vec<_> = match &choice.file {
            Some(file) => {
                let rooms = (1..).zip(garden.read_rooms(&read_text(file)?)?);
                rooms
                    .map(|(level, room)| (room.as_outside(garden, level), room))
                    .map(|(start, room)| (room, start))
                    .collect()
            }
            None => {
                (1..).zip(&garden.rooms).map(|(level, room)| (room.clone(), Start::new(0, level))).collect()
            }
        };
        let count = all.len();
        let chosen: Vec<_> =
            all.into_iter().filter(|(_, start)| level.is_none_or(|level| level == start.level)).collect();
        if chosen.is_empty() {
            return Err(Failure::input(format!("the rooms are numbered from 1 to {count}")));
        }
        Ok(Self::Drawn(chosen))
    }

    pub fn count(&self) -> u64 {
        match self {
            Self::Drawn(rooms) => rooms.len() as u64,
        }
    }

    pub fn get(&self, index: u64) -> Result<(Room, Start), Failure> {
        match self {
            Self::Drawn(rooms) => Ok(rooms[index as usize].clone()),
        }
    }
}
