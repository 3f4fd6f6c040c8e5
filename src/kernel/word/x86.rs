//! Words of AVX2 and AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{EACH, Job, Word, counts_before, intrinsics};

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

pub fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn run_avx2<J: Job>(job: J) -> J::Output {
    job.run::<Avx2>()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
pub fn run_avx512<J: Job>(job: J) -> J::Output {
    job.run::<Avx512>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2(__m256i);

// SAFETY: a vector of integers has no padding, and any bits are a value of it.
unsafe impl Zeroable for Avx2 {}
// SAFETY: as above.
unsafe impl Pod for Avx2 {}

/// Hides where a vector came from. LLVM would otherwise merge the two quick shuffles of `slide` into a `vpermq`,
/// which is slow on AMD processors.
#[target_feature(enable = "avx")]
#[inline]
fn opaque(mut vector: __m256i) -> __m256i {
    // SAFETY: the assembly is empty.
    unsafe {
        std::arch::asm!("/* {0} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags))
    };
    vector
}

#[target_feature(enable = "avx2")]
#[inline]
fn each_byte_eight_times(bytes: u64) -> [__m256i; 2] {
    let (all, each) = (_mm256_set1_epi64x(bytes as i64), EACH as i64);
    [
        _mm256_shuffle_epi8(all, _mm256_setr_epi64x(0, each, 2 * each, 3 * each)),
        _mm256_shuffle_epi8(all, _mm256_setr_epi64x(4 * each, 5 * each, 6 * each, 7 * each)),
    ]
}

impl Word for Avx2 {
    intrinsics! {
        fn splat(lane: u64) -> Self { Self(_mm256_set1_epi64x(lane as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn shift_up(self, bits: u32) -> Self { Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shift_down(self, bits: u32) -> Self { Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn top_bits(self) -> u64 { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u64 }
        fn nonzero_lanes(self) -> u64 { Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())).top_bits() ^ 15 }

        fn slide(self, next: Self) -> [Self; 2] {
            let by_two = opaque(_mm256_permute2x128_si256::<0x21>(self.0, next.0));
            [Self(_mm256_alignr_epi8::<8>(by_two, self.0)), Self(by_two)]
        }

        fn spread(bits: u64, plane: usize, bytes: &mut [u8; 64]) -> () {
            // Each byte takes a copy of the byte of `bits` that holds its bit, and tests that bit.
            let own_bit = Self::splat(0x8040_2010_0804_0201).0;
            let mut halves: [__m256i; 2] = cast(*bytes);
            for (half, copies) in halves.iter_mut().zip(each_byte_eight_times(bits)) {
                let set = _mm256_cmpeq_epi8(_mm256_and_si256(copies, own_bit), own_bit);
                *half = _mm256_or_si256(*half, _mm256_and_si256(set, _mm256_set1_epi8(1 << plane)));
            }
            *bytes = cast(halves);
        }

        fn running_counts(bits: u64, start: u8) -> [u8; 64] {
            // Each byte keeps the bits up to its own, and looks up how many each half of them has.
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let (low, high) = (Self::splat(0x0f0f_0f0f_0f07_0301), Self::splat(0x0f07_0301_0000_0000));
            let mut halves = each_byte_eight_times(counts_before(bits));
            for (half, copies) in halves.iter_mut().zip(each_byte_eight_times(bits)) {
                let in_low = _mm256_shuffle_epi8(ones, Self(copies).and(low).0);
                let in_high = _mm256_shuffle_epi8(ones, Self(copies).shift_down(4).and(high).0);
                let before = _mm256_add_epi8(*half, _mm256_set1_epi8(start as i8));
                *half = _mm256_add_epi8(before, _mm256_add_epi8(in_low, in_high));
            }
            cast(halves)
        }

        fn add_difference(self, gained: Self, lost: Self) -> Self {
            Self(_mm256_add_epi64(self.0, _mm256_sub_epi64(gained.0, lost.0)))
        }

        fn moving_counts(gained: u64, lost: u64, starts: u64) -> [u8; 64] {
            let (own_bit, mut halves) = (Self::splat(0x8040_2010_0804_0201).0, each_byte_eight_times(starts));
            let (gained, lost) = (each_byte_eight_times(gained), each_byte_eight_times(lost));
            for half in 0..2 {
                // A comparison gives -1 where it holds.
                let rises = _mm256_cmpeq_epi8(_mm256_and_si256(gained[half], own_bit), own_bit);
                let falls = _mm256_cmpeq_epi8(_mm256_and_si256(lost[half], own_bit), own_bit);
                let mut sums = _mm256_sub_epi8(falls, rises);
                sums = _mm256_add_epi8(sums, _mm256_slli_epi64::<8>(sums));
                sums = _mm256_add_epi8(sums, _mm256_slli_epi64::<16>(sums));
                sums = _mm256_add_epi8(sums, _mm256_slli_epi64::<32>(sums));
                halves[half] = _mm256_add_epi8(halves[half], sums);
            }
            cast(halves)
        }

        fn collect(bytes: &[u8; 64], plane: usize) -> u64 {
            let [low, high]: [Self; 2] = cast(*bytes);
            let low = _mm256_movemask_epi8(low.shift_up(7 - plane as u32).0) as u32;
            let high = _mm256_movemask_epi8(high.shift_up(7 - plane as u32).0) as u32;
            u64::from(high) << 32 | u64::from(low)
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

// SAFETY: a vector of integers has no padding, and any bits are a value of it.
unsafe impl Zeroable for Avx512 {}
// SAFETY: as above.
unsafe impl Pod for Avx512 {}

// The truth tables of the three inputs of ternary logic: a formula over these is the table of that formula.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

impl Word for Avx512 {
    intrinsics! {
        fn splat(lane: u64) -> Self { Self(_mm512_set1_epi64(lane as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn shift_up(self, bits: u32) -> Self { Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shift_down(self, bits: u32) -> Self { Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn top_bits(self) -> u64 { _mm512_movepi64_mask(self.0).into() }
        fn nonzero_lanes(self) -> u64 { _mm512_test_epi64_mask(self.0, self.0).into() }

        fn slide(self, next: Self) -> [Self; 2] {
            [Self(_mm512_alignr_epi64::<1>(next.0, self.0)), Self(_mm512_alignr_epi64::<2>(next.0, self.0))]
        }

        fn select(self, yes: Self, no: Self) -> Self {
            Self(_mm512_ternarylogic_epi64::<{ A & B | !A & C }>(self.0, yes.0, no.0))
        }

        fn select_not(self, yes: Self, no: Self) -> Self {
            Self(_mm512_ternarylogic_epi64::<{ A & !B | !A & C }>(self.0, yes.0, no.0))
        }

        fn add3(self, second: Self, third: Self) -> [Self; 2] {
            [
                Self(_mm512_ternarylogic_epi64::<{ A ^ B ^ C }>(self.0, second.0, third.0)),
                Self(_mm512_ternarylogic_epi64::<{ A & B | A & C | B & C }>(self.0, second.0, third.0)),
            ]
        }

        fn spread(bits: u64, plane: usize, bytes: &mut [u8; 64]) -> () {
            *bytes = cast(Self(_mm512_maskz_set1_epi8(bits, 1 << plane)).or(cast(*bytes)));
        }

        fn collect(bytes: &[u8; 64], plane: usize) -> u64 {
            _mm512_test_epi8_mask(cast::<_, Self>(*bytes).0, _mm512_set1_epi8(1 << plane))
        }

        fn running_counts(bits: u64, start: u8) -> [u8; 64] {
            let before = _mm512_cvtepu8_epi64(_mm_cvtsi64_si128(counts_before(bits) as i64));
            let cells = _mm512_add_epi64(_mm512_maskz_set1_epi8(bits, 1), before);
            let counts = _mm512_mullo_epi64(cells, Self::splat(EACH).0);
            cast(Self(_mm512_add_epi8(counts, _mm512_set1_epi8(start as i8))))
        }

        fn add_difference(self, gained: Self, lost: Self) -> Self {
            Self(_mm512_add_epi64(self.0, _mm512_sub_epi64(gained.0, lost.0)))
        }

        fn moving_counts(gained: u64, lost: u64, starts: u64) -> [u8; 64] {
            let changes = _mm512_sub_epi64(_mm512_maskz_set1_epi8(gained, 1), _mm512_maskz_set1_epi8(lost, 1));
            let starts = _mm512_cvtepu8_epi64(_mm_cvtsi64_si128(starts as i64));
            cast(Self(_mm512_mullo_epi64(_mm512_add_epi64(changes, starts), Self::splat(EACH).0)))
        }
    }
}
