//! Giving up, and questions that need no search.

use mattock_sim::Cell;
use mattock_solve::blocks::{Answer, Limits, Puzzle, solve};

use crate::rules::{answer, puzzle};

/// An open hall with rows of blocks at the top and their goals packed at the bottom: far too many
/// positions to finish within these tests' limits.
fn crowded_hall(side: i32) -> Puzzle {
    let cells = || (0..side * side).map(|index| Cell::new(index % side, index / side));
    let is_spaced = |line: i32| line % 2 == 1 && line < side - 1;
    let blocks: Vec<_> = cells().filter(|cell| is_spaced(cell.x) && is_spaced(cell.y)).collect();
    let goals = cells().rev().take(blocks.len()).collect();
    let walls = cells().map(|cell| cell.x % 4 == 2 && cell.y == side / 2 - 1).collect::<Vec<_>>();
    let mut hall = Puzzle { width: side, height: side, walls, goals, blocks, pusher: Cell::new(0, 0) };
    hall.blocks.iter().for_each(|block| hall.walls[(block.y * side + block.x) as usize] = false);
    hall
}

#[test]
fn it_stops_when_told_and_asks_no_more() {
    for (side, optimal) in [(14, true), (14, false), (100, true), (100, false)] {
        let mut counts = Vec::new();
        let keep_going = &mut |expanded| {
            counts.push(expanded);
            counts.len() < 5
        };
        assert_eq!(
            solve(&crowded_hall(side), Limits { optimal, memory_bytes: 1 << 30, keep_going }),
            Answer::GaveUp
        );
        assert_eq!(counts.len(), 5);
        assert!(counts.windows(2).all(|pair| (pair[0]..pair[0] + 5000).contains(&pair[1])), "{counts:?}");
    }
}

#[test]
fn it_gives_up_at_the_memory_cap() {
    for optimal in [true, false] {
        for memory_bytes in [0, 100, 1 << 16, 1 << 20] {
            let keep_going = &mut |expanded| {
                assert!(expanded as usize * 32 <= memory_bytes, "more positions than could fit");
                true
            };
            assert_eq!(
                solve(&crowded_hall(14), Limits { optimal, memory_bytes, keep_going }),
                Answer::GaveUp
            );
        }
    }
}

#[test]
fn the_answer_does_not_change_between_runs() {
    let room = puzzle(&["   . ", " $$# ", "@ $ .", " .   "]);
    for optimal in [true, false] {
        assert!(matches!(answer(&room, optimal), Answer::Solved(_)));
        assert_eq!(answer(&room, optimal), answer(&room, optimal));
    }
}

#[test]
fn blocks_frozen_from_the_start_need_no_search() {
    let mut hall = crowded_hall(14);
    hall.blocks[..2].copy_from_slice(&[Cell::new(5, 13), Cell::new(6, 13)]);
    hall.goals.iter_mut().find(|goal| **goal == Cell::new(5, 13)).unwrap().y = 2;
    let limits = Limits { optimal: true, memory_bytes: 1 << 20, keep_going: &mut |expanded| expanded == 0 };
    assert_eq!(solve(&hall, limits), Answer::Unsolvable);
}

#[test]
fn a_solved_puzzle_needs_no_moves_time_or_memory() {
    for row in ["@", "@*", "@#*"] {
        let limits = Limits { optimal: true, memory_bytes: 0, keep_going: &mut |_| false };
        assert_eq!(solve(&puzzle(&[row]), limits), Answer::Solved(Vec::new()));
    }
}

#[test]
fn a_malformed_puzzle_gets_no_verdict() {
    let faults: [fn(&mut Puzzle); 10] = [
        |room| room.walls.clear(),
        |room| room.width = i32::MAX,
        |room| (room.width, room.height) = (-room.width, -room.height),
        |room| room.pusher = Cell::new(i32::MIN, i32::MAX),
        |room| room.pusher = room.blocks[0],
        |room| room.blocks[0] = room.blocks[1],
        |room| room.blocks[0].y = -1,
        |room| room.goals[0] = room.goals[1],
        |room| room.goals.truncate(1),
        |room| room.walls[0] = true,
    ];
    for fault in faults {
        let mut room = puzzle(&[".$@$."]);
        fault(&mut room);
        assert_eq!(answer(&room, true), Answer::GaveUp, "{room:?}");
    }
    assert_eq!(answer(&crowded_hall(120), true), Answer::GaveUp);
}
