//! Names that are declared and never come up again.
//!
//! Words are counted in the text, because a hook or a test can use a name that the compiler never looks up.

use rustc_hash::FxHashMap;

use super::File;
use crate::diagnostic::{Diagnostic, Message};
use crate::syntax::tree::{Action, ActionKind, DeclarationKind, Name, TableItem};

/// How often each word stands in a file and its hooks, outside comments.
pub(super) struct Words<'a>(FxHashMap<&'a str, Count>);

#[derive(Clone, Copy, Default)]
struct Count {
    all: usize,
    in_hooks_or_tests: usize,
}

impl<'a> Words<'a> {
    pub fn of(file: File<'a>) -> Self {
        let mut words = Self(FxHashMap::default());
        for declaration in file.declarations {
            let is_test = match declaration.kind {
                DeclarationKind::Title(_) | DeclarationKind::Order(_) | DeclarationKind::Hooks(_) => continue,
                DeclarationKind::Test { .. } => true,
                _ => false,
            };
            // A test can hold hooks, in which `#` starts no comment.
            let code = |line: &'a str| if is_test { line } else { without_comment(line) };
            declaration.span.text().lines().for_each(|line| words.add(code(line), is_test));
        }
        file.model.hooks.iter().for_each(|code| words.add(code.text(), true));
        words
    }

    fn add(&mut self, text: &'a str, is_hook_or_test: bool) {
        let is_separator = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_';
        for piece in text.split(is_separator) {
            // Beyond ASCII, a character may be part of a name or a sign such as `×`: both readings count.
            let parts = piece.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|part| *part != piece);
            for word in parts.chain([piece]).filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())) {
                let count = self.0.entry(word).or_default();
                count.all += 1;
                count.in_hooks_or_tests += usize::from(is_hook_or_test);
            }
        }
    }

    fn is_alone(&self, name: &Name) -> bool {
        self.0.get(name.text.as_str()).is_some_and(|count| count.all == 1)
    }

    pub fn in_hooks_or_tests(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|count| count.in_hooks_or_tests > 0)
    }
}

fn without_comment(line: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| !line[..at].ends_with(['"', '“', '\'']);
    line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| &line[..at])
}

/// A measure is a column of the outputs, and a field that has a look or changes is there to be seen.
pub(super) fn names(file: File, words: &Words) -> Vec<Diagnostic> {
    let mut declared: Vec<(&Name, Message)> = Vec::new();
    for declaration in file.declarations {
        match &declaration.kind {
            DeclarationKind::Param { name, .. } => declared.push((name, msg!("review-unused-param"))),
            DeclarationKind::Table(table) => {
                declared.extend(table.items.iter().filter_map(|item| match item {
                    TableItem::Variable { name, .. } => Some((name, msg!("review-unused-variable"))),
                    _ => None,
                }))
            }
            DeclarationKind::Field(field) => match &field.each_step {
                Some(actions) => locals(actions, &mut declared),
                None if field.look.is_none() => declared.push((&field.name, msg!("review-unused-field"))),
                None => {}
            },
            DeclarationKind::Agent(agent) => {
                declared
                    .extend(agent.properties.iter().map(|(name, _)| (name, msg!("review-unused-property"))));
                agent.passes.iter().for_each(|pass| locals(pass, &mut declared));
            }
            _ => {}
        }
    }
    let warning = |(name, advice): (&Name, Message)| {
        Diagnostic::warning(msg!("review-unused", name = &name.text)).at(&name.span).help(advice)
    };
    declared.into_iter().filter(|(name, _)| words.is_alone(name)).map(warning).collect()
}

fn locals<'a>(actions: &'a [Action], declared: &mut Vec<(&'a Name, Message)>) {
    for action in actions {
        match &action.kind {
            ActionKind::Let { name, .. } => declared.push((name, msg!("review-unused-let"))),
            ActionKind::If { branches, otherwise } => {
                branches
                    .iter()
                    .map(|(_, body)| body)
                    .chain([otherwise])
                    .for_each(|body| locals(body, declared));
            }
            ActionKind::Repeat { body, .. } => locals(body, declared),
            ActionKind::With { body, otherwise, .. } => {
                locals(body, declared);
                locals(otherwise, declared);
            }
            _ => {}
        }
    }
}
