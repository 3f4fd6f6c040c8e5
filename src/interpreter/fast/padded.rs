//! A copy of a field over one band of the world, with a margin, in which each neighbour is a fixed distance away.

use std::ops::Range;

use super::patch::{bands, rows_hold_their_margins};
use crate::ir::Geometry;
use crate::lanes::LANES;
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
    /// For each row of `values`, a range outside which it holds only zeros.
    nonzero: Vec<Range<usize>>,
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
            nonzero: Vec::new(),
        })
    }

    /// How far after the start of [`Self::around`] the neighbour at `offset` is.
    pub fn distance(&self, offset: Pos) -> usize {
        self.frame.index(offset + self.margin).expect("the margin holds every offset")
    }

    /// How far a cell is from the one below it.
    pub fn row_length(&self) -> usize {
        self.frame.size[0]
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
        let is_round = rows_hold_their_margins(&geometry.space, band, side);
        self.values.resize(self.frame.volume(), 0.0);
        self.nonzero.resize(self.frame.size[1] * self.frame.size[2], 0..0);
        for start in (Window { corner, size }).rows() {
            let index = self.frame.index(start - corner).unwrap_or_default();
            let row = &mut self.values[index..][..size[0]];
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
            if is_round {
                row.copy_within(middle.len()..middle.end, 0);
                row.copy_within(side..2 * side, middle.end);
            } else {
                for x in (0..middle.start).chain(middle.end..row.len()) {
                    row[x] = value(start + Pos::new(x as i64, 0, 0));
                }
            }
            self.nonzero[index / self.frame.size[0]] = nonzero_part(row);
        }
    }

    /// Among some columns and rows of the band from `pos`, the columns outside which every cell has only zeros around it.
    pub fn near_nonzero(&self, pos: Pos, [columns, rows]: [usize; 2]) -> Range<usize> {
        let corner = self.band.expect("the cell's band is loaded").corner;
        let [x, y, _] = (pos - corner).axes().map(|along| along as usize);
        let [across, down, _] = self.margin.axes().map(|margin| 2 * margin as usize);
        let parts = self.nonzero.chunks(self.frame.size[1]).flat_map(|layer| &layer[y..y + rows + down]);
        let (start, end) = parts
            .filter(|part| !part.is_empty())
            .fold((usize::MAX, 0), |(start, end), part| (start.min(part.start), end.max(part.end)));
        let end = end.saturating_sub(x).min(columns);
        start.saturating_sub(x + across).min(end)..end
    }

    /// The values from the first corner of the neighbourhood of `pos`, which is in the band that was loaded.
    #[inline]
    pub fn around(&self, pos: Pos) -> &[f64] {
        let index = self.band.and_then(|band| self.frame.index(pos - band.corner));
        &self.values[index.expect("the cell's band is loaded")..]
    }
}

/// `row` without the whole vectors of zeros at its ends.
fn nonzero_part(row: &[f64]) -> Range<usize> {
    let are_zeros = |some: &&[f64; LANES]| some.iter().fold(0, |bits, value| bits | value.to_bits()) == 0;
    let start = LANES * row.as_chunks().0.iter().take_while(are_zeros).count();
    if row[start..].iter().all(|&value| value == 0.0) {
        return 0..0;
    }
    start..row.len() - LANES * row.as_rchunks().1.iter().rev().take_while(are_zeros).count()
}
