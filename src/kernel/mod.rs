//! Steps one block of cells, given its halo. Knows no edges and no notation.
//!
//! Every kernel reads and writes the same [`Block`] of bit planes, so any store runs any rule:
//!
//! - a `circuit` of logic gates, for radius 1 where the rule can be said in few gates;
//! - a `lookup` for each cell, for any other table;
//! - running `sums`, for counts over a larger radius.

mod block;
mod circuit;
pub mod generated;
mod lookup;
mod planes;
mod simd;
mod strips;
mod sums;
#[cfg(test)]
mod tests;
mod word;

pub use block::{Block, Layout, Part, Words};
pub use planes::{Stack, count_states, pack, planes_for, unpack};
pub use simd::{Isa, Job, Simd};
pub use strips::{MOST_STRIPS, STRIP, Strip, Strips};
pub use word::{Plain, SPREAD, Word};

use std::sync::{Arc, OnceLock};

use crate::error::RunError;
use crate::limits::Limits;
use crate::random::Key;
use crate::rule::{Rule, Table};
use crate::space::{Pos, State};
use circuit::{Circuit, Fused};
use generated::ListRoutine;
use lookup::Lookup;
use sums::Sums;

/// A rule, compiled for one instruction set.
pub struct Kernel {
    method: Method,
    /// The circuit as machine code: for a block, and for strips without and with their comparison. Each is written when first needed.
    fused: OnceLock<Option<Fused>>,
    over_strips: [OnceLock<Option<ListRoutine>>; 2],
    bulk_cost: u64,
    isa: Isa,
}

enum Method {
    Circuit(Circuit),
    Lookup(Lookup),
    Sums(Sums),
}

/// What a step needs to know besides the cells.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The step's own key, from which chances are drawn.
    pub key: Key,
    /// Where the block's first cell is in the world. Its x is a multiple of 64.
    pub corner: Pos,
    pub limits: &'a Limits,
}

/// Working memory that a thread keeps from one step to the next.
#[derive(Default)]
pub struct Scratch {
    words: Words,
    offsets: Vec<usize>,
    listed: Vec<[u32; 2]>,
    /// Where strips are stacked.
    stacked: Option<Box<[Block; 2]>>,
}

impl Kernel {
    /// Compiles `table`, which is the rule's own or a relabelling of it.
    pub fn new(rule: &Arc<Rule>, table: &Table, isa: Isa) -> Self {
        let plain = match (&table.tree, &table.counts) {
            (None, Some(counts)) => Method::Sums(Sums::new(table, counts)),
            _ => Method::Lookup(Lookup::new(rule, table)),
        };
        let circuit = Circuit::new(table, plain.cost());
        let gain = 1 + u64::from(circuit.is_some() && !table.has_chance());
        let method = circuit.map_or(plain, Method::Circuit);
        Self {
            bulk_cost: method.cost().div_ceil(gain),
            method,
            fused: OnceLock::new(),
            over_strips: Default::default(),
            isa,
        }
    }

    /// About how many processor cycles a word of 64 cells takes. The same on every machine, so that choices
    /// made from it are too.
    pub fn cost(&self) -> u64 {
        self.method.cost()
    }

    /// The same for the dense and sparse stores, whose long runs halve a circuit's cost on the many machines that generate code.
    pub fn bulk_cost(&self) -> u64 {
        self.bulk_cost
    }

    /// Writes the next state of the columns that `to` stands for. It may write anything in their halo.
    pub fn step(
        &self,
        from: &Block,
        to: &mut Part,
        context: Context,
        scratch: &mut Scratch,
    ) -> Result<(), RunError> {
        let work = Work { from, to, context, scratch };
        match &self.method {
            Method::Circuit(circuit) => match self.fused.get_or_init(|| circuit.fused(self.isa)) {
                Some(fused) if fused.takes(&work) => fused.step(work),
                _ => self.isa.run((circuit, work)),
            },
            Method::Lookup(lookup) => self.isa.run((lookup, work)),
            Method::Sums(sums) => self.isa.run((sums, work)),
        }
    }

    /// Whether [`Self::step_bytes`] is available, and is quicker than [`Self::step`] for cells held as bytes.
    pub fn takes_bytes(&self) -> bool {
        matches!(self.method, Method::Lookup(_))
    }

    /// Steps a 2D rule of radius 1 without chance, on rows `width` bytes apart. `to[i]` becomes the next state of
    /// `from[i + width + 1]`, so `from` is at least `2 * width + 2` longer. `to` is a multiple of 64 long.
    pub fn step_bytes(&self, from: &[State], width: usize, to: &mut [State], scratch: &mut Scratch) {
        let Method::Lookup(lookup) = &self.method else {
            unreachable!("the caller asks `takes_bytes` first")
        };
        self.isa.run(lookup::Bytes { lookup, from, width, to, scratch });
    }
}

impl Method {
    fn cost(&self) -> u64 {
        match self {
            Self::Circuit(circuit) => circuit.cost(),
            Self::Lookup(lookup) => lookup.cost(),
            Self::Sums(sums) => sums.cost(),
        }
    }
}

/// The arguments of [`Kernel::step`].
struct Work<'a, 'b> {
    from: &'a Block,
    to: &'a mut Part<'b>,
    context: Context<'a>,
    scratch: &'a mut Scratch,
}
