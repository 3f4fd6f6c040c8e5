//! A small rule language for cellular automata and agent models on a grid.
//!
//! ```
//! use lifescript::Simulation;
//!
//! let mut life = Simulation::new("rule B3/S23; start { pattern { .OO / OO. / .O. } }", 1)?;
//! life.advance(1103)?;
//! assert_eq!(life.evaluate("population")?, 116.0);
//! # Ok::<(), lifescript::Error>(())
//! ```
//!
//! The language is described in `docs/language.md`.

#[macro_use]
mod diagnostic;

mod agents;
mod analysis;
mod blocks;
mod census;
#[cfg(feature = "cli")]
mod cli;
mod colour;
mod compare;
mod compile;
mod error;
mod export;
mod field;
mod formats;
mod frame;
#[cfg(fuzzing)]
pub mod fuzz;
mod grid;
mod hooks;
mod interpreter;
mod ir;
mod kernel;
mod lanes;
mod limits;
#[cfg(feature = "cli")]
mod lsp;
mod memory;
mod model;
mod objects;
mod parallel;
mod pattern;
mod player;
mod prefetch;
mod project;
mod prompt;
mod random;
mod render;
#[cfg(feature = "cli")]
mod repl;
mod rule;
mod run;
mod session;
mod share;
mod simulation;
mod space;
mod state;
mod stored;
mod sweep;
mod syntax;
mod testing;
#[cfg(feature = "window")]
mod view;
mod words;
mod world;

// For `main.rs` only, and no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{ALLOCATOR, main};
pub use simulation::{Error, Simulation};

/// What front ends are built on. It is no part of the API, and changes with any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::embedding;

    macro_rules! expose {
        ($($module:ident),*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }

    expose!(
        agents, analysis, census, colour, compare, compile, diagnostic, error, export, field, formats, frame,
        grid, hooks, ir, limits, memory, model, objects, parallel, pattern, player, project, prompt, random,
        render, rule, run, session, share, space, state, sweep, syntax, testing, words, world
    );
}
