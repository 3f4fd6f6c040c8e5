//! The inner loop of register code. It borrows only what the common instructions touch and calls nothing, so its state
//! stays in the processor's registers.

use super::batch::{BATCH, first_test};
use super::code::{Index, Instruction};
use super::execute::Pass;
use super::registers::{Progress, draw_direction};
use crate::agents::{Herd, LazyIndex, Status};
use crate::field::Field;
use crate::interpreter::evaluate::guessed;
use crate::ir::{ActionKind, Binary};

/// The parts of a world that the common instructions touch.
pub struct FastLoop<'a> {
    pub herd: &'a mut Herd,
    pub fields: &'a mut [Field],
    pub indexes: &'a [LazyIndex],
    pub next_id: &'a mut u64,
    /// Whether an index or a hook has to hear of each move, birth or death.
    pub is_followed: bool,
}

impl FastLoop<'_> {
    /// Runs the turns that are waiting, the first from where it is `resumed`. If one needs the plain interpreter, its properties are
    /// stored, and how far it has got is given.
    #[inline(never)]
    pub fn run(
        self,
        pass: &mut Pass,
        instructions: &[Instruction],
        mut resumed: Option<Progress>,
    ) -> Option<Progress> {
        let Self { herd, fields, indexes, next_id, is_followed } = self;
        let (code, registers, batch) = (pass.code, &mut pass.registers, &mut pass.batch);
        let field_holds = |fields: &[Field], field: Index, holds: u8, cell: usize, b: f64| {
            Binary::holds_in(holds, fields[usize::from(field)].values[cell], b)
        };
        let is_nobody = |kind: Index, cell: usize| {
            indexes[usize::from(kind)].built().is_some_and(|index| index.is_known_empty(cell))
        };
        let first_test = first_test(instructions);
        let mut waiting = batch.waiting;
        while waiting != 0 {
            let number = waiting.trailing_zeros() as usize % BATCH;
            let slot = batch.slots[number] as usize;
            let body = &mut herd.bodies[slot];
            let mut turn =
                if let Some(turn) = resumed.take() { guessed(turn) } else { batch.start_of(number) };
            if !body.is_alive() {
                (batch.ended, waiting) = (batch.ended | 1 << number, waiting & (waiting - 1));
                continue;
            }
            body.at = turn.at;
            let mut next = turn.next as usize;
            registers.load(herd, slot);
            macro_rules! arithmetic {
                ($op:expr, $operands:expr) => {{
                    let result = $op.apply(registers[$operands.a], registers[$operands.b]);
                    if !result.is_finite() {
                        break true;
                    }
                    registers[$operands.to] = result;
                }};
            }
            macro_rules! go_on_if {
                ($holds:expr, $or_else:expr) => {{
                    let holds: bool = $holds;
                    if !holds {
                        next = guessed(usize::from($or_else));
                        continue;
                    }
                }};
            }
            let is_stuck = loop {
                let Some(instruction) = instructions.get(next) else { break false };
                match *instruction {
                    Instruction::Copy { to, from } => registers[to] = registers[from],
                    Instruction::Add(operands) => arithmetic!(Binary::Add, operands),
                    Instruction::Subtract(operands) => arithmetic!(Binary::Subtract, operands),
                    Instruction::Binary(op, operands) => arithmetic!(op, operands),
                    Instruction::ReadField { to, field } => {
                        registers[to] = fields[usize::from(field)].values[turn.cell]
                    }
                    Instruction::WriteField { field, from } => {
                        fields[usize::from(field)].set(turn.cell, registers[from]);
                        if batch.sifted != 0
                            && let Some(&Instruction::CompareField { field, b, holds, .. }) = first_test
                            && field_holds(fields, field, holds, turn.cell, registers[b])
                        {
                            waiting |= batch.unsift_after(number);
                        }
                    }
                    Instruction::Less { a, b, or_else } => go_on_if!(registers[a] < registers[b], or_else),
                    Instruction::AtMost { a, b, or_else } => go_on_if!(registers[a] <= registers[b], or_else),
                    Instruction::Equal { a, b, or_else } => go_on_if!(registers[a] == registers[b], or_else),
                    Instruction::Unequal { a, b, or_else } => {
                        go_on_if!(registers[a] != registers[b], or_else)
                    }
                    Instruction::CompareField { field, b, holds, or_else } => {
                        go_on_if!(field_holds(fields, field, holds, turn.cell, registers[b]), or_else)
                    }
                    Instruction::Chance { chance, or_else } => {
                        go_on_if!(batch.draws[number].unit() < registers[chance], or_else)
                    }
                    Instruction::Jump(to) => go_on_if!(false, to),
                    Instruction::Eat { kind, or_else, .. } if is_nobody(kind, turn.cell) => {
                        batch.draws[number].skip(1);
                        go_on_if!(false, or_else);
                    }
                    Instruction::MoveRandom if !is_followed => {
                        let strides = pass.geometry.strides();
                        let offset =
                            strides.offsets.get(draw_direction(&batch.draws[number], strides) as usize);
                        if !turn.stride(&herd.bodies[slot].at, offset, strides.size) {
                            break true;
                        }
                        batch.draws[number].skip(1);
                        herd.bodies[slot].at = turn.at;
                    }
                    Instruction::Split { action } if !is_followed && herd.room() > 0 => {
                        let ActionKind::Split(halved) = &code.actions[usize::from(action)].kind else {
                            break true;
                        };
                        registers.store(herd, slot);
                        *next_id += 1;
                        herd.split(slot, *next_id, halved);
                        registers.load(herd, slot);
                    }
                    Instruction::Die if !is_followed => {
                        herd.retire(slot, Status::Dead);
                        batch.ended |= 1 << number;
                        break false;
                    }
                    Instruction::Eat { .. }
                    | Instruction::MoveRandom
                    | Instruction::Split { .. }
                    | Instruction::Die
                    | Instruction::Evaluate { .. }
                    | Instruction::Perform { .. } => break true,
                }
                next += 1;
            };
            registers.store(herd, slot);
            if is_stuck {
                batch.waiting = waiting;
                return Some(Progress { next: next as u32, ..turn });
            }
            waiting &= waiting - 1;
        }
        batch.waiting = 0;
        None
    }
}
