//! Runs register code for a batch of agents. It must draw and do exactly what the tree's interpreter does.
//!
//! `FastLoop` runs the common instructions. At any other it returns, `assist` does that one with the plain interpreter,
//! and the loop goes on from there.

use prefetch_index::prefetch_index;

use super::batched_tail;
use super::code::{Code, Instruction, Operands};
use super::fast_loop::FastLoop;
use super::registers::{Progress, Registers, draw_direction};
use crate::agents::AgentRef;
use crate::diagnostic::Span;
use crate::error::RunError;
use crate::interpreter::machine::Interpreter;
use crate::ir::{Binary, Expr, Geometry};
use crate::random::{Draws, Key};
use crate::state::WorldState;

/// The most agents in a batch.
pub const BATCH: usize = 64;
/// A herd this small stays in the cache by itself.
pub const CACHED_AGENTS: usize = if cfg!(test) { 100 } else { 1 << 14 };

/// One pass of one kind, under way.
pub struct Pass<'a> {
    pub(super) code: &'a Code,
    pub(super) geometry: &'a Geometry,
    kind: usize,
    key: Key,
    pub(super) registers: Registers,
    pub(super) turns: [Progress; BATCH],
    /// Apart from the turns, so that vector instructions can draw for many.
    pub(super) draws: [Draws; BATCH],
    /// A bit for each turn that was not taken, or that ended early.
    pub(super) ended: u64,
}

