//! Gives cells the next state that their case settles, a word of them at a time, and lists the others.

use super::cases::{Cases, OPEN, UNSEEN, bit_of_coin};
use super::columns::{Lane, Run};
use super::patch::Segment;
use crate::kernel::{Job, Word};
use crate::lanes::{LANES, list_bits};
use crate::prefetch::prefetch;
use crate::random::Key;
use crate::space::State;

/// Up to this many, comparing vectors of cells with each case is quicker than a lookup for each cell.
const FEW_CASES: usize = 24;

/// Words whose coins are tossed together, each in a lane. Across two cache lines, they would be slow to read back.
#[repr(C, align(64))]
struct Waiting {
    /// The case of each cell, and the high byte of its glance.
    numbers: [[u16; 64]; LANES],
    bits: [[u8; 64]; LANES],
    /// Along each axis, where each word starts.
    starts: [[i64; LANES]; 3],
    masks: [u64; LANES],
    first_lanes: [usize; LANES],
    count: usize,
    /// For each coin, the cells that win it.
    won: Vec<[u64; LANES]>,
}

/// Fills `next`, which goes on for a word past the run. The cells that are left `open` keep their old state.
pub struct Settling<'a, 'r, 'c> {
    pub run: &'a mut Run<'r>,
    pub cases: &'a mut Cases<'c>,
    pub key: Key,
    pub open: &'a mut Vec<Lane>,
    pub next: &'a mut [State],
}

impl Job for Settling<'_, '_, '_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<W: Word>(self) -> Option<()> {
        let Self { run, cases, key, open, next } = self;
        cases.counts.iter().try_for_each(|&(set, _)| run.counts_of(set).map(drop))?;
        run.patch()?;
        let counts = cases.counts.iter().map(|&(set, weight)| Some((run.known_counts(set)?, weight)));
        let (counts, patch) = (counts.collect::<Option<Vec<_>>>()?, run.known_patch()?);
        let mut telling = those_telling(&cases.glances);
        let mut waiting = Waiting::new();
        for segment in &run.segments {
            let listed = open.len();
            for word in segment.words() {
                let (first, mut numbers) = (word.lanes.start, [0; 64]);
                for &(offset, weight) in &cases.directions {
                    add(&mut numbers, patch.word(word.start + offset), weight);
                }
                for &(counts, weight) in &counts {
                    add(&mut numbers, counts[first..].first_chunk()?, weight);
                }
                let slot = waiting.count % LANES;
                waiting.numbers[slot] = numbers;
                let glances = match telling {
                    Some(telling) => compare(&numbers, &cases.glances, telling),
                    None => look_up(&waiting.numbers[slot][..word.lanes.len()], &cases.glances),
                };
                let (states, mut bits) = (next[first..].first_chunk_mut::<64>()?, [0; 64]);
                for place in 0..64 {
                    [states[place], bits[place]] = glances[place].to_le_bytes();
                }
                waiting.bits[slot] = bits;
                let (mut unseen, mut are_open) =
                    (W::collect(&bits, UNSEEN) & word.mask(), W::collect(&bits, OPEN));
                while unseen != 0 {
                    let place = unseen.trailing_zeros() as usize;
                    let case = waiting.numbers[slot][place].into();
                    are_open |= u64::from(cases.verdict(case, &run.plain).is_open()) << place;
                    [states[place], waiting.bits[slot][place]] = cases.glances[case].to_le_bytes();
                    (unseen, telling) = (unseen & (unseen - 1), those_telling(&cases.glances));
                }
                if !cases.open_states.is_empty() {
                    list_bits(are_open & word.mask(), |place| (first as u32 + place) as Lane, open);
                }
                if cases.tosses > 0 && waiting.add(&word) == LANES {
                    waiting.toss::<W>(cases, key, next);
                }
            }
            // The open cells are too far apart for the processor to foresee.
            for &field in &cases.fields {
                let values = &run.plain.state.layers.fields[field].values[run.first_index()..];
                open[listed..].iter().for_each(|&lane| prefetch(values, lane.into()));
            }
        }
        waiting.toss::<W>(cases, key, next);
        Some(())
    }
}

