//! Lowers a behaviour to register code.

use super::batched_tail;
use super::code::{Code, Index, Instruction, Operands, Register};
use crate::diagnostic::Span;
use crate::ir::{Action, ActionKind, Binary, Draw, Effects, Expr, Question, Target, Unary, WorldPart};

/// Handing one piece back to the tree loses about what this many instructions gain. Tests keep more behaviours in code.
const HANDING_BACK: usize = if cfg!(test) { 2 } else { 10 };

/// Against machine code, a move, a meal, a birth or a death gains about what this many other instructions lose.
const DEED: usize = 14;

struct Lowering {
    code: Code,
    /// Invariants and locals take registers upward from here, and temporaries downward from the top.
    next_lasting: usize,
    temporaries: usize,
    most_temporaries: usize,
}

impl Code {
    /// `None` if the behaviour is too long for the registers, can move another of its kind, whose turn is planned, or
    /// would hand so much back to the tree that the tree alone is quicker.
    pub fn new(actions: &[Action], kind: usize, properties: usize) -> Option<Self> {
        use Instruction::{Die, Eat, Evaluate, MoveRandom, Perform, Split};
        let code = Self::of_behaviour(actions, kind, properties)?;
        let count = |test: fn(&&Instruction) -> bool| code.instructions.iter().filter(test).count();
        let handed_back = count(|one| matches!(one, Evaluate { .. } | Perform { .. }));
        let deeds = count(|one| matches!(one, MoveRandom | Eat { .. } | Split { .. } | Die));
        let (length, is_mostly_arithmetic) =
            (code.instructions.len(), code.instructions.len() > DEED * deeds + 4);
        (handed_back * HANDING_BACK <= length).then_some(Self { is_mostly_arithmetic, ..code })
    }

    fn of_behaviour(actions: &[Action], kind: usize, properties: usize) -> Option<Self> {
        let mut asks_own_kind = false;
        Action::walk(
            actions,
            &mut |action| asks_own_kind |= matches!(&action.kind, ActionKind::Visit(visit) if visit.asks && visit.candidates.kind() == Some(kind)),
        );
        if asks_own_kind {
            return None;
        }
        // The upkeep and the tail are taken out of turn, which must make no difference to the others.
        if !Effects::of_actions(actions).ignores_own_kind(kind) {
            let (code, _) = Self::lower(actions, properties)?;
            return Some(Self { tail: code.instructions.len(), ..code });
        }
        // Newborns take their ids in the order of their parents' turns, so the tail can only breed if nothing else does.
        let mut births = 0;
        Action::walk(actions, &mut |action| {
            births += usize::from(Effects::of_action_alone(action).writes(WorldPart::NextId))
        });
        let moves =
            actions.iter().take_while(|action| matches!(action.kind, ActionKind::MoveRandom { .. })).count();
        let upkeep: Vec<_> = actions[moves..].iter().map_while(upkeep).collect();
        let rest = actions[..moves].iter().chain(&actions[moves + upkeep.len()..]);
        let (code, lines) = Self::lower(rest, properties)?;
        Some(Self {
            upkeep,
            ignores_own_kind: true,
            tail: batched_tail::start(&code, &lines, births == 1),
            ..code
        })
    }

    /// The code, and where each action starts in it.
    fn lower<'a>(
        actions: impl IntoIterator<Item = &'a Action>,
        properties: usize,
    ) -> Option<(Self, Vec<usize>)> {
        let mut lowering =
            Lowering { code: Self::default(), next_lasting: properties, temporaries: 0, most_temporaries: 0 };
        let mut starts = Vec::new();
        for action in actions {
            starts.push(lowering.code.instructions.len());
            lowering.action(action)?;
        }
        (lowering.next_lasting + lowering.most_temporaries <= 256).then_some((lowering.code, starts))
    }
}

/// The property and the amount, if the action adds or takes a constant too small ever to overflow.
fn upkeep(action: &Action) -> Option<(usize, f64)> {
    let ActionKind::Assign { target: Target::Property(property), operator, value: Expr::Const(amount) } =
        action.kind
    else {
        return None;
    };
    match operator.filter(|_| amount.abs() < 1e200)? {
        Binary::Add => Some((property, amount)),
        Binary::Subtract => Some((property, -amount)),
        _ => None,
    }
}

