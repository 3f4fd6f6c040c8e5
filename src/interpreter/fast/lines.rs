//! Runs a `cells` block that has no table by case and in columns, and in an infinite world only near the cells that are there.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::cases::{Cases, MOST_COINS, OPEN, UNSEEN, bit_of_coin};
use super::columns::{Keys, Lane, RUN, Run, places, same_everywhere};
use super::patch::{Segment, TERMS, bands};
use crate::error::RunError;
use crate::interpreter::machine::Interpreter;
use crate::interpreter::phases::CELL_DRAWS;
use crate::ir::{CellLine, Draw, Expr};
use crate::kernel::{Job, Word};
use crate::lanes::{count_differing, list_bits};
use crate::random::{Coin, Key};
use crate::space::{Pos, State, StateSet, Window};
use crate::state::{WorldState, listed_cells};

/// The side of the tiles that an infinite world is cut into, as a power of two.
const TILE_BITS: u32 = 4;
/// Room is made at once for this many cells that change.
const MOST_FORESEEN: usize = 1 << 22;
/// Up to this many, comparing vectors of cells with each case is quicker than a lookup for each cell.
const FEW_CASES: usize = 24;

impl Interpreter<'_, &mut WorldState> {
    /// Applies `lines` to the cells of `windows`, and gives the number that changed, or says that it could not.
    pub(in crate::interpreter) fn run_lines_in_columns(
        &mut self,
        lines: &[CellLine],
        windows: &[Window],
        key: Key,
    ) -> Result<Option<u64>, RunError> {
        if lines.iter().any(|line| !line.from.computed.is_empty()) {
            return Ok(None);
        }
        let bytes: u128 = windows.iter().map(|window| window.volume() as u128).sum();
        self.state.limits.reserve(bytes, || msg!("common-the-world"))?;
        let isa = self.state.grid.isa();
        let mut run = Run::new(self.onlookers()(), Keys::ByPosition(key.with(CELL_DRAWS)));
        let mut cases = Cases::of(lines, &run.plain, bytes as usize)
            .filter(|_| self.program.geometry.neighbourhood.size() <= TERMS);
        let (mut changed, mut rows, mut written) =
            (0, Vec::new(), Vec::with_capacity((bytes as usize).min(MOST_FORESEEN)));
        for band in windows.iter().copied().flat_map(bands) {
            for first in (0..band.volume()).step_by(RUN) {
                run.plain.state.limits.interrupt.check()?;
                let (mut lanes, mut next) =
                    (run.start(band, first, RUN.min(band.volume() - first)), [0; RUN]);
                let settled = isa.run(Settling {
                    run: &mut run,
                    cases: cases.as_mut(),
                    key,
                    lanes: &mut lanes,
                    next: &mut next,
                });
                let states = cases.as_ref().map(|cases| cases.open_states);
                let Some((patch, segments)) = settled
                    .and_then(|()| run.apply(lines, (&lanes, states), key, &mut next))
                    .and(run.patch())
                else {
                    return Ok(None);
                };
                for segment in segments {
                    let (old, new) = (patch.row(segment, Pos::ORIGIN), &next[segment.lanes.clone()]);
                    let differing = isa.vectorise(
                        #[inline(always)]
                        || count_differing(old, new),
                    );
                    if differing > 0 {
                        changed += differing;
                        rows.push((segment.start, written.len()..written.len() + new.len()));
                        written.extend_from_slice(new);
                    }
                }
                run.recycle_lanes(lanes);
            }
        }
        drop(run);
        rows.into_iter().try_for_each(|(start, cells)| self.state.grid.write_row(start, &written[cells]))?;
        Ok(Some(changed))
    }

    /// Whether `lines` surely leave alone, with no error, an empty cell whose neighbours are all empty.
    fn spares_empty_space(&self, lines: &[CellLine]) -> bool {
        let (size, is_sure) = (self.program.geometry.neighbourhood.full_count(), Cell::new(true));
        let given = |leaf: &Expr| match (leaf, leaf.counted_states()) {
            (Expr::Cell(_), _) => Some(0.0),
            (_, Some(states)) => Some(if states.contains(0) { size as f64 } else { 0.0 }),
            (Expr::Draw(draw), _)
                if draw.op == Draw::Chance && same_everywhere(self, &draw.operands[0]).is_some() =>
            {
                None
            }
            _ => same_everywhere(self, leaf).or_else(|| {
                is_sure.set(false);
                None
            }),
        };
        let is_zero = |expr: &Option<Expr>| {
            expr.as_ref().is_some_and(|expr| expr.known(&given).is_ok_and(|value| value == 0.0))
        };
        let spares = |line: &CellLine| {
            line.from.computed.is_empty() && (!line.from.fixed.contains(0) || is_zero(&line.condition))
        };
        lines.iter().all(spares) && is_sure.get()
    }

    /// In an infinite world, windows that hold every cell that `lines` can change, if those are the ones near others.
    pub(in crate::interpreter) fn windows_near_cells(
        &self,
        lines: &[CellLine],
    ) -> Result<Option<Vec<Window>>, RunError> {
        let geometry = &self.program.geometry;
        let is_near = |bounds: crate::space::Bounds| {
            bounds.min.iter().chain(&bounds.max).all(|at| at.unsigned_abs() < 1 << 61)
        };
        if geometry.window.is_some()
            || !self.state.grid.bounds().is_some_and(is_near)
            || !self.spares_empty_space(lines)
        {
            return Ok(None);
        }
        let (sides, radius) = (geometry.space.size, i64::from(geometry.neighbourhood.radius).max(1));
        // A bounded axis is one tile long, so no tile has to wrap.
        let tiles_along = |axis: usize, low: i64, high: i64| match sides[axis] {
            Some(_) => 0..=0,
            None => (low - radius) >> TILE_BITS..=(high + radius) >> TILE_BITS,
        };
        let mut spans = BTreeSet::new();
        for (start, row) in listed_cells(&self.state.grid, &self.state.limits)?.iter() {
            let across = tiles_along(0, start.x, start.x + row.len() as i64 - 1);
            for z in tiles_along(2, start.z, start.z) {
                spans
                    .extend(tiles_along(1, start.y, start.y).map(|y| (z, y, *across.start(), *across.end())));
            }
        }
        let mut joined: Vec<(i64, i64, i64, i64)> = Vec::new();
        for (z, y, first, last) in spans {
            match joined.last_mut() {
                Some(before) if (before.0, before.1) == (z, y) && first <= before.3 + 1 => {
                    before.3 = before.3.max(last)
                }
                _ => joined.push((z, y, first, last)),
            }
        }
        let window = |(z, y, first, last): (i64, i64, i64, i64)| {
            let tiles = [(last - first + 1) as usize, 1, 1];
            Window {
                corner: Pos::from([first, y, z].map(|tile| tile << TILE_BITS)),
                size: std::array::from_fn(|axis| {
                    sides[axis].map_or(tiles[axis] << TILE_BITS, |side| side as usize)
                }),
            }
        };
        Ok(Some(joined.into_iter().map(window).collect()))
    }
}

