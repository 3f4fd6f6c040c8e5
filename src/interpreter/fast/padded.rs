//! A copy of a field over one band of the world, with a margin, in which each neighbour is a fixed distance away.

use super::patch::bands;
use crate::ir::Geometry;
use crate::space::{Pos, Window};
use crate::state::WorldState;

/// The most numbers in a copy.
const LARGEST: usize = 1 << 22;

pub struct Padded {
    /// With none, each cell of the world holds 1. Beyond a wall is 0 either way.
    field: Option<usize>,
    margin: Pos,
    /// Room for the largest band, from the corner of its margin.
    frame: Window,
    /// The band that `values` holds.
    band: Option<Window>,
    values: Vec<f64>,
}

impl Padded {
    /// For neighbours at `offsets`. `None` if they reach so far that the copy would be too large.
    pub fn new(geometry: &Geometry, field: Option<usize>, offsets: &[Pos]) -> Option<Self> {
        let largest = bands(geometry.window?).next()?;
        let margin = Pos::margin_for(offsets);
        let size: [usize; 3] =
            std::array::from_fn(|axis| largest.size[axis] + 2 * margin.axes()[axis] as usize);
        size.iter()
            .try_fold(1usize, |volume, &side| volume.checked_mul(side).filter(|&volume| volume <= LARGEST))?;
        Some(Self {
            field,
            margin,
            frame: Window { corner: Pos::ORIGIN, size },
            band: None,
            values: Vec::new(),
        })
    }

    /// How far after the start of [`Self::around`] the neighbour at `offset` is.
    pub fn distance(&self, offset: Pos) -> usize {
        self.frame.index(offset + self.margin).expect("the margin holds every offset")
    }

    /// To call when the field may have changed.
    pub fn forget(&mut self) {
        self.band = None;
    }

    #[inline]
    pub fn load(&mut self, state: &WorldState, band: Window) {
        if self.band.replace(band) != Some(band) {
            self.copy(state, band);
        }
    }

    fn copy(&mut self, state: &WorldState, band: Window) {
        let (geometry, field) =
            (&state.program.geometry, self.field.map(|field| &state.layers.fields[field].values));
        let value = |pos: Pos| {
            geometry.space.locate(pos).map_or(0.0, |pos| field.map_or(1.0, |field| field[geometry.cell(pos)]))
        };
        let size = std::array::from_fn(|axis| band.size[axis] + 2 * self.margin.axes()[axis] as usize);
        let (corner, side) = (band.corner - self.margin, self.margin.x as usize);
        self.values.resize(self.frame.volume(), 0.0);
        for start in (Window { corner, size }).rows() {
            let row = &mut self.values[self.frame.index(start - corner).unwrap_or_default()..][..size[0]];
            let first = Pos { x: band.corner.x, ..start };
            // A row keeps its order across the edge of a torus, but not across every edge.
            let is_straight = geometry.has_plain_edges() || geometry.space.contains(first);
            let middle = if is_straight { side..side + band.size[0] } else { 0..0 };
            match (geometry.space.locate(first), field) {
                (Some(first), Some(field)) => {
                    row[middle.clone()].copy_from_slice(&field[geometry.cell(first)..][..middle.len()])
                }
                _ => row[middle.clone()].fill(value(first)),
            }
            for x in (0..middle.start).chain(middle.end..row.len()) {
                row[x] = value(start + Pos::new(x as i64, 0, 0));
            }
        }
    }

    /// The values from the first corner of the neighbourhood of `pos`, which is in the band that was loaded.
    #[inline]
    pub fn around(&self, pos: Pos) -> &[f64] {
        let index = self.band.and_then(|band| self.frame.index(pos - band.corner));
        &self.values[index.expect("the cell's band is loaded")..]
    }
}
