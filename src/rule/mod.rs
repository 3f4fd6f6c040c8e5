//! A compiled cell rule: what it does, the tables that do it fast, and a plain evaluator to check them.

mod build;
mod compare;
mod counts;
mod definition;
mod diagram;
pub mod history;
mod outcome_runs;
mod outcomes;
mod reference;
#[cfg(test)]
pub mod samples;
mod table;
#[cfg(test)]
mod tests;

pub use compare::{Difference, Twin, difference};
pub use counts::{Counts, IMPOSSIBLE};
pub use definition::{
    Chance, Counting, CountingCase, Definition, Function, Lookup, Outcome, Row, Rows, Term, Tree, Variable,
};
pub use outcome_runs::OutcomeRuns;
pub use reference::RowMatch;
pub use table::{HistoryBase, Table};

use crate::diagnostic::Result;
use crate::limits::Limits;
use crate::space::{Neighbourhood, Pos, Shape, State};

/// What a rule does to a region in which every cell is in state 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    Still,
    /// Two states: it comes alive, and dies at the next step.
    Flips,
    /// Two states: it comes alive, and stays so.
    Alive,
    /// It changes, by chance or among many states. Only a bounded world can run the rule.
    Untrackable,
}

/// A cell rule, ready to run.
#[derive(Clone, Debug)]
pub struct Rule {
    definition: Definition,
    table: Table,
    background: Background,
}

impl Rule {
    /// Lowers `definition` to the cheapest table that is the same function.
    pub fn new(definition: Definition, limits: &Limits) -> Result<Self> {
        let table = Table::lower(&definition, limits)?;
        Ok(Self::with_table(definition, table))
    }

    /// The rule under which cells keep their state.
    pub fn identity(states: usize, dimensions: usize) -> Self {
        let outcomes = (0..states).map(|state| Outcome::from(state as State)).collect();
        let definition = Definition {
            states,
            neighbourhood: Neighbourhood { shape: Shape::Moore, radius: 1, dimensions },
            function: Function::Lookup(Lookup { inputs: vec![Pos::ORIGIN], outcomes }),
        };
        Self::with_table(definition, Table::identity(states))
    }

    fn with_table(definition: Definition, table: Table) -> Self {
        let evaluator = definition.evaluator();
        let neighbours = definition.neighbourhood.size();
        let amid = |state| evaluator.outcome(state, &vec![state; neighbours]).simplified();
        let background = if amid(0) == Outcome::from(0) {
            Background::Still
        } else if definition.states > 2 || table.has_chance() {
            Background::Untrackable
        } else if amid(1) == Outcome::from(1) {
            Background::Alive
        } else {
            Background::Flips
        };
        Self { definition, table, background }
    }

    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Whether some neighbourhood leaves a cell's next state to chance.
    pub fn has_chance(&self) -> bool {
        self.table.has_chance()
    }

    pub fn background(&self) -> Background {
        self.background
    }
}
