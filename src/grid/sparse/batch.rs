//! Steps the awake rows of many tiles in one call to the kernel.
//!
//! A glider keeps five rows awake, far too few to pay for a call. So the rows of many tiles, each with the row
//! above and the row below, are stacked into one tall column, between the columns to their west and east.

use super::tiles::{Tile, beside};
use super::{Share, Sparse, View};
use crate::diagnostic::Result;
use crate::kernel::{Block, Job, Layout, Scratch, Word};
use crate::limits::Halt;

/// The rows after which a batch is full.
const FULL: usize = 272;

/// The rows of a tile that differ from two steps ago: anywhere, in their first cell, and in their last.
#[derive(Clone, Copy)]
pub struct ChangedRows {
    pub tile: u32,
    pub any: u64,
    pub west: u64,
    pub east: u64,
}

pub struct Batch {
    from: Block,
    to: Block,
    /// Each tile in the batch, its first row there, and how many rows.
    members: Vec<(u32, u8, u8)>,
}

impl Batch {
    pub fn new(planes: usize) -> Option<Self> {
        // Room for one more tile, and for a vector to overrun it.
        let layout = Layout::new([64, FULL + 66 + 8, 1], [1, 1, 0], planes)?;
        Some(Self { from: Block::new(layout), to: Block::new(layout), members: Vec::new() })
    }
}

/// Steps the batched tiles of a share.
pub struct Batches<'a, 'b> {
    pub view: View<'a>,
    pub share: &'a mut Share<'b>,
    pub batch: &'a mut Batch,
    pub scratch: &'a mut Scratch,
    pub changes: &'a mut Vec<ChangedRows>,
}

impl Job for Batches<'_, '_> {
    /// The number of rows computed.
    type Output = Result<usize, Halt>;

    #[inline(always)]
    fn run<W: Word>(self) -> Self::Output {
        let Self { view, share, batch, scratch, changes } = self;
        let (mut waiting, mut total) = (share.tiles.iter(), 0);
        loop {
            let mut filled = 0;
            batch.members.clear();
            while filled < FULL {
                let Some(&(number, rows)) = waiting.next() else { break };
                let tile = &view.tiles[number as usize];
                if tile.batched {
                    let count = (64 - rows.leading_zeros() - rows.trailing_zeros()) as usize;
                    let count = count.next_multiple_of(W::LANES);
                    let first = (rows.trailing_zeros() as usize).min(64 - count);
                    gather::<W>(&view, tile, first, count, &mut batch.from, filled);
                    batch.members.push((number, first as u8, count as u8));
                    filled += count + 2;
                }
            }
            if filled == 0 {
                return Ok(total);
            }
            total += filled;
            batch.from.set_rows(filled - 2);
            view.kernel.step(&batch.from, &mut batch.to.whole(), view.context, scratch)?;
            let mut at = batch.to.layout().index(0, 0, 0);
            for &(tile, first, count) in &batch.members {
                let words = &mut share.next[view.shape.start(tile) - share.start..];
                let change = commit::<W>(&batch.to, at, tile, words, first.into(), count.into());
                if change.any != 0 {
                    changes.push(change);
                }
                at += usize::from(count) + 2;
            }
        }
    }
}

/// Copies `count` rows of a tile, with the ring of words around them, to the rows from `at - 1` of `block`.
#[inline(always)]
fn gather<W: Word>(view: &View, tile: &Tile, first: usize, count: usize, block: &mut Block, at: usize) {
    let (layout, now) = (*block.layout(), view.now);
    let (words, length) = (block.words_mut(), (count + 2).next_multiple_of(W::LANES));
    let start = |direction: usize| view.shape.start(tile.around[direction]);
    for plane in 0..layout.planes {
        let target =
            |side: usize| plane * layout.plane_stride + layout.index(side as i64 - 1, at as i64 - 1, 0);
        let source = |side: usize| &now[start(3 + side) + 64 * plane + first - 1..][..length];
        let (targets, sources) = ([target(0), target(1), target(2)], [source(0), source(1), source(2)]);
        for row in (0..length).step_by(W::LANES) {
            for side in 0..3 {
                W::load(&sources[side][row..]).store(&mut words[targets[side] + row..]);
            }
        }
        if first == 0 {
            (0..3).for_each(|side| words[targets[side]] = now[start(side) + 64 * plane + 63]);
        }
        if first + count == 64 {
            (0..3).for_each(|side| words[targets[side] + count + 1] = now[start(6 + side) + 64 * plane]);
        }
    }
}

/// Copies rows from index `at` of `block` over those of two steps ago in `words`, and compares them.
#[inline(always)]
fn commit<W: Word>(
    block: &Block,
    at: usize,
    tile: u32,
    words: &mut [u64],
    first: usize,
    count: usize,
) -> ChangedRows {
    let mut change = ChangedRows { tile, any: 0, west: 0, east: 0 };
    for plane in 0..block.layout().planes {
        let new = block.words()[plane * block.layout().plane_stride + at..][..count].chunks_exact(W::LANES);
        let old = words[64 * plane + first..][..count].chunks_exact_mut(W::LANES);
        let mut row = first;
        for (new, old) in new.zip(old) {
            let differing = W::load(new).xor(W::load(old));
            W::load(new).store(old);
            change.any |= differing.nonzero_lanes() << row;
            change.west |= differing.shift_up(63).top_bits() << row;
            change.east |= differing.top_bits() << row;
            row += W::LANES;
        }
    }
    change
}

impl Sparse {
    /// Wakes the rows next to those that changed.
    #[inline(always)]
    pub(super) fn wake_rows(&mut self, ChangedRows { tile, any, west, east }: ChangedRows) -> Result<()> {
        self.tiles.wake(tile, any | any << 1 | any >> 1);
        if west | east | any & (1 | 1 << 63) == 0 {
            return Ok(());
        }
        for (side, rows) in [west, any, east].into_iter().enumerate().filter(|&(_, rows)| rows != 0) {
            self.wake_beside(tile, side, rows << 63)?;
            self.wake_beside(tile, 3 + side, rows | rows << 1 | rows >> 1)?;
            self.wake_beside(tile, 6 + side, rows >> 63)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn wake_beside(&mut self, tile: u32, direction: usize, rows: u64) -> Result<()> {
        if rows != 0 {
            let tile = &self.tiles.list[tile as usize];
            let other = match tile.around[direction] {
                super::tiles::ABSENT => self.tiles.obtain(beside(tile.place, direction), &self.setup)?,
                other => other,
            };
            self.tiles.wake(other, rows);
        }
        Ok(())
    }
}
