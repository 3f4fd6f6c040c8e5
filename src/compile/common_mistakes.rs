//! Expressions that the grammar accepts, but that their author plainly meant otherwise.

use super::names::{Names, Symbol};
use super::scope::Scope;
use crate::diagnostic::{Diagnostic, Message, Result, Span};
use crate::ir::{Digest, Draw, Summary};
use crate::syntax::tree::{Birth, Expr, ExprKind, Name, Operator, Range};
use crate::words::{self, Function};

fn literal(expr: &Expr) -> Option<f64> {
    if let ExprKind::Number(number) = expr.kind { Some(number) } else { None }
}

/// `n == 3 or 6`.
pub fn or_of_numbers(operator: Operator, left: &Expr, right: &Expr) -> Result<()> {
    let ExprKind::Binary { operator: Operator::Equal, left: value, right: first } = &left.kind else {
        return Ok(());
    };
    if operator != Operator::Or || literal(right).is_none() {
        return Ok(());
    }
    let whole = left.span.to(&right.span);
    let (value, first, second) = (value.span.text(), first.span.text(), right.span.text());
    let help = msg!("compile-among-help", value = value, first = first, second = second);
    Err(error!("compile-or-number", value = second)
        .at(&right.span)
        .help(help)
        .fix(&whole, format!("{value} in {{{first}, {second}}}")))
}

/// Python's `[0] * 10`.
pub fn repeated_list(operator: Operator, left: &Expr, right: &Expr, span: &Span) -> Result<()> {
    match &left.kind {
        ExprKind::List(items) if operator == Operator::Multiply && items.len() == 1 => Err(words::respell(
            span,
            &format!("[{} for i in 1..{}]", items[0].span.text(), right.span.text()),
        )),
        _ => Ok(()),
    }
}

/// `within 2 and sick`.
pub fn and_after_radius(operator: Operator, left: &Expr, right: &Expr) -> Result<()> {
    let (start, end) = (left.span.range().end, right.span.range().start);
    let follows_within = left.span.source().text[..left.span.range().start].trim_end().ends_with("within");
    if operator != Operator::And || !follows_within || !left.span.same_source(&right.span) {
        return Ok(());
    }
    let between = left.span.in_source(start..end);
    let Some(at) = between.text().find("and") else { return Ok(()) };
    let word = between.part(at..at + "and".len());
    Err(error!("name-where").at(&word).fix(&word, "where"))
}

/// What was most likely meant by a call of `function` with a number of `arguments` that it cannot take.
pub fn other_arguments(function: &str, arguments: &[Expr], names: &Names) -> Vec<String> {
    let is_fixed = |expr: &Expr| {
        literal(expr).is_some() || matches!(names.get(expr.span.text()), Some(Symbol::Param(_)))
    };
    match (function, &arguments.iter().map(|argument| argument.span.text()).collect::<Vec<_>>()[..]) {
        ("pick", [_, _, ..]) if arguments.iter().all(is_fixed) => {
            let items: Vec<_> = arguments.iter().map(|argument| argument.span.text()).collect();
            vec![format!("pick([{}])", items.join(", "))]
        }
        ("round", [value, digits]) if let Ok(digits @ 1..=9) = digits.parse::<u32>() => {
            vec![format!("round(({value}) * {0}) / {0}", 10_u32.pow(digits))]
        }
        ("random" | "random_int", [ends])
            if let Some((low, high)) = ends.split_once('-')
                && [low, high].iter().all(|end| end.trim().parse::<f64>().is_ok()) =>
        {
            vec![format!("{function}({}, {})", low.trim(), high.trim())]
        }
        ("random", [high]) => vec![format!("random(0, {high})"), format!("random_int(0, {high})")],
        ("random_int", [high]) => vec![format!("random_int(0, {high})")],
        ("count" | "sum" | "mean", [of, radius]) if is_fixed(&arguments[1]) && !is_fixed(&arguments[0]) => {
            vec![format!("{function}({of} within {radius})")]
        }
        _ => Vec::new(),
    }
}

/// `sick == 0`, where both sides are fixed states.
pub fn state_against_number(left: &Expr, right: &Expr, span: &Span) -> Option<Diagnostic> {
    let name = literal(right).and(left.as_name()).or(literal(left).and(right.as_name()))?.text;
    let warning = Diagnostic::warning(msg!("compile-fixed-states", name = &name));
    Some(warning.at(span).help(msg!("compile-fixed-states-help", name = &name)))
}

