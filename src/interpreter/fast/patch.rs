//! A copy of a window's cells with a margin, in which each neighbour is a fixed distance away.

use std::ops::Range;

use crate::kernel::Isa;
use crate::space::{Edges, Pos, Space, State, StateSet, Window};
use crate::state::WorldState;

/// The most cells in a patch, and about how many in one band of a bounded world.
const LARGEST_PATCH: usize = 1 << 24;
const BAND: usize = if cfg!(test) { 200 } else { 1 << 14 };
/// Counts are added up in bytes, so many neighbours at a time.
pub const TERMS: usize = u8::MAX as usize;

/// Cells that are side by side in one row, and their places in a run.
pub struct Segment {
    pub start: Pos,
    pub lanes: Range<usize>,
}

impl Segment {
    /// Those of `length` cells of `window`, from the one at `first` in its array.
    pub fn all(window: Window, first: usize, length: usize) -> impl Iterator<Item = Self> {
        let segment = move |done: usize| {
            let (start, room) =
                (window.position(first + done), window.size[0] - (first + done) % window.size[0]);
            Self { start, lanes: done..length.min(done + room) }
        };
        std::iter::successors(Some(segment(0)), move |last| {
            (last.lanes.end < length).then(|| segment(last.lanes.end))
        })
    }

    /// Its parts that each lie in one word of the world's cells.
    #[inline(always)]
    pub fn words(&self) -> impl Iterator<Item = Self> {
        let (mut start, mut left) = (self.start, self.lanes.clone());
        std::iter::from_fn(move || {
            let length = left.len().min(64 - (start.x & 63) as usize);
            let word = Self { start, lanes: left.start..left.start + length };
            (start.x, left.start) = (start.x + length as i64, word.lanes.end);
            (length > 0).then_some(word)
        })
    }

    /// A bit for each cell of one of those.
    #[inline(always)]
    pub fn mask(&self) -> u64 {
        !0 >> (64 - self.lanes.len())
    }
}

/// Cuts `window` into windows of whole rows, or of part of one, in the order of its array.
pub fn bands(window: Window) -> impl Iterator<Item = Window> {
    let [width, height, depth] = window.size;
    let (across, down) = (width.clamp(1, BAND), (BAND / width.max(1)).max(1));
    let rows = (0..depth).flat_map(move |z| (0..height).step_by(down).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| {
        (0..width).step_by(across).map(move |x| Window {
            corner: window.corner + Pos::new(x as i64, y as i64, z as i64),
            size: [across.min(width - x), down.min(height - y), 1],
        })
    })
}

/// Whether the rows of `window` go round a torus, so that a `margin` at either end can be copied from the other.
pub fn rows_hold_their_margins(space: &Space, window: Window, margin: usize) -> bool {
    space.edges == Edges::Torus
        && space.size[0].is_some_and(|width| (margin..=window.size[0]).contains(&(width as usize)))
}

pub struct Patch {
    frame: Window,
    /// They go on for a word, so that any row can be read in whole words.
    cells: Vec<State>,
    /// For each set that has been counted, 1 for the cells in it and else 0.
    members: Vec<(StateSet, Vec<u8>)>,
}

impl Patch {
    /// `None` if the neighbourhood is so large that the copy would be too.
    pub fn read(state: &WorldState, window: Window) -> Option<Self> {
        let geometry = &state.program.geometry;
        let (space, radius) = (geometry.space, (geometry.neighbourhood.radius as usize).max(1));
        let margin: [usize; 3] = std::array::from_fn(|axis| if axis < space.dimensions { radius } else { 0 });
        let frame = Window {
            corner: window.corner - Pos::from(margin.map(|side| side as i64)),
            size: std::array::from_fn(|axis| window.size[axis] + 2 * margin[axis]),
        };
        let volume = Some(frame.volume()).filter(|&volume| volume <= LARGEST_PATCH)?;
        let mut cells = vec![0; volume + 64];
        state.grid.read(frame, &mut cells[..volume]);
        let is_round = rows_hold_their_margins(&space, window, radius);
        if space.edges != Edges::Walled {
            for (start, row) in frame.rows().zip(cells.chunks_mut(frame.size[0])) {
                let first = Pos { x: window.corner.x, ..start };
                if let Some(wrapped) = space.locate(first).filter(|_| is_round) {
                    let (width, middle) = (window.size[0], radius..row.len() - radius);
                    if wrapped != first {
                        state
                            .grid
                            .read(Window { corner: wrapped, size: [width, 1, 1] }, &mut row[middle.clone()]);
                    }
                    for x in 0..radius {
                        (row[x], row[middle.end + x]) = (row[width + x], row[radius + x]);
                    }
                    continue;
                }
                let is_inside = space.contains(first);
                let middle = if is_inside { radius..row.len() - radius } else { 0..0 };
                for x in (0..middle.start).chain(middle.end..row.len()) {
                    row[x] = state.cell(start + Pos::new(x as i64, 0, 0));
                }
            }
        }
        Some(Self { frame, cells, members: Vec::new() })
    }

    #[inline]
    fn index(&self, pos: Pos) -> usize {
        let (Pos { x, y, z }, [width, height, _]) = (pos - self.frame.corner, self.frame.size);
        (z as usize * height + y as usize) * width + x as usize
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> State {
        self.cells[self.index(pos)]
    }

    pub fn row(&self, segment: &Segment) -> &[State] {
        &self.cells[self.index(segment.start)..][..segment.lanes.len()]
    }

    /// 64 cells from `start` eastward. Past the end of a row, they are any others.
    #[inline(always)]
    pub fn word(&self, start: Pos) -> &[State; 64] {
        self.cells[self.index(start)..].first_chunk().expect("the cells go on for a word")
    }

    /// Appends, for each cell of `segments`, how many of those at up to [`TERMS`] `offsets` from it are in `states`.
    pub fn count(
        &mut self,
        states: StateSet,
        offsets: &[Pos],
        segments: &[Segment],
        isa: Isa,
        counts: &mut Vec<u8>,
    ) {
        let known = self.members.iter().position(|(known, _)| *known == states).unwrap_or_else(|| {
            let members = match states.iter().take(2).collect::<Vec<_>>()[..] {
                [only] => self.cells.iter().map(|&state| u8::from(state == only)).collect(),
                _ => self.cells.iter().map(|&state| u8::from(states.contains(state))).collect(),
            };
            self.members.push((states, members));
            self.members.len() - 1
        });
        let members = &self.members[known].1[..];
        let centre = self.index(segments[0].start);
        let distances: Vec<_> = offsets
            .iter()
            .map(|&offset| self.index(segments[0].start + offset).wrapping_sub(centre))
            .collect();
        isa.vectorise(
            #[inline(always)]
            || {
                for Segment { start, lanes } in segments {
                    let (first, end) = (self.index(*start), counts.len() + lanes.len());
                    for done in (0..lanes.len()).step_by(64) {
                        let (cell, mut sums) = (first + done, [0u8; 64]);
                        for &distance in &distances {
                            let members = &members[cell.wrapping_add(distance)..][..64];
                            sums.iter_mut()
                                .zip(members)
                                .for_each(|(sum, &member)| *sum = sum.wrapping_add(member));
                        }
                        counts.extend_from_slice(&sums);
                    }
                    counts.truncate(end);
                }
            },
        );
    }
}
