//! Runs the actions of one agent, of a field on one cell, or of the world.

use super::evaluate::guessed;
use super::machine::Interpreter;
use super::trace::Note;
use crate::agents::AgentRef;
use crate::diagnostic::{Result, Span};
use crate::ir::{Action, ActionKind, Binary, Call, Expr, Goal, Target};
use crate::space::{Pos, State};
use crate::state::WorldState;

/// The operations that each round of a loop is charged.
pub(super) fn cost_of_round(body: &[Action]) -> u64 {
    let mut cost = 1;
    Action::walk(body, &mut |_| cost += 1);
    cost
}

impl Interpreter<'_, &mut WorldState> {
    /// Runs `actions`, and says whether the actor goes on after them.
    pub(super) fn perform(&mut self, actions: &[Action]) -> bool {
        let mut actions = actions.iter();
        while let Some(action) = actions.next() {
            let span = &action.span;
            let goes_on = match &action.kind {
                ActionKind::Assign { target, operator, value } => {
                    let value = self.value(value);
                    self.assign(*target, *operator, value, span);
                    true
                }
                ActionKind::Store { place, operator, value } => {
                    self.store(place, *operator, value, span);
                    self.error.is_none()
                }
                ActionKind::If { condition, then, otherwise } => {
                    let holds = self.holds(condition);
                    self.note(span, Note::Condition(holds));
                    let branch = if holds { then } else { guessed(otherwise) };
                    // A block that ends its list, as an `else if` does, needs no call.
                    if actions.len() == 0 {
                        actions = branch.iter();
                        continue;
                    }
                    branch.is_empty() || self.perform(branch)
                }
                ActionKind::MoveRandom { filter } => {
                    let to = self.any_neighbour(filter, span);
                    self.go(to, span)
                }
                ActionKind::Die => {
                    self.note(span, Note::Died);
                    self.kill(self.actor());
                    false
                }
                ActionKind::Repeat { times, body } => {
                    let times = self.times(times, span);
                    self.run_loop(body, span, &mut |_, round| round < times)
                }
                ActionKind::While { condition, body } => self.run_loop(body, span, &mut |this, _| {
                    let holds = this.holds(condition);
                    this.note(span, Note::Condition(holds));
                    holds
                }),
                ActionKind::For { local, ends, body } => {
                    let (first, count) = self.numbers(ends, span);
                    self.run_loop(body, span, &mut |this, round| {
                        this.set_local(*local, first + round as f64);
                        round < count
                    })
                }
                ActionKind::Defined(body) => {
                    let first = self.trace.as_ref().map_or(0, |trace| trace.notes.len());
                    let goes_on = self.in_define(span, |this| this.perform(body));
                    self.trace.iter_mut().for_each(|trace| trace.name_arguments(first, span));
                    goes_on
                }
                ActionKind::Evaluate(expr) => {
                    self.value(expr);
                    self.error.is_none()
                }
                ActionKind::Visit(visit) => self.visit(visit, span),
                ActionKind::Birth(birth) => self.bear(birth, span),
                ActionKind::Split(halved) => {
                    let child = self.split(halved);
                    self.welcome(child, span);
                    self.error.is_none()
                }
                ActionKind::Call(call) => self.call(call, span),
            };
            if !goes_on {
                return false;
            }
        }
        true
    }

    /// Kept out of line, so that `perform` needs only a small stack frame.
    #[inline(never)]
    pub(super) fn call(&mut self, call: &Call, span: &Span) -> bool {
        match call {
            Call::MoveToward { away, goal, within, filter } => {
                let (radius, search) = (self.radius(within, span), self.search(filter, span));
                let to = self.approach(*goal, radius, *away, search);
                self.go(to, span);
            }
            Call::JumpVacant { within, filter } => {
                let radius = within.as_ref().map(|within| self.radius(within, span));
                let search = self.search(filter, span);
                let to = self.vacant_cell(radius, search);
                self.go(to, span);
            }
            Call::Jump { goal, within, filter } => {
                let radius = self.radius(within, span);
                self.jump_within(*goal, radius, filter, span);
            }
            Call::Forward(distance) => self.forward(distance, span),
            Call::Face(Some(direction)) => self.face(*direction, span),
            Call::Face(None) => self.face_at_random(span),
            Call::Turn(turn) => self.turn(*turn, span),
            Call::Wander(filter) => self.wander(filter, span),
            Call::Approach { away, whom } => self.approach_one(whom, *away, span),
            Call::JumpTo(whom) => self.jump_to(whom, span),
            Call::JumpAt(position) => self.jump_at(position, span),
            Call::MoveBy(offset) => self.move_by(offset, span),
            Call::TurnBy(angle) => {
                let angle = self.value(angle);
                self.turn_by(angle, span);
            }
            Call::FaceAngle(angle) => {
                let angle = self.value(angle);
                self.face_angle(angle, span);
            }
            Call::TurnToward { away, bearing, at_most } => self.turn_toward(bearing, *away, at_most, span),
            Call::Link { joins, whom } => self.link(whom, *joins, span),
            Call::Diffuse { field, share } => self.diffuse(*field, share, span),
            Call::SetCell { at, state } => self.set_cell(at, state, span),
            Call::Fill(state) => self.fill(state, span),
            Call::Lay(laying) => self.lay(laying, span),
            Call::Become { kind, kept } => {
                self.change_kind(*kind, kept, span);
                return false;
            }
        }
        self.error.is_none()
    }

    #[inline(always)]
    pub(super) fn jump_within(&mut self, goal: Goal, radius: u64, filter: &Option<Expr>, span: &Span) {
        let search = self.search(filter, span);
        let offset = self.find(goal, radius, search);
        self.go(
            offset.and_then(|offset| self.program.geometry.space.locate(self.subject.pos + offset)),
            span,
        );
    }

    #[inline(always)]
    pub(super) fn actor(&self) -> AgentRef {
        self.subject.agent.expect("only an agent's actions compile")
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, target: Target, operator: Option<Binary>, mut value: f64, span: &Span) {
        let old = match target {
            Target::Property(property) => self.property(self.subject, property),
            Target::Field(field) => self.field(field),
            Target::Local(local) => self.locals.get(local).copied().unwrap_or(0.0),
            Target::NextValue(_) => self.locals[0],
            Target::Partner { agent, property, .. } => self.property(self.named[agent], property),
            Target::Cell => self.cell(self.subject.pos).into(),
        };
        if let Some(operator) = operator {
            value = self.apply(operator, old, value, span);
        }
        match target {
            Target::Property(property) => self.set_property(self.actor(), property, value),
            Target::Field(field) => {
                let field = &mut self.state.layers.fields[field];
                value = field.range.clamp(value);
                field.values[self.program.geometry.cell(self.subject.pos)] = value;
            }
            Target::Local(local) => self.set_local(local, value),
            Target::NextValue(field) => self.locals[0] = self.state.layers.fields[field].range.clamp(value),
            Target::Partner { agent, property, .. } => {
                let agent = self.named[agent].agent.expect("a `with` names an agent");
                self.set_property(agent, property, value);
                return self.note(span, Note::SetOther { agent, property, old, new: value });
            }
            Target::Cell => {
                let written = self.state.set_cell(self.subject.pos, value as State);
                self.check(written, span);
            }
        }
        self.note(span, Note::Set { target, old, new: value });
    }

    #[inline(always)]
    pub(super) fn set_property(&mut self, agent: AgentRef, property: usize, value: f64) {
        let herd = &mut self.state.layers.herds[agent.kind];
        herd.values[agent.slot * herd.stride + property] = value;
        self.sights.forget_properties_of(agent);
    }

    #[inline(always)]
    pub(super) fn check<T>(&mut self, result: Result<T>, span: &Span) -> Option<T> {
        result.map_err(|error| self.fail(error.or_at(span))).ok()
    }

    /// The number of a `repeat`.
    pub(super) fn times(&mut self, times: &Expr, span: &Span) -> u64 {
        let times = self.whole(times, span);
        times.try_into().unwrap_or_else(|_| {
            self.fail(error!("world-negative", word = "repeat", value = times).at(span)) as u64
        })
    }

    /// Runs `body` for as long as `again` says to, given the rounds done. Says whether the actor goes on.
    #[inline(never)]
    fn run_loop(
        &mut self,
        body: &[Action],
        span: &Span,
        again: &mut dyn FnMut(&mut Self, u64) -> bool,
    ) -> bool {
        let cost = cost_of_round(body);
        let (shares_fuel, mut round, mut goes_on) = (std::mem::replace(&mut self.shares_fuel, true), 0, true);
        while goes_on && again(self, round) {
            goes_on = self.spend(cost, span) && self.perform(body);
            round += 1;
        }
        self.shares_fuel = shares_fuel;
        goes_on && self.error.is_none()
    }

    /// Moves the actor to the centre of a cell, if it has one to go to.
    #[inline(always)]
    pub(super) fn go(&mut self, to: Option<Pos>, span: &Span) -> bool {
        // Even a note that is dropped would cost its copies.
        if self.trace.is_some() {
            self.note(span, Note::Moved { from: self.subject.pos, to: to.unwrap_or(self.subject.pos) });
        }
        let Some(to) = to else { return true };
        let moved = self.state.relocate(self.actor(), to);
        (self.subject.pos, self.named[0].pos) = (to, to);
        self.check(moved, span).is_some()
    }
}
