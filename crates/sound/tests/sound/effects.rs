use mattock_sim::Dice;
use mattock_sound::{Bank, Mixer};

use crate::listening::{Studio, Take};

/// Half a second of a sound of one layer.
fn layer(keys: &str) -> Take {
    let mut studio = Studio::new(&format!("[sounds.it]\nvolume = 0.5\nlayers = {{ {keys} }}"));
    studio.mixer.play("it");
    studio.record(0.5)
}

#[test]
fn every_wave_sounds_at_its_pitch() {
    for wave in ["sine", "triangle", "square", "saw"] {
        let take = layer(&format!("wave = '{wave}', pitch = 300, hold = 1"));
        assert!(take.amount_of(300.0) > 0.25 && take.amount_of(318.0) < 0.01, "{wave}");
    }
}

#[test]
fn a_tone_cut_off_at_any_moment_does_not_click() {
    for cut in 50..60 {
        let take = layer(&format!("wave = 'triangle', pitch = 100, hold = 0.0{cut}, decay = 0.005"));
        assert!(take.peak() > 0.4 && take.steepest() < 0.012, "{}", take.steepest());
    }
}

#[test]
fn high_notes_hardly_alias() {
    // The ninth harmonic of 5100 Hz would fold down to 2100 Hz, with this amplitude.
    for (wave, unrounded) in [("saw", 0.035), ("square", 0.07), ("triangle", 0.005)] {
        let alias = layer(&format!("wave = '{wave}', pitch = 5100, hold = 1")).amount_of(2100.0);
        assert!(alias < unrounded / 50.0, "{wave}: {alias}");
    }
}

#[test]
fn a_sweep_moves_by_equal_ratios_and_then_stays() {
    let take = layer("wave = 'sine', pitch = [200, 3200], glide = 0.4, hold = 1");
    assert!(take.between(0.19, 0.21).amount_of(800.0) > 0.3);
    assert!(take.between(0.41, 0.5).amount_of(3200.0) > 0.4);
}

#[test]
fn filters_keep_their_own_side() {
    let kept = |filter| {
        let take = layer(&format!("wave = 'square', pitch = 200, hold = 1, {filter} = 1000"));
        [1.0, 5.0, 25.0].map(|harmonic| take.amount_of(200.0 * harmonic) * harmonic > 0.3)
    };
    assert_eq!(kept("low-pass"), [true, true, false]);
    assert_eq!(kept("band-pass"), [false, true, false]);
    assert_eq!(kept("high-pass"), [false, true, true]);
}

#[test]
fn noise_is_about_as_loud_through_any_filter() {
    for filter in ["", "low-pass = 150,", "band-pass = 900, resonance = 12,", "high-pass = 3000,"] {
        let peak = layer(&format!("{filter} wave = 'noise', hold = 1")).peak();
        assert!((0.25..0.8).contains(&peak), "{filter} {peak}");
    }
}

#[test]
fn delays_notes_and_repeats_keep_time() {
    let take = layer(
        "wave = 'sine', notes = 'A5 E6', step = 0.05, delay = 0.1, decay = 0.04, \
         repeat = { times = 2, every = 0.2, fade = 0.5 }",
    );
    let at = |time: f64, hertz| take.between(time, time + 0.02).amount_of(hertz);
    assert!(take.between(0.0, 0.1).peak() < 1e-6);
    assert!(at(0.1, 880.0) > 0.2 && at(0.15, 1318.5) > 0.2 && at(0.15, 880.0) < 0.02);
    assert!((at(0.3, 880.0) / at(0.1, 880.0) - 0.5).abs() < 0.05);
}

#[test]
fn a_sound_waits_out_its_gap() {
    let mut studio = Studio::new("[sounds.it]\ngap = 0.25\nlayers = { wave = 'sine', decay = 0.02 }");
    let heard = [(); 5].map(|()| {
        studio.mixer.play("it");
        studio.record(0.1).peak() > 0.3
    });
    assert_eq!(heard, [true, false, false, true, false]);
}

#[test]
fn only_an_echoing_sound_rings_on() {
    let tail = |echo| {
        let mut studio = Studio::new(&format!("[sounds.it]\necho = {echo}\nlayers.wave = 'noise'"));
        studio.mixer.play("it");
        studio.record(0.5).between(0.3, 0.5).peak()
    };
    assert!(tail(true) > 3.0 * tail(false));
}

#[test]
fn a_pile_up_is_turned_down_and_not_clipped() {
    let recipe = |n| {
        format!(
            "[sounds.s{n}]\nvolume = 4\nlayers = {{ wave = 'sine', pitch = {}, hold = 0.3 }}\n",
            60 + 7 * n
        )
    };
    let mut studio = Studio::new(&(0..100).map(recipe).collect::<String>());
    (0..100).for_each(|n| studio.mixer.play(&format!("s{n}")));
    let peak = studio.record(0.5).peak();
    assert!((0.8..0.97).contains(&peak), "{peak}");
}

#[test]
fn recipes_at_the_ends_of_every_range_give_finite_samples() {
    let ends = [
        ("pitch", ["20", "[20000, 20]"]),
        ("low-pass", ["[20, 20000, 20]", "20000"]),
        ("band-pass", ["20", "[20000, 20]"]),
        ("high-pass", ["20", "20000"]),
        ("resonance", ["0.5", "20"]),
        ("glide", ["0.001", "20"]),
        ("decay", ["0.005", "20"]),
        ("release", ["0.005", "20"]),
        ("drive", ["0", "10"]),
        ("volume", ["0", "4"]),
        ("fm", ["{ ratio = 0, depth = 0 }", "{ ratio = 16, depth = 16 }"]),
        ("vibrato", ["{ rate = 0, depth = 0 }", "{ rate = 100, depth = 12 }"]),
        ("repeat", ["{ times = 1, every = 2 }", "{ times = 32, every = 0.005, scatter = 1 }"]),
    ];
    let mut dice = Dice::new(1);
    for wave in ["sine", "triangle", "square", "saw", "noise"].repeat(20) {
        let mut text = format!("[sounds.it]\nvolume = 4\nvary = 12\n[sounds.it.layers]\nwave = '{wave}'\n");
        for (key, values) in ends {
            let fits = (key != "fm" || wave == "sine") && (key != "pitch" || wave != "noise");
            if fits && dice.flip() {
                text += &format!("{key} = {}\n", values[usize::from(dice.flip())]);
            }
        }
        let mut studio = Studio::new(&text);
        studio.mixer.play("it");
        assert!(studio.record(0.1).peak() < 1.0, "{text}");
    }
}

#[test]
fn mute_is_silent_until_it_is_lifted() {
    let mut studio = Studio::new("[sounds.it]\nlayers = { wave = 'sine', hold = 5 }");
    studio.mixer.play("it");
    studio.mixer.mute(true);
    assert_eq!(studio.record(0.2).between(0.1, 0.2).peak(), 0.0);
    studio.mixer.mute(false);
    assert!(studio.record(0.2).peak() > 0.5);
}

#[test]
fn an_unknown_name_is_silence_in_a_buffer_of_any_length_on_any_thread() {
    let (mut mixer, mut output) = Mixer::new(Bank::default());
    mixer.play("nothing");
    let device = std::thread::spawn(move || {
        for length in [0, 1, 7, 5000] {
            let mut samples = vec![1.0; length];
            output.fill(&mut samples);
            assert!(samples.iter().all(|sample| sample.abs() < 1e-6));
        }
    });
    device.join().unwrap();
}
