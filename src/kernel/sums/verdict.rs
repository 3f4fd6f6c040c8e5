//! From a row of counts to the row's next states.

use super::{Lane, Row};
use crate::kernel::{Plain, Word};
use crate::random::Key;
use crate::rule::{Counts, IMPOSSIBLE, Outcome, Table};
use crate::space::{Pos, State, StateSet};

/// Up to this many ranges, comparing vectors of counts is quicker than a lookup for each cell.
const MOST_RANGES: usize = 32;

pub enum Verdict {
    /// Cells in none of the ranges go to state 0.
    Ranges(Vec<Range>),
    Lookups {
        cases: Vec<Case>,
        base: usize,
        outcomes: Vec<Outcome>,
    },
}

/// Cells in state `centre` become `next` if their count is in the range.
pub struct Range {
    centre: State,
    /// The set counted, the lowest count with the centre's own, and how much higher it may be.
    counted: Option<(usize, usize, usize)>,
    next: State,
}

pub struct Case {
    /// The sets counted, highest digit first, each with 1 if the centre is in it.
    counted: Vec<(usize, usize)>,
    entries: Vec<u32>,
}

/// A row of cells with their counts, which include the centre.
pub struct Counted<'a, T> {
    pub centre: &'a Row<'a>,
    /// The counts of each set start `per_set` after those of the one before.
    pub lanes: &'a [T],
    pub per_set: usize,
    pub first: Pos,
    pub key: Key,
}

impl Verdict {
    pub fn new(table: &Table, counts: &Counts) -> Self {
        let sets = counts.sets();
        let cases = counts.cases.iter().enumerate().map(|(state, case)| {
            let digit = |set: &StateSet| {
                (sets.partition_point(|other| other < set), set.contains(state as State).into())
            };
            Case { counted: case.counted.iter().rev().map(digit).collect(), entries: case.entries.clone() }
        });
        let cases: Vec<Case> = cases.collect();
        match ranges(&cases).filter(|_| !table.has_chance()) {
            Some(ranges) => Self::Ranges(ranges),
            None => Self::Lookups { cases, base: counts.size + 1, outcomes: table.outcomes.clone() },
        }
    }

    pub fn cost(&self) -> u64 {
        match self {
            Self::Ranges(ranges) => 8 + 10 * ranges.len() as u64,
            Self::Lookups { outcomes, cases, .. } => 500 + 1000 * u64::from(outcomes.len() > cases.len()),
        }
    }

    /// `cells` is room for one plane of the row.
    #[inline(always)]
    pub(super) fn apply<W: Word, T: Lane>(&self, row: &Counted<T>, cells: &mut [u64], next: &mut Row) {
        let ranges = match self {
            Self::Ranges(ranges) => ranges,
            Self::Lookups { cases, base, outcomes } => return look_up(cases, *base, outcomes, row, next),
        };
        next.words.fill(0);
        for range in ranges {
            row.centre.find(range.centre, cells);
            if let Some((set, low, more)) = range.counted {
                let [low, more] = [low, more].map(|bound| T::try_from(bound).unwrap_or(T::zeroed()));
                for (cells, counts) in
                    cells.iter_mut().zip(row.lanes[set * row.per_set..].as_chunks::<64>().0)
                {
                    let mut inside = [0; 64];
                    for (inside, count) in inside.iter_mut().zip(counts) {
                        *inside = if count.wrapping_sub(&low) <= more { 0xff } else { 0 };
                    }
                    *cells &= W::collect(&inside, 7);
                }
            }
            let mut planes = range.next;
            while planes != 0 {
                let words = &mut next.words[planes.trailing_zeros() as usize * next.length..];
                words.iter_mut().zip(&*cells).for_each(|(bits, cells)| *bits |= cells);
                planes &= planes - 1;
            }
        }
    }
}

#[inline(never)]
fn look_up<T: Lane>(cases: &[Case], base: usize, outcomes: &[Outcome], row: &Counted<T>, next: &mut Row) {
    for column in 0..next.length {
        let mut cells = [0; 64];
        for (plane, words) in row.centre.words.chunks(next.length).enumerate() {
            Plain::spread(words[column], plane, &mut cells);
        }
        for (cell, x) in cells.iter_mut().zip(64 * column..) {
            let case = &cases[usize::from(*cell)];
            let digits = case.counted.iter().map(|&(set, own)| row.lanes[set * row.per_set + x].as_() - own);
            let entry = case.entries[digits.fold(0, |index, digit| index * base + digit)] as usize;
            let by_chance = || outcomes[entry].draw(row.key, row.first + Pos::new(x as i64, 0, 0));
            *cell = if entry < cases.len() { entry as State } else { by_chance() };
        }
        for (plane, words) in next.words.chunks_mut(next.length).enumerate() {
            words[column] = Plain::collect(&cells, plane);
        }
    }
}

fn ranges(cases: &[Case]) -> Option<Vec<Range>> {
    let mut ranges = Vec::new();
    for (centre, case) in cases.iter().enumerate() {
        (case.counted.len() <= 1).then_some(())?;
        let mut low = 0;
        for run in case.entries.chunk_by(|a, b| a == b) {
            if run[0] != 0 && run[0] != IMPOSSIBLE {
                let counted = case.counted.first().map(|&(set, own)| (set, low + own, run.len() - 1));
                ranges.push(Range { centre: centre as State, counted, next: run[0] as State });
            }
            low += run.len();
        }
    }
    (ranges.len() <= MOST_RANGES).then_some(ranges)
}
