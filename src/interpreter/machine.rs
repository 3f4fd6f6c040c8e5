//! The interpreter's own registers, which last for one piece of work and are no part of a world.

use std::ops::Deref;
use std::sync::Arc;

use super::fast::{BestSteps, CellPlans, Meeting, RecentSearches, Sights, Wishes, Workspace};
use super::known_totals::KnownTotals;
use super::starting::PatternLayer;
use super::trace::{Note, Trace};
use crate::agents::{AgentRef, Body, Status};
use crate::diagnostic::{Diagnostic, Span};
use crate::error::RunError;
use crate::grid::{Engine, PerThread};
use crate::ir::Program;
use crate::ir::plane::Point;
use crate::random::Draws;
use crate::space::{Pos, State, Window};
use crate::state::WorldState;

/// How an interpreter holds its world: by `&` to look at it, or by `&mut` to run it.
pub trait Access: Deref<Target = WorldState> {
    fn writable(&mut self) -> Option<&mut WorldState>;
}

impl Access for &WorldState {
    fn writable(&mut self) -> Option<&mut WorldState> {
        None
    }
}

impl Access for &mut WorldState {
    #[inline(always)]
    fn writable(&mut self) -> Option<&mut WorldState> {
        Some(self)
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

/// What the phases of a step read of the world as it was when the step started.
pub struct StepStart {
    /// The values of [`Expr::Figure`](crate::ir::Expr).
    pub figures: Vec<f64>,
    /// A whole copy, for totals that depend on who asks and so cannot be worked out ahead.
    pub state: Option<WorldState>,
}

/// A copy of the cells, a byte each.
pub(super) struct Sheet {
    pub window: Window,
    pub cells: Vec<State>,
}

/// Evaluation does not return errors: it notes the first in `error` and carries on with 0, and loops check
/// for it. That keeps the inner loop free of branches on results. The world undoes a step that failed.
pub struct Interpreter<'a, S> {
    pub(super) state: S,
    /// The state's, held apart so that it can be read while the state is written.
    pub(super) program: Arc<Program>,
    pub(super) figures: &'a [f64],
    pub(super) earlier: Option<&'a WorldState>,
    /// While present, it gets what each agent does.
    pub(super) trace: Option<&'a mut Trace>,
    /// While present, it gets the births and deaths.
    pub(super) lives: Option<&'a mut Vec<Life>>,
    /// While present, the cells are read from here rather than from the grid.
    pub(super) sheet: Option<Sheet>,
    /// Where the next random number comes from.
    pub(super) draws: Draws,
    pub(super) subject: Subject,
    /// Whom the subject is a candidate of.
    pub(super) centre: Subject,
    /// The actor, then the one picked by each enclosing `with`, or who ran each enclosing `ask` or birth.
    pub(super) named: Vec<Subject>,
    pub(super) locals: Vec<f64>,
    /// The items of the lists that are being worked out.
    pub(super) stack: Vec<f64>,
    /// In a large herd, whose turn is likely to be next.
    pub(super) coming: Option<AgentRef>,
    /// Operations left to this agent or cell.
    pub(super) fuel: u64,
    /// Whether the work under way is one of many, so that a pass over the world in it is paid for in fuel.
    pub(super) shares_fuel: bool,
    pub(super) known_totals: KnownTotals,
    /// Set when a mean, an extreme or the like is taken of nothing, and so is 0.
    pub has_averaged_nothing: bool,
    pub(super) recent: RecentSearches,
    pub(super) sights: Sights,
    pub(super) wishes: Wishes,
    /// Lent by the [`Scratch`](super::Scratch) during the phase of a kind.
    pub(super) cell_plans: CellPlans,
    pub(super) best_steps: BestSteps,
    /// The last heading that was turned into an offset, since `can_move` and `forward` often ask for the same.
    pub(super) last_unit: (f64, Point),
    pub(super) meeting: Meeting,
    /// Present while `start` runs.
    pub(super) pattern_layer: Option<&'a mut dyn PatternLayer>,
    /// Lent by the [`Scratch`](super::Scratch) during a phase of fields.
    pub(super) workspaces: PerThread<Workspace>,
    pub(super) error: Option<RunError>,
    is_plain: bool,
}

/// An interpreter that only looks. Several can work at once.
pub(super) type Onlooker<'a> = Interpreter<'a, &'a WorldState>;

impl<'a, S: Access> Interpreter<'a, S> {
    pub fn new(state: S) -> Self {
        Self {
            program: state.program.clone(),
            is_plain: state.grid.engine() == Engine::Reference,
            workspaces: PerThread::default(),
            state,
            figures: &[],
            earlier: None,
            trace: None,
            lives: None,
            sheet: None,
            draws: Draws::UNKEYED,
            subject: Subject::default(),
            centre: Subject::default(),
            named: Vec::new(),
            stack: Vec::new(),
            recent: RecentSearches::default(),
            sights: Sights::default(),
            wishes: Wishes::default(),
            cell_plans: CellPlans::default(),
            best_steps: BestSteps::default(),
            last_unit: (f64::NAN, [0.0; 3]),
            meeting: Meeting::default(),
            pattern_layer: None,
            has_averaged_nothing: false,
            locals: vec![0.0],
            coming: None,
            fuel: 0,
            shares_fuel: false,
            known_totals: KnownTotals::default(),
            error: None,
        }
    }

