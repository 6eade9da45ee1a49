//! The hero's speeds and arcs, measured from traces, against the figures that they are tuned to.
//! `cargo test -p mattock-caves feel -- --nocapture` prints them.

use mattock_sim::{Cell, Dice, Dir, Entity, Flags, Fx, Id, Input, TILE, Terrain, World};

use crate::CAMPAIGN;

const FLOOR: i32 = 14;
const START: Cell = Cell::new(4, FLOOR - 1);
const WAIT: Input = Input::empty();
const RUN: Input = Input::RIGHT.union(Input::RUN);

fn tiles(length: Fx) -> f64 {
    f64::from(length) / f64::from(TILE)
}

#[track_caller]
fn check(what: &str, measured: f64, wanted: f64) {
    let off = 100.0 * (measured / wanted - 1.0);
    println!("{what:32}{measured:7.3} for {wanted:5} ({off:+.1}%)");
    assert!(off.abs() <= 5.0, "{what}: {measured:.3}, not {wanted}");
}

struct Track(World);

impl Track {
    /// A long flat floor, with any cells changed, and the hero standing at `START`.
    fn new(tile_at: impl Fn(Cell) -> Option<&'static str>) -> Self {
        let mut terrain = Terrain::new(60, 60);
        for cell in terrain.bounds().cells() {
            let name = tile_at(cell).unwrap_or(if cell.y >= FLOOR { "dirt" } else { "empty" });
            terrain.set(cell, CAMPAIGN.pack.names.kind(name).unwrap());
        }
        let mut track = Self(World::new(CAMPAIGN.pack.rules.clone(), terrain, 64, Dice::new(0)));
        track.place("hero", START);
        track.hold(WAIT, 1);
        track
    }

    fn flat() -> Self {
        Self::new(|_| None)
    }

    fn place(&mut self, kind: &str, cell: Cell) -> Id {
        self.0.edit().place(CAMPAIGN.pack.names.kind(kind).unwrap(), cell, Dir::Right).unwrap()
    }

    fn hero(&self) -> Entity {
        self.0[self.0.hero.unwrap()]
    }

    fn hold(&mut self, input: Input, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.0.step(input));
        self
    }

    /// Tiles covered in a second, once up to speed.
    fn speed(&mut self, input: Input) -> f64 {
        let from = self.hold(input, 20).hero().pos;
        tiles((self.hold(input, 60).hero().pos - from).longest())
    }

    /// Height, seconds in the air and distance, until something next touches the ground.
    fn arc(&mut self, id: Id, input: impl Fn(u32) -> Input) -> (f64, f64, f64) {
        let (from, mut top) = (self.0[id].pos, Fx::MAX);
        let x = self.hero().pos.x;
        let ticks = (1..600).find(|&tick| {
            self.0.step(input(tick));
            top = top.min(self.0[id].pos.y);
            self.0[id].is(Flags::GROUNDED)
        });
        (tiles(from.y - top), f64::from(ticks.unwrap()) / 60.0, tiles(self.0[id].pos.x - x))
    }

    fn jump(&mut self, with: Input, held_for: u32) -> (f64, f64, f64) {
        self.arc(self.0.hero.unwrap(), |tick| if tick <= held_for { with | Input::JUMP } else { with })
    }

    fn throw(kind: &str, aim: Input) -> (f64, f64, f64) {
        let mut track = Self::flat();
        let thing = track.place(kind, START);
        track.hold(Input::DOWN | Input::ACT, 1).hold(WAIT, 10);
        track.arc(thing, |tick| if tick == 1 { aim | Input::ACT } else { WAIT })
    }
}

