//! The screens of a game of puzzles, driven a tick at a time over small rooms.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use mattock_app::{Advice, Book, Chapter, Control, Deed, Dial, Hint, Opening, Puzzle, Rewindable};
use mattock_eggs::{Eggs, Garden};
use mattock_sim::{Dir, Input, Outcome, OutsideLevel, Start, StartError, TILE, Vec2, World};
use serde_json::Value;

use crate::Desk;
use crate::seat::{Loaded, Seat, load};

const LEFT: Input = Input::LEFT;
const RIGHT: Input = Input::RIGHT;
const UP: Input = Input::UP;
const DOWN: Input = Input::DOWN;
const SHOOT: Input = Input::ACT;
const UNDO: Input = Input::JUMP;
const HINT: Input = Input::TOOL_2;
const SHIFT: Input = Input::RUN;

const FIELD: &str = "#########\n#@......#\n#.......#\n#.......#\n#hC....D#\n#########";
const CORRIDOR: &str = "#######\n#@hC.D#\n#######";
const LONGER_CORRIDOR: &str = "########\n#@hC..D#\n########";
const OWL: &str = "#######\n#@....#\n#hC.OD#\n#######";

static GARDEN: LazyLock<Arc<Garden>> = LazyLock::new(|| Garden::shipped().unwrap());

/// Without a `way`, its hints think until they are cancelled; and only its odd seeds make rooms.
struct TestBook {
    chapters: [Chapter; 1],
    dials: [Dial; 1],
    is_thinking: AtomicBool,
    way: OnceLock<Vec<Advice>>,
}

impl Book for TestBook {
    fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    fn open(&self, start: &Start) -> Result<Box<dyn Rewindable>, StartError> {
        Ok(Box::new(Eggs::new(GARDEN.clone(), start)?))
    }

    fn hint(&self, world: &World, keep_going: &mut dyn FnMut() -> bool) -> Hint {
        if let Some(way) = self.way.get() {
            return Hint::Next(way.clone());
        }
        self.is_thinking.store(world.is_listening(), SeqCst);
        while keep_going() {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.is_thinking.store(false, SeqCst);
        Hint::Unsure
    }

    fn dials(&self) -> &[Dial] {
        &self.dials
    }

    fn invent(&self, seed: u64, settings: &[usize]) -> Option<Start> {
        (seed % 2 == 1).then(|| start(&format!("{} {seed}", settings[0]), 1, CORRIDOR))
    }
}

/// A map with a `$` is a Sokoban board.
fn start(title: &str, level: u32, map: &str) -> Start {
    let (notation, text) = match map.contains('$') {
        true => ("xsb", map.to_owned()),
        false => ("room", format!("[rooms.test]\nstart.shots = 3\nmap = '''\n{map}\n'''")),
    };
    let outside = OutsideLevel { title: title.to_owned(), notation: notation.to_owned(), text };
    Start { outside: Some(outside), ..Start::new(0, level) }
}

/// Each room is an id and a map.
fn book(rooms: &[(&str, &str)]) -> Arc<TestBook> {
    let puzzle = |(level, &(id, map)): (u32, &(&str, &str))| Puzzle {
        id: id.to_owned(),
        title: id.to_owned(),
        start: start(id, level, map),
    };
    Arc::new(TestBook {
        chapters: [Chapter { title: None, puzzles: (1..).zip(rooms).map(puzzle).collect() }],
        dials: [Dial { title: "Dial".to_owned(), settings: vec!["A".to_owned(), "B".to_owned()] }],
        is_thinking: AtomicBool::new(false),
        way: OnceLock::new(),
    })
}

fn eggs(book: &Arc<TestBook>) -> Loaded {
    let first = book.chapters[0].puzzles[0].start.clone();
    load(&GARDEN.pack, book.open(&first).unwrap(), first, Some(book.clone()))
}

fn sit(desk: &Desk, rooms: &[(&str, &str)], opening: Opening) -> Seat {
    Seat::at(desk, vec![eggs(&book(rooms))], opening)
}

fn enter(desk: &Desk, map: &str) -> Seat {
    sit(desk, &[("room", map)], Opening::Puzzle(None))
}

impl Seat {
    fn world(&self) -> &World {
        self.shell.game().observe().world
    }

    fn title(&self) -> &str {
        self.shell.game().observe().title.unwrap()
    }

