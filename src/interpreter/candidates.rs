//! Lists the candidates of a statement or a total, and goes through them.
//!
//! Their order is part of every seeded run: agents as they joined their kind, cells in reading order from the centre's
//! top left, or in the order of the neighbourhood if `adjacent`. How they are found plays no part in it.

use std::rc::Rc;

use super::machine::{Access, Interpreter, Subject};
use crate::agents::AgentRef;
use crate::diagnostic::Span;
use crate::ir::plane;
use crate::ir::{Candidates, Expr, Reach, Source};
use crate::space::{Pos, Window};

enum Pool {
    /// Every slot of a kind, whether its agent is alive or not.
    Herd(usize),
    /// Those who were there when they were listed.
    Agents(usize, Rc<Vec<u32>>),
    World(Window),
    Cells(Vec<Pos>),
    Numbers {
        local: usize,
        first: f64,
    },
    One(Subject),
}

/// Candidates numbered from 0, of which some may be gone or left out.
pub(super) struct Listing<'a> {
    pub of: &'a Candidates,
    pub span: &'a Span,
    pub count: usize,
    pool: Pool,
    left_out: Option<AgentRef>,
    /// One pass over the world is never too much work, so where nobody acts each candidate has fuel of its own.
    pub refuels: bool,
}

impl Listing<'_> {
    /// Whether it is the whole world's, in which a guess is far cheaper than a look at all.
    pub fn is_wide(&self) -> bool {
        matches!(self.pool, Pool::Herd(_) | Pool::World(_))
    }

    /// If it is a list of agents, their kind and their slots.
    pub fn agents(&self) -> Option<(usize, &[u32])> {
        if let Pool::Agents(kind, slots) = &self.pool { Some((*kind, slots)) } else { None }
    }
}

