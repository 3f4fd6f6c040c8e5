//! Folds the hooks, patterns, data and Golly rules that a project names into its own text.

use std::ops::Range;

use super::{Project, enclosed, world_declaration};
use crate::compile::{Files, Loaded};
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::formats::notation::{self, Spelled};
use crate::formats::rle;
use crate::limits::{Limits, MAX_RULE_FILE, MemoryLimit, Steps, byte_size};
use crate::model::{CellRule, Model};
use crate::rule::Definition;
use crate::space::{Pos, Shape};
use crate::syntax::tree::{DeclarationKind, Hooks, Name, PlacementKind, StatementKind};

/// Stretches of the text, each with what replaces it.
type Edits = Vec<(Range<usize>, String)>;

/// The patterns and the data files that a declaration names, or that the statements of a test do.
fn data_files(declaration: &DeclarationKind) -> Vec<&Name> {
    let DeclarationKind::Test { body, .. } = declaration else { return declaration.files() };
    let declared = body.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Declare(declaration) => Some(declaration),
        _ => None,
    });
    declared.flat_map(data_files).collect()
}

impl Project {
    /// One rule file that needs no other, and runs for `steps` with `seed`.
    pub fn folded(&self, seed: Option<u64>, steps: Steps) -> Result<String, Vec<Diagnostic>> {
        let mut project = self.clone();
        let model = project.compile()?.model;
        if let Some(seed) = seed.filter(|&seed| model.seed != Some(seed)) {
            project.declare_text("--seed", format!("seed {seed}"))?;
        }
        if steps != model.steps {
            project.declare_text("--steps", format!("steps {steps}"))?;
        }
        // Parsed again, so that every span is in the one text.
        let mut text = project.source();
        let whole = Self::with_files(self.name(), Source::span(self.name(), &text), project.files.clone())?;
        let mut edits = Edits::new();
        for declaration in whole.declarations() {
            match &declaration.kind {
                DeclarationKind::Rule(string) if project.names_a_file(string) => {
                    let rule = project.spell_rule(&model).map_err(|error| error.or_at(string))?;
                    edits.push((declaration.span.range(), rule));
                }
                kind => project.fold(kind, &declaration.span, &mut edits)?,
            }
        }
        edits.into_iter().rev().for_each(|(place, folded)| text.replace_range(place, &folded));
        let rest = Self::with_files(self.name(), Source::span(self.name(), &text), project.files.clone())?;
        text += rest.enclosures()?.as_str();
        if text.len() as u64 > MAX_RULE_FILE {
            return Err(too_big().into());
        }
        Self::new(self.name(), Source::span(self.name(), &text), None, project.files.access.clone())?
            .compile()?;
        Ok(text)
    }

    /// Reads the files that only tests name, so that they travel with the project. One that is missing stays so.
    pub fn attach_test_files(&mut self) {
        let declarations = self.declarations().into_iter();
        let tests: Vec<_> = declarations
            .filter(|declaration| matches!(declaration.kind, DeclarationKind::Test { .. }))
            .cloned()
            .collect();
        for test in tests {
            self.read_named(&test.kind);
        }
    }

    /// The comments that enclose each file that it names, and does not enclose yet.
    fn enclosures(&self) -> Result<String> {
        let (mut files, mut text) = (self.files.clone(), String::new());
        for name in self.declarations().into_iter().flat_map(|declaration| data_files(&declaration.kind)) {
            if files.enclosed.insert(name.text.clone()) {
                let bytes = files.bytes(&name.text).map_err(|error| error.or_at(&name.span))?;
                if bytes.len() as u64 > MAX_RULE_FILE {
                    return Err(too_big().at(&name.span));
                }
                text += enclosed::write(&name.text, &bytes).as_str();
            }
        }
        Ok(text)
    }

    fn names_a_file(&self, rule: &Span) -> bool {
        self.files.holds(rule.text())
            || notation::parse(rule, None, None).is_ok_and(|read| matches!(read.rule, Spelled::Named(_)))
    }

    fn fold(&mut self, declaration: &DeclarationKind, span: &Span, edits: &mut Edits) -> Result<()> {
        match declaration {
            DeclarationKind::Hooks(Hooks::File(name)) => {
                // Not indented, which would change a string of several lines.
                let code = self.files.text(&name.text).map_err(|error| error.or_at(&name.span))?;
                edits.push((span.range(), format!("hooks {{\n{}\n}}", code.text().trim_end())));
            }
            DeclarationKind::Start(placements) => {
                for placement in placements {
                    let PlacementKind::File { name, by_colour: false, .. } = &placement.kind else {
                        continue;
                    };
                    if !self
                        .files
                        .load(&name.text)
                        .is_ok_and(|loaded| matches!(*loaded, Loaded::Pattern { .. }))
                    {
                        continue;
                    }
                    let rle = self.spell_pattern(&name.text).map_err(|error| error.or_at(&name.span))?;
                    let rest = &span.source().text[name.span.range().end..placement.span.range().end];
                    let at = rest.trim_start_matches(|c: char| !c.is_alphabetic());
                    edits.push((
                        placement.span.range(),
                        format!("rle \"\n{rle}\" {at}").trim_end().to_owned(),
                    ));
                }
            }
            DeclarationKind::Test { body, .. } => {
                for statement in body {
                    if let StatementKind::Declare(declaration) = &statement.kind {
                        self.fold(declaration, &statement.span, edits)?;
                    }
                }
            }
            DeclarationKind::Rule(string) if self.names_a_file(string) => {
                return Err(error!("fold-rule-in-test").at(string));
            }
            _ => {}
        }
        Ok(())
    }

