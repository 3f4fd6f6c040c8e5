//! Steps cells by looking each one up in the rule's tree.
//!
//! A run of words is unpacked to a byte a cell, once for each column and layer that the rule reads, so that
//! every input of 64 cells is 64 bytes in a row. As many inputs as fit 16 bits are then joined into an index by
//! vector arithmetic, and one lookup skips that many levels of the tree: all five, for Langton's loop. Each
//! further level is one more lookup, done for all 64 cells before the next so that the loads overlap.
//!
//! Most of a pattern is empty space, or states that stay as they are when no other is near. Cells that see only those take no
//! lookup, and where few are left they are listed, and go through the levels together.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Job, Layout, Scratch, Word, Work, planes_for};
use crate::error::RunError;
use crate::rule::{Outcome, Rule, Table, Tree};
use crate::space::{Pos, State};

/// The words unpacked at a time.
const RUN: usize = 32;
/// With more cells than this to look up in a word, it is quicker to look up all 64.
const MOST_LISTED: usize = 40;
/// Only the lowest bits of a state are tried as calm ones, which bounds the search.
const MOST_CALM_BITS: usize = 4;
/// The answers that an [`OutcomeCache`] remembers.
const MOST_KNOWN: usize = 1 << 16;

pub struct Lookup {
    inputs: Vec<Pos>,
    /// The distinct x and z of the inputs.
    columns: Vec<(i64, i64)>,
    finder: Finder,
    /// What the numbers found stand for; `None` if they are all states.
    outcomes: Option<Vec<Outcome>>,
}

enum Finder {
    Tables(Tables),
    /// The tree would be too large, so each cell asks the definition. The first input is the centre.
    Definition(OutcomeCache),
}

/// Both arrays have a power of two of entries, so that a mask replaces the check of an index.
struct Tables {
    states: u16,
    /// How many inputs index `first`, the first as the highest digit.
    joined: usize,
    /// Where each index leads in `children`, or after the last input its outcome.
    first: Vec<u32>,
    /// The tree, with nodes numbered by the place of their first child.
    children: Vec<u32>,
    /// The outcome for a cell whose inputs are all 0.
    empty: u32,
    /// A cell keeps its state if no input has any of these bits.
    restless: State,
    /// Which input is the cell itself.
    centre: Option<usize>,
}

/// The bits of a state, but for as many as can be left out while a cell that sees none of the others keeps its state.
fn restless_bits(tree: &Tree, states: usize, centre: usize) -> State {
    let root = (tree.children.len() / states - 1) as u32;
    let are_calm = |restless: State| {
        let calm = || (0..states).filter(move |state| state & usize::from(restless) == 0);
        calm().all(|own| {
            let outcomes = (0..tree.inputs.len()).fold(vec![root], |nodes, input| {
                let seen = || calm().filter(move |&state| input != centre || state == own);
                let children =
                    |node: u32| seen().map(move |state| tree.children[node as usize * states + state]);
                let mut nodes: Vec<_> = nodes.into_iter().flat_map(children).collect();
                nodes.sort_unstable();
                nodes.dedup();
                nodes
            });
            outcomes == [own as u32]
        })
    };
    let bits = (0..planes_for(states).min(MOST_CALM_BITS)).map(|bit| 1 << bit);
    bits.fold(!0, |restless, bit: State| if are_calm(restless & !bit) { restless & !bit } else { restless })
}

impl Tables {
    fn new(tree: &Tree, states: usize, has_chance: bool) -> Self {
        let mut children = tree.children.clone();
        let root = (children.len() - states) as u32;
        for node in tree.levels(states).into_iter().rev().skip(1).flatten() {
            children[node * states..][..states].iter_mut().for_each(|child| *child *= states as u32);
        }
        let (mut first, mut joined) = (vec![root], 0);
        while joined < tree.inputs.len() && first.len() * states <= 1 << 16 {
            let mut next = Vec::with_capacity((first.len() * states).next_power_of_two());
            first.iter().for_each(|&node| next.extend_from_slice(&children[node as usize..][..states]));
            (first, joined) = (next, joined + 1);
        }
        let empty = tree.inputs.iter().fold(root, |node, _| children[node as usize]);
        first.resize(first.len().next_power_of_two(), 0);
        children.resize(children.len().next_power_of_two(), 0);
        let centre = tree.inputs.iter().position(|&input| input == Pos::ORIGIN);
        let restless =
            centre.filter(|_| !has_chance).map_or(!0, |centre| restless_bits(tree, states, centre));
        Self { states: states as u16, joined, first, children, empty, restless, centre }
    }

