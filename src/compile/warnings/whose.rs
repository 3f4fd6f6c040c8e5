//! Values that are taken from the wrong agent, argument or item.

use super::conditions::warning;
use super::file::File;
use crate::diagnostic::Diagnostic;
use crate::ir::Type;
use crate::syntax::tree::{Action, ActionKind, Agent, DeclarationKind, Expr, ExprKind, Name};

/// The actions that an agent takes itself, so not those of a newborn or of one that it asks.
pub(super) fn own_actions(block: &[Action]) -> Vec<&Action> {
    fn inside(Action { kind, .. }: &Action) -> impl Iterator<Item = &Action> {
        let is_others = matches!(kind, ActionKind::Birth(_))
            || matches!(kind, ActionKind::Visit(visit) if visit.name.is_none());
        kind.parts().blocks.into_iter().filter(move |_| !is_others).flat_map(own_actions)
    }
    block.iter().chain(block.iter().flat_map(inside)).collect()
}

/// `spawn deer { energy = energy / 2 }`, by a `parent` that has an `energy`.
pub(super) fn not_inherited(action: &Action, parent: &Agent) -> Option<Diagnostic> {
    let ActionKind::Birth(birth) = &action.kind else { return None };
    let (body, mut given) = (birth.kind.as_ref().and(birth.body.as_ref())?, Vec::new());
    for line in body {
        let ActionKind::Assign { target, operator: None, value } = &line.kind else { return None };
        let (name, mut read, mut has_my) = (target.span.text(), None, false);
        value.walk(&mut |part| match &part.kind {
            ExprKind::Name(text) if text == name => read = read.or(Some(part)),
            ExprKind::Member { .. } => has_my = true,
            _ => {}
        });
        let is_parents = parent.properties.iter().any(|(own, _)| own.text == name);
        if let Some(read) = read.filter(|_| is_parents && !has_my && !given.contains(&name)) {
            let warning = warning(msg!("slip-newborn", name = name), &read.span);
            return Some(
                warning.help(msg!("slip-newborn-help", name = name)).fix(&read.span, format!("my.{name}")),
            );
        }
        given.push(name);
    }
    None
}

/// `by max my.energy`.
pub(super) fn same_score(action: &Action) -> Option<Diagnostic> {
    let ActionKind::Visit(visit) = &action.kind else { return None };
    let (_, score) = visit.clauses.ranking.as_ref()?;
    let ExprKind::Member { owner, property } = &score.kind else { return None };
    (owner.text == "my").then(|| {
        let help = msg!("slip-same-sides-help", name = &property.text);
        warning(msg!("slip-same-score"), &score.span).help(help).fix(&score.span, &property.text)
    })
}

/// An agent that declares both `x` and `y`, as a class of another language would.
pub(super) fn own_coordinates(agent: &Agent) -> Option<Diagnostic> {
    let named = |axis: &str| agent.properties.iter().find(|(name, _)| name.text == axis);
    let ((x, _), _) = named("x").zip(named("y"))?;
    Some(warning(msg!("slip-coordinates"), &x.span).help(msg!("slip-coordinates-help")))
}

/// `pay(price, wealth)`, after `define pay(wealth, price)`.
pub(super) fn swapped_arguments(file: File, name: &Name, arguments: &[Expr]) -> Option<Diagnostic> {
    let given: Vec<_> = arguments.iter().map(|argument| argument.span.text()).collect();
    let define = file.declarations.iter().filter(|_| given.len() > 1).find_map(|declaration| {
        match &declaration.kind {
            DeclarationKind::Define(define) if define.name.text == name.text => Some(define),
            _ => None,
        }
    })?;
    let wanted: Vec<_> = define.parameters.iter().map(|parameter| parameter.text.as_str()).collect();
    // Names such as `a` and `b` say nothing of their place, and are swapped on purpose.
    let is_swapped = given != wanted && wanted.iter().all(|name| name.len() > 2 && given.contains(name));
    let (span, meant) = (arguments.first()?.span.to(&arguments.last()?.span), wanted.join(", "));
    is_swapped.then(|| {
        let warning = warning(msg!("slip-swapped", name = &name.text), &span);
        let help = msg!("common-did-you-mean", name = format!("{}({meant})", name.text));
        warning.label(&define.name.span, msg!("compile-defined-here")).help(help).fix(&span, meant)
    })
}

/// `for i in 1..3 { seen[i] += 1 }`, where `seen` has three items.
pub(super) fn beyond_the_list(file: File, action: &Action) -> Option<Diagnostic> {
    let ActionKind::For { counter, body } = &action.kind else { return None };
    let (low, high, program) = (&counter.range.low, &counter.range.high, &file.model.program);
    let (last, mut lists) = (file.number(high)?, Vec::new());
    // What stands in an inner block may be guarded.
    for operand in body.iter().flat_map(|line| line.kind.parts().operands) {
        operand.walk(&mut |part| match &part.kind {
            ExprKind::Index { list, index } if index.span.text() == counter.name.text => {
                lists.push(list.span.text())
            }
            _ => {}
        });
    }
    let globals = program.globals.iter().map(|global| (&global.name, global.of_type));
    let properties =
        program.kinds.iter().flat_map(|kind| &kind.variables).map(|known| (&known.name, known.of_type));
    let is_too_short = |(name, of_type): (&String, Type)| {
        matches!(of_type, Type::List(list) if list.length as f64 == last && lists.contains(&name.as_str()))
            .then(|| name.clone())
    };
    let name = globals.chain(properties).find_map(is_too_short)?;
    let (span, meant) = (low.span.to(&high.span), format!("0..length({name}) - 1"));
    let warning = warning(msg!("slip-past-end"), &span);
    Some(warning.help(msg!("common-did-you-mean", name = &meant)).fix(&span, meant))
}
