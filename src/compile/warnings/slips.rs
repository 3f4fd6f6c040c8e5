//! Slips that read well but mean something else, found from how the file is written.

use super::amounts::{give_or_take, just_cleared, over_cells, skipped_value, turn_in_radians};
use super::bounds::{hidden_branch, out_of_reach};
use super::changes::{added_percentage, askers_for_own, lost_change, own_for_others, restarted_let};
use super::conditions::{call_of, endless, fixed_answer, literal, same_sides, warning};
use super::file::File;
use super::whose::{
    beyond_the_list, not_inherited, own_actions, own_coordinates, same_score, swapped_arguments,
};
use crate::colour;
use crate::compile::common_mistakes::backward_range;
use crate::diagnostic::Diagnostic;
use crate::space::Tiling;
use crate::syntax::tree::{
    Action, ActionKind, CommandKind, Declaration, DeclarationKind, Define, DefineBody, Expectation, Expr,
    ExprKind, Field, HowMany, Look, Operator, Placement, PlacementKind, Statement, StatementKind, States,
    World,
};
use crate::words::ActionWord;

/// To follow a value, each comparison reads the whole file, so that is not done in a longer one. In bytes.
const LONGEST_FOLLOWED: usize = 50_000;

pub(super) fn all(file: File) -> Vec<Diagnostic> {
    let length: usize = file.declarations.iter().map(|declaration| declaration.span.text().len()).sum();
    let (mut found, every_action) = (Vec::new(), (length <= LONGEST_FOLLOWED).then(|| file.actions()));
    for declaration in file.declarations {
        let (mut actions, mut expressions) = (Vec::new(), Vec::new());
        for parts in declaration.kind.parts() {
            found.extend(
                parts.blocks.iter().filter_map(|block| unreached(block).or_else(|| just_cleared(block))),
            );
            parts.walk(&mut |action| actions.push(action), &mut |expr| expressions.push(expr));
        }
        for action in &actions {
            found.extend(own_for_others(action).or_else(|| added_percentage(file, action)));
            found.extend(endless(file, action, &actions).or_else(|| past_the_end(action)));
            found.extend(beyond_the_list(file, action).or_else(|| askers_for_own(action)));
            found.extend(hidden_branch(action).or_else(|| turn_in_radians(action)));
            found.extend(
                action
                    .kind
                    .parts()
                    .blocks
                    .into_iter()
                    .filter_map(|block| lost_change(block).or_else(|| just_cleared(block))),
            );
            if let ActionKind::For { counter, .. } = &action.kind {
                found.extend(backward_range(&counter.range));
            }
            if let ActionKind::Use { name, arguments } = &action.kind {
                found.extend(swapped_arguments(file, name, arguments));
            }
            found.extend(
                action.kind.parts().blocks.into_iter().filter_map(unreached).chain(reversed_minus(action)),
            );
        }
        for expr in &expressions {
            if let ExprKind::Call { name, arguments, .. } = &expr.kind {
                found.extend(swapped_arguments(file, name, arguments));
            }
            found.extend(
                fixed_answer(expr)
                    .or_else(|| out_of_reach(file, expr, every_action.as_ref()?))
                    .or_else(|| same_sides(file, expr))
                    .or_else(|| degrees(expr))
                    .or_else(|| backward_draw(expr))
                    .or_else(|| angle_first(expr))
                    .or_else(|| give_or_take(expr))
                    .or_else(|| mean_heading(expr)),
            );
        }
        found.extend(misread_declaration(declaration).or_else(|| over_cells(file, &declaration.kind)));
        match &declaration.kind {
            DeclarationKind::Agent(agent) => {
                found.extend(hidden_look(&agent.looks).into_iter().chain(own_coordinates(agent)));
                found.extend(agent.passes.iter().filter_map(|pass| restarted_let(pass)));
                let own = agent.passes.iter().flatten();
                found.extend(own.filter_map(diffuses_for_each));
                for action in agent.passes.iter().flat_map(|pass| own_actions(pass)) {
                    found.extend(not_inherited(action, agent).or_else(|| same_score(action)));
                    found.extend(
                        every_action.as_ref().and_then(|all| skipped_value(file, action, agent, all)),
                    );
                    found.extend(off_the_grid(file, action, &agent.name.text).filter(|_| !agent.is_free));
                }
            }
            DeclarationKind::EachStep(step) => {
                found.extend(restarted_let(step));
                found.extend(actions.iter().filter_map(|action| asks_one(file, action)))
            }
            DeclarationKind::Field(field) => found.extend(clamped_start(file, field)),
            DeclarationKind::Define(define) => found.extend(changed_copy(define)),
            DeclarationKind::Test { body, .. } => {
                found.extend(share_of_one_run(body).into_iter().chain(steps_in_test(body)));
                found.extend(body.iter().filter_map(|line| match &line.kind {
                    StatementKind::Command(CommandKind::Expect(Expectation::Holds { condition, .. })) => {
                        give_or_take(condition)
                    }
                    _ => None,
                }));
            }
            DeclarationKind::Start(start) => {
                found.extend(covered(file, start).or_else(|| sprinkled_over(file, start)));
                found.extend(start.iter().filter_map(|line| part_of_an_agent(file, line)));
            }
            DeclarationKind::Cells { .. } => {
                found.extend(expressions.iter().filter_map(|expr| world_count(file, expr)))
            }
            _ => {}
        }
    }
    // Two checks can find the same slip.
    found.sort_by_key(|slip| slip.span().map(|span| span.range().start));
    found.dedup();
    found
}

