//! The phases that are interpreted: a kind of agent, a group of fields, and a `cells` block with no table.

use super::execute::BATCH;
use super::{Action, CellLine, LineTrial, Scene};
use crate::agents::AgentRef;
use crate::diagnostic::Result;
use crate::expr::Expr;
use crate::grid::Engine;
use crate::limits::Halt;
use crate::random::{Coin, Key};
use crate::space::{Bounds, Pos, State, Window};

// Children of a phase's key. The lines of a `cells` block take the low numbers, and so do passes.
const SHUFFLE: u64 = u64::MAX - 1;
const CELL_DRAWS: u64 = u64::MAX - 2;

/// A copy of the cells, a byte each.
#[derive(Clone, Debug)]
pub struct Sheet {
    window: Window,
    cells: Vec<State>,
}

impl Sheet {
    #[inline]
    pub fn get(&self, pos: Pos) -> State {
        self.window.index(pos).map_or(0, |cell| self.cells[cell])
    }
}

impl Scene {
    /// Lets the agents in the first `slots` slots of a kind act.
    pub fn run_kind(&mut self, kind: usize, slots: usize, key: Key) -> Result<(), Halt> {
        let program = self.program.clone();
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        let herd = &self.layers.herds[kind];
        order.extend(0..slots as u32);
        if herd.count() < herd.bodies.len() {
            order.retain(|&slot| herd.bodies[slot as usize].is_alive());
        }
        key.with(SHUFFLE).draws().shuffle(&mut order);
        // The tree is the plain interpreter: it checks the register code, and takes the notes for `why`.
        let wants_tree = self.trace.is_some() || self.grid.engine() == Engine::Reference;
        for (pass, actions) in program.kinds[kind].passes.iter().enumerate() {
            let key = key.with(pass as u64);
            let code = program.code(kind, pass).filter(|_| !wants_tree);
            let mut pass = code.map(|code| self.pass(code, &program.geometry, kind, slots, key));
            for (batch, number) in order.chunks(BATCH).zip(1..) {
                self.limits.interrupt.check()?;
                match &mut pass {
                    Some(pass) => {
                        self.execute(pass, batch, order.get(number * BATCH..).unwrap_or_default())?
                    }
                    None => self.interpret(actions, kind, batch, key)?,
                }
            }
        }
        self.order = order;
        Ok(())
    }

    fn interpret(&mut self, actions: &[Action], kind: usize, batch: &[u32], key: Key) -> Result<(), Halt> {
        for agent in batch.iter().map(|&slot| AgentRef { kind, slot: slot as usize }) {
            let body = self.body(agent);
            if body.is_alive() {
                self.begin(self.subject_of(agent), key.with(body.id).draws());
                self.perform(actions);
                self.end()?;
            }
        }
        Ok(())
    }

    /// Updates fields that share a phase, each with its own key, from the values before it.
    pub fn run_fields(&mut self, fields: &[usize], key_of: impl Fn(usize) -> Key) -> Result<(), Halt> {
        let program = self.program.clone();
        let Some(world) = program.geometry.window else { return Ok(()) };
        let mut updated = Vec::with_capacity(fields.len());
        for &field in fields {
            let actions = &program.fields[field].each_step;
            let mut next = self.spare_columns.pop().unwrap_or_default();
            next.resize(world.volume(), 0.0);
            if self.grid.engine() == Engine::Reference || !self.run_in_columns(field, actions, &mut next)? {
                for (cell, pos) in world.positions().enumerate() {
                    self.limits.interrupt.check()?;
                    self.begin(pos.into(), key_of(field).with(cell as u64).draws());
                    self.locals[0] = self.layers.fields[field].values[cell];
                    self.perform(actions);
                    self.end_at(pos)?;
                    next[cell] = self.locals[0];
                }
            }
            updated.push(next);
        }
        for (&field, next) in fields.iter().zip(updated) {
            self.spare_columns.push(std::mem::replace(&mut self.layers.fields[field].values, next));
        }
        Ok(())
    }

