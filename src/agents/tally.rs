//! For each cell, how many agents of a kind are on it and how many of them pass a test. Counting those around a cell
//! then takes one vector addition for each row of the neighbourhood.

use super::herd::Herd;
use super::property_test::PropertyTest;
use crate::space::{Edges, Pos, Space, Window};

/// What an agent adds to its cell, and one more if it passes.
const ONE: u16 = 1 << 8;
/// The cells that are added at once.
const LANES: usize = 8;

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
    /// Some cells that follow one another: how far the first is after the corner of the neighbourhood, and all ones for each
    /// that is a neighbour.
    pieces: Vec<(usize, [u16; LANES])>,
    /// All the agents in the high byte, and those that pass in the low.
    cells: Vec<u16>,
    /// With more than this in one cell, a sum might not fit. The tally is then of no more use.
    fullest: u16,
    is_overfull: bool,
}

impl Tally {
    /// About the most bytes that each cell of the world takes.
    pub const BYTES: usize = 2 * size_of::<u16>();

    /// For the neighbours at `offsets`. `None` if the margin would be larger than the world, or the edges are twisted.
    pub fn new(
        kind: usize,
        test: Option<PropertyTest>,
        herd: &Herd,
        space: Space,
        offsets: &[Pos],
    ) -> Option<Self> {
        let world = space.window().filter(|_| matches!(space.edges, Edges::Walled | Edges::Torus))?;
        let margin = Pos::margin_for(offsets);
        let size = std::array::from_fn(|axis| world.size[axis] + 2 * margin.axes()[axis] as usize);
        let frame = Window { corner: Pos::ORIGIN - margin, size };
        let volume = size.iter().try_fold(1u32, |volume, &side| volume.checked_mul(side.try_into().ok()?))?;
        (volume as usize / 2 <= world.volume()).then_some(())?;
        let mut distances = offsets.iter().map(|&offset| frame.index(offset)).collect::<Option<Vec<_>>>()?;
        distances.sort_unstable();
        let mut pieces = Vec::<(usize, [u16; LANES])>::new();
        for distance in distances {
            if pieces.last().is_none_or(|(first, _)| distance - first >= LANES) {
                pieces.push((distance, [0; LANES]));
            }
            pieces.last_mut().into_iter().for_each(|(first, mask)| mask[distance - *first] = !0);
        }
        let most = usize::from(u8::MAX).checked_div(offsets.len()).filter(|&most| most > 0)?;
        let mut tally = Self {
            kind,
            test,
            is_current: false,
            was_used: false,
            passing: vec![false; herd.bodies.len()],
            frame,
            world,
            is_torus: space.edges == Edges::Torus,
            pieces,
            cells: vec![0; frame.volume() + LANES],
            fullest: most.min(usize::from(u8::MAX) - 1) as u16 * ONE + (ONE - 1),
            is_overfull: false,
        };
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
                self.add(herd.bodies[slot].pos(), u16::from(passes).wrapping_sub(u16::from(*counted)));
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
        let amount = ONE | u16::from(self.passing[slot]);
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
    fn add(&mut self, pos: Pos, amount: u16) {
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
    fn add_in_frame(&mut self, pos: Pos, amount: u16) {
        if let Some(cell) = self.frame.index(pos) {
            self.cells[cell] = self.cells[cell].wrapping_add(amount);
            self.is_overfull |= self.cells[cell] > self.fullest;
        }
    }

    /// No margin is wider than the world, so each image is at most one lap away.
    fn add_with_images(&mut self, pos: Pos, amount: u16) {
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
    pub fn around(&self, pos: &Pos) -> Option<[u8; 2]> {
        self.world.index(*pos).filter(|_| !self.is_overfull)?;
        let [width, height, _] = self.frame.size;
        let cells = &self.cells[(pos.z as usize * height + pos.y as usize) * width + pos.x as usize..];
        let mut sums = [0u16; LANES];
        for (distance, mask) in &self.pieces {
            let some = cells.get(*distance..)?.first_chunk::<LANES>()?;
            sums = std::array::from_fn(|lane| sums[lane].wrapping_add(some[lane] & mask[lane]));
        }
        Some(sums.into_iter().fold(0, u16::wrapping_add).to_be_bytes())
    }
}