/// A `fill` with one state, after cells were placed.
fn covered(file: File, start: &[Placement]) -> Option<Diagnostic> {
    let is_one_state =
        |state: &Expr| literal(state).is_some() || file.model.state(state.span.text()).is_some();
    let fill = start
        .iter()
        .rposition(|line| matches!(&line.kind, PlacementKind::Fill(state) if is_one_state(state)))?;
    // An action or an agent's block may have read the cells in between.
    let places_cells = |line: &&Placement| {
        !matches!(line.kind, PlacementKind::Action(_) | PlacementKind::Agents(_) | PlacementKind::Rows { .. })
    };
    let before = start[..fill]
        .iter()
        .rev()
        .find(|line| !matches!(&line.kind, PlacementKind::Agents(birth) if birth.body.is_none()));
    let error = warning(msg!("slip-covered"), &start[fill].span);
    Some(
        error
            .label(&before.filter(places_cells)?.span, msg!("slip-covered-label"))
            .help(msg!("slip-covered-help")),
    )
}

/// A `random` over the whole world, just after one cell was given another state.
fn sprinkled_over(file: File, start: &[Placement]) -> Option<Diagnostic> {
    let number = |state: &Expr| literal(state).or(file.model.state(state.span.text()).map(f64::from));
    let [cell, random] = start.array_windows().find(|[first, second]| match (&first.kind, &second.kind) {
        (PlacementKind::Cell { state, .. }, PlacementKind::Random { shares, size: None, at: None }) => {
            let mut drawn = shares.iter().filter_map(|(_, state)| state.as_ref().map_or(Some(1.0), number));
            number(state).is_some_and(|placed| drawn.any(|state| state != placed))
        }
        _ => false,
    })?;
    let warning =
        warning(msg!("slip-sprinkled"), &random.span).label(&cell.span, msg!("slip-sprinkled-label"));
    Some(warning.help(msg!("slip-sprinkled-help")))
}

/// `count(alive) == 3` in a cell rule. `count(fire) == 0` is a fair question about the world.
fn world_count(file: File, expr: &Expr) -> Option<Diagnostic> {
    let (count, bound) = match &expr.kind {
        ExprKind::Binary { operator: Operator::Equal, right, .. } if literal(right) == Some(0.0) => {
            return None;
        }
        ExprKind::Binary {
            operator:
                Operator::Equal
                | Operator::NotEqual
                | Operator::Less
                | Operator::LessOrEqual
                | Operator::Greater
                | Operator::GreaterOrEqual,
            left,
            right,
        } => (left, &**right),
        ExprKind::InRange { value, range } => (value, &range.high),
        ExprKind::InSet { value, items } => (value, items.last()?),
        _ => return None,
    };
    let [state] = call_of(count, "count")? else { return None };
    file.model.state(state.span.text())?;
    (literal(bound)? <= file.model.neighbourhood().full_count() as f64).then(|| {
        let meant = format!("neighbours({})", state.span.text());
        let warning = warning(msg!("slip-count", text = count.span.text()), &count.span);
        warning.help(msg!("slip-count-help", meant = &meant)).fix(&count.span, meant)
    })
}

