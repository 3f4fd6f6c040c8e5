//! Checks what an error suggests by applying it, and looks for a change that works where it has none.
//!
//! A change is judged by reading and compiling the whole changed file. If that mends other errors too, they only
//! followed from this one, and are left out.

use std::ops::Range;

use super::Compiler;
use super::declarations::Declarations;
use super::files::NoFiles;
use super::undeclared::unknown_name;
use super::{in_tests, warnings};
use crate::diagnostic::{Diagnostic, Source, Span, edited, is_word_part};
use crate::limits::Limits;
use crate::syntax::{self, Understood, WrongLine};

/// The errors of a longer file are left as they are. In bytes.
const LONGEST_FILE: usize = 30_000;
/// What all the trials of a file may come to, in bytes read and expressions expanded.
const MOST_WORK: usize = 300_000;
/// Only the first errors are looked at, so that an editor stays quick.
const MOST_ERRORS: usize = 3;
/// The most fixes that are applied in a row to one line.
const LONGEST_CHAIN: usize = 5;

/// The errors that a known word gets in a place that is not its own.
#[rustfmt::skip]
const MISPLACED_WORDS: &[&str] = &[
    "name-wrong-sort", "compile-wrong-type", "compile-kind-as-value", "compile-not-picked", "compile-no-colour",
    "compile-others-property", "habit-no-such-word", "name-argument-agent",
];

/// What reading and compiling a text finds.
struct Verdict {
    errors: Vec<Diagnostic>,
    is_grammatical: bool,
}

/// `errors` with their suggestions checked. Those that the text of their file does not give by itself stay as they are.
pub fn check_suggestions(mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let Some(mut trials) = errors.iter().find_map(Diagnostic::span).and_then(Trials::new) else {
        return errors;
    };
    // An error that only the trial finds shows that the text needs something from outside it.
    let is_real = |found: &Diagnostic| errors.iter().any(|error| error.message() == found.message());
    if trials.before.is_grammatical && !trials.before.errors.iter().all(is_real) {
        return errors;
    }
    let own: Vec<_> = (0..errors.len()).filter(|&at| trials.finds(&errors[at])).take(MOST_ERRORS).collect();
    for index in own {
        let (error, mends_all) = trials.review(&errors[index]);
        if mends_all {
            let others =
                errors.into_iter().filter(|other| trials.before.is_grammatical && !trials.finds(other));
            let mut left: Vec<_> = others.chain([error]).collect();
            left.sort_by_key(|error| error.span().map(|span| span.range().start));
            return left;
        }
        errors[index] = error;
    }
    errors
}

struct Trials {
    file: Span,
    before: Verdict,
    work_left: usize,
}

/// Whether `error` only says where the grammar stopped.
fn is_unexplained(error: &Diagnostic) -> bool {
    ["syntax-expected", "syntax-unexpected", "syntax-open-bracket"].contains(&error.message().key())
}

/// `error`, with what will be wrong `next` on its line, so that its fix is not taken for the whole answer.
fn with_sequel(error: &Diagnostic, next: &Diagnostic) -> Diagnostic {
    let error = error.clone().help(msg!("habit-sequel-help", mistake = next.message().clone()));
    next.advice().iter().take(1).cloned().fold(error, Diagnostic::help)
}

impl Trials {
    fn new(place: &Span) -> Option<Self> {
        let file = place.in_source(0..place.source().text.len());
        let before = Verdict { errors: Vec::new(), is_grammatical: true };
        let mut trials = Self { file: file.clone(), before, work_left: MOST_WORK };
        trials.before =
            trials.judge(Some(file.text()).filter(|text| text.len() <= LONGEST_FILE)?.to_owned(), 0..0)?;
        Some(trials)
    }

    /// `None` once the work is spent. No other file is read, and what names one is taken to be right.
    /// Of the tests, only the statements at the place of the `change` are compiled.
    fn judge(&mut self, text: String, change: Range<usize>) -> Option<Verdict> {
        self.work_left = self.work_left.checked_sub(text.len())?;
        let declarations = match syntax::parse_file(&Source::span("", text)) {
            Ok(declarations) => declarations,
            Err(errors) => return Some(Verdict { errors, is_grammatical: false }),
        };
        let (mut files, limits, all) = (NoFiles, Limits::default(), Vec::from_iter(&declarations));
        let mut compiler = Compiler { builds_tables: false, ..Compiler::new(&mut files, &limits) };
        let file = Declarations::new(&all, &mut compiler.findings);
        compiler.model("", &file);
        self.work_left = self.work_left.saturating_sub(compiler.findings.expanded);
        let mut errors = super::tidied(compiler.findings.errors, &all);
        if errors.is_empty() {
            errors = in_tests::errors_at(&all, &change);
        }
        errors.retain(|error| error.message().key() != "compile-no-files");
        Some(Verdict { errors, is_grammatical: true })
    }

