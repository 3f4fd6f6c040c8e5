//! Collects strips without passing the limits.

use super::Strips;
use crate::diagnostic::Result;
use crate::limits::{Limits, MAX_PATTERN_FILE, byte_size};
use crate::space::{Pos, State};

/// The limits are looked at once for this many bytes.
const GRANT: u128 = 1 << 16;

/// [`Strips`] whose size comes from a file, and so cannot be trusted.
pub struct StripsBuilder<'a> {
    strips: Strips,
    limits: &'a Limits,
    granted: u128,
}

impl<'a> StripsBuilder<'a> {
    /// No coordinate of a listed cell is further from 0, which leaves room to move it about.
    pub const REACH: i64 = 1 << 60;

    pub fn new(limits: &'a Limits) -> Self {
        Self { strips: Strips::default(), limits, granted: 0 }
    }

    #[inline]
    pub fn push_run(&mut self, start: Pos, length: u64, state: State) -> Result<()> {
        if state != 0 {
            self.reserve(length.into())?;
            self.strips.push_run(start, length as usize, state);
        }
        Ok(())
    }

    pub fn push_row(&mut self, start: Pos, row: &[State]) -> Result<()> {
        self.reserve(row.len() as u128)?;
        self.strips.push_row(start, row);
        Ok(())
    }

    /// Refuses to go on if there is no room for `cells` more.
    #[inline]
    pub fn reserve(&mut self, cells: u128) -> Result<()> {
        let needed = cells.saturating_add(self.strips.bytes() as u128);
        if needed <= self.granted { Ok(()) } else { self.grant(needed) }
    }

    fn grant(&mut self, needed: u128) -> Result<()> {
        if self.limits.interrupt.is_raised() {
            return Err(error!("formats-interrupted"));
        }
        if needed > MAX_PATTERN_FILE.into() {
            return Err(error!("formats-too-many-cells", limit = byte_size(MAX_PATTERN_FILE.into())));
        }
        self.granted = needed + GRANT;
        self.limits.reserve(needed, || msg!("common-the-pattern"))
    }

    pub fn finish(self) -> Strips {
        self.strips
    }
}
