//! What a step of the sparse store costs, in processor cycles: counted as it runs, and foreseen by `auto`.

use super::tiles::{Shape, widened};
use crate::grid::Setup;
use crate::grid::packed::{Ranges, clip};
use crate::kernel::Kernel;
use crate::space::{Edges, Pos};

/// Besides the kernel: for a tile and for each of its words, in a batch and alone.
const BATCHED: [f64; 2] = [60.0, 3.5];
const ALONE: [u64; 2] = [6000, 8];
/// The added cost of each neighbour that lies across an edge, which is looked up by itself.
const ACROSS_EDGE: u64 = 80;

pub struct Effort<'a> {
    setup: &'a Setup,
    kernel: u64,
}

impl<'a> Effort<'a> {
    pub fn new(setup: &'a Setup, kernel: &Kernel) -> Self {
        Self { setup, kernel: kernel.bulk_cost() }
    }

    pub fn batch(&self, tiles: f64, rows: f64) -> f64 {
        BATCHED[0] * tiles + (self.kernel as f64 + BATCHED[1]) * rows
    }

    pub(super) fn alone(&self, cells: Ranges) -> u64 {
        let (space, reach) = (&self.setup.space, self.setup.reach());
        // Running sums go through the halo too.
        let margin = if reach[0] > 1 { [64 * reach[0].div_ceil(64), reach[1], 0] } else { [0; 3] };
        let mut cycles = ALONE[0] + (self.kernel + ALONE[1]) * volume(widened(cells.clone(), margin)) / 64;
        if space.edges != Edges::Walled {
            let [seen, inside] =
                [reach, [0; 3]].map(|past| volume(clip(space, &widened(cells.clone(), reach), past)));
            cycles += ACROSS_EDGE * (seen - inside);
        }
        cycles
    }

    /// What falls to `words` words at `corner`, of which `awake` are.
    pub fn share_of_tile(&self, corner: Pos, words: usize, awake: usize) -> f64 {
        let shape = Shape::new(self.setup);
        let place = shape.place([corner.x >> 6, corner.y, corner.z]);
        if shape.is_batched(place, self.setup) {
            return self.batch(1.0, awake as f64);
        }
        self.alone(shape.cells(place, [0; 3])) as f64 * words as f64 / shape.plane_length() as f64
    }
}

fn volume(cells: Ranges) -> u64 {
    cells.iter().map(|range| (range.end - range.start).max(0) as u64).product()
}
