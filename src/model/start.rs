//! The statements of `start`, compiled.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::expr::Expr;
use crate::pattern::Pattern;
use crate::space::{Bounds, State, Window};

#[derive(Clone, Debug)]
pub struct Placement {
    pub placing: Placing,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Placing {
    /// Cells that are known to fit once shifted. `frame` is the box they replace.
    Paste {
        cells: Arc<Pattern>,
        shift: [i128; 3],
        frame: Bounds,
    },
    /// Exclusive chances of taking each state.
    Random {
        shares: Vec<(f64, State)>,
        area: Window,
    },
    Fill(Expr),
    Cell {
        at: Vec<Expr>,
        state: Expr,
    },
    Agents {
        count: Expr,
        kind: usize,
        scatter: Scatter,
    },
}

#[derive(Clone, Debug)]
pub enum Scatter {
    Anywhere,
    Vacant,
    /// Evaluated afresh for each agent.
    At(Vec<Expr>),
}
