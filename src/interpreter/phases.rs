//! The phases that are interpreted: the world's own, a group of fields, and a `cells` block with no table.

use std::sync::{Arc, OnceLock};

use super::fast::{CellPlans, Update, Workspace};
use super::machine::{Access, Interpreter, Sheet, Subject};
use super::starting::PatternLayer;
use super::trace::LineTrial;
use super::turns::Lowered;
use crate::error::RunError;
use crate::grid::PerThread;
use crate::ir::{Action, CellLine, Expr};
use crate::lanes::count_differing;
use crate::random::{Coin, Key};
use crate::space::{Bounds, Pos, State, Window};
use crate::state::WorldState;

// Children of a phase's key. The lines of a `cells` block take the low numbers, and so do passes.
pub(super) const SHUFFLE: u64 = u64::MAX - 1;
pub(super) const CELL_DRAWS: u64 = u64::MAX - 2;

/// What the phases of one program keep from step to step, only to save time.
#[derive(Default)]
pub struct Scratch {
    /// Each kind's behaviour, lowered when the first is run.
    pub(super) behaviours: Arc<OnceLock<Vec<Lowered>>>,
    pub(super) order: Vec<u32>,
    /// The cells before a `cells` block, and after.
    cells: [Vec<State>; 2],
    spare_columns: Vec<Vec<f64>>,
    /// The values of a field between two stages of its phase.
    stage: Vec<f64>,
    workspaces: PerThread<Workspace>,
    pub(super) cell_plans: CellPlans,
}

// A copy shares the code, and does without the buffers.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self { behaviours: self.behaviours.clone(), ..Self::default() }
    }
}

impl<'a> Interpreter<'a, &mut WorldState> {
    /// Runs the world's own `each step`.
    pub fn run_world(&mut self, key: Key) -> Result<(), RunError> {
        let program = self.program.clone();
        self.shares_fuel = false;
        self.begin(Subject::default(), key.draws());
        self.perform(&program.each_step);
        self.end()
    }

    /// Runs a statement of `start`. `locals` holds the `let`s of those before it.
    pub fn run_start(
        mut self,
        action: &Action,
        key: Key,
        locals: &mut Vec<f64>,
        layer: &'a mut dyn PatternLayer,
    ) -> Result<(), RunError> {
        (self.locals, self.pattern_layer) = (std::mem::take(locals), Some(layer));
        self.begin(Subject::default(), key.draws());
        self.perform(std::slice::from_ref(action));
        *locals = std::mem::take(&mut self.locals);
        self.end()
    }

    /// Draws the order of a phase's turns.
    pub(super) fn shuffle(&self, order: &mut [u32], key: Key) {
        self.state.grid.isa().vectorise(
            #[inline(always)]
            || key.with(SHUFFLE).draws().shuffle(order),
        );
    }

    /// Updates fields that share a phase, each with its own key, from the values before it.
    pub fn run_fields(
        &mut self,
        fields: &[usize],
        keys: &[Key],
        scratch: &mut Scratch,
    ) -> Result<(), RunError> {
        let program = self.program.clone();
        let mut updated: Vec<_> =
            fields.iter().map(|_| scratch.spare_columns.pop().unwrap_or_default()).collect();
        let update = |(&field, &key): (&usize, &Key)| Update {
            field,
            actions: &program.fields[field].each_step,
            key,
            from: None,
        };
        let updates: Vec<_> = fields.iter().zip(keys).map(update).collect();
        let diffuses = |update: &Update| update.actions.iter().any(Action::diffuses);
        self.workspaces = std::mem::take(&mut scratch.workspaces);
        if updates.len() == 1
            || updates.iter().any(diffuses)
            || !self.run_in_columns(&updates, &mut updated)?
        {
            for (update, next) in updates.into_iter().zip(&mut updated) {
                if diffuses(&update) {
                    self.run_in_stages(update.field, update.key, [next, &mut scratch.stage])?;
                } else {
                    self.run_on_cells(update, &mut [], next)?;
                }
            }
        }
        scratch.workspaces = std::mem::take(&mut self.workspaces);
        for (&field, next) in fields.iter().zip(updated) {
            scratch.spare_columns.push(std::mem::replace(&mut self.state.layers.fields[field].values, next));
        }
        Ok(())
    }

