//! What a `cells` block does in each case that it can tell apart by states alone, worked out as the cases are met.
//!
//! A case is a cell's state, those that the block reads by direction, and the counts that it takes. What is the same in
//! every cell holds for the step. A case in which the block reads anything else, draws or fails is left *open*.

use std::hint::select_unpredictable;

use super::columns::same_everywhere;
use crate::interpreter::machine::Onlooker;
use crate::ir::{self, CellLine, Expr};
use crate::random::Coin;
use crate::space::{Pos, State, StateSet};

/// The most coins that one cell tosses, and that all do.
const MOST_TOSSES: usize = 3;
const MOST_COINS: usize = 64;
/// The bits in the high byte of a glance.
pub const UNSEEN: usize = 0;
pub const OPEN: usize = 1;

/// The bit of that byte for the cases that toss a coin, from 1 up. With many coins, some share one.
#[inline(always)]
pub fn bit_of_coin(coin: usize) -> usize {
    2 + (coin - 1) % 6
}

/// The number of a case fits 16 bits.
const MOST_CASES: usize = u16::MAX as usize;
/// A case that is never met costs only its memory. Judging one costs about as much as interpreting some cells.
const CASES_FOR_A_CELL: usize = 4;
const CELLS_FOR_A_JUDGEMENT: usize = if cfg!(test) { 2 } else { 8 };

#[derive(Clone, Copy, Default, PartialEq)]
enum Status {
    #[default]
    Unseen,
    Open,
    Settled,
}

#[derive(Clone, Copy, Default)]
pub struct Verdict {
    status: Status,
    /// The coins that the cell tosses in turn, each with the state that it wins. Coin 0 never does.
    tosses: [(u8, State); MOST_TOSSES],
    /// In an open case, the cell's own state.
    pub otherwise: State,
}

/// Each count and each direction is one digit in the number of a case, and comes with that digit's weight.
pub struct Cases<'a> {
    lines: &'a [CellLine],
    pub counts: Vec<(StateSet, usize)>,
    pub directions: Vec<(Pos, usize)>,
    /// The fields that the open cases may read at their own cell.
    pub fields: Vec<usize>,
    states: usize,
    neighbours: usize,
    verdicts: Vec<Verdict>,
    /// For each case, the state of a cell that wins no coin, and above that a byte of bits that tell more.
    pub glances: Vec<u16>,
    /// The states of the cells in the open cases that have been met.
    pub open_states: StateSet,
    /// Each with the number of its line.
    pub coins: Vec<(u64, Coin)>,
    /// The most coins that a case has tossed so far.
    pub tosses: usize,
    /// Once none is left, new cases are open.
    judgements_left: usize,
}

impl Verdict {
    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.status == Status::Open
    }

    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.status == Status::Settled
    }

    /// The next state, given which coins the cell wins. It has no branch, which could not be predicted.
    #[inline(always)]
    pub fn outcome(self, tosses: usize, wins: impl Fn(usize) -> bool) -> State {
        let toss = |place: usize, otherwise: State| {
            let (coin, state) = self.tosses[place];
            if place < tosses { select_unpredictable(wins(coin.into()), state, otherwise) } else { otherwise }
        };
        toss(0, toss(1, toss(2, self.otherwise)))
    }
}

impl<'a> Cases<'a> {
    /// `None` if there are too many for so many `cells`.
    pub fn of(lines: &'a [CellLine], plain: &Onlooker, cells: usize) -> Option<Self> {
        let (geometry, states) = (&plain.program.geometry, plain.state.grid.states());
        let (mut sets, mut offsets, mut nodes) = (Vec::new(), vec![Pos::ORIGIN], 0);
        let mut fields = Vec::new();
        for expr in lines.iter().flat_map(CellLine::expressions) {
            expr.walk(&mut |part| {
                nodes += 1;
                match (part, part.counted_states()) {
                    (Expr::Cell(way), _) if !offsets.contains(&ir::offset(*way)) => {
                        offsets.push(ir::offset(*way))
                    }
                    (Expr::Field(field), _) if !fields.contains(field) => fields.push(*field),
                    (_, Some(set)) if !sets.contains(&set) => sets.push(set),
                    _ => {}
                }
            });
        }
        let (neighbours, mut total) = (geometry.neighbourhood.size(), 1usize);
        let mut weight = |base: usize| {
            let next = total.saturating_mul(base);
            std::mem::replace(&mut total, next)
        };
        let directions = offsets.into_iter().map(|offset| (offset, weight(states))).collect();
        let counts = sets.into_iter().map(|set| (set, weight(neighbours + 1))).collect();
        if total > MOST_CASES.min(cells.saturating_mul(CASES_FOR_A_CELL))
            || geometry.is_weighted
            || nodes * neighbours as u64 > plain.state.limits.operations
        {
            return None;
        }
        let (verdicts, coins) = (vec![Verdict::default(); total], vec![(0, Coin::new(0.0))]);
        Some(Self {
            lines,
            counts,
            directions,
            fields,
            states,
            neighbours,
            verdicts,
            glances: vec![1 << (8 + UNSEEN); total],
            open_states: StateSet::default(),
            coins,
            tosses: 0,
            judgements_left: cells / CELLS_FOR_A_JUDGEMENT,
        })
    }

