//! The names that a text declares, as far as the grammar could read them despite its mistakes.

use pest::Parser;

use super::grammar::{Grammar, Rule};
use super::part::{Part, Text};
use super::prescan::Prescan;
use super::tags;
use crate::diagnostic::Span;

#[derive(Default)]
pub struct Declared<'a> {
    pub kinds: Vec<&'a str>,
    pub states: Vec<&'a str>,
    pub properties: Vec<&'a str>,
    pub fields: Vec<&'a str>,
    globals: Vec<&'a str>,
    params: Vec<&'a str>,
    /// The `define`s that take arguments, and the names of those in their brackets.
    defines: Vec<(&'a str, &'a str)>,
}

impl<'a> Declared<'a> {
    /// Gives `read` the names that the rule file `file` declares.
    pub fn with<T>(file: &Span, read: impl FnOnce(&Declared) -> T) -> T {
        let Prescan { blanked, tags, .. } = Prescan::new(file);
        let (text, tagged) = (Text { source: file, blanked: &blanked }, tags::apply(&blanked, &tags));
        let whole = Grammar::parse(Rule::file, &tagged).ok().and_then(|mut pairs| pairs.next());
        read(&whole.map(|pair| Declared::of(&Part::new(pair, &text))).unwrap_or_default())
    }

    pub fn of(whole: &Part<'a>) -> Self {
        let name = |part: &Part<'a>| part.find(Rule::name).map(|name| name.as_str());
        let mut declared = Self::default();
        for part in whole.lines() {
            match part.rule() {
                Rule::agent => {
                    declared.kinds.extend(name(&part));
                    let properties = part.lines().filter(|line| line.rule() == Rule::property);
                    declared.properties.extend(properties.filter_map(|property| name(&property)));
                }
                Rule::states => declared.states.extend(part.all(Rule::named_state).filter_map(|s| name(&s))),
                Rule::field => declared.fields.extend(name(&part)),
                Rule::global => declared.globals.extend(name(&part)),
                Rule::param => declared.params.extend(name(&part)),
                Rule::define => {
                    declared
                        .defines
                        .extend(name(&part).zip(part.find(Rule::parameters).map(|all| all.as_str())));
                }
                _ => {}
            }
        }
        declared
    }

    /// How the `define` called `name` is used, if it takes arguments.
    pub fn form_of(&self, name: &str) -> Option<String> {
        self.defines
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, parameters)| format!("{name}{parameters}"))
    }

    /// The last kind that is declared before `part` of the same text, or else the first.
    pub fn kind_before(&self, part: &str) -> Option<&'a str> {
        self.kinds.iter().rfind(|kind| kind.as_ptr() < part.as_ptr()).or(self.kinds.first()).copied()
    }

    pub fn has(&self, name: &str) -> bool {
        self.is_changeable(name)
            || [&self.kinds, &self.states, &self.params].iter().any(|all| all.contains(&name))
    }

    pub fn is_changeable(&self, name: &str) -> bool {
        [&self.properties, &self.fields, &self.globals].iter().any(|names| names.contains(&name))
    }
}
