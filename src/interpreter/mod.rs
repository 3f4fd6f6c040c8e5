//! Runs the compiled form on a world's state.
//!
//! The files here are the plain interpreter, which can run anything and is the oracle for those in `fast`.

mod act;
mod births;
mod candidates;
mod choice;
mod diffusion;
mod distributions;
mod evaluate;
mod fast;
mod known_totals;
mod lists;
mod lives;
mod machine;
mod movement;
mod phases;
mod query;
mod search;
mod senses;
mod starting;
mod statistics;
mod steering;
mod survey;
mod total;
mod trace;
mod turns;
mod visits;

pub use lives::agent_count;
pub use machine::{Interpreter, Life, StepStart, Subject, is_about_a_limit};
pub use phases::Scratch;
pub use starting::{Laid, PatternLayer};
pub use trace::{LineTrial, Note, Trace, Traced};
