//! Lowers a behaviour to flat register code, which runs faster than its tree.
//!
//! The actor's properties, the constants and the parameters all sit in one file of registers, so
//! `energy -= 1` is one instruction. Only what most agents do at each step has an instruction. For anything
//! else the code holds that piece of the tree, and hands it to the tree's interpreter.

use super::{Action, Deed, Target, fates};
use crate::diagnostic::Span;
use crate::expr::{Binary, Draw, Expr, Question, Unary};

/// Indexes a file of 256 registers, so it needs no bounds check.
pub type Register = u8;
/// The place of an instruction, or of an entry in one of the code's tables.
type Index = u16;

#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    Copy {
        to: Register,
        from: Register,
    },
    Add(Operands),
    Subtract(Operands),
    Binary(Binary, Operands),
    ReadField {
        to: Register,
        field: Index,
    },
    WriteField {
        field: Index,
        from: Register,
    },

    MoveRandom,
    Split {
        action: Index,
    },
    Die,
    /// Each of these goes on to the next instruction if its test holds, and else to `or_else`.
    Less {
        a: Register,
        b: Register,
        or_else: Index,
    },
    AtMost {
        a: Register,
        b: Register,
        or_else: Index,
    },
    Equal {
        a: Register,
        b: Register,
        or_else: Index,
    },
    Unequal {
        a: Register,
        b: Register,
        or_else: Index,
    },
    /// Compares a field with `b`. `holds` has a bit for each of below, equal and above.
    CompareField {
        field: Index,
        b: Register,
        holds: u8,
        or_else: Index,
    },
    Chance {
        chance: Register,
        or_else: Index,
    },
    Eat {
        kind: Index,
        expr: Index,
        or_else: Index,
    },
    Jump(Index),
    Evaluate {
        to: Register,
        expr: Index,
    },
    Perform {
        action: Index,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Operands {
    pub to: Register,
    pub a: Register,
    pub b: Register,
}

/// One pass of one kind. Its first registers are the actor's properties.
#[derive(Clone, Debug, Default)]
pub struct Code {
    /// What every agent adds to a property before anything else, such as the `energy -= 1` of being alive.
    pub upkeep: Vec<(usize, f64)>,
    pub instructions: Vec<Instruction>,
    /// The first of the last instructions, which [`fates::settle`] can run for a whole batch.
    pub fates: usize,
    /// For each instruction, the source to blame if it fails.
    pub spans: Vec<Span>,
    /// Registers that hold one value through a whole phase.
    pub invariants: Vec<(Register, Expr)>,
    /// The register of each `let`, and its number in the tree.
    pub locals: Vec<(Register, usize)>,
    /// The fields that instructions read.
    pub fields: Vec<usize>,
    /// The kinds that instructions eat.
    pub prey: Vec<usize>,
    pub exprs: Vec<Expr>,
    pub actions: Vec<Action>,
}

struct Lowering {
    code: Code,
    /// Invariants and locals take registers upward from here, and temporaries downward from the top.
    next_lasting: usize,
    temporaries: usize,
    most_temporaries: usize,
}

impl Code {
    /// `None` if the behaviour is too long for the registers.
    pub fn new(actions: &[Action], kind: usize, properties: usize) -> Option<Self> {
        let (code, _) = Self::lower(actions, properties)?;
        // Upkeep and fates are taken out of turn, so no agent may see or end another of its kind.
        let is_private = |instruction: &Instruction| match *instruction {
            Instruction::Evaluate { .. } | Instruction::Perform { .. } => false,
            Instruction::Eat { kind: prey, expr, .. } => {
                usize::from(prey) != kind
                    && matches!(&code.exprs[usize::from(expr)], Expr::Query(query) if query.filter.is_none())
            }
            _ => true,
        };
        if !code.instructions.iter().all(is_private) {
            return Some(Self { fates: code.instructions.len(), ..code });
        }
        let moves =
            actions.iter().take_while(|action| matches!(action.deed, Deed::MoveRandom { .. })).count();
        let upkeep: Vec<_> = actions[moves..].iter().map_while(upkeep).collect();
        let rest = actions[..moves].iter().chain(&actions[moves + upkeep.len()..]);
        let (code, lines) = Self::lower(rest, properties)?;
        Some(Self { upkeep, fates: fates::start(&code, &lines), ..code })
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
    let Deed::Assign { target: Target::Property(property), operator, value: Expr::Const(amount) } =
        action.deed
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
        let instruction = match &action.deed {
            Deed::Assign {
                target: target @ (Target::Property(_) | Target::Field(_) | Target::Local(_)),
                operator,
                value,
            } => {
                return self.assign(*target, *operator, value, span);
            }
            Deed::If { condition, then, otherwise } => {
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
            Deed::MoveRandom { filter: None } => Instruction::MoveRandom,
            Deed::Split(_) => Instruction::Split { action: keep(&mut self.code.actions, action)? },
            Deed::Die => Instruction::Die,
            _ => Instruction::Perform { action: keep(&mut self.code.actions, action)? },
        };
        self.emit(instruction, span).map(drop)
    }

    fn assign(&mut self, target: Target, operator: Option<Binary>, value: &Expr, span: &Span) -> Option<()> {
        let mut from = self.value(value, span)?;
        let old = match target {
            Target::Property(property) => Expr::Property(property),
            Target::Field(field) => Expr::Field(field),
            Target::Local(local) => Expr::Local(local),
            _ => return None,
        };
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
            Expr::Property(property) => return (*property).try_into().ok(),
            Expr::Const(_) | Expr::Param(_) | Expr::Figure(_) | Expr::Step => {
                let register = self.lasting()?;
                self.code.invariants.push((register, expr.clone()));
                return Some(register);
            }
            Expr::Local(local) => {
                if let Some(&(register, _)) = self.code.locals.iter().find(|(_, known)| known == local) {
                    return Some(register);
                }
                let register = self.lasting()?;
                self.code.locals.push((register, *local));
                return Some(register);
            }
            _ => {}
        }
        let to = self.temporary()?;
        let instruction = match expr {
            Expr::Binary(operation) => {
                let (a, b) =
                    (self.value(&operation.operands[0], span)?, self.value(&operation.operands[1], span)?);
                return self.arithmetic(operation.op, Operands { to, a, b }, &operation.span).map(|_| to);
            }
            Expr::Field(field) => Instruction::ReadField { to, field: self.field(*field)? },

            _ => Instruction::Evaluate { to, expr: keep(&mut self.code.exprs, expr)? },
        };
        self.emit(instruction, span).map(|_| to)
    }

    fn field(&mut self, field: usize) -> Option<Index> {
        self.code.fields.extend(Some(field).filter(|field| !self.code.fields.contains(field)));
        field.try_into().ok()
    }

    /// Emits a jump that is taken unless `condition` holds, and gives its place.
    fn test(&mut self, condition: &Expr, span: &Span) -> Option<Index> {
        use Binary::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        let or_else = 0;
        let instruction = match condition {
            Expr::Binary(comparison)
                if matches!(
                    comparison.op,
                    Less | Greater | LessOrEqual | GreaterOrEqual | Equal | NotEqual
                ) =>
            {
                if let [Expr::Field(field), fixed @ (Expr::Const(_) | Expr::Param(_))] = &comparison.operands
                {
                    let holds = [2.0, 1.0, 0.0]
                        .iter()
                        .fold(0, |holds, &a| holds << 1 | comparison.op.apply(a, 1.0) as u8);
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
