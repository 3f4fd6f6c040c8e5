//! `exp` of many numbers at once, with the very bits that `libm` gives for each.
//!
//! The method is the usual one: x = k ln 2 + r, a rational function gives e^r, and k is added to its exponent. The steps round
//! as `libm`'s do, and none is a branch, so the compiler vectorises them.

use std::f64::consts::LOG2_E;

/// The numbers that are taken together: enough for the waits of several vectors to overlap.
const TOGETHER: usize = 32;
/// Up to this size, 2^k is an ordinary number.
const LARGEST: f64 = 708.0;
/// Below this size k is 0, and below the next the result is 1 + x. They are about half of ln 2, and 2^-28.
const SMALL: f64 = f64::from_bits(0x3fd6_2e43 << 32);
const TINY: f64 = f64::from_bits(0x3e30_0001 << 32);
/// Two parts that add up to ln 2. The first is short, so k times it is exact.
const LN_2: [f64; 2] = [f64::from_bits(0x3fe6_2e42_fee0_0000), f64::from_bits(0x3dea_39ef_3579_3c76)];
/// The coefficients of a polynomial in r², the highest first.
const COEFFICIENTS: [u64; 5] = [
    0x3e66_3769_72be_a4d0,
    0xbebb_bd41_c5d2_6bf1,
    0x3f11_566a_af25_de2c,
    0xbf66_c16c_16be_bd93,
    0x3fc5_5555_5555_553e,
];
/// Adding this rounds a number to a whole one, which is then in the lowest bits.
const WHOLE: f64 = (1u64 << 52) as f64;

#[inline(always)]
pub fn exp_of_all(values: &mut [f64]) {
    for some in values.chunks_mut(TOGETHER) {
        let are_ordinary = some.iter().fold(true, |all, x| all & (x.abs() <= LARGEST));
        match some.first_chunk_mut::<TOGETHER>() {
            Some(some) if are_ordinary => {
                for x in some {
                    *x = ordinary_exp(*x);
                }
            }
            _ => some.iter_mut().for_each(|x| *x = libm::exp(*x)),
        }
    }
}

#[inline(always)]
fn ordinary_exp(x: f64) -> f64 {
    // `floor` would be a call on processors that lack the instruction.
    let doublings = LOG2_E * x.abs() + 0.5;
    let nearest = doublings + WHOLE - WHOLE;
    let floor = if nearest > doublings { nearest - 1.0 } else { nearest };
    let k = if x.abs() < SMALL { 0.0 } else { floor.copysign(x) };
    let (high, low) = (x - k * LN_2[0], k * LN_2[1]);
    let r = high - low;
    let [first, rest @ ..] = COEFFICIENTS.map(f64::from_bits);
    let c = r - r * r * rest.into_iter().fold(first, |sum, coefficient| coefficient + r * r * sum);
    let power_of_two = f64::from_bits((k + (WHOLE + 1023.0)).to_bits() << 52);
    let result = (1.0 + (r * c / (2.0 - c) - low + high)) * power_of_two;
    if x.abs() < TINY { 1.0 + x } else { result }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Key;

    #[test]
    fn every_result_has_the_bits_of_libm() {
        let mut draws = Key::new(1).draws();
        let halves = (0..1030).map(|k| (f64::from(k) + 0.5) / LOG2_E);
        let edges = [TINY, SMALL, f64::from_bits(0x3ff0_a2b2 << 32), 1e-300, LARGEST, 745.2]
            .into_iter()
            .chain(halves);
        let around = |edge: f64| (0..32).map(move |place| f64::from_bits(edge.to_bits() - 16 + place));
        let mut numbers: Vec<f64> = edges.flat_map(around).chain([0.0; TOGETHER]).collect();
        for scale in [1e-8, 1e-3, 1.0, 30.0, 700.0, 760.0] {
            numbers.extend((0..20_000).map(|_| scale * draws.unit()));
        }
        numbers.push(f64::INFINITY);
        for sign in [1.0, -1.0] {
            let mut results: Vec<f64> = numbers.iter().map(|number| sign * number).collect();
            exp_of_all(&mut results);
            for (number, result) in numbers.iter().map(|number| sign * number).zip(results) {
                assert_eq!(result.to_bits(), libm::exp(number).to_bits(), "{number:e}");
            }
        }
    }
}
