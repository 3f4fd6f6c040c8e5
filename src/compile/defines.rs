//! `define`: each use is compiled afresh where it stands, so that its names mean what they mean there.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::expressions::{Typed, query};
use super::findings::{Checked, CompileError, Findings};
use super::names::{Names, Symbol};
use super::scope::{Local, Picked, Scope};
use crate::diagnostic::{Diagnostic, Span};
use crate::ir::{Action, ActionKind, Binding, Expr, Question, Source};
use crate::syntax::Parts;
use crate::syntax::tree::{self, Define, DefineBody, ExprKind, Name, NameKind, Over};
use crate::words::{self, Function};

/// The most expressions and statements that all the uses in a file may come to.
const MOST_EXPANDED: usize = 200_000;
/// A use may stand this deep in expressions and blocks, those of the `define`s around it included.
const DEEPEST_USE: usize = 100;

/// The names that something reads, calls or uses, apart from those of its counters, and whether each stands bare.
fn names_used(parts: Parts) -> Vec<(Name, bool)> {
    let (mut of_actions, mut used, mut own) = (Vec::new(), Vec::new(), Vec::new());
    let on_action = &mut |action: &tree::Action| {
        if let tree::ActionKind::Use { name, .. } = &action.kind {
            of_actions.push((name.clone(), false));
        }
    };
    parts.walk(on_action, &mut |expr| match &expr.kind {
        ExprKind::Call { name, clauses, .. } => {
            used.push((name.clone(), false));
            if let Some(Over::Numbers(counter)) = &clauses.over {
                own.push(&counter.name.text);
            }
        }
        ExprKind::Member { property, .. } => used.push((property.clone(), false)),
        ExprKind::ListFor { counter, .. } => own.push(&counter.name.text),
        _ => used.extend(expr.as_name().map(|name| (name, true))),
    });
    used.retain(|(name, _)| !own.contains(&&name.text));
    used.append(&mut of_actions);
    used
}

fn names_in(define: &Define) -> Vec<(Name, bool)> {
    let mut used = names_used(define.body.parts());
    used.retain(|(name, _)| define.parameters.iter().all(|parameter| parameter.text != name.text));
    used
}

/// Declares the `define`s. One that leads back to itself is reported, and declared as broken.
pub fn declare(defines: &[&Define], names: &mut Names, findings: &mut Findings) {
    let number: FxHashMap<&str, usize> =
        defines.iter().map(|define| define.name.text.as_str()).zip(0..).collect();
    let calls: Vec<Vec<(usize, Name)>> = (defines.iter())
        .map(|define| {
            names_in(define)
                .into_iter()
                .filter_map(|(name, _)| Some((*number.get(name.text.as_str())?, name)))
                .collect()
        })
        .collect();
    let needs = calls.iter().map(|calls| calls.iter().map(|(called, _)| *called).collect()).collect();
    let (order, circle) = super::params::sort_by_needs(needs);
    if let Some((caller, called)) = circle {
        let (name, call) =
            (&defines[called].name, calls[caller].iter().find(|(define, _)| *define == called));
        let error = error!("compile-define-circle", name = &name.text)
            .at(call.map_or(&name.span, |(_, call)| &call.span));
        findings.errors.push(
            error.label(&name.span, msg!("compile-defined-here")).help(msg!("compile-define-circle-help")),
        );
    }
    let is_sound: FxHashSet<usize> = order.into_iter().collect();
    for (index, define) in defines.iter().enumerate() {
        let symbol = if is_sound.contains(&index) {
            Symbol::Define(names.defines.len())
        } else {
            Symbol::Broken(NameKind::Define)
        };
        names.declare(&define.name, symbol, findings);
        names.defines.push(Arc::new((*define).clone()));
        let mut seen = FxHashSet::default();
        if let Some(twice) = define.parameters.iter().find(|parameter| !seen.insert(&parameter.text)) {
            findings.errors.push(error!("compile-twice", word = &twice.text).at(&twice.span));
        }
    }
}

impl Names {
    /// The bare names that an expression reads, directly or through `define`s.
    pub fn reached_from(&self, expr: &tree::Expr) -> Vec<Name> {
        let mut used = names_used(Parts { operands: vec![expr], ..Parts::default() });
        let (mut seen, mut next) = (FxHashSet::default(), 0);
        while let Some((name, _)) = used.get(next) {
            next += 1;
            if let Some(Symbol::Define(define)) = self.get(&name.text)
                && seen.insert(define)
            {
                used.extend(names_in(&self.defines[define]));
            }
        }
        used.into_iter().filter_map(|(name, is_bare)| is_bare.then_some(name)).collect()
    }

