//! A compiled cell rule: what it does, the tables that do it fast, and a plain evaluator to check them.

mod definition;

pub use definition::{
    Chance, Counting, CountingCase, Definition, Function, Lookup, Outcome, Row, Rows, Term, Tree, Variable,
};
