//! Puts the grammar's marks of a mistake into words.

use super::grammar::Rule;
use super::part::Part;
use super::spot::{Context, Spot};
use super::trial::Outcome;
use super::{
    accepted, broken_names, common_mistakes, foreign_statements, foreign_words, misplaced, near_misses,
    prescan, punctuation,
};
use crate::diagnostic::{Argument, Diagnostic, Message, closest};
use crate::words::{self, Home};

enum Wanted {
    Words(&'static [&'static str]),
    Thing(Message),
    /// The statement should have ended.
    Nothing,
}

/// The mistake that `mark` stands for, or `None` if it is an ordinary part.
pub fn explain(mark: &Part, context: &Context) -> Option<Diagnostic> {
    let wanted = wanted(mark.rule())?;
    let spot = Spot::new(mark, mark.start());
    if mark.rule() == Rule::too_deep {
        return Some(prescan::too_deep(&spot.found()));
    }
    if let Some(error) = context.wrong_first_word(mark, mark.rule() == Rule::unknown) {
        return Some(error);
    }
    let wanted_words = if let Wanted::Words(words) = wanted { words } else { &[] };
    let known = foreign_statements::explain(context.line()?, &context.declared())
        .or_else(|| punctuation::missing_value(&spot, mark.rule(), context))
        .or_else(|| common_mistakes::second_arrow(&spot, context))
        .or_else(|| colour(&spot, context))
        .or_else(|| broken_names::split(&spot, context))
        .or_else(|| near_misses::explain(context))
        .or_else(|| foreign_words::hyphenated(context))
        .or_else(|| punctuation::explain(&spot, mark.rule(), context))
        .or_else(|| foreign_words::inside(&spot, context, wanted_words))
        .or_else(|| foreign_words::before(&spot, context))
        .or_else(|| broken_names::quoted(&spot, mark.rule(), context))
        .or_else(|| common_mistakes::at(&spot, mark.rule(), context));
    let mut plain = unexpected(mark, &spot, &wanted, context);
    // Where a word is wanted, the message names it already.
    let could_go_on = matches!(wanted, Wanted::Nothing | Wanted::Words(["{" | ")" | "]" | "," | "as", ..]));
    if could_go_on
        && !spot.is_at_end()
        && plain.advice().is_empty()
        && plain.message().key() != "syntax-open-bracket"
    {
        let next = accepted::misread_word(&spot, context).or_else(|| accepted::continuations(&spot, context));
        plain = accepted::unit(&spot, context).into_iter().chain(next).fold(plain, Diagnostic::help);
    }
    let plain = context.advise(plain, &spot);
    Some(match known {
        Some(known) => known.or_plainly(plain),
        None => plain,
    })
}

/// Whether the grammar leaves `rule` where it finds a mistake.
pub fn is_mark(rule: Rule) -> bool {
    wanted(rule).is_some()
}

/// Explains a colour in two words, just before `spot` or across it.
fn colour(spot: &Spot, context: &Context) -> Option<Diagnostic> {
    let statement = context.line()?.nth(0);
    if !matches!(statement.rule(), Rule::states | Rule::colours | Rule::look | Rule::ramp) {
        return None;
    }
    let names: Vec<_> =
        statement.pair.clone().into_inner().flatten().filter(|pair| pair.as_rule() == Rule::name).collect();
    let mut last_two =
        names.iter().map(|name| name.as_span()).filter(|name| name.end() <= spot.at).rev().take(2);
    last_two.find_map(|name| {
        let error = words::foreign_colour(&spot.source.part(name.start()..name.end()))?;
        Some(error).filter(|error| error.span().is_some_and(|span| span.text().len() > name.as_str().len()))
    })
}

