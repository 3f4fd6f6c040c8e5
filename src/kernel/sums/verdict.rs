//! From the counts of some cells to their next states.

use super::{BAND, Lane, in_state};
use crate::kernel::{Block, Part, Word, unpack};
use crate::random::Key;
use crate::rule::{Counts, IMPOSSIBLE, Outcome, Table};
use crate::space::{Pos, State};

/// Up to this many ranges, comparing vectors of counts is quicker than a lookup for each cell.
const MOST_RANGES: usize = 40;

pub enum Verdict {
    /// Cells in none of the ranges go to state 0.
    Ranges(Vec<Range>),
    Lookups(Lookups),
}

/// The entries of every case in one array. A cell's is at its case's start, plus each digit's count times its weight.
pub struct Lookups {
    /// By the state of the centre. They allow for the centre being in the counts, so they may wrap round.
    starts: Box<[u32; 256]>,
    /// For each digit, and each state of the centre, the set counted and its weight.
    digits: Vec<[(u32, u32); 256]>,
    entries: Vec<u32>,
    /// What the entries stand for; `None` if they are all states.
    outcomes: Option<Vec<Outcome>>,
}

/// Cells in state `centre` become `next` if their count is in the range.
pub struct Range {
    centre: State,
    /// The set counted, the lowest count with the centre's own, and how much higher it may be.
    counted: Option<(usize, usize, usize)>,
    next: State,
}

/// So many `words` from `index` in a block, with their counts, which include the centre.
pub struct Counted<'a, T> {
    pub block: &'a Block,
    pub index: usize,
    pub words: usize,
    /// The counts of each set start [`BAND`] words after those of the one before.
    pub counts: &'a [[T; 64]],
    pub first: Pos,
    /// The x and y from one word to the next.
    pub pitch: [i64; 2],
    pub key: Key,
}

impl Verdict {
    /// `own` is what a centre in each state adds to the count of a set that holds it.
    pub fn new(table: &Table, counts: &Counts, own: &[usize]) -> Self {
        let ranges = ranges(counts, own).filter(|_| !table.has_chance());
        ranges.map_or_else(|| Self::Lookups(Lookups::new(table, counts, own)), Self::Ranges)
    }

    pub fn cost(&self) -> u64 {
        match self {
            Self::Ranges(ranges) => 8 + 10 * ranges.len() as u64,
            Self::Lookups(lookups) => {
                200 + 120 * lookups.digits.len() as u64 + 1000 * u64::from(lookups.outcomes.is_some())
            }
        }
    }

    #[inline(always)]
    pub(super) fn apply<W: Word, T: Lane>(&self, cells: &Counted<T>, to: &mut Part) {
        let ranges = match self {
            Self::Ranges(ranges) => ranges,
            Self::Lookups(lookups) => return lookups.apply::<W, T>(cells, to),
        };
        let (planes, at, rows) = (cells.block.layout().planes, cells.index - to.start, cells.words.min(BAND));
        let mut written = 0u8;
        for &Range { centre, counted, next } in ranges {
            let mut chosen = in_state(cells.block, cells.index, centre);
            if chosen.iter().fold(0, |any, cells| any | cells) == 0 {
                continue;
            }
            if let Some((set, low, more)) = counted {
                let (low, more, mut in_range) = (T::wrapped(low as i64), T::wrapped(more as i64), [0; BAND]);
                for (bits, counts) in in_range.iter_mut().zip(&cells.counts[set * BAND..][..rows]) {
                    let mut inside = [0; 64];
                    for (inside, count) in inside.iter_mut().zip(counts) {
                        *inside = if count.wrapping_sub(&low) <= more { 0xff } else { 0 };
                    }
                    *bits = W::collect(&inside, 7);
                }
                chosen.iter_mut().zip(in_range).for_each(|(chosen, in_range)| *chosen &= in_range);
            }
            let mut planes = next;
            while planes != 0 {
                let plane = planes.trailing_zeros() as usize;
                let kept = u64::from(written >> plane & 1).wrapping_neg();
                for (bits, chosen) in to.planes[plane][at..at + rows].iter_mut().zip(&chosen) {
                    *bits = *bits & kept | chosen;
                }
                (written, planes) = (written | 1 << plane, planes & (planes - 1));
            }
        }
        for plane in (0..planes).filter(|plane| written >> plane & 1 == 0) {
            to.planes[plane][at..at + rows].fill(0);
        }
    }
}

