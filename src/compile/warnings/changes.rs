//! Assignments that change something other than what was meant.

use super::conditions::{literal, warning};
use super::file::File;
use crate::diagnostic::{Diagnostic, is_word_part};
use crate::syntax::Parts;
use crate::syntax::tree::{Action, ActionKind, DeclarationKind, ExprKind, Name, Operator};

/// To follow a `let` reads the rest of its block, so only those among the first statements are followed.
const MOST_FOLLOWED: usize = 100;
/// What a sum of written numbers may be off by.
const ROUNDING: f64 = 1e-9;

/// `if sick { with person adjacent as other { sick = true } }`.
pub(super) fn own_for_others(action: &Action) -> Option<Diagnostic> {
    let ActionKind::If { branches, .. } = &action.kind else { return None };
    let (condition, block) = branches.first()?;
    let tested = match &condition.kind {
        ExprKind::Binary { operator: Operator::And, left, .. } => left.span.text(),
        _ => condition.span.text().trim_end_matches(" == true"),
    };
    let mut assignments = Vec::new();
    action.kind.parts().walk(
        &mut |inner| assignments.extend(Some(inner).filter(|inner| assigns(inner, tested))),
        &mut |_| {},
    );
    let [only] = assignments[..] else { return None };
    let ActionKind::Assign { target, value, .. } = &only.kind else { return None };
    let partner = block.iter().find_map(|inner| match &inner.kind {
        ActionKind::Visit(visit)
            if visit.body.iter().any(|line| line.span.range().contains(&only.span.range().start)) =>
        {
            visit.name.as_ref()
        }
        _ => None,
    })?;
    let meant = format!("{}.{tested}", partner.text);
    (value.span.text() == "true").then(|| {
        let warning = warning(msg!("slip-own", name = tested), &target.span);
        warning.help(msg!("common-did-you-mean", name = &meant)).fix(&target.span, meant)
    })
}

/// `if sick { ask each person adjacent { my.sick = true } }`.
pub(super) fn askers_for_own(action: &Action) -> Option<Diagnostic> {
    let ActionKind::If { branches, .. } = &action.kind else { return None };
    let (condition, block) = branches.first()?;
    let (tested, mut assignments) = (condition.as_name()?.text, Vec::new());
    let mine = format!("my.{tested}");
    let asks = |line: &&Action| matches!(&line.kind, ActionKind::Visit(visit) if visit.name.is_none());
    block.iter().find(asks)?.kind.parts().walk(
        &mut |inner| assignments.extend(Some(inner).filter(|inner| assigns(inner, &mine))),
        &mut |_| {},
    );
    let [Action { kind: ActionKind::Assign { target, value, .. }, .. }] = assignments[..] else {
        return None;
    };
    (value.span.text() == "true" && !block.iter().any(|line| assigns(line, &tested))).then(|| {
        let warning = warning(msg!("slip-own", name = &tested), &target.span);
        warning.help(msg!("common-did-you-mean", name = &tested)).fix(&target.span, tested)
    })
}

/// `let total = total + 1` in an inner block that makes no more use of it.
pub(super) fn lost_change(block: &[Action]) -> Option<Diagnostic> {
    block.iter().enumerate().find_map(|(index, action)| {
        let ActionKind::Let { name, value } = &action.kind else { return None };
        let mut reads_itself = false;
        value.walk(&mut |part| {
            reads_itself |= matches!(&part.kind, ExprKind::Name(read) if *read == name.text)
        });
        let mentions =
            |later: &Action| later.span.text().split(|c| !is_word_part(c)).any(|word| word == name.text);
        (reads_itself && !block[index + 1..].iter().any(mentions)).then(|| hiding_let(action, name))
    })
}

/// The warning for the `let` of `name`, which was meant to change the value of that name outside its block.
pub(super) fn hiding_let(action: &Action, name: &Name) -> Diagnostic {
    let words = action.span.part(0..name.span.range().end - action.span.range().start);
    let warning = warning(msg!("slip-hiding-let", name = &name.text), &words);
    warning.help(msg!("slip-hiding-let-help")).fix(&words, &name.text)
}