    fn finds(&self, error: &Diagnostic) -> bool {
        let place = error.span().filter(|span| span.same_source(&self.file)).map(Span::range);
        let is_same =
            |found: &Diagnostic| found.message() == error.message() && found.span().map(Span::range) == place;
        place.is_some() && self.before.errors.iter().any(is_same)
    }

    /// Whether a change mends `error` and adds no other; if so, whether it mends them all.
    fn mends(&mut self, error: &Diagnostic, place: &Span, new: &str) -> Option<bool> {
        let start = place.range().start;
        let after =
            self.judge(edited(self.file.text(), place.range(), new), start..start + new.len().max(1))?;
        let was_there = |left: &Diagnostic| {
            left.message() != error.message()
                && self.before.errors.iter().any(|old| old.message() == left.message())
        };
        (after.is_grammatical && after.errors.iter().all(was_there)).then_some(after.errors.is_empty())
    }

    /// The error to show, and whether following it mends the whole file.
    fn review(&mut self, error: &Diagnostic) -> (Diagnostic, bool) {
        // Removing a brace can make a file compile, when it was its partner that was missing.
        let unopened = Vec::from_iter(error.span().and_then(WrongLine::unopened));
        let elsewhere = self.slip_behind(error).or_else(|| self.misspelt_declaration(error));
        if let Some(found) =
            elsewhere.or_else(|| self.search_in(unopened, error)).or_else(|| self.two_readings(error))
        {
            return found;
        }
        let fix = error.replacements().next();
        if let Some(mends_all) = fix.as_ref().and_then(|(place, new)| self.mends(error, place, new)) {
            let better = if mends_all {
                None
            } else {
                self.search(error).filter(|(_, mends_all)| *mends_all).or_else(|| self.misdeclared(error))
            };
            return better.unwrap_or_else(|| (error.clone(), mends_all));
        }
        self.search(error)
            .or_else(|| self.misdeclared(error))
            .or_else(|| self.follow(error))
            .unwrap_or_else(|| (error.clone(), false))
    }

    /// What to say of `error`, when `new` in the place of `line` mends it.
    fn offering(&self, error: &Diagnostic, line: &WrongLine, new: &str) -> Diagnostic {
        // The compiler's reason still holds, but not a wrong guess, nor what the grammar expected.
        let holds = self.before.is_grammatical && error.replacements().next().is_none();
        let error = if holds { error.clone().without_advice() } else { line.difference(new) };
        error.help(msg!("common-did-you-mean", name = new)).fix(&line.span, new)
    }

    /// Offers both readings of a line that has two.
    fn two_readings(&mut self, error: &Diagnostic) -> Option<(Diagnostic, bool)> {
        let line = WrongLine::around(error.span()?).into_iter().next()?;
        line.two_readings().into_iter().find_map(|[first, second]| {
            let mends_all =
                self.mends(error, &line.span, &first)? & self.mends(error, &line.span, &second)?;
            let help = msg!("habit-either-help", first = &first, second = &second);
            let said = error!("habit-two-readings").at(&line.span).help(help);
            Some((said.fix(&line.span, first).fix(&line.span, second), mends_all))
        })
    }

    /// A slip that is only a warning by itself can be the cause of an error: `world 20 * 20`, in a file that needs a grid.
    fn slip_behind(&mut self, error: &Diagnostic) -> Option<(Diagnostic, bool)> {
        let declarations = self.before.is_grammatical.then(|| syntax::parse_file(&self.file).ok())??;
        let slip = declarations.iter().find_map(warnings::misread_declaration)?;
        let (sides, new) = slip.replacements().next()?;
        let mends_all = self.mends(error, &sides, &new)?;
        Some((slip.into_error().label(error.span()?, error.message().clone()), mends_all))
    }

    /// A name that is written one way where it is declared, and another way at all of its uses.
    fn misspelt_declaration(&mut self, error: &Diagnostic) -> Option<(Diagnostic, bool)> {
        let (used, declared) = error.respelling().filter(|_| unknown_name(error).is_some())?;
        let [declaration] = &syntax::places_of(declared, &self.file)[..] else { return None };
        (syntax::places_of(used, &self.file).len() > 1).then_some(())?;
        let mends_all = self.mends(error, declaration, used)?;
        let said = error!("name-spelt-twice", declared = declared, used = used).at(declaration);
        let said = said.label(error.span()?, msg!("compile-used-here")).fix(declaration, used);
        Some((said.help(msg!("name-spelt-twice-help", used = used)), mends_all))
    }

