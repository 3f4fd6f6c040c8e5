//! Takes in and gives out patterns as trees, without expanding them.

use rustc_hash::FxHashMap;

use super::arena::{Arena, NONE, Square};
use super::index::Id;
use super::leaves::{Draft, Row, Shape};
use super::plane::Plane;
use crate::diagnostic::Result;
use crate::limits::Limits;
use crate::pattern::{Forest, Pattern, Quadtree};
use crate::space::State;

/// The centre stays this near the origin, so that no coordinate can overflow.
const FURTHEST_CENTRE: u128 = 1 << 100;
const SQUARES_BETWEEN_CHECKS: usize = 64;

impl Plane {
    /// Adds the cells of `pattern`, which is `tree`.
    pub fn paste(
        &mut self,
        pattern: &Pattern,
        tree: &Quadtree,
        shift: [i128; 2],
        limits: &Limits,
    ) -> Result<()> {
        let Some(half) = tree.level().checked_sub(1).map(|level| 1 << level) else { return Ok(()) };
        self.settle();
        self.make_room(limits)?;
        let centre = [0, 1].map(|axis| (tree.corner[axis] + half).saturating_add(shift[axis]));
        if self.root.id == 0 && centre.iter().all(|centre| centre.unsigned_abs() < FURTHEST_CENTRE) {
            self.centre = centre;
        }
        let least = self.arena.shape().level as u8 + 1;
        let tree = match centre == self.centre && tree.level() >= least {
            true => tree,
            false => &pattern.to_tree([0, 1].map(|axis| self.centre[axis] - shift[axis]), least, limits)?,
        };
        let (level, room) = (tree.level().max(least).into(), self.room(limits));
        self.arena.reach(level);
        let mut intake = Intake { arena: &mut self.arena, room, limits, made: 0 };
        let id = intake.import(tree, tree.quads.len() as u32, &mut vec![NONE; tree.quads.len()])?;
        let top = level.max(self.root.level);
        let [old, new] =
            [self.root, Square { level, id }].map(|square| intake.arena.widen_to(square, top).id);
        let id = intake.cover(top, old, new, &mut FxHashMap::default())?;
        self.root = self.arena.trim(Square { level: top, id });
        Ok(())
    }

    pub fn to_tree(&self, limits: &Limits) -> Result<Quadtree> {
        let mut forest = Forest::new(limits);
        let root = self.export(self.root, &mut forest, &mut FxHashMap::default())?;
        Ok(forest.into_tree(root, self.corner()))
    }

    fn export(&self, square: Square, forest: &mut Forest, known: &mut FxHashMap<Square, u32>) -> Result<u32> {
        let (Square { level, id }, shape) = (square, self.arena.shape());
        if let Some(&number) = known.get(&square).or((id == 0).then_some(&0)) {
            return Ok(number);
        }
        let number = if level == shape.level {
            export_cells(shape, self.arena.leaves.get(id), level, [0; 2], forest)?
        } else {
            let mut quarters = self.arena.quarters(level, id);
            for quarter in &mut quarters {
                *quarter = self.export(Square { level: level - 1, id: *quarter }, forest, known)?;
            }
            forest.join(level as u8, quarters)?
        };
        known.insert(square, number);
        Ok(number)
    }
}

fn quarter_corner([x, y]: [usize; 2], level: usize, quarter: usize) -> [usize; 2] {
    [x + ((quarter % 2) << (level - 1)), y + ((quarter / 2) << (level - 1))]
}

/// The quad for the square of `level` at `corner` in a leaf.
fn export_cells(
    shape: Shape,
    leaf: &[Row],
    level: usize,
    corner: [usize; 2],
    forest: &mut Forest,
) -> Result<u32> {
    if level == 0 {
        return Ok(shape.get(leaf, corner[0], corner[1]).into());
    }
    let mut quarters = [0; 4];
    for (place, quarter) in quarters.iter_mut().enumerate() {
        *quarter = export_cells(shape, leaf, level - 1, quarter_corner(corner, level, place), forest)?;
    }
    forest.join(level as u8, quarters)
}

/// Draws a quad that is not empty at `corner` in a leaf.
fn draw(tree: &Quadtree, number: u32, corner: [usize; 2], shape: Shape, leaf: &mut Draft) {
    let quad = tree.quads[number as usize - 1];
    for (place, quarter) in quad.quarters.into_iter().enumerate().filter(|&(_, quarter)| quarter != 0) {
        let [x, y] = quarter_corner(corner, quad.level.into(), place);
        if quad.level == 1 {
            shape.write(leaf, x, y, &[quarter as State], true);
        } else {
            draw(tree, quarter, [x, y], shape, leaf);
        }
    }
}

/// Adds squares to an arena, within its room.
struct Intake<'a> {
    arena: &'a mut Arena,
    room: u64,
    limits: &'a Limits,
    made: usize,
}

impl Intake<'_> {
    fn count(&mut self) -> Result<()> {
        self.made += 1;
        if !self.made.is_multiple_of(SQUARES_BETWEEN_CHECKS) {
            Ok(())
        } else if self.limits.interrupt.is_raised() {
            Err(error!("formats-interrupted"))
        } else if self.arena.weight() > self.room {
            Err(super::memory_full(self.limits))
        } else {
            Ok(())
        }
    }

    /// The square for a quad no smaller than a leaf. `known` holds those already made.
    fn import(&mut self, tree: &Quadtree, number: u32, known: &mut [Id]) -> Result<Id> {
        let Some(index) = (number as usize).checked_sub(1) else { return Ok(0) };
        if known[index] == NONE {
            self.count()?;
            let (shape, level) = (self.arena.shape(), tree.quads[index].level.into());
            known[index] = if level == shape.level {
                let mut leaf = [0; _];
                draw(tree, number, [0; 2], shape, &mut leaf);
                self.arena.leaves.intern(&leaf)
            } else {
                let mut quarters = tree.quads[index].quarters;
                for quarter in &mut quarters {
                    *quarter = self.import(tree, *quarter, known)?;
                }
                self.arena.join(level, quarters)
            };
        }
        Ok(known[index])
    }

    /// The cells of `new`, and those of `old` where it has none.
    fn cover(
        &mut self,
        level: usize,
        old: Id,
        new: Id,
        known: &mut FxHashMap<(usize, Id, Id), Id>,
    ) -> Result<Id> {
        if old == 0 || new == 0 || old == new {
            return Ok(old.max(new));
        }
        if let Some(&id) = known.get(&(level, old, new)) {
            return Ok(id);
        }
        self.count()?;
        let shape = self.arena.shape();
        let id = if level == shape.level {
            let ([old, new], mut leaf): (_, Draft) = ([old, new].map(|id| self.arena.leaves.get(id)), [0; _]);
            for (index, row) in leaf[..shape.length()].iter_mut().enumerate() {
                *row = old[index] & !shape.occupied(new, index % shape.side()) | new[index];
            }
            self.arena.leaves.intern(&leaf)
        } else {
            let [mut quarters, new] = [old, new].map(|id| self.arena.quarters(level, id));
            for (quarter, new) in quarters.iter_mut().zip(new) {
                *quarter = self.cover(level - 1, *quarter, new, known)?;
            }
            self.arena.join(level, quarters)
        };
        known.insert((level, old, new), id);
        Ok(id)
    }
}