impl<S: Access> Interpreter<'_, S> {
    /// Lists the candidates around the subject, before any `where`.
    pub(super) fn list<'a>(&mut self, of: &'a Candidates, span: &'a Span) -> Listing<'a> {
        let mut left_out = None;
        let (pool, count) = match &of.source {
            Source::Agents { kind, reach } => {
                left_out = self.subject.agent.filter(|_| !matches!(reach, Reach::World));
                match self.agents_in(*kind, reach, span) {
                    Some(slots) => (Pool::Agents(*kind, slots.clone()), slots.len()),
                    None => (Pool::Herd(*kind), self.state.layers.herds[*kind].bodies.len()),
                }
            }
            Source::Cells(reach) => match self.cells_in(reach, span) {
                Some(cells) => {
                    let count = cells.len();
                    (Pool::Cells(cells), count)
                }
                None => {
                    let world = self.program.geometry.space.start_box();
                    (
                        Pool::World(world),
                        world.size.iter().fold(1, |all: usize, &side| all.saturating_mul(side)),
                    )
                }
            },
            Source::Numbers { local, ends } => {
                let (first, count) = self.numbers(ends, span);
                (Pool::Numbers { local: *local, first }, count.try_into().unwrap_or(usize::MAX))
            }
            Source::Named(name, _) => (Pool::One(self.refreshed(self.named[*name])), 1),
            Source::Remembered { kind, value } => match AgentRef::remembered(*kind, self.value(value)) {
                Some(agent) => (Pool::One(self.subject_of(agent)), 1),
                None => (Pool::Cells(Vec::new()), 0),
            },
        };
        let refuels = !self.shares_fuel && !matches!(pool, Pool::Numbers { .. });
        Listing { of, span, count, pool, left_out, refuels }
    }

    /// The first of the whole numbers of a range, and how many it has.
    pub(super) fn numbers(&mut self, ends: &[Expr; 2], span: &Span) -> (f64, u64) {
        let (low, high) = (self.whole(&ends[0], span), self.whole(&ends[1], span));
        (low as f64, (high - low + 1).max(0) as u64)
    }

    /// The slots of the living agents in reach, but for the subject; `None` for the whole herd.
    fn agents_in(&mut self, kind: usize, reach: &Reach, span: &Span) -> Option<Rc<Vec<u32>>> {
        let own = self.subject.agent;
        let is_other = move |&slot: &usize| own != Some(AgentRef { kind, slot });
        match reach {
            Reach::Anywhere | Reach::World => None,
            Reach::Linked => {
                let linked = self.subject.agent.into_iter().flat_map(|centre| self.state.linked(centre));
                Some(Rc::new(
                    linked
                        .filter(|&other| {
                            other.kind == kind && self.body(other).is_alive() && is_other(&other.slot)
                        })
                        .map(|other| other.slot as u32)
                        .collect(),
                ))
            }
            Reach::Within(within) if self.program.geometry.has_plain_edges() => {
                let radius = self.real_radius(within, span);
                Some(self.agents_within(kind, radius))
            }
            Reach::Here | Reach::At(_) | Reach::Adjacent | Reach::Within(_) => {
                let (cells, index) = (self.cells_in(reach, span)?, self.state.cell_index(kind));
                let on = |pos: Pos| index.starting_at(index.first(pos));
                let mut slots: Vec<_> =
                    cells.into_iter().flat_map(on).filter(is_other).map(|slot| slot as u32).collect();
                slots.sort_unstable();
                Some(slots.into())
            }
        }
    }

    fn agents_within(&mut self, kind: usize, radius: f64) -> Rc<Vec<u32>> {
        if !self.is_plain() {
            return self.search_within(kind, radius);
        }
        let is_near = |&slot: &usize| {
            let other = self.subject_of(AgentRef { kind, slot });
            other.agent != self.subject.agent && self.distance(self.subject, other) <= radius
        };
        let slots = self.state.layers.herds[kind].living().map(|(slot, _)| slot);
        Rc::new(slots.filter(is_near).map(|slot| slot as u32).collect())
    }

    /// The cells in reach; `None` for the whole world.
    fn cells_in(&mut self, reach: &Reach, span: &Span) -> Option<Vec<Pos>> {
        let (centre, space) = (self.subject, self.program.geometry.space);
        Some(match reach {
            Reach::Anywhere | Reach::World => return None,
            Reach::Linked => Vec::new(),
            Reach::Here => space.locate(centre.pos).into_iter().collect(),
            Reach::At(position) => {
                space.locate(plane::cell_of(self.coordinates(position))).into_iter().collect()
            }
            Reach::Adjacent => {
                let offsets = self.program.geometry.offsets().iter();
                offsets.filter_map(|&offset| space.locate(centre.pos + offset)).collect()
            }
            Reach::Within(radius) => {
                let radius = self.real_radius(radius, span);
                self.cells_within(radius, span)
            }
        })
    }

    fn cells_within(&mut self, radius: f64, span: &Span) -> Vec<Pos> {
        let (centre, is_free) = (self.subject, self.is_free(self.subject));
        let steps = (radius + f64::from(u8::from(is_free))) as u64;
        let volume = self
            .program
            .geometry
            .reach(steps)
            .size
            .iter()
            .fold(1, |all: u64, &side| all.saturating_mul(side as u64));
        if !self.spend(volume, span) || !self.has_room(volume, size_of::<Pos>(), span) {
            return Vec::new();
        }
        let geometry = &self.program.geometry;
        let cells = geometry.offsets_in_box(steps).filter_map(|offset| {
            let pos = geometry.space.locate(centre.pos + offset)?;
            let distance =
                if is_free { self.distance(centre, pos.into()) } else { geometry.length(offset) as f64 };
            (distance <= radius || offset == Pos::ORIGIN).then_some(pos)
        });
        if geometry.has_plain_edges() {
            return cells.collect();
        }
        let mut seen = rustc_hash::FxHashSet::default();
        cells.filter(|&pos| seen.insert(pos)).collect()
    }

    /// The candidate of this number, unless it is gone or left out. A number is put in its local.
    #[inline]
    pub(super) fn member(&mut self, listing: &Listing, number: usize) -> Option<Subject> {
        let agent = |agent: AgentRef| {
            (self.body(agent).is_alive() && listing.left_out != Some(agent)).then(|| self.subject_of(agent))
        };
        match listing.pool {
            Pool::Herd(kind) => agent(AgentRef { kind, slot: number }),
            Pool::Agents(kind, ref slots) => agent(AgentRef { kind, slot: slots[number] as usize }),
            Pool::World(world) => Some(world.position(number).into()),
            Pool::Cells(ref cells) => Some(cells[number].into()),
            Pool::One(subject) => subject.agent.map_or(Some(subject), agent),
            Pool::Numbers { local, first } => {
                self.set_local(local, first + number as f64);
                Some(self.subject)
            }
        }
    }

    /// Does some `work` in which candidates become the subject, and what was the subject is their centre.
    #[inline]
    pub(super) fn among_candidates<T>(&mut self, listing: &Listing, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.subject, self.centre, self.named[0], self.shares_fuel);
        if !matches!(listing.pool, Pool::Numbers { .. }) {
            self.centre = self.subject;
        }
        self.shares_fuel = true;
        let outcome = work(self);
        (self.subject, self.centre, self.named[0], self.shares_fuel) = outer;
        outcome
    }

    /// Makes a candidate the subject, and says whether it is there.
    #[inline]
    pub(super) fn enter(&mut self, listing: &Listing, number: usize) -> bool {
        let Some(candidate) = self.member(listing, number) else { return false };
        self.subject = candidate;
        if listing.of.binds_my {
            self.named[0] = candidate;
        }
        true
    }

    /// The same, and whether it passes the `where`.
    #[inline]
    pub(super) fn admits(&mut self, listing: &Listing, number: usize) -> bool {
        if listing.refuels {
            self.fuel = self.state.limits.operations;
        }
        self.enter(listing, number)
            && self.spend(1, listing.span)
            && listing.of.filter.as_ref().is_none_or(|filter| self.holds(filter))
    }

    /// Calls `visit` with the number of each candidate that passes the `where`, while it is the subject.
    #[inline]
    pub(super) fn each_admitted(&mut self, listing: &Listing, mut visit: impl FnMut(&mut Self, usize)) {
        for number in 0..listing.count {
            if self.admits(listing, number) {
                visit(self, number);
            }
            if self.error.is_some() {
                return;
            }
        }
    }

    /// Whether so many things of this size fit in memory. If not, that is an error.
    pub(super) fn has_room(&mut self, count: u64, size: usize, span: &Span) -> bool {
        let bytes = u128::from(count) * size as u128;
        bytes < 1 << 20 || {
            let reserved = self.state.limits.reserve(bytes, || msg!("world-the-candidates", count = count));
            reserved.map_err(|error| self.fail(error.at(span))).is_ok()
        }
    }

    /// The value of a `within`.
    fn real_radius(&mut self, within: &Expr, span: &Span) -> f64 {
        let radius = self.value(within);
        if radius < 0.0 {
            self.fail(error!("world-negative", word = "within", value = radius).at(span))
        } else {
            radius
        }
    }
}
