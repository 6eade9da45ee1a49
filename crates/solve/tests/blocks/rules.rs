//! Plain versions of reading, playing and solving a puzzle.

use std::collections::{HashSet, VecDeque};

use mattock_sim::{Cell, Dir};
use mattock_solve::blocks::{Answer, Limits, Move, Puzzle, solve};

/// From rows of the usual signs.
pub fn puzzle(rows: &[impl AsRef<str>]) -> Puzzle {
    let signs = || {
        let rows = (0..).zip(rows);
        rows.flat_map(|(y, row)| {
            (0..).zip(row.as_ref().chars()).map(move |(x, sign)| (Cell::new(x, y), sign))
        })
    };
    let cells =
        |any: &str| signs().filter(|(_, sign)| any.contains(*sign)).map(|(cell, _)| cell).collect::<Vec<_>>();
    Puzzle {
        width: rows[0].as_ref().len() as i32,
        height: rows.len() as i32,
        walls: signs().map(|(_, sign)| sign == '#').collect(),
        goals: cells(".*+"),
        blocks: cells("$*"),
        pusher: cells("@+")[0],
    }
}

pub fn answer(puzzle: &Puzzle, optimal: bool) -> Answer {
    solve(puzzle, Limits { optimal, memory_bytes: 1 << 28, keep_going: &mut |_| true })
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    pusher: (i32, i32),
    blocks: Vec<(i32, i32)>,
}

fn sorted(cells: &[Cell]) -> Vec<(i32, i32)> {
    let mut pairs: Vec<_> = cells.iter().map(|cell| (cell.x, cell.y)).collect();
    pairs.sort_unstable();
    pairs
}

impl State {
    fn start(puzzle: &Puzzle) -> Self {
        Self { pusher: (puzzle.pusher.x, puzzle.pusher.y), blocks: sorted(&puzzle.blocks) }
    }

    /// The state after a legal step, and whether it pushed.
    fn step(&self, puzzle: &Puzzle, dir: Dir) -> Option<(Self, bool)> {
        let ahead = |(x, y): (i32, i32)| {
            let (x, y) = (x + dir.unit().x.signum(), y + dir.unit().y.signum());
            let is_on_grid = (0..puzzle.width).contains(&x) && (0..puzzle.height).contains(&y);
            (is_on_grid && !puzzle.walls[(y * puzzle.width + x) as usize]).then_some((x, y))
        };
        let mut next = Self { pusher: ahead(self.pusher)?, blocks: self.blocks.clone() };
        let Ok(block) = self.blocks.binary_search(&next.pusher) else { return Some((next, false)) };
        next.blocks[block] = ahead(next.pusher).filter(|beyond| !self.blocks.contains(beyond))?;
        next.blocks.sort_unstable();
        Some((next, true))
    }
}

/// The pushes in a solution, which must be legal and complete; nothing for "unsolvable".
pub fn replayed_pushes(puzzle: &Puzzle, answer: Answer) -> Option<usize> {
    let Answer::Solved(moves) = answer else {
        assert_eq!(answer, Answer::Unsolvable, "{puzzle:?}");
        return None;
    };
    let end = moves.iter().fold(State::start(puzzle), |state, &Move { dir, pushes }| {
        let (next, pushed) = state.step(puzzle, dir).expect("a legal move");
        assert_eq!(pushed, pushes, "{puzzle:?}");
        next
    });
    assert_eq!(end.blocks, sorted(&puzzle.goals), "{puzzle:?}");
    Some(moves.iter().filter(|step| step.pushes).count())
}

/// Breadth first by pushes, with no pruning.
pub fn fewest_pushes(puzzle: &Puzzle) -> Option<usize> {
    let goals = sorted(&puzzle.goals);
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(State::start(puzzle), 0)]);
    while let Some((state, pushes)) = queue.pop_front() {
        if state.blocks == goals {
            return Some(pushes);
        }
        if !seen.insert(state.clone()) {
            continue;
        }
        for dir in [Dir::Right, Dir::Left, Dir::Up, Dir::Down] {
            match state.step(puzzle, dir) {
                Some((next, true)) => queue.push_back((next, pushes + 1)),
                Some((next, false)) => queue.push_front((next, pushes)),
                None => {}
            }
        }
    }
    None
}
