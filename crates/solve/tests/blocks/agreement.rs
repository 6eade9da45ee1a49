//! On random rooms, the planner and a brute-force search reach the same verdict and push count.

use fastrand::Rng;
use mattock_sim::Cell;
use mattock_solve::blocks::Puzzle;

use crate::rules::{answer, fewest_pushes, puzzle, replayed_pushes};

/// Few scattered rooms can be solved, so the blocks are pulled off their goals. One room in three
/// then has a block or the pusher dropped somewhere else, which makes many near misses.
fn random_room(rng: &mut Rng, most_blocks: usize) -> Puzzle {
    let (width, height) = (rng.i32(4..=6), rng.i32(4..=5));
    let mut open: Vec<_> = (0..width * height).map(|index| Cell::new(index % width, index / width)).collect();
    rng.shuffle(&mut open);
    open.truncate(open.len() - rng.usize(2..=open.len() / 3));
    let walls =
        (0..width * height).map(|index| !open.contains(&Cell::new(index % width, index / width))).collect();
    let goals = open[1..=rng.usize(1..=most_blocks)].to_vec();
    let (mut pusher, mut blocks) = (open[0], goals.clone());
    for _ in 0..300 {
        let (dx, dy) = [(1, 0), (-1, 0), (0, 1), (0, -1)][rng.usize(..4)];
        let next = pusher.offset(dx, dy);
        if open.contains(&next) && !blocks.contains(&next) {
            let behind = blocks.iter_mut().find(|block| **block == pusher.offset(-dx, -dy));
            if let Some(block) = behind.filter(|_| rng.bool()) {
                *block = pusher;
            }
            pusher = next;
        }
    }
    open.retain(|cell| *cell != pusher && !blocks.contains(cell));
    match rng.u8(..6) {
        0 => pusher = open[0],
        1 => blocks[0] = open[0],
        _ => {}
    }
    Puzzle { width, height, walls, goals, blocks, pusher }
}

/// Sets the room in a larger grid, among blocks on goals that are packed too tight to move.
/// These act as walls, but the planner has to carry them.
fn padded(
    rng: &mut Rng,
    room: &Puzzle,
    width: i32,
    height: i32,
    is_packed: impl Fn(i32, i32) -> bool,
) -> Puzzle {
    let (left, top) = (rng.i32(2..width - room.width - 1), rng.i32(2..height - room.height - 1));
    let moved = |cells: &[Cell]| cells.iter().map(|cell| cell.offset(left, top)).collect();
    let (goals, blocks, pusher) = (moved(&room.goals), moved(&room.blocks), room.pusher.offset(left, top));
    let mut large = Puzzle { width, height, walls: Vec::new(), goals, blocks, pusher };
    for (x, y) in (0..width * height).map(|index| (index % width - left, index / width - top)) {
        let is_in_room = (0..room.width).contains(&x) && (0..room.height).contains(&y);
        large.walls.push(is_in_room && room.walls[(y * room.width + x) as usize]);
        if !is_in_room && is_packed(x.min(room.width - 1 - x), y.min(room.height - 1 - y)) {
            large.goals.push(Cell::new(x + left, y + top));
            large.blocks.push(Cell::new(x + left, y + top));
        }
    }
    large
}

fn assert_agrees(puzzle: &Puzzle, fewest: Option<usize>) {
    assert_eq!(replayed_pushes(puzzle, answer(puzzle, true)), fewest, "{puzzle:?}");
    assert_eq!(replayed_pushes(puzzle, answer(puzzle, false)).is_some(), fewest.is_some(), "{puzzle:?}");
}

#[test]
fn small_rooms() {
    let rng = &mut Rng::with_seed(1);
    let mut verdicts = [0; 2];
    for _ in 0..2000 {
        let room = random_room(rng, 7);
        let fewest = fewest_pushes(&room);
        assert_agrees(&room, fewest);
        verdicts[usize::from(fewest.is_some())] += usize::from(fewest != Some(0));
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn rooms_inside_floors_of_every_size() {
    let rng = &mut Rng::with_seed(2);
    for (width, height) in
        [(10, 10), (14, 11), (15, 15), (12, 28), (29, 29), (100, 12), (63, 63), (64, 70), (100, 100)]
    {
        for _ in 0..12 {
            let room = random_room(rng, 4);
            let fewest = fewest_pushes(&room);
            // A ring two deep leaves few enough blocks to match; a full grid does not.
            assert_agrees(&padded(rng, &room, width, height, |x, y| x.min(y) >= -2), fewest);
            if width * height < 1000 {
                assert_agrees(&padded(rng, &room, width, height, |_, _| true), fewest);
            }
        }
    }
}

#[test]
fn the_walk_through_the_largest_maze() {
    let row = |y: usize| match y % 4 {
        _ if y == 0 => format!("@{:99}", ""),
        _ if y == 98 => format!(".${:98}", ""),
        1 => format!("{} ", "#".repeat(99)),
        3 => format!(" {}", "#".repeat(99)),
        _ => " ".repeat(100),
    };
    assert_agrees(&puzzle(&(0..100).map(row).collect::<Vec<_>>()), Some(1));
}

#[test]
fn blocks_out_of_reach_must_start_on_goals() {
    assert_agrees(&puzzle(&["@$.#* "]), Some(1));
    assert_agrees(&puzzle(&["@$.#$."]), None);
    assert_agrees(&puzzle(&["@$ #. "]), None);
}
