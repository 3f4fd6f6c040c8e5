//! Gives our words for those of another language, where a statement stops making sense.

use super::spot::{Context, Spot};
use super::trial::Outcome;
use crate::diagnostic::{Diagnostic, is_word_part};
use crate::words::{self, Home, LONGEST_PHRASE};

/// The most phrases in a row that are translated together, as in `tourne à gauche`.
const MOST_PHRASES: usize = 3;

/// The lengths of the phrases that `text` starts with, longest first. Their words can hold `-` and `'`.
fn phrase_lengths(text: &str) -> Vec<usize> {
    let run = text.find(|c| !is_word_part(c) && !" -'’".contains(c)).unwrap_or(text.len());
    let ends = text[..run]
        .char_indices()
        .filter(|&(at, c)| is_word_part(c) && !text[at + c.len_utf8()..].starts_with(is_word_part));
    let mut lengths: Vec<_> = ends.map(|(at, c)| at + c.len_utf8()).take(LONGEST_PHRASE).collect();
    lengths.reverse();
    lengths
}

/// How much of `text` each reading covers, and what it makes of it. Those of fewer phrases come first.
fn readings(text: &str) -> Vec<(usize, String)> {
    let (mut all, mut last) = (Vec::new(), vec![(0, String::new())]);
    for _ in 0..MOST_PHRASES {
        let mut longer = Vec::new();
        for (end, ours) in &last {
            let rest = text[*end..].trim_start_matches(' ');
            for length in phrase_lengths(rest) {
                let reading =
                    |next| (text.len() - rest.len() + length, format!("{ours} {next}").trim().to_owned());
                longer.extend(words::translations(&rest[..length]).map(reading));
            }
        }
        all.extend(longer.iter().cloned());
        last = longer;
    }
    all
}

/// The reading of the words at `spot` that takes the grammar furthest, among those that pass `test`.
fn best(spot: &Spot, context: &Context, test: impl Fn(&str) -> bool) -> Option<(Outcome, usize, String)> {
    let first_word = |ours: &str| ours.split(' ').next().is_some_and(&test);
    let tried = readings(spot.after).into_iter().filter(|(_, ours)| first_word(ours)).take(12);
    let tried =
        tried.map(|(length, ours)| (context.try_change(spot.at..spot.at + length, &ours), length, ours));
    tried.min_by_key(|(outcome, ..)| std::cmp::Reverse(*outcome))
}

/// Explains the words at `spot`, inside a statement that `wanted` one of some words or else none in particular.
pub fn inside(spot: &Spot, context: &Context, wanted: &[&str]) -> Option<Diagnostic> {
    let is_inner = |ours: &str| words::inner_keywords().chain(["else"]).any(|word| word == ours);
    let fits = |ours: &str| match wanted {
        [] | ["{" | ")" | "]" | ",", ..] => !ours.starts_with(is_word_part) || is_inner(ours),
        _ => wanted.iter().any(|word| word.split(' ').next() == Some(ours)),
    };
    // An optional part, such as a `where`, can stand before what is wanted.
    let optional = || best(spot, context, is_inner).filter(|(outcome, ..)| *outcome == Outcome::Whole);
    let (_, length, ours) =
        best(spot, context, fits).filter(|(outcome, ..)| *outcome > Outcome::Stuck).or_else(optional)?;
    Some(words::respell(&spot.around(0, length), &ours))
}

/// Explains a word such as NetLogo's `in-radius`, anywhere in the statement. The grammar reads it as two, and what it
/// then finds wrong only follows from that.
pub fn hyphenated(context: &Context) -> Option<Diagnostic> {
    let line = context.line()?;
    let text = line.text.blanked[line.start()..].split(['\n', ';', '{', '}']).next()?;
    text.split(|c| !is_word_part(c) && c != '-').filter(|word| word.contains('-')).find_map(|word| {
        let is_clause = |ours: &&str| {
            words::inner_keywords().any(|known| known == *ours) && words::function(ours).is_none()
        };
        let start = line.start() + word.as_ptr().addr() - text.as_ptr().addr();
        let ours = words::translations(word).find(is_clause)?;
        Some(words::respell(&line.text.source.part(start..start + word.len()), ours))
    })
}

/// Explains the word before `spot`, which the grammar took for a name: `non sick`, `one-of`.
pub fn before(spot: &Spot, context: &Context) -> Option<Diagnostic> {
    let word = Spot::new(context.line()?, spot.before.trim_end_matches(is_word_part).len());
    let negation =
        best(&word, context, |ours| ours == "not").filter(|(outcome, ..)| *outcome == Outcome::Whole);
    let negation = negation.map(|(_, length, ours)| words::respell(&word.around(0, length), &ours));
    negation.or_else(|| advice(&word).filter(|_| spot.is_attached() && spot.after.starts_with('-')))
}

/// Explains the words that start a statement in one of `homes`.
pub fn opening(spot: &Spot, context: &Context, homes: &[Home]) -> Option<Diagnostic> {
    let example = |ours: &str| homes.iter().find_map(|home| home.example(ours));
    let Some((outcome, length, ours)) = best(spot, context, |ours| example(ours).is_some()) else {
        return advice(spot);
    };
    let theirs = spot.around(0, length);
    if outcome == Outcome::Whole {
        return Some(words::respell(&theirs, &ours));
    }
    // `die` takes nothing, so with more after it something else is to be removed.
    if ours == "die" && !spot.after[length..].starts_with('(') {
        return None;
    }
    let error = error!("syntax-habit", theirs = theirs.text(), ours = &ours).at(&theirs);
    Some(error.help(msg!("syntax-example-help", example = example(ours.split(' ').next()?)?)))
}

/// What to do in place of the words at `spot`, if they have no counterpart.
pub fn advice(spot: &Spot) -> Option<Diagnostic> {
    phrase_lengths(spot.after).into_iter().find_map(|length| words::advice(&spot.around(0, length)))
}
