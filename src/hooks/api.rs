//! The `world` that a hook is given.

use std::any::TypeId;
use std::ops::Range;

use num_traits::ToPrimitive;
use rhai::{Dynamic, Engine, ImmutableString, NativeCallContext, Position};

use super::agent::Agent;
use super::call::Call;
use super::values::{self, agent, find, number, text, whole};
use super::variables;
use crate::agents::AgentRef;
use crate::diagnostic::Result;
use crate::error::RunError;
use crate::interpreter::Interpreter;
use crate::ir::Type;
use crate::ir::plane::{Point, cell_of, centre_of};
use crate::model::values_after_setting;
use crate::space::Pos;
use crate::state::Stop;

/// Stands for the world of the call in progress.
#[derive(Clone, Copy)]
pub struct World;

type Reply = Result<Dynamic, RunError>;
type Getter = fn(&mut Call, Position) -> Reply;

pub struct Method {
    pub name: &'static str,
    /// [`AT`] stands for as many coordinates as the world has.
    parameters: &'static [&'static str],
    /// Takes the other arguments apart from the position.
    run: fn(&mut Call, &[&Dynamic], Point) -> Reply,
}

const AT: &str = "";
const MOST_ARGUMENTS: usize = 6;

const fn method(
    name: &'static str,
    parameters: &'static [&'static str],
    run: fn(&mut Call, &[&Dynamic], Point) -> Reply,
) -> Method {
    Method { name, parameters, run }
}

pub const PROPERTIES: [(&str, Getter); 7] = [
    ("step", |call, _| {
        Ok(i64::try_from(call.world.layers.step).map_err(|_| error!("hooks-not-finite"))?.into())
    }),
    ("width", |call, _| call.side(0)),
    ("height", |call, _| call.side(1)),
    ("depth", |call, _| call.side(2)),
    ("kinds", |call, _| Ok(call.world.program.kinds.iter().map(|kind| kind.name.clone()).collect())),
    ("params", |call, _| Ok(call.names.params.iter().map(|param| param.name.clone()).collect())),
    ("memory", Call::read_memory),
];

pub const METHODS: &[Method] = &[
    method("param", &["name"], |call, given, _| {
        let param = call.param(given[0])?;
        Ok(variables::to_script(&[call.world.layers.params[param]], call.names.params[param].of_type))
    }),
    method("set_param", &["name", "value"], |call, given, _| {
        let param = call.param(given[0])?;
        let value = call.values_of(given[1], call.names.params[param].of_type)?[0];
        let layers = &mut call.world.layers;
        layers.params =
            values_after_setting(&call.names.params, &layers.params, &layers.param_is_set, (param, value))?;
        layers.param_is_set[param] = true;
        Ok(Dynamic::UNIT)
    }),
    method("count", &["name"], |call, given, _| call.count(given[0])),
    method("cell", &[AT], |call, _, at| Ok(i64::from(call.world.cell(cell_of(at))).into())),
    method("set_cell", &[AT, "state"], |call, given, at| {
        Ok(call.world.set_cell(call.wrap(cell_of(at))?, call.names.state(given[0])?)?.into())
    }),
    method("field", &["name", AT], |call, given, at| {
        let (field, geometry) =
            (&call.world.layers.fields[call.field(given[0])?], &call.world.program.geometry);
        Ok(geometry.space.locate(cell_of(at)).map_or(0.0, |pos| field.values[geometry.cell(pos)]).into())
    }),
    method("set_field", &["name", AT, "value"], |call, given, at| {
        let (field, cell) =
            (call.field(given[0])?, call.world.program.geometry.cell(call.wrap(cell_of(at))?));
        call.world.layers.fields[field].set(cell, number(given[1])?);
        Ok(Dynamic::UNIT)
    }),
    method("agents", &["kind"], |call, given, _| call.agents_from(call.kind(given[0])?, 0)),
    method("agents_at", &["kind", AT], |call, given, at| {
        let (kind, pos) = (call.kind(given[0])?, call.world.program.geometry.space.locate(cell_of(at)));
        let agents = pos.map(|pos| call.world.agents_at(kind, pos)).unwrap_or_default();
        call.list(agents)
    }),
    method("spawn_agents", &["kind", "n"], |call, given, _| {
        call.spawn_agents(call.kind(given[0])?, given[1])
    }),
    method("spawn_at", &["kind", AT], |call, given, at| {
        let kind = call.kind(given[0])?;
        let is_free = call.world.program.kinds[kind].is_free;
        let (point, key) = (
            if is_free { call.wrap_point(at)? } else { centre_of(call.wrap(cell_of(at))?) },
            call.draws.key(),
        );
        Ok(Dynamic::from(Agent(Interpreter::new(&mut *call.world).spawn_with(
            kind,
            Some(point),
            &[],
            key,
        )?)))
    }),
    method("remove", &["agent"], |call, given, _| {
        call.world.remove(agent(given[0])?);
        Ok(Dynamic::UNIT)
    }),
    method("agents_near", &["kind", AT, "radius"], |call, given, at| {
        call.agents_near(call.kind(given[0])?, at, number(given[1])?)
    }),
    method("link", &["agent", "other"], |call, given, _| call.link(given, true)),
    method("unlink", &["agent", "other"], |call, given, _| call.link(given, false)),
    method("linked", &["agent"], |call, given, _| call.list(call.world.linked(agent(given[0])?).collect())),
    method("global", &["name"], |call, given, _| {
        let (places, of_type) = call.global(given[0])?;
        call.spend(places.len())?;
        Ok(call.forget_the_gone(variables::to_script(&call.world.layers.globals[places], of_type)))
    }),
    method("set_global", &["name", "value"], |call, given, _| {
        let (places, of_type) = call.global(given[0])?;
        let values = call.values_of(given[1], of_type)?;
        call.world.layers.globals[places].copy_from_slice(&values);
        Ok(Dynamic::UNIT)
    }),
    method("record", &["name", "value"], |call, given, _| call.record(&text(given[0])?, number(given[1])?)),
    method("random", &[], |call, _, _| Ok(call.draws.unit().into())),
    method("random_int", &["low", "high"], |call, given, _| {
        let (low, high) = (whole(given[0])?, whole(given[1])?);
        if low > high {
            return Err(error!("world-empty-range", low = low, high = high).into());
        }
        Ok((low + call.draws.below(high.abs_diff(low) + 1) as i64).into())
    }),
    method("chance", &["p"], |call, given, _| Ok((call.draws.unit() < number(given[0])?).into())),
    method("shuffled", &["list"], |call, given, _| {
        let mut list =
            given[0].clone().into_array().map_err(|_| values::mismatch(msg!("hooks-a-list"), given[0]))?;
        call.spend(list.len())?;
        call.draws.shuffle(&mut list);
        Ok(list.into())
    }),
    method("stop", &["reason"], |call, given, _| {
        call.world.layers.stopped = Some(Stop(given[0].to_string()));
        Ok(Dynamic::UNIT)
    }),
];

