//! Moves the cells to whichever store is quickest, as a run develops.
//!
//! No clock is read. Each store counts the processor cycles that it has spent, and `estimate` says what the
//! others would spend. A bounded world moves between the dense and sparse stores, whose costs can be foreseen.
//! An infinite one gives HashLife a `trial` from time to time, and keeps the steps that it took if it loses.

mod estimate;
mod trial;

use std::any::Any;
use std::sync::Arc;

use super::hashlife::HashLife;
use super::store::{self, Store};
use super::{Engine, Setup, open};
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::limits::Steps;
use crate::pattern::Pattern;
use crate::random::Key;
use crate::rule::Background;
use estimate::{Sample, SparseCost};
use trial::{Budget, Trial};

type Slot = Box<dyn Store>;

/// The cycles before the first review: about a millisecond. Tests use fewer, so that small worlds move too.
const FIRST_REVIEW: f64 = if cfg!(test) { 1e5 } else { 3e6 };
/// The cycles for a word, at about three times those of Life.
const COSTLY_KERNEL: u64 = 12;
/// The fewest cycles between two samples of the dense store, which makes their cost slight.
const BETWEEN_SAMPLES: f64 = 4.0 * FIRST_REVIEW;
/// A run with fewer cycles ahead than this is over too soon for HashLife to matter, unless its pattern keeps growing.
const SHORT_RUN: f64 = 20.0 * FIRST_REVIEW;
/// A pattern is settling if its steps cost less than this share of what they did at the last review, and growing if the
/// reverse holds.
const SETTLING: f64 = 0.875;
/// The share of a run that may go on moves to the sparse store that had to be undone.
const WASTED_SHARE: f64 = 1.0 / 8.0;
/// A bounded world starts sparse if its dense store would take more bytes than this.
const SMALL_WORLD: u64 = if cfg!(test) { 1 << 14 } else { 1 << 19 };
/// The cycles that a write costs more in HashLife, and in the sparse store, than in the dense one.
const WRITE_CYCLES: [f64; 2] = [300.0, 40.0];

/// What is known of a run so far. Amounts are in processor cycles, and rates in cycles for a step.
#[derive(Clone, Default)]
pub struct EngineSelector {
    /// The step that the run is meant to reach.
    pub goal: Steps,
    /// Set while a step may have to be taken back, which HashLife cannot do.
    pub avoids_hashlife: bool,
    /// The steps taken, and what they cost or would have cost outside HashLife.
    age: Steps,
    spent: f64,
    /// The value of `spent` at which to think again.
    next_review: f64,
    /// The store's own count, when last read.
    effort: u64,
    /// The steps and the cycles since the last review, and the rate before it.
    recent: (Steps, f64),
    rate: f64,
    /// At how many reviews in a row an infinite world was growing.
    rises: u8,
    /// The writes since the last review.
    writes: u64,
    /// What was lost by the moves that had to be undone.
    lost: f64,
    /// The dense store's rate, once it has run.
    dense_rate: Option<f64>,
    /// Part of the dense store at the last review.
    sample: Option<Arc<Sample>>,
    trial: Trial,
    /// The value of `spent` before which HashLife is not tried again.
    next_trial: f64,
}

/// The store in which an empty world starts.
pub fn first_choice(setup: &Setup) -> Result<Engine> {
    let Some(world) = setup.space.window() else { return Ok(Engine::Sparse) };
    let bytes = match setup.reserve_blocks(world.size, 2) {
        Ok(layout) => 2 * layout.bytes(),
        // A world too large to be filled can still be run, unless its rule would fill it at once.
        Err(_) if setup.rule.background() == Background::Still => return Ok(Engine::Sparse),
        Err(error) => return Err(error),
    };
    Ok(if bytes > SMALL_WORLD && estimate::can_sleep(setup) { Engine::Sparse } else { Engine::Dense })
}

/// HashLife has more to gain where the kernel is costly, and a pattern that grows must go to it while it is still cheap to move.
fn first_review(setup: &Setup) -> f64 {
    let is_early = setup.space.window().is_none() && setup.kernel(0).cost() > COSTLY_KERNEL;
    if is_early { FIRST_REVIEW / 16.0 } else { FIRST_REVIEW }
}

fn as_hashlife(store: &mut Slot) -> Option<&mut HashLife> {
    (&mut **store as &mut dyn Any).downcast_mut()
}

impl EngineSelector {
    /// Starts the accounts of a store that has just taken the cells.
    pub fn restart(&mut self, store: &dyn Store) {
        (self.effort, self.recent, self.writes, self.trial) = (store.effort(), (0, 0.0), 0, Trial::default());
        (self.next_review, self.sample) = (self.spent + FIRST_REVIEW, None);
    }

