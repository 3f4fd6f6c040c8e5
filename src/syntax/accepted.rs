//! Says what can stand where a statement goes wrong, by trying each continuation on the grammar.
//!
//! It guesses nothing, so it is true of every statement and clause, even of those that are added later.

use super::explain::is_mark;
use super::grammar::Rule;
use super::spot::{Context, Spot};
use super::trial::{headings, read_inside};
use crate::diagnostic::{Argument, Message};
use crate::words;

/// A longer start of a statement is not tried. In bytes.
const LONGEST_START: usize = 600;

/// Continuations as they are shown, and a sample that stands for them.
#[rustfmt::skip]
const CONTINUATIONS: &[(&str, &str)] = &[
    ("here | adjacent | anywhere | linked", "anywhere"), ("within R", "within 1"), ("at X, Y", "at 1, 1"),
    ("where …", "where 1"), ("by min … | by max …", "by min 1"), ("for each …", "for each a"), ("as …", "as a"),
    ("on vacant | on cell …", "on cell at 1"), ("if …", "if 1"), ("with chance …", "with chance 1"),
    ("at most …", "at most 1"), ("size …", "size 1"), ("from A to B", "from 1 to 2"), ("bins N", "bins 1"),
    ("radius R", "radius 1"), ("column \"…\"", "column \"\""), ("missing …", "missing 1"), ("free", "free"),
    ("turned left | turned right | mirrored", "turned left mirrored"), ("moving DX, DY", "moving 1, 1"),
    ("in P of runs", "in 1 of runs"), ("else", "else {}"), ("in A..B", "in 1..2"), ("in W x H", "in 1 x 1"),
    ("+ | *", "* 1 + 1"), ("== | and", "or 1"), (",", ", a"), (")", ")"), ("]", "]"), ("{ … }", "{}"),
];

/// If the word before `spot` was read as a name that it cannot be, the mistake starts there: `all deer`, `ask deer to`.
pub fn misread_word(spot: &Spot, context: &Context) -> Option<Message> {
    let (line, last) = (context.line()?, spot.last());
    let (word, start) = (last.text(), spot.before.len().checked_sub(last.text().len())?);
    let mut parts = line.pair.clone().into_inner().flatten();
    parts.find(|part| part.as_rule() == Rule::name && part.as_span().start() == start)?;
    let previous = Spot::new(line, start).last();
    let is_new = ["as", "let", "for", "param", "global", "field", "agent", "measure", "define", "."]
        .contains(&previous.text())
        || matches!(
            line.nth(0).rule(),
            Rule::states | Rule::look | Rule::ramp | Rule::colours | Rule::neighbourhood | Rule::table
        );
    let means_nothing = match words::function(word) {
        Some((row, ..)) if words::built_in(word).is_none() && context.uses(word) == 1 => {
            return Some(msg!("syntax-function-help", word = word, example = row.example));
        }
        _ if words::built_in(word).is_some() || ["alive", "dead", "my"].contains(&word) => false,
        _ => context.uses(word) == 1 || ["to", "of", "with", "at", "on", "or", "and"].contains(&word),
    };
    let advice = || {
        // What is said of a whole statement, such as `print`, is not true of a word inside one.
        let is_of_values =
            |help: &&Message| ["habit-all", "habit-any", "habit-nearest"].contains(&help.key());
        words::advice(&last)?.advice().iter().find(is_of_values).cloned()
    };
    (means_nothing && !is_new).then(|| advice().unwrap_or_else(|| msg!("syntax-misread-help", word = word)))
}

/// For a word after a number that means nothing in the file or in the language: `10 years`.
pub fn unit(spot: &Spot, context: &Context) -> Option<Message> {
    let found = spot.found();
    let word = found.text();
    let is_ours = words::WORDS.iter().any(|row| row.text == word);
    let is_unit = word.starts_with(char::is_alphabetic) && context.uses(word) == 1 && !is_ours;
    (is_unit && spot.last().text().parse::<f64>().is_ok()).then(|| msg!("syntax-unit-help", word = word))
}

/// What can follow the part of its statement that is before `spot`.
pub fn continuations(spot: &Spot, context: &Context) -> Option<Message> {
    let (top, start) = (context.0.first()?.rule(), context.line()?.start());
    let so_far = spot.before.get(start..).filter(|text| (1..=LONGEST_START).contains(&text.len()))?;
    let lead = headings(spot.before.get(context.0.get(1)?.start()..start)?);
    let first_mark = |sample: &str| {
        let parts = read_inside(top, &format!("{lead}{so_far} {sample}"))?;
        // A sample that is read as a new name shows nothing.
        let is_name = |rule: Rule, at: usize| rule == Rule::name && at == lead.len() + so_far.len() + 1;
        let marks =
            parts.into_iter().filter(|&(rule, at)| at >= lead.len() && (is_mark(rule) || is_name(rule, at)));
        Some(marks.map(|(_, at)| at - lead.len()).min().unwrap_or(usize::MAX))
    };
    let is_read = |sample: &str| first_mark(sample).is_some_and(|at| at > so_far.len() + sample.len());
    let next: Vec<_> = CONTINUATIONS
        .iter()
        .filter(|(_, sample)| is_read(sample))
        .flat_map(|(shown, _)| shown.split(" | "))
        .map(|shown| format!("`{shown}`"))
        .collect();
    let last = spot.last();
    match (first_mark("")? == usize::MAX, next.is_empty()) {
        (true, true) => Some(msg!("syntax-whole-help", last = last.text())),
        (true, false) => Some(msg!("syntax-may-end-help", last = last.text(), next = Argument::either(next))),
        (false, false) => Some(msg!("syntax-next-help", last = last.text(), next = Argument::either(next))),
        (false, true) => None,
    }
}
