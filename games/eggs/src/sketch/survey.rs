//! What is where in one position of the sketch, and where the hero can get to.

use std::rc::Rc;

use mattock_sim::Dir;

use super::board::Boards;
use super::ground::{Ground, Mover};
use super::nature::{Nature, Threat};
use super::state::{Form, Thing};
use super::{Board, Layout, Mode, Pos, Sketch, Stance, State};

pub(crate) struct Survey<'a> {
    pub(super) sketch: &'a Sketch<'a>,
    pub(super) mode: Mode,
    pub(super) layout: Layout,
    pub(super) hero: Pos,
    pub ground: Rc<Ground>,
    /// The cells of blocks, eggs and standing monsters.
    pub(super) bodies: Board,
    /// Those, with hearts and doors: all that stops a missile or a gaze.
    pub(super) screens: Board,
    /// Those, with chests: all that stops something pushed.
    pub(super) obstacles: Board,
    /// The places where the hero would be in something, and where he would die.
    pub filled: Board,
    pub deadly: Board,
    /// The places that he walks onto to take something or leave.
    pub prizes: Board,
    /// The places that he can walk through, and those of them that he can get to.
    pub open: Board,
    pub reach: Board,
}

impl<'a> Sketch<'a> {
    pub fn survey(&'a self, State { layout, hero }: State, mode: Mode) -> Survey<'a> {
        let mut bodies = Board::default();
        for thing in &layout.things[..self.natures.len()] {
            if matches!(thing.form(), Form::Block | Form::Standing | Form::Statue | Form::Egg) {
                bodies.cover(thing.at());
            }
        }
        let (mut walls, mut prizes) = (bodies, Board::default());
        let mut screens = bodies;
        for (_, heart) in self.hearts_in(&layout) {
            screens.cover(heart.at);
            prizes.add(heart.at);
        }
        for &door in &self.doors {
            screens.cover(door);
            if layout.jewel { prizes.add(door) } else { walls.cover(door) }
        }
        let mut obstacles = screens;
        for &chest in &self.chests {
            obstacles.cover(chest);
            if layout.hearts == 0 && !layout.jewel {
                prizes.add(chest);
            }
        }
        let (ground, filled, none) = (self.ground(&layout), walls.places_meeting(), Board::default());
        let mut survey = Survey {
            sketch: self,
            mode,
            layout,
            hero,
            ground,
            bodies,
            screens,
            obstacles,
            filled,
            prizes,
            deadly: none,
            open: none,
            reach: none,
        };
        survey.deadly = survey.find_dangers();
        survey.open = !(filled | survey.deadly | prizes);
        survey.reach = match layout.riding {
            _ if survey.deadly.has(hero) => none,
            Some(raft) => Board::of(survey.voyage(raft.into()).map(|(place, _)| place)),
            None => Board::flood(hero, &survey.ground.hero_exits, &survey.open),
        };
        survey
    }
}

impl Survey<'_> {
    pub(super) fn things(&self) -> impl Iterator<Item = (usize, Thing, &Nature)> {
        self.sketch.natures.iter().enumerate().map(|(slot, nature)| (slot, self.layout.things[slot], nature))
    }

    fn find_dangers(&self) -> Board {
        let (mut deadly, mut shields) = (Board::default(), self.screens);
        for (_, thing, nature) in self.things() {
            match (thing.form(), self.mode.stance) {
                (Form::Roaming, Stance::Generous) => shields |= self.range_of(thing, nature).cells_covered(),
                (Form::Hunting, _) => {
                    let range = Board::flood(
                        thing.at(),
                        &self.ground.monster_exits,
                        &!self.obstacles.places_meeting(),
                    );
                    deadly |= range.cells_covered().places_meeting();
                }
                _ => {}
            }
        }
        for (_, thing, nature) in
            self.things().filter(|(_, it, _)| matches!(it.form(), Form::Standing | Form::Statue))
        {
            let feared = |threat| threat == Threat::Kills || self.mode.stance == Stance::Wary;
            if !nature.threat.is_some_and(feared) || (nature.aims_late && self.layout.hearts != 0) {
                continue;
            }
            for dir in Dir::EACH.into_iter().filter(|&dir| nature.aims[dir as usize]) {
                let (terrain, mut gaze) = (self.ground.stops(Mover::Fire, dir), thing.at());
                deadly.add(gaze.step(dir, 2));
                while !terrain.is_ahead_of(gaze, dir) && !shields.is_ahead_of(gaze, dir) {
                    gaze = gaze.step(dir, 1);
                    deadly.add(gaze.step(dir, 2));
                }
            }
        }
        deadly
    }

    /// Every place that a roamer could have got to, whatever has been pushed where in the meantime.
    pub(super) fn range_of(&self, thing: Thing, nature: &Nature) -> Board {
        let mut fixed = self.obstacles & !self.bodies;
        self.things()
            .filter(|(_, it, _)| it.form() == Form::Statue)
            .for_each(|(_, it, _)| fixed.cover(it.at()));
        let exits: Boards = Dir::EACH.map(|dir| {
            let goes = nature.axis.is_none_or(|axis| axis == dir.axis());
            if goes { self.ground.monster_exits[dir as usize] } else { Board::default() }
        });
        Board::flood(thing.at(), &exits, &!fixed.places_meeting())
    }

    /// Each place that a raft comes to, with the whole tile that it last left.
    pub(super) fn course_of(&self, raft: usize) -> impl Iterator<Item = (Pos, Pos)> + use<> {
        let places = self.ground.course_from(self.layout.things[raft].at()).places;
        (0..places.len()).map(move |at| (places[at], places[at & !1]))
    }

    /// The part of its course on which it carries the hero alive.
    pub(super) fn voyage(&self, raft: usize) -> impl Iterator<Item = (Pos, Pos)> {
        let ahead = self.course_of(raft).skip_while(|&(place, _)| place != self.hero);
        ahead.take_while(|&(place, _)| !self.deadly.has(place))
    }
}