    /// Which of the 64 cells whose inputs start at `offsets` in `cells` see a restless state.
    #[inline(always)]
    fn stirred<W: Word>(&self, cells: &[State], offsets: &[usize]) -> u64 {
        let mut seen = [0; 64];
        for &offset in offsets {
            seen.iter_mut().zip(&cells[offset..][..64]).for_each(|(any, state)| *any |= state);
        }
        seen.iter_mut().for_each(|any| *any = if *any & self.restless == 0 { 0 } else { 0xff });
        W::collect(&seen, 7)
    }

    /// The index into `first` of each of those cells.
    #[inline(always)]
    fn join(&self, cells: &[State], offsets: &[usize]) -> [u16; 64] {
        let mut index = [0u16; 64];
        for &offset in &offsets[..self.joined] {
            for (index, &state) in index.iter_mut().zip(&cells[offset..][..64]) {
                *index = index.wrapping_mul(self.states).wrapping_add(state.into());
            }
        }
        index
    }

    /// Writes the next states of groups of 64 cells, under a rule without chance. `listed` is room for the place and the node of
    /// each cell.
    #[inline(always)]
    fn next<W: Word>(
        &self,
        cells: &[State],
        offsets: &[usize],
        listed: &mut Vec<[u32; 2]>,
        next: &mut [[State; 64]],
    ) {
        let (first, children, mut count) = (&self.first[..], &self.children[..], 0);
        assert!(!first.is_empty() && !children.is_empty());
        listed.resize(listed.len().max(MOST_LISTED * next.len()), [0; 2]);
        let is_one_lookup = self.joined == offsets.len();
        let (most_listed, mut found) = (if is_one_lookup { MOST_LISTED / 4 } else { MOST_LISTED }, [0; 64]);
        for (group, next) in next.iter_mut().enumerate() {
            let cells = &cells[64 * group..];
            let own = self.centre.and_then(|centre| cells[offsets[centre]..].first_chunk());
            // If empty space does not stay empty, no other state is calm.
            *next = own.filter(|_| self.empty == 0).copied().unwrap_or([self.empty as State; 64]);
            let mut stirred = self.stirred::<W>(cells, offsets);
            if stirred == 0 {
                continue;
            }
            let index = self.join(cells, offsets);
            let many = stirred.count_ones() as usize;
            if many <= most_listed {
                for cell in &mut listed[count..count + many] {
                    let x = stirred.trailing_zeros() as usize % 64;
                    *cell = [(64 * group + x) as u32, first[usize::from(index[x]) & (first.len() - 1)]];
                    stirred &= stirred - 1;
                }
                count += many;
            } else if is_one_lookup {
                for (next, &index) in next.iter_mut().zip(&index) {
                    *next = first[usize::from(index) & (first.len() - 1)] as State;
                }
            } else {
                self.follow(&index, cells, offsets, &mut found);
                next.iter_mut().zip(&found).for_each(|(next, &found)| *next = found as State);
            }
        }
        let child =
            |node: u32, state: State| children[(node as usize + usize::from(state)) & (children.len() - 1)];
        let (twos, last) = offsets[self.joined..].as_chunks::<2>();
        for offsets in twos {
            let [one, two] = offsets.map(|offset| &cells[offset..][..64 * next.len()]);
            for [at, node] in &mut listed[..count] {
                *node = child(child(*node, one[*at as usize]), two[*at as usize]);
            }
        }
        let next = next.as_flattened_mut();
        for &[at, node] in &listed[..count] {
            let at = at as usize;
            next[at] = last.first().map_or(node, |offset| child(node, cells[offset + at])) as State;
        }
    }

