//! A small rule language for cellular automata and agent models on a grid.

#[macro_use]
mod diagnostic;

mod agents;
mod behaviour;
mod cli;
mod colour;
mod compile;
mod export;
mod expr;
mod field;
mod formats;
mod frame;
#[cfg(fuzzing)]
pub mod fuzz;
mod grid;
mod hooks;
mod kernel;
mod limits;
mod model;
mod pattern;
mod random;
mod render;
mod repl;
mod rule;
mod session;
mod space;
mod syntax;
mod world;

pub use cli::{Allocator, main};
