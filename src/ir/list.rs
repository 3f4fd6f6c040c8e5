//! Lists, and the places where values are kept. The length of every list is known when compiling.

use std::sync::Arc;

use super::expr::Expr;
use crate::diagnostic::Span;

/// The rows of numbered values that a list can lie in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    Locals,
    /// Those of the subject.
    Properties,
    Globals,
}

/// An expression that makes a list, or looks into one. `width` is how many values each item takes.
#[derive(Clone, Debug)]
pub enum List {
    Stored {
        store: Store,
        first: usize,
        values: usize,
    },
    Written {
        items: Vec<Expr>,
        width: usize,
    },
    /// `[item for local in from..]`.
    Made {
        local: usize,
        from: f64,
        item: Expr,
        width: usize,
    },
    /// A column of a file.
    Data(Arc<[f64]>),
    /// `list[index]`.
    Item {
        list: Expr,
        index: Index,
    },
    /// Whether two lists of so many values are equal.
    Same {
        lists: [Expr; 2],
        values: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Index {
    pub position: Expr,
    pub length: usize,
    pub width: usize,
    pub span: Span,
}

/// What an assignment writes, when it is more than a [`Target`](super::Target) can say.
#[derive(Clone, Debug)]
pub struct Place {
    /// The picked name whose value it is, numbered as in [`Question::Of`](super::Question), and its kind.
    pub owner: Option<(usize, Option<usize>)>,
    pub slot: Slot,
    pub indices: Vec<Index>,
    /// How many values are written.
    pub width: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// Among the `values` that start at `first`.
    In {
        store: Store,
        first: usize,
        values: usize,
    },
    Field(usize),
    Cell,
}

/// Copies a value, or the `width` values of a list, into the locals from `local` on.
#[derive(Clone, Debug)]
pub struct Binding {
    pub local: usize,
    pub value: Expr,
    pub width: usize,
}

impl Binding {
    /// Whether its value is plainly no list.
    #[inline]
    pub fn is_a_number(&self) -> bool {
        !matches!(self.value, Expr::If(_) | Expr::Query(_))
    }
}

impl List {
    pub(super) fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Stored { .. } | Self::Data(_) => Vec::new(),
            Self::Written { items, .. } => items.iter().collect(),
            Self::Made { item, .. } => vec![item],
            Self::Item { list, index } => vec![list, &index.position],
            Self::Same { lists, .. } => lists.iter().collect(),
        }
    }
}
