//! The compiled form of expressions and behaviours: plain data, with every name resolved to a number.
//!
//! It knows nothing of how it is run. Matches over it list every variant, so that a new one does not compile
//! until each reader has decided what to do with it.

mod action;
mod arithmetic;
mod border;
mod call;
mod candidates;
mod effects;
mod exponential;
mod expr;
mod geometry;
mod inflows;
mod known;
mod list;
pub mod plane;
mod program;
mod types;
mod world_part;

pub use action::{Action, ActionKind, Target};
pub use arithmetic::{Binary, Unary, all_finite};
pub use border::Border;
pub use call::{Bearing, Call, Goal, Laying, Turn};
pub use candidates::{
    Birth, Birthplace, Candidates, Digest, HowMany, Ranking, Reach, Sense, Source, Survey, Visit,
};
pub use effects::Effects;
pub use expr::{
    Draw, Expr, Neighbours, Operation, Population, Query, Question, States, Summary, Total, offset,
};
pub use geometry::{Geometry, Strides};
pub use known::Unknown;
pub use list::{Binding, Index, List, Place, Slot, Store};
pub use program::{CellLine, FieldSpec, Glyph, Kind, Look, Program, Property, Ramp, Variable};
pub use types::{ListType, Type};
pub use world_part::WorldPart;
