//! Finds the agents of one kind in a box, in whichever way suits the herd's size.

use super::districts::Districts;
use super::herd::Herd;
use super::stripes::{Runs, Stripes};
use crate::space::{Pos, Space};

#[derive(Debug)]
pub enum Finder {
    Stripes(Stripes),
    Districts(Districts),
}

impl Finder {
    #[inline(never)]
    pub fn new(herd: &Herd, space: Space) -> Self {
        let stripes = space.window().and_then(|world| Stripes::new(herd, world));
        stripes.map_or_else(|| Self::Districts(Districts::new(herd, space)), Self::Stripes)
    }

    /// Notes that an agent came to a cell, left one, or both.
    #[inline(always)]
    pub fn follow(&mut self, herd: &Herd, space: Space, slot: usize, from: Option<Pos>, to: Option<Pos>) {
        match self {
            Self::Stripes(stripes) if from.is_some() || !stripes.is_outgrown(herd) => {
                stripes.follow(slot, from, to)
            }
            Self::Districts(districts) if from.is_some() || !districts.is_outgrown(herd) => {
                districts.follow(slot, from, to)
            }
            _ => *self = Self::new(herd, space),
        }
    }

    /// Fills `found`, in rising order, with the slots of the agents on some cells and maybe near them, but for `skipped`. If
    /// they have to be sorted, only those that pass `test` are kept. It says whether that was so.
    #[inline(always)]
    pub fn residents(
        &self,
        cells: &Runs,
        herd: &Herd,
        skipped: usize,
        test: impl Fn(usize) -> bool,
        found: &mut Vec<u32>,
    ) -> bool {
        match self {
            Self::Stripes(stripes) => stripes.residents(cells, skipped, found),
            Self::Districts(districts) => {
                districts.residents(cells, herd, found);
                herd.keep_in_order(found, |slot| test(slot) & (slot != skipped));
            }
        }
        matches!(self, Self::Districts(_))
    }
}
