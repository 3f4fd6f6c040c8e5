//! `neighbours(KIND where …)` from a [`Tally`], when many agents of a crowded world ask the same thing.

use std::hint::select_unpredictable;
use std::sync::Arc;

use crate::agents::{PropertyTest, Tally};
use crate::interpreter::machine::{Access, Interpreter};
use crate::ir::{Effects, Expr};

/// Only the first questions of a phase are followed. With more, few are asked often.
const MOST_WISHES: usize = 8;
/// Making a tally for this many cells takes about as long as one count from the index.
const CELLS_FOR_A_COUNT: usize = if cfg!(test) { 400 } else { 64 };
/// In an emptier world the index is as quick.
const CELLS_FOR_AN_AGENT: usize = 8;

/// The tallies that would have been of use so far. Holds for one phase.
#[derive(Default)]
pub struct Wishes {
    /// The kind that acts, and what its behaviour does. Any other phase makes no tally.
    pub phase: Option<(usize, Arc<Effects>)>,
    /// A kind and a test, with the times that it was asked about.
    asked: Vec<(usize, Option<PropertyTest>, usize)>,
}

impl<S: Access> Interpreter<'_, S> {
    /// The agents of `kind` around the subject, and those of them that pass, if there is a tally of them.
    #[inline(always)]
    pub(super) fn count_by_tally(&mut self, kind: usize, filter: Option<&Expr>) -> Option<[u8; 2]> {
        // An agent that weighs up a cell to go to would no longer be beside it.
        let is_moving =
            self.subject.agent.is_none() && self.named[0].agent.is_some_and(|actor| actor.kind == kind);
        if is_moving || self.is_plain() || self.error.is_some() {
            return None;
        }
        let test = match filter {
            Some(filter) => Some(self.property_test(filter)?),
            None => None,
        };
        match self.current_tally(kind, test) {
            Some(tally) => tally.around(&self.subject.pos),
            None => self.wish_for_tally(kind, test).and(None),
        }
    }

    /// The whole of an actor's `neighbours(KIND where TEST)`, with its draw and its charge, if there is a tally for it.
    #[inline(always)]
    pub(super) fn tallied_neighbours(&mut self, kind: usize, test: PropertyTest) -> Option<f64> {
        let [met, found] = self.current_tally(kind, Some(test))?.around(&self.subject.pos)?;
        self.fuel = self.fuel.checked_sub(self.program.geometry.offsets().len() as u64 + u64::from(met))?;
        self.draws.key();
        Some(found.into())
    }

    #[inline(always)]
    fn current_tally(&self, kind: usize, test: Option<PropertyTest>) -> Option<&Tally> {
        let mut place = usize::MAX;
        for (number, tally) in self.state.tallies.iter().enumerate() {
            place = select_unpredictable(tally.is_current & tally.is_of(kind, test), number, place);
        }
        self.state.tallies.get(place)
    }

    #[inline(never)]
    fn wish_for_tally(&mut self, kind: usize, test: Option<PropertyTest>) -> Option<()> {
        let (geometry, Wishes { phase, asked }) = (&self.program.geometry, &mut self.wishes);
        let ((acting, effects), cells) = (phase.as_ref()?, geometry.window?.volume());
        let Some((.., times)) = asked.iter_mut().find(|wish| (wish.0, wish.1) == (kind, test)) else {
            asked.extend((asked.len() < MOST_WISHES).then_some((kind, test, 0)));
            return None;
        };
        *times += 1;
        let known = self.state.tallies.iter().position(|tally| tally.is_of(kind, test));
        if *times != 1 + if known.is_some() { 0 } else { cells / CELLS_FOR_A_COUNT } {
            return None;
        }
        let state = self.state.writable()?;
        let herd = &state.layers.herds[kind];
        if geometry.is_weighted
            || cells / CELLS_FOR_AN_AGENT > herd.count()
            || test.is_some_and(|test| effects.may_change(*acting, kind, test.property))
        {
            return None;
        }
        if let Some(known) = known {
            state.tallies[known].review(herd);
            return Some(());
        }
        state.limits.reserve(cells as u128 * Tally::BYTES as u128, || msg!("common-the-world")).ok()?;
        // Register code only tells of its moves while there is an index.
        state.cell_index(kind);
        state.tallies.extend(Tally::new(kind, test, herd, geometry.space, geometry.offsets()));
        Some(())
    }
}