/// `in 3..1`.
pub fn backward_range(Range { low, high, .. }: &Range) -> Option<Diagnostic> {
    (literal(low)? > literal(high)?).then(|| {
        let (span, example) = (low.span.to(&high.span), format!("{}..{}", high.span.text(), low.span.text()));
        let help = msg!("compile-as-in", example = &example);
        Diagnostic::warning(msg!("compile-backward-range")).at(&span).help(help).fix(&span, example)
    })
}

fn starts_with_random_number(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Binary { left, .. } => starts_with_random_number(left),
        ExprKind::Call { name, .. } => {
            matches!(words::function(&name.text), Some((_, Function::Draw(Draw::Uniform | Draw::Whole), _)))
        }
        _ => false,
    }
}

/// `honey = 3 in 0..10`, which would be the truth of a comparison.
pub fn property_with_range(name: &Name, initial: &Expr) -> Result<()> {
    let ExprKind::InRange { value, range } = &initial.kind else { return Ok(()) };
    if literal(value).is_none() && !starts_with_random_number(value) {
        return Ok(());
    }
    let (name, low, high) = (&name.text, range.low.span.text(), range.high.span.text());
    let example = format!("{name} = max({low}, min({name}, {high}))");
    Err(error!("compile-property-range")
        .at(&initial.span)
        .help(msg!("compile-property-range-help", example = example)))
}

