//! Finds the agents of one kind on a cell.
//!
//! The index is built when first asked, and kept in step until the herd is tidied, so a kind that nobody
//! looks for costs nothing. The agents of a cell form a linked list, in no meaningful order.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::herd::{BODIES_AHEAD, Body, Herd};
use crate::prefetch::prefetch;
use crate::space::{Pos, Window};

/// A bucket for every cell pays off up to this many cells for each agent; past it, a hash map.
const CELLS_PER_AGENT: usize = 32;

/// The buckets of this many cells stay in the cache. With more, each is asked for some agents ahead.
const CACHED_CELLS: usize = 1 << 15;
const AHEAD: usize = 48;

/// A slot plus one, so that 0 is nobody.
type Link = u32;

#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    first: Link,
    count: u32,
}

#[derive(Clone, Debug, Default)]
pub struct CellIndex {
    /// The world, while `dense` is in use rather than `sparse`.
    window: Option<Window>,
    /// A bit for each cell that has an agent. It fits in the cache when the buckets do not, and the bucket
    /// of a cell without it is stale, so only the bits are ever cleared.
    occupied: Vec<u64>,
    dense: Vec<Bucket>,
    sparse: FxHashMap<Pos, Bucket>,
    /// The previous and the next agent on the cell of each link. Entry 0 is scratch, which saves a branch.
    links: Vec<[Link; 2]>,
}

/// An index that is built when it is first read, which needs no `&mut`.
#[derive(Debug, Default)]
pub struct LazyIndex {
    built: OnceLock<CellIndex>,
    /// The last index, whose memory the next one reuses.
    spare: Mutex<CellIndex>,
}

impl LazyIndex {
    #[inline]
    pub fn get_or_build(&self, build: impl FnOnce(&mut CellIndex)) -> &CellIndex {
        self.built.get_or_init(|| {
            let mut index =
                self.spare.lock().map(|mut spare| std::mem::take(&mut *spare)).unwrap_or_default();
            build(&mut index);
            index
        })
    }

    #[inline]
    pub fn built(&self) -> Option<&CellIndex> {
        self.built.get()
    }

    #[inline]
    pub fn built_mut(&mut self) -> Option<&mut CellIndex> {
        self.built.get_mut()
    }

    pub fn forget(&mut self) {
        if let Some(index) = self.built.take() {
            self.spare = Mutex::new(index);
        }
    }
}

fn suits_buckets(herd: &Herd, world: Window) -> bool {
    world.volume() <= CELLS_PER_AGENT * herd.count() + (1 << 14)
}

impl CellIndex {
    /// The most cells of [`Self::occupied_in_row`].
    pub const WIDEST_ROW: usize = 16;

    /// Changes from a map to buckets once the herd has grown enough.
    #[inline]
    pub fn fit(&mut self, herd: &Herd, world: Option<Window>) {
        if self.window.is_none() && world.is_some_and(|world| suits_buckets(herd, world)) {
            self.build(herd, world);
        }
    }

    /// Indexes `herd`, in a world that is `world` if bounded.
    pub fn build(&mut self, herd: &Herd, world: Option<Window>) {
        self.window = world.filter(|&world| suits_buckets(herd, world));
        self.sparse.clear();
        self.sparse.shrink_to(4 * herd.count());
        self.links.resize(herd.bodies.len() + 1, [0; 2]);
        self.occupied.clear();
        let Some(window) = self.window else {
            return herd.living().for_each(|(slot, body)| self.insert(slot, body.pos()));
        };
        // No branch depends on who is alive or alone, which cannot be predicted. The dead go to a bucket past
        // the end, and an agent that is first on its cell reads the empty bucket after that, which is in the cache.
        let (graveyard, empty) = (window.volume(), window.volume() + 1);
        self.dense.resize(empty + 1, Bucket::default());
        self.occupied.resize(graveyard / 64 + 1, 0);
        let (dense, occupied, links) = (&mut self.dense[..], &mut self.occupied[..], &mut self.links[..]);
        let [width, height, _] = window.size;
        let cell_of =
            |body: &Body| (body.at[2] as usize * height + body.at[1] as usize) * width + body.at[0] as usize;
        let is_large = window.volume() > CACHED_CELLS;
        for (body, link) in herd.bodies.iter().zip(1..) {
            if is_large && let Some(later) = herd.bodies.get(link as usize + AHEAD) {
                prefetch(dense, cell_of(later));
                prefetch(&herd.bodies, link as usize + AHEAD + BODIES_AHEAD);
            }
            let cell = select_unpredictable(body.is_alive(), cell_of(body), graveyard);
            let old = dense[select_unpredictable(occupied[cell / 64] >> (cell % 64) & 1 == 1, cell, empty)];
            occupied[cell / 64] |= 1 << (cell % 64);
            dense[cell] = Bucket { first: link, count: old.count + 1 };
            links[link as usize] = [0, old.first];
        }
        for link in 1..links.len() {
            links[links[link][1] as usize][0] = link as Link;
        }
    }

