//! Runs a chain of gates, each on the result of the one before.
//!
//! A gate takes the processor less time than to load its inputs and store its output. So the latest result, for
//! twelve vectors of cells, is held in the processor's own registers: the next gate finds one input there, and a
//! value is stored only if something else will read it.
#![allow(unsafe_code)]

use super::{Bases, Operand};
use crate::kernel::Word;
use crate::kernel::block::LINE;

/// The vectors held at once. More would not leave AVX2 the registers to work with.
pub const HELD: usize = 12;

/// One gate of a chain. `a`, `b` and `c` are its operands, and its result is the next value `held`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub op: LinkOp,
    pub operands: [Operand; 3],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkOp {
    Load,
    /// Writes `held` to `c`, and keeps it.
    Store,
    Not,
    And,
    Or,
    Xor,
    Without,
    /// `a & !held`.
    Outside,
    West,
    East,
    /// Keeps the ones of `held + a + b`, and writes the twos to `c`.
    Add,
    /// A selection, named for the input that is held.
    SelectByTest,
    SelectByYes,
    SelectByNo,
    SelectNotByTest,
    SelectNotByYes,
    SelectNotByNo,
}

#[inline(always)]
pub fn west<W: Word>(west: W, centre: W) -> W {
    centre.shift_up(1).or(west.shift_down(63))
}

#[inline(always)]
pub fn east<W: Word>(centre: W, east: W) -> W {
    centre.shift_down(1).or(east.shift_up(63))
}

/// Applies the chain to `length` words, rounded up to a whole [`LINE`].
///
/// # Safety
/// Its operands can be read, or written, that far.
#[inline(always)]
pub unsafe fn run<W: Word>(links: &[Link], bases: &Bases, length: usize) {
    let (length, mut at) = (length.next_multiple_of(LINE), 0);
    // SAFETY: the caller's promise.
    unsafe {
        while at + HELD * W::LANES <= length {
            run_vectors::<W, HELD>(links, bases, at);
            at += HELD * W::LANES;
        }
        while at + 4 * W::LANES <= length {
            run_vectors::<W, 4>(links, bases, at);
            at += 4 * W::LANES;
        }
        for at in (at..length).step_by(LINE) {
            match LINE / W::LANES {
                1 => run_vectors::<W, 1>(links, bases, at),
                _ => run_vectors::<W, 2>(links, bases, at),
            }
        }
    }
}

/// # Safety
/// The operands can be read, or written, for `COUNT` vectors from word `at`.
#[inline(always)]
unsafe fn run_vectors<W: Word, const COUNT: usize>(links: &[Link], bases: &Bases, at: usize) {
    let mut held = [W::splat(0); COUNT];
    for link in links {
        let operand = |number: usize| bases.of(link.operands[number]).wrapping_add(at).cast::<W>();
        macro_rules! each {
            (|$held:pat_param $(, $input:ident = $number:literal)*| $result:expr $(=> $target:ident)?) => {{
                $(let $input = operand($number);)*
                $(let $target = operand(2);)?
                for (vector, held) in held.iter_mut().enumerate() {
                    // SAFETY: the caller's promise.
                    $(let $input = unsafe { $input.add(vector).read_unaligned() };)*
                    let $held = *held;
                    let results = $result;
                    // SAFETY: the caller's promise.
                    $(unsafe { $target.add(vector).write_unaligned(results[1]) };)?
                    *held = results[0];
                }
            }};
        }
        match link.op {
            LinkOp::Load => each!(|_, a = 0| [a]),
            LinkOp::Store => each!(|held| [held, held] => c),

            LinkOp::Not => {
                for held in &mut held {
                    *held = held.xor(W::splat(!0));
                }
            }
            LinkOp::And => each!(|held, a = 0| [held.and(a)]),
            LinkOp::Or => each!(|held, a = 0| [held.or(a)]),
            LinkOp::Xor => each!(|held, a = 0| [held.xor(a)]),
            LinkOp::Without => each!(|held, a = 0| [held.without(a)]),
            LinkOp::Outside => each!(|held, a = 0| [a.without(held)]),
            LinkOp::West => each!(|_, a = 0, b = 1| [west(a, b)]),
            LinkOp::East => each!(|_, a = 0, b = 1| [east(a, b)]),
            LinkOp::Add => each!(|held, a = 0, b = 1| held.add3(a, b) => c),
            LinkOp::SelectByTest => each!(|held, a = 0, b = 1| [held.select(a, b)]),
            LinkOp::SelectByYes => each!(|held, a = 0, b = 1| [a.select(held, b)]),
            LinkOp::SelectByNo => each!(|held, a = 0, b = 1| [a.select(b, held)]),
            LinkOp::SelectNotByTest => each!(|held, a = 0, b = 1| [held.select_not(a, b)]),
            LinkOp::SelectNotByYes => each!(|held, a = 0, b = 1| [a.select_not(held, b)]),
            LinkOp::SelectNotByNo => each!(|held, a = 0, b = 1| [a.select_not(b, held)]),
        }
    }
}
