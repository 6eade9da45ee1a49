//! A mixer with a recorder at its far end.

use std::f64::consts::TAU;

use mattock_pack::{Files, Pack, Problems, Report};
use mattock_sound::{Bank, Mixer, Output, SAMPLE_RATE};

/// Whatever was read, even after problems.
pub fn read(text: &str) -> (Pack, Bank, Result<(), Report>) {
    let problems = Problems::default();
    let files = Files::from_texts([("pack.toml", "format = 1\nname = 'test'"), ("sound.toml", text)]);
    let pack = Pack::read(&[files], &problems).expect("the test is TOML");
    let bank = Bank::read(&pack, &problems);
    (pack, bank, problems.finish())
}

pub struct Studio {
    pub pack: Pack,
    pub mixer: Mixer,
    pub output: Output,
}

impl Studio {
    pub fn new(text: &str) -> Self {
        let (pack, bank, result) = read(text);
        result.unwrap_or_else(|report| panic!("{report}"));
        let (mixer, output) = Mixer::new(bank);
        Self { pack, mixer, output }
    }

    pub fn record(&mut self, seconds: f64) -> Take {
        let mut frames = vec![[f32::NAN; 2]; frames(seconds)];
        // An awkward size, as a device may ask for.
        frames.chunks_mut(441).for_each(|chunk| self.output.fill(chunk.as_flattened_mut()));
        assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0), "a sample is out of range");
        Take(frames)
    }
}

fn frames(seconds: f64) -> usize {
    (seconds * f64::from(SAMPLE_RATE)).round() as usize
}

pub struct Take(pub Vec<[f32; 2]>);

impl Take {
    pub fn between(&self, from: f64, to: f64) -> Self {
        Self(self.0[frames(from)..frames(to)].to_vec())
    }

    pub fn peaks(&self) -> [f32; 2] {
        [0, 1].map(|side| self.0.iter().fold(0.0, |peak, frame| frame[side].abs().max(peak)))
    }

    pub fn peak(&self) -> f32 {
        self.peaks().into_iter().fold(0.0, f32::max)
    }

    /// The biggest jump between two samples: a click shows here.
    pub fn steepest(&self) -> f32 {
        self.0.windows(2).fold(0.0, |most, pair| (pair[1][0] - pair[0][0]).abs().max(most))
    }

    /// The amplitude of one frequency.
    pub fn amount_of(&self, hertz: f64) -> f64 {
        let length = self.0.len() as f64;
        let (mut real, mut imaginary) = (0.0, 0.0);
        for (at, frame) in self.0.iter().enumerate() {
            let windowed = f64::from(frame[0]) * (1.0 - (TAU * at as f64 / length).cos());
            let (sin, cos) = (TAU * hertz * at as f64 / f64::from(SAMPLE_RATE)).sin_cos();
            (real, imaginary) = (real + windowed * cos, imaginary + windowed * sin);
        }
        2.0 * real.hypot(imaginary) / length
    }
}
