//! A circuit as one loop of machine code, in which a vector of cells passes through every gate without leaving the
//! processor's registers.

use rustc_hash::FxHashMap;

use super::gates::{Gate, Op, Signal};
use crate::error::RunError;
use crate::kernel::generated::{Graph, ListRoutine, MOST_OPERATIONS, Pair, Place, Routine, Value};
use crate::kernel::strips::{ABOVE, BELOW, OWN, PLANE, STRIP};
use crate::kernel::{Isa, Layout, Work};

/// The words between two looks at the interrupt.
const RUN: usize = 1 << 15;

/// In place of a distance down a strip: the row below it in the first lane, and the row above it in the last.
const ENDS: usize = usize::MAX / 2;

/// A plane, and a distance in columns and layers.
type Source = (u8, i8, i8);

pub struct Fused {
    routine: Routine,
    sources: Vec<Source>,
}

impl Fused {
    /// `None` if the circuit tosses coins or is too long, or if this machine takes no generated code.
    pub(super) fn new(gates: &[Gate], isa: Isa) -> Option<Self> {
        let mut fuser = Fuser::new(gates, isa, false)?;
        fuser.results(0)?.into_iter().for_each(|bit| fuser.graph.output(bit));
        Some(Self { routine: Routine::new(&fuser.graph)?, sources: fuser.sources })
    }

    /// Whether the work is at least a vector long.
    pub(in crate::kernel) fn takes(&self, work: &Work) -> bool {
        work.to.inner(work.from.layout()).len() >= self.routine.shortest()
    }

    pub(in crate::kernel) fn step(&self, Work { from, to, context, scratch }: Work) -> Result<(), RunError> {
        let (layout, words) = (from.layout(), from.words());
        let mut left = to.inner(layout);
        while !left.is_empty() {
            context.limits.interrupt.check()?;
            let length = if left.len() < 2 * RUN { left.len() } else { RUN };
            let inputs =
                self.sources.iter().map(|&source| &words[source_start(layout, source, left.start)..]);
            let outputs = to.planes.iter_mut().map(|plane| &mut plane[left.start - to.start..]);
            self.routine.run(inputs, outputs, &[], length, &mut scratch.words);
            left.start += length;
        }
        Ok(())
    }
}

/// A loop over strips, which writes each over its old rows. If it `compares`, it puts out the cells in which the two differ.
pub(super) fn over_strips(gates: &[Gate], isa: Isa, compares: bool) -> Option<ListRoutine> {
    let mut fuser = Fuser::new(gates, isa, true)?;
    for row in (0..STRIP).step_by(fuser.graph.lanes()) {
        let (results, graph) = (fuser.results(row)?, &mut fuser.graph);
        let mut differing = None;
        for (new, offset) in results.into_iter().zip((row..).step_by(PLANE)) {
            let old = graph.fetch(Place { is_written: true, field: OWN + 1, offset });
            let bits = graph.pair(Pair::Xor, new, old);
            differing = Some(differing.map_or(bits, |others| graph.pair(Pair::Or, bits, others)));
            graph.put(new, OWN + 1, offset);
        }
        if compares {
            graph.output(differing?);
        }
    }
    ListRoutine::new(&fuser.graph)
}

/// Where a source starts for the word at `index`, which is one row early.
#[inline(always)]
pub(super) fn source_start(layout: &Layout, (plane, dx, dz): Source, index: usize) -> usize {
    let across =
        isize::from(dx) * layout.column_stride as isize + isize::from(dz) * layout.layer_stride as isize;
    (usize::from(plane) * layout.plane_stride + index).wrapping_add_signed(across - 1)
}

struct Fuser<'a> {
    gates: &'a [Gate],
    graph: Graph,
    /// Whether it reads strips, and not a block.
    in_strips: bool,
    sources: Vec<Source>,
    /// The outputs of a gate, so many rows down.
    known: FxHashMap<(u32, usize), Vec<Value>>,
}

