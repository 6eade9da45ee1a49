//! Entities as sprites: which frame each shows, and where.

use mattock_pack::Layer;
use mattock_sim::behaviour::Behaviour;
use mattock_sim::reaction::Trigger;
use mattock_sim::{Dir, Entity, Event, Flags, Happened, Id, PIXEL, Pose, Status, TILE, Vec2, World};

use super::pixels;
use crate::Art;
use crate::art::{Anchor, Animation};
use crate::scene::{Beam, Light, Scene, Sprite};

const FLASH_TICKS: u32 = 6;
/// In pixels.
const BULKY: i32 = 12;
const RIDING_HEIGHT: i32 = 5;
const SQUASH_TICKS: u32 = 8;

/// What the view remembers of an entity.
#[derive(Clone, Copy, Debug, Default)]
struct Memory {
    /// What it is showing, and since which tick.
    playing: Option<(Animation, u32)>,
    flash_until: u32,
    squash_until: u32,
    /// Pixels wider, or if negative taller, at the start of a squash.
    squash: i32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Figures(Vec<Memory>);

impl Figures {
    fn memory(&mut self, id: Id) -> &mut Memory {
        if self.0.len() <= id.index() {
            self.0.resize(id.index() + 1, Memory::default());
        }
        &mut self.0[id.index()]
    }

    pub fn notice(&mut self, event: &Event, world: &World) {
        let Some(id) = event.id else { return };
        let (memory, alive) = (self.memory(id), world.rules()[event.kind].is_monster());
        let mut squash = |pixels| (memory.squash, memory.squash_until) = (pixels, world.tick + SQUASH_TICKS);
        match event.what {
            Happened::Jumped => squash(-3),
            Happened::Landed if alive => {
                squash((2 + event.amount / TILE).min(5) * i32::from(event.amount > TILE / 2))
            }
            Happened::Hurt => memory.flash_until = world.tick + FLASH_TICKS,
            Happened::Spawned | Happened::Became => *memory = Memory::default(),
            _ => {}
        }
    }

    pub fn advance(&mut self, world: &World, art: &Art) {
        for (id, entity) in world.entities() {
            let (wanted, memory) =
                (art.animation(entity.look, world.pose(id), entity.facing), self.memory(id));
            if memory.playing.map(|(animation, _)| animation) != wanted {
                memory.playing = wanted.map(|animation| (animation, world.tick));
            }
        }
    }

    pub fn is_flashing(&self, id: Id, world: &World) -> bool {
        self.0.get(id.index()).is_some_and(|memory| world.tick < memory.flash_until)
    }

    pub fn compose(&self, world: &World, art: &Art, scene: &mut Scene) {
        let swinger = world.hero.filter(|_| world.pilot.swing > 0);
        let others = world.entities().filter(|(id, _)| world.hero != Some(*id));
        // The hero comes last, so that he is in front of the rest of his layer.
        for (id, entity) in others.chain(world.entities().filter(|(id, _)| world.hero == Some(*id))) {
            let appearance = art.pack.appearance(entity.look);
            if appearance.light > 0 {
                scene.lights.push(Light { at: pixels(entity.pos), radius: appearance.light / PIXEL });
            }
            if let Some(&colour) = appearance.aim_colour.and_then(|name| art.palette.get(&name)) {
                scene.beams.extend(world.lines_of_aim(id).map(|(dir, rect)| Beam {
                    at: pixels(rect.min),
                    size: pixels(rect.max - rect.min),
                    dir,
                    colour,
                }));
            }
            let is_being_swung =
                swinger.is_some() && entity.holder == swinger && world.rules()[entity.kind].swing.is_some();
            scene.sprites.extend(self.sprite(id, world, art, scene.time).filter(|_| !is_being_swung));
        }
        if let Some(hero) = swinger
            && let Some(animation) = world
                .rules()
                .weapon_of(world, hero)
                .and_then(|weapon| art.animation(weapon, Pose::Swing, Dir::Right))
        {
            let frame = animation.at(swing_time(world));
            scene.sprites.push(Sprite {
                layer: Layer::Items,
                ..placed(art, &animation, frame, &world[hero], world[hero].facing == Dir::Left, 0)
            });
        }
        scene.sprites.extend(use_prompt(world, art));
    }