    /// Moves the cells, unless the other store cannot take them or the run is interrupted.
    fn switch(&mut self, store: &mut Slot, engine: Engine) -> bool {
        let setup = store.setup().clone();
        let moved = open(engine, &setup).and_then(|mut other| {
            store.rows(&mut |start, row| match setup.limits.interrupt.is_raised() {
                true => Err(error!("formats-interrupted")),
                false => other.write_row(start, row),
            })?;
            Ok(other)
        });
        let Ok(other) = moved else { return false };
        *store = other;
        self.restart(&**store);
        true
    }

    /// Moves to a store that suits a pattern about to be pasted.
    pub fn prepare(&mut self, store: &mut Slot, pattern: &Pattern, shift: [i128; 3]) {
        let setup = store.setup().clone();
        let (is_tree, bytes) = match pattern {
            Pattern::Tree(_) => (true, 0),
            Pattern::Strips(strips) => (false, strips.bytes() / 4 * setup.planes()),
        };
        if HashLife::check(&setup).is_err() {
            self.fill(store, bytes as u64);
        } else if store.engine() != Engine::HashLife && (is_tree || store::require_near(shift).is_err()) {
            self.switch(store, Engine::HashLife);
        }
    }

    /// Moves a bounded world to the dense store as it fills, before its first step. `coming` bytes are on their way.
    fn fill(&mut self, store: &mut Slot, coming: u64) {
        if self.age == 0
            && store.engine() == Engine::Sparse
            && estimate::dense_bytes(store.setup()).is_some_and(|dense| store.bytes() + coming > dense / 8)
        {
            self.switch(store, Engine::Dense);
        }
    }

    /// Notes that a cell or a row is about to be written.
    #[inline]
    pub fn note_write(&mut self, store: &mut Slot) {
        self.writes += 1;
        if self.writes.is_multiple_of(64) {
            self.review_writes(store);
        }
    }

    /// Agents may write for ever without a step of the cells, so this cannot wait for one.
    #[cold]
    fn review_writes(&mut self, store: &mut Slot) {
        self.fill(store, 0);
        let is_due = self.writes >= 1024 && self.writes.is_power_of_two();
        if let Some(hashlife) = as_hashlife(store).filter(|_| is_due)
            && estimate::moving_out(hashlife) < self.writes as f64 * WRITE_CYCLES[0]
        {
            self.switch(store, Engine::Sparse);
        }
    }

    /// The cells move only before a step, so that the store that took the last one knows what it changed.
    pub fn advance(
        &mut self,
        store: &mut Slot,
        step: &mut Steps,
        end: Steps,
        key: Key,
    ) -> Result<(), RunError> {
        while *step < end {
            // Without a goal, a run is expected to last as long again.
            let ahead = if self.goal >= end { self.goal - *step } else { self.age.max(end - *step) } as f64;
            if store.engine() == Engine::HashLife {
                self.leap(store, step, end, ahead)?;
            } else if self.spent < self.review_due(&**store) || self.age % 2 == 1 {
                // Reviews wait for an even step, so that blinkers look asleep.
                self.run(store, step, end, key)?;
            } else {
                self.review(store, ahead);
            }
        }
        Ok(())
    }

    fn review_due(&self, store: &dyn Store) -> f64 {
        self.next_review.max(first_review(store.setup()))
    }

    /// Steps the dense or the sparse store about as far as the next review.
    fn run(&mut self, store: &mut Slot, step: &mut Steps, end: Steps, key: Key) -> Result<(), RunError> {
        let rate = if self.recent.0 == 0 { self.rate } else { self.recent.1 / self.recent.0 as f64 };
        let affordable = ((self.review_due(&**store) - self.spent) / rate.max(1e-40)) as Steps;
        // The rate may be about to change, but the dense store needs several steps at once to be quick.
        let steps = affordable.min(self.age / 2).max(if self.age < 4 { 2 } else { 32.min(self.age) });
        let (start, steps) = (*step, steps + (steps + self.age) % 2);
        let outcome = store.advance(step, end.min(start.saturating_add(steps)), key);
        let cost = self.read_effort(&**store);
        self.recent = (self.recent.0 + (*step - start), self.recent.1 + cost);
        (self.age, self.spent) = (self.age.saturating_add(*step - start), self.spent + cost);
        outcome
    }