    /// In half tiles from the top left of the floor.
    fn place(&self) -> [i32; 2] {
        let pos = self.world()[self.world().hero.unwrap()].pos;
        [pos.x, pos.y].map(|along| along / (TILE / 2) - 3)
    }

    fn shots(&self) -> i32 {
        self.world().counters[GARDEN.pack.names.counters.iter().position(|name| name == "shots").unwrap()]
    }

    /// Walks down a corridor, and waits for the menu.
    fn win(&mut self) -> &mut Self {
        assert_eq!(self.hold(RIGHT, true).wait(200).hold(RIGHT, false).shell.game().outcome(), Outcome::Won);
        self
    }

    /// Ticks until another thread has done something.
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !is_done(self.wait(1)) {
            assert!(began.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(1));
        }
        self
    }
}

fn verified_outcomes(desk: &Desk) -> Vec<Value> {
    let verify = |path: &std::path::PathBuf| {
        let command =
            format!("replay verify --format json home/replays/{}", path.file_name().unwrap().display());
        desk.succeed(&command).json()[0]["outcome"].clone()
    };
    desk.saved_replays().iter().map(verify).collect()
}

fn solved(desk: &Desk) -> Value {
    let stored: Value =
        serde_json::from_slice(&std::fs::read(desk.path("home/progress.json")).unwrap()).unwrap();
    stored["solved"]["eggs"].clone()
}

#[test]
fn the_title_offers_each_game_and_the_first_is_the_caves() {
    let desk = Desk::new();
    let title =
        || Seat::at(&desk, vec![crate::shell::caves(""), eggs(&book(&[("a", FIELD)]))], Opening::Title);
    assert_eq!(title().tap(Control::Confirm).shell.game().observe().title, None);
    assert_eq!(
        title().keys(&[DOWN]).tap(Control::Confirm).tap(Control::Confirm).keys(&[RIGHT]).wait(9).place(),
        [1, 0]
    );
}

#[test]
fn time_stands_still_until_an_input_and_the_picture_does_not() {
    let desk = Desk::new();
    let mut seat = enter(&desk, FIELD);
    let first = seat.frame();
    assert!((0..200).any(|_| seat.wait(1).frame() != first));
    assert_eq!(seat.tick(), 0);
    assert_eq!((seat.keys(&[SHIFT]).wait(9).tick(), seat.place()), (10, [0, 0]));
    assert_eq!(seat.keys(&[RIGHT]).wait(30).keys(&[UNDO]).wait(30).tick(), 10);
}

#[test]
fn taps_and_shots_keep_their_order_and_each_is_undone_alone() {
    let desk = Desk::new();
    let mut seat = enter(&desk, FIELD);
    seat.keys(&[RIGHT, SHOOT, SHOOT, DOWN]).hold(SHIFT, true).hold(LEFT, true).hold(LEFT, false);
    assert_eq!((seat.hold(SHIFT, false).wait(120).place(), seat.shots()), ([1, 1], 1));
    assert_eq!(Input::from(seat.world()[seat.world().hero.unwrap()].facing), LEFT);
    for expected in [([1, 0], 1), ([1, 0], 2), ([1, 0], 3), ([0, 0], 3)] {
        assert_eq!((seat.keys(&[UNDO]).place(), seat.shots()), expected);
    }
}

#[test]
fn a_held_key_walks_without_a_pause_and_takes_over_again_from_a_newer_one() {
    let desk = Desk::new();
    let mut seat = enter(&desk, FIELD);
    assert_eq!(seat.hold(RIGHT, true).wait(32).place(), [4, 0]);
    assert_eq!(seat.hold(DOWN, true).wait(16).place(), [4, 2]);
    assert_eq!(seat.hold(DOWN, false).wait(16).place(), [6, 2]);
    assert_eq!(seat.hold(UNDO, true).wait(60).place(), [0, 0]);
}

#[test]
fn on_a_board_a_slow_press_is_one_move_and_a_long_one_repeats() {
    for (held_for, tiles) in [(14, 1), (40, 4)] {
        let desk = Desk::new();
        let mut seat = enter(&desk, "##########\n#@     $.#\n##########");
        assert_eq!(seat.hold(RIGHT, true).wait(held_for).hold(RIGHT, false).wait(20).place(), [2 * tiles, 0]);
    }
}

