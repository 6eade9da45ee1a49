//! The solver's verdicts, the measures and hints, on rooms small enough to check by eye.

use mattock_eggs::{Answer, Eggs, Gauge, Hint, Hinter, Need, Room, prove, solve};
use mattock_sim::{Dir, Game, Status};
use mattock_solve::steps::{Act, Budget};

use crate::{GARDEN, room, spending};

const PLENTY: u64 = 3_000_000;
/// There is no way back from the near heart.
const ONE_WAY: &str = "###D###/#..C..#/#..h..#/###↑###/#..@..#/#....h#/#######";
const FERRY: &str = "###D###/#..C..#/#~~~~~#/#..t..#/#.H.@.#/#######";

fn answer(room: &Room) -> Answer {
    spending(PLENTY, |budget| solve(&GARDEN, &room.set_out(&GARDEN), budget))
}

fn hint(hinter: &mut Hinter, world: &mattock_sim::World) -> Hint {
    hinter.hint(world, &mut || true)
}

#[test]
fn a_route_is_written_as_it_is_played() {
    let Answer::Solved(route) = answer(&room("#####/#t.C#/#H#D#/#@###/#####", "")) else { panic!() };
    assert_eq!(route.to_string(), "uu*u*uuurrrrdd");
    assert_eq!((route.deeds(), route.wins), (2, true));
}

#[test]
fn what_only_time_forbids_is_unsolvable_too() {
    // The sketch lets an egg last for ever; in the game the raft sinks before he is back from the sand.
    let far = "#D###########/#Ct~:::::::h#/#.@##########/#############";
    let swim = |map: &str| {
        answer(&room(
            &map.replace("#Ct~", "C.t~").replace("#.@#", "#@##").replace("#D##", "D###"),
            "shots = 1",
        ))
    };
    assert_eq!(swim(far), Answer::Unsolvable);
    assert!(matches!(swim(&far.replace(":::::::h", "h#######")), Answer::Solved(_)));
}

#[test]
fn a_search_that_runs_out_gives_up() {
    let world =
        room("#####D#####/#O...C...O#/#.........#/#.B.B.B.B.#/#....@...h#/###########", "").set_out(&GARDEN);
    assert_eq!(spending(500, |budget| solve(&GARDEN, &world, budget)), Answer::GaveUp);
    assert_eq!(solve(&GARDEN, &world, &mut Budget::new(PLENTY, 4096, &mut |_| true)), Answer::GaveUp);
    assert_eq!(solve(&GARDEN, &world, &mut Budget::new(PLENTY, 1 << 30, &mut |_| false)), Answer::GaveUp);
}

#[test]
fn a_room_that_can_only_be_won_in_a_hurry_is_told_apart() {
    // A bridge over lava lasts 300 ticks, and he must be off it again.
    let unhurried = |errand: &str| {
        let map = format!("#D#{0}/#C#{0}/#@%{errand}#/###{0}", "#".repeat(errand.len() + 1));
        let (answer, unhurried) =
            spending(PLENTY, |budget| prove(&GARDEN, &room(&map, "bridge = 1").set_out(&GARDEN), budget));
        matches!(answer, Answer::Solved(_)).then_some(unhurried)
    };
    assert_eq!([".......h", ".....:h", "........h"].map(unhurried), [Some(true), Some(false), None]);
}

#[test]
fn the_measures_tell_rooms_apart() {
    let (one_way, ferry) = (room(ONE_WAY, ""), room(FERRY, ""));
    let greed = |room| spending(PLENTY, |budget| Gauge::new(&GARDEN, room).punishes_greed(budget));
    assert_eq!((greed(&one_way), greed(&ferry)), (Some(true), Some(false)));

    let bridged = room(&FERRY.replace("~~~~~", "=~~~~"), "");
    let needs = |room, need| spending(PLENTY, |budget| Gauge::new(&GARDEN, room).needs(need, budget));
    assert_eq!(
        [Need::Ride, Need::EggPushed, Need::BlockPushed].map(|need| needs(&ferry, need)),
        [true, true, false]
    );
    assert!(!needs(&bridged, Need::Ride));

    let deeds = |room| spending(PLENTY, |budget| Gauge::new(&GARDEN, room).least_deeds(9, budget));
    assert_eq!((deeds(&ferry), deeds(&bridged)), (3, 0));

    let toad_matters = |room: &Room| {
        let Answer::Solved(route) = answer(room) else { panic!() };
        spending(PLENTY, |budget| {
            Gauge::new(&GARDEN, room).differs_from(&room.ingredients(&GARDEN)[0].1, &route, budget)
        })
    };
    assert!(toad_matters(&ferry) && !toad_matters(&room("###D###/#..C..#/#..h.t#/#..@..#/#######", "")));

    let flipped = room(&FERRY.replace("#.H.@.#", "#.@.H.#"), "");
    assert_eq!((ferry.likeness(&flipped), ferry.likeness(&one_way) < 50), (100, true));
}

#[test]
fn following_hints_wins_and_a_lost_room_says_so() {
    let (mut hinter, start) = (Hinter::new(GARDEN.clone()), room(ONE_WAY, "").set_out(&GARDEN));
    let mut world = start.clone();
    for _ in 0..60 {
        if let (mattock_sim::Status::Playing, Hint::Next(steps)) = (world.status, hint(&mut hinter, &world)) {
            assert_eq!(steps[0].at, world[world.hero.unwrap()].pos);
            steps[0].act.play(&mut world);
        }
    }
    assert_eq!(world.status, Status::Left);

    world.clone_from(&start);
    (0..4).for_each(|_| _ = Act::Step(Dir::Up).play(&mut world));
    assert_eq!(hint(&mut hinter, &world), Hint::Lost);
    assert_eq!(Hinter::new(GARDEN.clone()).hint(&start, &mut || false), Hint::Unsure);
}

#[test]
fn a_sokoban_board_has_hints_too() {
    let board =
        mattock_eggs::sokoban::read_collection(b"######\n#@$ .#\n######").unwrap().remove(0).board.unwrap();
    let game = Eggs::new(GARDEN.clone(), &board.as_outside(String::new(), 1)).unwrap();
    let Hint::Next(steps) = hint(&mut Hinter::new(GARDEN.clone()), game.observe().world) else { panic!() };
    assert_eq!(
        steps.iter().map(|step| (step.act, step.pushes)).collect::<Vec<_>>(),
        [(Act::Step(Dir::Right), true); 2]
    );
}
