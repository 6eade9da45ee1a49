//! A generated level, and the world that it starts as.

use std::sync::Arc;

use mattock_sim::kind::Tags;
use mattock_sim::{Cell, Dice, Dir, KindId, Rules, Terrain, World};

use crate::Plan;

/// Room for what play adds: bombs, debris and unearthed treasure.
const SPARE_ENTITIES: usize = 192;

/// Something placed in a level. If it is tangible and its cell is solid, it is buried there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing {
    pub kind: KindId,
    pub cell: Cell,
    pub facing: Dir,
    pub(crate) tags: Tags,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub plan: Plan,
    /// For each room in reading order, an index into [`Area::layouts`](crate::Area::layouts).
    pub layouts: Vec<usize>,
    pub terrain: Terrain,
    pub things: Vec<Thing>,
    pub entrance: Cell,
    pub exit: Cell,
    pub(crate) play_dice: Dice,
}

impl Level {
    /// The world at tick 0, with a hero of this kind at the entrance, facing the way the path goes.
    pub fn into_world(self, rules: &Arc<Rules>, hero: KindId) -> World {
        let heading =
            self.plan.path.windows(2).map(|step| step[1].0 as i32 - step[0].0 as i32).find(|&dx| dx != 0);
        let mut world =
            World::new(rules.clone(), self.terrain, self.things.len() + SPARE_ENTITIES, self.play_dice);
        let mut sim = world.edit();
        sim.place(hero, self.entrance, Dir::towards(heading.unwrap_or(1)));
        for thing in &self.things {
            sim.place(thing.kind, thing.cell, thing.facing);
        }
        world
    }
}
