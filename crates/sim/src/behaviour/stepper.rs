//! The top-down hero's controller: steps in four directions, a shot, and powers.

use serde::Serialize;

use super::Stance;
use crate::kind::CounterId;
use crate::{
    Cause, Cell, Dir, Event, Gait, Happened, Id, Input, KindId, Sim, State, Status, Stride, TILE, Ticks,
    Vec2, Verb,
};

/// A caster waits for his shot in spells of this long, which keeps him in time with other steppers.
const WAIT_FOR_SHOT: Ticks = 4;

#[derive(Clone, Debug, Serialize)]
pub struct Stepper {
    pub gait: Gait,
    /// Counters for every step, and for those that push.
    pub steps: Option<CounterId>,
    pub pushes: Option<CounterId>,
    pub shot: Option<Shot>,
    pub powers: Vec<Power>,
}

/// A missile. He stands still until it is gone, so there is only ever one.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shot {
    pub spends: CounterId,
    pub makes: KindId,
    pub speed: Vec2,
}

/// A change to the tile ahead.
#[derive(Clone, Debug, Serialize)]
pub struct Power {
    pub spends: CounterId,
    /// It cannot be used while this counter is above zero.
    pub locked_by: Option<CounterId>,
    pub dig_power: u8,
    /// The first tile of a pair becomes the second.
    pub changes: Vec<(KindId, KindId)>,
}

impl Power {
    /// What it would make of a tile, if anything.
    pub fn outcome(&self, rules: &crate::Rules, tile: KindId) -> Option<KindId> {
        let dug = rules[tile].hardness.filter(|&hardness| self.dig_power >= hardness).map(|_| KindId::EMPTY);
        dug.or(self.changes.iter().find(|(from, _)| *from == tile).map(|(_, to)| *to))
    }
}

const WAYS: [(Input, Dir); 4] =
    [(Input::LEFT, Dir::Left), (Input::RIGHT, Dir::Right), (Input::UP, Dir::Up), (Input::DOWN, Dir::Down)];

impl From<Dir> for Input {
    fn from(dir: Dir) -> Self {
        WAYS.iter().filter(|(_, way)| *way == dir).map(|(button, _)| *button).collect()
    }
}

impl State {
    /// Whether the next tick's input will be read, as it is not in the middle of the hero's step.
    pub fn is_listening(&self) -> bool {
        self.hero.is_none_or(|hero| self[hero].stride.ticks == 0)
    }
}

impl Sim<'_> {
    /// Directions are read only between steps; other presses wait for the end of one.
    pub(super) fn bide_step(&mut self, id: Id, stepper: &Stepper) {
        self.pilot.buffered = self.pilot.buffered | self.pressed & (Input::ACT | Input::TOOL_1);
        let in_flight = |shot: Shot| self.entities().any(|(_, entity)| entity.kind == shot.makes);
        if self.pilot.stance == Stance::Casting
            && self[id].stride.ticks == 1
            && stepper.shot.is_some_and(in_flight)
        {
            self[id].stride.ticks += WAIT_FOR_SHOT;
        }
    }

    pub(super) fn choose_step(&mut self, id: Id, stepper: &Stepper) {
        (self.pilot.stance, self[id].vel) = (Stance::Free, Vec2::ZERO);
        let pressed = self.pressed | std::mem::take(&mut self.pilot.buffered);
        if self.status != Status::Playing {
            return;
        }
        let held = WAYS.into_iter().filter(|(button, _)| self.input.contains(*button)).map(|(_, dir)| dir);
        // Of two keys, the one that he is not already following is the newer.
        let way = held.min_by_key(|&dir| dir == self[id].facing);
        self[id].facing = way.unwrap_or(self[id].facing);

        let done = match way {
            _ if pressed.contains(Input::ACT) => self.shoot(id, stepper),
            _ if pressed.contains(Input::TOOL_1) => self.use_power(id, stepper),
            Some(dir) if !self.input.intersects(Input::RUN | Input::ACT | Input::TOOL_1) => {
                self.take_step(id, dir, stepper) || !pressed.contains(dir.into())
            }
            _ => true,
        };
        if !done {
            self.announce(Happened::Fumbled, id);
        }
    }

    fn take_step(&mut self, id: Id, dir: Dir, stepper: &Stepper) -> bool {
        let step =
            self[id].mount.is_none().then(|| self.begin_step(id, dir, stepper.gait, true).ok()).flatten();
        let a_tile_takes = i32::from(stepper.gait.ticks) * TILE / stepper.gait.length.max(TILE / 16);
        if step.is_none() && !self.hop_aboard_or_ashore(id, dir, a_tile_takes as Ticks) {
            return false;
        }
        self[id].cause = Cause::NONE;
        let pushes = step == Some(true);
        if pushes {
            self.pilot.stance = Stance::Pushing;
        }
        for counter in [stepper.steps, stepper.pushes.filter(|_| pushes)].into_iter().flatten() {
            self.count(counter, 1);
        }
        self.emit(Happened::Stepped, id, pushes.into(), self[id].cause);
        true
    }

    fn shoot(&mut self, id: Id, stepper: &Stepper) -> bool {
        let Some(shot) = stepper.shot.filter(|shot| self.amount(shot.spends) > 0) else { return false };
        let (hero, nose) = (&self[id], self.rules[shot.makes].half.x);
        // From a drifting raft too, it keeps to a lane of the grid.
        let muzzle = hero.pos.snapped(TILE / 2) + hero.facing.by(hero.half.x - nose);
        let (facing, cause) = (hero.facing, self.blame(id, Verb::Acted));
        if self.spawn_moving(shot.makes, muzzle, facing.orient(shot.speed), facing, cause).is_none() {
            return false;
        }
        self.cast(id, shot.spends, stepper);
        true
    }

    fn use_power(&mut self, id: Id, stepper: &Stepper) -> bool {
        let Some(cell) = self.free_cell_ahead(id) else { return false };
        let Some(tile) = self.terrain.get(cell) else { return false };
        let is_ready = |power: &&Power| {
            self.amount(power.spends) > 0 && power.locked_by.is_none_or(|lock| self.amount(lock) == 0)
        };
        let Some((power, kind)) = stepper
            .powers
            .iter()
            .filter(is_ready)
            .find_map(|power| Some((power, power.outcome(self.rules, tile)?)))
        else {
            return false;
        };
        let cause = self.blame(id, Verb::Acted);
        if self.dig(cell.rect(), power.dig_power, Some(id), cause) == 0 {
            self.report(Event {
                what: Happened::Became,
                id: None,
                kind,
                at: cell.centre(),
                amount: 0,
                cause,
            });
            self.replace_tile(cell, kind, cause);
        }
        self.cast(id, power.spends, stepper);
        true
    }

    /// The next cell, if he stands squarely before it on his own feet and nothing is in it.
    fn free_cell_ahead(&self, id: Id) -> Option<Cell> {
        let hero = &self[id];
        let cell = (hero.pos + hero.facing.by(TILE)).cell();
        let squarely = hero.pos == hero.pos.cell().centre() && hero.mount.is_none();
        (squarely && !self.is_occupied(self.rules, cell.rect(), id)).then_some(cell)
    }

    fn cast(&mut self, id: Id, spends: CounterId, stepper: &Stepper) {
        self.count(spends, -1);
        self.pilot.stance = Stance::Casting;
        self[id].stride = Stride { dir: self[id].facing, left: 0, ticks: stepper.gait.ticks };
    }
}
