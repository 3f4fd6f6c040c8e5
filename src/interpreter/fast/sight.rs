//! Fuses the totals that a free agent takes over the free agents in sight, as in a flock.
//!
//! One pass counts them, and adds up the ways to them and some of their properties, for each radius that the agent before
//! asked about. The totals then only read those sums, for as long as nobody moves.

use std::hint::select_unpredictable;

use crate::agents::{AgentRef, Herd};
use crate::interpreter::machine::{Access, Interpreter};
use crate::ir::{Expr, Reach, Sense, Source, Survey, plane};
use crate::state::WorldState;

/// The properties that are added up together.
const SUMMED: usize = 4;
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

impl Sums {
    /// With no branch. A sum is never -0, so adding 0 leaves it as it is.
    #[inline(always)]
    fn add_if(&mut self, is_near: bool, way: [f64; 2], properties: [f64; SUMMED]) {
        let mask = select_unpredictable(is_near, !0, 0);
        let term = |value: f64| f64::from_bits(value.to_bits() & mask);
        self.count += u32::from(is_near);
        self.ways = std::array::from_fn(|axis| self.ways[axis] + term(way[axis]));
        self.properties = std::array::from_fn(|place| self.properties[place] + term(properties[place]));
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
        let Some((widest, narrower)) = self.radii.split_first_mut() else { return };
        narrower.iter_mut().for_each(|sight| sight.sums = Sums::default());
        let (outer, inner) =
            (widest.largest_square, narrower.first().map_or(-1.0, |sight| sight.largest_square));
        let (stances, stride, mut sums) = (&herd.stances[..], herd.stride, Sums::default());
        let values = herd.values.get(self.first..).unwrap_or_default();
        for &slot in &self.candidates {
            let (to, start) = (stances[slot as usize].point, slot as usize * stride);
            let way = [plane::way_along(x, to[0], width), plane::way_along(y, to[1], height)];
            let square = select_unpredictable(slot == own, f64::NAN, way[0] * way[0] + way[1] * way[1]);
            // With few properties this runs on into the next agent's, whose sums nobody reads.
            let properties = match values.get(start..start + SUMMED).and_then(<[f64]>::as_array) {
                Some(&properties) => properties,
                None => std::array::from_fn(|place| values.get(start + place).copied().unwrap_or(0.0)),
            };
            sums.add_if(square <= outer, way, properties);
            if square <= inner {
                narrower
                    .iter_mut()
                    .for_each(|sight| sight.sums.add_if(square <= sight.largest_square, way, properties));
            }
        }
        widest.sums = sums;
    }
}

impl<S: Access> Interpreter<'_, S> {
    /// The sum of a survey's value and the number of its candidates, unless it is left to the plain interpreter.
    #[inline(always)]
    pub(in crate::interpreter) fn sum_in_sight(&mut self, survey: &Survey) -> Option<(f64, f64)> {
        let Source::Agents { kind, reach: Reach::Within(ref within) } = survey.over.source else {
            return None;
        };
        let property = match survey.value {
            Expr::Property(property) => Some(property),
            Expr::Const(1.0) | Expr::Sense(Sense::Way(..2)) => None,
            _ => return None,
        };
        let is_usual = !self.is_plain() && self.error.is_none() && self.shares_fuel && !survey.over.binds_my;
        let asker = self.subject.agent.filter(|_| is_usual && survey.over.filter.is_none())?;
        let (radius, sights) = (self.steady(within).filter(|&radius| radius >= 0.0)?, &mut self.sights);
        let is_known = sights.asked == Some((asker, kind, self.state.stirrings()))
            && property
                .is_none_or(|property| sights.has_properties && property.wrapping_sub(sights.first) < SUMMED);
        let place = match sights.radii.iter().position(|sight| sight.radius == radius) {
            Some(place) if is_known => place,
            _ => sights.look(&self.state, asker, kind, radius, property)?,
        };
        let Sight { was_read, sums, .. } = &mut sights.radii[place];
        *was_read = true;
        self.fuel = self.fuel.checked_sub(sums.count.into())?;
        let sum = match survey.value {
            Expr::Property(property) => sums.properties[property - sights.first],
            Expr::Sense(Sense::Way(axis)) => sums.ways[axis],
            _ => sums.count.into(),
        };
        Some((sum, sums.count.into()))
    }
}
