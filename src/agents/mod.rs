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
