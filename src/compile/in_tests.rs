//! Compiles a statement of a test, which the compiler otherwise passes over, so that a change to it can be judged.

use std::ops::Range;

use super::files::NoFiles;
use super::{compile_without_tables, position, question, slot};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::Type;
use crate::limits::Limits;
use crate::model::Model;
use crate::syntax::tree::{CommandKind, Declaration, DeclarationKind, Expectation, Statement, StatementKind};

/// The errors in the statements of a test that overlap `place`. The rest of `file` has none.
pub fn errors_at(file: &[&Declaration], place: &Range<usize>) -> Vec<Diagnostic> {
    let is_at = |range: Range<usize>| range.start < place.end && place.start <= range.end;
    let test = file.iter().find_map(|declaration| match &declaration.kind {
        DeclarationKind::Test { body, .. } if is_at(declaration.span.range()) => Some(body),
        _ => None,
    });
    // A file of tests alone is about the names of another file.
    let has_model = file.iter().any(|declaration| !matches!(declaration.kind, DeclarationKind::Test { .. }));
    let Some(body) = test.filter(|_| has_model) else { return Vec::new() };
    let mut own = Vec::new();
    for Statement { kind, span } in body.iter().filter(|statement| statement.span.range().start < place.end) {
        let kind = match kind {
            StatementKind::Declare(kind) => kind.clone(),
            // What `do` takes is what `start` takes.
            StatementKind::Command(CommandKind::Do(lines)) if is_at(span.range()) => {
                DeclarationKind::Start(lines.clone())
            }
            _ => continue,
        };
        own.retain(|earlier: &Declaration| slot(&earlier.kind) != slot(&kind));
        own.push(Declaration { kind, span: span.clone() });
    }
    let is_kept = |old: &&Declaration| own.iter().all(|new| slot(&new.kind) != slot(&old.kind));
    let all: Vec<_> = file.iter().copied().filter(is_kept).chain(&own).collect();
    match compile_without_tables("", &all, &[], &mut NoFiles, &Limits::default()) {
        Ok(compiled) => {
            let changed = body.iter().filter(|statement| is_at(statement.span.range()));
            changed.filter_map(|statement| check(&compiled.model, statement).err()).collect()
        }
        // The test may mend the others further down.
        Err(errors) => {
            errors.into_iter().filter(|error| error.span().is_some_and(|span| is_at(span.range()))).collect()
        }
    }
}

fn check(model: &Model, Statement { kind, span }: &Statement) -> Result<()> {
    let command = match kind {
        StatementKind::Declare(_) => return Ok(()),
        StatementKind::Evaluate(expr) => return question(model, expr, None).map(drop),
        StatementKind::Command(command) => command,
    };
    match command {
        CommandKind::Expect(Expectation::Holds { condition, .. }) => {
            question(model, condition, Some(Type::Boolean)).map(drop)
        }
        CommandKind::Expect(
            Expectation::Pattern { at: Some(at), .. } | Expectation::Period { moving: Some(at), .. },
        )
        | CommandKind::Cell { at, .. } => position(model, at, span).map(drop),
        CommandKind::Set { name, .. } if model.param(&name.text).is_none() => {
            Err(error!("compile-read-only", name = &name.text).at(&name.span).help(msg!("name-set-help")))
        }
        _ => command.expressions().into_iter().try_for_each(|expr| question(model, expr, None).map(drop)),
    }
}
