//! Evaluates an expression for many cells at once.
//!
//! Each operator is applied to a whole column of values, in a loop that the compiler vectorises. The cells that take
//! one branch of an `if` are listed apart, so each cell evaluates and draws just what it would alone. What has no
//! column form is handed to the plain interpreter for those cells. On any error this gives up, and the phase is run cell
//! by cell, which also words the error.

use super::convolution::Convolution;
use super::patch::{Patch, Segment, TERMS};
use crate::interpreter::machine::{Access, Interpreter, Onlooker};
use crate::ir::{self, Binary, Draw, Expr, Neighbours, Query, Question, all_finite};
use crate::random::{Draws, Key};
use crate::space::{Pos, StateSet, Window};

/// Cells in a run: few enough that all the columns of an expression stay in the first-level cache.
pub const RUN: usize = 1024;
/// Every whole number up to this is exact in an `f64`.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;

/// A value for each of some lanes, in their order.
pub type Column = Vec<f64>;
/// The place of a cell in its run. Lanes are listed in rising order.
pub type Lane = u16;

/// How the cells of a phase get their random numbers.
#[derive(Clone, Copy)]
pub enum Keys {
    /// By their place in the world's array.
    ByIndex(Key),
    ByPosition(Key),
}

/// The right side of an operator.
enum Operand {
    Uniform(f64),
    Column(Column),
}

/// Some cells that follow one another in a window, and what is known of them.
pub struct Run<'a> {
    pub plain: Onlooker<'a>,
    keys: Keys,
    window: Window,
    /// The window's cells and their neighbours, once something has read them.
    patch: Option<Patch>,
    pub segments: Vec<Segment>,
    /// Every lane of the run.
    length: usize,
    /// Each has a value for every lane, or none at all.
    pub locals: Vec<Column>,
    /// The lanes that are evaluated at all, if some are not.
    pub only: Option<Vec<Lane>>,
    /// Stale until something draws.
    draws: Vec<Draws>,
    is_keyed: bool,
    /// The neighbours in each set that has been counted, in parts that each fit a byte. A word of padding follows.
    counts: Vec<(StateSet, Vec<u8>)>,
    /// The most operations that a cell of the run can have spent.
    spent: u64,
    /// Each by the address of its question; `None` if that is no convolution.
    pub convolutions: Vec<(usize, Option<Convolution>)>,
    spare: Vec<Column>,
    spare_lanes: Vec<Vec<Lane>>,
}

fn finite(column: Column) -> Option<Column> {
    all_finite(column.iter().copied()).then_some(column)
}

/// Appends the values that `all` has on `lanes`.
fn gather(column: &mut Column, all: &[f64], lanes: &[Lane]) {
    if lanes.len() == all.len() {
        column.extend_from_slice(all);
    } else {
        column.extend(lanes.iter().map(|&lane| all[usize::from(lane)]));
    }
}

/// The cell of each of `lanes`.
pub fn places<'s>(segments: &'s [Segment], lanes: &'s [Lane]) -> impl Iterator<Item = Pos> + 's {
    let mut segment = 0;
    lanes.iter().map(move |&lane| {
        while usize::from(lane) >= segments[segment].lanes.end {
            segment += 1;
        }
        let Segment { start, lanes } = &segments[segment];
        Pos { x: start.x + (usize::from(lane) - lanes.start) as i64, ..*start }
    })
}

/// The value of `expr`, if it is plainly the same in every cell.
#[inline(always)]
pub fn same_everywhere(plain: &Interpreter<impl Access>, expr: &Expr) -> Option<f64> {
    let layers = &plain.state.layers;
    match expr {
        Expr::Const(value) => Some(*value),
        Expr::Param(index) => Some(layers.params[*index]),
        Expr::Global(index) => Some(layers.globals[*index]),
        Expr::Figure(index) => Some(plain.figures[*index]),
        Expr::Step => Some(layers.step as f64),
        Expr::Changed => Some(layers.changed),
        _ => None,
    }
}

