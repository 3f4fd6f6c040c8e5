//! Everything that changes during a run, and the changes that keep it consistent. Nothing here runs code.

mod agents;
mod layers;
mod nearby;
mod ties;
mod vacancies;

use std::sync::{Arc, OnceLock};

pub use layers::{Data, DataMap, Layers, Stop};

use crate::agents::{Finder, LazyIndex, Tally};
use crate::diagnostic::Result;
use crate::grid::{Grid, Tuning};
use crate::ir::Program;
use crate::limits::Limits;
use crate::pattern::{Pattern, Strips};
use crate::rule::Rule;
use crate::space::{Neighbourhood, Pos, Shape, Space, State};
use vacancies::Vacancies;

pub struct WorldState {
    /// What the layers are laid out for.
    pub program: Arc<Program>,
    pub grid: Grid,
    pub layers: Layers,
    pub limits: Limits,
    /// While present, it gets the old state of each cell that is set, so that a step can be undone.
    pub edits: Option<Vec<(Pos, State)>>,
    /// For each kind, which of its agents are on which cell.
    pub indexes: Vec<LazyIndex>,
    /// For each kind, which of its agents are in which part of the world, once someone has searched a radius.
    finders: Vec<OnceLock<Finder>>,
    /// The kind of each has its index built. One that a step does not use is dropped.
    pub tallies: Vec<Tally>,
    /// Rises whenever an agent is moved, or one that is in a finder comes or goes.
    stirrings: u64,
    /// Only there while every index is built, since only then is every move seen.
    vacancies: Option<Vacancies>,
}

impl WorldState {
    pub fn new(program: Arc<Program>, grid: Grid, layers: Layers, limits: Limits) -> Self {
        let indexes = program.kinds.iter().map(|_| LazyIndex::default()).collect();
        let finders = program.kinds.iter().map(|_| OnceLock::new()).collect();
        Self {
            program,
            grid,
            layers,
            limits,
            edits: None,
            indexes,
            finders,
            tallies: Vec::new(),
            stirrings: 0,
            vacancies: None,
        }
    }

    /// A world with nothing in it, to hold the place of one that is lent to a script.
    pub fn placeholder() -> Result<Self> {
        let (space, limits) = (Space::infinite(2), Limits::default());
        let program = Program::new(space, Neighbourhood { shape: Shape::Moore, radius: 1, dimensions: 2 });
        let grid = Grid::new(space, Arc::new(Rule::identity(2, 2)), Tuning::default(), limits.clone())?;
        Ok(Self::new(Arc::new(program), grid, Layers::default(), limits))
    }

    /// The state of a cell. A position past an edge wraps on a torus, and is in state 0 beyond a wall.
    #[inline(always)]
    pub fn cell(&self, pos: Pos) -> State {
        self.program.geometry.space.locate(pos).map_or(0, |pos| self.grid.get(pos))
    }

    /// Sets a cell inside the world.
    pub fn set_cell(&mut self, pos: Pos, state: State) -> Result<()> {
        let old = self.grid.get(pos);
        if old == state {
            return Ok(());
        }
        if let Some(edits) = &mut self.edits {
            if edits.len() == edits.capacity() {
                self.limits.reserve(size_of_val(&edits[..]) as u128, || msg!("common-the-world"))?;
            }
            edits.push((pos, old));
        }
        self.grid.set(pos, state)
    }

    /// Goes back to layers copied earlier.
    pub fn restore(&mut self, layers: &Layers) {
        self.layers.clone_from(layers);
        self.indexes.iter_mut().for_each(LazyIndex::forget);
        self.finders.fill_with(OnceLock::new);
        self.tallies.clear();
        self.vacancies = None;
    }
}

impl Clone for WorldState {
    fn clone(&self) -> Self {
        Self::new(self.program.clone(), self.grid.clone(), self.layers.clone(), self.limits.clone())
    }
}

/// The cells not in state 0, in reading order.
pub fn listed_cells(grid: &Grid, limits: &Limits) -> Result<Strips> {
    match grid.pattern()? {
        Pattern::Strips(strips) => Ok(strips),
        tree => Ok(tree.to_strips(limits)?.into_owned()),
    }
}
