//! The buttons held during a tick.

use serde::Serialize;

use crate::Named;

bitflags::bitflags! {
    /// The buttons held during one tick: all that a player can say to the simulation.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
    pub struct Input: u16 {
        const LEFT = 1;
        const RIGHT = 1 << 1;
        const UP = 1 << 2;
        const DOWN = 1 << 3;
        const JUMP = 1 << 4;
        const ACT = 1 << 5;
        const RUN = 1 << 6;
        /// The game says what its two tools are.
        const TOOL_1 = 1 << 7;
        const TOOL_2 = 1 << 8;
    }
}

impl Named for Input {
    const ALL: &'static [(&'static str, Self)] = &[
        ("left", Self::LEFT),
        ("right", Self::RIGHT),
        ("up", Self::UP),
        ("down", Self::DOWN),
        ("jump", Self::JUMP),
        ("act", Self::ACT),
        ("run", Self::RUN),
        ("tool-1", Self::TOOL_1),
        ("tool-2", Self::TOOL_2),
    ];
}

impl Input {
    /// -1 for left, 1 for right, 0 for neither or both.
    pub fn dx(self) -> i32 {
        i32::from(self.contains(Self::RIGHT)) - i32::from(self.contains(Self::LEFT))
    }

    /// -1 for up, 1 for down, 0 for neither or both.
    pub fn dy(self) -> i32 {
        i32::from(self.contains(Self::DOWN)) - i32::from(self.contains(Self::UP))
    }
}
