//! The options of every command that loads a world.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::disk::SystemDisk;
use super::usage::{about, heading};
use super::values::{self, between, one_of};
use super::{allocator, console, progress, stop};
use crate::diagnostic::{Diagnostic, printable};
use crate::grid::{Engine, Simd, Tuning};
use crate::limits::{Halt, Limits, Steps};
use crate::session::{self, Access, Built, Experiment, Failure, Opened, Overrides, Project};
use crate::space::Space;
use crate::world::{Settings, World};

const MOST_THREADS: u128 = 1024;

// Options that replace parts of the file.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = heading(msg!("options-heading-world")))]
pub struct WorldOptions {
    #[arg(long, value_name = "N", value_parser = values::steps, allow_negative_numbers = true, help = about(msg!("options-steps")))]
    pub steps: Option<Steps>,
    #[arg(long, value_name = "N", value_parser = between::<u64>(0, u64::MAX.into()), allow_negative_numbers = true, help = about(msg!("options-seed")))]
    pub seed: Option<u64>,
    #[arg(long, value_name = "NAME=VALUE", value_parser = values::setting, help = about(msg!("options-set")))]
    pub set: Vec<(String, f64)>,
    #[arg(long, value_name = "RULE", help = about(msg!("options-rule")))]
    pub rule: Option<String>,
    #[arg(long, value_name = "FILE", help = about(msg!("options-start")))]
    pub start: Option<PathBuf>,
    #[arg(long, value_name = "WORLD", value_parser = values::world, help = about(msg!("options-world")))]
    pub world: Option<Space>,
    #[arg(long, value_name = "DIR", help = about(msg!("options-rules-dir")))]
    pub rules_dir: Option<PathBuf>,
}

/// A file, with the options applied to it, compiled.
pub struct Loaded {
    pub project: Project,
    pub built: Built,
    /// That of the options, or of a picture. It wins over the file's.
    pub seed: Option<u64>,
    pub steps: Steps,
    /// The picture that the project came out of.
    carrier: Option<PathBuf>,
}

impl WorldOptions {
    pub fn load(&self, file: &Path, settings: &Settings) -> Result<Loaded, Vec<Diagnostic>> {
        let access = access(settings, self.rules_dir.clone());
        let (mut seed, mut steps, mut carrier) = (self.seed, self.steps, None);
        let mut project = match session::open(file, &access)? {
            Opened::Project(project) => project,
            Opened::Example(project) => {
                console::note(msg!("run-example", typed = file.display().to_string(), name = project.name()));
                project
            }
            Opened::Recording { path, bytes } => {
                let experiment = Experiment::from_picture(&path.to_string_lossy(), &bytes)?;
                (seed, steps) = (seed.or(Some(experiment.seed)), steps.or(Some(experiment.take.steps)));
                carrier = Some(path);
                Project::from_bundle(experiment.bundle, access)?
            }
            Opened::SavedWorld { path, .. } => {
                return Err(error!("run-saved-world", name = path.display().to_string()).into());
            }
        };
        let Self { set, rule, start, world, .. } = self.clone();
        project.apply(&Overrides { set, rule, start, world })?;
        let built = project.compile()?;
        Ok(Loaded { steps: steps.unwrap_or(built.model.steps), project, built, seed, carrier })
    }
}

impl Loaded {
    /// The files that were read, which no output may replace.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.project.inputs().iter().chain(&self.carrier)
    }

    /// The world at its start, whose `begin` is yet to be called.
    pub fn world(&self, settings: Settings) -> Result<World, Vec<Diagnostic>> {
        started(self.built.world(self.seed, fresh_seed(), settings))
    }
}

pub fn access(settings: &Settings, rules_dir: Option<PathBuf>) -> Access {
    Access {
        disk: Arc::new(SystemDisk),
        rules_dirs: rules_dir.into_iter().collect(),
        limits: settings.limits.clone(),
    }
}

/// Below 2^53, so that it is exact wherever it is copied to.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}

/// A world that could not be built is bad input, unless it was interrupted.
pub fn started(world: Result<World, Failure>) -> Result<World, Vec<Diagnostic>> {
    world.map_err(|failure| match failure {
        Failure::Refused(errors) => errors,
        Failure::Halted(Halt::Failed(error)) => vec![error],
        Failure::Halted(Halt::Interrupted) => stop::give_up(),
    })
}

// Options that change the speed and the limits, and never a result.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = heading(msg!("options-heading-limits")))]
pub struct Resources {
    #[arg(long, value_name = "NAME", help = about(msg!("options-engine")))]
    #[arg(value_parser = one_of(Engine::ALL.map(|engine| (engine.name(), engine))))]
    pub engine: Option<Engine>,
    #[arg(long, value_name = "N", value_parser = between::<usize>(1, MOST_THREADS), help = about(msg!("options-threads")))]
    pub threads: Option<usize>,
    #[arg(long, value_name = "NAME", help = about(msg!("options-simd")))]
    #[arg(value_parser = one_of(Simd::ALL.map(|simd| (simd.name(), simd))))]
    pub simd: Option<Simd>,
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, help = about(msg!("options-max-memory")))]
    pub max_memory: Option<u64>,
    #[arg(long, value_name = "N", value_parser = between::<u64>(1, u64::MAX.into()), help = about(msg!("options-max-operations")))]
    pub max_operations: Option<u64>,
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, help = about(msg!("options-timeout")))]
    pub timeout: Option<Duration>,
}

impl Resources {
    /// Puts the process under these limits, with Ctrl-C and the timeout ending it.
    pub fn apply(&self) -> Settings {
        stop::watch(self.timeout);
        self.settings()
    }

    /// Puts the process under the memory limit alone, for a command that answers Ctrl-C in its own way.
    pub fn settings(&self) -> Settings {
        let usual = Limits::default();
        let memory = self.max_memory.or_else(allocator::default_limit).unwrap_or(usual.memory);
        allocator::enforce(memory);
        let operations = self.max_operations.unwrap_or(usual.operations);
        let (engine, simd) = (self.engine.unwrap_or_default(), self.simd.unwrap_or_default());
        Settings {
            tuning: Tuning { engine, simd, threads: self.threads.unwrap_or(0) },
            limits: Limits {
                memory,
                operations,
                memory_in_use: allocator::in_use,
                interrupt: stop::interrupt(),
            },
            printer: Some(Arc::new(|line| {
                progress::suspend(|| console::print_aside(&(printable(line) + "\n")))
            })),
        }
    }
}
