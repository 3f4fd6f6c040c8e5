//! Rewrites a statement by a pattern with holes.
//!
//! `$a` is a word, `$a=x|y` one of those, `@k` a kind, `%p` a property, `&s` a state, `~f` a field, `#n` a whole number,
//! `$$a` some words and signs whose brackets match, and `START` and `END` the ends of the statement, without its block.
//! A hole that stands twice holds the same both times.

use std::ops::Range;

use super::declared::Declared;
use crate::diagnostic::is_word_part;

/// A longer statement is not tried, since the time goes with a power of its length.
pub const MOST_TOKENS: usize = 32;

/// Where each word, number, text and sign of `text` is.
pub fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut tokens: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        let is_digit_at = |at: usize| text[at..].starts_with(|c: char| c.is_ascii_digit());
        let goes_on = |last: &Range<usize>| {
            let so_far = &text[last.clone()];
            let is_point = c == '.' && is_digit_at(last.start) && is_digit_at(at + 1);
            let is_open_text = so_far.strip_prefix('"').is_some_and(|inside| !inside.ends_with('"'));
            is_open_text
                || last.end == at && so_far.starts_with(is_word_part) && (is_word_part(c) || is_point)
        };
        match tokens.last_mut() {
            Some(last) if goes_on(last) => last.end = at + c.len_utf8(),
            _ => tokens.push(at..at + c.len_utf8()),
        }
    }
    tokens
}

/// The name of each hole in a pattern, and what fills it.
type Fillings<'a> = Vec<(&'a str, &'a str)>;

/// Beside a dot only a name can stand: `1 000` must not become `1.000`.
fn fits(meant: &str, hole: &str, filling: &str) -> bool {
    let meant = meant.replace("..", " ");
    let is_dotted = meant.contains(&format!("{hole}.")) || meant.contains(&format!(".{hole}"));
    let is_joining = ["_", "and", "or", "not", "in", "if", "as", "where", "within"].contains(&filling);
    !is_dotted || !is_joining && !filling.starts_with(|c: char| c.is_ascii_digit())
}

pub struct Statement<'a> {
    text: &'a str,
    tokens: Vec<Range<usize>>,
    declared: &'a Declared<'a>,
}

impl<'a> Statement<'a> {
    /// `None` if it is too long.
    pub fn new(text: &'a str, declared: &'a Declared<'a>) -> Option<Self> {
        let tokens = Some(text).filter(|text| text.len() <= 20 * MOST_TOKENS).map(tokens)?;
        (tokens.len() <= MOST_TOKENS).then_some(Self { text, tokens, declared })
    }

    /// Each stretch that matches `pattern`, with `meant` filled in from it.
    pub fn rewritings(
        &self,
        pattern: &'a str,
        meant: &'a str,
    ) -> impl Iterator<Item = (Range<usize>, String)> {
        let count = self.tokens.len();
        let (starts, pattern) = pattern.strip_prefix("START ").map_or((count, pattern), |rest| (1, rest));
        let pattern: Vec<_> = pattern.split(' ').collect();
        (0..starts.min(count)).filter_map(move |first| {
            let mut filled = Vec::new();
            let left = self.matches(&pattern, &self.tokens[first..], &mut filled)?;
            let agrees = |(name, filling): &(&str, &str)| {
                filled.iter().all(|(other, same)| other != name || same == filling)
            };
            filled.iter().all(|hole| agrees(hole) && fits(meant, hole.0, hole.1)).then_some(())?;
            let ours =
                filled.iter().fold(meant.to_owned(), |ours, (name, filling)| ours.replace(name, filling));
            Some((self.tokens[first].start..self.tokens[count - left - 1].end, ours))
        })
    }

    /// How many of `tokens` are left after `pattern`, if they start with it.
    fn matches(
        &self,
        pattern: &[&'a str],
        tokens: &[Range<usize>],
        filled: &mut Fillings<'a>,
    ) -> Option<usize> {
        let Some((&part, rest)) = pattern.split_first() else { return Some(tokens.len()) };
        if part == "END" {
            return tokens.is_empty().then_some(0);
        }
        let first = &self.text[tokens.first()?.clone()];
        let (name, choices) = part.split_once('=').filter(|_| part.starts_with('$')).unwrap_or((part, ""));
        let longest = match part.as_bytes() {
            [b'$', b'$', _] => tokens.len(),
            [b'$', _] => usize::from(first.starts_with(is_word_part)),
            [b'$', ..] => usize::from(choices.split('|').any(|choice| choice == first)),
            [b'@', _] => usize::from(self.declared.kinds.contains(&first)),
            [b'%', _] => usize::from(self.declared.properties.contains(&first)),
            [b'&', _] => usize::from(self.declared.states.contains(&first)),
            [b'~', _] => usize::from(self.declared.fields.contains(&first)),
            [b'#', _] => usize::from(first.parse::<u32>().is_ok()),
            _ => usize::from(part == first),
        };
        (1..=longest).find_map(|length| {
            let taken = &self.text[tokens[0].start..tokens[length - 1].end];
            let is_balanced =
                !part.starts_with("$$") || taken.matches('(').count() == taken.matches(')').count();
            let left = is_balanced.then(|| self.matches(rest, &tokens[length..], filled))??;
            filled.extend(
                (name.len() > 1 && name.starts_with(['$', '#', '@', '%', '&', '~']))
                    .then(|| (&name[name.len() - 2..], taken)),
            );
            Some(left)
        })
    }
}
