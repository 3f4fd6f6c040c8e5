//! Compiled actions, and the scene that they and all other expressions run on.

mod act;
mod action;
mod code;
mod columns;
mod evaluate;
mod execute;
mod fates;
mod geometry;
mod lives;
mod movement;
mod phases;
mod program;
mod query;
mod scene;
mod search;
mod total;
mod trace;

pub use action::{Action, Deed, Goal, Target, Turn};
pub use program::{CellLine, FieldSpec, Glyph, Kind, Look, Program, Property};
pub use scene::{Data, Layers, Life, Scene, Stop, Subject};
pub use total::listed_cells;
pub use trace::{LineTrial, Note, Trace, Traced};
