//! The simplest `where`, which can be tried on a herd's columns.

/// A property is in a range, both ends included, or else outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PropertyTest {
    pub property: usize,
    pub low: f64,
    pub high: f64,
    pub is_outside: bool,
}

impl PropertyTest {
    /// For the agent whose properties start at `first` in `values`.
    #[inline(always)]
    pub fn passes(self, values: &[f64], first: usize) -> bool {
        let value = values[first + self.property];
        ((self.low <= value) & (value <= self.high)) != self.is_outside
    }
}
