//! Which cells are adjacent.

use super::{Pos, Window};

/// The outline of a neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Moore,
    VonNeumann,
    /// Hexagons sheared onto the square grid, as in Golly: no north-east or south-west.
    Hex,
    /// Cells whose centre is nearer than the radius plus a half: Larger than Life's `NC`.
    Circle,
}

impl Shape {
    /// The smallest radius at which the shape holds `offset`.
    #[inline]
    pub fn distance(self, offset: Pos) -> u64 {
        let [x, y, z] = offset.axes().map(i64::unsigned_abs);
        match self {
            Self::Moore => x.max(y).max(z),
            Self::VonNeumann => x.saturating_add(y).saturating_add(z),
            Self::Hex => x.max(y).max(offset.x.abs_diff(offset.y)),
            Self::Circle => {
                let squared = [x, y, z].map(|side| u128::from(side).pow(2)).iter().sum::<u128>();
                let root = squared.isqrt();
                (root + u128::from(squared > root * root + root)) as u64
            }
        }
    }
}

/// The cells around a centre, which is never one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neighbourhood {
    pub shape: Shape,
    pub radius: u32,
    pub dimensions: usize,
}

impl Neighbourhood {
    /// The box that holds the neighbourhood of the origin.
    pub fn window(&self) -> Window {
        let reach: [i64; 3] =
            std::array::from_fn(|axis| i64::from(self.radius) * i64::from(axis < self.dimensions));
        Window { corner: reach.map(|reach| -reach).into(), size: reach.map(|reach| 2 * reach as usize + 1) }
    }

    pub fn contains(&self, offset: Pos) -> bool {
        (1..=u64::from(self.radius)).contains(&self.shape.distance(offset))
    }

    /// The neighbours. With radius 1 in 2D they run clockwise from north, as a table lists them; otherwise
    /// they are in reading order, which in 1D is west, east.
    pub fn offsets(&self) -> Vec<Pos> {
        const CLOCKWISE: [(i64, i64); 8] =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        if self.radius == 1 && self.dimensions == 2 {
            CLOCKWISE
                .iter()
                .map(|&(x, y)| Pos::new(x, y, 0))
                .filter(|&offset| self.contains(offset))
                .collect()
        } else {
            self.window().positions().filter(|&offset| self.contains(offset)).collect()
        }
    }

    /// The number of neighbours.
    pub fn size(&self) -> usize {
        match self.shape {
            Shape::Moore => self.window().volume() - 1,
            _ => self.window().positions().filter(|&offset| self.contains(offset)).count(),
        }
    }
}
