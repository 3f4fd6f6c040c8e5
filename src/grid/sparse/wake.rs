//! Wakes the rows around those of a batch that changed.

use std::hint::select_unpredictable;

use super::Setup;
use super::batch::{Batch, Rows};
use super::tiles::{ABSENT, Tile, Tiles, beside};
use crate::diagnostic::Result;
use crate::kernel::Word;
use crate::lanes::{LANES, one_at_a_time};

/// The strips that are looked at together.
const GROUP: usize = 64;

/// For each strip of a group, the rows that it wakes. Vectors fill it in.
#[repr(align(64))]
pub struct Woken {
    /// In the tile to the west, its own and that to the east.
    level: [[u64; GROUP]; 3],
    /// In the nearer of the tiles above and below, and in either of those beside that.
    beyond: [u64; GROUP],
    corners: [u64; GROUP],
}

impl Default for Woken {
    fn default() -> Self {
        let none = [0; GROUP];
        Self { level: [none; 3], beyond: none, corners: none }
    }
}

impl Rows {
    /// The rows within `distance` of the changed ones of a side: those level with its tile, and those beyond the nearer end of that.
    #[inline(always)]
    fn near(self, side: usize, distance: u32) -> [u64; 2] {
        let changed = self.changed(side);
        let by_one = changed << 1 | changed << 2 | changed << 3;
        let from_two_before = by_one | by_one << (distance - 1) | by_one >> (distance - 1);
        // The rows that pass an end wrap round, to their place in the next tile.
        let rows = from_two_before.rotate_left(self.first() as u32 + 62);
        let wrapped = select_unpredictable(self.first() < 32, 3 << 62, 3);
        [rows & !wrapped, rows & wrapped]
    }

    /// The direction of the tile beyond that end, less one.
    #[inline(always)]
    fn beyond(self) -> usize {
        6 * (self.first() / 32)
    }
}

impl Tiles {
    /// Wakes the rows within `distance` of those that changed, which is 1 or 2. The strips' own tiles are in the queue.
    #[inline(always)]
    pub fn wake_near<W: Word>(&mut self, batch: &mut Batch, distance: u32, setup: &Setup) -> Result<()> {
        batch.pad();
        let Batch { strips, count, unfinished, woken, .. } = batch;
        for vectors in strips.as_chunks().0[..count.div_ceil(LANES)].chunks(GROUP / LANES) {
            self.wake_queued::<W>(vectors, distance, woken, unfinished);
        }
        for rows in unfinished.drain(..) {
            for side in (0..3).filter(|&side| rows.changed(side) != 0) {
                let [level, beyond] = rows.near(side, distance);
                self.wake_beside(rows.tile(), 3 + side, level, setup)?;
                self.wake_beside(rows.tile(), rows.beyond() + side, beyond, setup)?;
            }
        }
        Ok(())
    }

    /// Wakes some rows of the tile in a direction, which is made if need be.
    #[inline(always)]
    fn wake_beside(&mut self, tile: usize, direction: usize, rows: u64, setup: &Setup) -> Result<()> {
        let other = match self.list[tile].around[direction] {
            _ if rows == 0 => return Ok(()),
            ABSENT if let Some(place) = beside(&setup.space, self.sites[tile].place, direction) => {
                self.obtain(place, setup)?
            }
            ABSENT => return Ok(()),
            other => other,
        };
        self.wake(other, rows);
        Ok(())
    }

    /// Lists as `unfinished` the strips that wake a tile that is not queued, does not exist or is at a corner.
    #[inline(always)]
    fn wake_queued<W: Word>(
        &mut self,
        vectors: &[[Rows; LANES]],
        distance: u32,
        woken: &mut Woken,
        unfinished: &mut Vec<Rows>,
    ) {
        let (list, mut spreading) = (&mut self.list[..], 0u64);
        for (first, vector) in (0..GROUP).step_by(LANES).zip(vectors) {
            spreading |= woken.fill::<W>(first, vector, distance) << first;
            one_at_a_time();
            for (rows, own) in vector.iter().zip(&woken.level[1][first..][..LANES]) {
                list[rows.tile()].awake |= own;
            }
        }
        let Woken { level: [west, _, east], beyond, corners } = woken;
        while spreading != 0 {
            let place = spreading.trailing_zeros() as usize;
            let (rows, mut missed) = (vectors.as_flattened()[place], corners[place]);
            let Tile { around, .. } = &list[rows.tile()];
            let tiles = [around[3], around[5], around[rows.beyond() + 1]];
            for (tile, rows) in tiles.into_iter().zip([west[place], east[place], beyond[place]]) {
                let tile = &mut list[tile as usize];
                tile.awake |= rows;
                missed |= tile.unqueued & rows;
            }
            if missed != 0 {
                unfinished.push(rows);
            }
            spreading &= spreading - 1;
        }
    }
}

impl Woken {
    /// Takes the strips from the place `first` on, and gives a bit for each that wakes rows outside its own tile.
    #[inline(always)]
    fn fill<W: Word>(&mut self, first: usize, vector: &[Rows; LANES], distance: u32) -> u64 {
        let (mut outside, mut spreading) = ([0; LANES], 0);
        for (lane, rows) in vector.iter().enumerate() {
            let ([west, west_corner], [own, beyond], [east, east_corner]) =
                (rows.near(0, distance), rows.near(1, distance), rows.near(2, distance));
            let place = first + lane;
            (self.level[0][place], self.level[1][place], self.level[2][place]) = (west, own, east);
            (self.beyond[place], self.corners[place]) = (beyond, west_corner | east_corner);
            outside[lane] = west | east | beyond;
        }
        for lane in (0..LANES / W::LANES).map(|word| word * W::LANES) {
            spreading |= W::load(&outside[lane..]).nonzero_lanes() << lane;
        }
        spreading
    }
}
