//! The plain evaluator: it reads a definition as written, and every fast path is checked against it.

use std::ops::RangeInclusive;

use super::history::Cell;
use super::{Definition, Function, Outcome, Row, Rows, Term};
use crate::space::{Pos, State, StateSet};

/// The row of a table that decides a cell, and how it fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowMatch {
    pub row: usize,
    /// The row's `i`th neighbour lies on the cell's `arrangement[i]`th.
    pub arrangement: Vec<usize>,
    /// The value of each variable in the row, by its index in [`Rows::variables`], in the row's order.
    pub bindings: Vec<(usize, State)>,
    pub state: State,
}

impl Definition {
    /// What becomes of a cell. The neighbours are in the order of `Neighbourhood::offsets`.
    pub fn outcome(&self, centre: State, neighbours: &[State]) -> Outcome {
        self.evaluator().outcome(centre, neighbours)
    }

    /// The first row that matches, if the rule is a table and one does.
    pub fn matching_row(&self, centre: State, neighbours: &[State]) -> Option<RowMatch> {
        self.evaluator().matching_row(centre, neighbours)
    }

    /// Prepares to evaluate many cells.
    pub fn evaluator(&self) -> Evaluator<'_> {
        let places = |inputs: &[Pos]| {
            let offsets = self.neighbourhood.offsets();
            inputs.iter().map(|input| offsets.iter().position(|offset| offset == input)).collect()
        };
        let (places, arrangements) = match &self.function {
            Function::Counting(_) | Function::History(_) => (Vec::new(), None),
            Function::Lookup(lookup) => (places(&lookup.inputs), None),
            Function::Tree(tree) => (places(&tree.inputs), None),
            Function::Rows(rows) => (Vec::new(), rows.symmetry.arrangements(self.neighbourhood.size())),
        };
        let neighbourhood = self.neighbourhood;
        let weighted = neighbourhood.is_weighted().then(|| {
            let weights = neighbourhood.offsets().into_iter().map(|offset| neighbourhood.weight(offset));
            (weights.collect(), neighbourhood.counts())
        });
        let base = if let Function::History(base) = &self.function {
            Some(Box::new(base.evaluator()))
        } else {
            None
        };
        Evaluator { definition: self, places, arrangements, weighted, base }
    }
}

/// A definition, with the little that can be worked out before any cell is seen.
pub struct Evaluator<'a> {
    definition: &'a Definition,
    /// Which neighbour each input is; `None` for the centre.
    places: Vec<Option<usize>>,
    /// `None` under `permute`.
    arrangements: Option<Vec<Vec<usize>>>,
    /// The weight of each neighbour, and the counts that they can make.
    weighted: Option<(Vec<i64>, RangeInclusive<i64>)>,
    /// That of the rule under a [`Function::History`].
    base: Option<Box<Evaluator<'a>>>,
}

impl Evaluator<'_> {
    /// See [`Definition::outcome`].
    pub fn outcome(&self, centre: State, neighbours: &[State]) -> Outcome {
        let states = self.definition.states;
        let inputs = self.places.iter().map(|place| usize::from(place.map_or(centre, |i| neighbours[i])));
        match &self.definition.function {
            Function::Counting(counting) => {
                let case = &counting.cases[usize::from(centre)];
                let digits = case.counted.iter().rev().map(|&set| self.digit(set, neighbours));
                case.outcomes[digits.fold(0, |index, (digit, base)| index * base + digit)].clone()
            }
            Function::Lookup(lookup) => {
                lookup.outcomes[inputs.rev().fold(0, |index, digit| index * states + digit)].clone()
            }
            Function::Tree(tree) => {
                let root = tree.children.len() / states - 1;
                (inputs.fold(root, |node, state| tree.children[node * states + state] as usize) as State)
                    .into()
            }
            Function::History(_) => {
                let lives: Vec<State> = neighbours.iter().map(|state| state % 2).collect();
                let thrives =
                    self.base.as_ref().is_some_and(|base| base.outcome(centre % 2, &lives).otherwise == 1);
                neighbours.iter().copied().fold(Cell::new(centre), Cell::read).next(thrives).into()
            }
            Function::Rows(_) => {
                self.matching_row(centre, neighbours).map_or(centre, |found| found.state).into()
            }
        }
    }

    /// The place of the count of `set` among those that it can have, and how many those are.
    fn digit(&self, set: StateSet, neighbours: &[State]) -> (usize, usize) {
        let Some((weights, counts)) = &self.weighted else {
            return (neighbours.iter().filter(|&&state| set.contains(state)).count(), neighbours.len() + 1);
        };
        let counted = neighbours.iter().zip(weights).filter(|&(&state, _)| set.contains(state));
        let sum: i64 =
            counted.map(|(&state, weight)| weight * self.definition.neighbourhood.state_weight(state)).sum();
        ((sum - counts.start()) as usize, counts.clone().count())
    }

    fn matching_row(&self, centre: State, neighbours: &[State]) -> Option<RowMatch> {
        let Function::Rows(table) = &self.definition.function else { return None };
        table.rows.iter().enumerate().find_map(|(index, row)| {
            if !table.values(row.inputs[0]).contains(centre) {
                return None;
            }
            let mut sets = row.inputs.iter().map(|&term| table.values(term)).collect::<Vec<_>>();
            let attempt =
                Attempt { table, row, centre, neighbours, arrangements: self.arrangements.as_deref() };
            attempt.arrange(&sets)?;
            let arrangement = attempt.bind(&table.repeated_variables(row), &mut sets)?;
            let seen = std::iter::once(centre).chain(arrangement.iter().map(|&place| neighbours[place]));
            let mut bindings = Vec::new();
            for (term, state) in row.inputs.iter().zip(seen) {
                match *term {
                    Term::Variable(name) if !bindings.contains(&(name, state)) => {
                        bindings.push((name, state))
                    }
                    _ => {}
                }
            }
            let state = match row.output {
                Term::States(set) => set.iter().next()?,
                Term::Variable(name) => bindings.iter().find(|binding| binding.0 == name)?.1,
            };
            Some(RowMatch { row: index, arrangement, bindings, state })
        })
    }
}

