//! The smallest squares, which hold cells.

use super::index::{self, ENTRY_BYTES, Id, Index, mix};
use crate::kernel::SPREAD;
use crate::prefetch::prefetch;
use crate::space::State;

/// One bit of the state of each cell in a row of a leaf, the westmost lowest.
pub type Row = u16;

pub const WIDEST: usize = Row::BITS as usize;
/// Room for any leaf.
pub type Draft = [Row; 8 * WIDEST];

/// The size of every leaf: its rows, for one plane after another.
#[derive(Clone, Copy)]
pub struct Shape {
    pub level: usize,
    pub planes: usize,
}

impl Shape {
    #[inline(always)]
    pub fn side(self) -> usize {
        1 << self.level
    }

    #[inline(always)]
    pub fn length(self) -> usize {
        self.planes << self.level
    }

    #[inline(always)]
    pub fn mask(self) -> Row {
        Row::MAX >> (WIDEST - self.side())
    }

    #[inline]
    pub fn get(self, leaf: &[Row], x: usize, y: usize) -> State {
        let bit = |plane: usize| (leaf[(plane << self.level) + y] >> x & 1) as State;
        (0..self.planes).fold(0, |state, plane| state | bit(plane) << plane)
    }

    /// The cells of a row that are not in state 0.
    #[inline]
    pub fn occupied(self, leaf: &[Row], y: usize) -> Row {
        (0..self.planes).fold(0, |any, plane| any | leaf[(plane << self.level) + y])
    }

    /// The states of a row, and zeros past its end.
    #[inline(always)]
    pub fn states(self, leaf: &[Row], y: usize) -> [State; WIDEST] {
        let spread = |shift: usize| {
            let bits = |plane: usize| (leaf[(plane << self.level) + y] >> shift) as u8;
            (0..self.planes).fold(0, |bytes, plane| bytes | spread(bits(plane)) << plane)
        };
        let east = if self.side() > 8 { spread(8) } else { 0 };
        (u128::from(east) << 64 | u128::from(spread(0))).to_le_bytes()
    }

    /// Overwrites the cells of a row from `x` eastward. Those in state 0 are written only if `erase`.
    #[inline(always)]
    pub fn write(self, leaf: &mut [Row], x: usize, y: usize, states: &[State], erase: bool) {
        let mut bytes = [0; WIDEST];
        bytes[x..][..states.len()].copy_from_slice(states);
        let bytes = u128::from_le_bytes(bytes);
        let bits =
            |plane: usize| collect((bytes >> 64) as u64 >> plane) << 8 | collect(bytes as u64 >> plane);
        let mask = match erase {
            true => (((1u32 << states.len()) - 1) << x) as Row,
            false => (0..self.planes).fold(0, |any, plane| any | bits(plane)),
        };
        for plane in 0..self.planes {
            let row = &mut leaf[(plane << self.level) + y];
            *row = *row & !mask | bits(plane);
        }
    }
}

const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;

/// Each of 8 bits as a byte.
#[inline(always)]
pub fn spread(bits: u8) -> u64 {
    SPREAD[usize::from(bits)]
}

/// The lowest bit of each of 8 bytes.
#[inline(always)]
pub fn collect(bytes: u64) -> Row {
    ((bytes & LOWEST_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as Row
}

/// Leaves, each stored once.
pub struct Leaves {
    pub shape: Shape,
    rows: Vec<Row>,
    count: usize,
    index: Index,
}

/// A leaf as pairs of words. Its side is at least 8, so nothing is left over.
#[inline(always)]
fn pairs(leaf: &[Row]) -> impl Iterator<Item = [u64; 2]> {
    leaf.as_chunks::<8>().0.iter().map(|&rows| bytemuck::cast(rows))
}

#[inline(always)]
fn hash(leaf: &[Row]) -> u64 {
    mix(pairs(leaf).fold(0, |hash, [first, second]| mix(first ^ hash, second)), 0)
}

impl Leaves {
    pub fn new(shape: Shape) -> Self {
        Self { shape, rows: vec![0; shape.length()], count: 1, index: Index::new() }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The most that a leaf costs, with its spare room and its share of a collection.
    pub fn weight(&self) -> u64 {
        (self.shape.length() * size_of::<Row>() * 5 / 4 + size_of::<Id>()) as u64 + ENTRY_BYTES
    }

    pub fn bytes(&self) -> usize {
        self.rows.capacity() * size_of::<Row>() + self.index.bytes()
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &[Row] {
        &self.rows[id as usize * self.shape.length()..][..self.shape.length()]
    }

    /// The number of the leaf that `draft` starts with.
    #[inline]
    pub fn intern(&mut self, draft: &[Row]) -> Id {
        let length = self.shape.length();
        let leaf = &draft[..length];
        if pairs(leaf).all(|pair| pair == [0; 2]) {
            return 0;
        }
        let own = hash(leaf);
        self.index.find(own, |id| pairs(self.get(id)).eq(pairs(leaf))).unwrap_or_else(|vacancy| {
            let id = self.count as Id;
            self.count += 1;
            index::grow(&mut self.rows, length);
            self.rows.extend_from_slice(leaf);
            self.index.insert(vacancy, own, id, |id| hash(&self.rows[id as usize * length..][..length]));
            id
        })
    }

    /// The numbers of several. As with nodes, their waits for the index overlap, and then those for the leaves.
    pub fn intern_all(&mut self, drafts: &[Draft], ids: &mut [Id]) {
        let length = self.shape.length();
        drafts.iter().for_each(|draft| self.index.prefetch(hash(&draft[..length])));
        for draft in drafts {
            prefetch(&self.rows, self.index.guess(hash(&draft[..length])) as usize * length);
        }
        ids.iter_mut().zip(drafts).for_each(|(id, draft)| *id = self.intern(draft));
    }

    /// The leaf at the middle of four.
    pub fn centre(&mut self, quarters: [Id; 4], draft: &mut Draft) -> Id {
        let (shape, half) = (self.shape, self.shape.side() / 2);
        let [north_west, north_east, south_west, south_east] = quarters.map(|id| self.get(id));
        let across = |west: Row, east: Row| (west >> half | east << half) & shape.mask();
        for top in (0..shape.length()).step_by(shape.side()) {
            for y in top..top + half {
                draft[y] = across(north_west[y + half], north_east[y + half]);
                draft[y + half] = across(south_west[y], south_east[y]);
            }
        }
        self.intern(draft)
    }

    /// Keeps the leaves that have a new number, which is no higher than the old.
    pub fn renumber(&mut self, numbers: &[Id]) {
        let length = self.shape.length();
        self.count = 1;
        for (old, _) in numbers.iter().enumerate().skip(1).filter(|&(_, &new)| new != Id::MAX) {
            self.rows.copy_within(old * length..(old + 1) * length, self.count * length);
            self.count += 1;
        }
        self.rows.truncate(self.count * length);
        self.rows.shrink_to_fit();
        self.index.rebuild(self.count, |id| hash(&self.rows[id as usize * length..][..length]));
    }
}