/// A statement after `die` or `become`.
fn unreached(block: &[Action]) -> Option<Diagnostic> {
    let ends_step = |action: &Action| matches!(&action.kind, ActionKind::Call(call) if matches!(call.action, ActionWord::Die | ActionWord::Become));
    let [last, next] = block.array_windows().find(|[action, _]| ends_step(action))?;
    let warning = warning(msg!("slip-unreached"), &next.span).label(&last.span, msg!("slip-unreached-label"));
    Some(warning.help(msg!("slip-unreached-help")))
}

/// `energy =- 1`.
fn reversed_minus(action: &Action) -> Option<Diagnostic> {
    let ActionKind::Assign { target, operator: None, .. } = &action.kind else { return None };
    let at = target.span.text().len() + action.span.text()[target.span.text().len()..].find('=')?;
    let signs = action.span.part(at..at + 2);
    let is_spaced = action.span.text()[..at].ends_with(' ') || action.span.text()[at..].starts_with("=- ");
    (signs.text() == "=-" && is_spaced).then(|| {
        warning(msg!("slip-minus", name = target.span.text()), &signs)
            .help(msg!("slip-minus-help"))
            .fix(&signs, "-=")
    })
}

/// A declaration that is read otherwise than it was meant, and can so be the cause of errors elsewhere.
pub fn misread_declaration(declaration: &Declaration) -> Option<Diagnostic> {
    multiplied_sides(declaration).or_else(|| commented_colour(declaration))
}

/// `states tree #0f0, fire #f00`.
fn commented_colour(declaration: &Declaration) -> Option<Diagnostic> {
    let DeclarationKind::States(States::Named(states)) = &declaration.kind else { return None };
    let (last, None) = states.last()? else { return None };
    let rest = last.span.rest_of_line();
    let start = rest.text().len() - rest.text().trim_start().len();
    let comment = rest.part(start..rest.text().trim_end().len().max(start));
    let is_colour = |word: &str| word.starts_with('#') && colour::parse(word).is_some();
    is_colour(comment.text().split(',').next()?).then(|| {
        let quoted = |item: &str| match item.rsplit(' ').next().filter(|word| is_colour(word)) {
            Some(code) => item.replace(code, &format!("\"{code}\"")),
            None => item.to_owned(),
        };
        let meant = comment.text().split(',').map(quoted).collect::<Vec<_>>().join(",");
        let warning = warning(msg!("slip-commented-colour"), &comment);
        warning.help(msg!("common-did-you-mean", name = &meant)).fix(&comment, meant)
    })
}

/// `world 50 * 50 torus`.
fn multiplied_sides(declaration: &Declaration) -> Option<Diagnostic> {
    let DeclarationKind::World(World::Bounded { sides, .. }) = &declaration.kind else { return None };
    let [Expr { kind: ExprKind::Binary { operator: Operator::Multiply, left, right }, span }] = &sides[..]
    else {
        return None;
    };
    let meant = format!("{} x {}", left.span.text(), right.span.text());
    (literal(left).and(literal(right)).is_some() || left.span.text() == right.span.text()).then(|| {
        warning(msg!("slip-line"), span).help(msg!("common-did-you-mean", name = &meant)).fix(span, meant)
    })
}

