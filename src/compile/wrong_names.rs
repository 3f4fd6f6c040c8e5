//! Explains a name that is unknown, or of the wrong sort for its place.

use std::sync::Arc;

use super::names::Symbol;
use super::scope::{LONGEST_LIST, Scope, Subject, missing};
use crate::diagnostic::{Argument, Diagnostic, Message, Span, bare, closest, is_word_part};
use crate::ir::Type;
use crate::syntax::tree::{Define, Name};
use crate::words::{self, BuiltIn, Home, Role, Word};

/// Built-in names are short, so that many a name of the user's is one letter away from one: `weight`, `year`, `dt`.
fn closest_built_in<'a>(typed: &str, words: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let initial = typed.chars().next()?.to_ascii_lowercase();
    closest(typed, words.filter(|word| word.starts_with(initial) && typed.len() > 2))
}

/// The function or the joining word that is one slip away from `name`, if that is read and not changed.
fn near_word(name: &Name) -> Option<&'static Word> {
    let rest = name.span.rest_of_line();
    let is_changed = rest.text().trim_start_matches([' ', '+', '-', '*', '/']).starts_with("= ");
    let is_near = |word: &&str| word.len() > 4 && strsim::osa_distance(&name.text, word) == 1;
    let near = words::function_names().chain(words::joining_words()).filter(is_near);
    let near = closest_built_in(&name.text, near).filter(|_| !is_changed)?;
    words::WORDS.iter().find(|word| word.text == near)
}

/// The span of the words around `name` that hyphens join, as NetLogo's names are written.
fn hyphenated(name: &Span) -> Option<Span> {
    let (text, range) = (&name.source().text, name.range());
    let is_inside = |c| is_word_part(c) || c == '-';
    let start = text[..range.start].trim_end_matches(is_inside).len();
    let end = text.len() - text[range.end..].trim_start_matches(is_inside).len();
    (end - start > range.len()).then(|| name.in_source(start..end))
}

/// The clauses that follow `name`, up to the block of its statement.
fn reach_after(name: &Name) -> String {
    name.span.rest_of_line().text().split('{').next().unwrap_or_default().trim_end().to_owned()
}

/// Whether an `as` further along its statement gives `name`.
fn is_given_later(name: &Name) -> bool {
    reach_after(name).contains(&format!(" as {}", name.text))
}

/// Our word for `name`, among those that pass `test`, or else what to do without one.
fn foreign(name: &Span, test: impl Fn(&str) -> bool) -> Option<Diagnostic> {
    let explain = |span: &Span| {
        let ours = words::translations(span.text()).find(|ours| test(ours));
        ours.map(|ours| words::respell(span, ours)).or_else(|| words::advice(span))
    };
    hyphenated(name).and_then(|whole| explain(&whole)).or_else(|| explain(name))
}

