//! A box of cells in bit planes, with a halo around it.
//!
//! A word holds one bit of the state of 64 cells in a row, the westmost lowest. Words are stored in columns:
//! y varies fastest, then z, then x, then the plane. The same word of the next row, layer or column is
//! therefore always a fixed distance away, and a kernel can sweep a whole block as one flat array, whatever its
//! shape, with the lanes of a vector lying down a column.

use std::ops::{Deref, DerefMut, Range};

use super::planes::{Stack, stack_of};
use crate::space::State;

/// The words in a cache line, which is also the widest vector.
pub const LINE: usize = 8;
/// The words in the smallest page of memory.
const PAGE: usize = 512;
/// The words that a kernel may read from the last of a plane.
pub const OVERRUN: usize = 4 * LINE;
/// With those, the two lines that a plane may have before its first word.
const PADDING: usize = 2 * LINE + OVERRUN;

/// Words that start on a cache line.
#[derive(Default)]
pub struct Words {
    buffer: Vec<u64>,
    start: usize,
}

impl Words {
    /// The system hands out zeroed pages as they are first touched, so an empty world costs little.
    pub fn zeroed(length: usize) -> Self {
        Self::placed(length, LINE, 0)
    }

    /// They start `offset` words after a multiple of `period`.
    fn placed(length: usize, period: usize, offset: usize) -> Self {
        let mut buffer = vec![0; length + period];
        let start = offset.wrapping_sub(buffer.as_ptr().addr() / 8) % period;
        buffer.truncate(start + length);
        Self { buffer, start }
    }

    /// The first `length` words, holding anything.
    pub fn at_least(&mut self, length: usize) -> &mut [u64] {
        if self.len() < length {
            *self = Self::zeroed(length);
        }
        &mut self[..length]
    }
}

impl Clone for Words {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.buffer[self.start..]
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.buffer[self.start..]
    }
}

/// Where each word of a block is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Columns, rows and layers, without the halo.
    pub size: [usize; 3],
    /// Columns, rows and layers on each side.
    pub halo: [usize; 3],
    pub planes: usize,
    pub layer_stride: usize,
    pub column_stride: usize,
    pub plane_stride: usize,
    /// The index of the halo's first word, chosen so that the first row starts a line.
    first: usize,
}

impl Layout {
    /// The layout of a box of `cells`, whose neighbours lie within `reach`. `None` if no memory could hold it.
    pub fn new(cells: [usize; 3], reach: [usize; 3], planes: usize) -> Option<Self> {
        let size = [cells[0].div_ceil(64), cells[1], cells[2]];
        let halo = [reach[0].div_ceil(64), reach[1], reach[2]];
        let [columns, rows, layers] = [0, 1, 2].map(|axis| size[axis] as u128 + 2 * halo[axis] as u128);
        let column =
            if rows * layers < 64 { rows * layers } else { (rows * layers).next_multiple_of(LINE as u128) };
        let plane = (columns * column).next_multiple_of(LINE as u128) + PADDING as u128;
        let [layer_stride, column_stride, plane_stride] = [rows, column, plane].map(|stride| stride as usize);
        let fits = plane * 8 * planes as u128 <= isize::MAX as u128 / 4;
        let first =
            2 * LINE - (halo[0] * (column_stride % LINE) + halo[2] * (layer_stride % LINE) + halo[1]) % LINE;
        fits.then_some(Self { size, halo, planes, layer_stride, column_stride, plane_stride, first })
    }

    pub fn bytes(&self) -> u64 {
        (8 * self.planes * self.plane_stride) as u64
    }

    /// The index of a word in its plane. Coordinates in the halo are negative, or past the size.
    #[inline(always)]
    pub fn index(&self, column: i64, y: i64, z: i64) -> usize {
        let from_halo = |coordinate: i64, axis: usize| (coordinate + self.halo[axis] as i64) as usize;
        self.first
            + from_halo(column, 0) * self.column_stride
            + from_halo(z, 2) * self.layer_stride
            + from_halo(y, 1)
    }

    /// The column, row and layer of an index.
    #[inline]
    pub fn locate(&self, index: usize) -> [i64; 3] {
        let (column, within) =
            ((index - self.first) / self.column_stride, (index - self.first) % self.column_stride);
        let from_halo = [column, within % self.layer_stride, within / self.layer_stride];
        [0, 1, 2].map(|axis| from_halo[axis] as i64 - self.halo[axis] as i64)
    }

    /// The indices of whole columns, with their halo rows and layers.
    #[inline]
    pub fn span(&self, columns: Range<i64>) -> Range<usize> {
        let start = |column| self.index(column, -(self.halo[1] as i64), -(self.halo[2] as i64));
        start(columns.start)..start(columns.end)
    }
}