fn wanted(mark: Rule) -> Option<Wanted> {
    use Wanted::{Nothing, Thing, Words};
    Some(match mark {
        Rule::unknown | Rule::leftover | Rule::too_deep | Rule::lacks_end => Nothing,
        Rule::lacks_value => Thing(msg!("syntax-a-value")),
        Rule::lacks_name => Thing(msg!("syntax-a-name")),
        Rule::lacks_text => Thing(msg!("syntax-a-text")),
        Rule::lacks_colour => Thing(msg!("syntax-a-colour")),
        Rule::lacks_state => Thing(msg!("syntax-a-state")),
        Rule::lacks_rule => Thing(msg!("syntax-a-rule")),
        Rule::lacks_size => Thing(msg!("syntax-a-size")),
        Rule::lacks_arrow => Words(&["->"]),
        Rule::lacks_as => Words(&["as"]),
        Rule::lacks_chance => Words(&["chance"]),
        Rule::lacks_dots => Words(&[".."]),
        Rule::lacks_edges => Words(&["torus", "walled"]),
        Rule::lacks_else => Words(&["else"]),
        Rule::lacks_equals => Words(&["="]),
        Rule::lacks_from => Words(&["from"]),
        Rule::lacks_landing => Words(&["vacant", "cell", "max", "min"]),
        Rule::lacks_by_colour => Words(&["colour"]),
        Rule::lacks_in => Words(&["in"]),
        Rule::lacks_list_close => Words(&[",", "]"]),
        Rule::lacks_most => Words(&["most"]),
        Rule::lacks_of => Words(&["of"]),
        Rule::lacks_ranking => Words(&["min", "max", "chance"]),
        Rule::lacks_square_close => Words(&["]"]),
        Rule::lacks_of_runs => Words(&["of runs"]),
        Rule::lacks_open => Words(&["{"]),
        Rule::lacks_random_order => Words(&["random order"]),
        Rule::lacks_round_close => Words(&[")"]),
        Rule::lacks_set_close => Words(&[",", "}"]),
        Rule::lacks_step => Words(&["step"]),
        Rule::lacks_to => Words(&["to"]),
        Rule::lacks_turn => Words(&["left", "right", "around"]),
        Rule::lacks_vacant => Words(&["vacant", "cell"]),
        Rule::lacks_way => Words(&["random", "toward", "away from", "by"]),
        Rule::lacks_when => Words(&["when"]),
        Rule::lacks_within => Words(&["within"]),
        _ => return None,
    })
}

fn unexpected(mark: &Part, spot: &Spot, wanted: &Wanted, context: &Context) -> Diagnostic {
    let found = spot.found();
    if mark.rule() == Rule::lacks_round_close
        && (spot.is_at_end() || found.text() == "{" || spot.is_never_closed())
        && let Some(parent) = context.0.last()
    {
        let opening = parent.start() + parent.as_str().find('(').unwrap_or(0);
        return error!("syntax-open-bracket")
            .label(&Spot::new(mark, opening).found(), msg!("syntax-opened-here"));
    }
    let (thing, words): (Argument, _) = match wanted {
        Wanted::Words(words) => (Argument::either(words.iter().map(|word| format!("`{word}`"))), *words),
        Wanted::Thing(thing) => (thing.clone().into(), &[][..]),
        Wanted::Nothing if found.text() == ")" => return error!("syntax-stray-bracket").at(&found),
        Wanted::Nothing => {
            let error = error!("syntax-unexpected", found = found.text()).at(&found);
            return error.suggest(found.text(), context.respelling(spot, words::inner_keywords()));
        }
    };
    match mark.rule() {
        Rule::lacks_as if spot.is_at_end() || found.text() == "{" => {
            return error!("syntax-missing", wanted = thing, last = spot.last().text())
                .at(&spot.last())
                .help(msg!("habit-as-help"));
        }
        Rule::lacks_ranking
            if !spot.is_at_end()
                && words::translations(found.text()).next().is_none()
                && closest(found.text(), words.iter().copied()).is_none() =>
        {
            let error = error!("syntax-expected", wanted = thing, found = found.text()).at(&found);
            return error.help(msg!("habit-by-help", value = found.text()));
        }
        Rule::lacks_way if foreign_statements::STRAIGHT_ON.contains(&found.text()) => {
            return error!("habit-move-forward").at(&spot.last().to(&found));
        }
        Rule::lacks_value if found.text() == "]" && spot.before.ends_with('[') => {
            return error!("habit-append").at(&spot.last().to(&found)).help(msg!("habit-append-help"));
        }
        _ => {}
    }
    if spot.before.is_empty() && spot.is_at_end() {
        return error!("syntax-empty", wanted = thing).at(spot.source);
    }
    if spot.is_at_end() {
        let last = spot.last();
        let error = error!("syntax-missing", wanted = thing, last = last.text()).at(&last);
        return error.suggest(last.text(), (mark.rule() == Rule::lacks_edges).then_some("infinite"));
    }
    // Where a phrase starts well, the mistake is its second word.
    if let [phrase] = words
        && let Some(second) = phrase.strip_prefix(found.text()).and_then(|rest| rest.strip_prefix(' '))
        && let Some(next) = context.line().map(|line| spot.next(line)).filter(|next| !next.is_at_end())
    {
        let error = error!("syntax-expected", wanted = format!("`{second}`"), found = next.found().text());
        return error.at(&next.found()).fix(&next.found(), second);
    }
    let error = if comes_later(mark.rule(), spot) {
        error!("syntax-unexpected", found = found.text()).at(&found)
    } else {
        error!("syntax-expected", wanted = thing, found = found.text()).at(&found)
    };
    let keywords = words::inner_keywords().filter(|_| matches!(words, ["{" | ")", ..]));
    let near = closest(found.text(), words.iter().copied()).or_else(|| context.respelling(spot, keywords));
    if mark.rule() == Rule::lacks_open && spot.last().text() == "else" && near.is_none() {
        return error.help(msg!("habit-else-help"));
    }
    error.suggest(found.text(), near)
}

