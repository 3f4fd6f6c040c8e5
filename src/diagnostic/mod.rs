//! The one error type: a message from the catalogue, the places it is about, and a way out.

#[macro_use]
mod message;
mod fix;
mod plain;
mod position;
mod render;
mod source;
mod suggest;

pub use fix::edited;
pub use message::{Argument, Lang, Message};
pub use plain::{PlainDiagnostic, PlainFix, PlainLabel, TextEdit};
pub use position::{Position, Positions, TextRange};
pub use render::{Style, printable};
pub use source::{Source, Span};
pub use suggest::{bare, closest, is_word_part};

/// Whether a diagnostic stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

/// An error or a warning, in no language until it is rendered.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Parts>);

// Boxed so that a `Result` stays one word wide in the interpreter's inner loops.
#[derive(Clone, Debug, PartialEq)]
struct Parts {
    severity: Severity,
    message: Message,
    labels: Vec<(Span, Option<Message>)>,
    help: Vec<Message>,
    fixes: Vec<fix::Fix>,
    /// What to say if this is a guess that proves wrong.
    plain: Option<Diagnostic>,
}

/// The result of work that stops at its first error.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

impl Diagnostic {
    pub fn error(message: Message) -> Self {
        Self(Box::new(Parts {
            severity: Severity::Error,
            message,
            labels: Vec::new(),
            help: Vec::new(),
            fixes: Vec::new(),
            plain: None,
        }))
    }

    pub fn warning(message: Message) -> Self {
        let mut warning = Self::error(message);
        warning.0.severity = Severity::Warning;
        warning
    }

    /// Underlines `span`.
    pub fn at(mut self, span: &Span) -> Self {
        self.0.labels.push((span.clone(), None));
        self
    }

    /// Underlines `span`, unless the diagnostic has a place already.
    pub fn or_at(self, span: &Span) -> Self {
        if self.0.labels.is_empty() { self.at(span) } else { self }
    }

    /// Underlines `span` and writes a few words beside it.
    pub fn label(mut self, span: &Span, label: Message) -> Self {
        self.0.labels.push((span.clone(), Some(label)));
        self
    }

    /// Adds a line of advice.
    pub fn help(mut self, help: Message) -> Self {
        self.0.help.push(help);
        self
    }

    /// Adds "did you mean…" if one of `candidates` is close to `typed`.
    pub fn suggest<'a>(self, typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(typed, candidates) {
            Some(meant) => self.respell(typed, meant),
            None => self,
        }
    }

    /// Adds "did you mean…", and the fix that puts `meant` in the place of the underlined word `typed`.
    pub fn respell(mut self, typed: &str, meant: &str) -> Self {
        self.0.fixes.push(fix::Fix::Respell { typed: typed.to_owned(), meant: meant.to_owned() });
        self.help(msg!("common-did-you-mean", name = meant))
    }

    pub fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    pub fn into_error(mut self) -> Self {
        self.0.severity = Severity::Error;
        self
    }

    pub fn advice(&self) -> &[Message] {
        &self.0.help
    }

    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// The first place the diagnostic is about.
    pub fn span(&self) -> Option<&Span> {
        self.0.labels.first().map(|(span, _)| span)
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}
