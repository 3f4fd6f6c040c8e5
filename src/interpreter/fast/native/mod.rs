//! A behaviour as machine code.
//!
//! The code does the arithmetic, the tests, the loops and the assignments to the actor's properties and to `let`s. For anything
//! else it calls a closure, which uses the plain interpreter.

mod actions;
mod calls;
mod expressions;

pub use calls::Native;

use crate::diagnostic::Span;
use crate::kernel::generated::scalar::{Label, Writer};
use calls::{Callee, Closures};

/// The arrays that the code reads and writes in place.
const PROPERTIES: usize = 0;
const LOCALS: usize = 1;
const PARAMS: usize = 2;
const ARRAYS: usize = 3;

struct Compiler {
    writer: Writer,
    closures: Closures,
    /// The uses of the `define`s around what is being compiled, the outermost first.
    defines: Vec<Span>,
    /// Slots of the stack that hold a value.
    slots: usize,
    /// The calls that are seldom made, each with its start and its way back. They are written last, out of the way.
    detours: Vec<([Label; 2], Callee)>,
    /// The end of the turn.
    end: Label,
    is_free: bool,
    /// Whether a total over those in sight has been written yet.
    has_looked: bool,
}
