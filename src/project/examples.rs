//! The rule files that are built into the program.

use crate::diagnostic::{Diagnostic, Lang, Message, Source};
use crate::syntax::{self, tree::DeclarationKind};

/// The name, without `.rule`, and the text of each example.
pub const ALL: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// The key of each subject, and those of its examples' titles, which end in their names. The simplest come first.
const SUBJECTS: &[(&str, &[&str])] = &[
    (
        "examples-subject-cells",
        &[
            "examples-title-life",
            "examples-title-course",
            "examples-title-glider-gun",
            "examples-title-highlife",
            "examples-title-day-and-night",
            "examples-title-brians-brain",
            "examples-title-cyclic",
            "examples-title-life3d",
            "examples-title-rule30",
            "examples-title-critters",
            "examples-title-smooth",
        ],
    ),
    (
        "examples-subject-machines",
        &["examples-title-wireworld", "examples-title-langton", "examples-title-ant"],
    ),
    (
        "examples-subject-life-sciences",
        &[
            "examples-title-deer",
            "examples-title-deer-scripted",
            "examples-title-drought",
            "examples-title-wolf-sheep",
            "examples-title-forest-fire",
            "examples-title-epidemic",
            "examples-title-valley",
            "examples-title-daisyworld",
            "examples-title-moths",
            "examples-title-virus",
        ],
    ),
    (
        "examples-subject-collective",
        &[
            "examples-title-flocking",
            "examples-title-boids",
            "examples-title-ants",
            "examples-title-termites",
            "examples-title-slime",
            "examples-title-heatbugs",
            "examples-title-fireflies",
        ],
    ),
    (
        "examples-subject-physics",
        &[
            "examples-title-ising",
            "examples-title-gray-scott",
            "examples-title-lattice-gas",
            "examples-title-sand",
            "examples-title-sandpile",
            "examples-title-snowflake",
            "examples-title-percolation",
            "examples-title-aggregation",
            "examples-title-erosion",
        ],
    ),
    (
        "examples-subject-society",
        &[
            "examples-title-schelling",
            "examples-title-sugarscape",
            "examples-title-traffic",
            "examples-title-prisoners",
            "examples-title-ethnocentrism",
            "examples-title-cultures",
            "examples-title-rebellion",
            "examples-title-wealth",
            "examples-title-two-lanes",
        ],
    ),
    ("examples-subject-networks", &["examples-title-small-world", "examples-title-contacts"]),
];
const TITLE_KEY: &str = "examples-title-";

/// A heading, and the name and the title of each example under it.
pub struct Subject {
    pub heading: String,
    pub examples: Vec<(&'static str, String)>,
}

/// Every example, once. One that has no subject comes last, under its own `title`.
pub fn by_subject(lang: Lang) -> Result<Vec<Subject>, Vec<Diagnostic>> {
    let words = |key| Message::new(key, Vec::new()).text(lang);
    let subject = |&(heading, titles): &(&'static str, &[&'static str])| Subject {
        heading: words(heading),
        examples: titles.iter().map(|&key| (&key[TITLE_KEY.len()..], words(key))).collect(),
    };
    let mut subjects: Vec<_> = SUBJECTS.iter().map(subject).collect();
    let is_listed =
        |name| subjects.iter().flat_map(|subject| &subject.examples).any(|(listed, _)| *listed == name);
    let others = ALL.iter().filter(|(name, _)| !is_listed(*name));
    let others = others.map(|&(name, text)| Ok((name, title(name, text)?.unwrap_or_default())));
    let examples = others.collect::<Result<Vec<_>, Vec<Diagnostic>>>()?;
    if !examples.is_empty() {
        subjects.push(Subject { heading: words("examples-subject-other"), examples });
    }
    Ok(subjects)
}

/// The example called `name`, with or without its `.rule`.
pub fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let stem = name.strip_suffix(".rule").unwrap_or(name);
    ALL.iter().copied().find(|(known, _)| known.eq_ignore_ascii_case(stem))
}

/// The text of the example that the user named, or an error that suggests one.
pub fn text(typed: &str) -> Result<&'static str, Diagnostic> {
    find(typed).map(|(_, text)| text).ok_or_else(|| {
        error!("run-no-example", name = typed)
            .suggest(typed.trim_end_matches(".rule"), ALL.iter().map(|(name, _)| *name))
            .help(msg!("run-no-example-help"))
    })
}

/// The `title` that an example declares.
pub fn title(name: &str, text: &str) -> Result<Option<String>, Vec<Diagnostic>> {
    Ok(syntax::parse_file(&Source::span(name, text))?.into_iter().find_map(|declaration| {
        if let DeclarationKind::Title(title) = declaration.kind { Some(title.text) } else { None }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_subjects_list_each_example_once_under_its_own_title() {
        let mut listed: Vec<_> =
            by_subject(Lang::En).unwrap().into_iter().flat_map(|subject| subject.examples).collect();
        listed.sort();
        let titled: Vec<_> =
            ALL.iter().map(|&(name, text)| (name, title(name, text).unwrap().unwrap())).collect();
        assert_eq!(listed, titled);
    }

    #[test]
    fn the_label_of_each_figure_is_in_the_catalogue() {
        for (name, text) in ALL {
            for declaration in syntax::parse_file(&Source::span(*name, *text)).unwrap() {
                if let DeclarationKind::Plot { label, .. } | DeclarationKind::Histogram { label, .. } =
                    declaration.kind
                {
                    assert!(
                        Message::in_english("examples-label-", &label.text).is_some(),
                        "{name}: {}",
                        label.text
                    );
                }
            }
        }
    }
}