    /// The outcomes of 64 cells, given their indices.
    #[inline(always)]
    fn follow(&self, index: &[u16; 64], cells: &[State], offsets: &[usize], found: &mut [u32; 64]) {
        let (first, children) = (&self.first[..], &self.children[..]);
        assert!(!first.is_empty() && !children.is_empty());
        for (found, &index) in found.iter_mut().zip(index) {
            *found = first[usize::from(index) & (first.len() - 1)];
        }
        for &offset in &offsets[self.joined..] {
            for (found, &state) in found.iter_mut().zip(&cells[offset..][..64]) {
                *found = children[(*found as usize + usize::from(state)) & (children.len() - 1)];
            }
        }
    }
}

impl Lookup {
    pub fn new(rule: &Arc<Rule>, table: &Table) -> Self {
        let (inputs, finder) = match &table.tree {
            Some(tree) => {
                (tree.inputs.clone(), Finder::Tables(Tables::new(tree, table.states, table.has_chance())))
            }
            None => {
                let neighbours = rule.definition().neighbourhood.offsets();
                (
                    [Pos::ORIGIN].into_iter().chain(neighbours).collect(),
                    Finder::Definition(OutcomeCache { rule: rule.clone(), known: Mutex::default() }),
                )
            }
        };
        let mut columns: Vec<_> = inputs.iter().map(|input: &Pos| (input.x, input.z)).collect();
        columns.sort_unstable();
        columns.dedup();
        Self { inputs, columns, finder, outcomes: table.has_chance().then(|| table.outcomes.clone()) }
    }

    pub fn cost(&self) -> u64 {
        let chance = if self.outcomes.is_some() { 1000 } else { 0 };
        match &self.finder {
            Finder::Tables(tables) => chance + 130 + 80 * (self.inputs.len() - tables.joined) as u64,
            Finder::Definition(_) => 1 << 13,
        }
    }

    /// Writes the next states of groups of 64 cells, whose inputs start at `offsets` in `cells`. For a rule with
    /// chances, `draw` settles the outcome of the cell at an index.
    #[inline(always)]
    fn next<W: Word>(
        &self,
        cells: &[State],
        (offsets, listed): (&[usize], &mut Vec<[u32; 2]>),
        draw: &dyn Fn(usize, &Outcome) -> State,
        next: &mut [[State; 64]],
    ) {
        match (&self.finder, &self.outcomes) {
            (Finder::Definition(cache), _) => cache.next(cells, offsets, draw, next.as_flattened_mut()),
            (Finder::Tables(tables), None) => tables.next::<W>(cells, offsets, listed, next),
            (Finder::Tables(tables), Some(outcomes)) => {
                let mut found = [0; 64];
                for (group, next) in next.iter_mut().enumerate() {
                    let cells = &cells[64 * group..];
                    tables.follow(&tables.join(cells, offsets), cells, offsets, &mut found);
                    *next = std::array::from_fn(|x| draw(64 * group + x, &outcomes[found[x] as usize]));
                }
            }
        }
    }
}

/// Asks the definition, and remembers its answers: a pattern shows few of the neighbourhoods that a rule allows.
struct OutcomeCache {
    rule: Arc<Rule>,
    known: Mutex<FxHashMap<Vec<State>, Outcome>>,
}

impl OutcomeCache {
    #[inline(never)]
    fn next(
        &self,
        cells: &[State],
        offsets: &[usize],
        draw: &dyn Fn(usize, &Outcome) -> State,
        next: &mut [State],
    ) {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_KNOWN {
            known.clear();
        }
        let mut inputs = vec![0; offsets.len()];
        for (x, next) in next.iter_mut().enumerate() {
            inputs.iter_mut().zip(offsets).for_each(|(input, offset)| *input = cells[offset + x]);
            if !known.contains_key(&inputs) {
                known.insert(inputs.clone(), self.rule.definition().outcome(inputs[0], &inputs[1..]));
            }
            *next = draw(x, &known[&inputs]);
        }
    }
}

impl Job for (&Lookup, Work<'_, '_>) {
    type Output = Result<(), RunError>;

