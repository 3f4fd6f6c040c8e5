//! Mends a statement that has our words, put together wrongly.

use super::phrases::SURE;
use super::spot::Context;
use super::template::Statement;
use super::trial::Outcome;
use crate::diagnostic::{Diagnostic, edited};

/// Explains the statement that has the mistake, if it is one of these.
pub fn explain(context: &Context) -> Option<Diagnostic> {
    let line = context.line()?;
    let text = line.text.blanked[line.start()..].split(['\n', ';', '{', '}']).next()?.trim_end();
    let source = line.text.source.part(line.start()..line.start() + text.len());
    let declared = context.declared();
    let statement = Statement::new(text, &declared)?;
    let mend = |&(pattern, meant): &(&'static str, &'static str)| {
        statement.rewritings(pattern, meant).find_map(|(range, ours)| {
            let (start, span) = (line.start() + range.start, source.part(range.clone()));
            let is_shown = ours.contains('…') && line.rule() == super::grammar::Rule::file_line;
            let is_whole = || context.try_change(start..start + span.text().len(), &ours) == Outcome::Whole;
            // A text was blanked, and would be lost.
            (!span.text().contains('"') && (is_shown || is_whole())).then(|| {
                let error = error!("habit-near-miss", ours = edited(source.text(), range, &ours)).at(&source);
                if is_shown { error } else { error.fix(&span, ours) }
            })
        })
    };
    SURE.iter().find_map(mend)
}
