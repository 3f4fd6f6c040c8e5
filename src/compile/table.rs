//! Compiles a `table` of transitions.

use super::Compiler;
use super::findings::{Checked, CompileError};
use super::scope::{Subject, missing};
use crate::diagnostic::{Diagnostic, Span};
use crate::ir::Type;
use crate::rule::{Definition, Function, Row, Rows, Term, Variable};
use crate::space::{Shape, State, StateSet, Symmetry};
use crate::syntax::tree::{self, Expr, ExprKind, Name, TableItem};

/// With more states than this, one digit cannot be one state.
const MOST_COMPACT_STATES: usize = 10;

fn variable_named(variables: &[Variable], expr: &Expr) -> Option<usize> {
    expr.as_name().and_then(|name| variables.iter().position(|variable| variable.name == name.text))
}

impl Compiler<'_> {
    pub(super) fn table(&mut self, table: &tree::Table, span: &Span) -> Checked<Definition> {
        let neighbourhood = self.names.neighbourhood;
        if neighbourhood.is_weighted() {
            return Err(error!("shapes-weighted").at(span).help(msg!("shapes-weighted-help")).into());
        }
        if !neighbourhood.is_close() {
            return Err(error!("compile-table-radius")
                .at(span)
                .help(msg!("compile-table-radius-help"))
                .into());
        }
        let symmetry =
            self.part(|this| table.symmetry.as_ref().map_or(Ok(Symmetry::NONE), |name| this.symmetry(name)));
        let (variables, mut rows) = (self.variables(table), Vec::new());
        for item in &table.items {
            rows.extend(match item {
                TableItem::Variable { .. } | TableItem::Block(_) => None,
                TableItem::Compact(digits) => self.part(|this| this.compact_row(digits)),
                TableItem::Row { inputs, output, span } => {
                    self.part(|this| this.row(inputs, output, span, &variables))
                }
            });
        }
        let function =
            Function::Rows(Rows { symmetry: symmetry.ok_or(CompileError::Known)?, variables, rows });
        Ok(Definition { states: self.names.states, neighbourhood, function })
    }

    fn symmetry(&self, name: &Name) -> Checked<Symmetry> {
        let available = || Symmetry::available(self.names.neighbourhood);
        let found = available().find(|(word, _)| word.eq_ignore_ascii_case(&name.text));
        let unknown = || {
            let words: Vec<_> = available().map(|(word, _)| word).collect();
            missing(error!("compile-no-symmetry", name = &name.text), name, &words, |all| {
                msg!("compile-choices-are", names = all)
            })
        };
        Ok(found.ok_or_else(unknown)?.1)
    }

    pub(super) fn variables(&mut self, table: &tree::Table) -> Vec<Variable> {
        let mut variables = Vec::new();
        for item in &table.items {
            if let TableItem::Variable { name, values } = item {
                let values = self.part(|this| this.variable(name, values, &variables)).unwrap_or(vec![0]);
                variables.push(Variable { name: name.text.clone(), values });
            }
        }
        variables
    }

    fn variable(&mut self, name: &Name, values: &[Expr], earlier: &[Variable]) -> Checked<Vec<State>> {
        if earlier.iter().any(|variable| variable.name == name.text) {
            return Err(error!("compile-name-taken", name = &name.text, what = msg!("compile-a-variable"))
                .at(&name.span)
                .into());
        }
        self.names.is_free(name, &mut self.findings);
        self.listed_states(values, earlier)
    }

    /// The states that some terms stand for, each once, in the order listed.
    fn listed_states(&mut self, terms: &[Expr], variables: &[Variable]) -> Checked<Vec<State>> {
        let (mut states, mut seen) = (Vec::new(), StateSet::default());
        for term in terms {
            let more = match (&term.kind, variable_named(variables, term)) {
                (_, Some(variable)) => variables[variable].values.clone(),
                (ExprKind::Any, _) => StateSet::all(self.names.states).iter().collect(),
                (ExprKind::Set(members), _) => self.listed_states(members, variables)?,
                _ => vec![self.scope().of(Subject::Cell).constant(term, Type::State)? as State],
            };
            for state in more {
                states.extend((!seen.contains(state)).then_some(state));
                seen.insert(state);
            }
        }
        Ok(states)
    }

    pub(super) fn term(&mut self, term: &Expr, variables: &[Variable]) -> Checked<Term> {
        match variable_named(variables, term) {
            Some(variable) => Ok(Term::Variable(variable)),
            None => Ok(Term::States(
                self.listed_states(std::slice::from_ref(term), variables)?.into_iter().collect(),
            )),
        }
    }

    fn row(&mut self, inputs: &[Expr], output: &Expr, span: &Span, variables: &[Variable]) -> Checked<Row> {
        let needed = 1 + self.names.neighbourhood.size();
        if inputs.len() != needed {
            return Err(self.explain_order(
                error!("compile-row-length", found = inputs.len(), needed = needed).at(span),
                inputs.len().saturating_sub(1),
            ));
        }
        let inputs = inputs.iter().map(|input| self.term(input, variables)).collect::<Checked<Vec<_>>>()?;
        Ok(Row { output: self.output(output, &inputs, variables)?, inputs, span: span.clone() })
    }

    /// A term after the arrow: one state, or a variable that is among the `inputs`.
    pub(super) fn output(&mut self, output: &Expr, inputs: &[Term], variables: &[Variable]) -> Checked<Term> {
        match self.term(output, variables)? {
            Term::States(states) if states.iter().count() != 1 => {
                Err(error!("compile-row-output").at(&output.span).into())
            }
            unbound @ Term::Variable(_) if !inputs.contains(&unbound) => {
                Err(error!("compile-row-unbound", name = output.span.text()).at(&output.span).into())
            }
            output => Ok(output),
        }
    }

    fn compact_row(&mut self, digits: &Span) -> Checked<Row> {
        let needed = 2 + self.names.neighbourhood.size();
        if self.names.states > MOST_COMPACT_STATES {
            return Err(error!("compile-row-compact")
                .at(digits)
                .help(msg!("compile-as-in", example = "0 0 0 0 12 -> 11"))
                .into());
        }
        if digits.text().len() != needed {
            return Err(self.explain_order(
                error!("compile-row-digits", found = digits.text().len(), needed = needed).at(digits),
                digits.text().len().saturating_sub(2),
            ));
        }
        let term = |(at, digit): (usize, u8)| {
            let state = self.scope().state((digit - b'0').into(), &digits.part(at..at + 1))?;
            Ok(Term::States(StateSet::only(state)))
        };
        let mut inputs = digits.text().bytes().enumerate().map(term).collect::<Checked<Vec<_>>>()?;
        Ok(Row { output: inputs.pop().ok_or(CompileError::Known)?, inputs, span: digits.clone() })
    }

    /// `given` is the number of neighbours that the row has.
    fn explain_order(&self, error: Diagnostic, given: usize) -> CompileError {
        let neighbourhood = self.names.neighbourhood;
        let order = match (neighbourhood.dimensions, neighbourhood.shape) {
            (1, _) => "W, E",
            (2, Shape::VonNeumann) => "N, E, S, W",
            (2, Shape::Hex) => "N, E, SE, S, W, NW",
            (2, Shape::Moore) => "N, NE, E, SE, S, SW, W, NW",
            (2, _) => "N, … ↻",
            _ => "z, y, x",
        };
        let is_short = error.message().key() == "compile-row-length" && given < neighbourhood.size();
        let error = error.help(msg!("compile-row-order", count = neighbourhood.size(), order = order));
        let shape = match (neighbourhood.dimensions, given) {
            (2, 4) | (3, 6) => "von_neumann",
            (2, 6) => "hex",
            (2, 8) => "moore",
            _ if is_short => return error.help(msg!("name-row-any-help")).into(),
            _ => return error.into(),
        };
        error.help(msg!("name-row-shape-help", count = given, shape = shape)).into()
    }
}
