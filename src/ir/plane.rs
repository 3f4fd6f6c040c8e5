//! Real positions and angles. Cell `i` covers `i - 0.5` up to `i + 0.5`, and angles are degrees clockwise from north.

use std::hint::select_unpredictable;

use super::geometry::Geometry;
use crate::space::{Edges, Pos, Shape, Tiling};

pub type Point = [f64; 3];

/// No cell is further from the origin.
const FURTHEST: f64 = (1u64 << 60) as f64;

/// Adding this rounds a far smaller number to a whole one, and leaves that in the low bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// The directions of a grid, clockwise from north at equal angles.
const COMPASS: [[i8; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
const HEX_COMPASS: [[i8; 2]; 6] = [[0, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1]];

/// The cell that holds a point.
#[inline(always)]
pub fn cell_of([x, y, z]: Point) -> Pos {
    // Adding a half first would round the last point of a cell into the next.
    let nearest = |along: f64| {
        let shifted = along + ROUNDER;
        // That took a half to the even side, which is right unless it is the lower.
        if along.abs() < ROUNDER / 4.0 && along - (shifted - ROUNDER) != 0.5 {
            return shifted.to_bits() as i64 - ROUNDER.to_bits() as i64;
        }
        let along = along.clamp(-FURTHEST, FURTHEST);
        let rest = along - along as i64 as f64;
        along as i64 + i64::from(rest >= 0.5) - i64::from(rest < -0.5)
    };
    Pos::new(nearest(x), nearest(y), nearest(z))
}

#[inline]
pub fn centre_of(pos: Pos) -> Point {
    pos.axes().map(|along| along as f64)
}

/// The same angle, from 0 up to 360.
#[inline(always)]
pub fn normal_angle(angle: f64) -> f64 {
    if angle > 0.0 && angle < 360.0 {
        return angle;
    }
    // Within two turns the remainder is a subtraction, which is exact and far quicker.
    let angle = match angle.abs() {
        ..720.0 => angle - if angle.abs() < 360.0 { 0.0 } else { 360f64.copysign(angle) },
        _ => libm::fmod(angle, 360.0),
    };
    let angle = if angle < 0.0 { angle + 360.0 } else { angle + 0.0 };
    if angle < 360.0 { angle } else { 0.0 }
}

/// The shorter turn from one heading to another, to the right if it is positive.
pub fn turn_between(from: f64, to: f64) -> f64 {
    let turn = normal_angle(to - from);
    if turn > 180.0 { turn - 360.0 } else { turn }
}

/// An offset of length 1 along a heading. It is exact along the axes.
#[inline(always)]
pub fn unit_along(heading: f64) -> Point {
    let heading = normal_angle(heading);
    // With no branch, since the processor could not guess the quarter.
    let passed = |angle: f64| f64::from_bits(90f64.to_bits() & u64::from(heading >= angle).wrapping_neg());
    let quarter =
        usize::from(heading >= 90.0) + usize::from(heading >= 180.0) + usize::from(heading >= 270.0);
    let (sin, cos) = libm::sincos((heading - (passed(90.0) + passed(180.0) + passed(270.0))).to_radians());
    let ring = [-cos, sin, cos, 0.0 - sin, -cos];
    [ring[quarter + 1], ring[quarter], 0.0]
}

/// The heading of an offset, unless it has no length.
pub fn bearing(dx: f64, dy: f64) -> Option<f64> {
    (dx != 0.0 || dy != 0.0).then(|| normal_angle(libm::atan2(dx, -dy).to_degrees()))
}

#[inline]
pub fn length_of([x, y, _]: Point) -> f64 {
    (x * x + y * y).sqrt()
}

#[derive(Clone, Copy)]
pub struct Disc {
    pub radius: f64,
    /// The largest sum of squares whose root is at most the radius, which spares a search a root for each agent.
    pub largest_square: f64,
}

impl Disc {
    #[inline]
    pub fn new(radius: f64) -> Self {
        let mut square = radius * radius;
        while square.sqrt() > radius && square > 0.0 {
            square = square.next_down();
        }
        while square.next_up().sqrt() <= radius && square < f64::INFINITY {
            square = square.next_up();
        }
        Self { radius, largest_square: square }
    }
}

/// The length of [`way_along`], with no branch.
#[inline(always)]
pub fn gap_along(from: f64, to: f64, lap: f64) -> f64 {
    let direct = (to - from).abs();
    if lap - direct < direct { lap - direct } else { direct }
}

/// The shortest way between two coordinates on an axis that comes round after `lap`.
#[inline(always)]
pub fn way_along(from: f64, to: f64, lap: f64) -> f64 {
    let direct = to - from;
    let back = select_unpredictable(direct <= -0.5 * lap, direct + lap, direct);
    select_unpredictable(direct > 0.5 * lap, direct - lap, back)
}

impl Geometry {
    /// The side of a torus along an axis. Any other axis never comes round.
    #[inline]
    pub fn lap(&self, axis: usize) -> f64 {
        self.space.size[axis].filter(|_| self.space.edges == Edges::Torus).map_or(f64::INFINITY, f64::from)
    }

    /// The shortest way between two points, across the edges of a torus.
    #[inline]
    pub fn way(&self, from: Point, to: Point) -> Point {
        std::array::from_fn(|axis| way_along(from[axis], to[axis], self.lap(axis)))
    }

    /// The point of the world that `point` stands for, or `None` past a wall.
    pub fn locate_point(&self, mut point: Point) -> Option<Point> {
        for (along, side) in point.iter_mut().zip(self.space.size) {
            let Some(side) = side.map(f64::from).filter(|side| !(-0.5..side - 0.5).contains(along)) else {
                continue;
            };
            if self.space.edges != Edges::Torus {
                return None;
            }
            let wrapped = libm::fmod(*along + 0.5, side);
            let wrapped = if wrapped < 0.0 { wrapped + side } else { wrapped } - 0.5;
            *along = if wrapped < side - 0.5 { wrapped } else { -0.5 };
        }
        Some(point)
    }

    /// Where a straight move ends, and whether a wall cut it short.
    #[inline(always)]
    pub fn travel(&self, from: Point, [across, down, deep]: Point) -> (Point, bool) {
        let along = |axis: usize, by: f64| if axis < self.space.dimensions { by } else { 0.0 };
        let by = [across, along(1, down), along(2, deep)];
        let to = [from[0] + by[0], from[1] + by[1], from[2] + by[2]];
        let is_inside = |axis: usize| self.extent[axis].contains(&to[axis]);
        if is_inside(0) && is_inside(1) && is_inside(2) {
            (to, false)
        } else {
            self.travel_past_an_edge(from, by)
        }
    }

    /// The same for a free agent, whose world is flat.
    #[inline(always)]
    pub fn glide(&self, [x, y, _]: Point, [across, down, _]: Point) -> (Point, bool) {
        let ([x, y, _], meets_wall) = self.travel([x, y, 0.0], [across, down, 0.0]);
        ([x, y, 0.0], meets_wall)
    }

    #[inline(never)]
    fn travel_past_an_edge(&self, from: Point, by: Point) -> (Point, bool) {
        let moved = |share: f64| std::array::from_fn(|axis| from[axis] + share * by[axis]);
        if let Some(to) = self.locate_point(moved(1.0)) {
            return (to, false);
        }
        let ends = self.space.size.map(|side| {
            side.map_or([f64::MIN, f64::MAX], |side| [-0.5, (f64::from(side) - 0.5).next_down()])
        });
        let share = (0..3)
            .filter(|&axis| by[axis] != 0.0)
            .map(|axis| (ends[axis][usize::from(by[axis] > 0.0)] - from[axis]) / by[axis])
            .fold(1.0, f64::min);
        let to: Point = moved(share);
        (std::array::from_fn(|axis| to[axis].clamp(ends[axis][0], ends[axis][1])), true)
    }

    fn compass(&self) -> &'static [[i8; 2]] {
        if self.neighbourhood.tiling() == Tiling::Hexagons { &HEX_COMPASS } else { &COMPASS }
    }

    /// The heading of an agent that is not free, as an angle. One that faces along z has 0.
    pub fn angle_of(&self, [x, y, _]: [i8; 3]) -> f64 {
        let compass = self.compass();
        let place = compass.iter().position(|direction| *direction == [x, y]).unwrap_or(0);
        360.0 * place as f64 / compass.len() as f64
    }

    /// The smallest turn that an agent that is not free can take.
    pub fn least_turn(&self) -> f64 {
        match self.neighbourhood.tiling() {
            _ if self.space.dimensions == 1 => 180.0,
            Tiling::Hexagons => 60.0,
            _ if self.neighbourhood.shape == Shape::VonNeumann => 90.0,
            _ => 45.0,
        }
    }

    /// The direction of the grid that is `angle` to the right of `heading`, if the grid has that turn.
    pub fn turned_by(&self, heading: [i8; 3], angle: f64) -> Option<[i8; 3]> {
        if libm::fmod(angle, self.least_turn()) != 0.0 {
            return None;
        }
        if heading[..2] == [0, 0] {
            return Some(heading);
        }
        let compass = self.compass();
        let place = normal_angle(self.angle_of(heading) + normal_angle(angle)) / 360.0 * compass.len() as f64;
        let [x, y] = compass[libm::round(place) as usize % compass.len()];
        Some([x, y, heading[2]])
    }

    /// The direction of the grid that is nearest to `angle`.
    pub fn nearest_direction(&self, angle: f64) -> [i8; 3] {
        let (first, least) = (self.first_heading(), self.least_turn());
        let turn = libm::round(turn_between(self.angle_of(first), angle) / least) * least;
        self.turned_by(first, turn).unwrap_or(first)
    }

    /// The heading of an offset in this world, unless it has no length.
    pub fn bearing(&self, dx: f64, dy: f64) -> Option<f64> {
        if self.neighbourhood.tiling() != Tiling::Hexagons {
            return bearing(dx, dy);
        }
        // Hexagons are sheared, and their north is drawn a twelfth of a turn to the right.
        let drawn = bearing(dx - dy / 2.0, dy * 3f64.sqrt() / 2.0)?;
        Some(normal_angle(libm::round((drawn - 30.0) * 1e9) / 1e9))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_holds_its_lower_edge_and_not_its_upper() {
        for cell in [-(1 << 51), -(1 << 40), -3, -2, -1, 0, 1, 2, 3, 1 << 40, (1 << 51) + 1i64] {
            let centre = cell as f64;
            let found = cell_of([centre - 0.5, centre, (centre + 0.5).next_down()]);
            assert_eq!(found, Pos::new(cell, cell, cell));
        }
    }
}
