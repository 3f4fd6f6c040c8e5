//! What every way of storing cells offers, and what follows from that.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{Engine, Setup};
use crate::diagnostic::{Diagnostic, Result};
use crate::limits::{Halt, Steps};
use crate::pattern::{Pattern, Quadtree, Strips};
use crate::random::Key;
use crate::space::{Bounds, Pos, State, Window};

/// A store that lists its cells keeps them this near the origin, so that no coordinate can overflow.
const FURTHEST: i128 = 1 << 62;

/// Receives part of a row of cells, and the position of its first.
pub type RowVisitor<'a> = &'a mut dyn FnMut(Pos, &[State]) -> Result<()>;

/// The cells of a world. Positions given to a store are inside the world, but windows need not be.
pub trait Store: Send + Sync {
    fn engine(&self) -> Engine;

    fn setup(&self) -> &Arc<Setup>;

    /// Takes on a new rule with as many states, if it can do so in place.
    fn adopt(&mut self, setup: &Arc<Setup>) -> bool;

    fn snapshot(&self) -> Box<dyn Store>;

    fn bytes(&self) -> u64;

    fn get(&self, pos: Pos) -> State;

    fn set(&mut self, pos: Pos, state: State) -> Result<()> {
        self.write_row(pos, &[state])
    }

    fn write_row(&mut self, start: Pos, row: &[State]) -> Result<()>;

    /// Copies the cells of `window` into `cells`, which is all 0.
    fn read(&self, window: Window, cells: &mut [State]);

    /// Shows `visit` every cell not in state 0, in reading order, among others that are.
    fn rows(&self, visit: RowVisitor) -> Result<()>;

    /// The number of cells in each state. The entry for state 0 is ignored.
    fn census(&self) -> Vec<BigUint>;

    fn bounds(&self) -> Option<Bounds>;

    /// Steps until `step`, which it keeps up to date, is `end`.
    fn advance(&mut self, step: &mut Steps, end: Steps, key: Key) -> Result<(), Halt>;

    /// The number of cells that differ from the step before, straight after advancing by one.
    fn changed(&self) -> BigUint;

    fn paste(&mut self, pattern: &Pattern, shift: [i128; 3]) -> Result<()> {
        let mut merged = Vec::new();
        visit_pattern(pattern, shift, &mut |start, row| {
            merged.clear();
            merged.resize(row.len(), 0);
            self.read(Window { corner: start, size: [row.len(), 1, 1] }, &mut merged);
            merged.iter_mut().zip(row).for_each(|(old, &new)| *old = if new == 0 { *old } else { new });
            self.write_row(start, &merged)
        })
    }

    fn pattern(&self) -> Result<Pattern> {
        let mut strips = Strips::default();
        let mut reserved = 0;
        self.rows(&mut |start, row| {
            strips.push_row(start, row);
            if strips.bytes() > reserved {
                reserved = strips.bytes() + strips.bytes() / 8;
                self.setup().limits.reserve(strips.bytes() as u128, || msg!("common-the-pattern"))?;
            }
            Ok(())
        })?;
        Ok(Pattern::Strips(strips))
    }

    /// See [`super::Grid::overview`]; `squares` is all 0. A square shows its highest state.
    fn overview(&self, corner: [i128; 2], size: [usize; 2], zoom: u32, squares: &mut [State]) {
        let square = |coordinate: i64, axis: usize| {
            let index = (i128::from(coordinate) >> zoom) - (corner[axis] >> zoom);
            usize::try_from(index).ok().filter(|&index| index < size[axis])
        };
        let side = 1usize << zoom.min(31);
        // The visitor never fails.
        _ = self.rows(&mut |start, mut row| {
            let Some(y) = square(start.y, 1) else { return Ok(()) };
            let mut x = start.x;
            while !row.is_empty() {
                let (part, rest) = row.split_at(row.len().min(side - (x as usize & (side - 1))));
                if let Some(x) = square(x, 0) {
                    let shown = &mut squares[y * size[0] + x];
                    *shown = part.iter().fold(*shown, |highest, &state| highest.max(state));
                }
                (x, row) = (x + part.len() as i64, rest);
            }
            Ok(())
        });
    }
}

/// Copies the cells that are in the first `states` states into an empty store.
pub fn transfer(from: &dyn Store, to: &mut dyn Store, states: usize) -> Result<()> {
    let mut kept = Vec::new();
    from.rows(&mut |start, row| {
        kept.clear();
        kept.extend(row.iter().map(|&state| if usize::from(state) < states { state } else { 0 }));
        to.write_row(start, &kept)
    })
}

fn too_far() -> Diagnostic {
    error!("engine-too-far").help(msg!("engine-too-far-help"))
}

fn position(axes: [i128; 3]) -> Result<Pos> {
    let near = axes.iter().all(|coordinate| (-FURTHEST..FURTHEST).contains(coordinate));
    near.then(|| axes.map(|coordinate| coordinate as i64).into()).ok_or_else(too_far)
}

/// Shows `visit` the cells of `pattern`, moved by `shift`, in rows that start and end with a cell not in state 0.
pub fn visit_pattern(pattern: &Pattern, shift: [i128; 3], visit: RowVisitor) -> Result<()> {
    match pattern {
        Pattern::Strips(strips) => strips.iter().try_for_each(|(start, row)| {
            let start = start.axes();
            visit(position(std::array::from_fn(|axis| shift[axis].saturating_add(start[axis].into())))?, row)
        }),
        Pattern::Tree(tree) => {
            let corner =
                [shift[0].saturating_add(tree.corner[0]), shift[1].saturating_add(tree.corner[1]), shift[2]];
            let mut occupied = Vec::with_capacity(tree.quads.len());
            for quad in &tree.quads {
                let holds_cells = |&part: &u32| part != 0 && (quad.level == 1 || occupied[part as usize - 1]);
                occupied.push(quad.quarters.iter().any(holds_cells));
            }
            visit_quad(tree, &occupied, tree.quads.len(), corner, visit)
        }
    }
}

fn visit_quad(
    tree: &Quadtree,
    occupied: &[bool],
    number: usize,
    corner: [i128; 3],
    visit: RowVisitor,
) -> Result<()> {
    if number == 0 || !occupied[number - 1] {
        return Ok(());
    }
    let quad = tree.quads[number - 1];
    let half = 1 << (quad.level - 1);
    (0..4).zip(quad.quarters).filter(|&(_, part)| part != 0).try_for_each(|(place, part)| {
        let corner = [
            corner[0].saturating_add(place % 2 * half),
            corner[1].saturating_add(place / 2 * half),
            corner[2],
        ];
        match quad.level {
            1 => visit(position(corner)?, &[part as State]),
            _ => visit_quad(tree, occupied, part as usize, corner, visit),
        }
    })
}