impl<'a> Run<'a> {
    pub fn new(plain: Onlooker<'a>, keys: Keys) -> Self {
        Self {
            plain,
            keys,
            window: Window { corner: Pos::ORIGIN, size: [0; 3] },
            patch: None,
            segments: Vec::new(),
            length: 0,
            locals: vec![Column::new()],
            only: None,
            draws: Vec::new(),
            is_keyed: false,
            counts: Vec::new(),
            spent: 0,
            convolutions: Vec::new(),
            spare: Vec::new(),
            spare_lanes: Vec::new(),
        }
    }

    /// Turns to `length` cells of `window`, from the one at `first` in its array.
    pub fn turn_to(&mut self, window: Window, first: usize, length: usize) {
        if window != self.window {
            (self.window, self.patch) = (window, None);
        }
        (self.length, self.spent) = (length, 0);
        self.segments.clear();
        self.segments.extend(Segment::all(window, first, length));
        self.is_keyed = false;
        self.spare_lanes.extend(self.only.take());
        self.counts.clear();
    }

    /// The same, and gives their lanes.
    pub fn start(&mut self, window: Window, first: usize, length: usize) -> Vec<Lane> {
        self.turn_to(window, first, length);
        let mut lanes = self.no_lanes();
        lanes.extend(0..length as Lane);
        lanes
    }

    pub fn no_column(&mut self) -> Column {
        let mut column = self.spare.pop().unwrap_or_default();
        column.clear();
        column
    }

    pub fn no_lanes(&mut self) -> Vec<Lane> {
        let mut lanes = self.spare_lanes.pop().unwrap_or_default();
        lanes.clear();
        lanes
    }

    pub fn recycle(&mut self, column: Column) {
        self.spare.push(column);
    }

    pub fn recycle_lanes(&mut self, lanes: Vec<Lane>) {
        self.spare_lanes.push(lanes);
    }

    fn uniform(&mut self, value: f64, lanes: usize) -> Column {
        let mut column = self.no_column();
        column.resize(lanes, value);
        column
    }

    /// The lanes whose `test` is `wanted`. It has no branch, which could not be predicted.
    pub fn those_where(&mut self, lanes: &[Lane], test: &[f64], wanted: bool) -> Vec<Lane> {
        let (mut kept, mut count) = (self.no_lanes(), 0);
        kept.resize(lanes.len(), 0);
        for (&lane, &holds) in lanes.iter().zip(test) {
            kept[count] = lane;
            count += usize::from((holds != 0.0) == wanted);
        }
        kept.truncate(count);
        kept
    }

    /// The cells around the window, unless they are too many to copy.
    pub fn patch(&mut self) -> Option<(&mut Patch, &[Segment])> {
        if self.patch.is_none() {
            self.patch = Patch::read(self.plain.state, self.window);
        }
        Some((self.patch.as_mut()?, &self.segments))
    }

    /// What [`Self::patch`] has read.
    pub fn known_patch(&self) -> Option<&Patch> {
        self.patch.as_ref()
    }

    /// Where the run starts in a field's values. A world with fields is cut into windows of whole rows, or of one.
    pub fn first_index(&self) -> usize {
        self.plain.program.geometry.cell(self.segments[0].start)
    }

    fn spend(&mut self, operations: u64) -> Option<()> {
        self.spent += operations;
        (self.spent <= self.plain.state.limits.operations).then_some(())
    }

    fn key_draws(&mut self) {
        if self.is_keyed {
            return;
        }
        self.draws.resize(self.length, Draws::UNKEYED);
        self.is_keyed = true;
        let mut only = self.only.as_deref();
        for Segment { start, lanes } in &self.segments {
            let (key, first) = match self.keys {
                Keys::ByIndex(key) => (key, self.plain.program.geometry.cell(*start) as u64),
                Keys::ByPosition(key) => (key.row(start.y, start.z), start.x as u64),
            };
            let draws = &mut self.draws[lanes.clone()];
            match &mut only {
                Some(only) => {
                    let here = only.split_off(..only.partition_point(|&lane| usize::from(lane) < lanes.end));
                    for along in here.into_iter().flatten().map(|&lane| usize::from(lane) - lanes.start) {
                        draws[along] = key.with(first.wrapping_add(along as u64)).draws();
                    }
                }
                None => self.plain.state.grid.isa().vectorise(
                    #[inline(always)]
                    || {
                        for (draws, along) in draws.iter_mut().zip(0..lanes.len() as u64) {
                            *draws = key.with(first.wrapping_add(along)).draws();
                        }
                    },
                ),
            }
        }
    }