impl Lookups {
    fn new(table: &Table, counts: &Counts, own: &[usize]) -> Self {
        let (sets, outcomes) = (counts.sets(), table.has_chance().then(|| table.outcomes.clone()));
        let mut lookups =
            Self { starts: Box::new([0; 256]), digits: Vec::new(), entries: Vec::new(), outcomes };
        for (centre, case) in counts.cases.iter().enumerate() {
            let mut start = lookups.entries.len() as u32;
            lookups.entries.extend(&case.entries);
            lookups.digits.resize(lookups.digits.len().max(case.counted.len()), [(0, 0); 256]);
            for (digit, set) in case.counted.iter().enumerate() {
                let weight = (counts.size as u32 + 1).pow(digit as u32);
                lookups.digits[digit][centre] = (sets.partition_point(|other| other < set) as u32, weight);
                start = start
                    .wrapping_sub(weight * own[centre] as u32 * u32::from(set.contains(centre as State)));
            }
            lookups.starts[centre] = start;
        }
        lookups
    }

    #[inline(always)]
    fn apply<W: Word, T: Lane>(&self, counted: &Counted<T>, to: &mut Part) {
        let (planes, entries) = (counted.block.layout().planes, &self.entries[..]);
        for row in 0..counted.words {
            let [dx, dy] = counted.pitch.map(|pitch| pitch * row as i64);
            let stack = counted.block.stack(counted.index + row, !0);
            let (mut cells, mut indices) = (unpack::<W>(&stack[..planes]), [0; 64]);
            indices.iter_mut().zip(&cells).for_each(|(index, &cell)| *index = self.starts[usize::from(cell)]);
            for digit in &self.digits {
                for ((index, &cell), x) in indices.iter_mut().zip(&cells).zip(0..64) {
                    let (set, weight) = digit[usize::from(cell)];
                    *index = index
                        .wrapping_add(weight * counted.counts[set as usize * BAND + row][x].as_() as u32);
                }
            }
            for ((cell, &index), x) in cells.iter_mut().zip(&indices).zip(0..) {
                let entry = entries[index as usize];
                *cell = match &self.outcomes {
                    None => entry as State,
                    Some(outcomes) => {
                        outcomes[entry as usize].draw(counted.key, counted.first + Pos::new(dx + x, dy, 0))
                    }
                };
            }
            for plane in 0..planes {
                to.planes[plane][counted.index + row - to.start] = W::collect(&cells, plane);
            }
        }
    }
}

fn ranges(counts: &Counts, own: &[usize]) -> Option<Vec<Range>> {
    let (mut ranges, sets) = (Vec::new(), counts.sets());
    for (case, centre) in counts.cases.iter().zip(0..=State::MAX) {
        (case.counted.len() <= 1).then_some(())?;
        let set = case.counted.first();
        let mut low = own[usize::from(centre)] * usize::from(set.is_some_and(|set| set.contains(centre)));
        for run in case.entries.chunk_by(|a, b| a == b) {
            if run[0] != 0 && run[0] != IMPOSSIBLE {
                let counted = set.map(|set| (sets.partition_point(|other| other < set), low, run.len() - 1));
                ranges.push(Range { centre, counted, next: run[0] as State });
            }
            low += run.len();
        }
    }
    (ranges.len() <= MOST_RANGES).then_some(ranges)
}
