//! Takes many steps for each pass over a large world.
//!
//! With radius 1, a cell can affect others at most 64 cells away in 64 steps. So a slab of whole columns, copied
//! out with one more column on each side, can take 64 steps alone: the errors that creep in from its sides stay
//! in those two columns. The slab stays in the cache meanwhile, and threads meet only once in a pass.
//! One that runs out of slabs takes half of another's, for the steps that it has left.

use std::ops::Range;

use super::relay::{Relay, Unfinished};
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
    /// With the layout that they were made in, which holds the widest slab.
    blocks: Option<(Layout, [Block; 2])>,
}

/// How to cut up one pass.
pub struct Plan {
    pub steps: Steps,
    threads: usize,
    columns: usize,
    /// That of the widest slab.
    layout: Layout,
}

/// Where a slab goes once it has taken the steps that it has left.
struct Slab<'a> {
    part: Part<'a>,
    steps: Steps,
    unfinished: Unfinished,
}

/// What the threads of a pass share.
struct Pass<'a> {
    setup: &'a Setup,
    world: &'a Block,
    relay: Relay<[Block; 2], Slab<'a>>,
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
        let cells = [64 * (columns + 2), layout.size[1], layout.size[2]];
        let layout = setup.reserve_blocks(cells, 2 * threads as u128).ok()?;
        Some(Plan { steps, threads, columns, layout })
    }

    /// Writes the world `plan.steps` later into `self.other`.
    pub(super) fn step_slabs(&mut self, plan: &Plan) -> Result<(), RunError> {
        let Self { setup, now, other, workspaces, .. } = self;
        halo::fill(now, &setup.space, [64, 1, 1]);
        let pass = Pass { setup, world: now, relay: Relay::new() };
        let slab = |part| Some(Slab { part, steps: plan.steps, unfinished: pass.relay.unfinished() });
        // After the last slab, each thread is sent to help.
        let jobs = other.parts(plan.columns).map(slab).chain((0..plan.threads).map(|_| None));
        setup.workers.share(
            workspaces.first(plan.threads),
            jobs,
            |Workspace { scratch, blocks: kept }, job| {
                let fitting = kept.take().filter(|(layout, _)| *layout == plan.layout);
                let mut blocks = fitting.map_or_else(|| Block::pair(plan.layout), |(_, blocks)| blocks);
                let blocks = match job {
                    Some(slab) => {
                        pass.load(&mut blocks, &slab.part, pass.world, 0);
                        pass.finish(slab, &mut blocks, scratch)?;
                        Some(blocks)
                    }
                    None => pass.help(blocks, scratch)?,
                };
                *kept = blocks.map(|blocks| (plan.layout, blocks));
                Ok(())
            },
        )
    }
}

impl<'a> Pass<'a> {
    fn wraps(&self) -> bool {
        self.setup.space.edges == Edges::Torus
    }

    /// The columns that are stepped for the sake of `part`, and the cells in a row of them.
    fn held(&self, part: &Part) -> (Range<i64>, i64) {
        let Range { start, end } = part.columns.start - 1..part.columns.end + 1;
        if self.wraps() {
            return (start..end, 64 * (end - start));
        }
        let (start, end) = (start.max(0), end.min(self.world.layout().size[0] as i64));
        (start..end, (64 * end).min(self.setup.space.size[0].map_or(0, i64::from)) - 64 * start)
    }

    /// Copies the slab of `part` from a block that starts at the world's column `first`.
    fn load(&self, blocks: &mut [Block; 2], part: &Part, from: &Block, first: i64) {
        let Range { start, end } = self.held(part).0;
        for block in &mut *blocks {
            narrow(block, end - start);
            // Past a wall there must be nothing, where a wider slab may have been.
            let past = block.layout().span(end - start..end - start + 1);
            block.planes_mut().for_each(|plane| plane[past.clone()].fill(0));
        }
        let (to, source) = (blocks[0].layout().span(0..end - start), start - first..end - first);
        for (slab, plane) in blocks[0].planes_mut().zip(from.planes()) {
            slab[to.clone()].copy_from_slice(&plane[from.layout().span(source.clone())]);
        }
    }

    /// Steps a slab that is in the first of the `blocks`, and writes it to its part.
    fn finish(
        &self,
        mut slab: Slab<'a>,
        blocks: &mut [Block; 2],
        scratch: &mut Scratch,
    ) -> Result<(), RunError> {
        let context = Context { key: Key::default(), corner: Pos::ORIGIN, limits: &self.setup.limits };
        while slab.steps > 0 {
            self.share_half(&mut slab, blocks);
            let [now, other] = blocks;
            halo::fill_columns(now, self.wraps());
            halo::clear_past(now, self.held(&slab.part).1);
            self.setup.kernel(0).step(now, &mut other.whole(), context, scratch)?;
            std::mem::swap(now, other);
            slab.steps -= 1;
        }
        let (first, Part { columns, planes, .. }) = (self.held(&slab.part).0.start, &mut slab.part);
        let kept = blocks[0].layout().span(columns.start - first..columns.end - first);
        for (world, slab) in planes.iter_mut().zip(blocks[0].planes()) {
            world.copy_from_slice(&slab[kept.clone()]);
        }
        Ok(())
    }

