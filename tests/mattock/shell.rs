//! The screens round a game, driven a tick at a time with no window.

use mattock_app::{Control, Device, Opening};
use mattock_caves::{Campaign, Caves};
use mattock_pack::{Files, Pack, Problems};
use mattock_sim::{Input, Outcome, Start};

use crate::Desk;
use crate::seat::{Loaded, Seat, load};

pub fn caves(modded: &str) -> Loaded {
    let manifest = format!("format = 1\nname = 'test'\nextends = 'caves'\n{modded}");
    let layers = [mattock_caves::files(), Files::from_texts([("pack.toml", manifest.as_str())])];
    let campaign =
        Problems::during(|problems| Campaign::read(Pack::read(&layers, problems)?.into(), problems)).unwrap();
    let start = Start::new(7, 1);
    load(&campaign.pack, Box::new(Caves::new(campaign.clone(), &start).unwrap()), start, None)
}

fn sit(desk: &Desk, opening: Opening, modded: &str) -> Seat {
    Seat::at(desk, vec![caves(modded)], opening)
}

#[test]
fn a_press_shows_on_the_next_frame() {
    let desk = Desk::new();
    let idle = sit(&desk, Opening::Play, "").wait(11).frame();
    assert!(sit(&desk, Opening::Play, "").wait(11).frame() == idle);
    for input in [
        Input::LEFT,
        Input::RIGHT,
        Input::UP,
        Input::DOWN,
        Input::JUMP,
        Input::ACT,
        Input::TOOL_1,
        Input::TOOL_2,
    ] {
        assert!(
            sit(&desk, Opening::Play, "").wait(10).tap(Control::Play(input)).frame() != idle,
            "{input:?}"
        );
    }
}

#[test]
fn pausing_stops_the_game_and_the_key_that_resumes_does_not_jump() {
    let desk = Desk::new();
    let mut seat = sit(&desk, Opening::Play, "");
    assert_eq!(seat.wait(10).tap(Control::Pause).wait(100).tick(), 10);
    seat.controls.set(Device::Gamepad, 0, Control::Play(Input::JUMP), true);
    let world = seat.wait(5).shell.game().observe().world;
    assert_eq!((world.tick, world[world.hero.unwrap()].vel.y), (15, 0));
}

#[test]
fn one_key_restarts_after_a_death_and_both_runs_are_recorded() {
    let desk = Desk::new();
    let mut seat = sit(&desk, Opening::Play, "");
    seat.wait(2).controls.set(Device::Keyboard, 1, Control::Play(Input::DOWN), true);
    assert_eq!(
        seat.wait(2).tap(Control::Play(Input::TOOL_1)).wait(250).shell.game().outcome(),
        Outcome::Died
    );
    // A jump pressed too late must not skip the death screen.
    assert_eq!(seat.tap(Control::Play(Input::JUMP)).shell.game().outcome(), Outcome::Died);
    seat.tap(Control::Restart).wait(20);
    assert!(seat.shell.game().outcome() == Outcome::Unfinished && seat.shell.game().observe().seed != 7);
    drop(seat);

    let replays: Vec<_> = desk
        .saved_replays()
        .iter()
        .map(|path| path.strip_prefix(desk.path("")).unwrap().display().to_string())
        .collect();
    let verified = desk.succeed(&format!("replay verify --format json {}", replays.join(" "))).json();
    assert_eq!(
        verified.iter().map(|line| line["outcome"].as_str().unwrap()).collect::<Vec<_>>(),
        ["died", "unfinished"]
    );
}

#[test]
fn the_title_leads_through_four_levels_to_a_win() {
    let desk = Desk::new();
    let mut seat = sit(&desk, Opening::Title, "kinds.entrance.on.start = [{ do = 'spawn', kind = 'exit' }]");
    seat.wait(30).tap(Control::Confirm);
    for level in 1..=4 {
        assert_eq!(
            (seat.wait(3).shell.game().observe().level, seat.shell.game().outcome()),
            (level, Outcome::Unfinished)
        );
        seat.tap(Control::Play(Input::UP)).wait(80).frame();
    }
    assert_eq!(seat.shell.game().outcome(), Outcome::Won);
}

#[test]
fn a_jump_is_heard() {
    let desk = Desk::new();
    let mut seat = sit(&desk, Opening::Play, "music = false");
    assert!(seat.wait(5).loudness() < 1e-6);
    assert!(seat.tap(Control::Play(Input::JUMP)).loudness() > 0.01);
}

#[test]
fn a_data_folder_that_cannot_be_written_is_reported_and_play_goes_on() {
    let (good, bad) = (Desk::new(), Desk::new());
    bad.write("home", "a file where the folder should be");
    let (mut saving, mut failing) = (sit(&good, Opening::Play, ""), sit(&bad, Opening::Play, ""));
    let shows_a_notice = (0..3000).any(|_| saving.wait(1).frame() != failing.wait(1).frame());
    assert!(shows_a_notice && saving.wait(5).tick() == failing.wait(5).tick());
}
