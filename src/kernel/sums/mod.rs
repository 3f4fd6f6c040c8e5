//! Counts neighbours over any radius with running sums.
//!
//! When a neighbourhood moves down one row, it gains its lower edge and loses its upper one. An edge is a few
//! straight lines, level or diagonal, and the sum along a line is the difference of two prefix sums in its
//! direction. So a whole row of counts follows from the row above with a few vector additions, whatever the
//! radius: four for a square, eight for a diamond or a hexagon. Only a circle needs more as it grows. Sums wrap
//! round, in the narrowest integer that holds a count, which leaves their differences right.
//!
//! A `square` that fits in a word has a shorter way, with no sums in memory.
//!
//! A shape with gaps or weights is no different: the cells whose weight changes are cut into lines too.
//!
//! Rows are taken a band at a time, which shares the cost of finding one's place among all the words of a column.

mod square;
mod stencil;
mod verdict;

use bytemuck::Pod;
use num_traits::{AsPrimitive, WrappingAdd, WrappingMul, WrappingSub};

use super::block::OVERRUN;
use super::{Block, Job, Scratch, Word, Work, unpack};
use crate::error::RunError;
use crate::rule::{Counts, Table};
use crate::space::{Pos, State, StateSet};
use stencil::{Stencil, Tap};
use verdict::{Counted, Verdict};

/// Lanes before each row of sums, for the lines that start just outside a row.
const MARGIN: usize = 64;
/// The most rows in a band.
const BAND: usize = OVERRUN;
/// The most taps that the rows of a band have together, unless it has only one.
const TAPS_IN_BAND: usize = 2048;

/// A word of each row of a band. Those past its last row hold anything.
type Column = [u64; BAND];

/// An integer that holds a count.
trait Lane:
    Pod + Ord + WrappingAdd + WrappingSub + WrappingMul + From<u8> + AsPrimitive<usize> + TryFrom<usize>
{
    /// The lowest bits of `value`.
    #[inline(always)]
    fn wrapped(value: i64) -> Self {
        Self::try_from(value as usize & usize::MAX >> (usize::BITS as usize - 8 * size_of::<Self>()))
            .unwrap_or(Self::zeroed())
    }
}

impl Lane for u8 {}
impl Lane for u16 {}
impl Lane for u32 {}

pub struct Sums {
    stencil: Stencil,
    /// The lowest count, which a lane holds as 0.
    lowest: i64,
    /// The most that a lane holds.
    highest: usize,
    /// How many sets of states are counted, or 1 if none is.
    sets: usize,
    shares: Vec<Share>,
    verdict: Verdict,
    /// The radius, if the neighbourhood is a `square` that can do without the stencil.
    square: Option<usize>,
}

/// States whose cells go `times` times into the count of a set. Without weights for states, it is the whole set.
struct Share {
    set: usize,
    members: Membership,
    times: i64,
    /// Whether it is the first of its set.
    is_first: bool,
}

/// A set of states, listed by its members or, if they are fewer, by the others.
struct Membership {
    listed: Vec<State>,
    flip: u64,
}

impl Membership {
    fn new(set: StateSet, states: usize) -> Self {
        let others = StateSet::all(states).without(set);
        let (listed, flip) = if set.iter().count() <= states / 2 { (set, 0) } else { (others, !0) };
        Self { listed: listed.iter().collect(), flip }
    }

    /// Those of the cells from `index` down that are in the set.
    #[inline(always)]
    fn among(&self, block: &Block, index: usize) -> Column {
        let mut members = [self.flip; BAND];
        for &state in &self.listed {
            members
                .iter_mut()
                .zip(in_state(block, index, state))
                .for_each(|(members, cells)| *members ^= cells);
        }
        members
    }
}

/// Those of the cells from `index` down that are in `state`.
#[inline(always)]
fn in_state(block: &Block, index: usize, state: State) -> Column {
    let (layout, mut cells) = (block.layout(), [!0; BAND]);
    for plane in 0..layout.planes {
        let flip = u64::from(state >> plane & 1).wrapping_sub(1);
        let words = &block.words()[plane * layout.plane_stride + index..][..BAND];
        cells.iter_mut().zip(words).for_each(|(cells, bits)| *cells &= bits ^ flip);
    }
    cells
}

/// The latest rows of every sheet of prefix sums, after a row of zeros that stands for all those before the first.
struct Rings {
    /// The lanes from one row to the next.
    pitch: usize,
    rows: usize,
    /// How many rows were summed before this band, and where its first is in each ring.
    done: usize,
    first: usize,
}