fn keep<T: Clone>(table: &mut Vec<T>, entry: &T) -> Option<Index> {
    table.push(entry.clone());
    (table.len() - 1).try_into().ok()
}

impl Lowering {
    fn emit(&mut self, instruction: Instruction, span: &Span) -> Option<Index> {
        self.code.spans.push(span.clone());
        keep(&mut self.code.instructions, &instruction)
    }

    /// Points the jump at `jump` to the next instruction to be emitted.
    fn land(&mut self, jump: Index) -> Option<()> {
        use Instruction::{AtMost, Chance, CompareField, Eat, Equal, Jump, Less, Unequal};
        let here = self.code.instructions.len().try_into().ok()?;
        if let Less { or_else, .. }
        | AtMost { or_else, .. }
        | Equal { or_else, .. }
        | Unequal { or_else, .. }
        | CompareField { or_else, .. }
        | Chance { or_else, .. }
        | Eat { or_else, .. }
        | Jump(or_else) = &mut self.code.instructions[usize::from(jump)]
        {
            *or_else = here;
        }
        Some(())
    }

    fn lasting(&mut self) -> Option<Register> {
        self.next_lasting += 1;
        (self.next_lasting - 1).try_into().ok()
    }

    fn temporary(&mut self) -> Option<Register> {
        self.temporaries += 1;
        self.most_temporaries = self.most_temporaries.max(self.temporaries);
        256usize.checked_sub(self.temporaries)?.try_into().ok()
    }

    fn block(&mut self, actions: &[Action]) -> Option<()> {
        actions.iter().try_for_each(|action| self.action(action))
    }

    fn action(&mut self, action: &Action) -> Option<()> {
        let span = &action.span;
        self.temporaries = 0;
        let instruction = match &action.kind {
            ActionKind::Assign { target, operator, value } => {
                let old = match *target {
                    Target::Property(property) => Expr::Property(property),
                    Target::Field(field) => Expr::Field(field),
                    Target::Local(local) => Expr::Local(local),
                    Target::Partner { .. } | Target::NextValue(_) | Target::Cell => {
                        return self.hand_back(action);
                    }
                };
                return self.assign(old, *operator, value, span);
            }
            ActionKind::If { condition, then, otherwise } => {
                let (condition, then, otherwise) = match condition {
                    Expr::Unary(not) if not.op == Unary::Not => (&not.operands[0], otherwise, then),
                    _ => (condition, then, otherwise),
                };
                let skip = self.test(condition, span)?;
                self.block(then)?;
                let join =
                    if otherwise.is_empty() { None } else { Some(self.emit(Instruction::Jump(0), span)?) };
                self.land(skip)?;
                self.block(otherwise)?;
                return join.map_or(Some(()), |join| self.land(join));
            }
            ActionKind::MoveRandom { filter: None } => Instruction::MoveRandom,
            ActionKind::Split(_) => Instruction::Split { action: keep(&mut self.code.actions, action)? },
            ActionKind::Die => Instruction::Die,
            ActionKind::MoveRandom { filter: Some(_) }
            | ActionKind::Repeat { .. }
            | ActionKind::Evaluate(_)
            | ActionKind::Store { .. }
            | ActionKind::While { .. }
            | ActionKind::For { .. }
            | ActionKind::Defined(_)
            | ActionKind::Visit(_)
            | ActionKind::Birth(_)
            | ActionKind::Call(_) => return self.hand_back(action),
        };
        self.emit(instruction, span).map(drop)
    }

    /// Leaves an action to the plain interpreter.
    fn hand_back(&mut self, action: &Action) -> Option<()> {
        let kept = keep(&mut self.code.actions, action)?;
        self.emit(Instruction::Perform { action: kept }, &action.span).map(drop)
    }

    /// `old` reads the property, the field or the `let` that is assigned.
    fn assign(&mut self, old: Expr, operator: Option<Binary>, value: &Expr, span: &Span) -> Option<()> {
        let mut from = self.value(value, span)?;
        if let Some(op) = operator {
            let (a, b) = (self.value(&old, span)?, from);
            // The old value is in a temporary, or in the target's own register.
            from = a;
            self.arithmetic(op, Operands { to: a, a, b }, span)?;
        }
        let store = match old {
            Expr::Field(field) => Instruction::WriteField { field: field.try_into().ok()?, from },
            _ if operator.is_some() => return Some(()),
            _ => Instruction::Copy { to: self.value(&old, span)?, from },
        };
        self.emit(store, span).map(drop)
    }