    /// Moves the cells out of the dense or the sparse store, if that is worth its cost over the steps `ahead`.
    fn review(&mut self, store: &mut Slot, ahead: f64) {
        let (setup, (steps, cycles)) = (store.setup().clone(), std::mem::take(&mut self.recent));
        let (writes, steps) = (std::mem::take(&mut self.writes) as f64, steps.max(1) as f64);
        let earlier_rate = std::mem::replace(&mut self.rate, cycles / steps);
        self.next_review =
            self.spent + first_review(&setup).max(self.spent.min(FIRST_REVIEW)).max(self.spent / 8.0);
        let (moving, write_rate) = (estimate::moving(&**store), writes * WRITE_CYCLES[1] / steps);
        let has_room = |copies: u128| {
            setup.limits.reserve(copies * u128::from(store.bytes()), || msg!("common-the-world")).is_ok()
        };
        match setup.space.window() {
            Some(world) if store.engine() == Engine::Dense => {
                self.dense_rate = Some(self.rate);
                self.next_review = self.next_review.max(self.spent + BETWEEN_SAMPLES);
                let may_move =
                    has_room(3) && estimate::can_sleep(&setup) && self.lost <= self.spent * WASTED_SHARE;
                let sample = may_move.then(|| Arc::new(Sample::take(&**store, world)));
                let earlier = std::mem::replace(&mut self.sample, sample.clone());
                let Some((sample, earlier)) = sample.zip(earlier) else { return };
                // The margin is for the error of a sample.
                let gain = 0.75 * self.rate - sample.sparse_rate(&earlier, &setup) - write_rate;
                if gain * ahead > moving + sample.moving(&setup) {
                    self.switch(store, Engine::Sparse);
                }
            }
            Some(_) => {
                let excess = self.rate + write_rate - self.dense_rate.unwrap_or(estimate::dense_rate(&setup));
                if excess * ahead > moving {
                    self.lost += 2.0 * moving + excess * steps;
                    self.switch(store, Engine::Dense);
                }
            }
            None => {
                // There must be room for the cells to come back, beside what HashLife makes of them.
                let is_possible = !self.avoids_hashlife
                    && has_room(6)
                    && HashLife::check(&setup).is_ok()
                    && writes < steps / 16.0;
                // What HashLife would learn of a pattern that is still settling is soon of no use.
                let is_steady = earlier_rate > 0.0 && self.rate >= SETTLING * earlier_rate;
                self.rises = if is_steady && earlier_rate < SETTLING * self.rate {
                    self.rises.saturating_add(1)
                } else {
                    0
                };
                let is_long = self.rises >= 2 || self.rate * ahead > SHORT_RUN;
                let is_due = is_steady && is_long && self.spent >= self.next_trial;
                let sparse = SparseCost { rate: self.rate, moving };
                // The steps of a pattern that keeps growing cost about in proportion to its age.
                let growth = if self.rises >= 2 { 1.0 + ahead / 2.0 / self.age as f64 } else { 1.0 };
                if is_possible && is_due && self.budget(ahead).affords_trial(sparse, growth) {
                    self.lost += moving;
                    if self.switch(store, Engine::HashLife) {
                        self.trial = Trial::against(sparse);
                    }
                }
            }
        }
    }

    fn budget(&self, steps_left: f64) -> Budget {
        Budget { spent: self.spent, lost: self.lost, steps_left }
    }

    /// Takes one leap in HashLife, or leaves it.
    fn leap(&mut self, store: &mut Slot, step: &mut Steps, end: Steps, ahead: f64) -> Result<(), RunError> {
        let Some(hashlife) = as_hashlife(store) else { return Ok(()) };
        let (start, steps, budget) = (*step, hashlife.next_leap(*step, end), self.budget(ahead));
        let outcome = match self.trial.allowance(hashlife, steps, budget)? {
            Some(cycles) => {
                hashlife.advance_within(step, start + steps, self.effort.saturating_add(cycles as u64))
            }
            None => Ok(()),
        };
        let cost = self.read_effort(hashlife);
        self.spent += self.trial.enter(*step - start, cost);
        self.age = self.age.saturating_add(*step - start);
        if *step == start + steps || outcome == Err(RunError::Interrupted) {
            return outcome;
        }
        // After a failure, it is not tried again.
        let loss = if outcome.is_ok() { self.trial.loss() } else { f64::INFINITY };
        hashlife.lighten();
        if self.switch(store, Engine::Sparse) {
            (self.lost, self.next_trial) = (self.lost + loss, self.spent + loss.max(1.5 * self.spent));
            return Ok(());
        }
        self.trial.must_stay();
        outcome
    }

    /// The cycles that the store has spent since they were last read.
    fn read_effort(&mut self, store: &dyn Store) -> f64 {
        let before = std::mem::replace(&mut self.effort, store.effort());
        self.effort.saturating_sub(before) as f64
    }
}