impl Scope<'_> {
    fn own_kind(&self) -> Option<&str> {
        self.subject.kind().map(|kind| self.names.kinds[kind].name.as_str())
    }

    /// What the file makes of `name` here, in the user's words.
    fn sort_of(&self, name: &str) -> Option<Message> {
        let owner = self.names.kinds.iter().find(|kind| kind.property(name).is_some());
        let local = self.local(name).map(|_| msg!("compile-a-variable"));
        let declared = local.or(self.names.get(name).map(Symbol::describe));
        declared.or(owner.map(|kind| msg!("name-a-property-of", kind = &kind.name)))
    }

    /// The error for a `name` that is declared, but not as what is `wanted`.
    pub fn wrong_sort(&self, name: &Name, wanted: Message) -> Option<Diagnostic> {
        let what = self.sort_of(&name.text)?;
        Some(error!("name-wrong-sort", name = &name.text, what = what, wanted = wanted).at(&name.span))
    }

    /// The error for a name that was given earlier, in a block that has ended.
    fn ended(&self, name: &Name) -> Option<Diagnostic> {
        let given = self
            .findings
            .inner_names
            .get(&name.text)
            .filter(|given| given.range().start < name.span.range().start)?;
        let has_it = |define: &&Arc<Define>| define.parameters.iter().any(|known| known.span == *given);
        if let Some(define) = self.names.defines.iter().find(has_it) {
            let help = msg!("name-parameter-help", name = &name.text, define = &define.name.text);
            return Some(error!("name-ended", name = &name.text).at(&name.span).help(help));
        }
        let error =
            error!("name-ended", name = &name.text).at(&name.span).label(given, msg!("name-ended-label"));
        let is_let = given.source().text[..given.range().start].trim_end().ends_with("let");
        Some(error.help(if is_let { msg!("name-ended-help") } else { msg!("name-ended-pick-help") }))
    }

    /// The same after a word that takes only a kind, so that moving the line into that block would not mend it.
    fn ended_for_kind(&self, name: &Name) -> Option<Diagnostic> {
        let before = |span: &Span| span.in_source(0..span.range().start);
        let lead = before(&name.span);
        let word = lead.text().trim_end_matches([' ', '(']).rsplit(|c| !is_word_part(c)).next()?;
        ["eat", "spawn", "become", "count", "here", "neighbours"].contains(&word).then_some(())?;
        let picking = before(self.findings.inner_names.get(&name.text)?);
        let mut words = picking.text().rsplit(['\n', ';', '{']).next()?.split(|c| !is_word_part(c));
        let kind = words.find(|word| matches!(self.names.get(word), Some(Symbol::Kind(_))))?;
        let error = error!("name-one-for-kind", word = word, name = &name.text, kind = kind);
        Some(error.at(&name.span).respell(&name.text, kind))
    }

    /// The error for `deer.energy`, where no one deer is meant.
    pub fn which_agent(&self, kind: usize, property: &Name, span: &Span) -> Diagnostic {
        let (name, kind_name) = (&property.text, &self.names.kinds[kind].name);
        let error = error!("compile-which-agent", kind = kind_name).at(span);
        let picked = self.picked.iter().rfind(|picked| picked.subject == Subject::Agent(kind));
        let is_mine = self.find_someone("my").is_some_and(|(_, my)| my == Subject::Agent(kind));
        let meant = match picked {
            Some(picked) => format!("{}.{name}", picked.name.text),
            None if self.subject == Subject::Agent(kind) => name.clone(),
            None if is_mine => format!("my.{name}"),
            None => return error.help(self.of_many(kind, name)),
        };
        let error = error.help(msg!("common-did-you-mean", name = &meant)).fix(span, meant);
        if picked.is_some() { error } else { error.help(self.of_many(kind, name)) }
    }

    /// How to read the property `name` of several agents of a `kind`, or of one, by what can be written here.
    fn of_many(&self, kind: usize, name: &str) -> Message {
        let kind = &self.names.kinds[kind];
        match kind.property(name) {
            Some((_, Some(Type::Boolean))) => msg!("name-count-truth-help", kind = &kind.name, name = name),
            _ if self.can_act => msg!("compile-use-total", kind = &kind.name, name = name),
            _ if self.subject == Subject::Cell => msg!("name-on-cell-help", kind = &kind.name, name = name),
            _ => msg!("name-totals-help", kind = &kind.name, name = name),
        }
    }

    pub fn not_a_kind(&self, name: &Name) -> Diagnostic {
        let (text, places) = (&name.text, self.is_start && self.subject == Subject::World);
        if text == "each" {
            let kind = self.names.kinds.first().map_or("deer", |kind| &kind.name);
            let error = error!("syntax-missing", wanted = msg!("compile-a-kind"), last = text).at(&name.span);
            return error.help(msg!("compile-as-in", example = format!("each {kind}{}", reach_after(name))));
        }
        if self.picked.iter().any(|picked| picked.name.text == *text) {
            return error!("compile-needs-kind").at(&name.span).help(msg!("name-picked-help", name = text));
        }
        if is_given_later(name) {
            return error!("name-ended", name = text)
                .at(&name.span)
                .help(msg!("name-not-yet-help", name = text));
        }
        let rest = name.span.rest_of_line();
        if let Some(owner) =
            rest.text().strip_prefix('.').and_then(|rest| rest.split(|c| !is_word_part(c)).next())
            && matches!(self.names.get(owner), Some(Symbol::Kind(kind)) if self.names.kinds[kind].property(text).is_some())
        {
            let (whole, ours) = (name.span.to(&rest.part(0..1 + owner.len())), format!("{owner}.{text}"));
            return error!("habit-near-miss", ours = &ours).at(&whole).fix(&whole, ours);
        }
        if let Some(error) = self.ended(name).filter(|_| self.sort_of(text).is_none()) {
            return self.ended_for_kind(name).unwrap_or(error);
        }
        if let Some(error) = self.wrong_sort(name, msg!("compile-a-kind")) {
            return error.help(match self.names.get(text) {
                Some(Symbol::Field(_)) if reach_after(name).contains(" as ") => {
                    msg!(
                        "compile-as-in",
                        example = format!("with cell within 3 by max {text} as spot {{ … }}")
                    )
                }
                Some(Symbol::Field(_)) if places => msg!("name-place-field-help", name = text),
                Some(Symbol::Field(_)) => msg!("name-graze-help", name = text),
                Some(Symbol::State(_)) if places => msg!("name-place-state-help", name = text),
                Some(Symbol::State(_)) => msg!("name-state-help", name = text),
                Some(_) if rest.text().starts_with('.') => msg!("name-dot-after-help", name = text),
                None if let Some(kind) =
                    self.names.kinds.iter().find(|kind| kind.property(text).is_some()) =>
                {
                    msg!("name-property-kind-help", kind = &kind.name, name = text)
                }
                _ => msg!(
                    "compile-as-in",
                    example = self.names.kinds.first().map_or("deer", |kind| &kind.name)
                ),
            });
        }
        let kinds = self.names.listed(|symbol| matches!(symbol, Symbol::Kind(_)));
        let is_near = closest(text, kinds.iter().copied()).is_some();
        let is_neighbour =
            |word: &str| ["neighbour", "neighbor", "voisin"].iter().any(|stem| word.starts_with(stem));
        let lead = name.span.source().text[..name.span.range().start].trim_end();
        let is_visited = ["ask", "with", "each"].iter().any(|word| lead.ends_with(word));
        let reach = words::reach_meant(text).filter(|_| is_visited);
        if let Some(reach) = reach.or(is_neighbour(text).then_some("adjacent")).filter(|_| !is_near) {
            let example =
                format!("each {} {reach}", self.own_kind().or(kinds.first().copied()).unwrap_or("cell"));
            return error!("compile-no-kind", name = text)
                .at(&name.span)
                .help(msg!("compile-as-in", example = example));
        }
        if let Some(foreign) = foreign(&name.span, |ours| ours == "cell").filter(|_| !is_near) {
            return foreign;
        }
        let error = missing(error!("compile-no-kind", name = text), name, &kinds, |all| {
            msg!("compile-kinds-are", names = all)
        });
        if kinds.is_empty() { error.help(msg!("name-declare-kind-help", name = text)) } else { error }
    }

    pub fn not_a_field(&self, name: &Name) -> Diagnostic {
        let text = &name.text;
        if let Some(error) = self.wrong_sort(name, msg!("compile-a-field")) {
            return match self.names.get(text) {
                Some(Symbol::State(_) | Symbol::Kind(_)) => error.help(msg!("name-count-help", name = text)),
                _ => error,
            };
        }
        let fields = self.names.listed(|symbol| matches!(symbol, Symbol::Field(_)));
        missing(error!("compile-no-field", name = text), name, &fields, |all| {
            msg!("compile-fields-are", names = all)
        })
    }

    /// The names of the file that could stand for a value of the `wanted` type here.
    pub fn declared_values(&self, wanted: Option<Type>) -> Vec<&str> {
        let mut known = self.names.listed(|symbol| match symbol {
            Symbol::State(_) => matches!(wanted, None | Some(Type::State)),
            Symbol::Param(_) | Symbol::Field(_) => wanted != Some(Type::State),
            _ => true,
        });
        known.extend(self.locals.iter().map(|local| local.name.text.as_str()));
        known.extend(self.picked.iter().map(|picked| picked.name.text.as_str()));
        let properties =
            |kind: usize| self.names.kinds[kind].properties.iter().map(|(name, _)| name.as_str());
        match self.subject.kind().or(self.actor.kind()) {
            Some(kind) => known.extend(properties(kind)),
            None => known.extend((0..self.names.kinds.len()).flat_map(properties)),
        }
        known
    }

    /// The error for a name that has no value here.
    pub fn unknown(&self, name: &Name, wanted: Option<Type>) -> Diagnostic {
        let (names, text) = (self.names, name.text.as_str());
        if let Some(owner) = names.kinds.iter().position(|kind| kind.property(text).is_some()) {
            let owners = names.kinds.iter().filter(|kind| kind.property(text).is_some());
            let owners = Argument::all(owners.map(|kind| format!("`{}`", kind.name)));
            let error = error!("compile-others-property", name = text, kinds = owners).at(&name.span);
            let has_it = |kind: usize| names.kinds[kind].property(text).is_some();
            let picked = self.picked.iter().rfind(|picked| picked.subject.kind().is_some_and(has_it));
            let total = self.of_many(owner, text);
            let own = self.subject.kind().map(|kind| &names.kinds[kind]);
            return match (self.find_someone("my").and_then(|(_, my)| my.kind()), picked, own) {
                (Some(kind), ..) if has_it(kind) => error.help(msg!("compile-use-my", name = text)),
                (_, Some(picked), _) => {
                    error.help(msg!("compile-as-in", example = format!("{}.{text}", picked.name.text)))
                }
                (.., Some(own)) => {
                    match closest(text, own.properties.iter().map(|(name, _)| name.as_str())) {
                        Some(near) => error!("compile-no-property", kind = &own.name, name = text)
                            .at(&name.span)
                            .respell(text, near),
                        None => error
                            .help(msg!("name-own-property-help", kind = &own.name, name = text))
                            .help(total),
                    }
                }
                _ => error.help(total),
            };
        }
        if let Some(error) = self.ended(name) {
            return error;
        }
        let declared = self.declared_values(wanted);
        if let Some(whole) = hyphenated(&name.span)
            && let Some(meant) = declared.iter().find(|known| **known == whole.text().replace('-', "_"))
        {
            return error!("habit-sign-in-name", sign = '-', name = *meant).at(&whole).fix(&whole, *meant);
        }
        let counts = words::translations(text)
            .chain(closest(text, ["neighbours"]).filter(|_| words::function(text).is_none()))
            .find(|ours| *ours == "neighbours" && closest(text, declared.iter().copied()).is_none());
        if let Some((word, ..)) = words::function(counts.unwrap_or(text)) {
            let text = if counts.is_some() { word.text } else { text };
            let error = error!("compile-bare-function", name = text).at(&name.span);
            let (states, line) =
                (names.listed(|symbol| matches!(symbol, Symbol::State(_))), name.span.rest_of_line());
            let named = line
                .text()
                .split(|c| !is_word_part(c))
                .find_map(|word| states.iter().find(|state| **state == word));
            let last_state = named.or(states.last()).unwrap_or(&"1");
            let fields = names.listed(|symbol| matches!(symbol, Symbol::Field(_)));
            let own_field = self.own_field.and_then(|field| fields.get(field));
            let example = if let Some(field) = own_field.filter(|_| word.example.contains("(alive)")) {
                format!("mean({field} adjacent)")
            } else if word.example.contains("(alive)") {
                format!("{text}({last_state}) > 0")
            } else {
                word.example.to_owned()
            };
            let error = error.help(msg!("compile-as-in", example = example));
            return match self.own_kind().filter(|_| word.example.contains("(alive)")) {
                Some(kind) => error.help(msg!("name-count-agents-help", function = text, kind = kind)),
                None => error,
            };
        }
        let fits = |word: &str| match words::built_in(word) {
            Some((_, BuiltIn::Cell | BuiltIn::Direction(_))) => {
                wanted != Some(Type::Boolean) && wanted != Some(Type::Number)
            }
            Some(_) => wanted != Some(Type::State),
            None => declared.contains(&word),
        };
        let nearest = closest(text, declared.iter().copied());
        let is_far = |near: &str| strsim::osa_distance(&bare(text), &bare(near)) > 1;
        if let Some(foreign) = foreign(&name.span, fits).filter(|_| nearest.is_none_or(is_far)) {
            return foreign;
        }
        let built_in = words::built_in_names().chain(words::directions().map(|(word, _)| word));
        let nearest = nearest.or_else(|| closest_built_in(text, built_in.filter(|word| fits(word))));
        let is_state = |name: &str| matches!(names.get(name), Some(Symbol::State(_)));
        if wanted == Some(Type::State) && nearest.is_none_or(is_state) {
            let states = names.listed(|symbol| matches!(symbol, Symbol::State(_)));
            let error = missing(error!("compile-no-state", name = text), name, &states, |all| {
                msg!("compile-states-are", names = all)
            });
            // `count` and `neighbours` take a kind too.
            let kinds = names.listed(|symbol| matches!(symbol, Symbol::Kind(_)));
            let is_counted = name.span.source().text[..name.span.range().start].ends_with('(');
            return match nearest {
                Some(_) => error,
                None if is_counted && (1..=LONGEST_LIST).contains(&kinds.len()) => {
                    error.help(msg!("compile-kinds-are", names = Argument::all(kinds)))
                }
                None => error.help(msg!("name-declare-state-help")),
            };
        }
        let error = error!("compile-no-name", name = text).label(&name.span, msg!("compile-not-declared"));
        let keyword =
            words::WORDS.iter().find(|word| word.text == text && matches!(word.role, Role::Joining));
        match (nearest, keyword) {
            (Some(nearest), _) => error.respell(text, nearest),
            _ if text == "period" => error.help(msg!("name-period-help")),
            (_, Some(word))
                if !["size", "radius", "bins", "free", "missing", "left", "right"].contains(&text) =>
            {
                error.help(msg!("name-keyword-help", name = text, example = word.example))
            }
            _ => self.undeclared(error, name, wanted),
        }
    }

    /// Adds both ways out for a name that is like no other: to use one that exists, or to declare it.
    fn undeclared(&self, mut error: Diagnostic, name: &Name, wanted: Option<Type>) -> Diagnostic {
        let mut known = self.declared_values(wanted);
        // A declaration cannot use its own name.
        let is_this_one = |given: &Span| given.same_source(&name.span) && given.line() == name.span.line();
        known.retain(|known| !self.names.definition(known).is_some_and(is_this_one));
        let (near, name) = (near_word(name), &name.text);
        known.retain(|known| !matches!(self.names.get(known), Some(Symbol::Kind(_) | Symbol::State(_))));
        known.sort_unstable();
        known.dedup();
        if (1..=LONGEST_LIST).contains(&known.len()) {
            error = error.help(msg!("name-known-help", names = Argument::all(known)));
        }
        if let Some(word) = near {
            return error.help(msg!("name-near-word-help", word = word.text, example = word.example));
        }
        let value = if wanted == Some(Type::Boolean) { "false" } else { "0" };
        error.help(match self.actor.kind() {
            Some(_) => msg!("name-declare-property-help", name = name, value = value),
            None => msg!("name-declare-help", name = name, value = value),
        })
    }

    /// The error for what stands before a dot, if it is another language's `my`, or one of Python's modules.
    pub fn foreign_owner(&self, owner: &Name, span: &Span, property: &Name) -> Option<Diagnostic> {
        if self.sort_of(&owner.text).is_some() {
            return None;
        }
        if ["math", "np", "numpy", "world"].contains(&&*owner.text.to_lowercase()) {
            return Some(words::respell(span, &property.text));
        }
        let kinds = self.names.listed(|symbol| matches!(symbol, Symbol::Kind(_)));
        let is_kind = closest(&owner.text, kinds).is_some();
        foreign(&owner.span, |ours| ours == "my")
            .or_else(|| self.unknown_owner(owner, span, property).filter(|_| !is_kind))
    }

    /// The error for `other.energy`, where the agent that is meant has another name, or needs none.
    fn unknown_owner(&self, owner: &Name, span: &Span, property: &Name) -> Option<Diagnostic> {
        let has_it = |subject: Subject| match subject {
            Subject::Agent(kind) => self.names.kinds[kind].property(&property.text).is_some(),
            Subject::Cell => matches!(self.names.get(&property.text), Some(Symbol::Field(_))),
            Subject::World => false,
        };
        if self.findings.inner_names.contains_key(&owner.text) || is_given_later(owner) {
            return None;
        }
        let error = error!("name-no-owner", name = &owner.text).at(&owner.span);
        let picked: Vec<_> = self.picked.iter().filter(|picked| has_it(picked.subject)).collect();
        let near = closest(&owner.text, self.picked.iter().map(|picked| picked.name.text.as_str()));
        Some(match (near, &picked[..]) {
            (Some(near), _) => error.respell(&owner.text, near),
            _ if (self.in_clause || self.asker.is_some()) && has_it(self.subject) => {
                error.help(msg!("name-no-owner-help", name = &property.text)).fix(span, &property.text)
            }
            (_, [only]) => error.respell(&owner.text, &only.name.text),
            _ if self.can_act => {
                let name = &property.text;
                let kind = &self.names.kinds.iter().find(|kind| kind.property(name).is_some())?.name;
                error.help(match words::reach_meant(&owner.text) {
                    Some(reach) => msg!("name-reach-help", kind = kind, reach = reach, name = name),
                    None => msg!("name-pick-first-help", kind = kind, name = &owner.text),
                })
            }
            _ => return None,
        })
    }

    pub fn no_such_function(&self, name: &Name) -> Diagnostic {
        let text = name.text.as_str();
        if let Some(error) = self.wrong_sort(name, msg!("name-a-function")) {
            return error.help(match self.names.get(text) {
                Some(Symbol::Kind(_)) => msg!("compile-kind-help", name = text),
                Some(Symbol::State(_)) => msg!("name-test-state-help", text = text),
                _ => msg!("name-product-help", name = text),
            });
        }
        let declared = self.names.listed(|symbol| matches!(symbol, Symbol::Field(_) | Symbol::Define(_)));
        let error = error!("compile-no-function", name = text).at(&name.span);
        if let Some(nearest) = closest(text, declared) {
            return error.respell(text, nearest);
        }
        let keyword = [Home::Behaviour].into_iter().find_map(|home| home.example(text));
        let keyword = keyword.or(words::WORDS.iter().find(|word| word.text == text).map(|word| word.example));
        // `len` is `count` for agents and cells, and `length` for a list.
        let rest = name.span.rest_of_line();
        let argument =
            rest.text().trim_start_matches(['(', ' ']).split(|c| !is_word_part(c)).next().unwrap_or_default();
        let is_counted = matches!(self.names.get(argument), Some(Symbol::Kind(_) | Symbol::State(_)));
        let fits =
            |ours: &str| words::function(ours).is_some() && (ours != "count" || text != "len" || is_counted);
        match (foreign(&name.span, fits), keyword) {
            (_, Some(example)) => error.help(msg!("compile-as-in", example = example)),
            (Some(foreign), _) => foreign,
            _ => match closest_built_in(text, words::function_names()) {
                // `man` is as near to `max` and to `mean` as to `min`.
                Some(near) => {
                    let distance = |word: &str| strsim::osa_distance(text, word);
                    let is_tied = |word: &&str| {
                        distance(word) == distance(near)
                            && closest_built_in(text, [*word].into_iter()).is_some()
                    };
                    words::function_names()
                        .filter(is_tied)
                        .fold(error, |error, meant| error.respell(text, meant))
                }
                None => {
                    let all = words::function_names().filter(|word| *word != "neighbors");
                    error.help(msg!("name-functions-help", names = Argument::all(all), name = text))
                }
            },
        }
    }
}
