//! Steps strips of 64 x 8 cells that lie scattered in memory, under a 2D rule of radius 1 that does not heed position.
//!
//! Generated code steps each where it lies. For any other kernel they are copied, each with the row above and the row below,
//! into one tall block. All strips are of one height, which leaves the processor no loop whose length it would have to guess.

use super::generated::Record;
use super::{Block, Context, Job, Kernel, Layout, Method, Scratch, Word};
use crate::error::RunError;

/// The rows of a strip, and those that it takes in a block.
pub const STRIP: usize = 8;
const PITCH: usize = STRIP + 2;
/// The strips in one call, which then stay in the first-level cache.
pub const MOST_STRIPS: usize = 64;
/// The words from one plane of a row to the next.
pub(super) const PLANE: usize = 64;

/// The indices of the row above a strip, of its first row, and of the row below it. Each is given for the words to the west, its
/// own and those to the east. The rest is padding, which lets vectors fill it in.
pub type Strip = [[u32; 4]; 4];

/// Where those three start, in a strip as a [`Record`].
pub(super) const ABOVE: usize = 0;
pub(super) const OWN: usize = 4;
pub(super) const BELOW: usize = 8;

/// Some strips, and the words that they index.
pub struct Strips<'a> {
    pub list: &'a [Strip],
    pub planes: usize,
    /// It goes on for [`STRIP`] words past the last row.
    pub now: &'a [u64],
    /// The words to write over, from the index `start` on.
    pub next: &'a mut [u64],
    pub start: usize,
    /// Whether `differing` must get the cells of each strip that differ from those written over.
    pub compares: bool,
    pub differing: &'a mut [[u64; STRIP]],
}

impl Kernel {
    /// Steps up to [`MOST_STRIPS`].
    #[inline(always)]
    pub fn step_strips(
        &self,
        strips: Strips,
        context: Context,
        scratch: &mut Scratch,
    ) -> Result<(), RunError> {
        let routine = self.over_strips[usize::from(strips.compares)].get_or_init(|| match &self.method {
            Method::Circuit(circuit) => circuit.over_strips(self.isa, strips.compares),
            Method::Lookup(_) | Method::Sums(_) => None,
        });
        let Some(routine) = routine else { return self.step_stacked(strips, context, scratch) };
        context.limits.interrupt.check()?;
        let Strips { list, now, next, start, differing, .. } = strips;
        routine.run(
            bytemuck::cast_slice::<_, Record>(list),
            now,
            (start, next),
            differing,
            &mut scratch.words,
        );
        Ok(())
    }

    #[inline(never)]
    fn step_stacked(&self, strips: Strips, context: Context, scratch: &mut Scratch) -> Result<(), RunError> {
        let mut blocks =
            match scratch.stacked.take().filter(|blocks| blocks[0].layout().planes == strips.planes) {
                Some(blocks) => blocks,
                None => {
                    let layout = Layout::new([64, MOST_STRIPS * PITCH, 1], [1, 1, 0], strips.planes);
                    Box::new([layout.ok_or_else(|| error!("engine-too-big"))?; 2].map(Block::new))
                }
            };
        self.isa.run(Stacked { kernel: self, strips, blocks: &mut blocks, context, scratch })?;
        scratch.stacked = Some(blocks);
        Ok(())
    }
}

struct Stacked<'a, 'b> {
    kernel: &'a Kernel,
    strips: Strips<'b>,
    blocks: &'a mut [Block; 2],
    context: Context<'a>,
    scratch: &'a mut Scratch,
}

impl Job for Stacked<'_, '_> {
    type Output = Result<(), RunError>;

    #[inline(always)]
    fn run<W: Word>(self) -> Self::Output {
        let Self { kernel, strips, blocks: [from, to], context, scratch } = self;
        let (Strips { list, now, next, start, differing, .. }, layout) = (strips, *from.layout());
        for (plane, words) in from.planes_mut().enumerate() {
            let now = &now[plane * PLANE..];
            for side in 0..3 {
                let column = words[layout.index(side as i64 - 1, 0, 0)..].as_chunks_mut::<PITCH>().0;
                for ([above, own, below, _], rows) in list.iter().zip(column) {
                    rows[0] = now[above[side] as usize];
                    rows[1..=STRIP].copy_from_slice(&now[own[side] as usize..][..STRIP]);
                    rows[STRIP + 1] = now[below[side] as usize];
                }
            }
        }
        // The kernel is quickest on whole cache lines. What it makes of the rows left over is ignored.
        from.set_size([1, (list.len() * PITCH).next_multiple_of(8), 1]);
        to.set_size(from.layout().size);
        kernel.step(from, &mut to.whole(), context, scratch)?;
        for (plane, words) in to.planes().enumerate() {
            let results = words[layout.index(0, 0, 0)..].as_chunks::<PITCH>().0;
            for ((strip, new), differing) in list.iter().zip(results).zip(&mut *differing) {
                let old = &mut next[strip[1][1] as usize - start + plane * PLANE..][..STRIP];
                for row in (0..STRIP / W::LANES).map(|vector| vector * W::LANES) {
                    let new = W::load(&new[1 + row..]);
                    let others = if plane == 0 { W::splat(0) } else { W::load(&differing[row..]) };
                    new.xor(W::load(&old[row..])).or(others).store(&mut differing[row..]);
                    new.store(&mut old[row..]);
                }
            }
        }
        Ok(())
    }
}
