//! Where each cell of a bounded world gets its parts from, in a `diffuse`.

use std::ops::Range;

use super::geometry::Geometry;
use crate::space::Pos;

/// The most givers that are listed.
const MOST_GIVERS: usize = 1 << 22;
/// The cells whose sums are kept in registers while every neighbour is added.
const CHUNK: usize = 32;

/// The same for the border.
const LANES: usize = 8;

/// A cell of the interior gets one part from each neighbour. Only those of the border need a list.
#[derive(Clone, Debug)]
pub struct Inflows {
    /// From the first cell of the interior to the last, in the world's array.
    inner: Range<usize>,
    distances: Vec<isize>,
    /// Some cells of the border, and then their givers: the first of each, the second of each, and so on.
    border: Vec<[u32; LANES]>,
}

impl Inflows {
    /// `None` if the border is too large, or if its cells get different numbers of parts, as at some twisted edges.
    pub(super) fn new(geometry: &Geometry) -> Option<Self> {
        let (world, strides, offsets) = (geometry.window?, geometry.strides(), geometry.offsets());
        let (interior, size) = (strides.interior, strides.interior.volume());
        let listed = (world.volume() - size).saturating_mul(offsets.len());
        (size > 0 && listed <= MOST_GIVERS && world.volume() <= u32::MAX as usize).then_some(())?;
        let cells: Vec<_> = world.positions().filter(|&pos| interior.index(pos).is_none()).collect();
        let mut lists: Vec<_> = cells.iter().map(|&pos| vec![geometry.cell(pos) as u32]).collect();
        let mut give = |to: Pos, from: Pos| {
            let place = cells.binary_search_by_key(&geometry.cell(to), |&pos| geometry.cell(pos));
            place.into_iter().for_each(|place| lists[place].push(geometry.cell(from) as u32));
        };
        // Two parts that reach a cell by one offset, as at a wall, come in the order of their givers.
        for &offset in offsets {
            let inner = cells.iter().map(|&to| to - offset).filter(|&from| interior.index(from).is_some());
            let mut givers: Vec<_> = cells.iter().copied().chain(inner).collect();
            givers.sort_by_key(|&from| geometry.cell(from));
            givers
                .into_iter()
                .for_each(|from| give(geometry.space.locate(from + offset).unwrap_or(from), from));
        }
        lists.iter().all(|list| list.len() == 1 + offsets.len()).then_some(())?;
        let border = lists.chunks(LANES).flat_map(|some| {
            (0..=offsets.len()).map(|place| std::array::from_fn(|lane| some[lane.min(some.len() - 1)][place]))
        });
        Some(Self {
            inner: strides.inner.clone(),
            distances: strides.distances.clone(),
            border: border.collect(),
        })
        .filter(|inflows| inflows.inner.len() >= CHUNK)
    }

    /// Gives each cell `finish` of the sum of what it keeps and of its parts, added in the order of the neighbourhood.
    #[inline(always)]
    pub fn spread(
        &self,
        values: &[f64],
        [kept, part]: [f64; 2],
        next: &mut [f64],
        finish: impl Fn(f64) -> f64,
    ) {
        for start in self.inner.clone().step_by(CHUNK).map(|start| start.min(self.inner.end - CHUNK)) {
            let mut sums = [0.0; CHUNK];
            sums.iter_mut().zip(&values[start..][..CHUNK]).for_each(|(sum, value)| *sum = value * kept);
            for &distance in &self.distances {
                let givers = &values[start.wrapping_add_signed(-distance)..][..CHUNK];
                sums.iter_mut().zip(givers).for_each(|(sum, value)| *sum += value * part);
            }
            next[start..][..CHUNK].iter_mut().zip(sums).for_each(|(next, sum)| *next = finish(sum));
        }
        for group in self.border.chunks_exact(1 + self.distances.len()) {
            let mut sums = [0.0; LANES];
            sums.iter_mut().zip(&group[0]).for_each(|(sum, &cell)| *sum = values[cell as usize] * kept);
            for givers in &group[1..] {
                sums.iter_mut().zip(givers).for_each(|(sum, &giver)| *sum += values[giver as usize] * part);
            }
            group[0].iter().zip(sums).for_each(|(&cell, sum)| next[cell as usize] = finish(sum));
        }
    }
}
