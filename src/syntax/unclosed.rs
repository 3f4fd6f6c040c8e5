//! Finds from the indentation which `{` is never closed, and where its `}` belongs.

use crate::diagnostic::{Diagnostic, Span, is_word_part};
use crate::words::Home;

struct Opening<'a> {
    at: usize,
    /// That of its line.
    indentation: &'a str,
    /// Whether a line after it is indented further, without which the indentation says nothing of its end.
    has_body: bool,
}

/// The error for the declaration at the offset `start` of `code`, which is `source` without its comments. `fallback` is
/// the brace to show when the indentation tells nothing.
pub fn explain(source: &Span, code: &str, start: usize, fallback: usize) -> Diagnostic {
    let error =
        |at: usize| error!("syntax-open-brace").label(&source.part(at..at + 1), msg!("syntax-opened-here"));
    let (mut open, mut last) = (Vec::<Opening>::new(), start..start);
    let mut next = code[..start].rfind('\n').map_or(0, |end| end + 1);
    // An empty line at the margin ends whatever is still open.
    for line in code[next..].split_inclusive('\n').chain([""]) {
        let (at, text) = (next + line.len() - line.trim_start().len(), line.trim());
        let indentation = source.text().get(next..at).unwrap_or_default();
        next += line.len();
        if text.is_empty() && !line.is_empty() {
            continue;
        }
        if let Some(inner) = open.last_mut() {
            let is_closed = text.starts_with('}') && indentation.len() == inner.indentation.len();
            inner.has_body |= indentation.len() > inner.indentation.len();
            let after = code.get(inner.at + 1..last.end).unwrap_or_default();
            let end = source.part(last.end..last.end);
            if indentation.len() <= inner.indentation.len() && !is_closed {
                if inner.has_body {
                    let closing = format!("\n{}}}", inner.indentation);
                    let end_of_line = end.to(&end.rest_of_line());
                    let comment = end_of_line.text().trim_end();
                    return error(inner.at)
                        .label(&source.part(last), msg!("syntax-closes-here"))
                        .fix(&end_of_line.part(comment.len()..comment.len()), closing);
                }
                if !after.is_empty() && !after.contains('\n') {
                    let error = error(inner.at).help(msg!("syntax-closes-on-line-help"));
                    // With several statements on the line, it can belong after any.
                    return if after.contains(';') { error } else { error.fix(&end, " }") };
                }
                if starts_declaration(text) {
                    return error(fallback)
                        .label(&source.part(at..at + text.len()), msg!("syntax-closes-before"));
                }
            }
        }
        for (offset, brace) in text.match_indices(['{', '}']) {
            if brace == "{" {
                open.push(Opening { at: at + offset, indentation, has_body: false });
            } else {
                open.pop();
            }
        }
        last = at..at + text.len();
    }
    error(fallback)
}

fn starts_declaration(line: &str) -> bool {
    let (word, rest) = line.split_at(line.find(|c| !is_word_part(c)).unwrap_or(line.len()));
    word != "each" && Home::File.word(word).is_some() && !rest.trim_start().starts_with(['=', '+', '-'])
}
