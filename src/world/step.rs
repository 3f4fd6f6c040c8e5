//! The step loop. A step happens whole or not at all.

use num_traits::ToPrimitive;

use super::cells_before::{BeforeRule, CellsBefore};
use super::keys::Purpose;
use super::{Event, World};
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::interpreter::{Interpreter, Scratch, StepStart, Subject, Trace};
use crate::limits::{MAX_STEPS, Steps};
use crate::model::{CellRule, Phase};
use crate::space::Pos;
use crate::state::{Stop, WorldState};

/// The fewest and the most steps that share one copy. An interrupt gives up those done since it, so between these they
/// are an eighth of the steps taken.
const BATCHED_STEPS: [Steps; 2] = [8, 64];
/// A batch ends early once it has noted more edits than this.
const BATCHED_EDITS: usize = 1 << 12;

impl World {
    /// Runs `steps` more steps, or until the world stops. After an error it rests at the last whole step.
    pub fn advance(&mut self, steps: Steps) -> Result<(), RunError> {
        let target = self.step().checked_add(steps).filter(|&target| target <= MAX_STEPS);
        let target = target.ok_or_else(|| error!("world-too-many-steps"))?;
        self.fit_params()?;
        self.advance_batched(target)?;
        while self.step() < target && self.stopped().is_none() {
            let (step, left) = (self.step(), target - self.step());
            let counted = self.model.reads_changed || self.counts_changes && left == 1;
            let done = if self.can_leap() && (left > 1 || !self.counts_changes) {
                self.leap(left - Steps::from(self.counts_changes))
            } else {
                self.step_once(counted, None)
            };
            let step = self.step().max(step) + 1;
            done.map_err(|error| error.map(|error| error.help(msg!("world-during-step", step = step))))?;
            self.check_stop()?;
        }
        Ok(())
    }

    /// Says that `steps` more steps are coming, in however many calls, so that the grid can choose its engine.
    pub fn expect_steps(&mut self, steps: Steps) {
        if self.model.stop_when.is_none() {
            self.state.grid.aim_at(self.step().saturating_add(steps));
        }
    }

    /// Whether the grid can take many steps at once, since nothing else happens between them.
    pub fn can_leap(&self) -> bool {
        let only_the_table =
            self.model.phases.iter().all(|phase| *phase == Phase::Cells && self.table.is_some());
        only_the_table && self.model.stop_when.is_none() && !self.has_step_hooks()
    }

    /// In a world with no cell rule, makes one copy to undo several steps rather than one for each.
    /// An error sends it back to the last copy, to be met again a step at a time.
    fn advance_batched(&mut self, target: Steps) -> Result<(), RunError> {
        let model = &self.model;
        let is_watched = self.hooks.is_some() || model.stop_when.is_some() || model.reads_changed;
        if model.phases.contains(&Phase::Cells) || is_watched || self.can_leap() || self.stopped().is_some() {
            return Ok(());
        }
        // The last step is left out, since its changes may have to be counted.
        while self.step() + 2 < target {
            self.keep_layers();
            self.state.edits = Some(Vec::new());
            let steps = (self.step() / 8).clamp(BATCHED_STEPS[0], BATCHED_STEPS[1]);
            let done = self.try_steps(steps.min(target - 1 - self.step()));
            let edits = self.state.edits.take().unwrap_or_default();
            if let Err(error) = done {
                CellsBefore::default().restore(edits, &mut self.state.grid)?;
                self.restore_layers();
                return if error == RunError::Interrupted { Err(error) } else { Ok(()) };
            }
        }
        Ok(())
    }

    /// Stops early once many cells have been set, since the list of those takes memory.
    fn try_steps(&mut self, steps: Steps) -> Result<(), RunError> {
        for _ in 0..steps {
            self.settings.limits.interrupt.check()?;
            self.try_step(false, &mut CellsBefore::default(), None)?;
            self.state.tidy();
            if self.state.edits.as_ref().is_some_and(|edits| edits.len() > BATCHED_EDITS) {
                break;
            }
        }
        Ok(())
    }

