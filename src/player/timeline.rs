//! A 1D world at each of its last steps, so that they can be drawn as rows at any zoom.

use std::collections::VecDeque;

use crate::world::World;

/// More rows than any screen has.
const MOST_ROWS: usize = 4096;
/// The memory limit is divided by this to give the room for the rows.
const MEMORY_SHARE: u64 = 16;

#[derive(Default)]
pub struct Timeline {
    rows: VecDeque<World>,
}

impl Timeline {
    /// Adds the present, and forgets what came after it.
    pub fn record(&mut self, world: &World) {
        while self.rows.pop_back_if(|row| row.step() + 1 != world.step()).is_some() {}
        let room = world.settings().limits.memory.bytes() / MEMORY_SHARE / world.bytes().max(1);
        let kept = self.rows.len().min(MOST_ROWS).min(room as usize);
        self.rows.drain(..self.rows.len() - kept);
        self.rows.push_back(world.clone());
    }

    /// From the oldest to the present, with no step left out.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &World> {
        self.rows.iter()
    }
}
