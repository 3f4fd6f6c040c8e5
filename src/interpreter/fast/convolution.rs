//! A sum or mean of nearby cells, each weighted by something that depends only on its offset, for a run of cells.
//!
//! The weights are worked out once, and the terms are added in the same order as for one cell. Reading the values takes longer
//! than the arithmetic, so a tall neighbourhood is added up for two rows at once, which read nearly the same cells.

use std::cell::RefCell;

use super::columns::same_everywhere;
use super::padded::Padded;
use super::patch::Segment;
use crate::interpreter::machine::Onlooker;
use crate::ir::{
    Binary, Digest, Expr, Geometry, Neighbours, Question, Reach, Sense, Source, Summary, Survey,
};
use crate::kernel::{Isa, Simd};
use crate::space::{Edges, Pos, Window};
use crate::state::WorldState;

/// A larger reach is left to the plain interpreter, which counts its cost.
const MOST_OFFSETS: u64 = 1 << 20;

pub struct Convolution {
    sum: WeightedSum,
    /// For a mean, the weight of the cells that are inside the world.
    divisor: Option<WeightedSum>,
    /// What the weights and the radius were made from, such as a parameter, with the bits of its value.
    inputs: Vec<(Expr, u64)>,
}

enum WeightedSum {
    /// Of ones, in a world with no wall.
    Fixed(f64),
    Terms(Box<Padded>, Vec<Term<1>>, Option<TwoRows>),
}

/// The distance of a cell in the copy, and its weight for each of some rows.
type Term<const ROWS: usize> = (usize, [f64; ROWS]);

/// The sums of a row of the band and of the row below.
struct TwoRows {
    terms: Vec<Term<2>>,
    /// The first cell of the rows that `sums` holds.
    start: Option<Pos>,
    sums: [Vec<f64>; 2],
}

impl Convolution {
    /// `None` unless the question, which has no `where`, is one.
    pub fn of(question: &Question, plain: &Onlooker) -> Option<Self> {
        let (geometry, inputs) = (&plain.program.geometry, RefCell::new(Vec::<(Expr, u64)>::new()));
        let uniform = |leaf: &Expr| {
            let value = same_everywhere(plain, leaf)?;
            inputs.borrow_mut().push((leaf.clone(), value.to_bits()));
            Some(value)
        };
        let (field, terms, is_mean) = match question {
            Question::Neighbours(counted @ (Neighbours::Sum(field) | Neighbours::Mean(field))) => {
                let weigh = |&offset: &Pos| (offset, geometry.neighbourhood.weight(offset) as f64);
                (
                    Some(*field),
                    geometry.offsets().iter().map(weigh).collect(),
                    matches!(counted, Neighbours::Mean(_)),
                )
            }
            Question::Survey(survey) => surveyed(survey, plain.state, &uniform)?,
            _ => return None,
        };
        let share = |weight: f64| if matches!(question, Question::Survey(_)) { 1.0 } else { weight.abs() };
        let shares: Vec<_> = terms.iter().map(|&(offset, weight)| (offset, share(weight))).collect();
        let divisor = if is_mean { Some(WeightedSum::new(geometry, None, shares)?) } else { None };
        Some(Self { sum: WeightedSum::new(geometry, field, terms)?, divisor, inputs: inputs.into_inner() })
    }

    /// Says whether the weights still hold in a new phase, and forgets the values of the last.
    pub fn renew(&mut self, plain: &Onlooker) -> bool {
        for sum in [&mut self.sum].into_iter().chain(&mut self.divisor) {
            if let WeightedSum::Terms(padded, _, two_rows) = sum {
                padded.forget();
                two_rows.iter_mut().for_each(|rows| rows.start = None);
            }
        }
        self.inputs.iter().all(|(input, bits)| same_everywhere(plain, input).map(f64::to_bits) == Some(*bits))
    }

    /// Gives `results` those of the cells of `segments`, which are in `band`. `spare` is as long.
    pub fn apply(
        &mut self,
        state: &WorldState,
        band: Window,
        segments: &[Segment],
        [results, spare]: [&mut [f64]; 2],
    ) {
        self.sum.apply(state, band, segments, results);
        if let Some(divisor) = &mut self.divisor {
            divisor.apply(state, band, segments, spare);
            results.iter_mut().zip(spare).for_each(|(sum, weight)| *sum /= Binary::Max.apply(*weight, 1.0));
        }
    }
}