    /// Calls `store` with the value of `expr` on each cell of a bounded world, in reading order.
    pub fn for_each_cell(&mut self, expr: &Expr, key: Key, mut store: impl FnMut(f64)) -> Result<(), Halt> {
        let Some(world) = self.program.geometry.window else { return Ok(()) };
        for (cell, pos) in world.positions().enumerate() {
            self.limits.interrupt.check()?;
            self.begin(pos.into(), key.with(cell as u64).draws());
            store(self.value(expr));
            self.end_at(pos)?;
        }
        Ok(())
    }

    #[inline]
    fn end_at(&mut self, pos: Pos) -> Result<(), Halt> {
        self.end().map_err(|halt| match halt {
            Halt::Failed(error) => error.help(msg!("world-by-cell", place = self.place(pos))).into(),
            Halt::Interrupted => halt,
        })
    }

    /// Applies a `cells` block cell by cell, and gives the number that changed. Nothing does if it halts.
    pub fn run_lines(&mut self, lines: &[CellLine], random_order: bool, key: Key) -> Result<u64, Halt> {
        let Some(area) = self.active_area() else { return Ok(0) };
        let bytes_per_cell = if random_order { 3 + size_of::<usize>() } else { 3 };
        self.limits
            .reserve(area.volume().saturating_mul(bytes_per_cell as u128), || msg!("common-the-world"))?;
        let window = area.window().ok_or_else(|| error!("world-cells-too-far"))?;
        let mut before = vec![0; window.volume()];
        self.grid.read(window, &mut before);
        self.sheet = Some(Sheet { window, cells: before.clone() });
        let after = self.next_cells(lines, window, random_order, key);
        self.sheet = None;
        let mut changed = 0;
        let width = window.size[0];
        for (start, (old, new)) in window.rows().zip(before.chunks(width).zip(after?.chunks(width))) {
            if old != new {
                changed += old.iter().zip(new).filter(|(old, new)| old != new).count() as u64;
                self.grid.write_row(start, new)?;
            }
        }
        Ok(changed)
    }

    /// The cells that a rule can change: along an infinite axis, those within reach of one not in state 0.
    fn active_area(&self) -> Option<Bounds> {
        let geometry = &self.program.geometry;
        let mut area = geometry.window.map(Bounds::from).or_else(|| self.grid.bounds())?;
        let reach = i128::from(geometry.neighbourhood.radius);
        for (axis, side) in geometry.space.size.into_iter().enumerate() {
            let widened = (area.min[axis] - reach, area.max[axis] + reach);
            (area.min[axis], area.max[axis]) = side.map_or(widened, |side| (0, i128::from(side) - 1));
        }
        Some(area)
    }

    fn next_cells(
        &mut self,
        lines: &[CellLine],
        window: Window,
        random_order: bool,
        key: Key,
    ) -> Result<Vec<State>, Halt> {
        if !random_order {
            return window.positions().map(|pos| self.next_state(lines, pos, key)).collect();
        }
        let mut order: Vec<usize> = (0..window.volume()).collect();
        key.with(SHUFFLE).draws().shuffle(&mut order);
        for cell in order {
            let state = self.next_state(lines, window.position(cell), key)?;
            if let Some(sheet) = &mut self.sheet {
                sheet.cells[cell] = state;
            }
        }
        Ok(self.sheet.take().map(|sheet| sheet.cells).unwrap_or_default())
    }

    /// What a `cells` block makes of one cell. This is the plain evaluator that its tables must agree with.
    pub fn next_state(&mut self, lines: &[CellLine], pos: Pos, key: Key) -> Result<State, Halt> {
        self.limits.interrupt.check()?;
        let watched = self.trace.as_ref().is_some_and(|trace| trace.watched == pos);
        if watched {
            self.note_surroundings();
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
