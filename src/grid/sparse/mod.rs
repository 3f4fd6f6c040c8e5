//! Holds only the tiles of a world that are in use, and steps only the parts of them that are changing.
//!
//! Each tile keeps this step and the one before, and a step writes over the older. If the cells around a row
//! are as they were two steps ago, its next state is the one that it is about to overwrite, so there is nothing
//! to do. A row is therefore woken only when a cell beside it differs from two steps ago, and empty space, still
//! lifes and blinkers all sleep.
//!
//! Under a cheap rule, finding what to wake costs more than stepping it. Then rows are woken from two cells away, and take a
//! pair of steps before anything is looked at again.

mod advance;
mod batch;
mod effort;
mod share;
mod tiles;
mod wake;
mod whole;

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;

use super::packed::{self, Address, Packed, packed_methods};
use super::store::{Reversible, RowVisitor, Store};
use super::workers::PerThread;
use super::{Engine, Setup};
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::kernel::{Stack, count_states};
use crate::limits::Steps;
use crate::random::Key;
use crate::rule::Background;
use crate::space::{Pos, State};
use advance::Advancing;
use share::{Share, Workspace};
use tiles::{Place, Shape, Tiles};

pub use effort::Effort;

/// The most that a word may cost in the kernel for steps to be taken in pairs.
pub(super) const CHEAP_KERNEL: u64 = 40;

#[derive(Clone)]
pub struct Sparse {
    setup: Arc<Setup>,
    tiles: Tiles,
    /// The step that the tiles expect to take next.
    expected: Steps,
    shares: PerThread<Share>,
    workspaces: PerThread<Workspace>,
    effort: u64,
}

#[inline]
fn cell(shape: Shape, words: &[u64], tile: u32, Pos { x, y, z }: Pos) -> State {
    let first = shape.start(tile) + shape.index([x >> 6, y, z]);
    let bit = |plane: usize| (words[first + plane * shape.plane_length()] >> (x & 63) & 1) as State;
    (0..shape.planes).fold(0, |state, plane| state | bit(plane) << plane)
}

impl Sparse {
    pub fn new(setup: Arc<Setup>) -> Result<Self> {
        let (tiles, (shares, workspaces)) = (Tiles::new(&setup)?, Default::default());
        Ok(Self { setup, tiles, expected: 0, shares, workspaces, effort: 0 })
    }

    /// Drops whatever a step that was cut short left half done.
    fn forget(&mut self) {
        (self.shares, self.workspaces) = Default::default();
        self.tiles.mark_all_edited();
    }

    #[inline]
    fn stack_in(&self, tile: u32, address: Address) -> Stack {
        let (shape, mut stack) = (self.tiles.shape, [0; 8]);
        for (plane, bits) in stack[..shape.planes].iter_mut().enumerate() {
            *bits = self.tiles.now[shape.start(tile) + plane * shape.plane_length() + shape.index(address)];
        }
        stack
    }
}

impl Packed for Sparse {
    #[inline]
    fn stack(&self, address: Address) -> Stack {
        self.stack_in(self.tiles.find(self.tiles.shape.place(address)), address)
    }

    fn update(&mut self, address: Address, mask: u64, stack: &Stack) -> Result<()> {
        let (shape, old) = (self.tiles.shape, self.stack(address));
        if old.iter().zip(stack).any(|(old, new)| old & mask != *new) {
            let tile = self.tiles.obtain(shape.place(address), &self.setup)?;
            for plane in 0..shape.planes {
                let index = shape.start(tile) + plane * shape.plane_length() + shape.index(address);
                self.tiles.now[index] = old[plane] & !mask | stack[plane];
            }
            self.tiles.mark_edited(tile, shape.awake_at(address));
        }
        Ok(())
    }

    fn visit(&self, columns: Range<i64>, rows: Range<i64>, mut visit: impl FnMut(Address, &Stack)) {
        let shape = self.tiles.shape;
        for (&place, &tile) in &self.tiles.numbers {
            let [xs, ys, zs] = shape.addresses(place);
            let (top, bottom) = (ys.start.max(rows.start), ys.end.min(rows.end));
            for column in (xs.start.max(columns.start)..xs.end.min(columns.end)).filter(|_| top < bottom) {
                for z in zs.clone() {
                    let words = &self.tiles.now[shape.start(tile) + shape.index([column, top, z])..];
                    for (row, y) in (top..bottom).enumerate() {
                        if (0..shape.planes).any(|plane| words[plane * shape.plane_length() + row] != 0) {
                            visit([column, y, z], &self.stack_in(tile, [column, y, z]));
                        }
                    }
                }
            }
        }
    }
}

