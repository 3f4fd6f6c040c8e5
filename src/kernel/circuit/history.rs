//! The gates that lay the states of `History` and `Super` over a rule of two.
//!
//! A truth table of nine such cells is out of reach. But besides the base rule, all that matters is which states are among the
//! neighbours, and each such question is one chain of ORs.

use super::design::Designer;
use super::gates::{FALSE, Network, Signal, TRUE};
use crate::rule::history::{self, BOUNDARY, ERASER_ALIVE, HISTORY_STATES, MARKED_ALIVE, TRACELESS};
use crate::space::{Neighbourhood, Pos, State, StateSet};

/// The bits of a state, the lowest first.
type Bits = Vec<Signal>;

struct Surroundings<'a> {
    network: &'a mut Network,
    neighbours: Vec<Bits>,
    states: usize,
}

impl Designer<'_> {
    /// The bits of the next state, given whether the base rule lets the cell thrive.
    pub fn history(&mut self, thrives: Signal, neighbourhood: Neighbourhood) -> Bits {
        let neighbours = neighbourhood.offsets().into_iter().map(|offset| self.state_at(offset)).collect();
        let (own, states) = (self.state_at(Pos::ORIGIN), self.table.states);
        let at_boundary = self.is_near(BOUNDARY, neighbourhood);
        let mut around = Surroundings { network: &mut self.network, neighbours, states };
        let child = around.child();
        let by_state = |around: &mut Surroundings, signal: &dyn Fn(&mut Surroundings, State) -> Signal| {
            let options: Vec<Signal> =
                StateSet::all(states).iter().map(|state| signal(around, state)).collect();
            around.network.choose(&own, &options)
        };
        let is_stopped = by_state(&mut around, &|_, state| match state {
            BOUNDARY => TRUE,
            _ => history::beside_boundary(state).map_or(FALSE, |_| at_boundary),
        });
        let next_bit = |plane: usize| {
            let alive = by_state(&mut around, &|_, state| {
                history::thriving(state).map_or(child[plane], |next| bit(next, plane))
            });
            let dead = by_state(&mut around, &|around, state| around.remains(state, plane));
            let stopped = by_state(&mut around, &|_, state| {
                bit(history::beside_boundary(state).unwrap_or(state), plane)
            });
            let free = around.network.select(thrives, alive, dead);
            around.network.select(is_stopped, stopped, free)
        };
        (0..own.len()).map(next_bit).collect()
    }

    /// Whether the cell or a neighbour is in `state`. Joining the rows first saves shifting every plane of each neighbour, which
    /// `History` has no other need of.
    fn is_near(&mut self, state: State, neighbourhood: Neighbourhood) -> Signal {
        let words = self.members(StateSet::only(state), 0);
        (-1..=1).fold(FALSE, |any, dx| {
            let rows =
                (-1..=1).filter(|&dy| (dx, dy) == (0, 0) || neighbourhood.contains(Pos::new(dx, dy, 0)));
            let columns =
                words.map(|word| rows.clone().fold(FALSE, |any, dy| self.network.or(any, word.in_row(dy))));
            let column = self.beside(columns, dx);
            self.network.or(any, column)
        })
    }
}

fn bit(state: State, plane: usize) -> Signal {
    FALSE.flipped(state >> plane & 1 == 1)
}

/// Whether `bits` are those of `state`. The order lets the states that are asked about share most of their gates.
fn is(network: &mut Network, bits: &[Signal], state: State) -> Signal {
    let planes = [0].into_iter().chain((1..bits.len()).rev());
    planes.fold(TRUE, |all, plane| network.and(all, bits[plane].flipped(state >> plane & 1 == 0)))
}

/// Whether a cell is alive, and neither marked nor an eraser.
fn is_plain(network: &mut Network, bits: &[Signal]) -> Signal {
    [MARKED_ALIVE, ERASER_ALIVE].into_iter().fold(bits[0], |plain, state| {
        let is_so = is(network, bits, state);
        network.and(plain, !is_so)
    })
}

impl Surroundings<'_> {
    fn any(&mut self, test: impl Fn(&mut Network, &[Signal]) -> Signal) -> Signal {
        self.neighbours.iter().fold(FALSE, |any, bits| {
            let holds = test(self.network, bits);
            self.network.or(any, holds)
        })
    }

    fn any_plain(&mut self, test: impl Fn(&mut Network, &[Signal]) -> Signal) -> Signal {
        self.any(|network, bits| {
            let (plain, holds) = (is_plain(network, bits), test(network, bits));
            network.and(plain, holds)
        })
    }

    fn has(&mut self, state: State) -> Signal {
        self.any(|network, bits| is(network, bits, state))
    }

    /// One bit of what a cell in `own` becomes if the base rule leaves it dead. A label treats all live neighbours alike.
    fn remains(&mut self, own: State, plane: usize) -> Signal {
        let sorts = [1].into_iter().chain((0..self.states as State).step_by(2));
        sorts.fold(bit(history::remains(own), plane), |otherwise, neighbour| {
            let Some(label) = history::relabelled(own, neighbour) else { return otherwise };
            let is_near =
                if history::is_alive(neighbour) { self.any(|_, bits| bits[0]) } else { self.has(neighbour) };
            self.network.select(is_near, bit(label, plane), otherwise)
        })
    }

    /// The state that a cell is born in: that of its plain parents, or else the first traceless state or state 1.
    fn child(&mut self) -> Bits {
        let mut child = vec![FALSE; self.neighbours[0].len()];
        child[0] = TRUE;
        if self.states <= HISTORY_STATES {
            return child;
        }
        let mut differ = FALSE;
        for (plane, some) in child.iter_mut().enumerate().skip(1) {
            *some = self.any_plain(|_, bits| bits[plane]);
            let not_all = self.any_plain(|_, bits| !bits[plane]);
            let both = self.network.and(*some, not_all);
            differ = self.network.or(differ, both);
        }
        let (marked, eraser) = (self.has(MARKED_ALIVE), self.has(ERASER_ALIVE));
        // The plain states below the traceless ones are 1, 5, 9 and 11, and only the last two are handed down.
        let leaves_trail = self.any_plain(|network, bits| {
            let from_twelve = network.and(bits[3], bits[2]);
            network.and(!bits[4], !from_twelve)
        });
        let network = &mut *self.network;
        let hands_down_trail = network.and(child[3], !marked);
        let is_allowed = network.select(leaves_trail, hands_down_trail, !eraser);
        let inherits = network.and(is_allowed, !differ);
        let (all_traceless, are_several) = (network.and(!marked, !leaves_trail), network.or(eraser, differ));
        let is_traceless = network.and(all_traceless, are_several);
        for (plane, signal) in child.iter_mut().enumerate().skip(1) {
            let [inherited, traceless] =
                [(inherits, *signal), (is_traceless, bit(TRACELESS, plane))].map(|(a, b)| network.and(a, b));
            *signal = network.or(inherited, traceless);
        }
        child
    }
}
