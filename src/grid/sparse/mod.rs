//! Holds only the tiles of a world that are in use, and steps only the parts of them that are changing.
//!
//! Each tile keeps this step and the one before, and a step writes over the older. If the cells around a row
//! are as they were two steps ago, its next state is the one that it is about to overwrite, so there is nothing
//! to do. A row is therefore woken only when a cell beside it differs from two steps ago, and empty space, still
//! lifes and blinkers all sleep.
//!
//! Under a cheap rule, finding what to wake costs more than stepping it. Then rows are woken from two cells away, and take a
//! pair of steps before anything is looked at again.

mod batch;
mod effort;
mod tiles;
mod wake;
mod whole;

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::packed::{self, Address, Packed, Ranges, clip, packed_methods};
use super::store::{Reversible, RowVisitor, Store};
use super::workers::PerThread;
use super::{Engine, Setup};
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::kernel::{Block, Context, Kernel, STRIP, Scratch, Stack, count_states};
use crate::limits::Steps;
use crate::random::Key;
use crate::rule::Background;
use crate::space::{Pos, State};
use batch::{Batch, Stepping};
use tiles::{ABSENT, Place, Shape, Site, Tile, Tiles};

pub use effort::Effort;

/// The most that a word may cost in the kernel for steps to be taken in pairs.
pub(super) const CHEAP_KERNEL: u64 = 40;

#[derive(Clone)]
pub struct Sparse {
    setup: Arc<Setup>,
    tiles: Tiles,
    /// The step that the tiles expect to take next.
    expected: Steps,
    /// The tiles being stepped, with their rows.
    due: Vec<(u32, u64)>,
    shares: PerThread<Share>,
    workspaces: PerThread<Workspace>,
    effort: u64,
}

/// What a thread works with.
#[derive(Default)]
struct Workspace {
    scratch: Scratch,
    blocks: Option<[Block; 2]>,
}

/// The work of some of the tiles that are due, which one thread takes, and what it found.
#[derive(Default)]
struct Share {
    batch: Batch,
    changed_boxes: Vec<Ranges>,
    effort: u64,
}

/// What every thread reads during a step.
#[derive(Clone, Copy)]
struct View<'a> {
    setup: &'a Setup,
    kernel: &'a Kernel,
    context: Context<'a>,
    shape: Shape,
    tiles: &'a [Tile],
    sites: &'a [Site],
    numbers: &'a FxHashMap<Place, u32>,
    now: &'a [u64],
    /// Whether every tile that is due is batched.
    all_batched: bool,
    /// Whether this is the second step of a pair, whose strips are already cut.
    is_second: bool,
    /// How far the changes will wake rows: 1, 2 before a pair, and 0 within one.
    waking: u32,
}

impl View<'_> {
    fn find(&self, place: Place) -> u32 {
        self.numbers.get(&place).copied().unwrap_or(ABSENT)
    }

    fn get(&self, pos: Pos) -> State {
        cell(self.shape, self.now, self.find(self.shape.place([pos.x >> 6, pos.y, pos.z])), pos)
    }
}

#[inline]
fn cell(shape: Shape, words: &[u64], tile: u32, Pos { x, y, z }: Pos) -> State {
    let first = shape.start(tile) + shape.index([x >> 6, y, z]);
    let bit = |plane: usize| (words[first + plane * shape.plane_length()] >> (x & 63) & 1) as State;
    (0..shape.planes).fold(0, |state, plane| state | bit(plane) << plane)
}

impl Workspace {
    /// Steps the tiles `due`, given a stretch of the words of the next step that holds them all, from the index `start` on.
    fn step(
        &mut self,
        view: &View,
        due: &[(u32, u64)],
        Share { batch, changed_boxes, effort }: &mut Share,
        (start, next): (usize, &mut [u64]),
    ) -> Result<(), RunError> {
        let (Self { scratch, blocks }, shape) = (self, view.shape);
        let costs = Effort::new(view.setup, view.kernel);
        for &(number, awake) in if view.all_batched { &[] } else { due } {
            if view.tiles[number as usize].batched {
                continue;
            }
            let blocks = match blocks {
                Some(blocks) => blocks,
                None => {
                    let cells = shape.cells([0; 3], [0; 3]).map(|range| (range.end - range.start) as usize);
                    let layout = view.setup.reserve_blocks(cells, 2)?;
                    blocks.insert([Block::new(layout), Block::new(layout)])
                }
            };
            let next = &mut next[shape.start(number) - start..][..shape.length()];
            let words = shape.awake_box(awake);
            changed_boxes.extend(whole::step(view, (number, &words), next, blocks, scratch)?);
            *effort += costs.alone(shape.cells_of(view.sites[number as usize].place, &words));
        }
        if view.setup.reach() != [1, 1, 0] {
            return Ok(());
        }
        let isa = view.setup.isa;
        let cut = match view.is_second {
            true => 0,
            false => isa.vectorise(
                #[inline(always)]
                || batch.cut(due, view.tiles, view.all_batched),
            ),
        };
        *effort += costs.batch(cut as f64, (STRIP * batch.count) as f64) as u64;
        isa.run(Stepping { view, batch, start, next, scratch })
    }
}

