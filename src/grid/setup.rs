//! What a store is asked to run, and how.

use std::sync::Arc;

use super::Simd;
use super::workers::Workers;
use crate::diagnostic::{Argument, Diagnostic, Result};
use crate::kernel::{Isa, Kernel, Layout, planes_for};
use crate::limits::{Limits, Steps};
use crate::rule::{Background, Rule};
use crate::space::{Edges, Pos, Space, Tiling};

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
    pub isa: Isa,
    pub workers: Arc<Workers>,
    reach: [usize; 3],
    /// Taken in turn: two if the background flips, and otherwise one.
    kernels: Vec<Kernel>,
}

impl Setup {
    pub fn new(space: Space, rule: Arc<Rule>, tuning: Tuning, limits: Limits) -> Result<Self> {
        let isa = Isa::new(tuning.simd).ok_or_else(|| {
            let available = Simd::ALL.into_iter().filter(|&simd| Isa::new(simd).is_some()).map(Simd::name);
            error!("engine-no-simd", simd = tuning.simd.name())
                .help(msg!("engine-no-simd-help", available = Argument::either(available)))
        })?;
        Self::with_parts(space, rule, tuning, limits, isa, Arc::new(Workers::new(tuning.threads)))
    }

    pub fn with_rule(&self, rule: Arc<Rule>) -> Result<Self> {
        Self::with_parts(self.space, rule, self.tuning, self.limits.clone(), self.isa, self.workers.clone())
    }

    pub fn with_parts(
        space: Space,
        rule: Arc<Rule>,
        tuning: Tuning,
        limits: Limits,
        isa: Isa,
        workers: Arc<Workers>,
    ) -> Result<Self> {
        let on_triangles = rule.definition().neighbourhood.tiling() == Tiling::Triangles;
        if on_triangles && !matches!(space.edges, Edges::Walled | Edges::Torus) {
            return Err(error!("engine-triangles-edges"));
        }
        let background = if space.window().is_some() { Background::Still } else { rule.background() };
        let inverted = |before, after| {
            let table = rule.table().inverted(before, after).ok_or_else(untrackable)?;
            Ok::<_, Diagnostic>(Kernel::new(&rule, &table, isa))
        };
        let kernels = match background {
            Background::Still => vec![Kernel::new(&rule, rule.table(), isa)],
            Background::Flips => vec![inverted(false, true)?, inverted(true, false)?],
            Background::Alive => vec![inverted(true, true)?],
            Background::Untrackable => return Err(untrackable()),
        };
        let corner = rule.definition().neighbourhood.window().corner;
        let reach = (Pos::ORIGIN - corner).axes().map(|reach| reach as usize);
        Ok(Self { space, rule, tuning, limits, background, isa, workers, reach, kernels })
    }

    /// The kernel for the step that starts at `step`. In an infinite world it leaves empty space empty.
    #[inline]
    pub fn kernel(&self, step: Steps) -> &Kernel {
        &self.kernels[step as usize & (self.kernels.len() - 1)]
    }

    /// How far the neighbourhood reaches along each axis.
    #[inline]
    pub fn reach(&self) -> [usize; 3] {
        self.reach
    }

    /// Whether a cell's next state depends on where it is, so that a kernel must be told.
    pub fn heeds_position(&self) -> bool {
        self.rule.has_chance() || self.rule.definition().neighbourhood.tiling() == Tiling::Triangles
    }

    pub fn planes(&self) -> usize {
        planes_for(self.states())
    }

    /// The layout of a box of `cells` and its halo, if `copies` of it fit in memory.
    pub fn reserve_blocks(&self, cells: [usize; 3], copies: u128) -> Result<Layout> {
        let layout = Layout::new(cells, self.reach(), self.planes());
        let roughly = cells.iter().map(|&side| side as u128).product::<u128>() / 8 * self.planes() as u128;
        let bytes = layout.map_or(roughly, |layout| layout.bytes().into());
        self.limits.reserve(copies * bytes, || msg!("common-the-world"))?;
        layout.ok_or_else(|| error!("engine-too-big"))
    }

    pub fn states(&self) -> usize {
        self.rule.definition().states
    }

    /// Whether the background is alive at `step`, so that the stored cells are the dead ones.
    pub fn is_inverted(&self, step: Steps) -> bool {
        self.background == Background::Alive || (self.background == Background::Flips && step % 2 == 1)
    }
}

fn untrackable() -> Diagnostic {
    error!("engine-background").help(msg!("engine-background-help"))
}
