//! The tiles of a sparse world: where they are, their cells, and which are awake.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::grid::Setup;
use crate::grid::packed::{Address, Ranges, clip, low_bits};
use crate::kernel::STRIP;
use crate::space::{Edges, Space};

/// A tile's place, counted in tiles.
pub type Place = [i64; 3];

/// The number of the tile that stands for all those that do not exist. It is always empty, and never queued.
pub const ABSENT: u32 = 0;

/// The size of every tile. It is at least the rule's reach, so a cell's neighbours are in the adjacent tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    /// The logarithms of its columns, rows and layers.
    bits: [u32; 3],
    /// The columns, rows and layers of the tile at the origin that lie before it.
    lead: [i64; 3],
    pub planes: usize,
}

impl Shape {
    pub fn new(setup: &Setup) -> Self {
        let side = (2 * setup.reach()[0]).next_power_of_two().ilog2();
        let bits = match setup.space.dimensions {
            1 => [4, 0, 0],
            2 if side == 1 => [0, 6, 0],
            // Running sums pay for each row of a tile, so they want long ones.
            2 => [side.max(8) - 6, side.max(7), 0],
            _ => [side.max(7) - 7, side.max(5) - 1, side.max(5) - 1],
        };
        // Patterns start at the origin, and a small one would pay for each of the tiles that met there.
        let is_centred = |axis: usize| side > 1 && setup.space.size[axis].is_none();
        let lead = std::array::from_fn(|axis| if is_centred(axis) { (1 << bits[axis]) / 2 } else { 0 });
        Self { bits, lead, planes: setup.planes() }
    }

    /// Columns, rows and layers.
    #[inline]
    pub fn size(&self) -> [i64; 3] {
        self.bits.map(|bits| 1 << bits)
    }

    /// The words in one plane of a tile.
    #[inline]
    pub fn plane_length(&self) -> usize {
        1 << (self.bits[0] + self.bits[1] + self.bits[2])
    }

    #[inline]
    pub fn length(&self) -> usize {
        self.planes * self.plane_length()
    }

    /// Where a tile's first plane starts.
    #[inline]
    pub fn start(&self, tile: u32) -> usize {
        tile as usize * self.length()
    }

    #[inline]
    pub fn place(&self, address: Address) -> Place {
        std::array::from_fn(|axis| (address[axis] + self.lead[axis]) >> self.bits[axis])
    }

    /// Where a word is in each plane of its tile: in columns, as in a block.
    #[inline]
    pub fn index(&self, address: Address) -> usize {
        self.index_within(std::array::from_fn(|axis| address[axis] + self.lead[axis]))
    }

    /// The same for a column, row and layer that are counted from the corner of a tile.
    #[inline]
    pub fn index_within(&self, word: [i64; 3]) -> usize {
        let [column, y, z] = std::array::from_fn(|axis| word[axis] as usize & ((1 << self.bits[axis]) - 1));
        (column << self.bits[2] | z) << self.bits[1] | y
    }

    /// The addresses of a tile's words.
    #[inline]
    pub fn addresses(&self, place: Place) -> Ranges {
        std::array::from_fn(|axis| {
            let start = (place[axis] << self.bits[axis]) - self.lead[axis];
            start..start + (1 << self.bits[axis])
        })
    }

    /// The cells of a tile, and those within `margin` of it.
    pub fn cells(&self, place: Place, margin: [usize; 3]) -> Ranges {
        let [columns, ys, zs] = self.addresses(place);
        widened([64 * columns.start..64 * columns.end, ys, zs], margin)
    }

    /// The cells in some of a tile's columns, rows and layers.
    pub fn cells_of(&self, place: Place, words: &Ranges) -> Ranges {
        let corner = self.cells(place, [0; 3]).map(|range| range.start);
        std::array::from_fn(|axis| {
            let unit = if axis == 0 { 64 } else { 1 };
            corner[axis] + unit * words[axis].start..corner[axis] + unit * words[axis].end
        })
    }

