//! Runs the actions of one agent, or of a field on one cell.

use super::{Action, Deed, Life, Note, Scene, Target};
use crate::agents::{AgentRef, Body, Status};
use crate::diagnostic::{Result, Span};
use crate::expr::{Binary, Expr};
use crate::space::{Pos, State};

impl Scene {
    /// Runs `actions`, and says whether the actor goes on after them.
    pub(super) fn perform(&mut self, actions: &[Action]) -> bool {
        for action in actions {
            let span = &action.span;
            let goes_on = match &action.deed {
                Deed::Assign { target, operator, value } => {
                    self.assign(*target, *operator, value, span);
                    true
                }
                Deed::If { condition, then, otherwise } => {
                    let holds = self.holds(condition);
                    self.note(span, Note::Condition(holds));
                    let branch = if holds { then } else { otherwise };
                    branch.is_empty() || self.perform(branch)
                }
                Deed::MoveRandom { filter } => {
                    let to = self.any_neighbour(filter, span);
                    self.go(to, span)
                }
                Deed::Die => {
                    self.note(span, Note::Died);
                    self.retire(self.actor(), Status::Dead);
                    false
                }
                _ => self.perform_rare(action),
            };
            if !goes_on {
                return false;
            }
        }
        true
    }

    /// Kept apart so that `perform` needs only a small stack frame.
    #[inline(never)]
    fn perform_rare(&mut self, action: &Action) -> bool {
        let span = &action.span;
        match &action.deed {
            Deed::Repeat { times, body } => return self.repeat(times, body, span),
            Deed::MoveToward { away, goal, within, filter } => {
                let (radius, search) = (self.radius(within, span), self.search(filter, span));
                let to = self.approach(*goal, radius, *away, search);
                self.go(to, span);
            }
            Deed::JumpVacant { within, filter } => {
                let radius = within.as_ref().map(|within| self.radius(within, span));
                let search = self.search(filter, span);
                let to = self.vacant_cell(radius, search);
                self.go(to, span);
            }
            Deed::Jump { goal, within, filter } => {
                let (radius, search) = (self.radius(within, span), self.search(filter, span));
                let offset = self.find(*goal, radius, search);
                self.go(
                    offset.and_then(|offset| self.program.geometry.space.locate(self.subject.pos + offset)),
                    span,
                );
            }
            Deed::Forward(distance) => {
                let distance = self.whole(distance, span);
                let to = self.ahead(self.body(self.actor()).heading, distance, span);
                self.go(Some(to), span);
            }
            Deed::Face(direction) => {
                let directions = &self.program.geometry.directions;
                let any = || {
                    directions[self.draws.below(directions.len() as u64) as usize]
                        .axes()
                        .map(|unit| unit as i8)
                };
                let heading = direction.unwrap_or_else(any);
                self.face(heading, span);
            }
            Deed::Turn(turn) => {
                self.face(self.program.geometry.turned(self.body(self.actor()).heading, *turn), span)
            }
            Deed::Evaluate(expr) => _ = self.value(expr),
            Deed::With { kind, within, filter, body, otherwise } => {
                let radius = within.as_ref().map_or(0, |within| self.radius(within, span));
                let search = self.search(filter, span);
                let partner = self.any_agent(*kind, radius, search);
                self.note(span, Note::Met(partner));
                let Some(partner) = partner else { return self.perform(otherwise) };
                self.named.push(self.subject_of(partner));
                let goes_on = self.perform(body);
                self.named.pop();
                return goes_on;
            }
            Deed::Split(halved) => {
                let child = self.split(halved);
                self.welcome(child, span);
            }
            Deed::Spawn(kind) => {
                let child = self.add_new(*kind, self.subject.pos);
                if let Ok(child) = child {
                    self.initialise(child, &[]);
                }
                self.welcome(child, span);
            }
            Deed::Become { kind, kept } => {
                self.change_kind(*kind, kept, span);
                return false;
            }
            Deed::Assign { .. } | Deed::If { .. } | Deed::MoveRandom { .. } | Deed::Die => {
                return self.perform(std::slice::from_ref(action));
            }
        }
        self.halt.is_none()
    }

    #[inline(always)]
    fn actor(&self) -> AgentRef {
        self.subject.agent.expect("only an agent's actions compile")
    }

