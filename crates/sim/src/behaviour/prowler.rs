//! How monsters get about when seen from above: a step at a time.

use serde::Serialize;

use crate::reaction::Trigger;
use crate::{Dir, Fx, Gait, Id, Obstacle, Sim, Verb};

crate::named! {
    /// Which way a prowler tries next.
    #[derive(Serialize)]
    pub enum Course {
        /// Straight on, and back when blocked.
        Pace = "pace",
        /// Straight on; when blocked right, or else left, or else back.
        Wander = "wander",
        /// Whichever brings it nearest the hero; back only at a dead end.
        Chase = "chase",
        /// Straight on, and calm again when blocked with the hero out of its sights.
        Charge = "charge",
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Prowler {
    pub course: Course,
    pub gait: Gait,
    pub shoves: bool,
    /// It stands still while the hero is this near, counting across and down.
    pub halts_within: Option<Fx>,
}

impl Sim<'_> {
    pub(super) fn prowl(&mut self, id: Id, prowler: &Prowler) {
        let (ahead, to_hero) = (self[id].facing, self.quarry().map(|hero| hero.pos - self[id].pos));
        if to_hero.zip(prowler.halts_within).is_some_and(|(way, near)| way.x.abs() + way.y.abs() <= near) {
            return;
        }
        let mut order = [ahead, ahead.clockwise(), ahead.clockwise().reversed(), ahead.reversed()];
        let choices: &[Dir] = match (prowler.course, to_hero) {
            (Course::Pace, _) => &[ahead, ahead.reversed()],
            (Course::Charge, _) => &[ahead],
            (Course::Wander, _) | (Course::Chase, None) => &order,
            (Course::Chase, Some(way)) => {
                order[..3].sort_by_key(|dir| (way - dir.by(prowler.gait.length)).length_squared());
                &order
            }
        };
        let kind = self[id].kind;
        for &dir in choices {
            match self.begin_step(id, dir, prowler.gait, prowler.shoves) {
                Ok(_) => return self[id].facing = dir,
                Err(Obstacle::Entity(other)) if self.rules.reacts_to(kind, Trigger::Bump) => {
                    self.trigger(id, self.stimulus_from(other, Trigger::Bump, Verb::Acted));
                    if self[id].kind != kind {
                        return;
                    }
                }
                Err(_) => {}
            }
        }
        let sees_hero = |(sense, hero)| self.line_of_aim(self.rules, id, sense, hero, 0) == Some(ahead);
        if prowler.course == Course::Charge
            && !self.kind_of(id).sense.as_ref().zip(self.quarry()).is_some_and(sees_hero)
        {
            self.calm_down(id);
        }
    }
}
