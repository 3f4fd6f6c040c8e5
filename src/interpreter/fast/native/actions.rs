//! Writes the machine code of actions.

use super::calls::{Actor, Callee, Native, Work};
use super::expressions::{ABOVE, EQUAL};
use super::{ARRAYS, Compiler, LOCALS, PROPERTIES};
use crate::diagnostic::Span;
use crate::interpreter::act::cost_of_round;
use crate::ir::{Action, ActionKind, Binary, Call, Expr, Target};
use crate::kernel::Isa;
use crate::kernel::generated::scalar::Register::{First, Second, Spare};
use crate::kernel::generated::scalar::{Arithmetic, Cell, Label, Writer};

impl Native {
    /// For a kind that `is_free` or not. `None` where no code is written.
    pub fn new(actions: &[Action], is_free: bool, isa: Isa) -> Option<Self> {
        let mut writer = Writer::new(isa, ARRAYS)?;
        let (end, (closures, defines, detours)) = (writer.label(), Default::default());
        let mut compiler =
            Compiler { writer, closures, defines, slots: 0, detours, end, is_free, has_looked: false };
        compiler.block(actions);
        let writer = &mut compiler.writer;
        writer.jump(end);
        for &([start, back], Callee(function, closure)) in &compiler.detours {
            writer.land(start);
            writer.copy(First, Spare);
            writer.call(function, closure);
            writer.jump(back);
        }
        writer.land(end);
        compiler.finish()
    }
}

impl Compiler {
    fn block(&mut self, actions: &[Action]) {
        actions.iter().for_each(|action| self.action(action));
    }

    fn action(&mut self, action: &Action) {
        let span = action.span.clone();
        match &action.kind {
            ActionKind::Assign { target, operator, value } => self.assign(*target, *operator, value, span),
            ActionKind::If { condition, then, otherwise } => {
                self.choose(condition, |this, holds| this.block(if holds { then } else { otherwise }))
            }
            ActionKind::While { condition, body } => {
                self.run_loop(body, span, |this, exit| this.jump_on(condition, false, exit))
            }
            ActionKind::Repeat { times, body } => {
                let (times, at) = (times.clone(), span.clone());
                self.call(move |this: &mut Actor, _, _| this.times(&times, &at) as f64);
                self.count_rounds(None, body, span);
            }
            &ActionKind::For { local, ref ends, ref body } => {
                let (ends, at) = (ends.clone(), span.clone());
                self.call(move |this: &mut Actor, _, _| {
                    let (first, count) = this.numbers(&ends, &at);
                    this.set_local(local, first);
                    count as f64
                });
                self.count_rounds(Some(Cell::Item { array: LOCALS, index: local }), body, span);
            }
            ActionKind::Defined(body) => {
                self.defines.push(span);
                self.block(body);
                self.defines.pop();
            }
            ActionKind::Call(call) => self.word(call, span),
            ActionKind::Store { .. }
            | ActionKind::MoveRandom { .. }
            | ActionKind::Evaluate(_)
            | ActionKind::Visit(_)
            | ActionKind::Birth(_)
            | ActionKind::Split(_)
            | ActionKind::Die => {
                let action = [action.clone()];
                self.go_on_if(move |this: &mut Actor, _, _| this.perform(&action));
            }
        }
    }

    fn go_on_if(&mut self, work: impl Work<bool>) {
        self.call(work);
        self.writer.jump_on_answer(false, self.end);
    }

    fn word(&mut self, call: &Call, span: Span) {
        match call {
            Call::Forward(distance) if self.is_free => {
                self.steer(distance, move |this, distance| this.glide_forward(distance, &span))
            }
            Call::TurnBy(angle) => self.steer(angle, move |this, angle| this.turn_by(angle, &span)),
            Call::FaceAngle(angle) => self.steer(angle, move |this, angle| this.face_angle(angle, &span)),
            Call::Jump { goal, within, filter } => {
                let (goal, filter) = (*goal, filter.clone());
                self.value(within);
                self.go_on_if(move |this: &mut Actor, radius, _| {
                    let radius = this.whole_radius(radius, &span);
                    this.jump_within(goal, radius, &filter, &span);
                    this.error.is_none()
                });
            }
            _ => {
                let call = call.clone();
                self.go_on_if(move |this: &mut Actor, _, _| this.call(&call, &span));
            }
        }
    }

    /// An action that only moves or turns the actor, by a value.
    fn steer(&mut self, value: &Expr, act: impl Fn(&mut Actor, f64) + Send + Sync + 'static) {
        self.value(value);
        self.call_in_place(move |this: &mut Actor, value, _| {
            act(this, value);
            this.error.is_none()
        });
        self.writer.jump_on_answer(false, self.end);
    }

    fn assign(&mut self, target: Target, operator: Option<Binary>, value: &Expr, span: Span) {
        self.value(value);
        let cell = match target {
            Target::Property(index) => Cell::Item { array: PROPERTIES, index },
            Target::Local(index) => Cell::Item { array: LOCALS, index },
            Target::Field(field) => {
                return self.call_in_place(move |this: &mut Actor, value, _| {
                    this.assign(Target::Field(field), operator, value, &span)
                });
            }
            Target::Partner { .. } | Target::NextValue(_) | Target::Cell => {
                return self
                    .call(move |this: &mut Actor, value, _| this.assign(target, operator, value, &span));
            }
        };
        if let Some(operator) = operator {
            self.writer.copy(Second, First);
            self.writer.load(First, cell);
            self.operate(operator, &span);
        }
        self.writer.store(cell, First);
    }

    /// `test` writes the start of each round, which may jump out to the label that it is given.
    fn run_loop(&mut self, body: &[Action], span: Span, test: impl FnOnce(&mut Self, Label)) {
        let ([top, exit], cost) = ([self.writer.label(), self.writer.label()], cost_of_round(body));
        self.writer.land(top);
        test(self, exit);
        self.call_in_place(move |this: &mut Actor, _, _| this.spend(cost, &span));
        self.writer.jump_on_answer(false, self.end);
        self.block(body);
        self.writer.jump(top);
        self.writer.land(exit);
        self.call_in_place(|this: &mut Actor, _, _| this.error.is_none());
        self.writer.jump_on_answer(false, self.end);
    }

    /// A loop of as many rounds as the first register says. A `number` goes up from its value by one in each.
    fn count_rounds(&mut self, number: Option<Cell>, body: &[Action], span: Span) {
        let [count, round, first] = [0, 1, 2].map(|slot| Cell::Slot(self.slots + slot));
        self.slots += 3;
        let writer = &mut self.writer;
        writer.store(count, First);
        writer.constant(First, 0.0);
        writer.store(round, First);
        if let Some(number) = number {
            writer.load(First, number);
            writer.store(first, First);
        }
        self.run_loop(body, span, |Self { writer, .. }, exit| {
            writer.load(First, round);
            if let Some(number) = number {
                writer.load(Second, first);
                writer.calculate(Arithmetic::Add, Second, First);
                writer.store(number, Second);
            }
            writer.load(Second, count);
            writer.jump_if(EQUAL | ABOVE, exit);
            writer.constant(Second, 1.0);
            writer.calculate(Arithmetic::Add, First, Second);
            writer.store(round, First);
        });
        self.slots -= 3;
    }
}
