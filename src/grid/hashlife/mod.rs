//! Holds an infinite world as a tree of squares, and remembers what each square becomes.
//!
//! `leap` explains the method. This file decides how far each leap goes. The leaps double, so that most of the
//! steps computed have also been taken when a run is interrupted. A leap that runs out of memory is given up, and
//! tried shorter after a collection. No collection therefore happens in the middle of the recursion, and it is
//! free to renumber every square.

mod arena;
mod index;
mod leap;
mod leaves;
mod plane;
mod stepper;
mod survey;
mod trees;
mod view;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;

use super::store::{self, RowVisitor, Store};
use super::{Engine, Setup};
use crate::diagnostic::{Diagnostic, Result};
use crate::error::RunError;
use crate::limits::{Limits, MAX_STEPS, Steps, byte_size};
use crate::pattern::{Pattern, Quadtree};
use crate::random::Key;
use crate::rule::Background;
use crate::space::{Bounds, Pos, State, Window};
use arena::Square;
use leap::{Leap, Lists, Paces, Stop};
use leaves::Shape;
use plane::Plane;
use stepper::Stepper;
use survey::Extent;

/// The steps in the first leap.
const FIRST_STRIDE: Steps = 16;
/// However much memory there is, a collection comes at this weight, or at 8 times what the last one kept. A larger
/// arena could not be indexed or freed soon enough for Ctrl-C.
const AMPLE_WEIGHT: u64 = 2 << 30;
/// A kernel that takes at most this many cycles for a word is cheap enough for leaves of 16 x 16, not 8 x 8.
const CHEAP_KERNEL: u64 = 40;

pub struct HashLife {
    setup: Arc<Setup>,
    /// Behind a lock because reading the cells brings the edits into the tree.
    plane: Mutex<Plane>,
    stepper: Option<Stepper>,
    paces: Paces,
    lists: Vec<Lists>,
    /// The most steps in the next leap: a power of two.
    stride: Steps,
    /// The weight that the last leap added, and that the last collection kept.
    growth: u64,
    kept: u64,
}

fn memory_full(limits: &Limits) -> Diagnostic {
    error!(
        "common-memory-full",
        what = msg!("common-the-world"),
        limit = byte_size(limits.memory.bytes().into())
    )
    .help(msg!("common-memory-help"))
}

impl HashLife {
    /// Says why it cannot run this rule in this world.
    pub fn check(setup: &Setup) -> Result<()> {
        let (space, radius) = (setup.space, setup.rule.definition().neighbourhood.radius);
        let refusal = if space.dimensions == 3 {
            error!("hashlife-3d")
        } else if space.size[..space.dimensions].iter().any(Option::is_some) {
            error!("hashlife-bounded", size = space.describe_size())
        } else if radius > 1 {
            error!("hashlife-radius", radius = radius)
        } else if setup.rule.has_chance() {
            error!("hashlife-chance")
        } else if setup.heeds_position() {
            error!("hashlife-triangles")
        } else {
            return Ok(());
        };
        Err(refusal.help(msg!("hashlife-help")))
    }

    pub fn new(setup: Arc<Setup>) -> Result<Self> {
        Self::check(&setup)?;
        let level = if setup.kernel(0).cost() <= CHEAP_KERNEL { 4 } else { 3 };
        let plane = Plane::new(Shape { level, planes: setup.planes() });
        Ok(Self::holding(setup, plane))
    }

    fn holding(setup: Arc<Setup>, plane: Plane) -> Self {
        let (plane, paces) = (Mutex::new(plane), Paces::default());
        Self {
            setup,
            plane,
            stepper: None,
            paces,
            lists: Vec::new(),
            stride: FIRST_STRIDE,
            growth: 0,
            kept: 0,
        }
    }

    #[cfg(test)]
    pub fn weight(&self) -> u64 {
        self.lock().arena.weight()
    }

