//! Which egg rooms a command works through: the game's own, a file's, or generated ones.

use std::path::Path;

use mattock_eggs::{Difficulty, Garden, Mechanic, Room, generate};
use mattock_pack::{read_text, suggestion};
use mattock_sim::{Named, Start};

use crate::cli::{Levels, RoomChoice};
use crate::failure::Failure;

pub fn is_room_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub enum Rooms<'a> {
    /// Each with its start.
    Drawn(Vec<(Room, Start)>),
    /// With no mechanic, the seeds take each in turn.
    Generated {
        garden: &'a Garden,
        first: u64,
        count: u64,
        mechanic: Option<&'a Mechanic>,
        difficulty: Difficulty,
    },
}

impl<'a> Rooms<'a> {
    /// Generated ones, if anything that was asked speaks of them.
    pub fn choose(
        garden: &'a Garden,
        levels: &Levels,
        choice: &RoomChoice,
        count: Option<u64>,
    ) -> Result<Self, Failure> {
        if levels.seed.is_some()
            || count.is_some()
            || choice.mechanic.is_some()
            || choice.difficulty.is_some()
        {
            return Self::generated(garden, levels, choice, count.unwrap_or(1));
        }
        let all: Vec<_> = match &choice.file {
            Some(file) if !is_room_file(file) => {
                let help = "a file of egg rooms ends in .toml; for a Sokoban collection, use `solve`";
                return Err(Failure::input(format!("{}: {help}", file.display())));
            }
            Some(file) => {
                let rooms = (1..).zip(garden.read_rooms(&read_text(file)?)?);
                rooms.map(|(level, room)| (room.clone(), room.as_outside(garden, level))).collect()
            }
            None => {
                (1..).zip(&garden.rooms).map(|(level, room)| (room.clone(), Start::new(0, level))).collect()
            }
        };
        let none = Failure::input(format!("the rooms are numbered from 1 to {}", all.len()));
        let is_chosen = |(_, start): &(Room, Start)| levels.level.is_none_or(|level| level == start.level);
        Some(all.into_iter().filter(is_chosen).collect::<Vec<_>>())
            .filter(|rooms| !rooms.is_empty())
            .map(Self::Drawn)
            .ok_or(none)
    }

    pub fn generated(
        garden: &'a Garden,
        levels: &Levels,
        choice: &RoomChoice,
        count: u64,
    ) -> Result<Self, Failure> {
        if choice.file.is_some() {
            return Err(Failure::input(
                "--file gives rooms that are already drawn, so it cannot go with generating them",
            ));
        }
        let names = garden.mechanics.iter().map(|mechanic| mechanic.name.as_str());
        let find = |name: &String| {
            let unknown =
                || Failure::input(format!("unknown mechanic `{name}`; {}", suggestion(name, names.clone())));
            garden.mechanics.iter().find(|mechanic| mechanic.name == *name).ok_or_else(unknown)
        };
        let by_level = |level: u32| {
            Difficulty::ALL.get((level as usize).wrapping_sub(1)).map(|(_, difficulty)| *difficulty)
        };
        let difficulty = choice.difficulty.or(levels.level.map_or(Some(Difficulty::Medium), by_level));
        let difficulty = difficulty
            .ok_or_else(|| Failure::input("a generated room's --level is its difficulty: 1, 2 or 3"))?;
        let (first, mechanic) = (levels.first_seed(), choice.mechanic.as_ref().map(find).transpose()?);
        Ok(Self::Generated { garden, first, count, mechanic, difficulty })
    }

    /// A name for a file about one of them, which no other room's would have.
    pub fn file_stem(&self, room: &Room, start: &Start) -> String {
        let name: String =
            room.name.chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).take(100).collect();
        match self {
            Self::Drawn(_) => format!("eggs-{:02}-{name}", start.level),
            Self::Generated { .. } => format!("eggs-{name}"),
        }
    }

    /// The first index, which for generated rooms is a seed, and how many there are.
    pub fn range(&self) -> (u64, u64) {
        match *self {
            Self::Drawn(ref rooms) => (0, rooms.len() as u64),
            Self::Generated { first, count, .. } => (first, count),
        }
    }

    pub fn get(&self, index: u64) -> Result<(Room, Start), Failure> {
        match *self {
            Self::Drawn(ref rooms) => Ok(rooms[index as usize].clone()),
            Self::Generated { garden, mechanic, difficulty, .. } => {
                let in_turn = index
                    .checked_rem(garden.mechanics.len() as u64)
                    .map(|turn| &garden.mechanics[turn as usize]);
                let mechanic =
                    mechanic.or(in_turn).ok_or_else(|| Failure::input("the pack has no `[mechanics]`"))?;
                let room = generate(garden, index, mechanic, difficulty).ok_or_else(|| {
                    let (mechanic, difficulty) = (&mechanic.name, difficulty.name());
                    Failure::input(format!(
                        "seed {index}: no {difficulty} room of `{mechanic}` could be made and proved"
                    ))
                })?;
                let start = Start { seed: index, ..room.as_outside(garden, difficulty as u32 + 1) };
                Ok((room, start))
            }
        }
    }
}