    /// For each axis, the first of its bits in [`Tile::awake`], how many it has, and the logarithm of the columns, rows or
    /// layers that one stands for. A tile that is one column of 64 rows has a bit for each row.
    #[inline]
    fn awake_bits(&self) -> [[u32; 3]; 3] {
        let places = if self.bits == [0, 6, 0] { [[0, 6]; 3] } else { [[0, 4], [16, 5], [48, 4]] };
        std::array::from_fn(|axis| {
            let [first, most] = places[axis];
            let count = if self.bits[axis] == 0 { 0 } else { 1 << self.bits[axis].min(most) };
            [first, count, self.bits[axis].saturating_sub(most)]
        })
    }

    /// The bits of [`Tile::awake`] for those of `cells` that are in the tile at `place`, of which there are some.
    pub fn awake_for(&self, place: Place, cells: &Ranges) -> u64 {
        let (own, bits) = (self.cells(place, [0; 3]), self.awake_bits());
        (0..3).filter(|&axis| bits[axis][1] != 0).fold(0, |awake, axis| {
            let ([first, _, scale], Range { start, end }) = (bits[axis], &own[axis]);
            let bit =
                |at: i64| (at.clamp(*start, end - 1) - start) >> (scale + if axis == 0 { 6 } else { 0 });
            awake | (low_bits(bit(cells[axis].end - 1) + 1) & !low_bits(bit(cells[axis].start))) << first
        })
    }

    /// The same for one word.
    #[inline]
    pub fn awake_at(&self, address: Address) -> u64 {
        let bit = |(axis, [first, count, scale]): (usize, [u32; 3])| {
            let within = (address[axis] + self.lead[axis]) & ((1 << self.bits[axis]) - 1);
            u64::from(count != 0) << (first + (within >> scale) as u32)
        };
        self.awake_bits().into_iter().enumerate().map(bit).fold(0, |awake, bit| awake | bit)
    }

    /// The columns, rows and layers of a tile that hold all that is `awake`.
    pub fn awake_box(&self, awake: u64) -> Ranges {
        self.awake_bits().map(|[first, count, scale]| {
            let bits = awake >> first & low_bits(count.into()) | u64::from(count == 0);
            i64::from(bits.trailing_zeros()) << scale..i64::from(64 - bits.leading_zeros()) << scale
        })
    }

    /// See [`Tile::batched`].
    pub fn is_batched(&self, place: Place, setup: &Setup) -> bool {
        let (space, cells) = (&setup.space, self.cells(place, [0; 3]));
        setup.reach() == [1, 1, 0]
            && !setup.heeds_position()
            && clip(space, &cells, [0; 3]) == cells
            && (space.edges == Edges::Walled
                || (0..9).all(|direction| beside(space, place, direction).is_some()))
    }
}

pub fn widened(ranges: Ranges, margin: [usize; 3]) -> Ranges {
    std::array::from_fn(|axis| {
        ranges[axis].start - margin[axis] as i64..ranges[axis].end + margin[axis] as i64
    })
}

/// What each step reads of a tile. It fills one line of the cache.
#[derive(Clone)]
#[repr(align(64))]
pub struct Tile {
    /// What to compute in the coming step: see [`Shape::awake_box`].
    pub awake: u64,
    /// All ones unless it is in [`Tiles::queue`], and else 0.
    pub unqueued: u64,
    /// The tiles around it, and itself, in reading order; kept only in 2D with radius 1. The tenth is padding, so that a vector
    /// can read any row of three.
    pub around: [u32; 10],
    /// Whether `around` holds all that its cells can see, and the rule does not heed their position.
    pub batched: bool,
    /// Whether it is in [`Tiles::stirred`].
    pub is_stirred: bool,
}

impl Default for Tile {
    fn default() -> Self {
        Self { awake: 0, unqueued: !0, around: [ABSENT; 10], batched: false, is_stirred: false }
    }
}

/// The rest of what is known about a tile.
#[derive(Clone, Copy, Default)]
pub struct Site {
    pub place: Place,
    /// What was written from outside since the last step, in the same bits as [`Tile::awake`].
    pub edited: u64,
}

