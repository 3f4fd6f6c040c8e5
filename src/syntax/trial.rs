//! Tries a change to a statement on the grammar, so that only changes that help are suggested.

use std::ops::Range;

use pest::Parser;

use super::explain::is_mark;
use super::grammar::{Grammar, Rule};
use super::prescan::Prescan;
use super::spot::Context;
use super::tags;
use crate::diagnostic::Source;

/// Each trial reads a whole declaration again, so a longer one, such as a table, gets none. In bytes.
const LONGEST_DECLARATION: usize = 20_000;

/// How far the grammar gets in a changed statement.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// It stops at the change, or at what follows it.
    Stuck,
    /// It finds another mistake further along the line.
    Further,
    Whole,
}

/// The heading of each block that is open at the end of `blanked`, with its brace.
pub fn headings(blanked: &str) -> String {
    let mut open = Vec::new();
    for (at, brace) in blanked.match_indices(['{', '}']) {
        if brace == "{" {
            open.push(at);
        } else {
            open.pop();
        }
    }
    let heading = |at: usize| {
        let before = blanked[..at].trim_end();
        let last = before.rsplit(['\n', ';', '{', '}']).next().unwrap_or_default().trim();
        match last.split(' ').next() {
            Some("else") => "if true",
            Some("then") => "each step",
            _ => last_statement(before).unwrap_or(last),
        }
    };
    open.into_iter().flat_map(|at| [heading(at), " {\n"]).collect()
}

/// The end of `blanked`, with the sets and the `if`s that it holds in braces. `None` if one spans lines.
fn last_statement(blanked: &str) -> Option<&str> {
    let mut depth = 0;
    for (at, sign) in blanked.rmatch_indices(['\n', ';', '{', '}']) {
        match sign {
            "}" => depth += 1,
            _ if depth == 0 => return Some(blanked[at + 1..].trim()),
            "{" => depth -= 1,
            "\n" => return None,
            _ => {}
        }
    }
    (depth == 0).then(|| blanked.trim())
}

/// The rule and the start of each part of `text`, once the blocks that it leaves open are closed.
pub fn read_inside(top: Rule, text: &str) -> Option<Vec<(Rule, usize)>> {
    // The prescan blanks the braces that close nothing.
    let closed = format!("{text}\n{}", "}".repeat(text.matches('{').count()));
    let Prescan { blanked, tags, .. } = Prescan::new(&Source::span("", closed));
    let tagged = tags::apply(&blanked, &tags);
    let pairs = Grammar::parse(top, &tagged).ok()?.flatten();
    Some(pairs.map(|pair| (pair.as_rule(), pair.as_span().start())).collect())
}

impl Context<'_> {
    /// What comes of putting `text` in the place of the bytes in `range`.
    pub fn try_change(&self, range: Range<usize>, text: &str) -> Outcome {
        let (Some(whole), Some(line)) = (self.0.first(), self.0.get(1).or(self.0.first())) else {
            return Outcome::Stuck;
        };
        let (all, start) = (whole.text.source.text(), line.start());
        let end = (start + line.as_str().len()).max(range.end);
        if end - start > LONGEST_DECLARATION || range.start < start {
            return Outcome::Stuck;
        }
        let Some((before, after)) = all.get(start..range.start).zip(all.get(range.end..end)) else {
            return Outcome::Stuck;
        };
        let changed = [before, text, after].concat();
        let Prescan { blanked, tags, .. } = Prescan::new(&Source::span("", &changed));
        let tagged = tags::apply(&blanked, &tags);
        let Ok(pairs) = Grammar::parse(whole.rule(), &tagged) else { return Outcome::Stuck };

        let first = self.line().map_or(start, |line| line.start()).min(range.start) - start;
        let rest = blanked.get(range.start - start + text.len()..).unwrap_or_default();
        let next = blanked.len() - rest.trim_start_matches(' ').len();
        let last = blanked.len() - rest.len() + rest.find(['\n', ';', '{']).unwrap_or(rest.len());
        let marks = pairs.flatten().filter(|pair| is_mark(pair.as_rule())).map(|pair| pair.as_span().start());
        match marks.filter(|at| (first..=last).contains(at)).min() {
            None => Outcome::Whole,
            Some(at) if at > next => Outcome::Further,
            Some(_) => Outcome::Stuck,
        }
    }
}
