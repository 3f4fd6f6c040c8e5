//! The recursion that takes many steps at once.
//!
//! Nothing travels faster than a cell a step. So a square of side 4n decides its central square, of side 2n, for
//! n steps. That is its *result*, and it is found from smaller ones. The square is 4 x 4 sixteenths, in which lie
//! nine overlapping squares of side 2n. Their results tile the middle, n/2 steps on. Those nine make four
//! overlapping squares of side 2n, whose results are the four quarters of the answer, n steps on.
//!
//! Equal squares are one node, and a node remembers its result. Whatever recurs in space or time is therefore
//! computed once.
//!
//! Fewer steps than n give a *short* result. Its first stage is whole if n/2 steps are left, and otherwise takes
//! none; its second takes the rest. Each level so spends one binary digit of the count, and any count is one pass.
//!
//! Most of the time goes in waiting for memory. Nodes of one level never need each other's results, so a batch of
//! them goes through each stage together, and their waits overlap.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::arena::{Arena, NONE, Square};
use super::index::Id;
use super::stepper::{BATCH, Stepper, Stretch};
use crate::error::RunError;
use crate::grid::Setup;
use crate::limits::Steps;

/// The most nodes in a batch, unless their quarters are leaves.
const NODES_AT_ONCE: usize = 64;

/// The processor cycles that a node's whole result takes, and a short one, besides those of smaller nodes.
const NODE_CYCLES: [u64; 2] = [400, 750];
/// The cycles that a square of four leaves takes, besides those of the kernel.
const LEAF_CYCLES: u64 = 300;
/// The limits are looked at this often, in cycles.
const CYCLES_BETWEEN_CHECKS: u64 = 20_000;

/// A heavier arena misses the cache, and everything takes a third longer.
const CACHED_WEIGHT: u64 = 4 << 20;

/// Why a leap was given up. The results found so far are kept.
pub enum Stop {
    /// The arena is as heavy as it may be.
    Full,
    /// The effort allowed has been spent.
    Spent,
    Run(RunError),
}

/// Numbers the counts of steps for which short results are kept, with whether they start at an odd step.
pub type Paces = FxHashMap<(Steps, bool), u32>;

pub struct Leap<'a> {
    pub setup: &'a Setup,
    pub arena: &'a mut Arena,
    pub stepper: &'a mut Stepper,
    pub effort: &'a mut u64,
    pub most_effort: u64,
    pub most_weight: u64,
    pub steps: Steps,
    /// Whether the first step uses the second of two kernels. Then it is the only step.
    pub odd: bool,
}

/// The lists that one level works with. They would be too much for the stack, and are kept from one leap to the next.
#[derive(Default)]
pub struct Lists {
    /// The places that wait for a result, and the distinct nodes there.
    waiting: Vec<u32>,
    missing: Vec<Id>,
    stages: Stages,
}

/// For each node of a batch, the nine squares of its first stage and their quarters. The second stage writes over them.
#[derive(Default)]
struct Stages {
    nine: Vec<Id>,
    blocks: Vec<[Id; 4]>,
}

/// The first `length` items, holding whatever they did.
#[inline(always)]
fn room<T: Copy + Default>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    if list.len() < length {
        list.resize(length, T::default());
    }
    &mut list[..length]
}

/// A leap under way.
struct Pass<'a> {
    leap: Leap<'a>,
    /// For each level, the number of the steps that its short results take, unless those are none.
    paces: Vec<Option<u32>>,
    next_check: u64,
}

impl Leap<'_> {
    /// What `root` becomes, with the same centre.
    pub fn take(self, root: Square, paces: &mut Paces, lists: &mut Vec<Lists>) -> Result<Square, Stop> {
        // The result is half as wide, and must hold the cells and all that they can reach.
        let level = root.level.max(self.steps.ilog2() as usize + 2) + 2;
        let wide = self.arena.widen_to(root, level);
        let pace = |level: usize| {
            let (steps, next) = (self.steps & ((1 << level.saturating_sub(2)) - 1), paces.len() as u32);
            (steps != 0).then(|| *paces.entry((steps, self.odd)).or_insert(next))
        };
        let mut pass = Pass { paces: (0..=level).map(pace).collect(), leap: self, next_check: 0 };
        let mut result = [wide.id];
        lists.resize_with(lists.len().max(level + 1), Lists::default);
        pass.results(level, &mut result, pass.paces[level], lists)?;
        Ok(pass.leap.arena.trim(Square { level: level - 1, id: result[0] }))
    }
}

/// The quarters of the five squares that straddle four: north, west, centre, east and south.
#[inline(always)]
fn straddling([nw, ne, sw, se]: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    let beside = |west: [Id; 4], east: [Id; 4]| [west[1], east[0], west[3], east[2]];
    let above = |north: [Id; 4], south: [Id; 4]| [north[2], north[3], south[0], south[1]];
    [beside(nw, ne), above(nw, sw), [nw[3], ne[2], sw[1], se[0]], above(ne, se), beside(sw, se)]
}

/// The four overlapping blocks of 2 x 2 among 3 x 3 squares, given as the corners and those between them.
#[inline(always)]
fn overlapping([nw, ne, sw, se]: [Id; 4], [n, w, c, e, s]: [Id; 5]) -> [[Id; 4]; 4] {
    [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]
}

