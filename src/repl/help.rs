//! `help`: what each command and declaration does, with an example.

use crate::diagnostic::{Message, Result};
use crate::syntax::vocabulary::{self, Home};

/// Topics that are not keywords.
const SUBJECTS: [&str; 3] = ["declarations", "actions", "expressions"];

pub fn topics<'a>() -> impl Iterator<Item = &'a str> + Clone {
    let keywords: Vec<&str> = [Home::Prompt, Home::File].into_iter().flat_map(Home::keywords).collect();
    keywords.into_iter().chain(SUBJECTS)
}

/// The paragraphs of the help on `topic`, or of the overview.
pub fn help(topic: Option<&str>) -> Result<Vec<Message>> {
    let Some(typed) = topic else { return Ok(vec![msg!("help-overview")]) };
    let topic = vocabulary::british(typed);
    let examples = |home: Home| msg!("help-examples", examples = home.examples().join("\n  "));
    let home = [Home::Prompt, Home::File, Home::Start, Home::Behaviour, Home::Agent]
        .into_iter()
        .find_map(|home| Some((home, home.example(&topic)?)));
    Ok(match (topic.as_str(), home) {
        ("expressions", _) => vec![msg!("help-expressions")],
        ("declarations", _) => vec![msg!("help-declarations"), examples(Home::File)],
        ("actions", _) | (_, Some((Home::Behaviour, _))) => {
            vec![msg!("help-actions"), examples(Home::Behaviour)]
        }
        ("start", _) | (_, Some((Home::Start, _))) => vec![msg!("help-start"), examples(Home::Start)],
        (_, Some((Home::Agent, _))) => vec![msg!("help-agent"), examples(Home::Agent)],
        (_, Some((_, example))) => {
            meaning(&topic).into_iter().chain([msg!("help-example", example = example)]).collect()
        }
        _ => {
            let error = error!("help-unknown", topic = typed).suggest(&topic, topics());
            return Err(error.help(msg!("help-unknown-help")));
        }
    })
}

fn meaning(keyword: &str) -> Option<Message> {
    Some(match keyword {
        "load" => msg!("help-load"),
        "reload" => msg!("help-reload"),
        "save" => msg!("help-save"),
        "export" => msg!("help-export"),
        "step" => msg!("help-step"),
        "back" | "goto" => msg!("help-back"),
        "reset" => msg!("help-reset"),
        "play" => msg!("help-play"),
        "show" => msg!("help-show"),
        "stats" => msg!("help-stats"),
        "plot" => msg!("help-plot"),
        "row" | "column" => msg!("help-row"),
        "cell" => msg!("help-cell"),
        "set" => msg!("help-set"),
        "invert" => msg!("help-invert"),
        "why" => msg!("help-why"),
        "agents" => msg!("help-agents"),
        "period" => msg!("help-period"),
        "expect" => msg!("help-expect"),
        "seeds" => msg!("help-seeds"),
        "test" => msg!("help-test"),
        "help" => msg!("help-help"),
        "quit" => msg!("help-quit"),
        "title" => msg!("help-title"),
        "param" => msg!("help-param"),
        "world" => msg!("help-world"),
        "states" => msg!("help-states"),
        "colours" => msg!("help-colours"),
        "neighbourhood" => msg!("help-neighbourhood"),
        "rule" => msg!("help-rule"),
        "table" => msg!("help-table"),
        "cells" => msg!("help-cells"),
        "field" => msg!("help-field"),
        "agent" => msg!("help-agent"),
        "order" => msg!("help-order"),
        "steps" => msg!("help-steps"),
        "seed" => msg!("help-seed"),
        "measure" => msg!("help-measure"),
        "stop" => msg!("help-stop"),
        "hooks" => msg!("help-hooks"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_has_a_meaning_and_an_example() {
        for topic in topics().filter(|topic| *topic != "expressions") {
            assert_eq!(help(Some(topic)).unwrap().len(), 2, "{topic}");
        }
    }
}