    /// Gives `local` the values of `column` on `lanes`.
    pub fn set_local(&mut self, local: usize, mut column: Column, lanes: &[Lane]) {
        self.locals.resize(self.locals.len().max(local + 1), Column::new());
        let all = &mut self.locals[local];
        if lanes.len() == self.length {
            std::mem::swap(all, &mut column);
        } else {
            all.resize(self.length, 0.0);
            lanes.iter().zip(&column).for_each(|(&lane, &value)| all[usize::from(lane)] = value);
        }
        self.recycle(column);
    }

    /// `left` and the value of `right`, joined by `op`.
    pub fn combined(&mut self, op: Binary, mut left: Column, right: &Expr, lanes: &[Lane]) -> Option<Column> {
        let isa = self.plain.state.grid.isa();
        let is_finite = match self.operand(right, lanes)? {
            Operand::Uniform(value) => isa.vectorise(
                #[inline(always)]
                || op.apply_to_all(&mut left, (0..lanes.len()).map(move |_| value)),
            ),
            Operand::Column(right) => {
                let is_finite = isa.vectorise(
                    #[inline(always)]
                    || op.apply_to_all(&mut left, right.iter().copied()),
                );
                self.recycle(right);
                is_finite
            }
        };
        is_finite.then_some(left)
    }

    fn operand(&mut self, expr: &Expr, lanes: &[Lane]) -> Option<Operand> {
        match same_everywhere(&self.plain, expr) {
            Some(value) => Some(Operand::Uniform(value)),
            None => self.value(expr, lanes).map(Operand::Column),
        }
    }

    pub fn value(&mut self, expr: &Expr, lanes: &[Lane]) -> Option<Column> {
        let mut column = self.no_column();
        if lanes.is_empty() {
            return Some(column);
        }
        match expr {
            Expr::Local(local) => gather(&mut column, &self.locals[*local], lanes),
            Expr::Field(field) => {
                let values = &self.plain.state.layers.fields[*field].values;
                gather(&mut column, &values[self.first_index()..][..self.length], lanes);
            }
            Expr::Position(axis) => {
                column.extend(places(&self.segments, lanes).map(|pos| pos.axes()[*axis] as f64))
            }
            Expr::Cell(direction) if let Some((patch, segments)) = self.patch() => {
                let offset = ir::offset(*direction);
                column.extend(places(segments, lanes).map(|pos| f64::from(patch.get(pos + offset))));
            }
            _ if let Some(value) = same_everywhere(&self.plain, expr) => column.resize(lanes.len(), value),
            _ => {
                self.recycle(column);
                return self.compound(expr, lanes);
            }
        }
        Some(column)
    }

    fn compound(&mut self, expr: &Expr, lanes: &[Lane]) -> Option<Column> {
        let uniform = |expr| same_everywhere(&self.plain, expr);
        match expr {
            Expr::Unary(operation) => {
                let mut column = self.value(&operation.operands[0], lanes)?;
                let is_finite = self.plain.state.grid.isa().vectorise(
                    #[inline(always)]
                    || operation.op.apply_to_all(&mut column),
                );
                is_finite.then_some(column)
            }
            Expr::Binary(operation) => {
                let left = self.value(&operation.operands[0], lanes)?;
                self.combined(operation.op, left, &operation.operands[1], lanes)
            }
            Expr::If(parts) => self.choose(parts, lanes),
            Expr::Between(parts) if let Some((low, high)) = uniform(&parts[1]).zip(uniform(&parts[2])) => {
                let mut column = self.value(&parts[0], lanes)?;
                column.iter_mut().for_each(|value| *value = ((low <= *value) & (*value <= high)).into());
                Some(column)
            }
            Expr::Among(among)
                if let Some(members) = among.1.iter().map(uniform).collect::<Option<Vec<_>>>() =>
            {
                let mut column = self.value(&among.0, lanes)?;
                column.iter_mut().for_each(|value| *value = members.contains(value).into());
                Some(column)
            }
            Expr::Draw(draw) if let (Draw::Chance, Some(_)) = (draw.op, uniform(&draw.operands[1])) => {
                let mut column = self.value(&draw.operands[0], lanes)?;
                self.draw(&mut column, lanes, |draws, chance| (draws.unit() < chance).into());
                Some(column)
            }
            Expr::Draw(draw)
                if let (Draw::Uniform | Draw::Whole, [Some(low), Some(high)]) =
                    (draw.op, draw.operands.each_ref().map(uniform)) =>
            {
                let (first, last) =
                    if draw.op == Draw::Whole { (low.ceil(), high.floor()) } else { (low, high) };
                let (mut column, width) = (self.uniform(first, lanes.len()), last - first);
                match draw.op {
                    _ if !(0.0..LARGEST_WHOLE).contains(&width) => return self.cell_by_cell(expr, lanes),
                    Draw::Whole => self.draw(&mut column, lanes, |draws, first| {
                        first + draws.below(width as u64 + 1) as f64
                    }),
                    _ => self.draw(&mut column, lanes, |draws, first| first + width * draws.unit()),
                }
                Some(column)
            }
            Expr::Query(query) if query.filter.is_none() => self.answer(expr, query, lanes),
            _ => self.cell_by_cell(expr, lanes),
        }
    }

