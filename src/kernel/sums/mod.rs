//! Counts neighbours over any radius with running sums.
//!
//! When a neighbourhood moves down one row, it gains its lower edge and loses its upper one. An edge is a few
//! straight lines, level or diagonal, and the sum along a line is the difference of two prefix sums in its
//! direction. So a whole row of counts follows from the row above with a few vector additions, whatever the
//! radius: four for a square, eight for a diamond or a hexagon. Only a circle needs more as it grows. Sums wrap
//! round, in the narrowest integer that holds a count, which leaves their differences right.

mod stencil;

use bytemuck::Pod;
use num_traits::{AsPrimitive, WrappingAdd, WrappingSub};

use super::word::SPREAD;
use super::{Context, Job, Stack, Word, Work, pack, unpack};
use crate::limits::Halt;
use crate::rule::{Counts, IMPOSSIBLE, Outcome, Table};
use crate::space::{Pos, State, StateSet};
use stencil::Stencil;

/// Up to this many ranges, comparing vectors of counts is quicker than a lookup for each cell.
const MOST_RANGES: usize = 24;
/// Lanes on each side of a row of sums, for the lines that start just outside it.
const MARGIN: usize = 64;

trait Lane: Pod + Ord + WrappingAdd + WrappingSub + From<u8> + AsPrimitive<usize> + TryFrom<usize> {}

impl Lane for u8 {}
impl Lane for u16 {}
impl Lane for u32 {}

pub struct Sums {
    stencil: Stencil,
    size: usize,
    sets: Vec<Membership>,
    cases: Vec<Case>,
    outcomes: Vec<Outcome>,
    /// The same rule, if it can be said in few ranges.
    ranges: Option<Vec<Range>>,
}

/// A set of states, listed by its members or, if they are fewer, by the others.
struct Membership {
    listed: Vec<State>,
    flip: u64,
}

struct Case {
    /// The sets counted, highest digit first, each with 1 if the centre is in it.
    counted: Vec<(usize, usize)>,
    entries: Vec<u32>,
}

/// Cells in state `centre` become `next` if the count of `set`, centre included, is from `low` to `low + more`.
struct Range {
    centre: State,
    counted: Option<(usize, [usize; 2])>,
    next: State,
}

/// Which of 64 cells are in `state`.
#[inline(always)]
fn in_state(planes: &[u64], state: State) -> u64 {
    let mut cells = !0;
    for (plane, bits) in planes.iter().enumerate() {
        cells &= bits ^ u64::from(state >> plane & 1).wrapping_sub(1);
    }
    cells
}

impl Sums {
    pub fn new(table: &Table, counts: &Counts) -> Self {
        let sets = counts.sets();
        let case = |(state, case): (usize, &crate::rule::Case)| {
            let digit = |set: &StateSet| {
                (sets.partition_point(|other| other < set), set.contains(state as State).into())
            };
            Case { counted: case.counted.iter().rev().map(digit).collect(), entries: case.entries.clone() }
        };
        let cases: Vec<Case> = counts.cases.iter().enumerate().map(case).collect();
        let membership = |&set: &StateSet| {
            let [members, others] =
                [set, StateSet::all(table.states).without(set)].map(|set| set.iter().collect::<Vec<_>>());
            if members.len() <= others.len() {
                Membership { listed: members, flip: 0 }
            } else {
                Membership { listed: others, flip: !0 }
            }
        };
        Self {
            stencil: Stencil::new(counts.neighbourhood),
            size: counts.size,
            sets: sets.iter().map(membership).collect(),
            ranges: if table.has_chance() { None } else { ranges(&cases) },
            cases,
            outcomes: table.outcomes.clone(),
        }
    }

    pub fn cost(&self) -> u64 {
        let lane = (self.size + 1).ilog2() as usize / 8 + 1;
        let counting =
            self.sets.len() * (16 * self.stencil.sheets.len() + 4 * lane * self.stencil.taps.len());
        (counting + self.ranges.as_ref().map_or(400, |ranges| 8 * ranges.len() + 8)) as u64
    }

