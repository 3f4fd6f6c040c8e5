//! Steps 64 cells with each word, by running the rule as a circuit of logic gates.
//!
//! Bit `i` of every word belongs to cell `i`, so one AND is 64 gates, and one vector AND up to 512. Neighbours
//! are counted by adders made of such gates, and the rule's table becomes a few more: four, for Life.
//! The circuit is known only at run time. On x86-64 it is `fused` into machine code, and otherwise it is interpreted.
//! To make that cost little, it is cut into stages, and each is applied to a run of a few hundred words before the next,
//! in registers that stay in the first-level cache. A stage is a `chain` of gates, one of the adders of `boxes`, or the
//! toss of a coin.

mod boxes;
mod chain;
mod design;
mod fused;
mod gates;
mod history;
mod run;
mod schedule;
mod truth;

pub use fused::Fused;

use super::Isa;
use super::generated::ListRoutine;
use crate::rule::{Chance, Table};
use chain::Link;
use gates::Gate;

/// The places that an [`Operand`] can be in: the registers, 8 planes of results, and 9 sources for each plane.
const BASES: usize = 128;
const REGISTERS: u8 = 0;
const FIRST_RESULT: u8 = 1;
const FIRST_SOURCE: u8 = 9;
/// The most outputs of one gate.
const OUTPUTS: usize = 5;

/// Gates in the order to run them, with a place for each value.
#[derive(Debug, PartialEq)]
pub struct Circuit {
    gates: Vec<Gate>,
    /// The plane, and the distance in columns and layers, of each source.
    sources: Vec<(u8, i8, i8)>,
    /// The last is a chain, and only it writes results.
    stages: Vec<Stage>,
    registers: usize,
    /// The words in a register: a whole number of cache lines.
    register_length: usize,
    cost: u64,
}

/// No stage writes a register that it has yet to read.
#[derive(Debug, PartialEq)]
enum Stage {
    Chain(Vec<Link>),
    AddSquare { inputs: [Operand; 3], outputs: [Operand; OUTPUTS] },
    AddCube { centre: Operand, outputs: [Operand; OUTPUTS] },
    Toss { chance: Chance, wanted: Operand, won: Operand },
}

/// Where a value starts: some words after one of the [`BASES`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Operand {
    base: u8,
    offset: u32,
}

/// The address of each base, for one run of words.
struct Bases([*mut u64; BASES]);

impl Bases {
    #[inline(always)]
    fn of(&self, Operand { base, offset }: Operand) -> *mut u64 {
        self.0[usize::from(base) % BASES].wrapping_add(offset as usize)
    }
}

impl Circuit {
    /// The circuit for `table`, if it has one that costs less than `cost`.
    pub fn new(table: &Table, cost: u64) -> Option<Self> {
        let circuit = schedule::schedule(design::design(table, (4 * cost).min(8192) as usize)?)?;
        (circuit.cost < cost).then_some(circuit)
    }

    pub fn fused(&self, isa: Isa) -> Option<Fused> {
        Fused::new(&self.gates, isa)
    }

    /// For a 2D rule: see [`fused::over_strips`].
    pub fn over_strips(&self, isa: Isa, compares: bool) -> Option<ListRoutine> {
        fused::over_strips(&self.gates, isa, compares)
    }

    pub fn cost(&self) -> u64 {
        self.cost
    }
}
