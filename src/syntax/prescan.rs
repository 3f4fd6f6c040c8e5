//! The first look at a text: matches its brackets, and blanks what the grammar need not read.
//!
//! Comments, the insides of strings, rhai code and line ends inside round or square brackets all become spaces, byte
//! for byte, so that offsets still point into the source.

use std::ops::Range;

use super::{MOST_ERRORS, rhai_code, tags, unclosed};
use crate::diagnostic::{Diagnostic, Span, is_word_part};
use crate::limits::MAX_NESTING;

/// A word costs a few hundred bytes in the trees, so this bounds their memory. It is a full file of table rows.
const MOST_WORDS: usize = 2_500_000;

pub struct Prescan {
    /// The text for the grammar. Its braces match.
    pub blanked: String,
    /// The offset and the tag of each word that has one.
    pub tags: Vec<(usize, u8)>,
    pub errors: Vec<Diagnostic>,
    /// A brace closes nothing, so the statements before it may have been read in the wrong block.
    pub has_stray_brace: bool,
    pub is_incomplete: bool,
}

/// A bracket that is not closed yet.
struct Opening {
    at: usize,
    /// Round or square.
    round: bool,
    drawing: bool,
    /// The indentation of the line that the bracket is on.
    indent: usize,
    /// How many line ends were waiting when it opened.
    line_ends: usize,
}

struct Scanner<'a> {
    source: &'a Span,
    text: &'a str,
    blanked: Vec<u8>,
    tags: Vec<(usize, u8)>,
    /// The names of the functions that the text declares anew.
    hidden: Vec<&'a str>,
    errors: Vec<Diagnostic>,
    at: usize,
    open: Vec<Opening>,
    /// Line ends that vanish if the round bracket around them is ever closed.
    line_ends: Vec<usize>,
    line_start: usize,
    indent: usize,
    /// Where the outermost statement began.
    declaration_start: usize,
    /// The first word of the statement, which outlives its line because `{` may start the next.
    keyword: &'a str,
    /// The last word or sign.
    last: &'a str,
    /// Where `last` starts, and the word or sign before it.
    last_start: usize,
    before_last: &'a str,
    words_in_statement: usize,
    words: usize,
    is_pattern: bool,
    /// The first brace whose partner is indented less than it: the likely one, if one is not closed.
    suspect: Option<usize>,
    /// The first `}` that closes a block earlier than the indentation says: the likely one, if one closes nothing.
    early_close: Option<usize>,
    /// The offset of a `}` that is taken to be one too many.
    extra: Option<usize>,
    has_stray_brace: bool,
    /// The text ends inside rhai code or an RLE string.
    ran_out: bool,
}

pub fn too_deep(span: &Span) -> Diagnostic {
    error!("syntax-too-deep", limit = MAX_NESTING).at(span).help(msg!("syntax-split-help"))
}

impl Prescan {
    pub fn new(source: &Span) -> Self {
        match Self::without(source, None) {
            (scan, Some(early_close)) if scan.has_stray_brace => {
                Some(Self::without(source, Some(early_close)).0)
                    .filter(|again| !again.has_stray_brace)
                    .unwrap_or(scan)
            }
            (scan, _) => scan,
        }
    }