    /// The next state of 64 cells, the first at `first`. `counts` starts with theirs for the first set, and each
    /// further set is `stride` further on.
    #[inline(always)]
    fn next<W: Word, T: Lane>(
        &self,
        centre: &[u64],
        counts: &[T],
        stride: usize,
        first: Pos,
        context: &Context,
    ) -> Stack {
        let Some(ranges) = &self.ranges else {
            let mut cells = unpack::<W>(centre);
            for (x, cell) in cells.iter_mut().enumerate() {
                let case = &self.cases[usize::from(*cell)];
                let digit = |&(set, own): &(usize, usize)| counts[set * stride + x].as_() - own;
                let entry = case.entries
                    [case.counted.iter().fold(0, |index, set| index * (self.size + 1) + digit(set))];
                *cell = self.outcomes[entry as usize].draw(context.key, first + Pos::new(x as i64, 0, 0));
            }
            return pack::<W>(&cells, centre.len());
        };
        let mut next = [0; 8];
        for range in ranges {
            let mut cells = in_state(centre, range.centre);
            if let Some((set, bounds)) = range.counted {
                let [low, more] = bounds.map(|bound| T::try_from(bound).unwrap_or(T::zeroed()));
                let mut inside = [0; 64];
                for (inside, count) in inside.iter_mut().zip(&counts[set * stride..][..64]) {
                    *inside = if count.wrapping_sub(&low) <= more { 0xff } else { 0 };
                }
                cells &= W::collect(&inside, 7);
            }
            for (plane, bits) in next[..centre.len()].iter_mut().enumerate() {
                *bits |= cells & u64::from(range.next >> plane & 1).wrapping_neg();
            }
        }
        next
    }

    #[inline(always)]
    fn sweep<W: Word, T: Lane>(&self, work: Work) -> Result<(), Halt> {
        let Work { from, to, context, scratch } = work;
        let (layout, Stencil { sheets, taps }) = (from.layout(), &self.stencil);
        let [side, above, _] = layout.halo.map(|halo| halo as i64);
        let columns = to.columns.start - side..to.columns.end + side;
        let (inner, width) = (64 * to.columns.clone().count(), 64 * columns.clone().count());
        // Each sheet of each set keeps its latest rows in a ring.
        let (pitch, ring) = (width + 2 * MARGIN, 2 * above as usize + 3);
        let lanes = self.sets.len() * (inner + sheets.len() * ring * pitch);
        let words = (lanes * size_of::<T>() + width) / 8;
        if scratch.words.len() < words {
            context.limits.reserve(8 * words as u128, || msg!("common-the-world"))?;
        }
        let (bytes, lanes) = scratch.words.at_least(words).split_at_mut(width / 8);
        let lanes: &mut [T] = bytemuck::cast_slice_mut(lanes);
        for z in 0..layout.size[2] as i64 {
            lanes.fill(T::zeroed());
            let (counts, sums) = lanes.split_at_mut(self.sets.len() * inner);
            let mut newest = 0;
            // The neighbourhoods start wholly above the halo, where they count nothing.
            for y in -2 * above..layout.size[1] as i64 {
                context.limits.interrupt.check()?;
                newest = if newest + 1 == ring { 0 } else { newest + 1 };
                let row = |sheet: usize, dy: i64| {
                    let back = (above - dy) as usize;
                    (sheet * ring + if back <= newest { newest - back } else { newest + ring - back }) * pitch
                        + MARGIN
                };
                let per_set =
                    counts.chunks_exact_mut(inner).zip(sums.chunks_exact_mut(sheets.len() * ring * pitch));
                for (set, (counts, sums)) in self.sets.iter().zip(per_set) {
                    for (number, sheet) in sheets.iter().enumerate() {
                        let mut index = layout.index(columns.start, y + above, z + sheet.dz);
                        for eight in bytes.as_chunks_mut::<8>().0 {
                            let stack = from.stack(index);
                            let members = set
                                .listed
                                .iter()
                                .fold(0, |all, &state| all | in_state(&stack[..layout.planes], state));
                            *eight = if sheet.slope == 0 {
                                running_count(members ^ set.flip)
                            } else {
                                bytemuck::cast(unpack::<W>(&[members ^ set.flip]))
                            };
                            index += layout.column_stride;
                        }
                        let (new, bytes) = (row(number, above), bytemuck::cast_slice(bytes));
                        if sheet.slope == 0 {
                            sum_level(bytes, &mut sums[new..][..width]);
                        } else {
                            let old = row(number, above - 1).wrapping_add_signed(-sheet.slope as isize);
                            sums.copy_within(old..old + width, new);
                            for (sum, &cell) in sums[new..][..width].iter_mut().zip(bytes) {
                                *sum = sum.wrapping_add(&cell.into());
                            }
                        }
                    }
                    for tap in taps {
                        let at = |[dx, dy]: [i64; 2]| row(tap.sheet, dy) + (64 * side + dx + 1) as usize - 1;
                        let (gained, lost) =
                            (&sums[at(tap.gained)..][..inner], &sums[at(tap.lost)..][..inner]);
                        for ((count, gained), lost) in counts.iter_mut().zip(gained).zip(lost) {
                            *count = count.wrapping_add(&gained.wrapping_sub(lost));
                        }
                    }
                }
                for (place, column) in to.columns.clone().enumerate().filter(|_| y >= 0) {
                    let (index, first) =
                        (layout.index(column, y, z), context.corner + Pos::new(64 * column, y, z));
                    let counts = counts.get(64 * place..).unwrap_or_default();
                    let next = self.next::<W, T>(
                        &from.stack(index)[..layout.planes],
                        counts,
                        inner,
                        first,
                        &context,
                    );
                    for (plane, bits) in to.planes[..layout.planes].iter_mut().zip(next) {
                        plane[index - to.start] = bits;
                    }
                }
            }
        }
        Ok(())
    }
}

