//! Writes the machine code of expressions, in the order that the plain interpreter evaluates them.

use super::calls::{Actor, Work};
use super::{Compiler, LOCALS, PARAMS, PROPERTIES};
use crate::diagnostic::Span;
use crate::interpreter::fast::sieve::{compared_property, test_of};
use crate::interpreter::fast::sight::Seen;
use crate::ir::{
    Binary, Binding, Digest, Draw, Expr, Neighbours, Operation, Query, Question, Sense, Summary, Unary,
};
use crate::kernel::generated::scalar::Register::{self, First, Second, Spare};
use crate::kernel::generated::scalar::{Arithmetic, Cell, Label};

/// The bits of [`Binary::orders`].
const BELOW: u8 = 0b001;
pub const EQUAL: u8 = 0b010;
pub const ABOVE: u8 = 0b100;

fn cell_of(expr: &Expr) -> Option<Cell> {
    match *expr {
        Expr::Property(index) => Some(Cell::Item { array: PROPERTIES, index }),
        Expr::Local(index) => Some(Cell::Item { array: LOCALS, index }),
        Expr::Param(index) => Some(Cell::Item { array: PARAMS, index }),
        _ => None,
    }
}

/// Whether it is read with no call, and into any register.
fn is_leaf(expr: &Expr) -> bool {
    matches!(expr, Expr::Const(_)) || cell_of(expr).is_some()
}

/// The leaf that gives the actor what `expr` gives to each candidate of its search, if there is one.
fn actors_own(expr: &Expr) -> Option<Expr> {
    match expr {
        Expr::Query(query) if let Question::Of { agent: 0, value } = &query.question => {
            is_leaf(value).then(|| value.clone())
        }
        Expr::Property(_) => None,
        _ => is_leaf(expr).then(|| expr.clone()),
    }
}

impl Compiler {
    fn leaf(&mut self, to: Register, expr: &Expr) {
        match (expr, cell_of(expr)) {
            (Expr::Const(value), _) => self.writer.constant(to, *value),
            (_, cell) => self.writer.load(to, cell.expect("the caller asks `is_leaf` first")),
        }
    }

    /// Leaves the value of `expr` in the first register.
    pub(super) fn value(&mut self, expr: &Expr) {
        match expr {
            Expr::Const(_) | Expr::Property(_) | Expr::Local(_) | Expr::Param(_) => self.leaf(First, expr),
            &Expr::Field(field) => self.call_in_place(move |this: &mut Actor, _, _| this.field(field)),
            &Expr::Cell(way) => self.call_in_place(move |this: &mut Actor, _, _| this.cell_beside(way)),
            Expr::Sense(Sense::Heading) => {
                self.call_in_place(|this: &mut Actor, _, _| this.state.heading(this.actor()))
            }
            &Expr::Sense(sense) => self.call_in_place(move |this: &mut Actor, _, _| this.sense(sense)),
            Expr::Global(_) | Expr::Figure(_) | Expr::Position(_) | Expr::Step | Expr::Changed => {
                let expr = expr.clone();
                self.call_in_place(move |this: &mut Actor, _, _| this.value(&expr))
            }
            Expr::Unary(operation) => self.unary(operation),
            Expr::Binary(operation) => {
                let [a, b] = &operation.operands;
                self.pair(a, b);
                self.operate(operation.op, &operation.span);
            }
            Expr::Draw(operation) => {
                let ([low, high], op, span) = (&operation.operands, operation.op, operation.span.clone());
                self.pair(low, high);
                self.call_in_place(move |this: &mut Actor, low, high| this.draw_from(op, [low, high], &span));
            }
            Expr::If(parts) => {
                self.choose(&parts[0], |this, holds| this.value(&parts[if holds { 1 } else { 2 }]))
            }
            Expr::Between(parts) if parts[1..].iter().all(is_leaf) => {
                self.choose(expr, |this, holds| this.writer.constant(First, holds.into()))
            }
            Expr::Query(query) => self.query(query),
            Expr::Between(_) | Expr::Among(_) => {
                let expr = expr.clone();
                self.call(move |this: &mut Actor, _, _| this.value(&expr))
            }
        }
    }

