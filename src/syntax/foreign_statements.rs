//! Gives our form of a whole statement that was written as in NetLogo, Python, C++ or French.

use super::declared::Declared;
use super::grammar::Rule;
use super::part::Part;
use super::spot::Spot;
use crate::diagnostic::{Diagnostic, Span, bare, closest, is_word_part};
use crate::words::{self, Home};

const TYPES: &[&str] =
    &["int", "float", "double", "bool", "boolean", "long", "auto", "const", "var", "let", "soit"];

/// What follows `move` where `forward` is meant.
pub const STRAIGHT_ON: &[&str] = &["forward", "forwards", "ahead", "straight", "devant"];

/// The actions that take one agent, as they are typed and as we write them.
#[rustfmt::skip]
const AIMED: &[(&str, &str)] = &[
    ("link to ", "link to"), ("link with ", "link to"), ("create-link-with ", "link to"), ("move toward ", "move toward"),
    ("move towards ", "move toward"), ("move to ", "move toward"), ("move away from ", "move away from"),
    ("turn toward ", "turn toward"), ("turn towards ", "turn toward"), ("turn away from ", "turn away from"),
    ("jump to ", "jump to"), ("move-to ", "jump to"), ("face ", "face"), ("unlink ", "unlink"),
];

/// The start of a statement, up to its block.
struct Heading<'a> {
    declared: &'a Declared<'a>,
    /// The whole text, without its comments.
    code: &'a str,
    /// The kind that the statement is most likely about.
    kind: &'a str,
    span: Span,
    /// The first word, in lower case and without accents. NetLogo's can hold hyphens.
    word: String,
    rest: String,
}

/// Explains the statement on `line`, which has a mistake.
pub fn explain(line: &Part, declared: &Declared) -> Option<Diagnostic> {
    let all = &line.text.blanked[line.start()..];
    let is_counted_loop = all.strip_prefix("for").is_some_and(|rest| rest.trim_start().starts_with('('));
    let ends = |c| matches!(c, '\n' | '{' | '}') || c == ';' && !is_counted_loop;
    let text = all[..all.find(ends).unwrap_or(all.len())].trim_end();
    let (word, rest) = text.split_at(text.find(|c| !is_word_part(c) && c != '-').unwrap_or(text.len()));
    let span = line.text.source.part(line.start()..line.start() + text.len());
    let (code, kind) = (line.text.blanked, declared.kind_before(line.as_str()).unwrap_or("deer"));
    let heading = Heading { declared, code, kind, span, word: bare(word), rest: rest.trim().to_owned() };
    if heading.span.text() != text {
        // It holds a text, which was blanked.
        return None;
    }
    match line.rule() {
        Rule::action_line => heading.typed("let ").or_else(|| heading.action("spawn ")),
        Rule::start_line => heading.typed("let ").or_else(|| heading.action("")),
        Rule::agent_line => heading.typed(""),
        Rule::file_line => heading.typed("param ").or_else(|| heading.declaration()),
        _ => None,
    }
}

pub fn is_name(text: &str) -> bool {
    text.chars().all(is_word_part) && text.starts_with(|c: char| !c.is_ascii_digit())
}

/// The whole number before the value of `end`.
fn one_less(end: &str) -> String {
    end.parse::<i64>().map_or_else(|_| format!("{end} - 1"), |end| end.saturating_sub(1).to_string())
}

/// `NAME = VALUE`, in its short form where that means the same.
fn assignment(name: &str, value: &str) -> String {
    let change = value.strip_prefix(name).map(str::trim_start).and_then(|rest| rest.split_at_checked(1));
    match change {
        Some((sign @ ("+" | "-" | "*" | "/"), amount))
            if !amount.contains(['+', '-', '*', '/', '<', '>', '=']) =>
        {
            format!("{name} {sign}= {}", amount.trim())
        }
        _ => format!("{name} = {value}"),
    }
}

/// The counter and the two ends of a loop over numbers, from what follows its first word.
fn counted(rest: &str) -> Option<(&str, &str, String)> {
    if let Some(inside) = rest.strip_prefix('(') {
        let mut parts = inside.split(';');
        let ((declared, low), (_, bound)) = (parts.next()?.split_once('=')?, parts.next()?.split_once('<')?);
        let high =
            bound.strip_prefix('=').map_or_else(|| one_less(bound.trim()), |high| high.trim().to_owned());
        return Some((declared.split_whitespace().last()?, low.trim(), high));
    }
    let (name, range) = rest.split_at(rest.find(|c| !is_word_part(c))?);
    let range = range.trim().trim_end_matches(':');
    if let Some(arguments) = range.strip_prefix("in range(").and_then(|range| range.strip_suffix(')')) {
        let (low, end) = arguments.split_once(',').unwrap_or(("0", arguments));
        return (!end.contains(',')).then(|| (name, low.trim(), one_less(end.trim())));
    }
    let range =
        ["=", "from ", "in ", "allant de ", "de "].iter().find_map(|word| range.strip_prefix(word))?;
    let (low, high) = [" to ", " à ", " a "].iter().find_map(|word| range.split_once(word))?;
    Some((name, low.trim(), high.trim().to_owned()))
}

