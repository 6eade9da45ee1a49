//! The engine's speed in CPU time on one core: `cargo bench`, or `cargo bench -- tick` for one row.
//!
//! If `MATTOCK_PEER` names a program that prints Procgen CoinRun's rates as JSON, with the keys
//! `steps`, `resets` and `snapshots`, it is run too and each row is given as a ratio to it.

use std::hint::black_box;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;
use mattock_caves::{Campaign, Caves};
use mattock_draw::{Art, Screen};
use mattock_pack::Problems;
use mattock_sim::{Dice, Game, Input, Outcome, Start};

const SAMPLES: usize = 5;
const SAMPLE_TIME: Duration = Duration::from_millis(400);
/// A new level is dealt after this long, if the hero has lived.
const EPISODE_TICKS: usize = 1000;

/// The median rate of some work, which says how many times it did its thing.
fn per_second(mut work: impl FnMut() -> usize) -> f64 {
    let sample = |_| {
        let (began, mut done) = (ThreadTime::now(), 0);
        while began.elapsed() < SAMPLE_TIME {
            done += work();
        }
        done as f64 / began.elapsed().as_secs_f64()
    };
    let mut rates: [f64; SAMPLES] = std::array::from_fn(sample);
    rates.sort_by(f64::total_cmp);
    rates[SAMPLES / 2]
}

/// Fresh levels, on seeds that differ from run to run so that none can be tuned for.
struct Dealer {
    campaign: Arc<Campaign>,
    dice: Dice,
}

impl Dealer {
    fn deal(&mut self) -> Caves {
        let start = Start::new(self.dice.draw(), 1 + self.dice.below(4));
        Caves::new(self.campaign.clone(), &start).expect("a shipped level starts")
    }

    /// Any buttons, with the tools rare enough that the hero lives a while.
    fn input(&mut self) -> Input {
        let input = Input::from_bits_truncate(self.dice.draw() as u16);
        if self.dice.below(32) == 0 { input } else { input - Input::TOOL_1 - Input::TOOL_2 }
    }

    /// Inputs change every fourth tick, and the time to deal each new level is counted.
    fn ticks(&mut self) -> usize {
        let (mut game, mut ticks) = (self.deal(), 0);
        while ticks < EPISODE_TICKS && game.outcome() == Outcome::Unfinished {
            let input = self.input();
            (0..4).for_each(|_| game.step(input));
            ticks += 4;
        }
        ticks
    }

    /// The whole world, ready to play.
    fn levels(&mut self) -> usize {
        (0..100).map(|_| black_box(self.deal())).count()
    }

    fn snapshots(&mut self) -> usize {
        let mut game = self.deal();
        (0..30).for_each(|_| game.step(Input::RIGHT));
        let mut saved = game.clone();
        let save_and_restore = |_| {
            black_box(&mut saved).clone_from(&game);
            black_box(&mut game).clone_from(&saved);
        };
        (0..5000).map(save_and_restore).count()
    }

    /// Just after four bombs have gone off, with their fire, debris and light.
    fn frames(&mut self, art: &Arc<Art>) -> usize {
        let mut game = self.deal();
        let mut screen = Screen::new(art, &game.observe());
        for tick in 0..256 {
            game.step(if tick < 8 && tick % 2 == 0 { Input::TOOL_1 } else { Input::empty() });
            screen.view.follow(&game.observe());
        }
        (0..50).map(|_| black_box(screen.frame(&game.observe())).size()).count()
    }
}

fn peer_rates() -> Option<serde_json::Value> {
    let output = Command::new(std::env::var_os("MATTOCK_PEER")?).output().expect("MATTOCK_PEER can be run");
    Some(serde_json::from_slice(&output.stdout).expect("MATTOCK_PEER prints a JSON object"))
}

fn main() {
    let campaign = Campaign::shipped().expect("the shipped pack loads");
    let art = Problems::during(|problems| Some(Art::read(&campaign.pack, problems)))
        .expect("the shipped art loads");
    let mut dealer = Dealer { campaign, dice: Dice::new(mattock_app::random_seed()) };
    let (only, peer) = (std::env::args().skip(1).find(|argument| !argument.starts_with('-')), peer_rates());

    println!("{:12}{:>12}{:>10}{:>10}{:>9}{:>8}", "", "a second", "each, us", "peer", "ratio", "target");
    let mut row = |name: &str, peer_rate: Option<f64>, target: f64, work: &dyn Fn(&mut Dealer) -> usize| {
        if only.as_deref().is_none_or(|only| only == name) {
            let rate = per_second(|| work(&mut dealer));
            let (peer, ratio) = peer_rate.map_or(("-".into(), "-".into()), |peer| {
                (format!("{peer:.0}"), format!("{:.1}x", rate / peer))
            });
            println!("{name:12}{rate:12.0}{:10.3}{peer:>10}{ratio:>9}{target:7}x", 1e6 / rate);
        }
    };
    let of_peer = |key: &str| peer.as_ref().and_then(|rates| rates[key].as_f64());
    row("tick", of_peer("steps"), 30.0, &Dealer::ticks);
    row("generation", of_peer("resets"), 2.0, &Dealer::levels);
    row("snapshot", of_peer("snapshots"), 300.0, &Dealer::snapshots);
    row("frame", Some(60.0), 25.0, &|dealer| dealer.frames(&art));
}
