//! Solves a collection with the fewest pushes, beside the `soukoban` crate, in CPU time on one core:
//! `cargo bench -p mattock-eggs --features peer -- FILE`. The path must be absolute.

use cpu_time::ThreadTime;
use mattock_eggs::Garden;
use mattock_eggs::sokoban::{Solution, read_collection, solve};
use mattock_solve::blocks::Limits;
use soukoban::solver::{Algorithm, Solver, Strategy};

/// Each board's pushes, and the seconds that all of it took.
fn timed(work: impl FnOnce() -> Vec<usize>) -> (Vec<usize>, f64) {
    let began = ThreadTime::now();
    (work(), began.elapsed().as_secs_f64())
}

fn main() {
    let path =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).expect("a collection is named");
    let bytes = std::fs::read(path).expect("the collection can be read");
    let boards = || {
        read_collection(&bytes)
            .expect("it has boards")
            .into_iter()
            .map(|entry| entry.board.expect("each is valid"))
    };

    // Ours includes loading the pack, reading the file, and playing each answer in the simulation.
    let (ours, our_time) = timed(|| {
        let garden = Garden::shipped().expect("the shipped pack loads");
        let pushes = |board| match solve(
            &garden,
            &board,
            Limits { optimal: true, memory_bytes: 1 << 30, keep_going: &mut |_| true },
        ) {
            Solution::Solved(moves) => moves.bytes().filter(u8::is_ascii_uppercase).count(),
            other => panic!("{other:?}:\n{board}"),
        };
        boards().map(pushes).collect()
    });
    let maps: Vec<soukoban::map::Map> =
        boards().map(|board| board.to_string().parse().expect("the peer reads it")).collect();
    let (theirs, their_time) = timed(|| {
        let pushes = |map| {
            Solver::new(map, Strategy::PushOptimal)
                .search(Algorithm::AStar)
                .expect("the peer solves it")
                .shifts()
        };
        maps.into_iter().map(pushes).collect()
    });

    assert_eq!(ours, theirs, "the two disagree on the fewest pushes");
    println!("{} puzzles, {} pushes", ours.len(), ours.iter().sum::<usize>());
    println!(
        "mattock {our_time:.3} s, soukoban {their_time:.3} s: {:.1}x (target 20x)",
        their_time / our_time
    );
}
