//! Lines whose cost cannot be avoided, since their draws are frozen, and what to write instead.

use super::behaviours::actions;
use crate::diagnostic::Diagnostic;
use crate::ir::{Action, ActionKind, Call};
use crate::model::{Model, Placing};

/// The vacant cells that an average jump may look at before that is worth a word.
const MOST_LOOKS: f64 = 2000.0;
/// A jump guesses at this many cells first.
const FIRST_TRIES: i32 = 16;

/// `jump to vacant` in a large world that starts nearly full.
pub(super) fn crowded_jumps(model: &Model) -> Vec<Diagnostic> {
    let Some(world) = model.space().window() else { return Vec::new() };
    let params: Vec<_> = model.params.iter().map(|param| param.value).collect();
    let placed = model.start.iter().filter_map(|placement| match &placement.placing {
        Placing::Agents { count, .. } => count.constant(&params).ok(),
        _ => None,
    });
    let (cells, agents) = (world.volume() as f64, placed.sum::<f64>());
    let is_slow = (agents / cells).powi(FIRST_TRIES) * (cells - agents) > MOST_LOOKS;
    let jumps =
        |action: &&Action| matches!(action.kind, ActionKind::Call(Call::JumpVacant { within: None, .. }));
    let warning = |action: &Action| {
        Diagnostic::warning(msg!("review-crowded")).at(&action.span).help(msg!("review-crowded-help"))
    };
    actions(model).filter(|action| is_slow && jumps(action)).map(warning).collect()
}
