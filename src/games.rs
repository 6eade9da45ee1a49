//! The list of games, and loading one with its mods.

use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;
use mattock_caves::{Campaign, Caves};
use mattock_draw::Art;
use mattock_pack::{Files, Pack, Problems};
use mattock_sim::{Game, Start, StartError, named};
use mattock_sound::Bank;

use crate::failure::Failure;

named! {
    #[derive(ValueEnum)]
    pub enum GameName {
        /// A roguelike platformer of generated levels and chain reactions
        Caves = "caves",
    }
}

/// A game's tables.
#[derive(Clone)]
pub struct Content {
    pub campaign: Arc<Campaign>,
}

impl Content {
    pub fn load(name: GameName, mods: &[PathBuf]) -> Result<Self, Failure> {
        let mut layers = vec![match name {
            GameName::Caves => mattock_caves::files(),
        }];
        for folder in mods {
            layers.push(Files::from_folder(folder)?);
        }
        Ok(Problems::during(|problems| {
            let pack = Arc::new(Pack::read(&layers, problems)?);
            let campaign = Campaign::read(pack.clone(), problems);
            // A mod's mistakes are all reported together, even by a command that shows nothing.
            if !mods.is_empty() {
                read_media(&pack, problems);
            }
            Some(Self { campaign: campaign? })
        })?)
    }

    pub fn pack(&self) -> &Arc<Pack> {
        &self.campaign.pack
    }

    pub fn start(&self, start: &Start) -> Result<Box<dyn Game>, StartError> {
        Ok(Box::new(Caves::new(self.campaign.clone(), start)?))
    }
}

fn read_media(pack: &Arc<Pack>, problems: &Problems) -> (Arc<Art>, Bank) {
    (Art::read(pack, problems), Bank::read(pack, problems))
}

/// A pack's pictures and sounds.
pub fn media(pack: &Arc<Pack>) -> Result<(Arc<Art>, Bank), Failure> {
    Ok(Problems::during(|problems| Some(read_media(pack, problems)))?)
}
