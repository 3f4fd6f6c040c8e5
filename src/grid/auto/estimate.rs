//! What the stores that do not hold the cells would spend, in processor cycles.
//!
//! These figures decide only where the cells are, so a poor one costs time and never changes a result.

use crate::error::RunError;
use crate::grid::hashlife::HashLife;
use crate::grid::sparse::Effort;
use crate::grid::store::Store;
use crate::grid::{Engine, Setup};
use crate::random::Key;
use crate::space::{Pos, State, Window};

/// To move a word of cells from one store to another, and to pass over one that is empty.
const MOVE_CYCLES: [f64; 2] = [120.0, 6.0];
/// The tiles of a dense world that are watched.
const SAMPLES: u64 = 32;

/// Whether the parts of the world that have settled cost the sparse store nothing.
pub fn can_sleep(setup: &Setup) -> bool {
    !setup.rule.has_chance() && setup.background == setup.rule.background()
}

/// The words in one plane of a bounded world.
fn words(setup: &Setup) -> Option<f64> {
    let [width, height, depth] = setup.space.window()?.size;
    Some(width.div_ceil(64) as f64 * height as f64 * depth as f64)
}

pub fn dense_bytes(setup: &Setup) -> Option<u64> {
    Some((words(setup)? * 16.0 * setup.planes() as f64) as u64)
}

pub fn dense_rate(setup: &Setup) -> f64 {
    words(setup).unwrap_or(f64::INFINITY) * setup.kernel(0).bulk_cost() as f64
}

/// To move the cells out of a dense or a sparse store.
pub fn moving(store: &dyn Store) -> f64 {
    let words = store.bytes() as f64 / 16.0;
    words * if store.engine() == Engine::Dense { MOVE_CYCLES[1] } else { MOVE_CYCLES[0] / 2.0 }
}

/// To move the cells out of HashLife.
pub fn moving_out(hashlife: &HashLife) -> f64 {
    hashlife.extent().rows * MOVE_CYCLES[0] * hashlife.setup().planes() as f64
}

/// What the sparse store would cost, estimated while HashLife runs.
#[derive(Clone, Copy)]
pub struct SparseCost {
    pub rate: f64,
    pub moving: f64,
}

pub fn sparse_cost(hashlife: &mut HashLife) -> Result<SparseCost, RunError> {
    let awake = hashlife.activity()?;
    let rate = Effort::new(hashlife.setup(), hashlife.setup().kernel(0)).batch(awake.tiles, awake.rows);
    Ok(SparseCost { rate, moving: moving_out(hashlife) })
}

/// The cells of some tiles of a bounded world, always the same ones.
pub struct Sample {
    corners: Vec<Pos>,
    cells: Vec<State>,
}

/// The cells in a tile of a sample.
const TILE: usize = 64 * 64;

impl Sample {
    pub fn take(store: &dyn Store, world: Window) -> Self {
        let size = [[TILE, 1, 1], [64, 64, 1], [64, 8, 8]][store.setup().space.dimensions - 1];
        let counts: [u64; 3] = std::array::from_fn(|axis| world.size[axis].div_ceil(size[axis]) as u64);
        let tiles: u64 = counts.iter().product();
        let (taken, mut draws) = (tiles.min(SAMPLES), Key::new(0).draws());
        let (mut corners, mut cells) = (Vec::new(), vec![0; taken as usize * TILE]);
        for (number, cells) in (0..).zip(cells.chunks_mut(TILE)) {
            let tile = number * (tiles / taken) + draws.below(tiles / taken);
            let place = [tile % counts[0], tile / counts[0] % counts[1], tile / counts[0] / counts[1]];
            let corner = Pos::from(std::array::from_fn(|axis| place[axis] as i64 * size[axis] as i64));
            store.read(Window { corner, size }, cells);
            corners.push(corner);
        }
        Self { corners, cells }
    }

    /// The sparse store's rate, given the same tiles an even number of steps earlier.
    pub fn sparse_rate(&self, earlier: &Self, setup: &Setup) -> f64 {
        let (effort, mut rate) = (Effort::new(setup, setup.kernel(0)), 0.0);
        let tiles = self.cells.chunks(TILE).zip(earlier.cells.chunks(TILE));
        for ((now, before), &corner) in tiles.zip(&self.corners) {
            let changed = now.chunks(64).zip(before.chunks(64)).filter(|(now, before)| now != before).count();
            if changed != 0 {
                // A change wakes the rows around it.
                rate += effort.share_of_tile(corner, TILE / 64, (2 * changed).min(64));
            }
        }
        rate * self.scale(setup)
    }

    /// To move the words that are not empty.
    pub fn moving(&self, setup: &Setup) -> f64 {
        let used = self.cells.chunks(64).filter(|word| word.iter().any(|&state| state != 0)).count();
        (used * setup.planes()) as f64 * MOVE_CYCLES[0] * self.scale(setup)
    }

    /// How many times larger the world is.
    fn scale(&self, setup: &Setup) -> f64 {
        words(setup).map_or(1.0, |words| words * 64.0 / self.cells.len() as f64).max(1.0)
    }
}
