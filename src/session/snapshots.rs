//! Decides which copies of the world to keep, so that going back replays few steps.
//!
//! They are dense near the present and ever sparser before it, and are dropped to stay within the memory limit.

use crate::limits::Steps;
use crate::world::World;

const MOST_SNAPSHOTS: usize = 48;
/// The memory limit is divided by this to give the room for snapshots.
const MEMORY_SHARE: u64 = 4;
/// Replaying this many steps costs too little to be worth a snapshot.
pub const CLOSEST: Steps = 16;

/// A world, and how many edits it has had.
#[derive(Clone)]
pub struct Snapshot {
    pub world: World,
    pub applied: usize,
}

#[derive(Clone)]
pub struct Snapshots {
    /// In the order of time.
    all: Vec<Snapshot>,
    /// The first one is a saved world, which cannot be made again and so is never dropped.
    is_first_pinned: bool,
}

impl Snapshots {
    pub fn new(pinned: Option<Snapshot>) -> Self {
        Self { is_first_pinned: pinned.is_some(), all: pinned.into_iter().collect() }
    }

    pub fn pinned(&self) -> Option<&Snapshot> {
        self.all.first().filter(|_| self.is_first_pinned)
    }

    /// The latest one that is not after `step`.
    pub fn latest_until(&self, step: Steps) -> Option<&Snapshot> {
        self.all.iter().rfind(|snapshot| snapshot.world.step() <= step)
    }

    /// Drops those of a later step, or with more edits.
    pub fn forget_after(&mut self, step: Steps, applied: usize) {
        self.all.retain(|snapshot| snapshot.world.step() <= step && snapshot.applied <= applied);
    }

    /// Keeps a copy of `now`, if it is worth its memory.
    pub fn offer(&mut self, now: &Snapshot) {
        let (world, step) = (&now.world, now.world.step());
        let limits = &world.settings().limits;
        let place = self.all.partition_point(|snapshot| snapshot.world.step() <= step);
        let is_close = self.all[..place].last().is_some_and(|last| step - last.world.step() < CLOSEST);
        let (room, bytes) = (limits.memory.bytes() / MEMORY_SHARE, world.bytes());
        if is_close || world.stopped().is_some() || bytes > room {
            return;
        }
        let has_room = (limits.memory_in_use)().saturating_add(bytes) <= limits.memory.bytes() / 2;
        if has_room {
            self.all.insert(place, now.clone());
        }
        if !has_room || self.all.len() > MOST_SNAPSHOTS {
            self.drop_least_useful(step);
        }
        while self.bytes() > room && self.drop_least_useful(step) {}
    }

    pub fn bytes(&self) -> u64 {
        self.all.iter().map(|snapshot| snapshot.world.bytes()).sum()
    }

    /// Drops the snapshot that leaves the smallest gap, for its distance from the step `now`.
    fn drop_least_useful(&mut self, now: Steps) -> bool {
        let steps: Vec<_> = self.all.iter().map(|snapshot| snapshot.world.step()).collect();
        let worth = |index: usize| {
            let before = index.checked_sub(1).map_or(0, |before| steps[before]);
            let after = steps.get(index + 1).copied().unwrap_or(now.max(steps[index] + CLOSEST));
            (after - before) as f64 / (now.abs_diff(steps[index]) + 1) as f64
        };
        let droppable = usize::from(self.is_first_pinned)..steps.len();
        let least = droppable.min_by(|&one, &other| worth(one).total_cmp(&worth(other)));
        least.map(|index| self.all.remove(index)).is_some()
    }
}
