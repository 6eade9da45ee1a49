//! The screens round a game, driven a tick at a time with no window.

use std::sync::Arc;

use mattock_app::{Control, Controls, Device, Launch, Opening, Shell};
use mattock_caves::{Campaign, Caves};
use mattock_draw::{Art, Canvas};
use mattock_eggs::{Eggs, Garden};
use mattock_pack::{Files, Pack, Problems};
use mattock_sim::{Game, Input, Outcome, OutsideLevel, Start};
use mattock_sound::{Bank, Mixer, Output};

use crate::Desk;

struct Seat {
    shell: Shell,
    controls: Controls,
    sound: Output,
}

impl Seat {
    fn new(desk: &Desk, opening: Opening, modded: &str) -> Self {
        let manifest = format!("format = 1\nname = 'test'\nextends = 'caves'\n{modded}");
        let layers = [mattock_caves::files(), Files::from_texts([("pack.toml", manifest.as_str())])];
        let campaign =
            Problems::during(|problems| Campaign::read(Pack::read(&layers, problems)?.into(), problems))
                .unwrap();
        let start = Start::new(7, 1);
        Self::at(
            desk,
            &campaign.pack,
            Box::new(Caves::new(campaign.clone(), &start).unwrap()),
            start,
            opening,
        )
    }

    fn at(desk: &Desk, pack: &Arc<Pack>, game: Box<dyn Game>, start: Start, opening: Opening) -> Self {
        let (art, bank) =
            Problems::during(|problems| Some((Art::read(pack, problems), Bank::read(pack, problems))))
                .unwrap();
        let ((mixer, sound), home) = (Mixer::new(bank), Some(desk.path("home")));
        let shell = Shell::new(Launch { game, start, opening, art, mixer, mods: Vec::new(), home });
        Self { shell, controls: Controls::default(), sound }
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.shell.tick(&mut self.controls));
        self
    }

    /// Presses and lets go between two frames.
    fn tap(&mut self, control: Control) -> &mut Self {
        [true, false].into_iter().for_each(|down| self.controls.set(Device::Keyboard, 0, control, down));
        self.wait(1)
    }

    fn frame(&mut self) -> Canvas {
        self.shell.draw(Device::Keyboard).clone()
    }

    fn tick(&self) -> u32 {
        self.shell.game().observe().world.tick
    }

    fn loudness(&mut self) -> f32 {
        let mut samples = [0.0; 9600];
        self.sound.fill(&mut samples);
        samples.iter().fold(0.0, |loudest, sample| sample.abs().max(loudest))
    }
}

#[test]
fn a_press_shows_on_the_next_frame() {
    let desk = Desk::new();
    let idle = Seat::new(&desk, Opening::Play, "").wait(11).frame();
    assert!(Seat::new(&desk, Opening::Play, "").wait(11).frame() == idle);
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
            Seat::new(&desk, Opening::Play, "").wait(10).tap(Control::Play(input)).frame() != idle,
            "{input:?}"
        );
    }
}

#[test]
fn pausing_stops_the_game_and_the_key_that_resumes_does_not_jump() {
    let desk = Desk::new();
    let mut seat = Seat::new(&desk, Opening::Play, "");
    assert_eq!(seat.wait(10).tap(Control::Pause).wait(100).tick(), 10);
    seat.controls.set(Device::Gamepad, 0, Control::Play(Input::JUMP), true);
    let world = seat.wait(5).shell.game().observe().world;
    assert_eq!((world.tick, world[world.hero.unwrap()].vel.y), (15, 0));
}

#[test]
fn one_key_restarts_after_a_death_and_both_runs_are_recorded() {
    let desk = Desk::new();
    let mut seat = Seat::new(&desk, Opening::Play, "");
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
    let mut seat =
        Seat::new(&desk, Opening::Title, "kinds.entrance.on.start = [{ do = 'spawn', kind = 'exit' }]");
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
fn a_puzzle_is_undone_solved_saved_and_followed_by_the_next() {
    let (desk, garden) = (Desk::new(), Garden::shipped().unwrap());
    let outside = Some(OutsideLevel {
        title: "Test".into(),
        notation: "xsb".into(),
        text: "#######\n#@$ . #\n#     #\n#######".into(),
    });
    let puzzles = [1, 3].map(|level| Start { outside: outside.clone(), ..Start::new(0, level) });
    let game = Box::new(Eggs::new(garden.clone(), &puzzles[0]).unwrap());
    let mut seat =
        Seat::at(&desk, &garden.pack, game, puzzles[0].clone(), Opening::Puzzles(puzzles.to_vec()));
    let (right, down, undo) =
        (Control::Play(Input::RIGHT), Control::Play(Input::DOWN), Control::Play(Input::JUMP));
    let moves_and_pushes =
        |seat: &mut Seat| seat.wait(70).shell.game().observe().world.counters[..2].to_vec();

    // The second tap comes in the middle of the first step, and is not lost.
    assert_eq!(moves_and_pushes(seat.tap(right).wait(2).tap(down)), [2, 1]);
    assert_eq!(moves_and_pushes(seat.tap(undo)), [1, 1]);
    assert_eq!(moves_and_pushes(seat.tap(undo).wait(1).tap(undo)), [0, 0]);
    assert_eq!(moves_and_pushes(seat.tap(right).wait(20).tap(right).wait(20)), [2, 2]);
    assert_eq!(seat.shell.game().outcome(), Outcome::Won);
    assert_eq!(seat.tap(Control::Confirm).shell.game().observe().level, 3);
    drop(seat);

    let name = desk.saved_replays()[0].file_name().unwrap().display().to_string();
    assert_eq!(
        desk.succeed(&format!("replay verify home/replays/{name} --format json")).json()[0]["outcome"],
        "won"
    );
}

#[test]
fn a_jump_is_heard() {
    let desk = Desk::new();
    let mut seat = Seat::new(&desk, Opening::Play, "music = false");
    assert!(seat.wait(5).loudness() < 1e-6);
    assert!(seat.tap(Control::Play(Input::JUMP)).loudness() > 0.01);
}

#[test]
fn a_data_folder_that_cannot_be_written_is_reported_and_play_goes_on() {
    let (good, bad) = (Desk::new(), Desk::new());
    bad.write("home", "a file where the folder should be");
    let (mut saving, mut failing) = (Seat::new(&good, Opening::Play, ""), Seat::new(&bad, Opening::Play, ""));
    let shows_a_notice = (0..3000).any(|_| saving.wait(1).frame() != failing.wait(1).frame());
    assert!(shows_a_notice && saving.wait(5).tick() == failing.wait(5).tick());
}
