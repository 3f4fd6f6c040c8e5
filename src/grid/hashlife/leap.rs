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

use rustc_hash::FxHashMap;

use super::arena::{Arena, NONE, Square};
use super::index::Id;
use super::stepper::{BATCH, Stepper, Stretch};
use crate::grid::Setup;
use crate::limits::{Halt, Steps};

/// The processor cycles that a node's result takes, besides those of smaller ones.
pub const NODE_CYCLES: u64 = 450;
/// The same for a square of four leaves, besides the kernel.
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
    Halted(Halt),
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

/// A leap under way.
struct Pass<'a> {
    leap: Leap<'a>,
    /// For each level, the number of the steps that its short results take, unless those are none.
    paces: Vec<Option<u32>>,
    next_check: u64,
}

impl Leap<'_> {
    /// What `root` becomes, with the same centre.
    pub fn take(self, root: Square, paces: &mut Paces) -> Result<Square, Stop> {
        // The result is half as wide, and must hold the cells and all that they can reach.
        let level = root.level.max(self.steps.ilog2() as usize + 2) + 2;
        let wide = self.arena.widen_to(root, level);
        let pace = |level: usize| {
            let (steps, next) = (self.steps & ((1 << level.saturating_sub(2)) - 1), paces.len() as u32);
            (steps != 0).then(|| *paces.entry((steps, self.odd)).or_insert(next))
        };
        let mut pass = Pass { paces: (0..=level).map(pace).collect(), leap: self, next_check: 0 };
        let [id] = pass.short_results(level, [pass.leap.arena.quarters(level, wide.id)])?;
        Ok(pass.leap.arena.trim(Square { level: level - 1, id }))
    }
}

/// The quarters of the nine squares that lie across four.
#[inline(always)]
fn nine([nw, ne, sw, se]: [[Id; 4]; 4]) -> [[Id; 4]; 9] {
    let beside = |west: [Id; 4], east: [Id; 4]| [west[1], east[0], west[3], east[2]];
    let above = |north: [Id; 4], south: [Id; 4]| [north[2], north[3], south[0], south[1]];
    [
        nw,
        beside(nw, ne),
        ne,
        above(nw, sw),
        [nw[3], ne[2], sw[1], se[0]],
        above(ne, se),
        sw,
        beside(sw, se),
        se,
    ]
}

