//! Gives the changes to one line of a file that the grammar accepts.

use std::ops::Range;

use super::declared::Declared;
use super::explain::is_mark;
use super::grammar::Rule;
use super::phrases::{DECLARATIONS, TWO_READINGS};
use super::prescan::Prescan;
use super::template::{Statement, tokens};
use super::trial::{headings, read_inside};
use super::variants::{Line, Understood};
use crate::diagnostic::{Argument, Diagnostic, Source, Span, edited, is_word_part};
use crate::words::{self, Home};

/// A line that has a mistake.
pub struct WrongLine {
    /// Its code, without indentation or comment.
    pub span: Span,
    /// The offset of the mistake in it.
    at: usize,
    /// The headings of the blocks that it is in, which are all that the grammar needs to read it.
    lead: String,
    /// The one change to try, where that is plain from the lines around it.
    change: Option<String>,
}

/// The code of the line that holds the offset `at`.
fn code_around(blanked: &str, at: usize) -> Option<Range<usize>> {
    let start = blanked.get(..at)?.rfind('\n').map_or(0, |end| end + 1);
    let line = blanked[start..].split('\n').next()?;
    Some(start + line.len() - line.trim_start().len()..start + line.trim_end().len())
        .filter(|code| !code.is_empty())
}

impl WrongLine {
    /// The line of `place`. With it come the one above, if that runs on into it or should open a block, and both
    /// as one, if they should be.
    pub fn around(place: &Span) -> Vec<Self> {
        let file = place.in_source(0..place.source().text.len());
        let (blanked, at) = (Prescan::new(&file).blanked, place.range().start);
        let line = |code: Range<usize>, at: usize| Self {
            lead: headings(&blanked[..code.start]),
            at: at.saturating_sub(code.start),
            span: file.part(code),
            change: None,
        };
        let Some(mut own) = code_around(&blanked, at) else { return Vec::new() };
        // The prescan blanks a brace that closes nothing.
        if let Some(after) = file.text()[own.end..].trim_start_matches(' ').strip_prefix('}') {
            own.end = file.text().len() - after.len();
        }
        let mut lines = vec![line(own.clone(), at)];
        if let Some(above) = code_around(&blanked, blanked[..own.start].trim_end().len())
            .filter(|above| above.end <= own.start)
        {
            let first = blanked[own.clone()].split(' ').next().unwrap_or_default();
            let goes_on = words::inner_keywords().chain(["+", "-", "*", "/", "->"]).any(|word| word == first);
            if blanked[above.clone()].ends_with(',') {
                lines.push(line(above.clone(), above.end));
            } else if goes_on && file.text()[above.end..own.start].trim().is_empty() {
                let joined = format!("{} {}", &file.text()[above.clone()], &file.text()[own.clone()]);
                lines.push(Self { change: Some(joined), ..line(above.start..own.end, at) });
            }
            let indent = |code: &Range<usize>| code.start - blanked[..code.start].trim_end_matches(' ').len();
            if indent(&own) > indent(&above) && !blanked[above.clone()].ends_with('{') {
                let opening = format!("{} {{", &file.text()[above.clone()]);
                lines.push(Self { change: Some(opening), ..line(above.clone(), above.end) });
            }
        }
        // A `#` that is left in the code is a cell of a drawing, and a change could make a comment of it.
        lines.retain(|line| !blanked[line.span.range()].contains('#'));
        lines
    }

    /// The line whose block the `}` at `place` ends, going by the indentation, if that line opens none.
    pub fn unopened(place: &Span) -> Option<Self> {
        let file = place.in_source(0..place.source().text.len());
        let (blanked, indent) = (Prescan::new(&file).blanked, place.column() - 1);
        let before = blanked.get(..place.range().start).filter(|_| place.text() == "}")?;
        let mut lines = before
            .trim_end_matches(' ')
            .strip_suffix('\n')?
            .rsplit('\n')
            .filter(|line| !line.trim().is_empty());
        let is_inside = |line: &&str| line.len() - line.trim_start().len() > indent;
        lines.next().filter(is_inside)?;
        let heading = lines.find(|line| !is_inside(line)).filter(|line| !line.trim_end().ends_with('{'))?;
        let code = code_around(&blanked, heading.as_ptr().addr() - blanked.as_ptr().addr())?;
        let (lead, span) = (headings(&blanked[..code.start]), file.part(code));
        Some(Self { at: span.text().len(), lead, change: Some(format!("{} {{", span.text())), span })
    }

