//! Where a subject is and which way it points, and what it can tell from that.

use super::machine::{Access, Interpreter, Subject};
use crate::agents::AgentRef;
use crate::diagnostic::Span;
use crate::ir::plane::{self, Point};
use crate::ir::{Expr, Sense};
use crate::space::Pos;

impl<S: Access> Interpreter<'_, S> {
    #[inline(never)]
    pub(super) fn sense(&self, sense: Sense) -> f64 {
        let (subject, centre) = (self.subject, self.centre);
        match sense {
            Sense::Point(axis) => self.point(subject)[axis],
            Sense::Heading => subject.agent.map_or(0.0, |agent| self.state.heading(agent)),
            Sense::Way(axis) => self.way(centre, subject)[axis],
            Sense::Distance => self.distance(centre, subject),
            Sense::Vacant => self.state.is_vacant(subject.pos).into(),
            Sense::Linked => {
                let is_alive = |agent: &AgentRef| self.body(*agent).is_alive();
                let ends = centre.agent.filter(is_alive).zip(subject.agent.filter(is_alive));
                ends.is_some_and(|(centre, subject)| self.state.layers.links.joins(centre, subject)).into()
            }
            Sense::Identity => {
                subject.agent.filter(|&agent| self.body(agent).is_alive()).map_or(0.0, AgentRef::to_value)
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_free(&self, subject: Subject) -> bool {
        subject.agent.is_some_and(|agent| self.state.layers.herds[agent.kind].is_free)
    }

    #[inline(always)]
    pub(super) fn point(&self, subject: Subject) -> Point {
        let Some(agent) = subject.agent else { return plane::centre_of(subject.pos) };
        self.state.point(agent)
    }

    /// The shortest way from one to the other: in whole cells, unless the first is free.
    #[inline]
    pub(super) fn way(&self, from: Subject, to: Subject) -> Point {
        let geometry = &self.program.geometry;
        if self.is_free(from) {
            geometry.way(self.point(from), self.point(to))
        } else {
            plane::centre_of(geometry.offset(from.pos, to.pos))
        }
    }

    /// In steps of the neighbourhood's shape, or in a straight line if the first is free.
    #[inline]
    pub(super) fn distance(&self, from: Subject, to: Subject) -> f64 {
        let geometry = &self.program.geometry;
        if self.is_free(from) {
            plane::length_of(self.way(from, to))
        } else {
            geometry.length(geometry.offset(from.pos, to.pos)) as f64
        }
    }

    /// `distance(X, Y)`.
    pub(super) fn distance_to(&mut self, position: &[Expr], span: &Span) -> f64 {
        if !self.is_free(self.subject) {
            let to = self.position(position, span);
            return self.distance(self.subject, to.into());
        }
        let (to, geometry) = (self.coordinates(position), &self.program.geometry);
        let distance =
            plane::length_of(geometry.way(self.point(self.subject), geometry.locate_point(to).unwrap_or(to)));
        self.finite(distance, span)
    }

    pub(super) fn coordinates(&mut self, position: &[Expr]) -> Point {
        std::array::from_fn(|axis| position.get(axis).map_or(0.0, |along| self.value(along)))
    }

    /// `direction(DX, DY)`.
    pub(super) fn direction(&self, dx: f64, dy: f64) -> f64 {
        let own =
            || self.subject.agent.or(self.named[0].agent).map_or(0.0, |agent| self.state.heading(agent));
        self.program.geometry.bearing(dx, dy).unwrap_or_else(own)
    }

    #[inline(always)]
    pub(super) fn unit_along(&mut self, heading: f64) -> Point {
        if self.last_unit.0 == heading {
            return self.last_unit.1;
        }
        let unit = plane::unit_along(heading);
        self.last_unit = (heading, unit);
        unit
    }

    /// The cell at a distance from the subject, `angle` to the right of its heading, unless a wall is in the way.
    pub(super) fn cell_ahead(&mut self, angle: f64, distance: &Expr, span: &Span) -> Option<Pos> {
        if self.is_free(self.subject) {
            let distance = self.value(distance);
            return self.free_cell_ahead(angle, distance);
        }
        let agent = self.subject.agent.expect("only an agent's heading compiles");
        let (direction, distance) =
            (self.grid_turn(self.body(agent).heading, angle, span), self.whole(distance, span));
        let offset = Pos::from(direction.map(|unit| i64::from(unit) * distance));
        self.program.geometry.space.locate(self.subject.pos + offset)
    }

    /// The same for a subject that is free.
    #[inline(always)]
    pub(super) fn free_cell_ahead(&mut self, angle: f64, distance: f64) -> Option<Pos> {
        let agent = self.subject.agent.expect("only an agent's heading compiles");
        let [across, down, _] = self.unit_along(self.state.heading(agent) + angle);
        let (to, meets_wall) =
            self.program.geometry.glide(self.state.point(agent), [across * distance, down * distance, 0.0]);
        (!meets_wall).then(|| plane::cell_of(to))
    }

    /// The direction that is `angle` to the right of another. It is an error if the grid has none.
    pub(super) fn grid_turn(&mut self, heading: [i8; 3], angle: f64, span: &Span) -> [i8; 3] {
        self.program.geometry.turned_by(heading, angle).unwrap_or_else(|| {
            let error = error!("world-grid-turn", angle = angle, least = self.program.geometry.least_turn());
            self.fail(error.at(span).help(msg!("world-grid-turn-help")));
            heading
        })
    }
}
