//! Everything that changes during a run, and the registers of the interpreter that changes it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::phases::Sheet;
use super::{Program, Trace};
use crate::agents::{AgentRef, Body, CellIndex, Herd};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::field::Field;
use crate::grid::{Grid, Tuning};
use crate::limits::{Halt, Limits, Steps};
use crate::random::{Draws, Key};
use crate::rule::Rule;
use crate::space::{Neighbourhood, Pos, Shape, Space, State};

/// The state of a run, apart from its cells.
#[derive(Debug, Default)]
pub struct Layers {
    /// Completed steps.
    pub step: Steps,
    pub params: Vec<f64>,
    pub fields: Vec<Field>,
    pub herds: Vec<Herd>,
    pub next_id: u64,
    /// What the last step changed, where the world counts it.
    pub changed: f64,
    /// The hooks' `world.memory`.
    pub memory: Arc<BTreeMap<String, Data>>,
    /// The last value of each `world.record`, in the order first recorded.
    pub records: Vec<(String, f64)>,
    pub stopped: Option<Stop>,
}

/// Plain data, as hooks keep it.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Nothing,
    Boolean(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    List(Vec<Data>),
    Map(BTreeMap<String, Data>),
}

/// Why a run ended early: the text of its `stop when`, or the reason that a hook gave.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop(pub String);

// By hand, so that the copy made before each step reuses its memory.
impl Clone for Layers {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { step, params, fields, herds, next_id, changed, memory, records, stopped } = source;
        (self.step, self.next_id, self.changed) = (*step, *next_id, *changed);
        self.params.clone_from(params);
        self.fields.clone_from(fields);
        self.herds.clone_from(herds);
        self.memory.clone_from(memory);
        self.records.clone_from(records);
        self.stopped.clone_from(stopped);
    }
}

impl Layers {
    pub fn bytes(&self) -> u64 {
        let fields = self.fields.iter().map(|field| size_of_val(&field.values[..]) as u64);
        fields.chain(self.herds.iter().map(Herd::bytes)).sum()
    }
}

/// What an expression is evaluated for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subject {
    pub pos: Pos,
    pub agent: Option<AgentRef>,
}

impl From<Pos> for Subject {
    fn from(pos: Pos) -> Self {
        Self { pos, agent: None }
    }
}

/// A birth or a death that a behaviour caused.
#[derive(Clone, Copy, Debug)]
pub enum Life {
    Born(AgentRef),
    Died(AgentRef),
}

/// Evaluation does not return errors: it notes the first in `halt` and carries on with 0, and loops check
/// for it. That keeps the inner loop free of branches on results. The world undoes a step that halted.
pub struct Scene {
    pub program: Arc<Program>,
    pub grid: Grid,
    pub layers: Layers,
    pub limits: Limits,
    /// Where the next random number comes from.
    pub draws: Draws,
    /// The values of [`Expr::Figure`](crate::expr::Expr).
    pub figures: Vec<f64>,
    /// The scene at the start of the step, for totals that cannot be worked out ahead.
    pub earlier: Option<Box<Scene>>,
    /// While present, the old state of each cell that is set.
    pub edits: Option<Vec<(Pos, State)>>,
    /// While present, the births and deaths.
    pub lives: Option<Vec<Life>>,
    /// While present, what each agent does.
    pub trace: Option<Trace>,
    /// While present, the cells are read from here rather than from the grid.
    pub(super) sheet: Option<Sheet>,
    pub(super) indexes: Vec<CellIndex>,
    pub(super) subject: Subject,
    /// The actor, then the agent named by each enclosing `with`.
    pub(super) named: Vec<Subject>,
    pub(super) locals: Vec<f64>,
    /// Operations left to this agent or cell.
    pub(super) fuel: u64,
    /// Whether the total being worked out is one of many, and so is paid for in fuel.
    pub(super) total_is_nested: bool,
    pub(super) halt: Option<Halt>,
    pub(super) order: Vec<u32>,
    pub(super) spare_columns: Vec<Vec<f64>>,
}

impl Scene {
    pub fn new(program: Arc<Program>, grid: Grid, layers: Layers, limits: Limits) -> Self {
        Self {
            indexes: vec![CellIndex::default(); program.kinds.len()],
            program,
            grid,
            layers,
            limits,
            draws: Key::default().draws(),
            figures: Vec::new(),
            earlier: None,
            edits: None,
            lives: None,
            trace: None,
            sheet: None,
            subject: Subject::default(),
            named: Vec::new(),
            locals: vec![0.0],
            fuel: 0,
            total_is_nested: false,
            halt: None,
            order: Vec::new(),
            spare_columns: Vec::new(),
        }
    }

