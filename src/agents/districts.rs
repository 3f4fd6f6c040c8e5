//! Finds the agents of one kind in a box, at a cost that follows what the box holds and not its size.
//!
//! The world is cut into square districts that hold a few agents each, and those are indexed as cells are.

use std::ops::Range;

use prefetch_index::prefetch_index;

use super::herd::Herd;
use super::index::CellIndex;
use super::stripes::Runs;
use crate::space::{Pos, Space, Window};

/// The side of a district along an infinite axis, as a power of two.
const ENDLESS_SHIFT: u32 = 3;

#[derive(Debug)]
pub struct Districts {
    /// A district is 2 to this power cells a side.
    shift: u32,
    /// The herd's size when that was chosen.
    built_for: usize,
    index: CellIndex,
}

impl Districts {
    pub fn new(herd: &Herd, space: Space) -> Self {
        let coarse =
            |world: Window, shift| Window { size: world.size.map(|side| ((side - 1) >> shift) + 1), ..world };
        let count =
            |world: Window| world.size.iter().fold(1, |count: usize, &side| count.saturating_mul(side));
        let shift = space.window().map_or(ENDLESS_SHIFT, |world| {
            (0..31).find(|&shift| count(coarse(world, shift)) <= 2 * herd.count() + 64).unwrap_or(31)
        });
        let index = CellIndex::empty(space.window().map(|world| coarse(world, shift)));
        let mut districts = Self { shift, built_for: herd.count(), index };
        herd.living().for_each(|(slot, body)| districts.follow(slot, None, Some(body.pos())));
        districts
    }

    /// Whether a herd has grown so much that smaller districts would suit it.
    pub fn is_outgrown(&self, herd: &Herd) -> bool {
        herd.count() > 4 * self.built_for + 64
    }

    /// Notes that an agent came to a cell, left one, or both.
    #[inline]
    pub fn follow(&mut self, slot: usize, from: Option<Pos>, to: Option<Pos>) {
        let [from, to] =
            [from, to].map(|pos| pos.map(|pos| Pos::from(pos.axes().map(|along| along >> self.shift))));
        if from != to {
            from.into_iter().for_each(|district| self.index.remove(slot, district));
            to.into_iter().for_each(|district| self.index.insert(slot, district));
        }
    }

    /// Fills `found` with the slots of the agents in the districts of some cells, in no meaningful order.
    ///
    /// It takes one agent from each district in turn, and asks for each one's place ahead. In a herd that is too large
    /// for the cache, the waits for memory then overlap.
    pub fn residents(&self, cells: &Runs, herd: &Herd, found: &mut Vec<u32>) {
        found.clear();
        let runs = cells.each_ref().map(|runs| {
            let coarse = |run: &Range<i64>| run.start >> self.shift..((run.end - 1) >> self.shift) + 1;
            let [first, second] = runs.each_ref().map(|run| if run.is_empty() { 0..0 } else { coarse(run) });
            [first.clone(), second.start.max(first.end).max(0)..second.end]
        });
        let length = |run: &Range<i64>| (run.end - run.start).max(0) as u128;
        if runs.iter().map(|runs| runs.iter().map(length).sum::<u128>()).product::<u128>()
            > herd.bodies.len() as u128
        {
            return found.extend(herd.living().map(|(slot, _)| slot as u32));
        }
        let [xs, ys, zs] = &runs;
        let add = |found: &mut Vec<u32>, slot: Option<usize>| {
            found.push(slot.unwrap_or(0) as u32);
            found.truncate(found.len() - usize::from(slot.is_none()));
        };
        for z in zs.clone().into_iter().flatten() {
            for y in ys.clone().into_iter().flatten() {
                for run in xs {
                    for x in run.clone() {
                        add(found, self.index.first(Pos::new(x, y, z)));
                    }
                }
            }
        }
        let mut done = 0;
        while let Some(slot) = found.get(done).map(|&slot| slot as usize) {
            // Only where it stands is wanted of each: the waits overlap only while they are few.
            if herd.is_free {
                prefetch_index(&herd.stances, slot)
            } else {
                prefetch_index(&herd.bodies, slot)
            }
            add(found, self.index.next(slot));
            done += 1;
        }
    }
}