    /// An interpreter for a phase of the step that began at `start`.
    pub fn in_step(state: S, start: &'a StepStart, trace: Option<&'a mut Trace>) -> Self {
        let (figures, earlier) = (&start.figures, start.state.as_ref());
        Self { figures, earlier, trace, shares_fuel: true, ..Self::new(state) }
    }

    /// Has the births and deaths listed in `lives`, if there is one.
    pub fn reporting(self, lives: Option<&'a mut Vec<Life>>) -> Self {
        Self { lives, ..self }
    }

    /// Whether to take no short cut, as the oracle that the fast paths are held to.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Makes onlookers for the phase that this one is in, on any thread.
    pub(super) fn onlookers<'b>(&'b self) -> impl Fn() -> Onlooker<'b> + Sync {
        let (state, figures, earlier, shares_fuel) =
            (&*self.state, self.figures, self.earlier, self.shares_fuel);
        move || Interpreter { figures, earlier, shares_fuel, ..Interpreter::new(state) }
    }

    /// The state of a cell, as the code that is running sees it.
    #[inline(always)]
    pub(super) fn cell(&self, pos: Pos) -> State {
        let Some(sheet) = &self.sheet else { return self.state.cell(pos) };
        self.cell_on_sheet(sheet, pos)
    }

    #[inline]
    fn cell_on_sheet(&self, sheet: &Sheet, pos: Pos) -> State {
        let cell = self.program.geometry.space.locate(pos).and_then(|pos| sheet.window.index(pos));
        cell.map_or(0, |cell| sheet.cells[cell])
    }

    #[inline]
    pub(super) fn body(&self, agent: AgentRef) -> &Body {
        self.state.body(agent)
    }

    #[inline]
    pub fn subject_of(&self, agent: AgentRef) -> Subject {
        Subject { pos: self.body(agent).pos(), agent: Some(agent) }
    }

    /// The same subject, where it is now.
    #[inline]
    pub(super) fn refreshed(&self, subject: Subject) -> Subject {
        subject.agent.map_or(subject, |agent| self.subject_of(agent))
    }

    /// Starts the work of one agent or cell.
    #[inline(always)]
    pub(super) fn begin(&mut self, subject: Subject, draws: Draws) {
        self.subject = subject;
        self.named.clear();
        self.named.push(subject);
        self.sights.forget_properties();
        self.draws = draws;
        self.fuel = self.state.limits.operations;
    }

    /// Copying the subject just after writing it would make the processor wait, so both are written from `actor`.
    #[inline(always)]
    pub(super) fn act_as(&mut self, actor: Subject) {
        (self.named[0], self.subject) = (actor, actor);
        // Register code comes back here after writing properties of its own accord.
        self.sights.forget_properties();
    }

    /// Ends some work, with the first error it met.
    #[inline]
    pub(super) fn end(&mut self) -> Result<(), RunError> {
        if self.error.is_none() {
            return Ok(());
        }
        self.error.take().map_or(Ok(()), Err)
    }

    pub(super) fn set_local(&mut self, local: usize, value: f64) {
        if local >= self.locals.len() {
            self.locals.resize(local + 1, 0.0);
        }
        self.locals[local] = value;
    }

    /// Notes an error, and gives a value to carry on with.
    #[cold]
    pub(super) fn fail(&mut self, error: Diagnostic) -> f64 {
        if self.error.is_none() {
            let culprit = self.named.first().and_then(|actor| {
                let (kind, body) = (&self.program.kinds[actor.agent?.kind].name, self.body(actor.agent?));
                let place = self.program.geometry.space.describe(body.pos());
                Some(msg!("world-by-agent", kind = kind, id = body.id, place = place))
            });
            self.error = Some(RunError::Failed(culprit.into_iter().fold(error, Diagnostic::help)));
        }
        0.0
    }

    /// Takes `operations` from the budget, and says whether to go on.
    #[inline(always)]
    pub(super) fn spend(&mut self, operations: u64, span: &Span) -> bool {
        let Some(fuel) = self.fuel.checked_sub(operations) else { return self.run_out(span) };
        self.fuel = fuel;
        if self.state.limits.interrupt.is_raised() {
            self.error.get_or_insert(RunError::Interrupted);
        }
        self.error.is_none()
    }

    #[cold]
    fn run_out(&mut self, span: &Span) -> bool {
        let error = error!("world-too-much-work", limit = self.state.limits.operations);
        self.fail(error.at(span).help(msg!("world-too-much-work-help")));
        false
    }

    /// Removes a living agent, as a behaviour does.
    #[inline]
    pub(super) fn kill(&mut self, agent: AgentRef) {
        self.state.writable().expect("only a behaviour's `eat` compiles").retire(agent, Status::Dead);
        self.announce(Life::Died(agent));
    }

    #[inline]
    pub(super) fn announce(&mut self, life: Life) {
        if let Some(lives) = &mut self.lives {
            lives.push(life);
        }
    }

    /// Keeps what the actor just did, if a trace is on.
    #[inline(always)]
    pub(super) fn note(&mut self, span: &Span, note: Note) {
        if let Some(trace) = &mut self.trace {
            trace.keep(self.named[0], span, note);
        }
    }
}

/// A limit ends the run even when a measure meets it, since every later row would spend as much again.
pub fn is_about_a_limit(error: &Diagnostic) -> bool {
    ["world-too-much-work", "common-memory", "common-memory-full"].contains(&error.message().key())
}
