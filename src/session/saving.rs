//! Saves a session's world, and goes on from a saved one.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::history::Timeline;
use super::{Access, Bundle, Failure, Project, Session};
use crate::diagnostic::{Diagnostic, Result};
use crate::formats::saved;
use crate::world::{Settings, World};

#[derive(Serialize, Deserialize)]
struct Sources {
    /// What the world was compiled from.
    running: Bundle,
    /// What a reset starts from, if a `set` has made it differ.
    next: Option<String>,
}

/// The bytes of a saved world, for one that was compiled from `project`.
pub fn save(project: &Project, world: &World) -> Result<Vec<u8>> {
    saved::write(&Sources { running: project.bundle(), next: None }, world)
}

/// A saved world, ready to go on, with the project that it was compiled from.
pub struct Restored {
    pub project: Project,
    pub world: World,
    next: Project,
}

/// Opens the saved world that was read from `path`. Its `on_start` hooks have run already.
pub fn restore(
    path: &Path,
    bytes: &[u8],
    access: &Access,
    settings: &Settings,
) -> Result<Restored, Vec<Diagnostic>> {
    let name = path.to_string_lossy();
    let (Sources { running, next }, snapshot) = saved::read(&name, bytes, &access.limits)?;
    let open = |bundle| Project::from_bundle(bundle, access.clone());
    let next = next.map(|source| open(Bundle { source, ..running.clone() })).transpose()?;
    let mut project = open(running)?;
    project.files.inputs.push(path.to_owned());
    let built = project.compile()?;
    let mut world = World::empty(built.model, built.hooks, snapshot.seed, settings.clone())?;
    snapshot.pour(&name, &mut world)?;
    Ok(Restored { next: next.unwrap_or_else(|| project.clone()), project, world })
}

impl From<Restored> for Session {
    fn from(Restored { project, mut world, next }: Restored) -> Self {
        world.count_changes();
        let session = Self::new(next, world.settings().clone(), Some(world.seed()), world.seed());
        Self { timeline: Some(Timeline::new(world, project, None, true)), ..session }
    }
}

impl Session {
    /// The bytes of a saved world.
    pub fn save(&mut self) -> Result<Vec<u8>, Failure> {
        let next = self.project_now().source();
        let timeline = self.timeline()?;
        let running = timeline.running().bundle();
        let next = Some(next).filter(|next| *next != running.source);
        Ok(saved::write(&Sources { running, next }, &timeline.now.world)?)
    }
}
