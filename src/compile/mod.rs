//! A tree to a model: names, types, tables and warnings.

mod actions;
mod agents;
mod assignments;
mod blocks;
mod calls;
mod candidates;
mod cell_rule;
mod common_mistakes;
mod data;
mod declarations;
mod defines;
mod diffusion;
mod expressions;
mod files;
mod findings;
mod globals;
mod in_tests;
mod laying;
mod layout;
mod lists;
mod looks;
mod meanings;
mod mending;
mod movement;
mod names;
mod neighbourhood;
mod panels;
mod params;
mod paste;
mod phases;
mod references;
mod resolve;
mod scope;
mod start;
mod stop;
mod surveys;
mod table;
mod totals;
mod undeclared;
mod visits;
mod warnings;
mod wrong_names;
mod wrong_statements;
mod wrong_types;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use declarations::{Slot, slot};
pub use files::{Files, Loaded, NoFiles};
pub use mending::check_suggestions;
pub use names::describe;
pub use references::{Meaning, Reference};
pub use resolve::resolve;
pub use scope::{share, whole_between};
pub use start::drawn_cells;
pub use warnings::{review, slips};

use crate::colour::Rgb;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::ir::{Expr, Program, Type, WorldPart};
use crate::limits::{Limits, MAX_STEPS};
use crate::model::{CellRule, Measure, Model, ScriptOutline};
use crate::syntax::tree::{self, Declaration, Stub};
use crate::words;
use declarations::Declarations;
use findings::{Checked, Findings};
use names::{Names, Symbol};
use scope::Scope;

const DEFAULT_STEPS: u128 = 100;
/// More mistakes than this in one file are not listed.
const MOST_ERRORS: usize = 20;

/// A model, and what looked wrong in it without being an error.
pub struct Compiled {
    /// The first place where a state is given by its number.
    pub state_number: Option<Span>,
    pub model: Arc<Model>,
    pub warnings: Vec<Diagnostic>,
    /// The parameters that `world`, `start`, the globals and the lengths of lists name. A change to one of them shows only after a reset.
    pub start_params: BTreeSet<String>,
}

/// Compiles the declarations of the file called `name`. On failure, the errors are in the order of the text.
pub fn compile(
    name: &str,
    declarations: &[&Declaration],
    files: &mut dyn Files,
    limits: &Limits,
) -> Result<Compiled, Vec<Diagnostic>> {
    // A line typed at the prompt cannot be tried without the declarations of other texts.
    let is_one_text = declarations.array_windows().all(|[first, next]| first.span.same_source(&next.span));
    let compiled = Compiler::new(files, limits).compile(name, declarations);
    if is_one_text { compiled.map_err(check_suggestions) } else { compiled }
}

/// Compiles a file only to find its mistakes: the model has no rule table, lacks the `stubs`, and must not be run.
pub fn compile_without_tables(
    name: &str,
    declarations: &[&Declaration],
    stubs: &[Stub],
    files: &mut dyn Files,
    limits: &Limits,
) -> Result<Compiled, Vec<Diagnostic>> {
    let mut compiler =
        Compiler { builds_tables: false, is_whole: stubs.is_empty(), ..Compiler::new(files, limits) };
    compiler.names.declare_stubs(stubs, &mut compiler.findings);
    compiler.compile(name, declarations)
}

/// Compiles an expression about the whole world of `model`, of the `wanted` type if there is one.
pub fn question(model: &Model, expr: &tree::Expr, wanted: Option<Type>) -> Result<(Expr, Type)> {
    ask(model, |scope| match wanted {
        Some(wanted) => Ok((scope.expect(expr, wanted)?, wanted)),
        None => scope.expression(expr),
    })
}

/// Compiles the coordinates of a cell of `model`.
pub fn position(model: &Model, coordinates: &[tree::Expr], span: &Span) -> Result<Vec<Expr>> {
    ask(model, |scope| scope.position(coordinates, span))
}

/// The names that an expression about `model` can use.
pub fn known_names(model: &Model) -> Vec<String> {
    let names = Names::of(model);
    let properties = model.program.kinds.iter().flat_map(|kind| &kind.variables);
    let declared =
        names.listed(|_| true).into_iter().chain(properties.map(|property| property.name.as_str()));
    let built_in = words::built_in_names().chain(words::function_names());
    declared.map(String::from).chain(built_in.map(String::from)).collect()
}

fn ask<T>(model: &Model, compile: impl FnOnce(&mut Scope) -> Checked<T>) -> Result<T> {
    let (names, mut findings) = (Names::of(model), Findings::default());
    let compiled = compile(&mut Scope::of_world(&names, &mut findings));
    names.check_population(model.uses_cells, &mut findings);
    match (findings.report(compiled), findings.errors.into_iter().next()) {
        (Some(compiled), None) => Ok(compiled),
        (_, error) => Err(error.unwrap_or_else(|| error!("world-not-constant"))),
    }
}

