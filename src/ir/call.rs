//! The actions that are a word and its arguments, with no block. Only the plain interpreter looks inside them:
//! the fast paths hand them back to it, and go by what [`Call::effects`] says.

use super::candidates::Candidates;
use super::expr::Expr;
use super::world_part::WorldPart;

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Call {
    MoveToward {
        away: bool,
        goal: Goal,
        within: Expr,
        filter: Option<Expr>,
    },
    JumpVacant {
        within: Option<Expr>,
        filter: Option<Expr>,
    },
    Jump {
        goal: Goal,
        within: Expr,
        filter: Option<Expr>,
    },
    Forward(Expr),
    /// A direction, or one at random.
    Face(Option<[i8; 3]>),
    Turn(Turn),
    /// `move random` for a free agent.
    Wander(Option<Expr>),
    /// One step toward a candidate, or away from it.
    Approach {
        away: bool,
        whom: Box<Candidates>,
    },
    JumpTo(Box<Candidates>),
    JumpAt(Vec<Expr>),
    MoveBy(Vec<Expr>),
    /// To the right, by an angle.
    TurnBy(Expr),
    FaceAngle(Expr),
    TurnToward {
        away: bool,
        bearing: Bearing,
        at_most: Option<Expr>,
    },
    /// `link to`, or `unlink`.
    Link {
        joins: bool,
        whom: Box<Candidates>,
    },
    Diffuse {
        field: usize,
        share: Expr,
    },
    /// `cell X, Y = STATE` and `fill`, inside a block of `start`.
    SetCell {
        at: Vec<Expr>,
        state: Expr,
    },
    Fill(Expr),
    Lay(Box<Laying>),
    /// `kept` gives, for each property of the new kind, the old one that it takes its value from.
    Become {
        kind: usize,
        kept: Vec<Option<usize>>,
    },
}

/// A pattern or a `random` of `start` whose numbers are only known as it runs. Each may be left out.
#[derive(Clone, Debug, Default)]
pub struct Laying {
    /// Its number among the model's `nested` placements.
    pub placement: usize,
    pub at: Vec<Expr>,
    pub size: Vec<Expr>,
    pub shares: Vec<Expr>,
    pub advanced: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Bearing {
    Angle(Expr),
    Of(Box<Candidates>),
}

/// What an agent looks for.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// The nearest agent of a kind.
    Nearest(usize),
    /// The cell where a field is highest.
    Highest(usize),
    Lowest(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Turn {
    Left,
    Right,
    Around,
}

impl Call {
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::MoveToward { within, filter, .. } | Self::Jump { within, filter, .. } => {
                [within].into_iter().chain(filter).collect()
            }
            Self::JumpVacant { within, filter } => within.iter().chain(filter).collect(),
            Self::Forward(value)
            | Self::TurnBy(value)
            | Self::FaceAngle(value)
            | Self::Diffuse { share: value, .. }
            | Self::Fill(value) => vec![value],
            Self::Wander(filter) => filter.iter().collect(),
            Self::Approach { whom, .. } | Self::JumpTo(whom) | Self::Link { whom, .. } => whom.expressions(),
            Self::JumpAt(values) | Self::MoveBy(values) => values.iter().collect(),
            Self::TurnToward { bearing: Bearing::Angle(angle), at_most, .. } => {
                at_most.iter().chain([angle]).collect()
            }
            Self::TurnToward { bearing: Bearing::Of(whom), at_most, .. } => {
                at_most.iter().chain(whom.expressions()).collect()
            }
            Self::SetCell { at, state } => at.iter().chain([state]).collect(),
            Self::Lay(laying) => {
                laying.at.iter().chain(&laying.size).chain(&laying.shares).chain(&laying.advanced).collect()
            }
            Self::Face(_) | Self::Turn(_) | Self::Become { .. } => Vec::new(),
        }
    }

    /// Those among whom it chooses.
    pub(super) fn candidates(&self) -> Option<&Candidates> {
        match self {
            Self::Approach { whom, .. }
            | Self::JumpTo(whom)
            | Self::Link { whom, .. }
            | Self::TurnToward { bearing: Bearing::Of(whom), .. } => Some(whom),
            _ => None,
        }
    }

    /// What the action reads and what it writes, beside its expressions.
    pub(super) fn effects(&self) -> [Vec<WorldPart>; 2] {
        use WorldPart::{Agents, AllAgents, Body, Cells, Draws, Field, Life, Links};
        match *self {
            Self::MoveToward { goal, .. } | Self::Jump { goal, .. } => {
                let sought = match goal {
                    Goal::Nearest(kind) => Agents(kind),
                    Goal::Highest(field) | Goal::Lowest(field) => Field(field),
                };
                [vec![sought, Body, Draws], vec![Body]]
            }
            Self::JumpVacant { .. } => [vec![AllAgents, Body, Draws], vec![Body]],
            Self::Forward(_)
            | Self::Turn(_)
            | Self::JumpAt(_)
            | Self::MoveBy(_)
            | Self::TurnBy(_)
            | Self::FaceAngle(_)
            | Self::TurnToward { .. } => [vec![Body], vec![Body]],
            Self::Wander(_) | Self::Approach { .. } | Self::JumpTo(_) => [vec![Body, Draws], vec![Body]],
            Self::Link { .. } => [vec![Links], vec![Links]],
            Self::Diffuse { field, .. } => [vec![Field(field)], vec![Field(field)]],
            Self::SetCell { .. } | Self::Fill(_) | Self::Lay(_) => [vec![Draws], vec![Cells]],
            Self::Face(_) => [vec![Draws], vec![Body]],
            // The initial values of the newcomer's properties can count any kind.
            Self::Become { kind, .. } => [vec![AllAgents, Body, Draws], vec![Agents(kind), Life]],
        }
    }
}