impl Heading<'_> {
    fn becomes(&self, ours: String) -> Option<Diagnostic> {
        Some(words::respell(&self.span, &ours))
    }

    /// `int n = 3`, where we write `keyword` and no type.
    fn typed(&self, keyword: &str) -> Option<Diagnostic> {
        let (declared, value) = self.rest.split_once('=')?;
        let (types, name) = declared.trim().rsplit_once(' ').unwrap_or(("", declared.trim()));
        let is_typed = types.split_whitespace().chain([&*self.word]).all(|word| TYPES.contains(&word));
        let is_ours = self.word == keyword.trim();
        self.becomes(format!("{keyword}{name} ={value}")).filter(|_| is_typed && is_name(name) && !is_ours)
    }

    /// `birth` is what starts a statement that adds agents here.
    fn action(&self, birth: &str) -> Option<Diagnostic> {
        let rest = self.rest.as_str();
        let (first, others) =
            rest.split_once(' ').map_or((rest, ""), |(first, others)| (first, others.trim()));
        let is_count = |text: &str| text.parse::<u32>().is_ok();
        match self.word.as_str() {
            _ if rest.starts_with("==") && is_name(&self.word) => self.lone_value(format!("={}", &rest[2..])),
            _ if rest.starts_with("=+") => self.becomes(self.span.text().replacen("=+", "+=", 1)),
            _ if rest.starts_with(['+', '-', '*', '/'])
                && rest[1..].starts_with(' ')
                && is_name(&self.word) =>
            {
                self.lone_value(format!("{}={}", &rest[..1], &rest[1..]))
            }
            _ if rest.starts_with('=') => self.condition_last(),
            _ if let Some(name) = self.own_define() => self.becomes(format!("{name}({rest})")),
            _ if let Some(ours) = self.random_target() => self.becomes(ours),
            "global" | "nonlocal" if is_name(rest) => Some(error!("habit-global").at(&self.span)),
            "set" => self.setting(),
            "for" | "pour" | "foreach" => match counted(rest) {
                Some((name, low, high)) => self.becomes(format!("for {name} in {low}..{high}")),
                None => self.loop_over_agents(),
            },
            "rt" | "right" => self.becomes(format!("turn right {rest}").trim().to_owned()),
            "lt" | "left" => self.becomes(format!("turn left {rest}").trim().to_owned()),
            "bk" | "back" | "backward" | "recule" | "reculer" if others.is_empty() && !rest.is_empty() => {
                self.becomes(format!("forward -{rest}"))
            }
            "setxy" if !others.is_empty() && !others.contains(' ') => {
                self.becomes(format!("jump to {first}, {others}"))
            }
            "spawn" if ["on", "at"].contains(&first) => {
                Some(error!("habit-spawn-kind", place = rest).at(&self.span))
            }
            "hatch" if rest == "1" => self.becomes("split".to_owned()),
            "move" => self.movement(first, others),
            "create" | "add" | "place" | "creer" | "ajouter" | "placer"
                if is_count(first) && is_name(others) =>
            {
                self.becomes(format!("{birth}{rest}"))
            }
            "crt" if is_count(rest) => self.becomes(format!("{birth}{rest} …")),
            word if word.starts_with("create-") => self.creation(birth, first, others),
            _ => self.condition_last(),
        }
    }

    /// Our form of `link to a random deer`, or of another action on an agent that is still to be picked.
    fn random_target(&self) -> Option<String> {
        let text = self.span.text();
        let (action, target) =
            AIMED.iter().find_map(|(typed, ours)| Some((ours, text.strip_prefix(typed)?)))?;
        let called = target.strip_prefix("random(").and_then(|inside| inside.strip_suffix(')'));
        let words = called.map(|_| "random").into_iter().chain(called.unwrap_or(target).split_whitespace());
        let words: Vec<_> = words.collect();
        let is_draw = |word: &str| ["random", "one-of", "one", "any", "hasard", "aléatoire"].contains(&word);
        let is_filler =
            |word: &str| is_draw(word) || ["a", "an", "un", "une", "of", "other", "au", "at"].contains(&word);
        let kinds = &self.declared.kinds;
        let at = words.iter().position(|word| kinds.contains(word) || !is_filler(word))?;
        let kind = kinds.iter().copied().find(|kind| [*kind, &format!("{kind}s")].contains(&words[at]))?;
        let clauses = if words[at + 1..].iter().all(|word| is_filler(word)) { &[] } else { &words[at + 1..] };
        words[..words.len() - clauses.len()].iter().any(|word| is_draw(word)).then_some(())?;
        let reach = clauses.first().is_none_or(|word| *word == "where").then_some("anywhere");
        let clauses: Vec<_> = reach.into_iter().chain(clauses.iter().copied()).collect();
        Some(format!("with {kind} {} as other {{ {action} other }}", clauses.join(" ")))
    }

    /// NetLogo's `create-deer 3`, which a `place` may follow.
    fn creation(&self, birth: &str, count: &str, place: &str) -> Option<Diagnostic> {
        let kind = self.span.text().strip_suffix(&self.rest)?.split_once('-')?.1.trim();
        (!count.is_empty() && !place.contains('[')).then_some(())?;
        if self.declared.kinds.contains(&kind) {
            return self.becomes(format!("{birth}{count} {kind} {place}").trim_end().to_owned());
        }
        let count: u32 = count.parse().ok()?;
        Some(self.becomes(format!("{birth}{count} …"))?.help(msg!("habit-kind-help", kind = kind)))
    }

    /// The first word, if it is a `define` of the file whose arguments follow without their brackets.
    fn own_define(&self) -> Option<&str> {
        let name = self.span.text().strip_suffix(&self.rest)?.strip_suffix(' ')?;
        let is_defined = self.declared.form_of(name).is_some();
        (is_defined && self.rest.starts_with(is_word_part)).then_some(name)
    }

    /// `energy - 1`, or the like: the name and then `change` is what was meant.
    fn lone_value(&self, change: String) -> Option<Diagnostic> {
        let ours = format!("{} {change}", self.span.text().strip_suffix(&self.rest)?.trim());
        Some(error!("habit-lone-value", ours = &ours).at(&self.span).fix(&self.span, ours))
    }

    /// NetLogo's `set NAME VALUE`.
    fn setting(&self) -> Option<Diagnostic> {
        let (name, value) = self.rest.split_once([' ', '='])?;
        let value = value.trim_start_matches([' ', '=']);
        let value = value.strip_prefix("to ").unwrap_or(value);
        match name {
            "color" | "colour" | "shape" | "size" => {
                Some(error!("habit-set-look", name = name).at(&self.span).help(msg!("habit-set-look-help")))
            }
            "heading" => self.becomes(format!("face {value}")),
            "pcolor" => Some(self.becomes("cell = …".to_owned())?.help(msg!("habit-pcolor-help"))),
            _ => self.becomes(assignment(name, value)),
        }
    }

    /// `for d in deer`, `for each deer`.
    fn loop_over_agents(&self) -> Option<Diagnostic> {
        match self.rest.trim_end_matches(':').split_whitespace().collect::<Vec<_>>()[..] {
            ["each" | "chaque", kind] if is_name(kind) => self.becomes(format!("ask each {kind} anywhere")),
            [name, "in" | "dans", list] | ["each" | "chaque", name, "in" | "dans", list]
                if is_name(list) || words::reach_meant(list).is_some() =>
            {
                let mut kinds = self.declared.kinds.iter().copied();
                let help = if self.is_list(list) {
                    msg!("habit-for-list-help", list = list)
                } else if let Some(kind) =
                    kinds.clone().find(|kind| *kind == list).or(closest(list, &mut kinds))
                {
                    msg!("habit-for-in-help", name = name, kind = kind, reach = "anywhere")
                } else if let Some(reach) = words::reach_meant(list) {
                    msg!("habit-for-in-help", name = name, kind = self.kind, reach = reach)
                } else {
                    msg!("habit-for-other-help", name = name, kind = self.kind)
                };
                Some(error!("habit-for-in").at(&self.span).help(help))
            }
            _ => None,
        }
    }

    /// Whether the file gives `name` a list, or takes an item of it.
    fn is_list(&self, name: &str) -> bool {
        self.code.match_indices(name).any(|(at, _)| {
            let after = &self.code[at + name.len()..];
            let value = after.trim_start_matches(' ').strip_prefix('=').unwrap_or_default().trim_start();
            !self.code[..at].ends_with(is_word_part)
                && (after.starts_with('[') || value.starts_with('[') || value.starts_with("file "))
        })
    }

    /// `move north`, `move to 3, 4`.
    fn movement(&self, first: &str, others: &str) -> Option<Diagnostic> {
        let is_direction = |word: &&str| words::directions().any(|(direction, _)| direction == *word);
        let direction = [first].into_iter().chain(words::translations(first).map(|ours| -> &str { ours }));
        match direction.into_iter().find(is_direction) {
            Some(direction) if others.is_empty() => self.becomes(format!("face {direction}; forward")),
            _ if first == "to" && others.contains(',') => self.becomes(format!("jump to {others}")),
            _ if STRAIGHT_ON.contains(&first) => {
                let leads = ["at ", "by ", "with ", "of ", "de ", "à "];
                let length = leads.iter().find_map(|lead| others.strip_prefix(lead)).unwrap_or(others);
                self.becomes(format!("forward {length}").trim_end().to_owned())
            }
            _ if others.is_empty() && first.parse::<f64>().is_ok() => {
                self.becomes(format!("forward {first}"))
            }
            _ => None,
        }
    }

    /// `die if energy < 0`.
    fn condition_last(&self) -> Option<Diagnostic> {
        let (action, condition) = self.span.text().split_once(" if ")?;
        let has_block = self.span.rest_of_line().text().trim_start().starts_with('{');
        let is_simple = ["die", "split", "forward", "turn", "become", "spawn", "face"].contains(&&*self.word);
        if let Some((condition, otherwise)) = condition.split_once(" else ").filter(|_| !has_block) {
            let (target, value) = action.split_once('=')?;
            return self.becomes(format!("{target}= if {condition} {{{value} }} else {{ {otherwise} }}"));
        }
        let is_action = is_simple || action.contains('=') && !action.trim_end().ends_with('=');
        self.becomes(format!("if {condition} {{ {action} }}")).filter(|_| is_action && !has_block)
    }

    fn declaration(&self) -> Option<Diagnostic> {
        let rest = self.rest.as_str();
        let listed = || {
            Some(
                rest.strip_prefix('[')?
                    .split(|c| !is_word_part(c) && c != '-')
                    .filter(|name| !name.is_empty()),
            )
        };
        match self.word.as_str() {
            "if" if self.span.rest_of_line().text().replace(' ', "") == "{stop}" => {
                Some(words::respell(&self.span.to(&self.span.rest_of_line()), &format!("stop when {rest}")))
            }
            "random-seed" | "random_seed" if !rest.is_empty() => self.becomes(format!("seed {rest}")),
            "to" if rest == "setup" => self.becomes("start { … }".to_owned()),
            "to" if rest == "go" => {
                Some(self.becomes("each step { … }".to_owned())?.help(msg!("habit-go-help")))
            }
            "to" if !rest.is_empty() => self.becomes(format!("define {} {{ … }}", rest.replace('-', "_"))),
            "to-report" if !rest.is_empty() => self.becomes(format!("define {} = …", rest.replace('-', "_"))),
            "globals" => self.becomes(format!("global {} = 0", listed()?.next()?.replace('-', "_"))),
            "breed" => self.becomes(format!("agent {} {{ … }}", listed()?.next_back()?.replace('-', "_"))),
            "patches-own" => self.becomes(format!("field {} = 0", listed()?.next()?.replace('-', "_"))),
            word if word.ends_with("-own") => {
                let property = listed()?.next()?.replace('-', "_");
                self.becomes(format!("agent … {{ {property} = 0 }}"))
            }
            "neighbourhood" | "neighborhood" => {
                let shape = [("4", "von_neumann"), ("6", "hex"), ("8", "moore")]
                    .into_iter()
                    .find(|(size, _)| *size == rest);
                self.becomes(format!("{} {}", self.word, shape?.1))
            }
            _ => None,
        }
    }
}

