//! A player's place at the shell, with no window.

use std::sync::Arc;

use mattock_app::{Book, Cartridge, Control, Controls, Device, Launch, Opening, Shell};
use mattock_draw::{Art, Canvas};
use mattock_pack::{Pack, Problems};
use mattock_sim::{Game, Input, Start};
use mattock_sound::{Bank, Mixer, Output};

use crate::Desk;

pub type Loaded = (Cartridge, Output);

pub fn load(pack: &Arc<Pack>, game: Box<dyn Game>, start: Start, book: Option<Arc<dyn Book>>) -> Loaded {
    let (art, bank) =
        Problems::during(|problems| Some((Art::read(pack, problems), Bank::read(pack, problems)))).unwrap();
    let (mixer, sound) = Mixer::new(bank);
    (Cartridge { game, start, book, art, mixer, mods: Vec::new() }, sound)
}

pub struct Seat {
    pub shell: Shell,
    pub controls: Controls,
    sound: Vec<Output>,
}

impl Seat {
    pub fn at(desk: &Desk, games: Vec<Loaded>, opening: Opening) -> Self {
        let (games, sound) = games.into_iter().unzip();
        let shell = Shell::new(Launch { games, opening, home: Some(desk.path("home")) });
        Self { shell, controls: Controls::default(), sound }
    }

    /// Puts a key down or lets it up, and no time passes.
    pub fn hold(&mut self, key: Input, down: bool) -> &mut Self {
        self.controls.set(Device::Keyboard, 0, Control::Play(key), down);
        self
    }

    /// Taps these keys in order, all between two frames.
    pub fn keys(&mut self, keys: &[Input]) -> &mut Self {
        keys.iter().for_each(|&key| _ = self.hold(key, true).hold(key, false));
        self.wait(1)
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.shell.tick(&mut self.controls));
        self
    }

    /// Presses and lets go between two frames.
    pub fn tap(&mut self, control: Control) -> &mut Self {
        [true, false].into_iter().for_each(|down| self.controls.set(Device::Keyboard, 0, control, down));
        self.wait(1)
    }

    pub fn frame(&mut self) -> Canvas {
        self.shell.draw(Device::Keyboard).clone()
    }

    pub fn tick(&self) -> u32 {
        self.shell.game().observe().world.tick
    }

    pub fn loudness(&mut self) -> f32 {
        let mut samples = [0.0; 9600];
        self.sound[0].fill(&mut samples);
        samples.iter().fold(0.0, |loudest, sample| sample.abs().max(loudest))
    }
}
