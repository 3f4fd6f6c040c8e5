//! Tables indexed by counts of neighbours, and how to find one in a tree.

use super::outcomes::Outcomes;
use super::{Counting, Tree};
use crate::space::{Neighbourhood, Pos, Shape, State, StateSet};

/// The entry for counts that cannot occur together.
pub const IMPOSSIBLE: u32 = u32::MAX;
/// A rule that needs more entries than this for one state of the centre is better left as a tree.
const MOST_ENTRIES: usize = 1 << 13;

/// A rule that depends only on how many neighbours are in some sets of states.
#[derive(Clone, Debug, PartialEq)]
pub struct Counts {
    pub neighbourhood: Neighbourhood,
    /// The highest count less the lowest: without weights, the number of neighbours.
    pub size: usize,
    /// One for each state of the centre.
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// Disjoint sets, perhaps none.
    pub counted: Vec<StateSet>,
    /// Numbers of outcomes, indexed by the counts as digits in base `size + 1`, the first set's the lowest.
    pub entries: Vec<u32>,
}

/// The `sets` counts for which an entry stands.
fn digits(index: usize, sets: usize, size: usize) -> impl Iterator<Item = usize> {
    (0..sets).scan(index, move |rest, _| Some(std::mem::replace(rest, *rest / (size + 1)) % (size + 1)))
}

impl Counts {
    /// A counting rule as it is written.
    pub(super) fn copy(counting: &Counting, neighbourhood: Neighbourhood, outcomes: &mut Outcomes) -> Self {
        let (size, is_weighted) = (neighbourhood.counts().count() - 1, neighbourhood.is_weighted());
        let cases = counting.cases.iter().map(|case| {
            let mut entries = Vec::with_capacity(case.outcomes.entries());
            for (length, outcome) in case.outcomes.runs() {
                let run = entries.len()..entries.len() + length;
                if is_weighted || case.counted.len() <= 1 {
                    entries.resize(run.end, outcomes.number(outcome));
                    continue;
                }
                let is_possible = |index| digits(index, case.counted.len(), size).sum::<usize>() <= size;
                entries.extend(
                    run.map(|index| if is_possible(index) { outcomes.number(outcome) } else { IMPOSSIBLE }),
                );
            }
            if entries.iter().all(|&entry| entry == entries[0] || entry == IMPOSSIBLE) {
                return Case { counted: Vec::new(), entries: vec![entries[0]] };
            }
            Case { counted: case.counted.clone(), entries }
        });
        Self { neighbourhood, size, cases: cases.collect() }
    }

    /// Reads the counts from a tree that asks for the centre first, and for which [`only_counts`] holds.
    pub(super) fn read(tree: &Tree, states: usize, neighbourhood: Neighbourhood) -> Option<Self> {
        let size = tree.inputs.len() - 1;
        let children = |node: u32| &tree.children[node as usize * states..][..states];
        let case = |&node: &u32| {
            // States that lead to the same node are alike. The class of state 0 need not be counted.
            let next = children(node);
            let leaders = first_of_each(next).skip(1).collect::<Vec<_>>();
            let class = |&leader: &usize| (0..states).filter(move |&state| next[state] == next[leader]);
            let counted =
                leaders.iter().map(|leader| class(leader).map(|state| state as State).collect()).collect();
            let entry = |index| {
                let counts = digits(index, leaders.len(), size).zip(&leaders);
                let mut cells: Vec<usize> =
                    counts.flat_map(|(count, &state)| std::iter::repeat_n(state, count)).collect();
                if cells.len() > size {
                    return IMPOSSIBLE;
                }
                cells.resize(size, 0);
                cells.into_iter().fold(node, |node, state| children(node)[state])
            };
            let length =
                (size + 1).checked_pow(leaders.len() as u32).filter(|&length| length <= MOST_ENTRIES)?;
            Some(Case { counted, entries: (0..length).map(entry).collect() })
        };
        let cases = tree.children[tree.children.len() - states..].iter().map(case).collect::<Option<_>>()?;
        Some(Self { neighbourhood, size, cases })
    }

    /// The sets that some case counts, each once.
    pub fn sets(&self) -> Vec<StateSet> {
        let mut sets: Vec<StateSet> =
            self.cases.iter().flat_map(|case| case.counted.iter().copied()).collect();
        sets.sort();
        sets.dedup();
        sets
    }
}

/// The places of the values that have not come before.
fn first_of_each(values: &[u32]) -> impl Iterator<Item = usize> {
    (0..values.len()).filter(|&place| !values[..place].contains(&values[place]))
}

/// The neighbourhood over which `tree` counts, if its inputs make one and their order does not matter. The
/// tree asks for the centre first or last.
pub(super) fn only_counts(tree: &Tree, states: usize, declared: Neighbourhood) -> Option<Neighbourhood> {
    let size = tree.inputs.len() - 1;
    let shapes = [Shape::Moore, Shape::VonNeumann, declared.shape, Shape::Hex];
    let neighbourhood =
        shapes.into_iter().map(|shape| Neighbourhood { shape, ..declared }).find(|candidate| {
            let holds_all =
                tree.inputs.iter().all(|&input| input == Pos::ORIGIN || candidate.contains(input));
            (candidate.shape != Shape::Hex || declared.dimensions == 2)
                && !candidate.is_weighted()
                && holds_all
                && candidate.size() == size
        })?;
    // Swaps of two inputs that are asked in a row generate every order.
    let children = |node: usize| &tree.children[node * states..][..states];
    let commutes = |&node: &usize| {
        let after = |first: usize, second: usize| children(children(node)[first] as usize)[second];
        first_of_each(children(node)).all(|a| (0..states).all(|b| after(a, b) == after(b, a)))
    };
    let mut pairs = tree.inputs.windows(2).zip(tree.levels(states));
    pairs
        .all(|(pair, nodes)| pair.contains(&Pos::ORIGIN) || nodes.iter().all(commutes))
        .then_some(neighbourhood)
}
