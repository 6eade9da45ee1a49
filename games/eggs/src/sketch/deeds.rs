//! Every action that can be taken from a position of the sketch.

use mattock_sim::{Axis, Dir};

use super::ground::Mover;
use super::nature::{Nature, Roams};
use super::state::{Form, Thing};
use super::survey::Survey;
use super::{Action, Deed, Layout, Need, Pos, Sketch, Stance};

/// Is given each action, and the layout that it leaves.
type Emit<'a> = &'a mut dyn FnMut(Action, Layout);

impl Survey<'_> {
    pub fn each_action(&self, emit: Emit<'_>) {
        if self.reach.is_empty() {
            return;
        }
        match self.layout.riding {
            Some(raft) => self.landings(raft.into(), emit),
            None => {
                self.takings(emit);
                self.pushes(emit);
                self.powers(emit);
            }
        }
        if self.mode.without != Some(Need::Ride) {
            self.boardings(emit);
        }
        if self.layout.shots > 0 {
            self.shots(emit);
        }
        self.waits(emit);
    }

    fn is_generous(&self) -> bool {
        self.mode.stance == Stance::Generous
    }

    /// How far out of line a hop may be. In the game it is up to half a tile.
    fn hop_slack(&self) -> i32 {
        self.is_generous().into()
    }

    /// The layout once the hero has come to `spot`, which for a rider moves his raft on.
    fn from(&self, spot: Pos) -> Layout {
        let passed = |raft| Some((raft, self.voyage(raft).find(|&(place, _)| place == spot)?.1));
        match self.layout.riding.map(usize::from).and_then(passed) {
            Some((raft, tile)) => self.layout.with(raft, Thing::new(Form::Raft, tile)),
            None => self.layout,
        }
    }

    fn takings(&self, emit: Emit<'_>) {
        for prize in (self.prizes & !self.deadly & !self.filled).points() {
            let comes_by = |&dir: &Dir| {
                let last = prize.step(dir, -1);
                self.reach.has(last) && self.ground.hero_exits[dir as usize].has(last)
            };
            if Dir::EACH.iter().any(comes_by) {
                let deed = if self.layout.jewel { Deed::Leave } else { Deed::Take };
                emit(Action { deed, spot: prize, end: prize }, self.having_taken(prize, self.layout));
            }
        }
    }

    fn having_taken(&self, prize: Pos, mut layout: Layout) -> Layout {
        let Some((bit, heart)) = self.sketch.hearts_in(&self.layout).find(|(_, heart)| heart.at == prize)
        else {
            layout.jewel = true;
            self.sketch.clear_creatures(&mut layout);
            return layout;
        };
        layout.hearts &= !(1 << bit);
        layout.shots = layout.shots.saturating_add(heart.shots);
        for (slot, thing, nature) in self.things().filter(|_| layout.hearts == 0) {
            if thing.form() == Form::Standing && nature.roams == Roams::AfterLastHeart {
                layout.things[slot] = self.awake(thing.at(), nature);
            }
        }
        layout
    }

    fn awake(&self, at: Pos, nature: &Nature) -> Thing {
        let is_feared =
            self.mode.stance == Stance::Wary && nature.bites && nature.roams == Roams::AfterLastHeart;
        if is_feared { Thing::new(Form::Hunting, at) } else { Sketch::roamer(at, self.mode.stance) }
    }

    fn pushes(&self, emit: Emit<'_>) {
        for (slot, thing, _) in self.things() {
            let mover = match (thing.form(), self.mode.without) {
                (Form::Block, without) if without != Some(Need::BlockPushed) => Mover::Block,
                (Form::Egg, without) if without != Some(Need::EggPushed) => Mover::Egg,
                _ => continue,
            };
            for dir in Dir::EACH.into_iter().filter(|&dir| self.reach.has(thing.at().step(dir, -2))) {
                let halves = 1 + i32::from(self.mode.whole_tiles && thing.at().is_square(dir.axis()));
                if !(0..halves).all(|done| self.gives_way(mover, thing.at().step(dir, done), dir)) {
                    continue;
                }
                let to = thing.at().step(dir, halves);
                let form = if self.ground.dry.meets(to) { thing.form() } else { Form::Raft };
                let mut layout = self.layout.with(slot, Thing::new(form, to));
                layout.things[..self.sketch.blocks].sort_unstable();
                emit(
                    Action { deed: Deed::Push(dir), spot: thing.at().step(dir, -2), end: to.step(dir, -2) },
                    layout,
                );
            }
        }
    }

    fn gives_way(&self, mover: Mover, at: Pos, dir: Dir) -> bool {
        let circles =
            |thing: Thing| thing.form() == Form::Raft && self.ground.course_from(thing.at()).is_endless;
        let can_launch = || {
            at.is_square(dir.axis().other())
                && !(self.sketch.one_afloat && self.layout.things.into_iter().any(circles))
        };
        self.ground.hero_exits[dir as usize].has(at.step(dir, -2))
            && !self.ground.stops(mover, dir).is_ahead_of(at, dir)
            && !self.obstacles.is_ahead_of(at, dir)
            && (!(!self.ground.dry).is_ahead_of(at, dir) || can_launch())
    }

    fn powers(&self, emit: Emit<'_>) {
        let taken = self.sketch.hearts.len() as u32 - self.layout.hearts.count_ones();
        let is_ready = |power: usize| self.layout.uses[power] > 0 && taken >= self.sketch.locks[power];
        if !(0..self.sketch.powers.len()).any(is_ready) {
            return;
        }
        for site in self.ground.sites.iter().filter(|site| is_ready(site.power)) {
            let at = Pos::of_cell(site.cell);
            let mut ways = Dir::EACH.into_iter().filter(|&dir| self.reach.has(at.step(dir, -2))).peekable();
            let has_raft = self.layout.things.contains(&Thing::new(Form::Raft, at));
            if ways.peek().is_none() || self.obstacles.meets(at) || has_raft {
                continue;
            }
            let (mut terrain, mut layout) = (self.ground.terrain.clone(), self.layout);
            terrain.set(site.cell, site.becomes);
            layout.ground = self.sketch.ground_for(&terrain);
            layout.uses[site.power] -= 1;
            for dir in ways {
                emit(
                    Action { deed: Deed::Power(dir), spot: at.step(dir, -2), end: at.step(dir, -2) },
                    layout,
                );
            }
        }
    }

    fn boardings(&self, emit: Emit<'_>) {
        for (raft, ..) in self
            .things()
            .filter(|(slot, it, _)| it.form() == Form::Raft && self.layout.riding != Some(*slot as u8))
        {
            for (place, tile) in self.course_of(raft) {
                for aim in place.around(self.hop_slack()).filter(|&aim| !self.ground.dry.meets(aim)) {
                    for dir in Dir::EACH.into_iter().filter(|&dir| self.reach.has(aim.step(dir, -2))) {
                        let spot = aim.step(dir, -2);
                        let mut layout = self.from(spot).with(raft, Thing::new(Form::Raft, tile));
                        layout.riding = Some(raft as u8);
                        emit(Action { deed: Deed::Board(dir), spot, end: place }, layout);
                    }
                }
            }
        }
    }

    fn landings(&self, raft: usize, emit: Emit<'_>) {
        let is_spent = self.mode.stance == Stance::Wary
            && !self.ground.course_from(self.layout.things[raft].at()).is_endless;
        for (spot, tile) in self.voyage(raft) {
            let left_behind = if is_spent { Thing::AWAY } else { Thing::new(Form::Raft, tile) };
            let layout = Layout { riding: None, ..self.layout.with(raft, left_behind) };
            for dir in Dir::EACH {
                let can_stand = |&end: &Pos| {
                    end.0 >= 0
                        && !self.ground.stops(Mover::Hero, dir).meets(end)
                        && !self.filled.has(end)
                        && !self.deadly.has(end)
                };
                for end in spot.step(dir, 2).around(self.hop_slack()).filter(can_stand) {
                    let layout = if self.prizes.has(end) { self.having_taken(end, layout) } else { layout };
                    emit(Action { deed: Deed::Land(dir), spot, end }, layout);
                }
            }
        }
    }

    fn shots(&self, emit: Emit<'_>) {
        for (slot, thing, nature) in self.things() {
            let mut shoot = |(dir, spot): (Dir, Pos), end: Pos, into: Thing| {
                let layout = self.from(spot).with(slot, into);
                emit(
                    Action { deed: Deed::Shoot(dir), spot, end },
                    Layout { shots: layout.shots - 1, ..layout },
                );
            };
            match thing.form() {
                Form::Egg => self.vantages(thing.at()).for_each(|from| shoot(from, from.1, Thing::AWAY)),
                Form::Standing if !self.is_generous() || self.layout.is_riding() => self
                    .vantages(thing.at())
                    .for_each(|from| shoot(from, from.1, Thing::new(Form::Egg, thing.at()))),
                Form::Standing | Form::Roaming if self.is_generous() && nature.can_be_shot => {
                    let places = match thing.form() {
                        Form::Roaming => self.range_of(thing, nature) & !self.obstacles.places_meeting(),
                        _ => super::Board::of([thing.at()]),
                    };
                    for (at, (dir, _)) in
                        places.points().filter_map(|at| Some((at, self.vantages(at).next()?)))
                    {
                        self.sides_of(at)
                            .for_each(|end| shoot((dir, self.hero), end, Thing::new(Form::Egg, at)));
                    }
                }
                _ => {}
            }
        }
    }

    /// Each place within reach from which a shot would hit a body, and the way to shoot.
    fn vantages(&self, target: Pos) -> impl Iterator<Item = (Dir, Pos)> {
        let lanes = if self.mode.whole_tiles { 0..=0 } else { -1..=1 };
        Dir::EACH.into_iter().flat_map(move |dir| {
            let terrain = self.ground.stops(Mover::Magic, dir);
            let further_back = move |spot: &Pos| {
                let back = spot.step(dir, -1);
                (back.0 >= 0 && !terrain.is_ahead_of(back, dir) && !self.screens.is_ahead_of(back, dir))
                    .then_some(back)
            };
            let nearest = lanes.clone().map(move |lane| target.step(dir, -2).step(dir.clockwise(), lane));
            let spots = nearest.flat_map(move |spot| std::iter::successors(Some(spot), further_back));
            let is_tidy =
                move |spot: &Pos| !self.mode.whole_tiles || spot.is_square(dir.axis()) || *spot == self.hero;
            spots.filter(|&spot| self.reach.has(spot)).filter(is_tidy).map(move |spot| (dir, spot))
        })
    }

    /// Where the hero might be when a body appears: where he is, or past it on any side.
    fn sides_of(&self, body: Pos) -> impl Iterator<Item = Pos> {
        let is_new = !self.layout.is_riding() && !self.bodies.has(body);
        let ring = body.around(2).filter(move |&at| is_new && self.reach.has(at));
        let is_tidy =
            move |at: &Pos| !self.mode.whole_tiles || (at.is_square(Axis::X) && at.is_square(Axis::Y));
        [self.hero].into_iter().chain(ring.filter(is_tidy)).filter(move |at| !at.overlaps(body))
    }

    fn waits(&self, emit: Emit<'_>) {
        for (slot, thing, nature) in
            self.things().filter(|(slot, ..)| self.layout.riding != Some(*slot as u8))
        {
            let mut wait = |end: Pos, into: Thing| {
                emit(Action { deed: Deed::Await(slot as u8), spot: end, end }, self.layout.with(slot, into))
            };
            let is_roaming = nature.is_roaming(self.layout.hearts != 0);
            match thing.form() {
                Form::Away => {}
                Form::Raft => {
                    let course = self.ground.course_from(thing.at());
                    // Only a bridge can make it matter how far a raft has got.
                    if self.is_generous() && self.layout.uses.iter().any(|&uses| uses > 0) {
                        wait(
                            self.hero,
                            course.places.get(2).map_or(Thing::AWAY, |&next| Thing::new(Form::Raft, next)),
                        );
                    }
                    if course.is_endless {
                        continue;
                    }
                }
                Form::Egg if self.is_generous() && is_roaming => {
                    wait(self.hero, Thing::new(Form::Roaming, thing.at()));
                    continue;
                }
                _ => continue,
            }
            match self.place_of_return(nature) {
                Some(at) if is_roaming => wait(self.hero, self.awake(at, nature)),
                Some(at) => self.sides_of(at).for_each(|end| wait(end, Thing::new(Form::Standing, at))),
                None => {}
            }
        }
    }

    fn place_of_return(&self, nature: &Nature) -> Option<Pos> {
        let is_covered = |at: Pos| {
            self.things()
                .any(|(_, it, _)| matches!(it.form(), Form::Block | Form::Egg) && it.at().overlaps(at))
        };
        let mut places = [nature.known.home()].into_iter().chain(self.sketch.burrows.iter().copied());
        places.find(|&at| !is_covered(at)).filter(|&at| !self.bodies.meets(at))
    }
}