#[inline(always)]
fn add(numbers: &mut [u16; 64], digits: &[u8; 64], weight: usize) {
    for place in 0..64 {
        // Past the end of a row, the digits may be anything.
        numbers[place] = numbers[place].wrapping_add(u16::from(digits[place]).wrapping_mul(weight as u16));
    }
}

/// If the cases are few, a bit for each whose glance is not 0. In most rules, most cases leave a cell in state 0.
fn those_telling(known: &[u16]) -> Option<u32> {
    (known.len() <= FEW_CASES)
        .then(|| known.iter().rev().fold(0, |bits, &glance| bits << 1 | u32::from(glance != 0)))
}

#[inline(always)]
fn compare(numbers: &[u16; 64], known: &[u16], mut telling: u32) -> [u16; 64] {
    let mut glances = [0; 64];
    while telling != 0 {
        let case = telling.trailing_zeros() as u16;
        let glance = known[usize::from(case)];
        for place in 0..64 {
            glances[place] = if numbers[place] == case { glance } else { glances[place] };
        }
        telling &= telling - 1;
    }
    glances
}

#[inline(always)]
fn look_up(numbers: &[u16], known: &[u16]) -> [u16; 64] {
    let mut glances = [0; 64];
    glances.iter_mut().zip(numbers).for_each(|(glance, &number)| *glance = known[usize::from(number)]);
    glances
}

impl Waiting {
    #[inline(always)]
    fn new() -> Self {
        Self {
            numbers: [[0; 64]; LANES],
            bits: [[0; 64]; LANES],
            starts: [[0; LANES]; 3],
            masks: [0; LANES],
            first_lanes: [0; LANES],
            count: 0,
            won: Vec::new(),
        }
    }

    /// Keeps the word whose cases were last written, and gives the number that now wait.
    #[inline(always)]
    fn add(&mut self, word: &Segment) -> usize {
        let slot = self.count % LANES;
        self.starts.iter_mut().zip(word.start.axes()).for_each(|(starts, at)| starts[slot] = at);
        (self.masks[slot], self.first_lanes[slot], self.count) = (word.mask(), word.lanes.start, slot + 1);
        self.count
    }

    /// Only a cell that wins a coin need look at its case.
    #[inline(always)]
    fn toss<W: Word>(&mut self, cases: &Cases, key: Key, next: &mut [State]) {
        let ([xs, ys, zs], count) = (&self.starts, std::mem::take(&mut self.count).min(LANES));
        if count == 0 {
            return;
        }
        self.won.resize(cases.coins.len(), [0; LANES]);
        for (number, (&(line, coin), won)) in cases.coins.iter().zip(&mut self.won).enumerate().skip(1) {
            *won = [0; LANES];
            for slot in 0..count {
                won[slot] =
                    (W::collect(&self.bits[slot], bit_of_coin(number)) & self.masks[slot]) << (xs[slot] & 63);
            }
            if *won != [0; LANES] {
                *won = coin.toss_words(key.with(line), |slot| [xs[slot] >> 6, ys[slot], zs[slot]], *won);
            }
        }
        for slot in 0..count {
            let skipped = (xs[slot] & 63) as usize;
            let mut winners = self.won.iter().fold(0, |winners, won| winners | won[slot]);
            while winners != 0 {
                let bit = winners.trailing_zeros() as usize;
                let (cell, wins) = (bit - skipped, |coin: usize| self.won[coin][slot] >> bit & 1 == 1);
                let verdict = cases.known(self.numbers[slot][cell].into());
                next[self.first_lanes[slot] + cell] = verdict.outcome(cases.tosses, wins);
                winners &= winners - 1;
            }
        }
    }
}
