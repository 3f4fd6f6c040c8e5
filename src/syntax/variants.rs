//! The lines that differ from a wrong one by a small change, which keeps its names and its numbers.

use std::ops::Range;

use super::declared::Declared;
use super::phrases::{IN_TESTS, LIKELY, SURE, TWO_READINGS};
use super::template::{MOST_TOKENS, Statement, tokens};
use crate::colour;
use crate::diagnostic::{closest, edited, is_word_part};
use crate::words::{self, WORDS};

/// Words that say nothing before another word.
const FILLERS: &str = "the a an of to that than with by at from is in on and then other \
    one agent new le la les un une de du des et que à int float double bool number";
/// What is forgotten between two parts of a statement.
const LINKS: &[&str] = &[
    ",",
    "=",
    "->",
    "as",
    "of",
    "to",
    "in",
    "at",
    "on",
    "by",
    "from",
    "if",
    "when",
    "where",
    "within",
    "with",
    "with chance",
];
/// What is forgotten at its start.
const OPENINGS: &[&str] = &["agent", "each", "stop", "world", "cell", "look", "ask", "if", "move"];
/// A sign or a word, and those that it is written for.
#[rustfmt::skip]
const CONFUSIONS: &[(&str, &[&str])] = &[
    (":", &["=", "->", "of"]), (",", &["..", "and"]), (";", &[","]), ("-", &[".."]), (".", &[".."]), ("->", &["=", ",", ".."]),
    ("=", &["->", "of"]), ("==", &["=", "->"]), ("to", &["=", "->", ".."]), ("and", &[",", "where", ";", "with"]), ("if", &["where"]),
    ("where", &["if"]), ("when", &["if", "where"]), ("with", &["where", "to", "of"]), ("in", &["within", "on"]),
    ("at", &["on"]), ("on", &["at"]), ("for", &["of"]), ("from", &["in"]), ("is", &["="]), ("then", &[","]), ("←", &["="]),
    ("global", &["field"]), ("param", &["field"]), ("*", &["_"]), ("?", &["_"]), ("et", &[","]), ("ou", &[","]), ("or", &[","]),
];

/// How well a wrong line was understood. The better, the less its words may be changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Understood {
    No,
    /// The grammar reads it, but a word of it is unknown or of the wrong sort.
    Grammar,
    /// Every word is in its place, and the compiler can say what is wrong.
    Meaning,
}

/// The code of one line, and the statement in it that has the mistake.
pub struct Line<'a> {
    text: &'a str,
    statement: Range<usize>,
    is_in_test: bool,
}

/// `text` with `new` in the place of `range`, spaced as it would be typed.
fn splice(text: &str, range: Range<usize>, new: &str) -> String {
    let parts = [text[..range.start].trim_end(), new, text[range.end..].trim_start()];
    parts.into_iter().filter(|part| !part.is_empty()).fold(String::new(), |line, part| {
        let touches =
            line.is_empty() || line.ends_with(['(', '[', '.']) || part.starts_with([',', ';', ')', ']', '.']);
        [line.as_str(), if touches { "" } else { " " }, part].concat()
    })
}

impl<'a> Line<'a> {
    /// `at` is the offset of the mistake. `None` if the line is too long.
    pub fn new(text: &'a str, at: usize, is_in_test: bool) -> Option<Self> {
        let all = Some(text).filter(|text| text.len() <= 20 * MOST_TOKENS).map(tokens)?;
        let ends = || all.iter().filter(|token| [";", "{", "}"].contains(&&text[(*token).clone()]));
        let start = ends().rfind(|end| end.end <= at && end.end < text.len()).map_or(0, |end| end.end);
        let end = ends().find(|end| end.start >= start).map_or(text.len(), |end| end.start);
        (all.len() <= 2 * MOST_TOKENS).then_some(Self { text, statement: start..end, is_in_test })
    }

