//! Rules for tests: well-known ones, and random ones of every kind.

use std::sync::Arc;

use super::{
    Chance, Counting, CountingCase, Definition, Function, Lookup, Outcome, Row, Rows, Rule, Term, Variable,
};
use crate::diagnostic::Source;
use crate::limits::Limits;
use crate::random::{Coin, Draws};
use crate::space::{Neighbourhood, Pos, Shape, State, StateSet, Symmetry};

pub const MOORE: Neighbourhood = Neighbourhood { shape: Shape::Moore, radius: 1, dimensions: 2 };

pub fn lowered(definition: Definition) -> Arc<Rule> {
    Arc::new(Rule::new(definition, &Limits::default()).unwrap())
}

pub fn life_like(born: &[usize], survives: &[usize], neighbourhood: Neighbourhood) -> Definition {
    let case = |alive: &[usize]| CountingCase {
        counted: vec![StateSet::only(1)],
        outcomes: (0..=neighbourhood.size())
            .map(|count| State::from(alive.contains(&count)).into())
            .collect(),
    };
    Definition {
        states: 2,
        neighbourhood,
        function: Function::Counting(Counting { cases: vec![case(born), case(survives)] }),
    }
}

pub fn life() -> Definition {
    life_like(&[3], &[2, 3], MOORE)
}

pub fn row(inputs: Vec<Term>, output: Term) -> Row {
    Row { inputs, output, span: Source::span("a row", "") }
}

/// Draws random rules.
pub struct Sampler {
    pub draws: Draws,
    /// Whether outcomes may have chances.
    pub chances: bool,
    /// Whether empty space must stay empty.
    pub still: bool,
}

impl Sampler {
    pub fn below(&mut self, count: usize) -> usize {
        self.draws.below(count as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn outcome(&mut self, states: usize) -> Outcome {
        let count = if self.chances { self.pick(&[0, 0, 1, 2]) } else { 0 };
        let chance = |line| {
            let coin = Coin::new(self.pick(&[0.0, 0.3, 0.3, 0.3, 0.9, 1.0]));
            Chance { line, coin, state: self.below(states.min(3)) as State }
        };
        Outcome { chances: (0..count).map(chance).collect(), otherwise: self.below(states) as State }
    }

    fn outcomes(&mut self, count: usize, states: usize, for_empty_centre: bool) -> Vec<Outcome> {
        // Long runs of one outcome are what Larger than Life has.
        let run = if count > 30 { self.pick(&[1, count / 9, count / 3]) } else { 1 };
        let mut outcomes: Vec<Outcome> = Vec::new();
        while outcomes.len() < count {
            outcomes.resize((outcomes.len() + 1 + self.below(run)).min(count), self.outcome(states));
        }
        if self.still && for_empty_centre {
            outcomes[0] = 0.into();
        }
        outcomes
    }

    pub fn counting(&mut self, states: usize, neighbourhood: Neighbourhood) -> Definition {
        let (base, lowest) = (neighbourhood.counts().count(), *neighbourhood.counts().start());
        let case = |centre| {
            let sets = if states > 8 && centre > 3 { 0 } else { self.pick(&[0, 1, 1, 1, 1, 2]) };
            let mut counted = vec![StateSet::default(); sets.min(if base > 50 { 1 } else { 2 })];
            for state in usize::from(self.still)..states {
                let place = if state == 1 { 0 } else { self.below(3) };
                counted.get_mut(place).into_iter().for_each(|set| set.insert(state as State));
            }
            let mut outcomes = self.outcomes(base.pow(counted.len() as u32), states, centre == 0);
            // The first outcome is the one for empty surroundings.
            outcomes
                .swap(0, counted.iter().fold(0, |index, _| index * base + lowest.unsigned_abs() as usize));
            CountingCase { outcomes: outcomes.into_iter().collect(), counted }
        };
        Definition {
            states,
            neighbourhood,
            function: Function::Counting(Counting { cases: (0..states).map(case).collect() }),
        }
    }

    pub fn lookup(&mut self, states: usize, neighbourhood: Neighbourhood) -> Definition {
        let mut inputs = neighbourhood.offsets();
        inputs.push(Pos::ORIGIN);
        self.draws.shuffle(&mut inputs);
        inputs.truncate(self.pick(&[600usize, 600, 4000]).ilog(states) as usize);
        let outcomes = self.outcomes(states.pow(inputs.len() as u32), states, true);
        Definition { states, neighbourhood, function: Function::Lookup(Lookup { inputs, outcomes }) }
    }

    /// A table with variables, under one of the symmetries that `neighbourhood` allows.
    pub fn rows(&mut self, states: usize, neighbourhood: Neighbourhood) -> Definition {
        let symmetries: Vec<Symmetry> =
            Symmetry::available(neighbourhood).map(|(_, symmetry)| symmetry).collect();
        let variable = |name: &str| {
            let mut values: Vec<State> = (0..states).map(|state| state as State).collect();
            self.draws.shuffle(&mut values);
            values.truncate(2 + self.below(3));
            Variable { name: name.to_owned(), values }
        };
        let variables = ["b", "c", "a"].map(variable).to_vec();
        let only = |state: usize| Term::States(StateSet::only(state as State));
        let any = Term::States(StateSet::all(states));
        let mut rows = Vec::new();
        if self.still {
            rows.push(row(vec![only(0); neighbourhood.size() + 1], only(0)));
        }
        for _ in 0..2 + self.below(6) {
            let mut inputs = vec![any; neighbourhood.size() + 1];
            for _ in 0..1 + self.below(5) {
                let choices = [only(self.below(states)), only(self.below(2)), Term::Variable(self.below(3))];
                inputs[self.below(neighbourhood.size() + 1)] = self.pick(&choices);
            }
            let mut outputs: Vec<Term> =
                inputs.iter().copied().filter(|term| matches!(term, Term::Variable(_))).collect();
            outputs.push(only(self.below(states)));
            rows.push(row(inputs, self.pick(&outputs)));
        }
        Definition {
            states,
            neighbourhood,
            function: Function::Rows(Rows { symmetry: self.pick(&symmetries), variables, rows }),
        }
    }

    /// A rule of any spelling that suits `dimensions` and `radius`.
    pub fn any(&mut self, dimensions: usize, radius: u32) -> Definition {
        let shapes = [Shape::Moore, Shape::Moore, Shape::VonNeumann, Shape::Circle, Shape::Hex];
        let shape = self.pick(&shapes[..if dimensions == 2 { 5 } else { 4 }]);
        let neighbourhood = Neighbourhood { shape, radius, dimensions };
        let states = self.pick(&[2, 2, 2, 3, 3, 4, 5, 8, 19]);
        match self.below(4) {
            0 => self.lookup(states, neighbourhood),
            1 if radius == 1 && dimensions < 3 && !self.chances => self.rows(states.min(8), neighbourhood),
            _ => self.counting(states, neighbourhood),
        }
    }
}