    #[inline(always)]
    pub fn verdict(&mut self, case: usize, plain: &Onlooker) -> Verdict {
        match self.verdicts[case] {
            Verdict { status: Status::Unseen, .. } => self.judge(case, plain),
            known => known,
        }
    }

    /// The verdict of a case, which is neither open nor settled until it has been met.
    #[inline(always)]
    pub fn known(&self, case: usize) -> Verdict {
        self.verdicts[case]
    }

    #[cold]
    fn judge(&mut self, case: usize, plain: &Onlooker) -> Verdict {
        let open =
            Verdict { status: Status::Open, otherwise: (case % self.states) as State, ..Verdict::default() };
        let verdict = self.settle(case, open, plain).unwrap_or(open);
        let coins = verdict
            .tosses
            .iter()
            .filter(|(coin, _)| *coin > 0)
            .map(|&(coin, _)| 1 << bit_of_coin(coin.into()));
        let bits = coins.fold(u8::from(verdict.is_open()) << OPEN, |bits, coin| bits | coin);
        (self.verdicts[case], self.glances[case]) = (verdict, u16::from_le_bytes([verdict.otherwise, bits]));
        if verdict.is_open() {
            self.open_states.insert(verdict.otherwise);
        }
        verdict
    }

    fn settle(&mut self, case: usize, open: Verdict, plain: &Onlooker) -> Option<Verdict> {
        self.judgements_left = self.judgements_left.checked_sub(1)?;
        let given = |leaf: &Expr| match (leaf, leaf.counted_states()) {
            (Expr::Cell(way), _) => {
                let (_, weight) = self.directions.iter().find(|(offset, _)| *offset == ir::offset(*way))?;
                Some((case / weight % self.states) as f64)
            }
            (_, Some(set)) => {
                let (_, weight) = self.counts.iter().find(|(known, _)| *known == set)?;
                Some((case / weight % (self.neighbours + 1)) as f64)
            }
            _ => same_everywhere(plain, leaf),
        };
        // `known` can get past what it does not know, but the draws and the errors in that would be missed.
        let is_sure = std::cell::Cell::new(true);
        let given = |leaf: &Expr| {
            let value = given(leaf);
            is_sure.set(is_sure.get() && value.is_some());
            value
        };
        let value = |expr: &Expr| expr.known(&given).ok().filter(|_| is_sure.get());
        let or_one = |expr: &Option<Expr>| expr.as_ref().map_or(Some(1.0), value);
        let (mut verdict, mut tosses) = (Verdict { status: Status::Settled, ..open }, 0);
        for (line, number) in self.lines.iter().zip(0..) {
            let from = line.from.resolve(|member| value(member).ok_or(())).ok()?;
            if !from.contains(open.otherwise) || or_one(&line.condition)? == 0.0 {
                continue;
            }
            let (chance, state) = (or_one(&line.chance)?, value(&line.to)? as State);
            if chance >= 1.0 {
                verdict.otherwise = state;
                break;
            }
            let coin = (number, Coin::new(chance));
            let place = self.coins.iter().position(|&known| known == coin).unwrap_or(self.coins.len());
            *verdict.tosses.get_mut(tosses).filter(|_| place < MOST_COINS)? = (place as u8, state);
            self.coins.extend((place == self.coins.len()).then_some(coin));
            tosses += 1;
        }
        self.tosses = self.tosses.max(tosses);
        Some(verdict)
    }
}
