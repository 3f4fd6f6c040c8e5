//! Finds the agents near a point, and keeps the finders in step with them.

use super::WorldState;
use crate::agents::{AgentRef, Finder, Runs};
use crate::ir::plane::{self, Disc, Point};
use crate::lanes::keep;
use crate::space::{Edges, Pos};

impl WorldState {
    /// Whether some index has to hear of each move, birth or death in a kind.
    #[inline]
    pub fn is_indexed(&self, kind: usize) -> bool {
        self.indexes[kind].built().is_some() || self.finders[kind].get().is_some()
    }

    /// While this stays the same, so does the answer to a search that was made before.
    pub fn stirrings(&self) -> u64 {
        self.stirrings
    }

    /// Tells the tallies and the finder that an agent came to a cell, left one, or both.
    #[inline(always)]
    pub(super) fn follow(&mut self, agent: AgentRef, from: Option<Pos>, to: Option<Pos>) {
        for tally in self.tallies.iter_mut().filter(|tally| tally.kind == agent.kind) {
            tally.follow(agent.slot, from, to);
        }
        let Some(finder) = self.finders[agent.kind].get_mut() else { return };
        self.stirrings += 1;
        finder.follow(&self.layers.herds[agent.kind], self.program.geometry.space, agent.slot, from, to);
    }

    /// Fills `found` with the slots of the living agents of `kind` in a disc around a point, in the
    /// order they joined the kind. The `asker` is left out. Unless it `is_exact`, some that are a little further may be left in.
    #[inline(always)]
    pub fn agents_near(
        &self,
        (kind, asker): (usize, Option<AgentRef>),
        [x, y, _]: Point,
        Disc { radius, largest_square }: Disc,
        is_exact: bool,
        found: &mut Vec<u32>,
    ) {
        // The slack is for a distance that rounds down to the radius, and for the rounding of these sums.
        let reach = (radius * 1.000_001 + 0.001).min(1e10);
        let corners =
            [plane::cell_of([x - reach, y - reach, 0.0]), plane::cell_of([x + reach, y + reach, 0.0])];
        let is_near = self.is_near(kind, [x, y, 0.0], largest_square);
        if !self.agents_about((kind, asker), corners, &is_near, found) && is_exact {
            keep(found, |slot| is_near(slot as usize));
        }
    }

    /// Asks the processor to fetch what a search for `kind` around an agent would read first.
    #[inline(always)]
    pub fn prefetch_near(&self, kind: usize, agent: AgentRef) {
        if let Some(Finder::Districts(districts)) = self.finders[kind].get() {
            districts.prefetch_around(self.body(agent).pos());
        }
    }

    /// Tells whether the agent in a slot is no further from a point than the root of `largest`.
    #[inline(always)]
    pub fn is_near(&self, kind: usize, [x, y, _]: Point, largest: f64) -> impl Fn(usize) -> bool {
        let (herd, geometry) = (&self.layers.herds[kind], &self.program.geometry);
        let laps = [geometry.lap(0), geometry.lap(1)];
        #[inline(always)]
        move |slot| {
            let centre = || [herd.bodies[slot].at[0].into(), herd.bodies[slot].at[1].into()];
            let to = herd.stances.get(slot).map_or_else(centre, |stance| stance.point);
            let (across, down) = (plane::gap_along(x, to[0], laps[0]), plane::gap_along(y, to[1], laps[1]));
            across * across + down * down <= largest
        }
    }

    /// The same for those that pass `test`, which holds of none more than `steps` cells from `centre` along an axis.
    /// The edges are walls or those of a torus.
    #[inline(always)]
    pub fn agents_in_box(
        &self,
        (kind, asker): (usize, Option<AgentRef>),
        centre: Pos,
        steps: u64,
        test: impl Fn(usize) -> bool,
        found: &mut Vec<u32>,
    ) {
        let steps = Pos::from([steps.min(1 << 33) as i64; 3]);
        if !self.agents_about((kind, asker), [centre - steps, centre + steps], &test, found) {
            keep(found, |slot| test(slot as usize));
        }
    }

    /// [`Finder::residents`] for the box between two cells.
    #[inline(always)]
    fn agents_about(
        &self,
        (kind, asker): (usize, Option<AgentRef>),
        [low, high]: [Pos; 2],
        test: impl Fn(usize) -> bool,
        found: &mut Vec<u32>,
    ) -> bool {
        let (herd, space) = (&self.layers.herds[kind], &self.program.geometry.space);
        let runs = |axis: usize| {
            let (start, end) = (low.axes()[axis], high.axes()[axis] + 1);
            match space.size[axis].map(i64::from) {
                None => [start..end, 0..0],
                Some(side) if space.edges != Edges::Torus => [start.max(0)..end.min(side), 0..0],
                Some(side) if end - start >= side => [0..side, 0..0],
                Some(side) if start < 0 => [0..end, start + side..side],
                Some(side) if end > side => [0..end - side, start..side],
                Some(_) => [start..end, 0..0],
            }
        };
        let cells: Runs = [runs(0), runs(1), runs(2)];
        let skipped = asker.filter(|asker| asker.kind == kind).map_or(usize::MAX, |asker| asker.slot);
        self.finders[kind]
            .get_or_init(|| Finder::new(herd, *space))
            .residents(&cells, herd, skipped, test, found)
    }
}
