//! Steps cells by looking each one up in the rule's tree.
//!
//! A run of words is unpacked to a byte a cell, once for each column and layer that the rule reads, so that
//! every input of 64 cells is 64 bytes in a row. As many inputs as fit 16 bits are then joined into an index by
//! vector arithmetic, and one lookup skips that many levels of the tree: all five, for Langton's loop. Each
//! further level is one more lookup, done for all 64 cells before the next so that the loads overlap.

use std::sync::Arc;

use super::{Job, Scratch, Word, Work};
use crate::limits::Halt;
use crate::rule::{Outcome, Rule, Table, Tree};
use crate::space::{Pos, State};

/// The words unpacked at a time.
const RUN: usize = 32;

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
    Definition(Arc<Rule>),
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
}

impl Tables {
    fn new(tree: &Tree, states: usize) -> Self {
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
        Self { states: states as u16, joined, first, children, empty }
    }

    /// The outcomes of the 64 cells whose inputs start at `offsets` in `cells`.
    #[inline(always)]
    fn find(&self, cells: &[State], offsets: &[usize]) -> [u32; 64] {
        let (joined, chained) = offsets.split_at(self.joined);
        let mut index = [0u16; 64];
        for &offset in joined {
            for (index, &state) in index.iter_mut().zip(&cells[offset..][..64]) {
                *index = index.wrapping_mul(self.states).wrapping_add(state.into());
            }
        }
        let mut occupied = index.iter().fold(0, |any, index| any | index);
        for &offset in chained {
            occupied |= u16::from(cells[offset..][..64].iter().fold(0, |any, state| any | state));
        }
        let mut found = [self.empty; 64];
        if occupied != 0 {
            let (first, children) = (&self.first[..], &self.children[..]);
            assert!(!first.is_empty() && !children.is_empty());
            for (found, index) in found.iter_mut().zip(index) {
                *found = first[usize::from(index) & (first.len() - 1)];
            }
            for &offset in chained {
                for (found, &state) in found.iter_mut().zip(&cells[offset..][..64]) {
                    *found = children[(*found as usize + usize::from(state)) & (children.len() - 1)];
                }
            }
        }
        found
    }
}

impl Lookup {
    pub fn new(rule: &Arc<Rule>, table: &Table) -> Self {
        let (inputs, finder) = match &table.tree {
            Some(tree) => (tree.inputs.clone(), Finder::Tables(Tables::new(tree, table.states))),
            None => {
                let neighbours = rule.definition().neighbourhood.offsets();
                ([Pos::ORIGIN].into_iter().chain(neighbours).collect(), Finder::Definition(rule.clone()))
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
            Finder::Definition(_) => 1 << 20,
        }
    }

    /// The next states of 64 cells. For a rule with chances, `draw` settles the outcome of each.
    #[inline(always)]
    fn next(
        &self,
        cells: &[State],
        offsets: &[usize],
        draw: impl Fn(usize, &Outcome) -> State,
    ) -> [State; 64] {
        let mut next = [0; 64];
        match &self.finder {
            Finder::Tables(tables) => {
                let found = tables.find(cells, offsets);
                match &self.outcomes {
                    None => next.iter_mut().zip(found).for_each(|(next, found)| *next = found as State),
                    Some(outcomes) => next = std::array::from_fn(|x| draw(x, &outcomes[found[x] as usize])),
                }
            }
            Finder::Definition(rule) => ask_definition(rule, cells, offsets, &draw, &mut next),
        }
        next
    }
}

#[inline(never)]
fn ask_definition(
    rule: &Rule,
    cells: &[State],
    offsets: &[usize],
    draw: &dyn Fn(usize, &Outcome) -> State,
    next: &mut [State; 64],
) {
    let evaluator = rule.definition().evaluator();
    let mut last: Option<(Vec<State>, Outcome)> = None;
    for (x, next) in next.iter_mut().enumerate() {
        let inputs = || offsets.iter().map(|offset| cells[offset + x]);
        last.take_if(|(known, _)| !known.iter().copied().eq(inputs()));
        let (_, outcome) = last.get_or_insert_with(|| {
            let inputs: Vec<State> = inputs().collect();
            let outcome = evaluator.outcome(inputs[0], &inputs[1..]);
            (inputs, outcome)
        });
        *next = draw(x, outcome);
    }
}

impl Job for (&Lookup, Work<'_, '_>) {
    type Output = Result<(), Halt>;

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
        for start in range.clone().step_by(RUN) {
            let count = RUN.min(range.end - start);
            for (&(dx, dz), unpacked) in lookup.columns.iter().zip(cells.chunks_mut(64 * rows)) {
                // The cells lie across the word `low` and the one to its east.
                let low = (dx >> 6) as isize * layout.column_stride as isize
                    + dz as isize * layout.layer_stride as isize;
                let (low, shift) = ((start - above).wrapping_add_signed(low), dx & 63);
                let high = if shift == 0 { low } else { low + layout.column_stride };
                for (row, unpacked) in unpacked.as_chunks_mut().0[..count + 2 * above].iter_mut().enumerate()
                {
                    let mut states = [0; 64];
                    for plane in 0..layout.planes {
                        let at = plane * layout.plane_stride + row;
                        let pair = u128::from(words[high + at]) << 64 | u128::from(words[low + at]);
                        W::spread((pair >> shift) as u64, plane, &mut states);
                    }
                    *unpacked = states;
                }
            }
            for row in 0..count {
                context.limits.interrupt.check()?;
                let first = lookup.outcomes.as_ref().map_or(Pos::ORIGIN, |_| {
                    let [column, y, z] = layout.locate(start + row);
                    context.corner + Pos::new(64 * column, y, z)
                });
                let draw =
                    |x: usize, outcome: &Outcome| outcome.draw(context.key, first + Pos::new(x as i64, 0, 0));
                let next = lookup.next(&cells[64 * row..], &scratch.offsets, draw);
                for (plane, words) in to.planes[..layout.planes].iter_mut().enumerate() {
                    words[start + row - to.start] = W::collect(&next, plane);
                }
            }
        }
        Ok(())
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
        for (group, next) in to.as_chunks_mut().0.iter_mut().enumerate() {
            *next = lookup.next(&from[64 * group..], &scratch.offsets, |_, outcome| outcome.otherwise);
        }
    }
}
