//! One thread's share of a step: some of the tiles that are due, in a batch or alone.

use rustc_hash::FxHashMap;

use super::batch::Batch;
use super::tiles::{ABSENT, Place, Shape, Site, Tile};
use super::{Effort, cell, whole};
use crate::error::RunError;
use crate::grid::Setup;
use crate::grid::packed::Ranges;
use crate::kernel::{Block, Context, Job, Kernel, STRIP, Scratch, Word};
use crate::space::{Pos, State};

/// What a thread works with.
#[derive(Default)]
pub struct Workspace {
    scratch: Scratch,
    blocks: Option<[Block; 2]>,
}

/// The work of some of the tiles that are due, which one thread takes, and what it found.
#[derive(Default)]
pub struct Share {
    pub batch: Batch,
    pub changed_boxes: Vec<Ranges>,
    pub effort: u64,
}

/// What every thread reads during a step.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub setup: &'a Setup,
    pub kernel: &'a Kernel,
    pub context: Context<'a>,
    pub shape: Shape,
    pub tiles: &'a [Tile],
    pub sites: &'a [Site],
    pub numbers: &'a FxHashMap<Place, u32>,
    pub now: &'a [u64],
    /// Whether every tile that is due is batched.
    pub all_batched: bool,
    /// Whether this is the second step of a pair, whose strips are already cut.
    pub is_second: bool,
    /// How far the changes will wake rows: 1, 2 before a pair, and 0 within one.
    pub waking: u32,
}

impl View<'_> {
    pub fn find(&self, place: Place) -> u32 {
        self.numbers.get(&place).copied().unwrap_or(ABSENT)
    }

    pub fn get(&self, pos: Pos) -> State {
        cell(self.shape, self.now, self.find(self.shape.place([pos.x >> 6, pos.y, pos.z])), pos)
    }
}

/// Steps the tiles `due`, given a stretch of the words of the next step that holds them all, from the index `start` on.
pub struct Stepping<'a> {
    pub view: &'a View<'a>,
    pub due: &'a [(u32, u64)],
    pub share: &'a mut Share,
    pub workspace: &'a mut Workspace,
    pub start: usize,
    pub next: &'a mut [u64],
}

impl Job for Stepping<'_> {
    type Output = Result<(), RunError>;

    #[inline(always)]
    fn run<W: Word>(mut self) -> Self::Output {
        if !self.view.all_batched {
            self.step_unbatched()?;
        }
        let Self { view, due, share: Share { batch, effort, .. }, workspace, start, next } = self;
        if !view.all_batched && view.setup.reach() != [1, 1, 0] {
            return Ok(());
        }
        let cut = if view.is_second { 0 } else { batch.cut(due, view.tiles, view.all_batched) };
        *effort +=
            Effort::new(view.setup, view.kernel).batch(cut as f64, (STRIP * batch.count) as f64) as u64;
        batch.step::<W>(view, (start, next), &mut workspace.scratch)
    }
}

impl Stepping<'_> {
    #[inline(never)]
    fn step_unbatched(&mut self) -> Result<(), RunError> {
        let Self { view, due, share, workspace: Workspace { scratch, blocks }, start, next } = self;
        let (shape, costs) = (view.shape, Effort::new(view.setup, view.kernel));
        for &(number, awake) in due.iter().filter(|&&(number, _)| !view.tiles[number as usize].batched) {
            let blocks = match blocks {
                Some(blocks) => blocks,
                None => {
                    let cells = shape.cells([0; 3], [0; 3]).map(|range| (range.end - range.start) as usize);
                    let layout = view.setup.reserve_blocks(cells, 2)?;
                    blocks.insert([Block::new(layout), Block::new(layout)])
                }
            };
            let next = &mut next[shape.start(number) - *start..][..shape.length()];
            let words = shape.awake_box(awake);
            share.changed_boxes.extend(whole::step(view, (number, &words), next, blocks, scratch)?);
            share.effort += costs.alone(shape.cells_of(view.sites[number as usize].place, &words));
        }
        Ok(())
    }
}

/// Steps each share's tiles. They are in order, so each share writes to a stretch of `next` of its own.
#[inline(never)]
pub fn step_in_threads<'a>(
    view: &View,
    shares: impl Iterator<Item = (&'a [(u32, u64)], &'a mut Share)> + Send,
    workspaces: &mut [Workspace],
    mut rest: &mut [u64],
) -> Result<(), RunError> {
    let mut start = 0;
    let work = shares.map(|(due, share)| {
        let end = view.shape.start(due[due.len() - 1].0 + 1);
        let next = rest.split_off_mut(..end - start).unwrap_or_default();
        (due, share, std::mem::replace(&mut start, end), next)
    });
    view.setup.workers.share(workspaces, work, |workspace, (due, share, start, next)| {
        view.setup.isa.run(Stepping { view, due, share, workspace, start, next })
    })
}
