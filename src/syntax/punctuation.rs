//! Explains a bracket, a separator or an operator that is missing, or that belongs to another language.

use super::foreign_statements::is_name;
use super::grammar::Rule;
use super::spot::{Context, Spot};
use super::trial::Outcome;
use crate::diagnostic::{Diagnostic, is_word_part};
use crate::words::{self, Home};

pub fn explain(spot: &Spot, mark: Rule, context: &Context) -> Option<Diagnostic> {
    let explanations =
        [after_keyword, written_range, world_size, method, bare_argument, unwritten_product, separator];
    explanations.into_iter().find_map(|explain| explain(spot, mark, context))
}

/// `a > and b`, `p = in 0..1` and `tree -> if …`, whose keyword the grammar took for the value.
pub fn missing_value(spot: &Spot, mark: Rule, context: &Context) -> Option<Diagnostic> {
    let line = context.line()?;
    let choice = context.0.last().filter(|part| part.rule() == Rule::choice && mark == Rule::lacks_open);
    let word = match choice.filter(|_| line.rule() == Rule::cell_line && !line.as_str().contains('{')) {
        Some(choice) => Spot::new(line, choice.start()),
        None if ["and", "or", "in", "with"].contains(&spot.last().text()) && !spot.is_at_end() => {
            Spot::new(line, spot.before.len() - spot.last().text().len())
        }
        None => return None,
    };
    let (first, second) = (word.last(), word.found());
    let is_sign = first.text().ends_with(['=', '<', '>', '+', '-', '*', '/']);
    let follows_arrow = first.text() == "->";
    (is_sign && (follows_arrow || second.text() != "if")).then(|| {
        let error = if follows_arrow {
            error!("syntax-missing", wanted = msg!("syntax-a-state"), last = "->")
        } else {
            error!("syntax-missing-between", first = first.text(), second = second.text())
        };
        error.at(&first.to(&second))
    })
}

/// Offers `ours` for the text from the offset `start` to `end`, if that makes the statement whole.
fn if_whole(spot: &Spot, context: &Context, start: usize, end: usize, ours: &str) -> Option<Diagnostic> {
    (context.try_change(start..end, ours) == Outcome::Whole)
        .then(|| words::respell(&spot.source.part(start..end), ours))
}

/// The text from `spot` to the end of its statement, or to its block.
fn rest<'a>(spot: &Spot<'a>) -> &'a str {
    spot.after.split(['\n', ';', '{', '}']).next().unwrap_or_default().trim_end()
}

/// `steps = 100`, `states: a, b`, `param size: 3`, and in a table `a = {1, 2}`.
fn after_keyword(spot: &Spot, mark: Rule, context: &Context) -> Option<Diagnostic> {
    let (line, sign) = (context.line()?, spot.found());
    if sign.text() == ":" && mark == Rule::lacks_equals && !spot.after.starts_with(":=") {
        let error = error!("syntax-habit", theirs = ":", ours = "=").at(&sign);
        return Some(error.fix(&sign, if spot.is_attached() { " =" } else { "=" }));
    }
    let keyword = Spot::new(line, line.start());
    let value = spot.after.strip_prefix(['=', ':'])?.trim_start_matches(' ');
    let follows = keyword.next(line).at == spot.at && !value.is_empty() && !value.starts_with(['\n', '=']);
    if follows && context.in_table() {
        let name =
            Some(keyword.found()).filter(|name| is_name(name.text()) && value.starts_with(['{', '[']))?;
        return Some(
            error!("habit-first-word", word = "var").at(&name).fix(&name, format!("var {}", name.text())),
        );
    }
    let range = spot.before.len()..spot.at + spot.after.len() - value.len();
    (follows && context.try_change(range.clone(), " ") > Outcome::Stuck).then(|| {
        let error = error!("habit-sign-after", word = keyword.found().text(), sign = sign.text());
        error.at(&sign).fix(&spot.source.part(range), " ")
    })
}

/// `in [0, 1]`, `from 0 to 1`, `entre 0 et 1`.
fn written_range(spot: &Spot, _: Rule, context: &Context) -> Option<Diagnostic> {
    let text = rest(spot);
    let is_declared = matches!(context.line()?.nth(0).rule(), Rule::param | Rule::field | Rule::for_loop);
    let ends_with_in = spot.last().text().eq_ignore_ascii_case("in");
    if let Some(inside) = spot
        .after
        .lines()
        .next()?
        .strip_prefix('[')
        .and_then(|text| text.split_once(']'))
        .map(|(inside, _)| inside)
    {
        let end = spot.at + inside.len() + 2;
        return match inside.split_once([',', ';']).filter(|_| is_declared) {
            Some((low, high)) => {
                let range =
                    format!("{}{}..{}", if ends_with_in { "" } else { "in " }, low.trim(), high.trim());
                if_whole(spot, context, spot.at, end, &range)
            }
            None if ends_with_in => if_whole(spot, context, spot.at, end, &format!("{{{inside}}}")),
            None => None,
        };
    }
    let pairs = [("from ", " to "), ("between ", " and "), ("entre ", " et "), ("de ", " à ")];
    let (low, high) =
        pairs.iter().find_map(|(first, second)| text.strip_prefix(first)?.split_once(second))?;
    let high = high.split(' ').next()?;
    let end = spot.at + text.find(low)? + low.len();
    let end = end + spot.after[end - spot.at..].find(high)? + high.len();
    if_whole(spot, context, spot.at, end, &format!("in {low}..{high}"))
}

