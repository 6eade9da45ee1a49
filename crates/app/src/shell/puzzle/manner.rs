//! How a puzzle's hero is steered, which the controls and the words on screen follow.

use mattock_sim::behaviour::Behaviour;
use mattock_sim::{TILE, World};

use crate::shell::page::{Key, Page};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Manner {
    /// Steps of a whole tile are moves on a board: nothing hurries, and one too many can lose.
    pub is_board_game: bool,
    shoots: bool,
    has_powers: bool,
}

impl Manner {
    pub fn of(world: &World) -> Self {
        match world.hero.map(|hero| &world.rules()[world[hero].kind].calm) {
            Some(Behaviour::Stepper(stepper)) => Self {
                is_board_game: stepper.gait.length >= TILE,
                shoots: stepper.shot.is_some(),
                has_powers: !stepper.powers.is_empty(),
            },
            _ => Self::default(),
        }
    }

    /// The game's controls, less those that do nothing here.
    pub fn controls<'a>(self, page: &Page<'a>) -> Vec<Key<'a>> {
        let is_of_use = |(keys, _): &Key<'_>| match *keys {
            "{act}" => self.shoots,
            "{tool-1}" => self.has_powers,
            "{run}" => !self.is_board_game,
            _ => true,
        };
        page.controls().into_iter().filter(is_of_use).collect()
    }
}
