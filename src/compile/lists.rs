//! Checks lists. Their lengths are known here, so that each takes a fixed number of values.

use super::expressions::{Typed, query};
use super::findings::Checked;
use super::names::Symbol;
use super::scope::{Scope, Subject};
use crate::diagnostic::Span;
use crate::ir::{Expr, Index, List, Question, Store, Type};
use crate::syntax::tree::{self, DefineBody, ExprKind};

/// The most values in a list that a rule file makes.
const MOST_ITEMS: usize = 100_000;
/// How far `define`s are followed to tell whether something is a list.
const DEEPEST: usize = 200;

/// What reads the value, or the list, that is kept from `first` on.
pub fn stored(store: Store, first: usize, of_type: Type, span: &Span) -> Expr {
    let value = match store {
        _ if matches!(of_type, Type::List(_)) => {
            return query(Question::List(List::Stored { store, first, values: of_type.width() }), None, span);
        }
        Store::Locals => Expr::Local(first),
        Store::Properties => Expr::Property(first),
        Store::Globals => Expr::Global(first),
    };
    if let Type::Agent(kind) = of_type { query(Question::Living { kind, value }, None, span) } else { value }
}

impl Scope<'_> {
    pub fn written_list(&mut self, items: &[tree::Expr], span: &Span) -> Checked<Typed> {
        let (first, item) = self.expression(&items[0])?;
        let rest = items[1..].iter().map(|next| self.expect(next, item));
        let compiled = [Ok(first)].into_iter().chain(rest).collect::<Checked<_>>()?;
        let of_type = self.list_of(item, items.len(), span)?;
        Ok((
            query(Question::List(List::Written { items: compiled, width: item.width() }), None, span),
            of_type,
        ))
    }

    pub fn made_list(&mut self, item: &tree::Expr, counter: &tree::Counter, span: &Span) -> Checked<Typed> {
        const FURTHEST: i128 = 1 << 53;
        let outer = std::mem::take(&mut self.findings.params_read);
        let ends = [&counter.range.low, &counter.range.high].map(|end| {
            self.whole(end, -FURTHEST, FURTHEST)
                .map_err(|error| error.map(|error| error.help(msg!("compile-list-length-help"))))
        });
        self.findings.length_params.extend(self.findings.params_read.iter().cloned());
        self.findings.params_read.extend(outer);
        let (local, compiled) = self.counting(&counter.name, |scope, local| (local, scope.expression(item)));
        let ([from, to], (item, of_type)) = (ends, compiled?);
        let (from, to) = (from?, to?);
        let list = self.list_of(of_type, (to - from + 1).clamp(0, MOST_ITEMS as i128 + 1) as usize, span)?;
        Ok((
            query(
                Question::List(List::Made { local, from: from as f64, item, width: of_type.width() }),
                None,
                span,
            ),
            list,
        ))
    }

    fn list_of(&self, item: Type, length: usize, span: &Span) -> Checked<Type> {
        if length == 0 || length.saturating_mul(item.width()) > MOST_ITEMS {
            return Err(error!("compile-list-length", most = MOST_ITEMS).at(span).into());
        }
        Ok(item
            .listed(length)
            .ok_or_else(|| error!("compile-list-items", found = self.describe(item)).at(span))?)
    }

    pub fn item(&mut self, list: &tree::Expr, index: &tree::Expr, span: &Span) -> Checked<Typed> {
        let (compiled, of_type) = self.list(list)?;
        let (position, length, item) = (self.number(index)?, of_type.length, of_type.element());
        if let Some(wrong) = position.constant(&[]).ok().filter(|known| !(0.0..length as f64).contains(known))
        {
            let error = error!("world-index", index = wrong, length = length, last = length - 1).at(span);
            // Python counts from the end with a negative index.
            let back = index.span.text().strip_prefix('-').and_then(|back| back.parse::<usize>().ok());
            let Some(back) = back.filter(|&back| back <= length) else { return Err(error.into()) };
            let meant = format!("{0}[length({0}) - {back}]", list.span.text());
            return Err(error.help(msg!("name-from-end-help", ours = &meant)).fix(span, meant).into());
        }
        let index = Index { position, length, width: item.width(), span: span.clone() };
        Ok((query(Question::List(List::Item { list: compiled, index }), None, span), item))
    }

    /// Compiles an expression that has to be a list.
    pub fn list(&mut self, list: &tree::Expr) -> Checked<(Expr, crate::ir::ListType)> {
        match self.expression(list)? {
            (compiled, Type::List(of_type)) => Ok((compiled, of_type)),
            (_, found) => {
                let error = error!(
                    "compile-wrong-type",
                    wanted = msg!("compile-any-list"),
                    found = self.describe(found)
                );
                Err(error.at(&list.span).into())
            }
        }
    }

    /// Whether an expression is a list, as far as its form and its names tell.
    pub fn is_list(&self, expr: &tree::Expr) -> bool {
        self.list_depth(expr, DEEPEST) > 0
    }

    /// 1 for a list, and 2 for a list of lists.
    fn list_depth(&self, expr: &tree::Expr, steps_left: usize) -> usize {
        let of_type = |of_type: Option<Type>| match of_type {
            Some(Type::List(list)) => 1 + usize::from(list.inner.is_some()),
            _ => 0,
        };
        let property = |subject: Subject, name: &str| self.names.kinds[subject.kind()?].property(name);
        let Some(steps_left) = steps_left.checked_sub(1) else { return 0 };
        let depth = |inner: &tree::Expr| self.list_depth(inner, steps_left);
        let declared = |name: &str| match self.names.get(name) {
            Some(Symbol::Global(global)) => of_type(self.names.globals[global].map(|(_, of_type)| of_type)),
            Some(Symbol::Define(define))
                if let DefineBody::Value(body) = &self.names.defines[define].body =>
            {
                depth(body)
            }
            _ => 0,
        };
        match &expr.kind {
            ExprKind::List(items) => 1 + depth(&items[0]),
            ExprKind::ListFor { item, .. } => 1 + depth(item),
            ExprKind::Index { list, .. } => depth(list).saturating_sub(1),
            ExprKind::If { then, .. } => depth(then),
            ExprKind::Call { name, .. } => declared(&name.text),
            ExprKind::Name(name) if let Some(local) = self.local(name) => of_type(local.of_type),
            ExprKind::Name(name) => match property(self.subject, name).or_else(|| property(self.actor, name))
            {
                Some((_, found)) => of_type(found),
                None => declared(name),
            },
            ExprKind::Member { owner, property: name } => {
                let of_total = Some(self.subject).filter(|subject| {
                    self.is_elsewhere && self.names.get(&owner.text) == subject.kind().map(Symbol::Kind)
                });
                let whom = self.find_someone(&owner.text).map(|(_, subject)| subject).or(of_total);
                of_type(whom.and_then(|whom| property(whom, &name.text)?.1))
            }
            _ => 0,
        }
    }
}
