//! Chooses the best cell within a small radius, and asks the `where` only about the cells that would win.
//!
//! A part of the `where` that only says whether a cell is in line with the actor, such as `x == my.x or y == my.y`, is
//! settled once for all, and the cells that it refuses are never looked at.

use std::hint::select_unpredictable;

use super::sieve::is_harmless;
use crate::interpreter::machine::{Access, Interpreter};
use crate::interpreter::search::Search;
use crate::ir::{Binary, Expr, Geometry, Question, Unary};
use crate::lanes::{LANES, in_memory};
use crate::random::Key;
use crate::space::{Edges, Pos};

/// After this many winners have been refused, the plain way is likely to be quicker.
const MOST_REFUSALS: usize = 4;
/// For each radius.
const MOST_PLANS: usize = 8;
/// The score of a cell that cannot win.
const LAST: u64 = u64::MAX;

/// A truth table, with a bit for each way of being level with the actor or not along the three axes.
type Alignments = u8;
const LEVEL: [Alignments; 3] = [0xaa, 0xcc, 0xf0];

/// Holds for one program.
#[derive(Default)]
pub struct CellPlans(Option<Box<Plans>>);

#[derive(Default)]
struct Plans {
    /// For each radius, by the address of the `where`. One that is not harmless has none.
    plans: Vec<Vec<(usize, Option<Plan>)>>,
}

struct Plan {
    /// Their x and their y. The last lanes repeat the last offset.
    offsets: Vec<[[i64; LANES]; 2]>,
    /// The operations that the plain interpreter charges.
    cost: u64,
    /// What the offsets leave to be asked.
    rest: Option<Expr>,
}

