//! Counts, sums and searches over the agents near the subject, straight from the index and the herd's columns.
//!
//! Each charges the operations that the plain interpreter would. It gives `None`, and leaves the work to that one,
//! if its `where` is no `sieve` or if those operations run out.

use super::execute::CACHED_AGENTS;
use super::sieve::{Sieve, Sift};
use crate::agents::{CellIndex, keep};
use crate::interpreter::candidates::Listing;
use crate::interpreter::machine::{Access, Interpreter};
use crate::interpreter::search::{Lottery, Search};
use crate::ir::{Expr, Geometry, Sense, plane};
use crate::space::{Edges, Pos, Shape, Window};

/// An agent that a search has met.
#[derive(Clone, Copy, Default)]
pub struct Met {
    slot: u32,
    offset: [i16; 3],
    /// Whether others are on its cell.
    has_company: bool,
}

impl Met {
    #[inline(always)]
    fn first_of((slot, count): (usize, u64), offset: [i16; 3]) -> Self {
        Self { slot: slot as u32, offset, has_company: count > 1 }
    }

    #[inline(always)]
    fn offset(self) -> Pos {
        Pos::new(self.offset[0].into(), self.offset[1].into(), self.offset[2].into())
    }
}

/// Lists the first agent of each cell of a flat `reach` that crosses no edge. Four rows make one word.
#[inline(always)]
fn meet_in_square(met: &mut Vec<Met>, index: &CellIndex, geometry: &Geometry, centre: Pos, reach: Window) {
    const ROW: usize = CellIndex::WIDEST_ROW;
    let ([columns, rows, _], pitch) = (reach.size, geometry.strides().size[0] as usize);
    let (corner, residents, mut count) = (geometry.cell(centre + reach.corner), index.residents(), 0);
    met.resize(columns * rows, Met::default());
    for top in (0..rows).step_by(64 / ROW) {
        let mut bits = (top..rows.min(top + 64 / ROW)).fold(0, |bits, row| {
            bits | index.occupied_in_row(corner + row * pitch, columns) << (ROW * (row - top))
        });
        while bits != 0 {
            let (column, row) =
                (bits.trailing_zeros() as usize % ROW, top + bits.trailing_zeros() as usize / ROW);
            let offset = [column as i16 + reach.corner.x as i16, row as i16 + reach.corner.y as i16, 0];
            met[count] = Met::first_of(residents(corner + row * pitch + column), offset);
            (count, bits) = (count + 1, bits & (bits - 1));
        }
    }
    met.truncate(count);
}