    fn draw(&mut self, column: &mut [f64], lanes: &[Lane], draw: impl Fn(&mut Draws, f64) -> f64) {
        self.key_draws();
        if lanes.len() == self.length {
            return self.plain.state.grid.isa().vectorise(
                #[inline(always)]
                || {
                    for (value, draws) in column.iter_mut().zip(&mut self.draws) {
                        *value = draw(draws, *value);
                    }
                },
            );
        }
        for (value, &lane) in column.iter_mut().zip(lanes) {
            *value = draw(&mut self.draws[usize::from(lane)], *value);
        }
    }

    fn choose(&mut self, [condition, then, otherwise]: &[Expr; 3], lanes: &[Lane]) -> Option<Column> {
        let mut column = self.value(condition, lanes)?;
        let holding = column.iter().filter(|&&value| value != 0.0).count();
        if holding == 0 || holding == lanes.len() {
            self.recycle(column);
            return self.value(if holding == 0 { otherwise } else { then }, lanes);
        }
        let mut branches = [Column::new(), Column::new()];
        for (branch, (expr, wanted)) in branches.iter_mut().zip([(otherwise, false), (then, true)]) {
            *branch = match same_everywhere(&self.plain, expr) {
                Some(value) => self.uniform(value, lanes.len()),
                None => {
                    let taken = self.those_where(lanes, &column, wanted);
                    let values = self.value(expr, &taken)?;
                    self.recycle_lanes(taken);
                    values
                }
            };
            // Both branches are read at each lane, so each needs one value past its last.
            branch.push(0.0);
        }
        let mut taken = 0;
        for (done, value) in column.iter_mut().enumerate() {
            let holds = *value != 0.0;
            *value = std::hint::select_unpredictable(holds, branches[1][taken], branches[0][done - taken]);
            taken += usize::from(holds);
        }
        self.spare.extend(branches);
        Some(column)
    }

    fn answer(&mut self, expr: &Expr, query: &Query, lanes: &[Lane]) -> Option<Column> {
        let size = self.plain.program.geometry.neighbourhood.size() as u64;
        let whole_run = match &query.question {
            Question::Neighbours(Neighbours::InStates(states))
                if states.computed.is_empty()
                    && !self.plain.program.geometry.is_weighted
                    && self.patch().is_some() =>
            {
                self.spend(size)?;
                return self.count(states.fixed, lanes);
            }
            question @ Question::Neighbours(_) if let Some(sums) = self.convolve(question) => {
                self.spend(size).and(Some(sums))?
            }
            question @ Question::Survey(_) if let Some(sums) = self.convolve(question) => sums,
            Question::Distance(position) if let Some(to) = self.fixed_cell(position) => {
                let (mut column, geometry) = (self.no_column(), &self.plain.program.geometry);
                column.extend(
                    places(&self.segments, lanes).map(|pos| geometry.length(geometry.offset(pos, to)) as f64),
                );
                return Some(column);
            }
            Question::Defined { arguments, body } if arguments.iter().all(|argument| argument.width == 1) => {
                for argument in arguments {
                    let column = self.value(&argument.value, lanes)?;
                    self.set_local(argument.local, column, lanes);
                }
                return self.value(body, lanes);
            }
            _ => return self.cell_by_cell(expr, lanes),
        };
        if lanes.len() == self.length {
            return finite(whole_run);
        }
        let mut column = self.no_column();
        gather(&mut column, &whole_run, lanes);
        self.recycle(whole_run);
        finite(column)
    }