fn alignments(filter: &Expr) -> Option<Alignments> {
    let is_mine = |expr: &Expr, axis: usize| {
        matches!(expr, Expr::Query(query)
            if matches!(query.question, Question::Of { agent: 0, value: Expr::Position(own) } if own == axis))
    };
    match filter {
        Expr::Const(value) => Some(if *value == 0.0 { 0 } else { !0 }),
        Expr::Unary(not) if not.op == Unary::Not => alignments(&not.operands[0]).map(|table| !table),
        Expr::If(parts) => {
            let [test, yes, no] = [alignments(&parts[0])?, alignments(&parts[1])?, alignments(&parts[2])?];
            Some(test & yes | !test & no)
        }
        Expr::Binary(comparison) => {
            let ([Expr::Position(axis), other] | [other, Expr::Position(axis)]) = &comparison.operands else {
                return None;
            };
            match comparison.op {
                Binary::Equal if is_mine(other, *axis) => Some(LEVEL[*axis]),
                Binary::NotEqual if is_mine(other, *axis) => Some(!LEVEL[*axis]),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The alignments that `filter` allows, and what else it asks.
fn split(filter: &Expr) -> (Alignments, Option<Expr>) {
    match (alignments(filter), filter) {
        (Some(table), _) => (table, None),
        (None, Expr::If(and)) if matches!(and[2], Expr::Const(0.0)) => match (split(&and[0]), split(&and[1]))
        {
            ((first, Some(one)), (second, Some(other))) => {
                (first & second, Some(Expr::If(Box::new([one, other, Expr::truth(false)]))))
            }
            ((first, one), (second, other)) => (first & second, one.or(other)),
        },
        _ => (!0, Some(filter.clone())),
    }
}

/// Orders cells by score, and then by ticket.
type Rank = (u64, u64);

/// Bits that are in the order of the numbers, and [`LAST`] for NaN.
#[inline(always)]
fn in_order(score: f64) -> u64 {
    let bits = (score + 0.0).to_bits();
    if score.is_nan() { LAST } else { bits ^ ((bits as i64 >> 63) as u64 | 1 << 63) }
}

#[inline(always)]
fn is_before(one: Rank, other: Rank) -> bool {
    (one.0 < other.0) | (one.0 == other.0) & (one.1 < other.1)
}

impl Plans {
    #[inline(always)]
    fn plan(&mut self, geometry: &Geometry, radius: u64, filter: Option<&Expr>) -> Option<&Plan> {
        let asked = filter.map_or(0, |filter| std::ptr::from_ref(filter).addr());
        let known = self
            .plans
            .get(usize::try_from(radius).ok()?)
            .and_then(|plans| plans.iter().position(|(known, _)| *known == asked));
        let place = known.or_else(|| self.add(geometry, radius, filter, asked))?;
        self.plans[radius as usize][place].1.as_ref()
    }

    #[cold]
    fn add(
        &mut self,
        geometry: &Geometry,
        radius: u64,
        filter: Option<&Expr>,
        asked: usize,
    ) -> Option<usize> {
        let disc = geometry.small_disc(radius)?;
        self.plans.resize_with(self.plans.len().max(radius as usize + 1), Vec::new);
        let plans = Some(&mut self.plans[radius as usize]).filter(|plans| plans.len() < MOST_PLANS)?;
        plans.push((asked, Plan::new(disc, filter, geometry.reach(radius).volume() as u64)));
        Some(plans.len() - 1)
    }
}

impl Plan {
    #[cold]
    fn new(disc: &[Pos], filter: Option<&Expr>, cost: u64) -> Option<Self> {
        filter.is_none_or(is_harmless).then_some(())?;
        let (allowed, rest) = filter.map_or((!0, None), split);
        let row = |offset: Pos| (0..3).map(|axis| u8::from(offset.axes()[axis] == 0) << axis).sum::<u8>();
        let offsets: Vec<_> =
            disc.iter().copied().filter(|&offset| allowed >> row(offset) & 1 == 1).collect();
        let lanes = |some: &[Pos]| {
            [0, 1].map(|axis| std::array::from_fn(|lane| some[lane.min(some.len() - 1)].axes()[axis]))
        };
        Some(Self { offsets: offsets.chunks(LANES).map(lanes).collect(), rest, cost })
    }

    /// The first rank after `refused`, and the place of the offset that has it.
    #[inline(always)]
    fn best(
        &self,
        around: Around,
        layer: Key,
        refused: Rank,
        score: impl Fn(Pos, usize) -> Option<f64>,
    ) -> Option<(Rank, usize)> {
        let (mut scores, mut tickets, mut places) = ([LAST; LANES], [0; LANES], [0; LANES]);
        for ([across, down], first) in self.offsets.iter().zip((0u64..).step_by(LANES)) {
            let (mut xs, mut ys, mut outside, mut found) = ([0; LANES], [0; LANES], [0; LANES], [0.0; LANES]);
            for lane in 0..LANES {
                let (pos, is_inside) = around.locate(Pos::new(across[lane], down[lane], 0));
                (xs[lane], ys[lane], outside[lane]) = (pos.x, pos.y, if is_inside { 0 } else { LAST });
            }
            let pos = |lane: usize| Pos::new(xs[lane], ys[lane], 0);
            let cells: [u64; LANES] = std::array::from_fn(|lane| {
                u64::from(ys[lane] as u32) * u64::from(around.width as u32) + xs[lane] as u64
            });
            let cells = in_memory(cells);
            for lane in 0..LANES {
                found[lane] = score(pos(lane), cells[lane] as usize).unwrap_or(f64::NAN);
            }
            for lane in 0..LANES {
                let rank =
                    (in_order(found[lane]) | outside[lane], Search::key_in_layer(layer, pos(lane)).ticket());
                let leads = is_before(refused, rank) & is_before(rank, (scores[lane], tickets[lane]));
                scores[lane] = select_unpredictable(leads, rank.0, scores[lane]);
                tickets[lane] = select_unpredictable(leads, rank.1, tickets[lane]);
                places[lane] = select_unpredictable(leads, first + lane as u64, places[lane]);
            }
        }
        let least = |values: [u64; LANES]| in_memory(values).into_iter().fold(LAST, u64::min);
        let score = least(scores);
        let tickets = std::array::from_fn(|lane| if scores[lane] == score { tickets[lane] } else { LAST });
        let ticket = least(tickets);
        // Across a small torus two offsets lead to one cell, and the first wins.
        let is_best = |lane: usize| (scores[lane] == score) & (tickets[lane] == ticket);
        let place =
            least(std::array::from_fn(|lane| if is_best(lane) { places[lane] } else { LAST })) as usize;
        (score != LAST).then_some(((score, ticket), place))
    }

    #[inline(always)]
    fn offset(&self, place: usize) -> Pos {
        let [across, down] = &self.offsets[place / LANES];
        Pos::new(across[place % LANES], down[place % LANES], 0)
    }
}

/// A cell of a flat world with walls, or of a torus.
#[derive(Clone, Copy)]
struct Around {
    centre: Pos,
    width: i64,
    height: i64,
    laps: bool,
}

impl Around {
    /// A cell of the world whatever the offset, and whether the offset does lead to it.
    #[inline(always)]
    fn locate(self, offset: Pos) -> (Pos, bool) {
        let wrap = |at: i64, side: i64| at + (at >> 63 & side) - ((side - 1 - at) >> 63 & side);
        let at = self.centre + offset;
        let pos = Pos::new(wrap(at.x, self.width), wrap(at.y, self.height), 0);
        (pos, self.laps | ((pos.x == at.x) & (pos.y == at.y)))
    }
}

impl<S: Access> Interpreter<'_, S> {
    /// The outcome of [`Self::best_cell`] in a flat, bounded world, unless it is left to the plain interpreter. `score` is given a
    /// cell and its place in the world's array.
    #[inline(always)]
    pub(in crate::interpreter) fn best_cell_by_plan(
        &mut self,
        radius: u64,
        search: Search,
        score: impl Fn(&Self, Pos, usize) -> Option<f64>,
    ) -> Option<Option<Pos>> {
        let (centre, geometry) = (self.subject.pos, &self.program.geometry);
        let is_usual = !self.is_plain() && self.error.is_none() && geometry.has_plain_edges();
        let world = geometry
            .window
            .as_ref()
            .filter(|world| is_usual && world.size[2] == 1 && self.refreshed(self.named[0]).pos == centre)?;
        let ([width, height], laps) =
            ([world.size[0] as i64, world.size[1] as i64], geometry.space.edges == Edges::Torus);
        // A harmless `where` makes no search of its own, so it does not miss the plans.
        let mut plans = self.cell_plans.0.take().unwrap_or_default();
        // `and_then` is not inlined here, and its result would be copied through memory.
        let outcome = match plans.plan(geometry, radius, search.filter) {
            Some(plan) => {
                self.follow_plan(plan, Around { centre, width, height, laps }, search.layer_key(0), score)
            }
            None => None,
        };
        self.cell_plans.0.get_or_insert(plans);
        outcome
    }

    #[inline(always)]
    fn follow_plan(
        &mut self,
        plan: &Plan,
        around: Around,
        layer: Key,
        score: impl Fn(&Self, Pos, usize) -> Option<f64>,
    ) -> Option<Option<Pos>> {
        let (fuel, mut refused) = (self.fuel.checked_sub(plan.cost)?, (0, 0));
        for _ in 0..MOST_REFUSALS {
            let best = self.state.grid.isa().vectorise(
                #[inline(always)]
                || plan.best(around, layer, refused, |pos, cell| score(self, pos, cell)),
            );
            match best.zip(plan.rest.as_ref()) {
                Some(((rank, place), rest))
                    if !self.holds_near(around.locate(plan.offset(place)).0.into(), rest) =>
                {
                    refused = rank
                }
                _ => {
                    self.fuel = fuel;
                    return Some(best.map(|(_, place)| plan.offset(place)));
                }
            }
        }
        None
    }
}
