//! Fuses the totals that a free agent takes over the free agents in sight, as in a flock.
//!
//! One search finds them. They are counted, and the ways to them and some of their properties are added up, for each radius
//! that the agent before asked about. The totals then only read those sums, for as long as nobody moves.

use crate::agents::{AgentRef, Herd};
use crate::interpreter::machine::{Access, Interpreter};
use crate::ir::plane::{self, Disc};
use crate::ir::{Candidates, Digest, Expr, Reach, Sense, Source, Summary, Survey};
use crate::lanes::{LANES, one_at_a_time, those_passing};
use crate::state::WorldState;

/// The properties that are added up together.
const SUMMED: usize = 4;
const PROPERTIES: usize = 3;
const MOST_RADII: usize = 4;

#[derive(Default)]
pub struct Sights {
    /// The agent who looked, the kind that it looked at, and the world's stirrings then.
    asked: Option<(AgentRef, usize, u64)>,
    /// The widest first.
    radii: Vec<Sight>,
    /// The first of the properties that are added up, and whether their sums still hold.
    first: usize,
    has_properties: bool,
    /// In the order they joined the kind, the agents in the widest sight and some beside it.
    candidates: Vec<u32>,
    ways: Option<Box<Ways>>,
}

struct Sight {
    disc: Disc,
    was_read: bool,
    sums: Sums,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    count: u32,
    /// The count again, the ways along x and y, and from [`PROPERTIES`] on the properties.
    values: [f64; PROPERTIES + SUMMED],
}

/// For up to 64 candidates, the way to each along x and along y, and its length squared.
#[derive(Default)]
#[repr(align(64))]
struct Ways([[[f64; LANES]; 64 / LANES]; 3]);

impl Sums {
    /// Adds the candidates that have a bit in `near`.
    #[inline(always)]
    fn add(
        self,
        mut near: u64,
        [across, down]: [&[f64]; 2],
        properties: impl Fn(usize) -> [f64; SUMMED],
    ) -> Self {
        let (count, [_, x, y, rest @ ..]) = (self.count + near.count_ones(), self.values);
        let (mut ways, mut sums) = ([x, y], rest);
        while near != 0 {
            let place = near.trailing_zeros() as usize % 64;
            let more = properties(place);
            ways = [ways[0] + across[place], ways[1] + down[place]];
            sums = std::array::from_fn(|place| sums[place] + more[place]);
            near &= near - 1;
        }
        Self { count, values: [count.into(), ways[0], ways[1], sums[0], sums[1], sums[2], sums[3]] }
    }
}

impl Sights {
    /// To call when any property may have changed.
    #[inline(always)]
    pub fn forget_properties(&mut self) {
        self.has_properties = false;
    }

    /// To call when one of this agent's has. Those of the one who looked are in no sum.
    #[inline(always)]
    pub fn forget_properties_of(&mut self, agent: AgentRef) {
        self.has_properties = self.has_properties && self.asked.is_some_and(|(asker, ..)| asker == agent);
    }

    /// Takes the sums for `radius` and `property` among others. `None` unless both kinds are free.
    #[inline(never)]
    fn look(
        &mut self,
        state: &WorldState,
        asker: AgentRef,
        coming: &Option<AgentRef>,
        kind: usize,
        radius: f64,
        property: Option<usize>,
    ) -> Option<()> {
        let (herd, asked) = (&state.layers.herds[kind], Some((asker, kind, state.stirrings())));
        let centre = state.layers.herds[asker.kind].stances.get(asker.slot)?.point;
        (herd.is_free && state.program.geometry.has_plain_edges()).then_some(())?;
        let is_new = std::mem::replace(&mut self.asked, asked) != asked;
        if is_new {
            let is_foreseen = self.radii.iter().any(|sight| sight.disc.radius == radius);
            self.radii.retain_mut(|sight| std::mem::take(&mut sight.was_read) && is_foreseen);
        }
        let mut place = self.radii.iter().take_while(|sight| sight.disc.radius > radius).count();
        let is_added = self.radii.get(place).is_none_or(|sight| sight.disc.radius != radius);
        if is_added {
            self.radii.truncate(MOST_RADII - 1);
            place = place.min(self.radii.len());
            self.radii
                .insert(place, Sight { disc: Disc::new(radius), was_read: false, sums: Sums::default() });
        }
        if let Some(property) = property.filter(|property| property.wrapping_sub(self.first) >= SUMMED) {
            self.first = property.min(herd.stride.saturating_sub(SUMMED));
        }
        self.has_properties = true;
        state.grid.isa().vectorise(
            #[inline(always)]
            || {
                if is_new || is_added && place == 0 {
                    state.agents_near(
                        (kind, Some(asker)),
                        [centre[0], centre[1], 0.0],
                        self.radii[0].disc,
                        false,
                        &mut self.candidates,
                    );
                }
                if let Some(next) = *coming {
                    state.prefetch_near(kind, next);
                }
                let geometry = &state.program.geometry;
                self.add_up(herd, centre, [geometry.lap(0), geometry.lap(1)]);
            },
        );
        Some(())
    }

