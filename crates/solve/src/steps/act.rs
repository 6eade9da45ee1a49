//! What a stepping hero can be told to do between two steps.

use std::fmt;

use mattock_sim::{Dir, Input, Status, Ticks, World};

/// Buttons are held this long and then let go for as long, so that a person could press them.
const PRESS: u32 = 4;
/// A hero who is dragged about for longer than this is not waited for.
const LONGEST: u32 = 1200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Act {
    Step(Dir),
    Shoot(Dir),
    Power(Dir),
    Wait(Ticks),
}

impl Act {
    /// What is held this many ticks into it.
    #[inline]
    pub fn input_at(self, ticks: u32) -> Input {
        match self {
            Self::Step(dir) if ticks < PRESS => dir.into(),
            Self::Shoot(dir) if ticks < PRESS => Input::ACT | dir.into(),
            Self::Power(dir) if ticks < PRESS => Input::TOOL_1 | dir.into(),
            _ => Input::empty(),
        }
    }

    /// Plays it until the hero listens again or the level ends, and returns how many ticks that took.
    pub fn play(self, world: &mut World) -> u32 {
        self.play_watching(world, |_, _| {})
    }

    /// Plays it, and shows each tick's input and what it led to.
    #[inline]
    pub fn play_watching(self, world: &mut World, mut watch: impl FnMut(Input, &World)) -> u32 {
        let least = if let Self::Wait(ticks) = self { ticks.into() } else { 2 * PRESS };
        let mut ticks = 0;
        while world.status == Status::Playing && (ticks < least || (!world.is_listening() && ticks < LONGEST))
        {
            let input = self.input_at(ticks);
            world.step(input);
            watch(input, world);
            ticks += 1;
        }
        ticks
    }
}

/// `l u r d` step, `*` and `!` before one of them shoot and use a power, and `(24)` waits 24 ticks.
impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |dir| match dir {
            Dir::Left => 'l',
            Dir::Up => 'u',
            Dir::Right => 'r',
            Dir::Down => 'd',
        };
        match *self {
            Self::Step(dir) => write!(f, "{}", letter(dir)),
            Self::Shoot(dir) => write!(f, "*{}", letter(dir)),
            Self::Power(dir) => write!(f, "!{}", letter(dir)),
            Self::Wait(ticks) => write!(f, "({ticks})"),
        }
    }
}
