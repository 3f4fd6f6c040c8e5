//! Flat register code for a behaviour, which runs faster than its tree.
//!
//! The actor's properties, the constants and the parameters all sit in one file of registers, so
//! `energy -= 1` is one instruction. Only what most agents do at each step has an instruction. For anything
//! else the code holds that piece of the tree, and hands it to the tree's interpreter.

use crate::diagnostic::Span;
use crate::ir::{Action, Binary, Expr};

/// Indexes a file of 256 registers, so it needs no bounds check.
pub type Register = u8;
/// The place of an instruction, or of an entry in one of the code's tables.
pub type Index = u16;

#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    Copy {
        to: Register,
        from: Register,
    },
    Add(Operands),
    Subtract(Operands),
    Binary(Binary, Operands),
    ReadField {
        to: Register,
        field: Index,
    },
    WriteField {
        field: Index,
        from: Register,
    },

    MoveRandom,
    Split {
        action: Index,
    },
    Die,
    /// Each of these goes on to the next instruction if its test holds, and else to `or_else`.
    Less {
        a: Register,
        b: Register,
        or_else: Index,
    },
    AtMost {
        a: Register,
        b: Register,
        or_else: Index,
    },
    Equal {
        a: Register,
        b: Register,
        or_else: Index,
    },
    Unequal {
        a: Register,
        b: Register,
        or_else: Index,
    },
    /// Compares a field with `b`. `holds` has a bit for each of below, equal and above.
    CompareField {
        field: Index,
        b: Register,
        holds: u8,
        or_else: Index,
    },
    Chance {
        chance: Register,
        or_else: Index,
    },
    Eat {
        kind: Index,
        expr: Index,
        or_else: Index,
    },
    Jump(Index),
    Evaluate {
        to: Register,
        expr: Index,
    },
    Perform {
        action: Index,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Operands {
    pub to: Register,
    pub a: Register,
    pub b: Register,
}

/// One pass of one kind. Its first registers are the actor's properties.
#[derive(Clone, Debug, Default)]
pub struct Code {
    /// What every agent adds to a property before anything else, such as the `energy -= 1` of being alive.
    pub upkeep: Vec<(usize, f64)>,
    pub instructions: Vec<Instruction>,
    /// The first of the last instructions, which `batched_tail` can run for a whole batch.
    pub tail: usize,
    /// Whether the agents cannot see each other, so that parts of their turns may be taken out of turn.
    pub ignores_own_kind: bool,
    /// If so, machine code is quicker, where there is any.
    pub is_mostly_arithmetic: bool,
    /// For each instruction, the source to blame if it fails.
    pub spans: Vec<Span>,
    /// Registers that hold one value through a whole phase.
    pub invariants: Vec<(Register, Expr)>,
    /// The register of each `let`, and its number in the tree.
    pub locals: Vec<(Register, usize)>,
    /// The fields that instructions read.
    pub fields: Vec<usize>,
    /// The kinds that instructions eat.
    pub prey: Vec<usize>,
    pub exprs: Vec<Expr>,
    pub actions: Vec<Action>,
}
