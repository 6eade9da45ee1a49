//! A room's tiles, as what they stop.

use mattock_sim::behaviour::Power;
use mattock_sim::kind::Tags;
use mattock_sim::{Cell, Dir, KindId, Rules, Terrain};

use super::board::{Board, Boards, Pos};

/// The sorts of thing that tiles treat differently.
#[derive(Clone, Copy)]
pub(crate) enum Mover {
    Hero,
    Block,
    Egg,
    Monster,
    Raft,
    Fire,
    Magic,
}

impl Mover {
    /// The tag that the first kind of each sort is found by.
    pub const TAGS: [&str; 7] = ["hero", "block", "egg", "monster", "raft", "fire", "magic"];
}

/// A tile that a power would change.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub cell: Cell,
    pub power: usize,
    pub becomes: KindId,
}

pub(crate) struct Ground {
    pub(super) terrain: Terrain,
    /// For each sort of mover, the cells that stop it going each way.
    stops: [Boards; Mover::TAGS.len()],
    /// The places from which the hero, and a monster, can step each way.
    pub hero_exits: Boards,
    pub(super) monster_exits: Boards,
    pub(super) dry: Board,
    pub(super) sites: Vec<Site>,
    /// The places from which a raft drifts on, each way.
    flows: Boards,
}

/// Where a raft will go, by half tiles, beginning where it is.
pub(super) struct Course {
    pub places: Vec<Pos>,
    pub is_endless: bool,
}

impl Ground {
    pub(super) fn new(
        terrain: Terrain,
        rules: &Rules,
        tags: &[Tags; Mover::TAGS.len()],
        powers: &[Power],
    ) -> Self {
        let tiles = || terrain.bounds().cells().filter_map(|cell| Some((cell, terrain.get(cell)?)));
        let cells_where = |test: &dyn Fn(KindId) -> bool| {
            Board::of(tiles().filter(|&(_, tile)| test(tile)).map(|(cell, _)| Pos::of_cell(cell)))
                .cells_covered()
        };
        let stops = tags.map(|tags| Dir::EACH.map(|dir| !cells_where(&|tile| !rules[tile].stops(tags, dir))));
        let exits = |mover: Mover| {
            Dir::EACH.map(|dir| {
                let stops = &stops[mover as usize][dir as usize];
                Board::of(cells_where(&|_| true).points().filter(|&at| !stops.is_ahead_of(at, dir)))
            })
        };
        let dry = !cells_where(&|tile| rules[tile].liquid.is_some());
        let flows = Dir::EACH.map(|dir| {
            let carries =
                |&(_, tile): &(Cell, KindId)| rules[tile].liquid.is_some_and(|it| it.current == Some(dir));
            let is_clear =
                |at: &Pos| !(dry | stops[Mover::Raft as usize][dir as usize]).is_ahead_of(*at, dir);
            Board::of(tiles().filter(carries).map(|(cell, _)| Pos::of_cell(cell)).filter(is_clear))
        });
        let sites_of = |(power, does): (usize, &Power)| {
            let site = |(cell, tile)| Some(Site { cell, power, becomes: does.outcome(rules, tile)? });
            tiles().filter_map(site).collect::<Vec<_>>()
        };
        let sites = powers.iter().enumerate().flat_map(sites_of).collect();
        let (hero_exits, monster_exits) = (exits(Mover::Hero), exits(Mover::Monster));
        Self { terrain, stops, hero_exits, monster_exits, dry, sites, flows }
    }

    #[inline]
    pub(super) fn stops(&self, mover: Mover, dir: Dir) -> &Board {
        &self.stops[mover as usize][dir as usize]
    }

    pub(super) fn course_from(&self, mut at: Pos) -> Course {
        let (mut places, mut passed) = (vec![at], Board::of([at]));
        while let Some(&dir) = Dir::EACH.iter().find(|&&dir| self.flows[dir as usize].has(at)) {
            places.extend([at.step(dir, 1), at.step(dir, 2)]);
            at = at.step(dir, 2);
            if passed.has(at) {
                // Between two tiles that flow into each other, a second raft would sink it.
                let is_endless = places.len() < 5 || places[places.len() - 5] != at;
                return Course { places, is_endless };
            }
            passed.add(at);
        }
        Course { places, is_endless: false }
    }
}
