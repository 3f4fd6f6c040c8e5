//! The fields of a phase as one loop of machine code.
//!
//! The loop runs straight on the fields' own values, as if no cell were on the border. The cells that are have their
//! inputs gathered, and are done again.

use std::ops::Range;

use super::columns::same_everywhere;
use super::fields::Update;
use super::formula_graph::{FormulaGraph, Input};
use crate::interpreter::machine::Onlooker;
use crate::ir::{Border, Expr, all_finite};
use crate::kernel::Words;
use crate::kernel::generated::Routine;
use crate::space::Window;

pub struct Formula {
    routine: Routine,
    inputs: Vec<Input>,
    uniforms: Vec<Expr>,
    parameters: Vec<u64>,
    /// For [`Input::Inside`] away from the border: the size of the neighbourhood, again and again.
    sizes: Vec<f64>,
    /// For some cells of the border, each input and then each output.
    gathered: Vec<f64>,
    memory: Words,
}

/// The most cells of the border that are gathered at once, which keeps them in the cache.
const GATHERED: usize = if cfg!(test) { 24 } else { 256 };

impl Formula {
    pub fn new(updates: &[Update], plain: &Onlooker) -> Option<Self> {
        let FormulaGraph { graph, inputs, uniforms } = FormulaGraph::new(updates, plain)?;
        let (parameters, sizes, gathered, memory) = Default::default();
        Some(Self { routine: Routine::new(&graph)?, inputs, uniforms, parameters, sizes, gathered, memory })
    }

    /// Fills each of `next` with the results of its update in the cells of `band`, or says that it could not.
    pub fn apply(
        &mut self,
        plain: &Onlooker,
        updates: &[Update],
        band: Window,
        next: &mut [&mut [f64]],
    ) -> bool {
        let (fields, geometry) = (&plain.state.layers.fields, &plain.program.geometry);
        let ranges =
            updates.iter().map(|update| fields[update.field].range).flat_map(|range| [range.low, range.high]);
        let uniforms = self.uniforms.iter().filter_map(|uniform| same_everywhere(plain, uniform));
        self.parameters.clear();
        self.parameters.extend(ranges.chain(uniforms).map(f64::to_bits));
        let first = geometry.cell(band.corner);
        let cells = first..first + band.volume();
        let reads_around = self.inputs.iter().any(|input| matches!(input, Input::Neighbour { .. }));
        let border = reads_around.then(|| geometry.border()).flatten();
        let inner = if reads_around { &geometry.strides().inner } else { &cells };
        let run = inner.start.max(cells.start)..inner.end.min(cells.end);
        if (1..self.routine.shortest()).contains(&run.len()) {
            return false;
        }
        if !run.is_empty() {
            if self.inputs.contains(&Input::Inside) && self.sizes.len() < run.len() {
                self.sizes.resize(run.len(), geometry.offsets().len() as f64);
            }
            let inputs = self.inputs.iter().map(|&input| {
                let start = match input {
                    Input::Inside => return &self.sizes[..],
                    Input::Start | Input::Field(_) => run.start,
                    Input::Neighbour { offset, .. } => {
                        run.start.wrapping_add_signed(geometry.strides().distances[offset])
                    }
                };
                &values_of(input, plain, updates)[start..]
            });
            let outputs =
                next.iter_mut().map(|next| bytemuck::cast_slice_mut(&mut next[run.start - first..]));
            self.routine.run(
                inputs.map(bytemuck::cast_slice),
                outputs,
                &self.parameters,
                run.len(),
                &mut self.memory,
            );
        }
        if let Some(border) = border {
            let places = border.among(&cells);
            for start in places.clone().step_by(GATHERED) {
                let places = start..places.end.min(start + GATHERED);
                let results = self.apply_to_border(plain, updates, border, places.clone());
                for (next, results) in next.iter_mut().zip(results.chunks(GATHERED)) {
                    let cells = border.cells[places.clone()].iter();
                    cells.zip(results).for_each(|(&cell, &result)| next[cell as usize - first] = result);
                }
            }
        }
        next.last().is_some_and(|next| {
            plain.state.grid.isa().vectorise(
                #[inline(always)]
                || all_finite(next.iter().copied()),
            )
        })
    }

    /// Gives [`GATHERED`] numbers for each update, which start with its results for the cells at these places.
    fn apply_to_border(
        &mut self,
        plain: &Onlooker,
        updates: &[Update],
        border: &Border,
        places: Range<usize>,
    ) -> &[f64] {
        self.gathered.resize(GATHERED * (self.inputs.len() + updates.len()), 0.0);
        let (inputs, outputs) = self.gathered.split_at_mut(GATHERED * self.inputs.len());
        for (&input, column) in self.inputs.iter().zip(inputs.chunks_mut(GATHERED)) {
            let cells = match input {
                Input::Start | Input::Field(_) => &border.cells,
                Input::Neighbour { offset, .. } => &border.neighbours[offset],
                Input::Inside => {
                    column[..places.len()].copy_from_slice(&border.inside[places.clone()]);
                    continue;
                }
            };
            let values = values_of(input, plain, updates);
            for (value, &cell) in column.iter_mut().zip(&cells[places.clone()]) {
                *value = values.get(cell as usize).copied().unwrap_or(0.0);
            }
        }
        self.routine.run(
            inputs.chunks(GATHERED).map(bytemuck::cast_slice),
            outputs.chunks_mut(GATHERED).map(bytemuck::cast_slice_mut),
            &self.parameters,
            places.len().next_multiple_of(self.routine.shortest()),
            &mut self.memory,
        );
        outputs
    }
}

/// The values, for each cell of the world, that an input is taken from.
fn values_of<'a>(input: Input, plain: &'a Onlooker, updates: &[Update<'a>]) -> &'a [f64] {
    let fields = &plain.state.layers.fields;
    match input {
        Input::Start => updates[0].from.unwrap_or(&fields[updates[0].field].values),
        Input::Field(field) | Input::Neighbour { field, .. } => &fields[field].values,
        Input::Inside => &[],
    }
}
