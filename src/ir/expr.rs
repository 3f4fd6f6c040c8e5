//! Compiled expressions.

use std::sync::Arc;

use super::arithmetic::{Binary, Unary};
use super::candidates::{Sense, Survey};
use super::list::{Binding, List};
use crate::diagnostic::Span;
use crate::space::{Pos, State, StateSet};

/// An expression is evaluated for a *subject*: a cell, or an agent and its cell.
#[derive(Clone, Debug)]
// A tag of its own is quicker to match on than one hidden in a variant's fields.
#[repr(u8)]
pub enum Expr {
    Const(f64),
    Param(usize),
    /// A `let`.
    Local(usize),
    Global(usize),
    /// A figure about the whole world, worked out once at the start of the step.
    Figure(usize),
    /// A property of the subject agent.
    Property(usize),
    /// A field's value on the subject's cell.
    Field(usize),
    /// The state of the cell at this offset from the subject's.
    Cell([i8; 3]),
    /// One coordinate of the subject.
    Position(usize),
    Sense(Sense),
    Step,
    Changed,
    Unary(Box<Operation<Unary, 1>>),
    Binary(Box<Operation<Binary, 2>>),
    Draw(Box<Operation<Draw, 2>>),
    /// The condition and the two branches. `and` and `or` are spelled this way too.
    If(Box<[Expr; 3]>),
    /// The value, and the two ends of a range.
    Between(Box<[Expr; 3]>),
    /// The value, and the members of a set.
    Among(Box<(Expr, Vec<Expr>)>),
    Query(Box<Query>),
}

#[derive(Clone, Debug)]
pub struct Operation<Op, const N: usize> {
    pub op: Op,
    pub operands: [Expr; N],
    pub span: Span,
}

/// A random number, from one or two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// True with the chance given by the first operand.
    Chance,
    Uniform,
    Whole,
    Normal,
    Poisson,
    Exponential,
}

/// A set of states, some of which are worked out at run time.
#[derive(Clone, Debug, Default)]
pub struct States {
    pub fixed: StateSet,
    pub computed: Vec<Expr>,
}

/// Whatever takes more than arithmetic to answer, such as a search of the world.
#[derive(Clone, Debug)]
pub struct Query {
    pub question: Question,
    /// Evaluated with each candidate as its subject.
    pub filter: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Question {
    Neighbours(Neighbours),
    /// Other agents of a kind on the subject's cell.
    Here(usize),
    /// Free cells ahead, up to an agent of a kind.
    Gap(usize),
    Eat(usize),
    Distance(Vec<Expr>),
    /// `value`, with the cell at `position` as its subject.
    At {
        position: Vec<Expr>,
        value: Expr,
    },
    /// `value`, with a named agent or cell as its subject. 0 is the actor; each enclosing `with` adds the one it
    /// picked, and each `ask` or birth the one who ran it.
    Of {
        agent: usize,
        value: Expr,
    },
    Total(Total),
    /// A total that depends on who asks, over the world as it was at the start of the step. What it needs
    /// from the present is first copied into locals.
    EarlierTotal {
        captures: Vec<Binding>,
        total: Expr,
    },
    Survey(Box<Survey>),
    /// The use of a `define`.
    Defined {
        arguments: Vec<Binding>,
        body: Expr,
    },
    List(List),
    /// A remembered agent, or `none` if it is gone.
    Living {
        kind: usize,
        value: Expr,
    },
    /// `value`, on the cell at an angle and a distance from the subject's heading.
    Ahead {
        value: Expr,
        angle: Expr,
        distance: Expr,
    },
    CanMove(Expr),
    /// The heading of an offset.
    Direction([Expr; 2]),
    /// The value that a file gives to the subject's cell.
    Raster(Arc<[f64]>),
    /// `none` in a measure.
    NoValue,
    HasValue(Expr),
}

#[derive(Clone, Debug)]
pub enum Neighbours {
    InStates(States),
    OfKind(usize),
    Sum(usize),
    Mean(usize),
}

/// `value`, summed up over the cells or agents of the whole world.
#[derive(Clone, Debug)]
pub struct Total {
    pub summary: Summary,
    pub over: Population,
    /// With no agent acting, `my` is each candidate in turn.
    pub binds_my: bool,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summary {
    Count,
    Sum,
    Mean,
    Min,
    Max,
}

#[derive(Clone, Debug)]
pub enum Population {
    Cells(States),
    Kind(usize),
}

impl Expr {
    /// The subject's own state.
    pub const CELL: Self = Self::Cell([0; 3]);

