//! Changes to a text that mend a mistake, for editors to offer.

use std::ops::Range;

use super::{Diagnostic, Span, is_word_part};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fix {
    Replace(Span, String),
    /// A word that is close to a known one. It is looked for in the diagnostic's places, which may be given later.
    Respell {
        typed: String,
        meant: String,
    },
}

impl Diagnostic {
    /// Offers to put `text` in the place of `span`. The message or its help must say so too.
    pub fn fix(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.0.fixes.push(Fix::Replace(span.clone(), text.into()));
        self
    }

    /// Offers to make a percentage of `span`, if it is a plain number.
    pub fn percent(self, span: &Span) -> Self {
        let is_number = span.text().replace(',', ".").parse::<f64>().is_ok();
        if is_number { self.fix(span, format!("{}%", span.text())) } else { self }
    }

    /// Whether it is about a word that is one letter away from a known one.
    pub fn is_likely_typo(&self) -> bool {
        let is_close = |fix: &Fix| matches!(fix, Fix::Respell { typed, meant } if strsim::osa_distance(typed, meant) == 1);
        self.0.fixes.iter().any(is_close)
    }

    /// The word that it takes for a typo, and the one that it offers.
    pub fn respelling(&self) -> Option<(&str, &str)> {
        self.0.fixes.iter().find_map(|fix| match fix {
            Fix::Respell { typed, meant } => Some((typed.as_str(), meant.as_str())),
            Fix::Replace(..) => None,
        })
    }

    /// Marks it as a guess at what was meant. `plain` tells the same mistake without guessing.
    pub fn or_plainly(mut self, plain: Self) -> Self {
        self.0.plain = Some(plain);
        self
    }

    /// The mistake as it is told without guessing, and with no "did you mean…".
    pub fn without_guess(&self) -> Self {
        let mut plain = self.0.plain.as_ref().unwrap_or(self).clone();
        plain.0.fixes.clear();
        plain.0.help.retain(|help| help.key() != "common-did-you-mean");
        plain
    }

    pub fn without_advice(mut self) -> Self {
        self.0.fixes.clear();
        self.0.help.clear();
        self
    }

    /// What each fix replaces, and with what.
    pub fn replacements(&self) -> impl Iterator<Item = (Span, String)> {
        self.0.fixes.iter().filter_map(|fix| match fix {
            Fix::Replace(span, text) => Some((span.clone(), spaced(span, text))),
            Fix::Respell { typed, meant } => {
                let span = self.0.labels.iter().find_map(|(span, _)| only_word(span, typed))?;
                Some((span, meant.clone()))
            }
        })
    }
}

/// `text` with `new` in the place of `range`.
pub fn edited(text: &str, range: Range<usize>, new: &str) -> String {
    [&text[..range.start], new, &text[range.end..]].concat()
}

/// Where `word` stands in `span`, if it does just once.
fn only_word(span: &Span, word: &str) -> Option<Span> {
    let text = span.text();
    let is_whole = |at: &usize| {
        !text[..*at].ends_with(is_word_part) && !text[at + word.len()..].starts_with(is_word_part)
    };
    let mut found = text.match_indices(word).map(|(at, _)| at).filter(is_whole);
    found.next().filter(|_| found.next().is_none()).map(|at| span.part(at..at + word.len()))
}

/// `text` with the spaces that keep it apart from its neighbours, as `and` needs in `a&&b`, and `+= 1` in `n++`.
fn spaced(span: &Span, text: &str) -> String {
    let (all, range) = (&span.source().text, span.range());
    let gap = |left: &str, right: &str| {
        let stands_apart =
            right.starts_with(is_word_part) || right.starts_with("+= ") || right.starts_with("-= ");
        if left.ends_with(is_word_part) && stands_apart { " " } else { "" }
    };
    [gap(&all[..range.start], text), text, gap(text, &all[range.end..])].concat()
}
