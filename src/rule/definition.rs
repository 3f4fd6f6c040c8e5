//! A cell rule as a notation spells it, before it is lowered to tables.

use super::OutcomeRuns;
use crate::diagnostic::Span;
use crate::random::{Coin, Key};
use crate::space::{Neighbourhood, Pos, State, StateSet, Symmetry};

/// A function from a cell and its neighbours to the cell's next state.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    /// 2 to 256.
    pub states: usize,
    pub neighbourhood: Neighbourhood,
    pub function: Function,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Function {
    Counting(Counting),
    Lookup(Lookup),
    Rows(Rows),
    Tree(Tree),
    /// Golly's `History` or `Super`, according to the number of states, over this rule of two.
    History(Box<Definition>),
}

/// What becomes of a cell: the state of the first coin that it wins, or else `otherwise`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub chances: Vec<Chance>,
    pub otherwise: State,
}

/// One `with chance` line. The cell at `pos` wins if
/// `coin.toss(step_key.with(line).row(pos.y, pos.z), pos.x)`. One line can have another coin in another outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chance {
    pub line: u32,
    pub coin: Coin,
    pub state: State,
}

impl Outcome {
    /// The state that the cell at `pos` takes in the step that draws from `step_key`.
    pub fn draw(&self, step_key: Key, pos: Pos) -> State {
        let wins =
            |chance: &&Chance| chance.coin.toss(step_key.with(chance.line.into()).row(pos.y, pos.z), pos.x);
        self.chances.iter().find(wins).map_or(self.otherwise, |chance| chance.state)
    }

    /// The same outcome without the coins that cannot matter.
    pub fn simplified(&self) -> Self {
        let mut simple = Self::from(self.otherwise);
        for &chance in self.chances.iter().filter(|chance| chance.coin != Coin::new(0.0)) {
            if chance.coin == Coin::new(1.0) {
                simple.otherwise = chance.state;
                break;
            }
            simple.chances.push(chance);
        }
        while simple.chances.pop_if(|chance| chance.state == simple.otherwise).is_some() {}
        simple
    }
}

impl From<State> for Outcome {
    fn from(state: State) -> Self {
        Self { chances: Vec::new(), otherwise: state }
    }
}

/// A rule that depends only on how many neighbours are in some sets of states.
#[derive(Clone, Debug, PartialEq)]
pub struct Counting {
    /// One for each state of the centre.
    pub cases: Vec<CountingCase>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CountingCase {
    /// Disjoint sets, perhaps none.
    pub counted: Vec<StateSet>,
    /// Indexed by the counts as digits in base `neighbours + 1`, the first set's the lowest. An entry whose
    /// counts cannot occur together holds anything. With weights, a digit is a place in [`Neighbourhood::counts`].
    pub outcomes: OutcomeRuns,
}

/// A rule given for every combination of the states of some cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Lookup {
    /// Offsets from the centre: neighbours, or the centre itself.
    pub inputs: Vec<Pos>,
    /// Indexed by the inputs' states as digits in base `states`, the first input's the lowest.
    pub outcomes: Vec<Outcome>,
}

/// A table of transitions with radius 1. The first row that matches wins; with none, the cell stays.
#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    pub symmetry: Symmetry,
    pub variables: Vec<Variable>,
    pub rows: Vec<Row>,
}

/// A name that holds one of its values throughout a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    /// In the order listed, which decides between two matches of one row.
    pub values: Vec<State>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The centre, then the neighbours in the order of [`Neighbourhood::offsets`].
    pub inputs: Vec<Term>,
    /// A single state, or a variable that is among the inputs.
    pub output: Term,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    States(StateSet),
    /// An index into [`Rows::variables`].
    Variable(usize),
}

/// A chain of lookups, one input at each level: Golly's `@TREE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    /// Offsets from the centre, in the order they are looked up from the root.
    pub inputs: Vec<Pos>,
    /// `states` children for each node: node numbers, or next states at the last level. A node comes after
    /// its children, so the last is the root.
    pub children: Vec<u32>,
}

impl Tree {
    /// The numbers of the nodes that ask for each input, the root first.
    pub fn levels(&self, states: usize) -> Vec<Vec<usize>> {
        let nodes = self.children.len() / states;
        let (mut levels, mut seen_at) = (vec![vec![nodes - 1]], vec![0; nodes]);
        for depth in 1..self.inputs.len() {
            let children =
                levels[depth - 1].iter().flat_map(|node| &self.children[node * states..][..states]);
            let first_sight = |child: &usize| std::mem::replace(&mut seen_at[*child], depth) != depth;
            let below = children.map(|&child| child as usize).filter(first_sight).collect();
            levels.push(below);
        }
        levels
    }
}
