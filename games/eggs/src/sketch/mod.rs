//! A sketch of a room with time left out, in which only the deeds that change it are searched.
//!
//! Whatever the real game does on a timer happens here when the player chooses, so an egg never
//! hatches too soon and a raft is always caught. The [`Stance`] says what is made of monsters that
//! move. A plan from here is only advice, to be followed in the real simulation; but the generous
//! stance only ever helps the player, so what is impossible in it is impossible in the game.

mod board;
mod deeds;
mod ground;
mod nature;
mod search;
mod state;
mod survey;
mod tour;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use board::{Board, Distances, Pos};
use ground::{Ground, Mover};
use mattock_pack::Pack;
use mattock_sim::behaviour::{Behaviour, Power};
use mattock_sim::kind::{CounterId, Harm, Tags};
use mattock_sim::{Entity, Rules, TILE, Terrain, World, named};
use nature::{Known, Nature};
pub(crate) use search::{Aim, Finding};
pub(crate) use state::{Action, Deed, Layout, State};
use state::{Form, MOST_POWERS, MOST_THINGS, Thing};
pub(crate) use tour::Tour;

use crate::Room;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    /// A moving monster is harmless, and shields or waits to be shot wherever it could ever get to.
    Generous,
    /// It is not there at all.
    Plain,
    /// As plain, but every line of aim is deadly, so is all the ground that a woken hunter could
    /// reach, and a raft that will sink is used only once.
    Wary,
}

