//! A command in, an outcome out. Nothing here prints, and files are reached through [`Disk`].

mod attachments;
mod commands;
mod disk;
pub mod examples;
mod expect;
mod open;
mod period;
mod project;
mod testing;

pub use commands::Outcome;
pub use disk::{Access, Disk};
pub use open::{Opened, Overrides, open};
pub use period::Period;
pub use project::{Built, Bundle, Project};
pub use testing::{Test, Verdict};

use crate::diagnostic::Diagnostic;
use crate::limits::Halt;
use crate::world::{Settings, World};

/// Why a command was not carried out.
#[derive(Clone, Debug)]
pub enum Failure {
    /// It, or the file, has mistakes.
    Refused(Vec<Diagnostic>),
    /// Running met an error or an interrupt.
    Halted(Halt),
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(errors: Vec<Diagnostic>) -> Self {
        Self::Refused(errors)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(vec![error])
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

/// A project and its world, which is built when it is first stepped or looked at.
#[derive(Clone)]
pub struct Session {
    project: Project,
    settings: Settings,
    /// Wins over the file's.
    seed: Option<u64>,
    /// Serves when there is no other.
    default_seed: u64,
    built: Option<Built>,
    world: Option<World>,
    /// Questions asked so far, so that each draws its own random numbers.
    questions: usize,
}

impl Session {
    pub fn new(project: Project, settings: Settings, seed: Option<u64>, default_seed: u64) -> Self {
        Self { project, settings, seed, default_seed, built: None, world: None, questions: 0 }
    }

    /// The project, compiled if it has changed.
    pub fn built(&mut self) -> Result<&Built, Vec<Diagnostic>> {
        let built = match self.built.take() {
            Some(built) => built,
            None => self.project.compile()?,
        };
        Ok(self.built.insert(built))
    }

    /// The world, built and started if it was not yet.
    pub fn world(&mut self) -> Result<&mut World, Failure> {
        let world = match self.world.take() {
            Some(world) => world,
            None => {
                let built = self.built()?.clone();
                let mut world = built.world(self.seed, self.default_seed, self.settings.clone())?;
                world.count_changes();
                world.begin()?;
                world
            }
        };
        Ok(self.world.insert(world))
    }
}
