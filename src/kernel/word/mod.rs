//! A vector of 64-bit lanes: the only thing that differs between instruction sets.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub mod neon;
#[cfg(target_feature = "simd128")]
pub mod simd128;
#[cfg(target_arch = "x86_64")]
pub mod x86;

use bytemuck::Pod;

use super::Job;

/// Two, four or eight lanes of 64 bits.
pub trait Word: Pod {
    const LANES: usize = size_of::<Self>() / 8;

    fn splat(lane: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Shifts each lane by less than 64 bits.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    /// The lanes of `self` and then `next`, starting one lane in, and two lanes in.
    fn slide(self, next: Self) -> [Self; 2];
    /// Bit `i` says whether lane `i` has its top bit set.
    fn top_bits(self) -> u64;
    /// Bit `i` says whether lane `i` is not 0.
    fn nonzero_lanes(self) -> u64;

    /// The first lanes of `words`.
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::LANES]))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        bytemuck::cast_slice_mut(&mut words[..Self::LANES]).copy_from_slice(bytemuck::bytes_of(&self));
    }

    /// `yes` where `self` has a 1, and `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        self.and(yes).or(no.without(self))
    }

    /// `!yes` where `self` has a 1, and `no` elsewhere.
    #[inline(always)]
    fn select_not(self, yes: Self, no: Self) -> Self {
        self.without(yes).or(no.without(self))
    }

    /// Adds three bits in each place: the ones, and the twos.
    #[inline(always)]
    fn add3(self, second: Self, third: Self) -> [Self; 2] {
        let odd = self.xor(second);
        [odd.xor(third), self.and(second).or(odd.and(third))]
    }

    /// `self + gained - lost` in each lane, wrapping round.
    #[inline(always)]
    fn add_difference(self, gained: Self, lost: Self) -> Self {
        let mut lanes = [[0; 8]; 3];
        [self, gained, lost].into_iter().zip(&mut lanes).for_each(|(word, lanes)| word.store(lanes));
        Self::load(&zip(zip(lanes[0], lanes[1], u64::wrapping_add), lanes[2], u64::wrapping_sub))
    }

    /// Sets bit `plane` of each of 64 bytes whose bit in `bits` is set.
    #[inline(always)]
    fn spread(bits: u64, plane: usize, bytes: &mut [u8; 64]) {
        for (eight, byte) in bytes.as_chunks_mut::<8>().0.iter_mut().zip(bits.to_le_bytes()) {
            *eight = (u64::from_le_bytes(*eight) | SPREAD[usize::from(byte)] << plane).to_le_bytes();
        }
    }

    /// Bit `plane` of each of 64 bytes.
    #[inline(always)]
    fn collect(bytes: &[u8; 64], plane: usize) -> u64 {
        let mut bits = [0; 8];
        for (eight, byte) in bytes.as_chunks::<8>().0.iter().zip(&mut bits) {
            // The product lines the eight bits up in its top byte, with no carries.
            let ones = u64::from_le_bytes(*eight) >> plane & 0x0101_0101_0101_0101;
            *byte = (ones.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
        u64::from_le_bytes(bits)
    }

    /// For each bit, `start` plus how many are set up to and including it. The sums wrap round.
    #[inline(always)]
    fn running_counts(bits: u64, start: u8) -> [u8; 64] {
        let mut counts = [0; 64];
        let eights = counts.as_chunks_mut::<8>().0.iter_mut();
        for ((eight, byte), before) in eights.zip(bits.to_le_bytes()).zip(counts_before(bits).to_le_bytes()) {
            *eight = (SPREAD[usize::from(byte)] + u64::from(before)).wrapping_mul(EACH).to_le_bytes();
        }
        counts.map(|count| count.wrapping_add(start))
    }

    /// For each bit, a count that rises at the bits of `gained` and falls at those of `lost`, up to and including it. Each byte of
    /// `starts` is the count before those eight bits. No count leaves a byte's range, so whatever one borrows is paid back.
    #[inline(always)]
    fn moving_counts(gained: u64, lost: u64, starts: u64) -> [u8; 64] {
        let (mut counts, [gained, lost, starts]) = ([0; 64], [gained, lost, starts].map(u64::to_le_bytes));
        for (byte, eight) in counts.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let changes = SPREAD[usize::from(gained[byte])].wrapping_sub(SPREAD[usize::from(lost[byte])]);
            *eight = changes.wrapping_add(starts[byte].into()).wrapping_mul(EACH).to_le_bytes();
        }
        counts
    }
}

/// A 1 in each byte. Multiplying by it adds every byte to those above.
pub const EACH: u64 = 0x0101_0101_0101_0101;

/// In each byte, how many of its bits are set.
#[inline(always)]
pub fn counts_in_bytes(bits: u64) -> u64 {
    let in_twos = bits - (bits >> 1 & (0x55 * EACH));
    let in_fours = (in_twos & (0x33 * EACH)) + (in_twos >> 2 & (0x33 * EACH));
    (in_fours + (in_fours >> 4)) & (0x0f * EACH)
}

/// In each byte, how many bits are set in the bytes below it.
#[inline(always)]
fn counts_before(bits: u64) -> u64 {
    counts_in_bytes(bits).wrapping_mul(EACH << 8)
}

