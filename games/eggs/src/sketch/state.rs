//! A position of the sketch, and the actions that lead from one to another.

use mattock_sim::Dir;

use super::board::Pos;

pub(super) const MOST_THINGS: usize = 24;
pub(super) const MOST_POWERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Gone,
    Block,
    /// A monster that stays put: one that a shot makes an egg of, and one that it does not.
    Standing,
    Statue,
    /// A monster that is somewhere in the area round its place.
    Roaming,
    /// The same, for a wary search, which keeps out of that area.
    Hunting,
    Egg,
    /// At its place, or anywhere downstream of it.
    Raft,
    Away,
}

/// A form and a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Thing(u16);

impl Thing {
    pub const AWAY: Self = Self((Form::Away as u16) << 10);

    #[inline]
    pub fn new(form: Form, at: Pos) -> Self {
        Self((form as u16) << 10 | at.0 as u16 & 1023)
    }

    #[inline]
    pub fn form(self) -> Form {
        use Form::*;
        [Gone, Block, Standing, Statue, Roaming, Hunting, Egg, Raft, Away][usize::from(self.0 >> 10)]
    }

    #[inline]
    pub fn at(self) -> Pos {
        Pos((self.0 & 1023) as i16)
    }
}

/// All of a position but where the hero stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    /// Blocks come first, in order of place, since one is as good as another.
    pub(super) things: [Thing; MOST_THINGS],
    /// A bit for each that is still there.
    pub hearts: u32,
    pub(super) ground: u16,
    pub shots: u8,
    pub(super) uses: [u8; MOST_POWERS],
    pub(super) jewel: bool,
    /// The thing that the hero rides.
    pub(super) riding: Option<u8>,
}

impl Layout {
    pub fn is_riding(&self) -> bool {
        self.riding.is_some()
    }

    pub fn has_roamers(&self) -> bool {
        self.things.iter().any(|thing| thing.form() == Form::Roaming)
    }

    pub fn has_rafts(&self) -> bool {
        self.things.iter().any(|thing| thing.form() == Form::Raft)
    }

    #[inline]
    pub(super) fn with(mut self, slot: usize, thing: Thing) -> Self {
        self.things[slot] = thing;
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub layout: Layout,
    pub hero: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    /// Walks onto a heart or the open chest.
    Take,
    Leave,
    Push(Dir),
    Shoot(Dir),
    Power(Dir),
    Board(Dir),
    Land(Dir),
    /// Lets a thing drift, sink, hatch or come back.
    Await(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Action {
    pub deed: Deed,
    /// Where the hero does it from, and where that leaves him.
    pub spot: Pos,
    pub end: Pos,
}

impl Action {
    /// In halves, so that a tile's push, a shot and a ride each count two.
    pub fn halves(&self) -> u32 {
        match self.deed {
            Deed::Push(_) => self.spot.distance_to(self.end),
            Deed::Shoot(_) | Deed::Board(_) => 2,
            Deed::Take | Deed::Leave | Deed::Power(_) | Deed::Land(_) | Deed::Await(_) => 0,
        }
    }
}