/// `sin(heading)`, `cos(90)`.
fn degrees(expr: &Expr) -> Option<Diagnostic> {
    let (function, arguments) =
        ["sin", "cos", "tan"].into_iter().find_map(|name| Some((name, call_of(expr, name)?)))?;
    let angle = arguments.first()?;
    let is_heading = angle.last_name() == "heading" && !matches!(angle.kind, ExprKind::Binary { .. });
    (is_heading || literal(angle).is_some_and(|angle| angle >= 30.0 && angle % 15.0 == 0.0)).then(|| {
        let meant = format!("radians({})", angle.span.text());
        let warning = warning(msg!("slip-degrees", function = function), &angle.span);
        warning.help(msg!("common-did-you-mean", name = &meant)).fix(&angle.span, meant)
    })
}

/// `ahead(45, scent)`.
fn angle_first(expr: &Expr) -> Option<Diagnostic> {
    let [angle, value, ..] = call_of(expr, "ahead")? else { return None };
    (literal(angle).is_some() && literal(value).is_none()).then(|| {
        let (span, meant) =
            (angle.span.to(&value.span), format!("{}, {}", value.span.text(), angle.span.text()));
        warning(msg!("slip-ahead"), &span).help(msg!("common-did-you-mean", name = &meant)).fix(&span, meant)
    })
}

/// `mean(bird.heading)`, which is 180 for 350 and 10.
fn mean_heading(expr: &Expr) -> Option<Diagnostic> {
    let ExprKind::Call { name, arguments, .. } = &expr.kind else { return None };
    let is_heading =
        matches!(&arguments.first()?.kind, ExprKind::Member { property, .. } if property.text == "heading");
    (name.text == "mean" && is_heading).then(|| {
        let warning = warning(msg!("slip-mean-heading"), &name.span);
        warning.help(msg!("common-did-you-mean", name = "mean_angle")).fix(&name.span, "mean_angle")
    })
}

/// A `look` after one that has no condition.
fn hidden_look(looks: &[Look]) -> Option<Diagnostic> {
    let [first, hidden] = looks.array_windows().find(|[look, _]| look.condition.is_none())?;
    let warning = warning(msg!("slip-look"), &hidden.colours.first.span)
        .label(&first.colours.first.span, msg!("review-wins"));
    Some(warning.help(msg!("slip-look-help")))
}

/// `ask deer { … }`, which in NetLogo asks them all.
fn asks_one(file: File, action: &Action) -> Option<Diagnostic> {
    let ActionKind::Visit(visit) = &action.kind else { return None };
    let (kind, is_one) = (&visit.of, visit.name.is_none() && matches!(visit.how_many, HowMany::One));
    let is_kind = kind.text == "cell" || file.model.program.kinds.iter().any(|known| known.name == kind.text);
    (is_one && is_kind && visit.clauses.only_filter() && visit.clauses.filter.is_none()).then(|| {
        let warning = warning(msg!("slip-ask-one", kind = &kind.text), &kind.span);
        warning
            .help(msg!("slip-ask-one-help", kind = &kind.text))
            .fix(&kind.span, format!("each {}", kind.text))
    })
}

/// A `define` that ends by changing one of its arguments.
fn changed_copy(define: &Define) -> Option<Diagnostic> {
    let DefineBody::Actions(actions) = &define.body else { return None };
    let ActionKind::Assign { target, .. } = &actions.last()?.kind else { return None };
    let name = &define.parameters.iter().find(|name| name.text == target.span.text())?.text;
    Some(warning(msg!("slip-copy", name = name), &target.span).help(msg!("slip-copy-help")))
}

/// `in 80% of runs`, with no `seeds`.
fn share_of_one_run(test: &[Statement]) -> Option<Diagnostic> {
    let mut commands = test.iter().filter_map(|line| {
        if let StatementKind::Command(command) = &line.kind { Some(command) } else { None }
    });
    let has_seeds = commands.clone().any(|command| matches!(command, CommandKind::Seeds(_)));
    let share = commands.find_map(|command| match command {
        CommandKind::Expect(Expectation::Holds { share, .. }) => share.as_ref().filter(|_| !has_seeds),
        _ => None,
    })?;
    Some(warning(msg!("slip-one-run"), &share.span).help(msg!("compile-as-in", example = "seeds 1..20")))
}

