//! What a game of puzzles offers, beyond being a [`Game`].

use mattock_sim::{Dir, Game, Input, Start, StartError, Vec2, World};

/// A game's puzzles, with help for them and a supply of more. The slow methods run on other threads.
pub trait Book: Send + Sync {
    /// There is at least one, and none is empty.
    fn chapters(&self) -> &[Chapter];

    fn open(&self, start: &Start) -> Result<Box<dyn Rewindable>, StartError>;

    /// What to do next in a world whose hero is between steps. It gives up when `keep_going` says no.
    fn hint(&self, world: &World, keep_going: &mut dyn FnMut() -> bool) -> Hint;

    /// What can be asked of an endless puzzle. With none, there are no endless puzzles.
    fn dials(&self) -> &[Dial];

    /// A new puzzle, if this seed gives one. `settings` has an index for each dial.
    fn invent(&self, seed: u64, settings: &[usize]) -> Option<Start>;
}

impl dyn Book {
    /// Every puzzle in order. Screens know a puzzle by its place here.
    pub(crate) fn puzzles(&self) -> impl Iterator<Item = (&Chapter, &Puzzle)> {
        self.chapters().iter().flat_map(|chapter| chapter.puzzles.iter().map(move |puzzle| (chapter, puzzle)))
    }
}

#[derive(Clone, Debug)]
pub struct Chapter {
    /// A plain collection is one chapter, with none.
    pub title: Option<String>,
    pub puzzles: Vec<Puzzle>,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Progress is stored under this, so it must outlast any reordering.
    pub id: String,
    pub title: String,
    /// Its `level` is the number that the player sees.
    pub start: Start,
}

/// One choice about endless puzzles, such as how hard they are.
#[derive(Clone, Debug)]
pub struct Dial {
    pub title: String,
    /// There is at least one.
    pub settings: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub enum Hint {
    /// A way to win.
    Next(Vec<Advice>),
    Lost,
    #[default]
    Unsure,
}

#[derive(Clone, Debug)]
pub struct Advice {
    /// The hero's centre as he begins it.
    pub at: Vec2,
    pub deed: Deed,
    /// For each tick that it takes; there is at least one.
    pub inputs: Vec<Input>,
}

#[derive(Clone, Copy, Debug)]
pub enum Deed {
    Walk(Dir),
    Push(Dir),
    Shoot(Dir),
    Power(Dir),
    Wait,
}

/// A game that can be copied, which is all that undo needs.
pub trait Rewindable: Game {
    fn copy(&self) -> Box<dyn Rewindable>;
}

impl<G: Game + Clone + 'static> Rewindable for G {
    fn copy(&self) -> Box<dyn Rewindable> {
        Box::new(self.clone())
    }
}