/// The field that a survey adds up, its offsets with their weights, and whether it is a mean.
type Surveyed = (Option<usize>, Vec<(Pos, f64)>, bool);

fn surveyed(survey: &Survey, state: &WorldState, uniform: &dyn Fn(&Expr) -> Option<f64>) -> Option<Surveyed> {
    let geometry = &state.program.geometry;
    let Source::Cells(reach) = &survey.over.source else { return None };
    let is_sum = matches!(survey.digest, Digest::Plain(Summary::Sum | Summary::Mean));
    if !is_sum || survey.over.filter.is_some() || !geometry.has_plain_edges() {
        return None;
    }
    let offsets: Vec<Pos> = match reach {
        Reach::Adjacent => geometry.offsets().to_vec(),
        Reach::Within(radius) => {
            let radius = radius.known(uniform).ok().filter(|&radius| radius >= 0.0)? as u64;
            let volume =
                geometry.reach(radius).size.iter().fold(1, |all: u64, &side| all.saturating_mul(side as u64));
            if volume > MOST_OFFSETS.min(state.limits.operations / 64) {
                return None;
            }
            geometry.offsets_in_box(radius).filter(|&offset| geometry.length(offset) <= radius).collect()
        }
        Reach::Here | Reach::At(_) | Reach::Anywhere | Reach::Linked | Reach::World => return None,
    };
    let (field, weight) = match &survey.value {
        Expr::Field(field) => (Some(*field), &Expr::Const(1.0)),
        Expr::Binary(product) if product.op == Binary::Multiply => match &product.operands {
            [Expr::Field(field), weight] | [weight, Expr::Field(field)] => (Some(*field), weight),
            _ => (None, &survey.value),
        },
        weight => (None, weight),
    };
    let weigh = |&offset: &Pos| {
        let way = geometry.offset(Pos::ORIGIN, offset);
        let given = |leaf: &Expr| match leaf {
            Expr::Sense(Sense::Way(axis)) => Some(way.axes()[*axis] as f64),
            Expr::Sense(Sense::Distance) => Some(geometry.length(way) as f64),
            _ => uniform(leaf),
        };
        Some((offset, weight.known(&given).ok()?))
    };
    let terms = offsets.iter().map(weigh).collect::<Option<_>>()?;
    Some((field, terms, survey.digest == Digest::Plain(Summary::Mean)))
}

impl WeightedSum {
    fn new(geometry: &Geometry, field: Option<usize>, mut terms: Vec<(Pos, f64)>) -> Option<Self> {
        terms.retain(|&(_, weight)| weight != 0.0);
        if field.is_none() && geometry.space.edges == Edges::Torus {
            return Some(Self::Fixed(terms.iter().fold(0.0, |sum, (_, weight)| sum + weight)));
        }
        let padded =
            Padded::new(geometry, field, &terms.iter().map(|&(offset, _)| offset).collect::<Vec<_>>())?;
        let terms: Vec<_> =
            terms.into_iter().map(|(offset, weight)| (padded.distance(offset), [weight])).collect();
        let two_rows = TwoRows::new(&terms, padded.row_length());
        Some(Self::Terms(Box::new(padded), terms, two_rows))
    }

    fn apply(&mut self, state: &WorldState, band: Window, segments: &[Segment], sums: &mut [f64]) {
        let (padded, terms, two_rows) = match self {
            Self::Fixed(sum) => return sums.fill(*sum),
            Self::Terms(padded, terms, two_rows) => (padded, &terms[..], two_rows),
        };
        padded.load(state, band);
        for Segment { start, lanes } in segments {
            let (sums, isa) = (&mut sums[lanes.clone()], state.grid.isa());
            match two_rows.as_mut().and_then(|rows| rows.sums_from(*start, band, padded, isa)) {
                Some(known) => sums.copy_from_slice(&known[..sums.len()]),
                None => add_rows(padded, *start, terms, [sums], isa),
            }
        }
    }
}