    /// The parts of an expression and of the `define`s that it uses, in the order written. Those of a total or of a
    /// `where` have candidates of their own, and are left out. `goes_inside` takes them in, unless they have a reach or
    /// a `for`.
    pub fn outer_parts<'a>(&'a self, expr: &'a tree::Expr, goes_inside: bool) -> Vec<&'a tree::Expr> {
        let (mut parts, mut pending, mut seen) = (Vec::new(), vec![(expr, &[][..])], FxHashSet::default());
        while let Some((part, parameters)) = pending.pop() {
            let is_parameter = |name: &str| parameters.iter().any(|parameter: &Name| parameter.text == name);
            let called = match &part.kind {
                ExprKind::Name(name) | ExprKind::Member { owner: Name { text: name, .. }, .. }
                    if is_parameter(name) =>
                {
                    continue;
                }
                ExprKind::Name(name) | ExprKind::Call { name: Name { text: name, .. }, .. } => self.get(name),
                _ => None,
            };
            if let Some(Symbol::Define(define)) = called {
                if let (DefineBody::Value(body), true) = (&self.defines[define].body, seen.insert(define)) {
                    pending.push((body, &self.defines[define].parameters));
                }
            } else if let ExprKind::Call { name, arguments, clauses } = &part.kind
                && let Some((_, function, _)) = words::function(&name.text)
                && (matches!(function, Function::Total(_))
                    || matches!(function, Function::Extreme(..)) && arguments.len() == 1)
                && !(goes_inside && clauses.only_filter())
            {
                continue;
            } else {
                parts.push(part);
            }
            let (operands, of_candidates) = part.parts();
            let inner = operands.into_iter().chain(of_candidates.into_iter().filter(|_| goes_inside));
            pending.extend(inner.rev().map(|operand| (operand, parameters)));
        }
        parts
    }
}

