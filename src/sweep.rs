//! Working through a range of seeds on every core, with results in seed order.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish};
use rayon::prelude::*;

use crate::failure::Failure;

/// Quick work shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Gives `work` runs of at most `batch` seeds, and `take` their results in order until it breaks.
pub fn sweep<T: Send>(
    first: u64,
    count: u64,
    batch: u64,
    work: impl Fn(std::ops::RangeInclusive<u64>) -> T + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<()>, Failure>,
) -> Result<(), Failure> {
    if first.checked_add(count - 1).is_none() {
        return Err(Failure::input(format!(
            "{count} seeds from {first} would pass the last seed, {}",
            u64::MAX
        )));
    }
    let bar = ProgressBar::with_draw_target(Some(count), ProgressDrawTarget::hidden())
        .with_finish(ProgressFinish::AndClear);
    let (began, batches, at_once) = (Instant::now(), count.div_ceil(batch), 8 * rayon::current_num_threads());
    for round in (0..batches).step_by(at_once) {
        let seeds = |index: u64| {
            first + index * batch..=first + (index * batch).saturating_add(batch - 1).min(count - 1)
        };
        let results: Vec<T> = (round..batches.min(round.saturating_add(at_once as u64)))
            .into_par_iter()
            .map(|index| work(seeds(index)))
            .collect();
        if bar.is_hidden() && began.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(results.len() as u64 * batch);
        for result in results {
            if bar.suspend(|| take(result))?.is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}