#[test]
fn a_death_is_undone_at_once_or_from_its_screen_and_the_replay_stays_true() {
    for delay in [0, 100] {
        let desk = Desk::new();
        let mut seat = enter(&desk, OWL);
        seat.hold(RIGHT, true).until(|seat| seat.shell.game().outcome() == Outcome::Died).wait(delay).frame();
        seat.keys(&[UNDO]).wait(50).keys(&[SHIFT]).wait(100);
        assert!(
            seat.shell.game().outcome() == Outcome::Unfinished && seat.place()[0] > 0,
            "{:?}",
            seat.place()
        );
        drop(seat);
        assert_eq!(verified_outcomes(&desk), ["unfinished"]);
    }
}

#[test]
fn undo_is_instant_after_an_hour() {
    let desk = Desk::new();
    // With nowhere to save, the hour takes no thousands of writes.
    desk.write("home", "");
    let mut seat = enter(&desk, FIELD);
    (0..3600).for_each(|_| _ = seat.keys(&[RIGHT, LEFT]).wait(59));
    let began = cpu_time::ThreadTime::now();
    assert_eq!((seat.keys(&[UNDO]).place(), seat.tick()), ([1, 0], 3599 * 60 + 8));
    assert!(began.elapsed() < Duration::from_millis(16), "{:?}", began.elapsed());
}

#[test]
fn short_tries_share_a_replay_and_a_win_keeps_its_own() {
    let desk = Desk::new();
    let mut seat = enter(&desk, CORRIDOR);
    (0..3).for_each(|_| _ = seat.keys(&[RIGHT]).wait(70).tap(Control::Restart));
    seat.win().tap(Control::Restart).keys(&[RIGHT, RIGHT]).wait(700).keys(&[RIGHT]).wait(9).keys(&[UNDO]);
    drop(seat);
    assert_eq!(verified_outcomes(&desk), ["won", "unfinished"]);
}

#[test]
fn a_hint_waits_for_the_step_to_end_stops_time_and_is_cancelled_by_a_key() {
    let (desk, book) = (Desk::new(), book(&[("a", FIELD)]));
    let mut seat = Seat::at(&desk, vec![eggs(&book)], Opening::Puzzle(None));
    seat.keys(&[RIGHT, HINT]).until(|_| book.is_thinking.load(SeqCst)).wait(50).frame();
    assert_eq!(seat.tick(), 8);
    assert_eq!(seat.keys(&[DOWN]).until(|_| !book.is_thinking.load(SeqCst)).wait(9).place(), [1, 1]);
}

#[test]
fn time_keeps_to_a_hint_for_as_long_as_it_is_followed() {
    let (desk, book) = (Desk::new(), book(&[("room", FIELD)]));
    let steps = [
        (Deed::Walk(Dir::Right), RIGHT, 8),
        (Deed::Wait, Input::empty(), 5),
        (Deed::Walk(Dir::Down), DOWN, 8),
        (Deed::Wait, Input::empty(), 100),
        (Deed::Walk(Dir::Down), DOWN, 8),
    ];
    let advice = |(place, (deed, key, ticks)): (i32, (Deed, Input, usize))| Advice {
        at: Vec2::new(place * TILE, TILE),
        deed,
        inputs: (0..ticks).map(|tick| if tick == 0 { key } else { Input::empty() }).collect(),
    };
    book.way.get_or_init(|| (2..).zip(steps).map(advice).collect());
    let mut seat = Seat::at(&desk, vec![eggs(&book)], Opening::Puzzle(None));
    // The trail is gold, and above the footer.
    let gold = |seat: &mut Seat| {
        seat.frame().pixels()[..480 * 250]
            .iter()
            .filter(|&&pixel| pixel == mattock_draw::Colour::GOLD)
            .count()
    };
    let (before, began) = (gold(seat.wait(1)), Instant::now());
    seat.keys(&[HINT]);
    while gold(seat.wait(1)) < before + 40 {
        assert!(began.elapsed() < Duration::from_secs(60), "the hint was never drawn");
    }

    // A held key stops at the turning, and the short wait there passes by itself.
    assert_eq!(seat.wait(2).hold(RIGHT, true).wait(200).hold(RIGHT, false).tick(), 13);
    assert_eq!(seat.keys(&[DOWN]).wait(200).tick(), 21);
    assert_eq!((seat.keys(&[SHIFT]).wait(200).tick(), seat.place()), (121, [1, 1]));
    assert_eq!((seat.keys(&[LEFT]).wait(199).tick(), seat.place()), (321, [0, 1]));
}