    /// Sorts of change, the likeliest first. A line that is `understood` gets only those that cannot give its words
    /// another meaning.
    pub fn variants(&self, understood: Understood, declared: &Declared) -> Vec<Vec<String>> {
        let mut sorts: Vec<_> = self.phrases(declared).into_iter().map(|line| vec![line]).collect();
        // Those of one sort that differ only in form are tried one by one.
        let singly = |lines: Vec<String>| lines.into_iter().map(|line| vec![line]);
        sorts.insert(0, self.without_repeat());
        sorts.extend(singly(self.other_brackets()));
        sorts.push(self.respelt());
        match understood {
            Understood::Meaning => {}
            Understood::Grammar => sorts.extend([self.without_filler(declared), self.exchanged()]),
            Understood::No => {
                // What such a line declares may be the very word that is too many.
                let without_filler = self.without_filler(&Declared::default());
                sorts.extend([self.without_sign(), without_filler, self.other_sign(), self.balanced()]);
                sorts.extend([self.without_elisions(), self.completed(), self.enclosed(), self.exchanged()]);
                sorts.extend(singly(self.reordered()));
            }
        }
        for sort in &mut sorts {
            sort.iter_mut().for_each(|line| self.keep_decimals(line));
            // A `;` in the place of a last word would hide that something is missing after it.
            sort.retain(|line| line != self.text && (!line.ends_with(';') || self.text.ends_with(';')));
            sort.sort();
            sort.dedup();
        }
        sorts
    }

    /// Whoever parts a list with `;` writes `1,5` for a number. If `line` has made those `;` commas, it must become `1.5`.
    fn keep_decimals(&self, line: &mut String) {
        let more = |sign: char| line.matches(sign).count().cmp(&self.text.matches(sign).count());
        if more(';').is_lt() && more(',').is_gt() {
            let is_decimal =
                |three: &[u8]| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit();
            let decimals = self.text.as_bytes().windows(3).enumerate().filter(|(_, three)| is_decimal(three));
            for written in decimals.map(|(at, _)| &self.text[at..at + 3]) {
                *line = line.replacen(written, &written.replace(',', "."), 1);
            }
        }
    }

