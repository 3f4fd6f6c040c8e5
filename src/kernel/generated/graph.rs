//! The body of a loop, as operations on vectors.

use rustc_hash::FxHashMap;

use crate::kernel::{Isa, Simd};

/// The vectors of AVX2, or those of AVX-512.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    Narrow,
    Wide,
}

impl Width {
    pub fn lanes(self) -> usize {
        if self == Self::Wide { 8 } else { 4 }
    }
}

/// The truth tables of the three inputs of a [`Node::Logic`]: a formula over these is the table of that formula.
const TRUTHS: [u8; 3] = [0xf0, 0xcc, 0xaa];

/// The place of a node in its graph, which is after those of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(super) usize);

/// An operation on `a` and `b`. A comparison gives all ones where it holds, and else 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pair {
    And,
    Or,
    Xor,
    /// `!a & b`.
    Outside,
    /// In AVX2, the upper half of `a` and then the lower half of `b`.
    Straddle,
    /// The lanes of `b` and then `a`, starting so many in. AVX2 does this within each half.
    Align(u8),
    /// The even lanes of `a`, each followed by the same lane of `b`.
    Interleave,
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `a` if it is less than `b`, and else `b`.
    Min,
    /// `a` if it is greater than `b`, and else `b`.
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Single {
    ShiftUp(u8),
    ShiftDown(u8),
    Sqrt,
    Floor,
    Ceil,
}

/// What is the same in every lane, all through the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fixed {
    Constant(u64),
    Parameter(usize),
}

/// Where a [`super::ListRoutine`] finds some words: `offset` after the index in a `field` of the round's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// In the array that it may write, or else in the one that it only reads.
    pub is_written: bool,
    pub field: usize,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Load {
        input: usize,
        offset: usize,
    },
    Fetch(Place),
    /// One word, in every lane.
    Spread(Place),
    Fixed(usize),
    Previous(Value),
    Single(Single, Value),
    Pair(Pair, Value, Value),
    /// In AVX-512, any function of three bits, by its truth table.
    Logic(u8, [Value; 3]),
}

/// No node is there twice. They are computed in the order they were made, and only if an output needs them.
pub struct Graph {
    pub(super) width: Width,
    pub(super) nodes: Vec<Node>,
    pub(super) fixed: Vec<Fixed>,
    pub(super) outputs: Vec<Value>,
    pub(super) puts: Vec<(Value, Place)>,
    /// The largest offset at which each input is loaded.
    pub(super) overruns: Vec<usize>,
    known: FxHashMap<Node, Value>,
}

impl Graph {
    /// `None` if no code is written for this instruction set.
    pub fn new(isa: Isa) -> Option<Self> {
        let width = match isa.simd() {
            Simd::Avx2 => Width::Narrow,
            Simd::Avx512 => Width::Wide,
            Simd::Auto | Simd::Neon | Simd::None => return None,
        };
        let (nodes, fixed, outputs, puts, overruns, known) = Default::default();
        Some(Self { width, nodes, fixed, outputs, puts, overruns, known })
    }

    /// The words, or numbers, in a vector.
    pub fn lanes(&self) -> usize {
        self.width.lanes()
    }

