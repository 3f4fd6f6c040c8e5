//! Runs a field's phase by its formula, or else in columns. Threads share the bands of the world.

use std::sync::atomic::{AtomicBool, Ordering};

use super::columns::{Keys, Lane, RUN, Run};
use super::convolution::Convolution;
use super::formula::Formula;
use super::patch::bands;
use crate::error::RunError;
use crate::interpreter::machine::{Access, Interpreter, Onlooker};
use crate::ir::{Action, ActionKind, Expr, Target};
use crate::random::Key;
use crate::space::Window;

/// About how many processor cycles the simplest phase takes for a cell.
const CYCLES_FOR_A_CELL: u64 = 4;
/// Making a formula costs as much as some thousands of cells in columns.
const CELLS_BEFORE_FORMULA: usize = if cfg!(test) { 50 } else { 1 << 15 };

/// A loop that runs through more fields than this outruns the processor's fetching ahead.
const MOST_FUSED: usize = 4;

/// What a thread keeps from step to step, for some updates by the first one's field and the address of its actions, and
/// by their number.
#[derive(Default)]
pub struct Workspace(rustc_hash::FxHashMap<[usize; 3], Prepared>);

#[derive(Default)]
struct Prepared {
    /// The cells done so far, until there are enough to try a formula.
    cells: usize,
    formula: Option<Formula>,
    convolutions: Vec<(usize, Option<Convolution>)>,
}

/// Some of a field's actions, to run on every cell.
#[derive(Clone, Copy)]
pub struct Update<'a> {
    pub field: usize,
    pub actions: &'a [Action],
    pub key: Key,
    /// The values that it starts from, if they are not the field's own.
    pub from: Option<&'a [f64]>,
}

impl<S: Access> Interpreter<'_, S> {
    /// Fills each of `next` with the results of its update, or says that it could not. A band takes all the updates, in one
    /// formula or in turn, while what they share is in the cache.
    pub(in crate::interpreter) fn run_in_columns(
        &mut self,
        updates: &[Update],
        next: &mut [Vec<f64>],
    ) -> Result<bool, RunError> {
        let Some(world) = self.program.geometry.window.filter(|_| !self.is_plain()) else { return Ok(false) };
        next.iter_mut().for_each(|next| next.resize(world.volume(), 0.0));
        let mut workspaces = std::mem::take(&mut self.workspaces);
        let (onlooker, workers, gave_up) =
            (self.onlookers(), self.state.grid.workers(), AtomicBool::new(false));
        let threads = workers.threads_for(world.volume() as u64 * updates.len() as u64 * CYCLES_FOR_A_CELL);
        let mut rest: Vec<_> = next.iter_mut().map(Vec::as_mut_slice).collect();
        let shares = bands(world).map(|band| {
            (band, rest.iter_mut().filter_map(|rest| rest.split_off_mut(..band.volume())).collect::<Vec<_>>())
        });
        let outcome = workers.share(workspaces.first(threads), shares, |workspace, (band, mut next)| {
            if !gave_up.load(Ordering::Relaxed) && !workspace.run(&onlooker, updates, band, &mut next)? {
                gave_up.store(true, Ordering::Relaxed);
            }
            Ok(())
        });
        drop(onlooker);
        self.workspaces = workspaces;
        outcome.map(|()| !gave_up.into_inner())
    }

    /// Calls `store` with the value of `expr` on the first cells of the world, and gives their number: all, unless it gives up.
    pub(in crate::interpreter) fn for_cells_in_columns(
        &self,
        expr: &Expr,
        world: Window,
        key: Key,
        store: &mut impl FnMut(f64),
    ) -> usize {
        let (mut run, mut done) = (Run::new(self.onlookers()(), Keys::ByIndex(key)), 0);
        for band in bands(world).filter(|_| !self.is_plain()) {
            for first in (0..band.volume()).step_by(RUN) {
                let lanes = run.start(band, first, RUN.min(band.volume() - first));
                let Some(column) =
                    self.state.limits.interrupt.check().ok().and_then(|()| run.value(expr, &lanes))
                else {
                    return done;
                };
                column.iter().for_each(|&value| store(value));
                done += column.len();
                run.recycle(column);
                run.recycle_lanes(lanes);
            }
        }
        done
    }
}