    #[inline(always)]
    fn run<W: Word>(self) -> Self::Output {
        let (lookup, Work { from, to, context, scratch }) = self;
        let (layout, words) = (from.layout(), from.words());
        let (range, above) = (to.inner(layout), layout.halo[1]);
        let rows = RUN + 2 * above;
        let cells: &mut [State] =
            bytemuck::cast_slice_mut(scratch.words.at_least(lookup.columns.len() * rows * 8));
        scratch.offsets.clear();
        scratch.offsets.extend(lookup.inputs.iter().map(|input| {
            let column = lookup.columns.partition_point(|&column| column < (input.x, input.z));
            64 * (column * rows + above).wrapping_add_signed(input.y as isize)
        }));
        let mut next = [[0; 64]; RUN];
        // Asking a long table can take milliseconds a cell, and Ctrl-C is heard only between runs.
        let run = if matches!(lookup.finder, Finder::Tables(_)) { RUN } else { 1 };
        for start in range.clone().step_by(run) {
            context.limits.interrupt.check()?;
            let count = run.min(range.end - start);
            for (&(dx, dz), unpacked) in lookup.columns.iter().zip(cells.chunks_mut(64 * rows)) {
                let west = (dx >> 6) as isize * layout.column_stride as isize
                    + dz as isize * layout.layer_stride as isize;
                let words = &words[(start - above).wrapping_add_signed(west)..];
                let unpacked = &mut unpacked.as_chunks_mut().0[..count + 2 * above];
                // With the number of planes a constant, the loop over them is unrolled.
                match layout.planes {
                    2 => unpack_run::<W>(words, layout, 2, dx & 63, unpacked),
                    3 => unpack_run::<W>(words, layout, 3, dx & 63, unpacked),
                    4 => unpack_run::<W>(words, layout, 4, dx & 63, unpacked),
                    5 => unpack_run::<W>(words, layout, 5, dx & 63, unpacked),
                    planes => unpack_run::<W>(words, layout, planes, dx & 63, unpacked),
                }
            }
            let draw = |cell: usize, outcome: &Outcome| {
                if outcome.chances.is_empty() {
                    return outcome.otherwise;
                }
                let [column, y, z] = layout.locate(start + cell / 64);
                outcome.draw(context.key, context.corner + Pos::new(64 * column + cell as i64 % 64, y, z))
            };
            lookup.next::<W>(cells, (&scratch.offsets, &mut scratch.listed), &draw, &mut next[..count]);
            for (plane, words) in to.planes[..layout.planes].iter_mut().enumerate() {
                for (word, next) in words[start - to.start..].iter_mut().zip(&next[..count]) {
                    *word = W::collect(next, plane);
                }
            }
        }
        Ok(())
    }
}

/// Unpacks the cells from bit `shift` of each word, which run on into the word to its east.
#[inline(always)]
fn unpack_run<W: Word>(
    words: &[u64],
    layout: &Layout,
    planes: usize,
    shift: i64,
    unpacked: &mut [[State; 64]],
) {
    let east = if shift == 0 { 0 } else { layout.column_stride };
    for (row, unpacked) in unpacked.iter_mut().enumerate() {
        let mut states = [0; 64];
        for plane in 0..planes {
            let at = plane * layout.plane_stride + row;
            let bits = words[at] >> (shift & 63) | words[at + east] << (shift.wrapping_neg() & 63);
            W::spread(bits, plane, &mut states);
        }
        *unpacked = states;
    }
}

/// The arguments of [`super::Kernel::step_bytes`].
pub struct Bytes<'a> {
    pub lookup: &'a Lookup,
    pub from: &'a [State],
    pub width: usize,
    pub to: &'a mut [State],
    pub scratch: &'a mut Scratch,
}

impl Job for Bytes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Word>(self) {
        let Self { lookup, from, width, to, scratch } = self;
        scratch.offsets.clear();
        scratch
            .offsets
            .extend(lookup.inputs.iter().map(|at| (at.y + 1) as usize * width + (at.x + 1) as usize));
        lookup.next::<W>(
            from,
            (&scratch.offsets, &mut scratch.listed),
            &|_, outcome| outcome.otherwise,
            to.as_chunks_mut().0,
        );
    }
}
