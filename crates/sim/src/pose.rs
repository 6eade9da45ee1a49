//! What an entity is seen to be doing. Poses are read from the state and change nothing in it.

use crate::behaviour::{Behaviour, Course, Platformer, Stance};
use crate::{Entity, Flags, Id, Mood, Ticks, Vec2, World};

/// A fuse this short shows it.
const URGENT: Ticks = 75;

crate::named! {
    pub enum Pose {
        Idle = "idle",
        Walk = "walk",
        Run = "run",
        Jump = "jump",
        Fall = "fall",
        Crouch = "crouch",
        Crawl = "crawl",
        Hang = "hang",
        Climb = "climb",
        LookUp = "look-up",
        Swing = "swing",
        Throw = "throw",
        Push = "push",
        Lurk = "lurk",
        Wake = "wake",
        Fly = "fly",
        Urgent = "urgent",
        Held = "held",
        Stunned = "stunned",
        Dead = "dead",
    }
}

impl World {
    pub fn pose(&self, id: Id) -> Pose {
        let entity = &self[id];
        match self.rules()[entity.kind].behaviour(entity.mood) {
            _ if entity.is(Flags::DEAD) => Pose::Dead,
            _ if (1..URGENT).contains(&entity.fuse) => Pose::Urgent,
            _ if entity.holder.is_some() => Pose::Held,
            _ if entity.stun > 0 => Pose::Stunned,
            _ if entity.mood == Mood::Waking => Pose::Wake,
            Behaviour::Platformer(tuning) if self.hero == Some(id) => self.hero_pose(entity, tuning),
            Behaviour::Stepper(_) if self.hero == Some(id) => match self.pilot.stance {
                Stance::Pushing => Pose::Push,
                Stance::Casting => Pose::Throw,
                _ if entity.pos != entity.from || entity.mount.is_some() => Pose::Walk,
                _ => Pose::Idle,
            },
            Behaviour::Prowler(prowler) if prowler.course == Course::Charge => Pose::Run,
            _ if self.is_about_to_see_hero(id) => Pose::Wake,
            Behaviour::Prowler(_) if entity.pos != entity.from || entity.mood == Mood::Alert => Pose::Walk,
            Behaviour::Stepper(_) | Behaviour::Prowler(_) | Behaviour::Drifter(_) => Pose::Idle,
            Behaviour::Lurker(_) if entity.vel == Vec2::ZERO => Pose::Lurk,
            Behaviour::Lurker(_) | Behaviour::Seeker(_) => Pose::Fly,
            Behaviour::Roller(_) if entity.vel.x != 0 => Pose::Run,
            Behaviour::Inert | Behaviour::Roller(_) => Pose::Idle,
            _ if entity.vel.y < 0 => Pose::Jump,
            _ if entity.vel.y > 0 => Pose::Fall,
            _ if entity.vel.x == 0 && !entity.is(Flags::BLOCKED) => Pose::Idle,
            _ if entity.mood == Mood::Alert => Pose::Run,
            _ => Pose::Walk,
        }
    }

    fn hero_pose(&self, hero: &Entity, tuning: &Platformer) -> Pose {
        let (pilot, steering) = (&self.pilot, self.input.dx() != 0);
        match pilot.stance {
            _ if pilot.swing > 0 => Pose::Swing,
            _ if pilot.throwing > 0 => Pose::Throw,
            Stance::Climbing => Pose::Climb,
            Stance::Hanging | Stance::Lowering => Pose::Hang,
            Stance::Crouching if steering => Pose::Crawl,
            Stance::Crouching => Pose::Crouch,
            Stance::Free if hero.vel.y < 0 => Pose::Jump,
            Stance::Free if hero.vel.y > 0 => Pose::Fall,
            Stance::Free if steering && hero.is(Flags::BLOCKED) => Pose::Push,
            Stance::Free if hero.vel.x.abs() > tuning.walk => Pose::Run,
            Stance::Free if hero.vel.x != 0 => Pose::Walk,
            Stance::Free if pilot.looking < 0 => Pose::LookUp,
            Stance::Free | Stance::Pushing | Stance::Casting => Pose::Idle,
        }
    }
}
