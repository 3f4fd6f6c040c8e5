//! `lifescript bundle`.

use std::path::PathBuf;

use clap::Args;

use super::loading::{Resources, WorldOptions};
use super::output::{self, Outputs};
use super::usage::about;
use super::{Exit, Outcome};

#[derive(Args)]
pub struct Bundle {
    #[arg(value_name = "FILE", help = about(msg!("options-file")))]
    file: PathBuf,
    #[arg(short, long, value_name = "FILE", default_value = output::STANDARD, help = about(msg!("options-bundle-output")))]
    output: PathBuf,
    #[command(flatten)]
    world: WorldOptions,
    #[command(flatten)]
    resources: Resources,
}

impl Bundle {
    pub fn run(self) -> Outcome {
        let mut loaded = self.world.load(&self.file, &self.resources.apply())?;
        loaded.project.attach_test_files();
        let out = Outputs::new(loaded.inputs()).open(&self.output)?;
        out.commit_text(&loaded.folded()?)?;
        Ok(Exit::Done)
    }
}
