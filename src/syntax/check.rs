//! Finds the first mistake of each statement: the grammar's marks, and what a grammar cannot see.

use super::actions::is_placement;
use super::explain::explain;
use super::expressions::{number, operator};
use super::grammar::Rule;
use super::part::Part;
use super::spot::Context;
use super::{MOST_ERRORS, drawing};
use crate::diagnostic::{Diagnostic, Result, Span};

/// Each operator can add a level to the tree, which later stages walk by recursion.
const MOST_OPERATORS: usize = 400;

pub fn mistakes(whole: &Part) -> Vec<Diagnostic> {
    let mut checker = Checker { errors: Vec::new(), path: Vec::new() };
    checker.walk(whole, 0, &mut false);
    checker.errors
}

/// Whether `line` is only the rest of the statement before it: an `else`, or what follows a `;` between brackets.
fn continues_last_line(line: &Part) -> bool {
    let before = line.text.blanked[..line.start()].rsplit('\n').next().unwrap_or_default();
    let is_else =
        ["else ", "else{", "else:", "elif ", "sinon "].iter().any(|word| line.as_str().starts_with(word));
    is_else || before.matches(['(', '[', '\u{4}']).count() > before.matches([')', ']']).count()
}

/// That of the line of text which `part` starts on.
fn indent(part: &Part) -> usize {
    let line = &part.text.blanked[part.text.blanked[..part.start()].rfind('\n').map_or(0, |end| end + 1)..];
    line.len() - line.trim_start_matches(' ').len()
}

/// Whether `line` starts a line of text, further in than `indent`.
fn is_under(line: &Part, indent: usize) -> bool {
    let before = line.text.blanked[..line.start()].trim_end_matches(' ');
    before.ends_with('\n') && line.start() - before.len() > indent
}

struct Checker<'a> {
    errors: Vec<Diagnostic>,
    /// The parts around the current one, from the outermost.
    path: Vec<Part<'a>>,
}

impl<'a> Checker<'a> {
    /// `failed` tells whether the statement has a mistake already: later marks only follow from it.
    fn walk(&mut self, part: &Part<'a>, operators: usize, failed: &mut bool) {
        let operators = operators + levels(part);
        if self.is_outside_start(part) {
            *failed = true;
            return self.errors.extend(Context(&self.path).wrong_first_word(part, true));
        }
        if !*failed && let Err(error) = self.check(part, operators) {
            self.errors.push(error);
            *failed = true;
        }
        self.path.push(part.clone());
        let (mut last_line_failed, mut last_indent) = (false, 0);
        for child in part.children() {
            // `N KIND` is what any word reads as, so the block of one that has a mistake may be a drawing.
            if self.errors.len() >= MOST_ERRORS || *failed && part.rule() == Rule::agents {
                break;
            }
            if child.is_line() {
                // What is indented under a wrong line is the block that it was meant to open.
                if !(last_line_failed && (continues_last_line(&child) || is_under(&child, last_indent))) {
                    last_line_failed = false;
                    self.walk(&child, 0, &mut last_line_failed);
                    if last_line_failed {
                        last_indent = indent(&child);
                    }
                }
            } else {
                self.walk(&child, operators, failed);
            }
        }
        self.path.pop();
    }

    /// Whether `part` reads as a statement of `start`, in a block that cannot be one of `start`.
    fn is_outside_start(&self, part: &Part) -> bool {
        is_placement(part.rule())
            && self.path.last().is_some_and(|line| line.rule() == Rule::action_line)
            && !self
                .path
                .iter()
                .any(|outer| matches!(outer.rule(), Rule::start | Rule::define | Rule::do_now))
    }

    fn check(&self, part: &Part, operators: usize) -> Result<()> {
        if operators > MOST_OPERATORS {
            let error = error!("syntax-too-long", limit = MOST_OPERATORS);
            return Err(error.at(&part.span()).help(msg!("syntax-split-help")));
        }
        match part.rule() {
            Rule::number | Rule::whole => finite(part),
            Rule::decimal => finite(part).and_then(|()| not_thousands(part)),
            Rule::drawing => drawing::drawing(part).map(drop),
            Rule::call => single_clauses(part).and_then(|()| clear_commas(part)),
            Rule::with | Rule::ask | Rule::jump | Rule::on | Rule::histogram => single_clauses(part),
            Rule::look | Rule::data => {
                let (by, size, from) =
                    ((Rule::look_by, "by"), (Rule::look_size, "size"), (Rule::ramp_ends, "from"));
                let clauses = [by, size, from, (Rule::data_column, "column"), (Rule::missing, "missing")];
                clauses.into_iter().try_for_each(|(rule, word)| at_most_one(part.all(rule), word))
            }
            Rule::pattern | Rule::drawn | Rule::rle | Rule::pattern_file => {
                at_most_one(part.all(Rule::at), "at")?;
                at_most_one(part.all(Rule::advanced), "advanced")
            }
            Rule::size | Rule::position => three_dimensions(part),
            Rule::field | Rule::agent => {
                let lines = |rule| part.lines().filter(move |line| line.rule() == rule);
                at_most_one(lines(Rule::ramp), "look")?;
                at_most_one(lines(Rule::each_step).chain(lines(Rule::passes)), "each step")
                    .map_err(|error| error.help(msg!("compile-join-blocks-help")))
            }
            _ if part.is_chain() => single_comparisons(part),
            _ => explain(part, &Context(&self.path)).map_or(Ok(()), Err),
        }
    }
}

