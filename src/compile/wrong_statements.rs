//! Explains a statement that starts with a name where a keyword or a `define` should be.

use super::findings::CompileError;
use super::names::Symbol;
use super::scope::Scope;
use crate::diagnostic::{Argument, Diagnostic, closest};
use crate::ir::Type;
use crate::syntax::tree::{Birth, Name};
use crate::words::{self, Home};

impl Scope<'_> {
    fn homes(&self) -> &'static [Home] {
        if self.is_start { &[Home::Start, Home::Behaviour] } else { &[Home::Behaviour] }
    }

    /// The keyword that `name` is a translation or a misspelling of. `is_alone` if nothing follows it.
    fn other_keyword(&self, name: &Name, is_alone: bool) -> Option<Diagnostic> {
        let example = |word: &str| self.homes().iter().find_map(|home| home.example(word.split(' ').next()?));
        let error = error!("syntax-unknown", word = &name.text).at(&name.span);
        let defines = self.names.listed(|symbol| matches!(symbol, Symbol::Define(_)));
        if let Some(nearest) = closest(&name.text, defines) {
            return Some(error.respell(&name.text, nearest));
        }
        let translation = words::translations(&name.text).find(|ours| example(ours).is_some());
        // What follows it is a name, if anything.
        let keywords = self.homes().iter().flat_map(|home| home.keywords());
        let keywords = keywords.filter(|word| example(word).is_some_and(|example| !example.contains('"')));
        let Some(ours) = translation.or_else(|| closest(&name.text, keywords)) else {
            return words::advice(&name.span);
        };
        let is_whole = !is_alone || ["die", "split", "forward"].contains(&ours);
        Some(match (translation, is_whole) {
            (Some(_), true) => words::respell(&name.span, ours),
            (None, true) => error.respell(&name.text, ours),
            (Some(_), false) => error!("syntax-habit", theirs = &name.text, ours = ours)
                .at(&name.span)
                .help(msg!("compile-as-in", example = example(ours)?)),
            (None, false) => error.help(msg!("compile-as-in", example = example(ours)?)),
        })
    }

    /// The error for a statement that is only a name and its arguments.
    pub fn no_such_action(&self, name: &Name) -> CompileError {
        let (error, text) = (error!("syntax-unknown", word = &name.text).at(&name.span), &name.text);
        let example = self.homes().iter().find_map(|home| home.example(text));
        let before = name.span.source().text[..name.span.range().start].trim_end_matches(' ');
        if before.ends_with(";;") && self.names.get(text).is_none() {
            let signs = name.span.in_source(before.len() - 2..before.len());
            return error!("syntax-habit-comment", theirs = ";;").at(&signs).fix(&signs, "#").into();
        }
        if text == "look" && self.names.get(text).is_none() {
            return error!("habit-set-look", name = text)
                .at(&name.span)
                .help(msg!("habit-set-look-help"))
                .into();
        }
        let wrong_sort = self.wrong_sort(name, msg!("name-an-action"));
        match (self.names.get(text), example, wrong_sort) {
            (Some(Symbol::Broken(_)), ..) => return CompileError::Known,
            (Some(Symbol::Kind(_)), _, Some(error)) => error.help(msg!("name-place-kind-help", name = text)),
            (_, Some(example), _) => error!("compile-incomplete", word = text)
                .at(&name.span)
                .help(msg!("compile-as-in", example = example)),
            (Some(Symbol::State(_)), _, Some(error)) if self.is_start => {
                error.help(msg!("name-place-state-help", name = text))
            }
            (Some(Symbol::State(_)), _, Some(error)) => error.help(msg!("name-state-help", name = text)),
            (.., Some(error)) => error.help(msg!("name-change-help", name = text)),
            _ => words::advice(&name.span).or_else(|| self.other_keyword(name, true)).unwrap_or_else(|| {
                let keywords = Argument::either(self.homes()[0].keywords());
                error
                    .help(msg!("syntax-keywords-help", keywords = keywords))
                    .help(msg!("name-define-action-help", name = text))
            }),
        }
        .into()
    }

    /// `N KIND` is what any two words read as in `start`, so the first may be a keyword gone wrong: `fil tree`.
    pub fn keyword_as_count(&self, count: &Name, birth: &Birth) -> Option<Diagnostic> {
        let is_kind = birth
            .kind
            .as_ref()
            .is_some_and(|kind| matches!(self.names.get(&kind.text), Some(Symbol::Kind(_))));
        let is_typo = is_kind && closest(&count.text, self.declared_values(Some(Type::Number))).is_some();
        self.other_keyword(count, false).filter(|_| !is_typo)
    }
}
