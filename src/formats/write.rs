//! The one way out for patterns.

use std::io::{self, BufWriter, Write};

use super::{macrocell, notation, pbm, plaintext, rle};
use crate::diagnostic::Diagnostic;
use crate::limits::{Limits, MAX_PATTERN_FILE, Steps, byte_size};
use crate::pattern::{Pattern, Strips};
use crate::space::{Bounds, Pos, Space, State, Window};

/// A format that patterns are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// RLE3 for a 3D world.
    Rle,
    Pbm,
    Cells,
    Macrocell,
}

impl Format {
    /// Refuses, before any run, a world that the format cannot hold.
    pub fn check(self, space: Space, states: usize) -> Result<(), Diagnostic> {
        match self {
            Self::Cells | Self::Macrocell if space.dimensions == 3 => Err(error!("formats-write-flat")),
            Self::Cells if states > 2 => Err(error!("formats-write-two-states", states = states)),
            _ => Ok(()),
        }
    }
}

/// What a pattern file says besides its cells.
#[derive(Clone, Copy, Debug)]
pub struct Header<'a> {
    pub space: Space,
    /// From [`notation::write`], or else the rule's name. Without a suffix.
    pub rule: &'a str,
    pub states: usize,
    pub step: Steps,
}

impl Header<'_> {
    /// The rule with its suffix, as Golly expects it.
    pub(super) fn rule_text(&self) -> String {
        let rule = if notation::is_spelled_out(self.rule) {
            self.rule.to_owned()
        } else {
            notation::name(self.rule)
        };
        rule + notation::suffix(self.space).as_str()
    }
}

#[derive(Debug)]
pub enum WriteError {
    /// The format cannot hold the pattern. Nothing was written.
    Refused(Diagnostic),
    Io(io::Error),
}

impl From<Diagnostic> for WriteError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic)
    }
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Writes `pattern`, whose positions are the world's own.
pub fn write(
    format: Format,
    pattern: &Pattern,
    header: &Header,
    limits: &Limits,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
    format.check(header.space, header.states)?;
    let mut out = BufWriter::with_capacity(1 << 16, out);
    match format {
        Format::Rle => rle::write(pattern.to_strips(limits)?.as_ref(), header, &mut out)?,
        Format::Macrocell => macrocell::write(pattern, header, limits, &mut out)?,
        Format::Pbm => {
            let window =
                listed(header.space.window().map(Bounds::from).or_else(|| pattern.bounds()), 2, limits)?;
            pbm::write(pattern.to_strips(limits)?.as_ref(), window, &mut out)?;
        }
        Format::Cells => {
            let window = listed(pattern.bounds(), 1, limits)?;
            plaintext::write(pattern.to_strips(limits)?.as_ref(), window, header, &mut out)?;
        }
    }
    Ok(out.flush()?)
}

/// The box for a format that lists dead cells too, if the file could be read back. An empty pattern gets one cell.
fn listed(bounds: Option<Bounds>, bytes_per_cell: u64, limits: &Limits) -> Result<Window, Diagnostic> {
    let bounds = bounds.unwrap_or(Bounds::of(Pos::ORIGIN));
    let [width, height, _] = bounds.size();
    let window = bounds.window().filter(|_| bounds.volume() <= (MAX_PATTERN_FILE / bytes_per_cell).into());
    let window = window.ok_or_else(|| {
        let limit = byte_size(MAX_PATTERN_FILE.into());
        error!("formats-write-too-big", width = width, height = height, limit = limit)
            .help(msg!("formats-write-too-big-help"))
    })?;
    limits.reserve(width, || msg!("common-the-pattern"))?;
    Ok(window)
}

/// Visits each row of `window`, which holds all of `strips`. They are in reading order.
pub(super) fn for_each_row(
    strips: &Strips,
    window: Window,
    mut visit: impl FnMut(&[State]) -> io::Result<()>,
) -> io::Result<()> {
    let (mut strips, mut row) = (strips.iter().peekable(), vec![0; window.size[0]]);
    window.rows().try_for_each(|start| {
        row.fill(0);
        while let Some((pos, cells)) = strips.next_if(|(pos, _)| (pos.y, pos.z) == (start.y, start.z)) {
            row[(pos.x - start.x) as usize..][..cells.len()].copy_from_slice(cells);
        }
        visit(&row)
    })
}
