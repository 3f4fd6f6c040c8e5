//! Keeps the table and the fields' ranges in line with the parameters.

use super::World;
use crate::diagnostic::Result;
use crate::ir::WorldPart;
use crate::limits::Steps;
use crate::model::values_after_setting;
use crate::rule::Function;

/// About how many cells are interpreted in the time that it takes to make one entry of a table.
const CELLS_PER_ENTRY: usize = 100;

/// The rule is interpreted for so many `steps` after each change, which is `until` that step.
#[derive(Clone, Copy)]
pub(super) struct TableWait {
    steps: Steps,
    until: Steps,
}

impl World {
    /// Changes a parameter from now on, with those that follow it, or else leaves the world as it was.
    pub fn set_param(&mut self, param: usize, value: f64) -> Result<()> {
        let layers = &mut self.state.layers;
        let values =
            values_after_setting(&self.model.params, &layers.params, &layers.param_is_set, (param, value))?;
        let old = std::mem::replace(&mut layers.params, values);
        self.fit_params().inspect_err(|_| self.state.layers.params = old)?;
        self.state.layers.param_is_set[param] = true;
        Ok(())
    }

    /// Brings the table and the fields' ranges in line with the parameters.
    pub fn fit_params(&mut self) -> Result<()> {
        self.fit(None)
    }

    /// The same after a hook, which may well change them again at the next step.
    pub(super) fn fit_params_for_now(&mut self) -> Result<()> {
        let steps = self.table_wait.map(|wait| wait.steps).or_else(|| self.steps_worth_a_table());
        self.fit(steps.map(|steps| TableWait { steps, until: self.step().saturating_add(steps) }))
    }

    /// How many steps can be interpreted in the time that it takes to make the table, if that is several. A table
    /// without chance is always kept, since it can be written as a rule string.
    fn steps_worth_a_table(&self) -> Option<Steps> {
        let entries = match &self.table.as_ref().filter(|table| table.has_chance())?.definition().function {
            Function::Lookup(lookup) => lookup.outcomes.len(),
            Function::Counting(counting) => counting.cases.iter().map(|case| case.outcomes.entries()).sum(),
            _ => return None,
        };
        let steps = entries * CELLS_PER_ENTRY / self.model.space().window()?.volume();
        (steps > 1).then_some(steps as Steps)
    }

    /// Makes the table again, once the parameters have been left alone for long enough.
    pub(super) fn end_table_wait(&mut self) -> Result<()> {
        if self.table_wait.is_some_and(|wait| self.step() >= wait.until) { self.make_table() } else { Ok(()) }
    }

    fn make_table(&mut self) -> Result<()> {
        let (model, params) = (&self.model, &self.state.layers.params);
        let table = model.rule.table(&model.program, model.states.len(), params, &self.settings.limits)?;
        let table = Self::usable(model, table, self.settings.tuning);
        self.state.grid.set_rule(Self::or_identity(model, &table))?;
        (self.table, self.table_wait) = (table, None);
        Ok(())
    }

    fn fit(&mut self, wait: Option<TableWait>) -> Result<()> {
        let (model, params) = (&self.model, &self.state.layers.params);
        if *params == self.fitted_params {
            return Ok(());
        }
        let ranges = (0..model.program.fields.len()).map(|field| model.field_range(field, params));
        let ranges = ranges.collect::<Result<Vec<_>>>()?;
        let rule = model.rule.effects();
        if (0..params.len())
            .any(|param| params[param] != self.fitted_params[param] && rule.reads(WorldPart::Param(param)))
        {
            match wait {
                Some(_) => (self.table, self.table_wait) = (None, wait),
                None => self.make_table()?,
            }
        }
        self.fitted_params.clone_from(&self.state.layers.params);
        self.state.layers.fields.iter_mut().zip(ranges).for_each(|(field, range)| field.set_range(range));
        Ok(())
    }
}
