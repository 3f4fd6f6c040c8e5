//! Cells as a tree of squares in which equal squares are stored once.

use serde::{Deserialize, Serialize};

use crate::space::{Bounds, State};

/// A square with a side of 2^`level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Quad {
    /// From 1 to [`Quadtree::MAX_LEVEL`].
    pub level: u8,
    /// North-west, north-east, south-west, south-east. At level 1 these are states. Above, they number
    /// earlier quads of the level below from 1, and 0 is an empty square.
    pub quarters: [u32; 4],
}

/// A 2D pattern. The last quad is the root; with none, the pattern is empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Quadtree {
    pub quads: Vec<Quad>,
    /// The x and y of the root's top left cell.
    pub corner: [i128; 2],
}

impl Quadtree {
    pub const MAX_LEVEL: u8 = 125;

    pub fn bounds(&self) -> Option<Bounds> {
        let shifted = |inner: Bounds, [x, y]: [i128; 2]| Bounds {
            min: [inner.min[0] + x, inner.min[1] + y, 0],
            max: [inner.max[0] + x, inner.max[1] + y, 0],
        };
        let mut boxes: Vec<Option<Bounds>> = Vec::with_capacity(self.quads.len());
        for quad in &self.quads {
            let half = 1 << (quad.level - 1);
            let quarters = (0..4).zip(quad.quarters).filter(|&(_, quarter)| quarter != 0);
            let parts = quarters.filter_map(|(place, quarter)| {
                let one_cell = Bounds { min: [0; 3], max: [0; 3] };
                let inner = if quad.level == 1 { one_cell } else { boxes[quarter as usize - 1]? };
                Some(shifted(inner, [place % 2 * half, place / 2 * half]))
            });
            boxes.push(parts.reduce(Bounds::union));
        }
        Some(shifted(boxes.pop()??, self.corner))
    }

    pub fn highest_state(&self) -> State {
        let leaves = self.quads.iter().filter(|quad| quad.level == 1);
        leaves.flat_map(|quad| quad.quarters).max().unwrap_or(0) as State
    }
}
