//! All the agents of one kind, in the order they joined it.

use crate::diagnostic::Result;
use crate::lanes::{keep, sort_distinct};
use crate::limits::Limits;
use crate::prefetch::prefetch;
use crate::space::Pos;

/// What an agent costs beyond its own columns: its place in the order of a phase and in the cell index.
const BOOKKEEPING_BYTES: usize = 20;
/// A herd this small stays in the cache by itself.
const CACHED_AGENTS: usize = if cfg!(test) { 100 } else { 1 << 14 };
/// A loop through the bodies asks for them this many ahead, which is further than the processor looks.
pub const BODIES_AHEAD: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Alive,
    Dead,
    /// It lives on as another kind.
    Became,
}

/// What every agent has, whatever its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    /// Rises with each new agent, and keys its random numbers.
    pub id: u64,
    pub at: [i32; 3],
    pub heading: [i8; 3],
    pub status: Status,
}

impl Body {
    #[inline]
    pub fn pos(&self) -> Pos {
        Pos::new(self.at[0].into(), self.at[1].into(), self.at[2].into())
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.status == Status::Alive
    }
}

/// Where exactly a free agent stands, and where it points. Its body has the cell that holds this point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub point: [f64; 2],
    /// In degrees clockwise from north, from 0 up to 360.
    pub heading: f64,
}

/// An agent that is gone keeps its slot until [`Herd::tidy`], so no other moves or misses its turn.
#[derive(Debug)]
pub struct Herd {
    pub bodies: Vec<Body>,
    /// `stride` properties for each slot.
    pub values: Vec<f64>,
    pub stride: usize,
    /// One for each slot if the kind is free, and else none.
    pub stances: Vec<Stance>,
    pub is_free: bool,
    living: usize,
    /// Whether each id is surely one more than the one before.
    has_consecutive_ids: bool,
}

impl Herd {
    pub fn new(properties: usize, is_free: bool) -> Self {
        let (bodies, values, stances) = Default::default();
        Self { bodies, values, stride: properties, stances, is_free, living: 0, has_consecutive_ids: false }
    }

    /// The number of living agents.
    pub fn count(&self) -> usize {
        self.living
    }

