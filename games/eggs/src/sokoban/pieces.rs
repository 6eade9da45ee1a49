//! The kinds that stand for a board's symbols.

use std::sync::Arc;

use mattock_pack::{Pack, Problems};
use mattock_sim::behaviour::Behaviour;
use mattock_sim::{Dice, Dir, Kind, KindId, Rules, TILE, Terrain, World};

use mattock_solve::blocks::{self, Limits, Puzzle};
use mattock_solve::steps::{Act, Budget};

use crate::sokoban::Board;
use crate::{Answer, Route};

/// The block planner asks whether to go on about once a millisecond.
const WORK_BETWEEN_ASKS: u64 = 1000;

#[derive(Debug)]
pub(crate) struct Pieces {
    pub wall: KindId,
    pub goal: KindId,
    block: KindId,
    pusher: KindId,
    pub area: String,
}

impl Pieces {
    /// Refuses pieces that do not play by Sokoban's rules, which the planner takes for granted.
    pub fn read(pack: &Pack, problems: &Problems) -> Option<Self> {
        let table = pack.section("sokoban", problems).table();
        let piece = |key, must: &str, is_fit: &dyn Fn(&Kind, bool) -> bool| {
            let name = table.need(key);
            let kind = pack.names.read_kind(name)?;
            let fit = is_fit(&pack.rules[kind], pack.rules.is_tile(kind));
            if !fit {
                name.complain(format!("a Sokoban {key} must be {must}"), None);
            }
            fit.then_some(kind)
        };
        let fills_a_cell =
            |kind: &Kind| kind.half == Kind::default().half && kind.gravity == 0 && !kind.intangible;
        let strides =
            |kind: &Kind| matches!(&kind.calm, Behaviour::Stepper(stepper) if stepper.gait.length == TILE);
        let pieces = [
            piece("wall", "a solid tile", &|kind, is_tile| is_tile && kind.solid),
            piece("goal", "a tile that is not solid", &|kind, is_tile| is_tile && !kind.solid),
            piece("block", "a solid, pushable kind that fills a cell, with no gravity", &|kind, is_tile| {
                !is_tile && kind.solid && kind.pushable && fills_a_cell(kind)
            }),
            piece(
                "pusher",
                "a kind that fills a cell and steps a whole tile, with no gravity",
                &|kind, is_tile| !is_tile && strides(kind) && fills_a_cell(kind),
            ),
        ];
        let area = table.need("scenery").text().to_owned();
        drop(table);
        let [wall, goal, block, pusher] = [pieces[0]?, pieces[1]?, pieces[2]?, pieces[3]?];
        Some(Self { wall, goal, block, pusher, area })
    }

    pub fn blocks_on_goals(&self, world: &World) -> usize {
        let blocks =
            world.entities().filter(|(_, entity)| entity.kind == self.block).map(|(_, block)| block.pos);
        blocks
            .filter(|&pos| pos == pos.cell().centre() && world.terrain.get(pos.cell()) == Some(self.goal))
            .count()
    }

    /// None if the world is not a Sokoban board.
    pub fn solve_from(&self, world: &World, budget: &mut Budget<'_>) -> Option<Answer> {
        let pusher = world.hero.map(|hero| &world[hero]).filter(|hero| hero.kind == self.pusher)?.pos.cell();
        let (terrain, memory_bytes) = (&world.terrain, budget.memory_bytes);
        let cells = || terrain.bounds().cells();
        let puzzle = Puzzle {
            width: terrain.width(),
            height: terrain.height(),
            walls: cells().map(|cell| terrain.get(cell) == Some(self.wall)).collect(),
            goals: cells().filter(|&cell| terrain.get(cell) == Some(self.goal)).collect(),
            blocks: world
                .entities()
                .filter(|(_, it)| it.kind == self.block)
                .map(|(_, it)| it.pos.cell())
                .collect(),
            pusher,
        };
        let mut keep_going = |_| budget.spend(WORK_BETWEEN_ASKS).is_ok();
        Some(
            match blocks::solve(&puzzle, Limits { optimal: false, memory_bytes, keep_going: &mut keep_going })
            {
                blocks::Answer::Solved(moves) => {
                    Answer::Solved(Route::of(world, moves.iter().map(|step| Act::Step(step.dir))))
                }
                blocks::Answer::Unsolvable => Answer::Unsolvable,
                blocks::Answer::GaveUp => Answer::GaveUp,
            },
        )
    }

    pub fn set_out(&self, board: &Board, rules: &Arc<Rules>) -> World {
        let mut terrain = Terrain::new(board.width, board.height);
        for (cell, _) in terrain.bounds().cells().zip(&board.walls).filter(|(_, is_wall)| **is_wall) {
            terrain.set(cell, self.wall);
        }
        board.goals.iter().for_each(|&cell| terrain.set(cell, self.goal));
        let mut world = World::new(rules.clone(), terrain, board.boxes.len() + 1, Dice::new(0));
        let mut sim = world.edit();
        sim.place(self.pusher, board.player, Dir::Down);
        for &cell in &board.boxes {
            sim.place(self.block, cell, Dir::Right);
        }
        world
    }
}
