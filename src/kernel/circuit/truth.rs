//! Turns truth tables into gates.
//!
//! A function splits on its last variable into two smaller ones, joined by a selector (Shannon's expansion).
//! The network stores equal gates once, so equal parts are shared; where the two halves agree wherever both
//! matter, they become one. The size depends greatly on the order of the variables, so a few are tried.

use super::gates::{FALSE, Network, Op, Signal, TRUE};

/// What a function must be for one value of its variables. The bits are the answers allowed.
pub type Truth = u8;

pub const NO: Truth = 1;
pub const YES: Truth = 2;
pub const EITHER: Truth = 3;

/// How many entries may be visited in the search for a good order.
const SEARCH: usize = 1 << 16;

fn opposite(truth: Truth) -> Truth {
    (truth & 1) << 1 | truth >> 1
}

/// Signals for `tables`, each indexed by the bits of `variables`, lowest first.
pub fn synthesize(network: &mut Network, variables: &[Signal], tables: &[Vec<Truth>]) -> Vec<Signal> {
    let mut order: Vec<usize> = (0..variables.len()).collect();
    let mut trials = (SEARCH >> variables.len()) / tables.len();
    let mut best = if trials > 0 { size(tables, &order) } else { 0 };
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for (from, to) in (0..order.len()).flat_map(|from| (0..variables.len()).map(move |to| (from, to))) {
            if from == to || from == to + 1 || trials == 0 {
                continue;
            }
            trials -= 1;
            let mut trial = order.clone();
            let moved = trial.remove(from);
            trial.insert(to, moved);
            let gates = size(tables, &trial);
            if gates < best {
                (order, best, improved) = (trial, gates, true);
            }
        }
    }
    in_order(network, variables, tables, &order)
}

fn size(tables: &[Vec<Truth>], order: &[usize]) -> usize {
    let mut network = Network::new();
    let stand_in = |plane| network.gate(Op::Source { plane, dx: 0, dz: 0 }, &[]);
    let variables: Vec<Signal> = (0..order.len() as u8).map(stand_in).collect();
    in_order(&mut network, &variables, tables, order);
    network.gates.iter().map(|gate| gate.used_inputs().len()).sum()
}

fn in_order(
    network: &mut Network,
    variables: &[Signal],
    tables: &[Vec<Truth>],
    order: &[usize],
) -> Vec<Signal> {
    let mut indices = vec![0];
    for variable in order {
        indices.extend_from_within(..);
        let half = indices.len() / 2;
        indices[half..].iter_mut().for_each(|index| *index |= 1 << variable);
    }
    let variables: Vec<Signal> = order.iter().map(|&variable| variables[variable]).collect();
    let signal = |table: &Vec<Truth>| {
        expand(network, &variables, &mut indices.iter().map(|&index| table[index]).collect::<Vec<_>>())
    };
    tables.iter().map(signal).collect()
}

fn expand(network: &mut Network, variables: &[Signal], table: &mut [Truth]) -> Signal {
    let allowed = table.iter().fold(EITHER, |allowed, truth| allowed & truth);
    let Some((&top, lower)) = variables.split_last().filter(|_| allowed == 0) else {
        return if allowed == YES { TRUE } else { FALSE };
    };
    let (no, yes) = table.split_at_mut(table.len() / 2);
    for differ in [false, true] {
        let both = |no: Truth, yes: Truth| no & if differ { opposite(yes) } else { yes };
        if no.iter().zip(&*yes).all(|(&no, &yes)| both(no, yes) != 0) {
            no.iter_mut().zip(&*yes).for_each(|(no, &yes)| *no = both(*no, yes));
            let rest = expand(network, lower, no);
            return if differ { network.xor(top, rest) } else { rest };
        }
    }
    let (no, yes) = (expand(network, lower, no), expand(network, lower, yes));
    network.select(top, yes, no)
}
