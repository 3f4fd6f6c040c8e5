//! What the readers share: they work on slices of the text, and find a slice's place only to report it.

use std::ops::RangeInclusive;

use crate::diagnostic::{Result, Span};
use crate::pattern::StripsBuilder;

/// A longer word is cut short in a message.
const LONGEST_QUOTE: usize = 40;

/// Reading the slices of a span's text.
pub trait Scan {
    /// The place of `part`, which is a slice of this span's text.
    fn of(&self, part: &str) -> Span;

    /// The whole number that `part` spells.
    fn number<T: TryFrom<i128> + Into<i128>>(&self, part: &str, range: RangeInclusive<T>) -> Result<T> {
        let (word, (least, most)) = (part.trim(), range.into_inner());
        let (least, most) = (least.into(), most.into());
        let number = word.replace('−', "-").parse().ok().filter(|number| (least..=most).contains(number));
        number.and_then(|number| T::try_from(number).ok()).ok_or_else(|| {
            let error = if word.is_empty() {
                error!("formats-number-missing")
            } else {
                error!("formats-number", found = quote(word), least = least, most = most)
            };
            error.at(&self.of(word))
        })
    }

    fn coordinate(&self, part: &str) -> Result<i64> {
        self.number(part, -StripsBuilder::REACH / 2..=StripsBuilder::REACH / 2)
    }

    /// Exactly `N` coordinates, with commas or spaces between them.
    fn coordinates<const N: usize>(&self, part: &str) -> Result<[i64; N]> {
        let mut words = part.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
        let miscounted = || error!("formats-number-count", count = N).at(&self.of(part.trim()));
        let mut coordinates = [0; N];
        for coordinate in &mut coordinates {
            *coordinate = self.coordinate(words.next().ok_or_else(miscounted)?)?;
        }
        words.next().map_or(Ok(coordinates), |_| Err(miscounted()))
    }
}

impl Scan for Span {
    fn of(&self, part: &str) -> Span {
        let start = part.as_ptr().addr().wrapping_sub(self.text().as_ptr().addr()).min(self.text().len());
        self.part(start..start + part.len())
    }
}

/// The lines that hold anything, without the spaces around them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// What follows `prefix`, in either letter case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// The value in `name = value`, or with another `sign`.
pub fn value_of<'a>(text: &'a str, name: &str, sign: char) -> Option<&'a str> {
    Some(after(text, name)?.trim_start().strip_prefix(sign)?.trim())
}

/// The leading digits, and the rest.
pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The first character, as a slice.
pub fn first(text: &str) -> &str {
    &text[..text.ceil_char_boundary(1)]
}

/// `text` from the start of `part`, which is a slice of it.
pub fn from<'a>(text: &'a str, part: &str) -> &'a str {
    &text[part.as_ptr().addr() - text.as_ptr().addr()..]
}

/// `word`, short enough for a message.
pub fn quote(word: &str) -> String {
    let end = word.floor_char_boundary(LONGEST_QUOTE);
    if end < word.len() { format!("{}…", &word[..end]) } else { word.to_owned() }
}
