//! What a scene runs: its space, its fields and its kinds of agent.

use std::sync::OnceLock;

use super::Action;
use super::code::Code;
use super::geometry::Geometry;
use crate::colour::Rgb;
use crate::diagnostic::Span;
use crate::expr::{Expr, States, Type};
use crate::space::{Neighbourhood, Space};

#[derive(Clone, Debug)]
pub struct Program {
    pub geometry: Geometry,
    pub fields: Vec<FieldSpec>,
    pub kinds: Vec<Kind>,
    /// For each pass of each kind, lowered when first run.
    codes: OnceLock<Vec<Vec<Option<Code>>>>,
}

impl Program {
    pub fn new(space: Space, neighbourhood: Neighbourhood) -> Self {
        Self {
            geometry: Geometry::new(space, neighbourhood),
            fields: Vec::new(),
            kinds: Vec::new(),
            codes: OnceLock::new(),
        }
    }

    /// The register code of one pass, unless it is too long to have any.
    pub(super) fn code(&self, kind: usize, pass: usize) -> Option<&Code> {
        let lower = |(number, kind): (usize, &Kind)| {
            kind.passes.iter().map(|pass| Code::new(pass, number, kind.properties.len())).collect()
        };
        self.codes.get_or_init(|| self.kinds.iter().enumerate().map(lower).collect())[kind][pass].as_ref()
    }

    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    pub fn kind(&self, name: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.name == name)
    }
}

#[derive(Clone, Debug)]
pub struct FieldSpec {
    pub name: String,
    /// Of the name in its declaration.
    pub span: Span,
    pub initial: Expr,
    /// The two ends, which depend on parameters at most.
    pub range: Option<[Expr; 2]>,
    /// The colours of the lowest and the highest value.
    pub look: Option<[Rgb; 2]>,
    pub each_step: Vec<Action>,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    /// Of the name in its declaration.
    pub span: Span,
    /// Never empty; the last has no condition.
    pub looks: Vec<Look>,
    pub properties: Vec<Property>,
    /// `each step`, then each `then`.
    pub passes: Vec<Vec<Action>>,
}

impl Kind {
    pub fn property(&self, name: &str) -> Option<usize> {
        self.properties.iter().position(|property| property.name == name)
    }
}

#[derive(Clone, Debug)]
pub struct Property {
    pub name: String,
    pub of_type: Type,
    pub initial: Expr,
}

#[derive(Clone, Debug)]
pub struct Look {
    pub colour: Rgb,
    pub glyph: Glyph,
    pub condition: Option<Expr>,
}

/// The shape that an agent is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Dot,
    Triangle,
    Square,
    Arrow,
}

/// A line of a `cells` block.
#[derive(Clone, Debug)]
pub struct CellLine {
    pub from: States,
    pub to: Expr,
    pub condition: Option<Expr>,
    pub chance: Option<Expr>,
    pub span: Span,
}

impl CellLine {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.from.computed.iter().chain([&self.to]).chain(&self.condition).chain(&self.chance)
    }
}
