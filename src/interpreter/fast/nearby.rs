//! Counts and sums over the agents near the subject, straight from the index and the herd's columns.
//!
//! Each charges the operations that the plain interpreter would. It gives `None`, and leaves the work to that one,
//! if its `where` is no `sieve` or if those operations run out.

use super::sieve::{Sieve, Sift};
use crate::agents::CellIndex;
use crate::interpreter::candidates::Listing;
use crate::interpreter::machine::{Access, Interpreter};
use crate::interpreter::search::Search;
use crate::ir::{Expr, Sense, plane};

impl<S: Access> Interpreter<'_, S> {
    /// `neighbours(KIND)`, once its cells are paid for.
    #[inline(always)]
    pub(in crate::interpreter) fn count_neighbours(&mut self, kind: usize, search: Search) -> Option<f64> {
        match self.count_by_tally(kind, search.filter) {
            Some([met, found]) => {
                self.fuel = self.fuel.checked_sub(if search.filter.is_some() { met.into() } else { 0 })?;
                Some(found.into())
            }
            None => self.count_by_index(kind, search),
        }
    }

    #[inline(never)]
    fn count_by_index(&mut self, kind: usize, search: Search) -> Option<f64> {
        let mut sieve = Sieve::default();
        self.make_sieve(search.filter, &mut sieve)?;
        let geometry = &self.program.geometry;
        let (herd, index) = (&self.state.layers.herds[kind], self.state.cell_index(kind));
        // An agent that weighs up a cell to go to would no longer be beside it.
        let mover = self.named[0].agent.filter(|actor| self.subject.agent.is_none() && actor.kind == kind);
        if geometry.is_weighted
            || !index.is_dense()
            || herd.bodies.is_empty()
            || mover.is_some() && search.filter.is_none()
        {
            return None;
        }
        let (centre, strides) = (self.subject.pos, geometry.strides());
        let skipped = mover.map_or(usize::MAX, |mover| mover.slot);
        let is_filtered = search.filter.is_some();
        let [met, found] = if strides.interior.index(centre).is_some() {
            let cell = geometry.cell(centre);
            let cells = strides.distances.iter().map(move |&distance| cell.wrapping_add_signed(distance));
            sieve.run(herd, Counting { cells, index, skipped, is_filtered })
        } else {
            let cells =
                geometry.offsets().iter().filter_map(|&offset| geometry.space.locate(centre + offset));
            sieve.run(
                herd,
                Counting { cells: cells.map(|pos| geometry.cell(pos)), index, skipped, is_filtered },
            )
        };
        self.fuel = self.fuel.checked_sub(if is_filtered { met } else { 0 })?;
        Some(found as f64)
    }

    /// The sum of `value` over a listing of agents, and their number.
    pub(in crate::interpreter) fn sum_listed(
        &mut self,
        listing: &Listing,
        value: &Expr,
    ) -> Option<(f64, f64)> {
        let (kind, slots) = listing.agents().filter(|_| !listing.refuels && !listing.of.binds_my)?;
        let (mut sieve, herd) = (Sieve::default(), &self.state.layers.herds[kind]);
        self.make_sieve(listing.of.filter.as_ref(), &mut sieve)?;
        let (sum, count) = match *value {
            Expr::Const(1.0) if sieve.is_empty() => (slots.len() as f64, slots.len() as u32),
            Expr::Property(property) => {
                let (values, stride) = (&herd.values[..], herd.stride);
                sieve.run(herd, Summing { slots, value: move |slot| values[slot * stride + property] })
            }
            Expr::Sense(Sense::Way(axis @ ..2)) if herd.is_free && self.is_free(self.subject) => {
                let (from, lap, stances) =
                    (self.point(self.subject)[axis], self.program.geometry.lap(axis), &herd.stances[..]);
                let value = move |slot: usize| plane::way_along(from, stances[slot].point[axis], lap);
                sieve.run(herd, Summing { slots, value })
            }
            _ => {
                let value = self.steady(value)?;
                sieve.run(herd, Summing { slots, value: move |_| value })
            }
        };
        self.fuel = self.fuel.checked_sub(slots.len() as u64)?;
        Some((sum, count.into()))
    }
}

/// Gives the agents on some cells, and those of them who count.
struct Counting<'a, Cells> {
    cells: Cells,
    index: &'a CellIndex,
    skipped: usize,
    is_filtered: bool,
}

impl<Cells: Iterator<Item = usize> + Clone> Sift for Counting<'_, Cells> {
    type Output = [u64; 2];

    #[inline(never)]
    fn sift(self, passes: impl Fn(usize) -> bool + Copy) -> [u64; 2] {
        let (Self { cells, index, skipped, is_filtered }, [mut met, mut found, mut counts]) = (self, [0; 3]);
        let residents = index.residents();
        for (first, count) in cells.clone().map(&residents) {
            found += u64::from(passes(first) & (first != skipped)) & count;
            (met, counts) = (met + count, counts | count);
        }
        if counts <= 1 || !is_filtered {
            return [met, if is_filtered { found } else { met }];
        }
        let firsts = cells.map(residents).filter(|&(_, count)| count != 0);
        let slots = firsts.flat_map(|(first, _)| index.starting_at(Some(first)));
        [met, slots.filter(|&slot| passes(slot) & (slot != skipped)).count() as u64]
    }
}

/// Gives the sum of a value over the agents that pass, and their number.
struct Summing<'a, Value> {
    slots: &'a [u32],
    value: Value,
}

impl<Value: Fn(usize) -> f64> Sift for Summing<'_, Value> {
    type Output = (f64, u32);

    #[inline(always)]
    fn sift(self, passes: impl Fn(usize) -> bool + Copy) -> Self::Output {
        self.slots.iter().map(|&slot| slot as usize).fold((0.0, 0), |(sum, count), slot| {
            // The sum is never -0, so adding 0 leaves it as it is.
            let term = f64::from_bits((self.value)(slot).to_bits() & u64::from(passes(slot)).wrapping_neg());
            (sum + term, count + u32::from(passes(slot)))
        })
    }
}
