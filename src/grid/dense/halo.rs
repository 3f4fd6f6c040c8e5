//! Fills the halo of a whole world with what lies past its edges.

use crate::grid::packed::{low_bits, visit_outside};
use crate::kernel::Block;
use crate::space::{Edges, Space};

/// Fills the halo of `block`, which holds all of `space`, as far as `reach`.
pub fn fill(block: &mut Block, space: &Space, reach: [usize; 3]) {
    let size = space.size.map(|side| side.map_or(0, i64::from));
    match space.edges {
        Edges::Walled => {
            fill_columns(block, false);
            clear_past(block, size[0]);
        }
        Edges::Torus => {
            fill_columns(block, true);
            wrap_sides(block, size[0], reach[0] as i64);
        }
        _ => {
            let ranges = std::array::from_fn(|axis| -(reach[axis] as i64)..size[axis] + reach[axis] as i64);
            visit_outside(space, &ranges, |pos| {
                let state = space.locate(pos).map_or(0, |from| block.get(from.x, from.y, from.z));
                block.set(pos.x, pos.y, pos.z, state);
            });
        }
    }
}

/// Fills the halo rows and layers of each column, from the other side or with zeros.
pub fn fill_columns(block: &mut Block, wrap: bool) {
    let layout = *block.layout();
    let ([columns, rows, layers], [_, above, before]) = (layout.size, layout.halo);
    if above == 0 {
        return;
    }
    let stride = layout.layer_stride;
    for plane in block.planes_mut() {
        for column in plane[layout.span(0..columns as i64)].chunks_exact_mut(layout.column_stride) {
            // Outward one at a time, so that a side shorter than the reach wraps more than once.
            for layer in column[before * stride..][..layers * stride].chunks_exact_mut(stride) {
                for row in 0..above {
                    layer[above - 1 - row] = if wrap { layer[above - 1 - row + rows] } else { 0 };
                    layer[above + rows + row] = if wrap { layer[above + row] } else { 0 };
                }
            }
            for layer in 0..before {
                let (front, back) = (before - 1 - layer, before + layers + layer);
                for (from, to) in [(front + layers, front), (back - layers, back)] {
                    if wrap {
                        column.copy_within(from * stride..(from + 1) * stride, to * stride);
                    } else {
                        column[to * stride..][..stride].fill(0);
                    }
                }
            }
        }
    }
}

/// Clears the bits of the last column that are past a wall. Nothing ever writes the halo columns.
pub fn clear_past(block: &mut Block, width: i64) {
    if width % 64 != 0 {
        let (last, mask) = (block.layout().span(width / 64..width / 64 + 1), low_bits(width % 64));
        block.planes_mut().for_each(|plane| plane[last.clone()].iter_mut().for_each(|word| *word &= mask));
    }
}

/// Fills `reach` cells west and east of the world from its other side, a strip of bits at a time.
pub fn wrap_sides(block: &mut Block, width: i64, reach: i64) {
    let layout = *block.layout();
    for side in [-reach..0, width..width + reach] {
        let mut to = side.start;
        while to < side.end {
            let from = to.rem_euclid(width);
            let length = (side.end - to).min(width - from).min(64 - (from & 63)).min(64 - (to & 63));
            let mask = low_bits(length) << (to & 63);
            let merge = |old: u64, source: u64| old & !mask | source >> (from & 63) << (to & 63) & mask;
            let [source, target] = [from, to].map(|x| layout.span(x >> 6..(x >> 6) + 1));
            for plane in block.planes_mut() {
                match plane.get_disjoint_mut([source.clone(), target.clone()]) {
                    Ok([source, target]) => {
                        target.iter_mut().zip(source).for_each(|(to, from)| *to = merge(*to, *from))
                    }
                    Err(_) => plane[target.clone()].iter_mut().for_each(|word| *word = merge(*word, *word)),
                }
            }
            to += length;
        }
    }
}