#[derive(Clone)]
pub struct Tiles {
    pub shape: Shape,
    pub list: Vec<Tile>,
    pub sites: Vec<Site>,
    pub numbers: FxHashMap<Place, u32>,
    /// Every tile's words: at this step, and at the one before. A strip's worth of padding follows.
    pub now: Vec<u64>,
    pub before: Vec<u64>,
    /// The tiles with rows awake, and those of the last step, most of which are woken again. During a step, those that
    /// are due come first, each with its rows.
    pub queue: Vec<(u32, u64)>,
    /// The tiles with rows edited.
    pub edited: Vec<u32>,
    /// The tiles that have been in the queue since their two steps were last seen to be the same.
    pub stirred: Vec<u32>,
    unused: Vec<u32>,
    /// Whether every tile that was ever made is batched.
    all_batched: bool,
    /// The number of tiles at which to look for empty ones again.
    next_sweep: usize,
}

impl Tiles {
    pub fn new(setup: &Setup) -> Result<Self> {
        let shape = Shape::new(setup);
        setup.limits.reserve(16 * shape.length() as u128, || msg!("common-the-world"))?;
        let words = vec![0; shape.start(1) + STRIP];
        Ok(Self {
            shape,
            list: vec![Tile::default()],
            sites: vec![Site::default()],
            numbers: FxHashMap::default(),
            now: words.clone(),
            before: words,
            queue: Vec::new(),
            edited: Vec::new(),
            stirred: Vec::new(),
            unused: Vec::new(),
            all_batched: true,
            next_sweep: 0,
        })
    }

    /// The memory for that many tiles, with their entries in the map and the lists.
    pub fn bytes_for(&self, tiles: usize) -> u64 {
        tiles as u64 * (16 * self.shape.length() + size_of::<Tile>() + size_of::<Site>() + 112) as u64
    }

    #[inline]
    pub fn find(&self, place: Place) -> u32 {
        self.numbers.get(&place).copied().unwrap_or(ABSENT)
    }

    /// The tile at `place`, made if need be.
    pub fn obtain(&mut self, place: Place, setup: &Setup) -> Result<u32> {
        if let Some(&number) = self.numbers.get(&place) {
            return Ok(number);
        }
        let number = self.unused.pop().map_or_else(|| self.grow(setup), Ok)?;
        self.numbers.insert(place, number);
        let (batched, mut around) = (self.shape.is_batched(place, setup), [ABSENT; 10]);
        if setup.reach() == [1, 1, 0] {
            for (direction, other) in around[..9].iter_mut().enumerate() {
                *other = beside(&setup.space, place, direction).map_or(ABSENT, |place| self.find(place));
            }
        }
        self.all_batched &= batched;
        let tile = &mut self.list[number as usize];
        *tile = Tile { awake: 0, around, batched, ..*tile };
        self.sites[number as usize] = Site { place, edited: 0 };
        self.link(number, number);
        Ok(number)
    }

    fn grow(&mut self, setup: &Setup) -> Result<u32> {
        let (count, length) = (self.list.len(), self.shape.length());
        // A strip indexes its words with 32 bits.
        let indices = if setup.reach() == [1, 1, 0] { length } else { 1 };
        u32::try_from((count as u64 + 1) * indices as u64).map_err(|_| error!("engine-too-big"))?;
        if count == self.list.capacity() {
            let more = count / 2 + 1;
            setup.limits.reserve(self.bytes_for(count + more).into(), || msg!("common-the-world"))?;
            self.list.reserve_exact(more);
            self.sites.reserve_exact(more);
            self.now.reserve_exact(more * length);
            self.before.reserve_exact(more * length);
        }
        self.list.push(Tile::default());
        self.sites.push(Site::default());
        self.now.resize(self.now.len() + length, 0);
        self.before.resize(self.now.len(), 0);
        Ok(count as u32)
    }

    /// Makes the tiles around `tile` see `seen` in its place.
    fn link(&mut self, tile: u32, seen: u32) {
        for (direction, other) in self.list[tile as usize].around.into_iter().enumerate() {
            if other != ABSENT {
                self.list[other as usize].around[8 - direction] = seen;
            }
        }
    }

