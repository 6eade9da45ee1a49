//! Behaviours: a few state machines, with parameters from data.
//!
//! A kind follows its `calm` behaviour until its sense or a reaction rouses it, waits out its
//! wind-up, and then follows its `alert` one. A behaviour only sets a velocity or begins a step; the shared
//! physics does the moving.

mod aiming;
mod pilot;
mod platformer;
mod prowler;
mod roaming;
mod senses;
mod stepper;

pub use pilot::{Pilot, Stance};
pub use platformer::{Platformer, Throws, Tool};
pub use prowler::{Course, Prowler};
pub use roaming::{Hopper, Roller, Walker};
pub use senses::{Field, Sense};
use serde::Serialize;
pub use stepper::{Power, Shot, Stepper};

use crate::tick::runs_out;
use crate::{Cause, Dir, Entity, Flags, Fx, Happened, Id, Kind, Mood, Sim, Ticks, Vec2};

#[derive(Clone, Debug, Serialize)]
pub enum Behaviour {
    Inert,
    /// Steered by the player, side-on and from above.
    Platformer(Box<Platformer>),
    Stepper(Stepper),
    Walker(Walker),
    Hopper(Hopper),
    /// Hangs from the ceiling, rising to it at this speed.
    Lurker(Fx),
    /// Flies straight at the hero at this speed.
    Seeker(Fx),
    Roller(Roller),
    Prowler(Prowler),
    /// Follows currents, taking this long over a tile.
    Drifter(Ticks),
}

impl Behaviour {
    /// Whether it leaves the body to tumble and rebound.
    #[inline]
    pub fn is_passive(&self) -> bool {
        matches!(self, Self::Inert | Self::Roller(_) | Self::Drifter(_))
    }
}

impl Kind {
    /// What an entity of this kind is doing. While waking it is still, but has the calm one's body.
    #[inline]
    pub fn behaviour(&self, mood: Mood) -> &Behaviour {
        self.alert.as_ref().filter(|_| mood == Mood::Alert).unwrap_or(&self.calm)
    }
}

impl Sim<'_> {
    /// Lets an entity decide on its velocity, and returns the gravity that it feels this tick.
    #[inline]
    pub(crate) fn behave(&mut self, id: Id) -> Fx {
        if self[id].is_limp() {
            return self.kind_of(id).gravity;
        }
        if let Some(sense) = &self.kind_of(id).sense {
            self.keep_watch(id, sense);
        }
        let kind = self.kind_of(id);
        if self[id].mood == Mood::Waking {
            return self.wind_up(id, kind);
        }
        match kind.behaviour(self[id].mood) {
            _ if self[id].is(Flags::GONE) => {}
            Behaviour::Platformer(tuning) if self.hero == Some(id) => return self.steer(id, tuning),
            Behaviour::Inert
                if self[id].vel.y == 0
                    && kind.level_above.is_some_and(|speed| self[id].vel.x.abs() > speed) =>
            {
                return 0;
            }
            Behaviour::Stepper(stepper) if self.hero == Some(id) => self.choose_step(id, stepper),
            Behaviour::Prowler(prowler) => self.prowl(id, prowler),
            &Behaviour::Drifter(ticks) => self.drift(id, ticks),
            Behaviour::Inert | Behaviour::Platformer(_) | Behaviour::Stepper(_) => {}
            Behaviour::Walker(walker) => self.walk(id, walker),
            Behaviour::Hopper(hopper) => self.hop(id, hopper),
            Behaviour::Roller(roller) => self.roll(id, roller),
            &Behaviour::Lurker(speed) => return self.lurk(id, speed),
            &Behaviour::Seeker(speed) => return self.seek(id, speed),
        }
        kind.gravity
    }

    /// All that an entity can do in the middle of a step is watch.
    pub(crate) fn bide(&mut self, id: Id) {
        let kind = self.kind_of(id);
        match (&kind.calm, &kind.sense) {
            _ if self[id].is_limp() => {}
            (Behaviour::Stepper(stepper), _) if self.hero == Some(id) => self.bide_step(id, stepper),
            (_, Some(sense)) => self.keep_watch(id, sense),
            _ => {}
        }
    }

    /// Whether it tumbles and rebounds like an item, rather than steering itself.
    #[inline]
    pub(crate) fn is_loose(&self, id: Id) -> bool {
        let entity = &self[id];
        entity.is_limp() || self.kind_of(id).behaviour(entity.mood).is_passive()
    }

    /// The hero, while there is one worth chasing.
    #[inline]
    pub(crate) fn quarry(&self) -> Option<&Entity> {
        self.hero.map(|hero| &self[hero]).filter(|hero| !hero.is(Flags::DEAD | Flags::GONE))
    }

    /// Starts the change from calm to alert, for a kind that has an alert behaviour.
    pub(crate) fn rouse(&mut self, id: Id, cause: Cause) {
        let kind = self.kind_of(id);
        if kind.alert.is_none() || self[id].mood != Mood::Calm {
            return;
        }
        let entity = &mut self[id];
        (entity.mood, entity.patience) = (Mood::Waking, kind.wind_up.max(1));
        entity.flags.remove(Flags::UNDER_WAY);
        self.wake(id);
        self.emit(Happened::Alerted, id, 0, cause);
    }

    pub(crate) fn calm_down(&mut self, id: Id) {
        let entity = &mut self[id];
        (entity.mood, entity.patience) = (Mood::Calm, 0);
        entity.flags.remove(Flags::UNDER_WAY);
    }

    fn wind_up(&mut self, id: Id, kind: &Kind) -> Fx {
        let hanging = matches!(kind.calm, Behaviour::Lurker(_));
        let entity = &mut self[id];
        if hanging || entity.is(Flags::GROUNDED) {
            entity.vel = Vec2::new(0, if hanging { 0 } else { entity.vel.y });
        }
        if runs_out(&mut entity.patience) {
            entity.mood = Mood::Alert;
            entity.flags.remove(Flags::CLINGING | Flags::BLOCKED);
        }
        if hanging { 0 } else { kind.gravity }
    }

    fn face_quarry(&mut self, id: Id) {
        if let Some(dx) = self.quarry().map(|hero| hero.pos.x - self[id].pos.x) {
            self[id].facing = Dir::towards(dx);
        }
    }
}
