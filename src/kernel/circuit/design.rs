//! Designs the network of gates that computes a rule.

use super::gates::{FALSE, Network, Op, Signal, TRUE};
use super::truth::{EITHER, NO, Truth, YES, synthesize};
use crate::kernel::planes_for;
use crate::rule::{Chance, Counts, IMPOSSIBLE, Table, Tree};
use crate::space::{Pos, Shape, State, StateSet};

/// The most variables in one truth table.
const MOST_VARIABLES: usize = 14;
/// Up to this many, one truth table covers every state of the centre, which finds more to share.
const FEW_VARIABLES: usize = 10;
const MOST_CHANCES: usize = 64;

pub struct Design {
    /// The network's last gates emit the bits of the next state.
    pub network: Network,
    /// What each [`Op::Toss`] tosses.
    pub chances: Vec<Chance>,
}

/// `None` if the rule reaches further than one cell, or would take well over `most_gates`.
pub fn design(table: &Table, most_gates: usize) -> Option<Design> {
    let mut chances = Vec::new();
    for ranked in table.outcomes.iter().flat_map(|outcome| outcome.chances.iter().copied().enumerate()) {
        if !chances.contains(&ranked) {
            chances.push(ranked);
        }
        (chances.len() <= MOST_CHANCES).then_some(())?;
    }
    chances.sort_by_key(|&(rank, _)| rank);
    let planes = planes_for(table.states);
    let mut designer = Designer { network: Network::new(), table, planes, chances };
    let mut results = designer.results(most_gates)?;
    // The earliest coin that a cell wins decides, so it is applied last.
    let Designer { mut network, chances, .. } = designer;
    for (number, tossing) in results.split_off(planes).into_iter().enumerate().rev() {
        let won = network.gate(Op::Toss(number as u32), &[tossing]);
        for (plane, bit) in results.iter_mut().enumerate() {
            *bit = network.select(won, FALSE.flipped(chances[number].1.state >> plane & 1 == 1), *bit);
        }
    }
    for (plane, bit) in (0..).zip(results) {
        network.gate(Op::Emit(plane), &[bit]);
    }
    Some(Design { network, chances: chances.into_iter().map(|(_, chance)| chance).collect() })
}

/// Its methods give a signal for each bit of the state that a cell takes if it wins no coin, and then one for
/// each of `chances`, which says whether the cell tosses it.
pub struct Designer<'a> {
    pub network: Network,
    pub table: &'a Table,
    planes: usize,
    /// Each with its place in the list of an outcome.
    chances: Vec<(usize, Chance)>,
}

