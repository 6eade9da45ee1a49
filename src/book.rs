//! The egg game's puzzles, as the window lists, hints and invents them.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use mattock_app::{Advice, Book, Chapter, Deed, Dial, Hint, Puzzle, Rewindable};
use mattock_eggs::sokoban::Entry;
use mattock_eggs::{Difficulty, Eggs, Garden, Hinter, Room, generate};
use mattock_pack::read_text;
use mattock_sim::replay::Hash;
use mattock_sim::{Named, Rules, Start, StartError, World};
use mattock_solve::steps::Act;

use crate::failure::Failure;
use crate::games::read_puzzles;
use crate::rooms::is_room_file;

pub struct EggBook {
    garden: Arc<Garden>,
    chapters: Vec<Chapter>,
    dials: Vec<Dial>,
    hinter: Mutex<Hinter>,
}

impl EggBook {
    /// The game's own rooms, a floor to a chapter, and endless ones.
    pub fn of_pack(garden: &Arc<Garden>) -> Result<Self, Failure> {
        let numbered: Vec<(u32, &Room)> = (1..).zip(&garden.rooms).collect();
        let chapter = |rooms: &[(u32, &Room)]| Chapter {
            title: rooms[0].1.floor.map(|floor| garden.floors[floor].title.clone()),
            puzzles: rooms
                .iter()
                .map(|&(level, room)| puzzle(room.name.clone(), room, Start::new(0, level)))
                .collect(),
        };
        let chapters =
            numbered.chunk_by(|(_, one), (_, next)| one.floor == next.floor).map(chapter).collect();
        let book = Self::new(garden, chapters).ok_or_else(|| Failure::input("the pack has no rooms"))?;
        Ok(Self { dials: dials(garden), ..book })
    }

    /// A file of rooms, or a Sokoban collection.
    pub fn of_file(garden: &Arc<Garden>, file: &Path) -> Result<Self, Failure> {
        let puzzles = if is_room_file(file) { rooms_in(garden, file)? } else { boards_in(file)? };
        let none = || Failure::input(format!("{}: none of its puzzles can be played", file.display()));
        Self::new(garden, vec![Chapter { title: None, puzzles }]).ok_or_else(none)
    }

    fn new(garden: &Arc<Garden>, chapters: Vec<Chapter>) -> Option<Self> {
        chapters.first()?.puzzles.first()?;
        let hinter = Mutex::new(Hinter::new(garden.clone()));
        Some(Self { garden: garden.clone(), chapters, dials: Vec::new(), hinter })
    }

    pub fn starts(&self) -> impl Iterator<Item = &Start> {
        self.chapters.iter().flat_map(|chapter| &chapter.puzzles).map(|puzzle| &puzzle.start)
    }
}

fn puzzle(id: String, room: &Room, start: Start) -> Puzzle {
    Puzzle { id, title: room.title.clone(), start }
}

fn rooms_in(garden: &Garden, file: &Path) -> Result<Vec<Puzzle>, Failure> {
    let (rooms, stem) =
        (garden.read_rooms(&read_text(file)?)?, file.file_stem().unwrap_or_default().display());
    let listed = |(level, room): (u32, &Room)| {
        puzzle(format!("{stem}/{}", room.name), room, room.as_outside(garden, level))
    };
    Ok((1..).zip(&rooms).map(listed).collect())
}

/// The valid boards of a collection. The rest are reported, and keep their numbers.
fn boards_in(file: &Path) -> Result<Vec<Puzzle>, Failure> {
    let entries = read_puzzles(file)?;
    let (count, mut puzzles) = (entries.len(), Vec::new());
    for (level, Entry { title, line, board }) in (1..).zip(entries) {
        match board {
            Ok(board) => {
                let name = title.filter(|title| title.parse::<u32>().is_err());
                let heading = format!("{level}/{count}  {}", name.as_deref().unwrap_or_default());
                puzzles.push(Puzzle {
                    // Titles repeat and files get renamed, so a board is known by its layout.
                    id: format!("sokoban/{}", Hash(Rules::fingerprint(&board.to_string()))),
                    title: name.unwrap_or_else(|| format!("Puzzle {level}")),
                    start: board.as_outside(heading.trim_end().to_owned(), level),
                });
            }
            Err(why) => {
                _ = Failure::input(format!("{}:{line}: puzzle {level} is left out: {why}", file.display()))
                    .report()
            }
        }
    }
    Ok(puzzles)
}

fn dials(garden: &Garden) -> Vec<Dial> {
    if garden.mechanics.is_empty() {
        return Vec::new();
    }
    let mechanics = garden.mechanics.iter().map(|mechanic| mechanic.title.clone()).collect();
    let difficulties =
        Difficulty::ALL.iter().map(|(name, _)| name[..1].to_uppercase() + &name[1..]).collect();
    vec![
        Dial { title: "Mechanic".to_owned(), settings: mechanics },
        Dial { title: "Difficulty".to_owned(), settings: difficulties },
    ]
}

/// One step, or a run of waits.
fn advice(steps: &[mattock_eggs::Advice]) -> Advice {
    let mattock_eggs::Advice { at, act, pushes, .. } = steps[0];
    let inputs = steps.iter().flat_map(|step| (0..step.ticks).map(|tick| step.act.input_at(tick))).collect();
    let deed = match act {
        Act::Step(dir) if pushes => Deed::Push(dir),
        Act::Step(dir) => Deed::Walk(dir),
        Act::Shoot(dir) => Deed::Shoot(dir),
        Act::Power(dir) => Deed::Power(dir),
        Act::Wait(_) => Deed::Wait,
    };
    Advice { at, deed, inputs }
}

impl Book for EggBook {
    fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    fn open(&self, start: &Start) -> Result<Box<dyn Rewindable>, StartError> {
        Ok(Box::new(Eggs::new(self.garden.clone(), start)?))
    }

    fn hint(&self, world: &World, keep_going: &mut dyn FnMut() -> bool) -> Hint {
        match self.hinter.lock().unwrap_or_else(PoisonError::into_inner).hint(world, keep_going) {
            mattock_eggs::Hint::Next(steps) => {
                let both_wait = |a: &mattock_eggs::Advice, b: &mattock_eggs::Advice| {
                    matches!((a.act, b.act), (Act::Wait(_), Act::Wait(_)))
                };
                Hint::Next(steps.chunk_by(both_wait).map(advice).collect())
            }
            mattock_eggs::Hint::Lost => Hint::Lost,
            mattock_eggs::Hint::Unsure => Hint::Unsure,
        }
    }

    fn dials(&self) -> &[Dial] {
        &self.dials
    }

    fn invent(&self, seed: u64, settings: &[usize]) -> Option<Start> {
        let &[mechanic, difficulty] = settings else { return None };
        let room =
            generate(&self.garden, seed, &self.garden.mechanics[mechanic], Difficulty::ALL[difficulty].1)?;
        Some(room.as_outside(&self.garden, 1))
    }
}