    fn lock(&self) -> MutexGuard<'_, Plane> {
        self.plane.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn settled(&self) -> MutexGuard<'_, Plane> {
        let mut plane = self.lock();
        plane.settle();
        plane
    }

    /// What the root becomes in `steps` steps from step `start`.
    fn leap(
        &mut self,
        start: Steps,
        steps: Steps,
        most_weight: u64,
        most_effort: u64,
    ) -> Result<Square, Stop> {
        let Plane { arena, effort, root, .. } = unlocked(&mut self.plane);
        let stepper = match &mut self.stepper {
            Some(stepper) => stepper,
            none => {
                let stepper = Stepper::new(arena.shape(), self.setup.kernel(0).cost());
                none.insert(stepper.map_err(|error| Stop::Run(error.into()))?)
            }
        };
        let (setup, odd) = (&*self.setup, is_odd(&self.setup, start));
        Leap { setup, arena, stepper, effort, most_effort, most_weight, steps, odd }.take(
            *root,
            &mut self.paces,
            &mut self.lists,
        )
    }

    fn collect(&mut self, wanted: u64) {
        let plane = unlocked(&mut self.plane);
        plane.collect(wanted);
        (self.paces, self.kept) = (Paces::default(), plane.arena.weight());
    }

    /// Forgets its results if they take much of the memory, to leave room for another store.
    pub fn lighten(&mut self) {
        let plane = unlocked(&mut self.plane);
        if plane.arena.weight() > plane.room(&self.setup.limits) / 4 {
            self.collect(0);
        }
    }

    /// The steps in its next leap from `step` towards `end`.
    pub fn next_leap(&self, step: Steps, end: Steps) -> Steps {
        // Under a background that flips, every leap but a single step must start at an even one.
        let left = (end - step) & !Steps::from(self.setup.background == Background::Flips);
        // What is left over goes first. Short results are seldom reused, and the pattern is usually smaller now.
        match left % self.stride {
            _ if left == 0 || is_odd(&self.setup, step) => 1,
            0 => self.stride,
            over => over,
        }
    }

    pub fn extent(&self) -> Extent {
        let mut plane = self.settled();
        let nothing = plane.nothing();
        plane.extent(nothing)
    }

    /// The extent of the cells that will differ in two steps.
    pub fn activity(&mut self) -> Result<Extent, RunError> {
        let room = self.settled().room(&self.setup.limits);
        match self.leap(0, 2, room, u64::MAX) {
            Ok(later) => Ok(self.lock().extent(later)),
            Err(Stop::Run(error)) => Err(error),
            Err(Stop::Full | Stop::Spent) => Ok(self.extent()),
        }
    }

    /// Steps until `step` is `end`, or until its effort passes `most_effort`.
    pub fn advance_within(&mut self, step: &mut Steps, end: Steps, most_effort: u64) -> Result<(), RunError> {
        let setup = self.setup.clone();
        // Whether the arena holds nothing but the cells.
        let mut is_bare = false;
        while *step < end {
            setup.limits.interrupt.check()?;
            let plane = unlocked(&mut self.plane);
            plane.settle();
            plane.before = plane.root;
            let room = plane.room(&setup.limits).min(AMPLE_WEIGHT.max(8 * self.kept));
            if plane.arena.weight() + self.growth > room && !is_bare {
                self.collect(room / 2);
            }
            let steps = self.next_leap(*step, end);
            let weight = self.lock().arena.weight();
            match self.leap(*step, steps, room, most_effort) {
                Ok(root) if root.level > Quadtree::MAX_LEVEL.into() => {
                    return Err(error!("hashlife-too-far", power = Quadtree::MAX_LEVEL - 1).into());
                }
                Ok(root) => {
                    let plane = unlocked(&mut self.plane);
                    (plane.root, self.growth, is_bare) = (root, plane.arena.weight() - weight, false);
                    *step += steps;
                    let may_double = steps == self.stride && steps < MAX_STEPS;
                    if may_double && self.growth <= room.saturating_sub(self.kept) / 4 {
                        self.stride *= 2;
                    }
                }
                Err(Stop::Full) if steps == 1 && is_bare => {
                    self.collect(0);
                    return Err(memory_full(&setup.limits).into());
                }
                Err(Stop::Full) => {
                    is_bare = steps == 1;
                    self.collect(if is_bare { 0 } else { room / 2 });
                    (self.stride, self.growth) = (steps.next_power_of_two().div_ceil(2), 0);
                }
                Err(Stop::Spent) => break,
                Err(Stop::Run(error)) => return Err(error),
            }
        }
        Ok(())
    }
}

