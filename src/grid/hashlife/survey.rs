//! Counts and measures the cells of a tree, visiting each distinct square once.

use std::ops::{AddAssign, Mul};

use num_bigint::BigUint;
use num_traits::{One, Zero};
use rustc_hash::{FxHashMap, FxHashSet};

use super::arena::{Arena, Square};
use super::index::Id;
use super::leaves::Row;
use super::plane::{Plane, VISIT_CYCLES};
use crate::space::Bounds;

/// A number of squares or cells.
pub trait Count: Clone + Zero + One + for<'a> AddAssign<&'a Self> + Mul<Output = Self> + From<u32> {}

impl Count for u128 {}
impl Count for BigUint {}
impl Count for f64 {}

/// Each distinct pair of squares that differ and lie at one place in two trees, and at how many places.
pub type Pairs<C> = FxHashMap<[Id; 2], C>;

/// The pairs among the quarters of `pairs`, which are of `level`.
fn split<C: Count>(arena: &Arena, level: usize, pairs: &Pairs<C>) -> Pairs<C> {
    let mut below = Pairs::with_capacity_and_hasher(2 * pairs.len(), Default::default());
    for (pair, places) in pairs {
        let [first, second] = pair.map(|id| arena.quarters(level, id));
        for pair in (0..4).map(|place| [first[place], second[place]]).filter(|pair| pair[0] != pair[1]) {
            *below.entry(pair).or_insert_with(C::zero) += places;
        }
    }
    below
}

/// Leaves side by side share the rows of a tile.
const ROWS_FOR_A_LEAF_ROW: f64 = 0.7;

/// How much of a plane some cells take up, in the sparse store's terms.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// Squares of 64 x 64.
    pub tiles: f64,
    /// Roughly, their rows.
    pub rows: f64,
}

impl Plane {
    /// Compares the root with `other`, which has the same centre. Shows `visit` the pairs of each level, and
    /// returns those of leaves.
    pub fn compare<C: Count>(&mut self, other: Square, mut visit: impl FnMut(usize, &Pairs<C>)) -> Pairs<C> {
        let top = self.root.level.max(other.level);
        let roots = [self.root, other].map(|square| self.arena.widen_to(square, top).id);
        let mut pairs: Pairs<C> = (roots[0] != roots[1]).then(|| (roots, C::one())).into_iter().collect();
        for level in (self.arena.shape().level + 1..=top).rev() {
            pairs = split(&self.arena, level, &pairs);
            self.effort += VISIT_CYCLES * pairs.len() as u64;
            visit(level - 1, &pairs);
        }
        pairs
    }

    pub fn nothing(&self) -> Square {
        Square { id: 0, ..self.root }
    }

    /// Adds up `length` counts over the pairs of leaves that differ between the root and `other`.
    fn total(
        &mut self,
        other: Square,
        length: usize,
        count: impl Fn([&[Row]; 2], &mut [u32]),
    ) -> Vec<BigUint> {
        if self.root.level.max(other.level) < 64 {
            self.total_in::<u128>(other, length, count).into_iter().map(BigUint::from).collect()
        } else {
            self.total_in(other, length, count)
        }
    }

    fn total_in<C: Count>(
        &mut self,
        other: Square,
        length: usize,
        count: impl Fn([&[Row]; 2], &mut [u32]),
    ) -> Vec<C> {
        let (mut totals, mut counts) = (vec![C::zero(); length], vec![0; length]);
        for (pair, places) in self.compare::<C>(other, |_, _| {}) {
            count(pair.map(|id| self.arena.leaves.get(id)), &mut counts);
            for (total, count) in totals.iter_mut().zip(&mut counts).filter(|(_, count)| **count != 0) {
                *total += &(places.clone() * C::from(std::mem::take(count)));
            }
        }
        totals
    }

    pub fn census(&mut self, states: usize) -> Vec<BigUint> {
        let shape = self.arena.shape();
        self.total(self.nothing(), states, |[leaf, _], counts| {
            if shape.planes == 1 {
                return counts[1] = leaf.iter().map(|row| row.count_ones()).sum();
            }
            for y in (0..shape.side()).filter(|&y| shape.occupied(leaf, y) != 0) {
                shape.states(leaf, y)[..shape.side()]
                    .iter()
                    .for_each(|&state| counts[usize::from(state)] += 1);
            }
        })
    }

    /// The number of cells that the last leap left different.
    pub fn changed(&mut self) -> BigUint {
        let shape = self.arena.shape();
        let mut totals = self.total(self.before, 1, |[now, before], counts| {
            let differing =
                |y| (y..now.len()).step_by(shape.side()).fold(0, |any, i| any | now[i] ^ before[i]);
            counts[0] = (0..shape.side()).map(|y| Row::count_ones(differing(y))).sum();
        });
        totals.swap_remove(0)
    }

    /// The extent of the cells in which the root differs from `other`.
    pub fn extent(&mut self, other: Square) -> Extent {
        let mut tiles = 1.0;
        let count_tiles =
            |level, pairs: &Pairs<f64>| tiles = if level == 6 { pairs.values().sum() } else { tiles };
        let leaves: f64 = self.compare(other, count_tiles).values().sum();
        Extent {
            tiles,
            rows: (leaves * self.arena.shape().side() as f64 * ROWS_FOR_A_LEAF_ROW).min(64.0 * tiles),
        }
    }

    /// The weight of the squares that the root leads to.
    pub fn weight_in_use(&mut self) -> u64 {
        let mut squares = 0;
        let leaves = self.compare::<f64>(self.nothing(), |_, pairs| squares += pairs.len()).len();
        (squares + 1 - leaves) as u64 * super::arena::NODE_WEIGHT + leaves as u64 * self.arena.leaves.weight()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let ends = |far: usize| [self.extreme(0, far), self.extreme(1, far), 0];
        (self.root.id != 0).then(|| Bounds { min: ends(0), max: ends(1) })
    }

    /// The least coordinate of a cell along an axis, or if `far` is 1 the greatest. It follows the outermost
    /// row or column of squares that is not empty.
    fn extreme(&self, axis: usize, far: usize) -> i128 {
        let (shape, mut start) = (self.arena.shape(), self.corner()[axis]);
        let mut line = FxHashSet::from_iter([self.root.id]);
        for level in (shape.level + 1..=self.root.level).rev() {
            let half = |side: usize| {
                let places = [side << axis, side << axis | 2 >> axis];
                let quarters =
                    line.iter().flat_map(|&id| places.map(|at| self.arena.quarters(level, id)[at]));
                (side, quarters.filter(|&id| id != 0).collect::<FxHashSet<_>>())
            };
            let (side, inner) =
                Some(half(far)).filter(|(_, ids)| !ids.is_empty()).unwrap_or_else(|| half(1 - far));
            (start, line) = (start + ((side as i128) << (level - 1)), inner);
        }
        let mut used: Row = 0;
        for (leaf, y) in line.iter().flat_map(|&id| (0..shape.side()).map(move |y| (id, y))) {
            let row = shape.occupied(self.arena.leaves.get(leaf), y);
            used |= if axis == 0 { row } else { Row::from(row != 0) << y };
        }
        start + i128::from(if far == 0 { used.trailing_zeros() } else { used.ilog2() })
    }
}
