//! Where each cell of a bounded world gets its parts from, in a `diffuse`.

use std::ops::Range;

use super::geometry::Geometry;

/// The most givers that are listed.
const MOST_GIVERS: usize = 1 << 22;
/// The cells whose sums are kept in registers while every neighbour is added.
const CHUNK: usize = 32;

/// A cell of the interior gets one part from each neighbour. Only those of the border need a list.
#[derive(Clone, Debug)]
pub struct Inflows {
    /// From the first cell of the interior to the last, in the world's array.
    inner: Range<usize>,
    distances: Vec<isize>,
    /// Each cell of the border, and where its givers end in `givers`.
    border: Vec<(usize, usize)>,
    givers: Vec<usize>,
}

impl Inflows {
    /// `None` if the border is too large.
    pub(super) fn new(geometry: &Geometry) -> Option<Self> {
        let (world, strides, offsets) = (geometry.window?, geometry.strides(), geometry.offsets());
        let (interior, size) = (strides.interior, strides.interior.volume());
        (size > 0 && (world.volume() - size).saturating_mul(offsets.len()) <= MOST_GIVERS).then_some(())?;
        let mut gifts = Vec::new();
        for &offset in offsets {
            for (giver, from) in world.positions().enumerate() {
                let to = geometry.space.locate(from + offset).unwrap_or(from);
                gifts.extend(interior.index(to).is_none().then(|| (geometry.cell(to), giver)));
            }
        }
        gifts.sort_by_key(|&(receiver, _)| receiver);
        let border =
            world.positions().filter(|&pos| interior.index(pos).is_none()).map(|pos| geometry.cell(pos));
        Some(Self {
            inner: strides.inner.clone(),
            distances: strides.distances.clone(),
            border: border
                .map(|cell| (cell, gifts.partition_point(|&(receiver, _)| receiver <= cell)))
                .collect(),
            givers: gifts.into_iter().map(|(_, giver)| giver).collect(),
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
        let mut start = 0;
        for &(cell, end) in &self.border {
            let givers = self.givers[std::mem::replace(&mut start, end)..end].iter();
            next[cell] = finish(givers.fold(values[cell] * kept, |sum, &giver| sum + values[giver] * part));
        }
    }
}
