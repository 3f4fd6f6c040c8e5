//! Fuses the totals that a free agent takes over the free agents in sight, as in a flock.
//!
//! One search finds them. They are counted, and the ways to them and some of their properties are added up, for each radius
//! that the agent before asked about. The totals then only read those sums, for as long as nobody moves.

use crate::agents::{AgentRef, Herd};
use crate::interpreter::machine::{Access, Interpreter};
use crate::ir::{Candidates, Digest, Expr, Reach, Sense, Source, Summary, Survey, plane};
use crate::state::WorldState;

/// The properties that are added up together.
const SUMMED: usize = 4;
const MOST_RADII: usize = 4;
/// The candidates whose ways are worked out at once, by vector instructions.
const LANES: usize = 8;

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
    radius: f64,
    largest_square: f64,
    was_read: bool,
    sums: Sums,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    count: u32,
    ways: [f64; 2],
    properties: [f64; SUMMED],
}

/// Along x and along y, the way to each of up to 64 candidates.
#[repr(align(64))]
struct Ways([f64; 64], [f64; 64]);

/// A bit for each way, in the first `parts` vectors, whose length squared is at most `largest`.
#[inline(always)]
fn within(across: &[f64; 64], down: &[f64; 64], parts: usize, largest: f64) -> u64 {
    let (lanes, mut bits) = (across.as_chunks::<LANES>().0.iter().zip(down.as_chunks::<LANES>().0), 0);
    for (part, (across, down)) in lanes.take(parts).enumerate() {
        let mut some = 0u8;
        for lane in 0..LANES {
            some |= u8::from(across[lane] * across[lane] + down[lane] * down[lane] <= largest) << lane;
        }
        bits |= u64::from(some) << (LANES * part);
        one_at_a_time();
    }
    bits
}

/// Keeps the compiler from vectorising across the rounds of a loop whose body is already a vector.
#[inline(always)]
fn one_at_a_time() {
    std::hint::black_box(());
}

#[cold]
fn last_values(values: &[f64], start: usize) -> [f64; SUMMED] {
    std::array::from_fn(|place| values.get(start + place).copied().unwrap_or(0.0))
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

    /// Takes the sums for `radius` and `property` among others, and gives their place. `None` unless both kinds are free.
    #[inline(never)]
    fn look(
        &mut self,
        state: &WorldState,
        asker: AgentRef,
        kind: usize,
        radius: f64,
        property: Option<usize>,
    ) -> Option<usize> {
        let (herd, asked) = (&state.layers.herds[kind], Some((asker, kind, state.stirrings())));
        let centre = state.layers.herds[asker.kind].stances.get(asker.slot)?.point;
        (herd.is_free && state.program.geometry.has_plain_edges()).then_some(())?;
        let is_new = std::mem::replace(&mut self.asked, asked) != asked;
        if is_new {
            let is_foreseen = self.radii.iter().any(|sight| sight.radius == radius);
            self.radii.retain_mut(|sight| std::mem::take(&mut sight.was_read) && is_foreseen);
        }
        let mut place = self.radii.iter().take_while(|sight| sight.radius > radius).count();
        let is_added = self.radii.get(place).is_none_or(|sight| sight.radius != radius);
        if is_added {
            self.radii.truncate(MOST_RADII - 1);
            place = place.min(self.radii.len());
            let largest_square = plane::largest_square_within(radius);
            self.radii
                .insert(place, Sight { radius, largest_square, was_read: false, sums: Sums::default() });
        }
        if let Some(property) = property.filter(|property| property.wrapping_sub(self.first) >= SUMMED) {
            self.first = property.min(herd.stride.saturating_sub(SUMMED));
        }
        self.has_properties = true;
        state.grid.isa().vectorise(
            #[inline(always)]
            || {
                if is_new || is_added && place == 0 {
                    state.agents_about_point(kind, centre, self.radii[0].radius, &mut self.candidates);
                }
                let own = if asker.kind == kind { asker.slot as u32 } else { u32::MAX };
                self.add_up(herd, own, centre, [0, 1].map(|axis| state.program.geometry.lap(axis)));
            },
        );
        Some(place)
    }

    #[inline(always)]
    fn add_up(&mut self, herd: &Herd, own: u32, [x, y]: [f64; 2], [width, height]: [f64; 2]) {
        self.radii.iter_mut().for_each(|sight| sight.sums = Sums::default());
        let (stances, stride) = (&herd.stances[..], herd.stride);
        let values = herd.values.get(self.first..).unwrap_or_default();
        let Ways(across, down) = &mut **self.ways.get_or_insert_with(|| Box::new(Ways([0.0; 64], [0.0; 64])));
        for slots in self.candidates.chunks(64) {
            let mut others = !0 >> (64 - slots.len());
            for (place, &slot) in slots.iter().enumerate().take(64) {
                [across[place], down[place]] = stances[slot as usize].point;
                others &= !(u64::from(slot == own) << place);
            }
            let parts = slots.len().div_ceil(LANES);
            let lanes = across.as_chunks_mut::<LANES>().0.iter_mut().zip(down.as_chunks_mut::<LANES>().0);
            for (across, down) in lanes.take(parts) {
                *across = std::array::from_fn(|lane| plane::way_along(x, across[lane], width));
                *down = std::array::from_fn(|lane| plane::way_along(y, down[lane], height));
                one_at_a_time();
            }
            for sight in &mut self.radii {
                let (mut near, mut sums) =
                    (others & within(across, down, parts, sight.largest_square), sight.sums);
                sums.count += near.count_ones();
                while near != 0 {
                    let place = near.trailing_zeros() as usize % 64;
                    let start = slots[place] as usize * stride;
                    // With few properties this runs on into the next agent's, whose sums nobody reads.
                    let properties = match values.get(start..start + SUMMED).and_then(<[f64]>::as_array) {
                        Some(&properties) => properties,
                        None => last_values(values, start),
                    };
                    sums.ways = [sums.ways[0] + across[place], sums.ways[1] + down[place]];
                    sums.properties = std::array::from_fn(|place| sums.properties[place] + properties[place]);
                    near &= near - 1;
                }
                sight.sums = sums;
            }
        }
    }
}