    #[inline(always)]
    pub fn wake(&mut self, number: u32, rows: u64) {
        let tile = &mut self.list[number as usize];
        if std::mem::take(&mut tile.unqueued) != 0 {
            self.queue.push((number, 0));
            if !std::mem::replace(&mut tile.is_stirred, true) {
                self.stirred.push(number);
            }
        }
        tile.awake |= rows;
    }

    /// Leaves in the queue the tiles that are awake, with their rows, and says whether all are batched.
    #[inline(always)]
    pub fn take_awake(&mut self) -> bool {
        let (list, queue, mut count) = (&mut self.list[..], &mut self.queue[..], 0);
        for place in 0..queue.len() {
            let number = queue[place].0;
            let tile = &mut list[number as usize];
            let rows = std::mem::take(&mut tile.awake);
            (tile.unqueued, queue[count]) = (u64::from(rows == 0).wrapping_neg(), (number, rows));
            count += usize::from(rows != 0);
        }
        self.queue.truncate(count);
        self.all_batched || self.queue.iter().all(|&(tile, _)| list[tile as usize].batched)
    }

    #[inline]
    pub fn mark_edited(&mut self, number: u32, rows: u64) {
        let site = &mut self.sites[number as usize];
        if site.edited == 0 {
            self.edited.push(number);
        }
        site.edited |= rows;
    }

    /// Forgets what is known about which tiles repeat.
    pub fn mark_all_edited(&mut self) {
        for number in self.numbers.values().copied().collect::<Vec<_>>() {
            if !self.is_empty(number) {
                self.mark_edited(number, !0);
            }
        }
    }

    /// The number of cells that differ between the two steps.
    pub fn changed(&mut self) -> u64 {
        let (Self { shape, list, now, before, stirred, .. }, mut changed) = (self, 0);
        stirred.retain(|&tile| {
            let differing = |word: usize| {
                let indices =
                    (0..shape.planes).map(|plane| shape.start(tile) + plane * shape.plane_length() + word);
                u64::from(
                    indices.fold(0, |differing, index| differing | now[index] ^ before[index]).count_ones(),
                )
            };
            let count: u64 = (0..shape.plane_length()).map(differing).sum();
            let tile = &mut list[tile as usize];
            (changed, tile.is_stirred) = (changed + count, count != 0 || tile.unqueued == 0);
            tile.is_stirred
        });
        changed
    }

    fn is_empty(&self, number: u32) -> bool {
        let words = self.shape.start(number)..self.shape.start(number + 1);
        let is_blank =
            |words: &[u64]| words.chunks(16).all(|some| some.iter().fold(0, |any, word| any | word) == 0);
        is_blank(&self.now[words.clone()]) && is_blank(&self.before[words])
    }

    /// Frees the tiles that are empty and asleep, once there are enough new ones to pay for the search.
    #[inline(always)]
    pub fn sweep(&mut self) {
        if self.numbers.len() >= self.next_sweep {
            self.free_empty();
        }
    }

    fn free_empty(&mut self) {
        for number in 1..self.list.len() as u32 {
            let (awake, Site { place, edited }) =
                (self.list[number as usize].awake, self.sites[number as usize]);
            if awake | edited == 0 && self.is_empty(number) && self.find(place) == number {
                self.numbers.remove(&place);
                self.link(number, ABSENT);
                self.unused.push(number);
            }
        }
        self.next_sweep = (self.numbers.len() + self.numbers.len() / 4 + 16).max(self.list.len() / 2);
    }
}

/// The place of a tile of 64 by 64 cells in one of the directions of [`Tile::around`]. `None` across an edge,
/// unless the world is a torus whose side is a whole number of tiles.
#[inline(always)]
pub fn beside(space: &Space, [x, y, z]: Place, direction: usize) -> Option<Place> {
    let along = |place: i64, axis: usize| match space.size[axis].map(i64::from) {
        Some(side) if space.edges == Edges::Torus && side % 64 == 0 => Some(place.rem_euclid(side / 64)),
        Some(side) => (0..side).contains(&(64 * place)).then_some(place),
        None => Some(place),
    };
    Some([along(x + direction as i64 % 3 - 1, 0)?, along(y + direction as i64 / 3 - 1, 1)?, z])
}