/// The same for any `reach` that is no larger than the world.
fn meet_in_box(met: &mut Vec<Met>, index: &CellIndex, geometry: &Geometry, centre: Pos, reach: Window) {
    let (size, laps) = (geometry.strides().size.map(i64::from), geometry.space.edges == Edges::Torus);
    let (width, west, east) = (size[0], centre.x + reach.corner.x, centre.x - reach.corner.x + 1);
    let shifts = [0, if west < 0 { -width } else { width }];
    let (shifts, residents) =
        (&shifts[..1 + usize::from(laps && (west < 0 || east > width))], index.residents());
    let along = |axis: usize| {
        let (side, far) = (size[axis], -reach.corner.axes()[axis]);
        (-far..far + 1).filter_map(move |offset| {
            let at = centre.axes()[axis] + offset;
            let wrapped = at + side * (i64::from(at < 0) - i64::from(at >= side));
            (laps || at == wrapped).then_some((offset as i16, wrapped))
        })
    };
    for (dz, z) in along(2) {
        for (dy, y) in along(1) {
            let first_cell = geometry.cell(Pos::new(0, y, z));
            for shift in shifts {
                let place = |x: i64| first_cell + (x - shift).clamp(0, width) as usize;
                index.each_occupied(place(west)..place(east), |cell| {
                    let dx = (cell - first_cell) as i64 + shift - centre.x;
                    met.push(Met::first_of(residents(cell), [dx as i16, dy, dz]));
                });
            }
        }
    }
}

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

    /// The outcome of [`Self::best_agent`]. Each stage is a loop of its own with few branches: the occupied cells, a word of
    /// them at a time; those who share them; the sieve; and the tickets.
    #[inline]
    pub(in crate::interpreter) fn best_by_sieve(
        &mut self,
        kind: usize,
        radius: u64,
        search: Search,
        score: impl Fn(Pos) -> f64,
    ) -> Option<Option<(usize, Pos)>> {
        let cost = self.sieve_within(kind, radius, search)?;
        self.fuel = self.fuel.checked_sub(cost)?;
        let (bodies, mut lottery) = (&self.state.layers.herds[kind].bodies[..], Lottery::new());
        let own = [self.subject.agent, self.named[0].agent]
            .map(|own| own.filter(|own| own.kind == kind).map_or(usize::MAX, |own| own.slot));
        for (place, met) in self.met.iter().enumerate() {
            let slot = met.slot as usize;
            let score = if (slot == own[0]) | (slot == own[1]) { f64::INFINITY } else { score(met.offset()) };
            lottery.enter(score, search.key.with(bodies[slot].id), place as u32);
        }
        Some(
            lottery
                .winner()
                .map(|place| self.met[place as usize])
                .map(|met| (met.slot as usize, met.offset())),
        )
    }

    /// Leaves in `self.met` the agents within `radius` that pass, and gives the operations that this is charged.
    fn sieve_within(&mut self, kind: usize, radius: u64, search: Search) -> Option<u64> {
        let mut sieve = Sieve::default();
        self.make_sieve(search.filter, &mut sieve)?;
        let geometry = &self.program.geometry;
        let (herd, index) = (&self.state.layers.herds[kind], self.state.cell_index(kind));
        let (centre, reach, world) = (self.subject.pos, geometry.reach(radius), geometry.window?);
        // Across a small torus an agent is met twice, and then the order matters.
        let laps = geometry.space.edges == Edges::Torus;
        if !index.is_dense()
            || !geometry.has_plain_edges()
            || radius > i16::MAX as u64
            || laps && (0..3).any(|axis| reach.size[axis] > world.size[axis])
        {
            return None;
        }
        let met = &mut self.met;
        met.clear();
        let is_inside = [centre + reach.corner, centre - reach.corner]
            .iter()
            .all(|&corner| geometry.space.contains(corner));
        if is_inside && reach.size[0] <= CellIndex::WIDEST_ROW && reach.size[2] == 1 {
            self.state.grid.isa().vectorise(
                #[inline(always)]
                || meet_in_square(met, index, geometry, centre, reach),
            );
        } else {
            meet_in_box(met, index, geometry, centre, reach);
        }
        if herd.bodies.len() > CACHED_AGENTS {
            met.iter().for_each(|met| herd.prefetch_for_search(met.slot as usize, !sieve.is_empty()));
            // The next agent is likely to make the same search.
            if let Some(next) = self.coming.filter(|_| reach.size[0] <= CellIndex::WIDEST_ROW) {
                index.prefetch_box(Window { corner: self.state.body(next).pos() + reach.corner, ..reach });
            }
        }
        if geometry.neighbourhood.shape != Shape::Moore {
            keep(met, |met| geometry.length(met.offset()) <= radius);
        }
        let firsts = met.len();
        for start in (0..firsts).step_by(64) {
            let some = &met[start..firsts.min(start + 64)];
            let mut shared =
                some.iter().rev().fold(0, |bits, first| bits << 1 | u64::from(first.has_company));
            while shared != 0 {
                let first = met[start + shared.trailing_zeros() as usize];
                let others = index.starting_at(index.next(first.slot as usize));
                others.for_each(|slot| met.push(Met { slot: slot as u32, ..first }));
                shared &= shared - 1;
            }
        }
        let cost = (reach.volume() + met.len()) as u64;
        if !sieve.is_empty() {
            sieve.run(herd, Keeping(met));
        }
        Some(cost)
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

struct Keeping<'a>(&'a mut Vec<Met>);

impl Sift for Keeping<'_> {
    type Output = ();

    #[inline(always)]
    fn sift(self, passes: impl Fn(usize) -> bool + Copy) {
        keep(self.0, |met| passes(met.slot as usize));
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