    /// Leaves two values in the first two registers.
    fn pair(&mut self, a: &Expr, b: &Expr) {
        if is_leaf(b) {
            self.value(a);
            return self.leaf(Second, b);
        }
        let kept = Cell::Slot(self.slots);
        self.value(a);
        self.writer.store(kept, First);
        self.slots += 1;
        self.value(b);
        self.slots -= 1;
        self.writer.copy(Second, First);
        self.writer.load(First, kept);
    }

    /// Applies an operator to the first two registers.
    pub(super) fn operate(&mut self, op: Binary, span: &Span) {
        if let Some(orders) = op.orders() {
            return self.writer.compare(orders);
        }
        let span = span.clone();
        let plain = move |this: &mut Actor, a, b| this.apply(op, a, b, &span);
        let arithmetic = match op {
            Binary::Add => Arithmetic::Add,
            Binary::Subtract => Arithmetic::Subtract,
            Binary::Multiply => Arithmetic::Multiply,
            Binary::Divide => Arithmetic::Divide,
            Binary::Min | Binary::Max => {
                let extreme = if op == Binary::Min { Arithmetic::Min } else { Arithmetic::Max };
                self.writer.calculate(extreme, Second, First);
                return self.writer.copy(First, Second);
            }
            _ => return self.call_in_place(plain),
        };
        self.writer.copy(Spare, First);
        self.writer.calculate(arithmetic, First, Second);
        self.unless_finite(plain);
    }

    /// If the first register has no finite value, `work` gives it one, from the spare register and the second.
    fn unless_finite(&mut self, work: impl Work<f64>) {
        let (labels, callee) = ([self.writer.label(), self.writer.label()], self.callee(work));
        self.writer.jump_unless_finite(labels[0]);
        self.writer.land(labels[1]);
        self.detours.push((labels, callee));
    }

    fn unary(&mut self, Operation { op, operands: [operand], span }: &Operation<Unary, 1>) {
        let (op, span, zero) = (*op, span.clone(), Expr::Const(0.0));
        let (binary, a, b) = match op {
            Unary::Not => (Binary::Equal, operand, &zero),
            Unary::Negate => (Binary::Subtract, &zero, operand),
            Unary::Radians => (Binary::Multiply, operand, &Expr::Const(op.apply(1.0))),
            _ => {
                self.value(operand);
                return self.call_in_place(move |this: &mut Actor, a, _| this.apply_to_one(op, a, &span));
            }
        };
        self.pair(a, b);
        self.operate(binary, &span);
    }

    /// `branch` writes what is done if `condition` holds, and if not.
    pub(super) fn choose(&mut self, condition: &Expr, mut branch: impl FnMut(&mut Self, bool)) {
        let [otherwise, join] = [self.writer.label(), self.writer.label()];
        self.jump_on(condition, false, otherwise);
        branch(self, true);
        self.writer.jump(join);
        self.writer.land(otherwise);
        branch(self, false);
        self.writer.land(join);
    }