    fn leap(&mut self, steps: Steps) -> Result<(), RunError> {
        if self.table.is_none() {
            self.state.layers.step += steps;
            return Ok(());
        }
        let done = self.run_table(steps);
        self.state.layers.step = self.state.grid.step();
        done
    }

    fn run_table(&mut self, steps: Steps) -> Result<(), RunError> {
        self.state.grid.set_step(self.step());
        self.state.grid.advance(steps, self.run_key(Purpose::Cells, 0))
    }

    fn step_once(&mut self, counted: bool, mut trace: Option<&mut Trace>) -> Result<(), RunError> {
        self.settings.limits.interrupt.check()?;
        self.keep_layers();
        self.state.edits = Some(Vec::new());
        let mut cells = CellsBefore::default();
        let done = self.try_step(counted, &mut cells, trace.as_deref_mut());
        let edits = self.state.edits.take().unwrap_or_default();
        if done.is_err() {
            if let BeforeRule::Copy(_) = cells.rule {
                // That copy of the grid runs the table of its time, so the table must be made again.
                self.fitted_params.fill(f64::NAN);
            }
            cells.restore(edits, &mut self.state.grid)?;
            self.restore_layers();
            self.fit_params()?;
        }
        if trace.is_none() {
            self.state.tidy();
        }
        done
    }

    fn try_step(
        &mut self,
        counted: bool,
        cells: &mut CellsBefore,
        mut trace: Option<&mut Trace>,
    ) -> Result<(), RunError> {
        let model = self.model.clone();
        self.call(Event::BeforeStep)?;
        if self.stopped().is_some() {
            return Ok(());
        }
        self.end_table_wait()?;
        // Those who join a kind from here on first act in the next step.
        let acting: Vec<usize> = self.state.layers.herds.iter().map(|herd| herd.bodies.len()).collect();
        let start = self.step_start()?;
        for phase in &model.phases {
            let trace = trace.as_deref_mut();
            match phase {
                Phase::Cells => self.run_cells(counted, cells, &start, trace)?,
                Phase::Fields(fields) => {
                    let keys: Vec<_> = fields.iter().map(|&field| self.key(Purpose::Field, field)).collect();
                    Interpreter::in_step(&mut self.state, &start, trace).run_fields(
                        fields,
                        &keys,
                        &mut self.scratch,
                    )?;
                }
                Phase::Kind(kind) => {
                    let key = self.key(Purpose::Kind, *kind);
                    self.run_actors(&start, trace, |actors, scratch| {
                        actors.run_kind(*kind, acting[*kind], key, scratch)
                    })?;
                }
                Phase::Kinds(kinds) => {
                    let key = self.key(Purpose::Kind, kinds[0]);
                    self.run_actors(&start, trace, |actors, scratch| {
                        actors.run_kinds(kinds, &acting, key, scratch)
                    })?;
                }
                Phase::World => {
                    let key = self.key(Purpose::World, 0);
                    self.run_actors(&start, trace, |actors, _| actors.run_world(key))?;
                }
            }
        }
        self.state.layers.step += 1;
        if counted {
            self.state.layers.changed = self.changes(cells);
        }
        for kind in 0..acting.len() {
            if self.before.herds[kind].count() > 0 && self.state.layers.herds[kind].count() == 0 {
                self.call(Event::Extinct(kind))?;
            }
        }
        self.call(Event::AfterStep)
    }

    /// Runs a phase in which agents can be born and die, and then tells the hooks of those.
    fn run_actors(
        &mut self,
        start: &StepStart,
        trace: Option<&mut Trace>,
        run: impl FnOnce(&mut Interpreter<&mut WorldState>, &mut Scratch) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        let mut lives = self.follows_lives().then(Vec::new);
        run(
            &mut Interpreter::in_step(&mut self.state, start, trace).reporting(lives.as_mut()),
            &mut self.scratch,
        )?;
        self.report_lives(lives.unwrap_or_default())
    }

