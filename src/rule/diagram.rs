//! Decision diagrams: the one form into which every spelling of a rule is put.
//!
//! A node asks for the state of one input and has a child for each answer; a leaf is an outcome. Inputs are
//! asked in a fixed order, a node whose children are all the same is left out, and equal nodes are stored
//! once. Two diagrams are then the same function exactly when they are the same node (Bryant, 1986), so what
//! is read from a diagram depends on what a rule does and never on how it was written.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Tree;
use crate::space::Pos;

/// A node, or below [`FIRST_NODE`] a leaf.
pub type Id = u32;

const FIRST_NODE: Id = 1 << 31;
/// The leaf of a partial function where it says nothing.
pub const UNDECIDED: Id = FIRST_NODE - 1;

/// The work allowed has run out.
#[derive(Debug)]
pub struct TooBig;

/// Rows of `width` numbers, each with a level, and each stored once.
struct Nodes {
    width: usize,
    children: Vec<u32>,
    levels: Vec<u32>,
    by_hash: FxHashMap<u64, u32>,
}

impl Nodes {
    fn new(width: usize) -> Self {
        Self { width, children: Vec::new(), levels: Vec::new(), by_hash: FxHashMap::default() }
    }

    fn intern(&mut self, level: usize, children: &[u32]) -> u32 {
        let mut hash = FxBuildHasher.hash_one((level, children));
        loop {
            let fresh = self.levels.len() as u32;
            let index = *self.by_hash.entry(hash).or_insert(fresh) as usize;
            if index == self.levels.len() {
                self.children.extend_from_slice(children);
                self.levels.push(level as u32);
                return fresh;
            }
            if self.levels[index] == level as u32
                && self.children[index * self.width..][..self.width] == *children
            {
                return index as u32;
            }
            hash = hash.wrapping_add(1);
        }
    }
}

/// Diagrams over one list of inputs, sharing their nodes.
pub struct Diagrams {
    pub inputs: Vec<Pos>,
    nodes: Nodes,
    /// For each node, whether it can reach [`UNDECIDED`].
    partial: Vec<bool>,
    merged: FxHashMap<(Id, Id), Id>,
    restricted: FxHashMap<(Id, u32, u8), Id>,
    /// Children of the nodes being made, as a stack.
    pending: Vec<Id>,
    bytes_left: u64,
}

impl Diagrams {
    /// A node that is not kept is still charged a quarter of its size, so `bytes` bounds time as well as memory.
    pub fn new(states: usize, inputs: Vec<Pos>, bytes: u64) -> Self {
        Self {
            inputs,
            nodes: Nodes::new(states),
            partial: Vec::new(),
            merged: FxHashMap::default(),
            restricted: FxHashMap::default(),
            pending: Vec::new(),
            bytes_left: bytes,
        }
    }

    /// Pays for that many quarters of a node with its entries in the hash tables.
    pub fn charge(&mut self, quarters: u64) -> Result<(), TooBig> {
        self.bytes_left =
            self.bytes_left.checked_sub(quarters * (self.nodes.width as u64 + 16)).ok_or(TooBig)?;
        Ok(())
    }

    /// The diagram that asks input `level`, and goes on with `child` of the answer.
    pub fn node(
        &mut self,
        level: usize,
        mut child: impl FnMut(&mut Self, usize) -> Result<Id, TooBig>,
    ) -> Result<Id, TooBig> {
        self.charge(1)?;
        let base = self.pending.len();
        for state in 0..self.nodes.width {
            let id = child(self, state)?;
            self.pending.push(id);
        }
        let children = &self.pending[base..];
        let mut id = children[0];
        if children.iter().any(|&child| child != id) {
            id = FIRST_NODE + self.nodes.intern(level, children);
            if self.partial.len() < self.nodes.levels.len() {
                self.partial.push(children.iter().any(|&child| self.is_partial(child)));
                self.charge(3)?;
            }
        }
        self.pending.truncate(base);
        Ok(id)
    }

    fn is_partial(&self, id: Id) -> bool {
        id.checked_sub(FIRST_NODE).map_or(id == UNDECIDED, |index| self.partial[index as usize])
    }