/// A total that [`Sights`] can give: over a kind, of one of their properties, of the ways along an axis, or else of 1.
#[derive(Clone, Copy)]
pub struct Seen {
    kind: usize,
    property: Option<usize>,
    axis: Option<usize>,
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
        let (property, axis) = match survey.value {
            Expr::Property(property) => (Some(property), None),
            Expr::Sense(Sense::Way(axis @ ..2)) => (None, Some(axis)),
            Expr::Const(1.0) => (None, None),
            _ => return None,
        };
        matches!(survey.digest, Digest::Plain(Summary::Count | Summary::Sum | Summary::Mean))
            .then_some((Self { kind: *kind, property, axis }, radius))
    }
}

impl<S: Access> Interpreter<'_, S> {
    /// The sum of a survey's value and the number of its candidates, unless it is left to the plain interpreter.
    #[inline(always)]
    pub(in crate::interpreter) fn sum_seen(
        &mut self,
        Seen { kind, property, axis }: Seen,
        radius: f64,
    ) -> Option<(f64, f64)> {
        let asker =
            self.subject.agent.filter(|_| self.error.is_none() && self.shares_fuel && radius >= 0.0)?;
        let sights = &mut self.sights;
        let is_known = sights.asked == Some((asker, kind, self.state.stirrings()))
            && property
                .is_none_or(|property| sights.has_properties && property.wrapping_sub(sights.first) < SUMMED);
        let place = match sights.radii.iter().position(|sight| sight.radius == radius) {
            Some(place) if is_known => place,
            _ => sights.look(&self.state, asker, kind, radius, property)?,
        };
        let Sight { was_read, sums, .. } = &mut sights.radii[place];
        *was_read = true;
        let sum = match (property, axis) {
            (Some(property), _) => sums.properties[(property - sights.first) % SUMMED],
            (_, Some(axis)) => sums.ways[axis % 2],
            _ => sums.count.into(),
        };
        self.fuel = self.fuel.checked_sub(sums.count.into()).filter(|_| sum.is_finite())?;
        Some((sum, sums.count.into()))
    }
}
