//! Runs register code for a batch of agents. It must draw and do exactly what the tree's interpreter does.

use std::hint::black_box;

use super::code::{Code, Instruction, Operands, Register};
use super::geometry::Geometry;
use super::{Deed, Life, Scene};
use crate::agents::{AgentRef, Body, Status};
use crate::expr::Binary;
use crate::limits::Halt;
use crate::random::{Draws, Key};

/// The most agents in a batch.
pub const BATCH: usize = 64;

/// The start of one agent's turn.
struct Plan {
    draws: Draws,
    stride: Option<Stride>,
}

/// A `move random` that crosses no edge of a bounded world.
struct Stride {
    to: [i32; 3],
    cell: usize,
    /// As they are after it.
    draws: Draws,
}

impl Stride {
    #[inline(always)]
    fn new(geometry: &Geometry, body: &Body, mut draws: Draws) -> Option<Self> {
        let (window, offsets) = (geometry.window.as_ref()?, geometry.offsets());
        let to = body.pos() + offsets[draws.below(offsets.len() as u64) as usize];
        Some(Self { cell: window.index(to)?, to: [to.x as i32, to.y as i32, to.z as i32], draws })
    }
}

pub struct Registers([f64; 256]);

impl std::ops::Index<Register> for Registers {
    type Output = f64;

    #[inline(always)]
    fn index(&self, register: Register) -> &f64 {
        &self.0[usize::from(register)]
    }
}

impl std::ops::IndexMut<Register> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut f64 {
        &mut self.0[usize::from(register)]
    }
}