impl<'a> Fuser<'a> {
    fn new(gates: &'a [Gate], isa: Isa, in_strips: bool) -> Option<Self> {
        Some(Self {
            gates,
            graph: Graph::new(isa)?,
            in_strips,
            sources: Vec::new(),
            known: FxHashMap::default(),
        })
    }

    /// The bits of the next state, so many rows down.
    fn results(&mut self, down: usize) -> Option<Vec<Value>> {
        let emitted = self.gates.iter().filter(|gate| matches!(gate.op, Op::Emit(_)));
        emitted.map(|gate| self.signal(gate.inputs[0], down)).collect()
    }

    fn inputs(&mut self, gate: Gate, down: usize) -> Option<Vec<Value>> {
        gate.used_inputs().iter().map(|&input| self.signal(input, down)).collect()
    }

    fn signal(&mut self, signal: Signal, down: usize) -> Option<Value> {
        let down = down + usize::from(signal.skip);
        if !self.known.contains_key(&(signal.gate, down)) {
            let outputs = self.gate(self.gates[signal.gate as usize], down)?;
            self.known.insert((signal.gate, down), outputs);
        }
        (self.graph.size() <= MOST_OPERATIONS)
            .then(|| self.known[&(signal.gate, down)][usize::from(signal.output)])
    }

    fn gate(&mut self, gate: Gate, down: usize) -> Option<Vec<Value>> {
        if self.in_strips && gate.op == Op::AddSquare {
            return self.add_square_of_strip(gate, down).map(Vec::from);
        }
        // The adders of a box work one vector ahead, and keep their sums for the next round.
        let down =
            if matches!(gate.op, Op::AddSquare | Op::AddCube) { down + self.graph.lanes() } else { down };
        let inputs = self.inputs(gate, down)?;
        Some(match (gate.op, &inputs[..]) {
            (Op::Source { plane, dx, dz }, _) => vec![self.source((plane, dx, dz), down)],
            (Op::Zero, _) => vec![self.graph.constant(0)],
            (Op::Not, &[a]) => {
                let ones = self.graph.constant(!0);
                vec![self.graph.pair(Pair::Xor, a, ones)]
            }
            (Op::And, &[a, b]) => vec![self.graph.pair(Pair::And, a, b)],
            (Op::Or, &[a, b]) => vec![self.graph.pair(Pair::Or, a, b)],
            (Op::Xor, &[a, b]) => vec![self.graph.pair(Pair::Xor, a, b)],
            (Op::Without, &[a, b]) => vec![self.graph.pair(Pair::Outside, b, a)],
            (Op::Select, &[test, yes, no]) => vec![self.graph.select(test, yes, no)],
            (Op::SelectNot, &[test, yes, no]) => vec![self.graph.select_not(test, yes, no)],
            (Op::West, &[west, centre]) => vec![self.graph.join(west, 63, centre)],
            (Op::East, &[centre, east]) => vec![self.graph.join(centre, 1, east)],
            (Op::Add, &[a, b, c]) => self.graph.add_bits([a, b, c]).into(),
            (Op::AddSquare, &[west, centre, east]) => {
                let bits = self.add_rows([west, centre, east]);
                self.add_square(bits).into()
            }
            (Op::AddCube, _)
                if let Op::Source { plane, .. } = self.gates[gate.inputs[1].gate as usize].op =>
            {
                self.add_cube(plane, down).into()
            }
            _ => return None,
        })
    }

    fn source(&mut self, source: Source, down: usize) -> Value {
        if self.in_strips {
            return self.strip_rows(source, down);
        }
        let input = self.sources.iter().position(|&known| known == source).unwrap_or_else(|| {
            self.sources.push(source);
            self.sources.len() - 1
        });
        self.graph.load(input, down)
    }

