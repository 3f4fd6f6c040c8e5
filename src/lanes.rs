//! Short loops that filter, list and sort without branches that the processor would have to guess. They are written so that the
//! compiler vectorises them as they stand.

/// The values that are worked on at once.
pub const LANES: usize = 8;

/// Keeps the compiler from vectorising across the rounds of a loop whose body is already a vector.
#[inline(always)]
pub fn one_at_a_time() {
    std::hint::black_box(());
}

/// Has a vector stored whole and read again, where the compiler would take it apart lane by lane.
#[inline(always)]
pub fn in_memory<T>(vector: [T; LANES]) -> [T; LANES] {
    // What is stored across two lines of the cache is slow to read back.
    #[repr(align(64))]
    struct Aligned<T>(T);
    let mut whole = Aligned(vector);
    std::hint::black_box(&mut whole);
    whole.0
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

/// A bit for each of the first 64 items that passes. None waits for the answer of another, so their waits for memory overlap.
#[inline(always)]
pub fn first_passing<T: Copy>(items: &[T], passes: impl Fn(T) -> bool) -> u64 {
    items[..items.len().min(64)].iter().rev().fold(0, |bits, &item| bits << 1 | u64::from(passes(item)))
}

/// Keeps the items that pass, in order. Unlike `retain` it has no branch for each item, which could not be
/// predicted.
#[inline(always)]
pub fn keep<T: Copy>(items: &mut Vec<T>, passes: impl Fn(T) -> bool) {
    let (all, mut kept) = (&mut items[..], 0);
    for first in (0..all.len()).step_by(64) {
        let mut bits = first_passing(&all[first..], &passes);
        while bits != 0 {
            all[kept] = all[first + bits.trailing_zeros() as usize];
            (kept, bits) = (kept + 1, bits & (bits - 1));
        }
    }
    items.truncate(kept);
}

/// The places at which two rows differ. They are counted in bytes, of which a vector holds the most.
#[inline(always)]
pub fn count_differing(first: &[u8], second: &[u8]) -> u64 {
    let mut count = 0;
    for (first, second) in first.chunks(128).zip(second.chunks(128)) {
        count += u64::from(first.iter().zip(second).map(|(one, other)| u8::from(one != other)).sum::<u8>());
    }
    count
}

/// Sorts numbers that all differ. A few are each put after those below them, which takes no branch that has to be guessed.
#[inline(always)]
pub fn sort_distinct(numbers: &mut [u32]) {
    const FEW: usize = 32;
    if numbers.len() > FEW {
        return numbers.sort_unstable();
    }
    let (mut all, mut ranks) = ([0; FEW], [0u32; FEW]);
    all[..numbers.len()].copy_from_slice(numbers);
    for &number in &*numbers {
        ranks.iter_mut().zip(all).for_each(|(rank, other)| *rank += u32::from(number < other));
        one_at_a_time();
    }
    for (number, rank) in all.into_iter().zip(ranks).take(numbers.len()) {
        numbers[rank as usize] = number;
    }
}

/// Appends an item for the place of each bit. It makes eight at a time, so that the processor seldom has to guess where they end.
#[inline(always)]
pub fn list_bits<T>(mut bits: u64, item: impl Fn(u32) -> T, list: &mut Vec<T>) {
    let end = list.len() + bits.count_ones() as usize;
    loop {
        list.extend((0..8).map(|_| {
            let place = bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
            // The compiler would otherwise count the zeros in vectors, which is slower.
            one_at_a_time();
            item(place)
        }));
        if bits == 0 {
            return list.truncate(end);
        }
    }
}
