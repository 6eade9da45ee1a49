//! Counts work, and asks the caller at intervals whether to go on.

use super::Stop;

/// A unit of effort is roughly a nanosecond, but is derived from sizes, never from a clock.
const EFFORT_BETWEEN_ASKS: usize = 1 << 20;

pub struct Meter<'a> {
    keep_going: &'a mut dyn FnMut(u64) -> bool,
    pub expanded: u64,
    effort: usize,
}

impl<'a> Meter<'a> {
    /// The first effort spent asks at once, so a caller with no time left loses none.
    pub fn new(keep_going: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { keep_going, expanded: 0, effort: EFFORT_BETWEEN_ASKS }
    }

    #[inline]
    pub fn spend(&mut self, effort: usize) -> Result<(), Stop> {
        self.effort += effort;
        if self.effort < EFFORT_BETWEEN_ASKS {
            return Ok(());
        }
        self.effort = 0;
        if (self.keep_going)(self.expanded) { Ok(()) } else { Err(Stop::GaveUp) }
    }
}
