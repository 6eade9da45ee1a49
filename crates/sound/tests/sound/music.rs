use crate::listening::Studio;

/// Bars last half a second.
const PACK: &str = "
[instruments]
organ = { volume = 0.2, layers = { wave = 'sine', hold = 9, release = 0.01 } }
chime = { volume = 0.2, layers = { wave = 'sine', attack = 0.01, hold = 0.23, decay = 0.02 } }

[music.tune]
tempo = 240
beats = 2
steps = 2
order = ['verse', 'chorus']
sections.verse = { organ = 'A5 - . C#6+Eb7', chime = '. . . B6' }
sections.chorus = { is = 'verse', organ = 'G6' }

[music.swung]
tempo = 60
beats = 1
steps = 2
swing = 0.5
order = 'only'
sections.only.organ = 'A5 G6'

[music.hum]
tempo = 20
order = 'only'
sections.only.organ = 'A3'
";
const PITCHES: [(&str, f64); 6] =
    [("A3", 220.0), ("A5", 880.0), ("C#6", 1108.7), ("G6", 1568.0), ("B6", 1975.5), ("Eb7", 2489.0)];

/// A studio in which a song has had two seconds to fade in.
fn playing(song: &str) -> Studio {
    let mut studio = Studio::new(PACK);
    studio.mixer.music(Some(song));
    studio.record(2.0);
    studio
}

/// The notes heard in each of the next eighths of a second.
fn transcribe(studio: &mut Studio, eighths: usize) -> Vec<String> {
    let chord = |_| {
        let take = studio.record(0.125).between(0.03, 0.12);
        let heard = PITCHES.iter().filter(|(_, hertz)| take.amount_of(*hertz) > 0.09);
        heard.map(|(name, _)| *name).collect::<Vec<_>>().join("+")
    };
    (0..eighths).map(chord).collect()
}

#[test]
fn sections_play_in_order_and_notes_ring_on_over_the_loop() {
    let lap = ["A5+B6", "A5", "", "C#6+B6+Eb7", "G6+B6", "G6", "G6", "G6+B6"];
    assert_eq!(transcribe(&mut playing("tune"), 16), lap.repeat(2));
}

#[test]
fn each_lap_is_the_same_to_the_sample() {
    let mut studio = playing("tune");
    studio.record(4.0);
    let (first, second) = (studio.record(1.0), studio.record(1.0));
    assert!(first.peak() > 0.2);
    assert!(first.0.iter().zip(&second.0).all(|(a, b)| (a[0] - b[0]).abs() < 0.001));
}

#[test]
fn swing_delays_every_second_step() {
    assert_eq!(transcribe(&mut playing("swung"), 8), ["A5", "A5", "A5", "A5", "A5", "A5", "G6", "G6"]);
}

#[test]
fn asking_for_the_same_song_changes_nothing() {
    let (mut asked, mut left_alone) = (playing("hum"), playing("hum"));
    asked.mixer.music(Some("hum"));
    assert!(asked.record(0.3).0 == left_alone.record(0.3).0);
}

#[test]
fn one_song_fades_into_the_next() {
    let mut studio = playing("hum");
    studio.mixer.music(Some("swung"));
    let take = studio.record(1.5);
    let (during, after) = (take.between(0.35, 0.45), take.between(1.3, 1.5));
    assert!([220.0, 880.0].iter().all(|&hertz| (0.05..0.15).contains(&during.amount_of(hertz))));
    assert!(after.amount_of(220.0) < 0.01 && after.amount_of(880.0) > 0.15);
}

#[test]
fn no_song_or_an_unknown_one_fades_to_silence() {
    for name in [None, Some("lost")] {
        let mut studio = playing("hum");
        studio.mixer.music(name);
        let take = studio.record(2.0);
        assert!(take.steepest() < 0.01 && take.between(1.8, 2.0).peak() < 0.001);
    }
}

#[test]
fn ducking_lowers_the_music_until_it_is_lifted() {
    let mut studio = playing("hum");
    let [ducked, lifted] = [true, false].map(|quiet| {
        studio.mixer.duck(quiet);
        studio.record(1.0).between(0.8, 1.0).peak()
    });
    assert!(ducked > 0.02 && lifted > 3.0 * ducked);
}
