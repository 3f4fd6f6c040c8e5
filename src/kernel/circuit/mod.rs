//! Steps 64 cells with each word, by running the rule as a circuit of logic gates.
//!
//! Bit `i` of every word belongs to cell `i`, so one AND is 64 gates, and one vector AND up to 512. Neighbours
//! are counted by adders made of such gates, and the rule's table becomes a few more: four, for Life.
//! The circuit is known only at run time. To make that cost little, each gate is applied to a run of a few
//! hundred words before the next, in registers that stay in the first-level cache.

mod design;
mod gates;
mod run;
mod truth;

use super::block::LINE;
use crate::rule::{Chance, Table};
use design::{Design, design};
use gates::{Op, Signal};

/// The words that all the registers may take together: 24 KiB.
const REGISTER_WORDS: usize = 3072;

/// Gates in the order to run them, with a place for each value.
#[derive(Debug, PartialEq)]
pub struct Circuit {
    /// The plane, and the distance in columns and layers, of each source.
    sources: Vec<(u8, i8, i8)>,
    instructions: Vec<Instruction>,
    /// Each bit of the next state, and a mask that inverts it or not.
    results: Vec<(Operand, u64)>,
    chances: Vec<Chance>,
    registers: usize,
    /// The words in a register: a multiple of [`LINE`].
    register_length: usize,
}

#[derive(Debug, PartialEq)]
struct Instruction {
    op: Op,
    inputs: [Operand; 3],
    /// Registers, which differ from those of the inputs.
    outputs: [u16; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Operand {
    /// Numbers the sources, and then the registers.
    slot: u16,
    skip: u8,
}

impl Circuit {
    /// The circuit for `table`, if it has one that costs less than `cost`.
    pub fn new(table: &Table, cost: u64) -> Option<Self> {
        let circuit = Self::schedule(design(table, (4 * cost).min(8192) as usize)?)?;
        (circuit.cost() < cost).then_some(circuit)
    }

    pub fn cost(&self) -> u64 {
        let twelfths = self.instructions.iter().map(|instruction| match instruction.op {
            Op::Toss(_) => 300,
            Op::AddSquare => 28,
            Op::Add => 8,
            Op::Select | Op::SelectNot => 6,
            _ => 4,
        });
        twelfths.sum::<u64>() / 12 + self.results.len() as u64
    }

    /// Drops the gates that no result needs, and gives each value a register until its last use.
    fn schedule(Design { network, results, chances }: Design) -> Option<Self> {
        let gates = network.gates;
        u16::try_from(2 * gates.len()).ok()?;
        let mut last_use = vec![None; gates.len()];
        results.iter().for_each(|result| last_use[result.gate as usize] = Some(gates.len()));
        for (number, gate) in gates.iter().enumerate().rev() {
            if last_use[number].is_some() {
                gate.inputs[..arity(gate.op)]
                    .iter()
                    .for_each(|input| _ = last_use[input.gate as usize].get_or_insert(number));
            }
        }
        let live = || gates.iter().enumerate().filter(|&(number, _)| last_use[number].is_some());
        let (mut sources, mut slots) = (Vec::new(), vec![[0; 4]; gates.len()]);
        for (number, gate) in live() {
            if let Op::Source { plane, dx, dz } = gate.op {
                slots[number][0] = sources.len() as u16;
                sources.push((plane, dx, dz));
            }
        }
        let operand = |slots: &[[u16; 4]], signal: Signal| Operand {
            slot: slots[signal.gate as usize][usize::from(signal.output)],
            skip: signal.skip,
        };
        let outputs = |op: Op| match op {
            Op::Source { .. } => 0,
            Op::Add => 2,
            Op::AddSquare => 4,
            _ => 1,
        };
        let (mut instructions, mut free, mut registers) = (Vec::new(), Vec::new(), 0);
        for (number, gate) in live().filter(|(_, gate)| outputs(gate.op) != 0) {
            for slot in &mut slots[number][..outputs(gate.op)] {
                *slot = free.pop().unwrap_or_else(|| {
                    registers += 1;
                    (sources.len() + registers - 1) as u16
                });
            }
            let inputs = gate.inputs.map(|input| operand(&slots, input));
            instructions.push(Instruction { op: gate.op, inputs, outputs: slots[number] });
            for input in gate.inputs[..arity(gate.op)].iter().map(|input| input.gate as usize) {
                for slot in &slots[input][..outputs(gates[input].op)] {
                    if last_use[input] == Some(number) && !free.contains(slot) {
                        free.push(*slot);
                    }
                }
            }
        }
        let results =
            results.iter().map(|&bit| (operand(&slots, bit), 0u64.wrapping_sub(bit.inverted.into())));
        let register_length = (REGISTER_WORDS / (registers + 4)).clamp(96, 384).next_multiple_of(LINE);
        Some(Self { sources, instructions, results: results.collect(), chances, registers, register_length })
    }
}

fn arity(op: Op) -> usize {
    match op {
        Op::Source { .. } | Op::Zero => 0,
        Op::Not | Op::Toss(_) => 1,
        Op::And | Op::Or | Op::Without | Op::Xor | Op::West | Op::East => 2,
        Op::Select | Op::SelectNot | Op::Add | Op::AddSquare => 3,
    }
}
