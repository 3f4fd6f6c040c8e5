//! Finds cells and agents, and chooses fairly among equals.
//!
//! A search draws one key. Each candidate's ticket, and any chance in the `where` that judges it, come from
//! that key and the candidate's identity. So the winner does not depend on the order in which candidates
//! are met, nor on meeting one twice across a small torus.

use std::hint::select_unpredictable;

use super::fast::is_harmless;
use super::machine::{Access, Interpreter, Subject};
use crate::agents::AgentRef;
use crate::diagnostic::Span;
use crate::ir::{Expr, Goal};
use crate::random::Key;
use crate::space::Pos;

/// A `where`, and the key of the search that it narrows.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub key: Key,
    pub filter: Option<&'a Expr>,
    pub span: &'a Span,
}

/// Keeps the entry with the lowest score, and among equal scores the lowest ticket.
pub(super) struct Lottery<T> {
    score: f64,
    ticket: u64,
    leader: Option<T>,
}

impl<T> Lottery<T> {
    pub fn new() -> Self {
        Self { score: f64::INFINITY, ticket: 0, leader: None }
    }

    /// An infinite `score` never wins. Who leads cannot be guessed, so this has no branch.
    #[inline(always)]
    pub fn enter(&mut self, score: f64, candidate: Key, entry: T) {
        self.enter_ticket(score, candidate.ticket(), entry);
    }

    #[inline(always)]
    pub fn enter_ticket(&mut self, score: f64, ticket: u64, entry: T) {
        let leads = (score < self.score) | (score == self.score) & (ticket < self.ticket);
        self.score = if score < self.score { score } else { self.score };
        self.ticket = select_unpredictable(leads, ticket, self.ticket);
        self.leader = select_unpredictable(leads, Some(entry), self.leader.take());
    }

    #[inline]
    fn would_lead(&self, score: f64, candidate: impl FnOnce() -> Key) -> bool {
        score < self.score || score == self.score && candidate().ticket() < self.ticket
    }

    pub fn winner(self) -> Option<T> {
        self.leader
    }
}

impl Search<'_> {
    #[inline]
    pub fn cell_key(&self, pos: Pos) -> Key {
        Self::key_in_layer(self.layer_key(pos.z), pos)
    }

    #[inline]
    pub fn layer_key(&self, z: i64) -> Key {
        self.key.with(z as u64)
    }

    #[inline]
    pub fn key_in_layer(layer: Key, pos: Pos) -> Key {
        layer.with(pos.x.wrapping_add(pos.y << 32) as u64)
    }
}

