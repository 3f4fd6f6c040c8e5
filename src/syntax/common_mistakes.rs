//! Recognises the signs and numbers that are typed out of habit from other languages, and gives our spelling.

use super::foreign_statements::is_name;
use super::grammar::Rule;
use super::spot::{Context, Spot};
use super::trial::Outcome;
use crate::diagnostic::{Diagnostic, Span, is_word_part};
use crate::words::{self, respell};

/// Foreign signs and ours. A sign comes before those that it starts with.
const SIGNS: &[(&str, &str)] = &[
    ("&&", "and"),
    ("&", "and"),
    ("||", "or"),
    ("|", "or"),
    ("===", "=="),
    ("!==", "!="),
    ("~=", "!="),
    ("<>", "!="),
    ("!", "not"),
    ("**", "^"),
    ("=>", ">="),
    ("=<", "<="),
    (":=", "="),
    ("<-", "="),
    ("++", "+= 1"),
    ("--", "-= 1"),
    ("...", ".."),
    ("%=", "= … mod …"),
    ("?", "if … { … } else { … }"),
    ("'", "\"…\""),
    ("‘", "\"…\""),
    ("²", "^2"),
];

/// The span of `sign` if it is at the place, or if the grammar has taken its start for one of ours.
fn sign_at(spot: &Spot, sign: &str) -> Option<Span> {
    let is_split_at = |&at: &usize| {
        let (head, tail) = sign.split_at(at);
        spot.after.starts_with(tail) && (at == 0 || spot.is_attached() && spot.before.ends_with(head))
    };
    sign.char_indices().map(|(at, _)| at).find(is_split_at).map(|at| spot.around(at, sign.len() - at))
}

