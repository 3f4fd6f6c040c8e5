//! Points and boxes. x runs right, y down and z away; an axis that a world lacks is always 0.

use std::ops::{Add, Sub};

/// A cell's position, or an offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    pub x: i64,
    pub y: i64,
    pub z: i64,
}

impl Pos {
    pub const ORIGIN: Self = Self::new(0, 0, 0);

    #[inline]
    pub const fn new(x: i64, y: i64, z: i64) -> Self {
        Self { x, y, z }
    }

    /// Along each axis, how far the furthest of `offsets` reaches.
    pub fn margin_for(offsets: &[Self]) -> Self {
        let reach = |axis: usize| offsets.iter().map(|offset| offset.axes()[axis].abs()).max().unwrap_or(0);
        Self::from(std::array::from_fn(reach))
    }

    #[inline]
    pub const fn axes(self) -> [i64; 3] {
        [self.x, self.y, self.z]
    }
}

impl From<[i64; 3]> for Pos {
    #[inline]
    fn from([x, y, z]: [i64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl Add for Pos {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Pos {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

/// A box small enough to hold in memory, a byte a cell, with x varying fastest and z slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub corner: Pos,
    pub size: [usize; 3],
}

impl Window {
    pub fn volume(&self) -> usize {
        self.size.iter().product()
    }

    /// Where `pos` is in the window's array of cells, if it is inside.
    #[inline(always)]
    pub fn index(&self, pos: Pos) -> Option<usize> {
        let offset = pos - self.corner;
        let (x, y, z) = (offset.x as usize, offset.y as usize, offset.z as usize);
        let [width, height, depth] = self.size;
        (x < width && y < height && z < depth).then(|| (z * height + y) * width + x)
    }

    /// The inverse of [`Self::index`].
    #[inline]
    pub fn position(&self, index: usize) -> Pos {
        let [width, height, _] = self.size;
        let (row, x) = (index / width, index % width);
        let (z, y) = if row < height { (0, row) } else { (row / height, row % height) };
        self.corner + Pos::new(x as i64, y as i64, z as i64)
    }

    /// The first cell of each row, in the array's order.
    pub fn rows(&self) -> impl Iterator<Item = Pos> + use<> {
        let (corner, [_, height, depth]) = (self.corner, self.size.map(|side| side as i64));
        (0..depth).flat_map(move |z| (0..height).map(move |y| corner + Pos::new(0, y, z)))
    }

    /// Every cell, in the array's order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let width = self.size[0] as i64;
        self.rows().flat_map(move |start| (0..width).map(move |x| start + Pos::new(x, 0, 0)))
    }
}

/// A box of any size, both corners included. HashLife takes cells further than an `i64` reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: [i128; 3],
    pub max: [i128; 3],
}

impl Bounds {
    /// The box of one cell.
    pub fn of(pos: Pos) -> Self {
        let corner = pos.axes().map(i128::from);
        Self { min: corner, max: corner }
    }

    pub fn size(&self) -> [u128; 3] {
        std::array::from_fn(|axis| self.max[axis].abs_diff(self.min[axis]) + 1)
    }

    /// The number of cells, or `u128::MAX` if that is more.
    pub fn volume(&self) -> u128 {
        self.size().into_iter().fold(1, u128::saturating_mul)
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: std::array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: std::array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// The same box as a window, if it lies within 2^62 of the origin and its volume fits a `usize`.
    pub fn window(&self) -> Option<Window> {
        let near = self.min.iter().chain(&self.max).all(|coordinate| coordinate.unsigned_abs() < 1 << 62);
        (near && self.volume() <= isize::MAX as u128).then(|| Window {
            corner: self.min.map(|coordinate| coordinate as i64).into(),
            size: self.size().map(|side| side as usize),
        })
    }
}

impl From<Window> for Bounds {
    fn from(window: Window) -> Self {
        let min = window.corner.axes().map(i128::from);
        Self { min, max: std::array::from_fn(|axis| min[axis] + window.size[axis] as i128 - 1) }
    }
}
