//! Every square, stored once, and the collection of those no longer in use.

use rustc_hash::FxHashMap;

use super::index::{self, ENTRY_BYTES, Id, Index, mix};
use super::leaves::{Draft, Leaves, Shape};
use crate::prefetch::prefetch;

/// Stands for a result that is not known, and for a square that is not kept.
pub const NONE: Id = Id::MAX;
/// Stands for a result that is being worked out.
const CLAIMED: Id = NONE - 1;

/// The most that a node costs, with its spare room and its share of a collection.
pub const NODE_WEIGHT: u64 = (size_of::<Node>() * 5 / 4 + size_of::<Id>()) as u64 + ENTRY_BYTES;
/// The most that an entry in a map of short results costs, while the map doubles.
const SHORT_WEIGHT: u64 = 45;

/// A square with a side of 2^`level` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub level: usize,
    pub id: Id,
}

#[derive(Clone, Copy)]
struct Node {
    /// North-west, north-east, south-west and south-east, in the level below.
    quarters: [Id; 4],
    /// The node's centre, as many steps later as a quarter of the node's side.
    result: Id,
}

/// The squares of one size, above the leaves.
pub struct Level {
    nodes: Vec<Node>,
    index: Index,
    /// Results after fewer steps, by the node and the number that stands for those steps.
    short_results: FxHashMap<(Id, u32), Id>,
}

#[inline(always)]
fn hash(quarters: [Id; 4]) -> u64 {
    let [north, south] = bytemuck::cast(quarters);
    mix(north, south)
}

impl Level {
    fn new() -> Self {
        let nodes = vec![Node { quarters: [0; 4], result: 0 }];
        Self { nodes, index: Index::new(), short_results: FxHashMap::default() }
    }

    #[inline(always)]
    pub fn join(&mut self, quarters: [Id; 4]) -> Id {
        if quarters == [0; 4] {
            return 0;
        }
        let own = hash(quarters);
        self.index.find(own, |id| self.nodes[id as usize].quarters == quarters).unwrap_or_else(|vacancy| {
            let id = self.nodes.len() as Id;
            index::grow(&mut self.nodes, 1);
            self.nodes.push(Node { quarters, result: NONE });
            self.index.insert(vacancy, own, id, |id| hash(self.nodes[id as usize].quarters));
            id
        })
    }

    /// Joins several. Most exist, and finding one misses the cache twice: in the index, then in the nodes. So each
    /// of those is read for all of them before any is looked at.
    #[inline(never)]
    pub fn join_all(&mut self, blocks: &[[Id; 4]], ids: &mut [Id]) {
        blocks.iter().for_each(|&quarters| self.index.prefetch(hash(quarters)));
        for (id, &quarters) in ids.iter_mut().zip(blocks) {
            *id = self.index.guess(hash(quarters));
            prefetch(&self.nodes, *id as usize);
        }
        let whole = bytemuck::cast::<[Id; 4], u128>;
        for (ids, blocks) in ids.chunks_mut(64).zip(blocks.chunks(64)) {
            let mut wrong = 0u64;
            for (place, (&id, &quarters)) in ids.iter().zip(blocks).enumerate() {
                wrong |= u64::from(whole(self.nodes[id as usize].quarters) != whole(quarters)) << place;
            }
            while wrong != 0 {
                let place = wrong.trailing_zeros() as usize;
                (ids[place], wrong) = (self.join(blocks[place]), wrong & (wrong - 1));
            }
        }
    }

    /// The short result of a node at `pace`, or else its whole one; [`NONE`] if that is not known.
    #[inline(always)]
    pub fn result(&self, id: Id, pace: Option<u32>) -> Id {
        match pace {
            Some(pace) if id != 0 => self.short_results.get(&(id, pace)).copied().unwrap_or(NONE),
            _ => self.nodes[id as usize].result,
        }
    }

    /// Marks a result that is not known as being worked out, and says whether it was the first to. The mark must be replaced by
    /// [`Self::remember`], if only with [`NONE`].
    #[inline(always)]
    pub fn claim(&mut self, id: Id, pace: Option<u32>) -> bool {
        let result = match pace {
            Some(pace) => self.short_results.entry((id, pace)).or_insert(NONE),
            None => &mut self.nodes[id as usize].result,
        };
        std::mem::replace(result, CLAIMED) == NONE
    }

    #[inline(always)]
    pub fn remember(&mut self, id: Id, pace: Option<u32>, result: Id) {
        match pace {
            Some(pace) => _ = self.short_results.insert((id, pace), result),
            None => self.nodes[id as usize].result = result,
        }
    }

    /// Keeps the nodes that have a new number. `below` gives those of the level below.
    fn renumber(&mut self, numbers: &[Id], below: &[Id]) {
        let mut numbers = numbers.iter();
        self.nodes.retain(|_| numbers.next() != Some(&NONE));
        self.nodes.shrink_to_fit();
        for node in &mut self.nodes {
            node.quarters = node.quarters.map(|id| below[id as usize]);
            node.result = below.get(node.result as usize).copied().unwrap_or(NONE);
        }
        self.index.rebuild(self.nodes.len(), |id| hash(self.nodes[id as usize].quarters));
    }
}

pub struct Arena {
    pub leaves: Leaves,
    /// The nodes of each level. The levels up to that of the leaves are not used.
    pub levels: Vec<Level>,
    draft: Box<Draft>,
}

impl Arena {
    pub fn new(shape: Shape) -> Self {
        let mut arena = Self { leaves: Leaves::new(shape), levels: Vec::new(), draft: Box::new([0; _]) };
        arena.reach(shape.level + 2);
        arena
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.leaves.shape
    }

