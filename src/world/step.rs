//! The step loop. A step happens whole or not at all.

use num_traits::ToPrimitive;

use super::keys::Purpose;
use super::{Event, World};
use crate::behaviour::{Stop, Subject, Trace};
use crate::diagnostic::Result;
use crate::grid::Grid;
use crate::limits::{Halt, MAX_STEPS, Steps};
use crate::model::{CellRule, Phase};
use crate::space::{Pos, State};

/// Steps that share one copy. An interrupt gives up those done since it.
const SPURT: Steps = 8;

/// What it takes to get the cells of the start of a step back.
#[derive(Default)]
pub(super) struct CellsBefore {
    /// The grid just before the cell rule ran, if anything could fail after it.
    pub grid: Option<Grid>,
    /// The old states of the cells set before that.
    pub edits: Vec<(Pos, State)>,
    /// What the cell rule changed, if it was counted.
    pub changed_by_rule: f64,
}

impl CellsBefore {
    pub fn restore(self, grid: &mut Grid) -> Result<()> {
        if let Some(before) = self.grid {
            *grid = before;
        }
        self.edits.into_iter().rev().try_for_each(|(pos, state)| grid.set(pos, state))
    }
}

impl World {
    /// Runs `steps` more steps, or until the world stops. After a halt it rests at the last whole step.
    pub fn advance(&mut self, steps: Steps) -> Result<(), Halt> {
        let target = self.step().checked_add(steps).filter(|&target| target <= MAX_STEPS);
        let target = target.ok_or_else(|| error!("world-too-many-steps"))?;
        self.fit_params()?;
        self.spurt_towards(target)?;
        while self.step() < target && self.stopped().is_none() {
            let (step, left) = (self.step(), target - self.step());
            let counted = self.model.reads_changed || self.counts_changes && left == 1;
            let done = if self.can_leap() && (left > 1 || !self.counts_changes) {
                self.leap(left - Steps::from(self.counts_changes))
            } else {
                self.step_once(counted)
            };
            done.map_err(|halt| match halt {
                Halt::Failed(error) => {
                    error.help(msg!("world-during-step", step = self.step().max(step) + 1)).into()
                }
                Halt::Interrupted => halt,
            })?;
            self.check_stop()?;
        }
        Ok(())
    }

    /// Says that `steps` more steps are coming, in however many calls, so that the grid can choose its engine.
    pub fn expect_steps(&mut self, steps: Steps) {
        if self.model.stop_when.is_none() {
            self.scene.grid.aim_at(self.step().saturating_add(steps));
        }
    }

    /// Whether the grid can take many steps at once, since nothing else happens between them.
    pub fn can_leap(&self) -> bool {
        let only_the_table =
            self.model.phases.iter().all(|phase| *phase == Phase::Cells && self.table.is_some());
        only_the_table && self.model.stop_when.is_none() && !self.has_step_hooks()
    }

    /// In a world of only agents and fields, makes one copy to undo several steps rather than one for each.
    /// An error sends it back to the last copy, to be met again a step at a time.
    fn spurt_towards(&mut self, target: Steps) -> Result<(), Halt> {
        let model = &self.model;
        let is_watched = self.hooks.is_some() || model.stop_when.is_some() || model.reads_changed;
        if model.uses_cells || is_watched || self.can_leap() || self.stopped().is_some() {
            return Ok(());
        }
        // The last step is left out, since its changes may have to be counted.
        while self.step() + 2 < target {
            self.before.clone_from(&self.scene.layers);
            let done = (0..SPURT.min(target - 1 - self.step())).try_for_each(|_| {
                self.settings.limits.interrupt.check()?;
                self.try_step(false, &mut CellsBefore::default()).map(|()| self.scene.tidy())
            });
            self.scene.earlier = None;
            if let Err(halt) = done {
                self.scene.restore(&self.before);
                return if halt == Halt::Interrupted { Err(halt) } else { Ok(()) };
            }
        }
        Ok(())
    }

    fn leap(&mut self, steps: Steps) -> Result<(), Halt> {
        if self.table.is_none() {
            self.scene.layers.step += steps;
            return Ok(());
        }
        let done = self.run_table(steps);
        self.scene.layers.step = self.scene.grid.step();
        done
    }

    fn run_table(&mut self, steps: Steps) -> Result<(), Halt> {
        if self.scene.grid.step() != self.step() {
            self.scene.grid.set_step(self.step());
        }
        self.scene.grid.advance(steps, self.run_key(Purpose::Cells, 0))
    }

