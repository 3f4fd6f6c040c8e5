//! The fast paths: register code or machine code for behaviours, and sieves for their searches; formulas and columns for fields; cases and
//! columns for `cells` blocks.
//!
//! Each must draw and do exactly what the plain interpreter does, and hands it whatever it has no quicker way for.
//! `world/generated` holds them to that, on rule files made at random.

mod batch;
mod batched_tail;
mod best_agent;
mod best_cell;
mod best_step;
mod cases;
mod code;
mod columns;
mod convolution;
mod execute;
mod fast_loop;
mod fields;
mod formula;
mod formula_graph;
mod lines;
mod lower;
mod native;
mod nearby;
mod padded;
mod patch;
mod random_order;
mod recent;
mod registers;
mod settle;
mod sieve;
mod sight;
mod tallied;
mod vacant;

pub use best_agent::Meeting;
pub use best_cell::CellPlans;
pub use best_step::BestSteps;
pub use code::Code;
pub use fields::{Update, Workspace};
pub use native::Native;
pub use recent::RecentSearches;
pub use sieve::is_harmless;
pub use sight::{Seen, Sights};
pub use tallied::Wishes;
