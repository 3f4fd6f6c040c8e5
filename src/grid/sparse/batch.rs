//! Steps the awake rows of many tiles in one call to the kernel, and wakes the rows around those that changed.
//!
//! A glider keeps a few rows awake, far too few to pay for a call, so the awake rows of all tiles are cut into one list of
//! strips. Whether a strip changed, or reached a side, cannot be guessed: the loops here choose without branches.

use std::hint::select_unpredictable;

use super::tiles::{ABSENT, Tile, Tiles, beside};
use super::{Setup, View};
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::kernel::{Job, MOST_STRIPS, STRIP, Scratch, Strip, Strips, Word};

/// The first row of a tile's last strip.
const LAST: u32 = (64 - STRIP) as u32;

/// Eight rows of a tile.
#[derive(Clone, Copy, Default)]
pub struct Rows {
    tile: u32,
    first: u8,
    /// Those that differ from two steps ago: near their western end, anywhere, and near their eastern end.
    changed: [u8; 3],
}

impl Rows {
    /// Rows that count as changed from end to end.
    pub fn edited(tile: u32, rows: u64) -> impl Iterator<Item = Self> {
        let eights = rows.to_le_bytes().into_iter().zip(0..).filter(|&(rows, _)| rows != 0);
        eights.map(move |(rows, number)| Self { tile, first: 8 * number, changed: [rows; 3] })
    }

    #[inline(always)]
    fn strip(self, tiles: &[Tile], length: u32) -> Strip {
        let (around, first) = (&tiles[self.tile as usize].around, u32::from(self.first));
        let indices = |direction: usize, row: u32| -> [u32; 4] {
            std::array::from_fn(|side| around[direction + side] * length + row % 64)
        };
        let [above, below] = [3 * usize::from(first != 0), 3 + 3 * usize::from(first == LAST)];
        [indices(above, first + 63), indices(3, first), indices(below, first + STRIP as u32), [0; 4]]
    }

    /// The rows `near` the changed ones of a side: those in its own tile, and those in the nearer of the tiles above and below.
    #[inline(always)]
    fn near(self, side: usize, near: &Near) -> [u64; 2] {
        // The rows that pass an end wrap round, to their place in the next tile.
        let rows = u64::from(near[usize::from(self.changed[side])]).rotate_left(u32::from(self.first) + 62);
        let wrapped = select_unpredictable(self.first < 32, 3 << 62, 3);
        [rows & !wrapped, rows & wrapped]
    }

    /// The direction of that nearer tile, less one.
    #[inline(always)]
    fn beyond(self) -> usize {
        6 * usize::from(self.first >> 5 & 1)
    }
}

/// For any eight rows, those within some distance of them, from two rows before the first.
type Near = [u16; 256];

static NEAR: [Near; 2] = {
    let (mut near, mut rows) = ([[0; 256]; 2], 0);
    while rows < 256 {
        let by_one = (rows << 1 | rows << 2 | rows << 3) as u16;
        (near[0][rows], near[1][rows]) = (by_one, by_one | by_one << 1 | by_one >> 1);
        rows += 1;
    }
    near
};

/// The strips of some tiles.
#[derive(Default)]
pub struct Batch {
    pub strips: Vec<Rows>,
    /// Tiles with the rows that are still to cut.
    uncut: Vec<(u32, u64)>,
    /// Memory for [`Tiles::wake_near`].
    unfinished: Vec<Rows>,
    buffers: Box<Buffers>,
}

impl Batch {
    /// Covers the awake rows of those `due` that are batched, and says how many tiles those are.
    #[inline(always)]
    pub fn cut(&mut self, due: &[(u32, u64)], tiles: &[Tile], all_batched: bool) -> usize {
        let (mut strips, mut uncut) = (std::mem::take(&mut self.strips), std::mem::take(&mut self.uncut));
        strips.clear();
        uncut.clear();
        match all_batched {
            true => uncut.extend_from_slice(due),
            false => uncut.extend(due.iter().filter(|&&(tile, _)| tiles[tile as usize].batched)),
        }
        let count = uncut.len();
        // Each round takes the first strip of every tile that has any left.
        while !uncut.is_empty() {
            let (done, mut left) = (strips.len(), 0);
            strips.resize(done + uncut.len(), Rows::default());
            let some = &mut uncut[..];
            for (index, strip) in (0..some.len()).zip(&mut strips[done..]) {
                let (tile, rows) = some[index];
                let first = (rows | 1 << LAST).trailing_zeros();
                *strip = Rows { tile, first: first as u8, changed: [0; 3] };
                some[left] = (tile, rows & !(0xff << first));
                left += usize::from(rows >> first > 0xff);
            }
            uncut.truncate(left);
        }
        (self.strips, self.uncut) = (strips, uncut);
        count
    }
}

/// What the kernel is told about some strips, and what it answers.
#[repr(align(64))]
struct Buffers {
    list: [Strip; MOST_STRIPS],
    differing: [[u64; STRIP]; MOST_STRIPS],
}

