//! Checks a call of a built-in function.

use std::ops::RangeInclusive;

use super::expressions::{Typed, binary, query, unary};
use super::findings::{Checked, CompileError};
use super::names::Symbol;
use super::references::Meaning;
use super::scope::{Scope, Subject};
use super::surveys::Written;
use crate::diagnostic::{Diagnostic, Span};
use crate::ir::{Binary, Digest, Draw, Expr, Neighbours, Operation, Question, Type, Unary};
use crate::space::Tiling;
use crate::syntax::tree::{self, Clauses, Name};
use crate::words::{self, Function, Word};

/// The error for `name` with `given` arguments, which says how many are `allowed`.
pub fn wrong_count(name: &str, allowed: &RangeInclusive<usize>, given: usize) -> Diagnostic {
    let (least, most) = (*allowed.start(), *allowed.end());
    let wanted = match most {
        0 => return error!("compile-no-arguments", name = name),
        _ if least == most => msg!("compile-so-many", count = least),
        _ if given < least => msg!("compile-at-least", count = least),
        _ => msg!("compile-at-most", count = most),
    };
    error!("compile-arguments", name = name, wanted = wanted, given = given)
}

/// Refuses a function or an action with too few or too many arguments.
pub fn check_argument_count(
    word: &Word,
    typed: &Name,
    allowed: RangeInclusive<usize>,
    given: usize,
    span: &Span,
) -> Checked<()> {
    if allowed.contains(&given) {
        return Ok(());
    }
    let error = wrong_count(&typed.text, &allowed, given).at(span);
    Err(error.help(msg!("name-form-help", form = word.form, example = word.example)).into())
}

