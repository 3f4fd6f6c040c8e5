//! The statements of a behaviour, with every name resolved to a number.

use crate::diagnostic::Span;
use crate::expr::{Binary, Expr};

#[derive(Clone, Debug)]
pub struct Action {
    pub deed: Deed,
    /// For an `if`, its condition.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Deed {
    /// With an operator, the target's value is its left operand.
    Assign {
        target: Target,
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
    MoveRandom {
        filter: Option<Expr>,
    },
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
    /// An `eat` whose answer is not used.
    Evaluate(Expr),
    With {
        kind: usize,
        within: Option<Expr>,
        filter: Option<Expr>,
        body: Vec<Action>,
        otherwise: Vec<Action>,
    },
    Split(Vec<usize>),
    Spawn(usize),
    /// `kept` gives, for each property of the new kind, the old one that it takes its value from.
    Become {
        kind: usize,
        kept: Vec<Option<usize>>,
    },
    Die,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Local(usize),
    Property(usize),
    /// A property of an agent that a `with` named, numbered as in [`Question::Of`](crate::expr::Question).
    Partner {
        agent: usize,
        property: usize,
    },
    Field(usize),
    /// In a field's own phase its next value is built up in local 0.
    NextValue(usize),
    Cell,
}

/// What an agent looks for.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    Nearest(usize),
    Highest(usize),
    Lowest(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Turn {
    Left,
    Right,
    Around,
}

impl Action {
    /// Calls `visit` on each of `actions` and on every action inside them.
    pub fn walk<'a>(actions: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for action in actions {
            visit(action);
            match &action.deed {
                Deed::If { then: body, otherwise, .. } | Deed::With { body, otherwise, .. } => {
                    Self::walk(body, visit);
                    Self::walk(otherwise, visit);
                }
                Deed::Repeat { body, .. } => Self::walk(body, visit),
                _ => {}
            }
        }
    }
}
