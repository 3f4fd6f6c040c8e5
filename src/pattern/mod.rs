//! A set of cells, apart from any world.

mod quadtree;
mod strips;

pub use quadtree::{Quad, Quadtree};
pub use strips::Strips;

use serde::{Deserialize, Serialize};

use crate::space::{Bounds, State};

/// Cells not in state 0, at absolute positions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Pattern {
    Strips(Strips),
    /// For a 2D pattern too large to list.
    Tree(Quadtree),
}

impl Pattern {
    /// The box around the cells not in state 0.
    pub fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Strips(strips) => strips.bounds(),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    pub fn highest_state(&self) -> State {
        match self {
            Self::Strips(strips) => strips.highest_state(),
            Self::Tree(tree) => tree.highest_state(),
        }
    }
}
