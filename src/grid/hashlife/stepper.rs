//! Steps squares of four leaves with the rule's kernel, to find the leaf at their centre.
//!
//! No square needs a halo. Whatever lies beside it spoils one more ring of cells at each step, and the steps end
//! before that reaches the centre. So squares can be packed edge to edge and share each call to the kernel.

use super::index::Id;
use super::leaves::{Draft, Leaves, Row, Shape, WIDEST, collect, spread};
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::grid::Setup;
use crate::kernel::{Block, Context, Layout, Scratch};
use crate::limits::Steps;
use crate::random::Key;
use crate::space::{Pos, State};

/// The most squares stepped at once.
pub const BATCH: usize = 16;
/// The processor cycles of a call to the kernel: besides its words, and for each cycle that a word takes.
const CALL_CYCLES: [u64; 2] = [60, 16];
/// The side of the leaves of a kernel that is not cheap.
const NARROW: usize = WIDEST / 2;
/// The bytes of a square of those, and room for the kernel to overrun it.
const SQUARE_BYTES: usize = 4 * NARROW * NARROW + 2 * 64;

/// When to start, and how many steps to take: at most half the side of a leaf.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub start: Steps,
    pub steps: usize,
}

pub struct Stepper {
    blocks: [Block; 2],
    bytes: Box<[[State; SQUARE_BYTES]; 2]>,
    drafts: Box<[Draft; BATCH]>,
    scratch: Scratch,
    /// The cycles that the kernel takes for a word.
    cost: u64,
}

impl Stepper {
    pub fn new(shape: Shape, cost: u64) -> Result<Self> {
        let side = 2 * shape.side();
        let layout = Layout::new([64, BATCH.div_ceil(64 / side) * side, 1], [1, 1, 0], shape.planes);
        let block = Block::new(layout.ok_or_else(|| error!("engine-too-big"))?);
        let (bytes, drafts) = (Box::new([[0; _]; 2]), Box::new([[0; _]; _]));
        Ok(Self { blocks: [block.clone(), block], bytes, drafts, scratch: Scratch::default(), cost })
    }

    /// Fills `centres` with the leaf that each of `squares` leads to, and returns about how many cycles it took.
    pub fn step(
        &mut self,
        setup: &Setup,
        leaves: &mut Leaves,
        squares: &[[Id; 4]],
        stretch: Stretch,
        centres: &mut [Id],
    ) -> Result<u64, RunError> {
        let effort = if leaves.shape.side() == WIDEST {
            self.step_bits::<WIDEST>(setup, leaves, squares, stretch)?
        } else if setup.kernel(0).takes_bytes() && setup.kernel(1).takes_bytes() {
            let mut effort = 0;
            for (number, &square) in squares.iter().enumerate() {
                setup.limits.interrupt.check()?;
                effort += self.step_bytes(setup, leaves, (number, square), stretch);
            }
            effort
        } else {
            self.step_bits::<NARROW>(setup, leaves, squares, stretch)?
        };
        leaves.intern_all(&self.drafts[..squares.len()], centres);
        Ok(effort)
    }

    /// Lays the squares side by side across a word, and then in further bands below. Leaves their centres in `self.drafts`.
    fn step_bits<const SIDE: usize>(
        &mut self,
        setup: &Setup,
        leaves: &Leaves,
        squares: &[[Id; 4]],
        Stretch { start, steps }: Stretch,
    ) -> Result<u64, RunError> {
        let [mut now, mut next] = self.blocks.each_mut();
        let (layout, abreast) = (*now.layout(), 32 / SIDE);
        // The top row is never computed, so it goes in the halo.
        let place = |number: usize, plane: usize| {
            let top = plane * layout.plane_stride + layout.index(0, -1, 0) + number / abreast * 2 * SIDE;
            (top, number % abreast * 2 * SIDE)
        };
        for (number, square) in squares.iter().enumerate() {
            for plane in 0..layout.planes {
                let (top, left) = place(number, plane);
                let kept = if left == 0 { 0 } else { !0 };
                for (half, words) in now.words_mut()[top..][..2 * SIDE].chunks_exact_mut(SIDE).enumerate() {
                    let west = &leaves.get(square[2 * half])[plane * SIDE..][..SIDE];
                    let east = &leaves.get(square[2 * half + 1])[plane * SIDE..][..SIDE];
                    for y in 0..SIDE {
                        words[y] =
                            words[y] & kept | (u64::from(west[y]) | u64::from(east[y]) << SIDE) << left;
                    }
                }
            }
        }
        let context = Context { key: Key::new(0), corner: Pos::ORIGIN, limits: &setup.limits };
        let (last_row, mut effort) = (squares.len().div_ceil(abreast) * 2 * SIDE - SIDE / 2 - 1, 0);
        for step in 0..steps {
            let (kernel, rows) = (setup.kernel(start + step as Steps), last_row + steps - 1 - step);
            now.set_size([1, rows, 1]);
            next.set_size([1, rows, 1]);
            kernel.step(now, &mut next.whole(), context, &mut self.scratch)?;
            std::mem::swap(&mut now, &mut next);
            effort += CALL_CYCLES[0] + self.cost * (CALL_CYCLES[1] + rows as u64);
        }
        for (number, draft) in self.drafts[..squares.len()].iter_mut().enumerate() {
            for plane in 0..layout.planes {
                let (top, left) = place(number, plane);
                let words = &now.words()[top + SIDE / 2..][..SIDE];
                for (row, word) in draft[plane * SIDE..][..SIDE].iter_mut().zip(words) {
                    *row = (word >> (left + SIDE / 2)) as Row & Row::MAX >> (WIDEST - SIDE);
                }
            }
        }
        Ok(effort)
    }

    /// Leaves the centre in the draft of that `number`. Each step moves the cells one up and one to the left.
    fn step_bytes(
        &mut self,
        setup: &Setup,
        leaves: &Leaves,
        (number, square): (usize, [Id; 4]),
        stretch: Stretch,
    ) -> u64 {
        let ([mut now, mut next], Stretch { start, steps }) = (self.bytes.each_mut(), stretch);
        let (side, width, first) = (NARROW, 2 * NARROW, NARROW / 2 - steps);
        let mut rows = [[0u64; 2]; 2 * NARROW];
        for (quarter, id) in square.into_iter().enumerate().filter(|&(_, id)| id != 0) {
            for (plane, bits) in leaves.get(id).as_chunks::<NARROW>().0.iter().enumerate() {
                for y in 0..NARROW {
                    rows[quarter / 2 * NARROW + y][quarter % 2] |= spread(bits[y] as u8) << plane;
                }
            }
        }
        for (bytes, row) in now.as_chunks_mut().0.iter_mut().zip(rows[first..].as_flattened()) {
            *bytes = row.to_le_bytes();
        }
        let mut effort = 0;
        for step in 0..steps {
            let kernel = setup.kernel(start + step as Steps);
            let length = ((side + 2 * (steps - 1 - step)) * width).next_multiple_of(64);
            kernel.step_bytes(&now[..], width, &mut next[..length], &mut self.scratch);
            std::mem::swap(&mut now, &mut next);
            effort += CALL_CYCLES[0] + self.cost * length as u64 / 64;
        }
        for y in 0..side {
            let states = u64::from_le(bytemuck::pod_read_unaligned(&now[y * width + first..][..NARROW]));
            (0..leaves.shape.planes)
                .for_each(|plane| self.drafts[number][plane * side + y] = collect(states >> plane));
        }
        effort
    }
}