    pub fn truth(holds: bool) -> Self {
        Self::Const(f64::from(u8::from(holds)))
    }

    /// Calls `visit` on this expression and on every one inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        let mut walk_all = |parts: &'a [Self]| parts.iter().for_each(|part| part.walk(visit));
        match self {
            Self::Unary(operation) => walk_all(&operation.operands),
            Self::Binary(operation) => walk_all(&operation.operands),
            Self::Draw(operation) => walk_all(&operation.operands),
            Self::If(parts) | Self::Between(parts) => walk_all(&parts[..]),
            Self::Among(among) => {
                walk_all(std::slice::from_ref(&among.0));
                walk_all(&among.1);
            }
            Self::Query(query) => {
                walk_all(query.filter.as_slice());
                query.question.parts().into_iter().for_each(|part| part.walk(visit));
            }
            Self::Const(_)
            | Self::Param(_)
            | Self::Local(_)
            | Self::Global(_)
            | Self::Sense(_)
            | Self::Figure(_)
            | Self::Property(_)
            | Self::Field(_)
            | Self::Cell(_)
            | Self::Position(_)
            | Self::Step
            | Self::Changed => {}
        }
    }

    /// The fixed set of states that it counts among the neighbours, if it does just that.
    pub fn counted_states(&self) -> Option<StateSet> {
        let Self::Query(query) = self else { return None };
        let Question::Neighbours(Neighbours::InStates(states)) = &query.question else { return None };
        (query.filter.is_none() && states.computed.is_empty()).then_some(states.fixed)
    }

    /// Whether `test` holds for this expression or for one inside it.
    pub fn any(&self, test: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= test(part));
        found
    }
}

impl Question {
    fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Neighbours(Neighbours::InStates(states)) => states.computed.iter().collect(),
            Self::Neighbours(Neighbours::OfKind(_) | Neighbours::Sum(_) | Neighbours::Mean(_))
            | Self::Here(_)
            | Self::Gap(_)
            | Self::Eat(_)
            | Self::Raster(_)
            | Self::NoValue => Vec::new(),
            Self::Distance(position) => position.iter().collect(),
            Self::At { position, value } => position.iter().chain([value]).collect(),
            Self::Of { value, .. } | Self::Total(Total { over: Population::Kind(_), value, .. }) => {
                vec![value]
            }
            Self::Total(Total { over: Population::Cells(states), value, .. }) => {
                states.computed.iter().chain([value]).collect()
            }
            Self::EarlierTotal { captures: bindings, total: body }
            | Self::Defined { arguments: bindings, body } => {
                bindings.iter().map(|binding| &binding.value).chain([body]).collect()
            }
            Self::Survey(survey) => {
                survey.over.expressions().into_iter().chain([&survey.value]).chain(&survey.share).collect()
            }
            Self::List(list) => list.parts(),
            Self::Living { value, .. } | Self::CanMove(value) | Self::HasValue(value) => vec![value],
            Self::Ahead { value, angle, distance } => vec![value, angle, distance],
            Self::Direction(offset) => offset.iter().collect(),
        }
    }
}

impl States {
    /// The set, given a way to evaluate its computed members.
    pub fn resolve<E>(&self, mut value: impl FnMut(&Expr) -> Result<f64, E>) -> Result<StateSet, E> {
        let mut set = self.fixed;
        for member in &self.computed {
            set.insert(value(member)? as State);
        }
        Ok(set)
    }
}

impl From<StateSet> for States {
    fn from(fixed: StateSet) -> Self {
        Self { fixed, computed: Vec::new() }
    }
}

/// The offset that an [`Expr::Cell`] or a heading stands for.
#[inline]
pub fn offset(direction: [i8; 3]) -> Pos {
    direction.map(i64::from).into()
}