impl Rings {
    /// Where a row starts, counted from the band's first.
    #[inline(always)]
    fn start(&self, sheet: usize, row: i64) -> usize {
        let place = self.first as i64 + row;
        let place = if place < 0 { place + self.rows as i64 } else { place } as usize;
        let place = if place >= self.rows { place - self.rows } else { place };
        MARGIN + if row < -(self.done as i64) { 0 } else { (1 + sheet * self.rows + place) * self.pitch }
    }

    /// Lists where each tap gains and loses, row by row, for the first cell of a band. That is at `corner` in the rings.
    fn places<'a>(
        &self,
        taps: &[Tap],
        rows: usize,
        corner: [i64; 2],
        list: &'a mut Vec<usize>,
    ) -> &'a [[usize; 2]] {
        list.resize(2 * rows * taps.len(), 0);
        let places = list.as_chunks_mut().0;
        for (number, tap) in taps.iter().enumerate() {
            for (end, [dx, dy]) in [tap.gained, tap.lost].into_iter().enumerate() {
                let (top, shift) = (corner[1] + dy, (corner[0] + dx) as isize);
                // The rows before the first are all the row of zeros, and the others follow one another round the ring.
                let unsummed = (-(self.done as i64) - top).clamp(0, rows as i64) as usize;
                let ring = MARGIN + (1 + tap.sheet * self.rows) * self.pitch;
                let (mut start, past) =
                    (self.start(tap.sheet, top + unsummed as i64), ring + self.rows * self.pitch);
                let mut place = number;
                for _ in 0..unsummed {
                    (places[place][end], place) = (MARGIN.wrapping_add_signed(shift), place + taps.len());
                }
                while place < places.len() {
                    (places[place][end], place) = (start.wrapping_add_signed(shift), place + taps.len());
                    start = if start + self.pitch == past { ring } else { start + self.pitch };
                }
            }
        }
        places
    }
}

impl Sums {
    pub fn new(table: &Table, counts: &Counts) -> Self {
        let (neighbourhood, sets) = (counts.neighbourhood, counts.sets());
        let stencil = Stencil::new(neighbourhood);
        let mut shares = Vec::<Share>::new();
        for (set, states) in sets.iter().enumerate() {
            // One share for each bit of the states' weights.
            for times in [1, 2, 4, 8] {
                let has_bit = |&state: &State| neighbourhood.state_weight(state) & times != 0;
                let members: StateSet = states.iter().filter(has_bit).collect();
                if !members.is_empty() {
                    let is_first = shares.last().is_none_or(|last| last.set != set);
                    shares.push(Share {
                        set,
                        members: Membership::new(members, table.states),
                        times,
                        is_first,
                    });
                }
            }
        }
        let own = |state: State| stencil.centre * neighbourhood.state_weight(state) as usize;
        let own: Vec<usize> = StateSet::all(table.states).iter().map(own).collect();
        Self {
            lowest: if neighbourhood.is_weighted() { *neighbourhood.counts().start() } else { 0 },
            highest: counts.size + own.iter().max().unwrap_or(&0),
            sets: sets.len().max(1),
            square: square::radius_of(neighbourhood).filter(|_| shares.len() == 1 && sets.len() == 1),
            shares,
            verdict: Verdict::new(table, counts, &own),
            stencil,
        }
    }

    pub fn cost(&self) -> u64 {
        let lane = self.highest.max(1).ilog2() as usize / 8 + 1;
        let counting =
            self.shares.len() * (24 * self.stencil.sheets.len() + 6 * lane * self.stencil.taps.len());
        counting as u64 + self.verdict.cost()
    }

