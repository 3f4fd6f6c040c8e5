//! Checks the names and types of an expression.

use super::common_mistakes;
use super::findings::Checked;
use super::names::Symbol;
use super::scope::{Scope, Subject};
use crate::diagnostic::{Message, Span};
use crate::ir::{Binary, Expr, List, Operation, Query, Question, States, Type, Unary};
use crate::space::{State, StateSet};
use crate::syntax::tree::{self, ExprKind, Name, Operator};
use crate::words::{self, BuiltIn};

pub type Typed = (Expr, Type);

pub fn unary(op: Unary, operand: Expr, span: &Span) -> Expr {
    Expr::Unary(Box::new(Operation { op, operands: [operand], span: span.clone() }))
}

pub fn binary(op: Binary, left: Expr, right: Expr, span: &Span) -> Expr {
    Expr::Binary(Box::new(Operation { op, operands: [left, right], span: span.clone() }))
}

pub fn query(question: Question, filter: Option<Expr>, span: &Span) -> Expr {
    Expr::Query(Box::new(Query { question, filter, span: span.clone() }))
}

/// The operator of `+` and its like; none for `and` and `or`.
pub fn operation(operator: Operator) -> Option<Binary> {
    Some(match operator {
        Operator::Add => Binary::Add,
        Operator::Subtract => Binary::Subtract,
        Operator::Multiply => Binary::Multiply,
        Operator::Divide => Binary::Divide,
        Operator::Power => Binary::Power,
        Operator::Mod => Binary::Mod,
        Operator::Equal => Binary::Equal,
        Operator::NotEqual => Binary::NotEqual,
        Operator::Less => Binary::Less,
        Operator::LessOrEqual => Binary::LessOrEqual,
        Operator::Greater => Binary::Greater,
        Operator::GreaterOrEqual => Binary::GreaterOrEqual,
        Operator::And | Operator::Or => return None,
    })
}

fn is_none(expr: &tree::Expr) -> bool {
    matches!(&expr.kind, ExprKind::Name(name) if matches!(words::built_in(name), Some((_, BuiltIn::Nothing))))
}

fn is_literal(expr: &tree::Expr) -> bool {
    match &expr.kind {
        ExprKind::If { then, otherwise, .. } => is_literal(then) && is_literal(otherwise),
        kind => matches!(kind, ExprKind::Number(_)),
    }
}

