//! The camera. It works in whole pixels, so the hero never shivers against the scenery.

use mattock_sim::{Dice, Span, World};

use super::pixels;
use crate::{CELL, HEIGHT, HUD_HEIGHT, WIDTH};

/// How far the hero can stray from the middle before the view follows.
const SLACK: (i32, i32) = (2 * CELL, 3 * CELL / 2);
/// Looking up or down starts after a second, and pans this far, this many pixels a tick.
const LOOK_AFTER: i16 = 60;
const LOOK_REACH: i32 = 3 * CELL;
const LOOK_SPEED: i32 = 2;
/// Shake is kept in fractions of a pixel so that it can die away smoothly.
const SHAKE_STEPS: i32 = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Camera {
    centre: (i32, i32),
    look: i32,
    shake: i32,
    jolt: (i32, i32),
}

impl Camera {
    pub fn new(world: &World) -> Self {
        let (width, height) = level_size(world);
        Self {
            centre: world.hero.map_or((width / 2, height / 2), |hero| pixels(world[hero].pos)),
            ..Self::default()
        }
    }

    pub fn shake(&mut self, pixels: i32) {
        self.shake = self.shake.max(pixels * SHAKE_STEPS);
    }

    pub fn follow(&mut self, world: &World, dice: &mut Dice) {
        if let Some(hero) = world.hero {
            let (x, y) = pixels(world[hero].pos);
            self.centre = (
                self.centre.0.clamp(x - SLACK.0, x + SLACK.0),
                self.centre.1.clamp(y - SLACK.1, y + SLACK.1),
            );
        }
        let looking = world.pilot.looking;
        let wanted = if looking.abs() > LOOK_AFTER { LOOK_REACH * i32::from(looking.signum()) } else { 0 };
        let speed = if wanted == 0 { 2 * LOOK_SPEED } else { LOOK_SPEED };
        self.look = wanted.clamp(self.look - speed, self.look + speed);

        let reach = self.shake / SHAKE_STEPS;
        self.jolt = [reach / 2, reach].map(|most| dice.within(Span { least: -most, most })).into();
        self.shake = self.shake * 7 / 8;
    }

    /// The point of the level at the top left of the frame. A small level is centred.
    pub fn corner(&self, world: &World, zoom: i32) -> (i32, i32) {
        let (width, height) = level_size(world);
        let inside = |corner: i32, view: i32, level: i32| {
            if level < view { (level - view) / 2 } else { corner.clamp(0, level - view) }
        };
        let (wide, tall) = (WIDTH / zoom, (HEIGHT - HUD_HEIGHT) / zoom);
        let top = inside(inside(self.centre.1 - tall / 2, tall, height) + self.look, tall, height);
        (inside(self.centre.0 - wide / 2, wide, width) + self.jolt.0, top - HUD_HEIGHT / zoom + self.jolt.1)
    }
}

pub(super) fn level_size(world: &World) -> (i32, i32) {
    (world.terrain.width() * CELL, world.terrain.height() * CELL)
}
