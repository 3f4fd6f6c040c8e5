//! The values of a run's columns over time, thinned so that any length of run fits in bounded memory.

/// Several for each pixel across a chart.
const MOST_BUCKETS: usize = 4096;

/// A stretch of steps. Keeping its extremes keeps a spike visible however long the run is.
#[derive(Clone)]
struct Bucket {
    /// Each column at the first step.
    first: Vec<f64>,
    /// For each column, the step and the value of its lowest point and of its highest.
    extremes: Vec<[(f64, f64); 2]>,
}

impl Bucket {
    fn widen(&mut self, later: impl Iterator<Item = [(f64, f64); 2]>) {
        for ([low, high], [lower, higher]) in self.extremes.iter_mut().zip(later) {
            *low = if lower.1 < low.1 || low.1.is_nan() { lower } else { *low };
            *high = if higher.1 >= high.1 || high.1.is_nan() { higher } else { *high };
        }
    }
}

/// Rows of numbers, added in the order of their steps.
#[derive(Clone, Default)]
pub struct Series {
    buckets: Vec<Bucket>,
    /// A bucket holds 2 to this power of rows.
    thinning: u32,
    rows: u64,
    last: Vec<f64>,
}

impl Series {
    pub fn push(&mut self, step: f64, values: &[f64]) {
        if self.rows >> self.thinning == MOST_BUCKETS as u64 {
            let merge = |pair: &[Bucket]| {
                let mut both = pair[0].clone();
                both.widen(pair[1].extremes.iter().copied());
                both
            };
            self.buckets = self.buckets.chunks_exact(2).map(merge).collect();
            self.thinning += 1;
        }
        let points = values.iter().map(|&value| [(step, value); 2]);
        match self.buckets.get_mut((self.rows >> self.thinning) as usize) {
            Some(bucket) => bucket.widen(points),
            None => self.buckets.push(Bucket { first: values.to_vec(), extremes: points.collect() }),
        }
        self.rows += 1;
        values.clone_into(&mut self.last);
    }

    /// One column against the step.
    pub fn curve(&self, column: usize) -> Vec<(f64, f64)> {
        let in_order = |[low, high]: [(f64, f64); 2]| if low.0 <= high.0 { [low, high] } else { [high, low] };
        let mut points: Vec<_> =
            self.buckets.iter().flat_map(|bucket| in_order(bucket.extremes[column])).collect();
        points.dedup();
        points
    }

    /// One column against another.
    pub fn path(&self, x: usize, y: usize) -> Vec<(f64, f64)> {
        let rows =
            self.buckets.iter().map(|bucket| &bucket.first).chain((self.thinning > 0).then_some(&self.last));
        rows.map(|row| (row[x], row[y])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_run_is_kept_whole() {
        let mut series = Series::default();
        (0..3).map(f64::from).for_each(|step| series.push(step, &[step * step, 7.0]));
        assert_eq!(series.curve(0), [(0.0, 0.0), (1.0, 1.0), (2.0, 4.0)]);
        assert_eq!(series.path(1, 0), [(7.0, 0.0), (7.0, 1.0), (7.0, 4.0)]);
    }

    #[test]
    fn a_long_run_is_thinned_and_keeps_its_spikes_and_its_ends() {
        let mut series = Series::default();
        (0..=300_000).for_each(|step| series.push(step.into(), &[if step == 123_457 { 9.0 } else { 1.0 }]));
        let curve = series.curve(0);
        assert!(curve.len() <= 2 * MOST_BUCKETS && curve.contains(&(123_457.0, 9.0)));
        assert_eq!([curve[0], curve[curve.len() - 1]], [(0.0, 1.0), (300_000.0, 1.0)]);
    }
}
