//! Finds the agents of one kind on a cell.
//!
//! The index is built when first asked, and kept in step until the herd is tidied, so a kind that nobody
//! looks for costs nothing. The agents of a cell form a linked list, in no meaningful order.

use rustc_hash::FxHashMap;

use super::Herd;
use crate::space::{Pos, Window};

/// A bucket for every cell pays off up to this many cells for each agent; past it, a hash map.
const CELLS_PER_AGENT: usize = 24;

/// A slot plus one, so that zeroed memory is an empty index.
type Link = u32;

#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    first: Link,
    count: u32,
}

#[derive(Clone, Debug, Default)]
pub struct CellIndex {
    built: bool,
    /// The world, while `dense` is in use rather than `sparse`.
    window: Option<Window>,
    dense: Vec<Bucket>,
    sparse: FxHashMap<Pos, Bucket>,
    /// The previous and the next agent on the cell of each link. Entry 0 is scratch, which saves a branch.
    links: Vec<[Link; 2]>,
}

impl CellIndex {
    pub fn forget(&mut self) {
        self.built = false;
    }

    #[inline]
    pub fn is_built(&self) -> bool {
        self.built
    }

    /// Indexes `herd`, in a world that is `world` if bounded.
    pub fn build(&mut self, herd: &Herd, world: Option<Window>) {
        self.window = world.filter(|world| world.volume() <= CELLS_PER_AGENT * herd.count() + 1024);
        self.dense.clear();
        self.dense.resize(self.window.map_or(0, |window| window.volume() + 1), Bucket::default());
        self.sparse.clear();
        self.sparse.shrink_to(4 * herd.count());
        self.links.resize(herd.bodies.len() + 1, [0; 2]);
        self.built = true;
        let Some(window) = self.window else {
            return herd.living().for_each(|(slot, body)| self.insert(slot, body.pos()));
        };
        // No branch depends on who is alive, which cannot be predicted: the dead go to a bucket past the end.
        let (dense, links) = (&mut self.dense[..], &mut self.links[..]);
        for (body, link) in herd.bodies.iter().zip(1..) {
            let cell = std::hint::select_unpredictable(
                body.is_alive(),
                window.index(body.pos()).unwrap_or(0),
                dense.len() - 1,
            );
            let next = std::mem::replace(&mut dense[cell].first, link);
            dense[cell].count += 1;
            links[link as usize] = [0, next];
            links[next as usize][0] = link;
        }
    }

    #[inline]
    fn bucket(&self, pos: Pos) -> Bucket {
        match self.window {
            Some(window) => window.index(pos).map(|cell| self.dense[cell]),
            None => self.sparse.get(&pos).copied(),
        }
        .unwrap_or_default()
    }

    #[inline]
    fn bucket_mut(&mut self, pos: Pos) -> &mut Bucket {
        match self.window.and_then(|window| window.index(pos)) {
            Some(cell) => &mut self.dense[cell],
            None => self.sparse.entry(pos).or_default(),
        }
    }

    /// Whether the index can tell, at a glance, that the cell at this place in a bounded world has no agent.
    #[inline(always)]
    pub fn is_known_empty(&self, cell: usize) -> bool {
        self.built && self.dense.get(cell).is_some_and(|bucket| bucket.count == 0)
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

    #[inline]
    pub fn insert(&mut self, slot: usize, pos: Pos) {
        if !self.built {
            return;
        }
        let bucket = self.bucket_mut(pos);
        let next = std::mem::replace(&mut bucket.first, slot as Link + 1);
        bucket.count += 1;
        self.links.resize(self.links.len().max(slot + 2), [0; 2]);
        self.links[slot + 1] = [0, next];
        self.links[next as usize][0] = slot as Link + 1;
    }

    #[inline]
    pub fn remove(&mut self, slot: usize, pos: Pos) {
        if !self.built {
            return;
        }
        let [previous, next] = self.links[slot + 1];
        let bucket = self.bucket_mut(pos);
        bucket.count -= 1;
        if previous != 0 {
            self.links[previous as usize][1] = next;
        } else {
            bucket.first = next;
            if next == 0 && self.window.is_none() {
                self.sparse.remove(&pos);
            }
        }
        self.links[next as usize][0] = previous;
    }
}
