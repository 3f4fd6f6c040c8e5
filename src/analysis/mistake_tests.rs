//! Beginners' mistakes, judged by following the message.

use super::*;
use crate::diagnostic::{Lang, TextEdit};
use crate::project::examples;

/// A case goes in the place of its section's name.
const FILE: &str = "world 20 x 20 torus
states empty, tree, fire
param growth = 0.05 in 0..1
param breeds = 2
param max_energy = 20
global kills = 0
global days = [1, 2, 3]
field grass = 1 in 0..1 {
  @field
}
@file
cells {
  @cells
  empty -> tree with chance growth
}
agent wolf free { hunger = 0 }
agent deer {
  energy = 10
  sick = false
  @agent
  each step {
    energy += grass + breeds
    @step
  }
}
start {
  @start
  5 deer; 1 wolf
}
";

fn file_with(section: &str, case: &str) -> String {
    let is_replaced =
        |line: &str| ["world", "states"].iter().any(|word| line.starts_with(word) && case.starts_with(word));
    let lines = FILE.lines().filter(|line| !is_replaced(line));
    let lines = lines.map(|line| line.replace(&format!("@{section}"), &case.replace(" ⏎ ", "\n")) + "\n");
    lines.filter(|line| !line.contains('@')).collect()
}

/// All that is said of `text`, apart from the warnings that the file gets without any case.
fn findings(text: &str) -> Analysis {
    let mut analysis = analyse(text);
    let is_of_frame =
        |key: &str| ["review-unused", "review-unproduced", "review-immortal", "review-absent"].contains(&key);
    analysis.diagnostics.retain(|found| !is_of_frame(found.message().key()));
    analysis
}

fn after_first_fix(text: &str) -> Option<String> {
    let first = findings(text).diagnostics(Lang::En).into_iter().next()?.fixes.into_iter().next()?;
    Some(TextEdit::apply(&first.edits, text))
}

fn said(text: &str, lang: Lang) -> Vec<String> {
    let words = |found: &crate::diagnostic::Diagnostic| {
        let parts: Vec<_> =
            [found.message()].into_iter().chain(found.advice()).map(|part| part.text(lang)).collect();
        parts.join(" / ")
    };
    findings(text).diagnostics.iter().map(words).collect()
}