impl Workspace {
    fn run<'a>(
        &mut self,
        onlooker: &impl Fn() -> Onlooker<'a>,
        updates: &[Update],
        band: Window,
        next: &mut [&mut [f64]],
    ) -> Result<bool, RunError> {
        let plain = onlooker();
        plain.state.limits.interrupt.check()?;
        let prepared =
            self.0.entry([updates[0].field, updates[0].actions.as_ptr().addr(), updates.len()]).or_default();
        if prepared.cells < CELLS_BEFORE_FORMULA {
            prepared.cells += band.volume();
            let is_due = prepared.cells >= CELLS_BEFORE_FORMULA && updates.len() <= MOST_FUSED;
            prepared.formula = is_due.then(|| Formula::new(updates, &plain)).flatten();
        }
        if prepared.formula.as_mut().is_some_and(|formula| formula.apply(&plain, updates, band, next)) {
            return Ok(true);
        }
        if let [update] = updates {
            return prepared.run_in_columns(plain, *update, band, next[0]);
        }
        for (update, next) in updates.chunks(1).zip(next.chunks_mut(1)) {
            if !self.run(onlooker, update, band, next)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Prepared {
    fn run_in_columns(
        &mut self,
        plain: Onlooker,
        update: Update,
        band: Window,
        next: &mut [f64],
    ) -> Result<bool, RunError> {
        let start = update.from.unwrap_or(&plain.state.layers.fields[update.field].values);
        self.convolutions.retain_mut(|(_, known)| known.as_mut().is_some_and(|known| known.renew(&plain)));
        let mut run = Run::new(plain, Keys::ByIndex(update.key));
        run.convolutions = std::mem::take(&mut self.convolutions);
        for (next, first) in next.chunks_mut(RUN).zip((0..).step_by(RUN)) {
            run.plain.state.limits.interrupt.check()?;
            let lanes = run.start(band, first, next.len());
            let start = &start[run.first_index()..][..next.len()];
            run.locals[0].clear();
            run.locals[0].extend_from_slice(start);
            if run.perform(update.actions, &lanes).is_none() {
                return Ok(false);
            }
            next.copy_from_slice(&run.locals[0]);
            run.recycle_lanes(lanes);
        }
        self.convolutions = run.convolutions;
        Ok(true)
    }
}

impl Run<'_> {
    fn perform(&mut self, actions: &[Action], lanes: &[Lane]) -> Option<()> {
        for action in actions.iter().take_while(|_| !lanes.is_empty()) {
            match &action.kind {
                ActionKind::Assign {
                    target: target @ (Target::Local(_) | Target::NextValue(_)),
                    operator,
                    value,
                } => {
                    let local = if let Target::Local(local) = target { *local } else { 0 };
                    let mut column = match operator {
                        None => self.value(value, lanes)?,
                        Some(operator) => {
                            let old = self.value(&Expr::Local(local), lanes)?;
                            self.combined(*operator, old, value, lanes)?
                        }
                    };
                    if let Target::NextValue(field) = target {
                        let range = self.plain.state.layers.fields[*field].range;
                        column.iter_mut().for_each(|value| *value = range.clamp(*value));
                    }
                    self.set_local(local, column, lanes);
                }
                ActionKind::If { condition, then, otherwise } => {
                    let condition = self.value(condition, lanes)?;
                    for (branch, wanted) in [(then, true), (otherwise, false)] {
                        if !branch.is_empty() {
                            let taken = self.those_where(lanes, &condition, wanted);
                            self.perform(branch, &taken)?;
                            self.recycle_lanes(taken);
                        }
                    }
                    self.recycle(condition);
                }
                ActionKind::Defined(body) => self.perform(body, lanes)?,
                ActionKind::Assign { .. }
                | ActionKind::Repeat { .. }
                | ActionKind::Store { .. }
                | ActionKind::While { .. }
                | ActionKind::For { .. }
                | ActionKind::Birth(_)
                | ActionKind::MoveRandom { .. }
                | ActionKind::Evaluate(_)
                | ActionKind::Visit(_)
                | ActionKind::Split(_)
                | ActionKind::Die
                | ActionKind::Call(_) => return None,
            }
        }
        Some(())
    }
}
