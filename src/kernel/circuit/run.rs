//! Runs a circuit over a block.
#![allow(unsafe_code)]

use super::gates::Op;
use super::{Circuit, Instruction, Operand};
use crate::kernel::block::LINE;
use crate::kernel::{Context, Job, Layout, Word, Work};
use crate::limits::Halt;
use crate::rule::Chance;

impl Job for (&Circuit, Work<'_, '_>) {
    type Output = Result<(), Halt>;

    #[inline(always)]
    fn run<W: Word>(self) -> Self::Output {
        let (circuit, Work { from, to, context, scratch }) = self;
        let (layout, words) = (from.layout(), from.words());
        let range = to.inner(layout);
        let registers = scratch.words.at_least(circuit.registers * circuit.register_length).as_mut_ptr();
        // Where each source is from the word being computed, starting one row early; then each register.
        let offsets = &mut scratch.offsets;
        offsets.clear();
        for &(plane, dx, dz) in &circuit.sources {
            let offset = (usize::from(plane) * layout.plane_stride) as isize
                + isize::from(dx) * layout.column_stride as isize
                + isize::from(dz) * layout.layer_stride as isize
                - 1;
            assert!(range.start as isize + offset >= 0);
            assert!(range.end as isize + offset + 2 * LINE as isize <= words.len() as isize);
            offsets.push(offset as usize);
        }
        offsets.extend((0..circuit.registers).map(|register| register * circuit.register_length));

        let run = circuit.register_length - 2 * LINE;
        for start in range.clone().step_by(run) {
            context.limits.interrupt.check()?;
            let count = run.min(range.end - start);
            let slots = Slots {
                words: words.as_ptr().wrapping_add(start),
                registers,
                offsets,
                sources: circuit.sources.len(),
            };
            // SAFETY: gates cover `count + 2` words rounded up to a line, and no gate reads as far as word
            // `count + 2 * LINE` of its slot. The assertions above keep that inside the block for a source, and
            // `run` keeps it inside a register. No gate writes a register that it reads.
            unsafe {
                for instruction in &circuit.instructions {
                    if let Op::Toss(number) = instruction.op {
                        let wanted = std::slice::from_raw_parts(slots.read(instruction.inputs[0]), count);
                        let won = std::slice::from_raw_parts_mut(slots.write(instruction.outputs[0]), count);
                        toss(circuit.chances[number as usize], wanted, won, layout, start, context);
                    } else {
                        apply::<W>(instruction, &slots, count + 2);
                    }
                }
                for (plane, &(operand, flip)) in to.planes.iter_mut().zip(&circuit.results) {
                    let result = std::slice::from_raw_parts(slots.read(operand), count);
                    for (word, bits) in plane[start - to.start..][..count].iter_mut().zip(result) {
                        *word = bits ^ flip;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Where the sources and registers are, for one run of words.
struct Slots<'a> {
    words: *const u64,
    registers: *mut u64,
    offsets: &'a [usize],
    sources: usize,
}

impl Slots<'_> {
    #[inline(always)]
    fn read(&self, Operand { slot, skip }: Operand) -> *const u64 {
        let base = if usize::from(slot) < self.sources { self.words } else { self.registers.cast_const() };
        base.wrapping_offset(self.offsets[usize::from(slot)] as isize + isize::from(skip))
    }

    #[inline(always)]
    fn write(&self, slot: u16) -> *mut u64 {
        self.registers.wrapping_add(self.offsets[usize::from(slot)])
    }
}

#[inline(always)]
fn west<W: Word>(west: W, centre: W) -> W {
    centre.shift_up(1).or(west.shift_down(63))
}

#[inline(always)]
fn east<W: Word>(centre: W, east: W) -> W {
    centre.shift_down(1).or(east.shift_up(63))
}

/// Applies one gate to `length` words, rounded up to a whole [`LINE`].
///
/// # Safety
/// Its inputs can be read, and its outputs written, that far; and inputs a line further than `length - 2` rounded up.
#[inline(always)]
unsafe fn apply<W: Word>(instruction: &Instruction, slots: &Slots, length: usize) {
    macro_rules! each {
        (|$($input:ident),*| $outputs:expr) => {{
            let [$($input,)* ..] = instruction.inputs;
            $(let $input = slots.read($input);)*
            let targets = [slots.write(instruction.outputs[0]), slots.write(instruction.outputs[1])];
            for line in 0..length.div_ceil(LINE) {
                for vector in 0..LINE / W::LANES {
                    let at = line * LINE + vector * W::LANES;
                    // SAFETY: the caller's promise.
                    unsafe {
                        $(let $input = $input.add(at).cast::<W>().read_unaligned();)*
                        let outputs = $outputs;
                        for output in 0..outputs.len() {
                            targets[output].add(at).cast::<W>().write_unaligned(outputs[output]);
                        }
                    }
                }
            }
        }};
    }
    match instruction.op {
        // SAFETY: the caller's promise.
        Op::Zero => unsafe {
            slots.write(instruction.outputs[0]).write_bytes(0, length.next_multiple_of(LINE))
        },
        Op::Not => each!(|a| [a.xor(W::splat(!0))]),
        Op::And => each!(|a, b| [a.and(b)]),
        Op::Or => each!(|a, b| [a.or(b)]),
        Op::Without => each!(|a, b| [a.without(b)]),
        Op::Xor => each!(|a, b| [a.xor(b)]),
        Op::Select => each!(|a, b, c| [a.select(b, c)]),
        Op::SelectNot => each!(|a, b, c| [a.select_not(b, c)]),
        Op::West => each!(|a, b| [west(a, b)]),
        Op::East => each!(|a, b| [east(a, b)]),
        Op::Add => each!(|a, b, c| a.add3(b, c)),
        // SAFETY: the caller's promise.
        Op::AddSquare => unsafe { add_square::<W>(instruction, slots, length - 2) },
        Op::Source { .. } | Op::Toss(_) => {}
    }
}

/// Sums each row of three cells once, and slides those sums past each other in registers.
///
/// # Safety
/// Its outputs can be written for `length` words rounded up to a vector, and its inputs read one vector further.
#[inline(always)]
unsafe fn add_square<W: Word>(instruction: &Instruction, slots: &Slots, length: usize) {
    let ([a, b, c], outputs) = (instruction.inputs, instruction.outputs);
    let (a, b, c) = (slots.read(a), slots.read(b), slots.read(c));
    let targets =
        [slots.write(outputs[0]), slots.write(outputs[1]), slots.write(outputs[2]), slots.write(outputs[3])];
    macro_rules! add_row {
        ($at:expr) => {{
            let centre = b.add($at).cast::<W>().read_unaligned();
            let (before, after) =
                (a.add($at).cast::<W>().read_unaligned(), c.add($at).cast::<W>().read_unaligned());
            centre.add3(west(before, centre), east(centre, after))
        }};
    }
    // SAFETY: the caller's promise.
    unsafe {
        let mut above = add_row!(0);
        for vector in 0..length.div_ceil(W::LANES) {
            let at = vector * W::LANES;
            let further = add_row!(at + W::LANES);
            let (low, high) = (above[0].slide(further[0]), above[1].slide(further[1]));
            let ([ones, carry], [twos, fours]) =
                (above[0].add3(low[0], low[1]), above[1].add3(high[0], high[1]));
            let both = twos.and(carry);
            let bits = [ones, twos.xor(carry), fours.xor(both), fours.and(both)];
            for bit in 0..4 {
                targets[bit].add(at).cast::<W>().write_unaligned(bits[bit]);
            }
            above = further;
        }
    }
}

/// Tosses a coin for the `wanted` cells of the words from `index` on.
#[inline(always)]
fn toss(
    chance: Chance,
    mut wanted: &[u64],
    mut won: &mut [u64],
    layout: &Layout,
    mut index: usize,
    context: Context,
) {
    let key = context.key.with(chance.line.into());
    while !wanted.is_empty() {
        let [column, y, z] = layout.locate(index);
        let to_next_layer = layout.layer_stride - (y + layout.halo[1] as i64) as usize;
        let length = wanted.len().min(to_next_layer).min(layout.span(column..column + 1).end - index);
        let (word, mut y, z) = (context.corner.x / 64 + column, context.corner.y + y, context.corner.z + z);
        let (lines, rest) = wanted[..length].as_chunks::<LINE>();
        let (won_lines, won_rest) = won[..length].as_chunks_mut::<LINE>();
        for (won, &wanted) in won_lines.iter_mut().zip(lines) {
            *won =
                if wanted == [0; LINE] { wanted } else { chance.coin.toss_column(key, [word, y, z], wanted) };
            y += LINE as i64;
        }
        for ((won, &wanted), y) in won_rest.iter_mut().zip(rest).zip(y..) {
            *won = chance.coin.toss_word(key.row(y, z), word, wanted);
        }
        (wanted, won, index) = (&wanted[length..], &mut won[length..], index + length);
    }
}
