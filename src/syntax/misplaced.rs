//! Explains a statement that belongs in another kind of block.

use super::declared::Declared;
use super::grammar::Rule;
use super::part::Part;
use super::spot::Spot;
use crate::diagnostic::{Diagnostic, Span, closest};
use crate::words::{self, Home};

/// Explains a keyword that belongs in another kind of block.
pub fn keyword(word: &Span, line: Rule) -> Option<Diagnostic> {
    let (name, rest) = (word.text(), word.rest_of_line());
    // It is only the start of one of NetLogo's words.
    if rest.text().strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic)) {
        return None;
    }
    let order = if line == Rule::file_line {
        [Home::Prompt, Home::Start, Home::Agent, Home::Behaviour, Home::File]
    } else {
        [Home::Agent, Home::File, Home::Behaviour, Home::Start, Home::Prompt]
    };
    let error = match order.into_iter().find(|home| home.example(name).is_some())? {
        Home::Start | Home::Behaviour if line == Rule::session_line => {
            error!("syntax-action-in-test", word = name).help(msg!("syntax-action-in-test-help"))
        }
        Home::Prompt if name == "do" && line == Rule::action_line => {
            error!("habit-no-such-word", word = name).help(msg!("habit-loops"))
        }
        Home::Prompt if name == "export" || name == "save" => {
            error!("syntax-command-in-file", word = name).help(msg!("habit-export"))
        }
        Home::Prompt if name == "load" => {
            error!("syntax-command-in-file", word = name).help(msg!("habit-data"))
        }
        Home::Prompt => {
            let error = error!("syntax-command-in-file", word = name).help(msg!("syntax-command-help"));
            if line == Rule::file_line {
                let near = closest(name, ["steps", "seed", "agent", "cells"]);
                near.map_or(error, |meant| error!("syntax-unknown", word = name).respell(name, meant))
            } else {
                error
            }
        }
        Home::File => error!("syntax-belongs-outside", word = name).help(msg!("syntax-belongs-outside-help")),
        Home::Start if name == "cell" && line == Rule::action_line => {
            error!("syntax-misused", word = name).help(msg!("syntax-cell-help"))
        }
        Home::Start => error!("syntax-belongs-in", word = name, block = "start { … }"),
        Home::Agent if name == "look" && matches!(line, Rule::action_line | Rule::start_line) => {
            error!("habit-set-look", name = name).help(msg!("habit-set-look-help"))
        }
        Home::Agent => error!("syntax-belongs-in", word = name, block = "agent … { … }"),
        Home::Behaviour => error!("syntax-belongs-in", word = name, block = "each step { … }"),
    };
    Some(error.at(word))
}

/// `fn after_step(world)`, outside `hooks`. `name` is the place after its first word.
pub fn hook(name: &Spot, line: Rule) -> Option<Diagnostic> {
    let found = name.found();
    let takes_world = name.after.get(found.text().len()..)?.starts_with("(world");
    (line == Rule::file_line && takes_world)
        .then(|| error!("syntax-in-hooks", name = found.text()).at(&found).help(msg!("habit-rhai-help")))
}

/// `if sick { look red }`, among the parts of an agent.
pub fn conditional_look(word: &Span, line: &Part) -> Option<Diagnostic> {
    let block =
        line.as_str().split_once('{').filter(|_| line.rule() == Rule::agent_line && word.text() == "if")?.1;
    let error = error!("habit-set-look", name = "look").at(word).help(msg!("habit-set-look-help"));
    block.trim_start().starts_with("look ").then_some(error)
}

/// The same for a word of another language.
pub fn translation(word: &Span, line: Rule) -> Option<Diagnostic> {
    let ours = words::translations(word.text())
        .find(|ours| line != Rule::session_line && block_of(ours, line).is_some())?;
    let error = error!("syntax-habit", theirs = word.text(), ours = ours).at(word);
    Some(error.help(msg!("habit-block-help", block = block_of(ours, line)?)))
}

fn block_of(keyword: &str, line: Rule) -> Option<&'static str> {
    let blocks =
        [(Home::Start, "start { … }"), (Home::Agent, "agent … { … }"), (Home::Behaviour, "each step { … }")];
    let is_outside = matches!(line, Rule::file_line | Rule::agent_line | Rule::field_line);
    blocks.into_iter().find(|(home, _)| is_outside && home.word(keyword).is_some()).map(|(_, block)| block)
}

/// Explains a statement with no keyword that belongs in another kind of block.
pub fn statement(spot: &Spot, line: &Part, declared: &Declared) -> Option<Diagnostic> {
    let text = spot.after.split(['\n', ';', '{', '}']).next()?.trim_end();
    let span = spot.around(0, text.len());
    let after_name = spot.next(line).after;
    let is_count = |text: &str| text.parse::<u32>().is_ok();
    let block = match (line.rule(), text.split_whitespace().collect::<Vec<_>>().as_slice()) {
        (Rule::start_line, [kind, count] | [kind, "=" | "x", count])
            if is_count(count) && !is_count(kind) =>
        {
            let kind = kind.trim_end_matches(':');
            return Home::Start
                .word(kind)
                .is_none()
                .then(|| words::respell(&span, &format!("{count} {kind}")));
        }
        (Rule::action_line, [count, _, ..]) if is_count(count) => {
            return Some(words::respell(&span, &format!("spawn {text}")));
        }
        (Rule::session_line | Rule::cell_line, _) => return None,
        _ if text.contains("->") => "cells { … }",
        (Rule::file_line | Rule::agent_line, [count, _, ..]) if is_count(count) => "start { … }",
        (Rule::file_line | Rule::agent_line | Rule::field_line, _)
            if after_name.starts_with(['+', '-', '*', '/']) && after_name[1..].starts_with('=')
                || line.rule() == Rule::field_line
                    && after_name.starts_with('=')
                    && declared.fields.contains(&spot.found().text()) =>
        {
            "each step { … }"
        }
        _ => return None,
    };
    Some(error!("syntax-belongs-in", word = span.text(), block = block).at(&span))
}