#[test]
fn speeds() {
    check("walk, tiles/s", Track::flat().speed(Input::RIGHT), 5.6);
    check("run, tiles/s", Track::flat().speed(RUN), 11.3);
    check("crawl, tiles/s", Track::flat().speed(Input::RIGHT | Input::DOWN), 1.9);
    check(
        "climb, tiles/s",
        Track::new(|cell| (cell.x == START.x && cell.y < FLOOR).then_some("ladder")).speed(Input::UP),
        1.9,
    );
    let mut falling = Track::new(|cell| (cell.x == START.x).then_some("empty"));
    check("terminal fall, tiles/s", falling.hold(WAIT, 10).speed(WAIT), 18.8);
}

#[test]
fn starting_and_stopping() {
    for (gait, input, stops_in) in [("walk", Input::RIGHT, 0.3), ("run", RUN, 0.5)] {
        let top = Track::flat().hold(input, 30).hero().vel.x;
        let ticks = (1..30).find(|&ticks| Track::flat().hold(input, ticks).hero().vel.x == top).unwrap();
        check(&format!("{gait}: seconds to top speed"), f64::from(ticks) / 60.0, 0.1);
        let mut track = Track::flat();
        let from = track.hold(input, 30).hero().pos.x;
        check(&format!("{gait}: tiles to stop"), tiles(track.hold(WAIT, 30).hero().pos.x - from), stops_in);
    }
}

#[test]
fn jumps() {
    for (name, held_for, height, seconds) in [("tap", 1, 0.9, 0.37), ("held", 60, 1.5, 0.53)] {
        let arc = Track::flat().jump(WAIT, held_for);
        check(&format!("{name} jump: height"), arc.0, height);
        check(&format!("{name} jump: seconds"), arc.1, seconds);
    }
    check("walking jump: distance", Track::flat().hold(Input::RIGHT, 20).jump(Input::RIGHT, 60).2, 3.0);
    check("running jump: distance", Track::flat().hold(RUN, 20).jump(RUN, 60).2, 6.0);
}

/// The widest gap that a jump from the very edge crosses, and whether a ledge had to be caught.
/// Coyote time, which the figures leave out, is not used.
fn widest_gap(gait: Input) -> (i32, bool) {
    const EDGE: i32 = 12;
    let crosses = |width: i32| {
        let mut track = Track::new(|cell| (EDGE..EDGE + width).contains(&cell.x).then_some("empty"));
        while track.hero().rect().min.x + track.hero().vel.x < EDGE * TILE {
            track.hold(gait, 1);
        }
        let hero = track.hold(gait | Input::JUMP, 90).hero();
        (hero.rect().min.y <= FLOOR * TILE).then_some((width, !hero.is(Flags::GROUNDED)))
    };
    (1..12).map_while(crosses).last().unwrap()
}

#[test]
fn gaps() {
    println!("widest gaps: walking {:?}, running {:?}", widest_gap(Input::RIGHT), widest_gap(RUN));
    assert_eq!([widest_gap(Input::RIGHT), widest_gap(RUN)], [(4, true), (7, true)]);
}

#[test]
fn throws() {
    check("light throw: distance", Track::throw("rock", WAIT).2, 6.0);
    check("heavy throw: distance", Track::throw("idol", WAIT).2, 2.2);
    for (name, kind, height, distance) in [("light", "rock", 4.5, 16.0), ("heavy", "idol", 1.0, 3.8)] {
        let arc = Track::throw(kind, Input::UP);
        check(&format!("{name} throw up: height"), arc.0, height);
        check(&format!("{name} throw up: distance"), arc.2, distance);
    }
}

#[test]
fn monsters() {
    for (kind, speed) in [("snake", 1.9), ("caveman", 2.8), ("ghost", 1.9), ("skeleton", 1.9)] {
        let mut track = Track::flat();
        let monster = track.place(kind, START.offset(14, 0));
        let stride = |_| {
            let from = track.0[monster].pos;
            tiles((track.hold(WAIT, 1).0[monster].pos - from).longest())
        };
        check(&format!("{kind}, tiles/s"), 60.0 * (0..90).map(stride).fold(0.0, f64::max), speed);
    }
}
