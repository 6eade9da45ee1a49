//! Reactions as data: on a trigger, do an effect.

use serde::Serialize;

use crate::kind::{CounterId, DamageTypes, Harm, Tags};
use crate::{Chance, Fx, Gait, KindId, Mood, Odds, Span, Vec2};

crate::named! {
    #[derive(Serialize)]
    pub enum Trigger {
        /// It was made, or became this kind.
        Start = "start",
        /// Its `timer` ran out, and starts again.
        Timer = "timer",
        /// The level's clock reached the reaction's `at`.
        Clock = "clock",
        /// Its `lifetime` ran out. It vanishes unless it becomes something.
        Expire = "expire",
        /// It has just begun, or a counter has changed.
        Count = "count",
        Touch = "touch",
        /// It came to lie wholly in liquid.
        Liquid = "liquid",
        /// The hero pressed up in front of it.
        Use = "use",
        Sense = "sense",
        Signal = "signal",
        /// It ran into something, or drifted to where the flow ends.
        Bump = "bump",
        Lift = "lift",
        Release = "release",
        /// It dug something out.
        Dig = "dig",
        Hurt = "hurt",
        /// A stun wore off.
        Recover = "recover",
        /// It was killed, broken or dug out.
        Death = "death",
        /// With no reaction to this, it breaks.
        SupportLost = "support-lost",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Reaction {
    pub trigger: Trigger,
    /// The other party must have one of these tags, if any are given.
    pub by: Tags,
    /// The harm must be of one of these types, if any are given.
    pub damage_types: DamageTypes,
    /// The other party must be at its very centre.
    pub centred: bool,
    pub mood: Option<Mood>,
    /// Each of these counters must be within its range.
    pub conditions: Vec<(CounterId, Span)>,
    /// The tick, for [`Trigger::Clock`].
    pub at: Option<u32>,
    pub chance: Chance,
    pub effect: Effect,
}

#[derive(Clone, Debug, Serialize)]
pub enum Effect {
    Spawn(Spawn),
    Become {
        kind: Odds<Option<KindId>>,
        speed: Option<Vec2>,
        keep_look: bool,
    },
    /// Becomes what it was made as, once there is room.
    Revert,
    /// Goes back to where it was made. If a thing with a tag of `covered_by` is there, it goes to the
    /// first free thing with a tag of `stand_ins`, or else is gone.
    Return {
        covered_by: Tags,
        stand_ins: Tags,
    },
    Explode(Blast),
    /// These two act on the other party.
    Hurt(Harm),
    Pull(Gait),
    Count(CounterId, i32),
    /// Cuts what is left of its lifetime to at most this.
    Fuse(Span),
    /// Sets off [`Trigger::Signal`] in everything within this distance.
    Signal(Fx),
    /// Shows the message with this number.
    Say(u16),
    Alert,
    /// Pays what it gives into the counters, and is gone.
    Collect,
    Break,
    Vanish,
    /// The hero leaves the level.
    Leave,
}

/// Vectors are written for a maker that faces right.
#[derive(Clone, Debug, Serialize)]
pub struct Spawn {
    pub kind: Odds<Option<KindId>>,
    pub count: Span,
    pub offset: Vec2,
    /// Made just out of the player's sight instead, on whichever side is further from the maker.
    pub off_screen: bool,
    /// Nothing is made while the last one made here still exists.
    pub one_at_a_time: bool,
    pub speed: Vec2,
    /// Up to this much is added to the speed, either way.
    pub scatter: Vec2,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Blast {
    pub radius: Fx,
    pub dig_power: u8,
    pub harm: Harm,
}
