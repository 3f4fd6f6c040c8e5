//! Turns a graph into a loop, and decides which values are in registers. When all are taken, the value that is wanted
//! last gives up its own, which is the best choice for code with no branch (Belady, 1966).

use super::graph::{Graph, Node, Value};
use super::x86::{Assembler, Memory, Operand};

/// The most nodes of a loop that is likely to need few registers.
const SHORT_LOOP: usize = 64;

#[derive(Clone, Copy)]
enum Task {
    Compute(Value),
    Store(Value, Operand),
}

struct Allocator<'a> {
    graph: &'a Graph,
    code: &'a mut Assembler,
    /// Where each value is in memory, if it is.
    homes: Vec<Option<Memory>>,
    /// The tasks that have yet to read each value, the next one last.
    readers: Vec<Vec<usize>>,
    holders: Vec<Option<Value>>,
    /// The registers from this one up each keep a fixed or a carried value all through the loop.
    first_kept: usize,
    slots: usize,
}

/// The code of a loop that makes these `stores` and moves on by so many `vectors`, and the slots that it needs. `None` if it
/// would read before the start of an input, or too far after.
pub fn write_loop(
    graph: &Graph,
    streams: usize,
    stores: &[(Value, Memory)],
    vectors: i8,
) -> Option<(Vec<u8>, usize)> {
    let stores: Vec<_> = stores.iter().map(|&(value, to)| (value, Operand::Memory(to))).collect();
    let mut is_live = needed(graph, &stores);
    let mut code = Assembler::new(streams, graph.width);
    // The values that keep a register all through the loop, from the last register down.
    let (mut homes, mut carried, mut kept) = (vec![None; graph.size()], Vec::new(), Vec::new());
    for (number, node) in graph.nodes.iter().enumerate() {
        homes[number] = match *node {
            Node::Load { input, offset } => {
                (offset < 1 << 27).then_some(())?;
                Some(Memory::Stream(graph.outputs.len() + input, offset))
            }
            Node::Fetch(place) => Some(Memory::Listed(place)),
            Node::Spread(place) => Some(Memory::Spread(place)),
            Node::Fixed(number) => Some(Memory::Slot(number)),
            Node::Previous(value) if is_live[number] => {
                let slot = Memory::Slot(graph.fixed.len() + carried.len());
                if kept.len() < code.registers() / 4 {
                    kept.push(Value(number));
                    carried.push((value, Operand::Register(code.registers() - kept.len())));
                } else {
                    carried.push((value, Operand::Memory(slot)));
                }
                Some(slot)
            }
            Node::Previous(_) | Node::Single(..) | Node::Pair(..) | Node::Logic(..) => None,
        };
    }
    // The carried values are first computed for the vector before the first.
    let is_carried = needed(graph, &carried);
    let looks_back = |node: &Node| match *node {
        Node::Load { offset, .. } => offset < graph.lanes(),
        other => matches!(other, Node::Previous(_)),
    };
    if graph.nodes.iter().zip(&is_carried).any(|(node, &is_carried)| is_carried && looks_back(node)) {
        return None;
    }
    is_live.iter_mut().zip(&is_carried).for_each(|(is_live, is_carried)| *is_live |= is_carried);

    // A short loop has registers to spare, and then need not load its fixed values in each round.
    let fixed =
        (0..graph.size()).filter(|&number| is_live[number] && matches!(graph.nodes[number], Node::Fixed(_)));
    for number in fixed.take(if graph.size() <= SHORT_LOOP { code.registers() / 2 - kept.len() } else { 0 }) {
        kept.push(Value(number));
        code.copy(code.registers() - kept.len(), Operand::Memory(homes[number]?));
    }
    let first_kept = code.registers() - kept.len();
    let write = |code: &mut Assembler, wanted: &[bool], stores: &[(Value, Operand)]| {
        let computed = (0..graph.size()).filter(|&number| wanted[number] && homes[number].is_none());
        let stores = stores.iter().map(|&(value, to)| Task::Store(value, to));
        let tasks: Vec<_> = computed.map(|number| Task::Compute(Value(number))).chain(stores).collect();
        let readers = vec![Vec::new(); graph.size()];
        let holders =
            std::iter::repeat_n(None, first_kept).chain(kept.iter().rev().copied().map(Some)).collect();
        let slots = graph.fixed.len() + carried.len();
        Allocator { graph, code, homes: homes.clone(), readers, holders, first_kept, slots }.write(&tasks)
    };
    code.advance(-1);
    let first_slots = write(&mut code, &is_carried, &carried);
    code.advance(1);
    let top = code.place();
    let slots = write(&mut code, &is_live, &[&stores[..], &carried].concat());
    Some((code.repeat_from(top, vectors), slots.max(first_slots)))
}

