//! What is worked out for a whole batch of register code before any agent has its turn, in loops with no branch to guess.

use super::code::{Code, Instruction};
use super::registers::{Progress, Registers, cell_at, draw_direction};
use crate::agents::Herd;
use crate::ir::{Binary, Strides};
use crate::prefetch::prefetch;
use crate::random::{Draws, Key};
use crate::state::WorldState;

/// The most agents in a batch.
pub const BATCH: usize = 64;
/// Each agent takes two or three lines of the cache, and the processor waits for a few dozen at a time.
const FETCHED_AT_ONCE: usize = 12;

/// Each mask has a bit for each turn.
pub struct Batch {
    /// The first `len` are in use. Loops that are not vectors stop there.
    pub slots: [u32; BATCH],
    pub len: usize,
    pub draws: [Draws; BATCH],
    /// Where each agent starts from, or where the opening `move random` leads if it has `moved`.
    at: [[i32; BATCH]; 3],
    cells: [usize; BATCH],
    moved: u64,
    /// The turns that are still to be run.
    pub waiting: u64,
    /// Those that need not be, since they would end at the code's first test.
    pub sifted: u64,
    /// Those that were not taken, or that ended early.
    pub ended: u64,
}

/// In a large herd, the agents of the next batch who have yet to be fetched from memory. They are asked for between the stages of
/// this batch, since the processor cannot wait for them all at once.
pub struct Coming<'a>(pub &'a [u32]);

impl Coming<'_> {
    #[inline(always)]
    pub fn fetch_some(&mut self, herd: &Herd) {
        if !self.0.is_empty() {
            self.fetch(FETCHED_AT_ONCE, herd);
        }
    }

    #[inline(always)]
    pub fn fetch(&mut self, most: usize, herd: &Herd) {
        let some;
        (some, self.0) = self.0.split_at(most.min(self.0.len()));
        some.iter().for_each(|&slot| herd.prefetch(slot as usize));
    }
}

/// A bit for each turn of a whole batch, by vector instructions.
#[inline(always)]
pub fn those(mut test: impl FnMut(usize) -> bool) -> u64 {
    let mut bits = 0;
    for turn in 0..BATCH {
        bits |= u64::from(test(turn)) << turn;
    }
    bits
}

/// The first instruction of a turn, after any opening move.
#[inline(always)]
pub fn first_test(instructions: &[Instruction]) -> Option<&Instruction> {
    instructions.get(usize::from(opens_with_a_move(instructions)))
}

#[inline(always)]
pub fn opens_with_a_move(instructions: &[Instruction]) -> bool {
    matches!(instructions, [Instruction::MoveRandom, ..])
}

impl Batch {
    pub const BLANK: Self = Self {
        slots: [0; BATCH],
        len: 0,
        draws: [Draws::UNKEYED; BATCH],
        at: [[0; BATCH]; 3],
        cells: [0; BATCH],
        moved: 0,
        waiting: 0,
        sifted: 0,
        ended: 0,
    };

    /// Takes the turns of `slots`, of which there are some, and works out what no other agent can change: each one's random
    /// numbers, and if the code opens with a `move random` that nobody has to hear of, where that leads.
    #[inline(always)]
    pub fn plan(
        &mut self,
        (slots, coming): (&[u32], &mut Coming),
        herd: &Herd,
        strides: &Strides,
        key: Key,
        moves: bool,
    ) {
        self.len = slots.len();
        let ([xs, ys, zs], mut ids, mut are_dead) = (&mut self.at, [0; BATCH], [false; BATCH]);
        for (turn, &slot) in (0..BATCH).zip(slots) {
            let body = &herd.bodies[slot as usize];
            self.slots[turn] = slot;
            ([xs[turn], ys[turn], zs[turn]], ids[turn], are_dead[turn]) =
                (body.at, body.id, !body.is_alive());
        }
        self.draws.iter_mut().zip(ids).for_each(|(draws, id)| *draws = key.with(id).draws());
        coming.fetch_some(herd);
        (self.ended, self.moved, self.sifted) = (those(|turn| are_dead[turn]), 0, 0);
        self.waiting = !self.ended & !0 >> (BATCH - slots.len());
        if moves && !strides.offsets.is_empty() {
            self.stride(strides, || coming.fetch_some(herd));
        }
        let [xs, ys, zs] = &self.at;
        for turn in 0..BATCH {
            self.cells[turn] = cell_at([xs[turn], ys[turn], zs[turn]], strides.size);
        }
        coming.fetch_some(herd);
    }

