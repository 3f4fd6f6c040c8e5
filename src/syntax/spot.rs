//! The surroundings of a mistake: the text on both sides of it, and the parts that it is in.

use super::declared::Declared;
use super::grammar::Rule;
use super::part::Part;
use crate::diagnostic::{Span, is_word_part};

/// A word quoted in a message is cut after this many bytes.
const LONGEST_WORD: usize = 40;

/// The parts around a mark, from the outermost.
pub struct Context<'a>(pub &'a [Part<'a>]);

/// The text on both sides of a place.
pub struct Spot<'a> {
    pub source: &'a Span,
    /// Up to the last character before the place that is not a space.
    pub before: &'a str,
    pub after: &'a str,
    pub at: usize,
}

/// The length of the number with a point that `text` starts with.
fn decimal_length(text: &str) -> Option<usize> {
    let digits =
        |text: &str| Some(text.bytes().take_while(u8::is_ascii_digit).count()).filter(|&count| count > 0);
    let whole = digits(text)?;
    Some(whole + 1 + digits(text[whole..].strip_prefix('.')?)?)
}

impl<'a> Spot<'a> {
    pub fn new(part: &Part<'a>, at: usize) -> Self {
        let (before, after) = part.text.blanked.split_at(at);
        let trimmed = after.trim_start_matches(' ');
        let at = at + after.len() - trimmed.len();
        Self { source: part.text.source, before: before.trim_end(), after: trimmed, at }
    }

    pub fn is_at_end(&self) -> bool {
        self.after.is_empty() || self.after.starts_with(['\n', ';', '}'])
    }

    /// Whether no space separates the place from what is before it.
    pub fn is_attached(&self) -> bool {
        self.before.len() == self.at
    }

    /// Whether the line of the place opens more round brackets than it closes.
    pub fn is_never_closed(&self) -> bool {
        let line = [self.before.rsplit('\n').next(), self.after.split('\n').next()];
        let count = |sign| line.iter().flatten().map(|half| half.matches(sign).count()).sum::<usize>();
        count('(') > count(')')
    }

    /// So many bytes before the place, and so many after.
    pub fn around(&self, before: usize, after: usize) -> Span {
        self.source.part(self.at - before..self.at + after)
    }

    /// The word, string or sign at the place.
    pub fn found(&self) -> Span {
        let length = match self.after.strip_prefix('"') {
            Some(string) => string.find('"').map_or(1, |inside| inside + 2),
            None if self.after.starts_with("->") => 2,
            None if let Some(length) = decimal_length(self.after) => length,
            None => self.after.find(|c| !is_word_part(c)).unwrap_or(self.after.len()),
        };
        self.around(0, length.clamp(1, LONGEST_WORD))
    }

    /// The word or the signs before the place.
    pub fn last(&self) -> Span {
        let is_sign = |c| "-<>=!.".contains(c);
        let rest = self.before.trim_end_matches(is_word_part);
        let rest = if rest.len() < self.before.len() { rest } else { rest.trim_end_matches(is_sign) };
        // A number keeps its whole part, and a text its opening quote.
        let is_digit = |c: char| c.is_ascii_digit();
        let whole = rest
            .strip_suffix('.')
            .filter(|whole| whole.ends_with(is_digit) && self.before.ends_with(is_digit));
        let text =
            self.before.strip_suffix('"').and_then(|inside| inside.trim_end_matches(' ').strip_suffix('"'));
        let rest = whole.map(|whole| whole.trim_end_matches(is_digit)).or(text).unwrap_or(rest);
        let length = (self.before.len() - rest.len()).clamp(1, LONGEST_WORD);
        self.source.part(self.before.len().saturating_sub(length)..self.before.len())
    }

    /// The place after the word that is at this one.
    pub fn next(&self, part: &Part<'a>) -> Self {
        Self::new(part, self.at + self.found().text().len().min(self.after.len()))
    }
}

impl<'a> Context<'a> {
    /// The line of a block that the mark is on.
    pub fn line(&self) -> Option<&Part<'a>> {
        self.0.iter().rfind(|part| part.is_line())
    }

    pub fn declared(&self) -> Declared<'a> {
        self.0.first().map(Declared::of).unwrap_or_default()
    }

    /// How many times `word` stands in the code.
    pub fn uses(&self, word: &str) -> usize {
        let code = self.0.first().map_or("", |whole| whole.text.blanked);
        code.split(|c| !is_word_part(c)).filter(|other| *other == word).count()
    }

    /// Whether the mark is on a line of `table` or of `blocks`.
    pub fn in_table(&self) -> bool {
        self.line().is_some_and(|line| matches!(line.rule(), Rule::table_line | Rule::blocks_line))
    }

    /// Whether the mark is in or after something that must be true or false.
    pub fn in_condition(&self) -> bool {
        use Rule::{branches, call, choice, evaluate, expect, filter, group, look, stop_when, transition};
        let statement = self.line().map(|line| line.nth(0));
        let has_filter = statement.as_ref().is_some_and(|statement| statement.has(filter));
        let mut rules = self.0.last().into_iter().chain(&statement).map(Part::rule);
        let holders =
            [Rule::while_loop, branches, choice, expect, look, stop_when, transition, call, group, evaluate];
        has_filter || rules.any(|rule| holders.contains(&rule))
    }
}