#[test]
fn progress_outlasts_reordering_and_a_changed_room_has_bests_of_its_own() {
    let desk = Desk::new();
    let rooms = [("a", CORRIDOR), ("b", FIELD)];
    let mut seat = sit(&desk, &rooms, Opening::Puzzle(None));
    assert_eq!(seat.win().tap(Control::Confirm).title(), "b");
    drop(seat);
    let first = solved(&desk);
    sit(&desk, &rooms, Opening::Puzzle(Some(0))).keys(&[RIGHT, LEFT]).wait(20).win();
    assert_eq!(solved(&desk), first, "a worse win changed a best");

    let changed = [("b", FIELD), ("a", LONGER_CORRIDOR)];
    assert_eq!(sit(&desk, &[changed[1], changed[0]], Opening::Select).title(), "b");
    sit(&desk, &changed, Opening::Puzzle(Some(1))).win();
    let mut moves: Vec<_> = solved(&desk)["a"]
        .as_object()
        .unwrap()
        .values()
        .map(|best| best["moves"].as_u64().unwrap())
        .collect();
    moves.sort();
    assert!(matches!(moves[..], [short, long] if long == short + 2), "{moves:?}");
}

#[test]
fn a_beaten_best_is_announced_in_gold() {
    let desk = Desk::new();
    let gold_on_winning = |detour: &[Input]| {
        let frame = enter(&desk, CORRIDOR).keys(detour).wait(8 * detour.len() as u32).win().frame();
        frame.pixels().iter().filter(|&&pixel| pixel == mattock_draw::Colour::GOLD).count()
    };
    let [first, better, equal] = [&[RIGHT, LEFT][..], &[], &[]].map(gold_on_winning);
    assert!(better > first && equal == first, "{first} {better} {equal}");
}

#[test]
fn two_running_copies_keep_each_others_results() {
    let (desk, rooms) = (Desk::new(), [("a", CORRIDOR), ("b", CORRIDOR)]);
    let seats = [0, 1].map(|place| sit(&desk, &rooms, Opening::Puzzle(Some(place))));
    seats.into_iter().for_each(|mut seat| _ = seat.win());
    assert_eq!(solved(&desk).as_object().unwrap().keys().collect::<Vec<_>>(), ["a", "b"]);
}

#[test]
fn progress_that_cannot_be_read_is_set_aside_and_reported() {
    for text in ["{ half a file", r#"{ "format": 2, "solved": {} }"#] {
        let (desk, clean) = (Desk::new(), Desk::new());
        desk.write("home/progress.json", text);
        let mut seat = enter(&desk, CORRIDOR);
        assert!(seat.wait(1).frame() != enter(&clean, CORRIDOR).wait(1).frame());
        seat.win();
        drop(seat);
        let files = desk.path("home").read_dir().unwrap().map(|entry| std::fs::read(entry.unwrap().path()));
        assert!(files.flatten().any(|bytes| bytes == text.as_bytes()) && solved(&desk)["room"].is_object());
    }
}

#[test]
fn the_select_gets_about_a_thousand_boards() {
    let (desk, ids) = (Desk::new(), (1..=1000).map(|number| number.to_string()).collect::<Vec<_>>());
    let boards: Vec<_> = ids.iter().map(|id| (id.as_str(), "#####\n#@$.#\n#####")).collect();
    let mut seat = sit(&desk, &boards, Opening::Select);
    assert_eq!(seat.keys(&[RIGHT, DOWN]).title(), "12");
    assert_eq!(seat.hold(SHIFT, true).keys(&[DOWN]).hold(SHIFT, false).title(), "122");
    assert_eq!(seat.hold(UP, true).wait(18).hold(UP, false).title(), "102");
    seat.hold(SHIFT, true).keys(&[UP]).hold(SHIFT, false).keys(&[UP, LEFT]).frame();
    assert_eq!(seat.tap(Control::Confirm).keys(&[RIGHT]).wait(20).shell.game().outcome(), Outcome::Won);
    assert_eq!(seat.title(), "1000");
}

#[test]
fn endless_rooms_follow_the_dials_and_pass_over_barren_seeds() {
    let desk = Desk::new();
    let mut seat = sit(&desk, &[("a", FIELD)], Opening::Select);
    seat.keys(&[DOWN]).tap(Control::Confirm).keys(&[RIGHT]).frame();
    assert_eq!(seat.tap(Control::Confirm).until(|seat| seat.title() != "a").title(), "1 1");
    assert_eq!(seat.win().tap(Control::Confirm).until(|seat| seat.title() != "a").title(), "1 3");
}