pub fn register(engine: &mut Engine) {
    engine.register_type_with_name::<World>("World");
    for (name, get) in PROPERTIES {
        engine.register_get(name, move |context: NativeCallContext, _: &mut World| {
            Call::with(|call| get(call, context.call_position()))
        });
    }
    engine
        .register_set("memory", |_: &mut World, value: Dynamic| Call::with(|call| call.write_memory(&value)));
    // Any number of arguments is accepted, so that a wrong one gets our message.
    for method in METHODS {
        let mut types = vec![TypeId::of::<World>()];
        while types.len() <= 1 + MOST_ARGUMENTS {
            engine.register_raw_fn(method.name, &types, |_, given| {
                Call::with(|call| method.apply(call, &given[1..]))
            });
            types.push(TypeId::of::<Dynamic>());
        }
    }
    // A state is its number, and also equals its name.
    for (sign, when_equal) in [("==", true), ("!=", false)] {
        let compare = move |state: i64, name: ImmutableString| {
            Call::with(|call| Ok((i64::from(call.names.state(&name.into())?) == state) == when_equal))
        };
        engine.register_fn(sign, compare).register_fn(sign, move |name, state| compare(state, name));
    }
}

impl Method {
    fn apply(&self, call: &mut Call, given: &[&mut Dynamic]) -> Reply {
        let axes = &["x", "y", "z"][..call.world.program.geometry.space.dimensions];
        let at = self.parameters.iter().position(|parameter| *parameter == AT);
        if given.len() != self.parameters.len() + at.map_or(0, |_| axes.len() - 1) {
            let spelled =
                self.parameters.iter().map(|&name| if name == AT { axes.join(", ") } else { name.into() });
            let usage = format!("world.{}({})", self.name, spelled.collect::<Vec<_>>().join(", "));
            return Err(error!("hooks-usage", usage = usage).into());
        }
        let mut others: Vec<&Dynamic> = given.iter().map(|argument| &**argument).collect();
        let mut point = [0.0; 3];
        let takes_fractions =
            self.parameters.contains(&"radius") || call.world.program.kinds.iter().any(|kind| kind.is_free);
        if let Some(at) = at {
            for (axis, coordinate) in others.drain(at..at + axes.len()).enumerate() {
                point[axis] = if takes_fractions { number(coordinate)? } else { whole(coordinate)? as f64 };
            }
        }
        (self.run)(call, &others, point)
    }
}

impl Call {
    /// The cell that `pos` stands for, across the edges of a torus.
    pub fn wrap(&self, pos: Pos) -> Result<Pos> {
        let space = self.world.program.geometry.space;
        space.locate(pos).ok_or_else(|| space.outside(pos))
    }