/// Gives `next` the state of each cell that its case settles, and leaves the others in `lanes`, with their old state.
struct Settling<'a, 'r, 'c> {
    run: &'a mut Run<'r>,
    cases: Option<&'a mut Cases<'c>>,
    key: Key,
    lanes: &'a mut Vec<Lane>,
    next: &'a mut [State; RUN],
}

impl Job for Settling<'_, '_, '_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<W: Word>(self) -> Option<()> {
        let Self { run, cases, key, lanes, next } = self;
        let (patch, segments) = run.patch()?;
        let Some(cases) = cases else {
            segments.iter().for_each(|segment| {
                next[segment.lanes.clone()].copy_from_slice(patch.row(segment, Pos::ORIGIN))
            });
            return Some(());
        };
        let mut numbers = [0u16; RUN];
        let add = |numbers: &mut [u16], digits: &[u8], weight: usize| {
            numbers
                .iter_mut()
                .zip(digits)
                .for_each(|(number, &digit)| *number += u16::from(digit) * weight as u16)
        };
        for segment in segments {
            for &(offset, weight) in &cases.directions {
                add(&mut numbers[segment.lanes.clone()], patch.row(segment, offset), weight);
            }
        }
        for &(set, weight) in &cases.counts {
            add(&mut numbers, &run.counts_of(set)?[0], weight);
        }
        let (length, mut glances, mut bits) = (lanes.len(), [0u16; RUN], [0; RUN + 64]);
        let (known, last) = (&cases.glances[..], cases.glances.len().checked_sub(1)?);
        if known.len() <= FEW_CASES {
            for (glances, numbers) in glances
                .as_chunks_mut::<64>()
                .0
                .iter_mut()
                .zip(numbers.as_chunks::<64>().0)
                .take(length.div_ceil(64))
            {
                let mut found = [0; 64];
                for (&known, case) in known.iter().zip(0..) {
                    for (glance, &number) in found.iter_mut().zip(numbers) {
                        *glance = if number == case { known } else { *glance };
                    }
                }
                *glances = found;
            }
            glances[length..].fill(0);
        } else {
            for (glance, &number) in glances.iter_mut().zip(&numbers[..length]) {
                *glance = known[usize::from(number).min(last)];
            }
        }
        for ((next, bits), glance) in next.iter_mut().zip(&mut bits).zip(&glances) {
            [*next, *bits] = glance.to_le_bytes();
        }
        lanes.clear();
        for (bits, first) in bits.as_chunks_mut().0[..length.div_ceil(64)].iter_mut().zip((0..).step_by(64)) {
            let mut unseen = W::collect(bits, UNSEEN);
            while unseen != 0 {
                let place = unseen.trailing_zeros() as usize;
                let case = numbers[first + place].into();
                cases.verdict(case, &run.plain);
                ([next[first + place], bits[place]], unseen) =
                    (cases.glances[case].to_le_bytes(), unseen & (unseen - 1));
            }
            list_bits(W::collect(bits, OPEN), |place| (first as u32 + place) as Lane, lanes);
        }
        if cases.tosses > 0 {
            for segment in &run.segments {
                toss_by_case::<W>(cases, key, segment, (&numbers, &bits), next);
            }
        }
        let mut only = run.no_lanes();
        only.extend_from_slice(lanes);
        run.only = Some(only);
        Some(())
    }
}