    /// Jumps if the truth of `condition` is `wanted`.
    pub(super) fn jump_on(&mut self, condition: &Expr, wanted: bool, to: Label) {
        let when = |orders: u8| if wanted { orders } else { !orders & (BELOW | EQUAL | ABOVE) };
        let past = self.writer.label();
        let place_of = |truth: bool| if truth == wanted { to } else { past };
        match condition {
            Expr::Unary(not) if not.op == Unary::Not => self.jump_on(&not.operands[0], !wanted, to),
            Expr::Binary(comparison) if let Some(orders) = comparison.op.orders() => {
                self.pair(&comparison.operands[0], &comparison.operands[1]);
                self.writer.jump_if(when(orders), to);
            }
            Expr::If(parts) => match &**parts {
                [first, second, Expr::Const(value)] => {
                    self.jump_on(first, false, place_of(*value != 0.0));
                    self.jump_on(second, wanted, to);
                }
                [first, Expr::Const(value), second] => {
                    self.jump_on(first, true, place_of(*value != 0.0));
                    self.jump_on(second, wanted, to);
                }
                [test, yes, no] => {
                    self.choose(test, |this, holds| this.jump_on(if holds { yes } else { no }, wanted, to))
                }
            },
            Expr::Between(parts) if parts[1..].iter().all(is_leaf) => {
                self.pair(&parts[0], &parts[1]);
                self.writer.jump_if(BELOW, place_of(false));
                self.leaf(Second, &parts[2]);
                self.writer.jump_if(when(BELOW | EQUAL), to);
            }
            Expr::Draw(draw) if draw.op == Draw::Chance => {
                self.value(&draw.operands[0]);
                self.call_in_place(|this: &mut Actor, chance, _| this.draws.unit() < chance);
                self.writer.jump_on_answer(wanted, to);
            }
            _ => {
                self.pair(condition, &Expr::Const(0.0));
                self.writer.jump_if(when(BELOW | ABOVE), to);
            }
        }
        self.writer.land(past);
    }

    fn query(&mut self, query: &Query) {
        let asked = || {
            let query = query.clone();
            move |this: &mut Actor, _, _| this.answer(&query)
        };
        match &query.question {
            Question::Defined { arguments, body } if arguments.iter().all(Binding::is_a_number) => {
                for Binding { local, value, .. } in arguments {
                    self.value(value);
                    self.writer.store(Cell::Item { array: LOCALS, index: *local }, First);
                }
                self.defines.push(query.span.clone());
                self.value(body);
                self.defines.pop();
            }
            Question::Direction([dx, dy]) => {
                self.pair(dx, dy);
                self.call_in_place(|this: &mut Actor, dx, dy| this.direction(dx, dy));
            }
            Question::CanMove(distance) if self.is_free => {
                self.value(distance);
                self.call_in_place(|this: &mut Actor, distance, _| {
                    f64::from(this.free_cell_ahead(0.0, distance).is_some())
                });
            }
            &Question::Ahead { value: Expr::Field(field), ref angle, ref distance } if self.is_free => {
                self.pair(angle, distance);
                self.call_in_place(move |this: &mut Actor, angle, distance| {
                    this.free_cell_ahead(angle, distance).map_or(0.0, |pos| this.field_at(field, pos))
                });
            }
            Question::Survey(survey)
                if let Some((seen, radius)) =
                    Seen::of(survey).filter(|(_, radius)| self.is_free && is_leaf(radius)) =>
            {
                let (is_mean, plain) = (survey.digest == Digest::Plain(Summary::Mean), asked());
                let result = move |this: &mut Actor, (sum, count)| {
                    if is_mean { this.summed_up(Summary::Mean, sum, count) } else { sum }
                };
                self.value(radius);
                // The first total of a turn is never known yet, and the others nearly always are.
                if std::mem::replace(&mut self.has_looked, true) {
                    self.call_in_place(move |this: &mut Actor, radius, _| {
                        this.known_sum(seen, radius).map_or(f64::NAN, |sums| result(this, sums))
                    });
                } else {
                    self.call_in_place(move |this: &mut Actor, radius, _| {
                        this.sum_seen(seen, radius).map_or(f64::NAN, |sums| result(this, sums))
                    });
                }
                self.unless_finite(plain);
            }
            &Question::Neighbours(Neighbours::OfKind(kind))
                if let Some((property, orders, value)) =
                    query.filter.as_ref().and_then(compared_property)
                    && let Some(value) = actors_own(value) =>
            {
                self.value(&value);
                self.call_in_place(move |this: &mut Actor, value, _| {
                    this.tallied_neighbours(kind, test_of(property, orders, value)).unwrap_or(f64::NAN)
                });
                self.unless_finite(asked());
            }
            _ => self.call(asked()),
        }
    }
}