    /// `now` runs on while the world stands still.
    fn sprite(&self, id: Id, world: &World, art: &Art, now: u32) -> Option<Sprite> {
        let (entity, memory, pose) = (&world[id], self.0.get(id.index())?, world.pose(id));
        let ((animation, since), appearance) = (memory.playing?, art.pack.appearance(entity.look));
        let rolls = matches!(world.rules()[entity.kind].calm, Behaviour::Roller(_));
        let cycle = animation.count * animation.ticks;
        let time = match pose {
            Pose::Swing => swing_time(world),
            // These turn with the distance covered, so they stop when the thing does.
            Pose::Climb => (entity.pos.y / PIXEL) as u32 * 2,
            Pose::Run if rolls => (entity.pos.x / PIXEL) as u32 * cycle / (entity.half.x * 6 / PIXEL) as u32,
            // Things of one kind would otherwise glint and blink in step.
            Pose::Idle if !animation.once => now - since + u32::from(id.0) * 37,
            _ => world.tick - since,
        };
        let turns = animation.mirrors && appearance.layer != Layer::Back && !world.rules()[entity.kind].solid;
        let mirrored = turns && entity.facing == Dir::Left;
        let squash =
            memory.squash * memory.squash_until.saturating_sub(world.tick) as i32 / SQUASH_TICKS as i32;
        let blinking = world.hero == Some(id) && entity.grace % 10 >= 8 && !entity.is_limp();
        let mut sprite = Sprite {
            layer: appearance.layer,
            flashing: world.tick < memory.flash_until || blinking,
            glowing: appearance.layer == Layer::Front && appearance.light > 0,
            ..placed(art, &animation, animation.at(time), entity, mirrored, squash)
        };
        if entity.mount.is_some() {
            sprite.at.1 -= RIDING_HEIGHT;
        }
        // A load as big as its carrier would hide him, so it goes behind him and further out.
        if entity.holder.is_some_and(|holder| world[holder].held == Some(id)) && sprite.size.0 > BULKY {
            sprite.layer = Layer::Fixtures;
            sprite.at = (sprite.at.0 + 6 * entity.facing.sign(), sprite.at.1 - 2);
        }
        Some(sprite)
    }
}

fn swing_time(world: &World) -> u32 {
    world.pilot.swing.saturating_sub(2).into()
}

fn placed(
    art: &Art,
    animation: &Animation,
    frame: u32,
    body: &Entity,
    mirrored: bool,
    squash: i32,
) -> Sprite {
    let (width, height) = art.frame(frame).size();
    let size = ((width + 2 * squash).max(1), (height - squash).max(1));
    let edge = |y| pixels(Vec2::new(body.pos.x, y));
    let ((x, y), rise) = match animation.anchor {
        Anchor::Bottom => (edge(body.rect().max.y), size.1),
        Anchor::Top => (edge(body.rect().min.y), 0),
        Anchor::Centre => (edge(body.pos.y), size.1 / 2),
    };
    let at = (
        x - size.0 / 2 + if mirrored { -animation.offset.0 } else { animation.offset.0 },
        y - rise + animation.offset.1,
    );
    Sprite { frame, at, size, layer: Layer::Front, mirrored, flashing: false, glowing: false }
}

/// Shown over the hero while pressing up would do something.
fn use_prompt(world: &World, art: &Art) -> Option<Sprite> {
    let (hero, prompt) = (&world[world.hero?], art.hud.use_prompt?);
    let reach = hero.using_reach();
    let usable = |(_, thing): (Id, &Entity)| {
        thing.holder.is_none()
            && thing.rect().overlaps(reach)
            && world.rules().reacts_to(thing.kind, Trigger::Use)
    };
    let able = hero.is(Flags::GROUNDED) && !hero.is_limp() && world.status == Status::Playing;
    (able && world.entities().any(usable)).then(|| {
        let sprite = placed(art, &prompt, prompt.at(world.tick), hero, false, 0);
        Sprite { at: (sprite.at.0, sprite.at.1 - 34), glowing: true, ..sprite }
    })
}
