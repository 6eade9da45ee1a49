//! Solving a board: the planner proposes, and the simulation decides.

use std::sync::Arc;

use mattock_sim::{Dir, Game, Happened, Outcome};
use mattock_solve::blocks::{self, Answer, Limits, Move, Puzzle};

use crate::sokoban::Board;
use crate::{Eggs, Garden};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// In LURD: a letter a step, and a capital for a push.
    Solved(String),
    /// Every position was searched.
    Unsolvable,
    /// The time or memory ran out, or a mod made the plan fail when it was played.
    GaveUp,
}

pub fn solve(garden: &Arc<Garden>, board: &Board, limits: Limits<'_>) -> Solution {
    let Board { width, height, walls, goals, boxes, player } = board.clone();
    match blocks::solve(&Puzzle { width, height, walls, goals, blocks: boxes, pusher: player }, limits) {
        Answer::Solved(moves) => {
            play(Eggs::on_board(garden, board), &moves).map_or(Solution::GaveUp, Solution::Solved)
        }
        Answer::Unsolvable => Solution::Unsolvable,
        Answer::GaveUp => Solution::GaveUp,
    }
}

/// Holds each direction for one step. If that wins, gives the steps as the game says they went.
fn play(mut game: Eggs, moves: &[Move]) -> Option<String> {
    let mut letters = String::with_capacity(moves.len());
    for step in moves {
        game.step(step.dir.into());
        let pushed =
            game.observe().world.events().iter().find(|event| event.what == Happened::Stepped)?.amount > 0;
        let letter = match step.dir {
            Dir::Left => 'l',
            Dir::Up => 'u',
            Dir::Right => 'r',
            Dir::Down => 'd',
        };
        letters.push(if pushed { letter.to_ascii_uppercase() } else { letter });
        while !game.observe().world.is_listening() && game.outcome() == Outcome::Unfinished {
            game.step(step.dir.into());
        }
    }
    (game.outcome() == Outcome::Won).then_some(letters)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::read_collection;

    #[test]
    fn a_plan_that_does_not_win_in_the_simulation_is_no_solution() {
        let board = read_collection(b"######\n#@$ .#\n######").unwrap().remove(0).board.unwrap();
        let pushes = |count| {
            play(
                Eggs::on_board(&Garden::shipped().unwrap(), &board),
                &vec![Move { dir: Dir::Right, pushes: true }; count],
            )
        };
        assert_eq!([pushes(1), pushes(2), pushes(3)], [None, Some("RR".to_owned()), None]);
    }
}
