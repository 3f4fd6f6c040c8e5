//! Finds the agents of one kind in a box, at a cost that follows what the box holds and not its size.
//!
//! The world is cut into square districts that hold a few agents each. A district lists them on a page that fills one line of the
//! cache, so a search reads a few lines whose places it knows at once. A crowded district has more pages behind that one.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::herd::Herd;
use super::stripes::Runs;
use crate::prefetch::prefetch;
use crate::space::{Pos, Space, Window};

/// The side of a district along an infinite axis, as a power of two.
const ENDLESS_SHIFT: u32 = 3;
/// The agents on a page.
const PAGE: usize = 14;
const NO_PAGE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Page {
    slots: [u32; PAGE],
    count: u32,
    /// Only a district's first page is not full, and it is empty only if there is no other.
    next: u32,
}

const BLANK: Page = Page { slots: [0; PAGE], count: 0, next: NO_PAGE };

#[derive(Debug)]
pub struct Districts {
    /// A district is 2 to this power cells a side.
    shift: u32,
    /// The herd's size when that was chosen.
    built_for: usize,
    /// The districts of a bounded world, which have the first pages in their order. Those of any other are `listed`.
    window: Option<Window>,
    listed: FxHashMap<Pos, usize>,
    pages: Vec<Page>,
    unused: Vec<usize>,
    /// For each slot, the page that it is on.
    homes: Vec<u32>,
}

impl Districts {
    pub fn new(herd: &Herd, space: Space) -> Self {
        let coarse =
            |world: Window, shift| Window { size: world.size.map(|side| ((side - 1) >> shift) + 1), ..world };
        let count =
            |world: Window| world.size.iter().fold(1, |count: usize, &side| count.saturating_mul(side));
        let shift = space.window().map_or(ENDLESS_SHIFT, |world| {
            (0..32).find(|&shift| count(coarse(world, shift)) <= herd.count() / 2 + 16).unwrap_or(31)
        });
        let window = space.window().map(|world| coarse(world, shift));
        let (pages, (listed, unused, homes)) = (vec![BLANK; window.map_or(0, count)], Default::default());
        let mut districts = Self { shift, built_for: herd.count(), window, listed, pages, unused, homes };
        herd.living().for_each(|(slot, body)| districts.follow(slot, None, Some(body.pos())));
        districts
    }

    /// Whether a herd has grown so much that smaller districts would suit it.
    pub fn is_outgrown(&self, herd: &Herd) -> bool {
        herd.count() > 3 * self.built_for + 64
    }

    /// Notes that an agent came to a cell, left one, or both.
    #[inline]
    pub fn follow(&mut self, slot: usize, from: Option<Pos>, to: Option<Pos>) {
        let district = |Pos { x, y, z }| Pos::new(x >> self.shift, y >> self.shift, z >> self.shift);
        let (from, to) = (from.map(district), to.map(district));
        if from != to {
            from.into_iter().for_each(|district| self.remove(slot, district));
            to.into_iter().for_each(|district| self.insert(slot, district));
        }
    }

    #[inline(always)]
    fn first_page(&self, district: Pos) -> Option<usize> {
        self.window
            .as_ref()
            .map_or_else(|| self.listed.get(&district).copied(), |window| window.index(district))
    }

    fn unused_page(&mut self) -> usize {
        self.unused.pop().unwrap_or_else(|| {
            self.pages.push(BLANK);
            self.pages.len() - 1
        })
    }

    fn move_page(&mut self, from: usize, to: usize) {
        self.pages[to] = std::mem::replace(&mut self.pages[from], BLANK);
        self.pages[to].slots.iter().for_each(|&slot| self.homes[slot as usize] = to as u32);
    }

    fn insert(&mut self, slot: usize, district: Pos) {
        let first = self.first_page(district).unwrap_or_else(|| {
            let page = self.unused_page();
            *self.listed.entry(district).or_insert(page)
        });
        if self.pages[first].count as usize == PAGE {
            let behind = self.unused_page();
            self.move_page(first, behind);
            self.pages[first].next = behind as u32;
        }
        let page = &mut self.pages[first];
        page.slots[page.count as usize] = slot as u32;
        page.count += 1;
        self.homes.resize(self.homes.len().max(slot + 1), NO_PAGE);
        self.homes[slot] = first as u32;
    }

    /// The last agent of the district's first page takes its place.
    fn remove(&mut self, slot: usize, district: Pos) {
        let (first, home) =
            (self.first_page(district).expect("an agent is in its district"), self.homes[slot]);
        self.pages[first].count -= 1;
        let Page { slots, count, next } = self.pages[first];
        let last = slots[count as usize];
        self.pages[home as usize]
            .slots
            .iter_mut()
            .for_each(|other| *other = if *other == slot as u32 { last } else { *other });
        self.homes[last as usize] = home;
        if count == 0 && next != NO_PAGE {
            self.move_page(next as usize, first);
            self.unused.push(next as usize);
        } else if count == 0 {
            self.unused.extend(self.listed.remove(&district));
        }
    }

    /// Asks the processor to fetch the pages of a cell's district, and of the eight beside it in a flat, bounded world.
    #[inline]
    pub fn prefetch_around(&self, pos: Pos) {
        let width = self.window.map_or(0, |window| window.size[0]);
        let centre = (pos.y >> self.shift) as usize * width + (pos.x >> self.shift) as usize;
        for row in [centre.wrapping_sub(width), centre, centre.wrapping_add(width)] {
            [row.wrapping_sub(1), row, row.wrapping_add(1)]
                .into_iter()
                .for_each(|page| prefetch(&self.pages, page));
        }
    }

    /// Fills `found` with the slots of the agents in the districts of some cells, in no meaningful order.
    #[inline(always)]
    pub fn residents(&self, cells: &Runs, herd: &Herd, found: &mut Vec<u32>) {
        found.clear();
        let coarse = |run: &Range<i64>| {
            if run.is_empty() { 0..0 } else { run.start >> self.shift..((run.end - 1) >> self.shift) + 1 }
        };
        let apart = |[first, second]: &[Range<i64>; 2]| {
            let (first, second) = (coarse(first), coarse(second));
            [first.clone(), second.start.max(first.end).max(0)..second.end]
        };
        let (xs, ys, zs) = (apart(&cells[0]), apart(&cells[1]), apart(&cells[2]));
        let length =
            |runs: &[Range<i64>; 2]| runs.iter().map(|run| (run.end - run.start).max(0) as u64).sum::<u64>();
        if length(&xs).saturating_mul(length(&ys)).saturating_mul(length(&zs)) > herd.bodies.len() as u64 {
            return found.extend(herd.living().map(|(slot, _)| slot as u32));
        }
        let each = |[first, second]: &[Range<i64>; 2]| first.clone().chain(second.clone());
        for z in each(&zs) {
            for y in each(&ys) {
                for x in each(&xs) {
                    let mut next = self.first_page(Pos::new(x, y, z)).unwrap_or(NO_PAGE as usize);
                    while let Some(page) = self.pages.get(next) {
                        // A whole page is quicker to copy than a part whose length cannot be guessed.
                        found.extend_from_slice(&page.slots);
                        found.truncate(found.len() - PAGE + page.count as usize);
                        next = page.next as usize;
                    }
                }
            }
        }
    }
}
