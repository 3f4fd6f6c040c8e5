//! What a store is asked to run, and how.

use std::sync::Arc;

use super::Simd;
use crate::diagnostic::Result;
use crate::limits::{Limits, Steps};
use crate::rule::{Background, Rule};
use crate::space::Space;

/// A way to store and step cells. All give the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    #[default]
    Auto,
    Dense,
    Sparse,
    HashLife,
    Reference,
}

impl Engine {
    pub const ALL: [Self; 5] = [Self::Auto, Self::Dense, Self::Sparse, Self::HashLife, Self::Reference];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dense => "dense",
            Self::Sparse => "sparse",
            Self::HashLife => "hashlife",
            Self::Reference => "reference",
        }
    }
}

/// The choices that change a run's speed, and never its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tuning {
    pub engine: Engine,
    pub simd: Simd,
    /// The most threads to use; 0 for one on each core.
    pub threads: usize,
}

/// Everything about a grid but its cells. Snapshots share it.
pub struct Setup {
    pub space: Space,
    pub rule: Arc<Rule>,
    pub tuning: Tuning,
    pub limits: Limits,
    /// What the cells that are not stored do. `Still` in a bounded world, which stores them all.
    pub background: Background,
}

impl Setup {
    pub fn new(space: Space, rule: Arc<Rule>, tuning: Tuning, limits: Limits) -> Result<Self> {
        let background = if space.window().is_some() { Background::Still } else { rule.background() };
        if background == Background::Untrackable {
            return Err(error!("engine-background").help(msg!("engine-background-help")));
        }
        Ok(Self { space, rule, tuning, limits, background })
    }

    pub fn states(&self) -> usize {
        self.rule.definition().states
    }

    /// Whether the background is alive at `step`, so that the stored cells are the dead ones.
    pub fn is_inverted(&self, step: Steps) -> bool {
        self.background == Background::Alive || (self.background == Background::Flips && step % 2 == 1)
    }
}
