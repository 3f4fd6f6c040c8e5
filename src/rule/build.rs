//! Puts each spelling of a rule into a decision diagram.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::diagram::{Diagrams, Id, TooBig, UNDECIDED};
use super::history::Cell;
use super::outcomes::Outcomes;
use super::{Counting, Definition, Function, Lookup, Row, Rows, Term, Tree};
use crate::diagnostic::Result;
use crate::limits::{Limits, byte_size};
use crate::space::{Neighbourhood, Pos, State, StateSet};

type Built = Result<Id, TooBig>;

impl Definition {
    /// A deterministic rule as a tree that asks `inputs` in that order; they include every cell that the rule
    /// reads. Equal functions give equal trees.
    pub fn to_tree(&self, inputs: &[Pos], limits: &Limits) -> Result<Tree> {
        let bytes = (limits.free_memory() / 2).min(2 << 30);
        let built = self.diagram(inputs, &mut Outcomes::new(self.states), bytes);
        built.and_then(|(mut diagrams, root)| diagrams.tree(root, inputs)).map_err(|TooBig| {
            error!("engine-tree-too-big", limit = byte_size(bytes.into()))
                .help(msg!("engine-tree-too-big-help"))
        })
    }

    /// The rows of a table that decide no neighbourhood, unless finding them would take more than a second.
    pub fn dead_rows(&self, limits: &Limits) -> Option<Vec<usize>> {
        let Function::Rows(table) = &self.function else { return None };
        let bytes = (limits.free_memory() / 2).min(512 << 20);
        let mut diagrams = Diagrams::new(self.states, self.inputs(), bytes);
        let root = from_rows(&mut diagrams, table, &self.neighbourhood.offsets(), Leaves::Rows).ok()?;
        let tree = diagrams.tree(root, &self.inputs()).ok()?;
        let mut fires = vec![false; table.rows.len() + 1];
        for node in tree.levels(self.states).pop()? {
            tree.children[node * self.states..][..self.states]
                .iter()
                .for_each(|&row| fires[row as usize] = true);
        }
        Some((0..table.rows.len()).filter(|&row| !fires[row]).collect())
    }

    /// The cells that the rule may read, the centre among them.
    pub(super) fn inputs(&self) -> Vec<Pos> {
        let mut inputs = match &self.function {
            Function::Tree(tree) => tree.inputs.clone(),
            Function::Lookup(lookup) => {
                lookup.inputs.iter().copied().filter(|&at| at != Pos::ORIGIN).collect()
            }
            Function::Counting(_) | Function::Rows(_) | Function::History(_) => self.neighbourhood.offsets(),
        };
        if !inputs.contains(&Pos::ORIGIN) {
            inputs.insert(0, Pos::ORIGIN);
        }
        inputs
    }

    /// The rule's diagram, whose leaves number `outcomes`. It asks in the order of `preferred`, but a tree
    /// or a `History` rule keeps its own order.
    pub(super) fn diagram(
        &self,
        preferred: &[Pos],
        outcomes: &mut Outcomes,
        bytes: u64,
    ) -> Result<(Diagrams, Id), TooBig> {
        let mut inputs = self.inputs();
        if !matches!(self.function, Function::Tree(_) | Function::History(_)) {
            inputs.sort_by_key(|input| preferred.iter().position(|other| other == input));
        }
        let mut diagrams = Diagrams::new(self.states, inputs, bytes);
        let root = match &self.function {
            Function::Counting(counting) => {
                from_counting(&mut diagrams, counting, self.neighbourhood, outcomes)
            }
            Function::Lookup(lookup) => from_lookup(&mut diagrams, lookup, self.states, outcomes),
            Function::Rows(rows) => {
                from_rows(&mut diagrams, rows, &self.neighbourhood.offsets(), Leaves::States)
            }
            Function::History(base) => from_history(&mut diagrams, base, bytes),
            Function::Tree(tree) => {
                let root = tree.children.len() / self.states - 1;
                let next = |_, node: usize, state| Some(tree.children[node * self.states + state] as usize);
                unfold(
                    &mut diagrams,
                    0..tree.inputs.len(),
                    root,
                    &next,
                    &mut |leaf| leaf as Id,
                    &mut Memo::default(),
                )
            }
        }?;
        Ok((diagrams, root))
    }
}

type Memo<M = usize> = FxHashMap<(usize, M), Id>;