/// Whether what `mark` lacks stands further along the statement. It is then not missing: something is in its way.
fn comes_later(mark: Rule, spot: &Spot) -> bool {
    let rest = spot.after.split(['\n', ';', '}']).next().unwrap_or_default();
    match mark {
        Rule::lacks_as => rest.contains(" as "),
        Rule::lacks_arrow => rest.contains("->"),
        Rule::lacks_open => rest.trim_end().ends_with('{'),
        _ => false,
    }
}

impl Context<'_> {
    fn homes(&self) -> &'static [Home] {
        match self.line().map(Part::rule) {
            Some(Rule::file_line) => &[Home::File],
            Some(Rule::session_line) => &[Home::Prompt, Home::File],
            Some(Rule::start_line) => &[Home::Start, Home::Behaviour],
            Some(Rule::agent_line | Rule::field_line) => &[Home::Agent],
            Some(Rule::action_line) => &[Home::Behaviour],
            _ => &[],
        }
    }

    /// The nearest of `words` to the one at `spot`, among those with which the statement reads on.
    fn respelling<'w>(&self, spot: &Spot, words: impl Iterator<Item = &'w str>) -> Option<&'w str> {
        let found = spot.found();
        let typed = found.text();
        let range = || spot.at..spot.at + typed.len();
        let is_meant = words::inner_keywords().chain(["xor"]).any(|word| word == typed);
        let is_near = |word: &&str| !is_meant && closest(typed, [*word]).is_some();
        closest(typed, words.filter(is_near).filter(|word| self.try_change(range(), word) > Outcome::Stuck))
    }

    /// Explains a statement whose first word is no keyword of its block.
    pub fn wrong_first_word(&self, mark: &Part, is_unknown: bool) -> Option<Diagnostic> {
        let line = self.line()?;
        let spot = Spot::new(line, line.start());
        let (word, next) = (spot.found(), spot.next(line));
        let has_no_keyword = matches!(line.nth(0).rule(), Rule::evaluate | Rule::agents);
        let is_word = word.text().starts_with(char::is_alphabetic);
        if !(is_unknown || has_no_keyword && is_word && mark.start() <= next.at) {
            return foreign_words::advice(&spot).filter(|_| line.nth(0).rule() == Rule::agents);
        }
        let keywords = || self.homes().iter().flat_map(|home| home.keywords());
        let is_ours = misplaced::keyword(&word, line.rule()).is_some();
        let declared = self.declared();
        let define = self.0.iter().find(|outer| outer.rule() == Rule::define);
        let gives_value = define.is_some() && next.after.starts_with(['<', '>', '=', '+', '-', '*', '/']);
        // A change to an argument or to a `let` is lost when its `define` ends, so a result was meant.
        let ends_define = define.is_some_and(|define| {
            define.as_str()[line.start() - define.start()..]
                .get(line.as_str().len()..)
                .is_some_and(|rest| rest.trim() == "}")
        });
        if gives_value && ends_define && !declared.is_changeable(word.text()) {
            return Some(error!("habit-define-result").at(&line.span()).help(msg!("habit-return")));
        }
        let known = foreign_statements::explain(line, &declared)
            .or_else(|| misplaced::hook(&next, line.rule()))
            .or_else(|| common_mistakes::first_word(&spot, &next, line.rule()))
            .or_else(|| broken_names::split(&next, self))
            .or_else(|| near_misses::explain(self))
            .or_else(|| {
                foreign_words::opening(&spot, self, self.homes())
                    .filter(|_| !is_ours || word.text() == "show")
            })
            .or_else(|| misplaced::conditional_look(&word, line))
            .or_else(|| misplaced::keyword(&word, line.rule()))
            .or_else(|| misplaced::statement(&spot, line, &declared))
            .or_else(|| foreign_statements::method_call(&spot, &declared));
        let error = error!("syntax-unknown", word = word.text()).at(&word);
        let is_own = declared.is_changeable(word.text())
            || declared.kinds.contains(&word.text())
            || declared.form_of(word.text()).is_some();
        let near =
            || self.respelling(&spot, keywords()).or(closest(word.text(), keywords())).filter(|_| !is_own);
        let known = known
            .or_else(|| near().map(|keyword| error.clone().respell(word.text(), keyword)))
            .or_else(|| misplaced::translation(&word, line.rule()))
            .or_else(|| common_mistakes::at(&spot, mark.rule(), self).filter(|_| is_unknown));
        let plain = error.help(match line.rule() {
            Rule::agent_line => msg!("syntax-agent-help"),
            Rule::field_line => msg!("syntax-field-help"),
            Rule::session_line => msg!("syntax-prompt-help"),
            _ if gives_value => msg!("habit-return"),
            _ => msg!(
                "syntax-keywords-help",
                keywords = Argument::either(self.homes().iter().take(1).flat_map(|home| home.keywords()))
            ),
        });
        let acts = matches!(line.rule(), Rule::action_line | Rule::start_line);
        let plain = match line.rule() {
            _ if acts && let Some(form) = declared.form_of(word.text()) => {
                error!("syntax-misused", word = word.text())
                    .at(&word)
                    .help(msg!("name-arguments-help", example = form))
            }
            _ if acts && declared.is_changeable(word.text()) && !gives_value => {
                error!("syntax-misused", word = word.text())
                    .at(&word)
                    .help(msg!("syntax-change-help", name = word.text()))
            }
            Rule::file_line => plain.help(msg!("syntax-comment-help")),
            Rule::action_line => plain.help(msg!("syntax-actions-help")),
            Rule::start_line => plain.help(msg!("syntax-start-help")),
            _ => plain,
        };
        match known {
            Some(known) => Some(known.or_plainly(plain)),
            None => is_unknown.then_some(plain),
        }
    }

    /// Adds what helps to mend the statement.
    fn advise(&self, mut error: Diagnostic, spot: &Spot) -> Diagnostic {
        let Some(line) = self.line() else { return error };
        let so_far = spot.before.get(line.start()..).unwrap_or_default();
        if let Some((above, own)) = so_far.rsplit_once('\n')
            && let Some(sign) = above.trim_end().chars().last().filter(|&sign| "+-*/^=<>,.".contains(sign))
        {
            // A line that goes wrong at its second word is a statement of its own.
            let last = Spot::new(line, line.start() + above.trim_end().len()).last();
            if own.trim_end_matches(['+', '-', '*', '/']).split_whitespace().count() == 1 && sign != ',' {
                error =
                    error!("syntax-missing", wanted = msg!("syntax-a-value"), last = last.text()).at(&last);
            } else {
                error = error.at(&last).help(msg!("syntax-continued-help", sign = sign));
            }
        }
        if error.message().key() == "habit-move-forward" {
            return error;
        }
        let keyword = Spot::new(line, line.start()).found();
        let acts = line.as_str().split(' ').any(|word| ["=", "+=", "-=", "each"].contains(&word));
        match line.rule() {
            Rule::cell_line if acts => error = error.help(msg!("syntax-cell-line-help")),
            Rule::table_line if line.nth(0).rule() == Rule::row => {
                error = error.help(msg!("syntax-row-help"))
            }
            _ => {}
        }
        let of_keyword = || {
            let example = self.homes().iter().rev().find_map(|home| home.example(keyword.text()));
            let others = words::other_forms(keyword.text()).iter().copied().filter(|_| example.is_some());
            example.into_iter().chain(others).collect()
        };
        let inner = self.0.iter().rev().take_while(|part| !part.is_line()).find_map(examples_of);
        let examples: Vec<_> = inner.unwrap_or_else(|| match line.nth(0).rule() {
            Rule::assign | Rule::property => vec!["energy = 2 * (energy - 1)"],
            Rule::use_define | Rule::evaluate => Vec::new(),
            _ => examples_of(&line.nth(0)).unwrap_or_else(of_keyword),
        });
        let Some((example, others)) = examples.split_first() else { return error };
        let error = error.help(msg!("syntax-example-help", example = *example));
        let forms = Argument::either(others.iter().map(|form| format!("`{form}`")));
        if others.is_empty() { error } else { error.help(msg!("syntax-forms-help", forms = forms)) }
    }
}

