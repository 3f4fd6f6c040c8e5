//! Why a cell has its state.

use std::collections::BTreeMap;

use super::{blocks, diagram, number, quote};
use crate::diagnostic::{Argument, Message};
use crate::interpreter::{LineTrial, Trace};
use crate::model::{CellRule, Model};
use crate::rule::{Background, Definition, Function, Rows};
use crate::space::{Neighbourhood, Pos, State, Symmetry};
use crate::world::World;

pub fn explain([before, after, now]: [&World; 3], trace: &Trace, lines: &mut Vec<Message>) {
    let (model, pos) = (after.model(), trace.watched);
    let [old, new, present] = [before, after, now].map(|world| model.state_name(world.grid().get(pos)));
    let (place, step) = (model.space().describe(pos), after.step());
    lines.push(if old == new {
        msg!("why-stayed", place = place, state = &new, step = step)
    } else {
        msg!("why-changed", place = place, old = old, new = &new, step = step)
    });
    if let CellRule::Blocks { rule, .. } = &model.rule {
        lines.extend(blocks::picture(before, trace));
        explain_trials(after, &trace.trials, lines);
        lines.extend(blocks::wall(before, rule, trace));
    } else if let Some((&centre, neighbours)) = trace.seen.split_first() {
        lines.extend(
            diagram::draw(model, pos, &trace.seen).into_iter().map(|row| msg!("why-picture", row = row)),
        );
        lines.push(counts(model, neighbours));
        if model.neighbourhood().is_weighted() {
            lines.push(match model.rule {
                CellRule::Fixed { .. } => weighted_sum(model.neighbourhood(), &trace.seen),
                _ => weights_by_state(model, neighbours),
            });
        }
        let is_relative = model.space().window().is_none()
            && after.table().is_some_and(|rule| rule.background() != Background::Still);
        match &model.rule {
            rule if is_relative => {
                lines.extend(rule.span().map(|span| msg!("why-background", source = quote(span))))
            }
            CellRule::Fixed { rule, span, .. } => match &rule.definition().function {
                Function::Rows(rows) => {
                    explain_row(model, rule.definition(), rows, centre, neighbours, lines)
                }
                Function::Counting(_) | Function::Lookup(_) | Function::Tree(_) | Function::History(_) => {
                    let state = model.state_name(rule.definition().outcome(centre, neighbours).otherwise);
                    lines.push(msg!("why-rule", source = quote(span), state = state));
                }
            },
            CellRule::None | CellRule::Lines { .. } | CellRule::Blocks { .. } => {
                explain_trials(after, &trace.trials, lines)
            }
        }
    } else {
        lines.push(msg!("why-no-rule"));
    }
    if present != new {
        lines.push(msg!("why-edited", state = present));
    }
}

/// The number that a weighted rule looks up in its lists for birth and survival.
fn weighted_sum(neighbourhood: Neighbourhood, seen: &[State]) -> Message {
    let worth = |state: State| match neighbourhood.state_weights() {
        [] => i64::from(state == 1),
        weights => weights.get(usize::from(state)).map_or(0, |&weight| weight.into()),
    };
    let offsets = [Pos::ORIGIN].into_iter().chain(neighbourhood.offsets());
    let sum: i64 =
        offsets.zip(seen).map(|(offset, &state)| neighbourhood.weight(offset) * worth(state)).sum();
    msg!("why-weighted", sum = sum.to_string())
}

/// What `neighbours` gives for each state that is there.
fn weights_by_state(model: &Model, neighbours: &[State]) -> Message {
    let (neighbourhood, mut sums) = (model.neighbourhood(), BTreeMap::new());
    for (offset, &state) in neighbourhood.offsets().into_iter().zip(neighbours) {
        *sums.entry(state).or_insert(0) += neighbourhood.weight(offset);
    }
    let sum = |(state, sum)| format!("`neighbours({})` = {sum}", model.state_name(state));
    msg!("why-weights", sums = Argument::all(sums.into_iter().map(sum)))
}

fn counts(model: &Model, neighbours: &[State]) -> Message {
    let tally = (0..=State::MAX).take(model.states.len()).filter_map(|state| {
        let count = neighbours.iter().filter(|&&neighbour| neighbour == state).count();
        (count > 0).then(|| format!("{count} × `{}`", model.state_name(state)))
    });
    msg!("why-neighbours", counts = Argument::all(tally))
}

fn explain_trials(world: &World, trials: &[LineTrial], lines: &mut Vec<Message>) {
    for trial in trials {
        let source = quote(&trial.span);
        lines.push(match trial.fired {
            Some(state) => msg!("why-fired", source = source, state = world.model().state_name(state)),
            None if trial.condition_holds => msg!("why-unlucky", source = source),
            None => msg!("why-condition-false", source = source),
        });
        if let Some((chance, drawn)) = trial.toss {
            lines.push(msg!("why-drew", drawn = number(world, drawn), chance = number(world, chance)));
        }
    }
    if trials.iter().all(|trial| trial.fired.is_none()) {
        lines.push(msg!("why-nothing"));
    }
}

fn explain_row(
    model: &Model,
    definition: &Definition,
    rows: &Rows,
    centre: State,
    neighbours: &[State],
    lines: &mut Vec<Message>,
) {
    let Some(found) = definition.matching_row(centre, neighbours) else {
        return lines.push(msg!("why-nothing"));
    };
    lines.push(msg!(
        "why-fired",
        source = quote(&rows.rows[found.row].span),
        state = model.state_name(found.state)
    ));
    let way = rows
        .symmetry
        .arrangements(neighbours.len())
        .and_then(|ways| ways.iter().position(|way| *way == found.arrangement));
    match (rows.symmetry, way) {
        (Symmetry::Turns { turns, .. }, Some(way @ 1..)) => {
            let degrees = way % turns * 360 / turns;
            lines.push(match (way >= turns, degrees) {
                (false, _) => msg!("why-turned", degrees = degrees),
                (true, 0) => msg!("why-mirrored"),
                (true, _) => msg!("why-mirrored-turned", degrees = degrees),
            });
        }
        (Symmetry::Permute, _) if !found.arrangement.is_sorted() => lines.push(msg!("why-permuted")),
        _ => {}
    }
    if !found.bindings.is_empty() {
        let bound = |&(variable, state): &(usize, State)| {
            format!("{} = {}", rows.variables[variable].name, model.state_name(state))
        };
        lines.push(msg!("why-variables", bindings = Argument::all(found.bindings.iter().map(bound))));
    }
}