/// Explains the mistake at `spot`, if it is a common one.
pub fn at(spot: &Spot, mark: Rule, context: &Context) -> Option<Diagnostic> {
    let found = spot.found();
    let after_digit = spot.before.ends_with(|c: char| c.is_ascii_digit());
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    if mark == Rule::lacks_arrow
        && context
            .line()
            .is_some_and(|line| ["if ", "si "].iter().any(|word| line.as_str().starts_with(word)))
    {
        let line = context.line()?;
        return Some(error!("habit-cell-if").at(&Spot::new(line, line.start()).found()));
    }
    if ["*", "?"].contains(&found.text()) && context.in_table() {
        return Some(respell(&found, "_"));
    }
    if let Some(span) = sign_at(spot, "//").or_else(|| sign_at(spot, "/*")) {
        let error = error!("syntax-habit-comment", theirs = span.text()).at(&span);
        // What follows reads as a divisor, unless it is a word that the code has nowhere else.
        let after = Spot::new(context.0.first()?, spot.at + 1);
        let is_remark = after.after.starts_with(char::is_alphabetic)
            && context.uses(after.found().text()) == 1
            && words::function(after.found().text()).is_none();
        let divides = || context.try_change(spot.at..spot.at + 1, "") == Outcome::Whole;
        if span.text() == "//" && mark == Rule::lacks_value && !is_remark && divides() {
            return Some(error!("habit-whole-division").at(&span));
        }
        return Some(if span.text() == "//" { error.fix(&span, "#") } else { error });
    }
    if let Some(span) =
        sign_at(spot, "=>").or_else(|| sign_at(spot, "=")).filter(|_| mark == Rule::lacks_arrow)
    {
        return Some(respell(&span, "->"));
    }
    if let Some(span) = sign_at(spot, "-->").or_else(|| sign_at(spot, "==>")).or_else(|| sign_at(spot, ">"))
        && matches!(mark, Rule::lacks_arrow)
    {
        return Some(respell(&span, "->"));
    }
    if found.text() == "?" && spot.is_attached() && !spot.after.lines().next()?.contains(':') {
        let name = spot.last();
        let error = error!("habit-sign-in-name", sign = '?', name = name.text()).at(&name.to(&found));
        return words::advice(&name).or(Some(error.fix(&found, "")));
    }
    if ["and", "or"].contains(&spot.last().text()) && spot.after.starts_with("!=") {
        return Some(error!("habit-half-comparison").at(&spot.around(0, 2)));
    }
    if let Some(error) = elision(spot) {
        return Some(error);
    }
    if let Some((span, ours)) = SIGNS.iter().find_map(|(theirs, ours)| Some((sign_at(spot, theirs)?, ours))) {
        return Some(respell(&span, ours));
    }
    let starts_value = found.text().starts_with(|c: char| c.is_alphanumeric() || c == '(');
    let ends_percentage = spot.before.ends_with('%') && starts_value && found.text().chars().count() == 1;
    let error = match found.text() {
        _ if spot.is_at_end() => return None,
        "%" if spot.next(context.line()?).is_at_end()
            || spot.after[1..].trim_start().starts_with([')', '{', '*', '<', '>']) =>
        {
            let last = spot.last();
            error!("habit-percent-of-name", name = if is_name(last.text()) { last.text() } else { "…" })
        }
        "%" if mark == Rule::lacks_value => return None,
        "%" => error!("syntax-habit-modulo"),
        _ if ends_percentage || spot.before.ends_with('%') && starts_with_digit(spot.after) => {
            error!("syntax-habit-modulo")
        }
        "=" if context.in_condition() && mark != Rule::lacks_value => {
            error!("syntax-habit-equals").fix(&found, "==")
        }
        ":" | "then" | "do" | "alors" | "faire" | "fois" | "times" if mark == Rule::lacks_open => {
            error!("syntax-habit-block", theirs = found.text())
        }
        "not" if spot.after.starts_with("not in ") => {
            return Some(respell(&spot.around(0, 6), "not (… in …)"));
        }
        "," if after_digit && starts_with_digit(&spot.after[1..]) => {
            error!("syntax-comma-here").fix(&found, ".")
        }
        digits
            if after_digit
                && digits.len() == 3
                && digits.parse::<u16>().is_ok()
                && spot.last().text() != digits =>
        {
            return Some(spaced_number(spot));
        }
        "{" if mark == Rule::lacks_value && spot.before.ends_with(" =") => {
            let items = spot.after[1..]
                .split_once('}')
                .map(|(items, _)| items)
                .filter(|items| !items.contains(['\n', ':', '=']))?;
            return Some(respell(&spot.around(0, items.len() + 2), &format!("[{}]", items.trim())));
        }
        word @ ("after" | "après" | "apres" | "for" | "during" | "pendant")
            if context.line()?.rule() == Rule::cell_line =>
        {
            error!("habit-no-such-word", word = word).help(msg!("habit-delay"))
        }
        "where" if context.line()?.nth(0).rule() == Rule::plot => {
            let series = spot.before.rsplit([' ', ',']).next()?;
            let filter = spot.after.split(['\n', ';']).next()?.trim_end();
            let total = if series.contains('.') { "mean" } else { "count" };
            let value = format!("{total}({series} {filter})");
            error!("compile-plot-what").help(msg!("compile-plot-what-help", value = value))
        }
        "else" | "sinon" if context.line()?.rule() == Rule::cell_line => error!("habit-cell-else"),
        "[" if mark == Rule::lacks_open => return Some(respell(&found, "{ … }")),
        value
            if context.line()?.nth(0).rule() == Rule::states
                && (value == "=" || starts_with_digit(value))
                && is_name(spot.last().text())
                && spot.last().text() != "states" =>
        {
            error!("habit-numbered-states")
        }
        "of" | "de" if spot.before.ends_with(']') => error!("habit-of"),
        "for" | "pendant"
            if context.line()?.nth(0).rule() == Rule::assign && spot.after.contains(" step") =>
        {
            error!("habit-no-such-word", word = found.text()).help(msg!("habit-timer"))
        }
        "≈" | "~" | "±" => error!("habit-no-such-word", word = found.text()).help(msg!("habit-about")),
        "extends" | "inherits" => {
            error!("habit-no-such-word", word = found.text()).help(msg!("habit-inherit"))
        }
        "." if spot.after.starts_with("..") && mark != Rule::lacks_value && mark != Rule::lacks_state => {
            return Some(error!("habit-range").at(&spot.around(0, 2)).help(msg!("habit-range-help")));
        }
        "[" if spot.after.split_once(']').is_some_and(|(_, rest)| rest.starts_with(" of ")) => {
            error!("habit-of")
        }
        "<" | ">" | "=" if ["and", "or"].contains(&spot.last().text()) => error!("habit-half-comparison"),
        _ if mark == Rule::lacks_within
            && (spot.before.ends_with(" nearest") || spot.before.ends_with(" closest")) =>
        {
            error!("syntax-habit-nearest")
        }
        _ => return None,
    };
    Some(error.at(&found))
}

/// The French `d'` or `l'`, whose apostrophe is at `spot`.
fn elision(spot: &Spot) -> Option<Diagnostic> {
    let (article, rest) = (spot.last(), spot.after.strip_prefix(['\'', '’'])?);
    let is_elided = spot.is_attached() && ["d", "l"].contains(&article.text());
    let span = article.to(&spot.around(0, spot.after.len() - rest.len()));
    (is_elided && rest.starts_with(char::is_alphabetic))
        .then(|| error!("habit-needless-word", word = span.text()).at(&span).fix(&span, ""))
}

