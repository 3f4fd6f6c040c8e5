//! Runs register code for a batch of agents. It must draw and do exactly what the tree's interpreter does.
//!
//! `FastLoop` runs the common instructions. At any other it returns, `assist` does that one with the plain interpreter,
//! and the loop goes on from there.

use super::batch::{BATCH, Batch, Coming, first_test, opens_with_a_move};
use super::batched_tail;
use super::code::{Code, Instruction, Operands};
use super::fast_loop::FastLoop;
use super::registers::{Progress, Registers};
use crate::agents::AgentRef;
use crate::diagnostic::Span;
use crate::error::RunError;
use crate::interpreter::machine::Interpreter;
use crate::ir::{Binary, Expr, Geometry};
use crate::random::Key;
use crate::state::WorldState;

/// One pass of one kind, under way.
pub struct Pass<'a> {
    pub(super) code: &'a Code,
    pub(super) geometry: &'a Geometry,
    kind: usize,
    key: Key,
    pub(super) registers: Registers,
    pub(super) batch: Batch,
}

impl Interpreter<'_, &mut WorldState> {
    /// Runs a pass of the agents in the first `slots` slots of a kind, in this `order`.
    pub(in crate::interpreter) fn run_code(
        &mut self,
        code: &Code,
        geometry: &Geometry,
        (kind, slots): (usize, usize),
        order: &[u32],
        key: Key,
    ) -> Result<(), RunError> {
        code.upkeep.iter().for_each(|&(property, amount)| {
            self.state.layers.herds[kind].add_to_living(slots, property, amount)
        });
        self.begin(Default::default(), key.draws());
        let mut pass =
            Pass { code, geometry, kind, key, registers: Registers([0.0; 256]), batch: Batch::BLANK };
        code.invariants.iter().for_each(|(register, expr)| pass.registers[*register] = self.value(expr));
        let is_large = self.state.layers.herds[kind].is_large();
        for (batch, number) in order.chunks(BATCH).zip(1..) {
            self.state.limits.interrupt.check()?;
            let coming = order.chunks(BATCH).nth(number).filter(|_| is_large);
            self.execute(&mut pass, batch, coming.unwrap_or_default())?;
        }
        Ok(())
    }

    /// Gives a turn to each agent in `slots` that is still alive. In a large herd, those `coming` next are fetched from memory
    /// meanwhile, a part at a time.
    fn execute(&mut self, pass: &mut Pass, slots: &[u32], coming: &[u32]) -> Result<(), RunError> {
        let (code, kind, strides, isa) =
            (pass.code, pass.kind, pass.geometry.strides(), self.state.grid.isa());
        let (is_large, coming) = (!coming.is_empty(), &mut Coming(coming));
        let mut was_followed = self.is_followed(kind);
        let in_turn = was_followed || self.state.layers.herds[kind].room() < BATCH;
        let (instructions, tail) =
            code.instructions.split_at(if in_turn { code.instructions.len() } else { code.tail });
        let (state, Pass { batch, registers, key, .. }) = (&mut *self.state, &mut *pass);
        isa.vectorise(
            #[inline(always)]
            || {
                let herd = &state.layers.herds[kind];
                batch.plan(
                    (slots, coming),
                    herd,
                    strides,
                    *key,
                    !was_followed && opens_with_a_move(instructions),
                );
                if code.ignores_own_kind && !was_followed {
                    batch.sift(state, kind, instructions, registers, coming);
                }
                if is_large {
                    batch.prefetch(state, code);
                }
            },
        );
        let (mut resumed, mut assisted) = (None, None);
        while pass.batch.waiting != 0 {
            let layers = &mut self.state.layers;
            coming.fetch_some(&layers.herds[kind]);
            let (herd, fields, next_id) =
                (&mut layers.herds[kind], &mut layers.fields[..], &mut layers.next_id);
            let quick =
                FastLoop { herd, fields, indexes: &self.state.indexes, next_id, is_followed: was_followed };
            let Some(mut turn) = quick.run(pass, instructions, resumed.take()) else { break };
            let stuck = pass.batch.waiting.trailing_zeros() as usize;
            if assisted.replace(stuck) != Some(stuck) {
                self.fuel = self.state.limits.operations;
            }
            if self.assist(pass, stuck, &mut turn) {
                resumed = Some(turn);
            } else {
                (pass.batch.ended, pass.batch.waiting) =
                    (pass.batch.ended | 1 << stuck, pass.batch.waiting ^ 1 << stuck);
            }
            self.end()?;
            if !was_followed && self.is_followed(kind) {
                was_followed = true;
                pass.batch.unplan_after(stuck, &self.state.layers.herds[kind], strides, pass.key);
            }
        }
        coming.fetch_some(&self.state.layers.herds[kind]);
        if !tail.is_empty() {
            let (herd, next_id) = (&mut self.state.layers.herds[kind], &mut self.state.layers.next_id);
            let Pass { batch, registers, .. } = pass;
            isa.vectorise(
                #[inline(always)]
                || {
                    // An `eat` draws even when there is nobody.
                    if matches!(first_test(instructions), Some(Instruction::Eat { .. })) {
                        batch.pass_a_draw(batch.sifted);
                    }
                    batched_tail::run(tail, code, registers, batch, herd, next_id, coming)
                },
            );
        }
        coming.fetch(BATCH, &self.state.layers.herds[kind]);
        Ok(())
    }

    fn is_followed(&self, kind: usize) -> bool {
        self.lives.is_some() || self.state.is_indexed(kind)
    }

    /// Does the one instruction that a turn is stuck at, and says whether the turn goes on.
    fn assist(&mut self, pass: &mut Pass, stuck: usize, turn: &mut Progress) -> bool {
        let (code, registers, batch) = (pass.code, &mut pass.registers, &mut pass.batch);
        if let Instruction::Perform { .. } = code.instructions[turn.next as usize] {
            batch.waiting |= batch.unsift_after(stuck);
        }
        let draws = &mut batch.draws[stuck];
        let (actor, span) = (
            AgentRef { kind: pass.kind, slot: batch.slots[stuck] as usize },
            &code.spans[turn.next as usize],
        );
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