    /// Whether the index can tell, at a glance, that the cell at this place in a bounded world has no agent.
    #[inline(always)]
    pub fn is_known_empty(&self, cell: usize) -> bool {
        self.occupied.get(cell / 64).is_some_and(|bits| bits >> (cell % 64) & 1 == 0)
    }

    /// Whether it has a bucket for each cell of the world, which the next four methods need.
    #[inline]
    pub fn is_dense(&self) -> bool {
        self.window.is_some()
    }

    /// Gives, for a cell, the slot of its first agent and how many there are; 0 and 0 if none. That has no branch.
    #[inline(always)]
    pub fn residents(&self) -> impl Fn(usize) -> (usize, u64) {
        let (dense, occupied) = (&self.dense[..], &self.occupied[..]);
        #[inline(always)]
        move |cell| {
            let (Bucket { first, count }, is_occupied) =
                (dense[cell], occupied[cell / 64] >> (cell % 64) & 1);
            let mask = is_occupied.wrapping_neg();
            ((u64::from(first).wrapping_sub(1) & mask) as usize, u64::from(count) & mask)
        }
    }

    /// Gives, for a cell that has an agent, the slot of the first and how many there are.
    #[inline(always)]
    pub fn first_on(&self) -> impl Fn(usize) -> (u32, u32) {
        let dense = &self.dense[..];
        #[inline(always)]
        move |cell| (dense[cell].first.wrapping_sub(1), dense[cell].count)
    }

    /// A bit for each of some cells that follow one another, which is set if it has an agent.
    #[inline(always)]
    pub fn occupied_in_row(&self, first: usize, count: usize) -> u64 {
        let (low, high) =
            (u128::from(self.occupied[first / 64]), u128::from(self.occupied[(first + count - 1) / 64]));
        ((high << 64 | low) >> (first % 64)) as u64 & ((1 << count) - 1)
    }

