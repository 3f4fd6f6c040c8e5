//! A list of outcomes, kept as its runs of equal ones. A wide neighbourhood has millions of counts, and few runs.

use std::ops::Index;

use super::Outcome;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutcomeRuns {
    /// Where each run ends, and its outcome, which is not that of the one before.
    runs: Vec<(usize, Outcome)>,
}

impl OutcomeRuns {
    /// From the length and the outcome of each run.
    pub fn new(runs: impl IntoIterator<Item = (usize, Outcome)>) -> Self {
        let mut list = Self::default();
        for (length, outcome) in runs {
            let end = list.entries() + length;
            list.runs.pop_if(|(_, last)| *last == outcome);
            list.runs.push((end, outcome));
        }
        list
    }

    pub fn entries(&self) -> usize {
        self.runs.last().map_or(0, |&(end, _)| end)
    }

    /// The length and the outcome of each run.
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = (usize, &Outcome)> + ExactSizeIterator {
        self.runs.iter().enumerate().map(|(number, (end, outcome))| {
            (end - number.checked_sub(1).map_or(0, |before| self.runs[before].0), outcome)
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Outcome> {
        self.runs().flat_map(|(length, outcome)| std::iter::repeat_n(outcome, length))
    }
}

impl FromIterator<Outcome> for OutcomeRuns {
    fn from_iter<I: IntoIterator<Item = Outcome>>(outcomes: I) -> Self {
        Self::new(outcomes.into_iter().map(|outcome| (1, outcome)))
    }
}

impl Index<usize> for OutcomeRuns {
    type Output = Outcome;

    fn index(&self, entry: usize) -> &Outcome {
        &self.runs[self.runs.partition_point(|&(end, _)| end <= entry)].1
    }
}