#[test]
fn each_mistake_is_mended_by_following_its_one_message() {
    let (mut section, mut wrong) = ("", String::new());
    for line in
        include_str!("mistakes.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("# "))
    {
        if let Some(name) = line.strip_prefix('@') {
            section = name;
            continue;
        }
        let (typed, outcome) = line.split_once("  ⇒  ").or(line.split_once("  ≈  ")).expect(line);
        let text = file_with(section, typed);
        let (fixed, messages) = (after_first_fix(&text), [Lang::En, Lang::Fr].map(|lang| said(&text, lang)));
        let is_mended = if line.contains('⇒') {
            fixed.as_ref().is_some_and(|fixed| {
                *fixed == file_with(section, outcome) && said(fixed, Lang::En).is_empty()
            })
        } else {
            fixed.is_none()
                && messages.iter().all(|said| said.first().is_some_and(|said| said.contains(outcome)))
        };
        if !is_mended || messages[0].len() != 1 {
            let changed: Vec<_> =
                fixed.iter().flat_map(|fixed| fixed.lines()).filter(|line| !text.contains(line)).collect();
            wrong += &format!("\n{line}\n    {:?}\n    {changed:?}", messages[0]);
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

/// These do not fit in [`FILE`], or their fix leaves something to do.
#[test]
fn a_mistake_outside_the_frame_is_told_its_mend() {
    let table = |line| format!("states 3\nneighbourhood von_neumann\ntable {{\n  {line}\n}}");
    let hook = |line| {
        format!("param quota = 1\nagent deer {{ energy = 1 }}\nhooks {{ fn on_end(world) {{ {line} }} }}")
    };
    let cases = [
        ("colours #000000, #ffff00 # two".to_owned(), r##"`colours "#000000", "#ffff00"`"##),
        (r#"agent deer; start { deer = file "deer.csv" }"#.to_owned(), r#"deer from "deer.csv""#),
        (table("a = {1, 2}"), "`var`"),
        (table("a = [1, 2]"), "`var a = {1, 2}`"),
        (table("1 * * * * -> 2"), "`1 _ _ _ _ -> 2`"),
        (table("1 0 0 0 0 0 0 0 0 -> 2"), "`neighbourhood moore`"),
        (hook(r#"for d in world.agents("deer") { d.energie = 2; }"#), "`energy`?"),
        (hook("print(world.count(deer));"), r#"`"deer"`"#),
        (table("1 2 -> 2"), "`_`"),
        (hook("if world.step mod 2 == 0 { print(1); }"), "`mod` is written `%`"),
        (
            "world 9 x 9 torus; field heat = 0; start { cell 4, 5 = 100 }".to_owned(),
            "`ask cell at 4, 5 { heat = 100 }`",
        ),
        ("world 5 x 5 x 5 torus\nagent a free {}".to_owned(), "Free agents live in"),
        ("world 9 x 9 torus; agent a { each step { move forward very fast now } }".to_owned(), "`forward"),
        ("world 9 x 9 torus; agent a { each step { ask each linked { die } } }".to_owned(), "each a linked"),
        (hook("print(quota + 1);"), r#"`world.param("quota")`"#),
    ];
    for (text, mend) in cases {
        let messages = said(&text, Lang::En);
        assert!(messages.iter().any(|message| message.contains(mend)), "{text}\n{messages:?}");
    }
}

#[test]
fn both_readings_of_a_line_are_offered() {
    let cases = [
        ("step", "move random if sick", ["if sick { move random }", "move random where sick"]),
        ("step", "move left", ["face west; forward", "turn left; forward"]),
        ("step", "if energy in [1, 5] { die }", ["if energy in {1, 5} { die }", "if energy in 1..5 { die }"]),
        (
            "step",
            "if sick, energy < 1 { die }",
            ["if sick and energy < 1 { die }", "if sick or energy < 1 { die }"],
        ),
        ("step", "energy = mix(1, 2)", ["energy = min(1, 2)", "energy = max(1, 2)"]),
        ("cells", "fire <- tree", ["fire -> tree", "tree -> fire"]),
    ];
    for (section, typed, meant) in cases {
        let text = file_with(section, typed);
        let fixes = findings(&text).diagnostics(Lang::En).remove(0).fixes;
        let fixed: Vec<_> = fixes.iter().map(|fix| TextEdit::apply(&fix.edits, &text)).collect();
        assert_eq!(fixed, meant.map(|line| file_with(section, line)));
    }
}

#[test]
fn a_fix_that_leaves_a_mistake_on_its_line_says_so() {
    let [message] = &said(&file_with("step", "if chance = 10% { die }"), Lang::En)[..] else { panic!() };
    assert!(message.contains("`==`") && message.contains("`chance(30%)`"), "{message}");
}

#[test]
fn an_exact_test_that_is_sure_to_be_met_gets_no_warning() {
    for change in ["fat -= 1", "fat -= 2", "fat -= 0.5", "fat = max(0, fat - 0.3)"] {
        let text = file_with(
            "file",
            &format!("agent hare {{ fat = 10; each step {{ {change}; if fat == 0 {{ die }} }} }}"),
        );
        assert_eq!(said(&text, Lang::En), [""; 0], "{change}");
    }
}

#[test]
fn a_let_that_can_reach_its_bound_in_one_step_gets_no_warning() {
    for change in ["repeat 5 { n += 1 }", "n += energy", "n += 2; if sick { n += 2 }", "n += 1; n *= 9"] {
        let text = file_with("step", &format!("let n = 0; {change}; if n > 3 {{ die }}"));
        assert_eq!(said(&text, Lang::En), [""; 0], "{change}");
    }
}

#[test]
fn a_misspelt_name_is_not_offered_a_declaration() {
    let [message] = &said(&file_with("step", "énergy -= 1"), Lang::En)[..] else { panic!() };
    assert!(message.ends_with("did you mean `energy`?"), "{message}");
}

#[test]
fn a_bound_that_can_be_reached_gets_no_warning() {
    let changes = [
        "each step { spawn hare { age = 9 } }",
        "define grow { age += 1 }",
        "each step { ask each hare { age = step } }",
    ];
    for change in changes {
        let text = file_with(
            "file",
            &format!("agent hare {{ age = 0; each step {{ if age > 5 {{ die }} }} }}; {change}"),
        );
        assert!(said(&text, Lang::En).iter().all(|message| !message.contains("never holds")), "{change}");
    }
    let placed = "world 9 x 9 torus; agent hare { age = 0; each step { if age > 5 { die } } }; start { 1 hare { age = 9 } }";
    assert_eq!(said(placed, Lang::En), [""; 0]);
}

#[test]
fn a_missing_brace_is_put_back_from_the_indentation() {
    let mut tried = 0;
    for name in ["deer", "termites", "ants", "virus"] {
        let text = examples::text(name).unwrap();
        for line in text.split_inclusive('\n').filter(|line| line.trim() == "}") {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            let typed = crate::diagnostic::edited(text, start..start + line.len(), "");
            assert_eq!(after_first_fix(&typed).as_deref(), Some(text), "{name}, at {start}");
            tried += 1;
        }
    }
    assert!(tried > 20);
}

#[test]
fn a_brace_too_many_is_found_from_the_indentation() {
    let text = examples::text("deer").unwrap();
    let mut tried = 0;
    for (end, _) in text.match_indices('\n') {
        let line = text[..end].rsplit('\n').next().unwrap();
        let indent = &line[..line.len() - line.trim_start().len()];
        if !indent.is_empty() && !line.ends_with('{') {
            let typed = format!("{}\n{indent}}}{}", &text[..end], &text[end..]);
            let found = analyse(&typed).diagnostics;
            assert_eq!(
                found.iter().map(|error| error.span().unwrap().range().start).collect::<Vec<_>>(),
                [end + 1 + indent.len()],
                "{typed}"
            );
            tried += 1;
        }
    }
    assert!(tried > 10);
}

/// Two letters of a word are swapped, in turn for the longer words of a few examples.
#[test]
fn what_is_suggested_for_a_typo_is_what_was_meant() {
    let (mut mended, mut wrong) = (0, Vec::new());
    for name in ["deer", "forest-fire", "schelling", "termites"] {
        let code: Vec<_> =
            examples::text(name).unwrap().lines().filter(|line| !line.contains(['#', '"'])).collect();
        let code: Vec<_> = code
            .into_iter()
            .take_while(|line| !line.trim().starts_with("step") || line.starts_with("steps"))
            .collect();
        let whole = examples::text(name).unwrap();
        for line in code {
            let start = line.as_ptr().addr() - whole.as_ptr().addr();
            for word in
                line.split(|c: char| !c.is_ascii_alphabetic() && c != '_').filter(|word| word.len() > 3)
            {
                let at = start + word.as_ptr().addr() - line.as_ptr().addr();
                let typed = [&whole[..at + 1], &word[2..3], &word[1..2], &whole[at + 3..]].concat();
                let first = analyse(&typed).diagnostics(Lang::En).into_iter().next();
                let fixed =
                    first.and_then(|first| Some(TextEdit::apply(&first.fixes.first()?.edits, &typed)));
                // A typo in a declaration is mended at its uses.
                match fixed.filter(|fixed| fixed.get(at..at + word.len()) != typed.get(at..at + word.len())) {
                    Some(fixed) if fixed == whole => mended += 1,
                    Some(_) => wrong.push((line, word)),
                    None => {}
                }
            }
        }
    }
    assert!(wrong.is_empty() && mended > 100, "{mended} mended, and misled on {wrong:#?}");
}

/// The explanations cut a line at many places, where a letter of several bytes or the end of the text can be.
#[test]
fn no_mistake_in_a_mistake_breaks_its_explanation() {
    let mut draws = crate::random::Key::new(1).draws();
    let signs = ["é", "’", "«", "\"", "'", "-", "=", ";", "(", "[", "{", "}", "\n", " ", "…", "\t", ":", "."];
    let cases = include_str!("mistakes.txt")
        .lines()
        .filter_map(|line| line.split_once("  ⇒").or(line.split_once("  ≈")));
    for (typed, _) in cases {
        for round in 0..12 {
            let mut letters: Vec<_> = typed.chars().map(String::from).collect();
            let at = draws.below(letters.len() as u64) as usize;
            letters[at] = signs[draws.below(signs.len() as u64) as usize].to_owned();
            letters.truncate(at + 1 + draws.below(20) as usize);
            let frames = ["@", "agent a { @ }", "agent a { each step { @ } }", "start { @ }", "cells { @ }"];
            let text = frames[draws.below(5) as usize].replace('@', &letters.concat());
            let errors = crate::syntax::parse_file(&crate::diagnostic::Source::span("", &text)).err();
            let errors = if round == 0 { errors.map(crate::compile::check_suggestions) } else { errors };
            for error in errors.into_iter().flatten() {
                assert!(error.span().is_some_and(|span| text.get(span.range()).is_some()), "{text}");
            }
        }
    }
}
