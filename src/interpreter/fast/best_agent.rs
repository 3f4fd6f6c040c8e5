//! Chooses an agent within a radius, straight from the index and the herd's columns.
//!
//! Each stage is a loop of its own with few branches: the occupied cells, a word of them at a time; those who share them; and the
//! tickets. Only those who could win are looked at.

use std::hint::select_unpredictable;

use super::sieve::{Sieve, Sift};
use crate::agents::{AgentRef, CellIndex, Herd};
use crate::interpreter::machine::{Access, Interpreter};
use crate::interpreter::search::{Lottery, Search};
use crate::ir::Geometry;
use crate::lanes::{LANES, each_passing, first_passing, one_at_a_time};
use crate::random::Key;
use crate::space::{Edges, Pos, Shape, Window};

/// With more, a place might not fit its 32 bits.
const MOST_CELLS: usize = 1 << 26;

/// The agents that a search has met. Its columns only grow, and are a whole number of vectors long.
#[derive(Default)]
pub struct Meeting {
    len: usize,
    slots: Vec<u32>,
    /// In the box that is searched, whose rows are 2 to the power `shift` places apart.
    places: Vec<u32>,
    shift: u32,
    /// For the first agent of each cell, the number on that cell.
    counts: Vec<u32>,
    tickets: Vec<u64>,
}

impl Meeting {
    #[inline(always)]
    fn make_room(&mut self, agents: usize) {
        if self.slots.len() < agents {
            self.grow(agents.next_multiple_of(LANES));
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        [&mut self.slots, &mut self.places, &mut self.counts]
            .into_iter()
            .for_each(|column| column.resize(len, 0));
        self.tickets.resize(len, 0);
    }

    #[inline(always)]
    fn offset(&self, met: usize, reach: &Window) -> Pos {
        let place = self.places[met] as usize;
        let (x, row) = (place & ((1 << self.shift) - 1), place >> self.shift);
        let (y, z) = if reach.size[2] == 1 { (row, 0) } else { (row % reach.size[1], row / reach.size[1]) };
        reach.corner + Pos::new(x as i64, y as i64, z as i64)
    }

    /// Lists the first agent of each cell of a flat `reach` that crosses no edge. Four rows make one word.
    #[inline(always)]
    fn meet_in_square(
        &mut self,
        index: &CellIndex,
        corner: usize,
        pitch: usize,
        [columns, rows, _]: [usize; 3],
    ) {
        const ROW: usize = CellIndex::WIDEST_ROW;
        let (room, first_on, mut len) = (columns * rows, index.first_on(), 0);
        let (slots, places, counts) =
            (&mut self.slots[..room], &mut self.places[..room], &mut self.counts[..room]);
        for top in (0..rows).step_by(64 / ROW) {
            let mut bits = (top..rows.min(top + 64 / ROW)).fold(0, |bits, row| {
                bits | index.occupied_in_row(corner + row * pitch, columns) << (ROW * (row - top))
            });
            while bits != 0 {
                let place = top * ROW + bits.trailing_zeros() as usize;
                (slots[len], counts[len]) = first_on(corner + place / ROW * pitch + place % ROW);
                (places[len], len, bits) = (place as u32, len + 1, bits & (bits - 1));
            }
        }
        (self.len, self.shift) = (len, ROW.ilog2());
    }

    /// The same for any `reach` that is no larger than the world.
    #[inline(never)]
    fn meet_in_box(&mut self, index: &CellIndex, geometry: &Geometry, centre: Pos, reach: &Window) {
        let (size, laps) = (geometry.strides().size.map(i64::from), geometry.space.edges == Edges::Torus);
        let (width, west, east) = (size[0], centre.x + reach.corner.x, centre.x - reach.corner.x + 1);
        let shifts = [0, if west < 0 { -width } else { width }];
        let (shifts, first_on) =
            (&shifts[..1 + usize::from(laps && (west < 0 || east > width))], index.first_on());
        let along = |axis: usize| {
            (0..reach.size[axis]).filter_map(move |place| {
                let (side, at) = (size[axis], (centre + reach.corner).axes()[axis] + place as i64);
                let wrapped = at + side * (i64::from(at < 0) - i64::from(at >= side));
                (laps || at == wrapped).then_some((place, wrapped))
            })
        };
        (self.len, self.shift) = (0, reach.size[0].next_power_of_two().ilog2());
        for (layer, z) in along(2) {
            for (row, y) in along(1) {
                let (first_cell, first_place) =
                    (geometry.cell(Pos::new(0, y, z)), (layer * reach.size[1] + row) << self.shift);
                for shift in shifts {
                    let cell_at = |x: i64| first_cell + (x - shift).clamp(0, width) as usize;
                    index.each_occupied(cell_at(west)..cell_at(east), |cell| {
                        let column = (cell - first_cell) as i64 + shift - west;
                        (self.slots[self.len], self.counts[self.len]) = first_on(cell);
                        self.places[self.len] = first_place as u32 + column as u32;
                        self.len += 1;
                    });
                }
            }
        }
    }

    /// Keeps the cells that pass.
    #[inline(always)]
    fn keep(&mut self, passes: impl Fn(&Self, usize) -> bool) {
        let mut kept = 0;
        for met in 0..self.len {
            let passes = passes(self, met);
            (self.slots[kept], self.places[kept], self.counts[kept]) =
                (self.slots[met], self.places[met], self.counts[met]);
            kept += usize::from(passes);
        }
        self.len = kept;
    }

    /// Lists the other agents of each cell.
    #[inline(always)]
    fn meet_company(&mut self, index: &CellIndex) {
        let Self { len, slots, places, counts, .. } = self;
        each_passing(
            counts,
            *len,
            |count| count > 1,
            #[inline(always)]
            |met| {
                let (mut slot, place) = (slots[met], places[met]);
                for _ in 1..counts[met] {
                    slot = index.next(slot as usize).unwrap_or_default() as u32;
                    (slots[*len], places[*len]) = (slot, place);
                    *len += 1;
                }
            },
        );
    }

    #[inline(always)]
    fn draw_tickets(&mut self, herd: &Herd, key: Key) {
        let (vectors, first_id) = (self.len.div_ceil(LANES), herd.first_of_consecutive_ids());
        if first_id.is_none() {
            let (ids, bodies) = (self.tickets[..self.len].iter_mut(), &herd.bodies[..]);
            ids.zip(&self.slots).for_each(|(id, &slot)| *id = bodies[slot as usize].id);
        }
        for (tickets, slots) in self.tickets.as_chunks_mut::<LANES>().0[..vectors]
            .iter_mut()
            .zip(self.slots.as_chunks::<LANES>().0)
        {
            let (known, slots) = (*tickets, *slots);
            for lane in 0..LANES {
                tickets[lane] = key
                    .with(first_id.map_or(known[lane], |first| first.wrapping_add(slots[lane].into())))
                    .ticket();
            }
            one_at_a_time();
        }
    }
}

/// Among so many agents, four to eight have a ticket this low, and one of those nearly always wins.
#[inline(always)]
fn likely_to_win(agents: usize) -> u64 {
    u64::MAX >> (agents | 1).ilog2().saturating_sub(2)
}

/// Gives the one with the lowest ticket among those that pass, and are not the asker's `own` slots.
struct Drawing<'a> {
    meeting: &'a Meeting,
    own: [u32; 2],
}