impl<S: Access> Interpreter<'_, S> {
    #[inline]
    pub(super) fn search<'a>(&mut self, filter: &'a Option<Expr>, span: &'a Span) -> Search<'a> {
        Search { key: self.draws.key(), filter: filter.as_ref(), span }
    }

    #[inline]
    fn accepts(&mut self, search: Search, candidate: Subject, key: Key) -> Option<Key> {
        let Some(filter) = search.filter else { return Some(key) };
        let outer = std::mem::replace(&mut self.draws, key.draws());
        let holds = self.holds_near(candidate, filter);
        self.draws = outer;
        holds.then_some(key)
    }

    /// The key of a cell that the search accepts.
    #[inline]
    pub(super) fn accepts_cell(&mut self, search: Search, pos: Pos) -> Option<Key> {
        self.accepts(search, pos.into(), search.cell_key(pos))
    }

    /// The key of an agent that the search accepts.
    #[inline]
    pub(super) fn accepts_agent(&mut self, search: Search, agent: AgentRef) -> Option<Key> {
        self.accepts(search, self.subject_of(agent), search.key.with(self.body(agent).id))
    }

    /// Whether `agent` is the one asking, or the one asked about.
    #[inline]
    pub(super) fn is_self(&self, agent: AgentRef) -> bool {
        self.subject.agent == Some(agent) || self.named[0].agent == Some(agent)
    }

    /// Visits each agent of `kind` on a cell.
    #[inline]
    pub(super) fn each_on(
        &mut self,
        kind: usize,
        pos: Pos,
        span: &Span,
        mut visit: impl FnMut(&mut Self, AgentRef),
    ) {
        let mut next = self.state.cell_index(kind).first(pos);
        while let Some(slot) = next.filter(|_| self.spend(1, span)) {
            visit(self, AgentRef { kind, slot });
            next = self.state.cell_index(kind).next(slot);
        }
    }

    /// Visits the offset and position of each cell within `radius` of the subject.
    fn each_cell_within(&mut self, radius: u64, span: &Span, mut visit: impl FnMut(&mut Self, Pos, Pos)) {
        let (centre, reach) = (self.subject.pos, self.program.geometry.reach(radius));
        let volume = reach.size.iter().fold(1, |volume: u64, &side| volume.saturating_mul(side as u64));
        if !self.spend(volume, span) {
            return;
        }
        for row in reach.rows() {
            for offset in (0..reach.size[0] as i64).map(|x| row + Pos::new(x, 0, 0)) {
                let geometry = &self.program.geometry;
                if geometry.length(offset) <= radius
                    && let Some(pos) = geometry.space.locate(centre + offset)
                {
                    visit(self, offset, pos);
                }
            }
            if !self.spend(0, span) {
                return;
            }
        }
    }

    /// The slot and the offset of one of the other agents of `kind` within `radius` that the search accepts: any, or
    /// if it `wants_nearest` one of the nearest.
    fn best_agent(
        &mut self,
        kind: usize,
        radius: u64,
        search: Search,
        wants_nearest: bool,
    ) -> Option<(usize, Pos)> {
        let (slots, reach) =
            (self.state.layers.herds[kind].bodies.len(), self.program.geometry.reach(radius));
        let is_small =
            radius > 0 && reach.size.iter().fold(1usize, |cells, &side| cells.saturating_mul(side)) <= slots;
        if is_small && let Some(outcome) = self.best_by_sieve(kind, (radius, &reach), search, wants_nearest) {
            return outcome;
        }
        self.judge_each_agent(kind, (radius, is_small), search, wants_nearest)
    }

    /// If the radius `is_small`, it goes through the cells rather than the herd.
    #[inline(never)]
    fn judge_each_agent(
        &mut self,
        kind: usize,
        (radius, is_small): (u64, bool),
        search: Search,
        wants_nearest: bool,
    ) -> Option<(usize, Pos)> {
        let (slots, shape) =
            (self.state.layers.herds[kind].bodies.len(), self.program.geometry.neighbourhood.shape);
        let score = |offset| if wants_nearest { shape.distance(offset) as i64 as f64 } else { 0.0 };
        let mut lottery = Lottery::new();
        let mut judge = |interpreter: &mut Self, offset: Pos, agent: AgentRef| {
            if !interpreter.is_self(agent)
                && let Some(key) = interpreter.accepts_agent(search, agent)
            {
                lottery.enter(score(offset), key, (agent.slot, offset));
            }
        };
        let centre = self.subject.pos;
        if radius == 0 {
            self.each_on(kind, centre, search.span, |interpreter, agent| {
                judge(interpreter, Pos::ORIGIN, agent)
            });
        } else if is_small || !self.program.geometry.has_plain_edges() {
            self.each_cell_within(radius, search.span, |interpreter, offset, pos| {
                interpreter
                    .each_on(kind, pos, search.span, |interpreter, agent| judge(interpreter, offset, agent));
            });
        } else {
            for agent in (0..slots).map(|slot| AgentRef { kind, slot }) {
                let (body, geometry) = (self.body(agent), &self.program.geometry);
                let offset = geometry.offset(centre, body.pos());
                if body.is_alive() && geometry.length(offset) <= radius {
                    judge(self, offset, agent);
                }
                if !self.spend(1, search.span) {
                    break;
                }
            }
        }
        lottery.winner()
    }

    /// One of the other agents of `kind` within `radius`. Its place follows from its offset, which spares a read of memory.
    #[inline]
    pub(super) fn any_agent(&mut self, kind: usize, radius: u64, search: Search) -> Option<Subject> {
        let (slot, offset) = self.best_agent(kind, radius, search, false)?;
        let (agent, pos) = (AgentRef { kind, slot }, self.subject.pos + offset);
        Some(if self.program.geometry.space.contains(pos) {
            Subject { pos, agent: Some(agent) }
        } else {
            self.subject_of(agent)
        })
    }

    /// The offset of one of the cells within `radius` that have the lowest `score`.
    #[inline(always)]
    pub(super) fn best_cell(
        &mut self,
        radius: u64,
        search: Search,
        score: impl Fn(&Self, Pos, usize) -> Option<f64>,
    ) -> Option<Pos> {
        if let Some(outcome) = self.best_cell_by_plan(radius, search, &score) {
            return outcome;
        }
        self.judge_each_cell(radius, search, score)
    }

    #[inline(never)]
    fn judge_each_cell(
        &mut self,
        radius: u64,
        search: Search,
        score: impl Fn(&Self, Pos, usize) -> Option<f64>,
    ) -> Option<Pos> {
        let mut lottery = Lottery::new();
        let may_skip = !self.is_plain() && search.filter.is_none_or(is_harmless);
        self.each_cell_within(radius, search.span, |interpreter, offset, pos| {
            if let Some(score) = score(interpreter, pos, interpreter.program.geometry.cell(pos))
                && (!may_skip || lottery.would_lead(score, || search.cell_key(pos)))
                && let Some(key) = interpreter.accepts_cell(search, pos)
            {
                lottery.enter(score, key, offset);
            }
        });
        lottery.winner()
    }

    /// The offset of a goal within `radius`.
    #[inline(always)]
    pub(super) fn find(&mut self, goal: Goal, radius: u64, search: Search) -> Option<Pos> {
        let (field, sign) = match goal {
            Goal::Nearest(kind) => return self.nearest(kind, radius, search),
            Goal::Highest(field) => (field, -1.0),
            Goal::Lowest(field) => (field, 1.0),
        };
        self.best_cell(radius, search, |interpreter, _, cell| {
            Some(sign * interpreter.state.layers.fields[field].values[cell])
        })
    }

    #[inline(never)]
    fn nearest(&mut self, kind: usize, radius: u64, search: Search) -> Option<Pos> {
        // Looking near first makes a long sight cheap in a crowd.
        let mut tried = 2;
        loop {
            let found = self.best_agent(kind, radius.min(tried), search, true).map(|(_, offset)| offset);
            if found.is_some() || tried >= radius || self.error.is_some() {
                return found;
            }
            tried = if tried >= 32 { radius } else { tried * 4 };
        }
    }

    /// The value of a `within`.
    pub(super) fn radius(&mut self, within: &Expr, span: &Span) -> u64 {
        let radius = self.value(within);
        self.whole_radius(radius, span)
    }

    #[inline(always)]
    pub(super) fn whole_radius(&mut self, radius: f64, span: &Span) -> u64 {
        if radius < 0.0 {
            self.refuse_radius(radius, span);
        }
        radius as u64
    }

    #[cold]
    fn refuse_radius(&mut self, radius: f64, span: &Span) {
        self.fail(error!("world-negative", word = "within", value = radius).at(span));
    }
}
