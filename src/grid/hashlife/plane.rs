//! An infinite plane of cells as one tree, and the edits that wait to join it.

use rustc_hash::FxHashMap;

use super::arena::{Arena, Square};
use super::index::Id;
use super::leaves::{Row, Shape};
use crate::diagnostic::Result;
use crate::limits::Limits;
use crate::space::State;

/// An x and a y.
pub type Point = [i128; 2];

/// What an edited leaf costs besides its rows: in the map while it doubles, and in the nodes above it.
const EDIT_WEIGHT: u64 = 320;
/// No level may outgrow its numbers.
const HEAVIEST: u64 = 40 << 30;
/// The processor cycles that it takes to go down one level, and to make a node.
const DESCENT_CYCLES: u64 = 12;
pub const VISIT_CYCLES: u64 = 120;

pub struct Plane {
    pub arena: Arena,
    /// Always a node. It does not yet hold the edits.
    pub root: Square,
    /// The root before the last leap.
    pub before: Square,
    /// The top left cell of the root's south-east quarter. A pasted tree chooses it, and so keeps its squares.
    pub centre: Point,
    /// About how many processor cycles have been spent on it.
    pub effort: u64,
    /// Where each edited leaf starts in `drafts`, by its place from the centre, counted in leaves.
    edits: FxHashMap<Point, usize>,
    drafts: Vec<Row>,
}

/// Which quarter of a square of `level` holds the point, counted from the square's corner or any multiple of its side.
#[inline]
fn quarter_of([x, y]: Point, level: usize) -> usize {
    (x >> (level - 1) & 1) as usize + 2 * (y >> (level - 1) & 1) as usize
}

/// The corner of a quarter of the square of `level` at `corner`.
#[inline]
pub fn corner_of(corner: Point, level: usize, quarter: usize) -> Point {
    let offset = |far: usize| (far as i128) << (level - 1);
    [corner[0] + offset(quarter % 2), corner[1] + offset(quarter / 2)]
}

impl Plane {
    pub fn new(shape: Shape) -> Self {
        let (root, edits) = (Square { level: shape.level + 1, id: 0 }, FxHashMap::default());
        Self {
            arena: Arena::new(shape),
            root,
            before: root,
            centre: [0; 2],
            effort: 0,
            edits,
            drafts: Vec::new(),
        }
    }

    /// The root's top left cell.
    pub fn corner(&self) -> Point {
        self.centre.map(|centre| centre - (1 << (self.root.level - 1)))
    }

    /// The same cells, and nothing that was only remembered.
    pub fn copy(&mut self) -> Self {
        let (mut copy, mut copied) = (Self::new(self.arena.shape()), FxHashMap::default());
        copy.arena.reach(self.root.level.max(self.before.level));
        [copy.root, copy.before] = [self.root, self.before]
            .map(|square| Square { id: copy.arena.copy(&self.arena, square, &mut copied), ..square });
        self.effort += 2 * VISIT_CYCLES * copied.len() as u64;
        (copy.centre, copy.effort) = (self.centre, self.effort);
        copy
    }

    /// The place of the leaf that holds a cell, and the cell's x and y in it.
    #[inline]
    fn locate(&self, cell: Point) -> (Point, [usize; 2]) {
        let (shape, offset) = (self.arena.shape(), [cell[0] - self.centre[0], cell[1] - self.centre[1]]);
        (offset.map(|offset| offset >> shape.level), offset.map(|offset| offset as usize % shape.side()))
    }

    /// The leaf that the tree has at a place.
    fn leaf_at(&mut self, place: Point) -> Id {
        let (bottom, height) = (self.arena.shape().level, self.root.level - self.arena.shape().level);
        let place = place.map(|coordinate| coordinate + (1 << (height - 1)));
        if (place[0] | place[1]) >> height != 0 {
            return 0;
        }
        self.effort += DESCENT_CYCLES * height as u64;
        let descend = |id, height: usize| self.arena.quarters(bottom + height, id)[quarter_of(place, height)];
        (1..=height).rev().fold(self.root.id, descend)
    }

    pub fn get(&mut self, cell: Point) -> State {
        let (shape, (place, [x, y])) = (self.arena.shape(), self.locate(cell));
        match self.edits.get(&place) {
            Some(&start) => shape.get(&self.drafts[start..], x, y),
            None => {
                let leaf = self.leaf_at(place);
                shape.get(self.arena.leaves.get(leaf), x, y)
            }
        }
    }

