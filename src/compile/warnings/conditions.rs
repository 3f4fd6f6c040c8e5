//! Conditions whose answer never changes.

use super::changes::hiding_let;
use super::file::File;
use crate::diagnostic::{Diagnostic, Message, Span};
use crate::syntax::tree::{Action, ActionKind, Expr, ExprKind, Operator};
use crate::words::ActionWord;

pub(super) fn warning(message: Message, span: &Span) -> Diagnostic {
    Diagnostic::warning(message).at(span)
}

pub(super) fn literal(expr: &Expr) -> Option<f64> {
    if let ExprKind::Number(number) = expr.kind { Some(number) } else { None }
}

/// The arguments, if `expr` is a call of `function` with no clause.
pub(super) fn call_of<'a>(expr: &'a Expr, function: &str) -> Option<&'a [Expr]> {
    let ExprKind::Call { name, arguments, clauses } = &expr.kind else { return None };
    (name.text.eq_ignore_ascii_case(function) && clauses.only_filter() && clauses.filter.is_none())
        .then_some(arguments)
}

/// A comparison of something with a written number.
pub(super) struct Test<'a> {
    pub value: &'a Expr,
    operator: Operator,
    pub bound: f64,
}

impl<'a> Test<'a> {
    pub fn of(expr: &'a Expr) -> Option<Self> {
        let ExprKind::Binary { operator, left, right } = &expr.kind else { return None };
        Some(Self { value: left, operator: *operator, bound: literal(right)? })
            .filter(|test| test.passes(0.0).is_some())
    }

    pub fn passes(&self, value: f64) -> Option<bool> {
        Some(match self.operator {
            Operator::Equal => value == self.bound,
            Operator::NotEqual => value != self.bound,
            Operator::Less => value < self.bound,
            Operator::LessOrEqual => value <= self.bound,
            Operator::Greater => value > self.bound,
            Operator::GreaterOrEqual => value >= self.bound,
            _ => return None,
        })
    }
}

/// `n == 2 and n == 3`, `random(1, 6) == 6`, `random(0, 1) < 30`.
pub(super) fn fixed_answer(expr: &Expr) -> Option<Diagnostic> {
    let verdict =
        |holds: bool| warning(if holds { msg!("slip-always") } else { msg!("slip-never") }, &expr.span);
    if let ExprKind::Binary { operator: operator @ (Operator::And | Operator::Or), left, right } = &expr.kind
    {
        let (first, second, is_or) = (Test::of(left)?, Test::of(right)?, *operator == Operator::Or);
        let text = first.value.span.text();
        let (low, high) = (first.bound.min(second.bound), first.bound.max(second.bound));
        let holds = |value: f64| {
            let answers = [first.passes(value), second.passes(value)];
            if is_or { answers.contains(&Some(true)) } else { !answers.contains(&Some(false)) }
        };
        let is_fixed = [low - 1.0, low, low.midpoint(high), high, high + 1.0]
            .into_iter()
            .all(|value| holds(value) == is_or);
        let is_drawn = text.contains("random") || text.contains("pick");
        let help = if is_or { msg!("slip-always-help") } else { msg!("slip-never-help") };
        return (text == second.value.span.text() && !is_drawn && is_fixed)
            .then(|| verdict(is_or).help(help));
    }
    let test = Test::of(expr)?;
    if let ExprKind::Call { name, .. } = &test.value.kind
        && name.text == "count"
        && test.bound == 0.0
        && matches!(test.operator, Operator::GreaterOrEqual | Operator::Less)
    {
        return Some(verdict(test.operator == Operator::GreaterOrEqual).help(msg!("slip-some-help")));
    }
    let [low, high] = call_of(test.value, "random")? else { return None };
    if test.operator == Operator::Equal {
        return Some(warning(msg!("slip-fraction"), &expr.span).help(msg!("slip-fraction-help")));
    }
    let (low, high) = (literal(low)?, literal(high)?);
    let help = msg!("slip-draw-help", low = low, high = high);
    (!(low..=high).contains(&test.bound)).then_some(verdict(test.passes(low)?).help(help))
}

/// `where energy < energy` and `where deer.energy < energy`, whose two sides are the candidate's.
pub(super) fn same_sides(file: File, expr: &Expr) -> Option<Diagnostic> {
    let ExprKind::Binary { operator, left, right } = &expr.kind else { return None };
    let kinds = &file.model.program.kinds;
    let property = |side: &Expr| match &side.kind {
        ExprKind::Member { owner, property } if kinds.iter().any(|kind| kind.name == owner.text) => {
            Some(property.text.clone())
        }
        ExprKind::Name(name) => Some(name.clone()),
        _ => None,
    };
    if let ExprKind::Member { owner, property } = &left.kind
        && owner.text == "my"
        && left.span.text() == right.span.text()
    {
        Test { value: left, operator: *operator, bound: 0.0 }.passes(0.0)?;
        let help = msg!("slip-same-sides-help", name = &property.text);
        return Some(warning(msg!("slip-same-sides"), &expr.span).help(help).fix(&left.span, &property.text));
    }
    let is_property =
        |name: &String| kinds.iter().flat_map(|kind| &kind.variables).any(|known| known.name == *name);
    let name = property(left).filter(|name| Some(name) == property(right).as_ref() && is_property(name))?;
    Test { value: left, operator: *operator, bound: 0.0 }.passes(0.0)?;
    let mine = format!("my.{name}");
    Some(
        warning(msg!("slip-same-sides"), &expr.span)
            .help(msg!("slip-same-sides-help", name = &name))
            .fix(&right.span, mine),
    )
}

/// A `while` that tests only `let`s and properties, of which its block changes none. `all` are the actions around it.
pub(super) fn endless(file: File, action: &Action, all: &[&Action]) -> Option<Diagnostic> {
    let ActionKind::While { condition, .. } = &action.kind else { return None };
    let is_let = |read: &str| {
        all.iter().any(|other| matches!(&other.kind, ActionKind::Let { name, .. } if name.text == read))
    };
    let is_property = |read: &str| {
        file.model.program.kinds.iter().flat_map(|kind| &kind.variables).any(|known| known.name == read)
            && file.model.program.field(read).is_none()
    };
    let (mut read, mut may_end) = (Vec::new(), false);
    condition.walk(&mut |part| match &part.kind {
        ExprKind::Name(name) if is_let(name) || is_property(name) => read.push(name),
        ExprKind::Number(_) | ExprKind::Binary { .. } | ExprKind::Not(_) => {}
        _ => may_end = true,
    });
    let mut hiding = None;
    let mut look = |inner: &Action| match &inner.kind {
        ActionKind::Let { name, .. } if read.contains(&&name.text) => hiding = Some(hiding_let(inner, name)),
        ActionKind::Assign { target, .. } => may_end |= read.iter().any(|name| target.last_name() == *name),
        ActionKind::Birth(birth) => may_end |= !birth.halved.is_empty(),
        ActionKind::Call(call) => may_end |= matches!(call.action, ActionWord::Die | ActionWord::Become),
        other => may_end |= matches!(other, ActionKind::Use { .. }),
    };
    action.kind.parts().walk(&mut look, &mut |_| {});
    let name = *read.first().filter(|_| !may_end)?;
    let endless = warning(msg!("slip-endless", name = name), &condition.span);
    hiding.or(Some(endless.help(msg!("slip-endless-help", name = name))))
}