impl Scope<'_> {
    /// `neighbours(alive) == 2,3`.
    pub fn refuse_list_as_decimal(&mut self, left: &Expr, right: &Expr) -> Result<()> {
        let typed = right.span.text();
        let Some((first, second)) = literal(right).and(typed.split_once(',')) else { return Ok(()) };
        let ExprKind::Call { name, arguments, .. } = &left.kind else { return Ok(()) };
        let counts = matches!(
            words::function(&name.text),
            Some((
                _,
                Function::Neighbours | Function::Here | Function::Total(Digest::Plain(Summary::Count)),
                _
            ))
        );
        if !counts || arguments.first().is_some_and(|of| matches!(self.declared(of), Some(Symbol::Field(_))))
        {
            return Ok(());
        }
        let help = msg!("compile-among-help", value = left.span.text(), first = first, second = second);
        Err(error!("compile-comma-count", typed = typed).at(&right.span).help(help))
    }

    /// `spawn deer adjacent` and `split adjacent`, whose last word would be a kind or a property.
    pub fn refuse_reach_as_name(&self, birth: &Birth) -> Result<()> {
        let is_reach =
            |name: &&Name| ["adjacent", "anywhere", "here"].contains(&&*name.text) && !self.knows(name);
        let Some(reach) = birth.kind.iter().chain(&birth.halved).find(is_reach) else { return Ok(()) };
        let ours = format!("on cell {}", reach.text);
        Err(error!("habit-near-miss", ours = &ours).at(&reach.span).fix(&reach.span, ours))
    }

    /// Explains a `target` that cannot be changed: `deer = 20` in `start`, or `colour = red` in a behaviour.
    pub fn foreign_target(&self, target: &Expr, value: &Expr) -> Option<Diagnostic> {
        let name = target.as_name()?;
        if self.is_start && matches!(self.names.get(&name.text), Some(Symbol::Kind(_))) {
            let (whole, ours) = (target.span.to(&value.span), format!("{} {}", value.span.text(), name.text));
            return Some(error!("habit-near-miss", ours = &ours).at(&whole).fix(&whole, ours));
        }
        let is_look = name.text == "look" || words::translations(&name.text).any(|ours| ours == "look");
        let is_property = self.names.kinds.iter().any(|kind| kind.property(&name.text).is_some());
        (is_look && !is_property && !self.knows(&name) && self.subject.kind().is_some()).then(|| {
            error!("habit-set-look", name = &name.text).at(&name.span).help(msg!("habit-set-look-help"))
        })
    }

    /// The error for giving a value to the parameter at `target`, whose fix makes a global of it.
    pub fn changed_param(&self, target: &Span) -> Diagnostic {
        let error =
            error!("compile-read-only", name = target.text()).at(target).help(msg!("compile-assign-param"));
        let Some(name) = self.names.definition(target.text()).filter(|name| name.same_source(target)) else {
            return error;
        };
        let Some(before) = name.source().text[..name.range().start].strip_suffix("param ") else {
            return error;
        };
        let line = name.rest_of_line();
        let rest = line.text().split([';', '#']).next().unwrap_or_default().trim_end();
        // A global has no range.
        let ours = format!("global {}{}", name.text(), rest.split(" in ").next().unwrap_or(rest));
        let whole = name.in_source(before.len()..name.range().end + rest.len());
        error.label(&whole, msg!("name-write-here", ours = &ours)).fix(&whole, ours)
    }

    /// How to give a field the `value` of `cell 3, 4 = 100`, in a file that has fields and declares no states.
    pub fn field_for_state(&self, value: &Span) -> Option<Message> {
        let states = self.names.listed(|symbol| matches!(symbol, Symbol::State(_)));
        let has_states = self.names.states > 2 || states.iter().any(|s| self.names.definition(s).is_some());
        let fields = self.names.listed(|symbol| matches!(symbol, Symbol::Field(_)));
        let field = fields.first().filter(|_| !has_states)?;
        let lead = value.source().text[..value.range().start].rsplit(['\n', ';', '{']).next()?.trim();
        let change = format!("{field} = {}", value.text());
        let example = match lead.strip_prefix("cell").and_then(|rest| rest.strip_suffix('=')).map(str::trim) {
            Some("") => change,
            Some(place) => format!("ask cell at {place} {{ {change} }}"),
            None if lead == "fill" => format!("ask each cell {{ {change} }}"),
            None => return None,
        };
        Some(msg!("name-field-value-help", name = *field, example = example))
    }

    /// `cell[3][4]` or `grass[3][4]`. `is_set` if it is given a value.
    pub fn refuse_grid_as_list(&self, expr: &Expr, is_set: bool) -> Result<()> {
        let ExprKind::Index { list, index: y } = &expr.kind else { return Ok(()) };
        let ExprKind::Index { list, index: x } = &list.kind else { return Ok(()) };
        let (name, x, y) = (list.span.text(), x.span.text(), y.span.text());
        let is_cell = self.is_cell(name) && list.as_name().is_some_and(|name| !self.knows(&name));
        let ours = match (is_cell, self.names.get(name), is_set) {
            (true, _, true) if self.is_start => format!("cell {x}, {y}"),
            (true, _, true) | (_, Some(Symbol::Field(_)), true) => {
                format!("ask cell at {x}, {y} {{ {name} = … }}")
            }
            (true, ..) | (_, Some(Symbol::Field(_)), _) => format!("{name}({x}, {y})"),
            _ => return Ok(()),
        };
        Err(words::respell(&expr.span, &ours))
    }

    /// `neighbours(fire > 0)`.
    pub fn refuse_comparison_inside(&mut self, name: &Name, argument: &Expr, span: &Span) -> Result<()> {
        let ExprKind::Binary { operator, left, right } = &argument.kind else { return Ok(()) };
        let compares = !matches!(operator, Operator::And | Operator::Or) && literal(right).is_some();
        if !compares || !matches!(self.declared(left), Some(Symbol::State(_) | Symbol::Kind(_))) {
            return Ok(());
        }
        let meant = format!(
            "{}({}){}",
            name.text,
            left.span.text(),
            argument.span.text().trim_start_matches(left.span.text())
        );
        Err(error!("name-bracket").at(span).help(msg!("compile-as-in", example = &meant)).fix(span, meant))
    }

    /// `neighbours(sick, immune)`, whose second argument would be a coordinate.
    pub fn refuse_states_as_place(&mut self, name: &Name, arguments: &[Expr], span: &Span) -> Result<()> {
        if arguments.len() < 2
            || !arguments.iter().all(|of| matches!(self.declared(of), Some(Symbol::State(_))))
        {
            return Ok(());
        }
        let states: Vec<_> = arguments.iter().map(|state| state.span.text()).collect();
        let example = format!("{}({{{}}})", name.text, states.join(", "));
        Err(error!("compile-several-states")
            .at(span)
            .help(msg!("compile-as-in", example = &example))
            .fix(span, example))
    }
}
