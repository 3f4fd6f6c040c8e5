//! HashLife's account, while it holds the cells.
//!
//! Its cost cannot be foreseen: it loses while it learns a pattern, and may then win by any factor, or never. So it
//! runs on credit, and may fall behind the sparse store by a share of what the whole run would take there. The
//! share is generous while each stretch of steps comes cheaper than the last, which is what learning looks like,
//! and slight once they stop doing so.

use super::estimate::{self, SparseCost};
use crate::error::RunError;
use crate::grid::hashlife::HashLife;
use crate::grid::store::Store;
use crate::limits::Steps;

/// The cycles that HashLife may lose in any run, however short.
const FREE_CREDIT: f64 = 6e6;
/// The shares of the cycles spent and of those ahead that it may lose: while it is learning, and otherwise.
const GENEROUS: [f64; 2] = [1.0 / 5.0, 1.0 / 5.0];
const SLIGHT: [f64; 2] = [1.0 / 16.0, 1.0 / 128.0];
/// However long the run, this is about all that a first trial loses without learning: two seconds.
const MOST_PATIENCE: f64 = 3e9;
/// It is learning if a stretch costs under this share of the last, for the work done, or if either came within this factor
/// of the sparse store. Chaos costs it four times as much or more.
const LEARNING: f64 = 0.9;
const NEARLY_EVEN: f64 = 2.6;
/// An estimate of the sparse store waits for this many times the cost of the last, and longer if HashLife is far ahead: if its
/// last stretch cost under that share of what it was worth.
const BETWEEN_ESTIMATES: [u64; 2] = [16, 64];
const FAR_AHEAD: f64 = 0.25;
/// The steps in the first stretch. Each later one is as long as all before it.
const FIRST_STRETCH: Steps = 16;
/// What it loses on a pattern that it cannot learn before that shows, in steps of the sparse store.
const STEPS_TO_JUDGE: f64 = 150.0;
/// The cost of moving the cells in and out, and of stepping every square once though most are asleep, in moves.
const MOVES_TO_ENTER: f64 = 8.0;

/// The cycles of a run as a whole.
#[derive(Clone, Copy)]
pub struct Budget {
    pub spent: f64,
    /// What earlier trials have lost.
    pub lost: f64,
    pub steps_left: f64,
}

impl Budget {
    /// What one trial may lose. All of them together stay within the generous share.
    fn credit(self, rate: f64, is_learning: bool) -> f64 {
        let share =
            |[spent, ahead]: [f64; 2]| FREE_CREDIT + spent * self.spent + ahead * rate * self.steps_left;
        let own =
            if is_learning { f64::INFINITY } else { share(SLIGHT).min(MOST_PATIENCE + self.spent / 4.0) };
        own.min(share(GENEROUS) - self.lost).max(0.0)
    }

    /// Whether a trial could halve the run, and its failure could be afforded. The steps left cost `growth` times the present ones.
    pub fn affords_trial(self, sparse: SparseCost, growth: f64) -> bool {
        let entry = MOVES_TO_ENTER * sparse.moving;
        growth * sparse.rate * self.steps_left > self.spent.max(4.0 * entry)
            && self.credit(sparse.rate, false) > entry + STEPS_TO_JUDGE * sparse.rate
    }
}

#[derive(Clone, Default)]
pub struct Trial {
    /// How far it is behind the sparse store.
    debt: f64,
    sparse_cost: Option<SparseCost>,
    /// The effort at which to estimate the sparse store again, and the same while HashLife is far ahead.
    next_estimate: [u64; 2],
    /// The steps taken, and those in stretches that have ended.
    steps: [Steps; 2],
    /// What this stretch has cost, and what it would have cost the sparse store.
    stretch: [f64; 2],
    /// The ratio of those, for the last stretch and the one before.
    ratios: [Option<f64>; 2],
}

impl Trial {
    /// For cells that come straight from the sparse store, whose rate need not be estimated at first.
    pub fn against(sparse: SparseCost) -> Self {
        let next_estimate = [(MOVES_TO_ENTER * sparse.moving + STEPS_TO_JUDGE * sparse.rate) as u64; 2];
        Self { sparse_cost: Some(sparse), next_estimate, ..Self::default() }
    }

    fn sparse_cost(&mut self, hashlife: &mut HashLife) -> Result<SparseCost, RunError> {
        let (before, is_far_ahead) =
            (hashlife.effort(), self.ratios[0].is_some_and(|ratio| ratio < FAR_AHEAD));
        if let Some(sparse_cost) =
            self.sparse_cost.filter(|_| before < self.next_estimate[usize::from(is_far_ahead)])
        {
            return Ok(sparse_cost);
        }
        let (sparse_cost, after) = (estimate::sparse_cost(hashlife)?, hashlife.effort());
        self.next_estimate = BETWEEN_ESTIMATES.map(|times| after + (times * (after - before)).max(after / 8));
        Ok(*self.sparse_cost.insert(sparse_cost))
    }

    /// The most cycles that it may spend on its next `steps`, or `None` if they are not worth starting.
    pub fn allowance(
        &mut self,
        hashlife: &mut HashLife,
        steps: Steps,
        budget: Budget,
    ) -> Result<Option<f64>, RunError> {
        let sparse_cost = self.sparse_cost(hashlife)?;
        let stalled_at = match self.ratios {
            [Some(last), Some(before)] if last.min(before) > NEARLY_EVEN && last > LEARNING * before => {
                Some(last)
            }
            _ => None,
        };
        let credit = budget.credit(sparse_cost.rate, stalled_at.is_none());
        let worth = sparse_cost.rate * steps as f64;
        let allowance = worth + credit + sparse_cost.moving - self.debt;
        Ok((allowance > stalled_at.unwrap_or(0.0) * worth).then_some(allowance))
    }

    /// Enters some steps in the account, and returns what they would have cost in the better store.
    pub fn enter(&mut self, steps: Steps, cost: f64) -> f64 {
        let worth = self.sparse_cost.map_or(0.0, |sparse_cost| sparse_cost.rate) * steps as f64;
        // Gains pay off the debt, but are not saved up: they would hide a later change for the worse.
        self.debt = (self.debt + cost - worth).max(0.0);
        self.steps[0] = self.steps[0].saturating_add(steps);
        self.stretch = [self.stretch[0] + cost, self.stretch[1] + worth];
        if self.steps[0] - self.steps[1] >= self.steps[1].max(FIRST_STRETCH) {
            self.ratios = [Some(self.stretch[0] / self.stretch[1].max(1.0)), self.ratios[0]];
            (self.steps[1], self.stretch) = (self.steps[0], [0.0; 2]);
        }
        worth.min(cost)
    }

    /// What it will have lost once the cells have moved out.
    pub fn loss(&self) -> f64 {
        self.debt + self.sparse_cost.map_or(0.0, |sparse_cost| sparse_cost.moving)
    }

    /// Notes that the sparse store cannot take the cells, until the next estimate.
    pub fn must_stay(&mut self) {
        self.sparse_cost.iter_mut().for_each(|sparse_cost| sparse_cost.moving = f64::INFINITY);
    }
}