    /// Makes the levels up to `level`.
    pub fn reach(&mut self, level: usize) {
        self.levels.resize_with(self.levels.len().max(level + 1), Level::new);
    }

    #[inline(always)]
    pub fn quarters(&self, level: usize, id: Id) -> [Id; 4] {
        self.levels[level].nodes[id as usize].quarters
    }

    pub fn join(&mut self, level: usize, quarters: [Id; 4]) -> Id {
        self.levels[level].join(quarters)
    }

    /// Fills `centres` with the square of `level` at the middle of each block of four such.
    pub fn centres(&mut self, level: usize, blocks: &[[Id; 4]], centres: &mut [Id]) {
        const AT_ONCE: usize = 36;
        if level == self.shape().level {
            for (centre, &block) in centres.iter_mut().zip(blocks) {
                *centre = if block == [0; 4] { 0 } else { self.leaves.centre(block, &mut self.draft) };
            }
            return;
        }
        let (own, mut middles) = (&mut self.levels[level], [[0; 4]; AT_ONCE]);
        for (blocks, centres) in blocks.chunks(AT_ONCE).zip(centres.chunks_mut(AT_ONCE)) {
            for (middle, block) in middles.iter_mut().zip(blocks) {
                (0..4).for_each(|place| middle[place] = own.nodes[block[place] as usize].quarters[3 - place]);
            }
            own.join_all(&middles[..centres.len()], centres);
        }
    }

    /// The square twice as wide, with `square` at its centre.
    pub fn widen(&mut self, Square { level, id }: Square) -> Square {
        self.reach(level + 1);
        let inner = self.quarters(level, id);
        let quarters = std::array::from_fn(|place| {
            let mut around = [0; 4];
            around[3 - place] = inner[place];
            self.join(level, around)
        });
        Square { level: level + 1, id: self.join(level + 1, quarters) }
    }

    pub fn widen_to(&mut self, square: Square, level: usize) -> Square {
        (square.level..level).fold(square, |square, _| self.widen(square))
    }

    /// The smallest node with the same centre and the same cells.
    pub fn trim(&mut self, mut square: Square) -> Square {
        while square.level > self.shape().level + 1 {
            let (quarters, level) = (self.quarters(square.level, square.id), square.level - 1);
            let has_border = |place: usize| {
                let inner = self.quarters(level, quarters[place]);
                (0..4).any(|other| other != 3 - place && inner[other] != 0)
            };
            if (0..4).any(has_border) {
                break;
            }
            self.centres(level, &[quarters], std::slice::from_mut(&mut square.id));
            square.level = level;
        }
        square
    }

    /// The most memory that it can take as it stands, even during a collection.
    pub fn weight(&self) -> u64 {
        let of_level = |level: &Level| {
            level.nodes.len() as u64 * NODE_WEIGHT + level.short_results.len() as u64 * SHORT_WEIGHT
        };
        self.leaves.count() as u64 * self.leaves.weight() + self.levels.iter().map(of_level).sum::<u64>()
    }

    /// The memory that it takes now.
    pub fn bytes(&self) -> u64 {
        let of_level = |level: &Level| {
            level.nodes.capacity() * size_of::<Node>()
                + level.index.bytes()
                + level.short_results.capacity() * size_of::<((Id, u32), Id)>()
        };
        (self.leaves.bytes() + self.levels.iter().map(of_level).sum::<usize>()) as u64
    }

    pub fn forget_results(&mut self) {
        for level in &mut self.levels {
            level.nodes[1..].iter_mut().for_each(|node| node.result = NONE);
            level.short_results = FxHashMap::default();
        }
    }

    /// Drops every square that `roots` do not lead to, by quarters or, if `through_results`, by results.
    ///
    /// A node refers only to the level below. So one sweep down the levels marks, and one sweep up closes the gaps.
    pub fn collect(&mut self, roots: &mut [&mut Square], through_results: bool) {
        let bottom = self.shape().level;
        self.levels.iter_mut().for_each(|level| level.short_results = FxHashMap::default());
        let mut numbers: Vec<_> = self.levels.iter().map(|level| vec![NONE; level.nodes.len()]).collect();
        numbers[bottom] = vec![NONE; self.leaves.count()];
        roots.iter().for_each(|root| numbers[root.level][root.id as usize] = 0);
        for level in (bottom..self.levels.len()).rev() {
            let (below, own) = numbers.split_at_mut(level);
            own[0][0] = 0;
            let marked = own[0].iter_mut().enumerate().filter(|(_, number)| **number != NONE);
            for (new, (old, number)) in (0..).zip(marked) {
                *number = new;
                if level > bottom {
                    let Node { quarters, result } = self.levels[level].nodes[old];
                    let result = (through_results && result != NONE).then_some(result);
                    quarters.into_iter().chain(result).for_each(|id| below[level - 1][id as usize] = 0);
                }
            }
        }
        self.leaves.renumber(&numbers[bottom]);
        for level in bottom + 1..self.levels.len() {
            self.levels[level].renumber(&numbers[level], &numbers[level - 1]);
        }
        roots.iter_mut().for_each(|root| root.id = numbers[root.level][root.id as usize]);
    }

    /// Brings in a square from another arena, without its results. `copied` holds those already brought.
    pub fn copy(&mut self, from: &Self, square: Square, copied: &mut FxHashMap<Square, Id>) -> Id {
        let Square { level, id } = square;
        if let Some(&id) = copied.get(&square).or((id == 0).then_some(&0)) {
            return id;
        }
        let id = if level == self.shape().level {
            self.leaves.intern(from.leaves.get(id))
        } else {
            let quarters =
                from.quarters(level, id).map(|id| self.copy(from, Square { level: level - 1, id }, copied));
            self.join(level, quarters)
        };
        copied.insert(square, id);
        id
    }
}