impl Designer<'_> {
    fn results(&mut self, most_gates: usize) -> Option<Vec<Signal>> {
        let (table, planes) = (self.table, self.planes);
        match (&table.base, &table.counts, &table.tree) {
            (Some(base), ..) => {
                // The lowest bit of a state says whether it is alive, and is all that the base rule reads.
                (self.table, self.planes) = (&base.table, 1);
                let thrives = self.results(most_gates)?[0];
                (self.table, self.planes) = (table, planes);
                Some(self.history(thrives, base.neighbourhood))
            }
            (_, Some(counts), _) if counts.neighbourhood.is_close() => self.counts(counts, most_gates),
            (.., Some(tree)) => self.tree(tree),
            _ => None,
        }
    }

    /// The signals for a table of outcomes indexed by the bits of `variables`.
    fn tabulate(&mut self, variables: &[Signal], entry: impl Fn(usize) -> u32) -> Option<Vec<Signal>> {
        (variables.len() <= MOST_VARIABLES).then_some(())?;
        let outcomes: Vec<_> =
            (0..1 << variables.len()).map(|i| self.table.outcomes.get(entry(i) as usize)).collect();
        let truths = |signal: usize| -> Vec<Truth> {
            let holds = outcomes.iter().map(|&outcome| {
                outcome.map(|outcome| {
                    match signal.checked_sub(self.planes).map(|number| self.chances[number]) {
                        Some((rank, chance)) => outcome.chances.get(rank) == Some(&chance),
                        None => outcome.otherwise >> signal & 1 == 1,
                    }
                })
            });
            holds.map(|holds| holds.map_or(EITHER, |holds| if holds { YES } else { NO })).collect()
        };
        let tables: Vec<_> = (0..self.planes + self.chances.len()).map(truths).collect();
        Some(synthesize(&mut self.network, variables, &tables))
    }

    /// The state's bits in the words `dx` columns and `dz` layers away.
    fn source(&mut self, dx: i64, dz: i64) -> Vec<Signal> {
        let op = |plane| Op::Source { plane, dx: dx as i8, dz: dz as i8 };
        (0..self.planes as u8).map(|plane| self.network.gate(op(plane), &[])).collect()
    }

    /// One signal for the cell at `offset`, given that signal for the west, centre and east words.
    fn at(&mut self, words: [Signal; 3], offset: Pos) -> Signal {
        self.beside(words.map(|signal| signal.in_row(offset.y)), offset.x)
    }

    /// The same along a row that is already chosen.
    pub fn beside(&mut self, words: [Signal; 3], dx: i64) -> Signal {
        let flip = words[1].inverted;
        let [west, centre, east] = words.map(|signal| signal.flipped(flip));
        let moved = match dx {
            0 => centre,
            -1 => self.network.gate(Op::West, &[west, centre]),
            _ => self.network.gate(Op::East, &[centre, east]),
        };
        moved.flipped(flip)
    }

    pub fn state_at(&mut self, offset: Pos) -> Vec<Signal> {
        let words = [-1, 0, 1].map(|dx| self.source(dx, offset.z));
        (0..self.planes).map(|plane| self.at(words.each_ref().map(|bits| bits[plane]), offset)).collect()
    }

    fn tree(&mut self, tree: &Tree) -> Option<Vec<Signal>> {
        tree.inputs.iter().all(|&input| Shape::Moore.distance(input) <= 1).then_some(())?;
        let variables: Vec<Signal> = tree.inputs.iter().flat_map(|&input| self.state_at(input)).collect();
        let (states, planes) = (self.table.states, self.planes);
        self.tabulate(&variables, |index| {
            let mut digits =
                (0..tree.inputs.len()).map(|input| index >> (input * planes) & ((1 << planes) - 1));
            let root = (tree.children.len() / states - 1) as u32;
            let child =
                |node: u32, state| (state < states).then(|| tree.children[node as usize * states + state]);
            digits.try_fold(root, child).unwrap_or(IMPOSSIBLE)
        })
    }

    /// Whether the cells of the west, centre and east words are in `set`.
    pub fn members(&mut self, set: StateSet, dz: i64) -> [Signal; 3] {
        let is_in = |state: usize| if set.contains(state as State) { TRUE } else { FALSE };
        let options: Vec<Signal> = (0..self.table.states).map(is_in).collect();
        [-1, 0, 1].map(|dx| {
            let bits = self.source(dx, dz);
            self.network.choose(&bits, &options)
        })
    }

    /// The bits of the number of neighbours in `set`, and of the centre too if they fill a square or a cube.
    fn count(&mut self, set: StateSet, counts: &Counts) -> Vec<Signal> {
        let width = count_width(counts);
        if !fills_box(counts) {
            let cell = |offset: Pos| {
                let members = self.members(set, offset.z);
                self.at(members, offset)
            };
            let cells = counts.neighbourhood.offsets().into_iter().map(cell).collect();
            return self.network.sum(vec![cells], width);
        }
        // In 3D the three layers are added first, and then each bit of that is summed over a square.
        let layers = if counts.neighbourhood.dimensions == 3 { -1..=1 } else { 0..=0 };
        let layers: Vec<[Signal; 3]> = layers.map(|dz| self.members(set, dz)).collect();
        if let [[first, ..], [_, middle, _], [.., last]] = layers[..]
            && !middle.inverted
            && matches!(self.network.gates[middle.gate as usize].op, Op::Source { .. })
        {
            return self.network.adder::<5>(Op::AddCube, [first, middle, last]).into();
        }
        let bits = planes_for(layers.len() + 1);
        let [west, centre, east] =
            [0, 1, 2].map(|x| self.network.sum(vec![layers.iter().map(|layer| layer[x]).collect()], bits));
        let mut columns = vec![Vec::new(); width];
        for bit in 0..bits {
            let square = self.network.adder::<4>(Op::AddSquare, [west[bit], centre[bit], east[bit]]);
            columns[bit..].iter_mut().zip(square).for_each(|(column, signal)| column.push(signal));
        }
        self.network.sum(columns, width)
    }

    fn counts(&mut self, counts: &Counts, most_gates: usize) -> Option<Vec<Signal>> {
        let (with_centre, width) = (fills_box(counts), count_width(counts));
        // The entry for `state`, given the bits of the counts of `sets`.
        let entry = |state: usize, sets: &[StateSet], bits: usize| {
            let Some(case) = counts.cases.get(state) else { return IMPOSSIBLE };
            let index = case.counted.iter().rev().try_fold(0, |index, set| {
                let total =
                    bits >> (width * sets.iter().position(|other| other == set)?) & ((1 << width) - 1);
                let count = total.checked_sub(usize::from(with_centre && set.contains(state as State)))?;
                (count <= counts.size).then_some(index * (counts.size + 1) + count)
            });
            index.map_or(IMPOSSIBLE, |index| case.entries[index])
        };
        let (centre, sets, planes) = (self.state_at(Pos::ORIGIN), counts.sets(), self.planes);
        if planes + width * sets.len() <= FEW_VARIABLES {
            let mut variables = centre;
            variables.extend(sets.iter().flat_map(|&set| self.count(set, counts)));
            return self.tabulate(&variables, |index| entry(index % (1 << planes), &sets, index >> planes));
        }
        let mut cases = Vec::new();
        for (state, case) in counts.cases.iter().enumerate() {
            let variables: Vec<Signal> =
                case.counted.iter().flat_map(|&set| self.count(set, counts)).collect();
            cases.push(self.tabulate(&variables, |bits| entry(state, &case.counted, bits))?);
            (self.network.gates.len() <= most_gates).then_some(())?;
        }
        let options = |signal: usize| cases.iter().map(|case| case[signal]).collect::<Vec<_>>();
        Some((0..cases[0].len()).map(|signal| self.network.choose(&centre, &options(signal))).collect())
    }
}

fn fills_box(counts: &Counts) -> bool {
    counts.neighbourhood.shape == Shape::Moore && counts.neighbourhood.dimensions > 1
}

/// The bits in a count.
fn count_width(counts: &Counts) -> usize {
    planes_for(counts.size + 1 + usize::from(fills_box(counts)))
}