/// `world 50, 50`, `world 50 by 50`, `world 50 50`.
fn world_size(spot: &Spot, mark: Rule, context: &Context) -> Option<Diagnostic> {
    let found = spot.found();
    let side = match found.text() {
        "," | "by" | "par" | "sur" => spot.next(context.line()?),
        _ => Spot::new(context.line()?, spot.at),
    };
    if mark != Rule::lacks_edges
        || ["width", "size", "world", "x"].contains(&spot.last().text())
        || spot.last().text() == found.text() && rest(spot).contains(" x ")
        || !side.after.starts_with(|c: char| c.is_ascii_digit())
    {
        return None;
    }
    let gap = spot.source.part(spot.before.len()..side.at);
    let error = error!("habit-sides", example = format!("{} x {}", spot.last().text(), side.found().text()));
    Some(error.at(&spot.last().to(&side.found())).fix(&gap, " x "))
}

/// `math.sqrt(2)`, `self.die()`, `prey.die()`.
fn method(spot: &Spot, _: Rule, context: &Context) -> Option<Diagnostic> {
    let owner_end = spot.before.trim_end_matches(is_word_part).strip_suffix('.')?;
    let start = owner_end.trim_end_matches(|c| is_word_part(c) || c == '.').len();
    let name = &spot.before[owner_end.len() + 1..];
    if !spot.after.starts_with('(') || !is_name(name) || context.line().is_none() {
        return None;
    }
    let mut ours = [name].into_iter().chain(words::translations(name).map(|ours| -> &str { ours }));
    let (word, ..) = ours.find_map(words::function)?;
    let span = spot.source.part(start..spot.at);
    Some(match spot.after.starts_with("()") {
        true if ["length", "sum", "mean", "min", "max", "count"].contains(&word.text) => {
            words::respell(&span.to(&spot.around(0, 2)), &format!("{}({})", word.text, &owner_end[start..]))
        }
        true if word.text == "random" => words::respell(&span.to(&spot.around(0, 2)), word.example),
        true => error!("syntax-habit", theirs = span.text(), ours = word.text)
            .at(&span)
            .help(msg!("syntax-example-help", example = word.example)),
        false => words::respell(&span, word.text),
    })
}

/// `count deer`, `random 100`: NetLogo's functions take no brackets.
fn bare_argument(spot: &Spot, _: Rule, context: &Context) -> Option<Diagnostic> {
    let start = spot.before.trim_end_matches(|c| is_word_part(c) || c == '-').len();
    let name = &spot.before[start..];
    let length = spot.after.find(|c| !is_word_part(c) && c != '.' && c != '%').unwrap_or(spot.after.len());
    let argument = &spot.after[..length];
    if let Some(advice) =
        words::advice(&spot.source.part(start..spot.before.len())).filter(|_| name.contains('-'))
    {
        return Some(advice);
    }
    let ours = match (name, argument.parse::<u32>()) {
        _ if argument.is_empty() || context.line()?.start() == start => return None,
        ("random", Ok(end @ 1..)) => format!("random_int(0, {})", end - 1),
        ("random-float" | "random", _) => format!("random(0, {argument})"),
        _ => {
            let mut ours = [name].into_iter().chain(words::translations(name).map(|ours| -> &str { ours }));
            format!("{}({argument})", ours.find_map(words::function)?.0.text)
        }
    };
    let range = start..spot.at + length;
    (context.try_change(range.clone(), &ours) > Outcome::Stuck)
        .then(|| words::respell(&spot.source.part(range), &ours))
}

/// `2x`, `2(a + b)`, `3 x 4`.
fn unwritten_product(spot: &Spot, _: Rule, context: &Context) -> Option<Diagnostic> {
    let (last, found) = (spot.last(), spot.found());
    let is_factor = last.text().parse::<f64>().is_ok() || last.text() == ")";
    let touches =
        spot.is_attached() && is_factor && spot.after.starts_with(|c: char| c.is_alphabetic() || c == '(');
    if found.text() == "x" && !spot.is_attached() {
        return if_whole(spot, context, spot.at, spot.at + 1, "*");
    }
    let gap = spot.around(0, 0);
    (touches && context.try_change(spot.at..spot.at, " * ") == Outcome::Whole)
        .then(|| error!("habit-product").at(&last.to(&found)).fix(&gap, " * "))
}

/// Two statements with nothing, a comma or `and` between them.
fn separator(spot: &Spot, mark: Rule, context: &Context) -> Option<Diagnostic> {
    let line = context.line().filter(|_| mark == Rule::leftover || spot.after.starts_with(','))?;
    let joiner = spot.found();
    let is_joined = [",", "and", "et", "then", "puis"].contains(&joiner.text());
    let next = if is_joined { spot.next(line) } else { Spot::new(line, spot.at) };
    let home = match line.rule() {
        Rule::action_line => Home::Behaviour,
        Rule::start_line => Home::Start,
        Rule::agent_line | Rule::field_line => Home::Agent,
        Rule::session_line => Home::Prompt,
        _ => Home::File,
    };
    let after = next.next(line).after;
    let assigns = after.trim_start_matches(['+', '-', '*', '/']).starts_with("= ")
        && !matches!(home, Home::File | Home::Prompt);
    let counts = home == Home::Start && next.found().text().parse::<u32>().is_ok();
    let starts_statement =
        assigns || counts || line.rule() != Rule::cell_line && home.word(next.found().text()).is_some();
    let range = spot.before.len()..next.at;
    // In a test any word reads as a statement, so only a command can be the first of two.
    let is_two = starts_statement && line.nth(0).rule() != Rule::evaluate;
    (is_two && context.try_change(range.clone(), "; ") == Outcome::Whole)
        .then(|| error!("habit-two-statements").at(&joiner).fix(&spot.source.part(range), "; "))
}
