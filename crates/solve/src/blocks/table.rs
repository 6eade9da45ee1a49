//! Every position that either search has seen.

use hashbrown::HashTable;

use super::bits::Bits;
use super::floor::Spot;
use super::{Stop, Way};

pub type Id = u32;

/// How one way of searching got to a position.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub moves: u32,
    /// Means nothing after no moves.
    pub parent: Id,
}

impl Arrival {
    pub const NEVER: Self = Self { moves: u32::MAX, parent: 0 };
}

pub struct Position<const N: usize> {
    pub blocks: Bits<N>,
    /// Where the pusher can walk. Keeping it lets a repeat be recognised without a flood.
    pub reach: Bits<N>,
    /// By way.
    pub arrivals: [Arrival; 2],
}

pub struct Table<const N: usize> {
    positions: Vec<Position<N>>,
    /// With the hash of the blocks, so that growing does not have to read every position.
    index: HashTable<(Id, u32)>,
    most_bytes: usize,
    bytes_per_position: usize,
}

impl<const N: usize> Table<N> {
    /// `most_bytes` also covers what is kept elsewhere for each position.
    pub fn new(most_bytes: usize, bytes_elsewhere: usize) -> Self {
        let bytes_per_position = size_of::<Position<N>>() + bytes_elsewhere;
        Self { positions: Vec::new(), index: HashTable::new(), most_bytes, bytes_per_position }
    }

    #[inline]
    pub fn get(&self, id: Id) -> &Position<N> {
        &self.positions[id as usize]
    }

    #[inline]
    pub fn arrive(&mut self, id: Id, way: Way, arrival: Arrival) {
        self.positions[id as usize].arrivals[way as usize] = arrival;
    }

    #[inline]
    pub fn find(&self, blocks: &Bits<N>, pusher: Spot) -> Option<Id> {
        let is_same = |&(id, _): &(Id, u32)| self.get(id).blocks == *blocks && self.get(id).reach.has(pusher);
        self.index.find(spread(blocks.hash()), is_same).map(|&(id, _)| id)
    }

    /// Gives up when the memory is used up.
    #[inline]
    pub fn add(&mut self, blocks: Bits<N>, reach: Bits<N>) -> Result<Id, Stop> {
        if self.positions.len() == self.positions.capacity() {
            self.grow()?;
        }
        let (id, hash) = (self.positions.len() as Id, blocks.hash());
        self.index.insert_unique(spread(hash), (id, hash), |&(_, hash)| spread(hash));
        self.positions.push(Position { blocks, reach, arrivals: [Arrival::NEVER; 2] });
        Ok(id)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        const FIRST_BYTES: usize = 1 << 16;
        let (len, each) = (self.positions.len(), self.bytes_per_position);
        let wanted = len + (len / 2).max(FIRST_BYTES / each);
        let fitting = |index_bytes: usize| self.most_bytes.saturating_sub(index_bytes) / each;
        let index_bytes = self.index.allocation_size();
        let with_this_index = fitting(index_bytes).min(self.index.capacity());
        // The old index and one of twice the size are both held for a moment.
        let with_larger_index = fitting(3 * index_bytes);
        let more =
            wanted.min(with_this_index.max(with_larger_index)).min(Id::MAX as usize).saturating_sub(len);
        if more == 0 {
            return Err(Stop::GaveUp);
        }
        self.positions.try_reserve_exact(more).map_err(|_| Stop::GaveUp)?;
        self.index.try_reserve(more, |&(_, hash)| spread(hash)).map_err(|_| Stop::GaveUp)
    }

    /// A position and its ancestors, back to where that way began.
    pub fn trail(&self, id: Id, way: Way) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), move |&id| {
            let arrival = self.get(id).arrivals[way as usize];
            (arrival.moves > 0).then_some(arrival.parent)
        })
    }
}

/// The index reads both ends of a 64-bit hash.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