    /// Writes a row from `start` eastward. Its cells in state 0 are written only if `erase`.
    pub fn write(&mut self, start: Point, mut row: &[State], erase: bool, limits: &Limits) -> Result<()> {
        let (shape, (mut place, [mut x, y])) = (self.arena.shape(), self.locate(start));
        while !row.is_empty() {
            let piece;
            (piece, row) = row.split_at(row.len().min(shape.side() - x));
            let is_blank = piece.iter().all(|&state| state == 0);
            let draft = match self.edits.get(&place).copied() {
                Some(start) => Some(start),
                None if is_blank && (!erase || self.leaf_at(place) == 0) => None,
                None => Some(self.start_draft(place, limits)?),
            };
            if let Some(start) = draft {
                shape.write(&mut self.drafts[start..], x, y, piece, erase);
            }
            (place[0], x) = (place[0] + 1, 0);
        }
        Ok(())
    }

    fn start_draft(&mut self, place: Point, limits: &Limits) -> Result<usize> {
        if self.edits.len().is_multiple_of(32) {
            self.make_room(limits)?;
        }
        let (leaf, start) = (self.leaf_at(place), self.drafts.len());
        self.drafts.extend_from_slice(self.arena.leaves.get(leaf));
        self.edits.insert(place, start);
        Ok(start)
    }

    /// Brings the edits into the tree.
    pub fn settle(&mut self) {
        if self.edits.is_empty() {
            return;
        }
        let (edits, drafts) = (std::mem::take(&mut self.edits), std::mem::take(&mut self.drafts));
        let mut leaves: Vec<_> = edits
            .into_iter()
            .map(|(place, start)| (place, self.arena.leaves.intern(&drafts[start..])))
            .collect();
        let distances = leaves.iter().flat_map(|&(place, _)| place).map(|offset| offset.max(!offset));
        let bottom = self.arena.shape().level;
        let height = distances.max().and_then(i128::checked_ilog2).map_or(1, |bit| bit as usize + 2);
        let root = self.arena.widen_to(self.root, bottom + height);
        let half = 1 << (root.level - bottom - 1);
        leaves.iter_mut().for_each(|(place, _)| *place = place.map(|offset| offset + half));
        let id = self.graft(root, &mut leaves);
        self.root = self.arena.trim(Square { id, ..root });
    }

    /// A square with some of its leaves replaced.
    fn graft(&mut self, Square { level, id }: Square, leaves: &mut [(Point, Id)]) -> Id {
        let height = level - self.arena.shape().level;
        self.effort += VISIT_CYCLES;
        if height == 0 {
            return leaves[0].1;
        }
        let mut quarters = self.arena.quarters(level, id);
        leaves.sort_unstable_by_key(|&(place, _)| quarter_of(place, height));
        for group in leaves.chunk_by_mut(|a, b| quarter_of(a.0, height) == quarter_of(b.0, height)) {
            let quarter = &mut quarters[quarter_of(group[0].0, height)];
            *quarter = self.graft(Square { level: level - 1, id: *quarter }, group);
        }
        self.arena.join(level, quarters)
    }

    /// The weight that the memory limit leaves for it.
    pub fn room(&self, limits: &Limits) -> u64 {
        let others = (limits.memory_in_use)().saturating_sub(self.arena.bytes() + self.edit_weight());
        // A little is left for what is made between two checks, and for looking at the cells.
        (limits.memory.bytes().saturating_sub(others) / 8 * 7).min(HEAVIEST)
    }

    fn edit_weight(&self) -> u64 {
        self.edits.len() as u64 * (EDIT_WEIGHT + 3 * self.arena.leaves.weight())
    }

    /// Collects if the memory limit has been reached, and fails if that does not help.
    pub fn make_room(&mut self, limits: &Limits) -> Result<()> {
        let room = self.room(limits);
        if self.arena.weight() + self.edit_weight() > room {
            self.collect(room / 2);
            if self.arena.weight() > room / 8 * 7 {
                return Err(super::memory_full(limits));
            }
        }
        Ok(())
    }

    /// Drops the squares not in use, and also the results of those in use if they weigh more than `wanted`.
    pub fn collect(&mut self, wanted: u64) {
        self.settle();
        for through_results in [true, false].into_iter().skip(usize::from(wanted == 0)) {
            self.effort += self.arena.weight() / 4;
            self.arena.collect(&mut [&mut self.root, &mut self.before], through_results);
            if self.arena.weight() <= wanted {
                break;
            }
        }
    }
}