    /// A move that meets an edge, or whose draw is doubtful, is left for its turn.
    #[inline(always)]
    fn stride(&mut self, strides: &Strides, mut between_stages: impl FnMut()) {
        let (mut directions, [mut across, mut down, mut deep]) = ([0; BATCH], [[0; BATCH]; 3]);
        directions
            .iter_mut()
            .zip(&self.draws)
            .for_each(|(direction, draws)| *direction = draw_direction(draws, strides));
        let last = strides.offsets.len() - 1;
        for turn in 0..self.len.min(BATCH) {
            [across[turn], down[turn], deep[turn]] = strides.offsets[last.min(directions[turn] as usize)];
        }
        between_stages();
        let ([xs, ys, zs], [width, height, depth], mut has_moved) =
            (&mut self.at, strides.size, [false; BATCH]);
        for turn in 0..BATCH {
            let (x, y, z) = (
                xs[turn].wrapping_add(across[turn]),
                ys[turn].wrapping_add(down[turn]),
                zs[turn].wrapping_add(deep[turn]),
            );
            let moves = (directions[turn] != u32::MAX)
                & ((x as u32) < width)
                & ((y as u32) < height)
                & ((z as u32) < depth);
            xs[turn] = if moves { x } else { xs[turn] };
            ys[turn] = if moves { y } else { ys[turn] };
            zs[turn] = if moves { z } else { zs[turn] };
            has_moved[turn] = moves;
        }
        self.moved = those(|turn| has_moved[turn]);
        self.pass_a_draw(self.moved);
    }

    #[inline(always)]
    pub fn pass_a_draw(&mut self, turns: u64) {
        self.draws.iter_mut().zip(0..).for_each(|(draws, turn)| draws.skip(turns >> turn & 1));
    }

    /// For a kind whose agents cannot see each other. The turns that would end at the first test are sifted out, and
    /// make their opening move now. `instructions` are those of a turn.
    #[inline(always)]
    pub fn sift(
        &mut self,
        state: &mut WorldState,
        kind: usize,
        instructions: &[Instruction],
        registers: &Registers,
        coming: &mut Coming,
    ) {
        let (at_test, mut goes_on) =
            (if opens_with_a_move(instructions) { self.moved } else { !0 }, [false; BATCH]);
        let ends_at = |or_else| usize::from(or_else) >= instructions.len();
        match first_test(instructions) {
            None => {}
            Some(&Instruction::CompareField { field, b, holds, or_else }) if ends_at(or_else) => {
                let (values, mut found) = (&state.layers.fields[usize::from(field)].values[..], [0.0; BATCH]);
                if state.layers.herds[kind].is_large() {
                    self.cells.iter().for_each(|&cell| prefetch(values, cell));
                }
                found
                    .iter_mut()
                    .zip(&self.cells[..self.len])
                    .for_each(|(found, &cell)| *found = values[cell]);
                goes_on
                    .iter_mut()
                    .zip(found)
                    .for_each(|(goes_on, found)| *goes_on = Binary::holds_in(holds, found, registers[b]));
            }
            Some(&Instruction::Eat { kind, or_else, .. })
                if ends_at(or_else)
                    && let Some(prey) = state.indexes[usize::from(kind)].built() =>
            {
                goes_on
                    .iter_mut()
                    .zip(&self.cells[..self.len])
                    .for_each(|(goes_on, &cell)| *goes_on = !prey.is_known_empty(cell));
            }
            Some(_) => return,
        }
        self.sifted = self.waiting & at_test & !those(|turn| goes_on[turn]);
        coming.fetch_some(&state.layers.herds[kind]);
        let (bodies, [xs, ys, zs], mut moving) =
            (&mut state.layers.herds[kind].bodies[..], &self.at, self.sifted & self.moved);
        while moving != 0 {
            let turn = moving.trailing_zeros() as usize % BATCH;
            bodies[self.slots[turn] as usize].at = [xs[turn], ys[turn], zs[turn]];
            moving &= moving - 1;
        }
        self.waiting &= !self.sifted;
    }

    /// To call when a turn may have changed the outcome of the first test for those after it. Gives those that must wait again.
    #[inline(always)]
    pub fn unsift_after(&mut self, turn: usize) -> u64 {
        let later = self.sifted & !0 << turn;
        self.sifted &= !later;
        later
    }

    /// Drops the opening moves of the turns after `turn`, since an index now has to hear of them.
    pub fn unplan_after(&mut self, turn: usize, herd: &Herd, strides: &Strides, key: Key) {
        for later in (turn + 1..BATCH).filter(|later| self.waiting >> later & 1 == 1) {
            let body = &herd.bodies[self.slots[later] as usize];
            [self.at[0][later], self.at[1][later], self.at[2][later]] = body.at;
            (self.cells[later], self.draws[later]) =
                (cell_at(body.at, strides.size), key.with(body.id).draws());
        }
        self.moved = 0;
    }

    #[inline(always)]
    pub fn start_of(&self, turn: usize) -> Progress {
        let (turn, [xs, ys, zs]) = (turn % BATCH, &self.at);
        Progress {
            next: (self.moved >> turn & 1) as u32,
            at: [xs[turn], ys[turn], zs[turn]],
            cell: self.cells[turn],
        }
    }

    /// In a large herd, asks for what the waiting turns will read, so that they do not each wait for memory.
    pub fn prefetch(&self, state: &WorldState, code: &Code) {
        let waiting = std::iter::successors(Some(self.waiting), |&left| Some(left & left.wrapping_sub(1)));
        let cells =
            waiting.take_while(|&left| left != 0).map(|left| self.cells[left.trailing_zeros() as usize]);
        for &field in &code.fields {
            cells.clone().for_each(|cell| prefetch(&state.layers.fields[field].values, cell));
        }
        for &prey in &code.prey {
            state.indexes[prey]
                .built()
                .inspect(|index| index.prefetch(cells.clone(), &state.layers.herds[prey]));
        }
    }
}
