//! The least time that the rest of a room could take, if only walls were in the way.

use mattock_sim::behaviour::Behaviour;
use mattock_sim::reaction::Effect;
use mattock_sim::{Dir, World};
use rustc_hash::FxHashMap;

use super::ground::Mover;
use super::{Board, Distances, Pos, Sketch, State};

const NEVER: u32 = 1 << 20;

pub(crate) struct Tour {
    hearts: Vec<(Pos, Distances)>,
    /// With the steps from each to the nearest door.
    chests: Vec<(u32, Distances)>,
    doors: Distances,
    ticks_a_step: u32,
    /// The steps from a heart, by way of these others, to the end.
    known: FxHashMap<(usize, u32), u32>,
}

impl Sketch<'_> {
    pub fn tour(&self, world: &World) -> Tour {
        let ground = self.ground(&self.state_of(world, super::Stance::Plain).layout);
        let walls =
            Dir::EACH.iter().fold(!Board::default(), |all, &dir| all & *ground.stops(Mover::Hero, dir));
        let has_uses = |site: &&super::ground::Site| world.amount(self.powers[site.power].spends) > 0;
        let changeable = Board::of(ground.sites.iter().filter(has_uses).map(|site| Pos::of_cell(site.cell)));
        let open = !(walls & ground.dry & !changeable.cells_covered()).places_meeting();
        let to = |ends: &[Pos]| Distances::to(Board::of(ends.iter().copied()), &[open; 4], &open);
        let doors = to(&self.doors);

        let step = world.hero.map_or(0, |hero| match &self.rules[world[hero].kind].calm {
            Behaviour::Stepper(stepper) => stepper.gait.ticks,
            _ => 0,
        });
        let reactions =
            self.natures.iter().flat_map(|nature| &self.rules[world[nature.known.id].born].reactions);
        let pulls = reactions
            .filter_map(|on| if let Effect::Pull(gait) = on.effect { Some(gait.ticks) } else { None });
        // A hop to or from a raft can gain half a tile each way.
        let hop = (!(!ground.dry).is_empty()).then_some(step / 2);
        Tour {
            hearts: self.hearts.iter().map(|heart| (heart.at, to(&[heart.at]))).collect(),
            chests: self
                .chests
                .iter()
                .map(|&chest| (doors.at(chest).unwrap_or(NEVER), to(&[chest])))
                .collect(),
            doors,
            ticks_a_step: pulls.chain(hop).fold(step, Ord::min).into(),
            known: FxHashMap::default(),
        }
    }
}

impl Tour {
    pub fn least_ticks(&mut self, State { layout, hero }: State) -> u32 {
        let steps =
            if layout.jewel { self.doors.at(hero).unwrap_or(NEVER) } else { self.steps(hero, layout.hearts) };
        // A rider may be almost a step further on than his place says.
        steps.saturating_sub(layout.is_riding().into()) * self.ticks_a_step
    }

    fn steps(&mut self, from: Pos, hearts: u32) -> u32 {
        let by_chest = |(onward, to): &(u32, Distances)| to.at(from).unwrap_or(NEVER) + onward;
        if hearts == 0 {
            return self.chests.iter().map(by_chest).min().unwrap_or(NEVER).min(NEVER);
        }
        // Past a dozen hearts, a tour of only some of them is bound enough.
        let bits: Vec<_> = (0..self.hearts.len()).filter(|bit| hearts >> bit & 1 == 1).take(12).collect();
        let hearts = bits.iter().fold(0, |all, bit| all | 1 << bit);
        let by_heart = |bit: usize| {
            let (rest, at) = (hearts & !(1 << bit), self.hearts[bit].0);
            let onward = self.known.get(&(bit, rest)).copied().unwrap_or_else(|| {
                let onward = self.steps(at, rest);
                self.known.insert((bit, rest), onward);
                onward
            });
            self.hearts[bit].1.at(from).unwrap_or(NEVER) + onward
        };
        bits.iter().copied().map(by_heart).min().unwrap_or(NEVER).min(NEVER)
    }
}
