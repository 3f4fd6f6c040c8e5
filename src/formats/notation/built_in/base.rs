//! The rule of two states that a suffix such as `History` lays more states over.

use crate::diagnostic::Result;
use crate::formats::notation::write;
use crate::rule::{Definition, Function, Lookup};
use crate::space::{Neighbourhood, Pos, Shape, State};

pub struct Base {
    pub name: String,
    pub neighbourhood: Neighbourhood,
    /// The next state of a dead cell, then of a live one, by a bit for each neighbour, the first the highest.
    tables: [Vec<State>; 2],
}

impl Base {
    pub fn new(rule: &Definition, suffix: &str) -> Result<Self> {
        let neighbourhood = rule.neighbourhood;
        let is_plain = (rule.states, neighbourhood.dimensions, neighbourhood.radius) == (2, 2, 1);
        // Larger than Life's strings are the ones with commas, and Golly puts no suffix on them.
        let Some(name) = is_plain.then(|| write(rule)).flatten().filter(|name| !name.contains(',')) else {
            return Err(error!("notation-overlay-base", suffix = suffix).help(msg!("notation-overlay-help")));
        };
        let (evaluator, size) = (rule.evaluator(), neighbourhood.size());
        let neighbours = |bits: usize| {
            let mut states: Vec<State> = (0..size).rev().map(|bit| (bits >> bit & 1) as State).collect();
            // Before a suffix, Golly reads the rows of a hexagonal `MAP` from the top, which mirrors the rule.
            // The other hexagonal rules are their own mirror images.
            if neighbourhood.shape == Shape::Hex {
                states.swap(0, 2);
                states.swap(3, 5);
            }
            states
        };
        let mut tables: [Vec<State>; 2] = [0, 1].map(|centre| {
            (0..1 << size).map(|bits| evaluator.outcome(centre, &neighbours(bits)).otherwise).collect()
        });
        if tables[0][0] == 1 {
            if tables[1].last() != Some(&1) {
                return Err(error!("notation-overlay-flashes", suffix = suffix, all = size));
            }
            // The background comes alive for good. Like Golly, we follow the holes in it: life and death swap.
            tables.reverse();
            tables = tables.map(|table| table.iter().rev().map(|state| state ^ 1).collect());
        }
        Ok(Self { name: if name == "B3/S23" { "Life".to_owned() } else { name }, neighbourhood, tables })
    }

    pub fn definition(&self) -> Definition {
        let inputs = self.neighbourhood.offsets().into_iter().rev().chain([Pos::ORIGIN]).collect();
        let outcomes = self.tables.iter().flatten().map(|&state| state.into()).collect();
        let function = Function::Lookup(Lookup { inputs, outcomes });
        Definition { states: 2, neighbourhood: self.neighbourhood, function }
    }

    pub fn verdict(&self, is_alive: bool) -> Verdict<'_> {
        Verdict(&self.tables[usize::from(is_alive)])
    }
}

/// What the base rule can still say of a cell: the part of its table that fits the neighbours read so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Verdict<'a>(&'a [State]);

impl Verdict<'_> {
    pub fn read(self, is_alive: bool) -> Self {
        let (dead, alive) = self.0.split_at(self.0.len() / 2);
        Self(if is_alive { alive } else { dead })
    }

    /// Whether the cell is born or survives, once every neighbour is read.
    pub fn thrives(self) -> bool {
        self.0[0] == 1
    }
}
