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
use crate::error::{CommandError, RunError};
use crate::grid::{Engine, Simd, Tuning};
use crate::limits::{Limits, Steps};
use crate::memory;
use crate::project::{self, Access, OpenOptions, Opened, Overrides};
use crate::space::Space;
use crate::world::Settings;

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

impl WorldOptions {
    pub fn options(&self) -> OpenOptions {
        let Self { steps, seed, set, rule, start, world, rules_dir: _ } = self.clone();
        OpenOptions { overrides: Overrides { set, rule, start, world }, seed, steps }
    }

    /// Opens `file` on the real disk, and prints the notes about it.
    pub fn open(&self, file: &Path, settings: &Settings) -> Result<Opened, Vec<Diagnostic>> {
        let (access, mut notes) = (access(settings, self.rules_dir.clone()), Vec::new());
        let opened = project::open(file, &self.options(), &access, settings, &mut notes);
        notes.into_iter().for_each(console::note);
        opened
    }
}

pub fn access(settings: &Settings, rules_dir: Option<PathBuf>) -> Access {
    Access {
        disk: Arc::new(SystemDisk),
        rules_dirs: rules_dir.into_iter().collect(),
        limits: settings.limits.clone(),
    }
}

/// A seed from the system. It is below 2^53, so that it is exact wherever it is copied to.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}

/// A world that could not be built is bad input, unless it was interrupted.
pub fn bad_input(error: CommandError) -> Vec<Diagnostic> {
    match error {
        CommandError::Refused(errors) => errors,
        CommandError::Run(RunError::Failed(error)) => vec![error],
        CommandError::Run(RunError::Interrupted) => stop::give_up(),
    }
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
        let memory = allocator::enforce(self.max_memory);
        let operations = self.max_operations.unwrap_or(usual.operations);
        let (engine, simd) = (self.engine.unwrap_or_default(), self.simd.unwrap_or_default());
        Settings {
            tuning: Tuning { engine, simd, threads: self.threads.unwrap_or(0) },
            limits: Limits {
                memory,
                operations,
                memory_in_use: memory::in_use,
                interrupt: stop::interrupt(),
            },
            printer: Some(Arc::new(|line| {
                progress::suspend(|| console::print_aside(&(printable(line) + "\n")))
            })),
        }
    }
}
