//! Steps one block of cells, given its halo. Knows no edges and no notation.

mod simd;

pub use simd::Simd;