    fn node(&mut self, node: Node) -> Value {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Value(self.nodes.len() - 1)
        })
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The words of an input that lie `offset` after those being written.
    pub fn load(&mut self, input: usize, offset: usize) -> Value {
        self.overruns.resize(self.overruns.len().max(input + 1), 0);
        self.overruns[input] = self.overruns[input].max(offset);
        self.node(Node::Load { input, offset })
    }

    /// The words at `place`, as they were before the round.
    pub fn fetch(&mut self, place: Place) -> Value {
        self.node(Node::Fetch(place))
    }

    /// The word at `place`, in every lane.
    pub fn spread(&mut self, place: Place) -> Value {
        self.node(Node::Spread(place))
    }

    fn fixed(&mut self, fixed: Fixed) -> Value {
        let number = self.fixed.iter().position(|&known| known == fixed).unwrap_or_else(|| {
            self.fixed.push(fixed);
            self.fixed.len() - 1
        });
        self.node(Node::Fixed(number))
    }

    pub fn constant(&mut self, bits: u64) -> Value {
        self.fixed(Fixed::Constant(bits))
    }

    /// One of the words that the routine is given when it is run.
    pub fn parameter(&mut self, number: usize) -> Value {
        self.fixed(Fixed::Parameter(number))
    }

    /// What `value` was one vector earlier. It comes from loads at an offset of a vector or more.
    pub fn previous(&mut self, value: Value) -> Value {
        self.node(Node::Previous(value))
    }

    pub fn single(&mut self, op: Single, a: Value) -> Value {
        self.node(Node::Single(op, a))
    }

    pub fn pair(&mut self, op: Pair, a: Value, b: Value) -> Value {
        self.merged(Node::Pair(op, a, b))
    }

    /// `node`, which in AVX-512 does the work of as many of its operands as it can.
    fn merged(&mut self, node: Node) -> Value {
        let ways = [0b111, 0b011, 0b101, 0b110, 0b001, 0b010, 0b100].into_iter();
        let is_way = |opened: &u8| self.width == Width::Wide && opened >> node.operands().count() == 0;
        let merged = ways.filter(is_way).find_map(|opened| self.merge(node, opened));
        self.node(merged.unwrap_or(node))
    }

    /// One instruction for a bitwise `node` and those of its operands that have a bit in `opened`, if they have three inputs in all.
    fn merge(&self, node: Node, opened: u8) -> Option<Node> {
        let (mut inputs, mut truths) = ([None; 3], [0; 3]);
        let mut truth = |input: Value| {
            let place = inputs.iter().position(|known| known.is_none_or(|known| known == input))?;
            inputs[place] = Some(input);
            Some(TRUTHS[place])
        };
        for (place, operand) in node.operands().enumerate() {
            let (inner, mut bits) = (self.nodes[operand.0], [0; 3]);
            if opened >> place & 1 == 0 {
                truths[place] = truth(operand)?;
                continue;
            }
            for (bits, input) in bits.iter_mut().zip(inner.operands()) {
                *bits = truth(input)?;
            }
            truths[place] = inner.truth(bits)?;
        }
        let first = inputs[0]?;
        Some(Node::Logic(node.truth(truths)?, inputs.map(|input| input.unwrap_or(first))))
    }

    /// `yes` where `test` has a 1, and `no` elsewhere.
    pub fn select(&mut self, test: Value, yes: Value, no: Value) -> Value {
        let [a, b, c] = TRUTHS;
        if self.width == Width::Wide {
            return self.merged(Node::Logic(a & b | !a & c, [test, yes, no]));
        }
        let (yes, no) = (self.pair(Pair::And, test, yes), self.pair(Pair::Outside, test, no));
        self.pair(Pair::Or, yes, no)
    }

    /// `!yes` where `test` has a 1, and `no` elsewhere.
    pub fn select_not(&mut self, test: Value, yes: Value, no: Value) -> Value {
        let [a, b, c] = TRUTHS;
        if self.width == Width::Wide {
            return self.merged(Node::Logic(a & !b | !a & c, [test, yes, no]));
        }
        let (yes, no) = (self.pair(Pair::Outside, yes, test), self.pair(Pair::Outside, test, no));
        self.pair(Pair::Or, yes, no)
    }

    /// Adds three bits in each place: the ones, and the twos. It is quickest if the first input has no later use.
    pub fn add_bits(&mut self, inputs: [Value; 3]) -> [Value; 2] {
        let [a, b, c] = TRUTHS;
        if self.width == Width::Wide {
            // The twos are found from the ones, so that each instruction has an input that it may overwrite.
            let ones = self.node(Node::Logic(a ^ b ^ c, inputs));
            return [ones, self.node(Node::Logic(b & c | (b ^ c) & !a, [ones, inputs[1], inputs[2]]))];
        }
        let [odd, both] = [Pair::Xor, Pair::And].map(|op| self.pair(op, inputs[0], inputs[1]));
        let [ones, carry] = [Pair::Xor, Pair::And].map(|op| self.pair(op, odd, inputs[2]));
        [ones, self.pair(Pair::Or, both, carry)]
    }

    /// The lanes of `first` and then `next`, starting so many in.
    pub fn slide(&mut self, first: Value, next: Value, lanes: usize) -> Value {
        match (self.width, lanes) {
            (_, 0) => first,
            _ if lanes >= self.lanes() => next,
            (Width::Wide, _) => self.pair(Pair::Align(lanes as u8), next, first),
            (Width::Narrow, _) => {
                let by_two = self.pair(Pair::Straddle, first, next);
                match lanes {
                    1 => self.pair(Pair::Align(1), by_two, first),
                    2 => by_two,
                    _ => self.pair(Pair::Align(1), next, by_two),
                }
            }
        }
    }

    /// In each lane, the 64 bits that start `bits` into `low` and run on into `high`.
    pub fn join(&mut self, low: Value, bits: u8, high: Value) -> Value {
        let low = self.single(Single::ShiftDown(bits), low);
        let high = self.single(Single::ShiftUp(64 - bits), high);
        self.pair(Pair::Or, low, high)
    }

    /// Writes `value` at the end of the round, `offset` after the index in a `field` of its record.
    pub fn put(&mut self, value: Value, field: usize, offset: usize) {
        self.puts.push((value, Place { is_written: true, field, offset }));
    }

    /// Makes `value` the next output.
    pub fn output(&mut self, value: Value) {
        self.outputs.push(value);
    }
}

impl Node {
    /// The table of a [`Node::Logic`] whose first input has changed places with another.
    pub fn swapped(table: u8, other: usize) -> u8 {
        let mut truths = TRUTHS;
        truths.swap(0, other);
        Self::Logic(table, [Value(0); 3]).truth(truths).unwrap_or(table)
    }

    /// Those of the same round of the loop.
    pub fn operands(self) -> impl Iterator<Item = Value> {
        let all = match self {
            Self::Load { .. } | Self::Fetch(_) | Self::Spread(_) | Self::Fixed(_) | Self::Previous(_) => {
                [None; 3]
            }
            Self::Single(_, a) => [Some(a), None, None],
            Self::Pair(_, a, b) => [Some(a), Some(b), None],
            Self::Logic(_, inputs) => inputs.map(Some),
        };
        all.into_iter().flatten()
    }

    /// What it makes of these bits of its operands, if it is bitwise.
    fn truth(self, [a, b, c]: [u8; 3]) -> Option<u8> {
        match self {
            Self::Pair(Pair::And, ..) => Some(a & b),
            Self::Pair(Pair::Or, ..) => Some(a | b),
            Self::Pair(Pair::Xor, ..) => Some(a ^ b),
            Self::Pair(Pair::Outside, ..) => Some(!a & b),
            Self::Logic(table, _) => {
                let row = |bit: u8| (a >> bit & 1) << 2 | (b >> bit & 1) << 1 | c >> bit & 1;
                Some((0..8).fold(0, |truth, bit| truth | (table >> row(bit) & 1) << bit))
            }
            _ => None,
        }
    }
}