impl Interpreter<'_, &mut WorldState> {
    /// Starts a pass of the agents in the first `slots` slots.
    pub(in crate::interpreter) fn pass<'a>(
        &mut self,
        code: &'a Code,
        geometry: &'a Geometry,
        kind: usize,
        slots: usize,
        key: Key,
    ) -> Pass<'a> {
        code.upkeep.iter().for_each(|&(property, amount)| {
            self.state.layers.herds[kind].add_to_living(slots, property, amount)
        });
        self.begin(Default::default(), key.draws());
        let mut registers = Registers([0.0; 256]);
        code.invariants.iter().for_each(|(register, expr)| registers[*register] = self.value(expr));
        Pass {
            code,
            geometry,
            kind,
            key,
            registers,
            turns: [Progress::BLANK; BATCH],
            draws: [Draws::UNKEYED; BATCH],
            ended: 0,
        }
    }

    /// Gives a turn to each agent of `batch` that is still alive. Those `coming` are next.
    pub(in crate::interpreter) fn execute(
        &mut self,
        pass: &mut Pass,
        batch: &[u32],
        coming: &[u32],
    ) -> Result<(), RunError> {
        let coming =
            if self.state.layers.herds[pass.kind].bodies.len() > CACHED_AGENTS { coming } else { &[] };
        let mut was_followed = self.is_followed(pass.kind);
        pass.ended = 0;
        self.plan(pass, batch, 0, was_followed);
        let in_turn = was_followed || self.state.layers.herds[pass.kind].room() < BATCH;
        let code = pass.code;
        let (instructions, tail) =
            code.instructions.split_at(if in_turn { code.instructions.len() } else { code.tail });
        let (mut current, mut assisted) = (0, None);
        while current < batch.len() {
            let layers = &mut self.state.layers;
            let (herd, fields, next_id) =
                (&mut layers.herds[pass.kind], &mut layers.fields[..], &mut layers.next_id);
            let quick = FastLoop {
                herd,
                fields,
                indexes: &self.state.indexes,
                next_id,
                is_followed: was_followed,
                coming,
            };
            let Some(stuck) = quick.run(pass, instructions, current..batch.len()) else { break };
            if assisted.replace(stuck) != Some(stuck) {
                self.fuel = self.state.limits.operations;
            }
            let goes_on = self.assist(pass, stuck);
            self.end()?;
            current = stuck + usize::from(!goes_on);
            pass.ended |= u64::from(!goes_on) << stuck;
            if !was_followed && self.is_followed(pass.kind) {
                was_followed = true;
                self.plan(pass, batch, stuck + 1, true);
            }
        }
        if !tail.is_empty() {
            let isa = self.state.grid.isa();
            let (herd, next_id) = (&mut self.state.layers.herds[pass.kind], &mut self.state.layers.next_id);
            let turns = (&pass.turns[..batch.len()], &mut pass.draws, pass.ended);
            isa.vectorise(
                #[inline(always)]
                || batched_tail::run(tail, code, &pass.registers, turns, herd, next_id),
            );
        }
        Ok(())
    }

    fn is_followed(&self, kind: usize) -> bool {
        self.lives.is_some() || self.state.is_indexed(kind)
    }

    /// Works out, from agent `first` on, what no other agent can change: each one's random numbers, and where an
    /// opening `move random` leads. In a large herd it also asks for what the turns will read, so that they do not
    /// each wait for memory.
    #[inline(never)]
    fn plan(&self, pass: &mut Pass, batch: &[u32], first: usize, is_followed: bool) {
        let (code, herds, geometry, key) = (pass.code, &self.state.layers.herds, pass.geometry, pass.key);
        let (turns, herd, strides) =
            (&mut pass.turns[first..batch.len()], &herds[pass.kind], geometry.strides());
        let (bodies, draws, mut ids, mut directions) =
            (&herd.bodies[..], &mut pass.draws[first..], [0; BATCH], [u32::MAX; BATCH]);
        for ((turn, id), &slot) in turns.iter_mut().zip(&mut ids).zip(&batch[first..]) {
            let body = &bodies[slot as usize];
            (turn.slot, *id) = (slot, body.id);
        }
        let moves = !is_followed && matches!(code.instructions[..], [Instruction::MoveRandom, ..]);
        self.state.grid.isa().vectorise(
            #[inline(always)]
            || {
                draws.iter_mut().zip(&ids).for_each(|(draws, &id)| *draws = key.with(id).draws());
                if moves {
                    directions
                        .iter_mut()
                        .zip(&*draws)
                        .for_each(|(direction, draws)| *direction = draw_direction(draws, strides));
                }
            },
        );
        let (offsets, size) = (&strides.offsets[..], strides.size);
        for ((turn, draws), &direction) in turns.iter_mut().zip(draws).zip(&directions) {
            let at = &bodies[turn.slot as usize].at;
            if turn.stride(at, offsets.get(direction as usize), size) {
                turn.next = 1;
                draws.bits();
            } else {
                (turn.next, turn.at, turn.cell) = (0, *at, geometry.cell(at.map(i64::from).into()));
            }
        }
        let mut fields = code.fields.iter().map(|&field| &self.state.layers.fields[field].values[..]);
        if let Some(first) = fields.next() {
            turns.iter().for_each(|turn| prefetch_index(first, turn.cell));
        }
        if herd.bodies.len() > CACHED_AGENTS {
            turns.iter().for_each(|turn| prefetch_index(&herd.values, turn.slot as usize * herd.stride));
            let cells = turns.iter().map(|turn| turn.cell);
            fields.for_each(|field| cells.clone().for_each(|cell| prefetch_index(field, cell)));
            for &prey in &code.prey {
                self.state.indexes[prey].built().inspect(|index| index.prefetch(cells.clone(), &herds[prey]));
            }
        }
    }

    /// Does the one instruction that a turn is stuck at, and says whether the turn goes on.
    fn assist(&mut self, pass: &mut Pass, stuck: usize) -> bool {
        let (code, turn, registers) = (pass.code, &mut pass.turns[stuck], &mut pass.registers);
        let draws = &mut pass.draws[stuck];
        let (actor, span) =
            (AgentRef { kind: pass.kind, slot: turn.slot as usize }, &code.spans[turn.next as usize]);
        if let Instruction::Eat { kind, expr, or_else } = code.instructions[turn.next as usize]
            && matches!(&code.exprs[usize::from(expr)], Expr::Query(query) if query.filter.is_none())
            && let Some(has_eaten) = self.eat_any(actor, kind.into(), draws.clone().key())
        {
            draws.key();
            turn.next = if has_eaten { turn.next + 1 } else { or_else.into() };
            return true;
        }
        self.act_as(self.subject_of(actor));
        self.draws = draws.clone();
        code.locals.iter().for_each(|&(register, local)| self.set_local(local, registers[register]));
        turn.next += 1;
        let mut goes_on = true;
        match code.instructions[turn.next as usize - 1] {
            Instruction::Add(operands) => self.calculate(Binary::Add, operands, registers, span),
            Instruction::Subtract(operands) => self.calculate(Binary::Subtract, operands, registers, span),
            Instruction::Binary(op, operands) => self.calculate(op, operands, registers, span),
            Instruction::Evaluate { to, expr } => registers[to] = self.value(&code.exprs[usize::from(expr)]),
            Instruction::Eat { expr, or_else, .. } => {
                if !self.holds(&code.exprs[usize::from(expr)]) {
                    turn.next = or_else.into();
                }
            }
            Instruction::MoveRandom => {
                let to = self.any_neighbour(&None, span);
                goes_on = self.go(to, span);
            }
            Instruction::Die => {
                self.kill(actor);
                goes_on = false;
            }
            Instruction::Split { action } | Instruction::Perform { action } => {
                goes_on = self.perform(std::slice::from_ref(&code.actions[usize::from(action)]));
                code.locals.iter().for_each(|&(register, local)| registers[register] = self.locals[local]);
            }
            quick => unreachable!("{quick:?} never needs the plain interpreter"),
        }
        (turn.at, turn.cell) = (self.body(actor).at, pass.geometry.cell(self.subject.pos));
        *draws = self.draws.clone();
        goes_on
    }

    /// An `eat` with no `where`, which needs no subject. `None` if the operations run out.
    #[inline(always)]
    fn eat_any(&mut self, actor: AgentRef, kind: usize, key: Key) -> Option<bool> {
        let (index, bodies) = (self.state.cell_index(kind), &self.state.layers.herds[kind].bodies);
        let pos = self.body(actor).pos();
        self.fuel = self.fuel.checked_sub(index.count(pos) as u64)?;
        let others = index.starting_at(index.first(pos)).filter(|&slot| AgentRef { kind, slot } != actor);
        let Some(slot) = others.min_by_key(|&slot| key.with(bodies[slot].id).ticket()) else {
            return Some(false);
        };
        self.kill(AgentRef { kind, slot });
        Some(true)
    }

    /// Arithmetic that has no finite answer: this words the error.
    fn calculate(
        &mut self,
        op: Binary,
        Operands { to, a, b }: Operands,
        registers: &mut Registers,
        span: &Span,
    ) {
        registers[to] = self.apply(op, registers[a], registers[b], span);
    }
}
