//! Builds quadtrees: from nodes, from strips, and from another tree on a different grid.

use rustc_hash::FxHashMap;

use super::{Quad, Quadtree, Strips};
use crate::diagnostic::Result;
use crate::limits::Limits;

/// What a quad costs in the list and in the maps that find it, with their spare room.
const BYTES_PER_QUAD: usize = 96;
const QUADS_PER_CHECK: usize = 1 << 12;

/// The squares of one level in a row: y, then each one's x and number, from west to east.
type Row = (i128, Vec<(i128, u32)>);

/// Quads, each stored once and numbered from 1.
pub struct Forest<'a> {
    quads: Vec<Quad>,
    numbers: FxHashMap<Quad, u32>,
    shifted: FxHashMap<Quad, u32>,
    limits: &'a Limits,
}

impl<'a> Forest<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { quads: Vec::new(), numbers: FxHashMap::default(), shifted: FxHashMap::default(), limits }
    }

    /// The number of the quad with these quarters; 0 if it is empty.
    pub fn join(&mut self, level: u8, quarters: [u32; 4]) -> Result<u32> {
        if quarters == [0; 4] {
            return Ok(0);
        }
        let quad = Quad { level, quarters };
        if let Some(&number) = self.numbers.get(&quad) {
            return Ok(number);
        }
        self.quads.push(quad);
        self.check(self.quads.len())?;
        self.numbers.insert(quad, self.quads.len() as u32);
        Ok(self.quads.len() as u32)
    }

    fn check(&self, count: usize) -> Result<()> {
        if !count.is_multiple_of(QUADS_PER_CHECK) {
            return Ok(());
        }
        if self.limits.interrupt.is_raised() {
            return Err(error!("formats-interrupted"));
        }
        self.limits.reserve(count as u128 * BYTES_PER_QUAD as u128, || msg!("common-the-pattern"))
    }

    /// The tree under `root`, without the quads that it does not use.
    pub fn into_tree(self, root: u32, corner: [i128; 2]) -> Quadtree {
        let children = |quad: &Quad| if quad.level == 1 { [0; 4] } else { quad.quarters };
        let mut used = vec![false; self.quads.len() + 1];
        used[root as usize] = true;
        for (index, quad) in self.quads.iter().enumerate().rev() {
            if used[index + 1] {
                children(quad).into_iter().for_each(|child| used[child as usize] = true);
            }
        }
        let (mut quads, mut numbers) = (Vec::new(), vec![0]);
        for (mut quad, &used) in self.quads.into_iter().zip(&used[1..]) {
            if used {
                if quad.level > 1 {
                    quad.quarters = quad.quarters.map(|child| numbers[child as usize]);
                }
                quads.push(quad);
            }
            numbers.push(quads.len() as u32);
        }
        Quadtree { quads, corner }
    }

    /// The square of side 2^`level` at `corner`, which holds all of `strips`. They are in reading order.
    pub(super) fn add_strips(&mut self, strips: &Strips, corner: [i128; 2], level: u8) -> Result<u32> {
        let mut cells = strips.cells().peekable();
        let rows = std::iter::from_fn(|| {
            let y = cells.peek()?.0.y;
            let row = std::iter::from_fn(|| cells.next_if(|(pos, _)| pos.y == y));
            let row = row.map(|(pos, state)| (i128::from(pos.x) - corner[0], state.into()));
            Some((i128::from(y) - corner[1], row.collect()))
        });
        self.limits.reserve(strips.bytes() as u128 * 8, || msg!("common-the-pattern"))?;
        let mut rows = self.join_rows(rows, 1)?;
        for level in 2..=level {
            rows = self.join_rows(rows.into_iter(), level)?;
        }
        Ok(rows.first().map_or(0, |(_, row)| row[0].1))
    }

    /// The rows of `level`, from those of the level below.
    fn join_rows(&mut self, rows: impl Iterator<Item = Row>, level: u8) -> Result<Vec<Row>> {
        let (mut rows, mut joined) = (rows.peekable(), Vec::new());
        while let Some(y) = rows.peek().map(|(y, _)| y >> 1) {
            let mut halves = [0, 1].map(|half| {
                let row = rows.next_if(|row| row.0 == 2 * y + half);
                row.unwrap_or_default().1.into_iter().peekable()
            });
            let mut row = Vec::new();
            while let Some(x) = halves.iter_mut().filter_map(|half| Some(half.peek()?.0 >> 1)).min() {
                let quarters = [0, 1, 2, 3].map(|place| {
                    let square = halves[place / 2].next_if(|square| square.0 == 2 * x + place as i128 % 2);
                    square.map_or(0, |(_, number)| number)
                });
                row.push((x, self.join(level, quarters)?));
            }
            joined.push((y, row));
        }
        Ok(joined)
    }

    /// The square of side 2^`level` at `corner`, which holds all the cells of `tree` and is no smaller than it.
    pub(super) fn add_tree(&mut self, tree: &Quadtree, corner: [i128; 2], level: u8) -> Result<u32> {
        let mut numbers = vec![0];
        for quad in &tree.quads {
            let renumber = |quarter: u32| if quad.level == 1 { quarter } else { numbers[quarter as usize] };
            numbers.push(self.join(quad.level, quad.quarters.map(renumber))?);
        }
        let mut root = numbers[tree.quads.len()];
        if root == 0 {
            return Ok(0);
        }
        for level in tree.level() + 1..=level {
            root = self.join(level, [root, 0, 0, 0])?;
        }
        let offset = [corner[0] - tree.corner[0], corner[1] - tree.corner[1]];
        let mut block = [0; 4];
        block[usize::from(offset[0] < 0) + 2 * usize::from(offset[1] < 0)] = root;
        self.cut(level, block, offset)
    }

    /// The square that starts `offset` (modulo its side) inside a 2 x 2 `block` of squares of its own size.
    ///
    /// The block is 4 x 4 squares of the level below, and each quarter of the answer is cut from 2 x 2 of those
    /// in the same way. The offset is the same throughout a level, so a block is cut once however often it occurs.
    fn cut(&mut self, level: u8, block: [u32; 4], offset: [i128; 2]) -> Result<u32> {
        if block == [0; 4] || (offset[0] | offset[1]) & ((1 << level) - 1) == 0 {
            return Ok(block[0]);
        }
        let key = Quad { level, quarters: block };
        if let Some(&number) = self.shifted.get(&key) {
            return Ok(number);
        }
        let inner =
            block.map(|number| number.checked_sub(1).map_or([0; 4], |i| self.quads[i as usize].quarters));
        let [left, top] = offset.map(|offset| (offset >> (level - 1) & 1) as usize);
        let mut quarters = [0; 4];
        for (place, quarter) in quarters.iter_mut().enumerate() {
            let part = std::array::from_fn(|part| {
                let (x, y) = (left + place % 2 + part % 2, top + place / 2 + part / 2);
                inner[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2]
            });
            *quarter = self.cut(level - 1, part, offset)?;
        }
        let number = self.join(level, quarters)?;
        self.shifted.insert(key, number);
        self.check(self.shifted.len())?;
        Ok(number)
    }
}
