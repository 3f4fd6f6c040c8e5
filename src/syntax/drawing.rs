//! Reads the cells drawn in a `pattern` block.

use super::part::Part;
use super::tree::{Drawing, DrawnRow};
use crate::diagnostic::Result;
use crate::space::State;

pub fn drawing(part: &Part) -> Result<Drawing> {
    let mut layers = Vec::new();
    let mut rows = Vec::new();
    let mut next = part.start();
    for line in part.as_str().split(['\n', '/']) {
        let start = next + line.len() - line.trim_start().len();
        next += line.len() + 1;
        let line = line.trim();
        if line.is_empty() {
            continue;
        }
        // A word processor turns `---` into a dash, and `...` into one character.
        if line.starts_with(['—', '–', '-']) && line.len() >= 3 && line.chars().all(|c| "-–—".contains(c))
        {
            layers.push(std::mem::take(&mut rows));
            continue;
        }
        let span = part.text.source.part(start..start + line.len());
        let mut states = Vec::new();
        for (at, c) in line.char_indices() {
            match c {
                ' ' => {}
                '.' => states.push(0),
                '…' => states.extend([0; 3]),
                'O' | 'o' | '*' => states.push(1),
                '0'..='9' => states.push(c as State - b'0'),
                _ => {
                    let span = span.part(at..at + 1);
                    return Err(error!("syntax-not-a-cell", found = span.text())
                        .at(&span)
                        .help(msg!("syntax-cells-help")));
                }
            }
        }
        rows.push(DrawnRow { states, span });
    }
    layers.push(rows);
    Ok(Drawing { layers })
}
