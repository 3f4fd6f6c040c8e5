//! Runs the deaths and births that end a behaviour, for a whole batch of agents at once.
//!
//! Most behaviours end with lines such as `if energy < 0 { die }` and `if chance(4%) { split energy }`. The
//! processor cannot guess their outcome, and pays dearly for each wrong guess. Here the tests of 64 agents become
//! the bits of one word, with no branch.

use super::batch::{BATCH, Batch, Coming, those};
use super::code::{Code, Instruction, Register};
use super::registers::Registers;
use crate::agents::{Herd, Status};
use crate::ir::ActionKind;

/// Where the tail starts, given where each top-level line does. From there on, the code is pairs of a test and the
/// `die` or `split` that it guards.
pub fn start(code: &Code, lines: &[usize], may_breed: bool) -> usize {
    use Instruction::{AtMost, Chance, Die, Less, Split};
    let is_known = |register: Register| code.locals.iter().all(|&(local, _)| local != register);
    let mut end = code.instructions.len();
    for &line in lines.iter().rev() {
        let [test, guarded] = code.instructions[line..end] else { break };
        let is_test = match test {
            Less { a, b, .. } | AtMost { a, b, .. } => is_known(a) && is_known(b),
            Chance { chance, .. } => is_known(chance),
            _ => false,
        };
        if !is_test || !(matches!(guarded, Die) || matches!(guarded, Split { .. }) && may_breed) {
            break;
        }
        end = line;
    }
    end
}

/// Runs `tail` for the turns of a batch, but those that have ended. The herd has room for them all to breed.
#[inline(always)]
pub fn run(
    tail: &[Instruction],
    code: &Code,
    registers: &Registers,
    Batch { slots, len, draws, ended, .. }: &mut Batch,
    herd: &mut Herd,
    next_id: &mut u64,
    coming: &mut Coming,
) {
    let (slots, mut alive) = (&slots[..*len], !*ended & !0 >> (BATCH - *len));
    for &[test, guarded] in tail.as_chunks().0 {
        let mut chosen = alive
            & match test {
                Instruction::Less { a, b, .. } => {
                    let (a, b) = (column(a, registers, herd, slots), column(b, registers, herd, slots));
                    those(|turn| a[turn] < b[turn])
                }
                Instruction::AtMost { a, b, .. } => {
                    let (a, b) = (column(a, registers, herd, slots), column(b, registers, herd, slots));
                    those(|turn| a[turn] <= b[turn])
                }
                Instruction::Chance { chance, .. } => {
                    let chance = column(chance, registers, herd, slots);
                    those(|turn| draws[turn].unit() < chance[turn])
                }
                other => unreachable!("{other:?} is no test of a tail"),
            };
        coming.fetch_some(herd);
        let halved = match guarded {
            Instruction::Split { action }
                if let ActionKind::Split(halved) = &code.actions[usize::from(action)].kind =>
            {
                Some(halved)
            }
            _ => None,
        };
        alive &= if halved.is_some() { !0 } else { !chosen };
        while chosen != 0 {
            let slot = slots[chosen.trailing_zeros() as usize] as usize;
            chosen &= chosen - 1;
            match halved {
                Some(halved) => {
                    *next_id += 1;
                    herd.split(slot, *next_id, halved);
                }
                None => herd.retire(slot, Status::Dead),
            }
        }
    }
}

/// The value of a register in each turn. It is a property of the agent, or the same for all.
#[inline(always)]
fn column(register: Register, registers: &Registers, herd: &Herd, slots: &[u32]) -> [f64; BATCH] {
    let (mut column, property) = ([registers[register]; BATCH], usize::from(register));
    if property < herd.stride {
        let (values, stride) = (&herd.values[property..], herd.stride);
        column.iter_mut().zip(slots).for_each(|(value, &slot)| *value = values[slot as usize * stride]);
    }
    column
}
