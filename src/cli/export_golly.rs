//! `lifescript export-golly`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::loading::{Resources, WorldOptions};
use super::output::{self, Outputs};
use super::usage::about;
use super::{Exit, Outcome, console};
use crate::formats::{GollyRule, golly, notation};
use crate::model::CellRule;

#[derive(Args)]
pub struct ExportGolly {
    #[arg(value_name = "FILE", help = about(msg!("options-file")))]
    file: PathBuf,
    #[arg(short, long, value_name = "FILE", default_value = output::STANDARD, help = about(msg!("golly-option-output")))]
    output: PathBuf,
    #[command(flatten)]
    world: WorldOptions,
    #[command(flatten)]
    resources: Resources,
}

impl ExportGolly {
    pub fn run(self) -> Outcome {
        let settings = self.resources.apply();
        let loaded = self.world.load(&self.file, &settings)?;
        let out = Outputs::new(loaded.inputs()).open(&self.output)?;
        let model = &loaded.built.model;
        let table = model.table.as_ref().filter(|table| model.uses_cells && !table.has_chance());
        let table =
            table.ok_or_else(|| error!("golly-export-table").help(msg!("golly-export-table-help")))?;
        // Golly finds a rule only in the file that bears its name.
        let stem = self.output.file_stem().filter(|_| self.output != Path::new(output::STANDARD));
        let stem = stem.map(|stem| stem.to_string_lossy());
        let own =
            if let CellRule::Fixed { name: Some(name), .. } = &model.rule { name } else { &model.title };
        let name = notation::name(stem.as_deref().unwrap_or(own));
        let rule = GollyRule {
            definition: table.definition().clone(),
            colours: model.states.iter().map(|state| Some(state.colour)).collect(),
            names: model.states.iter().map(|state| state.name.clone()).collect(),
            name,
        };
        out.commit_text(&golly::write(&rule, &settings.limits)?)?;
        if stem.as_deref() != Some(&rule.name) {
            console::note(msg!("golly-export-name", name = rule.name));
        }
        Ok(Exit::Done)
    }
}