/// A byte for each bit: how many are set up to and including it.
#[inline(always)]
fn running_count(bits: u64) -> [u64; 8] {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let (mut counts, mut before) = ([0; 8], 0);
    for (eight, byte) in counts.iter_mut().zip(bits.to_le_bytes()) {
        *eight = (SPREAD[usize::from(byte)] + before).wrapping_mul(EACH).to_le();
        before += u64::from(byte.count_ones());
    }
    counts
}

/// Joins the running counts of a row's words into one.
#[inline(always)]
fn sum_level<T: Lane>(counts: &[u8], sums: &mut [T]) {
    let mut before = T::zeroed();
    for (sums, counts) in sums.as_chunks_mut::<64>().0.iter_mut().zip(counts.as_chunks::<64>().0) {
        for (sum, &count) in sums.iter_mut().zip(counts) {
            *sum = before.wrapping_add(&count.into());
        }
        before = before.wrapping_add(&counts[63].into());
    }
}

fn ranges(cases: &[Case]) -> Option<Vec<Range>> {
    let mut ranges = Vec::new();
    for (centre, case) in cases.iter().enumerate() {
        (case.counted.len() <= 1).then_some(())?;
        let mut low = 0;
        for run in case.entries.chunk_by(|a, b| a == b) {
            if run[0] != 0 && run[0] != IMPOSSIBLE {
                let counted = case.counted.first().map(|&(set, own)| (set, [low + own, run.len() - 1]));
                ranges.push(Range { centre: centre as State, counted, next: run[0] as State });
            }
            low += run.len();
        }
    }
    (ranges.len() <= MOST_RANGES).then_some(ranges)
}

impl Job for (&Sums, Work<'_, '_>) {
    type Output = Result<(), Halt>;

    #[inline(always)]
    fn run<W: Word>(self) -> Self::Output {
        let (sums, work) = self;
        match sums.size + 1 {
            ..0x100 => sums.sweep::<W, u8>(work),
            0x100..0x1_0000 => sums.sweep::<W, u16>(work),
            _ => sums.sweep::<W, u32>(work),
        }
    }
}