    /// The line of `place`, and its code in `text`, if that is the file with no other change.
    pub fn changed<'a>(place: &Span, text: &'a str) -> Option<(Self, &'a str)> {
        let line = Self::around(place).into_iter().next()?;
        // A change can make code of what was a comment, so only the new text shows where the code ends.
        let new = code_around(&Prescan::new(&Source::span("", text)).blanked, line.span.range().start)?;
        let old = place.source().text.strip_prefix(&text[..new.start])?.strip_suffix(&text[new.end..])?;
        let span = place.in_source(new.start..new.start + old.len());
        (!old.contains('\n')).then(|| (Self { span, ..line }, &text[new]))
    }

    /// If `new` only adds a word for which another is as likely: the line with that other, and an error that names both.
    pub fn rival(&self, new: &str) -> Option<(String, Diagnostic)> {
        let old = self.span.text();
        let (theirs, ours) = (tokens(old), tokens(new));
        let differs = |(a, b): &(&Range<usize>, &Range<usize>)| old[(*a).clone()] != new[(*b).clone()];
        let (next, added) = theirs.iter().zip(&ours).find(differs)?;
        (new[added.end..].trim_start() == &old[next.start..]).then_some(())?;
        let (words, help): (&[&str], _) = match &new[added.clone()] {
            "=" => (&["=", "+=", "-=", "*="], msg!("habit-which-change-help")),
            "if" => (&["if", "while"], msg!("habit-if-or-while-help")),
            _ => return None,
        };
        let (next, all) = (self.span.part(next.clone()), words.iter().map(|word| format!("`{word}`")));
        let error = error!("habit-missing-before", wanted = Argument::either(all), next = next.text());
        Some((edited(new, added.clone(), words[1]), error.at(&next).help(help)))
    }

    /// An error that shows where `new` differs from the line.
    pub fn difference(&self, new: &str) -> Diagnostic {
        let old = self.span.text();
        let (theirs, ours) = (tokens(old), tokens(new));
        let is_same = |(a, b): &(&Range<usize>, &Range<usize>)| old[(*a).clone()] == new[(*b).clone()];
        // One sign can stand for another all along the line.
        let changes: Vec<_> = theirs.iter().zip(&ours).filter(|pair| !is_same(pair)).collect();
        if let [(first, meant), _, ..] = changes[..]
            && let (sign, meant) = (&old[first.clone()], &new[meant.clone()])
            && theirs.len() == ours.len()
            && changes.iter().all(|&(a, b)| (&old[a.clone()], &new[b.clone()]) == (sign, meant))
        {
            return error!("syntax-habit", theirs = sign, ours = meant).at(&self.span.part(first.clone()));
        }
        let head = theirs.iter().zip(&ours).take_while(is_same).count();
        let tail = theirs[head..].iter().rev().zip(ours[head..].iter().rev()).take_while(is_same).count();
        let changed = |all: &[Range<usize>]| {
            let changed = &all[head..all.len() - tail];
            Some(changed.first()?.start..changed.last()?.end)
        };
        let last =
            theirs.get(head.saturating_sub(1)).map_or(self.span.clone(), |at| self.span.part(at.clone()));
        let is_cut = |part: &str| {
            part.contains(' ')
                && (part.starts_with([',', '=', ':', ')']) || part.ends_with([',', '=', ':', '(']))
                || part.len() > 1 && part.matches('(').count() != part.matches(')').count()
        };
        match (changed(&theirs).map(|at| self.span.part(at)), changed(&ours).map(|at| &new[at])) {
            (Some(theirs), Some(ours))
                if theirs == self.span || [theirs.text(), ours].into_iter().any(is_cut) =>
            {
                error!("habit-other-form").at(&theirs)
            }
            (Some(theirs), Some(ours)) => {
                error!("syntax-habit", theirs = theirs.text(), ours = ours).at(&theirs)
            }
            (Some(theirs), None) => error!("habit-needless-word", word = theirs.text()).at(&theirs),
            (None, Some(ours)) if head == 0 => error!("habit-first-word", word = ours).at(&last),
            (None, Some(ours)) => {
                error!("syntax-missing", wanted = format!("`{ours}`"), last = last.text()).at(&last)
            }
            (None, None) if old.contains('\n') => error!("habit-broken-line").at(&self.span),
            (None, None) => error!("habit-other-form").at(&self.span),
        }
    }

    /// What it may have been meant to be, in sorts of change of which the likeliest comes first.
    pub fn variants(&self, understood: Understood) -> impl Iterator<Item = Vec<String>> {
        let is_in_test =
            self.lead.starts_with("test ") || self.span.part(0..self.at).text().starts_with("test \"");
        let sorts = match &self.change {
            Some(change) => Some(vec![vec![change.clone()]]),
            None => Declared::with(&self.file(), |declared| {
                Line::new(self.span.text(), self.at, is_in_test)
                    .map(|line| line.variants(understood, declared))
            }),
        };
        let (sorts, lone) = (sorts.filter(|_| !self.is_in_unused_define()), self.lone_first_word());
        // Any word can be made a new property, and that explains nothing.
        let declares = move |line: &str| lone.is_some_and(|word| line.starts_with(&format!("{word} = ")));
        let kept = move |sort: Vec<String>| {
            sort.into_iter()
                .filter(|line| !declares(line) && !self.hides_keyword(line) && self.reads(line))
                .filter(|line| understood == Understood::No || !self.renames_to_keyword(line))
                .collect()
        };
        sorts.into_iter().flatten().map(kept)
    }

    /// Whether `line` makes a name of the keyword that this one starts with, as `global param = 5` does.
    fn hides_keyword(&self, line: &str) -> bool {
        let first = self.span.text().split(|c| !is_word_part(c)).next().unwrap_or_default();
        let before = line.strip_suffix(self.span.text()).unwrap_or_default();
        Home::File.word(first).is_some() && ["global ", "measure ", "define "].contains(&before)
    }

    /// Whether `line` declares a keyword in the place of the name that this one declares.
    fn renames_to_keyword(&self, line: &str) -> bool {
        let (mut old, mut new) = (self.span.text().split(' '), line.split(' '));
        let declares =
            |word: &str| ["agent", "param", "global", "field", "measure", "define", "let"].contains(&word);
        let is_keyword = |name: &str| words::inner_keywords().any(|keyword| keyword == name);
        old.next().zip(new.next()).is_some_and(|(old, new)| old == new && declares(old))
            && old.next().zip(new.next()).is_some_and(|(old, new)| old != new && is_keyword(new))
    }

    /// The pairs of lines that it can be read as, where nothing tells which is meant.
    pub fn two_readings(&self) -> Vec<[String; 2]> {
        let (text, declared) = (self.span.text(), Declared::default());
        let Some(statement) = Statement::new(text, &declared) else { return Vec::new() };
        // A range of states compiles, but nobody means one.
        let is_of_states = |line: &String| {
            Declared::with(&self.file(), |declared| {
                declared.states.iter().any(|state| line.contains(&format!(" {state}..")))
            })
        };
        let both = |&(pattern, readings): &(&'static str, [&'static str; 2])| {
            let [first, second] = readings.map(|meant| {
                let (range, ours) = statement.rewritings(pattern, meant).next()?;
                Some(edited(text, range, &ours)).filter(|line| self.reads(line))
            });
            Some([first?, second?]).filter(|lines| !lines.iter().any(is_of_states))
        };
        TWO_READINGS.iter().filter_map(both).collect()
    }

    fn file(&self) -> Span {
        self.span.in_source(0..self.span.source().text.len())
    }

    /// Its first word, if that is given no value here, and means nothing elsewhere.
    fn lone_first_word(&self) -> Option<&str> {
        let word = self.span.text().split(|c| !is_word_part(c)).next()?;
        let is_given = self.span.text()[word.len()..].trim_start().starts_with("= ");
        (!word.is_empty()
            && !is_given
            && words::built_in(word).is_none()
            && places_of(word, &self.file()).len() == 1)
            .then_some(word)
    }

    /// Such a block is never compiled, so any change to it would pass.
    fn is_in_unused_define(&self) -> bool {
        let before = [self.lead.as_str(), self.span.part(0..self.at).text()].concat();
        let heading = before.strip_prefix("define ").filter(|rest| rest.contains('{'));
        let name = heading.and_then(|rest| rest.split(|c| !is_word_part(c)).next());
        name.is_some_and(|name| places_of(name, &self.file()).len() == 1)
    }

    /// Other ways to declare the names that it uses: each line, and what it would become.
    pub fn other_declarations(&self) -> Vec<(Span, String)> {
        let file = self.file();
        let (blanked, declared, mut found) = (Prescan::new(&file).blanked, Declared::default(), Vec::new());
        let mut used: Vec<_> = self.span.text().split(|c| !is_word_part(c)).collect();
        for (at, _) in blanked.match_indices(" = ") {
            let name = blanked[..at].rsplit(|c| !is_word_part(c)).next().filter(|name| !name.is_empty());
            let Some(code) =
                code_around(&blanked, at).filter(|_| name.is_some_and(|name| used.contains(&name)))
            else {
                continue;
            };
            // Only the first value that a name is given can be its declaration.
            used.retain(|other| Some(*other) != name);
            let line = file.part(code);
            let Some(statement) = Statement::new(line.text(), &declared).filter(|_| line != self.span) else {
                continue;
            };
            for (range, ours) in
                DECLARATIONS.iter().flat_map(|(pattern, meant)| statement.rewritings(pattern, meant))
            {
                found.push((line.clone(), edited(line.text(), range, &ours)));
            }
        }
        found
    }

    /// Whether the grammar reads `line` in its place.
    fn reads(&self, line: &str) -> bool {
        // In a test nearly anything reads as a lone expression, which checks nothing. And nobody means `et` as a name.
        let text = [&self.lead, line].concat();
        let joins = |at: usize| {
            let word = text.get(at..).and_then(|rest| rest.split(|c| !is_word_part(c)).next());
            word.is_some_and(|word| ["and", "or", "et", "ou"].contains(&word))
        };
        let is_wrong = |&(rule, at): &(Rule, usize)| {
            is_mark(rule)
                || at >= self.lead.len() && (rule == Rule::evaluate || rule == Rule::name && joins(at))
        };
        read_inside(Rule::file, &text).is_some_and(|parts| !parts.iter().any(is_wrong))
    }
}

/// Where `word` stands in the code of `file`, so not in a comment or a text.
pub fn places_of(word: &str, file: &Span) -> Vec<Span> {
    let blanked = Prescan::new(file).blanked;
    let words = blanked.split(|c| !is_word_part(c)).filter(|other| *other == word);
    let start = |found: &str| found.as_ptr().addr() - blanked.as_ptr().addr();
    words.map(|found| file.part(start(found)..start(found) + word.len())).collect()
}