    /// The same for a point.
    pub fn wrap_point(&self, point: Point) -> Result<Point> {
        let geometry = &self.world.program.geometry;
        geometry.locate_point(point).ok_or_else(|| geometry.space.outside(cell_of(point)))
    }

    /// Its places among the values of the globals, and its type.
    fn global(&self, name: &Dynamic) -> Result<(Range<usize>, Type)> {
        let globals = &self.world.program.globals;
        let index = find(&text(name)?, globals.iter().map(|global| global.name.as_str()), || {
            msg!("hooks-sort-global")
        })?;
        Ok((globals[index].values(), globals[index].of_type))
    }

    fn link(&mut self, given: &[&Dynamic], joined: bool) -> Reply {
        self.world.link(agent(given[0])?, agent(given[1])?, joined)?;
        Ok(Dynamic::UNIT)
    }

    /// The agents within a straight line of `radius` from a point.
    fn agents_near(&mut self, kind: usize, centre: Point, radius: f64) -> Reply {
        let (world, geometry) = (&self.world, &self.world.program.geometry);
        let centre = geometry.locate_point(centre).unwrap_or(centre);
        let is_near = |slot| {
            let way = geometry.way(centre, world.point(AgentRef { kind, slot }));
            way.iter().map(|along| along * along).sum::<f64>().sqrt() <= radius
        };
        let mut slots = Vec::new();
        world.agents_in_box((kind, None), cell_of(centre), (radius + 1.0) as u64, is_near, &mut slots);
        self.list(slots.into_iter().map(|slot| AgentRef { kind, slot: slot as usize }).collect())
    }

    fn side(&self, axis: usize) -> Reply {
        let side = self.world.program.geometry.space.size[axis].ok_or_else(|| error!("hooks-no-size"))?;
        Ok(i64::from(side).into())
    }

    fn param(&self, name: &Dynamic) -> Result<usize> {
        find(&text(name)?, self.names.params.iter().map(|param| param.name.as_str()), || {
            msg!("hooks-sort-param")
        })
    }

    fn kind_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.world.program.kinds.iter().map(|kind| kind.name.as_str())
    }

    fn kind(&self, name: &Dynamic) -> Result<usize> {
        find(&text(name)?, self.kind_names(), || msg!("hooks-sort-kind"))
    }

    fn field(&self, name: &Dynamic) -> Result<usize> {
        let names = self.world.program.fields.iter().map(|field| field.name.as_str());
        find(&text(name)?, names, || msg!("hooks-sort-field"))
    }

    fn count(&mut self, what: &Dynamic) -> Reply {
        let herds = &self.world.layers.herds;
        let index = if what.is_string() {
            let names = self.kind_names().chain(self.names.state_names());
            find(&text(what)?, names, || msg!("hooks-sort-countable"))?
        } else {
            herds.len() + usize::from(self.names.state(what)?)
        };
        let Some(state) = index.checked_sub(herds.len()) else {
            return Ok((herds[index].count() as i64).into());
        };
        if state == 0 && self.world.program.geometry.space.window().is_none() {
            return Err(error!("hooks-count-background").into());
        }
        self.spend(100)?;
        Ok(self.world.grid.census()[state].to_i64().ok_or_else(|| error!("hooks-not-finite"))?.into())
    }

    fn list(&mut self, agents: Vec<AgentRef>) -> Reply {
        self.spend(agents.len())?;
        Ok(Dynamic::from_array(agents.into_iter().map(|agent| Dynamic::from(Agent(agent))).collect()))
    }

    /// The living agents of a kind, from one slot on.
    fn agents_from(&mut self, kind: usize, first: usize) -> Reply {
        let bodies = &self.world.layers.herds[kind].bodies;
        let slots = (first..bodies.len()).filter(|&slot| bodies[slot].is_alive());
        self.list(slots.map(|slot| AgentRef { kind, slot }).collect())
    }

    fn spawn_agents(&mut self, kind: usize, count: &Dynamic) -> Reply {
        let count = whole(count)?;
        let count = usize::try_from(count).map_err(|_| error!("world-agent-count", value = count))?;
        self.spend(count)?;
        self.reserve(count as u64 * 100)?;
        let (first, key) = (self.world.layers.herds[kind].bodies.len(), self.draws.key());
        Interpreter::new(&mut *self.world).scatter(kind, count, false, key)?;
        self.agents_from(kind, first)
    }

    fn record(&mut self, name: &str, value: f64) -> Reply {
        if !self.names.recorded.iter().any(|known| known == name) {
            return Err(error!("hooks-record-computed").into());
        }
        let records = &mut self.world.layers.records;
        match records.iter_mut().find(|(known, _)| known == name) {
            Some((_, last)) => *last = value,
            None => records.push((name.to_owned(), value)),
        }
        Ok(Dynamic::UNIT)
    }
}
