//! A network of logic gates, simplified as it is built.

use std::ops::Not;

use rustc_hash::FxHashMap;

/// What a gate computes. Each bit of its inputs stands for one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Words of the block: a plane, in the column `dx` and the layer `dz` away.
    Source {
        plane: u8,
        dx: i8,
        dz: i8,
    },
    /// All zeros.
    Zero,
    Not,
    And,
    Or,
    Without,
    Xor,
    Select,
    SelectNot,
    /// The cells to the west, from the west and centre words.
    West,
    /// The cells to the east, from the centre and east words.
    East,
    /// Two outputs: the ones and the twos of the sum of three bits.
    Add,
    /// Four outputs: the bits of the sum over three rows of three cells, from the west, centre and east words. It
    /// looks at the row above and the row below, so it stands in for [`Signal::in_row`].
    AddSquare,
    /// Five outputs: the same over three layers of one plane. Its inputs are the first, the middle and the last of
    /// the nine sources that it reads.
    AddCube,
    /// Tosses the coin of that number for the cells of its input, and keeps those that win.
    Toss(u32),
    /// Writes its input as that bit of the next state.
    Emit(u8),
}

impl Op {
    pub fn inputs(self) -> usize {
        match self {
            Self::Source { .. } | Self::Zero => 0,
            Self::Not | Self::Toss(_) | Self::Emit(_) => 1,
            Self::And | Self::Or | Self::Without | Self::Xor | Self::West | Self::East => 2,
            Self::Select | Self::SelectNot | Self::Add | Self::AddSquare | Self::AddCube => 3,
        }
    }

    /// About how many twelfths of a processor cycle it takes for a word.
    pub fn cost(self) -> u64 {
        match self {
            Self::Source { .. } => 0,
            Self::Toss(_) => 300,
            Self::AddCube => 84,
            Self::AddSquare => 28,
            Self::Emit(_) => 12,
            Self::Add => 8,
            Self::Select | Self::SelectNot => 6,
            _ => 4,
        }
    }
}

/// An output of a gate, as another gate sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Signal {
    pub gate: u32,
    pub output: u8,
    /// How many words further down the column it is read.
    pub skip: u8,
    /// Inverting is free: whoever reads the signal takes a different gate instead.
    pub inverted: bool,
}

pub const FALSE: Signal = Signal { gate: 0, output: 0, skip: 0, inverted: false };
pub const TRUE: Signal = Signal { inverted: true, ..FALSE };

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        self.flipped(true)
    }
}

impl Signal {
    pub fn flipped(self, flip: bool) -> Self {
        Self { inverted: self.inverted != flip, ..self }
    }

    fn plain(self) -> Self {
        Self { inverted: false, ..self }
    }

    /// The signal in the row `dy` away from the one being computed. Sources start a row early, so every path
    /// from a source to a result passes through here exactly once.
    pub fn in_row(self, dy: i64) -> Self {
        if self.gate == 0 { self } else { Self { skip: (1 + dy) as u8, ..self } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gate {
    pub op: Op,
    /// Never inverted. Those that the gate does not use are [`FALSE`].
    pub inputs: [Signal; 3],
}

impl Gate {
    pub fn used_inputs(&self) -> &[Signal] {
        &self.inputs[..self.op.inputs()]
    }
}

/// Gates, each after its inputs and none twice.
pub struct Network {
    pub gates: Vec<Gate>,
    numbers: FxHashMap<Gate, u32>,
}

impl Network {
    pub fn new() -> Self {
        let mut network = Self { gates: Vec::new(), numbers: FxHashMap::default() };
        network.gate(Op::Zero, &[]);
        network
    }

    pub fn gate(&mut self, op: Op, given: &[Signal]) -> Signal {
        let mut inputs = [FALSE; 3];
        for (input, &signal) in inputs.iter_mut().zip(given) {
            *input = if signal.inverted { self.gate(Op::Not, &[signal.plain()]) } else { signal };
        }
        let gate = *self.numbers.entry(Gate { op, inputs }).or_insert_with_key(|&gate| {
            self.gates.push(gate);
            self.gates.len() as u32 - 1
        });
        Signal { gate, ..FALSE }
    }

    /// The outputs of an adder, the ones first.
    pub fn adder<const BITS: usize>(&mut self, op: Op, inputs: [Signal; 3]) -> [Signal; BITS] {
        let ones = self.gate(op, &inputs);
        std::array::from_fn(|output| Signal { output: output as u8, ..ones })
    }

    pub fn and(&mut self, a: Signal, b: Signal) -> Signal {
        let (a, b) = (a.min(b), a.max(b));
        match (a.inverted, b.inverted) {
            _ if a == FALSE || a == !b => FALSE,
            _ if a == TRUE || a == b => b,
            (false, false) => self.gate(Op::And, &[a, b]),
            (false, true) => self.gate(Op::Without, &[a, !b]),
            (true, false) => self.gate(Op::Without, &[b, !a]),
            (true, true) => !self.gate(Op::Or, &[!a, !b]),
        }
    }

    pub fn or(&mut self, a: Signal, b: Signal) -> Signal {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Signal, b: Signal) -> Signal {
        let flip = a.inverted != b.inverted;
        let (a, b) = (a.plain().min(b.plain()), a.plain().max(b.plain()));
        match a {
            FALSE => b,
            _ if a == b => FALSE,
            _ => self.gate(Op::Xor, &[a, b]),
        }
        .flipped(flip)
    }

    pub fn select(&mut self, test: Signal, yes: Signal, no: Signal) -> Signal {
        match (yes, no) {
            _ if test.inverted => self.select(!test, no, yes),
            _ if test == FALSE || yes == no => no,
            _ if yes == !no => self.xor(test, no),
            (FALSE, _) => self.and(!test, no),
            (TRUE, _) => self.or(test, no),
            (_, FALSE) => self.and(test, yes),
            (_, TRUE) => !self.and(test, !yes),
            _ => {
                let op = if yes.inverted == no.inverted { Op::Select } else { Op::SelectNot };
                self.gate(op, &[test, yes.plain(), no.plain()]).flipped(no.inverted)
            }
        }
    }

    /// The entry of `options` whose index has `bits`, lowest first. Indices past the end do not occur.
    pub fn choose(&mut self, bits: &[Signal], options: &[Signal]) -> Signal {
        let Some((&top, lower)) = bits.split_last() else { return options[0] };
        match options.split_at_checked(1 << lower.len()) {
            Some((no, yes)) if !yes.is_empty() => {
                let (no, yes) = (self.choose(lower, no), self.choose(lower, yes));
                self.select(top, yes, no)
            }
            _ => self.choose(lower, options),
        }
    }

    /// Sums bits by weight, `columns[k]` being those worth 2^k, into the first `width` bits of the total.
    pub fn sum(&mut self, mut columns: Vec<Vec<Signal>>, width: usize) -> Vec<Signal> {
        columns.resize(width + 1, Vec::new());
        for weight in 0..width {
            while columns[weight].len() > 1 {
                let taken = columns[weight].len().min(3);
                let bits: Vec<Signal> = columns[weight].drain(..taken).collect();
                let [ones, twos] = match bits[..] {
                    [a, b, c] => self.adder(Op::Add, [a, b, c]),
                    _ => [self.xor(bits[0], bits[1]), self.and(bits[0], bits[1])],
                };
                columns[weight].push(ones);
                columns[weight + 1].push(twos);
            }
        }
        columns[..width].iter().map(|bits| bits.first().copied().unwrap_or(FALSE)).collect()
    }
}
