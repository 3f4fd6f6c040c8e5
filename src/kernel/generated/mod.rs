//! Machine code made at run time, for a loop whose body is known only then: a rule's circuit, or a field's formula.
//!
//! The body is a `graph` of vector operations with no branch. `allocate` gives its values registers, and `x86` writes
//! the instructions. Other processors, and systems that refuse to run new code, have no routine: the caller interprets.
//!
//! `scalar` writes the other sort of code: a function with branches, for an agent's behaviour.

mod allocate;
mod executable;
mod graph;
mod list;
pub mod scalar;
mod x86;

pub use graph::{Graph, Pair, Place, Single, Value};
pub use list::{ListRoutine, Record};

use super::Words;
use executable::Executable;
use graph::{Fixed, Node};
use x86::Memory;

/// A longer loop outgrows the processor's cache of instructions, which an interpreter's few do not.
pub const MOST_OPERATIONS: usize = 3000;

/// A loop that computes each word of its outputs from the words at the same place in its inputs, and just after.
pub struct Routine {
    code: Executable,
    /// For each input, how many words it reads past the length of the outputs.
    overruns: Vec<usize>,
    outputs: usize,
    lanes: usize,
    fixed: Vec<Fixed>,
    /// The vectors that it keeps in memory, the fixed ones first.
    slots: usize,
}

impl Routine {
    pub fn new(graph: &Graph) -> Option<Self> {
        let is_listed = |node: &Node| matches!(node, Node::Fetch(_) | Node::Spread(_));
        assert!(graph.puts.is_empty() && !graph.nodes.iter().any(is_listed));
        let stores: Vec<_> = graph
            .outputs
            .iter()
            .zip(0..)
            .map(|(&value, stream)| (value, Memory::Stream(stream, 0)))
            .collect();
        let (code, slots) = allocate::write_loop(graph, stores.len() + graph.overruns.len(), &stores, 1)?;
        Some(Self {
            code: Executable::new(&code)?,
            overruns: graph.overruns.clone(),
            outputs: graph.outputs.len(),
            fixed: graph.fixed.clone(),
            lanes: graph.lanes(),
            slots,
        })
    }

    /// The fewest words that it can write: one vector.
    pub fn shortest(&self) -> usize {
        self.lanes
    }

    /// Writes the first `length` words of each output.
    #[allow(unsafe_code)]
    #[inline]
    pub fn run<'a>(
        &self,
        inputs: impl Iterator<Item = &'a [u64]>,
        outputs: impl Iterator<Item = &'a mut [u64]>,
        parameters: &[u64],
        length: usize,
        memory: &mut Words,
    ) {
        let (streams, lanes) = (self.overruns.len() + self.outputs, self.lanes);
        let (slots, addresses) =
            memory.at_least(lanes * self.slots + streams).split_at_mut(lanes * self.slots);
        fill_fixed(slots, lanes, &self.fixed, parameters);
        let read = inputs.zip(&self.overruns).map(|(input, overrun)| input[..length + overrun].as_ptr());
        let written = outputs.take(self.outputs).map(|output| output[..length].as_mut_ptr().cast_const());
        let mut given = 0;
        for (address, stream) in addresses.iter_mut().zip(written.chain(read)) {
            (*address, given) = (stream.expose_provenance() as u64, given + 1);
        }
        assert!(given == streams && length >= lanes);
        // A vector that lies across two cache lines is slow to store, so a long run starts where its first output does not.
        let first =
            if length >= 16 * lanes { (addresses[0] as usize / 8).wrapping_neg() & (lanes - 1) } else { 0 };
        let whole = first + ((length - first) & !(lanes - 1));
        // SAFETY: the code touches its slots, and words `from..to` of each stream with that stream's overrun, all of which
        // were just sliced. Ragged ends are covered by doing some words twice, since no output is also an input.
        unsafe {
            if first > 0 {
                self.code.call_loop(slots.as_mut_ptr(), addresses.as_ptr(), 0..lanes);
            }
            self.code.call_loop(slots.as_mut_ptr(), addresses.as_ptr(), first..whole);
            if whole < length {
                self.code.call_loop(slots.as_mut_ptr(), addresses.as_ptr(), length - lanes..length);
            }
        }
    }
}

#[inline]
fn fill_fixed(slots: &mut [u64], lanes: usize, fixed: &[Fixed], parameters: &[u64]) {
    for (number, fixed) in fixed.iter().enumerate() {
        slots[number * lanes..][..lanes].fill(match *fixed {
            Fixed::Constant(bits) => bits,
            Fixed::Parameter(number) => parameters[number],
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Isa;
    use crate::random::Key;

    /// Many values that all stay in use need more registers than there are, and more streams than have one.
    #[test]
    fn a_routine_computes_as_plain_integers_do() {
        let mut draws = Key::new(3).draws();
        let inputs: Vec<Vec<u64>> = (0..7).map(|_| (0..220).map(|_| draws.bits()).collect()).collect();
        for (isa, length) in
            Isa::all().into_iter().flat_map(|isa| [8, 13, 64, 203].map(|length| (isa, length)))
        {
            let Some(mut graph) = Graph::new(isa) else { continue };
            let mut values = Vec::<(Value, Vec<u64>)>::new();
            for (number, input) in inputs.iter().enumerate() {
                values.push((graph.load(number, number), input[number..][..length].to_vec()));
            }
            values.push((graph.parameter(0), vec![77; length]));
            let ahead = graph.load(0, graph.lanes());
            let behind = graph.previous(ahead);
            for lanes in 0..=graph.lanes() {
                values.push((graph.slide(behind, ahead, lanes), inputs[0][lanes..][..length].to_vec()));
            }
            for _ in 0..200 {
                let [(a, left), (b, right)] =
                    [(); 2].map(|()| values[draws.below(values.len() as u64) as usize].clone());
                let (value, join): (_, fn(u64, u64) -> u64) = match draws.below(7) {
                    0 => (graph.pair(Pair::And, a, b), |a, b| a & b),
                    1 => (graph.pair(Pair::Or, a, b), |a, b| a | b),
                    2 => (graph.pair(Pair::Outside, a, b), |a, b| !a & b),
                    3 => (graph.single(Single::ShiftUp(3), a), |a, _| a << 3),
                    4 => (graph.single(Single::ShiftDown(5), a), |a, _| a >> 5),
                    5 => (graph.join(a, 9, b), |a, b| a >> 9 | b << 55),
                    _ => (graph.pair(Pair::Xor, a, b), |a, b| a ^ b),
                };
                values.push((value, left.iter().zip(&right).map(|(&a, &b)| join(a, b)).collect()));
            }
            let expected: Vec<_> =
                values.into_iter().map(|(value, words)| (graph.output(value), words).1).collect();
            let mut found = vec![vec![0; length]; expected.len()];
            let (read, written) = (inputs.iter().map(Vec::as_slice), found.iter_mut().map(Vec::as_mut_slice));
            Routine::new(&graph).unwrap().run(read, written, &[77], length, &mut Words::default());
            assert_eq!(found, expected, "{isa:?}");
        }
    }
}
