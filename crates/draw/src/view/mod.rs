//! Everything about a game that is only for show. It has its own dice, so it cannot disturb a run.

mod camera;
mod effects;
mod figures;
mod fit;

use std::sync::Arc;

use camera::Camera;
use effects::Effects;
use figures::Figures;
use mattock_sim::{Dice, Event, Happened, Observation, PIXEL, Status, TILE, Ticks, Vec2, World};

use crate::scene::{Hud, Scene};
use crate::{Art, HEIGHT, SIDEBAR, WIDTH};

/// Nothing further than this from the hero shakes the view or stops the frame.
const FELT_WITHIN: i32 = 16 * TILE;

#[derive(Clone, Debug)]
pub struct View {
    art: Arc<Art>,
    /// The seed and number of the level being watched.
    level: (u64, u32),
    /// The level's clock, which stops when the hero dies or leaves.
    clock: u32,
    /// Ticks for which the picture has moved while the world has not.
    lingered: u32,
    zoom: i32,
    dice: Dice,
    camera: Camera,
    figures: Figures,
    effects: Effects,
}

/// The nearest whole pixel.
fn pixels(pos: Vec2) -> (i32, i32) {
    ((pos.x + PIXEL / 2).div_euclid(PIXEL), (pos.y + PIXEL / 2).div_euclid(PIXEL))
}

impl View {
    pub fn new(art: Arc<Art>, seen: &Observation<'_>) -> Self {
        let (mut figures, mut effects) = (Figures::default(), Effects::default());
        figures.advance(seen.world, &art);
        seen.messages.iter().for_each(|message| effects.say(message));
        Self {
            art,
            level: (seen.seed, seen.level),
            clock: seen.world.tick,
            lingered: 0,
            zoom: fit::zoom(seen),
            dice: Dice::new(seen.seed),
            camera: Camera::new(seen.world),
            figures,
            effects,
        }
    }

    /// Call after every tick. Returns for how many ticks a live game should hold this frame.
    pub fn follow(&mut self, seen: &Observation<'_>) -> Ticks {
        if self.level != (seen.seed, seen.level) {
            *self = Self::new(self.art.clone(), seen);
            return 0;
        }
        let world = seen.world;
        if world.status == Status::Playing {
            self.clock = world.tick;
        }
        self.effects.advance(world);
        let freeze = world.events().iter().map(|event| self.notice(event, world)).max();
        for (_, entity) in world.entities() {
            let rumble = self.art.pack.appearance(entity.look).rumble;
            if rumble > 0
                && (entity.vel != Vec2::ZERO || !world.rules()[entity.kind].solid)
                && is_felt(entity.pos, world)
            {
                self.camera.shake(rumble);
            }
        }
        self.figures.advance(world, &self.art);
        self.camera.follow(world, &mut self.dice);
        freeze.unwrap_or(0)
    }

    /// Call for a tick in which the world stands still: water runs, things blink and dust settles.
    pub fn linger(&mut self, world: &World) {
        self.lingered += 1;
        self.effects.advance(world);
        self.camera.follow(world, &mut self.dice);
    }

    /// Drops the level's opening messages, for a caller that shows them itself.
    pub fn hush(&mut self) {
        self.effects = Effects::default();
    }

    /// Enlarges the level, whether or not it then fits.
    pub fn close_in(&mut self) {
        self.zoom = self.zoom.max(2);
    }

    /// How many times the level is enlarged.
    pub fn zoom(&self) -> i32 {
        self.zoom
    }

    /// Whether the level leaves a [`SIDEBAR`] free on each side.
    pub fn has_sidebars(&self, world: &World) -> bool {
        fit::extent(world).0 * self.zoom <= WIDTH - 2 * SIDEBAR
    }

