//! Draws a diagnostic with miette.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteSpanContents, SourceSpan};

use super::{Diagnostic, Lang, Message, Severity, Span};

/// A longer line is cut down to the part around the label.
const LONGEST_LINE: usize = 160;
/// A longer span is underlined on its first line only.
const MOST_LINES: usize = 4;

/// How to draw a diagnostic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub lang: Lang,
    pub colour: bool,
    /// Columns to wrap at, or `None` to keep each message on one line.
    pub width: Option<usize>,
}

/// `text` without the characters that a terminal would obey rather than show.
pub fn printable(text: &str) -> String {
    let obeyed = |c: char| {
        c.is_control() && c != '\n' && c != '\t'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if obeyed(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

impl Diagnostic {
    /// The message, the lines it is about and the advice, ending in a new line.
    pub fn render(&self, style: Style) -> String {
        let theme = if style.colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_links(false)
            .with_context_lines(0)
            .with_break_words(false)
            .with_wrap_lines(style.width.is_some())
            .with_width(style.width.unwrap_or(LONGEST_LINE));
        let mut text = String::new();
        let draw = |message: String, excerpt: Option<Excerpt>, text: &mut String| {
            let report = Report { message, severity: self.0.severity, excerpt };
            if handler.render_report(text, &report).is_err() {
                text.push_str(&report.message);
            }
        };
        let shown = self.0.labels.iter().filter(|(span, _)| !span.source().is_stand_in);
        let mut excerpts = shown.map(|(span, label)| Excerpt::new(span, label, style.lang));
        let names_file = self.span().is_some_and(|span| span.source().is_stand_in);
        let message = if names_file { self.summary(style.lang) } else { self.0.message.text(style.lang) };
        draw(message, excerpts.next(), &mut text);
        for excerpt in excerpts {
            // miette draws one source for each report, so a further place is a report without its heading.
            let mut more = String::new();
            draw("-".to_owned(), Some(excerpt), &mut more);
            text.extend(more.trim_start_matches('\n').split_inclusive('\n').skip(1));
        }
        let mut text = text.trim_matches('\n').to_owned() + "\n";
        // miette's own heading for advice is always English.
        let heading = msg!("common-help").text(style.lang);
        let indent = " ".repeat(heading.chars().count());
        for (index, line) in self.0.help.iter().map(|help| help.text(style.lang)).enumerate() {
            let lead = if index == 0 { &heading } else { &indent };
            text += &format!("  {lead} {}\n", line.replace('\n', &format!("\n  {indent} ")));
        }
        text
    }

    /// The place and the message on one line, for tables and reports.
    pub fn summary(&self, lang: Lang) -> String {
        let message = self.0.message.text(lang).replace('\n', " ");
        match self.span() {
            Some(span) if span.source().is_stand_in => {
                format!("{}: {message}", printable(&span.source().name))
            }
            Some(span) => format!("{}:{}: {message}", printable(&span.source().name), span.line()),
            None => message,
        }
    }
}

/// The lines around one label, made printable.
#[derive(Debug)]
struct Excerpt {
    name: String,
    text: String,
    line: usize,
    column: usize,
    label: LabeledSpan,
}

impl Excerpt {
    fn new(span: &Span, label: &Option<Message>, lang: Lang) -> Self {
        let (source, range) = (&span.source().text, span.range());
        let mut marked = span.text().trim_end_matches('\n');
        if marked.len() > LONGEST_LINE || marked.lines().count() > MOST_LINES {
            let first_line = marked.lines().next().unwrap_or_default();
            marked = &first_line[..first_line.floor_char_boundary(LONGEST_LINE)];
        }
        let before = source[..range.start].rsplit('\n').next().unwrap_or_default();
        let after = source[range.start + marked.len()..].split('\n').next().unwrap_or_default();
        let (before, after) = if before.len() + after.len() > LONGEST_LINE {
            let from = before.ceil_char_boundary(before.len().saturating_sub(LONGEST_LINE / 4));
            (&before[from..], &after[..after.floor_char_boundary(LONGEST_LINE / 4)])
        } else {
            (before, after)
        };
        let (before, marked) = (printable(before), printable(marked));
        let label = label.as_ref().map(|label| label.text(lang));
        Self {
            name: printable(&span.source().name),
            label: LabeledSpan::new(label, before.len(), marked.len()),
            text: format!("{before}{marked}{} \n", printable(after)),
            line: span.line() - 1,
            column: span.column() - 1,
        }
    }
}

impl miette::SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn miette::SpanContents<'a> + 'a>, miette::MietteError> {
        let (whole, lines) = ((0..self.text.len()).into(), self.text.lines().count());
        let (name, bytes) = (self.name.clone(), self.text.as_bytes());
        Ok(Box::new(MietteSpanContents::new_named(name, bytes, whole, self.line, self.column, lines)))
    }
}

#[derive(Debug)]
struct Report {
    message: String,
    severity: Severity,
    excerpt: Option<Excerpt>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Report {}

impl miette::Diagnostic for Report {
    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(self.excerpt.as_ref()?.label.clone())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Source;

    fn typo() -> Diagnostic {
        let file = Source::span("f.rule", "title \"\u{1b}[2J\"\n  tree -> fier\n");
        error!("common-did-you-mean", name = "\u{1b}x").at(&file.part(23..27)).at(&file.part(0..5))
    }

    #[test]
    fn shows_each_place_with_its_line_and_column() {
        let text = typo().render(Style::default());
        assert!(text.contains("[f.rule:2:11]") && text.contains("2 │   tree -> fier"), "{text}");
        assert!(text.contains("[f.rule:1:1]") && !text.contains("× -"), "{text}");
    }

    #[test]
    fn keeps_control_sequences_from_the_terminal() {
        assert!(!typo().render(Style::default()).contains('\u{1b}'));
    }

    #[test]
    fn speaks_french() {
        let text = typo().suggest("fier", ["fire"]).render(Style { lang: Lang::Fr, ..Style::default() });
        assert!(text.ends_with("  aide : vouliez-vous dire `fire` ?\n"), "{text}");
    }

    #[test]
    fn cuts_a_very_long_line() {
        let file = Source::span("big.rle", "o".repeat(100_000));
        assert!(error!("common-help").at(&file.part(50_000..50_001)).render(Style::default()).len() < 600);
    }
}