    fn spell_pattern(&mut self, name: &str) -> Result<String> {
        let Loaded::Pattern { file, cells } = &*self.files.load(name)? else {
            return Err(error!("compile-not-a-pattern", name = name));
        };
        let limits = Limits {
            memory: MemoryLimit::Bytes(64 * MAX_RULE_FILE),
            memory_in_use: || 0,
            ..self.files.access.limits.clone()
        };
        let strips = cells.to_strips(&limits).map_err(|_| too_big())?;
        rle::quote(&strips, file).ok_or_else(too_big)
    }

    /// The cell rule, with the declarations that stand in for what its file gave.
    fn spell_rule(&self, model: &Model) -> Result<String> {
        let lacks = |test: fn(&DeclarationKind) -> bool| {
            !self.declarations().iter().any(|declaration| test(&declaration.kind))
        };
        let (mut lines, mut suffix) = (Vec::new(), String::new());
        if lacks(|kind| matches!(kind, DeclarationKind::World(_))) {
            match world_declaration(model.space()) {
                Some(world) => lines.push(world),
                None => suffix = notation::suffix(model.space()),
            }
        }
        if let CellRule::Blocks { rule, .. } = &model.rule {
            lines.extend(
                rule.numbers().map(|numbers| format!("rule {}{suffix}", notation::margolus::write(numbers))),
            );
            return Ok(lines.join("\n"));
        }
        let CellRule::Fixed { rule, name, .. } = &model.rule else { return Err(error!("fold-rule")) };
        let definition = rule.definition();
        let string =
            notation::write(definition).or_else(|| notation::built_in_name(name.as_ref()?, definition));
        let names: Option<Vec<&str>> = model.states.iter().map(|state| state.name.as_deref()).collect();
        if name.is_some() && lacks(|kind| matches!(kind, DeclarationKind::States(_))) {
            let is_word = |name: &&str| {
                name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            };
            let states = names.filter(|names| names.iter().all(is_word)).map(|names| names.join(", "));
            lines.push(format!("states {}", states.unwrap_or(definition.states.to_string())));
        }
        if model.states.iter().any(|state| state.has_own_colour)
            && lacks(|kind| matches!(kind, DeclarationKind::Colours(_)))
        {
            let colours = model
                .states
                .iter()
                .map(|state| state.colour)
                .map(|[red, green, blue]| format!("\"#{red:02x}{green:02x}{blue:02x}\""));
            lines.push(format!("colours {}", colours.collect::<Vec<_>>().join(", ")));
        }
        if let Some(string) = string {
            lines.push(format!("rule {string}{suffix}"));
        } else if suffix.is_empty() {
            let shape = match definition.neighbourhood.shape {
                Shape::VonNeumann => "von_neumann",
                Shape::Hex => "hex",
                Shape::Moore | Shape::Circle => "moore",
                _ => return Err(error!("fold-rule")),
            };
            lines.extend(
                lacks(|kind| matches!(kind, DeclarationKind::Neighbourhood { .. }))
                    .then(|| format!("neighbourhood {shape}")),
            );
            lines.push(format!("table {{\n{}}}", table_rows(definition, &self.files.access.limits)?));
        } else {
            return Err(error!("fold-rule"));
        }
        Ok(lines.join("\n"))
    }
}

fn too_big() -> Diagnostic {
    error!("fold-too-big", limit = byte_size(MAX_RULE_FILE.into())).help(msg!("fold-too-big-help"))
}

/// A row for each path through the rule's tree that changes the cell. States that lead to the same place share one.
fn table_rows(definition: &Definition, limits: &Limits) -> Result<String> {
    let inputs: Vec<Pos> = [Pos::ORIGIN].into_iter().chain(definition.neighbourhood.offsets()).collect();
    let (tree, states) = (definition.to_tree(&inputs, limits)?, definition.states);
    let children = |node: usize| &tree.children[node * states..][..states];
    let (mut rows, mut budget) = (String::new(), MAX_RULE_FILE);
    for (centre, &start) in children(tree.children.len() / states - 1).iter().enumerate() {
        // Each path so far: where it leads, how many inputs it has taken, and its text.
        let mut paths = vec![(start as usize, 1, format!("  {centre}"))];
        while let Some((node, taken, path)) = paths.pop() {
            budget =
                budget.checked_sub(4).filter(|&left| left > rows.len() as u64 / 4).ok_or_else(too_big)?;
            if taken == inputs.len() {
                rows.extend((node != centre).then(|| format!("{path} -> {node}\n")));
                continue;
            }
            let next = children(node);
            for first in (0..states).rev().filter(|&state| !next[..state].contains(&next[state])) {
                let alike: Vec<_> = (first..states)
                    .filter(|&state| next[state] == next[first])
                    .map(|state| state.to_string())
                    .collect();
                let term = match alike.len() {
                    1 => first.to_string(),
                    all if all == states => "_".to_owned(),
                    _ => format!("{{{}}}", alike.join(", ")),
                };
                paths.push((next[first] as usize, taken + 1, format!("{path} {term}")));
            }
        }
    }
    Ok(rows)
}
