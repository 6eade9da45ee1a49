//! What the hero's controller remembers between ticks.

use crate::{Input, Ticks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Free,
    Crouching,
    /// Has crawled over an edge, and will catch it.
    Lowering,
    Hanging,
    Climbing,
    /// These two are a stepper's, for the length of a step.
    Pushing,
    Casting,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pilot {
    pub stance: Stance,
    pub(crate) coyote: Ticks,
    pub(crate) jump_buffer: Ticks,
    /// Ticks into a held jump; zero once it is let go.
    pub(crate) rising_for: Ticks,
    /// Left the ground by jumping, rather than by walking off it.
    pub(crate) jumped: bool,
    /// Catches no ledge or ladder while this lasts.
    pub(crate) no_grip: Ticks,
    /// Ticks into a swing, from 1; zero if there is none.
    pub swing: Ticks,
    /// Counts down the follow-through of a throw.
    pub throwing: Ticks,
    /// Ticks spent standing and looking: down if positive, up if negative.
    pub looking: i16,
    /// For a stepper: what was pressed in the middle of a step.
    pub(crate) buffered: Input,
}
