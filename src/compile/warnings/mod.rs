//! What a teacher would point out in a file that compiles.
//!
//! Only those who ask pay for the whole review. A warning is given when it is certain: what depends on a parameter, on a hook
//! or on more cases than can be tried quickly gets the benefit of the doubt.

mod amounts;
mod behaviours;
mod bounds;
mod changes;
mod conditions;
mod costs;
mod drawings;
mod file;
mod lines;
mod rows;
mod slips;
mod states;
#[cfg(test)]
mod tests;
mod unused;
mod whose;

pub use drawings::only_zeros;
pub use slips::misread_declaration;

use crate::diagnostic::Diagnostic;
use crate::limits::Limits;
use crate::model::{Model, ScriptOutline};
use crate::syntax::tree::Declaration;
use file::File;

/// More warnings of one sort than this are not listed.
const MOST_OF_A_SORT: usize = 10;

/// Cases times the size of the lines that are tried on them, to find dead lines: a fraction of a second for a review,
/// and no delay that shows for a run.
const REVIEW_WORK: usize = 1 << 24;
const RUN_WORK: usize = 1 << 16;

/// The warnings about `model`, which was compiled from `declarations`, in the order of the text.
pub fn review(model: &Model, declarations: &[&Declaration], limits: &Limits) -> Vec<Diagnostic> {
    let scripts: Vec<_> = model.hooks.iter().map(ScriptOutline::of).collect();
    let file = File { model, declarations, scripts: &scripts };
    let mentions = unused::Mentions::of(file);
    let others = [
        rows::dead(model, limits),
        rows::dead_blocks(model),
        rows::clashing(model, limits),
        states::unproduced(file),
        unused::names(file, &mentions),
        behaviours::absent_kinds(model, &mentions),
        behaviours::immortal_kinds(file),
        drawings::in_tests(file),
        costs::crowded_jumps(model),
    ];
    in_order(others.into_iter().chain(changing_the_result(file, REVIEW_WORK)))
}

/// Those of the review that surely change the result, and are quickly found. A run shows them.
pub fn slips(model: &Model, declarations: &[&Declaration]) -> Vec<Diagnostic> {
    in_order(changing_the_result(File { model, declarations, scripts: &[] }, RUN_WORK))
}

fn changing_the_result(file: File, most_work: usize) -> [Vec<Diagnostic>; 4] {
    let (dead, mut slips) = (lines::dead(file, most_work), slips::all(file));
    // A line that never fires is said to be so once.
    let holds = |outer: &Diagnostic, inner: &Diagnostic| {
        outer
            .span()
            .zip(inner.span())
            .is_some_and(|(outer, inner)| outer.range().contains(&inner.range().start))
    };
    slips.retain(|slip| !dead.iter().any(|line| holds(line, slip)));
    [dead, states::swapped(file), behaviours::impossible_chances(file.model), slips]
}

fn in_order(sorts: impl IntoIterator<Item = Vec<Diagnostic>>) -> Vec<Diagnostic> {
    let mut all: Vec<_> = sorts.into_iter().flat_map(|sort| sort.into_iter().take(MOST_OF_A_SORT)).collect();
    all.sort_by_key(|warning| warning.span().map(|span| span.range().start));
    all
}