    /// An empty scene, to hold the place of one that is lent to a script.
    pub fn vacant() -> Result<Self> {
        let (space, limits) = (Space::infinite(2), Limits::default());
        let program = Program::new(space, Neighbourhood { shape: Shape::Moore, radius: 1, dimensions: 2 });
        let grid = Grid::new(space, Arc::new(Rule::identity(2, 2)), Tuning::default(), limits.clone())?;
        Ok(Self::new(Arc::new(program), grid, Layers::default(), limits))
    }

    /// The state of a cell; past an edge, of the cell that lies there.
    #[inline]
    pub fn cell(&self, pos: Pos) -> State {
        let Some(pos) = self.program.geometry.space.locate(pos) else { return 0 };
        match &self.sheet {
            Some(sheet) => sheet.get(pos),
            None => self.grid.get(pos),
        }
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

    #[inline]
    pub fn body(&self, agent: AgentRef) -> &Body {
        &self.layers.herds[agent.kind].bodies[agent.slot]
    }

    #[inline]
    pub fn subject_of(&self, agent: AgentRef) -> Subject {
        Subject { pos: self.body(agent).pos(), agent: Some(agent) }
    }

    /// The index of a kind, built if need be.
    #[inline]
    pub(super) fn index(&mut self, kind: usize) -> &CellIndex {
        if !self.indexes[kind].is_built() {
            self.indexes[kind].build(&self.layers.herds[kind], self.program.geometry.window);
        }
        &self.indexes[kind]
    }

    /// Drops the agents that are gone. Every [`AgentRef`] is then stale.
    pub fn tidy(&mut self) {
        for (herd, index) in self.layers.herds.iter_mut().zip(&mut self.indexes) {
            if herd.tidy() {
                index.forget();
            }
        }
    }

    /// Goes back to layers copied earlier.
    pub fn restore(&mut self, layers: &Layers) {
        self.layers.clone_from(layers);
        self.indexes.iter_mut().for_each(CellIndex::forget);
    }

    /// Starts the work of one agent or cell.
    #[inline]
    pub(super) fn begin(&mut self, subject: Subject, draws: Draws) {
        self.subject = subject;
        self.named.clear();
        self.named.push(subject);
        self.draws = draws;
        self.fuel = self.limits.operations;
    }

    /// Ends some work, with the first error it met.
    #[inline]
    pub(super) fn end(&mut self) -> Result<(), Halt> {
        if self.halt.is_none() {
            return Ok(());
        }
        self.halt.take().map_or(Ok(()), Err)
    }

    /// Notes an error, and gives a value to carry on with.
    #[cold]
    pub(super) fn fail(&mut self, error: Diagnostic) -> f64 {
        if self.halt.is_none() {
            let culprit = self.named.first().and_then(|actor| {
                let agent = actor.agent?;
                let (kind, id) = (&self.program.kinds[agent.kind].name, self.body(agent).id);
                Some(msg!("world-by-agent", kind = kind, id = id, place = self.place(self.body(agent).pos())))
            });
            self.halt = Some(Halt::Failed(culprit.into_iter().fold(error, Diagnostic::help)));
        }
        0.0
    }

    /// A position as the user writes it.
    pub fn place(&self, pos: Pos) -> String {
        self.program.geometry.space.describe(pos)
    }

    /// Takes `operations` from the budget, and says whether to go on.
    #[inline]
    pub(super) fn spend(&mut self, operations: u64, span: &Span) -> bool {
        let Some(fuel) = self.fuel.checked_sub(operations) else {
            let error = error!("world-too-much-work", limit = self.limits.operations);
            self.fail(error.at(span).help(msg!("world-too-much-work-help")));
            return false;
        };
        self.fuel = fuel;
        if self.limits.interrupt.is_raised() {
            self.halt.get_or_insert(Halt::Interrupted);
        }
        self.halt.is_none()
    }
}

impl Clone for Scene {
    fn clone(&self) -> Self {
        Self::new(self.program.clone(), self.grid.clone(), self.layers.clone(), self.limits.clone())
    }
}