impl Default for Buffers {
    fn default() -> Self {
        Self { list: [[[0; 4]; 4]; MOST_STRIPS], differing: [[0; STRIP]; MOST_STRIPS] }
    }
}

/// Steps strips, given the words of the next step from the index `start` on.
pub struct Stepping<'a> {
    pub view: &'a View<'a>,
    pub batch: &'a mut Batch,
    pub start: usize,
    pub next: &'a mut [u64],
    pub scratch: &'a mut Scratch,
}

impl Job for Stepping<'_> {
    type Output = Result<(), RunError>;

    #[inline(always)]
    fn run<W: Word>(self) -> Self::Output {
        let Self { view, batch: Batch { strips, buffers, .. }, start, next, scratch } = self;
        let (Buffers { list, differing }, is_listed) =
            (&mut **buffers, view.is_second && strips.len() <= MOST_STRIPS);
        let (View { tiles, now, .. }, planes, length) =
            (*view, view.shape.planes, view.shape.length() as u32);
        let ends = [!(!0 << view.waking), !0, !(!0 >> view.waking)];
        for strips in strips.chunks_mut(MOST_STRIPS) {
            if !is_listed {
                strips.iter().zip(&mut *list).for_each(|(rows, strip)| *strip = rows.strip(tiles, length));
            }
            let (list, compares) = (&list[..strips.len()], view.waking != 0);
            view.kernel.step_strips(
                Strips { list, planes, now, next, start, compares, differing },
                view.context,
                scratch,
            )?;
            if !compares {
                continue;
            }
            for (rows, differing) in strips.iter_mut().zip(&*differing) {
                for (changed, cells) in rows.changed.iter_mut().zip(ends) {
                    let mut lanes = 0;
                    for row in (0..STRIP / W::LANES).map(|vector| vector * W::LANES) {
                        lanes |= W::load(&differing[row..]).and(W::splat(cells)).nonzero_lanes() << row;
                    }
                    *changed = lanes as u8;
                }
            }
        }
        Ok(())
    }
}

impl Tiles {
    /// Wakes the rows within `distance` of those that changed, which is 1 or 2.
    pub fn wake_near(&mut self, batch: &mut Batch, distance: u32, setup: &Setup) -> Result<()> {
        let (near, Batch { strips, unfinished, .. }) = (&NEAR[distance as usize - 1], batch);
        unfinished.clear();
        setup.isa.vectorise(
            #[inline(always)]
            || {
                for strips in strips.chunks(256) {
                    self.wake_queued(strips, near, unfinished);
                }
            },
        );
        for &rows in &*unfinished {
            for side in (0..3).filter(|&side| rows.changed[side] != 0) {
                let [level, beyond] = rows.near(side, near);
                self.wake_beside(rows.tile, 3 + side, level, setup)?;
                self.wake_beside(rows.tile, rows.beyond() + side, beyond, setup)?;
            }
        }
        Ok(())
    }

    /// Wakes some rows of the tile in a direction, which is made if need be.
    #[inline(always)]
    fn wake_beside(&mut self, tile: u32, direction: usize, rows: u64, setup: &Setup) -> Result<()> {
        let other = match self.list[tile as usize].around[direction] {
            _ if rows == 0 => return Ok(()),
            ABSENT if let Some(place) = beside(&setup.space, self.sites[tile as usize].place, direction) => {
                self.obtain(place, setup)?
            }
            ABSENT => return Ok(()),
            other => other,
        };
        self.wake(other, rows);
        Ok(())
    }

    /// Takes up to 256 strips, and lists as `unfinished` those that wake a tile that is not queued, does not exist or is at a corner.
    #[inline(always)]
    fn wake_queued(&mut self, strips: &[Rows], near: &Near, unfinished: &mut Vec<Rows>) {
        let list = &mut self.list[..];
        let wake = |tile: &mut Tile, rows: u64| {
            tile.awake |= rows;
            tile.unqueued & rows
        };
        let (mut others, mut count) = ([0; 256], 0);
        for (index, rows) in strips.iter().enumerate() {
            let [own, beyond] = rows.near(1, near);
            let missed = wake(&mut list[rows.tile as usize], own);
            others[count % 256] = index as u8;
            count += usize::from(u64::from(rows.changed[0] | rows.changed[2]) | beyond | missed != 0);
        }
        for &index in &others[..count] {
            let rows = strips[usize::from(index)];
            let ([west, west_corner], [_, beyond], [east, east_corner]) =
                (rows.near(0, near), rows.near(1, near), rows.near(2, near));
            let Tile { ref around, unqueued: mut missed, .. } = list[rows.tile as usize];
            let tiles = [around[3], around[5], around[rows.beyond() + 1]];
            for (tile, rows) in tiles.into_iter().zip([west, east, beyond]) {
                missed |= wake(&mut list[tile as usize], rows);
            }
            if missed | west_corner | east_corner != 0 {
                unfinished.push(rows);
            }
        }
    }
}
