//! Distances and directions in one world.

use std::ops::Range;
use std::sync::OnceLock;

use super::border::Border;
use super::call::Turn;
use super::inflows::Inflows;
use crate::space::{Edges, Neighbourhood, Pos, Space, Tiling, Window};

const SMALL_RADII: usize = 12;

#[derive(Clone, Debug)]
pub struct Geometry {
    pub space: Space,
    pub neighbourhood: Neighbourhood,
    /// The whole world, if it is bounded.
    pub window: Option<Window>,
    /// The offsets one cell away.
    pub directions: Vec<Pos>,
    /// Whether `neighbours` counts some cells for more than others.
    pub is_weighted: bool,
    /// Along each axis, the real coordinates that are inside the world.
    pub(super) extent: [Range<f64>; 3],
    /// Along each axis, the longest offset that a search needs.
    furthest: [u64; 3],
    /// Listed on demand, since a rule of radius 500 has a million and needs none.
    offsets: OnceLock<Vec<Pos>>,
    strides: OnceLock<Strides>,
    border: OnceLock<Option<Border>>,
    inflows: OnceLock<Option<Inflows>>,
    discs: [OnceLock<Vec<Pos>>; SMALL_RADII],
}

impl Geometry {
    pub fn new(space: Space, neighbourhood: Neighbourhood) -> Self {
        let directions = neighbourhood.directions();
        let longest = space.size.iter().flatten().max().map_or(0, |&side| u64::from(side));
        let furthest = space.size.map(|side| match (side.map(u64::from), space.edges) {
            (None, _) => 1 << 20,
            (Some(1), _) => 0,
            (Some(side), Edges::Torus) if neighbourhood.tiling() != Tiling::Hexagons => side / 2,
            (Some(side), Edges::Torus | Edges::Walled) => side - 1,
            (Some(_), _) => longest,
        });
        Self {
            space,
            neighbourhood,
            window: space.window(),
            directions,
            is_weighted: neighbourhood.is_weighted(),
            extent: space
                .size
                .map(|side| side.map_or(f64::MIN..f64::MAX, |side| -0.5..f64::from(side) - 0.5)),
            furthest,
            offsets: OnceLock::new(),
            strides: OnceLock::new(),
            border: OnceLock::new(),
            inflows: OnceLock::new(),
            discs: Default::default(),
        }
    }

    #[inline]
    pub fn offsets(&self) -> &[Pos] {
        self.offsets.get_or_init(|| self.neighbourhood.offsets())
    }

    #[inline]
    pub fn strides(&self) -> &Strides {
        self.strides.get_or_init(|| Strides::new(self))
    }

    pub fn border(&self) -> Option<&Border> {
        self.border.get_or_init(|| Border::new(self)).as_ref()
    }

    pub fn inflows(&self) -> Option<&Inflows> {
        self.inflows.get_or_init(|| Inflows::new(self)).as_ref()
    }

    /// Where a cell of the world is in a field's values. An infinite world has no field, and gives `usize::MAX`.
    #[inline(always)]
    pub fn cell(&self, pos: Pos) -> usize {
        let Some(Window { size: [width, height, _], .. }) = self.window else { return usize::MAX };
        (pos.z as usize * height + pos.y as usize) * width + pos.x as usize
    }

    /// North, or east in 1D.
    pub fn first_heading(&self) -> [i8; 3] {
        if self.space.dimensions == 1 { [1, 0, 0] } else { [0, -1, 0] }
    }

    pub fn turned(&self, [x, y, z]: [i8; 3], turn: Turn) -> [i8; 3] {
        match (turn, self.neighbourhood.tiling()) {
            (Turn::Around, _) => [-x, -y, -z],
            (Turn::Right, Tiling::Hexagons) => [x - y, x, z],
            (Turn::Left, Tiling::Hexagons) => [y, y - x, z],
            (Turn::Right, _) => [-y, x, z],
            (Turn::Left, _) => [y, -x, z],
        }
    }

    /// Whether [`Self::offset`] knows the ways across this world's edges.
    pub fn has_plain_edges(&self) -> bool {
        matches!(self.space.edges, Edges::Walled | Edges::Torus)
    }

