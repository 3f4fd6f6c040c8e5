//! Finds a square's number from the hash of what it holds.

use crate::prefetch::prefetch;

/// A square's number within its level. 0 is the empty square.
pub type Id = u32;

/// What an entry costs when the index is at its emptiest.
pub const ENTRY_BYTES: u64 = 16;

/// Nearly every search ends within this many slots, which are read with no branch.
const WINDOW: usize = 4;

/// An open-addressed table of numbers. A number is smaller than the table, so the upper bits of its slot are
/// spare. They hold bits of the hash, which rule out most wrong squares without a look at them.
pub struct Index {
    slots: Vec<u32>,
}

/// The slot at which a search ended.
pub struct Vacancy(usize);

#[inline(always)]
pub fn mix(first: u64, second: u64) -> u64 {
    let product = u128::from(first ^ 0x9e37_79b9_7f4a_7c15) * u128::from(second ^ 0xd1b5_4a32_d192_ed03);
    product as u64 ^ (product >> 64) as u64
}

impl Index {
    pub fn new() -> Self {
        Self { slots: vec![0; 16] }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, matches: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let mask = self.slots.len() - 1;
        let (mut place, tag) = (hash as usize & mask, self.tag(hash));
        if let Some(window) = self.window(hash) {
            let may_end = |slot: u32| u32::from((slot == 0) | ((slot ^ tag) as usize <= mask));
            place += window.iter().rev().fold(1, |bits, &slot| bits << 1 | may_end(slot)).trailing_zeros()
                as usize;
        }
        loop {
            place &= mask;
            let slot = self.slots[place];
            if slot == 0 {
                return Err(Vacancy(place));
            }
            if (slot ^ tag) as usize <= mask && matches(slot ^ tag) {
                return Ok(slot ^ tag);
            }
            place += 1;
        }
    }

    /// Asks the processor for the slot at which a search would start.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, hash as usize & (self.slots.len() - 1));
    }

    /// The number that a search would most likely find, or 0. It takes no branch, so several can wait for memory at once.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> Id {
        let Some(window) = self.window(hash) else { return 0 };
        let id = window.iter().fold(Id::MAX, |least, slot| least.min(slot ^ self.tag(hash)));
        std::hint::select_unpredictable((id as usize) < self.slots.len(), id, 0)
    }

    /// The first slots of a search, unless they come round the end.
    #[inline(always)]
    fn window(&self, hash: u64) -> Option<&[u32; WINDOW]> {
        self.slots[hash as usize & (self.slots.len() - 1)..].first_chunk()
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        ((hash >> 32) as u32 | 1 << 31) & !((self.slots.len() - 1) as u32)
    }

    /// Adds `id`, which is the highest so far.
    #[inline(always)]
    pub fn insert(&mut self, vacancy: Vacancy, hash: u64, id: Id, hash_of: impl Fn(Id) -> u64) {
        self.slots[vacancy.0] = self.tag(hash) | id;
        if id as usize >= self.slots.len() / 2 {
            self.rebuild(id as usize + 1, hash_of);
        }
    }

    /// Starts afresh with the numbers below `count`.
    #[inline(never)]
    pub fn rebuild(&mut self, count: usize, hash_of: impl Fn(Id) -> u64) {
        // The old table goes first, so that the two are never held at once.
        self.slots = Vec::new();
        self.slots = vec![0; (2 * count + 9).next_power_of_two()];
        // The table is at most half full and no two squares are equal, so a plain walk is quicker than `find`.
        let mask = self.slots.len() - 1;
        for id in 1..count as Id {
            let hash = hash_of(id);
            let mut place = hash as usize & mask;
            while self.slots[place] != 0 {
                place = (place + 1) & mask;
            }
            self.slots[place] = self.tag(hash) | id;
        }
    }
}

/// Makes room for `more` items, growing by a quarter: doubling would waste too much of the memory limit.
#[inline(always)]
pub fn grow<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        list.reserve_exact(list.len() / 4 + 4 * more);
    }
}
