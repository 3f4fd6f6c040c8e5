//! `lifescript test`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::loading::{Resources, WorldOptions};
use super::usage::about;
use super::{Exit, Outcome, console, job};
use crate::session::Verdict;
use crate::world::Settings;

#[derive(Args)]
pub struct Test {
    #[arg(value_name = "FILE", required = true, help = about(msg!("options-file")))]
    files: Vec<PathBuf>,
    #[command(flatten)]
    world: WorldOptions,
    #[command(flatten)]
    resources: Resources,
}

impl Test {
    pub fn run(self) -> Outcome {
        let settings = self.resources.apply();
        let (mut exits, mut broken) = (Vec::new(), 0);
        for file in &self.files {
            console::say(msg!("run-test-file", name = file.display().to_string()));
            match self.test_file(file, &settings) {
                Ok(more) => exits.extend(more),
                Err(errors) => {
                    console::report(&errors);
                    broken += 1;
                }
            }
        }
        let passed = exits.iter().filter(|&&exit| exit == Exit::Done).count();
        console::say(msg!("run-test-total", passed = passed, failed = exits.len() - passed));
        if broken > 0 {
            console::say(msg!("run-test-broken", count = broken));
            exits.push(Exit::BadInput);
        }
        Ok(exits.into_iter().max().unwrap_or(Exit::Done))
    }

    /// How each test of the file ended.
    fn test_file(
        &self,
        file: &Path,
        settings: &Settings,
    ) -> Result<Vec<Exit>, Vec<crate::diagnostic::Diagnostic>> {
        let project = self.world.load(file, settings)?.project;
        let tests = project.tests();
        if tests.is_empty() {
            console::say(msg!("run-test-none"));
        }
        let run = |test: &crate::session::Test| {
            let verdict = test.run(&project, settings, self.world.seed);
            console::say(match verdict {
                Verdict::Passed => msg!("run-test-passed", name = &test.name),
                _ => msg!("run-test-failed", name = &test.name),
            });
            let (errors, exit) = match verdict {
                Verdict::Passed => (Vec::new(), Exit::Done),
                Verdict::Failed(unmet) => (vec![unmet], Exit::Failed),
                Verdict::Refused(errors) => (errors, Exit::BadInput),
                Verdict::Halted(halt) => return job::halted(halt),
            };
            console::report(&errors);
            exit
        };
        Ok(tests.iter().map(run).collect())
    }
}
