//! Reads and replaces the cells or a field as one array, with x varying fastest.

use std::sync::Arc;

use super::Session;
use super::history::Edit;
use crate::diagnostic::{Diagnostic, Result};
use crate::error::CommandError;
use crate::export::columns;
use crate::ir::Type;
use crate::pattern::Strips;
use crate::space::{Bounds, Pos, State, Window};
use crate::world::{Replacement, World};

/// The memory limit is divided by this to give the room for replacements that the history keeps.
const MEMORY_SHARE: u64 = 4;

/// Values with their shape, which lists the sides from z or y down to x, as NumPy does.
pub struct Array<T> {
    pub shape: Vec<usize>,
    pub values: T,
}

impl Session {
    /// A bounded axis whole, and an infinite one as far as its cells go.
    pub fn cells(&mut self) -> Result<Array<Vec<State>>, CommandError> {
        let world = self.world()?;
        let window = extent(world)?;
        let volume = window.size.iter().fold(1u128, |volume, &side| volume.saturating_mul(side as u128));
        // The caller copies it.
        world.settings().limits.reserve(volume.saturating_mul(2), || msg!("arrays-the"))?;
        let mut values = vec![0; window.volume()];
        if !values.is_empty() {
            world.grid().read(window, &mut values);
        }
        Ok(Array { shape: shape_of(window, world), values })
    }

    /// The coordinates, from x on, of the first of [`Self::cells`].
    pub fn corner(&mut self) -> Result<Vec<i64>, CommandError> {
        let world = self.world()?;
        Ok(extent(world)?.corner.axes()[..world.model().space().dimensions].to_vec())
    }

    /// Replaces every cell. Along an infinite axis the array can have any length, and starts at [`Self::corner`].
    pub fn set_cells(&mut self, array: Array<impl Iterator<Item = f64>>) -> Result<(), CommandError> {
        let world = self.world()?;
        let model = world.model();
        if !model.uses_cells {
            return Err(error!("arrays-no-cells").into());
        }
        let window = fitted(&array.shape, extent(world)?.corner, world)?;
        world.settings().limits.reserve(window.volume() as u128 * 2, || msg!("arrays-the"))?;
        let (mut values, mut strips, mut row) = (array.values, Strips::default(), Vec::new());
        for start in window.rows() {
            row.clear();
            for (value, x) in values.by_ref().take(window.size[0]).zip(start.x..) {
                if value.fract() != 0.0 || !(0.0..model.states.len() as f64).contains(&value) {
                    let (place, value) = (model.space().describe(Pos { x, ..start }), spelled(value, world));
                    let most = model.states.len() - 1;
                    return Err(error!("arrays-bad-state", place = place, value = value, most = most).into());
                }
                row.push(value as State);
            }
            strips.push_row(start, &row);
        }
        self.replace(Replacement::Cells(strips))
    }

    pub fn field(&mut self, name: &str) -> Result<Array<&[f64]>, CommandError> {
        let world = self.world()?;
        let values = &world.layers().fields[columns::field(world.model(), name)?].values;
        Ok(Array { shape: shape_of(extent(world)?, world), values })
    }

    /// Refuses a value outside the field's range, since clamping it would flatten a landscape unnoticed.
    pub fn set_field(
        &mut self,
        name: &str,
        array: Array<impl Iterator<Item = f64>>,
    ) -> Result<(), CommandError> {
        let world = self.world()?;
        let field = columns::field(world.model(), name)?;
        let window = fitted(&array.shape, Pos::ORIGIN, world)?;
        world.settings().limits.reserve(window.volume() as u128 * 8, || msg!("arrays-the"))?;
        let (range, values) = (world.layers().fields[field].range, Vec::from_iter(array.values));
        if let Some(index) = values.iter().position(|&value| !range.contains(value)) {
            let place = world.model().space().describe(window.position(index));
            let (value, low, high) = (spelled(values[index], world), range.low, range.high);
            return Err(if values[index].is_finite() {
                error!(
                    "arrays-out-of-range",
                    place = place,
                    value = value,
                    name = name,
                    low = low,
                    high = high
                )
            } else {
                error!("arrays-not-finite", place = place, value = value).help(msg!("arrays-not-finite-help"))
            }
            .into());
        }
        self.replace(Replacement::Field { field, values })
    }

    /// A program may replace a field at every step, so the past is given up once that has grown too large to keep.
    pub(super) fn replace(&mut self, replacement: Replacement) -> Result<(), CommandError> {
        self.edit(Edit::Replace(Arc::new(replacement)), None)?;
        let room = self.settings.limits.memory.bytes() / MEMORY_SHARE;
        let history = self.history()?;
        if history.replaced_bytes() > room {
            history.forget_past();
        }
        Ok(())
    }
}

fn spelled(value: f64, world: &World) -> String {
    world.model().describe(value, Type::Number)
}

fn extent(world: &World) -> Result<Window> {
    let space = world.model().space();
    if let Some(window) = space.window() {
        return Ok(window);
    }
    let Some(used) = world.grid().bounds() else {
        return Ok(Window { corner: Pos::ORIGIN, size: space.size.map(|side| side.unwrap_or(0) as usize) });
    };
    let min = std::array::from_fn(|axis| space.size[axis].map_or(used.min[axis], |_| 0));
    let max =
        std::array::from_fn(|axis| space.size[axis].map_or(used.max[axis], |side| i128::from(side) - 1));
    let bounds = Bounds { min, max };
    let too_far = || match world.settings().limits.reserve(bounds.volume(), || msg!("arrays-the")) {
        Ok(()) => error!("world-cells-too-far"),
        Err(error) => error,
    };
    bounds.window().ok_or_else(too_far)
}

fn shape_of(window: Window, world: &World) -> Vec<usize> {
    window.size[..world.model().space().dimensions].iter().rev().copied().collect()
}

/// The cells that an array of this shape covers, if it suits the world.
fn fitted(shape: &[usize], corner: Pos, world: &World) -> Result<Window, Diagnostic> {
    let space = world.model().space();
    let wanted = space.size[..space.dimensions].iter().rev();
    let fits = |(wanted, &side): (&Option<u32>, &usize)| wanted.is_none_or(|wanted| wanted as usize == side);
    if shape.len() == space.dimensions && wanted.clone().zip(shape).all(fits) {
        let size = std::array::from_fn(|axis| shape.iter().rev().nth(axis).copied().unwrap_or(1));
        return Ok(Window { corner, size });
    }
    let listed = |sides: Vec<String>| format!("({})", sides.join(", "));
    let wanted = listed(wanted.map(|side| side.map_or("…".to_owned(), |side| side.to_string())).collect());
    let axes = ["x", "y, x", "z, y, x"][space.dimensions - 1];
    let error =
        error!("arrays-shape", given = listed(shape.iter().map(usize::to_string).collect()), wanted = wanted);
    Err(error.help(msg!("arrays-shape-help", axes = axes)))
}