    fn step_once(&mut self, counted: bool) -> Result<(), Halt> {
        self.settings.limits.interrupt.check()?;
        self.before.clone_from(&self.scene.layers);
        self.scene.edits = Some(Vec::new());
        self.scene.lives = self.follows_lives().then(Vec::new);
        let mut cells = CellsBefore::default();
        let done = self.try_step(counted, &mut cells);
        let edits = self.scene.edits.take().unwrap_or_default();
        (self.scene.lives, self.scene.earlier) = (None, None);
        if done.is_err() {
            if cells.grid.is_none() {
                cells.edits = edits;
            } else {
                // That copy of the grid runs the table of its time, so the table must be made again.
                self.fitted_params.fill(f64::NAN);
            }
            cells.restore(&mut self.scene.grid)?;
            self.scene.restore(&self.before);
            self.fit_params()?;
        }
        if self.scene.trace.is_none() {
            self.scene.tidy();
        }
        done
    }

    fn try_step(&mut self, counted: bool, cells: &mut CellsBefore) -> Result<(), Halt> {
        let model = self.model.clone();
        self.call(Event::BeforeStep)?;
        if self.stopped().is_some() {
            return Ok(());
        }
        // Those who join a kind from here on first act in the next step.
        let acting: Vec<usize> = self.scene.layers.herds.iter().map(|herd| herd.bodies.len()).collect();
        self.scene.figures.clear();
        for (index, figure) in model.figures.iter().enumerate() {
            let value = self.scene.evaluate(figure, Subject::default(), self.key(Purpose::Figure, index))?;
            self.scene.figures.push(value);
        }
        self.scene.earlier = model.looks_back.then(|| Box::new(self.scene.clone()));
        for phase in &model.phases {
            match phase {
                Phase::Cells => self.run_cells(counted, cells)?,
                Phase::Fields(fields) => {
                    let keys: Vec<_> = (0..model.program.fields.len())
                        .map(|field| self.key(Purpose::Field, field))
                        .collect();
                    self.scene.run_fields(fields, |field| keys[field])?;
                }
                Phase::Kind(kind) => {
                    self.scene.run_kind(*kind, acting[*kind], self.key(Purpose::Kind, *kind))?;
                    self.report_lives()?;
                }
            }
        }
        self.scene.layers.step += 1;
        if counted {
            self.scene.layers.changed = self.changes(cells)?;
        }
        for kind in 0..acting.len() {
            if self.before.herds[kind].count() > 0 && self.scene.layers.herds[kind].count() == 0 {
                self.call(Event::Extinct(kind))?;
            }
        }
        self.call(Event::AfterStep)
    }

    fn run_cells(&mut self, counted: bool, cells: &mut CellsBefore) -> Result<(), Halt> {
        if self.model.phases.len() > 1 || self.has_step_hooks() {
            cells.grid = Some(self.scene.grid.clone());
            cells.edits = self.scene.edits.as_mut().map(std::mem::take).unwrap_or_default();
        }
        let (model, key) = (self.model.clone(), self.key(Purpose::Cells, 0));
        match &model.rule {
            CellRule::Lines { lines, random_order, .. } if self.table.is_none() => {
                cells.changed_by_rule = self.scene.run_lines(lines, *random_order, key)? as f64;
            }
            _ => {
                if let Some(watched) = self.scene.trace.as_ref().map(|trace| trace.watched) {
                    self.scene.next_state(self.model.clone().rule.lines(), watched, key)?;
                }
                self.run_table(1)?;
                if counted {
                    cells.changed_by_rule = self.scene.grid.changed().to_f64().unwrap_or(f64::MAX);
                }
            }
        }
        Ok(())
    }

    fn check_stop(&mut self) -> Result<(), Halt> {
        let model = self.model.clone();
        if let Some((condition, span)) = model.stop_when.as_ref().filter(|_| self.stopped().is_none())
            && self.scene.evaluate(condition, Subject::default(), self.key(Purpose::StopWhen, 0))? != 0.0
        {
            self.scene.layers.stopped = Some(Stop(span.text().to_owned()));
        }
        Ok(())
    }

    /// Takes one step, noting what happens. The agents that it removed can still be read afterwards.
    pub fn traced_step(mut self, watched: Pos) -> Result<(Self, Trace), Halt> {
        self.settings.printer = None;
        self.resume();
        self.fit_params()?;
        self.scene.trace = Some(Trace { watched, ..Trace::default() });
        self.step_once(false)?;
        let trace = self.scene.trace.take().unwrap_or_default();
        Ok((self, trace))
    }
}
