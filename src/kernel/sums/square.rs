//! Counts over a square that is narrower than a word, which is the shape of most Larger than Life rules.
//!
//! Along a row, the count of a stretch gains the cell ahead and loses the one behind. Both are the row's own bits, shifted, so the
//! 64 stretches of a word come from one running sum in a register. Down a column, the square gains a stretch and loses another.

use std::hint::black_box;

use bytemuck::{bytes_of, bytes_of_mut, pod_read_unaligned};

use super::verdict::{Counted, Verdict};
use super::{BAND, Column, Lane, Membership};
use crate::error::RunError;
use crate::kernel::word::{EACH, counts_in_bytes};
use crate::kernel::{Word, Work};
use crate::space::{Neighbourhood, Pos, Shape};

/// The rows whose stretches are kept, which is more than any side.
const RING: usize = 64;

/// Whether 64 counts fit in four vectors. With narrower ones, this way is slower than the general one.
#[inline(always)]
pub(super) fn suits<W: Word, T: Lane>() -> bool {
    W::LANES >= 4 && size_of::<T>() <= 2
}

pub fn radius_of(neighbourhood: Neighbourhood) -> Option<usize> {
    let radius = neighbourhood.radius as usize;
    (neighbourhood.shape == Shape::Moore && neighbourhood.dimensions == 2 && 2 * radius < RING)
        .then_some(radius)
}

/// For each row of a band and each of its cells, how the count changes from the cell to the west.
struct Changes {
    gained: Column,
    lost: Column,
    /// In each byte, the count just west of those eight cells.
    starts: Column,
}

impl Changes {
    #[inline(always)]
    fn new([west, own, east]: &[Column; 3], radius: usize) -> Self {
        let (mut gained, mut lost, mut starts) = ([0; BAND], [0; BAND], [0; BAND]);
        for row in 0..BAND {
            gained[row] = own[row] >> radius | east[row] << (64 - radius);
            lost[row] = own[row] << (radius + 1) | west[row] >> (63 - radius);
            let first = u64::from((lost[row] << (63 - 2 * radius)).count_ones());
            let changes = counts_in_bytes(gained[row]).wrapping_sub(counts_in_bytes(lost[row]));
            starts[row] = (changes << 8).wrapping_add(first).wrapping_mul(EACH);
        }
        Self { gained, lost, starts }
    }
}

#[inline(always)]
pub(super) fn sweep<W: Word, T: Lane>(
    radius: usize,
    members: &Membership,
    verdict: &Verdict,
    Work { from, to, context, scratch }: Work,
) -> Result<(), RunError> {
    let lanes = bytemuck::cast_slice_mut::<_, T>(scratch.words.at_least(8 * (RING + BAND) * size_of::<T>()));
    let Some((ring, counts)) = lanes.as_chunks_mut::<64>().0.split_first_chunk_mut::<RING>() else {
        unreachable!("there is room for the ring")
    };
    let (layout, side) = (from.layout(), 2 * radius + 1);
    let rows_read = layout.size[1] + 2 * radius;
    for column in to.columns.clone() {
        context.limits.interrupt.check()?;
        ring[RING - side..].fill([T::zeroed(); 64]);
        counts[BAND - 1] = [T::zeroed(); 64];
        for done in (0..rows_read).step_by(BAND) {
            let (own, rows) = (layout.index(column, -(radius as i64), 0) + done, BAND.min(rows_read - done));
            let (west, east) = (own - layout.column_stride, own + layout.column_stride);
            let changes = Changes::new(
                &[members.among(from, west), members.among(from, own), members.among(from, east)],
                radius,
            );
            count_down::<W, T>(&changes, (ring, done, side), counts, rows);
            // A row's count is whole once the last row of its square is read.
            let (early, y) = ((2 * radius).saturating_sub(done), done.saturating_sub(2 * radius) as i64);
            if early < rows {
                let counted = Counted {
                    block: from,
                    index: layout.index(column, y, 0),
                    words: rows - early,
                    counts: &counts[early..],
                    first: context.corner + Pos::new(64 * column, y, 0),
                    pitch: [0, 1],
                    key: context.key,
                };
                verdict.apply::<W, T>(&counted, to);
            }
        }
    }
    Ok(())
}

/// Writes the `counts` of a band of so many `rows` that follows `done` others, given those of the band before. The total is read
/// back from them because the compiler keeps one that outlives a band in memory, which takes twice as long.
#[inline(always)]
fn count_down<W: Word, T: Lane>(
    changes: &Changes,
    (ring, done, side): (&mut [[T; 64]; RING], usize, usize),
    counts: &mut [[T; 64]],
    rows: usize,
) {
    let (vectors, mut total) = (size_of::<[T; 64]>() / size_of::<W>(), [W::splat(0); 4]);
    bytes_of_mut(&mut total)[..size_of::<[T; 64]>()].copy_from_slice(bytes_of(black_box(&counts[BAND - 1])));
    for (row, counts) in (0..BAND).zip(&mut counts[..rows]) {
        let (new, old) = ((done + row) % RING, (done + row + RING - side) % RING);
        let stretches = W::moving_counts(changes.gained[row], changes.lost[row], changes.starts[row]);
        ring[new].iter_mut().zip(&stretches).for_each(|(lane, &count)| *lane = count.into());
        for (vector, total) in total.iter_mut().enumerate().take(vectors) {
            let bytes = vector * size_of::<W>()..(vector + 1) * size_of::<W>();
            let gained: W = pod_read_unaligned(&bytes_of(&ring[new])[bytes.clone()]);
            let lost: W = pod_read_unaligned(&bytes_of(&ring[old])[bytes.clone()]);
            // No count leaves its lane's range, so whole words can be added.
            *total = total.add_difference(gained, lost);
            bytes_of_mut(counts)[bytes].copy_from_slice(bytes_of(total));
        }
    }
}
