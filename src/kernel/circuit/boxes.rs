//! Adds up the square or the cube of cells around each cell.
//!
//! Each row of three cells is summed once. The lanes of a vector lie down a column, so the sums of the next two rows
//! come from sliding this vector of sums into the next, without leaving the processor's registers.
#![allow(unsafe_code)]

use super::chain::{east, west};
use super::{Bases, OUTPUTS, Operand};
use crate::kernel::{Layout, Word};

/// The ones and the twos of the sum of each cell with those to its west and east.
#[inline(always)]
fn add_across<W: Word>(before: W, centre: W, after: W) -> [W; 2] {
    centre.add3(west(before, centre), east(centre, after))
}

/// The ones and the twos of the sum of each row of `above` with the two below it.
#[inline(always)]
fn add_down<W: Word>(above: W, further: W) -> [W; 2] {
    let [second, third] = above.slide(further);
    above.add3(second, third)
}

/// Writes `$bits` for each vector, from the sums that `$row` gives for it and for the next.
macro_rules! sweep {
    ($outputs:ident, $bases:ident, $length:ident, |$at:ident| $row:expr, |$above:ident, $further:ident| $bits:expr) => {{
        let mut targets = [std::ptr::null_mut(); OUTPUTS];
        for (target, &output) in targets.iter_mut().zip($outputs) {
            *target = $bases.of(output);
        }
        let $at = 0;
        let mut $above = $row;
        for vector in 0..$length.div_ceil(W::LANES) {
            let $at = (vector + 1) * W::LANES;
            let $further = $row;
            for (target, bit) in targets.into_iter().zip($bits) {
                target.add(vector * W::LANES).cast::<W>().write_unaligned(bit);
            }
            $above = $further;
        }
    }};
}

/// `inputs` are the west, centre and east words.
///
/// # Safety
/// Four outputs can be written for `length` words rounded up to a vector, and the inputs read one vector further.
#[inline(always)]
pub unsafe fn add_square<W: Word>(inputs: [*mut u64; 3], outputs: &[Operand], bases: &Bases, length: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        sweep!(
            outputs,
            bases,
            length,
            |at| add_across::<W>(read(inputs[0], at), read(inputs[1], at), read(inputs[2], at)),
            |above, further| {
                let ([ones, carry], [twos, fours]) =
                    (add_down(above[0], further[0]), add_down(above[1], further[1]));
                let both = twos.and(carry);
                [ones, twos.xor(carry), fours.xor(both), fours.and(both)]
            }
        );
    }
}

/// # Safety
/// As for [`add_square`], with five outputs, and as inputs the words one column and one layer around `centre`.
#[inline(always)]
pub unsafe fn add_cube<W: Word>(
    centre: *mut u64,
    layout: &Layout,
    outputs: &[Operand],
    bases: &Bases,
    length: usize,
) {
    let (before, after) =
        (centre.wrapping_sub(layout.column_stride), centre.wrapping_add(layout.column_stride));
    let layer = layout.layer_stride;
    // SAFETY: the caller's promise.
    unsafe {
        sweep!(
            outputs,
            bases,
            length,
            |at| {
                let (west, east) = (add_layers::<W>(before, layer, at), add_layers::<W>(after, layer, at));
                let centre = add_layers::<W>(centre, layer, at);
                [add_across(west[0], centre[0], east[0]), add_across(west[1], centre[1], east[1])]
            },
            |above, further| {
                // Each bit is named for its weight.
                let [ones, twos_a] = add_down(above[0][0], further[0][0]);
                let [twos_b, fours_a] = add_down(above[0][1], further[0][1]);
                let [twos_c, fours_b] = add_down(above[1][0], further[1][0]);
                let [twos, fours_c] = twos_a.add3(twos_b, twos_c);
                let [fours_d, eights_a] = fours_a.add3(fours_b, fours_c);
                let [fours_e, eights_b] = add_down(above[1][1], further[1][1]);
                let [eights, sixteens] = eights_a.add3(eights_b, fours_d.and(fours_e));
                [ones, twos, fours_d.xor(fours_e), eights, sixteens]
            }
        );
    }
}

/// # Safety
/// A vector can be read at word `at`, and `layer` words to each side of it.
#[inline(always)]
unsafe fn add_layers<W: Word>(words: *mut u64, layer: usize, at: usize) -> [W; 2] {
    // SAFETY: the caller's promise.
    unsafe { read::<W>(words, at).add3(read(words.sub(layer), at), read(words.add(layer), at)) }
}

/// # Safety
/// A vector can be read at word `at`.
#[inline(always)]
unsafe fn read<W: Word>(words: *mut u64, at: usize) -> W {
    // SAFETY: the caller's promise.
    unsafe { words.add(at).cast::<W>().read_unaligned() }
}