/// The diagram of a machine that reads one input at each of `levels`. From `memory` and the input's state,
/// `next` gives its new memory or gives up; at the end, `leaf` turns the memory into an outcome.
fn unfold<M: Copy + Eq + Hash>(
    diagrams: &mut Diagrams,
    levels: std::ops::Range<usize>,
    memory: M,
    next: &impl Fn(usize, M, usize) -> Option<M>,
    leaf: &mut impl FnMut(M) -> Id,
    memo: &mut Memo<M>,
) -> Built {
    let level = levels.start;
    if levels.is_empty() {
        return Ok(leaf(memory));
    }
    if let Some(&id) = memo.get(&(level, memory)) {
        return Ok(id);
    }
    let id = diagrams.node(level, |diagrams, state| match next(level, memory, state) {
        Some(memory) => unfold(diagrams, level + 1..levels.end, memory, next, leaf, memo),
        None => Ok(UNDECIDED),
    })?;
    memo.insert((level, memory), id);
    Ok(id)
}

fn from_lookup(diagrams: &mut Diagrams, lookup: &Lookup, states: usize, outcomes: &mut Outcomes) -> Built {
    let weight = |input: &Pos| -> usize {
        let digits = (0..).zip(&lookup.inputs).filter(|(_, own)| *own == input);
        digits.map(|(digit, _)| states.pow(digit)).sum()
    };
    let weights: Vec<usize> = diagrams.inputs.iter().map(weight).collect();
    let next = |level: usize, index, state| Some(index + state * weights[level]);
    // The diagram asks for the entries out of order, and each would miss the cache.
    let mut distinct = Outcomes::new(states);
    let entries: Vec<u32> = lookup.outcomes.iter().map(|outcome| distinct.number(outcome)).collect();
    let mut leaf = |index: usize| outcomes.number(&distinct.list[entries[index] as usize]);
    unfold(diagrams, 0..weights.len(), 0, &next, &mut leaf, &mut Memo::default())
}

/// The first input is the centre.
fn from_history(diagrams: &mut Diagrams, base: &Definition, bytes: u64) -> Built {
    let (mut of_base, root) = base.diagram(&diagrams.inputs, &mut Outcomes::new(2), bytes)?;
    let Tree { inputs, children } = of_base.tree(root, &diagrams.inputs)?;
    let next = |level, (node, cell): (usize, Cell), state: usize| {
        let cell = if level == 0 { Cell::new(state as State) } else { cell.read(state as State) };
        Some((children[2 * node + state % 2] as usize, cell))
    };
    let mut leaf = |(verdict, cell): (usize, Cell)| cell.next(verdict == 1).into();
    let start = (children.len() / 2 - 1, Cell::new(0));
    unfold(diagrams, 0..inputs.len(), start, &next, &mut leaf, &mut Memo::default())
}

fn from_counting(
    diagrams: &mut Diagrams,
    counting: &Counting,
    neighbourhood: Neighbourhood,
    outcomes: &mut Outcomes,
) -> Built {
    let (levels, centre_level) = (diagrams.inputs.len(), centre_level(diagrams));
    let weights: Vec<i64> = diagrams.inputs.iter().map(|&input| neighbourhood.weight(input)).collect();
    let (lowest, base) = (*neighbourhood.counts().start(), neighbourhood.counts().count());
    let mut cases = FirstMatch::default();
    for (centre, case) in counting.cases.iter().enumerate() {
        let next = |level: usize, index: usize, state: usize| {
            if level == centre_level {
                return (state == centre).then_some(index);
            }
            let digit = case.counted.iter().position(|set| set.contains(state as State));
            let weight = (weights[level] * neighbourhood.state_weight(state as State)) as isize;
            Some(index.wrapping_add_signed(digit.map_or(0, |digit| weight * base.pow(digit as u32) as isize)))
        };
        let mut leaf = |index: usize| outcomes.number(&case.outcomes[index]);
        let none = case.counted.iter().fold(0, |index, _| index * base + lowest.unsigned_abs() as usize);
        let id = unfold(diagrams, 0..levels, none, &next, &mut leaf, &mut Memo::default())?;
        cases.push(diagrams, id)?;
    }
    cases.finish(diagrams, UNDECIDED)
}

fn centre_level(diagrams: &Diagrams) -> usize {
    diagrams.inputs.iter().take_while(|&&input| input != Pos::ORIGIN).count()
}

/// Partial functions, of which the earliest that decides wins. They are merged in pairs, like the digits of a
/// binary counter, so that most merges are of small diagrams.
#[derive(Default)]
struct FirstMatch {
    merged: Vec<Id>,
    pushed: u64,
}

impl FirstMatch {
    fn push(&mut self, diagrams: &mut Diagrams, mut id: Id) -> Result<(), TooBig> {
        diagrams.charge(1)?;
        for _ in 0..self.pushed.trailing_ones() {
            id = diagrams.or_else(self.merged.pop().unwrap_or(UNDECIDED), id)?;
        }
        self.merged.push(id);
        self.pushed += 1;
        Ok(())
    }

