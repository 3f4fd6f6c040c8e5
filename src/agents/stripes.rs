//! Finds the agents of a small herd in a box, already in the order they joined it.
//!
//! Each axis is cut into stripes. For each stripe, a set with a bit for each slot holds the agents that are before it.
//! Those between two stripes are then the difference of two sets, and those in a box are between two along every axis.

use std::ops::Range;

use super::herd::Herd;
use crate::lanes::list_bits;
use crate::space::{Pos, Window};

/// With more, reading whole sets costs more than visiting districts.
const MOST_WORDS: usize = if cfg!(test) { 2 } else { 32 };
/// A set is a whole number of blocks of this many words, which vector instructions read at once.
const BLOCK: usize = if cfg!(test) { 1 } else { 4 };
/// A move changes one set for each stripe that it crosses.
const MOST_STRIPES: usize = 256;

/// Along each axis one run of cells, and a second where a box wraps.
pub type Runs = [[Range<i64>; 2]; 3];

#[derive(Debug)]
pub struct Stripes {
    /// A stripe is 2 to this power cells wide.
    shift: u32,
    /// The words of a set.
    words: usize,
    /// For each axis, a set for each stripe and one for the end. An axis after the first has none if it is one cell long.
    before: [Vec<u64>; 3],
}

impl Stripes {
    /// `None` if the herd is too large. There is room for it to grow by a quarter.
    pub fn new(herd: &Herd, world: Window) -> Option<Self> {
        let words = Some((herd.bodies.len() * 5 / 4 + 1).div_ceil(64).next_multiple_of(BLOCK))
            .filter(|&words| words <= MOST_WORDS)?;
        let longest = world.size.into_iter().max()?;
        let shift = longest.div_ceil(MOST_STRIPES).next_power_of_two().ilog2();
        let before = std::array::from_fn(|axis| {
            let side = world.size[axis];
            let mut sets =
                vec![0; if axis > 0 && side == 1 { 0 } else { (((side - 1) >> shift) + 2) * words }];
            for (slot, body) in herd.living().take(if sets.is_empty() { 0 } else { usize::MAX }) {
                sets[((body.at[axis] as usize >> shift) + 1) * words + slot / 64] |= 1 << (slot % 64);
            }
            (words..sets.len()).for_each(|word| sets[word] |= sets[word - words]);
            sets
        });
        Some(Self { shift, words, before })
    }

    pub fn is_outgrown(&self, herd: &Herd) -> bool {
        herd.bodies.len() > 64 * self.words
    }

    /// Notes that an agent came to a cell, left one, or both. One that is not there is past the last stripe.
    #[inline(always)]
    pub fn follow(&mut self, slot: usize, from: Option<Pos>, to: Option<Pos>) {
        for (axis, sets) in self.before.iter_mut().enumerate().filter(|(_, sets)| !sets.is_empty()) {
            let first = |pos: Pos| ((pos.axes()[axis] as usize >> self.shift) + 1) * self.words;
            let (from, to) = (from.map_or(sets.len(), first), to.map_or(sets.len(), first));
            // Most moves cross one stripe or none, and which cannot be guessed.
            sets[from.min(to) + slot / 64] ^= u64::from(from != to) << (slot % 64);
            let mut set = from.min(to) + self.words;
            while set < from.max(to) {
                sets[set + slot / 64] ^= 1 << (slot % 64);
                set += self.words;
            }
        }
    }

    /// Fills `found`, in rising order, with the slots of the agents in the stripes of some cells, but for `skipped`.
    #[inline(always)]
    pub fn residents(&self, runs: &Runs, skipped: usize, found: &mut Vec<u32>) {
        found.clear();
        for first in (0..self.words).step_by(BLOCK) {
            let mut inside = [!0; BLOCK];
            for (sets, [run, wrapped]) in self.before.iter().zip(runs) {
                if !sets.is_empty() {
                    let (run, wrapped) = (self.between(sets, run, first), self.between(sets, wrapped, first));
                    inside = std::array::from_fn(|word| inside[word] & (run[word] | wrapped[word]));
                }
            }
            for (word, bits) in (first..).zip(inside) {
                let others = !(u64::from(word == skipped / 64) << (skipped % 64));
                list_bits(bits & others, |place| 64 * word as u32 + place, found);
            }
        }
    }

    /// A block of the set of those in the stripes of a run, from its word `first`.
    #[inline(always)]
    fn between(&self, sets: &[u64], run: &Range<i64>, first: usize) -> [u64; BLOCK] {
        let stripes = [run.start >> self.shift, ((run.end - 1) >> self.shift) + 1];
        let [low, high] = if run.is_empty() { [0, 0] } else { stripes };
        let block = |stripe: i64| &sets[stripe as usize * self.words + first..][..BLOCK];
        let (low, high) = (block(low), block(high));
        std::array::from_fn(|word| low[word] ^ high[word])
    }
}
