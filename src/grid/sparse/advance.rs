//! The round of a sparse world: call the tiles that are awake, step them, and wake those around what changed.

use super::share::{Stepping, View, step_in_threads};
use super::tiles::{Site, Tiles};
use super::{CHEAP_KERNEL, Effort, Sparse, fills_space};
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::grid::packed::{Ranges, clip};
use crate::kernel::{Context, Job, Word};
use crate::limits::Steps;
use crate::random::Key;
use crate::space::Pos;

const EVERYWHERE: Ranges = [0..i64::MAX, 0..i64::MAX, 0..i64::MAX];

/// Takes the steps up to `end`. A small pattern's take a microsecond each, so all of their work is in this one function.
pub struct Advancing<'a> {
    pub sparse: &'a mut Sparse,
    pub step: &'a mut Steps,
    pub end: Steps,
    pub key: Key,
}

impl Job for Advancing<'_> {
    type Output = Result<(), RunError>;

    #[inline(always)]
    fn run<W: Word>(self) -> Self::Output {
        let Self { sparse, step, end, key } = self;
        let (fills_space, mut for_pair) = (fills_space(&sparse.setup), false);
        while *step < end {
            if fills_space {
                sparse.wake_around(clip(&sparse.setup.space, &EVERYWHERE, [0; 3]))?;
            }
            if sparse.tiles.queue.is_empty() && sparse.tiles.edited.is_empty() {
                if (end - *step) % 2 == 1 {
                    std::mem::swap(&mut sparse.tiles.now, &mut sparse.tiles.before);
                }
                *step = end;
            } else {
                for_pair = sparse.step_due::<W>(step, end, key, for_pair)?;
            }
        }
        Ok(())
    }
}

/// Wakes the rows around those that were written from outside.
struct WakingEdited<'a>(&'a mut Sparse);

impl Job for WakingEdited<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<W: Word>(self) -> Result<()> {
        let Self(sparse) = self;
        sparse.shares.first(1)[0].batch.count = 0;
        for index in 0..sparse.tiles.edited.len() {
            let tile = sparse.tiles.edited[index];
            let Site { place, edited } = sparse.tiles.sites[tile as usize];
            if sparse.tiles.list[tile as usize].batched {
                sparse.tiles.wake(tile, 0);
                sparse.shares.first(1)[0].batch.add_edited(tile, edited);
            } else {
                let cells = sparse.tiles.shape.cells_of(place, &sparse.tiles.shape.awake_box(edited));
                sparse.wake_around(clip(&sparse.setup.space, &cells, [0; 3]))?;
            }
        }
        sparse.tiles.wake_near::<W>(&mut sparse.shares.first(1)[0].batch, 1, &sparse.setup)
    }
}

impl Sparse {
    /// Puts the awake tiles first in the queue. Gives their number, and whether all are batched.
    #[inline(always)]
    fn call_tiles(&mut self) -> Result<(usize, bool)> {
        let (isa, has_edits) = (self.setup.isa, !self.tiles.edited.is_empty());
        if has_edits {
            isa.run(WakingEdited(self))?;
        }
        let (all_batched, due) = (self.tiles.take_awake(), self.tiles.queue.len());
        if has_edits {
            // Edited rows did not follow from the step before them, so they stay awake for one more step.
            isa.run(WakingEdited(self))?;
            let Tiles { sites, edited, .. } = &mut self.tiles;
            edited.drain(..).for_each(|tile| sites[tile as usize].edited = 0);
        }
        Ok((due, all_batched))
    }

    /// Takes one step, or a pair if the rows were woken `for_pair`. Says whether they now are, with two steps left before `end`.
    #[inline(always)]
    fn step_due<W: Word>(
        &mut self,
        step: &mut Steps,
        end: Steps,
        key: Key,
        for_pair: bool,
    ) -> Result<bool, RunError> {
        let (due, all_batched) = self.call_tiles()?;
        let Self { setup, tiles, shares, workspaces, .. } = self;
        let (kernel, shape, due) = (setup.kernel(*step), tiles.shape, &mut tiles.queue[..due]);
        let tile_cost = Effort::new(setup, kernel).batch(1.0, shape.plane_length() as f64 / 2.0) as u64;
        let threads = setup.workers.threads_for(tile_cost.saturating_mul(due.len() as u64));
        let (mut each, mut count) = (due.len(), 1);
        if threads > 1 {
            due.sort_unstable();
            each = due.len().div_ceil(4 * threads - 3);
            count = due.len().div_ceil(each);
        }
        let steps = 1 + Steps::from(for_pair && all_batched);
        let for_pair = all_batched && kernel.cost() <= CHEAP_KERNEL && end - *step >= steps + 2;
        let waking = 1 + u32::from(for_pair);
        let (shares, workspaces) = (shares.first(count), workspaces.first(threads));
        for taken in 0..steps {
            let view = &View {
                setup,
                kernel: setup.kernel(*step),
                context: Context { key: key.with(*step as u64), corner: Pos::ORIGIN, limits: &setup.limits },
                shape,
                tiles: &tiles.list,
                sites: &tiles.sites,
                numbers: &tiles.numbers,
                now: &tiles.now,
                all_batched,
                is_second: taken == 1,
                waking: if taken + 1 == steps { waking } else { 0 },
            };
            let next = &mut tiles.before[..];
            match (&mut *shares, &mut *workspaces) {
                ([share], [workspace]) => {
                    Stepping { view, due, share, workspace, start: 0, next }.run::<W>()?
                }
                (shares, workspaces) => {
                    step_in_threads(view, due.chunks(each).zip(shares), workspaces, next)?
                }
            }
            std::mem::swap(&mut tiles.now, &mut tiles.before);
            *step += 1;
        }

        for number in 0..count {
            let share = &mut self.shares.first(count)[number];
            self.tiles.wake_near::<W>(&mut share.batch, waking, &self.setup)?;
            self.effort = self.effort.saturating_add(std::mem::take(&mut share.effort));
            while let Some(cells) = self.shares.first(count)[number].changed_boxes.pop() {
                self.wake_around(cells)?;
            }
        }
        self.tiles.sweep();
        Ok(for_pair)
    }
}
