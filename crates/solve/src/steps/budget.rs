//! How much a search may spend.

/// A unit is about a microsecond, but is counted from positions and never from a clock.
const WORK_BETWEEN_ASKS: u64 = 2000;

/// The work or the memory ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;

pub struct Budget<'a> {
    /// A search gives up rather than hold more than this.
    pub memory_bytes: usize,
    keep_going: &'a mut dyn FnMut(u64) -> bool,
    spent: u64,
    limit: u64,
    next_ask: u64,
    told_to_stop: bool,
}

impl<'a> Budget<'a> {
    /// `keep_going` is asked every few milliseconds, with the work done so far.
    pub fn new(work: u64, memory_bytes: usize, keep_going: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { memory_bytes, keep_going, spent: 0, limit: work, next_ask: 0, told_to_stop: false }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        if self.told_to_stop { 0 } else { self.limit.saturating_sub(self.spent) }
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), GaveUp> {
        self.spent += work;
        if self.spent >= self.next_ask {
            self.next_ask = self.spent + WORK_BETWEEN_ASKS;
            self.told_to_stop = self.told_to_stop || !(self.keep_going)(self.spent);
        }
        if self.told_to_stop || self.spent > self.limit { Err(GaveUp) } else { Ok(()) }
    }

    /// Lets a part of the search spend at most this much of what is left.
    pub fn within<T>(&mut self, work: u64, part: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.limit;
        self.limit = whole.min(self.spent.saturating_add(work));
        let result = part(self);
        self.limit = whole;
        result
    }
}