    /// Whether its agents are worth fetching from memory before they are read.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.bodies.len() > CACHED_AGENTS
    }

    /// The id in the first slot, if that gives all the others, as it does in a kind that nobody has left or joined late.
    #[inline(always)]
    pub fn first_of_consecutive_ids(&self) -> Option<u64> {
        self.bodies.first().filter(|_| self.has_consecutive_ids).map(|first| first.id)
    }

    /// The slot and body of each living agent.
    pub fn living(&self) -> impl Iterator<Item = (usize, &Body)> {
        self.bodies.iter().enumerate().filter(|(_, body)| body.is_alive())
    }

    #[inline]
    pub fn properties(&self, slot: usize) -> &[f64] {
        &self.values[slot * self.stride..][..self.stride]
    }

    #[inline]
    pub fn properties_mut(&mut self, slot: usize) -> &mut [f64] {
        &mut self.values[slot * self.stride..][..self.stride]
    }

    /// Adds `amount` to a property of those alive in the first `slots` slots.
    pub fn add_to_living(&mut self, slots: usize, property: usize, amount: f64) {
        let values = &mut self.values[..slots * self.stride];
        if self.stride == 1 && self.living == self.bodies.len() {
            return values.iter_mut().for_each(|value| *value += amount);
        }
        for (values, _) in
            values.chunks_exact_mut(self.stride).zip(&self.bodies).filter(|(_, body)| body.is_alive())
        {
            values[property] += amount;
        }
    }

    /// Asks the processor to fetch an agent from memory, since it will soon be wanted.
    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        // A body may lie across two cache lines, so the start of the next is fetched too.
        prefetch(&self.bodies, slot);
        prefetch(&self.bodies, slot + 1);
        self.prefetch_properties(slot);
        if self.is_free {
            prefetch(&self.stances, slot);
        }
    }

    #[inline(always)]
    pub fn prefetch_properties(&self, slot: usize) {
        prefetch(&self.values, slot * self.stride);
    }

    /// Keeps the slots that pass, and sorts them. Their properties are fetched meanwhile.
    #[inline(always)]
    pub fn keep_in_order(&self, slots: &mut Vec<u32>, passes: impl Fn(usize) -> bool) {
        match self.is_free {
            true => slots.iter().for_each(|&slot| prefetch(&self.stances, slot as usize)),
            false => slots.iter().for_each(|&slot| prefetch(&self.bodies, slot as usize)),
        }
        keep(slots, |slot| passes(slot as usize));
        slots.iter().for_each(|&slot| self.prefetch_properties(slot as usize));
        sort_distinct(slots);
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.bodies[..]) + size_of_val(&self.values[..]) + size_of_val(&self.stances[..]))
            as u64
    }

    /// Makes room for `more` agents, within the memory limit.
    #[inline]
    pub fn reserve(&mut self, more: usize, limits: &Limits) -> Result<()> {
        if more <= self.room() { Ok(()) } else { self.grow(more, limits) }
    }

    #[cold]
    fn grow(&mut self, more: usize, limits: &Limits) -> Result<()> {
        let len = self.bodies.len();
        let more = more.max(len / 2).max(16);
        let total = len as u128 + more as u128;
        // The columns count twice, since a copy is kept to undo a step that fails.
        let stances = usize::from(self.is_free);
        let each =
            2 * (size_of::<Body>() + 8 * self.stride + stances * size_of::<Stance>()) + BOOKKEEPING_BYTES;
        let counted = if (limits.memory_in_use)() == 0 { 0 } else { self.bytes().into() };
        limits.reserve(total * each as u128 - counted, || msg!("world-the-agents", count = total))?;
        let fits = total < u32::MAX.into()
            && self.bodies.try_reserve_exact(more).is_ok()
            && self.values.try_reserve_exact(more * self.stride).is_ok()
            && self.stances.try_reserve_exact(more * stances).is_ok();
        if fits { Ok(()) } else { Err(error!("world-too-many-agents", count = total)) }
    }

    /// Adds a living agent whose properties are all 0, and gives its slot. A free one stands in its cell's centre.
    #[inline]
    pub fn push(&mut self, body: Body) -> usize {
        if self.is_free {
            self.stances.push(Stance { point: [body.at[0].into(), body.at[1].into()], heading: 0.0 });
        }
        self.has_consecutive_ids = self
            .bodies
            .last()
            .is_none_or(|last| self.has_consecutive_ids && last.id.checked_add(1) == Some(body.id));
        self.bodies.push(body);
        self.values.resize(self.values.len() + self.stride, 0.0);
        self.living += 1;
        self.bodies.len() - 1
    }

    /// How many more agents fit in its memory.
    #[inline]
    pub fn room(&self) -> usize {
        self.bodies.capacity() - self.bodies.len()
    }

    /// Halves some properties of the agent in `slot`, and adds a copy of it with another id.
    #[inline(always)]
    pub fn split(&mut self, slot: usize, id: u64, halved: &[usize]) {
        self.has_consecutive_ids = false;
        self.bodies.push(Body { id, ..self.bodies[slot] });
        if self.is_free {
            self.stances.push(self.stances[slot]);
        }
        if let (1, [_]) = (self.stride, halved) {
            let half = self.values[slot] * 0.5;
            self.values[slot] = half;
            self.values.push(half);
        } else {
            halved.iter().for_each(|&property| self.properties_mut(slot)[property] *= 0.5);
            self.values.extend_from_within(slot * self.stride..(slot + 1) * self.stride);
        }
        self.living += 1;
    }

    #[inline]
    pub fn retire(&mut self, slot: usize, status: Status) {
        self.bodies[slot].status = status;
        self.living -= 1;
    }

    /// Closes the gaps left by agents that are gone, and says whether there were any.
    pub fn tidy(&mut self) -> bool {
        if self.living == self.bodies.len() {
            return false;
        }
        self.has_consecutive_ids = false;
        let mut alive = self.bodies.iter().map(Body::is_alive);
        self.stances.retain(|_| alive.next() == Some(true));
        let (bodies, values, stride) = (&mut self.bodies[..], &mut self.values[..], self.stride);
        let mut kept = 0;
        for slot in 0..bodies.len() {
            // Copying the dead too, to be overwritten, saves a branch that cannot be predicted.
            let is_alive = bodies[slot].is_alive();
            prefetch(bodies, slot + BODIES_AHEAD);
            bodies[kept] = bodies[slot];
            match stride {
                0 => {}
                1 => values[kept] = values[slot],
                _ => values.copy_within(slot * stride..(slot + 1) * stride, kept * stride),
            }
            kept += usize::from(is_alive);
        }
        self.bodies.truncate(kept);
        self.values.truncate(kept * self.stride);
        true
    }
}

// By hand, so that the copy made before each step reuses its memory.
impl Clone for Herd {
    fn clone(&self) -> Self {
        Self {
            bodies: self.bodies.clone(),
            values: self.values.clone(),
            stances: self.stances.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.bodies.clone_from(&source.bodies);
        self.values.clone_from(&source.values);
        self.stances.clone_from(&source.stances);
        (self.stride, self.is_free, self.living) = (source.stride, source.is_free, source.living);
        self.has_consecutive_ids = source.has_consecutive_ids;
    }
}
