//! The run-length cell data that RLE, RLE3 and MCell share.
//!
//! In a random soup, digits and letters follow each other unpredictably, so a branch on the kind of byte would be
//! guessed wrong half the time. The inner loop treats both alike: every byte stamps its state (0 for a digit) on the
//! next few cells of a buffer, then a letter moves on by the count and a digit by nothing. What is stamped too far
//! is covered by the next byte. A count is one digit, so that no byte waits for the work on the one before. Anything else
//! (a longer run, the end of a row) leaves the loop.

use super::scan::{self, Scan};
use crate::diagnostic::{Result, Span};
use crate::limits::Limits;
use crate::pattern::{Strips, StripsBuilder};
use crate::space::{Pos, State};

/// The longest run that the inner loop writes.
const STAMP: usize = 16;
const BUFFER: usize = 2048;
/// The letters `A` to `X`; a prefix adds a multiple of this.
pub const LETTERS: u8 = 24;
const FURTHEST: i64 = StripsBuilder::REACH / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Rle,
    /// `/` starts a layer.
    Rle3,
    /// Lines start with `#L`, and the prefixes are `a` to `j`.
    MCell,
}

/// What a byte does in the inner loop.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Code {
    /// The byte's state, repeated, so that a short run is one copy.
    stamp: [State; STAMP],
    /// All ones for a letter, and else 0.
    letter: u32,
    digit: u32,
    /// The length of a run whose letter comes next.
    length: u32,
    /// The highest count that the inner loop lets it follow.
    most: i32,
}

impl Code {
    const fn letter(state: State) -> Self {
        Self { stamp: [state; STAMP], letter: !0, most: STAMP as i32, ..OTHER }
    }

    const fn digit(digit: u8) -> Self {
        Self { digit: digit as u32, length: if digit == 0 { 1 } else { digit as u32 }, most: 0, ..OTHER }
    }
}

/// A byte that the inner loop leaves alone.
const OTHER: Code = Code { stamp: [0; STAMP], letter: 0, digit: 0, length: 1, most: -1 };

const fn codes(two_state_letters: bool) -> [Code; 256] {
    let mut codes = [OTHER; 256];
    let mut byte = 0;
    while byte < 128 {
        codes[byte as usize] = match byte {
            b'0'..=b'9' => Code::digit(byte - b'0'),
            b'A'..=b'X' => Code::letter(byte - b'A' + 1),
            b'.' => Code::letter(0),
            b'\n' => Code::digit(0),
            b'b' | b'o' if two_state_letters => Code::letter((byte == b'o') as State),
            _ => OTHER,
        };
        byte += 1;
    }
    codes
}

static RLE_CODES: [Code; 256] = codes(true);
static MCELL_CODES: [Code; 256] = codes(false);

/// Whether RLE's cells may hold `byte` before their closing `!`.
pub fn may_hold(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'o'..=b'y' | b'b' | b'.' | b'$' | b' ' | b'\t' | b'\n')
}

pub struct Runs<'a> {
    pub strips: Strips,
    /// Where the next cell would have gone, from the corner.
    pub end: Pos,
    /// Whether `!` closed the data.
    pub closed: bool,
    /// The text after `!`.
    pub rest: &'a str,
}