impl Rows {
    /// The states that `term` can match.
    pub fn values(&self, term: Term) -> StateSet {
        match term {
            Term::States(set) => set,
            Term::Variable(index) => self.variables[index].values.iter().copied().collect(),
        }
    }

    /// The variables that `row` names more than once, in alphabetical order: the first varies fastest.
    pub(super) fn repeated_variables(&self, row: &Row) -> Vec<usize> {
        let terms = || row.inputs.iter().chain([&row.output]);
        let repeated = terms().filter_map(|&term| match term {
            Term::Variable(index) if terms().filter(|&&other| other == term).count() > 1 => Some(index),
            _ => None,
        });
        let mut repeated: Vec<usize> = repeated.collect();
        repeated.sort_by_key(|&index| (&self.variables[index].name, index));
        repeated.dedup();
        repeated
    }
}

impl Row {
    /// Narrows `sets`, one for each input, so that `variable` stands for `values`.
    pub(super) fn assign(&self, variable: usize, values: StateSet, sets: &mut [StateSet]) {
        for (set, _) in
            sets.iter_mut().zip(&self.inputs).filter(|(_, term)| **term == Term::Variable(variable))
        {
            *set = values;
        }
    }
}

/// One row, laid over one cell.
struct Attempt<'a> {
    table: &'a Rows,
    row: &'a Row,
    centre: State,
    neighbours: &'a [State],
    arrangements: Option<&'a [Vec<usize>]>,
}

impl Attempt<'_> {
    /// Tries the values of the variables in Golly's order, and gives the first arrangement that fits.
    fn bind(&self, variables: &[usize], sets: &mut [StateSet]) -> Option<Vec<usize>> {
        let arrangement = self.arrange(sets)?;
        let Some((&slowest, faster)) = variables.split_last() else { return Some(arrangement) };
        let present = |value: &&State| **value == self.centre || self.neighbours.contains(value);
        let found = self.table.variables[slowest].values.iter().filter(present).find_map(|&value| {
            self.row.assign(slowest, StateSet::only(value), sets);
            self.bind(faster, sets)
        });
        self.row.assign(slowest, self.table.values(Term::Variable(slowest)), sets);
        found
    }

    /// A way to lay the sets over the cell and its neighbours so that each holds the state under it.
    fn arrange(&self, sets: &[StateSet]) -> Option<Vec<usize>> {
        let (centre, sets) = sets.split_first()?;
        if !centre.contains(self.centre) {
            return None;
        }
        if let Some(ways) = self.arrangements {
            let fits =
                |way: &&Vec<usize>| sets.iter().zip(*way).all(|(set, &i)| set.contains(self.neighbours[i]));
            return ways.iter().find(fits).cloned();
        }
        let mut holders = vec![None; sets.len()];
        for set in 0..sets.len() {
            self.seat(set, sets, &mut holders, &mut 0).then_some(())?;
        }
        (0..sets.len()).map(|set| holders.iter().position(|&holder| holder == Some(set))).collect()
    }

    /// Finds `set` a neighbour of its own, moving earlier sets aside if need be (Kuhn's bipartite matching).
    fn seat(&self, set: usize, sets: &[StateSet], holders: &mut [Option<usize>], tried: &mut u32) -> bool {
        for (place, &state) in self.neighbours.iter().enumerate() {
            if *tried >> place & 1 == 0 && sets[set].contains(state) {
                *tried |= 1 << place;
                if holders[place].is_none_or(|other| self.seat(other, sets, holders, tried)) {
                    holders[place] = Some(set);
                    return true;
                }
            }
        }
        false
    }
}
