//! Settles the world, the neighbourhood and the states, which a rule string can set as well as their own declarations.

use super::Compiler;
use super::cell_rule::SpelledRule;
use super::declarations::Declarations;
use super::findings::Checked;
use super::names::Symbol;
use crate::colour::{self, Rgb};
use crate::diagnostic::Diagnostic;
use crate::formats::notation::LONGEST_SIDE;
use crate::limits::MAX_STATES;
use crate::model::StateSpec;
use crate::space::{Edges, Neighbourhood, Shape, Space, State, Tiling};
use crate::syntax::tree::{self, DeclarationKind, Name};

/// The sides of the torus that a file with no `world` and no `start` gets, by its number of dimensions.
const DEFAULT_SIDES: [&[u32]; 3] = [&[128], &[128, 128], &[32, 32, 32]];
/// Stands in for a world that did not compile: large enough that no pattern is blamed for not fitting.
const STAND_IN_SIDE: u32 = 1 << 20;

pub fn colour(name: &Name) -> Checked<Rgb> {
    let unknown =
        || error!("compile-no-colour", name = &name.text).at(&name.span).suggest(&name.text, colour::names());
    let explained = || {
        crate::words::foreign_colour(&name.span)
            .unwrap_or_else(|| unknown().help(msg!("compile-colour-help")))
    };
    Ok(colour::parse(&name.text).ok_or_else(explained)?)
}

/// `states empty tree` gives `empty` the colour `tree`.
fn colour_of_state(name: &Name) -> Checked<Rgb> {
    let is_word = name.span.text().chars().all(crate::diagnostic::is_word_part);
    let has_it = |line: &str| {
        line.contains("->")
            && line.split(|c| !crate::diagnostic::is_word_part(c)).any(|word| word == name.text)
    };
    let is_used_again = name.span.source().text.lines().any(has_it);
    let with_help = |error: crate::diagnostic::Diagnostic| match error.message().key() {
        "compile-no-colour" | "syntax-habit" if is_word && is_used_again => {
            let word = &name.span;
            let gap =
                word.in_source(word.source().text[..word.range().start].trim_end().len()..word.range().start);
            let before = &word.source().text[..gap.range().start];
            let first =
                word.in_source(before.trim_end_matches(crate::diagnostic::is_word_part).len()..before.len());
            let is_state =
                word.source().text.lines().any(|line| line.contains("->") && line.contains(first.text()));
            if colour::parse(first.text()).is_some() && !is_state {
                let (both, ours) = (first.to(word), format!("{} {}", word.text(), first.text()));
                return error!("name-colour-first", ours = &ours).at(&both).fix(&both, ours);
            }
            error!("name-missing-comma", name = &name.text).at(word).fix(&gap, ", ")
        }
        "compile-no-colour" if is_word && !error.is_likely_typo() => error.help(msg!("name-commas-help")),
        _ => error,
    };
    colour(name).map_err(|error| error.map(with_help))
}