    /// The cell that some coordinates name, if they are whole and the same everywhere.
    fn fixed_cell(&self, position: &[Expr]) -> Option<Pos> {
        let mut axes = [0; 3];
        for (axis, along) in axes.iter_mut().zip(position) {
            *axis = same_everywhere(&self.plain, along).filter(|along| f64::from(*along as i32) == *along)?
                as i64;
        }
        Some(axes.into())
    }

    /// Hands `expr` to the plain interpreter, with each cell's own `let`s and random numbers.
    fn cell_by_cell(&mut self, expr: &Expr, lanes: &[Lane]) -> Option<Column> {
        self.key_draws();
        let (mut column, plain, mut most) = (self.no_column(), &mut self.plain, 0);
        for (pos, lane) in places(&self.segments, lanes).zip(lanes.iter().map(|&lane| usize::from(lane))) {
            plain.state.limits.interrupt.check().ok()?;
            plain.begin(pos.into(), self.draws[lane].clone());
            for (local, values) in self.locals.iter().enumerate() {
                values.get(lane).inspect(|&&value| plain.set_local(local, value));
            }
            column.push(plain.value(expr));
            plain.end().ok()?;
            self.draws[lane] = plain.draws.clone();
            most = most.max(plain.state.limits.operations - plain.fuel);
        }
        self.spend(most).map(|()| column)
    }

    pub fn counts_of(&mut self, states: StateSet) -> Option<&[u8]> {
        if self.known_counts(states).is_none() {
            let (offsets, isa) = (self.plain.state.program.geometry.offsets(), self.plain.state.grid.isa());
            let mut counts = Vec::with_capacity(self.length + 64);
            let (patch, segments) = self.patch()?;
            for first in (0..offsets.len().max(1)).step_by(TERMS) {
                patch.count(
                    states,
                    &offsets[first..offsets.len().min(first + TERMS)],
                    segments,
                    isa,
                    &mut counts,
                );
            }
            counts.extend([0; 64]);
            self.counts.push((states, counts));
        }
        self.known_counts(states)
    }

    pub fn known_counts(&self, states: StateSet) -> Option<&[u8]> {
        self.counts.iter().find(|(known, _)| *known == states).map(|(_, counts)| &counts[..])
    }

    fn count(&mut self, states: StateSet, lanes: &[Lane]) -> Option<Column> {
        let (mut column, length) = (self.uniform(0.0, lanes.len()), self.length);
        for part in self.counts_of(states)?.split_last_chunk::<64>()?.0.chunks(length) {
            if lanes.len() == length {
                column.iter_mut().zip(part).for_each(|(count, &more)| *count += f64::from(more));
            } else {
                column
                    .iter_mut()
                    .zip(lanes)
                    .for_each(|(count, &lane)| *count += f64::from(part[usize::from(lane)]));
            }
        }
        Some(column)
    }

    fn convolve(&mut self, question: &Question) -> Option<Column> {
        self.plain.program.geometry.window?;
        let address = std::ptr::from_ref(question).addr();
        let place = self.convolutions.iter().position(|(known, _)| *known == address).unwrap_or_else(|| {
            self.convolutions.push((address, Convolution::of(question, &self.plain)));
            self.convolutions.len() - 1
        });
        self.convolutions[place].1.as_ref()?;
        let [mut sums, mut spare] = [(); 2].map(|()| self.uniform(0.0, self.length));
        self.convolutions[place].1.as_mut()?.apply(
            self.plain.state,
            self.window,
            &self.segments,
            [&mut sums, &mut spare],
        );
        self.recycle(spare);
        Some(sums)
    }
}
