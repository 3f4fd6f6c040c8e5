//! Takes many steps for each pass over a large world.
//!
//! With radius 1, a cell can affect others at most 64 cells away in 64 steps. So a slab of whole columns, copied
//! out with one more column on each side, can take 64 steps alone: the errors that creep in from its sides stay
//! in those two columns. The slab stays in the cache meanwhile, and threads meet only once in a pass.

use std::ops::Range;

use super::{Dense, halo};
use crate::error::RunError;
use crate::grid::Setup;
use crate::kernel::{Block, Context, Layout, Part, Scratch};
use crate::limits::Steps;
use crate::random::Key;
use crate::space::{Edges, Pos};

const MOST_STEPS: Steps = 64;
/// With fewer steps, copying a slab in and out costs more than it saves.
const FEWEST_STEPS: Steps = 4;
/// A narrower slab wastes too much on its two extra columns.
const FEWEST_COLUMNS: usize = if cfg!(test) { 2 } else { 16 };
/// The size to aim for. Two copies of a slab should fit a core's share of the cache.
const SLAB_BYTES: u64 = if cfg!(test) { 1 << 9 } else { 1280 << 10 };

/// What a thread steps a slab in.
#[derive(Default)]
pub struct Workspace {
    pub scratch: Scratch,
    blocks: Option<[Block; 2]>,
}

/// How to cut up one pass.
pub struct Plan {
    pub steps: Steps,
    threads: usize,
    columns: usize,
}

impl Dense {
    /// `None` if single steps are as quick, or slabs cannot run this world.
    pub(super) fn plan_slabs(&self, steps: Steps) -> Option<Plan> {
        let (setup, layout, steps) = (&*self.setup, self.now.layout(), steps.min(MOST_STEPS));
        let simple_edges = matches!(setup.space.edges, Edges::Walled | Edges::Torus);
        (steps >= FEWEST_STEPS && simple_edges && setup.reach()[0] == 1 && !setup.heeds_position())
            .then_some(())?;
        let most = layout.size[0] / FEWEST_COLUMNS;
        (most >= 2).then_some(())?;
        let threads = setup.workers.threads_for(self.step_cost().saturating_mul(steps as u64));
        let slabs = (layout.bytes().div_ceil(SLAB_BYTES) as usize).next_multiple_of(threads).min(most);
        // Slabs must not leave threads idle that single steps would use.
        (slabs >= 2 && slabs >= setup.workers.threads_for(self.step_cost())).then_some(())?;
        let (threads, columns) = (threads.min(slabs), layout.size[0].div_ceil(slabs));
        setup
            .reserve_blocks([64 * (columns + 2), layout.size[1], layout.size[2]], 2 * threads as u128)
            .ok()?;
        Some(Plan { steps, threads, columns })
    }

    /// Writes the world `plan.steps` later into `self.other`.
    pub(super) fn step_slabs(&mut self, plan: &Plan) -> Result<(), RunError> {
        let Self { setup, now, other, workspaces, .. } = self;
        halo::fill(now, &setup.space, [64, 1, 1]);
        setup.workers.share(workspaces.first(plan.threads), other.parts(plan.columns), |workspace, part| {
            workspace.step_slab(setup, now, part, plan.steps)
        })
    }
}

impl Workspace {
    fn step_slab(
        &mut self,
        setup: &Setup,
        world: &Block,
        mut part: Part,
        steps: Steps,
    ) -> Result<(), RunError> {
        let (whole, wraps) = (world.layout(), setup.space.edges == Edges::Torus);
        let mut columns: Range<i64> = part.columns.start - 1..part.columns.end + 1;
        let mut width = 64 * (columns.end - columns.start);
        if !wraps {
            columns = columns.start.max(0)..columns.end.min(whole.size[0] as i64);
            width = (64 * columns.end).min(setup.space.size[0].map_or(0, i64::from)) - 64 * columns.start;
        }
        let cells = [width as usize, whole.size[1], whole.size[2]];
        let layout =
            Layout::new(cells, setup.reach(), whole.planes).ok_or_else(|| error!("engine-too-big"))?;
        self.blocks.take_if(|[block, _]| *block.layout() != layout);
        let [now, other] = self.blocks.get_or_insert_with(|| [Block::new(layout), Block::new(layout)]);
        for (slab, world) in now.planes_mut().zip(world.planes()) {
            slab[layout.span(0..columns.end - columns.start)]
                .copy_from_slice(&world[whole.span(columns.clone())]);
        }
        let context = Context { key: Key::default(), corner: Pos::ORIGIN, limits: &setup.limits };
        for _ in 0..steps {
            halo::fill_columns(now, wraps);
            halo::clear_past(now, width);
            setup.kernel(0).step(now, &mut other.whole(), context, &mut self.scratch)?;
            std::mem::swap(now, other);
        }
        let kept = layout.span(part.columns.start - columns.start..part.columns.end - columns.start);
        part.planes
            .iter_mut()
            .zip(now.planes())
            .for_each(|(world, slab)| world.copy_from_slice(&slab[kept.clone()]));
        Ok(())
    }
}