impl Scope<'_> {
    pub fn describe(&self, of_type: Type) -> Message {
        match of_type {
            Type::Number => msg!("compile-a-number"),
            Type::Boolean => msg!("compile-a-boolean"),
            Type::State => msg!("compile-a-state"),
            Type::Agent(kind) => msg!("compile-an-agent", kind = &self.names.kinds[kind].name),
            Type::Nobody => msg!("compile-none"),
            Type::List(list) => {
                msg!("compile-a-list", length = list.length, item = self.describe(list.element()))
            }
        }
    }

    /// What was compiled, as the `wanted` type. Only `none` can stand for another.
    pub fn coerced(&self, (compiled, found): Typed, wanted: Type, span: &Span) -> Checked<Expr> {
        match (found, wanted) {
            _ if found == wanted => Ok(compiled),
            (Type::Nobody, Type::Agent(_)) => Ok(compiled),
            (Type::Nobody, Type::Number | Type::Boolean | Type::State)
                if self.is_measure && matches!(compiled, Expr::Const(_)) =>
            {
                Ok(query(Question::NoValue, None, span))
            }
            _ => Err(self.mismatch(wanted, found, span).into()),
        }
    }

    /// Compiles an expression that has to be of the `wanted` type.
    pub fn expect(&mut self, expr: &tree::Expr, wanted: Type) -> Checked<Expr> {
        if self.findings.references.is_some() {
            // Types play no part in what a name means.
            return Ok(self.expression(expr)?.0);
        }
        let compiled = match &expr.kind {
            ExprKind::Number(number) if wanted == Type::State => {
                return Ok(Expr::Const(self.state(*number, &expr.span)?.into()));
            }
            ExprKind::Name(name) => self.deeper(|scope| scope.name(name, &expr.span, Some(wanted)))?,
            ExprKind::If { condition, then, otherwise } => {
                return self.deeper(|scope| {
                    let condition = scope.expect(condition, Type::Boolean)?;
                    Ok(Expr::If(Box::new([
                        condition,
                        scope.expect(then, wanted)?,
                        scope.expect(otherwise, wanted)?,
                    ])))
                });
            }
            _ => self.expression(expr)?,
        };
        self.coerced(compiled, wanted, &expr.span)
    }

    pub fn number(&mut self, expr: &tree::Expr) -> Checked<Expr> {
        self.expect(expr, Type::Number)
    }

    /// The state that a number written in the file stands for.
    pub fn state(&mut self, number: f64, span: &Span) -> Checked<State> {
        let states = self.names.states;
        self.findings.uses_cells = true;
        if Unary::State(states as u16).apply(number).is_finite() {
            self.findings.state_number.get_or_insert_with(|| span.clone());
            return Ok(number as State);
        }
        let error = error!("world-no-such-state", state = number, last = states - 1).at(span);
        if let Some(help) = self.field_for_state(span) {
            return Err(error.help(help).into());
        }
        let could_be = number.fract() == 0.0 && (0.0..256.0).contains(&number);
        Err(if could_be { error.help(msg!("compile-more-states", count = number + 1.0)) } else { error }
            .into())
    }

    pub fn expression(&mut self, expr: &tree::Expr) -> Checked<Typed> {
        self.or_stand_in(expr, |scope| scope.deeper(|scope| scope.expression_or_error(expr)))
    }

    fn expression_or_error(&mut self, expr: &tree::Expr) -> Checked<Typed> {
        let span = &expr.span;
        match &expr.kind {
            ExprKind::Number(number) if number.is_finite() => Ok((Expr::Const(*number), Type::Number)),
            ExprKind::Number(_) => Err(error!("world-too-large").at(span).into()),
            ExprKind::Name(name) => self.name(name, span, None),
            ExprKind::Member { owner, property } => self.member(owner, property, span),
            ExprKind::Set(_) | ExprKind::Any => {
                Err(error!("compile-set-as-value").at(span).help(msg!("compile-set-help")).into())
            }
            ExprKind::Negate(operand) => Ok(match self.number(operand)? {
                Expr::Const(value) => (Expr::Const(Unary::Negate.apply(value)), Type::Number),
                operand => (unary(Unary::Negate, operand, span), Type::Number),
            }),
            ExprKind::Not(operand) => {
                Ok((unary(Unary::Not, self.expect(operand, Type::Boolean)?, span), Type::Boolean))
            }
            ExprKind::Binary { operator, left, right } => self.binary(*operator, left, right, span),
            ExprKind::InRange { value, range } => self.in_range(value, range),
            ExprKind::InSet { value, items } => self.in_set(value, items),
            ExprKind::If { condition, then, otherwise } => {
                let condition = self.expect(condition, Type::Boolean)?;
                let (then, otherwise, of_type) = self.alike(then, otherwise)?;
                Ok((Expr::If(Box::new([condition, then, otherwise])), of_type))
            }
            ExprKind::Call { name, arguments, clauses } => self.call(name, arguments, clauses, span),
            ExprKind::List(items) => self.written_list(items, span),
            ExprKind::ListFor { item, counter } => self.made_list(item, counter, span),
            ExprKind::Index { list, index } => {
                self.refuse_grid_as_list(expr, false)?;
                self.item(list, index, span)
            }
            ExprKind::Data { .. } => {
                let help = msg!("compile-as-in", example = "field altitude = file \"dem.asc\" missing 0");
                Err(error!("compile-field-file").at(span).help(help).into())
            }
            ExprKind::Eat { kind, filter } => self.eat(kind, filter.as_deref(), span),
        }
    }

    /// Two expressions of one type. A written number takes its type from the other, since it can be a state, and so
    /// does `none`.
    fn alike(&mut self, a: &tree::Expr, b: &tree::Expr) -> Checked<(Expr, Expr, Type)> {
        if is_literal(a) && !is_literal(b) && !self.is_none(b) || self.is_none(a) {
            let (b, of_type) = self.expression(b)?;
            return Ok((self.expect(a, of_type)?, b, of_type));
        }
        match self.expression(a)? {
            (first, Type::Nobody) => {
                let (second, of_type) = self.expression(b)?;
                Ok((self.coerced((first, Type::Nobody), of_type, &a.span)?, second, of_type))
            }
            (a, of_type) => Ok((a, self.expect(b, of_type)?, of_type)),
        }
    }

    fn is_none(&self, expr: &tree::Expr) -> bool {
        is_none(expr) && expr.as_name().is_some_and(|name| !self.knows(&name))
    }

    /// `==`, or `!=`.
    fn comparison(
        &mut self,
        op: Binary,
        left: &tree::Expr,
        right: &tree::Expr,
        span: &Span,
    ) -> Checked<Expr> {
        let as_asked =
            |holds: Expr, asked: Binary| if op == asked { holds } else { unary(Unary::Not, holds, span) };
        if let Some((other, none)) =
            [(left, right), (right, left)].into_iter().find(|(_, none)| self.is_none(none))
        {
            let (value, none) = (self.expression(other)?, self.expression(none)?.0);
            return Ok(match value {
                (agent, Type::Agent(_) | Type::Nobody) => binary(op, agent, none, span),
                (_, list @ Type::List(_)) => {
                    return Err(self.mismatch(Type::Nobody, list, &other.span).into());
                }
                (Expr::Figure(figure), _) => {
                    let value = std::mem::replace(&mut self.findings.figures[figure], Expr::Const(0.0));
                    self.findings.figures[figure] = query(Question::HasValue(value), None, span);
                    as_asked(Expr::Figure(figure), Binary::NotEqual)
                }
                (value, _) => as_asked(query(Question::HasValue(value), None, span), Binary::NotEqual),
            });
        }
        self.refuse_list_as_decimal(left, right)?;
        let (first, second, of_type) = self.alike(left, right).map_err(|error| {
            let is_state = [left, right]
                .iter()
                .any(|side| matches!(self.names.get(side.span.text()), Some(Symbol::State(_))));
            let counted = common_mistakes::state_against_number(left, right, span).filter(|_| is_state);
            counted.map_or(error, |counted| counted.into_error().into())
        })?;
        if let (Expr::Const(_), Expr::Const(_), Type::State) = (&first, &second, of_type) {
            self.findings.warnings.extend(common_mistakes::state_against_number(left, right, span));
        }
        Ok(match of_type {
            Type::List(_) => {
                let same = List::Same { lists: [first, second], values: of_type.width() };
                as_asked(query(Question::List(same), None, span), Binary::Equal)
            }
            _ => binary(op, first, second, span),
        })
    }

    fn binary(
        &mut self,
        operator: Operator,
        left: &tree::Expr,
        right: &tree::Expr,
        span: &Span,
    ) -> Checked<Typed> {
        let Some(op) = operation(operator) else {
            common_mistakes::or_of_numbers(operator, left, right)?;
            common_mistakes::and_after_radius(operator, left, right)?;
            let (left, right) = (self.expect(left, Type::Boolean)?, self.expect(right, Type::Boolean)?);
            let parts = if operator == Operator::And {
                [left, right, Expr::truth(false)]
            } else {
                [left, Expr::truth(true), right]
            };
            return Ok((Expr::If(Box::new(parts)), Type::Boolean));
        };
        common_mistakes::repeated_list(operator, left, right, span)?;
        if matches!(op, Binary::Equal | Binary::NotEqual) {
            return Ok((self.comparison(op, left, right, span)?, Type::Boolean));
        }
        let compares =
            matches!(op, Binary::Less | Binary::LessOrEqual | Binary::Greater | Binary::GreaterOrEqual);
        Ok((
            binary(op, self.number(left)?, self.number(right)?, span),
            if compares { Type::Boolean } else { Type::Number },
        ))
    }

    fn in_range(&mut self, value: &tree::Expr, range: &tree::Range) -> Checked<Typed> {
        let (compiled, of_type) = self.expression(value)?;
        if !matches!(of_type, Type::Number | Type::State) {
            return Err(self.mismatch(Type::Number, of_type, &value.span).into());
        }
        self.findings.warnings.extend(common_mistakes::backward_range(range));
        let parts = [compiled, self.expect(&range.low, of_type)?, self.expect(&range.high, of_type)?];
        Ok((Expr::Between(Box::new(parts)), Type::Boolean))
    }

    fn in_set(&mut self, value: &tree::Expr, items: &[tree::Expr]) -> Checked<Typed> {
        let (span, (value, of_type)) = (&value.span, self.expression(value)?);
        if let Type::List(list) = of_type {
            return Err(self.mismatch(*list.item, of_type, span).into());
        }
        let items = items.iter().map(|item| self.expect(item, of_type)).collect::<Checked<_>>()?;
        Ok((Expr::Among(Box::new((value, items))), Type::Boolean))
    }

    /// A state, a set of states, or `_`.
    pub fn states(&mut self, expr: &tree::Expr) -> Checked<States> {
        let members = match &expr.kind {
            ExprKind::Any => return Ok(StateSet::all(self.names.states).into()),
            ExprKind::Set(members) => members,
            _ => std::slice::from_ref(expr),
        };
        let mut states = States::default();
        for member in members {
            match self.expect(member, Type::State)? {
                Expr::Const(state) => states.fixed.insert(state as State),
                computed => states.computed.push(computed),
            }
        }
        Ok(states)
    }

    fn eat(&mut self, kind: &Name, filter: Option<&tree::Expr>, span: &Span) -> Checked<Typed> {
        if !self.can_act || self.is_elsewhere || self.in_clause || self.subject == Subject::World {
            return Err(error!("compile-eat-here")
                .at(span)
                .help(msg!("compile-eat-help", kind = &kind.text))
                .into());
        }
        let kind = self.kind(kind)?;
        Ok((query(Question::Eat(kind), self.filter(filter, Subject::Agent(kind))?, span), Type::Boolean))
    }
}