impl Scope<'_> {
    /// The use of a `define` in an expression.
    pub fn defined_value(&mut self, define: usize, arguments: &[tree::Expr], span: &Span) -> Checked<Typed> {
        let define = &self.names.defines[define];
        let DefineBody::Value(body) = &define.body else {
            let error = error!("compile-define-no-value", name = &define.name.text)
                .at(span)
                .help(msg!("name-action-help"));
            return Err(error.label(&define.name.span, msg!("compile-defined-here")).into());
        };
        Ok(match self.expand(define, arguments, span, |scope| scope.expression(body))? {
            (arguments, (body @ (Expr::Const(_) | Expr::Param(_)), of_type)) if arguments.is_empty() => {
                (body, of_type)
            }
            (arguments, (body, of_type)) => {
                (query(Question::Defined { arguments, body }, None, span), of_type)
            }
        })
    }

    /// A statement that is only a name and its arguments.
    pub fn defined_action(
        &mut self,
        name: &Name,
        arguments: &[tree::Expr],
        span: &Span,
    ) -> Checked<ActionKind> {
        let Some(Symbol::Define(define)) = self.symbol(name) else { return Err(self.no_such_action(name)) };
        let define = &self.names.defines[define];
        let DefineBody::Actions(body) = &define.body else {
            let error = error!("compile-define-no-action", name = &name.text).at(span);
            return Err(error.label(&define.name.span, msg!("compile-defined-here")).into());
        };
        let (arguments, body) = self.expand(define, arguments, span, |scope| Ok(scope.block(body)))?;
        let set = |binding: Binding| Action { kind: binding.into(), span: span.clone() };
        Ok(ActionKind::Defined(arguments.into_iter().map(set).chain(body).collect()))
    }

    /// The error for an argument that is no picked name, where the body of `define` needs one.
    fn argument_for_agent(&self, define: &Define, arguments: &[tree::Expr]) -> Option<Diagnostic> {
        let (mut aimed_at, mut owners) = (Vec::new(), Vec::new());
        define.body.parts().walk(
            &mut |action| match &action.kind {
                tree::ActionKind::Visit(tree::Visit { of: name, .. })
                | tree::ActionKind::LinkTo(name)
                | tree::ActionKind::MoveToward { target: tree::Target::Kind(name), .. } => {
                    aimed_at.push(name)
                }
                _ => {}
            },
            &mut |expr| {
                if let ExprKind::Member { owner, .. } = &expr.kind {
                    owners.push(owner);
                }
            },
        );
        define.parameters.iter().zip(arguments).find_map(|(parameter, argument)| {
            let used = owners.iter().chain(&aimed_at).find(|name| name.text == parameter.text)?;
            let is_agent = argument.as_name().is_some_and(|name| self.is_someone(&name));
            let all: Vec<_> = define.parameters.iter().map(|name| name.text.as_str()).collect();
            let form = format!("{}({})", define.name.text, all.join(", "));
            (!is_agent).then(|| {
                error!(
                    "name-argument-agent",
                    form = form,
                    name = &parameter.text,
                    given = argument.span.text()
                )
                .at(&argument.span)
                .label(&used.span, msg!("compile-used-here"))
                .help(msg!("name-argument-agent-help"))
            })
        })
    }

    /// Compiles the body of a `define` with its parameters bound, and has each error in it show its use too.
    fn expand<T>(
        &mut self,
        define: &Define,
        arguments: &[tree::Expr],
        span: &Span,
        compile: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(Vec<Binding>, T)> {
        let at_both =
            |error: Diagnostic| error.at(span).label(&define.name.span, msg!("compile-defined-here"));
        if arguments.len() != define.parameters.len() {
            let count = define.parameters.len();
            return Err(at_both(super::calls::wrong_count(
                &define.name.text,
                &(count..=count),
                arguments.len(),
            ))
            .help(match &define.parameters[..] {
                [] => msg!("compile-as-in", example = &define.name.text),
                wanted => {
                    let wanted: Vec<_> = wanted.iter().map(|name| name.text.as_str()).collect();
                    msg!(
                        "name-arguments-help",
                        example = format!("{}({})", define.name.text, wanted.join(", "))
                    )
                }
            })
            .into());
        }
        if self.findings.expanded > MOST_EXPANDED || self.depth > DEEPEST_USE {
            let error = at_both(error!("compile-define-too-large", name = &define.name.text));
            let is_first = !std::mem::replace(&mut self.findings.has_overflowed, true);
            self.findings.errors.extend(is_first.then(|| error.help(msg!("compile-define-too-large-help"))));
            return Err(CompileError::Known);
        }
        let (mut bindings, mut locals, mut picked) = (Vec::new(), self.locals.clone(), self.picked.clone());
        for (name, argument) in define.parameters.iter().zip(arguments) {
            self.findings.define(name, NameKind::Let);
            locals.retain(|local| local.name.text != name.text);
            picked.retain(|picked| picked.name.text != name.text);
            let someone = argument.as_name().and_then(|name| self.someone(&name).ok()?);
            if let Some(Source::Named(index, kind)) = someone.map(|someone| someone.source) {
                let subject = kind.map_or(super::scope::Subject::Cell, super::scope::Subject::Agent);
                picked.push(Picked { name: name.clone(), index, subject, is_parameter: true });
                continue;
            }
            let (value, of_type) = self.expression(argument).map_err(|error| {
                let is_kind = matches!(self.names.get(argument.span.text()), Some(Symbol::Kind(_)));
                self.argument_for_agent(define, arguments)
                    .filter(|_| is_kind)
                    .map_or(error, CompileError::New)
            })?;
            let (slot, constant) = (self.fresh_slots(of_type.width()), self.known_now(&value).ok());
            locals.push(Local { name: name.clone(), slot, of_type: Some(of_type), constant });
            bindings.push(Binding { local: slot, value, width: of_type.width() });
        }
        let outer =
            (std::mem::replace(&mut self.locals, locals), std::mem::replace(&mut self.picked, picked));
        let (in_define, first_error) =
            (std::mem::replace(&mut self.in_define, true), self.findings.errors.len());
        let compiled = compile(self);
        ((self.locals, self.picked), self.in_define) = (outer, in_define);
        let used_here = |error: Diagnostic| error.label(span, msg!("compile-used-here"));
        if !self.findings.has_overflowed
            && (compiled.is_err() || self.findings.errors.len() > first_error)
            && let Some(error) = self.argument_for_agent(define, arguments)
        {
            self.findings.errors.truncate(first_error);
            return Err(error.into());
        }
        if !self.findings.has_overflowed {
            let errors = self.findings.errors.split_off(first_error);
            self.findings.errors.extend(errors.into_iter().take(super::MOST_ERRORS).map(used_here));
        }
        Ok((bindings, compiled.map_err(|error| error.map(used_here))?))
    }
}
