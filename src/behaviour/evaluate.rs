//! Evaluates an expression on a scene.

use super::{Scene, Subject};
use crate::diagnostic::{Result, Span};
use crate::expr::{self, Binary, Draw, Expr, Operation, States};
use crate::limits::Halt;
use crate::random::Key;
use crate::space::{Pos, StateSet};

/// Every whole number up to this is exact in an `f64`.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;

impl Scene {
    /// The value of `expr` for `subject`, with random numbers drawn from `key`.
    pub fn evaluate(&mut self, expr: &Expr, subject: Subject, key: Key) -> Result<f64, Halt> {
        self.begin(subject, key.draws());
        let value = self.value(expr);
        self.end().map(|()| value)
    }

    /// The cell that one to three coordinates name, which must be inside the world.
    pub fn locate(&mut self, position: &[Expr], span: &Span, key: Key) -> Result<Pos, Halt> {
        self.begin(Subject::default(), key.draws());
        let pos = self.position(position, span);
        self.end()?;
        self.program.geometry.space.require(pos).map_err(|error| error.at(span))?;
        Ok(pos)
    }

    /// The commonest leaves are read here, in the caller, which saves a call for most nodes.
    #[inline(always)]
    pub(super) fn value(&mut self, expr: &Expr) -> f64 {
        match *expr {
            Expr::Const(value) => value,
            Expr::Property(property) => *self.property(self.subject, property),
            _ => self.compound(expr),
        }
    }

    #[inline(always)]
    pub(super) fn holds(&mut self, condition: &Expr) -> bool {
        match condition {
            Expr::Binary(operation) => self.binary(operation) != 0.0,
            _ => self.compound(condition) != 0.0,
        }
    }

    fn compound(&mut self, expr: &Expr) -> f64 {
        match expr {
            Expr::Const(value) => *value,
            Expr::Property(property) => *self.property(self.subject, *property),
            Expr::Param(index) => self.layers.params[*index],
            Expr::Local(index) => self.locals[*index],
            Expr::Figure(index) => self.figures[*index],
            Expr::Field(field) => {
                self.layers.fields[*field].values[self.program.geometry.cell(self.subject.pos)]
            }
            Expr::Draw(operation) if operation.op == Draw::Chance => {
                let chance = self.value(&operation.operands[0]);
                (self.draws.unit() < chance).into()
            }
            Expr::Query(query) => self.answer(query),
            _ => self.rare(expr),
        }
    }

    /// Kept apart so that `compound` needs next to no stack frame.
    #[inline(never)]
    fn rare(&mut self, expr: &Expr) -> f64 {
        match expr {
            Expr::Cell(direction) => self.cell(self.subject.pos + expr::offset(*direction)).into(),
            Expr::Position(axis) => self.subject.pos.axes()[*axis] as f64,
            Expr::Step => self.layers.step as f64,
            Expr::Changed => self.layers.changed,
            Expr::Unary(operation) => {
                let operand = self.value(&operation.operands[0]);
                let result = operation.op.apply(operand);
                if result.is_finite() { result } else { self.fail(operation.fault(operand)) }
            }
            Expr::Binary(operation) => self.binary(operation),
            Expr::Draw(operation) => self.draw_between(operation),
            Expr::If(parts) => {
                let branch = if self.holds(&parts[0]) { 1 } else { 2 };
                self.value(&parts[branch])
            }
            Expr::Between(parts) => {
                let value = self.value(&parts[0]);
                (self.value(&parts[1])..=self.value(&parts[2])).contains(&value).into()
            }
            Expr::Among(among) => {
                let value = self.value(&among.0);
                among.1.iter().any(|member| self.value(member) == value).into()
            }
            _ => self.compound(expr),
        }
    }

    #[inline(always)]
    fn binary(&mut self, operation: &Operation<Binary, 2>) -> f64 {
        let (a, b) = (self.value(&operation.operands[0]), self.value(&operation.operands[1]));
        self.apply(operation.op, a, b, &operation.span)
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, op: Binary, a: f64, b: f64, span: &Span) -> f64 {
        let result = op.apply(a, b);
        if result.is_finite() { result } else { self.fail(op.fault(a, b).at(span)) }
    }

    fn draw_between(&mut self, operation: &Operation<Draw, 2>) -> f64 {
        let (low, high) = (self.value(&operation.operands[0]), self.value(&operation.operands[1]));
        let (first, last) =
            if operation.op == Draw::Whole { (low.ceil(), high.floor()) } else { (low, high) };
        if first > last {
            return self.fail(error!("world-empty-range", low = low, high = high).at(&operation.span));
        }
        match (operation.op, last - first) {
            (Draw::Whole, width) if width < LARGEST_WHOLE => {
                first + self.draws.below(width as u64 + 1) as f64
            }
            (Draw::Uniform, width) if width.is_finite() => first + width * self.draws.unit(),
            _ => self.fail(error!("world-too-large").at(&operation.span)),
        }
    }

    /// A property of the subject's agent, which the compiler made sure it has.
    #[inline(always)]
    pub(super) fn property(&mut self, subject: Subject, property: usize) -> &mut f64 {
        let agent = subject.agent.expect("only an agent's properties compile");
        let herd = &mut self.layers.herds[agent.kind];
        &mut herd.values[agent.slot * herd.stride + property]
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

    /// The value of `expr` for another subject.
    #[inline]
    pub(super) fn value_for(&mut self, subject: Subject, expr: &Expr) -> f64 {
        let outer = std::mem::replace(&mut self.subject, subject);
        let value = self.value(expr);
        self.subject = outer;
        value
    }
}