    #[inline(always)]
    fn sweep<W: Word, T: Lane>(&self, work: Work) -> Result<(), RunError> {
        if let Some(radius) = self.square.filter(|_| square::suits::<W, T>()) {
            return square::sweep::<W, T>(radius, &self.shares[0].members, &self.verdict, work);
        }
        let Work { from, to, context, scratch: Scratch { words, offsets, .. } } = work;
        let (layout, Stencil { sheets, taps, .. }) = (from.layout(), &self.stencil);
        let ([side, above, _], height) = (layout.halo.map(|halo| halo as i64), layout.size[1] as i64);
        let inner = to.columns.clone().count();
        let outer = inner + 2 * side as usize;
        let band = (TAPS_IN_BAND / taps.len().max(1)).clamp(1, BAND.min(layout.size[1] + 2 * above as usize));
        let mut rings =
            Rings { pitch: 64 * outer + MARGIN, rows: 2 * above as usize + 2 + band, done: 0, first: 0 };
        let per_share = (1 + sheets.len() * rings.rows) * rings.pitch + MARGIN;
        let lanes = 64 * (self.sets * BAND + self.shares.len() * inner) + self.shares.len() * per_share;
        let length = lanes * size_of::<T>() / 8 + outer * BAND;
        if words.len() < length {
            context.limits.reserve(8 * length as u128, || msg!("common-the-world"))?;
        }
        let (members, lanes) = words.at_least(length).split_at_mut(outer * BAND);
        let (members, lanes) = (members.as_chunks_mut().0, bytemuck::cast_slice_mut::<_, T>(lanes));
        let (all_sums, lanes) = lanes.split_at_mut(self.shares.len() * per_share);
        // The counts of one column of the band for each set, and those of the row above it for each share and column.
        let (counts, totals) = lanes.as_chunks_mut::<64>().0.split_at_mut(self.sets * BAND);
        let none = [T::wrapped(-self.lowest); 64];
        if self.shares.iter().filter(|share| share.is_first).count() < self.sets {
            counts.fill(none);
        }
        // In 1D a column is one word, so a band is made of so many columns side by side.
        let abreast = if layout.column_stride == 1 { BAND } else { 1 };
        let is_plain = taps.iter().all(|tap| tap.times == [1, 1]);

        for z in 0..layout.size[2] as i64 {
            for (number, share) in self.shares.iter().enumerate() {
                totals[number * inner..][..inner].fill(if share.is_first { none } else { [T::zeroed(); 64] });
                all_sums[number * per_share..][..rings.pitch + MARGIN].fill(T::zeroed());
            }
            // The neighbourhoods start wholly above the halo, where they count nothing.
            let mut y = -2 * above;
            (rings.done, rings.first) = (0, 0);
            while y < height {
                context.limits.interrupt.check()?;
                let rows = band.min((height - y) as usize);
                let in_halo = rows.min((-y).max(0) as usize);
                for (number, share) in self.shares.iter().enumerate() {
                    let sums = &mut all_sums[number * per_share..][..per_share];
                    for (number, sheet) in sheets.iter().enumerate() {
                        let first = layout.index(to.columns.start - side, y + above, z + sheet.dz);
                        for (index, members) in
                            (first..).step_by(abreast * layout.column_stride).zip(members.chunks_mut(abreast))
                        {
                            members[0] = share.members.among(from, index);
                            (1..members.len()).for_each(|column| members[column][0] = members[0][column]);
                        }
                        sum_band::<W, T>(members, rows, (number, sheet.way), &rings, sums);
                    }
                }
                let places = rings.places(taps, rows, [64 * side, -above], offsets);
                for column in 0..inner {
                    let before = column & (abreast - 1);
                    for (number, share) in self.shares.iter().enumerate() {
                        let sums = &all_sums[number * per_share + 64 * column..];
                        let (total, counts) = (
                            &mut totals[number * inner + column],
                            &mut counts[share.set * BAND + before..][..rows],
                        );
                        if is_plain && share.times == 1 && share.is_first {
                            count_down(total, sums, places, taps.len(), counts, true, |_, _| None);
                        } else {
                            let times = |row: usize, tap: usize| {
                                let odd = ((context.corner.y + y) as usize ^ row) & 1;
                                let times = [odd, 1 - odd].map(|x| share.times * taps[tap].times[x]);
                                (times != [1, 1]).then(|| times.map(T::wrapped))
                            };
                            count_down(total, sums, places, taps.len(), counts, share.is_first, times);
                        }
                    }
                    if in_halo < rows && (before + 1 == abreast || column + 1 == inner) {
                        let (column, y) = (to.columns.start + (column - before) as i64, y.max(0));
                        let counted = Counted {
                            block: from,
                            index: layout.index(column, y, z),
                            words: before + rows - in_halo,
                            counts: &counts[in_halo..],
                            first: context.corner + Pos::new(64 * column, y, z),
                            pitch: if abreast == 1 { [0, 1] } else { [64, 0] },
                            key: context.key,
                        };
                        self.verdict.apply::<W, T>(&counted, to);
                    }
                }
                (y, rings.done, rings.first) =
                    (y + rows as i64, rings.done + rows, (rings.first + rows) % rings.rows);
            }
        }
        Ok(())
    }
}