/// `tree -> fire -> empty`.
pub fn second_arrow(spot: &Spot, context: &Context) -> Option<Diagnostic> {
    let line =
        context.line().filter(|line| line.rule() == Rule::cell_line && spot.after.starts_with("->"))?;
    spot.before.get(line.start()..).filter(|lead| lead.contains("->") && !lead.contains('\n'))?;
    let text = line.text.blanked[line.start()..].split(['\n', ';', '}']).next()?.trim_end();
    let states: Vec<_> = text.split("->").map(str::trim).collect();
    let error = error!("habit-one-arrow").at(&spot.found());
    if !states.iter().all(|state| !state.is_empty() && state.chars().all(is_word_part)) {
        return Some(error.help(msg!("syntax-example-help", example = "tree -> fire; fire -> empty")));
    }
    let lines: Vec<_> = states.array_windows().map(|[from, to]| format!("{from} -> {to}")).collect();
    let (whole, ours) = (spot.source.part(line.start()..line.start() + text.len()), lines.join("; "));
    Some(error.help(msg!("common-did-you-mean", name = &ours)).fix(&whole, ours))
}

/// `1 000 000`, whose second group of digits is at `spot`.
fn spaced_number(spot: &Spot) -> Diagnostic {
    let is_group = |word: &&str| word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_digit());
    let run = spot.after.split(|c| !is_word_part(c) && c != ' ').next().unwrap_or_default();
    let (first, rest): (_, Vec<_>) = (spot.last(), run.split_whitespace().take_while(is_group).collect());
    let length = rest.last().map_or(0, |last| last.as_ptr().addr() + last.len() - run.as_ptr().addr());
    let (span, groups) = (first.to(&spot.around(0, length)), [&[first.text()], &rest[..]].concat());
    let error = error!("syntax-habit-spaced-number", plain = groups.concat(), parted = groups.join("_"));
    error.at(&spot.found()).fix(&span, groups.join("_"))
}

/// Explains the first word of a statement, if it is a common mistake. `next` is the place after it.
pub fn first_word(spot: &Spot, next: &Spot, line: Rule) -> Option<Diagnostic> {
    let found = spot.found();
    let word = found.text();
    if next.after.starts_with('=') && !next.after.starts_with("==") {
        let ours = match line {
            Rule::file_line if is_changed_elsewhere(word, spot) => "global",
            Rule::file_line => "param",
            Rule::session_line => "set",
            _ => return None,
        };
        let error = error!("syntax-bare-assignment", name = word, keyword = ours).at(&found);
        return Some(error.fix(&found, format!("{ours} {word}")));
    }
    let line_so_far = spot.source.text()[..spot.at].rsplit('\n').next().unwrap_or_default().trim_end();
    if line_so_far.ends_with(";;")
        || line_so_far.trim_start() == ";"
        || line_so_far.ends_with(" ;") && line_so_far.matches(';').count() == 1
    {
        let signs = line_so_far.len() - line_so_far.trim_end_matches(';').len();
        let span = spot.source.part(spot.before.len() - signs..spot.before.len());
        return Some(error!("syntax-habit-comment", theirs = span.text()).at(&span).fix(&span, "#"));
    }
    if let Some(quotes) = ["\"\"\"", "'''"].into_iter().find(|quotes| spot.around(0, 3).text() == *quotes) {
        return Some(error!("syntax-habit-comment", theirs = quotes).at(&spot.around(0, 3)));
    }
    if let Some(sign) = ["--", "%"].into_iter().find(|sign| spot.after.starts_with(sign)) {
        let span = spot.around(0, sign.len());
        return Some(error!("syntax-habit-comment", theirs = sign).at(&span).fix(&span, "#"));
    }
    if line == Rule::agent_line && next.after.starts_with(':') && !next.after.starts_with(":=") {
        return Some(respell(&found.to(&next.found()), &format!("{word} =")));
    }
    let signs = ["++", "--", ":=", "<-"];
    let mut foreign_signs = SIGNS.iter().filter(|(theirs, _)| signs.contains(theirs));
    if let Some((span, ours)) = foreign_signs.find_map(|(theirs, ours)| Some((sign_at(next, theirs)?, ours)))
    {
        return Some(respell(&span, ours));
    }
    match word.to_lowercase().as_str() {
        "else" | "sinon" => Some(error!("syntax-orphan", word = "else", opener = "if … { … }").at(&found)),
        "elif" | "elsif" | "elseif" => Some(respell(&found, "else if")),
        "then" => Some(error!("syntax-orphan", word = word, opener = "each step { … }").at(&found)),
        "var" if line != Rule::action_line => {
            Some(error!("syntax-belongs-in", word = word, block = "table { … }").at(&found))
        }
        _ => None,
    }
}

/// Whether another statement than the one at `spot` gives `name` a value.
fn is_changed_elsewhere(name: &str, spot: &Spot) -> bool {
    let changes = |text: &str| {
        text.split(name).skip(1).any(|after| {
            let after = after.trim_start_matches(' ').trim_start_matches(['+', '-', '*', '/']);
            after.starts_with('=') && !after.starts_with("==")
        })
    };
    changes(spot.before) || spot.after.get(name.len()..).is_some_and(changes)
}
