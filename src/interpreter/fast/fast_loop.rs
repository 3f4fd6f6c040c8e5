//! The inner loop of register code. It borrows only what the common instructions touch and calls nothing, so its state
//! stays in the processor's registers.

use super::code::{Index, Instruction};
use super::execute::Pass;
use super::registers::draw_direction;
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
    /// The agents of the next batch, if they have to be fetched from memory meanwhile.
    pub coming: &'a [u32],
}

impl FastLoop<'_> {
    /// Runs these turns of the pass. If one needs the plain interpreter, its properties are stored and its number is given.
    #[inline(never)]
    pub fn run(
        self,
        pass: &mut Pass,
        instructions: &[Instruction],
        turns: std::ops::Range<usize>,
    ) -> Option<usize> {
        let Self { herd, fields, indexes, next_id, is_followed, coming } = self;
        let (code, registers) = (pass.code, &mut pass.registers);

        for ((number, turn), draws) in
            turns.clone().zip(&mut pass.turns[turns.clone()]).zip(&mut pass.draws[turns])
        {
            if let Some(&later) = coming.get(number) {
                herd.prefetch(later as usize);
            }
            let slot = turn.slot as usize;
            let body = &mut herd.bodies[slot];
            if !body.is_alive() {
                pass.ended |= 1 << number;
                continue;
            }
            body.at = turn.at;
            let mut next = turn.next as usize;
            let field_holds = |fields: &[Field], field: Index, holds: u8, cell: usize, b: f64| {
                Binary::holds_in(holds, fields[usize::from(field)].values[cell], b)
            };
            let is_nobody = |kind: Index, cell: usize| {
                indexes[usize::from(kind)].built().is_some_and(|index| index.is_known_empty(cell))
            };
            // Many turns end at a first look at their cell, and then need no properties.
            let ends_at = |or_else: Index| usize::from(or_else) >= instructions.len();
            match instructions.get(next) {
                None => continue,
                Some(&Instruction::CompareField { field, b, holds, or_else })
                    if ends_at(or_else) && !field_holds(fields, field, holds, turn.cell, registers[b]) =>
                {
                    continue;
                }
                Some(&Instruction::Eat { kind, or_else, .. })
                    if ends_at(or_else) && is_nobody(kind, turn.cell) =>
                {
                    draws.key();
                    continue;
                }
                Some(_) => registers.load(herd, slot),
            }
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
                        fields[usize::from(field)].set(turn.cell, registers[from])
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
                        go_on_if!(draws.unit() < registers[chance], or_else)
                    }
                    Instruction::Jump(to) => go_on_if!(false, to),
                    Instruction::Eat { kind, or_else, .. } if is_nobody(kind, turn.cell) => {
                        draws.key();
                        go_on_if!(false, or_else);
                    }
                    Instruction::MoveRandom if !is_followed => {
                        let strides = pass.geometry.strides();
                        let offset = strides.offsets.get(draw_direction(draws, strides) as usize);
                        if !turn.stride(&herd.bodies[slot].at, offset, strides.size) {
                            break true;
                        }
                        draws.bits();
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
                        pass.ended |= 1 << number;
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
                turn.next = next as u32;
                return Some(number);
            }
        }
        None
    }
}
