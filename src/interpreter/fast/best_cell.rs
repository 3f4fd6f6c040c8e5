//! Chooses the best cell within a small radius, and asks the `where` only about the cells that would win.
//!
//! A part of the `where` that only says whether a cell is in line with the actor, such as `x == my.x or y == my.y`, is
//! settled once for all, and the cells that it refuses are never looked at.

use std::hint::select_unpredictable;
use std::rc::Rc;

use super::sieve::is_harmless;
use crate::interpreter::machine::{Access, Interpreter};
use crate::interpreter::search::Search;
use crate::ir::{Binary, Expr, Question, Unary};
use crate::space::{Edges, Pos};

/// After this many winners have been refused, the plain way is likely to be quicker.
const MOST_REFUSALS: usize = 4;
/// For each radius.
const MOST_PLANS: usize = 8;
/// The cells that are ranked at once, by vector instructions.
const LANES: usize = 8;
/// The score of a cell that cannot win.
const LAST: u64 = u64::MAX;

/// A truth table, with a bit for each way of being level with the actor or not along the three axes.
type Alignments = u8;
const LEVEL: [Alignments; 3] = [0xaa, 0xcc, 0xf0];

/// Holds for one phase.
#[derive(Default)]
pub struct CellPlans {
    /// For each radius, by the address of the `where`. One that is not harmless has none.
    plans: Vec<Vec<(usize, Option<Rc<Plan>>)>>,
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

impl<S: Access> Interpreter<'_, S> {
    /// The outcome of [`Self::best_cell`] in a flat, bounded world, unless it is left to the plain interpreter. `score` is given a
    /// cell and its place in the world's array.
    #[inline]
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
            .filter(|world| is_usual && world.size[2] == 1 && self.refreshed(self.named[0]).pos == centre)?;
        let (laps, plan) = (geometry.space.edges == Edges::Torus, self.cell_plan(radius, search.filter)?);
        let fuel = self.fuel.checked_sub(plan.cost)?;
        let ([width, height, _], layer) = (world.size.map(|side| side as i64), search.layer_key(0));
        let locate = |offset: Pos| {
            let wrap = |at: i64, side: i64| at + (at >> 63 & side) - ((side - 1 - at) >> 63 & side);
            let at = centre + offset;
            let pos = Pos::new(wrap(at.x, width), wrap(at.y, height), 0);
            (pos, laps | ((pos.x == at.x) & (pos.y == at.y)))
        };
        // The ranks up to this have been refused.
        let mut refused = (0, 0);
        for _ in 0..MOST_REFUSALS {
            let (rank, place) = self.state.grid.isa().vectorise(
                #[inline(always)]
                || {
                    let (mut scores, mut tickets, mut places) = ([LAST; LANES], [0; LANES], [0; LANES]);
                    for ([across, down], first) in plan.offsets.iter().zip((0u64..).step_by(LANES)) {
                        let (mut xs, mut ys, mut cells, mut outside) =
                            ([0; LANES], [0; LANES], [0; LANES], [0; LANES]);
                        for lane in 0..LANES {
                            let (pos, is_inside) = locate(Pos::new(across[lane], down[lane], 0));
                            (xs[lane], ys[lane], cells[lane]) = (pos.x, pos.y, pos.y * width + pos.x);
                            outside[lane] = if is_inside { 0 } else { LAST };
                        }
                        let pos = |lane: usize| Pos::new(xs[lane], ys[lane], 0);
                        let mut found = [0.0; LANES];
                        for lane in 0..LANES {
                            found[lane] = score(self, pos(lane), cells[lane] as usize).unwrap_or(f64::NAN);
                        }
                        for lane in 0..LANES {
                            let rank = (
                                in_order(found[lane]) | outside[lane],
                                Search::key_in_layer(layer, pos(lane)).ticket(),
                            );
                            let leads =
                                is_before(refused, rank) & is_before(rank, (scores[lane], tickets[lane]));
                            scores[lane] = select_unpredictable(leads, rank.0, scores[lane]);
                            tickets[lane] = select_unpredictable(leads, rank.1, tickets[lane]);
                            places[lane] = select_unpredictable(leads, first + lane as u64, places[lane]);
                        }
                    }
                    let least = |values: [u64; LANES]| values.into_iter().fold(LAST, u64::min);
                    let score = least(scores);
                    let tickets =
                        std::array::from_fn(|lane| if scores[lane] == score { tickets[lane] } else { LAST });
                    let ticket = least(tickets);
                    let is_best = |lane: usize| (scores[lane] == score) & (tickets[lane] == ticket);
                    (
                        (score, ticket),
                        least(std::array::from_fn(|lane| if is_best(lane) { places[lane] } else { LAST }))
                            as usize,
                    )
                },
            );
            let winner = plan.offsets.get(place / LANES).filter(|_| rank.0 != LAST);
            let winner = winner.map(|[across, down]| Pos::new(across[place % LANES], down[place % LANES], 0));
            let asked = winner.zip(plan.rest.as_ref());
            if asked.is_none_or(|(offset, rest)| self.value_near(locate(offset).0.into(), rest) != 0.0) {
                self.fuel = fuel;
                return Some(winner);
            }
            refused = rank;
        }
        None
    }

    #[inline(always)]
    fn cell_plan(&mut self, radius: u64, filter: Option<&Expr>) -> Option<Rc<Plan>> {
        let asked = filter.map_or(0, |filter| std::ptr::from_ref(filter).addr());
        let plans = self.cell_plans.plans.get(usize::try_from(radius).ok()?);
        match plans.and_then(|plans| plans.iter().find(|(known, _)| *known == asked)) {
            Some((_, plan)) => plan.clone(),
            None => self.make_cell_plan(radius, filter, asked),
        }
    }

    #[inline(never)]
    fn make_cell_plan(&mut self, radius: u64, filter: Option<&Expr>, asked: usize) -> Option<Rc<Plan>> {
        let (disc, plans) = (self.program.geometry.small_disc(radius)?, &mut self.cell_plans.plans);
        plans.resize_with(plans.len().max(radius as usize + 1), Vec::new);
        let plans = Some(&mut plans[radius as usize]).filter(|plans| plans.len() < MOST_PLANS)?;
        let plan = filter.is_none_or(is_harmless).then(|| {
            let (allowed, rest) = filter.map_or((!0, None), split);
            let row = |offset: Pos| (0..3).map(|axis| u8::from(offset.axes()[axis] == 0) << axis).sum::<u8>();
            let offsets: Vec<_> =
                disc.iter().copied().filter(|&offset| allowed >> row(offset) & 1 == 1).collect();
            let lanes = |some: &[Pos]| {
                [0, 1].map(|axis| std::array::from_fn(|lane| some[lane.min(some.len() - 1)].axes()[axis]))
            };
            let offsets = offsets.chunks(LANES).map(lanes).collect();
            Rc::new(Plan { offsets, rest, cost: self.program.geometry.reach(radius).volume() as u64 })
        });
        plans.push((asked, plan.clone()));
        plan
    }
}
