//! The planner for rooms with only blocks.

mod puzzle;

use std::collections::{HashMap, VecDeque};

use mattock_sim::{Cell, Dir};
pub use puzzle::{Answer, Limits, Move, Puzzle};

pub fn solve(puzzle: &Puzzle, limits: Limits<'_>) -> Answer {
    let sorted = |cells: &[Cell]| {
        let mut cells: Vec<_> = cells.iter().map(|cell| (cell.x, cell.y)).collect();
        cells.sort_unstable();
        cells
    };
    let is_floor = |(x, y): (i32, i32)| {
        (0..puzzle.width).contains(&x)
            && (0..puzzle.height).contains(&y)
            && puzzle.walls.get(y as usize * puzzle.width as usize + x as usize) == Some(&false)
    };
    let goals = sorted(&puzzle.goals);
    let start = ((puzzle.pusher.x, puzzle.pusher.y), sorted(&puzzle.blocks));
    let mut came_by = HashMap::new();
    let mut queue = VecDeque::from([(start, None)]);
    while let Some((mut at, step)) = queue.pop_front() {
        if came_by.contains_key(&at) {
            continue;
        }
        came_by.insert(at.clone(), step);
        let work = came_by.len();
        if work * 300 > limits.memory_bytes || work % 4096 == 0 && !(limits.keep_going)(work as u64) {
            return Answer::GaveUp;
        }
        if at.1 == goals {
            let mut moves = Vec::new();
            while let Some(Some((before, step))) = came_by.remove(&at) {
                moves.push(step);
                at = before;
            }
            moves.reverse();
            return Answer::Solved(moves);
        }
        for (dir, dx, dy) in [(Dir::Right, 1, 0), (Dir::Left, -1, 0), (Dir::Up, 0, -1), (Dir::Down, 0, 1)] {
            let to = (at.0.0.saturating_add(dx), at.0.1.saturating_add(dy));
            let beyond = (to.0.saturating_add(dx), to.1.saturating_add(dy));
            let mut blocks = at.1.clone();
            match blocks.binary_search(&to) {
                Ok(block) if is_floor(beyond) && !blocks.contains(&beyond) => {
                    blocks[block] = beyond;
                    blocks.sort_unstable();
                    queue.push_back(((to, blocks), Some((at.clone(), Move { dir, pushes: true }))));
                }
                Err(_) if is_floor(to) => {
                    queue.push_front(((to, blocks), Some((at.clone(), Move { dir, pushes: false }))));
                }
                _ => {}
            }
        }
    }
    Answer::Unsolvable
}