/// Cells and their halo. Every bit position of every word, used or not, holds a state of the rule.
#[derive(Clone)]
pub struct Block {
    layout: Layout,
    words: Words,
}

impl Block {
    /// All in state 0.
    pub fn new(layout: Layout) -> Self {
        Self { layout, words: Words::zeroed(layout.planes * layout.plane_stride) }
    }

    /// Two to step from one into the other, half a page apart. A load waits for an earlier store to the same place in any page,
    /// which can nearly double a step.
    pub fn pair(layout: Layout) -> [Self; 2] {
        let length = layout.planes * layout.plane_stride;
        [0, PAGE / 2].map(|offset| Self { layout, words: Words::placed(length, PAGE, offset) })
    }

    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Uses only so many columns, rows and layers, of those that it was made with. No word moves.
    #[inline]
    pub fn set_size(&mut self, size: [usize; 3]) {
        let Layout { halo, layer_stride, column_stride, plane_stride, .. } = self.layout;
        let [columns, rows, layers] = [0, 1, 2].map(|axis| size[axis] + 2 * halo[axis]);
        assert!(rows <= layer_stride && layers * layer_stride <= column_stride);
        assert!(columns * column_stride + PADDING <= plane_stride);
        self.layout.size = size;
    }

    /// Every plane, one after another.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub fn planes(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks(self.layout.plane_stride)
    }

    #[inline]
    pub fn planes_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        self.words.chunks_mut(self.layout.plane_stride)
    }

    #[inline(always)]
    pub fn stack(&self, index: usize, mask: u64) -> Stack {
        let Layout { planes, plane_stride, .. } = self.layout;
        stack_of(planes, |plane| self.words[plane * plane_stride + index] & mask)
    }

    #[inline]
    pub fn get(&self, x: i64, y: i64, z: i64) -> State {
        let index = self.layout.index(x >> 6, y, z);
        let bit =
            |plane: usize| (self.words[plane * self.layout.plane_stride + index] >> (x & 63) & 1) as State;
        (1..self.layout.planes).fold(bit(0), |state, plane| state | bit(plane) << plane)
    }

    #[inline]
    pub fn set(&mut self, x: i64, y: i64, z: i64, state: State) {
        let index = self.layout.index(x >> 6, y, z);
        for plane in 0..self.layout.planes {
            let word = &mut self.words[plane * self.layout.plane_stride + index];
            *word = *word & !(1 << (x & 63)) | u64::from(state >> plane & 1) << (x & 63);
        }
    }

    /// All the columns but the halo's, to write to.
    #[inline(always)]
    pub fn whole(&mut self) -> Part<'_> {
        let columns = 0..self.layout.size[0] as i64;
        let span = self.layout.span(columns.clone());
        let mut planes: [&mut [u64]; 8] = Default::default();
        let mut rest = &mut self.words[..];
        for plane in &mut planes[..self.layout.planes] {
            *plane = &mut rest.split_off_mut(..self.layout.plane_stride).unwrap_or_default()[span.clone()];
        }
        Part { columns, start: span.start, planes }
    }

    /// The same, in parts of `width` columns that can be written at once.
    pub fn parts(&mut self, width: usize) -> impl Iterator<Item = Part<'_>> + Send {
        let stride = self.layout.column_stride;
        let mut rest = self.whole();
        std::iter::from_fn(move || (!rest.columns.is_empty()).then(|| rest.take_west(width, stride)))
    }
}

/// Some whole columns of a block.
pub struct Part<'a> {
    pub columns: Range<i64>,
    /// The index in the block of each plane's first word.
    pub start: usize,
    /// Empty past the block's planes.
    pub planes: [&'a mut [u64]; 8],
}

impl Part<'_> {
    /// Cuts off the first `width` columns, or as many as there are. Each is `stride` words long.
    pub fn take_west(&mut self, width: usize, stride: usize) -> Self {
        let columns = self.columns.start..self.columns.end.min(self.columns.start + width as i64);
        let (start, length) = (self.start, (columns.end - columns.start) as usize * stride);
        let planes = self.planes.each_mut().map(|plane| plane.split_off_mut(..length).unwrap_or_default());
        (self.columns.start, self.start) = (columns.end, start + length);
        Part { columns, start, planes }
    }

    /// The indices from the first word to the last that is not in the halo.
    #[inline]
    pub fn inner(&self, layout: &Layout) -> Range<usize> {
        let [_, rows, layers] = layout.size.map(|side| side as i64);
        layout.index(self.columns.start, 0, 0)..layout.index(self.columns.end - 1, rows, layers - 1)
    }
}
