use mattock_sound::Mixer;

use crate::listening::{Studio, read};

/// The text has exactly one problem, which begins where `^` stands. What was read still plays.
#[track_caller]
fn check(marked: &str, message: &str) {
    let before = &marked[..marked.find('^').unwrap()];
    let (line, column) = (before.split('\n').count(), before.rsplit('\n').next().unwrap().len() + 1);
    let (pack, bank, result) = read(&marked.replace('^', ""));
    assert_eq!(result.unwrap_err().to_string(), format!("sound.toml:{line}:{column}: {message}"));

    let (mut mixer, output) = Mixer::new(bank);
    mixer.play("it");
    mixer.music(Some("it"));
    Studio { pack, mixer, output }.record(0.05);
}

#[track_caller]
fn check_layer(keys: &str, message: &str) {
    check(&format!("[sounds.it]\nlayers = {{ {keys} }}"), message);
}

#[track_caller]
fn check_section(keys: &str, message: &str) {
    let band = "instruments = { bass.layers.wave = 'saw', drum.layers.wave = 'noise' }";
    check(&format!("{band}\n[music.it]\ntempo = 90\norder = 'a'\n[music.it.sections.a]\n{keys}"), message);
}

#[test]
fn in_layers() {
    check_layer("wave = '^sin'", "unknown wave `sin`");
    check_layer("wave = 'saw', ^lowpass = 400", "unknown key `lowpass`");
    check_layer("wave = 'saw', pitch = [440, ^nan]", "this must be from 20 to 20000");
    check_layer("wave = 'saw', pitch = ^[]", "this list has no values");
    check_layer("wave = 'saw', decay = ^0", "this must be from 0.005 to 20");
    check_layer("wave = 'saw', hold = ^inf", "this must be from 0 to 20");
    check_layer("wave = 'saw', pitch = 90, ^ratio = 2", "a layer with a `pitch` follows no note");
    check_layer("wave = 'noise', ^pitch = 90", "noise has no pitch");
    check_layer("wave = 'saw', ^fm = { ratio = 2, depth = 1 }", "only a sine can have `fm`");
    check_layer("wave = 'saw', notes = 'C4 ^4'", "`4` is not a note");
}

#[test]
fn in_recipes() {
    check("sounds.^it = {}", "`layers` is missing here");
    check("sounds.it.layers = ^[]", "this list has no layers");
    check("sounds.it = ^'boom.wav'", "expected a table, but this is text");
}

#[test]
fn in_notes() {
    for word in ["H4", "c4", "C", "C9", "C##4", "C4+", "C4!!", "é4", "-!"] {
        check_section(&format!("bass = '''\nC4 D4\nC4 | E4 ^{word}'''"), &format!("`{word}` is not a note"));
    }
    check_section("bass = 'C2 . | ^C2 . .'", "this bar has 3 words, which do not share 16 steps evenly");
    check_section("bass = ^''", "there are no notes here");
    check_section("bass = ^4", "expected text in quotes, but this is a number");
}

#[test]
fn in_songs() {
    check_section("^base = 'C2'", "unknown instrument `base`");
    check_section("is = '^a'", "unknown earlier section `a`");
    check_section(
        "bass = 'C2 | D2 | E2'\n^drum = 'x | x'",
        "this part has 2 bars, which do not repeat evenly into the 3 of `a`",
    );
    check("[music.it]\ntempo = 90\norder = ['a', '^b']\nsections.a = {}", "unknown section `b`");
    check("[music.it]\ntempo = ^0\norder = 'a'\nsections.a = {}", "this must be from 20 to 400");
}

#[test]
fn too_much_of_anything() {
    let layer = "{ wave = 'saw' },";
    check(&format!("sounds.it.layers = [{}^{layer}]", layer.repeat(12)), "there can be at most 12 layers");
    check_layer(
        &format!("wave = 'saw', notes = '{}^x'", "x ".repeat(128)),
        "a layer can have at most 128 steps",
    );
    check_section(&format!("drum = '{}^x'", "x | ".repeat(256)), "a part can have at most 256 bars");
    check_section(&format!("bass = '^{}C2'", "C2+".repeat(8)), "a chord can have at most 8 notes");

    let busy =
        format!("{{ wave = 'saw', notes = '{}', repeat = {{ times = 32, every = 1 }} }}", "x ".repeat(17));
    check(&format!("sounds.^it.layers = {busy}"), "this sound strikes more than 512 times");
    let slow = format!("{{ tempo = 20, order = 'a', sections.a.drum = '{}' }}", "x | ".repeat(200));
    check(&format!("instruments.drum.layers.wave = 'noise'\nmusic.^it = {slow}"), "this song is too long");
}