fn unlocked(plane: &mut Mutex<Plane>) -> &mut Plane {
    plane.get_mut().unwrap_or_else(PoisonError::into_inner)
}

/// Whether the step that starts at `step` uses the second of two kernels. Whole results start with the first.
fn is_odd(setup: &Setup, step: Steps) -> bool {
    setup.background == Background::Flips && step % 2 == 1
}

impl Store for HashLife {
    fn engine(&self) -> Engine {
        Engine::HashLife
    }

    fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    fn adopt(&mut self, setup: &Arc<Setup>) -> bool {
        let can_run = Self::check(setup).is_ok();
        if can_run {
            (self.setup, self.stepper, self.stride) = (setup.clone(), None, FIRST_STRIDE);
            unlocked(&mut self.plane).arena.forget_results();
        }
        can_run
    }

    fn snapshot(&self) -> Box<dyn Store> {
        Box::new(Self::holding(self.setup.clone(), self.settled().copy()))
    }

    fn bytes(&self) -> u64 {
        self.settled().weight_in_use()
    }

    fn get(&self, pos: Pos) -> State {
        self.lock().get([pos.x.into(), pos.y.into()])
    }

    fn write_row(&mut self, start: Pos, row: &[State]) -> Result<()> {
        unlocked(&mut self.plane).write([start.x.into(), start.y.into()], row, true, &self.setup.limits)
    }

    fn paste(&mut self, pattern: &Pattern, [x, y, _]: [i128; 3]) -> Result<()> {
        let (plane, limits) = (unlocked(&mut self.plane), &self.setup.limits);
        match pattern {
            Pattern::Tree(tree) => plane.paste(pattern, tree, [x, y], limits),
            Pattern::Strips(_)
                if x.unsigned_abs().max(y.unsigned_abs()) >> (Quadtree::MAX_LEVEL - 2) != 0 =>
            {
                Err(error!("hashlife-too-far", power = Quadtree::MAX_LEVEL - 2))
            }
            Pattern::Strips(strips) => strips.iter().try_for_each(|(start, row)| {
                plane.write([x + i128::from(start.x), y + i128::from(start.y)], row, false, limits)
            }),
        }
    }

    fn read(&self, Window { corner, size }: Window, cells: &mut [State]) {
        let Some(first) = (Window { corner, size }).index(Pos { z: 0, ..corner }) else { return };
        self.overview([corner.x.into(), corner.y.into()], [size[0], size[1]], 0, &mut cells[first..]);
    }

    fn overview(&self, corner: [i128; 2], size: [usize; 2], zoom: u32, squares: &mut [State]) {
        self.settled().overview(corner, size, zoom, squares);
    }

    fn rows(&self, visit: RowVisitor) -> Result<()> {
        let mut plane = self.settled();
        let Some(bounds) = plane.bounds() else { return Ok(()) };
        store::require_near(bounds.min)?;
        store::require_near(bounds.max)?;
        let nothing = plane.nothing();
        let leaves: f64 = plane.compare::<f64>(nothing, |_, _| {}).values().sum();
        let bytes = leaves * plane.arena.leaves.weight() as f64;
        self.setup.limits.reserve(bytes as u128, || msg!("common-the-pattern"))?;
        plane.rows(visit)
    }

    fn pattern(&self) -> Result<Pattern> {
        if self.setup.space.dimensions == 1 {
            return store::strips(self);
        }
        self.settled().to_tree(&self.setup.limits).map(Pattern::Tree)
    }

    fn census(&self) -> Vec<BigUint> {
        self.settled().census(self.setup.states())
    }

    fn bounds(&self) -> Option<Bounds> {
        self.settled().bounds()
    }

    fn advance(&mut self, step: &mut Steps, end: Steps, _: Key) -> Result<(), RunError> {
        self.advance_within(step, end, u64::MAX)
    }

    fn effort(&self) -> u64 {
        self.lock().effort
    }

    fn changed(&mut self) -> BigUint {
        self.settled().changed()
    }
}
