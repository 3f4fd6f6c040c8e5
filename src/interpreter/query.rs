//! Answers the questions that an expression asks about the subject's surroundings.

use super::machine::{Access, Interpreter, is_about_a_limit};
use super::search::Search;
use super::trace::Note;
use crate::agents::AgentRef;
use crate::error::RunError;
use crate::ir::{self, Neighbours, Query, Question, plane};
use crate::space::{Pos, StateSet};

/// The answer of `gap` when nothing at all lies ahead in an infinite world.
const ENDLESS_GAP: f64 = 1e9;
/// In an infinite world, `gap` looks at this many cells before it looks at every agent instead.
const NEAR_GAP: u64 = 64;

impl<S: Access> Interpreter<'_, S> {
    /// The commonest questions skip the large stack frame of the others.
    #[inline(always)]
    pub(super) fn answer(&mut self, query: &Query) -> f64 {
        match &query.question {
            Question::Neighbours(counted) => self.neighbours(counted, query),
            Question::Survey(survey) => self.survey(survey, &query.span),
            &Question::Here(kind) if query.filter.is_none() => self.others_on(kind, self.subject.pos) as f64,
            _ => self.answer_any(query),
        }
    }

    #[inline(never)]
    fn answer_any(&mut self, query: &Query) -> f64 {
        let span = &query.span;
        match &query.question {
            Question::Eat(kind) => {
                let search = self.search(&query.filter, span);
                self.eat(*kind, search).into()
            }
            Question::Neighbours(counted) => self.neighbours(counted, query),
            Question::Here(kind) => {
                let search = self.narrowing(query);
                self.count_on(*kind, self.subject.pos, search, true) as f64
            }
            Question::Gap(kind) => {
                let search = self.narrowing(query);
                self.gap(*kind, search)
            }
            Question::Distance(position) => self.distance_to(position, span),
            Question::At { position, value } => {
                let pos = plane::cell_of(self.coordinates(position));
                match self.program.geometry.space.locate(pos) {
                    Some(pos) => self.value_for(pos.into(), value),
                    // Beyond a wall a field is 0. A cell is in state 0 and has no agent, but it can have neighbours.
                    None if matches!(value, ir::Expr::Field(_)) => 0.0,
                    None => self.value_for(pos.into(), value),
                }
            }
            Question::Of { agent, value } => self.as_named(*agent, |this| this.value(value)),
            Question::Total(total) => {
                let search = self.narrowing(query);
                self.total(total, search)
            }
            Question::EarlierTotal { captures, total } => self.earlier_total(captures, total),
            Question::Survey(survey) => self.survey(survey, span),
            Question::Defined { arguments, body } => {
                self.bind(arguments);
                self.in_define(span, |this| this.value(body))
            }
            Question::List(list) => self.list_value(list, span),
            Question::Living { kind, value } => {
                let value = self.value(value);
                // One born during this step is not in the copy of its start.
                let body = |agent: AgentRef| self.state.layers.herds[*kind].bodies.get(agent.slot);
                if AgentRef::remembered(*kind, value).and_then(body).is_some_and(|body| !body.is_alive()) {
                    0.0
                } else {
                    value
                }
            }
            Question::Ahead { value, angle, distance } => {
                let angle = self.value(angle);
                match (self.cell_ahead(angle, distance, span), value) {
                    (None, _) => 0.0,
                    (Some(pos), &ir::Expr::Field(field)) => self.field_at(field, pos),
                    (Some(pos), _) => self.value_near(pos.into(), value),
                }
            }
            Question::CanMove(distance) => self.cell_ahead(0.0, distance, span).is_some().into(),
            Question::Direction([dx, dy]) => {
                let (dx, dy) = (self.value(dx), self.value(dy));
                self.direction(dx, dy)
            }
            Question::Raster(values) => values[self.program.geometry.cell(self.subject.pos)],
            Question::NoValue => self.fail(error!("world-no-value").at(span)),
            Question::HasValue(value) => self.has_value(value).into(),
        }
    }

    fn has_value(&mut self, expr: &ir::Expr) -> bool {
        let had_failed = self.error.is_some();
        self.value(expr);
        let is_missing =
            |error: &mut RunError| matches!(error, RunError::Failed(cause) if !is_about_a_limit(cause));
        had_failed || self.error.take_if(is_missing).is_none()
    }

    /// A search that only counts draws nothing unless it has a `where`, which keeps tables exact.
    #[inline]
    fn narrowing<'a>(&mut self, query: &'a Query) -> Search<'a> {
        match query.filter {
            Some(_) => self.search(&query.filter, &query.span),
            None => Search { key: Default::default(), filter: None, span: &query.span },
        }
    }

    #[inline]
    fn eat(&mut self, kind: usize, search: Search) -> bool {
        let pos = self.subject.pos;
        if self.state.cell_index(kind).count(pos) == 0 {
            return false;
        }
        let Some(meal) = self.any_agent(kind, 0, search).and_then(|meal| meal.agent) else { return false };
        self.note(search.span, Note::Ate(meal));
        self.kill(meal);
        true
    }

    /// The agents of `kind` on a cell, but for the one asking and the one asked about.
    #[inline(never)]
    fn others_on(&self, kind: usize, pos: Pos) -> usize {
        let all = self.state.cell_index(kind).count(pos);
        if all == 0 {
            return 0;
        }
        let is_there = |agent: &AgentRef| {
            agent.kind == kind && self.body(*agent).is_alive() && self.body(*agent).pos() == pos
        };
        let (subject, actor) = (self.subject.agent.filter(is_there), self.named[0].agent.filter(is_there));
        all - usize::from(subject.is_some()) - usize::from(actor.is_some() && actor != subject)
    }

    /// The agents of `kind` on a cell. The one asking counts only if `others_only` is false.
    #[inline]
    fn count_on(&mut self, kind: usize, pos: Pos, search: Search, others_only: bool) -> usize {
        if search.filter.is_none() {
            return if others_only {
                self.others_on(kind, pos)
            } else {
                self.state.cell_index(kind).count(pos)
            };
        }
        let mut count = 0;
        self.each_on(kind, pos, search.span, |interpreter, agent| {
            let skipped = others_only && interpreter.is_self(agent);
            count += usize::from(!skipped && interpreter.accepts_agent(search, agent).is_some());
        });
        count
    }

    #[inline(never)]
    fn neighbours(&mut self, counted: &Neighbours, query: &Query) -> f64 {
        let search = self.narrowing(query);
        let states =
            if let Neighbours::InStates(states) = counted { Some(self.states(states)) } else { None };
        if !self.spend(self.program.geometry.offsets().len() as u64, search.span) {
            return 0.0;
        }
        if let Neighbours::OfKind(kind) = *counted
            && let Some(count) = self.count_neighbours(kind, search)
        {
            return count;
        }
        self.add_neighbours(counted, states.unwrap_or_default(), search)
    }

    #[inline(never)]
    fn add_neighbours(&mut self, counted: &Neighbours, states: StateSet, search: Search) -> f64 {
        let (centre, size) = (self.subject.pos, self.program.geometry.offsets().len());
        let is_weighted = self.program.geometry.is_weighted;
        if let (Neighbours::InStates(_), None, false) = (counted, search.filter, is_weighted) {
            let offsets = self.program.geometry.offsets().iter();
            return offsets.filter(|&&offset| states.contains(self.cell(centre + offset))).count() as f64;
        }
        // An agent that weighs up a cell to go to would no longer be beside it.
        let others_only = self.subject.agent.is_none();
        let (mut sum, mut inside) = (0.0, 0.0);
        for neighbour in 0..size {
            let geometry = &self.program.geometry;
            let offset = geometry.offsets()[neighbour];
            let weight = if is_weighted { geometry.neighbourhood.weight(offset) as f64 } else { 1.0 };
            let Some(pos) = geometry.space.locate(centre + offset) else {
                // Beyond a wall the cells are in state 0, and hold nothing that a filter could ask about.
                let counts = search.filter.is_none() && states.contains(0);
                sum += if counts { weight } else { 0.0 };
                continue;
            };
            let cell = geometry.cell(pos);
            let value = match counted {
                Neighbours::OfKind(kind) => self.count_on(*kind, pos, search, others_only) as f64,
                Neighbours::InStates(_) if !states.contains(self.cell(pos)) => continue,
                _ if search.filter.is_some() && self.accepts_cell(search, pos).is_none() => continue,
                Neighbours::InStates(_) => 1.0,
                Neighbours::Sum(field) | Neighbours::Mean(field) => {
                    self.state.layers.fields[*field].values[cell]
                }
            };
            sum += weight * value;
            inside += weight.abs();
        }
        let sum = self.finite(sum, search.span);
        if matches!(counted, Neighbours::Mean(_)) && inside > 0.0 { sum / inside } else { sum }
    }

    fn gap(&mut self, kind: usize, search: Search) -> f64 {
        let agent = self.subject.agent.expect("only an agent's gap compiles");
        let (start, heading) = (self.subject.pos, ir::offset(self.body(agent).heading));
        let space = self.program.geometry.space;
        let endless = (0..3).find(|&axis| space.size[axis].is_none() && heading.axes()[axis] != 0);
        let (mut pos, mut free) = (start, 0);
        while let Some(next) = space.locate(pos + heading).filter(|&next| next != start) {
            if !self.spend(1, search.span) || self.count_on(kind, next, search, true) > 0 {
                break;
            }
            (pos, free) = (next, free + 1);
            if let Some(axis) = endless.filter(|_| free == NEAR_GAP) {
                return self.far_gap(kind, heading, axis, search);
            }
        }
        free as f64
    }

    /// `gap` along an infinite `axis`.
    fn far_gap(&mut self, kind: usize, heading: Pos, axis: usize, search: Search) -> f64 {
        let (start, mut gap) = (self.subject.pos, ENDLESS_GAP);
        for slot in 0..self.state.layers.herds[kind].bodies.len() {
            let other = AgentRef { kind, slot };
            let body = *self.body(other);
            let ahead = (body.pos() - start).axes()[axis] * heading.axes()[axis];
            let reached =
                self.program.geometry.space.locate(start + heading.axes().map(|unit| unit * ahead).into());
            let in_line = body.is_alive() && ahead > 0 && reached == Some(body.pos());
            if self.spend(1, search.span) && in_line && self.accepts_agent(search, other).is_some() {
                gap = gap.min(ahead as f64 - 1.0);
            }
        }
        gap
    }
}