impl TwoRows {
    /// `None` if the two rows share too few of their cells, or do not take them in the same order.
    fn new(terms: &[Term<1>], row_length: usize) -> Option<Self> {
        terms.is_sorted_by(|first, second| first.0 < second.0).then_some(())?;
        // A weight of 0 changes no sum, since values are finite and a sum is never -0.
        let upper = terms.iter().map(|&(distance, [weight])| (distance, [weight, 0.0]));
        let lower = terms.iter().map(|&(distance, [weight])| (distance + row_length, [0.0, weight]));
        let mut both: Vec<Term<2>> = upper.chain(lower).collect();
        both.sort_by_key(|&(distance, _)| distance);
        both.dedup_by(|(distance, [_, weight]), (kept_distance, [_, kept_weight])| {
            // The sort is stable, so the term that is kept is the upper row's.
            let is_shared = distance == kept_distance;
            if is_shared {
                *kept_weight = *weight;
            }
            is_shared
        });
        (4 * both.len() <= 5 * terms.len()).then(|| Self {
            terms: both,
            start: None,
            sums: Default::default(),
        })
    }

    /// Those of the cell at `pos` and the rest of its row, unless that is an odd one at the end of the band.
    fn sums_from(&mut self, pos: Pos, band: Window, padded: &Padded, isa: Isa) -> Option<&[f64]> {
        let [x, y, _] = (pos - band.corner).axes().map(|along| along as usize);
        (y | 1 < band.size[1]).then_some(())?;
        let start = band.corner + Pos::new(0, (y & !1) as i64, 0);
        if self.start.replace(start) != Some(start) {
            let sums = self.sums.each_mut().map(|sums| {
                sums.resize(band.size[0], 0.0);
                &mut sums[..]
            });
            add_rows(padded, start, &self.terms, sums, isa);
        }
        Some(&self.sums[y & 1][x..])
    }
}

/// Gives `sums` those of the cells from `start`, and of the rows below. Cells with only zeros around them cost nothing.
fn add_rows<const ROWS: usize>(
    padded: &Padded,
    start: Pos,
    terms: &[Term<ROWS>],
    sums: [&mut [f64]; ROWS],
    isa: Isa,
) {
    let near = padded.near_nonzero(start, [sums[0].len(), ROWS]);
    let sums = sums.map(|sums| {
        sums[..near.start].fill(0.0);
        sums[near.end..].fill(0.0);
        &mut sums[near.clone()]
    });
    let values = &padded.around(start)[near.start..];
    // Only AVX-512 has the registers for two rows of 32.
    let widest = if ROWS == 1 || isa.simd() == Simd::Avx512 { 32 } else { 16 };
    isa.vectorise(
        #[inline(always)]
        || match sums[0].len().min(widest) {
            32.. => add_terms::<32, ROWS>(values, terms, sums),
            16.. => add_terms::<16, ROWS>(values, terms, sums),
            8.. => add_terms::<8, ROWS>(values, terms, sums),
            1.. => add_terms::<1, ROWS>(values, terms, sums),
            0 => {}
        },
    )
}

/// The sums of `N` cells of each row stay in the processor's registers through all the terms. The last `N` may overlap the others.
#[inline(always)]
fn add_terms<const N: usize, const ROWS: usize>(
    values: &[f64],
    terms: &[Term<ROWS>],
    sums: [&mut [f64]; ROWS],
) {
    let last = sums[0].len() - N;
    for start in (0..sums[0].len()).step_by(N) {
        // The compiler would keep an array of rows in memory.
        let (start, mut first, mut second) = (start.min(last), [0.0; N], [0.0; N]);
        for (distance, weights) in terms {
            let values = &values[start + distance..][..N];
            for lane in 0..N {
                first[lane] += values[lane] * weights[0];
            }
            for lane in 0..N {
                second[lane] += values[lane] * weights[ROWS - 1];
            }
        }
        sums[0][start..][..N].copy_from_slice(&first);
        if ROWS == 2 {
            sums[ROWS - 1][start..][..N].copy_from_slice(&second);
        }
    }
}
