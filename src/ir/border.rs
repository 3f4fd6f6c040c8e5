//! The cells of a bounded world that have a neighbour across an edge. For all the others, each neighbour is a fixed
//! distance away in the world's array.

use std::ops::Range;

use super::geometry::Geometry;

/// The most neighbours that are listed, in all and for each cell of the world.
const MOST_LISTED: usize = 1 << 24;
const LISTED_FOR_A_CELL: usize = 8;
/// Stands for a neighbour beyond a wall, and is past the end of any field.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Border {
    /// In rising order.
    pub cells: Vec<u32>,
    /// For each offset of the neighbourhood, that neighbour of each of `cells`.
    pub neighbours: Vec<Vec<u32>>,
    /// For each of `cells`, how many of its neighbours are inside the world.
    pub inside: Vec<f64>,
}

impl Border {
    /// `None` if the lists would be too long to pay off.
    pub(super) fn new(geometry: &Geometry) -> Option<Self> {
        let (world, interior) = (geometry.window?, geometry.strides().interior);
        let listed = (world.volume() - interior.volume()).saturating_mul(geometry.offsets().len());
        if world.volume() >= NOWHERE as usize
            || listed > MOST_LISTED
            || listed / LISTED_FOR_A_CELL > world.volume()
        {
            return None;
        }
        let positions: Vec<_> = world.positions().filter(|&pos| interior.index(pos).is_none()).collect();
        let beside = |offset| {
            let located = positions.iter().map(|&pos| geometry.space.locate(pos + offset));
            located.map(|pos| pos.map_or(NOWHERE, |pos| geometry.cell(pos) as u32)).collect()
        };
        let neighbours: Vec<Vec<u32>> = geometry.offsets().iter().copied().map(beside).collect();
        let inside = |place: usize| neighbours.iter().filter(|cells| cells[place] != NOWHERE).count() as f64;
        Some(Self {
            cells: positions.iter().map(|&pos| geometry.cell(pos) as u32).collect(),
            inside: (0..positions.len()).map(inside).collect(),
            neighbours,
        })
    }

    /// The places in `self.cells` of those among some cells of the world.
    pub fn among(&self, cells: &Range<usize>) -> Range<usize> {
        let place = |end: usize| self.cells.partition_point(|&cell| (cell as usize) < end);
        place(cells.start)..place(cells.end)
    }
}