    /// Gives the eastern half of a slab to an idle thread, if enough of it is left to do.
    fn share_half(&self, slab: &mut Slab<'a>, blocks: &mut [Block; 2]) {
        let Slab { part, steps, unfinished } = slab;
        let (columns, stride) =
            ((part.columns.end - part.columns.start) as usize, self.world.layout().column_stride);
        let cost = self.setup.kernel(0).bulk_cost().saturating_mul((columns * stride) as u64 * *steps as u64);
        if *steps < FEWEST_STEPS || columns < FEWEST_COLUMNS || self.setup.workers.threads_for(cost) == 1 {
            return;
        }
        self.relay.give(|room| {
            let west = part.take_west(columns / 2, stride);
            let (kept, east) = (self.held(&west).0, std::mem::replace(part, west));
            self.load(room, &east, &blocks[0], kept.start);
            blocks.iter_mut().for_each(|block| narrow(block, kept.end - kept.start));
            Slab { part: east, steps: *steps, unfinished: unfinished.clone() }
        });
    }

    /// Takes halves of the others' slabs until the pass is over, and gives blocks to keep for the next.
    fn help(&self, mut blocks: [Block; 2], scratch: &mut Scratch) -> Result<Option<[Block; 2]>, RunError> {
        loop {
            let slab;
            (blocks, slab) = match self.relay.wait(blocks) {
                Ok(given) => given,
                Err(spare) => return Ok(spare),
            };
            self.finish(slab, &mut blocks, scratch)?;
        }
    }
}

fn narrow(block: &mut Block, columns: i64) {
    let [_, rows, layers] = block.layout().size;
    block.set_size([columns as usize, rows, layers]);
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::thread;

    use super::*;
    use crate::grid::Tuning;
    use crate::grid::store::Store;
    use crate::grid::workers::Workers;
    use crate::kernel::Isa;
    use crate::limits::Limits;
    use crate::rule::samples::{life, lowered};
    use crate::space::{Space, Window};

    const HELPERS: usize = 3;

    /// A soup of Life, and the layout of a slab that holds all of it.
    fn soup(width: u32, edges: Edges) -> (Dense, Layout) {
        let (space, workers) = (Space::bounded(&[width, 90], edges), Arc::new(Workers::new(2)));
        let (tuning, limits) = (Tuning::default(), Limits::default());
        let setup =
            Setup::with_parts(space, lowered(life()), tuning, limits, Isa::all()[0], workers).unwrap();
        let layout = setup.reserve_blocks([width as usize + 128, 90, 1], 1).unwrap();
        let (mut dense, mut draws) = (Dense::new(Arc::new(setup)).unwrap(), Key::new(width.into()).draws());
        space.window().unwrap().positions().for_each(|pos| dense.set(pos, draws.below(2) as u8).unwrap());
        (dense, layout)
    }

    /// Steps the world as one slab while helpers wait, and gives the columns that were left to its first thread.
    fn step_with_helpers(dense: &mut Dense, layout: Layout) -> Result<usize, RunError> {
        let Dense { setup, now, other, .. } = dense;
        halo::fill(now, &setup.space, [64, 1, 1]);
        let pass = Pass { setup, world: now, relay: Relay::new() };
        let slab = Slab { part: other.whole(), steps: MOST_STEPS, unfinished: pass.relay.unfinished() };
        // They are full, as those of an earlier slab may be.
        let mut blocks = Block::pair(layout);
        blocks.iter_mut().for_each(|block| block.words_mut()[layout.span(0..layout.size[0] as i64)].fill(!0));
        thread::scope(|scope| {
            for room in vec![blocks.clone(); HELPERS] {
                scope.spawn(|| pass.help(room, &mut Scratch::default()).map(drop));
            }
            while pass.relay.idle() < HELPERS {
                thread::yield_now();
            }
            pass.load(&mut blocks, &slab.part, pass.world, 0);
            pass.finish(slab, &mut blocks, &mut Scratch::default())
        })?;
        drop(pass);
        std::mem::swap(now, other);
        Ok(blocks[0].layout().size[0])
    }

    #[test]
    fn a_slab_that_is_shared_on_the_way_agrees_with_single_steps() {
        for (width, edges) in
            [(1024, Edges::Torus), (1001, Edges::Torus), (1024, Edges::Walled), (901, Edges::Walled)]
        {
            let (mut shared, layout) = soup(width, edges);
            let mut alone = shared.clone();
            (0..MOST_STEPS).for_each(|step| alone.advance(&mut { step }, step + 1, Key::default()).unwrap());
            assert!(step_with_helpers(&mut shared, layout).unwrap() < layout.size[0] / 2);
            let window = Window { corner: Pos::ORIGIN, size: [width as usize, 90, 1] };
            assert!(window.positions().all(|pos| shared.get(pos) == alone.get(pos)), "{width}, {edges:?}");
        }
    }

    #[test]
    fn an_interrupt_sends_the_helpers_home() {
        let (mut dense, layout) = soup(1024, Edges::Torus);
        dense.setup.limits.interrupt.raise();
        assert!(step_with_helpers(&mut dense, layout).is_err());
    }
}