/// Examples of a part that has no keyword of its own, or that stands inside a statement.
fn examples_of(part: &Part) -> Option<Vec<&'static str>> {
    Some(match part.rule() {
        Rule::row => vec!["0 1 0 0 0 -> 1"],
        Rule::block_row => vec!["1 0 / 0 0 -> 0 0 / 1 0 with chance 50%"],
        Rule::variable => vec!["var a = {1, 2}"],
        Rule::transition => {
            vec![
                "tree -> fire if neighbours(fire) > 0 with chance 50%",
                "fire -> empty",
                "{tree, fire} -> empty",
            ]
        }
        Rule::ramp => vec!["look wheat..forestgreen", "look viridis from 0 to 5"],
        Rule::agents => {
            vec![
                "15 deer",
                "1 deer at 5, 5",
                "15 deer on vacant { energy = 5 }",
                "15 deer on cell where x < 5",
                "deer from \"deer.csv\"",
            ]
        }
        Rule::index => vec!["L[0]", "M[1][2]"],
        Rule::data => vec!["file \"weather.csv\" column \"mm\"", "file \"map.asc\" missing 0"],
        Rule::on => vec!["on vacant adjacent", "on cell within 2 where grass > 0"],
        Rule::list => vec!["[1, 2, 3]", "[0 for i in 1..10]"],
        Rule::choice => vec!["if sick { 1 } else { 2 }"],
        Rule::membership | Rule::item_membership => vec!["n in 2..3", "cell in {tree, fire}"],
        Rule::call => {
            let (word, function, _) = words::function(part.nth(0).as_str())?;
            let mut examples = vec![word.example];
            if matches!(function, words::Function::Total(_) | words::Function::Extreme(..)) {
                examples.extend([
                    "count(deer within 3 where sick)",
                    "mean(deer.energy where sick)",
                    "sum(i * i for i in 1..4)",
                ]);
            }
            examples
        }
        _ => return None,
    })
}
