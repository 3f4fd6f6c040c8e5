//! The outlines of neighbourhoods, and how each measures distance.

use super::{Pos, Tiling, Weights};

/// The outline of a neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Moore,
    /// In 3D with radius 1, the cubes that share a face.
    VonNeumann,
    /// Hexagons sheared onto the square grid, as in Golly: no north-east or south-west.
    Hex,
    /// Cells whose centre is nearer than the radius plus a half: Larger than Life's `NC`.
    Circle,
    /// Cells whose centre is within the radius.
    Euclidean,
    /// The centre's row and column.
    Cross,
    /// The diagonals.
    Saltire,
    /// The cross and the saltire.
    Star,
    /// The two rows and the two columns beside the centre's.
    Hash,
    /// The squares of a chessboard that are not of the centre's colour.
    Checkerboard,
    /// Those that are.
    AlignedCheckerboard,
    /// Three arms of hexagons: north, west and south-east.
    Tripod,
    /// All six arms.
    Asterisk,
    /// Rings of triangles that share a corner. It is twice as wide as its radius says.
    Triangular,
    /// A square whose weights fall from the centre to 1 at the corners.
    Gaussian,
    /// The cubes that share only a corner.
    Corner,
    /// The cubes that share only an edge.
    Edge,
    /// Twelve spheres packed round one, sheared onto the grid of cubes.
    Hexahedral,
    Drawn(&'static Weights),
}

impl Shape {
    /// By their names in the language.
    pub(crate) const NAMED: [(&str, Self); 18] = [
        ("moore", Self::Moore),
        ("von_neumann", Self::VonNeumann),
        ("hex", Self::Hex),
        ("circle", Self::Circle),
        ("euclidean", Self::Euclidean),
        ("cross", Self::Cross),
        ("saltire", Self::Saltire),
        ("star", Self::Star),
        ("hash", Self::Hash),
        ("checkerboard", Self::Checkerboard),
        ("aligned_checkerboard", Self::AlignedCheckerboard),
        ("gaussian", Self::Gaussian),
        ("tripod", Self::Tripod),
        ("asterisk", Self::Asterisk),
        ("triangular", Self::Triangular),
        ("corner", Self::Corner),
        ("edge", Self::Edge),
        ("hexahedral", Self::Hexahedral),
    ];

    /// How many steps away `offset` is. For a shape without gaps, that is the smallest radius that holds it. The
    /// others measure as the squares or the hexagons that they are picked from.
    #[inline(always)]
    pub fn distance(self, offset: Pos) -> u64 {
        match self {
            Self::Moore => offset.x.unsigned_abs().max(offset.y.unsigned_abs()).max(offset.z.unsigned_abs()),
            _ => self.any_distance(offset),
        }
    }

    fn any_distance(self, offset: Pos) -> u64 {
        let [x, y, z] = offset.axes().map(i64::unsigned_abs);
        match self {
            Self::VonNeumann => x.saturating_add(y).saturating_add(z),
            Self::Hex | Self::Tripod | Self::Asterisk => x.max(y).max(offset.x.abs_diff(offset.y)),
            Self::Circle | Self::Euclidean => {
                let squared = [x, y, z].map(|side| u128::from(side).pow(2)).iter().sum::<u128>();
                let root = squared.isqrt();
                let slack = if matches!(self, Self::Circle) { root } else { 0 };
                (root + u128::from(squared > root * root + slack)) as u64
            }
            Self::Triangular => y.max(x.saturating_add(y - u64::from(offset.y < 0)).div_ceil(2)),
            Self::Drawn(Weights { tiling: Tiling::Hexagons, .. }) => Self::Hex.distance(offset),
            _ => x.max(y).max(z),
        }
    }

    /// Whether the shape holds `offset`, which is not the centre.
    pub(super) fn holds(self, offset: Pos, radius: u32) -> bool {
        let Pos { x, y, z } = offset;
        let axes_moved = || offset.axes().iter().filter(|&&along| along != 0).count();
        if let Self::Drawn(weights) = self {
            return Self::Moore.distance(offset) <= radius.into() && weights.at(offset) != 0;
        }
        self.distance(offset) <= radius.into()
            && match self {
                Self::Cross => axes_moved() == 1,
                Self::Saltire => x.abs() == y.abs(),
                Self::Star => axes_moved() == 1 || x.abs() == y.abs(),
                Self::Hash => x.abs() == 1 || y.abs() == 1,
                Self::Checkerboard => (x + y) % 2 != 0,
                Self::AlignedCheckerboard => (x + y) % 2 == 0,
                Self::Tripod => x.min(y) < 0 && x.max(y) == 0 || x == y && x > 0,
                Self::Asterisk => axes_moved() == 1 || x == y,
                Self::Corner => axes_moved() == 3,
                Self::Edge => axes_moved() == 2,
                Self::Hexahedral => x.abs() + y.abs() + z.abs() + (x + y + z).abs() == 2,
                _ => true,
            }
    }

    /// Whether each row and each column of the shape, with its centre, is one run that crosses the middle.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Moore | Self::VonNeumann | Self::Hex | Self::Circle | Self::Euclidean)
    }

    pub fn tiling(self) -> Tiling {
        match self {
            Self::Hex | Self::Tripod | Self::Asterisk => Tiling::Hexagons,
            Self::Triangular => Tiling::Triangles,
            Self::Drawn(weights) => weights.tiling,
            _ => Tiling::Squares,
        }
    }

    /// The number of dimensions that the shape is made for, unless it suits any.
    pub fn dimensions(self) -> Option<usize> {
        match self {
            Self::Moore | Self::VonNeumann | Self::Circle | Self::Euclidean | Self::Cross => None,
            Self::Corner | Self::Edge | Self::Hexahedral => Some(3),
            _ => Some(2),
        }
    }

    /// The largest radius that the shape can have, if it has a limit of its own.
    pub fn largest_radius(self) -> Option<u32> {
        match self {
            Self::Corner | Self::Edge | Self::Hexahedral => Some(1),
            Self::Gaussian => Some(50),
            Self::Triangular => Some(250),
            _ => None,
        }
    }
}
