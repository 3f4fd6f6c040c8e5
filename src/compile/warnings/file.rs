//! A file as written and as compiled, with what its hooks and tests name.

use crate::model::{Model, ScriptOutline};
use crate::syntax::tree::{Action, Declaration, DeclarationKind, Expr, Statement};

#[derive(Clone, Copy)]
pub(super) struct File<'a> {
    pub model: &'a Model,
    pub declarations: &'a [&'a Declaration],
    /// The outline of each of the model's hooks.
    pub scripts: &'a [ScriptOutline],
}

impl<'a> File<'a> {
    pub fn test_statements(self) -> impl Iterator<Item = &'a Statement> {
        self.declarations.iter().flat_map(|declaration| match &declaration.kind {
            DeclarationKind::Test { body, .. } => &body[..],
            _ => &[],
        })
    }

    /// Every action, at any depth.
    pub fn actions(self) -> Vec<&'a Action> {
        let mut actions = Vec::new();
        for parts in self.declarations.iter().flat_map(|declaration| declaration.kind.parts()) {
            parts.walk(&mut |action| actions.push(action), &mut |_| {});
        }
        actions
    }

    /// The value of a written number or of a parameter.
    pub fn number(self, expr: &Expr) -> Option<f64> {
        let param = || self.model.params.iter().find(|param| param.name == expr.span.text());
        super::conditions::literal(expr).or_else(|| param().map(|param| param.value))
    }

    pub fn hooks_use(self, word: &str) -> bool {
        self.scripts.iter().any(|script| script.uses(word))
    }
}