impl Scope<'_> {
    pub fn call(
        &mut self,
        name: &Name,
        arguments: &[tree::Expr],
        clauses: &Clauses,
        span: &Span,
    ) -> Checked<Typed> {
        let (filter, declared) = (clauses.filter.as_ref(), self.names.get(&name.text));
        let is_hidden = |function: Function| match declared {
            Some(Symbol::Field(_)) => function.yields_to_fields(),
            declared => matches!(declared, Some(Symbol::Define(_))),
        };
        let found = words::function(&name.text).filter(|&(_, function, _)| !is_hidden(function));
        let takes_clauses = matches!(found, Some((_, Function::Total(_), _)))
            || matches!(found, Some((_, Function::Extreme(..), _))) && arguments.len() == 1;
        if !takes_clauses && !clauses.only_filter() && (found.is_some() || declared.is_some()) {
            let help = msg!("compile-as-in", example = "count(deer within 5)");
            return Err(error!("compile-no-clauses", name = &name.text).at(span).help(help).into());
        }
        let Some((word, function, counts)) = found else {
            match (self.symbol(name), filter) {
                (Some(Symbol::Field(_)), None) if arguments.len() == 1 && self.names.space.dimensions > 1 => {
                    let error = error!("name-field-called", name = &name.text).at(span);
                    return Err(error.help(msg!("name-product-help", name = &name.text)).into());
                }
                (Some(Symbol::Field(field)), None) => {
                    return Ok((self.at(arguments, Expr::Field(field), span)?, Type::Number));
                }
                (Some(Symbol::Define(define)), None) => return self.defined_value(define, arguments, span),
                (Some(Symbol::Define(_)), Some(filter)) => {
                    return Err(error!("compile-no-where", name = &name.text).at(&filter.span).into());
                }
                (Some(Symbol::Broken(_)), _) => return Err(CompileError::Known),
                _ => {}
            }
            let bare = tree::Expr { kind: tree::ExprKind::Name(name.text.clone()), span: name.span.clone() };
            if let ([index], true) = (arguments, self.is_list(&bare)) {
                let example = format!("{}[{}]", name.text, index.span.text());
                let error = error!("compile-list-called", name = &name.text).at(span);
                return Err(error.help(msg!("compile-as-in", example = &example)).fix(span, example).into());
            }
            return Err(self.no_such_function(name).into());
        };
        self.findings.refer(name, || Meaning::Word(word));
        let meant = super::common_mistakes::other_arguments(word.text, arguments, self.names);
        if !meant.is_empty() {
            let error = wrong_count(&name.text, &counts, arguments.len()).at(span);
            let offer = |error: Diagnostic, meant: String| {
                error.help(msg!("common-did-you-mean", name = &meant)).fix(span, meant)
            };
            return Err(meant.into_iter().fold(error, offer).into());
        }
        check_argument_count(word, name, counts, arguments.len(), span)?;
        let (first, rest) = (&arguments[0], &arguments[1..]);
        if matches!(function, Function::Neighbours | Function::Here) || word.text == "count" {
            self.refuse_comparison_inside(name, first, span)?;
        }
        if matches!(function, Function::Neighbours) {
            self.refuse_states_as_place(name, arguments, span)?;
            if self.names.neighbourhood.tiling() == Tiling::Triangles {
                return Err(error!("shapes-triangles").at(span).into());
            }
        }
        let number = |expr| Ok((expr, Type::Number));
        match (function, filter) {
            (Function::Total(digest), _) => {
                self.total(Written { digest, of: first, clauses, span }, rest.first())
            }
            (Function::Extreme(summary, _), _) if rest.is_empty() => {
                self.total(Written { digest: Digest::Plain(summary), of: first, clauses, span }, None)
            }
            (Function::Neighbours | Function::Around | Function::Here, _) => {
                if rest.is_empty() {
                    self.require_place(name)?;
                    return number(self.surroundings(function, first, filter, span)?);
                }
                let value =
                    self.elsewhere(Subject::Cell, |scope| scope.surroundings(function, first, filter, span))?;
                number(self.at(rest, value, span)?)
            }
            (Function::Gap, _) if self.is_free() => Err(error!("compile-gap-free").at(span).into()),
            (Function::Gap, _) if matches!(self.subject, Subject::Agent(_)) => {
                let kind = self.kind_argument(first)?;
                number(query(Question::Gap(kind), self.filter(filter, Subject::Agent(kind))?, span))
            }
            (Function::Gap, _) => Err(error!("compile-needs-agent", word = &name.text).at(&name.span).into()),
            (_, Some(filter)) => Err(error!("compile-no-where", name = &name.text).at(&filter.span).into()),
            (Function::Extreme(_, op), _) => {
                let first = self.number(first)?;
                number(
                    rest.iter().try_fold(first, |best, next| {
                        Checked::Ok(binary(op, best, self.number(next)?, span))
                    })?,
                )
            }
            (Function::Arithmetic(op), _) => number(unary(op, self.number(first)?, span)),
            (Function::Number, _) => match self.expression(first)? {
                (_, Type::Number) => number(self.expect(first, Type::State)?),
                (value, Type::Boolean | Type::State) => number(value),
                (_, found) => Err(self.mismatch(Type::State, found, &first.span).into()),
            },
            (Function::State, _) => {
                let state = unary(Unary::State(self.names.states as u16), self.number(first)?, span);
                match state.constant(&[]) {
                    Err(crate::ir::Unknown::Fault(error)) => Err(error.into()),
                    known => Ok((known.map_or(state, Expr::Const), Type::State)),
                }
            }
            (Function::Draw(op), _) => {
                let operands = [
                    self.number(first)?,
                    rest.first().map_or(Ok(Expr::Const(0.0)), |high| self.number(high))?,
                ];
                let of_type = if op == Draw::Chance { Type::Boolean } else { Type::Number };
                Ok((Expr::Draw(Box::new(Operation { op, operands, span: span.clone() })), of_type))
            }
            (Function::Distance, _) => {
                self.require_place(name)?;
                number(query(Question::Distance(self.position(arguments, span)?), None, span))
            }
            (Function::Clamp, _) => {
                let (value, low, high) =
                    (self.number(first)?, self.number(&rest[0])?, self.number(&rest[1])?);
                if let (Expr::Const(low), Expr::Const(high)) = (&low, &high)
                    && low > high
                {
                    return Err(error!("world-empty-range", low = *low, high = *high).at(span).into());
                }
                number(binary(Binary::Min, binary(Binary::Max, value, low, span), high, span))
            }
            (Function::Length, _) => number(Expr::Const(self.list(first)?.1.length as f64)),
            (Function::Direction, _) => {
                number(query(Question::Direction([self.number(first)?, self.number(&rest[0])?]), None, span))
            }
            (Function::Ahead | Function::CanMove, _) if self.subject.kind().is_none() => {
                Err(error!("compile-needs-agent", word = &name.text).at(&name.span).into())
            }
            (Function::CanMove, _) => {
                Ok((query(Question::CanMove(self.number(first)?), None, span), Type::Boolean))
            }
            (Function::Ahead, _) => self.ahead(first, rest, span),
            (Function::Cell, _) => {
                self.findings.uses_cells = true;
                Ok((self.at(arguments, Expr::CELL, span)?, Type::State))
            }
        }
    }

    fn ahead(&mut self, of: &tree::Expr, rest: &[tree::Expr], span: &Span) -> Checked<Typed> {
        let (value, of_type) = self.seen_from(self.subject, Subject::Cell, |scope| scope.expression(of))?;
        if let Type::List(list) = of_type {
            return Err(self.mismatch(*list.item, of_type, &of.span).into());
        }
        let mut number = |place: usize, unsaid| {
            rest.get(place).map_or(Ok(Expr::Const(unsaid)), |given| self.number(given))
        };
        Ok((
            query(Question::Ahead { value, angle: number(0, 0.0)?, distance: number(1, 1.0)? }, None, span),
            of_type,
        ))
    }

    fn at(&mut self, coordinates: &[tree::Expr], value: Expr, span: &Span) -> Checked<Expr> {
        Ok(query(Question::At { position: self.position(coordinates, span)?, value }, None, span))
    }

    fn kind_argument(&mut self, argument: &tree::Expr) -> Checked<usize> {
        self.kind(&argument.as_name().ok_or_else(|| error!("compile-needs-kind").at(&argument.span))?)
    }

    /// What a bare name is declared as, unless a `let` hides it.
    pub fn declared(&mut self, argument: &tree::Expr) -> Option<Symbol> {
        let name = argument.as_name().filter(|name| self.local(&name.text).is_none())?;
        self.symbol(&name)
    }

    /// `neighbours`, `around` or `here`, for the subject.
    fn surroundings(
        &mut self,
        function: Function,
        of: &tree::Expr,
        filter: Option<&tree::Expr>,
        span: &Span,
    ) -> Checked<Expr> {
        if !matches!(function, Function::Around)
            && !matches!(self.declared(of), Some(Symbol::Kind(_)))
            && self.findings.references.is_none()
        {
            let word = if matches!(function, Function::Here) { "here" } else { "neighbours" };
            self.refuse_condition_as_counted(word, of, filter)?;
        }
        let (question, candidate) = match (function, self.declared(of)) {
            (Function::Here, _) => {
                self.kind_argument(of).map(|kind| (Question::Here(kind), Subject::Agent(kind)))?
            }
            (Function::Around, _) => {
                let field =
                    self.field(&of.as_name().ok_or_else(|| error!("compile-needs-field").at(&of.span))?)?;
                (Question::Neighbours(Neighbours::Mean(field)), Subject::Cell)
            }
            (_, Some(Symbol::Kind(kind))) => {
                (Question::Neighbours(Neighbours::OfKind(kind)), Subject::Agent(kind))
            }
            (_, Some(Symbol::Field(field))) => (Question::Neighbours(Neighbours::Sum(field)), Subject::Cell),
            _ => (Question::Neighbours(Neighbours::InStates(self.states(of)?)), Subject::Cell),
        };
        Ok(query(question, self.filter(filter, candidate)?, span))
    }
}
