//! Comparisons that never hold, since their value cannot get as far as their bound.

use super::conditions::{Test, call_of, literal, warning};
use super::file::File;
use crate::diagnostic::{Argument, Diagnostic, Message};
use crate::syntax::tree::{Action, ActionKind, DeclarationKind, Expr, ExprKind, Operator, PlacementKind};

/// `random_int(1, 6) == 7`, `step mod 10 == 10`, and `age > 5` where nothing makes it grow. `actions` are all the file's.
pub(super) fn out_of_reach(file: File, expr: &Expr, actions: &[&Action]) -> Option<Diagnostic> {
    let test = Test::of(expr)?;
    let (low, high, why) =
        drawn(test.value).or_else(|| remainder(test.value)).or_else(|| named(file, test.value, actions))?;
    let can_hold =
        [low, high, test.bound.clamp(low, high)].into_iter().any(|value| test.passes(value) == Some(true));
    (!can_hold).then(|| warning(msg!("slip-never"), &expr.span).help(why))
}

/// The least and the most that a value can be, and why.
type Bounds = (f64, f64, Message);

fn drawn(value: &Expr) -> Option<Bounds> {
    let [low, high] = call_of(value, "random_int")? else { return None };
    let (low, high) = (literal(low)?, literal(high)?);
    (low <= high).then(|| (low, high, msg!("slip-draw-help", low = low, high = high)))
}

fn remainder(value: &Expr) -> Option<Bounds> {
    let ExprKind::Binary { operator: Operator::Mod, right, .. } = &value.kind else { return None };
    let divisor = literal(right).filter(|&divisor| divisor > 0.0)?;
    Some((0.0, divisor.next_down(), msg!("slip-remainder-help", divisor = divisor)))
}

/// A field that has a range, or a property that is only ever given written numbers.
fn named(file: File, value: &Expr, actions: &[&Action]) -> Option<Bounds> {
    let ExprKind::Name(name) = &value.kind else { return None };
    let (mut given, mut range) = (Vec::new(), None);
    for declaration in file.declarations {
        match &declaration.kind {
            DeclarationKind::Field(field) if field.name.text == *name => {
                // In its own `each step`, a field is not yet back within its range.
                let is_inside = declaration.span.range().contains(&value.span.range().start);
                range = Some(field.range.as_ref().filter(|_| !is_inside)?);
            }
            DeclarationKind::Agent(agent) => {
                given.extend(
                    agent.properties.iter().filter(|(own, _)| own.text == *name).map(|(_, first)| first),
                );
            }
            DeclarationKind::Define(define) if define.parameters.iter().any(|own| own.text == *name) => {
                return None;
            }
            _ => {}
        }
    }
    if actions.iter().any(|action| hides(action, name)) {
        return None;
    }
    match range {
        Some(range) if given.is_empty() => {
            let (low, high) = (literal(&range.low)?, literal(&range.high)?);
            (low <= high).then(|| (low, high, msg!("slip-range-help", name = name, low = low, high = high)))
        }
        None if !given.is_empty() && !is_set_from_outside(file, name) => only_given(name, given, actions),
        _ => None,
    }
}

fn hides(action: &Action, name: &str) -> bool {
    match &action.kind {
        ActionKind::Let { name: own, .. } => own.text == name,
        ActionKind::For { counter, .. } => counter.name.text == name,
        _ => false,
    }
}

/// Whether a hook, a file of agents or a test can give the property `name` another value, or it is not only a property.
fn is_set_from_outside(file: File, name: &str) -> bool {
    let reads_rows = file.declarations.iter().any(|declaration| {
        matches!(&declaration.kind, DeclarationKind::Start(lines)
            if lines.iter().any(|line| matches!(line.kind, PlacementKind::Rows { .. })))
    });
    let is_global = file.model.program.globals.iter().any(|global| global.name == name);
    let is_tested = file.test_statements().any(|statement| statement.span.text().contains(name));
    reads_rows || is_global || is_tested || file.model.param(name).is_some() || !file.model.hooks.is_empty()
}

fn only_given<'a>(name: &str, mut given: Vec<&'a Expr>, actions: &[&'a Action]) -> Option<Bounds> {
    for action in actions {
        match &action.kind {
            ActionKind::Assign { target, operator, value } if target.last_name() == name => {
                given.push(Some(value).filter(|_| operator.is_none())?);
            }
            ActionKind::Birth(birth) if birth.halved.iter().any(|own| own.text == name) => return None,
            ActionKind::Place(placement) if matches!(**placement, PlacementKind::Rows { .. }) => return None,
            _ => {}
        }
    }
    let mut values: Vec<f64> = given.into_iter().map(literal).collect::<Option<_>>()?;
    values.sort_by(f64::total_cmp);
    values.dedup();
    let help = msg!("slip-only-given-help", name = name, values = Argument::either(&values));
    Some((*values.first()?, *values.last()?, help))
}

/// `if age > 5 { … } else if age > 10 { … }`.
pub(super) fn hidden_branch(action: &Action) -> Option<Diagnostic> {
    let ActionKind::If { branches, .. } = &action.kind else { return None };
    branches.array_windows().find_map(|[(earlier, _), (later, _)]| {
        let (first, second) = (Test::of(earlier)?, Test::of(later)?);
        let is_same = first.value.as_name().is_some() && first.value.span.text() == second.value.span.text();
        let (low, high) = (first.bound.min(second.bound), first.bound.max(second.bound));
        let gets_through =
            |value: f64| first.passes(value) == Some(false) && second.passes(value) == Some(true);
        let is_hidden = ![low - 1.0, low, low.midpoint(high), high, high + 1.0].into_iter().any(gets_through);
        (is_same && is_hidden).then(|| {
            let warning =
                warning(msg!("slip-unreached"), &later.span).label(&earlier.span, msg!("review-wins"));
            warning.help(msg!("slip-branch-help"))
        })
    })
}