/// Which nodes the `stores` depend on within one round.
fn needed(graph: &Graph, stores: &[(Value, Operand)]) -> Vec<bool> {
    let mut is_needed = vec![false; graph.size()];
    stores.iter().for_each(|(value, _)| is_needed[value.0] = true);
    for (number, node) in graph.nodes.iter().enumerate().rev() {
        if is_needed[number] {
            node.operands().for_each(|operand| is_needed[operand.0] = true);
        }
    }
    is_needed
}

impl Allocator<'_> {
    fn operands(&self, task: Task) -> Vec<Value> {
        match task {
            Task::Compute(value) => self.graph.nodes[value.0].operands().collect(),
            Task::Store(value, _) => vec![value],
        }
    }

    /// Gives the number of slots in use.
    fn write(mut self, tasks: &[Task]) -> usize {
        for (number, &task) in tasks.iter().enumerate().rev() {
            self.operands(task).into_iter().for_each(|operand| self.readers[operand.0].push(number));
        }
        for &task in tasks {
            // An operand is the next to be read, so fetching one never takes the register of another.
            let operands = self.operands(task);
            let node = if let Task::Compute(value) = task { Some(self.graph.nodes[value.0]) } else { None };
            if let (Task::Compute(value), Some(Node::Logic(table, inputs))) = (task, node) {
                self.logic(value, table, inputs);
                self.note_read(&operands);
                continue;
            }
            let (first, second) =
                (self.register_of(operands[0]), operands.get(1).map(|&second| self.operand(second)));
            self.note_read(&operands);
            match (task, node, second) {
                (Task::Store(_, Operand::Memory(to)), ..) => self.code.store(to, first),
                (Task::Store(_, Operand::Register(to)), ..) => self.code.copy(to, Operand::Register(first)),
                (Task::Compute(value), Some(Node::Pair(op, ..)), Some(second)) => {
                    let to = self.take_register(value);
                    self.code.pair(op, to, first, second);
                }
                (Task::Compute(value), Some(Node::Single(op, _)), _) => {
                    let to = self.take_register(value);
                    self.code.single(op, to, first);
                }
                _ => unreachable!("{node:?} is in memory from the start"),
            }
        }
        self.slots
    }

    /// The instruction overwrites its first input. That is made one with no later use, since a copy costs as much as a gate.
    fn logic(&mut self, value: Value, table: u8, mut inputs: [Value; 3]) {
        let spent = |input: Value| {
            let uses = inputs.iter().filter(|&&other| other == input).count();
            let register = self.holders[..self.first_kept].iter().position(|&held| held == Some(input));
            register.filter(|_| self.readers[input.0].len() == uses)
        };
        let overwritten = (0..3).find_map(|place| Some((place, spent(inputs[place])?)));
        // Failing that, one that has to be loaded anyway.
        let is_loaded = |&place: &usize| {
            !self.holders.contains(&Some(inputs[place])) && self.readers[inputs[place].0].len() == 1
        };
        let first = overwritten.map(|(place, _)| place).or((0..3).find(is_loaded)).unwrap_or(0);
        inputs.swap(0, first);
        let (b, c) = (self.register_of(inputs[1]), self.operand(inputs[2]));
        let to = overwritten.map(|(_, register)| register).unwrap_or_else(|| {
            let (a, to) = (self.operand(inputs[0]), self.take_register(value));
            self.code.copy(to, a);
            to
        });
        self.holders[to] = Some(value);
        self.code.logic(Node::swapped(table, first), to, b, c);
    }

    fn note_read(&mut self, operands: &[Value]) {
        operands.iter().for_each(|operand| _ = self.readers[operand.0].pop());
    }

    /// What is read for the last time need not be fetched first.
    fn operand(&mut self, value: Value) -> Operand {
        match self.homes[value.0] {
            Some(home)
                if self.readers[value.0].len() == 1
                    && !self.holders.contains(&Some(value))
                    && self.code.is_operand(home) =>
            {
                Operand::Memory(home)
            }
            _ => Operand::Register(self.register_of(value)),
        }
    }

    fn register_of(&mut self, value: Value) -> usize {
        self.holders.iter().position(|&held| held == Some(value)).unwrap_or_else(|| {
            let register = self.take_register(value);
            let home = self.homes[value.0].expect("a value that lost its register was stored");
            self.code.copy(register, Operand::Memory(home));
            register
        })
    }

    fn take_register(&mut self, value: Value) -> usize {
        let next_read = |held: Option<Value>| held.and_then(|held| self.readers[held.0].last().copied());
        let wait = |&register: &usize| next_read(self.holders[register]).unwrap_or(usize::MAX);
        let register = (0..self.first_kept).max_by_key(wait).unwrap_or(0);
        if let Some(old) = self.holders[register].replace(value)
            && !self.readers[old.0].is_empty()
            && self.homes[old.0].is_none()
        {
            let slot = Memory::Slot(self.slots);
            self.code.store(slot, register);
            (self.homes[old.0], self.slots) = (Some(slot), self.slots + 1);
        }
        register
    }
}