/// Adds the first `rows` of `cells` to the sheet of that number, which is summed that way.
#[inline(always)]
fn sum_band<W: Word, T: Lane>(
    cells: &[Column],
    rows: usize,
    (sheet, way): (usize, [i64; 2]),
    rings: &Rings,
    sums: &mut [T],
) {
    for row in 0..rows.min(BAND) {
        let new = rings.start(sheet, row as i64);
        if way[1] == 0 {
            sums[new - 1] = T::zeroed();
            sum_level::<W, T>(cells, row, &mut sums[new..]);
        } else {
            let old = rings.start(sheet, row as i64 - 1).wrapping_add_signed(-way[0] as isize);
            sum_down::<W, T>(cells, row, sums, [old, new]);
        }
    }
}

/// Writes the running count of a row of cells: within each word, and then along the row.
#[inline(always)]
fn sum_level<W: Word, T: Lane>(cells: &[Column], row: usize, sums: &mut [T]) {
    let mut before = T::zeroed();
    for (sums, column) in sums.as_chunks_mut::<64>().0.iter_mut().zip(cells) {
        let bits = column[row];
        if bits == 0 {
            *sums = [before; 64];
        } else if let Ok(bytes) = <&mut [u8; 64]>::try_from(bytemuck::cast_slice_mut::<T, u8>(sums)) {
            *bytes = W::running_counts(bits, before.as_() as u8);
        } else {
            // Left to see through it, the compiler takes the bytes one by one.
            let counts = std::hint::black_box(W::running_counts(bits, 0));
            for (sum, &count) in sums.iter_mut().zip(&counts) {
                *sum = before.wrapping_add(&count.into());
            }
        }
        before = before.wrapping_add(&(bits.count_ones() as u8).into());
    }
}

/// Writes from `new` on the sums from `old` on, each with its cell added.
#[inline(always)]
fn sum_down<W: Word, T: Lane>(cells: &[Column], row: usize, sums: &mut [T], [mut old, mut new]: [usize; 2]) {
    for column in cells {
        let mut word = [T::zeroed(); 64];
        for ((sum, above), cell) in word.iter_mut().zip(&sums[old..][..64]).zip(unpack::<W>(&[column[row]])) {
            *sum = above.wrapping_add(&cell.into());
        }
        sums[new..][..64].copy_from_slice(&word);
        (old, new) = (old + 64, new + 64);
    }
}

/// Takes the `total` of one column down the rows of a band, and writes it to their `counts`, or else adds it. Each row has so
/// many `taps`, which gain the sums at one place and lose those at another, perhaps some `times`: in even lanes, and in odd ones.
#[inline(always)]
fn count_down<T: Lane>(
    total: &mut [T; 64],
    sums: &[T],
    mut places: &[[usize; 2]],
    taps: usize,
    counts: &mut [[T; 64]],
    writes: bool,
    times: impl Fn(usize, usize) -> Option<[T; 2]>,
) {
    let (mut running, last) = (*total, sums.len() - 64);
    assert!(last < sums.len());
    for (row, counts) in counts.iter_mut().enumerate() {
        let own;
        (own, places) = places.split_at(taps);
        for (tap, &[gained, lost]) in own.iter().enumerate() {
            assert!(gained <= last && lost <= last);
            let (gained, lost) = (&sums[gained..][..64], &sums[lost..][..64]);
            if let Some(times) = times(row, tap) {
                for (x, times) in [times; 32].as_flattened().iter().enumerate() {
                    running[x] =
                        running[x].wrapping_add(&gained[x].wrapping_sub(&lost[x]).wrapping_mul(times));
                }
            } else {
                for x in 0..64 {
                    running[x] = running[x].wrapping_add(&gained[x].wrapping_sub(&lost[x]));
                }
            }
        }
        if writes {
            *counts = running;
        } else {
            counts.iter_mut().zip(&running).for_each(|(all, own)| *all = all.wrapping_add(own));
        }
    }
    *total = running;
}

impl Job for (&Sums, Work<'_, '_>) {
    type Output = Result<(), RunError>;

    #[inline(always)]
    fn run<W: Word>(self) -> Self::Output {
        let (sums, work) = self;
        match sums.highest {
            ..0x100 => sums.sweep::<W, u8>(work),
            0x100..0x1_0000 => sums.sweep::<W, u16>(work),
            _ => sums.sweep::<W, u32>(work),
        }
    }
}