    /// Takes the brace at `extra` for one too many. It also gives the place of the one that most likely is.
    fn without(source: &Span, extra: Option<usize>) -> (Self, Option<usize>) {
        let text = source.text();
        let mut scanner = Scanner {
            source,
            text,
            blanked: text.as_bytes().to_vec(),
            tags: Vec::new(),
            hidden: Vec::new(),
            errors: Vec::new(),
            at: 0,
            open: Vec::new(),
            line_ends: Vec::new(),
            line_start: 0,
            indent: 0,
            declaration_start: 0,
            keyword: "",
            last: "",
            last_start: 0,
            before_last: "",
            words_in_statement: 0,
            words: 0,
            is_pattern: false,
            suspect: None,
            early_close: None,
            extra,
            has_stray_brace: false,
            ran_out: false,
        };
        let outcome = scanner.scan();
        let is_incomplete = scanner.ran_out || outcome.is_ok() && scanner.continues();
        if let Err(error) = outcome.and_then(|()| scanner.all_closed()) {
            scanner.errors.push(error);
            scanner.blanked.truncate(scanner.declaration_start);
        }
        let word_at = |at: usize| text[at..].split(|c| !is_word_part(c)).next().unwrap_or_default();
        scanner.tags.retain(|&(at, _)| scanner.hidden.is_empty() || !scanner.hidden.contains(&word_at(at)));
        let blanked = String::from_utf8_lossy(&scanner.blanked).into_owned();
        let Scanner { tags, errors, has_stray_brace, early_close, .. } = scanner;
        (Self { blanked, tags, errors, has_stray_brace, is_incomplete }, early_close)
    }
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

impl<'a> Scanner<'a> {
    /// Fails with a mistake after which nothing more can be read.
    fn scan(&mut self) -> Result<(), Diagnostic> {
        while let Some(c) = self.rest().chars().next() {
            let start = self.at;
            self.at += c.len_utf8();
            match c {
                ' ' => {}
                '\n' => self.line_end(start),
                ';' => self.words_in_statement = 0,
                // A rule string's `,N#` names a neighbourhood.
                '#' if self.text[..start].ends_with(['N', 'n']) && self.is_in_larger_rule() => {}
                '#' if let Some(digits) = self.agent_number(start) => {
                    self.at += digits;
                    self.blank(start..self.at);
                }
                '#' => self.comment(start),
                '}' => self.close_brace(start),
                '{' => self.open_brace(start)?,
                _ if c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}') => self.blank(start..self.at),
                _ if self.in_drawing() => {}
                _ => self.token(start, c)?,
            }
            if self.errors.len() >= MOST_ERRORS
                && let Some(last) = self.errors.pop()
            {
                return Err(last);
            }
        }
        Ok(())
    }