impl Store for Sparse {
    packed_methods!();

    fn engine(&self) -> Engine {
        Engine::Sparse
    }

    fn adopt(&mut self, setup: &Arc<Setup>) -> bool {
        let alike = |setup: &Setup| {
            (setup.reach(), setup.rule.has_chance(), setup.heeds_position(), fills_space(setup))
        };
        let same_tiles = alike(setup) == alike(&self.setup);
        if same_tiles {
            self.setup = setup.clone();
            self.tiles.mark_all_edited();
        }
        same_tiles
    }

    fn bytes(&self) -> u64 {
        self.tiles.bytes_for(self.tiles.list.len())
    }

    fn get(&self, pos: Pos) -> State {
        let Tiles { shape, now, .. } = &self.tiles;
        cell(*shape, now, self.tiles.find(shape.place([pos.x >> 6, pos.y, pos.z])), pos)
    }

    fn set(&mut self, Pos { x, y, z }: Pos, state: State) -> Result<()> {
        self.update(
            [x >> 6, y, z],
            1 << (x & 63),
            &std::array::from_fn(|plane| u64::from(state >> plane & 1) << (x & 63)),
        )
    }

    fn rows(&self, visit: RowVisitor) -> Result<()> {
        let shape = self.tiles.shape;
        let mut tiles: Vec<(Place, u32)> =
            self.tiles.numbers.iter().map(|(&place, &tile)| (place, tile)).collect();
        tiles.sort_unstable_by_key(|&([x, y, z], _)| [z, y, x]);
        for slab in tiles.chunk_by(|a, b| a.0[2] == b.0[2]) {
            for z in shape.addresses(slab[0].0)[2].clone() {
                for band in slab.chunk_by(|a, b| a.0[1] == b.0[1]) {
                    for y in shape.addresses(band[0].0)[1].clone() {
                        for &(place, tile) in band {
                            for address in shape.addresses(place)[0].clone().map(|column| [column, y, z]) {
                                packed::visit_cells(
                                    address,
                                    &self.stack_in(tile, address),
                                    shape.planes,
                                    visit,
                                )?;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn census(&self) -> Vec<BigUint> {
        let (mut counts, shape) = (vec![0; self.setup.states()], self.tiles.shape);
        for &tile in self.tiles.numbers.values() {
            let (words, length) = (&self.tiles.now[shape.start(tile)..], shape.plane_length());
            count_states(self.setup.isa, words, length, length, !0, &mut counts);
        }
        counts.into_iter().map(BigUint::from).collect()
    }

    fn advance(&mut self, step: &mut Steps, end: Steps, key: Key) -> Result<(), RunError> {
        if self.setup.background == Background::Flips && (self.expected ^ *step) & 1 == 1 {
            self.tiles.mark_all_edited();
        }
        let outcome = self.setup.isa.run(Advancing { sparse: self, step, end, key });
        self.expected = *step;
        outcome.inspect_err(|_| self.forget())
    }

    fn effort(&self) -> u64 {
        self.effort
    }

    fn reversible(&mut self) -> Option<&mut dyn Reversible> {
        Some(self)
    }

    fn changed(&mut self) -> BigUint {
        self.tiles.changed().into()
    }
}

impl Reversible for Sparse {
    fn get_before(&self, pos: Pos) -> State {
        let Tiles { shape, before, .. } = &self.tiles;
        cell(*shape, before, self.tiles.find(shape.place([pos.x >> 6, pos.y, pos.z])), pos)
    }

    fn step_back(&mut self) {
        std::mem::swap(&mut self.tiles.now, &mut self.tiles.before);
        self.tiles.mark_all_edited();
    }
}

/// Whether empty space changes, as it may in a bounded world. Then no tile can be left out.
fn fills_space(setup: &Setup) -> bool {
    setup.background != setup.rule.background()
}
