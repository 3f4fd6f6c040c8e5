//! The two families that rule strings describe. In both, only state 1 counts as alive, and a cell that does not
//! survive passes through the higher states, one a step, back to 0.

use crate::rule::{Counting, CountingCase, Definition, Function, Lookup, Outcome, OutcomeRuns, Tree};
use crate::space::{Neighbourhood, Pos, State, StateSet};

/// The next state of `centre`, given whether its neighbours let it be born or survive.
pub fn next(centre: usize, thrives: bool, states: usize) -> State {
    match centre {
        0 | 1 if thrives => 1,
        0 => 0,
        _ => ((centre + 1) % states) as State,
    }
}

/// A rule that looks at how many neighbours are alive.
pub struct Totalistic {
    pub neighbourhood: Neighbourhood,
    pub states: usize,
    /// Birth, then survival, by that number.
    pub thrives: [Vec<bool>; 2],
}

impl Totalistic {
    pub fn definition(&self) -> Definition {
        let case = |centre: usize| match self.thrives.get(centre) {
            Some(counts) => CountingCase {
                counted: vec![StateSet::only(1)],
                outcomes: OutcomeRuns::new(
                    counts
                        .chunk_by(|a, b| a == b)
                        .map(|run| (run.len(), next(centre, run[0], self.states).into())),
                ),
            },
            None => CountingCase {
                counted: Vec::new(),
                outcomes: OutcomeRuns::new([(1, next(centre, false, self.states).into())]),
            },
        };
        let function = Function::Counting(Counting { cases: (0..self.states).map(case).collect() });
        Definition { states: self.states, neighbourhood: self.neighbourhood, function }
    }
}

/// A rule of radius 1 that looks at which neighbours are alive.
pub struct Configurational {
    pub neighbourhood: Neighbourhood,
    pub states: usize,
    /// Birth, then survival, by a bit for each of [`Neighbourhood::offsets`], the first the lowest.
    pub thrives: [Vec<bool>; 2],
}

impl Configurational {
    /// The rule under which a cell thrives if `thrives` says so, given a test of whether an offset is alive.
    pub fn new(
        neighbourhood: Neighbourhood,
        states: usize,
        thrives: impl Fn(&dyn Fn(Pos) -> bool) -> bool,
    ) -> Self {
        let offsets = neighbourhood.offsets();
        let thrives = [false, true].map(|centre| {
            let alive = |bits: usize, offset| {
                offsets.iter().position(|&known| known == offset).map_or(centre, |bit| bits >> bit & 1 == 1)
            };
            (0..1 << offsets.len()).map(|bits| thrives(&|offset| alive(bits, offset))).collect()
        });
        Self { neighbourhood, states, thrives }
    }

    /// The same rule, if only the number of live neighbours matters.
    pub fn totalistic(&self) -> Option<Totalistic> {
        let neighbours = self.neighbourhood.size();
        let lowest = |count: u32| (1 << count) - 1;
        let by_count =
            |table: &Vec<bool>| (0..table.len()).all(|bits| table[bits] == table[lowest(bits.count_ones())]);
        self.thrives.iter().all(by_count).then(|| Totalistic {
            neighbourhood: self.neighbourhood,
            states: self.states,
            thrives: self
                .thrives
                .each_ref()
                .map(|table| (0..=neighbours as u32).map(|count| table[lowest(count)]).collect()),
        })
    }

    pub fn definition(&self) -> Definition {
        if let Some(totalistic) = self.totalistic() {
            return totalistic.definition();
        }
        let mut inputs = self.neighbourhood.offsets();
        inputs.push(Pos::ORIGIN);
        let function = if self.states == 2 {
            let outcomes = self.thrives.iter().flatten().map(|&thrives| Outcome::from(State::from(thrives)));
            Function::Lookup(Lookup { inputs, outcomes: outcomes.collect() })
        } else {
            Function::Tree(Tree { inputs, children: self.tree() })
        };
        Definition { states: self.states, neighbourhood: self.neighbourhood, function }
    }

    /// A full table would have `states` to the power 9 entries, but a neighbour is only alive or not: the tree
    /// has a last node for each set of live neighbours, and half as many at each level above.
    fn tree(&self) -> Vec<u32> {
        let (mut children, mut width) = (Vec::new(), self.thrives[0].len());
        for bits in 0..width {
            let thrives = |centre| self.thrives.get(centre).is_some_and(|table: &Vec<bool>| table[bits]);
            children
                .extend((0..self.states).map(|centre| u32::from(next(centre, thrives(centre), self.states))));
        }
        while width > 1 {
            let below = children.len() / self.states - width;
            width /= 2;
            for bits in 0..width {
                children.extend(
                    (0..self.states).map(|state| (below + bits + usize::from(state == 1) * width) as u32),
                );
            }
        }
        children
    }
}

/// The rule that takes a pattern on from an odd step as `rule` would, in an infinite world.
///
/// That is `rule` itself, unless it flips the background. Then a file saved at an odd step lists the dead cells of a
/// live background. A run starts on a dead one, so life and death change places in the rule as well.
pub fn from_odd_step(mut rule: Definition) -> Definition {
    let uniform = |state| rule.outcome(state, &vec![state; rule.neighbourhood.size()]).otherwise;
    if (rule.states, uniform(0), uniform(1)) != (2, 1, 0) {
        return rule;
    }
    let opposite = |outcome: &Outcome| Outcome::from(outcome.otherwise ^ 1);
    match &mut rule.function {
        Function::Counting(Counting { cases }) => {
            cases.reverse();
            for CountingCase { outcomes, .. } in cases {
                *outcomes = OutcomeRuns::new(
                    outcomes.runs().rev().map(|(length, outcome)| (length, opposite(outcome))),
                );
            }
        }
        Function::Lookup(lookup) => lookup.outcomes = lookup.outcomes.iter().rev().map(opposite).collect(),
        // No rule string of two states takes these forms.
        Function::Rows(_) | Function::Tree(_) | Function::History(_) => {}
    }
    rule
}