/// The value of an expression of numbers and of the parameters among `declarations`.
pub fn constant(declarations: &[&Declaration], expr: &tree::Expr) -> Result<f64> {
    param_value(declarations, "", expr)
}

/// The same, for a value that is given to the parameter called `name`, which may be a switch.
pub fn param_value(declarations: &[&Declaration], name: &str, expr: &tree::Expr) -> Result<f64> {
    let (names, mut findings) = only_params(declarations);
    let value = Scope::of_world(&names, &mut findings).constant(expr, names.param_type(name));
    findings.report(value).ok_or_else(|| findings.errors.swap_remove(0))
}

/// Whether the parameter called `name` is true or false, rather than a number.
pub fn is_switch(declarations: &[&Declaration], name: &str) -> bool {
    only_params(declarations).0.param_type(name) == Type::Boolean
}

fn only_params(declarations: &[&Declaration]) -> (Names, Findings) {
    let (mut names, mut findings) = (Names::default(), Findings::default());
    let file = Declarations::new(declarations, &mut Findings::default());
    defines::declare(&file.defines, &mut names, &mut findings);
    params::declare(&file, &mut names, &mut findings);
    (names, findings)
}

/// The errors in the order of the text, without those that only follow from another.
fn tidied(mut errors: Vec<Diagnostic>, declarations: &[&Declaration]) -> Vec<Diagnostic> {
    // With a state missing, all else that is found follows from it.
    let lacks_comma =
        |error: &Diagnostic| ["name-missing-comma", "name-colour-first"].contains(&error.message().key());
    if errors.iter().any(lacks_comma) {
        errors.retain(lacks_comma);
    }
    errors.sort_by_key(|error| error.span().map(|span| span.range().start));
    errors.dedup_by(|later, first| later == first || later.span().is_some() && later.span() == first.span());
    undeclared::said_once(errors, declarations)
}

/// The state of one compilation. After an error it goes on with a stand-in, to find the other errors.
struct Compiler<'a> {
    names: Names,
    findings: Findings,
    files: &'a mut dyn Files,
    limits: &'a Limits,
    start_params: BTreeSet<String>,
    builds_tables: bool,
    /// False if some declarations could not be read.
    is_whole: bool,
    /// Whether the cell rule is a block rule, once it is compiled.
    has_blocks: bool,
    /// Whether `world` did not compile, so that nothing can be blamed for its size.
    has_stand_in_world: bool,
    /// Each state's name in a table, and its colour.
    state_columns: Vec<String>,
    state_colours: Vec<Rgb>,
}

impl<'a> Compiler<'a> {
    fn new(files: &'a mut dyn Files, limits: &'a Limits) -> Self {
        let (names, findings, start_params) = Default::default();
        Self {
            names,
            findings,
            files,
            limits,
            start_params,
            builds_tables: true,
            is_whole: true,
            has_blocks: false,
            has_stand_in_world: false,
            state_columns: Vec::new(),
            state_colours: Vec::new(),
        }
    }

    fn compile(mut self, name: &str, declarations: &[&Declaration]) -> Result<Compiled, Vec<Diagnostic>> {
        let file = Declarations::new(declarations, &mut self.findings);
        let model = self.model(name, &file);
        let Findings { errors, warnings, mut length_params, .. } = self.findings;
        self.start_params.append(&mut length_params);
        if errors.is_empty() {
            return Ok(Compiled {
                state_number: self.findings.state_number,
                model: Arc::new(model),
                warnings,
                start_params: self.start_params,
            });
        }
        Err(tidied(errors, declarations))
    }

