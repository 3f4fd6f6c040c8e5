//! For each cell, how many agents of a kind are on it and how many of them pass a test. Counting those around a cell
//! then takes one addition for each neighbour.

use super::herd::Herd;
use super::property_test::PropertyTest;
use crate::space::{Edges, Pos, Space, Window};

/// What an agent adds to its cell, and one more if it passes.
const ONE: u64 = 1 << 32;

#[derive(Debug)]
pub struct Tally {
    pub kind: usize,
    /// With none, all pass.
    pub test: Option<PropertyTest>,
    /// Whether no property can have changed since [`Self::review`].
    pub is_current: bool,
    pub was_used: bool,
    /// For each slot, whether it is counted as passing.
    passing: Vec<bool>,
    /// The world with a margin, which repeats the far edge of a torus and is empty beyond a wall.
    frame: Window,
    world: Window,
    is_torus: bool,
    /// How far each neighbour is after the first corner of its neighbourhood, in `cells`.
    distances: Vec<u32>,
    /// All the agents in the high half, and those that pass in the low.
    cells: Vec<u64>,
}

impl Tally {
    /// About the most bytes that each cell of the world takes.
    pub const BYTES: usize = 2 * size_of::<u64>();

    /// For the neighbours at `offsets`. `None` if the margin would be larger than the world, or the edges are twisted.
    pub fn new(
        kind: usize,
        test: Option<PropertyTest>,
        herd: &Herd,
        space: Space,
        offsets: &[Pos],
    ) -> Option<Self> {
        let world = space.window().filter(|_| matches!(space.edges, Edges::Walled | Edges::Torus))?;
        let reach = |axis: usize| offsets.iter().map(|offset| offset.axes()[axis].abs()).max().unwrap_or(0);
        let margin = Pos::from(std::array::from_fn(reach));
        let size = std::array::from_fn(|axis| world.size[axis] + 2 * margin.axes()[axis] as usize);
        let frame = Window { corner: Pos::ORIGIN - margin, size };
        let volume = size.iter().try_fold(1u32, |volume, &side| volume.checked_mul(side.try_into().ok()?))?;
        (volume as usize / 2 <= world.volume()).then_some(())?;
        let distances = offsets
            .iter()
            .map(|&offset| frame.index(offset).map(|index| index as u32))
            .collect::<Option<_>>()?;
        let (is_torus, cells) = (space.edges == Edges::Torus, vec![0; frame.volume()]);
        let (is_current, was_used, passing) = (false, false, vec![false; herd.bodies.len()]);
        let mut tally =
            Self { kind, test, is_current, was_used, passing, frame, world, is_torus, distances, cells };
        herd.living().for_each(|(_, body)| tally.add(body.pos(), ONE));
        tally.review(herd);
        Some(tally)
    }

    /// Tries the test on each agent again.
    pub fn review(&mut self, herd: &Herd) {
        let mut passing = std::mem::take(&mut self.passing);
        for (slot, counted) in passing.iter_mut().enumerate() {
            let passes = self.test.is_none_or(|test| test.passes(&herd.values, slot * herd.stride));
            if passes != *counted && herd.bodies[slot].is_alive() {
                self.add(herd.bodies[slot].pos(), u64::from(passes).wrapping_sub(u64::from(*counted)));
                *counted = passes;
            }
        }
        (self.passing, self.is_current, self.was_used) = (passing, true, true);
    }

    /// Notes that an agent came to a cell, left one, or both.
    pub fn follow(&mut self, slot: usize, from: Option<Pos>, to: Option<Pos>) {
        if from.is_none() {
            self.passing.resize(slot + 1, self.test.is_none());
        }
        let amount = ONE | u64::from(self.passing[slot]);
        from.into_iter().for_each(|from| self.add(from, amount.wrapping_neg()));
        to.into_iter().for_each(|to| self.add(to, amount));
    }

    /// With no branch, since which tally an agent wants cannot be guessed.
    #[inline(always)]
    pub fn is_of(&self, kind: usize, test: Option<PropertyTest>) -> bool {
        (self.kind == kind)
            & match (self.test, test) {
                (Some(own), Some(test)) => {
                    (own.property == test.property)
                        & (own.low == test.low)
                        & (own.high == test.high)
                        & (own.is_outside == test.is_outside)
                }
                (own, test) => own.is_none() && test.is_none(),
            }
    }

    #[inline(always)]
    fn add(&mut self, pos: Pos, amount: u64) {
        if self.is_torus
            && !(self.is_inside(pos + self.frame.corner) && self.is_inside(pos - self.frame.corner))
        {
            self.add_with_images(pos, amount);
        } else {
            self.add_in_frame(pos, amount);
        }
    }

    #[inline(always)]
    fn is_inside(&self, pos: Pos) -> bool {
        self.world.index(pos).is_some()
    }

    #[inline(always)]
    fn add_in_frame(&mut self, pos: Pos, amount: u64) {
        if let Some(cell) = self.frame.index(pos) {
            self.cells[cell] = self.cells[cell].wrapping_add(amount);
        }
    }

    /// No margin is wider than the world, so each image is at most one lap away.
    fn add_with_images(&mut self, pos: Pos, amount: u64) {
        let [xs, ys, zs] = std::array::from_fn(|axis| {
            let (at, side, margin) =
                (pos.axes()[axis], self.world.size[axis] as i64, -self.frame.corner.axes()[axis]);
            [at - side, at, at + side]
                .into_iter()
                .filter(move |image| (-margin..side + margin).contains(image))
        });
        for z in zs {
            for y in ys.clone() {
                xs.clone().for_each(|x| self.add_in_frame(Pos::new(x, y, z), amount));
            }
        }
    }

    /// The agents around a cell of the world, and those of them that pass.
    #[inline(always)]
    pub fn around(&self, pos: Pos) -> Option<[u32; 2]> {
        self.world.index(pos)?;
        let cells = &self.cells[self.frame.index(pos + self.frame.corner)?..];
        // Most neighbourhoods have a multiple of four cells.
        let ((fours, rest), mut sum) = (self.distances.as_chunks::<4>(), 0);
        for &[a, b, c, d] in fours {
            sum += cells[a as usize] + cells[b as usize] + (cells[c as usize] + cells[d as usize]);
        }
        rest.iter().for_each(|&distance| sum += cells[distance as usize]);
        Some([(sum >> 32) as u32, sum as u32])
    }
}