named! {
    /// A part of the rules that can be switched off, to see whether a room needs it.
    pub enum Need { BlockPushed = "block-pushed", EggPushed = "egg-pushed", Ride = "ride" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mode {
    pub stance: Stance,
    /// Things come to rest only on whole tiles, which leaves far fewer positions to search.
    pub whole_tiles: bool,
    pub without: Option<Need>,
}

impl Mode {
    pub const GENEROUS: Self = Self::new(Stance::Generous, false);

    pub const fn new(stance: Stance, whole_tiles: bool) -> Self {
        Self { stance, whole_tiles, without: None }
    }
}

#[derive(Clone, Copy)]
struct Heart {
    known: Known,
    at: Pos,
    shots: u8,
}

/// The tags by which an entity's part in the sketch is known.
struct Roles {
    movers: [Tags; Mover::TAGS.len()],
    /// All the tags of the first kind of each sort.
    bodies: [Tags; Mover::TAGS.len()],
    away: Tags,
}

/// What never changes in a room, as seen from one position of it.
pub(crate) struct Sketch<'a> {
    rules: &'a Rules,
    roles: Roles,
    natures: Vec<Nature>,
    blocks: usize,
    hearts: Vec<Heart>,
    chests: Vec<Pos>,
    doors: Vec<Pos>,
    burrows: Vec<Pos>,
    /// The counter that opens the doors.
    jewel: Option<CounterId>,
    shot: Option<(CounterId, Harm)>,
    powers: &'a [Power],
    /// For each power, the hearts to be taken first.
    locks: [u32; MOST_POWERS],
    one_afloat: bool,
    /// Each arrangement of tiles that has come up.
    grounds: RefCell<Vec<Rc<Ground>>>,
}

impl<'a> Sketch<'a> {
    /// None if the world is no room, or holds too much.
    pub fn of(world: &World, pack: &'a Pack) -> Option<Self> {
        let (rules, tag) = (&*pack.rules, |name| pack.names.tag(name));
        let Behaviour::Stepper(stepper) = &rules[world[world.hero?].kind].calm else { return None };
        let tagged =
            |tags: Tags| world.entities().filter(move |(_, entity)| rules[entity.born].tags & tags != 0);
        let places = |name| tagged(tag(name)).map(|(_, entity)| Pos::of(entity.pos)).collect::<Vec<_>>();
        let shot = stepper.shot.and_then(|shot| Some((shot.spends, rules[shot.makes].touch?.harm)));
        let heart = |(id, entity): (_, &Entity)| {
            let gift =
                rules[entity.kind].gives.iter().find(|gift| shot.is_some_and(|(spends, _)| spends == gift.0));
            Heart {
                known: Known::new(id, entity),
                at: Pos::of(entity.pos),
                shots: gift.map_or(0, |gift| gift.1 as u8),
            }
        };
        let things = tagged(tag("block")).chain(tagged(tag("monster") | tag("egg") | tag("raft")));
        let lock = |power: &Power| power.locked_by.map_or(0, |lock| world.amount(lock) as u32);
        let switches = rules.kinds().filter_map(|(_, kind)| kind.liquid?.one_at_a_time);
        let sketch = Self {
            rules,
            roles: Roles {
                movers: Mover::TAGS.map(tag),
                bodies: Mover::TAGS
                    .map(|name| rules.first_tagged(tag(name)).map_or(0, |kind| rules[kind].tags)),
                away: tag("away"),
            },
            natures: things
                .map(|(id, entity)| Nature::of(id, entity, rules, shot.map(|(_, harm)| harm)))
                .collect(),
            blocks: tagged(tag("block")).count(),
            hearts: tagged(tag("heart")).map(heart).collect(),
            chests: places("chest"),
            doors: places("exit"),
            burrows: places("burrow"),
            jewel: tagged(tag("exit"))
                .find_map(|(_, door)| Some(rules[door.born].reactions.first()?.conditions.first()?.0)),
            shot,
            powers: &stepper.powers,
            locks: std::array::from_fn(|power| stepper.powers.get(power).map_or(0, lock)),
            one_afloat: switches.into_iter().any(|switch| world.amount(switch) > 0),
            grounds: RefCell::default(),
        };
        let fits = world.terrain.width().max(world.terrain.height()) as usize <= Room::MAX_SIDE
            && sketch.natures.len() <= MOST_THINGS
            && sketch.hearts.len() <= u32::BITS as usize
            && sketch.powers.len() <= MOST_POWERS;
        (fits && stepper.gait.length == TILE / 2 && !sketch.doors.is_empty()).then_some(sketch)
    }

    /// The sketch's position for a later one of the same world, between two of the hero's steps.
    pub fn state_of(&self, world: &World, stance: Stance) -> State {
        let hero = world.hero.map(|hero| &world[hero]);
        let present = |known: &Known| Some(&world[known.id]).filter(|entity| known.is(entity));
        let hearts =
            self.hearts.iter().rfold(0, |all, heart| all << 1 | u32::from(present(&heart.known).is_some()));
        let amount = |counter| world.amount(counter).min(u8::MAX.into()) as u8;
        let mut layout = Layout {
            things: [Thing::default(); MOST_THINGS],
            hearts,
            ground: self.ground_for(&world.terrain),
            shots: self.shot.map_or(0, |(spends, _)| amount(spends)),
            uses: std::array::from_fn(|power| self.powers.get(power).map_or(0, |power| amount(power.spends))),
            jewel: self.jewel.is_some_and(|jewel| world.amount(jewel) > 0),
            riding: self
                .natures
                .iter()
                .position(|it| Some(it.known.id) == hero.and_then(|hero| hero.mount))
                .map(|at| at as u8),
        };
        for (thing, nature) in layout.things.iter_mut().zip(&self.natures) {
            if let Some(entity) = present(&nature.known) {
                *thing = self.thing_of(entity, nature, hearts != 0, stance);
            }
        }
        if layout.jewel {
            self.clear_creatures(&mut layout);
        }
        layout.things[..self.blocks].sort_unstable();
        // A rider counts as being at the last half tile that he passed.
        let lag = |raft: &Entity| raft.stride.dir.by(-((TILE - raft.stride.left) % (TILE / 2)));
        let at = hero
            .map(|hero| hero.mount.map_or(hero.destination(), |raft| world[raft].pos + lag(&world[raft])));
        State { layout, hero: at.map(Pos::of).unwrap_or_default() }
    }

    fn thing_of(&self, entity: &Entity, nature: &Nature, hearts_left: bool, stance: Stance) -> Thing {
        let (kind, at) = (&self.rules[entity.kind], Pos::of(entity.destination()));
        let is = |mover: Mover| kind.tags & self.roles.movers[mover as usize] != 0;
        let can_move = kind.is_monster();
        match () {
            () if is(Mover::Block) => Thing::new(Form::Block, at),
            () if is(Mover::Egg) => Thing::new(Form::Egg, at),
            () if is(Mover::Raft) && entity.stride.ticks > 0 => {
                Thing::new(Form::Raft, at.step(entity.stride.dir, -2))
            }
            () if is(Mover::Raft) => Thing::new(Form::Raft, at),
            () if kind.tags & self.roles.away != 0 => Thing::AWAY,
            () if can_move && nature.is_roaming(hearts_left) => Self::roamer(at, stance),
            () if self.shot.is_some_and(|(_, harm)| kind.is_open_to(&harm)) => Thing::new(Form::Standing, at),
            () => Thing::new(Form::Statue, at),
        }
    }

    /// Where it is matters only to the generous stance.
    fn roamer(at: Pos, stance: Stance) -> Thing {
        Thing::new(Form::Roaming, if stance == Stance::Generous { at } else { Pos::default() })
    }

    fn clear_creatures(&self, layout: &mut Layout) {
        layout.things[self.blocks..].fill(Thing::default());
        (layout.shots, layout.riding) = (0, None);
    }

    fn ground_for(&self, terrain: &Terrain) -> u16 {
        let mut grounds = self.grounds.borrow_mut();
        let known = grounds.iter().position(|ground| ground.terrain == *terrain);
        known.unwrap_or_else(|| {
            grounds.push(Rc::new(Ground::new(terrain.clone(), self.rules, &self.roles.bodies, self.powers)));
            grounds.len() - 1
        }) as u16
    }

    fn ground(&self, layout: &Layout) -> Rc<Ground> {
        self.grounds.borrow()[usize::from(layout.ground)].clone()
    }

    fn hearts_in(&self, layout: &Layout) -> impl Iterator<Item = (usize, &Heart)> {
        self.hearts.iter().enumerate().filter(move |(bit, _)| layout.hearts >> bit & 1 == 1)
    }

    /// Whether the wary stance could find a different plan from the plain one.
    pub fn has_cause_for_care(&self) -> bool {
        let is_sly = |it: &Nature| {
            it.threat == Some(nature::Threat::Hinders) || it.roams == nature::Roams::AfterLastHeart
        };
        self.natures.iter().any(is_sly)
            || self.grounds.borrow().iter().any(|ground| !(!ground.dry).is_empty())
    }
}
