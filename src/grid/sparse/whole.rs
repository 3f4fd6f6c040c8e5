//! Steps a box of one tile: the way for any rule, in any number of dimensions, at any edge.

use super::Sparse;
use super::share::View;
use super::tiles::{Place, widened};
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::grid::packed::{Ranges, clip, low_bits, visit_outside};
use crate::kernel::{Block, Context, Scratch};
use crate::space::{Edges, Pos};

#[inline(always)]
fn each([xs, ys, zs]: Ranges) -> impl Iterator<Item = [i64; 3]> {
    let first =
        (!xs.is_empty() && !ys.is_empty() && !zs.is_empty()).then_some([xs.start, ys.start, zs.start]);
    std::iter::successors(first, move |&[x, y, z]| match [x + 1 < xs.end, y + 1 < ys.end, z + 1 < zs.end] {
        [_, true, _] => Some([x, y + 1, z]),
        [_, _, true] => Some([x, ys.start, z + 1]),
        [is_more, ..] => is_more.then_some([x + 1, ys.start, zs.start]),
    })
}

/// Writes the next state of some `words` of a tile over `next`, and gives the box of the cells that must wake
/// others.
pub fn step(
    view: &View,
    (tile, words): (u32, &Ranges),
    next: &mut [u64],
    [from, to]: &mut [Block; 2],
    scratch: &mut Scratch,
) -> Result<Option<Ranges>, RunError> {
    let place = view.sites[tile as usize].place;
    let size = words.each_ref().map(|range| (range.end - range.start) as usize);
    from.set_size(size);
    to.set_size(size);
    let (shape, layout, space) = (view.shape, *from.layout(), &view.setup.space);
    let (cells, first) = (shape.cells_of(place, words), words.each_ref().map(|range| range.start));
    let corner = Pos::from(cells.each_ref().map(|range| range.start));
    gather(view, (tile, place), words, from);
    if space.edges != Edges::Walled {
        let reach = view.setup.reach();
        visit_outside(space, &clip(space, &widened(cells.clone(), reach), reach), |pos| {
            let Pos { x, y, z } = pos - corner;
            from.set(x, y, z, space.locate(pos).map_or(0, |pos| view.get(pos)));
        });
    }
    view.kernel.step(from, &mut to.whole(), Context { corner, ..view.context }, scratch)?;

    let [width, rows, layers] = clip(space, &cells, [0; 3]).map(|range| range.end - range.start);
    let now = &view.now[shape.start(tile)..];
    let (mut min, mut max, by_chance) = ([i64::MAX; 3], [i64::MIN; 3], view.setup.rule.has_chance());
    for [column, _, z] in each([0..(width + 63) / 64, 0..1, 0..layers]) {
        let mask = low_bits(width - 64 * column);
        for (plane, words) in to.planes().enumerate() {
            let start = plane * shape.plane_length()
                + shape.index_within([first[0] + column, first[1], first[2] + z]);
            let new = &words[layout.index(column, 0, z)..][..rows.max(0) as usize];
            let (old, now) = (&mut next[start..][..new.len()], &now[start..][..new.len()]);
            let (any, first, last) = view.setup.isa.vectorise(
                #[inline(always)]
                || overwrite(old, now, (new, mask), by_chance),
            );
            if let Some(top) = any.checked_ilog2() {
                min = [
                    min[0].min(64 * column + i64::from(any.trailing_zeros())),
                    min[1].min(first),
                    min[2].min(z),
                ];
                max = [max[0].max(64 * column + i64::from(top)), max[1].max(last), max[2].max(z)];
            }
        }
    }
    let corner = corner.axes();
    Ok((min[0] <= max[0])
        .then(|| std::array::from_fn(|axis| corner[axis] + min[axis]..corner[axis] + max[axis] + 1)))
}

/// Writes the cells of `new` that are under `mask` over `old`. Gives the bits of those that must wake others, and their first and
/// last rows.
#[inline(always)]
fn overwrite(old: &mut [u64], now: &[u64], (new, mask): (&[u64], u64), by_chance: bool) -> (u64, i64, i64) {
    let (mut any, mut first, mut last) = (0, i64::MAX, 0);
    for (((new, old), now), y) in new.iter().zip(old).zip(now).zip(0..) {
        // Under chance nothing repeats for certain but empty space.
        let restless = if by_chance { new & mask | now } else { new & mask ^ *old };
        let [top, bottom] = if restless == 0 { [i64::MAX, 0] } else { [y; 2] };
        (*old, any, first, last) = (new & mask, any | restless, first.min(top), last.max(bottom));
    }
    (any, first, last)
}

/// Copies some `words` of a tile, and their halo, into `block`.
fn gather(view: &View, (own, place): (u32, Place), words: &Ranges, block: &mut Block) {
    let (shape, layout) = (view.shape, *block.layout());
    let (size, seen) = (shape.size(), widened(words.clone(), layout.halo));
    let reached = |axis: usize| -i64::from(seen[axis].start < 0)..1 + i64::from(seen[axis].end > size[axis]);
    for direction in each(std::array::from_fn(reached)) {
        let beside = || view.find(std::array::from_fn(|axis| place[axis] + direction[axis]));
        let tile = &view.now[shape.start(if direction == [0; 3] { own } else { beside() })..];
        let [columns, rows, layers] = std::array::from_fn(|axis| {
            let start = direction[axis] * size[axis];
            seen[axis].start.max(start)..seen[axis].end.min(start + size[axis])
        });
        let length = (rows.end - rows.start) as usize;
        for (plane, tile) in block.planes_mut().zip(tile.chunks(shape.plane_length())) {
            for column in columns.clone() {
                for z in layers.clone() {
                    let to = layout.index(
                        column - words[0].start,
                        rows.start - words[1].start,
                        z - words[2].start,
                    );
                    let from = shape.index_within([column, rows.start, z]);
                    match length {
                        1 => plane[to] = tile[from],
                        _ => plane[to..][..length].copy_from_slice(&tile[from..][..length]),
                    }
                }
            }
        }
    }
}

impl Sparse {
    /// Wakes every tile that has a neighbour among `cells`.
    pub(super) fn wake_around(&mut self, cells: Ranges) -> Result<()> {
        let (space, shape) = (self.setup.space, self.tiles.shape);
        let near = widened(cells, self.setup.reach());
        let place = |[x, y, z]: [i64; 3]| shape.place([x >> 6, y, z]);
        let inside = clip(&space, &near, [0; 3]);
        let first = place(inside.each_ref().map(|range| range.start));
        let last = place(inside.each_ref().map(|range| range.end - 1));
        let mut across_edges = Vec::new();
        if space.edges != Edges::Walled && inside != near {
            // However the edges are joined, a cell is a neighbour of each of its neighbours.
            visit_outside(&space, &near, |pos| {
                let place = space.locate(pos).map(|pos| place(pos.axes()));
                across_edges.extend(place.filter(|place| !across_edges.contains(place)));
            });
        }
        let touched = each(std::array::from_fn(|axis| first[axis]..last[axis] + 1));
        let touched = touched.map(|place| (place, shape.awake_for(place, &inside)));
        for (place, awake) in touched.chain(across_edges.into_iter().map(|place| (place, !0))) {
            let number = self.tiles.obtain(place, &self.setup)?;
            self.tiles.wake(number, awake);
        }
        Ok(())
    }
}
