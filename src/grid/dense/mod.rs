//! Holds every cell of a bounded world, and steps them all.

mod halo;
mod relay;
mod slabs;

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;

use super::packed::{self, Address, Packed, low_bits, packed_methods};
use super::store::{Reversible, RowVisitor, Store};
use super::workers::PerThread;
use super::{Engine, Setup};
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::kernel::{Block, Context, Stack, count_states};
use crate::limits::Steps;
use crate::random::Key;
use crate::space::{Pos, State};

#[derive(Clone)]
pub struct Dense {
    setup: Arc<Setup>,
    width: i64,
    now: Block,
    /// Where the next step is written; after it, the step before.
    other: Block,
    workspaces: PerThread<slabs::Workspace>,
    effort: u64,
}

impl Dense {
    pub fn new(setup: Arc<Setup>) -> Result<Self> {
        let Some(world) = setup.space.window() else {
            return Err(error!("engine-dense-infinite").help(msg!("engine-dense-infinite-help")));
        };
        let layout = setup.reserve_blocks(world.size, 2)?;
        let [now, other] = Block::pair(layout);
        Ok(Self {
            setup,
            width: world.size[0] as i64,
            now,
            other,
            workspaces: PerThread::default(),
            effort: 0,
        })
    }

    /// About how many processor cycles a step takes.
    fn step_cost(&self) -> u64 {
        let layout = self.now.layout();
        self.setup.kernel(0).bulk_cost().saturating_mul((layout.size[0] * layout.column_stride) as u64)
    }

    /// The bits of a column that are inside the world.
    #[inline]
    fn mask(&self, column: i64) -> u64 {
        low_bits(self.width - 64 * column)
    }

    /// The words inside the world, as runs of indices with the mask of each.
    fn runs(&self) -> impl Iterator<Item = (Range<usize>, u64)> {
        let layout = self.now.layout();
        let [columns, rows, layers] = layout.size.map(|side| side as i64);
        // In 1D a column is one word, so all but the last make one run.
        let joined = if layout.column_stride == 1 { columns - 1 } else { 0 };
        let apart = (joined..columns).flat_map(move |column| {
            (0..layers)
                .map(move |z| (layout.index(column, 0, z)..layout.index(column, rows, z), self.mask(column)))
        });
        std::iter::once((layout.span(0..joined), !0)).chain(apart)
    }

    /// Writes the next step into `self.other`.
    fn step_once(&mut self, key: Key) -> Result<(), RunError> {
        let columns = self.now.layout().size[0];
        let threads = self.setup.workers.threads_for(self.step_cost()).min(columns);
        let Self { setup, now, other, workspaces, .. } = self;
        halo::fill(now, &setup.space, setup.reach());
        // Running sums keep rows as wide as a part, and repeat the work of its halo.
        let halos = if setup.space.dimensions == 1 { 64 } else { 16 };
        let widest = if setup.reach()[0] == 1 { columns } else { halos * now.layout().halo[0] };
        let parts = columns.div_ceil(widest).next_multiple_of(threads);
        let context = Context { key, corner: Pos::ORIGIN, limits: &setup.limits };
        setup.workers.share(
            workspaces.first(threads),
            other.parts(columns.div_ceil(parts)),
            |workspace, mut part| setup.kernel(0).step(now, &mut part, context, &mut workspace.scratch),
        )
    }
}

impl Packed for Dense {
    #[inline(always)]
    fn stack(&self, [column, y, z]: Address) -> Stack {
        self.now.stack(self.now.layout().index(column, y, z), self.mask(column))
    }

    #[inline(always)]
    fn update(&mut self, [column, y, z]: Address, mask: u64, stack: &Stack) -> Result<()> {
        let layout = *self.now.layout();
        for (plane, bits) in stack[..layout.planes].iter().enumerate() {
            let word = &mut self.now.words_mut()[plane * layout.plane_stride + layout.index(column, y, z)];
            *word = *word & !mask | bits;
        }
        Ok(())
    }