    fn finish(self, diagrams: &mut Diagrams, fallback: Id) -> Built {
        self.merged.into_iter().try_rfold(fallback, |later, id| diagrams.or_else(id, later))
    }
}

/// What the diagram of a table tells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaves {
    States,
    /// The number of the row that decides; one past the last where none does.
    Rows,
}

fn from_rows(diagrams: &mut Diagrams, table: &Rows, offsets: &[Pos], leaves: Leaves) -> Built {
    let places =
        diagrams.inputs.iter().map(|input| offsets.iter().position(|offset| offset == input)).collect();
    let arrangements = table.symmetry.arrangements(offsets.len());
    let label = |row: usize| (leaves == Leaves::Rows).then_some(row as Id);
    let stay = diagrams
        .node(centre_level(diagrams), |_, state| Ok(label(table.rows.len()).unwrap_or(state as Id)))?;
    let mut builder =
        RowBuilder { diagrams, table, places, arrangements, label: None, rows: FirstMatch::default() };
    for (index, row) in table.rows.iter().enumerate() {
        builder.label = label(index);
        let mut sets: Vec<StateSet> = row.inputs.iter().map(|&term| table.values(term)).collect();
        builder.expand(row, &table.repeated_variables(row), &mut sets)?;
    }
    builder.rows.finish(diagrams, stay)
}

struct RowBuilder<'a> {
    diagrams: &'a mut Diagrams,
    table: &'a Rows,
    /// Which neighbour each level asks for; `None` for the centre.
    places: Vec<Option<usize>>,
    arrangements: Option<Vec<Vec<usize>>>,
    /// The leaf of the row being added, if that is not its output.
    label: Option<Id>,
    rows: FirstMatch,
}

impl RowBuilder<'_> {
    /// Adds `row` once for each value of its repeated `variables`.
    fn expand(&mut self, row: &Row, variables: &[usize], sets: &mut [StateSet]) -> Result<(), TooBig> {
        if let Some((&slowest, faster)) = variables.split_last() {
            return self.table.variables[slowest].values.iter().try_for_each(|&value| {
                row.assign(slowest, StateSet::only(value), sets);
                self.expand(row, faster, sets)
            });
        }
        let output = match row.output {
            Term::States(set) => Some(set),
            variable => row.inputs.iter().position(|&term| term == variable).map(|input| sets[input]),
        };
        let leaf = self.label.or_else(|| output?.iter().next().map(Id::from)).unwrap_or(UNDECIDED);
        let Some(ways) = &self.arrangements else {
            let id = permuted(self.diagrams, &self.places, sets, 0, leaf, &mut Memo::default())?;
            return self.rows.push(self.diagrams, id);
        };
        for way in ways {
            let mut id = leaf;
            for (level, place) in self.places.iter().enumerate().rev() {
                let set =
                    sets[place.map_or(0, |place| 1 + way.iter().take_while(|&&own| own != place).count())];
                id = self
                    .diagrams
                    .node(level, |_, state| Ok(if set.contains(state as State) { id } else { UNDECIDED }))?;
            }
            self.rows.push(self.diagrams, id)?;
        }
        Ok(())
    }
}

/// A row under `permute`, over the last levels, whose `places` are given. What can still match depends only on
/// which of the row's `sets` are `used`, so there are at most 2^8 cases where there are 8! orders.
fn permuted(
    diagrams: &mut Diagrams,
    places: &[Option<usize>],
    sets: &[StateSet],
    used: usize,
    leaf: Id,
    memo: &mut Memo,
) -> Built {
    let Some((place, later)) = places.split_first() else { return Ok(leaf) };
    let level = diagrams.inputs.len() - places.len();
    if let Some(&id) = memo.get(&(level, used)) {
        return Ok(id);
    }
    let is_free = |index: &usize| used >> index & 1 == 0;
    let mut id = UNDECIDED;
    for index in if place.is_some() { 1..sets.len() } else { 0..1 }.filter(is_free) {
        if (1..index).filter(is_free).all(|earlier| sets[earlier] != sets[index]) {
            let rest = permuted(diagrams, later, sets, used | 1 << index, leaf, memo)?;
            let child = |state| if sets[index].contains(state as State) { rest } else { UNDECIDED };
            let choice = diagrams.node(level, |_, state| Ok(child(state)))?;
            id = diagrams.or_else(id, choice)?;
        }
    }
    memo.insert((level, used), id);
    Ok(id)
}