    fn step_start(&self) -> Result<StepStart, RunError> {
        let figures = self.model.figures.iter().enumerate().map(|(index, figure)| {
            Interpreter::new(&self.state).evaluate(
                figure,
                Subject::default(),
                self.key(Purpose::Figure, index),
            )
        });
        Ok(StepStart {
            figures: figures.collect::<Result<_, _>>()?,
            state: self.model.looks_back.then(|| self.state.clone()),
        })
    }

    fn run_cells(
        &mut self,
        counted: bool,
        cells: &mut CellsBefore,
        start: &StepStart,
        trace: Option<&mut Trace>,
    ) -> Result<(), RunError> {
        let can_fail_later = self.model.phases.len() > 1 || self.has_step_hooks();
        // A hook that sets a parameter may change the rule, and the store with it.
        let keeps_table = self.table.is_some() && (self.model.params.is_empty() || !self.has_step_hooks());
        let is_reversible = keeps_table
            && !matches!(self.model.rule, CellRule::Blocks { .. })
            && self.state.grid.is_reversible();
        if can_fail_later && !is_reversible {
            cells.note(BeforeRule::Copy(self.state.grid.clone()), &mut self.state);
        }
        let (model, key) = (self.model.clone(), self.key(Purpose::Cells, 0));
        match &model.rule {
            CellRule::Lines { lines, random_order, .. } if self.table.is_none() => {
                cells.changed_by_rule = Interpreter::in_step(&mut self.state, start, trace).run_lines(
                    lines,
                    *random_order,
                    key,
                    &mut self.scratch,
                )? as f64;
            }
            CellRule::Blocks { rule, chances, .. } => {
                let step = self.block_step(rule, chances, self.step(), key)?;
                trace.into_iter().for_each(|trace| self.trace_block(&step, trace));
                let (next, changed) = self.after_blocks(&step, &self.state.grid)?;
                (self.state.grid, cells.changed_by_rule) = (next, changed as f64);
            }
            _ => {
                if let Some(watched) = trace.as_ref().map(|trace| trace.watched) {
                    Interpreter::in_step(&self.state, start, trace).next_state(
                        model.rule.lines(),
                        watched,
                        key,
                    )?;
                }
                if can_fail_later && is_reversible {
                    self.state.grid.set_step(self.step());
                    self.state.grid.advance_reversibly(self.run_key(Purpose::Cells, 0))?;
                    cells.note(BeforeRule::InStore, &mut self.state);
                } else {
                    self.run_table(1)?;
                }
                if counted {
                    cells.changed_by_rule = self.state.grid.changed().to_f64().unwrap_or(f64::MAX);
                }
            }
        }
        Ok(())
    }

    fn check_stop(&mut self) -> Result<(), RunError> {
        let model = self.model.clone();
        if let Some((condition, span)) = model.stop_when.as_ref().filter(|_| self.stopped().is_none())
            && Interpreter::new(&self.state).evaluate(
                condition,
                Subject::default(),
                self.key(Purpose::StopWhen, 0),
            )? != 0.0
        {
            self.state.layers.stopped = Some(Stop(span.text().to_owned()));
        }
        self.check_settled()
    }

    /// Stops the run at the first step from which its cells only repeat, if the file asks for that.
    pub(super) fn check_settled(&mut self) -> Result<(), RunError> {
        let Some((_, span)) = self.model.stop_when.as_ref().filter(|_| self.model.stops_when_settled) else {
            return Ok(());
        };
        let rule = self.table.as_ref().ok_or_else(|| error!("settled-only-cells").at(span))?;
        if self.watch.is_settled(&self.state.grid, rule, self.model.space(), &self.settings.limits)? {
            self.state.layers.stopped = Some(Stop(span.text().to_owned()));
        }
        Ok(())
    }

    /// Takes one step, noting what happens. The agents that it removed can still be read afterwards.
    pub fn traced_step(mut self, watched: Pos) -> Result<(Self, Trace), RunError> {
        self.settings.printer = None;
        self.resume();
        self.fit_params()?;
        let mut trace = Trace { watched, ..Trace::default() };
        self.step_once(false, Some(&mut trace))?;
        Ok((self, trace))
    }
}
