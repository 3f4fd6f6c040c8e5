//! Steps the awake rows of many tiles in one call to the kernel, and notes which changed.
//!
//! A glider keeps a few rows awake, far too few to pay for a call, so the awake rows of all tiles are cut into one list of
//! strips. Whether a strip changed, or reached a side, cannot be guessed: the loops here and in `wake` choose without
//! branches.

use super::View;
use super::tiles::Tile;
use super::wake::Woken;
use crate::error::RunError;
use crate::kernel::{Job, MOST_STRIPS, STRIP, Scratch, Strip, Strips, Word};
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
static ROWS: [[u32; 4]; 64 + STRIP + 1] = {
    let (mut rows, mut place) = ([[0; 4]; _], 0);
    while place < rows.len() {
        rows[place] = [(place as u32 + 63) % 64; 4];
        place += 1;
    }
    rows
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
        let [above, below] = [3 * first.div_ceil(64), 3 + 3 * ((first + STRIP) / 64)];
        let parts = [(above, first), (3, first + 1), (below, first + STRIP + 1)];
        for (indices, (direction, row)) in strip.iter_mut().zip(parts) {
            *indices = std::array::from_fn(|side| around[direction + side] * length + ROWS[row][side]);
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
        let mut batched = due.len();
        if all_batched {
            self.uncut[..batched].copy_from_slice(due);
        } else {
            let some = due.iter().filter(|&&(tile, _)| tiles[tile as usize].batched);
            batched = some.zip(&mut self.uncut).fold(0, |count, (&rows, uncut)| {
                *uncut = rows;
                count + 1
            });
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
        let Self { view, batch: Batch { strips, count, buffers, .. }, start, next, scratch } = self;
        let (Buffers { list, differing }, is_listed) =
            (&mut **buffers, view.is_second && *count <= MOST_STRIPS);
        let (View { tiles, now, .. }, planes, length) =
            (*view, view.shape.planes, view.shape.length() as u32);
        let ends = [!(!0 << view.waking), !0, !(!0 >> view.waking)];
        for strips in strips[..*count].chunks_mut(MOST_STRIPS) {
            if !is_listed {
                strips.iter().zip(&mut *list).for_each(|(rows, strip)| rows.list(tiles, length, strip));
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
