//! Working through a range of seeds or indices on every core, with results in order.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use crate::failure::Failure;

/// Quick work shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// A progress bar that appears once the work has gone on a while.
pub struct Progress {
    bar: ProgressBar,
    began: Instant,
    count: u64,
}

impl Progress {
    pub fn new(count: u64) -> Self {
        let style =
            ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}").expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(count), ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
            began: Instant::now(),
            count,
        }
    }

    pub fn say(&self, message: impl FnOnce() -> String) {
        if self.is_due() {
            self.bar.set_message(message());
        }
    }

    fn is_due(&self) -> bool {
        let due = self.began.elapsed() > PATIENCE;
        if due && self.bar.is_hidden() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        due
    }
}

/// Gives `work` runs of at most `batch` seeds, and `take` their results in order until it breaks.
pub fn sweep<T: Send>(
    first: u64,
    count: u64,
    batch: u64,
    work: impl Fn(RangeInclusive<u64>) -> T + Sync,
    take: impl FnMut(T) -> Result<ControlFlow<()>, Failure>,
) -> Result<(), Failure> {
    sweep_showing(&Progress::new(count), first, batch, work, take)
}

/// [`sweep`] over as many as a progress bar counts, for work that has more to say on it.
pub fn sweep_showing<T: Send>(
    progress: &Progress,
    first: u64,
    batch: u64,
    work: impl Fn(RangeInclusive<u64>) -> T + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<()>, Failure>,
) -> Result<(), Failure> {
    let count = progress.count;
    if first.checked_add(count - 1).is_none() {
        return Err(Failure::input(format!(
            "{count} seeds from {first} would pass the last seed, {}",
            u64::MAX
        )));
    }
    let run = |index: u64| {
        let (from, to) = (index * batch, (index * batch).saturating_add(batch - 1).min(count - 1));
        let result = work(first + from..=first + to);
        progress.is_due();
        progress.bar.inc(to - from + 1);
        result
    };
    let (batches, at_once) = (count.div_ceil(batch), 8 * rayon::current_num_threads());
    for round in (0..batches).step_by(at_once) {
        let indices = round..batches.min(round.saturating_add(at_once as u64));
        for result in indices.into_par_iter().map(run).collect::<Vec<T>>() {
            if progress.bar.suspend(|| take(result))?.is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}
