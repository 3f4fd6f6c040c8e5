//! Lowers a definition to tables, by what it does.

use super::counts::{Counts, only_counts};
use super::diagram::TooBig;
use super::outcomes::Outcomes;
use super::{Definition, Function, Outcome, Tree};
use crate::diagnostic::Result;
use crate::limits::Limits;
use crate::space::{Neighbourhood, Pos, Tiling};

/// The most that lowering may spend on a diagram, which takes about a second.
const DIAGRAM_BYTES: u64 = 512 << 20;

/// A rule as tables whose entries number its `outcomes`. A table of rows whose tree would be too large has
/// neither form, and is run from its definition.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub states: usize,
    /// The first `states` are the plain states, and the rest have chances.
    pub outcomes: Vec<Outcome>,
    /// If the rule only counts its neighbours.
    pub counts: Option<Counts>,
    /// Asks for the centre, and for the neighbours that matter.
    pub tree: Option<Tree>,
    /// A `History` or `Super` rule has only this. Its tree would take longer to make than most of its patterns take to run.
    pub base: Option<Box<HistoryBase>>,
}

/// The rule of two states under a [`Function::History`].
#[derive(Clone, Debug, PartialEq)]
pub struct HistoryBase {
    pub table: Table,
    pub neighbourhood: Neighbourhood,
}

impl Table {
    pub(super) fn identity(states: usize) -> Self {
        let tree = Tree { inputs: vec![Pos::ORIGIN], children: (0..states as u32).collect() };
        Self { states, outcomes: Outcomes::new(states).list, counts: None, tree: Some(tree), base: None }
    }

    pub(super) fn lower(definition: &Definition, limits: &Limits) -> Result<Self> {
        let Definition { states, neighbourhood, ref function } = *definition;
        let on_triangles = neighbourhood.tiling() == Tiling::Triangles;
        if (on_triangles || neighbourhood.is_weighted()) && !matches!(function, Function::Counting(_)) {
            return Err(error!("engine-only-counts"));
        }
        let mut outcomes = Outcomes::new(states);
        if let Function::History(base) = function {
            let base = Some(Box::new(HistoryBase { table: Self::lower(base, limits)?, neighbourhood }));
            return Ok(Self { states, outcomes: outcomes.list, counts: None, tree: None, base });
        }
        let (mut counts, tree) = match function {
            Function::Counting(_) if neighbourhood.radius > 1 || on_triangles => (None, None),
            _ => through_diagram(definition, &mut outcomes, diagram_bytes(definition, limits))
                .unwrap_or((None, None)),
        };
        match function {
            Function::Counting(counting) if tree.is_none() => {
                let entries: usize = counting.cases.iter().map(|case| case.outcomes.entries()).sum();
                limits.reserve(4 * entries as u128, || msg!("engine-the-table"))?;
                counts = Some(Counts::copy(counting, neighbourhood, &mut outcomes));
            }
            Function::Lookup(lookup) if tree.is_none() => {
                lookup.outcomes.iter().for_each(|outcome| _ = outcomes.number(outcome));
            }
            _ => {}
        }
        Ok(Self { states, outcomes: outcomes.list, counts, tree, base: None })
    }

    /// The same two-state rule without chance, for cells that are stored inverted before a step, after it, or
    /// both. `None` if it has no table.
    pub fn inverted(&self, before: bool, after: bool) -> Option<Self> {
        let mut table = self.clone();
        if let Some(counts) = &mut table.counts {
            counts.cases.rotate_left(before.into());
            for case in &mut counts.cases {
                case.counted
                    .iter_mut()
                    .for_each(|set| *set = set.iter().map(|state| state ^ u8::from(before)).collect());
                case.entries
                    .iter_mut()
                    .filter(|entry| **entry < 2)
                    .for_each(|entry| *entry ^= u32::from(after));
            }
        }
        if let Some(tree) = &mut table.tree {
            tree.children.chunks_mut(2).for_each(|children| children.rotate_left(before.into()));
            for node in tree.levels(2).pop().unwrap_or_default() {
                tree.children[2 * node..][..2].iter_mut().for_each(|state| *state ^= u32::from(after));
            }
        }
        (table.counts.is_some() || table.tree.is_some()).then_some(table)
    }

    pub fn has_chance(&self) -> bool {
        self.outcomes.len() > self.states
    }

    /// Whether every cell keeps its state.
    pub fn is_identity(&self) -> bool {
        self.tree.as_ref().is_some_and(|tree| tree.children.iter().copied().eq(0..self.states as u32))
    }
}

fn diagram_bytes(definition: &Definition, limits: &Limits) -> u64 {
    // Nine cells of two states have only 512 cases, though a table may have any number of rows.
    let is_small = definition.states == 2
        && definition.neighbourhood.size() <= 8
        && !matches!(definition.function, Function::Rows(_));
    let room = if is_small { limits.memory.at_least() } else { limits.free_memory() };
    (room / 2).clamp(1 << 20, DIAGRAM_BYTES)
}

fn through_diagram(
    definition: &Definition,
    outcomes: &mut Outcomes,
    bytes: u64,
) -> Result<(Option<Counts>, Option<Tree>), TooBig> {
    let (mut diagrams, root) = definition.diagram(&definition.inputs(), outcomes, bytes)?;
    let mut inputs = diagrams.support(root);
    if inputs.last() != Some(&Pos::ORIGIN) {
        inputs.sort_by_key(|&input| input != Pos::ORIGIN);
    }
    let tree = diagrams.tree(root, &inputs)?;
    let counts = only_counts(&tree, definition.states, definition.neighbourhood).and_then(|neighbourhood| {
        inputs.sort_by_key(|&input| input != Pos::ORIGIN);
        Counts::read(&diagrams.tree(root, &inputs).ok()?, definition.states, neighbourhood)
    });
    Ok((counts, Some(tree)))
}
