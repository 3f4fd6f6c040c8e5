//! Figures about the whole world. Sums run in reading order, or in the order agents joined their kind.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::known_totals::Answer;
use super::machine::{Access, Interpreter, Subject};
use super::search::Search;
use crate::agents::AgentRef;
use crate::error::RunError;
use crate::ir::{Binary, Binding, Expr, Population, Summary, Total};
use crate::limits::MAX_STATES;
use crate::space::{Pos, State, StateSet};
use crate::state::listed_cells;

struct Tally<'a> {
    total: &'a Total,
    search: Search<'a>,
    /// One pass over the world is never too much work, but a pass for each of its cells or agents can be.
    is_nested: bool,
    count: f64,
    value: f64,
}

impl Tally<'_> {
    #[inline]
    fn add(&mut self, value: f64) {
        self.value = match self.total.summary {
            _ if self.count == 0.0 => value,
            Summary::Min => Binary::Min.apply(self.value, value),
            Summary::Max => Binary::Max.apply(self.value, value),
            Summary::Count | Summary::Sum | Summary::Mean => self.value + value,
        };
        self.count += 1.0;
    }

    fn result(&self) -> f64 {
        match self.total.summary {
            Summary::Count => self.count,
            Summary::Mean if self.count > 0.0 => self.value / self.count,
            Summary::Sum | Summary::Mean | Summary::Min | Summary::Max => self.value,
        }
    }

    /// Adds a candidate if the search accepts it, and says whether to go on.
    fn visit(&mut self, interpreter: &mut Interpreter<impl Access>, candidate: Subject) -> bool {
        if self.total.binds_my {
            interpreter.named[0] = candidate;
        }
        if !self.is_nested {
            interpreter.fuel = interpreter.state.limits.operations;
        }
        let accepted = match candidate.agent {
            Some(agent) => interpreter.accepts_agent(self.search, agent),
            None => interpreter.accepts_cell(self.search, candidate.pos),
        };
        if accepted.is_some() {
            self.add(interpreter.value_for(candidate, &self.total.value));
        }
        interpreter.spend(1, self.search.span)
    }
}

impl<S: Access> Interpreter<'_, S> {
    pub(super) fn total(&mut self, total: &Total, search: Search) -> f64 {
        let only_counts = total.summary == Summary::Count && search.filter.is_none();
        let states = match &total.over {
            Population::Kind(kind) if only_counts => return self.state.layers.herds[*kind].count() as f64,
            Population::Kind(_) => StateSet::default(),
            Population::Cells(states) => self.states(states),
        };
        if only_counts {
            let census = self.state.grid.census().into_iter().zip(0..=State::MAX);
            let counts = census.filter(|(_, state)| states.contains(*state)).map(|(count, _)| count);
            return counts.sum::<BigUint>().to_f64().unwrap_or(f64::MAX);
        }
        let (asker, is_nested) = (self.named[0], std::mem::replace(&mut self.shares_fuel, true));
        let mut tally = Tally { total, search, is_nested, count: 0.0, value: 0.0 };
        match total.over {
            Population::Kind(kind) => self.tally_agents(kind, &mut tally),
            Population::Cells(_) => self.tally_cells(states, &mut tally),
        }
        (self.named[0], self.shares_fuel) = (asker, is_nested);
        self.has_averaged_nothing |=
            tally.count == 0.0 && !matches!(total.summary, Summary::Count | Summary::Sum);
        self.finite(tally.result(), search.span)
    }

    fn tally_agents(&mut self, kind: usize, tally: &mut Tally) {
        for agent in (0..self.state.layers.herds[kind].bodies.len()).map(|slot| AgentRef { kind, slot }) {
            if self.body(agent).is_alive() && !tally.visit(self, self.subject_of(agent)) {
                break;
            }
        }
    }

    fn tally_cells(&mut self, states: StateSet, tally: &mut Tally) {
        let everywhere = states == StateSet::all(MAX_STATES);
        if let (Expr::Field(field), None, true) = (&tally.total.value, tally.search.filter, everywhere) {
            let values = &self.state.layers.fields[*field].values;
            values.iter().for_each(|&value| tally.add(value));
            self.spend(if tally.is_nested { values.len() as u64 } else { 0 }, tally.search.span);
            return;
        }
        let mut visit = |interpreter: &mut Self, pos: Pos| {
            !(everywhere || states.contains(interpreter.state.grid.get(pos)))
                || tally.visit(interpreter, pos.into())
        };
        match self.program.geometry.window.filter(|_| states.contains(0)) {
            Some(world) => _ = world.positions().all(|pos| visit(self, pos)),
            None => match listed_cells(&self.state.grid, &self.state.limits) {
                Ok(strips) => _ = strips.cells().all(|(pos, _)| visit(self, pos)),
                Err(error) => _ = self.fail(error.or_at(tally.search.span)),
            },
        }
    }

    pub(super) fn earlier_total(&mut self, captures: &[Binding], total: &Expr) -> f64 {
        self.bind(captures);
        let Some(earlier) = self.earlier else { return self.value(total) };
        let draws = self.draws.key().draws();
        let asked = if self.is_plain() { None } else { self.known_totals.question(total, &self.locals) };
        if let Some(Answer { value, cost }) = asked.as_ref().and_then(|asked| self.known_totals.get(asked))
            && cost <= self.fuel
        {
            self.fuel -= cost;
            return value;
        }
        let mut earlier = Interpreter::new(earlier);
        earlier.begin(self.subject.pos.into(), draws);
        earlier.locals.clone_from(&self.locals);
        (earlier.fuel, earlier.shares_fuel) = (self.fuel, true);
        let value = earlier.value(total);
        let cost = std::mem::replace(&mut self.fuel, earlier.fuel) - earlier.fuel;
        match earlier.end() {
            Ok(()) => {
                asked.into_iter().for_each(|asked| self.known_totals.remember(asked, Answer { value, cost }))
            }
            Err(RunError::Failed(error)) => _ = self.fail(error),
            Err(RunError::Interrupted) => _ = self.error.get_or_insert(RunError::Interrupted),
        }
        value
    }
}