    /// A vector of the rows of a strip, from `down - 1`.
    fn strip_rows(&mut self, (plane, dx, _): Source, down: usize) -> Value {
        let (last, graph) = (STRIP - self.graph.lanes(), &mut self.graph);
        let place = |part: usize, row: usize| Place {
            is_written: false,
            field: part + (1 + dx) as usize,
            offset: usize::from(plane) * PLANE + row,
        };
        match down.checked_sub(1) {
            None => {
                let (above, rows) = (graph.spread(place(ABOVE, 0)), graph.fetch(place(OWN, 0)));
                graph.slide(above, rows, graph.lanes() - 1)
            }
            Some(_) if down == ENDS => {
                let [below, above] = [BELOW, ABOVE].map(|part| graph.spread(place(part, 0)));
                graph.pair(Pair::Interleave, below, above)
            }
            Some(row) if row <= last => graph.fetch(place(OWN, row)),
            Some(row) => {
                let (rows, below) = (graph.fetch(place(OWN, last)), graph.spread(place(BELOW, 0)));
                graph.slide(rows, below, row - last)
            }
        }
    }

    /// The ones and the twos of a sum.
    fn add_two(&mut self, a: Value, b: Value) -> [Value; 2] {
        [Pair::Xor, Pair::And].map(|op| self.graph.pair(op, a, b))
    }

    /// The ones and the twos of the sum along a row.
    fn add_along(&mut self, [west, centre, east]: [Value; 3]) -> [Value; 2] {
        let row = [self.graph.join(west, 63, centre), self.graph.join(centre, 1, east), centre];
        self.graph.add_bits(row)
    }

    /// For each bit of the sum along a row of a block, the ones and the twos of its sum over three rows.
    fn add_rows(&mut self, words: [Value; 3]) -> [[Value; 2]; 2] {
        self.add_along(words).map(|further| {
            let above = self.graph.previous(further);
            let [second, third] = [1, 2].map(|lanes| self.graph.slide(above, further, lanes));
            self.graph.add_bits([second, third, above])
        })
    }

    /// The rows above and below a strip share one vector, so that each row is summed once.
    fn add_square_of_strip(&mut self, gate: Gate, down: usize) -> Option<[Value; 4]> {
        let lanes = self.graph.lanes();
        (down.is_multiple_of(lanes) && gate.inputs.iter().all(|input| input.skip == 0)).then_some(())?;
        let mut sums = |row: usize| {
            let words = self.inputs(gate, if row < STRIP { row + 1 } else { ENDS })?;
            Some(self.add_along(words.try_into().ok()?))
        };
        let (own, before, after) = (sums(down)?, sums(down.wrapping_sub(lanes))?, sums(down + lanes)?);
        let bits = [0, 1].map(|bit| {
            let above = self.graph.slide(before[bit], own[bit], lanes - 1);
            let below = self.graph.slide(own[bit], after[bit], 1);
            self.graph.add_bits([above, below, own[bit]])
        });
        Some(self.add_square(bits))
    }

    /// The bits of a count, from the sums of the ones and of the twos over three rows.
    fn add_square(&mut self, [[ones, carry], [twos, fours]]: [[Value; 2]; 2]) -> [Value; 4] {
        let [twos, both] = self.add_two(twos, carry);
        let [fours, eights] = self.add_two(fours, both);
        [ones, twos, fours, eights]
    }

    fn add_cube(&mut self, plane: u8, down: usize) -> [Value; 5] {
        let columns = [-1, 0, 1].map(|dx| {
            let layers = [-1, 0, 1].map(|dz| self.source((plane, dx, dz), down));
            self.graph.add_bits(layers)
        });
        // Each bit is named for its weight.
        let [[ones, twos_a], [twos_b, fours_a]] = self.add_rows(columns.map(|bits| bits[0]));
        let [[twos_c, fours_b], [fours_e, eights_b]] = self.add_rows(columns.map(|bits| bits[1]));
        let [twos, fours_c] = self.graph.add_bits([twos_a, twos_b, twos_c]);
        let [fours_d, eights_a] = self.graph.add_bits([fours_a, fours_b, fours_c]);
        let [fours, eights_c] = self.add_two(fours_d, fours_e);
        let [eights, sixteens] = self.graph.add_bits([eights_a, eights_b, eights_c]);
        [ones, twos, fours, eights, sixteens]
    }
}