impl Run<'_> {
    /// Gives `next`, which has the old states of the cells on `all`, their new ones. Those are among `states`, if that is known.
    fn apply(
        &mut self,
        lines: &[CellLine],
        (all, states): (&[Lane], Option<StateSet>),
        key: Key,
        next: &mut [State; RUN],
    ) -> Option<()> {
        let mut has_fired = false;
        let mut is_open = [true; RUN];
        for (line, number) in lines.iter().zip(0..).take_while(|_| !all.is_empty()) {
            if states.is_some_and(|states| states.and(line.from.fixed).is_empty()) {
                continue;
            }
            let (mut lanes, mut count) = (self.no_lanes(), 0);
            lanes.extend_from_slice(all);
            if has_fired || states.is_none_or(|states| !states.without(line.from.fixed).is_empty()) {
                for &lane in all {
                    lanes[count] = lane;
                    let lane = usize::from(lane) % RUN;
                    count += usize::from(is_open[lane] & line.from.fixed.contains(next[lane]));
                }
                lanes.truncate(count);
            }
            if let Some(condition) = &line.condition {
                let holds = self.value(condition, &lanes)?;
                lanes = self.narrowed(lanes, holds);
            }
            if let Some(chance) = &line.chance {
                let mut wins = self.value(chance, &lanes)?;
                self.toss(
                    &mut wins,
                    &lanes,
                    key.with(number),
                    same_everywhere(&self.plain, chance).is_some(),
                );
                lanes = self.narrowed(lanes, wins);
            }
            let states = self.value(&line.to, &lanes)?;
            for (&lane, &state) in lanes.iter().zip(&states) {
                (next[usize::from(lane)], is_open[usize::from(lane)]) = (state as State, false);
            }
            has_fired |= !lanes.is_empty();
            self.recycle(states);
            self.recycle_lanes(lanes);
        }
        Some(())
    }

    fn narrowed(&mut self, lanes: Vec<Lane>, test: Vec<f64>) -> Vec<Lane> {
        let kept = self.those_where(&lanes, &test, true);
        self.recycle(test);
        self.recycle_lanes(lanes);
        kept
    }

    /// Turns each chance into whether its cell wins it. If they are all the same, a word of cells is tossed at once.
    fn toss(&self, chances: &mut [f64], lanes: &[Lane], key: Key, is_uniform: bool) {
        let (mut word, mut row, mut won) = (None, Key::default(), 0);
        for (chance, pos) in chances.iter_mut().zip(places(&self.segments, lanes)) {
            if word.replace((pos.x >> 6, pos.y, pos.z)) != word {
                row = key.row(pos.y, pos.z);
                won = if is_uniform { Coin::new(*chance).toss_word(row, pos.x >> 6, !0) } else { 0 };
            }
            *chance =
                if is_uniform { won >> (pos.x & 63) & 1 == 1 } else { Coin::new(*chance).toss(row, pos.x) }
                    .into();
        }
    }
}

/// Tosses, for a word of cells at once, the coins that some of them have. Only a cell that wins one need look at its case.
#[inline(always)]
fn toss_by_case<W: Word>(
    cases: &Cases,
    key: Key,
    Segment { start, lanes }: &Segment,
    (numbers, bits): (&[u16], &[u8]),
    next: &mut [State],
) {
    let (mut won, mut lane) = ([0; MOST_COINS], lanes.start);
    while lane < lanes.end {
        let x = start.x + (lane - lanes.start) as i64;
        let word = lane..lanes.end.min(lane + 64 - (x & 63) as usize);
        let (numbers, next) = (&numbers[word.clone()], &mut next[word.clone()]);
        let (bits, mut winners) = (bits[lane..].first_chunk().expect("the bits go on for a word"), 0);
        for (number, &(line, coin)) in cases.coins.iter().enumerate().skip(1) {
            let cells = W::collect(bits, bit_of_coin(number)) & !0 >> (64 - word.len());
            if cells != 0 {
                let row = key.with(line).row(start.y, start.z);
                won[number] = coin.toss_word(row, x >> 6, cells << (x & 63)) >> (x & 63);
                winners |= won[number];
            }
        }
        while winners != 0 {
            let cell = winners.trailing_zeros() as usize;
            let wins = |coin: usize| won[coin % MOST_COINS] >> cell & 1 == 1;
            next[cell] = cases.known(numbers[cell].into()).outcome(cases.tosses, wins);
            winners &= winners - 1;
        }
        lane = word.end;
    }
}
