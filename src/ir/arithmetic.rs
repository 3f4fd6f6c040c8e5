//! The operators. They use `libm` and no fused multiply-add, so every platform gets the same bits.
//!
//! An operator that has no answer gives a value that is not finite, and `fault` then says why.

use super::exponential::exp_of_all;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Floor,
    Round,
    Sqrt,
    Exp,
    Ln,
    Sin,
    Cos,
    Ceil,
    Tan,
    Log10,
    Radians,
    /// A number as one of this many states.
    State(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Mod,
    Min,
    Max,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[inline(always)]
fn truth(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}

impl Unary {
    #[inline(always)]
    pub fn apply(self, a: f64) -> f64 {
        match self {
            Self::Negate => 0.0 - a,
            Self::Not => truth(a == 0.0),
            Self::Abs => a.abs(),
            Self::Floor => libm::floor(a),
            Self::Round => libm::round(a),
            Self::Sqrt => a.sqrt(),
            Self::Exp => libm::exp(a),
            Self::Ln => libm::log(a),
            Self::Sin => libm::sin(a),
            Self::Cos => libm::cos(a),
            Self::Ceil => libm::ceil(a),
            Self::Tan => libm::tan(a),
            Self::Log10 => libm::log10(a),
            Self::Radians => a.to_radians(),
            Self::State(states) if f64::from(a as u8) == a && u16::from(a as u8) < states => a.abs(),
            Self::State(_) => f64::NAN,
        }
    }

    /// Applies the operator to each value in place, and says whether every result is finite.
    #[inline(always)]
    pub fn apply_to_all(self, values: &mut [f64]) -> bool {
        if self == Self::Exp {
            exp_of_all(values);
        } else {
            for value in &mut *values {
                *value = self.apply(*value);
            }
        }
        all_finite(values.iter().copied())
    }

    /// Why `a` has no answer.
    #[cold]
    pub fn fault(self, a: f64) -> Diagnostic {
        match self {
            Self::State(states) => error!("world-no-such-state", state = a, last = states - 1),
            Self::Sqrt => error!("world-no-result", function = "sqrt", value = a),
            Self::Ln => error!("world-no-result", function = "ln", value = a),
            Self::Log10 => error!("world-no-result", function = "log10", value = a),
            Self::Negate
            | Self::Ceil
            | Self::Tan
            | Self::Radians
            | Self::Not
            | Self::Abs
            | Self::Floor
            | Self::Round
            | Self::Exp
            | Self::Sin
            | Self::Cos => error!("world-too-large"),
        }
    }
}

impl Binary {
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Power if b == 2.0 => a * a,
            Self::Power => libm::pow(a, b),
            Self::Mod => modulo(a, b),
            // `f64::min` may give either zero when the two differ in sign.
            Self::Min if b < a => b,
            Self::Max if b > a => b,
            Self::Min | Self::Max => a,
            Self::Equal => truth(a == b),
            Self::NotEqual => truth(a != b),
            Self::Less => truth(a < b),
            Self::LessOrEqual => truth(a <= b),
            Self::Greater => truth(a > b),
            Self::GreaterOrEqual => truth(a >= b),
        }
    }

    /// The orders in which a comparison holds: a bit for each of below, equal and above.
    #[inline(always)]
    pub fn orders(self) -> Option<u8> {
        let orders = match self {
            Self::Less => 0b001,
            Self::Equal => 0b010,
            Self::LessOrEqual => 0b011,
            Self::Greater => 0b100,
            Self::NotEqual => 0b101,
            Self::GreaterOrEqual => 0b110,
            Self::Add
            | Self::Subtract
            | Self::Multiply
            | Self::Divide
            | Self::Power
            | Self::Mod
            | Self::Min
            | Self::Max => 0,
        };
        (orders != 0).then_some(orders)
    }

    /// Whether `a` and `b` stand in one of these [`orders`](Self::orders), without a branch.
    #[inline(always)]
    pub fn holds_in(orders: u8, a: f64, b: f64) -> bool {
        orders >> (u8::from(a >= b) + u8::from(a > b)) & 1 == 1
    }

    /// Applies the operator to each pair, into `left`, and says whether every result is finite.
    #[inline(always)]
    pub fn apply_to_all(self, left: &mut [f64], right: impl Iterator<Item = f64>) -> bool {
        // The match is outside the loops, so that each loop has one operator to vectorise.
        macro_rules! by_operator {
            ($($op:ident)*) => {
                match self {
                    $(Self::$op => for (a, b) in left.iter_mut().zip(right) {
                        *a = Self::$op.apply(*a, b);
                    })*
                }
            };
        }
        by_operator!(
            Add Subtract Multiply Divide Power Mod Min Max Equal NotEqual Less LessOrEqual Greater GreaterOrEqual
        );
        all_finite(left.iter().copied())
    }

    /// Why `a` and `b` have no answer.
    #[cold]
    pub fn fault(self, a: f64, b: f64) -> Diagnostic {
        match self {
            Self::Divide | Self::Mod if b == 0.0 => error!("world-division-by-zero"),
            Self::Power if a == 0.0 => error!("world-division-by-zero"),
            Self::Power if self.apply(a, b).is_nan() => error!("world-no-power", base = a, exponent = b),
            _ => error!("world-too-large"),
        }
    }
}

/// The remainder with the sign of `b`, so that `-1 mod 5` is 4.
fn modulo(a: f64, b: f64) -> f64 {
    let remainder = libm::fmod(a, b);
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) { remainder + b } else { remainder + 0.0 }
}

/// Whether none of the results is infinite or NaN. Times 0 those give NaN, and this has no branch to stop the
/// compiler from vectorising it.
#[inline(always)]
pub fn all_finite(results: impl Iterator<Item = f64>) -> bool {
    results.fold(0, |faults, result| faults | (result * 0.0).to_bits() << 1) == 0
}