    /// A declaration that gives a name the wrong sort for all its uses: `sick = 0`, and then `if sick`.
    fn misdeclared(&mut self, error: &Diagnostic) -> Option<(Diagnostic, bool)> {
        let used = error.span().filter(|_| self.before.is_grammatical)?;
        let mut others = WrongLine::around(used).first()?.other_declarations().into_iter();
        let (line, new) = others.find(|(line, new)| self.mends(error, line, new) == Some(true))?;
        // With only one use against it, that use may as well be what is wrong.
        let said = if self.before.errors.len() == 1 && error.replacements().next().is_none() {
            error.clone().label(&line, msg!("name-or-write-here", ours = &new))
        } else {
            let said = error!("name-misdeclared").at(&line).label(used, error.message().clone());
            said.help(msg!("common-did-you-mean", name = &new))
        };
        Some((said.fix(&line, new), true))
    }

    /// A small change to the line that mends it, if no other of its sort does.
    fn search(&mut self, error: &Diagnostic) -> Option<(Diagnostic, bool)> {
        // Any change to a drawing gives another drawing.
        let place = error.span().filter(|_| error.message().key() != "syntax-not-a-cell")?;
        self.search_in(WrongLine::around(place), error)
    }

    /// An error that has its own explanation must not lose it to a word that is dropped or moved.
    fn understood(&self, error: &Diagnostic) -> Understood {
        let key = error.message().key();
        let is_of_word = unknown_name(error).is_some() || MISPLACED_WORDS.contains(&key);
        match self.before.is_grammatical {
            false => Understood::No,
            true if is_of_word || error.advice().is_empty() => Understood::Grammar,
            true => Understood::Meaning,
        }
    }

    fn search_in(&mut self, lines: Vec<WrongLine>, error: &Diagnostic) -> Option<(Diagnostic, bool)> {
        for line in lines {
            for sort in line.variants(self.understood(error)) {
                let tried = sort.iter().filter_map(|new| Some((new, self.mends(error, &line.span, new)?)));
                let mut good: Vec<_> = tried.collect();
                let best = good.iter().any(|&(_, mends_all)| mends_all);
                good.retain(|&(_, mends_all)| mends_all == best);
                match good[..] {
                    [] => {}
                    [(new, mends_all)] => {
                        let rival = line.rival(new);
                        let rival = rival.filter(|(other, _)| self.mends(error, &line.span, other).is_some());
                        let said = rival.map_or_else(|| self.offering(error, &line, new), |(_, both)| both);
                        return Some((said, mends_all));
                    }
                    _ => return None,
                }
            }
        }
        None
    }

    /// Applies the fix of `error`, and then those of the errors that it leaves on its line, as its reader would.
    /// A suggestion that leads to a dead end is withdrawn.
    fn follow(&mut self, error: &Diagnostic) -> Option<(Diagnostic, bool)> {
        let (first, (mut place, mut new)) = (error.span()?, error.replacements().next()?);
        let (offered, mut is_undone) = (new.clone(), false);
        for _ in 0..LONGEST_CHAIN {
            let text = edited(&place.source().text, place.range(), &new);
            let written = place.range().start..place.range().start + new.len();
            let after = self.judge(text.clone(), written.start..written.end + 1)?;
            let on_line =
                after.errors.iter().find(|next| next.span().is_some_and(|at| at.line() == first.line()));
            let Some(next) = on_line else {
                // A name that is glued to the word beside it is lost to its uses.
                let was_written = |name: &str| place.text().split(' ').any(|word| word == name);
                if after.errors.iter().filter_map(unknown_name).any(was_written) {
                    return Some((error.without_guess(), false));
                }
                let (old, line) = WrongLine::changed(first, &text).filter(|_| after.errors.is_empty())?;
                let whole = || error.clone().help(msg!("habit-whole-line-help", line = line));
                return Some((if is_undone { self.offering(error, &old, line) } else { whole() }, true));
            };
            let at = next.span()?.range();
            let is_inside = at.start < written.end && written.start < at.end;
            let is_next = text.get(written.end..at.start).is_some_and(|gap| !gap.contains(is_word_part));
            is_undone |= is_inside || next.span()?.text() == offered.trim();
            match next.replacements().next() {
                Some(fix) => (place, new) = fix,
                // A keyword with one letter wrong is that keyword, whatever else is wrong with its statement.
                None if !is_undone && error.message().key() == "syntax-unknown" && error.is_likely_typo() => {
                    return Some((with_sequel(error, next), false));
                }
                None if is_undone || is_next && unknown_name(next).is_none() || is_unexplained(next) => {
                    return Some((error.without_guess(), false));
                }
                None => return Some((with_sequel(error, next), false)),
            }
        }
        None
    }
}
