//! The one entity struct.

use serde::Serialize;

use crate::kind::DamageTypes;
use crate::{Cause, Dir, Fx, Kind, KindId, Rect, Ticks, Vec2};

/// An entity's slot. A slot that is vacated is not used again until the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(pub u16);

impl Id {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u16 {
        /// Removed from the world.
        const GONE = 1;
        const DEAD = 1 << 1;
        const GROUNDED = 1 << 2;
        /// Met a wall on its last move.
        const BLOCKED = 1 << 3;
        /// Fixed to a ceiling or wall.
        const CLINGING = 1 << 4;
        const SNARED = 1 << 5;
        /// Knocked off its feet: what happens next is blamed on the blow.
        const REELING = 1 << 6;
        /// Goes down through platforms.
        const DROPPING = 1 << 7;
        /// For its behaviour's own use: walking, hopping or rolling rather than waiting to.
        const UNDER_WAY = 1 << 8;
        /// Wholly in liquid.
        const WET = 1 << 9;
        /// Has yet to look at counters that have changed.
        const RECOUNT = 1 << 10;
    }
}

crate::named! {
    /// Which of its behaviours an entity follows.
    #[derive(Serialize)]
    pub enum Mood { Calm = "calm", Waking = "waking", Alert = "alert" }
}

/// What is left of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub dir: Dir,
    pub left: Fx,
    pub ticks: Ticks,
}

impl Stride {
    pub const NONE: Self = Self { dir: Dir::Right, left: 0, ticks: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entity {
    /// Its centre.
    pub pos: Vec2,
    /// Its centre when its last turn began.
    pub from: Vec2,
    pub vel: Vec2,
    pub stride: Stride,
    pub half: Vec2,
    /// Where it was made, and as what, whatever it has become since.
    pub home: Vec2,
    pub born: KindId,
    /// How far it has fallen without a break.
    pub fallen: Fx,
    /// The damage types that it is safe from while `grace` lasts.
    pub graced: DamageTypes,
    pub kind: KindId,
    /// The kind that it is drawn as.
    pub look: KindId,
    pub hp: i16,
    pub flags: Flags,
    pub facing: Dir,
    pub mood: Mood,
    /// Its behaviour's countdown.
    pub patience: Ticks,
    pub falling_for: Ticks,
    pub stun: Ticks,
    pub grace: Ticks,
    /// What is left of its lifetime; zero if it has none.
    pub fuse: Ticks,
    pub timer: Ticks,
    /// It makes no contact with `spared` while this lasts.
    pub sparing: Ticks,
    pub spared: Id,
    /// What holds it, or what it is stuck to.
    pub holder: Option<Id>,
    pub held: Option<Id>,
    /// The raft that it rides.
    pub mount: Option<Id>,
    /// What made it, or last set it going.
    pub cause: Cause,
}

impl Entity {
    #[inline]
    pub(crate) fn new(id: KindId, kind: &Kind, pos: Vec2, facing: Dir, cause: Cause) -> Self {
        Self {
            pos,
            from: pos,
            vel: Vec2::ZERO,
            stride: Stride::NONE,
            half: kind.half,
            home: pos,
            born: id,
            fallen: 0,
            graced: 0,
            kind: id,
            look: id,
            hp: kind.hp,
            flags: Flags::empty(),
            facing,
            mood: Mood::Calm,
            patience: 0,
            falling_for: 0,
            stun: 0,
            grace: 0,
            fuse: 0,
            timer: 0,
            sparing: 0,
            spared: Id(0),
            holder: None,
            held: None,
            mount: None,
            cause,
        }
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::around(self.pos, self.half)
    }

    /// Where it will be when its step is over.
    #[inline]
    pub fn destination(&self) -> Vec2 {
        self.pos + self.stride.dir.by(self.stride.left)
    }

    /// The ground that it is on, and that it is stepping onto.
    #[inline]
    pub(crate) fn claim(&self) -> Rect {
        self.rect().swept(self.destination() - self.pos)
    }

    /// What overlaps this is used when it presses up.
    pub fn using_reach(&self) -> Rect {
        Rect::around(self.pos, Vec2::new(self.half.x / 2, self.half.y))
    }

    /// Whether any of these flags is set.
    #[inline]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Stunned or dead.
    #[inline]
    pub fn is_limp(&self) -> bool {
        self.stun > 0 || self.is(Flags::DEAD)
    }

    #[inline]
    pub(crate) fn spares(&self, other: Id) -> bool {
        self.sparing > 0 && self.spared == other
    }

    #[inline]
    pub(crate) fn end_fall(&mut self) {
        self.fallen = 0;
        self.falling_for = 0;
    }
}
