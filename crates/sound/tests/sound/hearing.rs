use mattock_sim::{Cause, Cell, Dice, Dir, KindId, TILE, Terrain, Vec2, World};

use crate::listening::Studio;

const PACK: &str = "
kinds.listener = {}
kinds.bell.cues.spawned.sound = 'ding'
sounds.ding = { volume = 0.4, reach = 20, gap = 1, layers = { wave = 'sine', decay = 0.02 } }
";
const HERO_COLUMN: i32 = 30;

/// The left and right peaks when bells appear this many tiles to the right of the hero.
fn ring(studio: &mut Studio, bells: &[i32]) -> [f32; 2] {
    let kind = |title| {
        KindId(studio.pack.appearances.iter().position(|appearance| appearance.title == title).unwrap() as _)
    };
    let mut world = World::new(studio.pack.rules.clone(), Terrain::new(60, 5), 16, Dice::new(1));
    let hero = world.edit().place(kind("listener"), Cell::new(HERO_COLUMN, 2), Dir::Right).unwrap();
    world.edit().hero = Some(hero);
    for tiles in bells {
        let at = world[hero].pos + Vec2::new(tiles * TILE, 0);
        world.edit().spawn(kind("bell"), at, Dir::Right, Cause::NONE).unwrap();
    }
    studio.mixer.hear(&studio.pack, &world);
    studio.record(0.1).peaks()
}

fn heard(bells: &[i32]) -> [f32; 2] {
    ring(&mut Studio::new(PACK), bells)
}

#[test]
fn an_event_is_heard_on_its_own_side() {
    let [left, right] = heard(&[-8]);
    assert!(left > 0.1 && left > 1.5 * right);
    let [left, right] = heard(&[8]);
    assert!(right > 0.1 && right > 1.5 * left);
}

#[test]
fn it_fades_with_distance_and_is_gone_beyond_its_reach() {
    let [near, middle, far, beyond] = [1, 8, 16, 21].map(|tiles| heard(&[tiles])[1]);
    assert!(near > middle && middle > far && far > 0.01 && beyond < 1e-6);
}

#[test]
fn of_many_at_once_only_the_nearest_is_heard() {
    assert_eq!(heard(&[-7, 9, 5, -6]), heard(&[5]));
}

#[test]
fn a_far_sound_does_not_hold_back_a_near_one() {
    let mut studio = Studio::new(PACK);
    ring(&mut studio, &[16]);
    assert!(ring(&mut studio, &[1])[1] > 0.3);
    assert!(ring(&mut studio, &[1])[1] < 0.05);
}
