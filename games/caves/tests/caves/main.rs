//! The game's tests, in one program so that they link once.

mod feel;
mod generation;
mod mistakes;
mod pinned;
mod properties;
mod renaming;
mod runs;
mod scenarios;

use std::sync::{Arc, LazyLock};

use mattock_caves::Campaign;
use mattock_pack::{Files, Pack, Problems, Report};
use mattock_sim::{Dice, Input};

static CAMPAIGN: LazyLock<Arc<Campaign>> =
    LazyLock::new(|| Campaign::shipped().unwrap_or_else(|report| panic!("{report}")));

fn load(layers: &[Files]) -> Result<Arc<Campaign>, Report> {
    Problems::during(|problems| Campaign::read(Pack::read(layers, problems)?.into(), problems))
}

/// The game with a one-file mod.
fn modded(text: &str) -> Result<Arc<Campaign>, Report> {
    let manifest = "format = 1\nname = 'test'\nextends = 'caves'";
    load(&[mattock_caves::files(), Files::from_texts([("pack.toml", manifest), ("mod.toml", text)])])
}

/// A careless player: any buttons, each combination held for up to half a second.
fn careless_inputs(seed: u64) -> impl Iterator<Item = Input> {
    let mut dice = Dice::new(seed);
    let burst = move || {
        let mut input = Input::from_bits_truncate(dice.draw() as u16);
        // Left to even odds he would mostly stand still, and blow himself up at once.
        let rare = Input::TOOL_1 | Input::TOOL_2 | Input::DOWN | Input::UP;
        input -= rare & Input::from_bits_truncate((dice.draw() | dice.draw()) as u16);
        input.set(Input::RIGHT, !input.contains(Input::LEFT) && dice.below(8) > 0);
        std::iter::repeat_n(input, 1 + dice.below(30) as usize)
    };
    std::iter::repeat_with(burst).flatten()
}
