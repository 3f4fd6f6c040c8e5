//! Golly's `.rule` files, and the older `.table` and `.tree`, which are one section of them.

mod table;
#[cfg(test)]
mod tests;
mod tree;
mod write;

pub use write::write;

use super::notation::{self, Spelled};
use super::scan::{self, Scan};
use crate::colour::{self, Rgb};
use crate::diagnostic::{Result, Span};
use crate::limits::{Limits, MAX_RULE_FILE, byte_size};
use crate::rule::Definition;

/// The endings under which a rule's file is looked for.
pub const ENDINGS: [&str; 4] = [".rule", ".rule.txt", ".table", ".tree"];
pub(super) const MARK: &str = "@RULE";
/// How the name ends of a rule that only lends its colours to others.
pub(super) const SHARED: &str = "-shared";

/// A cell rule with its looks.
#[derive(Clone, Debug)]
pub struct GollyRule {
    pub name: String,
    pub definition: Definition,
    /// The colour of each state, where the file gives one.
    pub colours: Vec<Option<Rgb>>,
    /// The name of each state, where the file gives one. Names are free text, and no two are the same.
    pub names: Vec<Option<String>>,
}

impl GollyRule {
    /// For a rule such as `Worm-1` that has no colours, the rule that may have them: `Worm-shared`.
    pub fn colour_source(&self) -> Option<String> {
        let (family, _) = self.name.rsplit_once('-').filter(|_| self.colours.iter().all(Option::is_none))?;
        Some(format!("{family}{SHARED}"))
    }

    /// Takes the colours in the text of another rule's file.
    pub fn take_colours(&mut self, text: &str) {
        self.colours = read_colours(section(text, "@COLORS"), self.definition.states);
    }
}

pub(super) fn is_one(text: &str) -> bool {
    statements(text).next().is_some_and(opens_rule)
}

/// A pattern file's text up to its first rule, and the text of each rule.
pub(super) fn split_rules(text: &str) -> (&str, Vec<&str>) {
    let opens_line = |at: usize| text[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    let marks = memchr::memchr_iter(b'@', text.as_bytes());
    let starts: Vec<_> =
        marks.filter(|&at| text[at..].starts_with(MARK) && opens_line(at)).chain([text.len()]).collect();
    (&text[..starts[0]], starts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect())
}

/// The name of the rule in `text`, if it has a table or a tree, and not only colours.
pub(super) fn defined_name(text: &str) -> Option<&str> {
    let name = scan::after(statements(text).next()?, MARK)?.split_whitespace().next()?;
    sections(text).any(|(heading, _)| matches!(heading, "@TABLE" | "@TREE")).then_some(name)
}

/// Whether `text` only gives colours or icons to a rule that is defined elsewhere.
pub(super) fn is_only_looks(text: &str) -> bool {
    statements(text).next().is_some_and(|line| line.starts_with(MARK)) && defined_name(text).is_none()
}

/// Whether a file whose first statement is `line` is one of these.
pub(super) fn opens_rule(line: &str) -> bool {
    scan::after(line, MARK).is_some() || table::is_setting(line) || tree::is_setting(line)
}

pub(super) fn read(file: &Span, limits: &Limits) -> Result<GollyRule> {
    let text = file.text();
    if text.len() as u64 > MAX_RULE_FILE {
        let limit = byte_size(MAX_RULE_FILE.into());
        return Err(error!("formats-rule-too-big", file = &file.source().name, limit = limit));
    }
    let opening = statements(text).next().unwrap_or(text);
    let title = scan::after(opening, MARK).map(str::trim);
    let body = sections(text).find_map(|(heading, body)| match heading {
        "@TABLE" => Some(table::read(file, body, limits)),
        "@TREE" => Some(tree::read(file, body, limits)),
        _ => None,
    });
    let definition = match (body, title) {
        (Some(definition), _) => definition?,
        (None, None) if tree::is_setting(opening) => tree::read(file, text, limits)?,
        (None, None) => table::read(file, text, limits)?,
        // A file such as `B3_S23.rule` only gives colours to the rule string in its name.
        (None, Some(title)) => {
            match notation::parse_as_golly(&file.of(title), 2).map(|notation| notation.rule) {
                Ok(Spelled::Definition(definition)) => definition,
                _ => return Err(error!("golly-no-rule").at(&file.of(opening))),
            }
        }
    };
    let file_name = file.source().name.rsplit(['/', '\\']).next().unwrap_or_default();
    let name = title.and_then(|title| title.split_whitespace().next()).or(file_name.split('.').next());
    Ok(GollyRule {
        name: name.unwrap_or_default().to_owned(),
        colours: read_colours(section(text, "@COLORS"), definition.states),
        names: read_names(section(text, "@NAMES"), definition.states),
        definition,
    })
}

/// The lines that hold anything, without their comments.
fn statements(text: &str) -> impl Iterator<Item = &str> {
    scan::lines(text)
        .filter_map(|line| line.split('#').next())
        .map(str::trim_end)
        .filter(|line| !line.is_empty())
}

/// Each section's heading, such as `@TABLE`, and the text under it.
fn sections(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut headings = statements(text).filter(|line| line.starts_with('@')).peekable();
    std::iter::from_fn(move || {
        let heading = headings.next()?;
        let rest = &scan::from(text, heading)[heading.len()..];
        let following = headings.peek().map_or(0, |next| scan::from(text, next).len());
        Some((heading, &rest[..rest.len() - following]))
    })
}

/// The text under the first heading that is `wanted`.
fn section<'a>(text: &'a str, wanted: &str) -> &'a str {
    sections(text).find(|&(heading, _)| heading == wanted).map_or("", |(_, body)| body)
}

/// As in Golly, a line that is no colour, or is for a state the rule lacks, is skipped.
fn read_colours(section: &str, states: usize) -> Vec<Option<Rgb>> {
    let (mut colours, mut gradient) = (vec![None; states], None);
    for line in statements(section) {
        let numbers: Vec<u8> =
            line.split_whitespace().map_while(|word| word.parse::<u8>().ok()).take(6).collect();
        match numbers[..] {
            [a, b, c, d, e, f] => {
                gradient = Some(([a, b, c], [d, e, f]));
                colours[1..].fill(None);
            }
            [state, red, green, blue, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }
    for (step, colour) in colours[1..].iter_mut().enumerate() {
        let share = step as f64 / (states - 2).max(1) as f64;
        *colour = colour.or(gradient.map(|(from, to)| colour::blend(from, to, share)));
    }
    colours
}

fn read_names(section: &str, states: usize) -> Vec<Option<String>> {
    let mut names: Vec<Option<String>> = vec![None; states];
    for (state, name) in statements(section).map(scan::split_digits) {
        let (state, name) = (state.parse().unwrap_or(states), name.trim());
        // A name that is a number, or is taken, would stand for two states in a report.
        let is_free = || name.parse::<u8>().is_err() && !names.iter().flatten().any(|taken| taken == name);
        if state < states && names[state].is_none() && !name.is_empty() && is_free() {
            names[state] = Some(name.to_owned());
        }
    }
    names
}