    fn scope(&mut self) -> Scope<'_> {
        Scope::of_world(&self.names, &mut self.findings)
    }

    /// Compiles one part, noting its error if it has one.
    fn part<T>(&mut self, compile: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let compiled = compile(self);
        self.findings.report(compiled)
    }

    /// Compiles `world` or `start`, and notes the parameters that it reads.
    fn noting_start_params<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        self.findings.params_read.clear();
        let compiled = compile(self);
        self.start_params.append(&mut self.findings.params_read);
        compiled
    }

    fn model(&mut self, name: &str, file: &Declarations) -> Model {
        defines::declare(&file.defines, &mut self.names, &mut self.findings);
        let params = params::declare(file, &mut self.names, &mut self.findings);
        let (spelled, states) = self.layout(file);
        let mut program = Program::new(self.names.space, self.names.neighbourhood);
        let column = |(state, spec): (usize, &crate::model::StateSpec)| {
            spec.name.clone().unwrap_or_else(|| state.to_string())
        };
        self.state_columns = states.iter().enumerate().map(column).collect();
        self.state_colours = states.iter().map(|state| state.colour).collect();
        self.declare_layers(file, &mut program);
        for (index, (name, _)) in file.measures.iter().enumerate() {
            self.names.declare(name, Symbol::Measure(index), &mut self.findings);
        }
        self.learn_remembered_kinds(file, &mut program);
        self.name_values(&mut program);
        let measures = self.measures(file);
        self.behaviours(file, &mut program);
        let rule = self.cell_rule(file, spelled).unwrap_or(CellRule::None);
        self.has_blocks = matches!(rule, CellRule::Blocks { .. });
        let (start, nested) =
            self.noting_start_params(|this| (this.start(file, &program), this.nested(&program)));
        let hooks =
            file.hooks.iter().filter_map(|hooks| self.part(|this| this.hook_code(hooks))).collect::<Vec<_>>();
        let scripts: Vec<_> = hooks.iter().map(ScriptOutline::of).collect();
        let recorded: Vec<_> = scripts.iter().flat_map(ScriptOutline::recorded).map(String::from).collect();
        let panels = self.panels(file, &recorded);
        let uses_cells = self.findings.uses_cells
            || file.says_anything_of_cells()
            || scripts.iter().any(|script| script.uses("set_cell"));
        if self.is_whole {
            self.names.check_population(uses_cells, &mut self.findings);
            self.names.check_columns(uses_cells, &mut self.findings);
        }
        let stop_when = file.stop_when.and_then(|condition| self.stop_when(condition));
        let mut whole = |expr: Option<&tree::Expr>, most: u128| {
            expr.and_then(|expr| self.part(|this| this.scope().whole(expr, 0, most as i128)))
        };
        let (steps, seed) = (whole(file.steps, MAX_STEPS), whole(file.seed, (1 << 53) - 1));
        let mut model = Model {
            title: file.title.map_or(name, |title| &title.text).to_owned(),
            phases: self.phases(file),
            program: Arc::new(program),
            table: None,
            steps: steps.map_or(DEFAULT_STEPS, |steps| steps as u128),
            seed: seed.map(|seed| seed as u64),
            figures: std::mem::take(&mut self.findings.figures),
            looks_back: self.findings.looks_back,
            reads_changed: false,
            measure_locals: self.names.first_local,
            defines: (file.all.iter())
                .filter(|declaration| matches!(declaration.kind, tree::DeclarationKind::Define(_)))
                .map(|declaration| declaration.span.clone())
                .collect(),
            nested,
            panels,
            stops_when_settled: file.stop_when.is_some_and(|condition| self.is_settled(condition)),
            states,
            uses_cells,
            params,
            rule,
            start,
            measures,
            stop_when,
            hooks,
        };
        model.reads_changed = model.effects().reads(WorldPart::Changed);
        if self.findings.errors.is_empty() && self.is_whole {
            self.part(|this| Ok(this.finish(&mut model)?));
        }
        model
    }

    /// What only makes sense once everything has compiled.
    fn finish(&mut self, model: &mut Model) -> Result<()> {
        let values = &self.names.param_values;
        if self.builds_tables {
            model.table = model.rule.table(&model.program, model.states.len(), values, self.limits)?;
            paste::check_advanced(model)?;
            stop::check_settled(model)?;
        }
        (0..model.program.fields.len()).try_for_each(|field| model.field_range(field, values).map(drop))
    }

    fn measures(&mut self, file: &Declarations) -> Vec<Measure> {
        self.names.measures = vec![None; file.measures.len()];
        for index in params::dependency_order(&file.measures, &self.names, &mut self.findings) {
            let (name, value) = file.measures[index];
            let mut scope = Scope { is_measure: true, ..self.scope() };
            let compiled = scope.expression(value).and_then(|typed| match typed.1 {
                Type::Number | Type::Boolean | Type::State => Ok(typed),
                Type::List(_) => Err(error!("compile-measure-list")
                    .at(&value.span)
                    .help(msg!("compile-measure-list-help", name = &name.text))
                    .into()),
                Type::Agent(_) | Type::Nobody => {
                    Ok((scope.coerced(typed, Type::Number, &value.span)?, Type::Number))
                }
            });
            self.names.first_local = scope.slots_used;
            if compiled.is_err() && self.findings.errors.is_empty() && self.is_whole {
                // It read a measure that was taken for a property when they were put in order.
                let compiled =
                    compiled.as_ref().err().filter(|error| matches!(error, findings::CompileError::Known));
                self.findings.errors.extend(compiled.map(|_| params::circular(name, &self.names)));
            }
            let compiled = self.findings.report(compiled);
            self.names.measures[index] =
                compiled.map(|(value, of_type)| Measure { name: name.text.clone(), value, of_type });
        }
        self.names.measures.iter().flatten().cloned().collect()
    }
}
