//! Text to a tree. The only user of pest.
//!
//! A text goes through four stages: `prescan` matches its braces and blanks what is not the language,
//! the grammar reads it and marks its mistakes, `check` reports them, and only a text with none is built.
//! For editors, `recover` builds each declaration that has none.

mod accepted;
mod actions;
mod broken_names;
mod check;
mod common_mistakes;
mod declarations;
mod declared;
mod drawing;
mod editing;
mod explain;
mod expressions;
mod foreign_statements;
mod foreign_words;
mod grammar;
mod misplaced;
mod near_misses;
mod part;
mod phrases;
mod prescan;
mod punctuation;
mod read;
mod recover;
mod rhai_code;
mod spot;
mod statements;
mod tags;
mod template;
#[cfg(test)]
mod tests;
pub mod tree;
mod trial;
mod unclosed;
mod variants;
mod walk;

pub use editing::{WrongLine, places_of};
pub use recover::{Tree, parse_despite_mistakes};
pub use variants::Understood;
pub use walk::Parts;

use crate::diagnostic::{Diagnostic, Result, Span};
use grammar::Rule;
use part::Part;
use prescan::Prescan;
use read::Reading;
use tree::{Declaration, Expr, Statement};

/// More mistakes than this in one text are not listed.
const MOST_ERRORS: usize = 20;

/// Reads a rule file.
pub fn parse_file(source: &Span) -> Result<Vec<Declaration>, Vec<Diagnostic>> {
    parse(source, Rule::file, |file| {
        file.lines().map(|line| line.node(declarations::declaration(&line))).collect()
    })
}

/// Reads what was typed at the prompt.
pub fn parse_statements(source: &Span) -> Result<Vec<Statement>, Vec<Diagnostic>> {
    parse(source, Rule::session, declarations::statements)
}

/// Reads one expression, such as the value of an option.
pub fn parse_expression(source: &Span) -> Result<Expr> {
    parse(source, Rule::formula, |formula| formula.expression()).map_err(|mut errors| errors.swap_remove(0))
}

/// Whether `text` stops inside a block or a bracket, or after an operator, so that more lines must follow.
pub fn is_incomplete(text: &str) -> bool {
    Prescan::new(&crate::diagnostic::Source::span("", text)).is_incomplete
}

/// On failure there is at least one error, and they are in the order of the text.
fn parse<T>(source: &Span, top: Rule, build: impl FnOnce(&Part) -> T) -> Result<T, Vec<Diagnostic>> {
    read::read(
        source,
        top,
        |Reading { whole, errors, .. }| if errors.is_empty() { Ok(build(&whole)) } else { Err(errors) },
    )?
}
