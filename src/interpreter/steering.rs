//! The moves and turns that take real distances and angles, or that aim at a candidate.

use super::machine::Interpreter;
use super::trace::Note;
use crate::diagnostic::Span;
use crate::error::RunError;
use crate::ir::plane::{self, Point};
use crate::ir::{Bearing, Candidates, Expr, Source, Turn};
use crate::space::Pos;
use crate::state::WorldState;

/// A free agent that moves at random stays if this many headings all fail it.
const TRIES: usize = 64;

impl Interpreter<'_, &mut WorldState> {
    /// Puts the actor, which is free, at a point of the world.
    #[inline(always)]
    fn glide(&mut self, to: Point, span: &Span) {
        let (actor, from) = (self.actor(), self.point(self.subject));
        self.note(span, Note::Glided { from, to });
        let moved = self.state.place(actor, to);
        self.check(moved, span);
        self.act_as(self.subject_of(actor));
    }

    #[inline(always)]
    fn glide_by(&mut self, by: Point, span: &Span) {
        let (to, _) = self.program.geometry.glide(self.point(self.subject), by);
        self.glide(to, span);
    }

    #[inline(always)]
    pub(super) fn glide_forward(&mut self, distance: f64, span: &Span) {
        let unit = self.unit_along(self.state.heading(self.actor()));
        self.glide_by([unit[0] * distance, unit[1] * distance, 0.0], span);
    }

    pub(super) fn forward(&mut self, distance: &Expr, span: &Span) {
        if self.is_free(self.subject) {
            let distance = self.value(distance);
            return self.glide_forward(distance, span);
        }
        let had_failed = self.error.is_some();
        let distance = self.whole(distance, span);
        if let Some(RunError::Failed(error)) = self.error.as_mut().filter(|_| !had_failed)
            && error.message().key() == "world-not-whole"
        {
            *error = error.clone().help(msg!("world-grid-move-help"));
        }
        let to = self.ahead(self.body(self.actor()).heading, distance, span);
        self.go(Some(to), span);
    }

    pub(super) fn move_by(&mut self, offset: &[Expr], span: &Span) {
        if self.is_free(self.subject) {
            let by = self.coordinates(offset);
            return self.glide_by(by, span);
        }
        let (by, here, geometry) = (self.position(offset, span), self.subject.pos, &self.program.geometry);
        let at_the_wall = || plane::cell_of(geometry.travel(plane::centre_of(here), plane::centre_of(by)).0);
        let to = geometry.space.locate(here + by).unwrap_or_else(at_the_wall);
        self.go(Some(to), span);
    }

    /// Any heading for a free agent, which on a line is east or west.
    pub(super) fn any_heading(&mut self) -> f64 {
        match self.program.geometry.space.dimensions {
            1 => 90.0 + 180.0 * self.draws.below(2) as f64,
            _ => 360.0 * self.draws.unit(),
        }
    }

    /// `move random` for a free agent.
    pub(super) fn wander(&mut self, filter: &Option<Expr>, span: &Span) {
        let from = self.point(self.subject);
        for _ in 0..TRIES {
            let by = plane::unit_along(self.any_heading());
            let (to, meets_wall) = self.program.geometry.glide(from, by);
            let passes = |filter: &Expr| self.holds_near(plane::cell_of(to).into(), filter);
            if !meets_wall && filter.as_ref().is_none_or(passes) {
                return self.glide(to, span);
            }
        }
        self.go(None, span);
    }

    pub(super) fn approach_one(&mut self, whom: &Candidates, away: bool, span: &Span) {
        let Some(goal) = self.any_of(whom, span) else {
            return match whom.source {
                Source::Agents { .. } | Source::Cells(_) => self.wander(&None, span),
                Source::Named(..) | Source::Remembered { .. } | Source::Numbers { .. } => {
                    _ = self.go(None, span)
                }
            };
        };
        if !self.is_free(self.subject) {
            let to = self.step_toward(self.program.geometry.offset(self.subject.pos, goal.pos), away);
            self.go(to, span);
            return;
        }
        let way = self.way(self.subject, goal);
        match (plane::length_of(way), away) {
            (0.0, false) => _ = self.go(None, span),
            (0.0, true) => self.wander(&None, span),
            (length, _) => self.glide_by(way.map(|along| along / if away { -length } else { length }), span),
        }
    }

    pub(super) fn jump_to(&mut self, whom: &Candidates, span: &Span) {
        match self.any_of(whom, span) {
            Some(goal) if self.is_free(self.subject) => self.glide(self.point(goal), span),
            goal => _ = self.go(goal.map(|goal| goal.pos), span),
        }
    }

    pub(super) fn jump_at(&mut self, position: &[Expr], span: &Span) {
        match self.point_at(position, self.is_free(self.subject), span) {
            Some(to) if self.is_free(self.subject) => self.glide(to, span),
            to => _ = self.go(to.map(plane::cell_of), span),
        }
    }

    /// The point of the world that some coordinates name, which are whole unless they are for a free agent.
    pub(super) fn point_at(&mut self, position: &[Expr], is_free: bool, span: &Span) -> Option<Point> {
        if is_free {
            let point = self.coordinates(position);
            return self.program.geometry.locate_point(point);
        }
        let pos = self.position(position, span);
        self.program.geometry.space.locate(pos).map(plane::centre_of)
    }

    pub(super) fn face(&mut self, direction: [i8; 3], span: &Span) {
        let actor = self.actor();
        if self.is_free(self.subject) {
            return self.head(self.program.geometry.angle_of(direction), span);
        }
        self.state.layers.herds[actor.kind].bodies[actor.slot].heading = direction;
        self.note(span, Note::Faced(direction));
    }

    pub(super) fn face_at_random(&mut self, span: &Span) {
        if self.is_free(self.subject) {
            let heading = self.any_heading();
            return self.head(heading, span);
        }
        let directions = &self.program.geometry.directions;
        let drawn: Pos = directions[self.draws.below(directions.len() as u64) as usize];
        self.face(drawn.axes().map(|unit| unit as i8), span);
    }

    pub(super) fn face_angle(&mut self, angle: f64, span: &Span) {
        if self.is_free(self.subject) {
            return self.head(angle, span);
        }
        let geometry = &self.program.geometry;
        let (first, turn) = (geometry.first_heading(), angle - geometry.angle_of(geometry.first_heading()));
        let direction = self.grid_turn(first, turn, span);
        self.face(direction, span);
    }

    /// Sets the heading of the actor, which is free.
    fn head(&mut self, angle: f64, span: &Span) {
        let actor = self.actor();
        self.state.set_heading(actor, angle);
        self.note(span, Note::Headed(self.state.heading(actor)));
    }

    pub(super) fn turn(&mut self, turn: Turn, span: &Span) {
        match turn {
            _ if !self.is_free(self.subject) => {
                self.face(self.program.geometry.turned(self.body(self.actor()).heading, turn), span)
            }
            Turn::Left => self.turn_by(-90.0, span),
            Turn::Right => self.turn_by(90.0, span),
            Turn::Around => self.turn_by(180.0, span),
        }
    }

    pub(super) fn turn_by(&mut self, angle: f64, span: &Span) {
        if self.is_free(self.subject) {
            return self.head(self.state.heading(self.actor()) + angle, span);
        }
        let direction = self.grid_turn(self.body(self.actor()).heading, angle, span);
        self.face(direction, span);
    }

    /// An agent that is not free takes the nearest turn that its grid has, within the limit.
    pub(super) fn turn_toward(&mut self, bearing: &Bearing, away: bool, at_most: &Option<Expr>, span: &Span) {
        let target = match bearing {
            Bearing::Angle(angle) => Some(self.value(angle)),
            Bearing::Of(whom) => self.any_of(whom, span).and_then(|goal| {
                let [dx, dy, _] = self.way(self.subject, goal);
                self.program.geometry.bearing(dx, dy)
            }),
        };
        let most = at_most.as_ref().map_or(180.0, |most| self.value(most));
        if most < 0.0 {
            self.fail(error!("world-negative", word = "at most", value = most).at(span));
            return;
        }
        let Some(target) = target.map(|target| if away { target + 180.0 } else { target }) else { return };
        let turn = plane::turn_between(self.state.heading(self.actor()), target);
        if !self.is_free(self.subject) {
            let least = self.program.geometry.least_turn();
            let most = libm::floor(most / least);
            self.turn_by(libm::round(turn / least).clamp(-most, most) * least, span);
        } else if turn.abs() <= most {
            self.head(target, span);
        } else {
            self.turn_by(most.copysign(turn), span);
        }
    }
}