/// Each bit of the index, as a byte.
pub const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut index = 1;
    while index < 256 {
        table[index] = table[index / 2] << 8 | index as u64 & 1;
        index += 1;
    }
    table
};

/// The word that every processor has.
pub type Plain = [u64; 2];

#[cfg(any(test, not(target_feature = "simd128")))]
#[inline(never)]
pub fn run_plain<const LANES: usize, J: Job>(job: J) -> J::Output {
    job.run::<[u64; LANES]>()
}

#[inline(always)]
fn zip<const N: usize>(mut left: [u64; N], right: [u64; N], join: impl Fn(u64, u64) -> u64) -> [u64; N] {
    for lane in 0..N {
        left[lane] = join(left[lane], right[lane]);
    }
    left
}

impl<const N: usize> Word for [u64; N] {
    #[inline(always)]
    fn splat(lane: u64) -> Self {
        [lane; N]
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        zip(self, other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        zip(self, other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        zip(self, other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        zip(self, other, |a, b| a & !b)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        zip(self, self, |lane, _| lane << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        zip(self, self, |lane, _| lane >> bits)
    }

    #[inline(always)]
    fn slide(self, next: Self) -> [Self; 2] {
        let both = [self, next];
        [Self::load(&both.as_flattened()[1..]), Self::load(&both.as_flattened()[2..])]
    }

    #[inline(always)]
    fn top_bits(self) -> u64 {
        (0..N).fold(0, |bits, lane| bits | self[lane] >> 63 << lane)
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        (0..N).fold(0, |bits, lane| bits | u64::from(self[lane] != 0) << lane)
    }
}

/// Writes methods of [`Word`] whose bodies are intrinsics, for a type that wraps a vector.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! intrinsics {
    ($(fn $name:ident($($arguments:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($($arguments)*) -> $result {
            // SAFETY: the type is private, and named only by a function that has its instructions enabled.
            // None of these intrinsics touches memory.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
use intrinsics;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Isa;
    use crate::random::Key;

    struct Primitives;

    impl Job for Primitives {
        type Output = ();

        fn run<W: Word>(self) {
            let mut draws = Key::new(1).draws();
            for round in 0..64 {
                let mut lane = |_| if draws.below(4) == 0 { 0 } else { draws.bits() };
                let [a, b, c]: [[u64; 8]; 3] = std::array::from_fn(|_| std::array::from_fn(&mut lane));
                let [x, y, z] = [a, b, c].map(|lanes| W::load(&lanes));
                let check = |word: W, expected: &dyn Fn(u64, u64, u64) -> u64| {
                    let mut lanes = [0; 8];
                    word.store(&mut lanes);
                    (0..W::LANES).for_each(|i| assert_eq!(lanes[i], expected(a[i], b[i], c[i])));
                };
                check(x.and(y).or(z).xor(W::splat(5)), &|a, b, c| (a & b | c) ^ 5);
                check(x.without(y), &|a, b, _| a & !b);
                check(x.shift_up(round).xor(y.shift_down(round)), &|a, b, _| a << round ^ b >> round);
                check(x.select(y, z), &|a, b, c| a & b | !a & c);
                check(x.select_not(y, z), &|a, b, c| a & !b | !a & c);
                check(x.add_difference(y, z), &|a, b, c| a.wrapping_add(b).wrapping_sub(c));
                check(x.add3(y, z)[0], &|a, b, c| a ^ b ^ c);
                check(x.add3(y, z)[1], &|a, b, c| a & b | a & c | b & c);
                let both = [&a[..W::LANES], &b[..W::LANES]].concat();
                let expected = [W::load(&both[1..]), W::load(&both[2..])];
                assert_eq!(bytemuck::bytes_of(&x.slide(y)), bytemuck::bytes_of(&expected));
                assert_eq!(x.top_bits(), (0..W::LANES).map(|i| a[i] >> 63 << i).sum::<u64>());
                assert_eq!(x.nonzero_lanes(), (0..W::LANES).map(|i| a[i].min(1) << i).sum::<u64>());
                let running =
                    std::array::from_fn(|bit| ((a[0] << (63 - bit)).count_ones() + 4 * round) as u8);
                assert_eq!(W::running_counts(a[0], 4 * round as u8), running);
                let moving = |bits: usize| {
                    let [gained, lost] =
                        [a[0], b[0]].map(|word| (0..bits).filter(|bit| word >> bit & 1 == 1).count());
                    (100 + gained - lost) as u8
                };
                let starts = u64::from_le_bytes(std::array::from_fn(|byte| moving(8 * byte)));
                assert_eq!(W::moving_counts(a[0], b[0], starts), std::array::from_fn(|bit| moving(bit + 1)));
                let mut bytes = [0; 64];
                (0..8).for_each(|plane| W::spread(a[plane], plane, &mut bytes));
                assert_eq!(
                    bytes,
                    std::array::from_fn(|i| (0..8).map(|p| (a[p] >> i & 1) << p).sum::<u64>() as u8)
                );
                assert_eq!(a, std::array::from_fn(|plane| W::collect(&bytes, plane)));
            }
        }
    }

    #[test]
    fn every_instruction_set_computes_as_plain_integers_do() {
        Isa::all().into_iter().for_each(|isa| isa.run(Primitives));
    }
}
