//! `jump to vacant` in a crowded world, from a list of the vacant cells rather than from a look at every cell.

use crate::interpreter::machine::{Access, Interpreter};
use crate::interpreter::search::{Lottery, Search};
use crate::space::Pos;

/// The cells whose lowest ticket is found at once, by vector instructions.
const RANKED: usize = if cfg!(test) { 8 } else { 64 };

impl<S: Access> Interpreter<'_, S> {
    /// The outcome of the search, unless it is left to the plain interpreter. Each cell's ticket comes from its
    /// position, so the order of the list does not matter.
    pub(in crate::interpreter) fn listed_vacant_cell(&mut self, search: Search) -> Option<Option<Pos>> {
        let may_list = !self.is_plain() && self.error.is_none() && self.program.geometry.has_plain_edges();
        if !may_list || !self.state.writable()?.list_vacancies() {
            return None;
        }
        let (fuel, count, mut lottery) = (self.fuel, self.state.vacancies().len(), Lottery::new());
        if search.filter.is_none() {
            for layer in self.state.vacancies().chunk_by(|one, next| one.z == next.z) {
                let key = search.layer_key(layer[0].z);
                let ticket = |pos: &Pos| Search::key_in_layer(key, *pos).ticket();
                let best = self.state.grid.isa().vectorise(
                    #[inline(always)]
                    || {
                        let mut best = (u64::MAX, layer);
                        for some in layer.chunks(RANKED) {
                            let least = some.iter().map(ticket).fold(u64::MAX, u64::min);
                            best = if least < best.0 { (least, some) } else { best };
                        }
                        best.1
                    },
                );
                let first = best.iter().min_by_key(|pos| ticket(pos));
                first.into_iter().for_each(|&pos| lottery.enter(0.0, search.cell_key(pos), pos));
            }
        } else {
            for place in 0..count {
                let pos = self.state.vacancies()[place];
                if let Some(key) = self.accepts_cell(search, pos) {
                    lottery.enter(0.0, key, pos);
                }
            }
        }
        if self.spend(count as u64, search.span) {
            return Some(lottery.winner());
        }
        // Which error comes first does depend on the order.
        (self.error, self.fuel) = (None, fuel);
        None
    }
}
