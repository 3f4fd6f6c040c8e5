//! Adds, moves and removes agents, keeping the cell index in step.

use super::{Life, Scene, Subject};
use crate::agents::{AgentRef, Body, Status};
use crate::diagnostic::Result;
use crate::limits::Halt;
use crate::random::Key;
use crate::space::Pos;

/// Guesses at a vacant cell before the vacant ones are listed.
const GUESSES: usize = 24;

#[inline]
fn narrow(pos: Pos) -> Result<[i32; 3]> {
    match [i32::try_from(pos.x), i32::try_from(pos.y), i32::try_from(pos.z)] {
        [Ok(x), Ok(y), Ok(z)] => Ok([x, y, z]),
        _ => Err(error!("world-agent-too-far", limit = i32::MAX)),
    }
}

impl Scene {
    /// Adds an agent on a cell of the world, with its initial properties drawn from `key`.
    pub fn spawn(&mut self, kind: usize, pos: Pos, key: Key) -> Result<AgentRef, Halt> {
        let agent = self.add_new(kind, pos)?;
        let outer = self.draws.clone();
        self.begin(self.subject_of(agent), key.draws());
        self.initialise(agent, &[]);
        self.draws = outer;
        self.end().map(|()| agent)
    }

    /// Adds `count` agents on cells drawn at random, each on a cell of its own if `vacant`.
    pub fn scatter(&mut self, kind: usize, count: usize, vacant: bool, key: Key) -> Result<(), Halt> {
        let area = self.program.geometry.space.start_box();
        self.layers.herds[kind].reserve(count, &self.limits)?;
        // Filled once guessing fails, which keeps a nearly full world linear.
        let mut listed: Option<Vec<Pos>> = None;
        for placed in 0..count {
            self.limits.interrupt.check()?;
            let mut draws = key.with(placed as u64).draws();
            let mut guesses = (0..GUESSES).map(|_| area.position(draws.below(area.volume() as u64) as usize));
            let guessed =
                if listed.is_none() { guesses.find(|&pos| !vacant || self.is_vacant(pos)) } else { None };
            let pos = match guessed {
                Some(pos) => pos,
                None => {
                    let free = listed
                        .get_or_insert_with(|| area.positions().filter(|&pos| self.is_vacant(pos)).collect());
                    if free.is_empty() {
                        let kind = &self.program.kinds[kind].name;
                        return Err(error!(
                            "world-no-vacant-cell",
                            count = count,
                            kind = kind,
                            room = placed
                        )
                        .into());
                    }
                    free.swap_remove(draws.below(free.len() as u64) as usize)
                }
            };
            self.spawn(kind, pos, draws.key())?;
        }
        Ok(())
    }

    /// The living agents of `kind` on a cell, in the order they joined the kind.
    pub fn agents_at(&mut self, kind: usize, pos: Pos) -> Vec<AgentRef> {
        let index = self.index(kind);
        let mut slots: Vec<_> = std::iter::successors(index.first(pos), |&slot| index.next(slot)).collect();
        slots.sort_unstable();
        slots.into_iter().map(|slot| AgentRef { kind, slot }).collect()
    }

    /// Removes an agent, unless it is gone already. It can still be read until the step ends.
    pub fn remove(&mut self, agent: AgentRef) {
        if self.body(agent).is_alive() {
            self.unlist(agent, Status::Dead);
        }
    }

    /// Puts an agent on a cell of the world.
    #[inline]
    pub fn relocate(&mut self, agent: AgentRef, to: Pos) -> Result<()> {
        let body = &mut self.layers.herds[agent.kind].bodies[agent.slot];
        let from = body.pos();
        body.at = narrow(to)?;
        let index = &mut self.indexes[agent.kind];
        if index.is_built() && body.is_alive() {
            index.remove(agent.slot, from);
            index.insert(agent.slot, to);
        }
        Ok(())
    }

    pub(super) fn is_vacant(&mut self, pos: Pos) -> bool {
        (0..self.indexes.len()).all(|kind| self.index(kind).count(pos) == 0)
    }

    #[inline]
    pub(super) fn add(&mut self, kind: usize, body: Body) -> Result<AgentRef> {
        let herd = &mut self.layers.herds[kind];
        herd.reserve(1, &self.limits)?;
        let slot = herd.push(body);
        self.indexes[kind].insert(slot, body.pos());
        Ok(AgentRef { kind, slot })
    }

    #[inline]
    pub(super) fn fresh_id(&mut self) -> u64 {
        self.layers.next_id += 1;
        self.layers.next_id
    }

    pub(super) fn add_new(&mut self, kind: usize, pos: Pos) -> Result<AgentRef> {
        let (at, heading) = (narrow(pos)?, self.program.geometry.first_heading());
        let id = self.fresh_id();
        self.add(kind, Body { id, at, heading, status: Status::Alive })
    }

    /// Gives each property its initial value, or the one in `kept` if there is one.
    pub(super) fn initialise(&mut self, agent: AgentRef, kept: &[Option<f64>]) {
        let (program, subject) = (self.program.clone(), self.subject_of(agent));
        // The newcomer is `my` in its own initial values.
        let outer: Subject = std::mem::replace(&mut self.named[0], subject);
        for (index, property) in program.kinds[agent.kind].properties.iter().enumerate() {
            let value = kept.get(index).copied().flatten();
            *self.property(subject, index) =
                value.unwrap_or_else(|| self.value_for(subject, &property.initial));
        }
        self.named[0] = outer;
    }

    /// Takes a living agent out of its herd, as a behaviour does.
    #[inline]
    pub(super) fn retire(&mut self, agent: AgentRef, status: Status) {
        self.unlist(agent, status);
        if status == Status::Dead {
            self.announce(Life::Died(agent));
        }
    }

    #[inline]
    fn unlist(&mut self, agent: AgentRef, status: Status) {
        let herd = &mut self.layers.herds[agent.kind];
        herd.retire(agent.slot, status);
        self.indexes[agent.kind].remove(agent.slot, herd.bodies[agent.slot].pos());
    }

    #[inline]
    pub(super) fn announce(&mut self, life: Life) {
        if let Some(lives) = &mut self.lives {
            lives.push(life);
        }
    }
}
