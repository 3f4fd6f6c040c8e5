//! Numbers that are used in a way that cannot give what was meant.

use super::conditions::{call_of, literal, warning};
use super::file::File;
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{Action, ActionKind, Agent, Clauses, DeclarationKind, Expr, ExprKind, Operator};
use crate::words::ActionWord;

/// `if energy == 0 { die }`, where the changes to that property of `agent` can take it past 0. `all` are the file's actions.
pub(super) fn skipped_value(
    file: File,
    action: &Action,
    agent: &Agent,
    all: &[&Action],
) -> Option<Diagnostic> {
    let ActionKind::If { branches, .. } = &action.kind else { return None };
    let (test, body) = branches.first()?;
    let ExprKind::Binary { operator: Operator::Equal, left, right } = &test.kind else { return None };
    let (name, initial) = agent.properties.iter().find(|(name, _)| name.text == left.span.text())?;
    let (bound, first) = (literal(right)?, file.number(initial));
    // To ask whether it still has its first value is fair.
    let amounts = changes_to(all, &name.text).filter(|_| first != Some(bound))?;
    let is_field = |amount: &Expr| file.model.program.field(amount.span.text()).is_some();
    let is_inexact = |amount: &Expr| {
        file.number(amount).is_some_and(|amount| (amount * 1024.0).fract() != 0.0)
            || ["random", "random_normal"].into_iter().any(|draw| call_of(amount, draw).is_some())
    };
    let known: Vec<_> = amounts.iter().filter_map(|amount| file.number(amount)).collect();
    let strides_past = known.iter().any(|&stride| {
        stride != 0.0
            && first.map(|first| first - bound).iter().chain(&known).any(|other| other % stride != 0.0)
    });
    let dies = body
        .iter()
        .any(|line| matches!(&line.kind, ActionKind::Call(call) if call.action == ActionWord::Die));
    let may_skip =
        amounts.iter().any(|amount| is_inexact(amount) || dies && is_field(amount)) || dies && strides_past;
    may_skip.then(|| {
        let sign = if first.map_or(bound > 0.0, |first| first < bound) { ">=" } else { "<=" };
        let meant = format!("{} {sign} {}", name.text, right.span.text());
        warning(msg!("slip-skipped", name = &name.text, value = right.span.text()), &test.span)
            .help(msg!("common-did-you-mean", name = &meant))
            .fix(&test.span, meant)
    })
}

/// What is added to `name` or taken from it anywhere, if it is changed in no other way.
fn changes_to<'a>(actions: &[&'a Action], name: &str) -> Option<Vec<&'a Expr>> {
    let mut amounts = Vec::new();
    for action in actions {
        let ActionKind::Assign { target, operator, value } = &action.kind else { continue };
        match (operator, &value.kind) {
            _ if target.last_name() != name => {}
            (Some(Operator::Add | Operator::Subtract), _) => amounts.push(value),
            (None, ExprKind::Binary { operator: Operator::Add | Operator::Subtract, left, right })
                if left.span.text() == target.span.text() =>
            {
                amounts.push(&**right)
            }
            _ => return None,
        }
    }
    Some(amounts)
}

/// `mean(neighbours(deer))` in a measure, or a histogram of the same. Over all the cells, it tells only the density.
pub(super) fn over_cells(file: File, declaration: &DeclarationKind) -> Option<Diagnostic> {
    let is_bare = |clauses: &Clauses| clauses.only_filter() && clauses.filter.is_none();
    let counted = match declaration {
        DeclarationKind::Measure { value, .. } => call_of(value, "mean")?.first()?,
        DeclarationKind::Histogram { of, clauses, .. } if is_bare(clauses) => of,
        _ => return None,
    };
    let ExprKind::Call { name, arguments, clauses } = &counted.kind else { return None };
    let is_near =
        ["neighbours", "neighbors"].contains(&&*name.text) || name.text == "count" && clauses.reach.is_some();
    let [kind] = &arguments[..] else { return None };
    let (kind, text) = (kind.span.text(), counted.span.text());
    (is_near && file.model.program.kind(kind).is_some()).then(|| {
        let own =
            warning(msg!("slip-over-cells"), &counted.span).help(msg!("slip-over-cells-help", kind = kind));
        // With several kinds, those who look may be of another.
        if file.model.program.kinds.len() == 1 {
            own.fix(&counted.span, format!("{text} for each {kind}"))
        } else {
            own
        }
    })
}

/// `grass = 0; energy += grass`.
pub(super) fn just_cleared(block: &[Action]) -> Option<Diagnostic> {
    block.array_windows().find_map(|[first, second]| {
        let ActionKind::Assign { target: cleared, operator: None, value } = &first.kind else { return None };
        let ActionKind::Assign { operator: Some(_), value: amount, .. } = &second.kind else { return None };
        let name = cleared.span.text();
        let read = match &amount.kind {
            ExprKind::Binary { operator: Operator::Multiply, left, right } => vec![&**left, right],
            _ => vec![amount],
        };
        let read = read.into_iter().find(|read| read.span.text() == name && literal(value) == Some(0.0))?;
        let warning = warning(msg!("slip-just-cleared", name = name), &read.span);
        Some(warning.label(&first.span, msg!("slip-just-cleared-label")).help(msg!("slip-just-cleared-help")))
    })
}

/// `turn right radians(30)`.
pub(super) fn turn_in_radians(action: &Action) -> Option<Diagnostic> {
    let ActionKind::Turn(_, Some(angle)) = &action.kind else { return None };
    let degrees = call_of(angle, "radians")?.first()?.span.text();
    Some(
        warning(msg!("slip-radians"), &angle.span)
            .help(msg!("common-did-you-mean", name = degrees))
            .fix(&angle.span, degrees),
    )
}

/// `n == 5 +- 1`, which is `n == 4`.
pub(super) fn give_or_take(expr: &Expr) -> Option<Diagnostic> {
    let ExprKind::Binary { operator: Operator::Equal, left: value, right } = &expr.kind else { return None };
    let ExprKind::Binary { operator: Operator::Add, left: middle, right: negated } = &right.kind else {
        return None;
    };
    let ExprKind::Negate(margin) = &negated.kind else { return None };
    let signs = right.span.in_source(middle.span.range().end..margin.span.range().start);
    (signs.text().trim() == "+-").then(|| {
        let meant = format!("abs({} - {}) <= {}", value.span.text(), middle.span.text(), margin.span.text());
        warning(msg!("slip-give-or-take"), &signs)
            .help(msg!("common-did-you-mean", name = &meant))
            .fix(&expr.span, meant)
    })
}