impl Compiler<'_> {
    /// Fills in the space, the neighbourhood and the states of `self.names`.
    pub(super) fn layout(&mut self, file: &Declarations) -> (Option<SpelledRule>, Vec<StateSpec>) {
        let world = file.world.as_ref().map(|world| {
            let dimensions = match world.kind {
                tree::World::Infinite { dimensions } => *dimensions,
                tree::World::Bounded { sides, .. } => sides.len(),
                tree::World::File { .. } => 2,
            };
            let compiled = self.part(|this| this.noting_start_params(|this| this.world(world.kind)));
            self.has_stand_in_world = compiled.is_none();
            compiled.unwrap_or(Space::bounded(&[STAND_IN_SIDE; 3][..dimensions], Edges::Torus))
        });
        let dimensions = world.map_or(2, |world| world.dimensions);
        let declared =
            file.neighbourhood.and_then(|outline| self.part(|this| this.neighbourhood(outline, dimensions)));
        let string = file.cell_rule.and_then(|rule| {
            if let DeclarationKind::Rule(string) = &rule.kind { Some(string) } else { None }
        });
        let spelled = string.and_then(|string| self.part(|this| this.spelled_rule(string, world, declared)));

        let moore = Neighbourhood { shape: Shape::Moore, radius: 1, dimensions };
        let neighbourhood =
            spelled.as_ref().and_then(SpelledRule::neighbourhood).or(declared).unwrap_or(moore);
        let default = match file.start {
            Some(_) => Space::infinite(neighbourhood.dimensions),
            None => Space::bounded(DEFAULT_SIDES[neighbourhood.dimensions - 1], Edges::Torus),
        };
        let suffix = spelled.as_ref().and_then(|rule| rule.space);
        if let (Some(world), Some(string), Some(declaration)) = (world, string, &file.world)
            && suffix.is_some_and(|suffix| suffix != world)
            && string.same_source(&declaration.span)
        {
            self.findings
                .warnings
                .push(Diagnostic::warning(msg!("compile-suffix-ignored")).at(string).at(&declaration.span));
        }
        (self.names.space, self.names.neighbourhood) = (world.or(suffix).unwrap_or(default), neighbourhood);
        self.names.has_space = true;
        if neighbourhood.tiling() == Tiling::Triangles {
            self.refuse_all_but_strings(file);
        }
        let states = self.states(file, spelled.as_ref(), string.is_some() && spelled.is_none());
        (spelled, states)
    }

    /// Only the engine knows that the neighbours of a triangle depend on which way it points.
    fn refuse_all_but_strings(&mut self, file: &Declarations) {
        use DeclarationKind::{Agent, Cells, Field, Table};
        let refused =
            file.all.iter().find(|other| matches!(other.kind, Table(_) | Cells { .. } | Field(_) | Agent(_)));
        let error = refused
            .map(|other| error!("shapes-triangles").at(&other.span).help(msg!("shapes-triangles-help")));
        self.findings.errors.extend(error);
    }

    fn world(&mut self, world: &tree::World) -> Checked<Space> {
        match world {
            tree::World::Infinite { dimensions } => Ok(Space::infinite(*dimensions)),
            tree::World::File { name, torus } => {
                let size = self
                    .read_data(name, |bytes, limits| crate::formats::data::size(&name.text, bytes, limits))?;
                let sides = &size.map(|side| side as u32)[..if size[2] > 1 { 3 } else { 2 }];
                Ok(Space::bounded(sides, if *torus { Edges::Torus } else { Edges::Walled }))
            }
            tree::World::Bounded { sides, torus } => {
                let side = |side| Ok(self.scope().whole(side, 1, LONGEST_SIDE.into())? as u32);
                let sides = sides.iter().map(side).collect::<Checked<Vec<_>>>()?;
                Ok(Space::bounded(&sides, if *torus { Edges::Torus } else { Edges::Walled }))
            }
        }
    }

    fn states(
        &mut self,
        file: &Declarations,
        spelled: Option<&SpelledRule>,
        rule_failed: bool,
    ) -> Vec<StateSpec> {
        let of_rule = spelled.map(SpelledRule::states);
        let declared = file.states.as_ref().map(|states| {
            let count = self.part(|this| this.state_count(states.kind, &states.span));
            if let (Some(declared), Some(needed), Some(rule)) = (count, of_rule, file.cell_rule)
                && declared != needed
            {
                let error = error!("compile-states-differ", declared = declared, needed = needed);
                self.findings.errors.push(error.at(&states.span).at(&rule.span));
            }
            count.unwrap_or(MAX_STATES)
        });
        let count = declared.or(of_rule).unwrap_or(if rule_failed { MAX_STATES } else { 2 });
        self.names.states = count;

        let mut names: Vec<Option<String>> = spelled.map(|rule| rule.names.clone()).unwrap_or_default();
        let mut colours: Vec<Option<Rgb>> = spelled.map(|rule| rule.colours.clone()).unwrap_or_default();
        if declared.is_none() && count == 2 && names.iter().all(Option::is_none) {
            names = ["dead", "alive"].map(|name| Some(name.to_owned())).into();
        }
        names.resize(count, None);
        colours.resize(count, None);
        for (state, name) in file.colours.iter().enumerate().take(count) {
            colours[state] = self.findings.report(colour(name));
        }
        if let Some(extra) = file.colours.get(count) {
            let error =
                error!("compile-extra-colour", colours = file.colours.len(), states = count).at(&extra.span);
            self.findings.errors.push(error.help(msg!("compile-more-states", count = file.colours.len())));
        }
        if let Some(tree::States::Named(named)) = file.states.as_ref().map(|states| states.kind) {
            for (state, (name, own_colour)) in named.iter().enumerate().take(count) {
                self.names.declare(name, Symbol::State(state as State), &mut self.findings);
                names[state] = Some(name.text.clone());
                colours[state] = own_colour
                    .as_ref()
                    .and_then(|name| self.findings.report(colour_of_state(name)))
                    .or(colours[state]);
            }
        }
        self.names.imply_states(names.iter().map(Option::as_deref));
        let spec = |(state, (name, own)): (usize, (_, Option<Rgb>))| StateSpec {
            name,
            colour: own.unwrap_or_else(|| colour::of_state(state, count)),
            has_own_colour: own.is_some(),
        };
        names.into_iter().zip(colours).enumerate().map(spec).collect()
    }

    fn state_count(&mut self, states: &tree::States, span: &crate::diagnostic::Span) -> Checked<usize> {
        let count = match states {
            tree::States::Count(count)
                if count.as_name().is_some_and(|name| self.names.get(&name.text).is_none()) =>
            {
                1
            }
            tree::States::Count(count) => {
                return Ok(self.scope().whole(count, 2, MAX_STATES as i128)? as usize);
            }
            tree::States::Named(named) => named.len(),
        };
        if (2..=MAX_STATES).contains(&count) {
            return Ok(count);
        }
        Err(error!("compile-state-count", count = count)
            .at(span)
            .help(msg!("compile-as-in", example = "states empty, tree"))
            .into())
    }
}
