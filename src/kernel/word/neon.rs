//! Words of NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable};

use super::{Job, Word, intrinsics};

#[inline(never)]
pub fn run<J: Job>(job: J) -> J::Output {
    job.run::<Neon>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon(uint64x2_t);

// SAFETY: a vector of integers has no padding, and any bits are a value of it.
unsafe impl Zeroable for Neon {}
// SAFETY: as above.
unsafe impl Pod for Neon {}

impl Word for Neon {
    intrinsics! {
        fn splat(lane: u64) -> Self { Self(vdupq_n_u64(lane)) }
        fn and(self, other: Self) -> Self { Self(vandq_u64(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u64(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(veorq_u64(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(vbicq_u64(self.0, other.0)) }
        fn shift_up(self, bits: u32) -> Self { Self(vshlq_u64(self.0, vdupq_n_s64(i64::from(bits)))) }
        fn shift_down(self, bits: u32) -> Self { Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits)))) }
        fn slide(self, next: Self) -> [Self; 2] { [Self(vextq_u64::<1>(self.0, next.0)), next] }
        fn top_bits(self) -> u64 { vgetq_lane_u64::<0>(self.0) >> 63 | vgetq_lane_u64::<1>(self.0) >> 63 << 1 }
        fn nonzero_lanes(self) -> u64 { Self(vtstq_u64(self.0, self.0)).top_bits() }
        fn select(self, yes: Self, no: Self) -> Self { Self(vbslq_u64(self.0, yes.0, no.0)) }

        fn add3(self, second: Self, third: Self) -> [Self; 2] {
            let odd = veorq_u64(self.0, second.0);
            [Self(veorq_u64(odd, third.0)), Self(vbslq_u64(odd, third.0, self.0))]
        }
    }
}