impl Sparse {
    pub fn new(setup: Arc<Setup>) -> Result<Self> {
        let (tiles, (due, shares, workspaces)) = (Tiles::new(&setup)?, Default::default());
        Ok(Self { setup, tiles, expected: 0, due, shares, workspaces, effort: 0 })
    }

    fn wake_edited(&mut self) -> Result<()> {
        if self.tiles.edited.is_empty() {
            return Ok(());
        }
        self.shares.first(1)[0].batch.count = 0;
        for index in 0..self.tiles.edited.len() {
            let tile = self.tiles.edited[index];
            let Site { place, edited } = self.tiles.sites[tile as usize];
            if self.tiles.list[tile as usize].batched {
                self.tiles.wake(tile, 0);
                self.shares.first(1)[0].batch.add_edited(tile, edited);
            } else {
                let cells = self.tiles.shape.cells_of(place, &self.tiles.shape.awake_box(edited));
                self.wake_around(clip(&self.setup.space, &cells, [0; 3]))?;
            }
        }
        self.tiles.wake_near(&mut self.shares.first(1)[0].batch, 1, &self.setup)
    }

    /// Moves the awake tiles to `self.due`, and says whether all are batched.
    fn call_tiles(&mut self) -> Result<bool> {
        self.wake_edited()?;
        let all_batched = self.tiles.take_awake(&mut self.due);
        // Edited rows did not follow from the step before them, so they stay awake for one more step.
        self.wake_edited()?;
        let Tiles { sites, edited, .. } = &mut self.tiles;
        edited.drain(..).for_each(|tile| sites[tile as usize].edited = 0);
        Ok(all_batched)
    }

    /// Takes one step, or a pair if the rows were woken `for_pair`. Says whether they now are, with two steps left before `end`.
    fn step_due(&mut self, step: &mut Steps, end: Steps, key: Key, for_pair: bool) -> Result<bool, RunError> {
        let all_batched = self.call_tiles()?;
        let Self { setup, tiles, due, shares, workspaces, .. } = self;
        let (kernel, shape) = (setup.kernel(*step), tiles.shape);
        let tile_cost = Effort::new(setup, kernel).batch(1.0, shape.plane_length() as f64 / 2.0) as u64;
        let threads = setup.workers.threads_for(tile_cost.saturating_mul(due.len() as u64));
        if threads > 1 {
            due.sort_unstable();
        }
        let steps = 1 + Steps::from(for_pair && all_batched);
        let for_pair = all_batched && kernel.cost() <= CHEAP_KERNEL && end - *step >= steps + 2;
        let waking = 1 + u32::from(for_pair);
        let each = if threads == 1 { due.len() } else { due.len().div_ceil(4 * threads - 3) };
        let count = if threads == 1 { 1 } else { due.len().div_ceil(each) };
        for taken in 0..steps {
            let view = View {
                setup,
                kernel: setup.kernel(*step),
                context: Context { key: key.with(*step as u64), corner: Pos::ORIGIN, limits: &setup.limits },
                shape,
                tiles: &tiles.list,
                sites: &tiles.sites,
                numbers: &tiles.numbers,
                now: &tiles.now,
                all_batched,
                is_second: taken == 1,
                waking: if taken + 1 == steps { waking } else { 0 },
            };
            let (mut rest, mut start) = (&mut tiles.before[..], 0);
            let work = shares.first(count).iter_mut().enumerate().map(|(number, share)| {
                let due = &due[number * each..due.len().min((number + 1) * each)];
                let end = if threads == 1 { rest.len() } else { shape.start(due[due.len() - 1].0 + 1) };
                let next = rest.split_off_mut(..end - start).unwrap_or_default();
                (due, share, (std::mem::replace(&mut start, end), next))
            });
            setup.workers.share(workspaces.first(threads), work, |workspace, (due, share, next)| {
                workspace.step(&view, due, share, next)
            })?;
            std::mem::swap(&mut tiles.now, &mut tiles.before);
            *step += 1;
        }

        let mut shares = std::mem::take(shares);
        for share in shares.first(count) {
            self.tiles.wake_near(&mut share.batch, waking, &self.setup)?;
            share.changed_boxes.drain(..).try_for_each(|cells| self.wake_around(cells))?;
            self.effort = self.effort.saturating_add(std::mem::take(&mut share.effort));
        }
        self.shares = shares;
        self.tiles.sweep();
        Ok(for_pair)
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
        let mut outcome = Ok(false);
        while *step < end && outcome.is_ok() {
            if fills_space(&self.setup)
                && let Err(error) = self.wake_around(clip(&self.setup.space, &EVERYWHERE, [0; 3]))
            {
                outcome = Err(error.into());
            } else if self.tiles.queue.is_empty() && self.tiles.edited.is_empty() {
                if (end - *step) % 2 == 1 {
                    std::mem::swap(&mut self.tiles.now, &mut self.tiles.before);
                }
                *step = end;
            } else {
                outcome = outcome.and_then(|for_pair| self.step_due(step, end, key, for_pair));
            }
        }
        self.expected = *step;
        outcome.map(drop).inspect_err(|_| self.forget())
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

const EVERYWHERE: Ranges = [0..i64::MAX, 0..i64::MAX, 0..i64::MAX];

/// Whether empty space changes, as it may in a bounded world. Then no tile can be left out.
fn fills_space(setup: &Setup) -> bool {
    setup.background != setup.rule.background()
}
