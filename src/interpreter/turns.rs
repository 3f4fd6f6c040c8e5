//! The phase of a kind of agent, or of several: each agent has its turn, in an order that is drawn.

use std::sync::{Arc, OnceLock};

use super::fast::{Code, Native};
use super::machine::Interpreter;
use super::phases::{SHUFFLE, Scratch};
use crate::agents::AgentRef;
use crate::error::RunError;
use crate::ir::{Action, Effects, Kind, Program};
use crate::random::Key;
use crate::state::WorldState;

/// An agent is fetched from memory this many turns before its own.
const AHEAD: usize = 6;

/// What is worked out once about a kind's behaviour.
pub(super) struct Lowered {
    passes: Vec<Ways>,
    effects: Arc<Effects>,
}

/// How a pass can be run. With neither, its tree is interpreted.
struct Ways {
    registers: Option<Code>,
    /// Written when first needed.
    native: OnceLock<Option<Native>>,
}

fn lower(program: &Program) -> Vec<Lowered> {
    let lower = |(number, kind): (usize, &Kind)| {
        let mut effects = Effects::default();
        kind.passes.iter().for_each(|pass| effects.add_actions(pass));
        let codes = kind.passes.iter().map(|pass| Code::new(pass, number, kind.properties.len()));
        let passes = codes.map(|code| Ways { registers: code, native: OnceLock::new() });
        Lowered { passes: passes.collect(), effects: effects.into() }
    };
    program.kinds.iter().enumerate().map(lower).collect()
}

impl Interpreter<'_, &mut WorldState> {
    /// Lets the agents of several kinds act in one order. `slots` has, for each kind of the world, how many may.
    pub fn run_kinds(
        &mut self,
        kinds: &[usize],
        slots: &[usize],
        key: Key,
        scratch: &Scratch,
    ) -> Result<(), RunError> {
        let program = self.program.clone();
        let lowered = scratch.behaviours.get_or_init(|| lower(&program));
        let agents = kinds.iter().flat_map(|&kind| (0..slots[kind]).map(move |slot| AgentRef { kind, slot }));
        let mut order: Vec<_> = agents.filter(|&agent| self.body(agent).is_alive()).collect();
        key.with(SHUFFLE).draws().shuffle(&mut order);
        for pass in 0..kinds.iter().map(|&kind| program.kinds[kind].passes.len()).max().unwrap_or(0) {
            for agent in &order {
                let Some(actions) = program.kinds[agent.kind].passes.get(pass) else { continue };
                let native = self.native(&lowered[agent.kind].passes[pass], actions, agent.kind);
                self.take_turns(actions, native, agent.kind, &[agent.slot as u32], key.with(pass as u64))?;
            }
        }
        Ok(())
    }

    /// Lets the agents in the first `slots` slots of a kind act.
    pub fn run_kind(
        &mut self,
        kind: usize,
        slots: usize,
        key: Key,
        scratch: &mut Scratch,
    ) -> Result<(), RunError> {
        let Scratch { behaviours, order, cell_plans, .. } = scratch;
        order.clear();
        let herd = &self.state.layers.herds[kind];
        order.extend(0..slots as u32);
        if herd.count() < herd.bodies.len() {
            order.retain(|&slot| herd.bodies[slot as usize].is_alive());
        }
        self.shuffle(order, key);
        let lowered = &behaviours.get_or_init(|| lower(&self.program))[kind];
        self.wishes.phase = Some((kind, lowered.effects.clone()));
        std::mem::swap(&mut self.cell_plans, cell_plans);
        let done = self.run_passes(kind, &lowered.passes, (slots, order), key);
        std::mem::swap(&mut self.cell_plans, cell_plans);
        self.state.tallies.iter_mut().for_each(|tally| tally.is_current = false);
        done
    }

    fn run_passes(
        &mut self,
        kind: usize,
        ways: &[Ways],
        (slots, order): (usize, &[u32]),
        key: Key,
    ) -> Result<(), RunError> {
        let program = self.program.clone();
        for (pass, (actions, ways)) in
            program.kinds[kind].passes.iter().zip(ways).enumerate().filter(|_| !order.is_empty())
        {
            let key = key.with(pass as u64);
            let (code, native) =
                (ways.registers.as_ref().filter(|_| !self.wants_tree()), || self.native(ways, actions, kind));
            match code.filter(|code| !code.is_mostly_arithmetic || native().is_none()) {
                Some(code) => self.run_code(code, &program.geometry, (kind, slots), order, key)?,
                None => self.take_turns(actions, native(), kind, order, key)?,
            }
        }
        Ok(())
    }

    /// The tree is the plain interpreter: it checks the other ways, and takes the notes for `why`.
    fn wants_tree(&self) -> bool {
        self.trace.is_some() || self.is_plain()
    }

    fn native<'w>(&self, ways: &'w Ways, actions: &[Action], kind: usize) -> Option<&'w Native> {
        let write = || Native::new(actions, self.state.layers.herds[kind].is_free, self.state.grid.isa());
        if self.wants_tree() { None } else { ways.native.get_or_init(write).as_ref() }
    }

    fn take_turns(
        &mut self,
        actions: &[Action],
        native: Option<&Native>,
        kind: usize,
        order: &[u32],
        key: Key,
    ) -> Result<(), RunError> {
        let is_large = self.state.layers.herds[kind].is_large();
        for (turn, &slot) in order.iter().enumerate() {
            let agent = AgentRef { kind, slot: slot as usize };
            self.state.limits.interrupt.check()?;
            // The turns are in no order, so each would otherwise start by waiting for memory.
            if let Some(&later) = order.get(turn + AHEAD) {
                self.state.layers.herds[kind].prefetch(later as usize);
                if is_large {
                    self.state.indexes[kind].built().inspect(|index| index.prefetch_links(later as usize));
                    self.coming = Some(AgentRef { kind, slot: order[turn + 1] as usize });
                }
            }
            let body = self.body(agent);
            if body.is_alive() {
                self.begin(self.subject_of(agent), key.with(body.id).draws());
                match native {
                    Some(native) => native.run(self, agent),
                    None => _ = self.perform(actions),
                }
                self.end()?;
            }
        }
        Ok(())
    }
}