    #[inline(always)]
    fn assign(&mut self, target: Target, operator: Option<Binary>, value: &Expr, span: &Span) {
        let mut value = self.value(value);
        let old = match target {
            Target::Property(property) => *self.property(self.subject, property),
            Target::Field(field) => {
                self.layers.fields[field].values[self.program.geometry.cell(self.subject.pos)]
            }
            Target::Local(local) => self.locals.get(local).copied().unwrap_or(0.0),
            Target::NextValue(_) => self.locals[0],
            Target::Partner { agent, property } => *self.property(self.named[agent], property),
            Target::Cell => self.cell(self.subject.pos).into(),
        };
        if let Some(operator) = operator {
            value = self.apply(operator, old, value, span);
        }
        match target {
            Target::Property(property) => *self.property(self.subject, property) = value,
            Target::Field(field) => {
                value = self.layers.fields[field].range.clamp(value);
                self.layers.fields[field].values[self.program.geometry.cell(self.subject.pos)] = value;
            }
            Target::Local(local) => self.set_local(local, value),
            Target::NextValue(field) => self.locals[0] = self.layers.fields[field].range.clamp(value),
            Target::Partner { agent, property } => *self.property(self.named[agent], property) = value,
            Target::Cell => {
                let written = self.set_cell(self.subject.pos, value as State);
                self.check(written, span);
            }
        }
        self.note(span, Note::Set { target, old, new: value });
    }

    pub(super) fn set_local(&mut self, local: usize, value: f64) {
        if local >= self.locals.len() {
            self.locals.resize(local + 1, 0.0);
        }
        self.locals[local] = value;
    }

    #[inline]
    fn check<T>(&mut self, result: Result<T>, span: &Span) -> Option<T> {
        result.map_err(|error| self.fail(error.or_at(span))).ok()
    }

    fn repeat(&mut self, times: &Expr, body: &[Action], span: &Span) -> bool {
        let times = self.whole(times, span);
        if times < 0 {
            self.fail(error!("world-negative", word = "repeat", value = times).at(span));
        }
        let mut cost = 1;
        Action::walk(body, &mut |_| cost += 1);
        (0..times).all(|_| self.spend(cost, span) && self.perform(body)) && self.halt.is_none()
    }

    /// Moves the actor, if it has somewhere to go.
    #[inline(always)]
    pub(super) fn go(&mut self, to: Option<Pos>, span: &Span) -> bool {
        let to = to.unwrap_or(self.subject.pos);
        self.note(span, Note::Moved { from: self.subject.pos, to });
        let moved = self.relocate(self.actor(), to);
        (self.subject.pos, self.named[0].pos) = (to, to);
        self.check(moved, span).is_some()
    }

    fn face(&mut self, heading: [i8; 3], span: &Span) {
        let actor = self.actor();
        self.layers.herds[actor.kind].bodies[actor.slot].heading = heading;
        self.note(span, Note::Faced(heading));
    }

    fn split(&mut self, halved: &[usize]) -> Result<AgentRef> {
        let parent = self.actor();
        let body = Body { id: self.fresh_id(), ..*self.body(parent) };
        let child = self.add(parent.kind, body)?;
        let herd = &mut self.layers.herds[parent.kind];
        let (from, to) = (parent.slot * herd.stride, child.slot * herd.stride);
        halved.iter().for_each(|property| herd.values[from + property] /= 2.0);
        (0..herd.stride).for_each(|property| herd.values[to + property] = herd.values[from + property]);
        Ok(child)
    }

    fn welcome(&mut self, child: Result<AgentRef>, span: &Span) {
        if let Some(child) = self.check(child, span) {
            self.note(span, Note::Bore(child));
            self.announce(Life::Born(child));
        }
    }

    fn change_kind(&mut self, kind: usize, kept: &[Option<usize>], span: &Span) {
        let (old, subject) = (self.actor(), self.subject);
        let values: Vec<_> = kept.iter().map(|from| from.map(|from| *self.property(subject, from))).collect();
        let added = self.add(kind, *self.body(old));
        if let Some(new) = self.check(added, span) {
            self.note(span, Note::Became(new));
            self.retire(old, Status::Became);
            self.initialise(new, &values);
        }
    }
}