impl Sift for Drawing<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn sift(self, passes: impl Fn(usize) -> bool + Copy) -> Option<usize> {
        let Self { meeting: Meeting { len, slots, tickets, .. }, own } = self;
        let may_win =
            |met: usize| passes(slots[met] as usize) & (slots[met] != own[0]) & (slots[met] != own[1]);
        let (highest, mut lottery) = (likely_to_win(*len), Lottery::new());
        each_passing(
            tickets,
            *len,
            |ticket| ticket <= highest,
            #[inline(always)]
            |met| {
                lottery.enter_ticket(if may_win(met) { 0.0 } else { f64::INFINITY }, tickets[met], met as u32)
            },
        );
        if let Some(met) = lottery.winner() {
            return Some(met as usize);
        }
        // Failing those, few are likely to pass. All are tried in a short loop, so that their waits for memory overlap.
        let mut lottery = Lottery::new();
        for first in (0..*len).step_by(64) {
            let mut bits = first_passing(&slots[first..*len], |slot| passes(slot as usize));
            while bits != 0 {
                let met = first + bits.trailing_zeros() as usize;
                lottery.enter_ticket(
                    if own.contains(&slots[met]) { f64::INFINITY } else { 0.0 },
                    tickets[met],
                    met as u32,
                );
                bits &= bits - 1;
            }
        }
        lottery.winner().map(|met| met as usize)
    }
}

/// The same among the nearest of them.
struct Nearest<'a, Distance>(Drawing<'a>, Distance);

impl<Distance: Fn(&Meeting, usize) -> u64> Sift for Nearest<'_, Distance> {
    type Output = Option<usize>;

    #[inline(always)]
    fn sift(self, passes: impl Fn(usize) -> bool + Copy) -> Option<usize> {
        let (Self(Drawing { meeting, own }, distance), mut lottery) = (self, Lottery::new());
        for (met, (&slot, &ticket)) in meeting.slots[..meeting.len].iter().zip(&meeting.tickets).enumerate() {
            let (may_win, distance) =
                (passes(slot as usize) & (slot != own[0]) & (slot != own[1]), distance(meeting, met));
            lottery.enter_ticket(
                if may_win { f64::from(distance as u32) } else { f64::INFINITY },
                ticket,
                met as u32,
            );
        }
        lottery.winner().map(|met| met as usize)
    }
}

