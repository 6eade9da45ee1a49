//! Sets of entities as bits: which are awake or solid, and which are in each band of the level.
//!
//! The entities near a box are those in its column bands AND in its row bands. An entity's bits
//! change only when it crosses into another band.

use crate::{Id, Rect, TILE, Terrain};

/// Bands are two tiles wide: finer ones cost more to update and to snapshot than they save.
const BAND_BITS: u32 = TILE.ilog2() + 1;

#[derive(Clone, Copy)]
pub(crate) enum Set {
    /// The slot is in use, if only until this tick ends.
    Taken,
    Present,
    Awake,
    Solid,
    /// Is held, or rides.
    Held,
    /// Has had this tick's share of its step.
    Moved,
    /// Looks for contacts this tick.
    Stirred,
}
const SETS: usize = Set::Stirred as usize + 1;

/// The first and last column band and row band of a box, as offsets into a page.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Bands {
    columns: (usize, usize),
    rows: (usize, usize),
}

/// A page for each 64 slots, holding one word for each set and each band.
#[derive(Debug)]
pub(crate) struct Index {
    words: Vec<u64>,
    columns: usize,
    rows: usize,
}

impl Index {
    pub fn new(terrain: &Terrain, capacity: usize) -> Self {
        let bands = |tiles: i32| ((tiles * TILE - 1) >> BAND_BITS) as usize + 1;
        let (columns, rows) = (bands(terrain.width()), bands(terrain.height()));
        Self { words: Vec::with_capacity(capacity.div_ceil(64) * (SETS + columns + rows)), columns, rows }
    }

    pub fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>()
    }

    #[inline]
    fn page_len(&self) -> usize {
        SETS + self.columns + self.rows
    }

    #[inline]
    fn page_of(&mut self, id: Id) -> (&mut [u64], u64) {
        let len = self.page_len();
        (&mut self.words[id.index() / 64 * len..][..len], 1 << (id.index() % 64))
    }

    /// The lowest slot that is not taken, with a page made for it if that is below `capacity`.
    #[inline]
    pub fn vacancy(&mut self, capacity: usize) -> Option<Id> {
        let (mut start, mut slot) = (0, 0);
        while self.words.get(start + Set::Taken as usize) == Some(&u64::MAX) {
            (start, slot) = (start + self.page_len(), slot + 64);
        }
        slot += self.words.get(start + Set::Taken as usize).map_or(0, |taken| taken.trailing_ones() as usize);
        if slot >= capacity {
            return None;
        }
        if start == self.words.len() {
            self.words.resize(start + self.page_len(), 0);
        }
        Some(Id(slot as u16))
    }

    #[inline]
    pub fn mark(&mut self, set: Set, id: Id, member: bool) {
        let (page, bit) = self.page_of(id);
        page[set as usize] = page[set as usize] & !bit | if member { bit } else { 0 };
    }

    #[inline]
    pub fn has(&self, set: Set, id: Id) -> bool {
        self.words[id.index() / 64 * self.page_len() + set as usize] >> (id.index() % 64) & 1 == 1
    }

    /// Frees the slots of what was removed, and forgets who moved.
    #[inline]
    pub fn begin_tick(&mut self) {
        let mut start = 0;
        while start < self.words.len() {
            self.words[start + Set::Taken as usize] = self.words[start + Set::Present as usize];
            self.words[start + Set::Moved as usize] = 0;
            self.words[start + Set::Stirred as usize] = 0;
            start += self.page_len();
        }
    }

    #[inline]
    fn bands(&self, rect: Rect) -> Bands {
        let band = |at: i32, count: usize| ((at.max(0) >> BAND_BITS) as usize).min(count - 1);
        let rows = SETS + self.columns;
        Bands {
            columns: (SETS + band(rect.min.x, self.columns), SETS + band(rect.max.x - 1, self.columns)),
            rows: (rows + band(rect.min.y, self.rows), rows + band(rect.max.y - 1, self.rows)),
        }
    }

    /// Enters an entity in the bands of its box, or takes it out of them again.
    #[inline]
    pub fn toggle(&mut self, id: Id, rect: Rect) {
        let Bands { columns, rows } = self.bands(rect);
        let (page, bit) = self.page_of(id);
        for (first, last) in [columns, rows] {
            page[first] ^= bit;
            (first + 1..last + 1).for_each(|band| page[band] ^= bit);
        }
    }

    #[inline]
    pub fn relocate(&mut self, id: Id, from: Rect, to: Rect) {
        let changed = (from.min.x ^ to.min.x)
            | (from.min.y ^ to.min.y)
            | ((from.max.x - 1) ^ (to.max.x - 1))
            | ((from.max.y - 1) ^ (to.max.y - 1));
        if changed >> BAND_BITS != 0 {
            self.toggle(id, from);
            self.toggle(id, to);
        }
    }

    #[inline]
    pub fn all(&self, set: Set) -> Cursor {
        Cursor { set, bands: None, page_start: 0, next_slot: 0, bits: 0 }
    }

    /// The members of a set that may overlap a box.
    #[inline]
    pub fn near(&self, set: Set, rect: Rect) -> Cursor {
        Cursor { bands: Some(self.bands(rect)), ..self.all(set) }
    }
}

impl Clone for Index {
    fn clone(&self) -> Self {
        let mut words = Vec::with_capacity(self.words.capacity());
        words.extend_from_slice(&self.words);
        Self { words, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        (self.columns, self.rows) = (source.columns, source.rows);
    }
}

/// Walks a set in slot order without borrowing it, so that rules can change the world on the way.
/// It may therefore give an entity that has just been removed.
pub(crate) struct Cursor {
    set: Set,
    bands: Option<Bands>,
    page_start: usize,
    next_slot: u16,
    bits: u64,
}

impl Cursor {
    #[inline(always)]
    pub fn next(&mut self, index: &Index) -> Option<Id> {
        while self.bits == 0 {
            let page = index.words.get(self.page_start..self.page_start + index.page_len())?;
            self.bits = page[self.set as usize];
            if let Some(Bands { columns, rows }) = self.bands.filter(|_| self.bits != 0) {
                self.bits &= union(page, columns) & union(page, rows);
            }
            self.page_start += index.page_len();
            self.next_slot += 64;
        }
        let slot = self.next_slot - 64 + self.bits.trailing_zeros() as u16;
        self.bits &= self.bits - 1;
        Some(Id(slot))
    }
}

/// Nearly every box lies in one band or two, so the ends are read without a loop.
#[inline(always)]
fn union(page: &[u64], (first, last): (usize, usize)) -> u64 {
    let ends = page[first] | page[last];
    if last <= first + 1 { ends } else { page[first + 1..last].iter().fold(ends, |all, band| all | band) }
}