/// Copies a few numbers. A loop beats a call to `memcpy`, and most kinds have one property.
#[inline(always)]
fn copy_few(to: &mut [f64], from: &[f64]) {
    match (to, from) {
        ([to, ..], [from]) | ([to], [from, ..]) => *to = *from,
        (to, from) => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}

impl Scene {
    /// The registers at the start of a pass.
    pub(super) fn registers(&mut self, code: &Code) -> Registers {
        self.begin(Default::default(), Key::default().draws());
        let mut registers = Registers([0.0; 256]);
        code.invariants.iter().for_each(|(register, expr)| registers[*register] = self.value(expr));
        registers
    }

    /// Gives a turn to each agent of `batch` that is still alive.
    #[inline(never)]
    pub(super) fn execute(
        &mut self,
        (code, geometry): (&Code, &Geometry),
        registers: &mut Registers,
        kind: usize,
        batch: &[u32],
        key: Key,
    ) -> Result<(), Halt> {
        let strides_first = matches!(code.instructions[0], Instruction::MoveRandom);
        let mut plans = [const { Plan { draws: Draws::UNKEYED, stride: None } }; BATCH];
        self.plan(&mut plans, geometry, strides_first, kind, batch, key);
        for (plan, &slot) in plans.iter().zip(batch) {
            let actor = AgentRef { kind, slot: slot as usize };
            if !self.body(actor).is_alive() {
                continue;
            }
            (self.draws, self.fuel) = (plan.draws.clone(), self.limits.operations);
            let cell = self.load(registers, geometry, actor);
            let start = plan.stride.as_ref().and_then(|stride| self.stride(actor, stride));
            self.take_turn(code, geometry, registers, actor, start.map_or((0, cell), |cell| (1, cell)));
            self.end()?;
        }
        Ok(())
    }

    /// Works out what no other agent can change: each one's random numbers, and where an opening `move random`
    /// leads. Then it reads what the turns will. In a turn each of these would wait for the one before, often
    /// for memory, and start again after every mispredicted branch. Here the processor overlaps them all.
    #[inline(never)]
    fn plan(
        &self,
        plans: &mut [Plan],
        geometry: &Geometry,
        strides_first: bool,
        kind: usize,
        batch: &[u32],
        key: Key,
    ) {
        let herd = &self.layers.herds[kind];
        if herd.stride > 0 {
            black_box(
                batch.iter().fold(0, |any, &slot| any | herd.values[slot as usize * herd.stride].to_bits()),
            );
        }
        black_box(batch.iter().fold(0, |any, &slot| {
            any | herd.bodies[slot as usize].id | herd.bodies[slot as usize].status as u64
        }));
        let mut cells = [0; BATCH];
        for ((plan, cell), &slot) in plans.iter_mut().zip(&mut cells).zip(batch) {
            let body = &herd.bodies[slot as usize];
            plan.draws = key.with(body.id).draws();
            plan.stride = if strides_first { Stride::new(geometry, body, plan.draws.clone()) } else { None };
            *cell = plan.stride.as_ref().map_or_else(|| geometry.cell(body.pos()), |stride| stride.cell);
        }
        let cells = &cells[..batch.len()];
        for field in &self.layers.fields {
            black_box(cells.iter().fold(0, |any, &cell| any | field.values[cell].to_bits()));
        }
        for index in self.indexes.iter().filter(|index| index.is_built()) {
            black_box(cells.iter().filter(|&&cell| index.is_known_empty(cell)).count());
        }
    }

    /// Reads the actor's properties into the registers, and gives its cell.
    #[inline(always)]
    fn load(&self, registers: &mut Registers, geometry: &Geometry, actor: AgentRef) -> usize {
        let herd = &self.layers.herds[actor.kind];
        copy_few(&mut registers.0, herd.properties(actor.slot));
        geometry.cell(herd.bodies[actor.slot].pos())
    }

    #[inline(always)]
    fn store(&mut self, registers: &Registers, actor: AgentRef) {
        copy_few(self.layers.herds[actor.kind].properties_mut(actor.slot), &registers.0);
    }

    /// Brings the scene up to date, for the tree's interpreter to take over.
    #[inline(never)]
    fn hand_over(&mut self, registers: &Registers, actor: AgentRef) {
        self.store(registers, actor);
        self.subject = self.subject_of(actor);
        self.named[0] = self.subject;
    }

    /// Runs from instruction `next`, with the actor on `cell`.
    #[inline(always)]
    fn take_turn(
        &mut self,
        code: &Code,
        geometry: &Geometry,
        registers: &mut Registers,
        actor: AgentRef,
        (mut next, mut cell): (usize, usize),
    ) {
        let instructions = &code.instructions[..];
        macro_rules! arithmetic {
            ($op:expr, $operands:expr) => {{
                let Operands { to, a, b } = $operands;
                let result = $op.apply(registers[a], registers[b]);
                if !result.is_finite() {
                    self.hand_over(registers, actor);
                    self.fail($op.fault(registers[a], registers[b]).at(&code.spans[next - 1]));
                    return;
                }
                registers[to] = result;
            }};
        }
        // A real branch, not a conditional move: the processor then runs ahead on its guess.
        macro_rules! go_on_if {
            ($holds:expr, $or_else:expr) => {
                if !$holds {
                    next = black_box(usize::from($or_else));
                }
            };
        }
        loop {
            next += 1;
            match instructions[next - 1] {
                Instruction::Copy { to, from } => registers[to] = registers[from],
                Instruction::Add(operands) => arithmetic!(Binary::Add, operands),
                Instruction::Subtract(operands) => arithmetic!(Binary::Subtract, operands),
                Instruction::Binary(op, operands) => arithmetic!(op, operands),
                Instruction::ReadField { to, field } => {
                    registers[to] = self.layers.fields[usize::from(field)].values[cell]
                }
                Instruction::WriteField { field, from } => {
                    self.layers.fields[usize::from(field)].set(cell, registers[from])
                }
                Instruction::ReadLocal { to, local } => registers[to] = self.locals[usize::from(local)],
                Instruction::WriteLocal { local, from } => self.set_local(local.into(), registers[from]),
                Instruction::Less { a, b, wanted, or_else } => {
                    go_on_if!((registers[a] < registers[b]) == wanted, or_else)
                }
                Instruction::Equal { a, b, wanted, or_else } => {
                    go_on_if!((registers[a] == registers[b]) == wanted, or_else)
                }
                Instruction::Chance { chance, wanted, or_else } => {
                    go_on_if!((self.draws.unit() < registers[chance]) == wanted, or_else)
                }
                Instruction::Jump(to) => next = to.into(),
                Instruction::MoveRandom => {
                    let stride = Stride::new(geometry, self.body(actor), self.draws.clone());
                    if let Some(arrival) = stride.and_then(|stride| self.stride(actor, &stride)) {
                        cell = arrival;
                    } else {
                        self.hand_over(registers, actor);
                        let to = self.any_neighbour(&None, &code.spans[next - 1]);
                        self.go(to, &code.spans[next - 1]);
                        cell = geometry.cell(self.subject.pos);
                    }
                }
                Instruction::Eat { kind, expr, wanted, or_else } => {
                    let ate = if self.indexes[usize::from(kind)].is_known_empty(cell) {
                        self.draws.key();
                        false
                    } else {
                        self.hand_over(registers, actor);
                        self.holds(&code.exprs[usize::from(expr)])
                    };
                    go_on_if!(ate == wanted, or_else);
                }
                Instruction::Split { action } => {
                    let action = &code.actions[usize::from(action)];
                    let Deed::Split(halved) = &action.deed else { continue };
                    halved.iter().for_each(|&property| registers[property as Register] /= 2.0);
                    let herd = &mut self.layers.herds[actor.kind];
                    if herd.is_full() || self.indexes[actor.kind].is_built() {
                        self.hand_over(registers, actor);
                        let child = self.split(&[]);
                        self.welcome(child, &action.span);
                    } else {
                        self.layers.next_id += 1;
                        let slot = herd.push_copy(actor.slot, self.layers.next_id, &registers.0);
                        self.announce(Life::Born(AgentRef { slot, ..actor }));
                    }
                }
                Instruction::Evaluate { to, expr } => {
                    self.hand_over(registers, actor);
                    registers[to] = self.value(&code.exprs[usize::from(expr)]);
                }
                Instruction::Perform { action } => {
                    self.hand_over(registers, actor);
                    if !self.perform(std::slice::from_ref(&code.actions[usize::from(action)])) {
                        return;
                    }
                    cell = self.load(registers, geometry, actor);
                }
                Instruction::Die => {
                    self.store(registers, actor);
                    return self.retire(actor, Status::Dead);
                }
                Instruction::End => return self.store(registers, actor),
            }
        }
    }

    /// Takes a stride and gives the cell reached, unless an index would have to follow.
    #[inline(always)]
    fn stride(&mut self, actor: AgentRef, stride: &Stride) -> Option<usize> {
        if self.indexes[actor.kind].is_built() {
            return None;
        }
        self.layers.herds[actor.kind].bodies[actor.slot].at = stride.to;
        self.draws = stride.draws.clone();
        Some(stride.cell)
    }
}
