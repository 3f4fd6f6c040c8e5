//! Agents in columns, and an index from a cell to those on it.

mod districts;
mod finder;
mod herd;
mod index;
mod links;
mod property_test;
mod stripes;
mod tally;

pub use finder::Finder;
pub use herd::{Body, Herd, Stance, Status};
pub use index::{CellIndex, LazyIndex};
pub use links::Links;
pub use property_test::PropertyTest;
pub use stripes::Runs;
pub use tally::Tally;

/// Where an agent is stored. It holds until the herds are tidied, at the end of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AgentRef {
    pub kind: usize,
    pub slot: usize,
}

impl AgentRef {
    /// The agent of `kind` that a value remembers, alive or not; `None` for `none`.
    #[inline]
    pub fn remembered(kind: usize, value: f64) -> Option<Self> {
        (value as usize).checked_sub(1).map(|slot| Self { kind, slot })
    }

    /// The value that remembers this agent.
    #[inline]
    pub fn to_value(self) -> f64 {
        (self.slot + 1) as f64
    }
}

/// Keeps the items that pass, in order. Unlike `retain` it has no branch for each item, which for agents could not be
/// predicted. It tries 64 before it moves any, so that their waits for memory overlap.
#[inline(always)]
pub fn keep<T: Copy>(items: &mut Vec<T>, passes: impl Fn(T) -> bool) {
    let (all, mut kept) = (&mut items[..], 0);
    for first in (0..all.len()).step_by(64) {
        let some = &all[first..all.len().min(first + 64)];
        let mut bits = some.iter().rev().fold(0, |bits, &item| bits << 1 | u64::from(passes(item)));
        while bits != 0 {
            all[kept] = all[first + bits.trailing_zeros() as usize];
            (kept, bits) = (kept + 1, bits & (bits - 1));
        }
    }
    items.truncate(kept);
}

/// Sorts slots that all differ. A few are each put after those below them, which takes no branch that has to be guessed.
#[inline(always)]
fn sort(slots: &mut [u32]) {
    const FEW: usize = 32;
    if slots.len() > FEW {
        return slots.sort_unstable();
    }
    let (mut all, mut ranks) = ([0; FEW], [0u32; FEW]);
    all[..slots.len()].copy_from_slice(slots);
    for &slot in &*slots {
        ranks.iter_mut().zip(all).for_each(|(rank, other)| *rank += u32::from(slot < other));
        // The compiler would otherwise vectorise the outer loop.
        std::hint::black_box(());
    }
    for (slot, rank) in all.into_iter().zip(ranks).take(slots.len()) {
        slots[rank as usize] = slot;
    }
}

/// Appends an item for the place of each bit. It makes eight at a time, so that the processor seldom has to guess where they end.
#[inline(always)]
pub fn list_bits<T>(mut bits: u64, item: impl Fn(u32) -> T, list: &mut Vec<T>) {
    let end = list.len() + bits.count_ones() as usize;
    loop {
        list.extend((0..8).map(|_| {
            let place = bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
            // The compiler would otherwise count the zeros in vectors, which is slower.
            std::hint::black_box(());
            item(place)
        }));
        if bits == 0 {
            return list.truncate(end);
        }
    }
}
