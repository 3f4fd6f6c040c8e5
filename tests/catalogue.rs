//! The message catalogue is whole: every key in the code has words in both languages, and no other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn root(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)
}

fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-').next().unwrap()
}

/// Each key of a language, with the variables that its words use.
fn catalogue(lang: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for path in files(&root("locales").join(lang)) {
        let text = fs::read_to_string(&path).unwrap();
        if let Err((_, errors)) = fluent_bundle::FluentResource::try_new(text.clone()) {
            panic!("{}: {errors:?}", path.display());
        }
        let mut key = "";
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(|c: char| c.is_ascii_lowercase()) {
                key = word(line);
                assert_eq!(
                    key.split('-').next(),
                    path.file_stem().unwrap().to_str(),
                    "{key} is in the wrong file"
                );
                assert!(messages.insert(key.to_owned(), BTreeSet::new()).is_none(), "{key} is there twice");
            }
            let variables = line.split("{ $").skip(1).map(|rest| word(rest).to_owned());
            messages.entry(key.to_owned()).or_default().extend(variables);
        }
    }
    messages.remove("");
    messages
}

fn code() -> String {
    files(&root("src")).iter().filter_map(|path| fs::read_to_string(path).ok()).collect()
}

/// The key of each use of `msg!` and `error!`, with the text that follows it.
fn uses(code: &str) -> Vec<(&str, &str)> {
    let calls = ["msg!(", " error!(", "(error!("].into_iter().flat_map(|call| code.match_indices(call));
    let arguments = calls.filter_map(|(at, call)| code[at + call.len()..].trim_start().strip_prefix('"'));
    arguments.map(|rest| (word(rest), &rest[..rest.floor_char_boundary(800)])).collect()
}

#[test]
fn english_and_french_have_the_same_messages() {
    let (english, french) = (catalogue("en"), catalogue("fr"));
    let differing: BTreeSet<_> =
        english.keys().chain(french.keys()).filter(|key| english.get(*key) != french.get(*key)).collect();
    assert!(differing.is_empty(), "missing, or with other variables, in one language: {differing:?}");
}

#[test]
fn every_message_in_the_code_has_its_words_and_its_values() {
    let (english, code) = (catalogue("en"), code());
    for (key, call) in uses(&code) {
        let variables = english.get(key).unwrap_or_else(|| panic!("{key} is not in the catalogue"));
        for variable in variables {
            assert!(call.contains(&format!("{variable} =")), "{key} is used without `{variable}`");
        }
    }
}

#[test]
fn every_message_in_the_catalogue_is_used() {
    let code = code();
    // The labels of the examples' figures are found by their words.
    let is_used = |key: &String| key.starts_with("examples-label-") || code.contains(&format!("\"{key}\""));
    let unused: Vec<_> = catalogue("en").into_keys().filter(|key| !is_used(key)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}
