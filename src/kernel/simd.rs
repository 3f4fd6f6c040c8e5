//! The choice of an instruction set, made at run time.

/// An instruction set for the kernels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simd {
    /// The widest that this processor has.
    #[default]
    Auto,
    Avx512,
    Avx2,
    Neon,
    /// Plain 64-bit words.
    None,
}

impl Simd {
    pub const ALL: [Self; 5] = [Self::Auto, Self::Avx512, Self::Avx2, Self::Neon, Self::None];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::None => "none",
        }
    }

    pub fn resolve(self) -> Self {
        if self == Self::Auto { Self::None } else { self }
    }
}