    fn level(&self, id: Id) -> usize {
        id.checked_sub(FIRST_NODE).map_or(usize::MAX, |index| self.nodes.levels[index as usize] as usize)
    }

    /// What follows `id` when input `level`, which no node of it comes before, is in `state`.
    fn child(&self, id: Id, level: usize, state: usize) -> Id {
        if self.level(id) != level {
            return id;
        }
        self.nodes.children[(id - FIRST_NODE) as usize * self.nodes.width + state]
    }

    /// The function that is `first` wherever that decides, and `second` elsewhere.
    pub fn or_else(&mut self, first: Id, second: Id) -> Result<Id, TooBig> {
        if first == UNDECIDED {
            return Ok(second);
        }
        if second == UNDECIDED || first == second || !self.is_partial(first) {
            return Ok(first);
        }
        if let Some(&id) = self.merged.get(&(first, second)) {
            return Ok(id);
        }
        let level = self.level(first).min(self.level(second));
        let id = self.node(level, |this, state| {
            this.or_else(this.child(first, level, state), this.child(second, level, state))
        })?;
        self.merged.insert((first, second), id);
        Ok(id)
    }

    /// The function `id` with input `level` held in `state`.
    fn restrict(&mut self, id: Id, level: usize, state: usize) -> Result<Id, TooBig> {
        let top = self.level(id);
        if top >= level {
            return Ok(self.child(id, level, state));
        }
        let key = (id, level as u32, state as u8);
        if let Some(&id) = self.restricted.get(&key) {
            return Ok(id);
        }
        let result =
            self.node(top, |this, answer| this.restrict(this.child(id, top, answer), level, state))?;
        self.restricted.insert(key, result);
        Ok(result)
    }

    /// The inputs on which `root` depends, and the centre, in order.
    pub fn support(&self, root: Id) -> Vec<Pos> {
        let mut asked = vec![false; self.inputs.len()];
        let mut seen = vec![false; self.partial.len()];
        let mut stack = vec![root];
        while let Some(id) = stack.pop() {
            let Some(index) = id.checked_sub(FIRST_NODE).map(|index| index as usize) else { continue };
            if !std::mem::replace(&mut seen[index], true) {
                asked[self.level(id)] = true;
                stack.extend(&self.nodes.children[index * self.nodes.width..][..self.nodes.width]);
            }
        }
        let kept = self.inputs.iter().zip(asked).filter(|&(&input, asked)| asked || input == Pos::ORIGIN);
        kept.map(|(&input, _)| input).collect()
    }

    /// `root` as a tree that asks every one of `inputs`, in that order. Any other input is held in state 0.
    pub fn tree(&mut self, mut root: Id, inputs: &[Pos]) -> Result<Tree, TooBig> {
        for input in self.support(root).into_iter().filter(|input| !inputs.contains(input)) {
            root = self.restrict(root, self.inputs.iter().take_while(|&&own| own != input).count(), 0)?;
        }
        let levels: Vec<_> =
            inputs.iter().map(|input| self.inputs.iter().position(|own| own == input)).collect();
        let mut nodes = Nodes::new(self.nodes.width);
        self.export(root, &levels, &mut nodes, &mut FxHashMap::default())?;
        Ok(Tree { inputs: inputs.to_vec(), children: nodes.children })
    }

    fn export(
        &mut self,
        id: Id,
        levels: &[Option<usize>],
        nodes: &mut Nodes,
        done: &mut FxHashMap<(Id, usize), u32>,
    ) -> Result<u32, TooBig> {
        let Some((&level, later)) = levels.split_first() else { return Ok(id) };
        if let Some(&index) = done.get(&(id, later.len())) {
            return Ok(index);
        }
        self.charge(4)?;
        let (mut children, mut last) = (Vec::with_capacity(nodes.width), None);
        for state in 0..nodes.width {
            let rest = level.map_or(Ok(id), |level| self.restrict(id, level, state))?;
            let repeated = last.replace(rest) == Some(rest);
            children.push(if repeated {
                children[state - 1]
            } else {
                self.export(rest, later, nodes, done)?
            });
        }
        let index = nodes.intern(later.len(), &children);
        done.insert((id, later.len()), index);
        Ok(index)
    }
}