/// The four overlapping blocks of 2 x 2 among 3 x 3 squares.
#[inline(always)]
fn four(nine: [Id; 9]) -> [[Id; 4]; 4] {
    let block = |first: usize| [nine[first], nine[first + 1], nine[first + 3], nine[first + 4]];
    [block(0), block(1), block(3), block(4)]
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
        setup.limits.interrupt.check().map_err(Stop::Halted)?;
        if weight > *most_weight {
            Err(Stop::Full)
        } else if **effort > *most_effort {
            Err(Stop::Spent)
        } else {
            Ok(())
        }
    }

    fn holds_leaves(&self, level: usize) -> bool {
        level == self.leap.arena.shape().level + 1
    }

    /// The result of a node above those that hold leaves.
    fn result(&mut self, level: usize, id: Id) -> Result<Id, Stop> {
        self.spend(NODE_CYCLES)?;
        let middle = self.first_stage(level, id)?;
        let below = &mut self.leap.arena.levels[level - 1];
        let blocks = below.join_all(&four(middle));
        let quarters = self.results(level - 1, blocks)?;
        Ok(self.leap.arena.join(level - 1, quarters))
    }

    /// The results of the nine squares in a node.
    #[inline(always)]
    fn first_stage(&mut self, level: usize, id: Id) -> Result<[Id; 9], Stop> {
        let [nw, ne, sw, se] = self.leap.arena.quarters(level, id);
        let below = &mut self.leap.arena.levels[level - 1];
        let parts = nine([nw, ne, sw, se].map(|id| below.nodes[id as usize].quarters));
        let [north, west, centre, east, south] =
            below.join_all(&[parts[1], parts[3], parts[4], parts[5], parts[7]]);
        self.results(level - 1, [nw, north, ne, west, centre, east, sw, south, se])
    }

    #[inline(always)]
    fn results<const N: usize>(&mut self, level: usize, ids: [Id; N]) -> Result<[Id; N], Stop> {
        let nodes = &self.leap.arena.levels[level].nodes;
        let mut results = ids.map(|id| nodes[id as usize].result);
        if !results.contains(&NONE) {
            return Ok(results);
        }
        if self.holds_leaves(level) {
            self.step_leaves(&ids, &mut results, 1 << (level - 2))?;
        }
        for (id, result) in ids.into_iter().zip(&mut results) {
            // An earlier one may have needed this one.
            if *result == NONE {
                *result = self.leap.arena.levels[level].nodes[id as usize].result;
            }
            if *result == NONE {
                *result = self.result(level, id)?;
            }
            self.leap.arena.levels[level].nodes[id as usize].result = *result;
        }
        Ok(results)
    }

    /// The short results of the squares with these quarters.
    fn short_results<const N: usize>(&mut self, level: usize, blocks: [[Id; 4]; N]) -> Result<[Id; N], Stop> {
        let Some(pace) = self.paces[level] else {
            return Ok(blocks.map(|quarters| self.leap.arena.centre(level - 1, quarters)));
        };
        let own = &mut self.leap.arena.levels[level];
        let ids = own.join_all(&blocks);
        let known =
            ids.map(|id| if id == 0 { 0 } else { *own.short_results.get(&(id, pace)).unwrap_or(&NONE) });
        let mut results = known;
        if self.holds_leaves(level) && known.contains(&NONE) {
            self.step_leaves(&ids, &mut results, self.leap.steps as usize % (1 << (level - 2)))?;
        }
        for place in (0..N).filter(|&place| known[place] == NONE) {
            let key = (ids[place], pace);
            if results[place] == NONE {
                results[place] = match self.leap.arena.levels[level].short_results.get(&key) {
                    Some(&result) => result,
                    None => self.short_result(level, ids[place])?,
                };
            }
            self.leap.arena.levels[level].short_results.insert(key, results[place]);
        }
        Ok(results)
    }

    fn short_result(&mut self, level: usize, id: Id) -> Result<Id, Stop> {
        self.spend(2 * NODE_CYCLES)?;
        let middle = if self.leap.steps >> (level - 3) & 1 == 1 {
            self.first_stage(level, id)?
        } else {
            let arena = &mut *self.leap.arena;
            let parts = nine(arena.quarters(level, id).map(|id| arena.quarters(level - 1, id)));
            parts.map(|quarters| arena.centre(level - 2, quarters))
        };
        let quarters = self.short_results(level - 1, four(middle))?;
        Ok(self.leap.arena.join(level - 1, quarters))
    }

    /// Fills in the `results` that are missing, for nodes that hold leaves.
    #[inline(never)]
    fn step_leaves(&mut self, ids: &[Id], results: &mut [Id], steps: usize) -> Result<(), Stop> {
        let Leap { setup, arena, stepper, odd, .. } = &mut self.leap;
        let (mut squares, mut centres, mut count) = ([[0; 4]; BATCH], [0; BATCH], 0);
        for (&id, _) in ids.iter().zip(&*results).filter(|&(_, &result)| result == NONE) {
            squares[count] = arena.quarters(arena.shape().level + 1, id);
            count += 1;
        }
        let stretch = Stretch { start: (*odd).into(), steps };
        let effort = stepper.step(setup, &mut arena.leaves, &squares[..count], stretch, &mut centres);
        results
            .iter_mut()
            .filter(|result| **result == NONE)
            .zip(centres)
            .for_each(|(result, id)| *result = id);
        self.spend(effort.map_err(Stop::Halted)? + LEAF_CYCLES * count as u64)
    }
}