    /// Visits those of `cells` that have an agent, in order.
    #[inline(always)]
    pub fn each_occupied(&self, mut cells: Range<usize>, mut visit: impl FnMut(usize)) {
        while !cells.is_empty() {
            let length = cells.len().min(64 - cells.start % 64);
            let mut bits = self.occupied[cells.start / 64] >> (cells.start % 64) & !0 >> (64 - length);
            while bits != 0 {
                visit(cells.start + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
            cells.start += length;
        }
    }

    /// Asks the processor to fetch the buckets of `cells`, and then the first two agents of each.
    pub fn prefetch(&self, cells: impl Iterator<Item = usize> + Clone, herd: &Herd) {
        if self.occupied.is_empty() {
            return;
        }
        // An empty cell stands in for the last bucket, which is in the cache.
        let buckets =
            cells.map(|cell| select_unpredictable(self.is_known_empty(cell), self.dense.len() - 1, cell));
        buckets.clone().for_each(|bucket| prefetch(&self.dense, bucket));
        let fetch_agent = |link: Link| {
            prefetch(&self.links, link as usize);
            prefetch(&herd.bodies, link.saturating_sub(1) as usize);
        };
        let firsts = buckets.map(|bucket| self.dense[bucket].first);
        firsts.clone().for_each(fetch_agent);
        firsts.for_each(|first| fetch_agent(self.links[first as usize][1]));
    }

    /// Asks the processor to fetch what a move of the agent in `slot` reads.
    #[inline(always)]
    pub fn prefetch_links(&self, slot: usize) {
        prefetch(&self.links, slot + 1);
    }

    /// Asks the processor to fetch the buckets of a flat `reach` around a cell, whose rows are short. Those past an edge are missed.
    /// It would drop most of so many requests at once, so this asks for only `some` rows.
    #[inline]
    pub fn prefetch_square(&self, centre: usize, reach: &Window, some: Range<usize>) {
        let ([columns, rows, _], pitch) = (reach.size, self.window.map_or(0, |world| world.size[0]));
        let corner = centre.wrapping_sub(rows / 2 * pitch + columns / 2);
        for first in some.map(|row| corner.wrapping_add(row * pitch)) {
            for column in [0, columns / 2, columns - 1] {
                prefetch(&self.dense, first.wrapping_add(column));
            }
        }
    }

    #[inline(always)]
    fn bucket(&self, pos: Pos) -> Bucket {
        match self.window {
            Some(window) => {
                window.index(pos).filter(|&cell| !self.is_known_empty(cell)).map(|cell| self.dense[cell])
            }
            None => self.sparse_bucket(pos.x, pos.y, pos.z),
        }
        .unwrap_or_default()
    }

    /// Out of line, which keeps the way of a bounded world short.
    #[inline(never)]
    fn sparse_bucket(&self, x: i64, y: i64, z: i64) -> Option<Bucket> {
        self.sparse.get(&Pos::new(x, y, z)).copied()
    }

    #[inline(never)]
    fn set_sparse_bucket(&mut self, x: i64, y: i64, z: i64, bucket: Bucket) {
        match bucket.count {
            0 => self.sparse.remove(&Pos::new(x, y, z)),
            _ => self.sparse.insert(Pos::new(x, y, z), bucket),
        };
    }

    #[inline(always)]
    fn set_bucket(&mut self, pos: Pos, bucket: Bucket) {
        match self.window.and_then(|window| window.index(pos)) {
            Some(cell) => {
                self.dense[cell] = bucket;
                let bits = &mut self.occupied[cell / 64];
                *bits = *bits & !(1 << (cell % 64)) | u64::from(bucket.count > 0) << (cell % 64);
            }
            None => self.set_sparse_bucket(pos.x, pos.y, pos.z, bucket),
        }
    }

    #[inline]
    pub fn count(&self, pos: Pos) -> usize {
        self.bucket(pos).count as usize
    }

    #[inline]
    pub fn first(&self, pos: Pos) -> Option<usize> {
        (self.bucket(pos).first as usize).checked_sub(1)
    }

    #[inline]
    pub fn next(&self, slot: usize) -> Option<usize> {
        (self.links[slot + 1][1] as usize).checked_sub(1)
    }

    /// The agents of a cell, from the one in `slot` on.
    #[inline]
    pub fn starting_at(&self, slot: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(slot, |&slot| self.next(slot))
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: usize, pos: Pos) {
        let (old, link) = (self.bucket(pos), slot as Link + 1);
        self.set_bucket(pos, Bucket { first: link, count: old.count + 1 });
        if self.links.len() < slot + 2 {
            self.links.resize(slot + 2, [0; 2]);
        }
        self.links[slot + 1] = [0, old.first];
        self.links[old.first as usize][0] = link;
    }

    /// Removes an agent from one cell and inserts it in another.
    #[inline(always)]
    pub fn relocate(&mut self, slot: usize, from: Pos, to: Pos) {
        let Some(Window { size: [width, height, _], .. }) = self.window else {
            return self.relocate_in_map(slot, from, to);
        };
        let cell = |pos: Pos| (pos.z as usize * height + pos.y as usize) * width + pos.x as usize;
        let (from, to, link) = (cell(from), cell(to), slot as Link + 1);
        let (dense, occupied, links) = (&mut self.dense[..], &mut self.occupied[..], &mut self.links[..]);
        let (left, [previous, next]) = (dense[from], links[slot + 1]);
        dense[from] =
            Bucket { first: select_unpredictable(previous == 0, next, left.first), count: left.count - 1 };
        occupied[from / 64] &= !(u64::from(left.count == 1) << (from % 64));
        (links[previous as usize][1], links[next as usize][0]) = (next, previous);
        let joined =
            select_unpredictable(occupied[to / 64] >> (to % 64) & 1 == 1, dense[to], Bucket::default());
        dense[to] = Bucket { first: link, count: joined.count + 1 };
        occupied[to / 64] |= 1 << (to % 64);
        (links[slot + 1], links[joined.first as usize][0]) = ([0, joined.first], link);
    }

    #[inline(never)]
    fn relocate_in_map(&mut self, slot: usize, from: Pos, to: Pos) {
        self.remove(slot, from);
        self.insert(slot, to);
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: usize, pos: Pos) {
        let (old, [previous, next]) = (self.bucket(pos), self.links[slot + 1]);
        self.set_bucket(
            pos,
            Bucket { first: if previous == 0 { next } else { old.first }, count: old.count - 1 },
        );
        self.links[previous as usize][1] = next;
        self.links[next as usize][0] = previous;
    }
}
