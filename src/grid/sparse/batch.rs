//! Steps the awake rows of many tiles in one call to the kernel, and notes which changed.
//!
//! A glider keeps a few rows awake, far too few to pay for a call, so the awake rows of all tiles are cut into one list of
//! strips. Whether a strip changed, or reached a side, cannot be guessed: the loops here and in `wake` choose without
//! branches.

use super::share::View;
use super::tiles::Tile;
use super::wake::Woken;
use crate::error::RunError;
use crate::kernel::{MOST_STRIPS, STRIP, Scratch, Strip, Strips, Word};
use crate::lanes::LANES;

/// The first row of a tile's last strip.
const LAST: u32 = (64 - STRIP) as u32;

/// Eight rows of a tile, in one word: the tile's number, the first row, and three bytes of the rows that differ from two steps ago.
/// Those are near their western end, anywhere, and near their eastern end.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Rows([u8; 8]);

/// The byte at which the changed rows start.
const CHANGED: usize = 5;

/// Each row of a tile, from the one before the first to a strip past the last, for a vector of indices.
const ROWS: &[[u32; 4]; 64 + STRIP + 1] = &{
    let (mut rows, mut place) = ([[0; 4]; _], 0);
    while place < rows.len() {
        rows[place] = [(place as u32 + 63) % 64; 4];
        place += 1;
    }
    rows
};

/// Where a row of three tiles starts in [`Tile::around`].
#[derive(Clone, Copy)]
enum Holders {
    Above = 0,
    Level = 3,
    Below = 6,
}

/// For a strip's first row, the tiles that hold the row above the strip, and the row below it.
const HOLDERS: &[[Holders; 2]; 64] = &{
    let mut holders = [[Holders::Level; 2]; 64];
    (holders[0][0], holders[LAST as usize][1]) = (Holders::Above, Holders::Below);
    holders
};

impl Rows {
    #[inline(always)]
    fn new(tile: u32, first: u32) -> Self {
        Self((u64::from(tile) | u64::from(first) << 32).to_le_bytes())
    }

    #[inline(always)]
    pub fn tile(self) -> usize {
        u64::from_le_bytes(self.0) as u32 as usize
    }

    #[inline(always)]
    pub fn first(self) -> usize {
        (u64::from_le_bytes(self.0) >> 32) as usize % 64
    }

    #[inline(always)]
    pub fn changed(self, side: usize) -> u64 {
        u64::from_le_bytes(self.0) >> (8 * (CHANGED + side)) & 0xff
    }

    #[inline(always)]
    fn list(self, tiles: &[Tile], length: u32, strip: &mut Strip) {
        let (around, first) = (&tiles[self.tile()].around, self.first());
        let [above, below] = HOLDERS[first];
        let parts = [(above, first), (Holders::Level, first + 1), (below, first + STRIP + 1)];
        for (indices, (direction, row)) in strip.iter_mut().zip(parts) {
            *indices =
                std::array::from_fn(|side| around[direction as usize + side] * length + ROWS[row][side]);
        }
    }
}

/// The strips of some tiles.
#[derive(Default)]
pub struct Batch {
    /// A whole number of vectors, of which the first `count` strips are in use.
    pub strips: Vec<Rows>,
    pub count: usize,
    /// For each strip, its tile and the rows of that which no earlier one covers.
    uncut: Vec<(u32, u64)>,
    buffers: Box<Buffers>,
    /// Memory for `Tiles::wake_near`.
    pub unfinished: Vec<Rows>,
    pub woken: Box<Woken>,
}

impl Batch {
    #[inline(always)]
    fn make_room(&mut self, strips: usize) {
        if self.strips.len() < strips {
            let room = (strips + strips / 4).next_multiple_of(LANES);
            self.strips.resize(room, Rows::default());
            self.uncut.resize(room, (0, 0));
        }
    }

    /// Follows the strips in use with a vector of those that wake nothing.
    #[inline(always)]
    pub fn pad(&mut self) {
        self.make_room(self.count + LANES);
        self.strips[self.count..][..LANES].fill(Rows::default());
    }

    /// Adds `rows` that count as changed from end to end.
    pub fn add_edited(&mut self, tile: u32, rows: u64) {
        self.make_room(self.count + 64 / STRIP);
        for (rows, first) in rows.to_le_bytes().into_iter().zip((0..).step_by(STRIP)) {
            self.strips[self.count] = Rows::new(tile, first);
            self.strips[self.count].0[CHANGED..].fill(rows);
            self.count += usize::from(rows != 0);
        }
    }

    /// Covers the awake rows of those `due` that are batched, and says how many tiles those are.
    #[inline(always)]
    pub fn cut(&mut self, due: &[(u32, u64)], tiles: &[Tile], all_batched: bool) -> usize {
        self.make_room(due.len());
        let mut batched = 0;
        if all_batched {
            self.uncut[..due.len()].copy_from_slice(due);
            batched = due.len();
        } else {
            for &(tile, rows) in due.iter().filter(|&&(tile, _)| tiles[tile as usize].batched) {
                self.uncut[batched] = (tile, rows);
                batched += 1;
            }
        }
        // The rows that a strip leaves go to the back of the list.
        let (mut done, mut count) = (0, batched);
        while done < count {
            self.make_room(count + 1);
            let (strips, uncut) = (&mut self.strips[..self.uncut.len()], &mut self.uncut[..]);
            while done < count && count < uncut.len() {
                let (tile, rows) = uncut[done];
                let first = (rows | 1 << LAST).trailing_zeros();
                let left = rows & !0xff << first;
                (strips[done], uncut[count]) = (Rows::new(tile, first), (tile, left));
                (done, count) = (done + 1, count + usize::from(left != 0));
            }
        }
        self.count = count;
        batched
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

impl Batch {
    /// Steps the strips, given the words of the next step from the index `start` on.
    #[inline(always)]
    pub fn step<W: Word>(
        &mut self,
        view: &View,
        (start, next): (usize, &mut [u64]),
        scratch: &mut Scratch,
    ) -> Result<(), RunError> {
        let Self { strips, count, buffers, .. } = self;
        let (Buffers { list, differing }, is_listed) =
            (&mut **buffers, view.is_second && *count <= MOST_STRIPS);
        let (View { tiles, now, .. }, planes, length) =
            (*view, view.shape.planes, view.shape.length() as u32);
        let ends = [!(!0 << view.waking), !0, !(!0 >> view.waking)];
        for strips in strips[..*count].chunks_mut(MOST_STRIPS) {
            if !is_listed {
                for (rows, strip) in strips.iter().zip(&mut *list) {
                    rows.list(tiles, length, strip);
                }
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
                for (changed, cells) in rows.0[CHANGED..].iter_mut().zip(ends) {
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
