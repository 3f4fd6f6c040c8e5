//! The statements of a behaviour, with every name resolved to a number.

use super::arithmetic::Binary;
use super::call::Call;
use super::candidates::{Birth, HowMany, Visit};
use super::expr::Expr;
use super::list::{Binding, Place, Slot, Store};
use crate::diagnostic::Span;

#[derive(Clone, Debug)]
pub struct Action {
    pub kind: ActionKind,
    /// The statement, or for an `if` its condition.
    pub span: Span,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum ActionKind {
    /// With an operator, the target's value is its left operand.
    Assign {
        target: Target,
        operator: Option<Binary>,
        value: Expr,
    },
    /// An assignment to a global, to a list or to another's cell.
    Store {
        place: Box<Place>,
        operator: Option<Binary>,
        value: Expr,
    },
    If {
        condition: Expr,
        then: Vec<Action>,
        otherwise: Vec<Action>,
    },
    Repeat {
        times: Expr,
        body: Vec<Action>,
    },
    While {
        condition: Expr,
        body: Vec<Action>,
    },
    For {
        local: usize,
        ends: [Expr; 2],
        body: Vec<Action>,
    },
    /// The use of a `define`, whose first actions set its arguments.
    Defined(Vec<Action>),
    MoveRandom {
        filter: Option<Expr>,
    },
    /// An `eat` whose answer is not used.
    Evaluate(Expr),
    Visit(Box<Visit>),
    Birth(Box<Birth>),
    /// The properties to halve.
    Split(Vec<usize>),
    Die,
    Call(Call),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Local(usize),
    Property(usize),
    /// A property of an agent that a `with` named, numbered as in [`Question::Of`](super::Question).
    Partner {
        agent: usize,
        kind: usize,
        property: usize,
    },
    Field(usize),
    /// In a field's own phase its next value is built up in local 0.
    NextValue(usize),
    Cell,
}

impl Action {
    /// Whether it is a `diffuse`, or has one inside.
    pub fn diffuses(&self) -> bool {
        matches!(self.kind, ActionKind::Call(Call::Diffuse { .. }))
            || self.kind.blocks().into_iter().flatten().any(Self::diffuses)
    }

    /// Calls `visit` on each of `actions` and on every action inside them.
    pub fn walk<'a>(actions: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for action in actions {
            visit(action);
            action.kind.blocks().into_iter().for_each(|block| Self::walk(block, visit));
        }
    }
}

impl ActionKind {
    /// The actions directly inside this one.
    pub fn blocks(&self) -> [&[Action]; 2] {
        match self {
            Self::If { then, otherwise, .. } => [then, otherwise],
            Self::Visit(visit) => [&visit.body, &visit.otherwise],
            Self::Repeat { body, .. }
            | Self::While { body, .. }
            | Self::For { body, .. }
            | Self::Defined(body) => [body, &[]],
            Self::Birth(birth) => [&birth.body, &[]],
            Self::Assign { .. }
            | Self::Store { .. }
            | Self::MoveRandom { .. }
            | Self::Evaluate(_)
            | Self::Split(_)
            | Self::Die
            | Self::Call(_) => [&[], &[]],
        }
    }

    /// The expressions of this action, without those of the actions inside it.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Assign { value: expr, .. }
            | Self::If { condition: expr, .. }
            | Self::While { condition: expr, .. }
            | Self::Repeat { times: expr, .. }
            | Self::Evaluate(expr) => vec![expr],
            Self::Store { place, value, .. } => {
                place.indices.iter().map(|index| &index.position).chain([value]).collect()
            }
            Self::For { ends, .. } => ends.iter().collect(),
            Self::MoveRandom { filter } => filter.iter().collect(),
            Self::Visit(visit) => {
                let most = if let HowMany::UpTo(most) = &visit.how_many { Some(most) } else { None };
                visit.candidates.expressions().into_iter().chain(most).collect()
            }
            Self::Birth(birth) => birth.expressions(),
            Self::Split(_) | Self::Die | Self::Defined(_) => Vec::new(),
            Self::Call(call) => call.expressions(),
        }
    }
}

impl From<Binding> for ActionKind {
    fn from(Binding { local, value, width }: Binding) -> Self {
        let slot = Slot::In { store: Store::Locals, first: local, values: width };
        match width {
            1 => Self::Assign { target: Target::Local(local), operator: None, value },
            _ => Self::Store {
                place: Box::new(Place { owner: None, slot, indices: Vec::new(), width }),
                operator: None,
                value,
            },
        }
    }
}