    fn token(&mut self, start: usize, first: char) -> Result<(), Diagnostic> {
        if self.words_in_statement == 0 && self.open.is_empty() {
            self.declaration_start = start;
        }
        match first {
            '"' | '“' | '”' | '„' | '«' => self.string(start, first),
            '(' => {
                let tag = tags::of_function(self.last, self.before_last);
                self.tags.extend(tag.map(|tag| (self.last_start, tag)));
                self.push(start, true, false)?;
            }
            '[' => {
                let is_index = self.text[..start].ends_with(|c| is_word_part(c) || c == ')' || c == ']');
                self.tags.extend(is_index.then_some((start, tags::INDEX)));
                self.push(start, true, false)?;
            }
            ')' | ']' => self.close_round(),
            _ if is_word_part(first) => {
                self.at += self.rest().find(|c| !is_word_part(c)).unwrap_or(self.rest().len());
            }
            _ => {}
        }
        (self.before_last, self.last, self.last_start) = (self.last, &self.text[start..self.at], start);
        // After a comma that is a mistake, the next line is a new statement all the same.
        if first.is_ascii_alphabetic() && (self.words_in_statement == 0 || self.before_last == ",") {
            self.tags.extend(tags::of_action(self.last).map(|tag| (start, tag)));
        }
        if self.words_in_statement == 0 {
            self.keyword = self.last;
            self.is_pattern = false;
        }
        if self.words_in_statement == 1
            && tags::hides_function(self.keyword, self.last)
            && !self.hidden.contains(&self.last)
        {
            self.hidden.push(self.last);
        }
        if self.last.eq_ignore_ascii_case("pattern") {
            let lead = usize::from(self.keyword.eq_ignore_ascii_case("expect"));
            self.is_pattern |= self.words_in_statement == lead;
        }
        self.words_in_statement += 1;
        self.words += usize::from(first != ',');
        if self.words > MOST_WORDS {
            return Err(error!("syntax-too-many-words", limit = MOST_WORDS).at(&self.span(start)));
        }
        Ok(())
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    fn span(&self, at: usize) -> Span {
        self.source.part(at..at + 1)
    }

    fn blank(&mut self, range: Range<usize>) {
        self.blanked[range].fill(b' ');
    }

    /// Whether the line so far ends in a Larger than Life string, up to the `N` of its neighbourhood.
    fn is_in_larger_rule(&self) -> bool {
        let is_radius = matches!(self.keyword.as_bytes(), [b'R' | b'r', b'0'..=b'9', ..]);
        self.last.len() == 1
            && self.before_last == ","
            && (is_radius && self.open.is_empty() || self.keyword.eq_ignore_ascii_case("rule"))
    }

    fn in_drawing(&self) -> bool {
        self.open.last().is_some_and(|opening| opening.drawing)
    }

    fn line_end(&mut self, at: usize) {
        if self.open.iter().any(|opening| opening.round) {
            self.line_ends.push(at);
        }
        self.line_start = self.at;
        self.indent = self.rest().len() - self.rest().trim_start_matches([' ', '\t']).len();
        if self.last != "," {
            self.words_in_statement = 0;
        }
    }

    /// The length of the number in `why wolf #16`, if another statement or a brace follows it.
    fn agent_number(&self, start: usize) -> Option<usize> {
        let after = self.rest().trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = self.rest().len() - after.len();
        (digits > 0 && after.trim_start_matches(' ').starts_with([';', '}'])).then_some(())?;
        let mut words = self.text[..start].rsplit(['\n', ';', '{']).next()?.split_whitespace();
        (words.next()?.eq_ignore_ascii_case("why") && words.count() == 1).then_some(digits)
    }

    fn comment(&mut self, start: usize) {
        let comment = self.rest_of_line();
        if self.in_drawing() && comment.chars().all(|c| "#.O* /}\r".contains(c)) {
            // These are cells, and to skip them would silently change the pattern. The drawing refuses them.
            self.at += comment.find('}').unwrap_or(comment.len());
            return;
        }
        let word = comment.split(|c| !is_word_part(c)).next().unwrap_or_default();
        let takes_colours = is_one_of(self.keyword, &["states", "colours", "colors", "look"]);
        // Three such letters may be a word, so they count only where a colour must come.
        let lacks_colour = self.words_in_statement == 1 || self.last == ".";
        let is_colour = (word.len() == 6 || word.len() == 3 && lacks_colour)
            && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        if takes_colours && is_colour && self.words_in_statement > 0 {
            let span = self.source.part(start..self.at + word.len());
            let error = error!("syntax-bare-colour", colour = span.text()).at(&span);
            self.errors.push(error.fix(&span, format!("\"{}\"", span.text())));
            self.last = "";
        }
        self.at += comment.len();
        self.blank(start..self.at);
    }

    fn string(&mut self, start: usize, opening: char) {
        // Pasted RLE comes in several lines.
        let may_wrap = self.last.eq_ignore_ascii_case("rle");
        let find = |closings: &[char]| {
            let stops = |&(_, c): &(usize, char)| closings.contains(&c) || c == '\n' && !may_wrap;
            self.rest().char_indices().find(stops).filter(|&(_, c)| c != '\n')
        };
        let closing = match opening {
            '"' => find(&['"']).or_else(|| find(&['”', '“'])),
            '«' => find(&['»']),
            _ => find(&['”', '“', '"']),
        };
        let Some((length, closing)) = closing else {
            self.errors.push(error!("syntax-open-string").at(&self.span(start)));
            self.ran_out |= may_wrap;
            // The braces that end the line most likely belong to the statement.
            self.at += self.rest_of_line().trim_end_matches(['{', '}', ' ']).len();
            return self.blank(start..self.at);
        };
        self.at += length + closing.len_utf8();
        self.blank(start..self.at);
        self.blanked[start] = b'"';
        self.blanked[self.at - 1] = b'"';
    }

    fn push(&mut self, at: usize, round: bool, drawing: bool) -> Result<(), Diagnostic> {
        if self.open.len() == MAX_NESTING {
            return Err(too_deep(&self.span(at)));
        }
        self.open.push(Opening { at, round, drawing, indent: self.indent, line_ends: self.line_ends.len() });
        Ok(())
    }

    /// A round bracket without a partner is left to the grammar, which knows what it was for.
    fn close_round(&mut self) {
        if let Some(opening) = self.open.pop_if(|opening| opening.round) {
            for line_end in self.line_ends.drain(opening.line_ends..) {
                self.blanked[line_end] = b' ';
            }
        }
    }

    fn open_brace(&mut self, at: usize) -> Result<(), Diagnostic> {
        let is_code = self.keyword.eq_ignore_ascii_case("hooks") && std::ptr::eq(self.keyword, self.last);
        let opens_statement = |word: &str| std::ptr::eq(self.keyword, word);
        self.is_pattern |= is_one_of(self.keyword, &["neighbourhood", "neighborhood"])
            && (opens_statement(self.last) || opens_statement(self.before_last));
        (self.last, self.words_in_statement) = ("{", 0);
        if !is_code {
            let is_pattern = std::mem::take(&mut self.is_pattern);
            return self.push(at, false, is_pattern);
        }
        let Some(length) = rhai_code::length(self.rest()) else {
            self.ran_out = true;
            return Err(self.unclosed(at));
        };
        self.blank(self.at..self.at + length);
        self.at += length + 1;
        Ok(())
    }

    fn close_brace(&mut self, at: usize) {
        (self.last, self.words_in_statement) = ("}", 1);
        if self.extra == Some(at) {
            self.errors.push(error!("habit-extra-brace").at(&self.span(at)).fix(&self.span(at), ""));
            return self.blank(at..at + 1);
        }
        let Some(index) = self.open.iter().rposition(|opening| !opening.round) else {
            self.errors.push(error!("syntax-stray-brace").at(&self.span(at)));
            self.has_stray_brace = true;
            return self.blank(at..at + 1);
        };
        let opening = &self.open[index];
        let starts_line = at == self.line_start + self.indent;
        if starts_line && self.indent < opening.indent {
            self.suspect.get_or_insert(opening.at);
        }
        if !self.has_stray_brace && opening.at < self.line_start && self.indent > opening.indent {
            let next_line =
                self.rest().lines().skip(1).find(|line| !line.trim().is_empty()).unwrap_or_default();
            let goes_on =
                next_line.len() - next_line.trim_start().len() > opening.indent || next_line.trim() == "}";
            self.early_close = self.early_close.or(Some(at).filter(|_| starts_line || goes_on));
        } else if !self.has_stray_brace && opening.indent == 0 && starts_line {
            self.early_close = None;
        }
        self.open.truncate(index);
        if self.open.is_empty() {
            self.suspect = None;
        }
    }

    fn unclosed(&self, at: usize) -> Diagnostic {
        unclosed::explain(self.source, &String::from_utf8_lossy(&self.blanked), self.declaration_start, at)
    }

    fn all_closed(&self) -> Result<(), Diagnostic> {
        match self.open.iter().rfind(|opening| !opening.round) {
            Some(opening) => Err(self.unclosed(self.suspect.unwrap_or(opening.at))),
            None => Ok(()),
        }
    }

    fn continues(&self) -> bool {
        let takes_any_text = is_one_of(self.keyword, &["rule", "load", "save", "export", "help"]);
        let dangles = is_one_of(self.last, &[",", "+", "-", "*", "^", "=", "<", ">", "and", "or", "mod"]);
        !self.open.is_empty() || dangles && !takes_any_text && !std::ptr::eq(self.keyword, self.last)
    }
}
