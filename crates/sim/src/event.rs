//! What happened in a tick. Sound, particles, scenarios and the death screen read these.

use crate::{Cause, Id, KindId, Vec2};

crate::named! {
    pub enum Happened {
        Spawned = "spawned",
        /// The event's kind is the new one.
        Became = "became",
        /// Began a step from above; the amount is 1 if it pushes something.
        Stepped = "stepped",
        Jumped = "jumped",
        /// The amount is the distance fallen.
        Landed = "landed",
        /// A loose thing rebounded; the amount is its speed.
        Bounced = "bounced",
        /// Took hold of a ledge or ladder.
        Gripped = "gripped",
        Pushed = "pushed",
        Lifted = "lifted",
        Thrown = "thrown",
        PutDown = "put-down",
        /// The event's kind is the weapon.
        Swung = "swung",
        Stomped = "stomped",
        /// Tried a tool with none left, or a step with no room.
        Fumbled = "fumbled",
        Alerted = "alerted",
        /// The amount is the damage.
        Hurt = "hurt",
        Stunned = "stunned",
        Died = "died",
        /// A thing or tile was destroyed.
        Broke = "broke",
        Exploded = "exploded",
        /// The amount is that of the first thing it gives.
        Collected = "collected",
        /// The amount is the number of a message.
        Said = "said",
        /// The hero left the level by this.
        Left = "left",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub what: Happened,
    /// Whom it happened to; none for a tile.
    pub id: Option<Id>,
    pub kind: KindId,
    pub at: Vec2,
    pub amount: i32,
    pub cause: Cause,
}
