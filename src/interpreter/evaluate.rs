//! Evaluates an expression on a world.

use super::distributions;
use super::machine::{Access, Interpreter, Subject};
use crate::diagnostic::{Result, Span};
use crate::error::RunError;
use crate::ir::{self, Binary, Draw, Expr, Operation, States, Unary};
use crate::random::Key;
use crate::space::{Pos, StateSet};

/// Every whole number up to this is exact in an `f64`.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;

/// Keeps the choice of `branch` a jump, which the processor guesses and runs past, where it would wait for a conditional move.
#[inline(always)]
pub(super) fn guessed<T>(branch: T) -> T {
    std::hint::black_box(());
    branch
}

impl<S: Access> Interpreter<'_, S> {
    /// The value of `expr` for `subject`, with random numbers drawn from `key`.
    pub fn evaluate(&mut self, expr: &Expr, subject: Subject, key: Key) -> Result<f64, RunError> {
        self.begin(subject, key.draws());
        let value = self.value(expr);
        self.end().map(|()| value)
    }

    /// The cell that one to three coordinates name, which must be inside the world.
    pub fn locate(&mut self, position: &[Expr], span: &Span, key: Key) -> Result<Pos, RunError> {
        self.begin(Subject::default(), key.draws());
        let pos = self.position(position, span);
        self.end()?;
        self.program.geometry.space.require(pos).map_err(|error| error.at(span))?;
        Ok(pos)
    }

    /// The commonest leaves are read here, in the caller, which saves a call for most nodes.
    #[inline(always)]
    pub(super) fn value(&mut self, expr: &Expr) -> f64 {
        if let Expr::Const(value) = *expr {
            value
        } else if let Expr::Property(property) = *expr {
            self.property(self.subject, property)
        } else if let Expr::Local(index) = *expr {
            self.locals[index]
        } else if let Expr::Binary(operation) = expr {
            self.binary(operation)
        } else {
            self.compound(expr)
        }
    }

    /// A condition is never turned into a number and back, so the processor learns sooner which way it goes.
    #[inline(always)]
    pub(super) fn holds(&mut self, condition: &Expr) -> bool {
        match condition {
            Expr::Property(property) => self.property(self.subject, *property) != 0.0,
            Expr::Binary(operation) => self.compare(operation),
            Expr::If(parts) => self.chosen_holds(parts),
            Expr::Between(parts) => self.between(parts),
            Expr::Unary(not) if not.op == Unary::Not => self.fails(&not.operands[0]),
            _ => self.compound(condition) != 0.0,
        }
    }

    #[inline(never)]
    fn fails(&mut self, condition: &Expr) -> bool {
        !self.holds(condition)
    }

    #[inline(never)]
    fn compare(&mut self, operation: &Operation<Binary, 2>) -> bool {
        let (a, b) = (self.value(&operation.operands[0]), self.value(&operation.operands[1]));
        match operation.op.orders() {
            Some(orders) => Binary::holds_in(orders, a, b),
            None => self.apply(operation.op, a, b, &operation.span) != 0.0,
        }
    }

    #[inline(never)]
    fn chosen_holds(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> bool {
        if !self.holds(condition) {
            return self.value(otherwise) != 0.0;
        }
        self.holds(then)
    }

    /// Whatever takes more than a line is kept out of line, so that this needs next to no stack frame.
    fn compound(&mut self, expr: &Expr) -> f64 {
        match expr {
            Expr::Const(value) => *value,
            Expr::Property(property) => self.property(self.subject, *property),
            Expr::Param(index) => self.state.layers.params[*index],
            Expr::Local(index) => self.locals[*index],
            Expr::Global(index) => self.state.layers.globals[*index],
            Expr::Sense(sense) => self.sense(*sense),
            Expr::Figure(index) => self.figures[*index],
            Expr::Field(field) => self.field(*field),
            Expr::Cell(direction) => self.cell_beside(*direction),
            Expr::Position(axis) => self.subject.pos.axes()[*axis] as f64,
            Expr::Step => self.state.layers.step as f64,
            Expr::Changed => self.state.layers.changed,
            Expr::Unary(operation) => self.unary(operation),
            Expr::Binary(operation) => self.binary(operation),
            Expr::Draw(operation) => self.draw(operation),
            Expr::If(parts) => self.choose(parts),
            Expr::Between(parts) => self.between(parts).into(),
            Expr::Among(among) => self.among(&among.0, &among.1),
            Expr::Query(query) => self.answer(query),
        }
    }

    /// A field's value on the subject's cell.
    #[inline(always)]
    pub(super) fn field(&self, field: usize) -> f64 {
        self.field_at(field, self.subject.pos)
    }

    #[inline(always)]
    pub(super) fn field_at(&self, field: usize, pos: Pos) -> f64 {
        self.state.layers.fields[field].values[self.program.geometry.cell(pos)]
    }

    #[inline(never)]
    pub(super) fn cell_beside(&self, direction: [i8; 3]) -> f64 {
        match direction {
            [0, 0, 0] => self.cell(self.subject.pos).into(),
            _ => self.cell(self.subject.pos + ir::offset(direction)).into(),
        }
    }

    #[inline(never)]
    fn unary(&mut self, Operation { op, operands: [operand], span }: &Operation<Unary, 1>) -> f64 {
        let operand = self.value(operand);
        self.apply_to_one(*op, operand, span)
    }

    #[inline(always)]
    pub(super) fn apply_to_one(&mut self, op: Unary, operand: f64, span: &Span) -> f64 {
        let result = op.apply(operand);
        if result.is_finite() { result } else { self.fail_at_one(op, operand, span) }
    }

    #[cold]
    #[inline(never)]
    fn fail_at_one(&mut self, op: Unary, operand: f64, span: &Span) -> f64 {
        self.fail(op.fault(operand).at(span))
    }

    #[inline(never)]
    fn choose(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> f64 {
        let branch = if self.holds(condition) { then } else { guessed(otherwise) };
        self.value(branch)
    }

    #[inline(never)]
    fn between(&mut self, [value, low, high]: &[Expr; 3]) -> bool {
        let value = self.value(value);
        (self.value(low)..=self.value(high)).contains(&value)
    }

    #[inline(never)]
    fn among(&mut self, value: &Expr, members: &[Expr]) -> f64 {
        let value = self.value(value);
        members.iter().any(|member| self.value(member) == value).into()
    }

    #[inline(never)]
    fn binary(&mut self, operation: &Operation<Binary, 2>) -> f64 {
        let (a, b) = (self.value(&operation.operands[0]), self.value(&operation.operands[1]));
        self.apply(operation.op, a, b, &operation.span)
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, op: Binary, a: f64, b: f64, span: &Span) -> f64 {
        let result = op.apply(a, b);
        if result.is_finite() { result } else { self.fail_at(op, a, b, span) }
    }

    /// `value`, or an error if it has grown past every number.
    #[inline(always)]
    pub(super) fn finite(&mut self, value: f64, span: &Span) -> f64 {
        if value.is_finite() { value } else { self.fail(error!("world-too-large").at(span)) }
    }

    /// Apart, so that its callers need no room on the stack for an error.
    #[cold]
    #[inline(never)]
    fn fail_at(&mut self, op: Binary, a: f64, b: f64, span: &Span) -> f64 {
        self.fail(op.fault(a, b).at(span))
    }

    #[inline(never)]
    fn draw(&mut self, Operation { op, operands: [low, high], span }: &Operation<Draw, 2>) -> f64 {
        let ends = [self.value(low), self.value(high)];
        self.draw_from(*op, ends, span)
    }

    #[inline(always)]
    pub(super) fn draw_from(&mut self, op: Draw, [low, high]: [f64; 2], span: &Span) -> f64 {
        let width = high - low;
        match op {
            Draw::Chance => (self.draws.unit() < low).into(),
            Draw::Uniform if (0.0..f64::INFINITY).contains(&width) => low + width * self.draws.unit(),
            Draw::Uniform => self.fail_to_draw([low, high], low > high, span),
            Draw::Whole => self.draw_whole([low, high], span),
            Draw::Normal | Draw::Poisson | Draw::Exponential => self.draw_unevenly(op, [low, high], span),
        }
    }

    #[inline(never)]
    fn draw_whole(&mut self, [low, high]: [f64; 2], span: &Span) -> f64 {
        let (first, last) = (low.ceil(), high.floor());
        match last - first {
            width @ 0.0..LARGEST_WHOLE => first + self.draws.below(width as u64 + 1) as f64,
            _ => self.fail_to_draw([low, high], first > last, span),
        }
    }

    #[cold]
    #[inline(never)]
    fn fail_to_draw(&mut self, [low, high]: [f64; 2], is_empty: bool, span: &Span) -> f64 {
        let error = if is_empty {
            error!("world-empty-range", low = low, high = high)
        } else {
            error!("world-too-large")
        };
        self.fail(error.at(span))
    }

    #[inline(never)]
    fn draw_unevenly(&mut self, op: Draw, [mean, deviation]: [f64; 2], span: &Span) -> f64 {
        let negative = |word: &str, value: f64| error!("world-negative", word = word, value = value).at(span);
        let value = match op {
            Draw::Normal if deviation < 0.0 => self.fail(negative("random_normal", deviation)),
            Draw::Normal => mean + deviation * distributions::normal(&mut self.draws),
            Draw::Poisson if mean < 0.0 => self.fail(negative("random_poisson", mean)),
            Draw::Poisson if mean > LARGEST_WHOLE => f64::INFINITY,
            Draw::Poisson => distributions::poisson(&mut self.draws, mean),
            _ if mean < 0.0 => self.fail(negative("random_exponential", mean)),
            _ => mean * distributions::exponential(&mut self.draws),
        };
        self.finite(value, span)
    }

    /// A property of the subject's agent, which the compiler made sure it has.
    #[inline(always)]
    pub(super) fn property(&self, subject: Subject, property: usize) -> f64 {
        let agent = subject.agent.expect("only an agent's properties compile");
        let herd = &self.state.layers.herds[agent.kind];
        herd.values[agent.slot * herd.stride + property]
    }

    #[inline]
    pub(super) fn states(&mut self, states: &States) -> StateSet {
        let Ok(set) = states.resolve(|member| Ok::<_, std::convert::Infallible>(self.value(member)));
        set
    }

    /// A value that has to be a whole number.
    pub(super) fn whole(&mut self, expr: &Expr, span: &Span) -> i64 {
        let value = self.value(expr);
        if value.abs() > LARGEST_WHOLE {
            return self.fail(error!("world-too-large").at(span)) as i64;
        }
        if value as i64 as f64 != value {
            let error = error!("world-not-whole", value = value).at(span).help(msg!("world-not-whole-help"));
            return self.fail(error) as i64;
        }
        value as i64
    }

    pub(super) fn position(&mut self, coordinates: &[Expr], span: &Span) -> Pos {
        std::array::from_fn(|axis| coordinates.get(axis).map_or(0, |along| self.whole(along, span))).into()
    }

    /// The value of `expr` for a candidate of the subject.
    #[inline]
    pub(super) fn value_near(&mut self, candidate: Subject, expr: &Expr) -> f64 {
        let outer = std::mem::replace(&mut self.centre, self.subject);
        let value = self.value_for(candidate, expr);
        self.centre = outer;
        value
    }

    /// The same for a condition.
    #[inline(always)]
    pub(super) fn holds_near(&mut self, candidate: Subject, condition: &Expr) -> bool {
        let outer = (self.subject, self.centre);
        (self.subject, self.centre) = (candidate, self.subject);
        let holds = self.holds(condition);
        (self.subject, self.centre) = outer;
        holds
    }

    /// Does some `work` with a picked name as the subject, seen from the actor.
    #[inline]
    pub(super) fn as_named<T>(&mut self, name: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.subject, self.centre);
        (self.subject, self.centre) = (self.refreshed(self.named[name]), self.named[0]);
        let outcome = work(self);
        (self.subject, self.centre) = outer;
        outcome
    }

    /// The value of `expr` for another subject.
    #[inline]
    pub(super) fn value_for(&mut self, subject: Subject, expr: &Expr) -> f64 {
        let outer = std::mem::replace(&mut self.subject, subject);
        let value = self.value(expr);
        self.subject = outer;
        value
    }
}
