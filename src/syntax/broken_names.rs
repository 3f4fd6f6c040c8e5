//! Explains a name that was written with spaces, signs or quotes.

use super::foreign_statements::is_name;
use super::grammar::Rule;
use super::spot::{Context, Spot};
use super::trial::Outcome;
use crate::colour;
use crate::diagnostic::{Diagnostic, is_word_part};
use crate::words;

/// Signs that people put in names, and that end one.
const SIGNS: &str = "-'’?!.°%$€/#@";
const DECLARING: &[&str] = &["param", "field", "agent", "global", "measure", "define", "let"];

/// One name for the words of `text`.
fn joined(text: &str) -> String {
    text.split(|c| !is_word_part(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c| !is_word_part(c)).any(|other| other == word)
}

/// The two words before a colour at `spot`, as in `dead tree brown`, unless the second is a colour or a state of its own.
fn state_of_two_words(spot: &Spot, all: &str) -> Option<std::ops::Range<usize>> {
    let end = all[..spot.at].trim_end().len();
    let item = all[..end].rsplit([',', '\n']).next()?.trim_start();
    let item = item.strip_prefix("states ").unwrap_or(item).trim_start();
    let [_, second] = item.split(' ').collect::<Vec<_>>()[..] else { return None };
    let is_colour = |word: &str| colour::parse(word).is_some();
    let stands_alone = has_word(&all.replace(item, ""), second);
    (is_colour(spot.found().text()) && !is_colour(second) && !stands_alone).then(|| end - item.len()..end)
}

/// Explains a name at or around `spot` that holds spaces or signs.
pub fn split(spot: &Spot, context: &Context) -> Option<Diagnostic> {
    let line = context.line()?;
    let (all, is_inside) = (line.text.blanked, |c| is_word_part(c) || c == ' ' || SIGNS.contains(c));
    let statement = Spot::new(line, line.start());
    let is_declaring = DECLARING.contains(&statement.found().text());
    let first = if is_declaring { statement.next(line).at } else { line.start() };
    let length = all[first..].find(|c| !is_inside(c)).unwrap_or(all.len() - first);
    let (declared, after) = all[first..].split_at(length);
    let ends_name = after.starts_with('=')
        && !declared.ends_with(['-', '/'])
        && !after.starts_with("==")
        && (is_declaring || line.rule() == Rule::agent_line)
        || after.starts_with(['{', '(']) && matches!(line.nth(0).rule(), Rule::agent | Rule::define);
    let range = if ends_name && (first..first + length).contains(&spot.at) {
        let name = declared.trim_end();
        first..first + name.strip_suffix(" free").unwrap_or(name).len()
    } else if line.nth(0).rule() == Rule::states
        && spot.is_attached()
        && spot.after.starts_with(|c| SIGNS.contains(c))
    {
        let end = spot.after.find(|c| !is_inside(c) || c == ' ').unwrap_or(spot.after.len());
        spot.before.trim_end_matches(is_word_part).len()..spot.at + end
    } else if let Some(state) = state_of_two_words(spot, all).filter(|_| line.nth(0).rule() == Rule::states) {
        state
    } else {
        // A use of a name that is declared, well or in the same way.
        let start = spot.before.trim_end_matches(is_word_part).len();
        let run = &all[start..start + all[start..].find(|c| !is_inside(c)).unwrap_or(all.len() - start)];
        let ends = run.char_indices().map(|(at, c)| at + c.len_utf8()).filter(|&end| start + end > spot.at);
        let is_declared = |text: &str| {
            let is_cut = text.ends_with(' ') || all[start + text.len()..].starts_with(is_word_part);
            !is_cut
                && (has_word(all, &joined(text)) && joined(text).contains('_')
                    || !text.contains('.') && all.contains(&format!(" {text} = ")))
        };
        start..start + ends.take(40).filter(|&end| start < spot.at && is_declared(&run[..end])).last()?
    };
    let (span, name) = (spot.source.part(range.clone()), joined(&all[range.clone()]));
    let is_keyword =
        |word| words::inner_keywords().any(|keyword| keyword == word) && !["on", "a"].contains(&word);
    // `param size width = 3` has a word too many as likely as a space, but `if a b = 3` is no name at all.
    if !is_name(&name)
        || span.text() == name
        || span.text().contains("..")
        || span.text().split(' ').any(|word| {
            word == statement.found().text() && is_declaring
                || ["et", "ou", "and", "or"].contains(&word) && statement.found().text() == "states"
                || ["extends", "libre"].contains(&word) && statement.found().text() == "agent"
        })
        || !is_declaring && !has_word(all, &name) && span.text().split(' ').any(is_keyword)
    {
        return None;
    }
    if line.rule() == Rule::agent_line && line.nth(0).rule() != Rule::unknown
        || context.try_change(range, &name) == Outcome::Stuck
    {
        return None;
    }
    let error = match span.text().chars().find(|&c| SIGNS.contains(c)) {
        Some(sign) => error!("habit-sign-in-name", sign = sign, name = &name),
        None => error!("habit-space-in-name", name = &name),
    };
    Some(error.at(&span).fix(&span, name))
}

/// Explains quotes at `spot`, where a name, a word or a value was wanted.
pub fn quoted(spot: &Spot, mark: Rule, context: &Context) -> Option<Diagnostic> {
    let all = context.0.first()?.text.blanked;
    let length = match spot.after.chars().next()? {
        '"' => spot.after[1..].find('"')? + 2,
        opening @ ('\'' | '‘') if mark != Rule::lacks_text && mark != Rule::lacks_colour => {
            let (at, closing) = spot.after.char_indices().skip(1).find(|(_, c)| "'’\n".contains(*c))?;
            Some(at + closing.len_utf8()).filter(|_| closing != '\n' && at > opening.len_utf8())?
        }
        _ => return None,
    };
    let span = spot.around(0, length);
    let inside = span.text().trim_matches(|c: char| !is_word_part(c));
    let declares = context.line().is_some_and(|line| line.nth(0).rule() == Rule::states);
    let elsewhere = [&all[..spot.at], &all[spot.at + length..]].iter().any(|text| has_word(text, inside));
    let is_known = elsewhere || words::built_in(inside).is_some() || ["alive", "dead"].contains(&inside);
    let is_value = mark == Rule::lacks_value && !declares;
    if (inside.parse::<f64>().is_ok() || is_name(inside) && (is_known || !is_value))
        && context.try_change(spot.at..spot.at + length, inside) > Outcome::Stuck
    {
        return Some(error!("habit-quotes", name = inside).at(&span).fix(&span, inside));
    }
    let with_file = format!("file {}", span.text());
    if is_value
        && inside.contains('.')
        && context.try_change(spot.at..spot.at + length, &with_file) > Outcome::Stuck
        && matches!(context.line()?.nth(0).rule(), Rule::field | Rule::global)
    {
        return Some(error!("habit-near-miss", ours = &with_file).at(&span).fix(&span, with_file));
    }
    let is_file = inside.rsplit_once('.').is_some_and(|(_, ending)| is_name(ending));
    let help = if is_file { msg!("habit-data") } else { msg!("habit-text-value-help") };
    is_value.then(|| error!("habit-text-value").at(&span).help(help))
}