/// A `diffuse` that every agent runs at each step.
fn diffuses_for_each(action: &Action) -> Option<Diagnostic> {
    let ActionKind::Diffuse { field: Some(field), share } = &action.kind else { return None };
    let help = msg!("slip-diffuse-help", name = &field.text, share = share.span.text());
    Some(warning(msg!("slip-diffuse"), &action.span).help(help))
}

/// `forward 0.5` or `turn right 10`, by an agent of a `kind` that is not free.
fn off_the_grid(file: File, action: &Action, kind: &str) -> Option<Diagnostic> {
    let least_turn = if file.model.neighbourhood().tiling() == Tiling::Hexagons { 60.0 } else { 45.0 };
    let (amount, unit, message) = match &action.kind {
        ActionKind::Call(call) if call.action == ActionWord::Forward => {
            (call.values.first()?, 1.0, msg!("slip-not-free"))
        }
        ActionKind::Turn(_, Some(angle)) => (angle, least_turn, msg!("slip-not-free-turn")),
        _ => return None,
    };
    let is_drawn = ["random", "random_normal"].into_iter().any(|name| call_of(amount, name).is_some());
    (is_drawn || file.number(amount)? % unit != 0.0).then(|| {
        warning(message, &amount.span)
            .help(msg!("compile-as-in", example = format!("agent {kind} free {{ … }}")))
    })
}

/// `field grass = 5 in 0..1`.
fn clamped_start(file: File, field: &Field) -> Option<Diagnostic> {
    let (value, range) = (literal(&field.initial)?, field.range.as_ref()?);
    let is_outside = value < file.number(&range.low)? || value > file.number(&range.high)?;
    is_outside.then(|| warning(msg!("slip-clamped"), &field.initial.span).help(msg!("slip-clamped-help")))
}

/// `10% deer`.
fn part_of_an_agent(file: File, placement: &Placement) -> Option<Diagnostic> {
    let PlacementKind::Agents(birth) = &placement.kind else { return None };
    let (count, kind) = (birth.count.as_ref()?, &birth.kind.as_ref()?.text);
    let example = format!("(round({} * width * height)) {kind}", count.span.text());
    (file.number(count)?.fract() != 0.0).then(|| {
        warning(msg!("slip-part-agent"), &count.span).help(msg!("slip-part-agent-help", example = example))
    })
}

/// `random_int(6, 1)`.
fn backward_draw(expr: &Expr) -> Option<Diagnostic> {
    let [low, high] = call_of(expr, "random_int")? else { return None };
    (literal(low)? > literal(high)?).then(|| {
        let meant = format!("random_int({}, {})", high.span.text(), low.span.text());
        let warning = warning(msg!("compile-backward-range"), &expr.span);
        warning.help(msg!("common-did-you-mean", name = &meant)).fix(&expr.span, meant)
    })
}

/// `steps 3` in a test that takes no step.
fn steps_in_test(test: &[Statement]) -> Option<Diagnostic> {
    let advances = |line: &Statement| {
        matches!(line.kind, StatementKind::Command(CommandKind::Step(_) | CommandKind::Goto(_)))
    };
    let line =
        test.iter().find(|line| matches!(line.kind, StatementKind::Declare(DeclarationKind::Steps(_))))?;
    let word = line.span.part(0.."steps".len());
    (!test.iter().any(advances)).then(|| {
        warning(msg!("slip-steps"), &word).help(msg!("common-did-you-mean", name = "step")).fix(&word, "step")
    })
}

/// `for i in 0..length(L) { … L[i] … }`.
fn past_the_end(action: &Action) -> Option<Diagnostic> {
    let ActionKind::For { counter, .. } = &action.kind else { return None };
    let end = &counter.range.high;
    let item = format!("{}[{}]", call_of(end, "length")?.first()?.span.text(), counter.name.text);
    let meant = format!("{} - 1", end.span.text());
    action.span.text().contains(&item).then(|| {
        let warning = warning(msg!("slip-past-end"), &end.span);
        warning.help(msg!("common-did-you-mean", name = &meant)).fix(&end.span, meant)
    })
}
