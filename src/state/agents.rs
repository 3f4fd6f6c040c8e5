//! Finds, adds, moves and removes agents, keeping the cell indexes in step.

use super::WorldState;
use super::vacancies::Vacancies;
use crate::agents::{AgentRef, Body, CellIndex, Status};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::plane::{self, Point};
use crate::space::Pos;

#[inline(always)]
fn narrow(pos: Pos) -> Result<[i32; 3]> {
    match [i32::try_from(pos.x), i32::try_from(pos.y), i32::try_from(pos.z)] {
        [Ok(x), Ok(y), Ok(z)] => Ok([x, y, z]),
        _ => Err(too_far()),
    }
}

#[cold]
fn too_far() -> Diagnostic {
    error!("world-agent-too-far", limit = i32::MAX)
}

impl WorldState {
    #[inline]
    pub fn body(&self, agent: AgentRef) -> &Body {
        &self.layers.herds[agent.kind].bodies[agent.slot]
    }

    /// Where exactly an agent stands: unless it is free, in the centre of its cell.
    #[inline(always)]
    pub fn point(&self, agent: AgentRef) -> Point {
        match self.layers.herds[agent.kind].stances.get(agent.slot) {
            Some(stance) => [stance.point[0], stance.point[1], 0.0],
            None => plane::centre_of(self.body(agent).pos()),
        }
    }

    /// An agent's heading, in degrees clockwise from north.
    #[inline(always)]
    pub fn heading(&self, agent: AgentRef) -> f64 {
        match self.layers.herds[agent.kind].stances.get(agent.slot) {
            Some(stance) => stance.heading,
            None => self.program.geometry.angle_of(self.body(agent).heading),
        }
    }

    /// Points an agent at `angle`, or if it is not free in the nearest direction that its grid has.
    #[inline(always)]
    pub fn set_heading(&mut self, agent: AgentRef, angle: f64) {
        let herd = &mut self.layers.herds[agent.kind];
        match herd.stances.get_mut(agent.slot) {
            Some(stance) => stance.heading = plane::normal_angle(angle),
            None => herd.bodies[agent.slot].heading = self.program.geometry.nearest_direction(angle),
        }
    }

    /// The index of a kind, built if need be.
    #[inline]
    pub fn cell_index(&self, kind: usize) -> &CellIndex {
        self.indexes[kind]
            .get_or_build(|index| index.build(&self.layers.herds[kind], self.program.geometry.window))
    }

    /// The living agents of `kind` on a cell, in the order they joined the kind.
    pub fn agents_at(&self, kind: usize, pos: Pos) -> Vec<AgentRef> {
        let index = self.cell_index(kind);
        let mut slots: Vec<_> = index.starting_at(index.first(pos)).collect();
        slots.sort_unstable();
        slots.into_iter().map(|slot| AgentRef { kind, slot }).collect()
    }

    #[inline]
    pub fn is_vacant(&self, pos: Pos) -> bool {
        (0..self.indexes.len()).all(|kind| self.cell_index(kind).count(pos) == 0)
    }

    /// Keeps a list of the vacant cells from now on, if the world is crowded and there is room. Says whether it does.
    pub fn list_vacancies(&mut self) -> bool {
        let agents: usize = self.layers.herds.iter().map(|herd| herd.count()).sum();
        let is_worth_it = |cells: usize| {
            let fits = || {
                self.limits
                    .reserve(cells as u128 * Vacancies::BYTES as u128, || msg!("common-the-world"))
                    .is_ok()
            };
            cells / 2 <= agents && cells < u32::MAX as usize && fits()
        };
        if self.vacancies.is_none()
            && let Some(world) = self.program.geometry.window.filter(|world| is_worth_it(world.volume()))
        {
            (0..self.indexes.len()).for_each(|kind| _ = self.cell_index(kind));
            self.vacancies = Some(Vacancies::new(world, |pos| self.is_vacant(pos)));
        }
        self.vacancies.is_some()
    }

    /// The vacant cells in no meaningful order, once [listed](Self::list_vacancies).
    pub fn vacancies(&self) -> &[Pos] {
        self.vacancies.as_ref().map_or(&[], Vacancies::cells)
    }