    fn visit(&self, columns: Range<i64>, rows: Range<i64>, mut visit: impl FnMut(Address, &Stack)) {
        let (layout, words) = (self.now.layout(), self.now.words());
        let size = layout.size.map(|side| side as i64);
        for column in columns.start.max(0)..columns.end.min(size[0]) {
            for z in 0..size[2] {
                for y in rows.start.max(0)..rows.end.min(size[1]) {
                    let index = layout.index(column, y, z);
                    if (0..layout.planes).any(|plane| words[plane * layout.plane_stride + index] != 0) {
                        visit([column, y, z], &self.stack([column, y, z]));
                    }
                }
            }
        }
    }
}

impl Store for Dense {
    packed_methods!();

    fn engine(&self) -> Engine {
        Engine::Dense
    }

    fn adopt(&mut self, setup: &Arc<Setup>) -> bool {
        let same_layout = setup.reach() == self.setup.reach();
        if same_layout {
            self.setup = setup.clone();
        }
        same_layout
    }

    fn bytes(&self) -> u64 {
        2 * self.now.layout().bytes()
    }

    fn get(&self, pos: Pos) -> State {
        self.now.get(pos.x, pos.y, pos.z)
    }

    fn set(&mut self, pos: Pos, state: State) -> Result<()> {
        self.now.set(pos.x, pos.y, pos.z, state);
        Ok(())
    }

    fn rows(&self, visit: RowVisitor) -> Result<()> {
        let ([columns, rows, layers], planes) =
            (self.now.layout().size.map(|side| side as i64), self.setup.planes());
        for (z, y) in (0..layers).flat_map(|z| (0..rows).map(move |y| (z, y))) {
            for address in (0..columns).map(|column| [column, y, z]) {
                packed::visit_cells(address, &self.stack(address), planes, visit)?;
            }
        }
        Ok(())
    }

    fn census(&self) -> Vec<BigUint> {
        let (mut counts, stride) = (vec![0; self.setup.states()], self.now.layout().plane_stride);
        for (run, mask) in self.runs() {
            count_states(
                self.setup.isa,
                &self.now.words()[run.start..],
                stride,
                run.len(),
                mask,
                &mut counts,
            );
        }
        counts.into_iter().map(BigUint::from).collect()
    }

    fn advance(&mut self, step: &mut Steps, end: Steps, key: Key) -> Result<(), RunError> {
        while *step < end {
            let plan = self.plan_slabs(end - *step);
            match &plan {
                Some(plan) => self.step_slabs(plan)?,
                None => self.step_once(key.with(*step as u64))?,
            }
            std::mem::swap(&mut self.now, &mut self.other);
            let steps = plan.map_or(1, |plan| plan.steps);
            *step += steps;
            self.effort = self.effort.saturating_add(self.step_cost().saturating_mul(steps as u64));
        }
        Ok(())
    }

    fn effort(&self) -> u64 {
        self.effort
    }

    fn reversible(&mut self) -> Option<&mut dyn Reversible> {
        Some(self)
    }

    fn changed(&mut self) -> BigUint {
        let (layout, now, before) = (self.now.layout(), self.now.words(), self.other.words());
        let differing = |index: usize| {
            let indices = (0..layout.planes).map(|plane| plane * layout.plane_stride + index);
            indices.fold(0, |differing, index| differing | now[index] ^ before[index])
        };
        let in_run = |(run, mask): (Range<usize>, u64)| {
            run.map(|i| u64::from((differing(i) & mask).count_ones())).sum::<u64>()
        };
        self.runs().map(in_run).sum::<u64>().into()
    }
}

impl Reversible for Dense {
    fn get_before(&self, pos: Pos) -> State {
        self.other.get(pos.x, pos.y, pos.z)
    }

    fn step_back(&mut self) {
        std::mem::swap(&mut self.now, &mut self.other);
    }
}