    #[inline(always)]
    fn add_up(&mut self, herd: &Herd, [x, y]: [f64; 2], [width, height]: [f64; 2]) {
        if self.candidates.is_empty() {
            return self.radii.iter_mut().for_each(|sight| sight.sums = Sums::default());
        }
        let (stances, stride) = (&herd.stances[..], herd.stride);
        let values = herd.values.get(self.first..).unwrap_or_default();
        let Ways([across, down, squares]) = &mut **self.ways.get_or_insert_default();
        for (chunk, slots) in self.candidates.chunks(64).enumerate() {
            let (vectors, last) = (slots.len().div_ceil(LANES), slots.len() - 1);
            for (vector, ((across, down), squares)) in
                across.iter_mut().zip(&mut *down).zip(&mut squares[..vectors]).enumerate()
            {
                // A vector that is put together in memory cannot be read until all the work before it is done.
                let mut points = [[0.0; 2]; LANES];
                for (lane, point) in points.iter_mut().enumerate() {
                    *point = stances[slots[last.min(vector * LANES + lane)] as usize].point;
                }
                *across = std::array::from_fn(|lane| plane::way_along(x, points[lane][0], width));
                *down = std::array::from_fn(|lane| plane::way_along(y, points[lane][1], height));
                *squares = std::array::from_fn(|lane| across[lane] * across[lane] + down[lane] * down[lane]);
                one_at_a_time();
            }
            let (ways, start) =
                ([across.as_flattened(), down.as_flattened()], |place: usize| slots[place] as usize * stride);
            // With few properties a read runs on into the next agent's, whose sums nobody asks for, or past the last agent's.
            let may_overrun = start(last) + SUMMED > values.len();
            for Sight { disc, sums, .. } in &mut self.radii {
                let near = those_passing(&squares[..vectors], |square| square <= disc.largest_square)
                    & !0 >> (64 - slots.len());
                let before = if chunk == 0 { Sums::default() } else { *sums };
                *sums = if may_overrun {
                    before.add(near, ways, |place| {
                        std::array::from_fn(|item| values.get(start(place) + item).copied().unwrap_or(0.0))
                    })
                } else {
                    before.add(near, ways, |place| {
                        *values[start(place)..].first_chunk().expect("the slots are in order")
                    })
                };
            }
        }
    }
}

/// A total that [`Sights`] can give: over a kind, of one of their properties, of the ways along an axis, or else of 1.
#[derive(Clone, Copy)]
pub struct Seen {
    kind: usize,
    property: Option<usize>,
    /// Unless it is of a property, its place among the values of the [`Sums`].
    column: usize,
}

impl Seen {
    /// With its radius.
    #[inline(always)]
    pub fn of(survey: &Survey) -> Option<(Self, &Expr)> {
        let Candidates {
            source: Source::Agents { kind, reach: Reach::Within(radius) },
            filter: None,
            binds_my: false,
            ..
        } = &survey.over
        else {
            return None;
        };
        let (property, column) = match survey.value {
            Expr::Property(property) => (Some(property), 0),
            Expr::Sense(Sense::Way(axis @ ..2)) => (None, 1 + axis),
            Expr::Const(1.0) => (None, 0),
            _ => return None,
        };
        matches!(survey.digest, Digest::Plain(Summary::Count | Summary::Sum | Summary::Mean))
            .then_some((Self { kind: *kind, property, column }, radius))
    }
}

impl<S: Access> Interpreter<'_, S> {
    /// The sum of a survey's value and the number of its candidates, unless it is left to the plain interpreter.
    #[inline(always)]
    pub(in crate::interpreter) fn sum_seen(&mut self, seen: Seen, radius: f64) -> Option<(f64, f64)> {
        let asker =
            self.subject.agent.filter(|_| self.error.is_none() && self.shares_fuel && radius >= 0.0)?;
        // `or_else` is not inlined here, and the asker would be copied through memory.
        if let Some(known) = self.known_sum(seen, radius) {
            return Some(known);
        }
        self.sights.look(&self.state, asker, &self.coming, seen.kind, radius, seen.property)?;
        self.known_sum(seen, radius)
    }

    /// The same, if the last look gave it.
    #[inline(always)]
    pub(super) fn known_sum(
        &mut self,
        Seen { kind, property, column }: Seen,
        radius: f64,
    ) -> Option<(f64, f64)> {
        let Sights { asked, radii, first, has_properties, .. } = &mut self.sights;
        (*asked == Some((self.subject.agent?, kind, self.state.stirrings()))).then_some(())?;
        let column = match property {
            Some(property) => PROPERTIES + property.checked_sub(*first).filter(|_| *has_properties)?,
            None => column,
        };
        let sight = radii.iter_mut().find(|sight| sight.disc.radius.to_bits() == radius.to_bits())?;
        let sum = *sight.sums.values.get(column).filter(|sum| sum.abs() <= f64::MAX)?;
        (self.fuel, sight.was_read) = (self.fuel.checked_sub(sight.sums.count.into())?, true);
        Some((sum, sight.sums.values[0]))
    }
}