    /// The tokens of the whole line. A sign of several characters is one.
    fn tokens(&self) -> Vec<(Range<usize>, &'a str)> {
        let mut all: Vec<Range<usize>> = Vec::new();
        for token in tokens(self.text) {
            let joins = |last: &Range<usize>| {
                ["->", "..", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/="]
                    .contains(&&self.text[last.start..token.end])
            };
            match all.last_mut() {
                Some(last) if joins(last) => last.end = token.end,
                _ => all.push(token),
            }
        }
        all.into_iter().map(|token| (token.clone(), &self.text[token])).collect()
    }

    fn own_tokens(&self) -> Vec<(Range<usize>, &'a str)> {
        self.tokens().into_iter().filter(|(token, _)| self.statement.contains(&token.start)).collect()
    }

    fn phrases(&self, declared: &Declared) -> Vec<String> {
        let start = self.statement.start;
        let Some(statement) = Statement::new(&self.text[self.statement.clone()], declared) else {
            return Vec::new();
        };
        let of_tests = IN_TESTS.iter().filter(|_| self.is_in_test);
        // A test takes declarations too, so a wrong command could pass as one.
        let others = SURE
            .iter()
            .chain(LIKELY)
            .filter(|(pattern, _)| !self.is_in_test || !pattern.starts_with("START"));
        let either =
            TWO_READINGS.iter().flat_map(|(pattern, readings)| readings.map(|meant| (*pattern, meant)));
        let rows = of_tests.chain(others).copied().chain(either).filter(|(_, meant)| !meant.contains('…'));
        let found = rows.flat_map(|(pattern, meant)| statement.rewritings(pattern, meant));
        found.map(|(range, ours)| splice(self.text, start + range.start..start + range.end, &ours)).collect()
    }

    /// With a keyword or a bracket that was typed twice, typed once.
    fn without_repeat(&self) -> Vec<String> {
        let is_single = |word: &str| match word {
            "(" => self.surplus("(", ")") > 0,
            _ => word != "size" && WORDS.iter().any(|row| row.text == word),
        };
        let own = self.own_tokens();
        let repeats =
            own.array_windows().filter(|[(_, first), (_, second)]| first == second && is_single(first));
        repeats.map(|[(first, _), (second, _)]| edited(self.text, first.start..second.start, "")).collect()
    }

    /// With a keyword in the place of a word that is one slip away from it.
    fn respelt(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (place, typed) in self.own_tokens().into_iter().skip(1) {
            let is_near =
                |word: &&str| strsim::osa_distance(typed, word) == 1 && closest(typed, [*word]).is_some();
            let is_unknown = WORDS.iter().all(|row| row.text != typed) && typed != "xor";
            let near = words::inner_keywords().chain(["each"]).filter(|word| is_unknown && is_near(word));
            lines.extend(near.map(|word| edited(self.text, place.clone(), word)));
        }
        lines
    }

    /// The line with `new` for each `old` in turn, and for all of them.
    fn replacing(&self, old: &str, new: &str) -> Vec<String> {
        let places = self.tokens().into_iter().filter(|(_, token)| *token == old).map(|(place, _)| place);
        let all = places.clone().rev().fold(self.text.to_owned(), |line, place| splice(&line, place, new));
        places.map(|place| splice(self.text, place, new)).chain([all]).collect()
    }

    fn without_sign(&self) -> Vec<String> {
        // Beside such a comma, it is as likely that a value is missing.
        let has_gap = [",,", "(,", ",)", "[,", "{,", ",=", ",{"]
            .iter()
            .any(|signs| self.text.replace(' ', "").contains(signs));
        let signs = [":", "=", ";"].into_iter().chain((!has_gap).then_some(","));
        // Two numbers that were apart must not become a subtraction.
        let signs = signs.filter(|sign| *sign == "=" || !self.text.contains(&format!("{sign} -")));
        let bare = signs.flat_map(|sign| self.replacing(sign, ""));
        // Elsewhere in a formula, it is as likely that the opening bracket is missing.
        let twice = Some(self.text.replacen("))", ")", 1)).filter(|_| self.surplus("(", ")") < 0);
        let parted = self.text.split_once('_').filter(|(first, _)| first.chars().all(is_word_part));
        bare.chain(twice)
            .chain(parted.map(|(first, rest)| format!("{first} {rest}")))
            .chain(self.text.strip_suffix('.').map(String::from))
            .collect()
    }

    fn other_sign(&self) -> Vec<String> {
        let pairs = CONFUSIONS.iter().flat_map(|(old, all)| all.iter().map(move |new| (old, new)));
        pairs.flat_map(|(old, new)| self.replacing(old, new)).collect()
    }

    /// Without the French `d'` and `l'`.
    fn without_elisions(&self) -> Vec<String> {
        let own = self.own_tokens();
        let elisions = own.array_windows().filter(|[(_, article), (_, sign), (_, next)]| {
            ["d", "l"].contains(article) && ["'", "’"].contains(sign) && next.starts_with(char::is_alphabetic)
        });
        let without = |line: String, [(article, _), (sign, _), _]: &[(Range<usize>, &str); 3]| {
            edited(&line, article.start..sign.end, "")
        };
        vec![elisions.rev().fold(self.text.to_owned(), without)]
    }

    fn without_filler(&self, declared: &Declared) -> Vec<String> {
        let own = self.own_tokens();
        // In `a, b, and c` the grammar takes `and` for a state, and `c` for its colour.
        let is_name = |word: &str| declared.has(word) && !["and", "et"].contains(&word);
        let is_filler = |word: &str| FILLERS.split(' ').any(|filler| filler == word) && !is_name(word);
        let mut lines = Vec::new();
        for (index, (first, _)) in own.iter().enumerate() {
            let count = own[index..].iter().take_while(|(_, word)| is_filler(word)).count();
            let nexts = own[index + 1..].iter().take(count.min(2));
            let nexts = nexts.filter(|(_, next)| next.starts_with(|c| is_word_part(c) || c == '"'));
            lines.extend(nexts.map(|(next, _)| splice(self.text, first.start..next.start, "")));
        }
        lines
    }

    /// With a pair of brackets left out, or of another shape. Those that group a part of a formula stay.
    fn other_brackets(&self) -> Vec<String> {
        let (mut open, mut lines) = (Vec::new(), Vec::new());
        for (token, sign) in self.tokens() {
            if ["(", "[", "{"].contains(&sign) {
                open.push(token.start);
            } else if [")", "]", "}"].contains(&sign)
                && let Some(start) = open.pop()
                && let after = self.text[token.end..].trim_start()
                && (after.starts_with("->") || !after.starts_with(['+', '-', '*', '/', '^']))
                && !self.text[..start].trim_end().ends_with(['+', '-', '*', '/', '^'])
            {
                let (before, after) = (&self.text[..start], &self.text[token.end..]);
                let inside = self.text[start + 1..token.start].trim();
                for inside in
                    [inside.to_owned(), inside.split(';').map(str::trim_end).collect::<Vec<_>>().join(",")]
                {
                    // A bracket of the wrong shape was still meant as one.
                    let is_pair =
                        ["()", "[]", "{}"].contains(&&*format!("{}{sign}", &self.text[start..=start]));
                    lines.extend(is_pair.then(|| splice(self.text, start..token.end, &inside)));
                    lines
                        .extend([format!("{before}({inside}){after}"), format!("{before}[{inside}]{after}")]);
                    lines.push(splice(self.text, start..token.end, &format!("{{ {inside} }}")));
                }
                if inside.contains(", ") && !inside.contains(", -") {
                    lines.push(splice(self.text, start..token.end, &inside.replace(", ", " ")));
                }
            }
        }
        if self.text.starts_with("states") {
            let words = self.text.split(|c: char| c.is_whitespace() || "=:()[]{}\"'".contains(c));
            lines.push(words.fold(String::new(), |line, word| splice(&line, line.len()..line.len(), word)));
        }
        lines
    }

    /// How many more of the bracket `open` the line has than of `close`.
    fn surplus(&self, open: &str, close: &str) -> isize {
        self.tokens().iter().map(|(_, sign)| isize::from(*sign == open) - isize::from(*sign == close)).sum()
    }

    /// With the bracket that another lacks, on this line or further down.
    fn balanced(&self) -> Vec<String> {
        let ends = self.own_tokens().into_iter().map(|(token, _)| token.end);
        let insert = |sign| ends.clone().map(|end| splice(self.text, end..end, sign)).collect();
        match (self.surplus("(", ")"), self.surplus("[", "]"), self.surplus("{", "}")) {
            (1.., ..) => insert(")"),
            (..=-1, ..) => ends
                .filter(|&end| self.text[..end].ends_with(char::is_alphabetic))
                .map(|end| format!("{}({}", &self.text[..end], self.text[end..].trim_start()))
                .collect(),
            (_, 1.., _) => insert("]"),
            (.., ..=-1) => insert("{"),
            _ => vec![format!("{} {{", self.text.trim_end_matches([':', ' ']))],
        }
    }

    /// With a word or a sign that was forgotten.
    fn completed(&self) -> Vec<String> {
        let own = self.own_tokens();
        let insert = |at: usize, word: &&str| splice(self.text, at..at, word);
        let gaps = own.array_windows().filter(|[(last, _), (next, _)]| last.end < next.start);
        let mut lines: Vec<_> = gaps
            .clone()
            .flat_map(|[_, (next, following)]| {
                // Any two values would pass for a place, and any keyword for a new name.
                let fits = |word: &&&str| match **word {
                    "at" => !following.starts_with(char::is_alphabetic),
                    "as" => WORDS.iter().all(|row| row.text != *following),
                    _ => true,
                };
                LINKS.iter().filter(fits).map(|word| insert(next.start, word))
            })
            .collect();
        let is_keyword = |word: &str| WORDS.iter().any(|row| row.text == word && row.home().is_some());
        let lacks_keyword = own.first().is_some_and(|(_, word)| {
            word.starts_with(is_word_part) && (!is_keyword(word) || ["each", "step", "eat"].contains(word))
        });
        let openings =
            OPENINGS.iter().filter(|word| lacks_keyword && (**word != "agent" || self.text.contains('{')));
        lines.extend(openings.map(|word| insert(self.statement.start, word)));
        // In a list of states, a colour belongs to the name before it.
        let items = gaps.filter(|[(last, word), (_, next)]| {
            last.start > own[0].0.start
                && word.starts_with(is_word_part)
                && next.starts_with(is_word_part)
                && colour::parse(next).is_none()
        });
        let commas = items
            .rev()
            .fold(self.text.to_owned(), |line, [(last, _), _]| splice(&line, last.end..last.end, ","));
        lines.push(commas);
        if own.first().is_some_and(|(_, word)| ["colours", "colors"].contains(word)) {
            let colours: Vec<_> =
                own[1..].iter().map(|(_, word)| *word).filter(|word| *word != ",").collect();
            lines.push(format!("{} {}", own[0].1, colours.join(", ")));
        }
        lines
    }

    /// With the end of the statement in braces, or a text in its quotes.
    fn enclosed(&self) -> Vec<String> {
        let (own, mut lines) = (self.own_tokens(), vec![self.text.replace(['\'', '‘', '’'], "\"")]);
        // With an odd number of quotes, those inside are apostrophes.
        if let Some((before, rest)) = self.text.split_once('\'')
            && let Some((inside, after)) = rest.rsplit_once('\'')
            && inside.matches('\'').count() % 2 == 1
        {
            lines.push(format!("{before}\"{inside}\"{after}"));
        }
        let end = own.last().map_or(0, |(last, _)| last.end);
        for [(last, word), (next, _)] in own.array_windows() {
            let start =
                if [":", "then", "do", "to", "alors", ","].contains(word) { last.start } else { last.end };
            let rest = &self.text[next.start..end];
            // The code of a hook is not checked here, so anything would pass for it.
            if own[0].1 != "hooks" {
                lines.push(splice(self.text, start..end, &format!("{{ {rest} }}")));
            }
            let text = match *word {
                "title" | "test" | "hooks" => rest,
                "plot" | "histogram" => rest.split(" of ").next().unwrap_or(rest),
                "file" | "from" | "column" | "rle" => rest.split(' ').next().unwrap_or(rest),
                _ => continue,
            };
            if !text.contains(['"', '\'', '‘', '(', '=']) && text.parse::<u32>().is_err() {
                lines.push(splice(self.text, next.start..next.start + text.len(), &format!("\"{text}\"")));
            }
        }
        lines
    }

    /// The parts of the statement that can move: its words and its formulas.
    fn chunks(&self) -> Vec<Range<usize>> {
        let is_operator =
            |sign: &str| "+ - * / ^ < > <= >= == != .. . mod and or".split(' ').any(|s| s == sign);
        let (mut chunks, mut depth, mut last): (Vec<Range<usize>>, usize, &str) = (Vec::new(), 0, "");
        for (token, word) in self.own_tokens() {
            let is_glued = depth > 0 || is_operator(word) || is_operator(last) || word == "%";
            match chunks.last_mut() {
                Some(chunk) if is_glued || chunk.end == token.start && ["(", "["].contains(&word) => {
                    chunk.end = token.end;
                }
                _ => chunks.push(token),
            }
            depth = (depth + usize::from(["(", "["].contains(&word)))
                .saturating_sub([")", "]"].contains(&word).into());
            last = word;
        }
        // A formula that stops short would take whatever came after it.
        if is_operator(last) { Vec::new() } else { chunks }
    }

    /// With two neighbours in each other's place: two words, the two sides of `as`, or two arguments.
    fn exchanged(&self) -> Vec<String> {
        let (chunks, own) = (self.chunks(), self.own_tokens());
        let text = |range: &Range<usize>| &self.text[range.clone()];
        let exchange = |line: &str, a: &Range<usize>, b: &Range<usize>| {
            [&line[..a.start], text(b), &line[a.end..b.start], text(a), &line[b.end..]].concat()
        };
        let pairs =
            chunks.array_windows().filter(|pair| pair.iter().all(|c| text(c).starts_with(is_word_part)));
        let mut lines: Vec<_> = pairs.clone().map(|[a, b]| exchange(self.text, a, b)).collect();
        if self.text.starts_with("states ") {
            let is_colour_first = |[a, b]: &&[Range<usize>; 2]| {
                colour::parse(text(a)).is_some() && colour::parse(text(b)).is_none()
            };
            let pairs = pairs.filter(is_colour_first).rev();
            lines.push(pairs.fold(self.text.to_owned(), |line, [a, b]| exchange(&line, a, b)));
        }
        let around_as = chunks.array_windows().filter(|[_, word, _]| text(word) == "as");
        lines.extend(around_as.map(|[a, _, b]| exchange(self.text, a, b)));
        let signs: Vec<_> = own.iter().filter(|(_, sign)| ["(", ",", ")"].contains(sign)).collect();
        for [(open, _), (comma, _), (close, _)] in
            signs.array_windows().filter(|[_, (_, sign), _]| *sign == ",")
        {
            let second = close.start - self.text[comma.end..close.start].trim_start().len();
            let first = comma.start - self.text[open.end..comma.start].trim_start().len();
            lines.push(exchange(self.text, &(first..comma.start), &(second..close.start)));
        }
        lines
    }

    /// With a clause moved further along, the shortest moves first.
    fn reordered(&self) -> Vec<String> {
        let (chunks, mut lines) = (self.chunks(), Vec::new());
        let is_clause = |chunk: &Range<usize>| {
            let word = &self.text[chunk.clone()];
            ["=", "->"].contains(&word) || words::inner_keywords().any(|keyword| keyword == word)
        };
        // A clause stays whole, so the cuts are before a keyword, before what follows the first word, and at the end.
        let cuts = (1..=chunks.len()).filter(|&at| at <= 2 || chunks.get(at).is_none_or(is_clause));
        let cuts: Vec<_> = cuts.take(8).collect();
        let run = |from: usize, to: usize| chunks[from].start..chunks[to - 1].end;
        for (index, &from) in cuts.iter().enumerate() {
            for (later, &middle) in cuts.iter().enumerate().skip(index + 1) {
                for &to in &cuts[later + 1..] {
                    let new = format!("{} {}", &self.text[run(middle, to)], &self.text[run(from, middle)]);
                    lines.push((to - from, splice(self.text, run(from, to), &new)));
                }
            }
        }
        lines.sort();
        lines.into_iter().map(|(_, line)| line).collect()
    }
}
