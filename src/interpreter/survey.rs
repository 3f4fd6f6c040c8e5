//! Totals over candidates.

use super::candidates::Listing;
use super::evaluate::guessed;
use super::fast::Seen;
use super::machine::{Access, Interpreter, Subject};
use super::statistics;
use crate::diagnostic::Span;
use crate::error::RunError;
use crate::ir::{Binary, Digest, Expr, Question, Reach, Source, Summary, Survey};
use crate::random::Key;

impl<S: Access> Interpreter<'_, S> {
    #[inline(never)]
    pub(super) fn survey(&mut self, survey: &Survey, span: &Span) -> f64 {
        if let (Digest::Plain(summary), Some((seen, radius))) = (survey.digest, Seen::of(survey))
            && !self.is_plain()
            && let Some((total, count)) = self.steady(radius).and_then(|radius| self.sum_seen(seen, radius))
        {
            return self.summed_up(summary, total, count);
        }
        self.digest(survey, span)
    }

    #[inline(never)]
    fn digest(&mut self, survey: &Survey, span: &Span) -> f64 {
        let share = survey.share.as_ref().map_or(0.5, |share| self.share(share, "quantile", span));
        let result = match survey.digest {
            Digest::Plain(summary) => self.sum_up(summary, survey, span),
            Digest::Pick => self.pick(survey, span),
            Digest::Median | Digest::Quantile => statistics::quantile(self.values(survey, span), share),
            Digest::Sd => statistics::standard_deviation(&self.values(survey, span)),
            Digest::Gini => statistics::gini(self.values(survey, span)),
            Digest::MeanAngle => statistics::mean_angle(&self.values(survey, span)),
        };
        self.finite(result, span)
    }

    /// The values that a histogram is made of.
    pub fn distribution(&mut self, of: &Expr, key: Key) -> Result<Vec<f64>, RunError> {
        self.begin(Subject::default(), key.draws());
        let values = match of {
            Expr::Query(query) if let Question::Survey(survey) = &query.question => {
                self.values(survey, &query.span)
            }
            one => vec![self.value(one)],
        };
        self.end().map(|()| values)
    }

    fn sum_up(&mut self, summary: Summary, survey: &Survey, span: &Span) -> f64 {
        if let (Summary::Count, Source::Agents { kind, reach: Reach::Anywhere }, None, Expr::Const(1.0)) =
            (summary, &survey.over.source, &survey.over.filter, &survey.value)
        {
            let centre =
                self.subject.agent.filter(|&centre| centre.kind == *kind && self.body(centre).is_alive());
            return (self.state.layers.herds[*kind].count() - usize::from(centre.is_some())) as f64;
        }
        let listing = self.list(&survey.over, span);
        let adds = matches!(summary, Summary::Count | Summary::Sum | Summary::Mean);
        let known = adds.then(|| self.sum_listed(&listing, &survey.value)).flatten();
        let (total, count) = known.unwrap_or_else(|| self.fold(summary, &listing, &survey.value));
        self.summed_up(summary, total, count)
    }

    #[inline(always)]
    pub(super) fn summed_up(&mut self, summary: Summary, total: f64, count: f64) -> f64 {
        self.has_averaged_nothing |= count == 0.0 && !matches!(summary, Summary::Count | Summary::Sum);
        if summary == Summary::Mean && count > 0.0 { guessed(total) / count } else { total }
    }

    /// The sum or the extreme of `value`, and the number of candidates.
    fn fold(&mut self, summary: Summary, listing: &Listing, value: &Expr) -> (f64, f64) {
        let (mut total, mut count) = (0.0, 0.0);
        self.among_candidates(listing, |this| {
            this.each_admitted(listing, |this, _| {
                let value = this.value(value);
                total = match summary {
                    Summary::Count | Summary::Sum | Summary::Mean => total + value,
                    Summary::Min | Summary::Max if count == 0.0 => value,
                    Summary::Min => Binary::Min.apply(total, value),
                    Summary::Max => Binary::Max.apply(total, value),
                };
                count += 1.0;
            })
        });
        (total, count)
    }

    fn values(&mut self, survey: &Survey, span: &Span) -> Vec<f64> {
        let (listing, mut values) = (self.list(&survey.over, span), Vec::new());
        if self.has_room(listing.count.min(1 << 27) as u64, 16, span) {
            self.among_candidates(&listing, |this| {
                this.each_admitted(&listing, |this, _| values.push(this.value(&survey.value)))
            });
        }
        self.has_averaged_nothing |= values.is_empty();
        values
    }

    fn pick(&mut self, survey: &Survey, span: &Span) -> f64 {
        let listing = self.list(&survey.over, span);
        let Some(chosen) = self.choose_some(&listing, 1).pop() else { return 0.0 };
        self.among_candidates(&listing, |this| {
            if this.enter(&listing, chosen) { this.value(&survey.value) } else { 0.0 }
        })
    }

    /// A value that has to be from 0 to 1.
    pub(super) fn share(&mut self, share: &Expr, word: &str, span: &Span) -> f64 {
        match self.value(share) {
            share @ 0.0..=1.0 => share,
            value => self.fail(error!("world-not-a-share", word = word, value = value).at(span)),
        }
    }
}
