//! The egg game, in one test binary so that it links once.

mod generating;
mod properties;
mod rooms;
mod scenarios;
mod solving;

use std::sync::{Arc, LazyLock};

use mattock_eggs::{Garden, Room};
use mattock_pack::Source;
use mattock_sim::Dice;
use mattock_solve::steps::Budget;

static GARDEN: LazyLock<Arc<Garden>> =
    LazyLock::new(|| Garden::shipped().unwrap_or_else(|report| panic!("{report}")));

/// Rows end at `/`.
fn room(map: &str, start: &str) -> Room {
    let text = format!("[rooms.test]\nstart = {{ {start} }}\nmap = '''\n{}'''", map.replace('/', "\n"));
    GARDEN
        .read_rooms(&Arc::new(Source { name: "test".into(), text }))
        .unwrap_or_else(|report| panic!("{report}"))
        .remove(0)
}

fn spending<T>(work: u64, search: impl FnOnce(&mut Budget<'_>) -> T) -> T {
    search(&mut Budget::new(work, 400 << 20, &mut |_| true))
}

/// A sample by default, and as many as `MATTOCK_CASES` says.
fn seeds(sample: u64) -> std::ops::Range<u64> {
    0..std::env::var("MATTOCK_CASES").map_or(sample, |count| count.parse().unwrap())
}

/// A small room crowded with anything at all.
fn jumble(seed: u64) -> Room {
    const THEMES: [&str; 6] =
        ["~~~><^v=ttHB", "OOBBtHXT", "BB←→↑↓XX%:", "drgk,,HOB", "nesNEW-|BtH~", "tHBu~O>k"];
    let mut dice = Dice::new(seed);
    let theme: Vec<char> = THEMES[seed as usize % THEMES.len()].chars().collect();
    let mut cells = ['.'; 25];
    for _ in 0..6 + dice.below(8) {
        cells[dice.below(25) as usize] = theme[dice.below(theme.len() as u32) as usize];
    }
    let mut free: Vec<_> = (0..25).collect();
    for piece in ['@', 'C', 'H'] {
        cells[free.swap_remove(dice.below(free.len() as u32) as usize)] = piece;
    }
    let rows: String = cells.chunks(5).map(|row| format!("#{}#/", String::from_iter(row))).collect();
    let start = ["", "", "hammer = 1", "bridge = 1", "turn = 1", "one-afloat = 1"][dice.below(6) as usize];
    room(&format!("###D###/{rows}#######"), start)
}