    /// `carried` has the values on each cell of some `let`s.
    pub(super) fn run_on_cells(
        &mut self,
        update: Update,
        carried: &mut [(usize, &mut [f64])],
        next: &mut Vec<f64>,
    ) -> Result<(), RunError> {
        let Some(world) = self.program.geometry.window else { return Ok(()) };
        if carried.is_empty() && self.run_in_columns(&[update], std::slice::from_mut(next))? {
            return Ok(());
        }
        let Update { field, actions, key, from } = update;
        next.resize(world.volume(), 0.0);
        for (cell, pos) in world.positions().enumerate() {
            self.state.limits.interrupt.check()?;
            self.begin(pos.into(), key.with(cell as u64).draws());
            self.locals[0] = from.unwrap_or(&self.state.layers.fields[field].values)[cell];
            carried.iter().for_each(|(local, column)| self.set_local(*local, column[cell]));
            self.perform(actions);
            self.end_at(pos)?;
            carried.iter_mut().for_each(|(local, column)| column[cell] = self.locals[*local]);
            next[cell] = self.locals[0];
        }
        Ok(())
    }

    /// Applies a `cells` block cell by cell, and gives the number that changed. Nothing does if it halts.
    pub fn run_lines(
        &mut self,
        lines: &[CellLine],
        random_order: bool,
        key: Key,
        scratch: &mut Scratch,
    ) -> Result<u64, RunError> {
        let Some(area) = self.active_area() else { return Ok(0) };
        // The plain way takes the notes for `why`.
        if !random_order && !self.is_plain() && self.trace.is_none() {
            let windows = self.windows_near_cells(lines)?.or_else(|| Some(vec![area.window()?]));
            if let Some(windows) = windows
                && let Some(changed) = self.run_lines_in_columns(lines, &windows, key)?
            {
                return Ok(changed);
            }
        }
        // In random order a cell also has its turn, and a bit for each coin.
        let bytes_per_cell = if random_order { 16 } else { 3 };
        self.state
            .limits
            .reserve(area.volume().saturating_mul(bytes_per_cell as u128), || msg!("common-the-world"))?;
        let window = area
            .window()
            .filter(|window| !random_order || window.volume() <= u32::MAX as usize)
            .ok_or_else(|| error!("world-cells-too-far"))?;
        let [before, spare] = &mut scratch.cells;
        before.clear();
        before.resize(window.volume(), 0);
        self.state.grid.read(window, before);
        spare.clone_from(before);
        self.sheet = Some(Sheet { window, cells: std::mem::take(spare) });
        let after = self.next_cells(lines, window, random_order.then_some(&mut scratch.order), key);
        self.sheet = None;
        *spare = after?;
        let mut changed = 0;
        let width = window.size[0];
        for (start, (old, new)) in window.rows().zip(before.chunks(width).zip(spare.chunks(width))) {
            if old != new {
                changed += count_differing(old, new);
                self.state.grid.write_row(start, new)?;
            }
        }
        Ok(changed)
    }

    /// The cells that a rule can change: along an infinite axis, those within reach of one not in state 0.
    fn active_area(&self) -> Option<Bounds> {
        let geometry = &self.program.geometry;
        let mut area = geometry.window.map(Bounds::from).or_else(|| self.state.grid.bounds())?;
        let reach = i128::from(geometry.neighbourhood.radius);
        for (axis, side) in geometry.space.size.into_iter().enumerate() {
            let widened = (area.min[axis] - reach, area.max[axis] + reach);
            (area.min[axis], area.max[axis]) = side.map_or(widened, |side| (0, i128::from(side) - 1));
        }
        Some(area)
    }