    fn arithmetic(&mut self, op: Binary, operands: Operands, span: &Span) -> Option<Index> {
        let instruction = match op {
            Binary::Add => Instruction::Add(operands),
            Binary::Subtract => Instruction::Subtract(operands),
            _ => Instruction::Binary(op, operands),
        };
        self.emit(instruction, span)
    }

    /// Emits what works out `expr`, and gives the register that then holds it.
    fn value(&mut self, expr: &Expr, span: &Span) -> Option<Register> {
        match expr {
            Expr::Property(property) => (*property).try_into().ok(),
            Expr::Const(_) | Expr::Param(_) | Expr::Figure(_) | Expr::Step => {
                let register = self.lasting()?;
                self.code.invariants.push((register, expr.clone()));
                Some(register)
            }
            Expr::Local(local) => {
                if let Some(&(register, _)) = self.code.locals.iter().find(|(_, known)| known == local) {
                    return Some(register);
                }
                let register = self.lasting()?;
                self.code.locals.push((register, *local));
                Some(register)
            }
            Expr::Binary(operation) => {
                let (to, [a, b]) = (self.temporary()?, &operation.operands);
                let (a, b) = (self.value(a, span)?, self.value(b, span)?);
                self.arithmetic(operation.op, Operands { to, a, b }, &operation.span).map(|_| to)
            }
            Expr::Field(field) => {
                let (to, field) = (self.temporary()?, self.field(*field)?);
                self.emit(Instruction::ReadField { to, field }, span).map(|_| to)
            }
            Expr::Cell(_)
            | Expr::Position(_)
            | Expr::Global(_)
            | Expr::Sense(_)
            | Expr::Changed
            | Expr::Unary(_)
            | Expr::Draw(_)
            | Expr::If(_)
            | Expr::Between(_)
            | Expr::Among(_)
            | Expr::Query(_) => {
                let (to, expr) = (self.temporary()?, keep(&mut self.code.exprs, expr)?);
                self.emit(Instruction::Evaluate { to, expr }, span).map(|_| to)
            }
        }
    }

    fn field(&mut self, field: usize) -> Option<Index> {
        self.code.fields.extend(Some(field).filter(|field| !self.code.fields.contains(field)));
        field.try_into().ok()
    }

    /// Emits a jump that is taken unless `condition` holds, and gives its place.
    fn test(&mut self, condition: &Expr, span: &Span) -> Option<Index> {
        use Binary::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual};
        let or_else = 0;
        let instruction = match condition {
            Expr::Binary(comparison) if let Some(holds) = comparison.op.orders() => {
                if let [Expr::Field(field), fixed @ (Expr::Const(_) | Expr::Param(_))] = &comparison.operands
                {
                    let (field, b) = (self.field(*field)?, self.value(fixed, span)?);
                    return self.emit(Instruction::CompareField { field, b, holds, or_else }, span);
                }
                let (a, b) =
                    (self.value(&comparison.operands[0], span)?, self.value(&comparison.operands[1], span)?);
                match comparison.op {
                    Less => Instruction::Less { a, b, or_else },
                    Greater => Instruction::Less { a: b, b: a, or_else },
                    LessOrEqual => Instruction::AtMost { a, b, or_else },
                    GreaterOrEqual => Instruction::AtMost { a: b, b: a, or_else },
                    Equal => Instruction::Equal { a, b, or_else },
                    _ => Instruction::Unequal { a, b, or_else },
                }
            }
            Expr::Draw(draw) if draw.op == Draw::Chance => {
                Instruction::Chance { chance: self.value(&draw.operands[0], span)?, or_else }
            }
            Expr::Query(query) if let Question::Eat(kind) = query.question => {
                self.code.prey.push(kind);
                Instruction::Eat {
                    kind: kind.try_into().ok()?,
                    expr: keep(&mut self.code.exprs, condition)?,
                    or_else,
                }
            }
            _ => Instruction::Unequal {
                a: self.value(condition, span)?,
                b: self.value(&Expr::truth(false), span)?,
                or_else,
            },
        };
        self.emit(instruction, span)
    }
}