impl Pass<'_> {
    #[inline(always)]
    fn spend(&mut self, cycles: u64) -> Result<(), Stop> {
        *self.leap.effort += cycles;
        if *self.leap.effort < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        let Leap { setup, arena, effort, most_effort, most_weight, .. } = &mut self.leap;
        let weight = arena.weight();
        if weight > CACHED_WEIGHT {
            **effort += CYCLES_BETWEEN_CHECKS / 3;
        }
        self.next_check = **effort + CYCLES_BETWEEN_CHECKS;
        setup.limits.interrupt.check().map_err(Stop::Run)?;
        if weight > *most_weight {
            Err(Stop::Full)
        } else if **effort > *most_effort {
            Err(Stop::Spent)
        } else {
            Ok(())
        }
    }

    /// Replaces each of `ids` with its result: the short one at `pace`, or else the whole one. `lists` goes by level.
    #[inline(always)]
    fn results(
        &mut self,
        level: usize,
        ids: &mut [Id],
        pace: Option<u32>,
        lists: &mut [Lists],
    ) -> Result<(), Stop> {
        let (below, [Lists { waiting, missing, stages }, ..]) = lists.split_at_mut(level) else {
            unreachable!("each level has its lists")
        };
        let own = &mut self.leap.arena.levels[level];
        // Which results are known cannot be guessed, so both lists are made with no branch.
        let (waiting, mut waits) = (room(waiting, ids.len()), 0);
        for (place, id) in (0..).zip(&mut *ids) {
            let result = own.result(*id, pace);
            (waiting[waits], *id) = (place, select_unpredictable(result == NONE, *id, result));
            waits += usize::from(result == NONE);
        }
        let (waiting, missing, mut count) = (&waiting[..waits], room(missing, waits), 0);
        for &place in waiting {
            missing[count] = ids[place as usize];
            count += usize::from(own.claim(missing[count], pace));
        }
        let at_once = if level == self.leap.arena.shape().level + 1 { BATCH } else { NODES_AT_ONCE };
        let mut outcome = Ok(());
        // After a stop this goes on, only to withdraw the claims.
        for batch in missing[..count].chunks(at_once) {
            let found = &mut [NONE; NODES_AT_ONCE][..batch.len()];
            if outcome.is_ok() {
                outcome = self.compute(level, batch, pace.is_some(), found, (stages, below));
            }
            let own = &mut self.leap.arena.levels[level];
            batch.iter().zip(found).for_each(|(&id, result)| own.remember(id, pace, *result));
        }
        let own = &self.leap.arena.levels[level];
        for &place in waiting {
            ids[place as usize] = own.result(ids[place as usize], pace);
        }
        outcome
    }

    /// Fills `found` with the results of the squares that have these quarters.
    #[inline(always)]
    fn results_of(
        &mut self,
        level: usize,
        blocks: &[[Id; 4]],
        is_short: bool,
        found: &mut [Id],
        lists: &mut [Lists],
    ) -> Result<(), Stop> {
        if is_short && self.paces[level].is_none() {
            self.leap.arena.centres(level - 1, blocks, found);
            return Ok(());
        }
        self.leap.arena.levels[level].join_all(blocks, found);
        self.results(level, found, self.paces[level].filter(|_| is_short), lists)
    }

    /// Fills `found` with the results of some nodes, which are not known.
    fn compute(
        &mut self,
        level: usize,
        ids: &[Id],
        is_short: bool,
        found: &mut [Id],
        (stages, below): (&mut Stages, &mut [Lists]),
    ) -> Result<(), Stop> {
        let (count, arena) = (ids.len(), &mut *self.leap.arena);
        let (nine, blocks) = (room(&mut stages.nine, 9 * count), room(&mut stages.blocks, 9 * count));
        let (corners, between) = nine.split_at_mut(4 * count);
        for (corners, &id) in corners.as_chunks_mut().0.iter_mut().zip(ids) {
            *corners = arena.quarters(level, id);
        }
        if level == arena.shape().level + 1 {
            return self.step_leaves(corners.as_chunks().0, is_short, found);
        }
        let (inside_corners, inside_between) = blocks.split_at_mut(4 * count);
        for (inside, &id) in inside_corners.iter_mut().zip(&*corners) {
            *inside = arena.quarters(level - 1, id);
        }
        for (five, &four) in inside_between.as_chunks_mut().0.iter_mut().zip(inside_corners.as_chunks().0) {
            *five = straddling(four);
        }
        if is_short && self.leap.steps >> (level - 3) & 1 == 0 {
            arena.centres(level - 2, blocks, nine);
        } else {
            arena.levels[level - 1].join_all(inside_between, between);
            self.results(level - 1, nine, None, below)?;
        }

        let (corners, between) = nine.split_at(4 * count);
        let middles = corners.as_chunks().0.iter().zip(between.as_chunks().0);
        for (four, (&corners, &between)) in blocks.as_chunks_mut().0.iter_mut().zip(middles) {
            *four = overlapping(corners, between);
        }
        let quarters = &mut nine[..4 * count];
        self.results_of(level - 1, &blocks[..4 * count], is_short, quarters, below)?;
        self.leap.arena.levels[level - 1].join_all(quarters.as_chunks().0, found);
        self.spend(NODE_CYCLES[usize::from(is_short)] * count as u64)
    }

    #[inline(never)]
    fn step_leaves(&mut self, squares: &[[Id; 4]], is_short: bool, found: &mut [Id]) -> Result<(), Stop> {
        let Leap { setup, arena, stepper, odd, steps, .. } = &mut self.leap;
        let whole = arena.shape().side() / 2;
        let stretch =
            Stretch { start: (*odd).into(), steps: if is_short { *steps as usize % whole } else { whole } };
        let effort = stepper.step(setup, &mut arena.leaves, squares, stretch, found).map_err(Stop::Run)?;
        self.spend(effort + LEAF_CYCLES * squares.len() as u64)
    }
}