    /// `order` is memory for the order of the turns, if that is random.
    fn next_cells(
        &mut self,
        lines: &[CellLine],
        window: Window,
        order: Option<&mut Vec<u32>>,
        key: Key,
    ) -> Result<Vec<State>, RunError> {
        let Some(order) = order else {
            return window.positions().map(|pos| self.next_state(lines, pos, key)).collect();
        };
        order.clear();
        order.extend(0..window.volume() as u32);
        self.shuffle(order, key);
        let may_hurry = !self.is_plain() && self.trace.is_none();
        if let Some(mut sheet) = self.sheet.take_if(|_| may_hurry) {
            if self.onlookers()().run_lines_by_case(lines, (window, order), key, &mut sheet.cells)? {
                return Ok(sheet.cells);
            }
            self.sheet = Some(sheet);
        }
        for cell in order.iter().map(|&cell| cell as usize) {
            let state = self.next_state(lines, window.position(cell), key)?;
            if let Some(sheet) = &mut self.sheet {
                sheet.cells[cell] = state;
            }
        }
        Ok(self.sheet.take().map(|sheet| sheet.cells).unwrap_or_default())
    }
}

impl<S: Access> Interpreter<'_, S> {
    /// Calls `store` with the value of `expr` on each cell of a bounded world, in reading order.
    pub fn for_each_cell(
        &mut self,
        expr: &Expr,
        key: Key,
        mut store: impl FnMut(f64),
    ) -> Result<(), RunError> {
        let Some(world) = self.program.geometry.window else { return Ok(()) };
        let done = self.for_cells_in_columns(expr, world, key, &mut store);
        for (cell, pos) in (done..world.volume()).map(|cell| (cell, world.position(cell))) {
            self.state.limits.interrupt.check()?;
            self.begin(pos.into(), key.with(cell as u64).draws());
            store(self.value(expr));
            self.end_at(pos)?;
        }
        Ok(())
    }

    #[inline]
    fn end_at(&mut self, pos: Pos) -> Result<(), RunError> {
        let place = |interpreter: &Self| {
            msg!("world-by-cell", place = interpreter.program.geometry.space.describe(pos))
        };
        self.end().map_err(|error| error.map(|error| error.help(place(self))))
    }

    /// What a `cells` block makes of one cell. This is the plain evaluator that its tables must agree with.
    pub fn next_state(&mut self, lines: &[CellLine], pos: Pos, key: Key) -> Result<State, RunError> {
        self.state.limits.interrupt.check()?;
        let watched = self.trace.as_ref().is_some_and(|trace| trace.watched == pos);
        if watched {
            let offsets = [Pos::ORIGIN].iter().chain(self.program.geometry.offsets());
            let tiling = self.program.geometry.neighbourhood.tiling();
            let seen = offsets.map(|&offset| self.cell(pos + tiling.orient(pos, offset))).collect();
            if let Some(trace) = &mut self.trace {
                trace.seen = seen;
            }
        }
        self.begin(pos.into(), key.with(CELL_DRAWS).row(pos.y, pos.z).with(pos.x as u64).draws());
        let state = self.cell(pos);
        let fired = lines.iter().zip(0..).find_map(|(line, number)| {
            if !self.states(&line.from).contains(state) {
                return None;
            }
            let condition_holds = line.condition.as_ref().is_none_or(|condition| self.holds(condition));
            let chance = line.chance.as_ref().filter(|_| condition_holds).map(|chance| self.value(chance));
            let row = || key.with(number).row(pos.y, pos.z);
            let fires = condition_holds && chance.is_none_or(|chance| Coin::new(chance).toss(row(), pos.x));
            let fired = fires.then(|| self.value(&line.to) as State);
            if let Some(trace) = self.trace.as_mut().filter(|_| watched) {
                let toss = chance.map(|chance| (chance, Coin::drawn(row(), pos.x)));
                trace.trials.push(LineTrial { span: line.span.clone(), condition_holds, toss, fired });
            }
            fired
        });
        self.end_at(pos).map(|()| fired.unwrap_or(state))
    }
}
