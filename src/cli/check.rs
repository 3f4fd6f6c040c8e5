//! `lifescript check`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::loading::{Loaded, Resources, WorldOptions};
use super::usage::about;
use super::{Exit, Outcome, console, submissions};
use crate::compile;
use crate::diagnostic::Diagnostic;
use crate::world::{Settings, World};

#[derive(Args)]
pub struct Check {
    #[arg(value_name = "FILE", required = true, help = about(msg!("options-file")))]
    files: Vec<PathBuf>,
    #[command(flatten)]
    world: WorldOptions,
    #[command(flatten)]
    resources: Resources,
}

impl Check {
    pub fn run(self) -> Outcome {
        let settings = self.resources.apply();
        let mut exit = Exit::Done;
        for file in &submissions::gather(&self.files, None)? {
            let findings = self.warnings(file, &settings).unwrap_or_else(|errors| errors);
            console::report(&findings);
            let (name, errors) =
                (file.display().to_string(), findings.iter().filter(|found| found.is_error()).count());
            if errors > 0 {
                exit = Exit::BadInput;
                console::say(msg!("run-check-errors", name = name, count = errors));
            } else {
                console::say(msg!("run-check-warnings", name = name, count = findings.len()));
            }
        }
        Ok(exit)
    }

    fn warnings(&self, file: &Path, settings: &Settings) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let Loaded { project, built, .. } = self.world.load(file, settings)?;
        let errors: Vec<_> = project.tests().iter().flat_map(|test| test.check(&project)).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let review = compile::review(&built.model, &project.declarations(), &settings.limits);
        // An empty world shows whether the engine and the memory can hold this one.
        World::empty(built.model, None, 0, settings.clone())?;
        Ok([built.warnings, review].concat())
    }
}
