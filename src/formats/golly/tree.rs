//! `@TREE`: a chain of lookups, a node a line, children first.

use super::statements;
use crate::diagnostic::{Result, Span};
use crate::formats::runs;
use crate::formats::scan::{self, Scan};
use crate::limits::{Limits, MAX_STATES};
use crate::rule::{Definition, Function, Tree};
use crate::space::{Neighbourhood, Pos, Shape};

const SETTINGS: [&str; 3] = ["num_states", "num_neighbors", "num_nodes"];

pub fn is_setting(line: &str) -> bool {
    SETTINGS.iter().any(|name| scan::value_of(line, name, '=').is_some())
}

/// The cells that a tree looks up, from its root.
pub fn inputs(shape: Shape) -> Vec<Pos> {
    let order = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
    let corners = if shape == Shape::VonNeumann { 4 } else { 0 };
    order[corners..].iter().map(|&(x, y)| Pos::new(x, y, 0)).collect()
}

pub fn read(file: &Span, section: &str, limits: &Limits) -> Result<Definition> {
    let setting = |name: &str| {
        let missing = || error!("golly-setting-missing", name = format!("{name}="));
        let value = statements(section).find_map(|line| scan::value_of(line, name, '='));
        value.ok_or_else(|| missing().at(&file.of(statements(section).next().unwrap_or(section))))
    };
    let states = usize::from(file.number(setting(SETTINGS[0])?, 2..=MAX_STATES as u16)?);
    let shape = match setting(SETTINGS[1])? {
        "4" => Shape::VonNeumann,
        "8" => Shape::Moore,
        other => return Err(error!("golly-tree-neighbours").at(&file.of(other))),
    };
    let claimed = setting(SETTINGS[2])?;
    let nodes = file.number(claimed, 1..=u32::MAX)? as usize;
    limits.reserve(4 * section.len() as u128, || msg!("golly-the-table"))?;
    let inputs = inputs(shape);
    let (mut children, mut depths) = (Vec::new(), Vec::new());
    for line in statements(section).filter(|line| !is_setting(line)) {
        let mut words = line.split_whitespace();
        if words.clone().count() != states + 1 {
            return Err(error!("formats-number-count", count = states + 1).at(&file.of(line)));
        }
        let depth = file.number(
            words.next().unwrap_or(line),
            1..=if depths.is_empty() { 1 } else { inputs.len() as u8 },
        )?;
        for word in words {
            let child = file.number(word, 0..=if depth == 1 { states } else { depths.len() } as u32 - 1)?;
            if depth > 1 && depths[child as usize] != depth - 1 {
                let error =
                    error!("formats-node-level", found = depths[child as usize], expected = depth - 1);
                return Err(error.at(&file.of(word)));
            }
            children.push(child);
        }
        depths.push(depth);
    }
    if depths.len() != nodes {
        return Err(error!("golly-tree-nodes", claimed = nodes, found = depths.len()).at(&file.of(claimed)));
    }
    if depths.last() != Some(&(inputs.len() as u8)) {
        return Err(runs::cut_off(file));
    }
    let neighbourhood = Neighbourhood { shape, radius: 1, dimensions: 2 };
    Ok(Definition { states, neighbourhood, function: Function::Tree(Tree { inputs, children }) })
}
