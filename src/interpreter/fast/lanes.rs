//! Short loops over vectors, written so that the compiler keeps them as they are.

/// The values that are worked on at once.
pub const LANES: usize = 8;

/// Keeps the compiler from vectorising across the rounds of a loop whose body is already a vector.
#[inline(always)]
pub fn one_at_a_time() {
    std::hint::black_box(());
}

/// Has a vector stored whole and read again, where the compiler would take it apart lane by lane.
#[inline(always)]
pub fn in_memory<T>(vector: &[T; LANES]) -> &[T; LANES] {
    std::hint::black_box(vector)
}

/// A bit for each of up to 64 values that passes `test`.
#[inline(always)]
pub fn those_passing<T: Copy>(vectors: &[[T; LANES]], test: impl Fn(T) -> bool) -> u64 {
    let (mut bits, mut weights) = ([0; LANES], [1u64, 2, 4, 8, 16, 32, 64, 128]);
    for vector in vectors {
        for lane in 0..LANES {
            bits[lane] |= weights[lane] & u64::from(test(vector[lane])).wrapping_neg();
            weights[lane] <<= LANES;
        }
        one_at_a_time();
    }
    bits.into_iter().fold(0, |all, some| all | some)
}

/// Visits the place of each of the first `len` values that passes `test`. They go on to a whole number of vectors.
#[inline(always)]
pub fn each_passing<T: Copy>(
    values: &[T],
    len: usize,
    test: impl Fn(T) -> bool,
    mut visit: impl FnMut(usize),
) {
    for first in (0..len).step_by(64) {
        let some = (len - first).min(64);
        let mut bits =
            those_passing(&values[first..].as_chunks().0[..some.div_ceil(LANES)], &test) & !0 >> (64 - some);
        while bits != 0 {
            visit(first + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}