impl<S: Access> Interpreter<'_, S> {
    /// The outcome of [`Self::best_agent`], charged as there. `None` leaves the work to that, if the `where` is no sieve, the world
    /// is unusual or the operations run out.
    #[inline]
    pub(in crate::interpreter) fn best_by_sieve(
        &mut self,
        kind: usize,
        (radius, reach): (u64, &Window),
        search: Search,
        wants_nearest: bool,
    ) -> Option<Option<(usize, Pos)>> {
        let mut sieve = Sieve::default();
        self.make_sieve(search.filter, &mut sieve)?;
        let (geometry, state, meeting) = (&self.program.geometry, &*self.state, &mut self.meeting);
        let (herd, index) = (&state.layers.herds[kind], state.cell_index(kind));
        let (centre, world, cells) = (self.subject.pos, geometry.window.as_ref()?, reach.volume());
        let is_inside =
            world.index(centre + reach.corner).is_some() && world.index(centre - reach.corner).is_some();
        // Across a small torus an agent is met twice, and then the order matters.
        let laps =
            || geometry.space.edges == Edges::Torus && (0..3).any(|axis| reach.size[axis] > world.size[axis]);
        if !index.is_dense() || !geometry.has_plain_edges() || cells > MOST_CELLS || !is_inside && laps() {
            return None;
        }
        let slot_of = |agent: Option<AgentRef>| {
            agent.filter(|own| own.kind == kind).map_or(u32::MAX, |own| own.slot as u32)
        };
        let (own, shape) =
            ([slot_of(self.subject.agent), slot_of(self.named[0].agent)], geometry.neighbourhood.shape);
        let is_square = reach.size[0] <= CellIndex::WIDEST_ROW && reach.size[2] == 1;
        let is_large = herd.is_large();
        // The next agent is likely to make the same search.
        let next =
            self.coming.filter(|_| is_square && is_large).map(|next| geometry.cell(state.body(next).pos()));
        let prefetch_next = |rows| next.map_or((), |centre| index.prefetch_square(centre, reach, rows));
        let fuel = &mut self.fuel;
        state.grid.isa().vectorise(
            #[inline(always)]
            || {
                prefetch_next(0..reach.size[1] / 3);
                meeting.make_room(cells);
                if is_inside && is_square {
                    meeting.meet_in_square(
                        index,
                        geometry.cell(centre + reach.corner),
                        world.size[0],
                        reach.size,
                    );
                } else {
                    meeting.meet_in_box(index, geometry, centre, reach);
                }
                if is_large {
                    // A lone agent asks for a line that is already there, which saves a branch.
                    for (&slot, &count) in meeting.slots[..meeting.len].iter().zip(&meeting.counts) {
                        index.prefetch_links(select_unpredictable(count > 1, slot, 0) as usize);
                    }
                }
                if is_large && !sieve.is_empty() {
                    meeting.slots[..meeting.len]
                        .iter()
                        .for_each(|&slot| herd.prefetch_properties(slot as usize));
                }
                let distance = |meeting: &Meeting, met: usize| shape.distance(meeting.offset(met, reach));
                if !matches!(shape, Shape::Moore) {
                    meeting.keep(|meeting, met| distance(meeting, met) <= radius);
                }
                let agents =
                    meeting.counts[..meeting.len].iter().fold(0, |sum: u32, &count| sum.wrapping_add(count));
                *fuel = fuel.checked_sub(cells as u64 + u64::from(agents))?;
                // Listing a crowd is slow, so those further than a cell that surely has another agent are left out.
                if wants_nearest && sieve.is_empty() && agents as usize > meeting.len + LANES {
                    let has_another =
                        |met: &usize| meeting.counts[*met] > 2 || !own.contains(&meeting.slots[*met]);
                    let least = (0..meeting.len).filter(has_another).map(|met| distance(meeting, met)).min();
                    meeting.keep(|meeting, met| least.is_none_or(|least| distance(meeting, met) <= least));
                }
                meeting.make_room(agents as usize);
                meeting.meet_company(index);
                meeting.draw_tickets(herd, search.key);
                let drawing = Drawing { meeting, own };
                let winner = if wants_nearest {
                    sieve.run(herd, Nearest(drawing, distance))
                } else {
                    sieve.run(herd, drawing)
                };
                prefetch_next(reach.size[1] / 3..reach.size[1]);
                Some(winner.map(|met| (meeting.slots[met] as usize, meeting.offset(met, reach))))
            },
        )
    }
}
