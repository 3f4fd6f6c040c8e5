//! Checks figures about the whole world, and arranges for a rule to read them as they were at the start of the step.

use super::expressions::{Typed, query};
use super::findings::{Checked, CompileError};
use super::lists::stored;
use super::names::Symbol;
use super::scope::{OpenTotal, Scope, Subject};
use crate::diagnostic::Span;
use crate::ir::{Binding, Expr, Population, Question, States, Store, Summary, Total, Type};
use crate::limits::MAX_STATES;
use crate::space::StateSet;
use crate::syntax::tree::{self, ExprKind, Operator};
use crate::words::{self, BuiltIn};

/// A measure is copied into what reads it, so measures that read each other could double in size at each.
const LARGEST_MEASURE: usize = 1000;

impl Scope<'_> {
    /// One of the five plain totals, with no clause but `where`.
    pub fn world_total(
        &mut self,
        summary: Summary,
        of: &tree::Expr,
        filter: Option<&tree::Expr>,
        span: &Span,
    ) -> Checked<Typed> {
        let mut over = self.population_of(summary, of, filter)?;
        let candidate = if let Population::Kind(kind) = over { Subject::Agent(kind) } else { Subject::Cell };
        let (binds_my, is_outermost) = (self.actor == Subject::World, self.open_total.is_none());
        self.as_at_step_start(span, |scope| {
            if let (Population::Cells(states), true) = (&mut over, is_outermost) {
                states.computed = states
                    .computed
                    .drain(..)
                    .map(|member| scope.captured(member, Type::State, span))
                    .collect();
            }
            let (value, filter) = scope.as_candidate(candidate, false, |scope| {
                let value = if summary == Summary::Count { Expr::Const(0.0) } else { scope.number(of)? };
                Checked::Ok((value, filter.map(|filter| scope.expect(filter, Type::Boolean)).transpose()?))
            })?;
            Ok(query(Question::Total(Total { summary, over, binds_my, value }), filter, span))
        })
    }

    /// Compiles a total over the whole world, which a rule or a behaviour reads as it was at the start of the step.
    pub fn as_at_step_start(
        &mut self,
        span: &Span,
        compile: impl FnOnce(&mut Self) -> Checked<Expr>,
    ) -> Checked<Typed> {
        let is_outermost = self.in_step && self.open_total.is_none();
        if is_outermost {
            self.open_total = Some(OpenTotal { first_slot: self.slots_used, ..OpenTotal::default() });
        }
        let total = compile(self);
        let compiled = match (self.open_total.take_if(|_| is_outermost), total?) {
            (None, total) => total,
            (Some(OpenTotal { captures, reads_locals: false, .. }), total) if captures.is_empty() => {
                self.figure(total)
            }
            (Some(OpenTotal { captures, .. }), total) => {
                self.findings.looks_back = true;
                query(Question::EarlierTotal { captures, total }, None, span)
            }
        };
        Ok((compiled, Type::Number))
    }

    /// What a total runs over: the kind or the states that it names, or else every cell.
    fn population_of(
        &mut self,
        summary: Summary,
        of: &tree::Expr,
        filter: Option<&tree::Expr>,
    ) -> Checked<Population> {
        let bounded = self.names.space.window().is_some();
        let unbounded =
            || error!("compile-total-infinite").at(&of.span).help(msg!("world-needs-bounds-help"));
        match (summary, self.declared(of)) {
            (Summary::Count, Some(Symbol::Kind(kind))) => return Ok(Population::Kind(kind)),
            (Summary::Count, Some(Symbol::Field(_))) => {
                let help = msg!("compile-count-field-help", name = of.span.text());
                return Err(error!("compile-count-field").at(&of.span).help(help).into());
            }
            (Summary::Count, _) => {
                self.refuse_condition_as_counted("count", of, filter)?;
                let states = self.states(of)?;
                let is_endless = !bounded && (states.fixed.contains(0) || !states.computed.is_empty());
                return if is_endless { Err(unbounded().into()) } else { Ok(Population::Cells(states)) };
            }
            _ => {}
        }
        match self.kind_of_total(of, filter)? {
            Some(kind) => Ok(Population::Kind(kind)),
            None if bounded => Ok(Population::Cells(StateSet::all(MAX_STATES).into())),
            // An unknown name says more than the lack of bounds does.
            None => self.elsewhere(Subject::Cell, |scope| scope.number(of)).and(Err(unbounded().into())),
        }
    }

    /// `count(sick)` and `neighbours(energy > 5)`, where `function` needs to know what it counts.
    pub fn refuse_condition_as_counted(
        &mut self,
        function: &str,
        of: &tree::Expr,
        filter: Option<&tree::Expr>,
    ) -> Checked<()> {
        use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        let whom = match &of.kind {
            ExprKind::Binary {
                operator: Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual,
                ..
            }
            | ExprKind::Not(_)
                if filter.is_none() && self.findings.references.is_none() =>
            {
                self.kind_of_total(of, None)?
            }
            _ if let Some(kind) = self.kind_of_condition(of, filter) => Some(kind),
            _ => return Ok(()),
        };
        let whom = whom.map_or("_", |kind| &self.names.kinds[kind].name);
        let condition = of.span.text();
        let counted =
            format!("{whom} where {}", condition.strip_prefix(&format!("{whom}.")).unwrap_or(condition));
        let error = error!("compile-count-condition", function = function).at(&of.span);
        let error = error.help(msg!("compile-as-in", example = format!("{function}({counted})")));
        Err(if whom == "_" { error } else { error.fix(&of.span, counted) }.into())
    }

    /// The kind that has `of` as a property that is true or false, as in `count(sick)`.
    fn kind_of_condition(&self, of: &tree::Expr, filter: Option<&tree::Expr>) -> Option<usize> {
        let name = match &of.kind {
            ExprKind::Member { owner, property } if !self.is_someone(owner) => &property.text,
            ExprKind::Name(name) if self.local(name).is_none() && filter.is_none() => name,
            _ => return None,
        };
        self.owner_of(name)
            .filter(|&kind| matches!(self.names.kinds[kind].property(name), Some((_, Some(Type::Boolean)))))
    }

    /// The kind that a total with no reach runs over, unless that is the cells.
    pub fn kind_of_total(&mut self, of: &tree::Expr, filter: Option<&tree::Expr>) -> Checked<Option<usize>> {
        Ok(self.kind_named_in(of)?.or_else(|| self.kind_of_properties(of, filter)))
    }

    /// The kind in the first `deer.energy` of an expression. Where no agent acts, `my.energy` names one
    /// too, if only one kind has that property.
    fn kind_named_in(&mut self, expr: &tree::Expr) -> Checked<Option<usize>> {
        let mut members = Vec::new();
        for part in self.names.outer_parts(expr, true) {
            if let ExprKind::Member { owner, property } = &part.kind {
                members.push((owner, property));
            }
        }
        members.retain(|(owner, _)| !self.is_someone(owner));
        let is_my =
            |owner: &tree::Name| words::actor(&owner.text).is_some() && self.names.get(&owner.text).is_none();
        if let Some((owner, _)) = members.iter().find(|(owner, _)| !is_my(owner)) {
            return self.kind(owner).map(Some);
        }
        Ok(members.iter().find_map(|(_, property)| self.only_kind_with(&property.text)))
    }

    pub fn only_kind_with(&self, property: &str) -> Option<usize> {
        let mut owners =
            self.names.kinds.iter().enumerate().filter(|(_, kind)| kind.property(property).is_some());
        owners.next().filter(|_| owners.next().is_none()).map(|(kind, _)| kind)
    }

    /// The kind that `mean(energy)` is about: that of the first bare property, unless something varies by cell.
    fn kind_of_properties(&self, of: &tree::Expr, filter: Option<&tree::Expr>) -> Option<usize> {
        let of_filter = filter.into_iter().flat_map(|filter| self.names.outer_parts(filter, false));
        let parts = self.names.outer_parts(of, false).into_iter().map(|part| (part, true));
        let mut kind = None;
        for (part, is_value) in parts.chain(of_filter.map(|part| (part, false))) {
            match &part.kind {
                ExprKind::Name(name) if self.local(name).is_some() => {}
                ExprKind::Name(name) => match self.owner_of(name) {
                    Some(owner) => kind = kind.or(is_value.then_some(owner)),
                    None if self.varies_by_cell(name) => return None,
                    None => {}
                },
                ExprKind::Call { name, .. }
                    if words::function(&name.text)
                        .is_some_and(|(_, function, _)| function.varies_by_cell()) =>
                {
                    return None;
                }
                _ => {}
            }
        }
        kind
    }

    /// The kind whose property a bare name is: the subject's, the actor's, or the only one that has it.
    pub fn owner_of(&self, name: &str) -> Option<usize> {
        let near = [self.subject, self.actor].into_iter().find_map(|subject| match subject {
            Subject::Agent(kind) => self.names.kinds[kind].property(name).map(|_| kind),
            Subject::World | Subject::Cell => None,
        });
        let has_no_other_meaning = self.names.get(name).is_none()
            && words::built_in(name).is_none_or(|(_, meaning)| meaning.yields());
        near.or_else(|| self.only_kind_with(name).filter(|_| has_no_other_meaning))
    }

    fn varies_by_cell(&self, name: &str) -> bool {
        match (self.names.get(name), words::built_in(name)) {
            (Some(symbol), _) => matches!(symbol, Symbol::Field(_)),
            (None, meaning) => {
                matches!(meaning, Some((_, BuiltIn::Cell | BuiltIn::Position(_) | BuiltIn::Direction(_))))
            }
        }
    }

    /// `population`: the cells not in state 0.
    pub fn population(&mut self, span: &Span) -> Checked<Typed> {
        self.findings.populations.push(span.clone());
        let over = Population::Cells(States::from(StateSet::all(MAX_STATES).without(StateSet::only(0))));
        let total = Total { summary: Summary::Count, over, binds_my: false, value: Expr::Const(0.0) };
        Ok((self.figure(query(Question::Total(total), None, span)), Type::Number))
    }

    pub fn measure(&mut self, index: usize, span: &Span) -> Checked<Typed> {
        let measure = self.names.measures[index].as_ref().ok_or(CompileError::Known)?;
        let mut size = 0;
        measure.value.walk(&mut |_| size += 1);
        if size > LARGEST_MEASURE {
            return Err(error!("compile-measure-too-large", name = &measure.name).at(span).into());
        }
        Ok((self.figure(measure.value.clone()), measure.of_type))
    }

    /// In a rule or behaviour, has `value` worked out once at the start of each step.
    fn figure(&mut self, value: Expr) -> Expr {
        if !self.in_step || self.open_total.is_some() {
            return value;
        }
        self.findings.figures.push(value);
        Expr::Figure(self.findings.figures.len() - 1)
    }

    /// Inside a total over the start of the step, has `value` read from the present before the total runs.
    pub fn captured(&mut self, value: Expr, of_type: Type, span: &Span) -> Expr {
        let Some(total) = &mut self.open_total else { return value };
        let (local, width) = (self.slots_used, of_type.width());
        self.slots_used += width;
        total.captures.push(Binding { local, value, width });
        if let Type::List(_) = of_type {
            stored(Store::Locals, local, of_type, span)
        } else {
            Expr::Local(local)
        }
    }
}
