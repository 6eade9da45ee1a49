//! Particles, floating numbers and messages.

use std::collections::VecDeque;

use mattock_pack::Layer;
use mattock_sim::{Dice, Fx, Span, Vec2, World};

use super::pixels;
use crate::Art;
use crate::art::{Animation, Burst, Origin};
use crate::scene::{Label, Scene, Sprite};

const MAX_PARTICLES: usize = 600;
const NUMBER_TICKS: i32 = 50;
const BANNER_TICKS: i32 = 210;
/// How far below its place a banner starts.
const BANNER_SLIDE: i32 = 40;

#[derive(Clone, Debug)]
struct Particle {
    animation: Animation,
    pos: Vec2,
    vel: Vec2,
    gravity: Fx,
    age: u32,
    lasts: u32,
}

#[derive(Clone, Debug)]
struct Number {
    prefix: String,
    amount: i32,
    at: (i32, i32),
    age: i32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Effects {
    particles: Vec<Particle>,
    numbers: Vec<Number>,
    messages: VecDeque<String>,
    message_age: i32,
}

impl Effects {
    /// `half_height` is that of the body that it comes from.
    pub fn burst(&mut self, burst: &Burst, centre: Vec2, half_height: Fx, dice: &mut Dice) {
        let rise = match burst.origin {
            Origin::Centre => 0,
            Origin::Feet => mattock_sim::PIXEL - half_height,
            Origin::Head => half_height + 6 * mattock_sim::PIXEL,
        };
        let mut jitter = |most: Fx| dice.within(Span { least: -most, most });
        for _ in 0..(burst.count as usize).min(MAX_PARTICLES - self.particles.len()) {
            self.particles.push(Particle {
                animation: burst.animation,
                pos: centre + Vec2::new(jitter(burst.spread), jitter(burst.spread) - rise),
                vel: burst.speed + Vec2::new(jitter(burst.scatter.x), jitter(burst.scatter.y)),
                gravity: burst.gravity,
                age: 0,
                lasts: ((burst.lasts.least + burst.lasts.most + jitter(burst.lasts.most - burst.lasts.least))
                    / 2) as u32,
            });
        }
    }

    /// Amounts that come in quick succession add up to one number.
    pub fn show_amount(&mut self, prefix: &str, amount: i32, at: Vec2) {
        let recent = self.numbers.pop_if(|last| last.prefix == prefix && last.age < NUMBER_TICKS / 2);
        let amount = recent.map_or(amount, |last| last.amount.saturating_add(amount));
        self.numbers.push(Number { prefix: prefix.to_owned(), amount, at: pixels(at), age: 0 });
    }

    pub fn say(&mut self, message: &str) {
        if self.messages.iter().all(|waiting| waiting != message) {
            self.messages.push_back(message.to_owned());
        }
    }

    pub fn advance(&mut self, world: &World) {
        let is_solid = |pos: Vec2| world.terrain.is_solid(world.rules(), pos.cell());
        self.particles.retain_mut(|particle| {
            let Particle { pos, vel, gravity, .. } = particle;
            if *gravity > 0 && !is_solid(*pos) {
                if is_solid(*pos + Vec2::new(vel.x, 0)) {
                    vel.x = -vel.x / 2;
                }
                if is_solid(*pos + *vel) {
                    *vel = Vec2::new(vel.x / 2, -vel.y / 3);
                }
            }
            *pos = *pos + *vel;
            vel.y += *gravity;
            particle.age += 1;
            particle.age < particle.lasts && world.terrain.get(particle.pos.cell()).is_some()
        });
        self.numbers.retain_mut(|number| {
            number.age += 1;
            number.age < NUMBER_TICKS
        });
        self.message_age += i32::from(!self.messages.is_empty());
        if self.message_age > BANNER_TICKS {
            self.messages.pop_front();
            self.message_age = 0;
        }
    }

    pub fn banner(&self) -> Option<(String, i32)> {
        let from_an_end = self.message_age.min(BANNER_TICKS - self.message_age);
        Some((self.messages.front()?.clone(), (BANNER_SLIDE - 4 * from_an_end).max(0)))
    }

    pub fn compose(&self, art: &Art, scene: &mut Scene) {
        scene.sprites.extend(self.particles.iter().map(|particle| {
            let (frame, (x, y)) = (particle.animation.at(particle.age), pixels(particle.pos));
            let size = art.frame(frame).size();
            let at = (x - size.0 / 2, y - size.1 / 2);
            Sprite {
                frame,
                at,
                size,
                layer: Layer::Front,
                mirrored: particle.vel.x < 0,
                flashing: false,
                glowing: false,
            }
        }));
        scene.labels.extend(self.numbers.iter().map(|number| Label {
            text: format!("{}{}", number.prefix, number.amount),
            at: (number.at.0, number.at.1 - 22 - (4 * number.age).isqrt()),
        }));
    }
}