    /// The shortest way between two cells, across the edges of a torus.
    #[inline]
    pub fn offset(&self, from: Pos, to: Pos) -> Pos {
        let direct = to - from;
        if self.space.edges != Edges::Torus {
            return direct;
        }
        let ways = |axis: usize| {
            let length = direct.axes()[axis];
            self.space.size[axis].map(i64::from).map_or([length; 2], |side| {
                let ahead = if length.abs() < side {
                    length + side * i64::from(length < 0)
                } else {
                    length.rem_euclid(side)
                };
                if 2 * ahead <= side { [ahead, ahead - side] } else { [ahead - side, ahead] }
            })
        };
        let (x, y, z) = (ways(0), ways(1), ways(2)[0]);
        let nearest = Pos::new(x[0], y[0], z);
        if self.neighbourhood.tiling() != Tiling::Hexagons {
            return nearest;
        }
        // Sheared hexagons are not symmetric about an axis, so the longer way along one can be shorter.
        let all = [nearest, Pos::new(x[1], y[0], z), Pos::new(x[0], y[1], z), Pos::new(x[1], y[1], z)];
        all.into_iter().min_by_key(|&way| self.length(way)).unwrap_or(nearest)
    }

    /// The length of an offset, in steps of the neighbourhood's shape.
    #[inline]
    pub fn length(&self, offset: Pos) -> u64 {
        self.neighbourhood.shape.distance(offset)
    }

    /// The offsets of [`Self::reach`] in reading order. On a small torus, only the shortest one to each cell.
    pub fn offsets_in_box(&self, radius: u64) -> impl Iterator<Item = Pos> {
        let reach = self.reach(radius);
        let laps = |axis: usize| self.space.size[axis].is_some_and(|side| reach.size[axis] > side as usize);
        let overlaps = self.space.edges == Edges::Torus && (0..3).any(laps);
        reach.positions().filter(move |&offset| !overlaps || self.offset(Pos::ORIGIN, offset) == offset)
    }

    /// The offsets of [`Self::reach`] that are within `radius`, in reading order, if that is small.
    #[inline]
    pub fn small_disc(&self, radius: u64) -> Option<&[Pos]> {
        let list =
            || self.reach(radius).positions().filter(|&offset| self.length(offset) <= radius).collect();
        Some(self.discs.get(usize::try_from(radius).ok()?)?.get_or_init(list))
    }

    /// The box of offsets that reaches every cell within `radius`, however large that is.
    #[inline(always)]
    pub fn reach(&self, radius: u64) -> Window {
        let (along, side) =
            (|axis: usize| radius.min(self.furthest[axis]) as i64, |far: i64| 2 * far as usize + 1);
        let (x, y, z) = (along(0), along(1), along(2));
        Window { corner: Pos::new(-x, -y, -z), size: [side(x), side(y), side(z)] }
    }
}

/// A world's size and neighbours in the form that suits the fast paths. An infinite world has size 0.
#[derive(Clone, Debug)]
pub struct Strides {
    pub size: [u32; 3],
    pub offsets: Vec<[i32; 3]>,
    /// The cells that have no neighbour across an edge, and how far from one of them each is in the world's array.
    pub interior: Window,
    pub distances: Vec<isize>,
    /// From the first cell of the interior to the last, in that array.
    pub inner: Range<usize>,
}

impl Strides {
    fn new(geometry: &Geometry) -> Self {
        let size = geometry.window.map_or([0; 3], |world| world.size);
        let (reach, [width, height, _]) =
            (Pos::ORIGIN - geometry.neighbourhood.window().corner, size.map(|side| side as i64));
        let inner = |axis: usize| size[axis].saturating_sub(2 * reach.axes()[axis] as usize);
        let interior = Window { corner: reach, size: std::array::from_fn(inner) };
        let place = |index: usize| geometry.cell(interior.position(index));
        let distance =
            |offset: &Pos| (offset.z * height + offset.y).wrapping_mul(width).wrapping_add(offset.x) as isize;
        Self {
            size: size.map(|side| side as u32),
            offsets: geometry
                .offsets()
                .iter()
                .map(|offset| offset.axes().map(|along| along as i32))
                .collect(),
            interior,
            inner: interior.volume().checked_sub(1).map_or(0..0, |last| place(0)..place(last) + 1),
            distances: geometry.offsets().iter().map(distance).collect(),
        }
    }
}