/// Explains `self.die()` and `prey.die()`.
pub fn method_call(spot: &Spot, declared: &Declared) -> Option<Diagnostic> {
    let text = spot.after.split(['\n', ';', '{', '}']).next()?.trim_end();
    let (owner, call) = text.split_once('.').filter(|(owner, _)| is_name(owner))?;
    let (action, arguments) = call.strip_suffix(')').map_or(Some((call, "")), |call| call.split_once('('))?;
    let span = spot.around(0, text.len());
    if ["append", "push", "push_back", "pop", "remove"].contains(&action) && !arguments.is_empty() {
        return Some(error!("habit-append").at(&span).help(msg!("habit-append-help")));
    }
    let action = format!("{} {arguments}", Home::Behaviour.word(action)?.text);
    if declared.kinds.contains(&owner) {
        let error = error!("habit-own-action", action = action.trim()).at(&span);
        return Some(error.help(msg!("habit-own-action-help", kind = owner, action = action.trim())));
    }
    let is_actor = [owner]
        .into_iter()
        .chain(words::translations(owner).map(|ours| -> &str { ours }))
        .any(|word| word == "my" || word == "me");
    let ours =
        if is_actor { action.trim().to_owned() } else { format!("ask {owner} {{ {} }}", action.trim()) };
    Some(words::respell(&span, &ours))
}