    /// To call when an agent has come to a cell or left it.
    #[inline(always)]
    fn review_vacancy(&mut self, pos: Pos) {
        let is_vacant = self.vacancies.is_some() && self.is_vacant(pos);
        if let Some(vacancies) = &mut self.vacancies {
            vacancies.set(pos, is_vacant);
        }
    }

    /// Adds an agent whose properties are all 0.
    #[inline]
    pub fn add(&mut self, kind: usize, body: Body) -> Result<AgentRef> {
        let herd = &mut self.layers.herds[kind];
        herd.reserve(1, &self.limits)?;
        let slot = herd.push(body);
        self.follow(AgentRef { kind, slot }, None, Some(body.pos()));
        if let Some(index) = self.indexes[kind].built_mut() {
            index.insert(slot, body.pos());
            index.fit(&self.layers.herds[kind], self.program.geometry.window);
            self.review_vacancy(body.pos());
        }
        Ok(AgentRef { kind, slot })
    }

    /// The same for a new agent, with a fresh id and the first heading.
    pub fn add_new(&mut self, kind: usize, pos: Pos) -> Result<AgentRef> {
        let (at, heading) = (narrow(pos)?, self.program.geometry.first_heading());
        let id = self.fresh_id();
        self.add(kind, Body { id, at, heading, status: Status::Alive })
    }

    #[inline]
    pub fn fresh_id(&mut self) -> u64 {
        self.layers.next_id += 1;
        self.layers.next_id
    }

    /// Puts an agent at a point of the world, or if it is not free on the cell that holds the point.
    #[inline(always)]
    pub fn place(&mut self, agent: AgentRef, to: Point) -> Result<()> {
        self.move_body(agent, narrow(plane::cell_of(to))?, [to[0] + 0.0, to[1] + 0.0]);
        Ok(())
    }

    /// Puts an agent in the centre of a cell of the world.
    #[inline(always)]
    pub fn relocate(&mut self, agent: AgentRef, to: Pos) -> Result<()> {
        self.move_body(agent, narrow(to)?, [to.x as f64, to.y as f64]);
        Ok(())
    }

    #[inline(always)]
    fn move_body(&mut self, agent: AgentRef, at: [i32; 3], point: [f64; 2]) {
        let herd = &mut self.layers.herds[agent.kind];
        let body = &mut herd.bodies[agent.slot];
        let from = body.pos();
        body.at = at;
        if let Some(stance) = herd.stances.get_mut(agent.slot) {
            stance.point = point;
        }
        self.stirrings += 1;
        if body.is_alive() && self.is_indexed(agent.kind) {
            self.follow_move(agent, from);
        }
    }

    #[inline(never)]
    fn follow_move(&mut self, agent: AgentRef, from: Pos) {
        let to = self.body(agent).pos();
        self.follow(agent, Some(from), Some(to));
        if let Some(index) = self.indexes[agent.kind].built_mut() {
            index.relocate(agent.slot, from, to);
            self.review_vacancy(from);
            self.review_vacancy(to);
        }
    }

    /// Removes an agent, unless it is gone already. It can still be read until the step ends.
    pub fn remove(&mut self, agent: AgentRef) {
        if self.body(agent).is_alive() {
            self.retire(agent, Status::Dead);
        }
    }

    /// Takes a living agent out of its herd.
    #[inline]
    pub fn retire(&mut self, agent: AgentRef, status: Status) {
        let herd = &mut self.layers.herds[agent.kind];
        herd.retire(agent.slot, status);
        let pos = herd.bodies[agent.slot].pos();
        self.follow(agent, Some(pos), None);
        if let Some(index) = self.indexes[agent.kind].built_mut() {
            index.remove(agent.slot, pos);
            self.review_vacancy(pos);
        }
    }

    /// Drops the agents that are gone. Every [`AgentRef`] is then stale.
    pub fn tidy(&mut self) {
        self.renumber_ties();
        for (kind, herd) in self.layers.herds.iter_mut().enumerate() {
            if herd.tidy() {
                self.indexes[kind].forget();
                self.finders[kind].take();
                self.tallies.retain(|tally| tally.kind != kind);
                self.vacancies = None;
            }
        }
        self.tallies.retain_mut(|tally| std::mem::take(&mut tally.was_used));
    }
}