/// How much deeper `part` can make the tree.
fn levels(part: &Part) -> usize {
    if part.rule() == Rule::choice {
        part.all(Rule::IF).count()
    } else if part.is_chain() {
        let is_unary = |rule| {
            matches!(rule, Rule::NOT | Rule::negate | Rule::index | Rule::membership | Rule::item_membership)
        };
        part.children().filter(|child| is_unary(child.rule()) || operator(child.rule()).is_some()).count()
    } else {
        0
    }
}

fn finite(part: &Part) -> Result<()> {
    if number(part.as_str()).is_finite() {
        Ok(())
    } else {
        Err(error!("syntax-huge-number").at(&part.span()))
    }
}

/// `1,000` is a thousand in English and one in French.
fn not_thousands(part: &Part) -> Result<()> {
    let typed = part.as_str();
    match typed.split_once(',') {
        Some((whole, rest))
            if whole.len() <= 3
                && !whole.starts_with('0')
                && rest.len() == 3
                && rest.parse::<u16>().is_ok() =>
        {
            let error = error!("syntax-comma-thousands", typed = typed);
            Err(either_reading(error, &part.span(), typed.replace(',', "."), typed.replace(',', "")))
        }
        _ => Ok(()),
    }
}

/// In `max(0,5, x)` the first comma may be a decimal one.
fn clear_commas(call: &Part) -> Result<()> {
    let is = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(call.nth(0).as_str()));
    let takes_two = is(["random", "random_int"]);
    if !takes_two && !is(["min", "max"]) {
        return Ok(());
    }
    let arguments: Vec<_> = call.all(Rule::item).collect();
    let is_tight = |pair: &[Part]| pair[0].start() + pair[0].as_str().len() + 1 == pair[1].start();
    let joins_digits = |pair: &&[Part]| {
        let is_digit = |c: char| c.is_ascii_digit();
        let last_word =
            pair[0].as_str().rsplit(|c: char| !c.is_alphanumeric() && c != '.' && c != '_').next();
        is_tight(pair)
            && last_word.is_some_and(|word| !word.is_empty() && word.chars().all(is_digit))
            && pair[1].as_str().starts_with(is_digit)
    };
    let suspicious = arguments.len() > 2 && (takes_two || !arguments.windows(2).all(is_tight));
    let Some(pair) = arguments.windows(2).find(joins_digits).filter(|_| suspicious) else { return Ok(()) };
    let (span, first, second) = (pair[0].span().to(&pair[1].span()), pair[0].as_str(), pair[1].as_str());
    let error = error!("syntax-comma-list", typed = span.text());
    Err(either_reading(error, &span, format!("{first}.{second}"), format!("{first}, {second}")))
}

/// Offers both readings of a comma.
fn either_reading(error: Diagnostic, span: &Span, decimal: String, other: String) -> Diagnostic {
    let help = msg!("syntax-comma-help", decimal = &decimal, other = &other);
    error.at(span).help(help).fix(span, decimal).fix(span, other)
}

fn at_most_one<'a>(mut parts: impl Iterator<Item = Part<'a>>, words: &str) -> Result<()> {
    match parts.nth(1) {
        Some(second) => Err(error!("syntax-twice", words = words).at(&second.nth(0).span())),
        None => Ok(()),
    }
}

fn single_clauses(part: &Part) -> Result<()> {
    let among = |rules: &'static [Rule]| part.children().filter(|child| rules.contains(&child.rule()));
    at_most_one(among(&[Rule::filter, Rule::item_filter]), "where")?;
    at_most_one(among(&[Rule::ranking, Rule::item_ranking]), "by")?;
    at_most_one(among(&[Rule::for_each, Rule::counter]), "for")?;
    let mut reaches = among(&[Rule::reach_word, Rule::at, Rule::within, Rule::item_within])
        .map(|reach| reach.nth(0).span());
    match (reaches.next(), reaches.next()) {
        (Some(first), Some(second)) => {
            let error = error!("syntax-two-reaches", first = first.text(), second = second.text());
            Err(error.at(&second).help(msg!("syntax-two-reaches-help")))
        }
        _ => Ok(()),
    }
}

fn three_dimensions(part: &Part) -> Result<()> {
    match part.children().filter(Part::is_chain).nth(3) {
        Some(fourth) => Err(error!("syntax-four-dimensions").at(&fourth.span())),
        None => Ok(()),
    }
}

/// Refuses `a < b < c`.
fn single_comparisons(chain: &Part) -> Result<()> {
    use Rule::{
        equal, greater, greater_or_equal, item_membership, less, less_or_equal, membership, not_equal,
    };
    let comparisons =
        [equal, not_equal, less, less_or_equal, greater, greater_or_equal, membership, item_membership];
    let mut compared = false;
    let mut children = chain.children().peekable();
    while let Some(child) = children.next() {
        if matches!(child.rule(), Rule::AND | Rule::OR) {
            compared = false;
        } else if comparisons.contains(&child.rule()) {
            if compared
                && (child.as_str().contains('%') || child.as_str().contains(" of"))
                && !child.as_str().contains("..")
                && child.rule() == membership
            {
                return Err(error!("habit-runs").at(&child.span()));
            }
            if compared && child.as_str().starts_with("in-radius") {
                return Err(crate::words::respell(&child.span().part(0.."in-radius".len()), "within"));
            }
            if compared {
                return Err(error!("syntax-chained").at(&child.span()).help(msg!("syntax-chained-help")));
            }
            // `<>` is two comparisons with nothing between them, and has its own message.
            compared = children.peek().is_none_or(|next| next.rule() != Rule::lacks_value);
        }
    }
    Ok(())
}
