//! Runs a `cells` block that has no table by case and in columns, and in an infinite world only near the cells that are there.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::Range;

use super::cases::Cases;
use super::columns::{Keys, Lane, RUN, Run, places, same_everywhere};
use super::patch::{Patch, Segment, TERMS, bands};
use super::settle::Settling;
use crate::error::RunError;
use crate::interpreter::machine::Interpreter;
use crate::interpreter::phases::CELL_DRAWS;
use crate::ir::{CellLine, Draw, Expr};
use crate::kernel::{Job, Word};
use crate::random::{Coin, Key};
use crate::space::{Pos, State, StateSet, Window};
use crate::state::{WorldState, listed_cells};

/// The side of the tiles that an infinite world is cut into, as a power of two.
const TILE_BITS: u32 = 4;
/// Room is made at once for this many cells that change.
const MOST_FORESEEN: usize = 1 << 22;
/// Cells in a run that is settled by case. Few are left for columns, so it can be longer than others.
const LONG_RUN: usize = 4 * RUN;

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
        let room = Vec::with_capacity((bytes as usize).min(MOST_FORESEEN));
        let mut changes = Changes { count: 0, rows: Vec::new(), states: room };
        let (longest, mut next) = (if cases.is_some() { LONG_RUN } else { RUN }, [0; LONG_RUN + 64]);
        for band in windows.iter().copied().flat_map(bands) {
            for first in (0..band.volume()).step_by(longest) {
                run.plain.state.limits.interrupt.check()?;
                run.turn_to(band, first, longest.min(band.volume() - first));
                let Some((patch, segments)) =
                    run.step(lines, cases.as_mut(), key, &mut next).and(run.patch())
                else {
                    return Ok(None);
                };
                isa.run(Comparing { patch, segments, next: &next, changes: &mut changes });
            }
        }
        drop(run);
        let Changes { count, rows, states } = changes;
        rows.into_iter().try_for_each(|(start, cells)| self.state.grid.write_row(start, &states[cells]))?;
        Ok(Some(count))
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

/// The rows in which some cells change, which are written once all are known.
struct Changes {
    count: u64,
    /// Each with its place in `states`.
    rows: Vec<(Pos, Range<usize>)>,
    states: Vec<State>,
}

/// Adds to `changes` those of a run, given its `next` states and a word more.
struct Comparing<'a> {
    patch: &'a Patch,
    segments: &'a [Segment],
    next: &'a [State],
    changes: &'a mut Changes,
}

impl Job for Comparing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Word>(self) {
        let Self { patch, segments, next, changes: Changes { count, rows, states } } = self;
        for segment in segments {
            let before = *count;
            for word in segment.words() {
                let (mut differs, new) = (*patch.word(word.start), &next[word.lanes.start..][..64]);
                differs.iter_mut().zip(new).for_each(|(old, new)| *old = u8::from(old != new));
                *count += u64::from((W::collect(&differs, 0) & word.mask()).count_ones());
            }
            if *count > before {
                rows.push((segment.start, states.len()..states.len() + segment.lanes.len()));
                states.extend_from_slice(&next[segment.lanes.clone()]);
            }
        }
    }
}

impl Run<'_> {
    /// Gives `next` the new state of every cell of the run.
    fn step(
        &mut self,
        lines: &[CellLine],
        cases: Option<&mut Cases>,
        key: Key,
        next: &mut [State],
    ) -> Option<()> {
        let (mut open, mut states) = (self.no_lanes(), None);
        if let Some(cases) = cases {
            self.plain.state.grid.isa().run(Settling { run: self, cases, key, open: &mut open, next })?;
            let mut only = self.no_lanes();
            only.extend_from_slice(&open);
            (self.only, states) = (Some(only), Some(cases.open_states));
        } else {
            let (patch, segments) = self.patch()?;
            for segment in segments {
                next[segment.lanes.clone()].copy_from_slice(patch.row(segment));
                open.extend(segment.lanes.start as Lane..segment.lanes.end as Lane);
            }
        }
        if !open.is_empty() {
            self.apply(lines, (&open, states), key, next.first_chunk_mut()?)?;
        }
        self.recycle_lanes(open);
        Some(())
    }

    /// Gives `next`, which has the old states of the cells on `all`, their new ones. Those are among `states`, if that is known.
    fn apply(
        &mut self,
        lines: &[CellLine],
        (all, states): (&[Lane], Option<StateSet>),
        key: Key,
        next: &mut [State; LONG_RUN],
    ) -> Option<()> {
        let mut has_fired = false;
        let mut is_open = [true; LONG_RUN];
        for (line, number) in lines.iter().zip(0..) {
            if states.is_some_and(|states| states.and(line.from.fixed).is_empty()) {
                continue;
            }
            let (mut lanes, mut count) = (self.no_lanes(), 0);
            lanes.extend_from_slice(all);
            if has_fired || states.is_none_or(|states| !states.without(line.from.fixed).is_empty()) {
                for &lane in all {
                    lanes[count] = lane;
                    let lane = usize::from(lane) % LONG_RUN;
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
