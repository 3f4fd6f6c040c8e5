//! Remembers the last few searches of a radius, since the totals of one behaviour often share a few reaches.

use std::rc::Rc;

use crate::agents::AgentRef;
use crate::interpreter::machine::{Access, Interpreter};
use crate::ir::plane::{Disc, Point};
use crate::lanes::keep;

const REMEMBERED: usize = 4;
/// Up to this many, trying the agents of a wider search is quicker than searching again.
const NARROWED: usize = 24;

#[derive(Default)]
pub struct RecentSearches {
    /// The oldest lends its memory to the next.
    searches: [Option<Search>; REMEMBERED],
    oldest: usize,
}

struct Search {
    asked: Asked,
    radius: f64,
    slots: Rc<Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Asked {
    stirrings: u64,
    kind: usize,
    centre: Point,
    asker: Option<AgentRef>,
}

impl<S: Access> Interpreter<'_, S> {
    /// The slots of the other agents within `radius` of the subject, in the order they joined the kind.
    pub(in crate::interpreter) fn search_within(&mut self, kind: usize, radius: f64) -> Rc<Vec<u32>> {
        let (centre, is_free) = (self.subject, self.is_free(self.subject));
        let asked = Asked {
            stirrings: self.state.stirrings(),
            kind,
            centre: self.point(centre),
            asker: centre.agent,
        };
        let mut wider = None;
        for Search { radius: reach, slots, .. } in
            self.recent.searches.iter().flatten().filter(|search| search.asked == asked)
        {
            if *reach == radius {
                return slots.clone();
            }
            wider = wider.or((is_free && *reach > radius && slots.len() <= NARROWED).then(|| slots.clone()));
        }
        let place = self.recent.oldest;
        let spare = self.recent.searches[place].take().map(|oldest| oldest.slots);
        let mut found = spare.filter(|slots| Rc::strong_count(slots) == 1).unwrap_or_default();
        let slots = Rc::make_mut(&mut found);
        if let Some(wider) = wider {
            let is_near = self.state.is_near(kind, asked.centre, Disc::new(radius).largest_square);
            slots.clone_from(&wider);
            keep(slots, |slot| is_near(slot as usize));
        } else if is_free {
            let state = &*self.state;
            state.grid.isa().vectorise(
                #[inline(always)]
                || state.agents_near((kind, centre.agent), asked.centre, Disc::new(radius), true, slots),
            );
        } else {
            let is_near = |slot| self.distance(centre, self.subject_of(AgentRef { kind, slot })) <= radius;
            self.state.agents_in_box((kind, centre.agent), centre.pos, radius as u64, is_near, slots);
        }
        self.recent.oldest = (place + 1) % REMEMBERED;
        self.recent.searches[place] = Some(Search { asked, radius, slots: found.clone() });
        found
    }
}