/// `let age = 0; age += 1; if age > 3`, directly in a `step` block: the bound is never reached.
pub(super) fn restarted_let(step: &[Action]) -> Option<Diagnostic> {
    step.iter().enumerate().take(MOST_FOLLOWED).find_map(|(index, action)| {
        let ActionKind::Let { name, value } = &action.kind else { return None };
        let (start, later) = (literal(value)?, &step[index + 1..]);
        let (fall, rise) = reach_of_changes(later, &name.text, true)?;
        let (low, high, mut unmet) = (start + fall, start + rise, None);
        Parts { blocks: vec![later], ..Parts::default() }.walk(&mut |_| {}, &mut |expr| {
            let ExprKind::Binary { operator, left, right } = &expr.kind else { return };
            let Some(bound) = literal(right).filter(|_| left.span.text() == name.text) else { return };
            let is_unmet = match operator {
                Operator::Greater => rise > 0.0 && high <= bound,
                Operator::GreaterOrEqual => rise > 0.0 && high < bound - ROUNDING,
                Operator::Less => fall < 0.0 && low >= bound,
                Operator::LessOrEqual => fall < 0.0 && low > bound + ROUNDING,
                Operator::Equal => {
                    rise > 0.0 && high < bound - ROUNDING || fall < 0.0 && low > bound + ROUNDING
                }
                _ => false,
            };
            unmet = unmet.or(Some(expr).filter(|_| is_unmet));
        });
        let said = warning(msg!("slip-restarted", name = &name.text), &action.span);
        let help = msg!("slip-restarted-help", name = &name.text, value = value.span.text());
        Some(said.label(&unmet?.span, msg!("slip-never")).help(help))
    })
}

/// How far `block` can lower and raise `name`, if it only adds written numbers to it. The block runs at most `once`, or
/// else any number of times.
fn reach_of_changes(block: &[Action], name: &str, once: bool) -> Option<(f64, f64)> {
    block.iter().try_fold((0.0, 0.0), |(fall, rise), action| {
        let change = match &action.kind {
            ActionKind::Let { name: other, .. } if other.text == name => return None,
            ActionKind::Assign { operator, value, .. } if assigns(action, name) => match operator {
                Some(Operator::Add) if once => literal(value)?,
                Some(Operator::Subtract) if once => -literal(value)?,
                _ => return None,
            },
            _ => 0.0,
        };
        let once = once && matches!(action.kind, ActionKind::If { .. });
        let own = (fall + change.min(0.0), rise + change.max(0.0));
        action.kind.parts().blocks.into_iter().try_fold(own, |(fall, rise), inner| {
            reach_of_changes(inner, name, once).map(|(down, up)| (fall + down, rise + up))
        })
    })
}

fn assigns(action: &Action, name: &str) -> bool {
    matches!(&action.kind, ActionKind::Assign { target, .. } if target.span.text() == name)
}

/// `energy -= 10%`, for something that is not itself a share.
pub(super) fn added_percentage(file: File, action: &Action) -> Option<Diagnostic> {
    let ActionKind::Assign { target, operator: Some(operator), value } = &action.kind else { return None };
    let sign =
        [(Operator::Add, '+'), (Operator::Subtract, '-')].into_iter().find(|(known, _)| known == operator)?.1;
    let (name, share) = (target.span.text(), value.span.text());
    literal(value).filter(|_| share.ends_with('%'))?;
    let is_large = |value| literal(value).is_some_and(|value| value > 1.0);
    let is_amount = file.declarations.iter().any(|declaration| match &declaration.kind {
        DeclarationKind::Field(field) if field.name.text == name => field
            .range
            .as_ref()
            .map_or(!field.initial.span.text().ends_with('%'), |range| is_large(&range.high)),
        DeclarationKind::Agent(agent) => {
            agent.properties.iter().any(|(known, initial)| known.text == name && is_large(initial))
        }
        DeclarationKind::Global { name: known, value } => known.text == name && is_large(value),
        _ => false,
    });
    let meant = format!("{name} *= 1 {sign} {share}");
    is_amount.then(|| {
        let warning = warning(msg!("slip-percentage", share = share, name = name), &value.span);
        warning.help(msg!("slip-percentage-help", meant = &meant)).fix(&target.span.to(&value.span), meant)
    })
}