    fn notice(&mut self, event: &Event, world: &World) -> Ticks {
        self.figures.notice(event, world);
        if event.what == Happened::Said {
            self.effects.say(&self.art.pack.messages[event.amount as usize]);
        }
        let Some(cue) = self.art.pack.cue(event) else { return 0 };
        for burst in cue.particles.iter().filter_map(|name| self.art.bursts.get(name)) {
            self.effects.burst(burst, event.at, world.rules()[event.kind].half.y, &mut self.dice);
        }
        if let Some(prefix) = &cue.shows_amount {
            self.effects.show_amount(prefix, event.amount, event.at);
        }
        if !is_felt(event.at, world) {
            return 0;
        }
        self.camera.shake(cue.shake);
        cue.freeze
    }

    /// Where a point of the level is in the frame.
    pub fn on_screen(&self, world: &World, point: Vec2) -> (i32, i32) {
        let ((x, y), (left, top)) = (pixels(point), self.camera.corner(world, self.zoom));
        ((x - left) * self.zoom, (y - top) * self.zoom)
    }

    pub fn hero_on_screen(&self, world: &World) -> (i32, i32) {
        world.hero.map_or((WIDTH / 2, HEIGHT / 2), |hero| self.on_screen(world, world[hero].pos))
    }

    /// The scene that the player sees.
    pub fn compose(&self, seen: &Observation<'_>, scene: &mut Scene) {
        let world = seen.world;
        self.compose_level(seen, scene);
        (scene.size, scene.zoom) = ((WIDTH / self.zoom, HEIGHT / self.zoom), self.zoom);
        (scene.camera, scene.dark) = (self.camera.corner(world, self.zoom), seen.dark);
        scene.hud = world.hero.map(|hero| Hud {
            hp: world[hero].hp,
            wincing: self.figures.is_flashing(hero, world),
            counters: world.counters,
            seed: seen.seed,
            level: seen.level,
            title: seen.title.map(str::to_owned),
            tick: self.clock,
            banner: self.effects.banner(),
        });
    }

    /// The whole level, never dark.
    pub fn compose_map(&self, seen: &Observation<'_>, scene: &mut Scene) {
        self.compose_level(seen, scene);
        (scene.size, scene.zoom) = (camera::level_size(seen.world), 1);
        (scene.camera, scene.dark, scene.hud) = ((0, 0), false, None);
    }

    /// A frame in which the whole level fits a square. Returns how many times it must then be shrunk.
    pub(crate) fn compose_preview(
        &self,
        seen: &Observation<'_>,
        centre: (i32, i32),
        side: i32,
        scene: &mut Scene,
    ) -> i32 {
        self.compose_map(seen, scene);
        let ((width, height), extent) = (scene.size, fit::extent(seen.world));
        let (zoom, shrink) =
            (fit::zoom_within(seen.world, (side, side)), (extent.0.max(extent.1) - 1) / side + 1);
        let in_level = |length: i32| length * shrink / zoom;
        (scene.size, scene.zoom) = ((in_level(WIDTH), in_level(HEIGHT)), zoom);
        scene.camera = (width / 2 - in_level(centre.0), height / 2 - in_level(centre.1));
        shrink
    }

    fn compose_level(&self, seen: &Observation<'_>, scene: &mut Scene) {
        scene.terrain.clone_from(&seen.world.terrain);
        for (tile, _) in seen.world.rules().kinds().take(self.art.tiles.len()) {
            let shown = self.art.pack.shown_tile(tile, seen.world);
            if shown != tile {
                scene.terrain.replace_all(tile, shown);
            }
        }
        scene.time = seen.world.tick + self.lingered;
        scene.beams.clear();
        scene.scenery = self.art.scenery_of(seen.area);
        scene.salt = Dice::new(seen.seed).stream(seen.level.into()).draw() as u32;
        scene.sprites.clear();
        scene.lights.clear();
        scene.labels.clear();
        self.figures.compose(seen.world, &self.art, scene);
        self.effects.compose(&self.art, scene);
        scene.sprites.sort_by_key(|sprite| sprite.layer);
    }
}

fn is_felt(at: Vec2, world: &World) -> bool {
    world.hero.is_none_or(|hero| (world[hero].pos - at).is_within(FELT_WITHIN))
}