/// Reads `data`, a slice of `file`, with its first cell at `corner`.
pub fn read<'a>(
    file: &Span,
    data: &'a str,
    dialect: Dialect,
    corner: Pos,
    limits: &Limits,
) -> Result<Runs<'a>> {
    let codes = if dialect == Dialect::MCell { &MCELL_CODES } else { &RLE_CODES };
    let prefixes = if dialect == Dialect::MCell { b'a'..=b'j' } else { b'p'..=b'y' };
    let bytes = data.as_bytes();
    let mut strips = StripsBuilder::new(limits);
    let mut buffer = [0; BUFFER + STAMP];
    let (mut at, mut next, mut count) = (0, Pos::ORIGIN, 0);
    let closed = loop {
        let (read, filled) = stamp(&bytes[at..], codes, &mut count, &mut buffer);
        at += read;
        let place = |at: usize| file.of(scan::first(&data[at..]));
        strips.push_row(corner + next, &buffer[..filled]).map_err(|error| error.at(&place(at)))?;
        next.x += filled as i64;
        let Some(&byte) = bytes.get(at) else { break false };
        let (start, length, code) = (at, count.max(1) as i64, codes[usize::from(byte)]);
        let too_long = || {
            let digits = data[..start].bytes().rev().take_while(u8::is_ascii_digit).count();
            let end = start + scan::split_digits(&data[start..]).0.len();
            let place = file.of(&data[start - digits..end.max(start + 1)]);
            error!("formats-run-too-long", file = &file.source().name, power = FURTHEST.ilog2()).at(&place)
        };
        at += 1;
        let mut state = None;
        match byte {
            b'0'..=b'9' => {
                count = count * 10 + u64::from(code.digit);
                if count > FURTHEST as u64 {
                    return Err(too_long());
                }
                continue;
            }
            b' ' | b'\t' | b'\n' | b'\r' => continue,
            b'#' => {
                let holds_cells = dialect == Dialect::MCell && bytes.get(at) == Some(&b'L');
                at += if holds_cells { 1 } else { data[at..].find('\n').unwrap_or(data.len() - at) };
                continue;
            }
            b'!' => break true,
            b'$' => next = Pos::new(0, next.y + length, next.z),
            b'/' if dialect == Dialect::Rle3 => next = Pos::new(0, 0, next.z + length),
            _ if code.letter != 0 => state = Some(code.stamp[0]),
            _ if prefixes.contains(&byte) => {
                // A mail client may have broken the line between the prefix and its letter.
                let rest = data[at..].trim_ascii_start();
                state = Some(match rest.bytes().next() {
                    Some(letter @ b'A'..=b'X') => {
                        at = data.len() - rest.len() + 1;
                        let state = (byte - prefixes.start() + 1) * LETTERS;
                        let too_high = || error!("formats-state-too-high").at(&file.of(&data[start..at]));
                        state.checked_add(letter - b'A' + 1).ok_or_else(too_high)?
                    }
                    None => return Err(cut_off(file)),
                    // Older two-state files mark live cells of interest with `x` or `y`.
                    Some(_) => 1,
                });
            }
            _ => {
                let error = error!("formats-cell", found = scan::first(&data[start..]));
                return Err(error.at(&place(start)).help(msg!("formats-cell-help-rle")));
            }
        }
        let run = next;
        next.x += if state.is_some() { length } else { 0 };
        if next.axes().into_iter().any(|coordinate| coordinate > FURTHEST) {
            return Err(too_long());
        }
        strips
            .push_run(corner + run, length as u64, state.unwrap_or(0))
            .map_err(|error| error.at(&place(start)))?;
        count = 0;
    };
    if count != 0 && !closed {
        return Err(cut_off(file));
    }
    Ok(Runs { strips: strips.finish(), end: next, closed, rest: &data[at..] })
}

/// The inner loop. Gives the number of bytes read, and of cells written.
#[inline(never)]
fn stamp(
    bytes: &[u8],
    codes: &[Code; 256],
    count: &mut u64,
    buffer: &mut [State; BUFFER + STAMP],
) -> (usize, usize) {
    if *count > STAMP as u64 {
        return (0, 0);
    }
    let (mut read, mut filled, mut digit, mut length) = (0, 0, *count as u32, (*count as u32).max(1));
    while read < bytes.len() && filled < BUFFER {
        let code = &codes[usize::from(bytes[read])];
        if digit as i32 > code.most {
            break;
        }
        buffer[filled..filled + STAMP].copy_from_slice(&code.stamp);
        filled += (length & code.letter) as usize;
        (digit, length, read) = (code.digit, code.length, read + 1);
    }
    *count = digit.into();
    (read, filled)
}

/// The error for a text that ends before its pattern does.
pub fn cut_off(file: &Span) -> crate::diagnostic::Diagnostic {
    let text = file.text().trim_end();
    let last = &text[text.floor_char_boundary(text.len().saturating_sub(1))..];
    error!("formats-cut-off", file = &file.source().name)
        .at(&file.of(last))
        .help(msg!("formats-cut-off-help"))
}
