//! Writes the actions of fields as a graph of vector operations, if they are only arithmetic on fields and their neighbours.
//!
//! Both branches of an `if` are computed for every cell. A result with no value counts only in a branch that the cell
//! takes, and makes the cell's last output NaN.

use rustc_hash::FxHashMap;

use super::columns::same_everywhere;
use super::fields::Update;
use crate::interpreter::machine::Onlooker;
use crate::ir::{Action, ActionKind, Binary, Expr, Neighbours, Question, Target, Unary};
use crate::kernel::generated::{Graph, MOST_OPERATIONS, Pair, Single, Value};
use crate::space::Edges;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    /// The values that a lone update starts from.
    Start,
    Field(usize),
    /// A field, at the offset of this number in the neighbourhood.
    Neighbour {
        field: usize,
        offset: usize,
    },
    /// How many of the neighbours are inside the world.
    Inside,
}

/// It has an output for each update. Its parameters are the ends of each update's range, and then the `uniforms`.
pub struct FormulaGraph {
    pub graph: Graph,
    pub inputs: Vec<Input>,
    pub uniforms: Vec<Expr>,
}

impl FormulaGraph {
    pub fn new(updates: &[Update], plain: &Onlooker) -> Option<Self> {
        let mut graph = Graph::new(plain.state.grid.isa())?;
        let (sound, (inputs, uniforms, locals)) = (graph.constant(0), Default::default());
        let (updates, all) = (updates.len(), updates);
        let mut writer = Writer {
            plain,
            graph,
            inputs,
            uniforms,
            updates,
            update: 0,
            locals,
            faults: sound,
            taken: None,
            spent: 0,
        };
        for (number, update) in all.iter().enumerate() {
            // Only a lone update starts from anything but its field.
            let start = if updates == 1 { Input::Start } else { Input::Field(update.field) };
            writer.locals = FxHashMap::from_iter([(0, writer.load(start))]);
            (writer.update, writer.spent) = (number, 0);
            writer.perform(update.actions)?;
            let mut result = writer.locals[&0];
            if number + 1 == updates {
                let sign = writer.number(-0.0);
                let faults = writer.graph.pair(Pair::Outside, sign, writer.faults);
                result = writer.graph.pair(Pair::Or, result, faults);
            }
            writer.graph.output(result);
        }
        Some(Self { graph: writer.graph, inputs: writer.inputs, uniforms: writer.uniforms })
    }
}

struct Writer<'p, 'a> {
    plain: &'p Onlooker<'a>,
    graph: Graph,
    inputs: Vec<Input>,
    uniforms: Vec<Expr>,
    /// How many updates there are, and the one being written.
    updates: usize,
    update: usize,
    locals: FxHashMap<usize, Value>,
    /// NaN for the cells that have met an error, and else 0 of either sign.
    faults: Value,
    /// The cells that take the branch being written, unless all do.
    taken: Option<Value>,
    /// The most operations that a cell can be charged.
    spent: u64,
}

impl Writer<'_, '_> {
    fn perform(&mut self, actions: &[Action]) -> Option<()> {
        for action in actions {
            match &action.kind {
                ActionKind::Assign {
                    target: target @ (Target::Local(_) | Target::NextValue(_)),
                    operator,
                    value,
                } => {
                    let local = if let Target::Local(local) = target { *local } else { 0 };
                    let mut value = match operator {
                        None => self.checked(value)?,
                        Some(op) => {
                            self.binary(*op, &Expr::Local(local), value).map(|value| self.check(value))?
                        }
                    };
                    if let Target::NextValue(_) = target {
                        let [low, high] = [0, 1].map(|end| self.graph.parameter(2 * self.update + end));
                        value = self.graph.pair(Pair::Max, low, value);
                        value = self.graph.pair(Pair::Min, high, value);
                    }
                    if let Some((taken, &old)) = self.taken.zip(self.locals.get(&local)) {
                        value = self.graph.select(taken, value, old);
                    }
                    self.locals.insert(local, value);
                }
                ActionKind::If { condition, then, otherwise } => {
                    self.branches(condition, |writer, holds| {
                        writer.perform(if holds { then } else { otherwise })
                    })?;
                }
                ActionKind::Defined(body) => self.perform(body)?,
                _ => return None,
            }
        }
        Some(())
    }

    /// Writes both branches, and gives the cells for which the condition holds, with what each branch gave.
    fn branches<T>(
        &mut self,
        condition: &Expr,
        write: impl Fn(&mut Self, bool) -> Option<T>,
    ) -> Option<(Value, T, T)> {
        let (condition, zero, all) = (self.checked(condition)?, self.number(0.0), self.graph.constant(!0));
        let (holds, outer) = (self.graph.pair(Pair::Unequal, condition, zero), self.taken);
        self.taken = Some(self.graph.pair(Pair::And, holds, outer.unwrap_or(all)));
        let then = write(self, true)?;
        self.taken = Some(self.graph.pair(Pair::Outside, holds, outer.unwrap_or(all)));
        let otherwise = write(self, false)?;
        self.taken = outer;
        Some((holds, then, otherwise))
    }

    fn number(&mut self, number: f64) -> Value {
        self.graph.constant(number.to_bits())
    }

    /// Notes a fault where `value` is not finite.
    fn check(&mut self, value: Value) -> Value {
        // A product, since a formula keeps the processor's adders busier than its multipliers.
        let zero = self.number(0.0);
        let fault = self.graph.pair(Pair::Multiply, value, zero);
        let fault = self.taken.map_or(fault, |taken| self.graph.pair(Pair::And, taken, fault));
        self.faults = self.graph.pair(Pair::Or, self.faults, fault);
        value
    }

    /// For a use that could turn what is not finite into something that is. A sum or a product cannot.
    fn checked(&mut self, expr: &Expr) -> Option<Value> {
        let value = self.value(expr)?;
        let is_computed = matches!(expr, Expr::Unary(_) | Expr::Binary(_) | Expr::If(_) | Expr::Query(_));
        Some(if is_computed { self.check(value) } else { value })
    }

    fn value(&mut self, expr: &Expr) -> Option<Value> {
        (self.graph.size() <= MOST_OPERATIONS).then_some(())?;
        Some(match expr {
            Expr::Const(number) => self.number(*number),
            Expr::Local(local) => *self.locals.get(local)?,
            Expr::Field(field) => self.load(Input::Field(*field)),
            Expr::Unary(operation) => self.unary(operation.op, &operation.operands[0])?,
            Expr::Binary(operation) => {
                self.binary(operation.op, &operation.operands[0], &operation.operands[1])?
            }
            Expr::If(parts) => {
                let branch = |writer: &mut Self, holds| writer.value(&parts[if holds { 1 } else { 2 }]);
                let (holds, then, otherwise) = self.branches(&parts[0], branch)?;
                self.graph.select(holds, then, otherwise)
            }
            Expr::Between(parts) => {
                let (value, low, high) =
                    (self.checked(&parts[0])?, self.checked(&parts[1])?, self.checked(&parts[2])?);
                let (above, below) =
                    (self.truth(Pair::AtMost, low, value), self.truth(Pair::AtMost, value, high));
                self.graph.pair(Pair::And, above, below)
            }
            Expr::Query(query) if query.filter.is_none() => self.answer(&query.question)?,
            _ => {
                same_everywhere(self.plain, expr)?;
                self.uniforms.push(expr.clone());
                self.graph.parameter(2 * self.updates + self.uniforms.len() - 1)
            }
        })
    }

    fn load(&mut self, input: Input) -> Value {
        let number = self.inputs.iter().position(|&known| known == input).unwrap_or(self.inputs.len());
        self.inputs.extend((number == self.inputs.len()).then_some(input));
        self.graph.load(number, 0)
    }

    fn truth(&mut self, comparison: Pair, a: Value, b: Value) -> Value {
        let (holds, one) = (self.graph.pair(comparison, a, b), self.number(1.0));
        self.graph.pair(Pair::And, holds, one)
    }

    fn unary(&mut self, op: Unary, operand: &Expr) -> Option<Value> {
        let a = if op == Unary::Not { self.checked(operand)? } else { self.value(operand)? };
        let (zero, sign) = (self.number(0.0), self.number(-0.0));
        Some(match op {
            Unary::Negate => self.graph.pair(Pair::Subtract, zero, a),
            Unary::Not => self.truth(Pair::Equal, a, zero),
            Unary::Abs => self.graph.pair(Pair::Outside, sign, a),
            Unary::Sqrt => self.graph.single(Single::Sqrt, a),
            Unary::Floor => self.graph.single(Single::Floor, a),
            Unary::Ceil => self.graph.single(Single::Ceil, a),
            _ => return None,
        })
    }

    fn binary(&mut self, op: Binary, left: &Expr, right: &Expr) -> Option<Value> {
        use Binary::{Add, Divide, Multiply, Power, Subtract};
        let a = if matches!(op, Add | Subtract | Multiply | Divide | Power) {
            self.value(left)
        } else {
            self.checked(left)
        }?;
        let b =
            if matches!(op, Add | Subtract | Multiply) { self.value(right) } else { self.checked(right) }?;
        Some(match op {
            Add => self.graph.pair(Pair::Add, a, b),
            Subtract => self.graph.pair(Pair::Subtract, a, b),
            Multiply => self.graph.pair(Pair::Multiply, a, b),
            Divide => self.graph.pair(Pair::Divide, a, b),
            Power if matches!(right, Expr::Const(2.0)) => self.graph.pair(Pair::Multiply, a, a),
            Power | Binary::Mod => return None,
            Binary::Min => self.graph.pair(Pair::Min, b, a),
            Binary::Max => self.graph.pair(Pair::Max, b, a),
            Binary::Equal => self.truth(Pair::Equal, a, b),
            Binary::NotEqual => self.truth(Pair::Unequal, a, b),
            Binary::Less => self.truth(Pair::Less, a, b),
            Binary::LessOrEqual => self.truth(Pair::AtMost, a, b),
            Binary::Greater => self.truth(Pair::Less, b, a),
            Binary::GreaterOrEqual => self.truth(Pair::AtMost, b, a),
        })
    }

    fn answer(&mut self, question: &Question) -> Option<Value> {
        let geometry = &self.plain.program.geometry;
        match question {
            Question::Neighbours(Neighbours::Sum(field)) => self.add_neighbours(*field),
            Question::Neighbours(Neighbours::Mean(field)) => {
                let (sum, size) = (self.add_neighbours(*field)?, geometry.offsets().len().max(1));
                let (op, by) = match geometry.space.edges {
                    // This gives the same bits as a division, and sooner.
                    Edges::Torus if size.is_power_of_two() => {
                        (Pair::Multiply, self.number(1.0 / size as f64))
                    }
                    Edges::Torus => (Pair::Divide, self.number(size as f64)),
                    _ => {
                        let (inside, one) = (self.load(Input::Inside), self.number(1.0));
                        (Pair::Divide, self.graph.pair(Pair::Max, inside, one))
                    }
                };
                Some(self.graph.pair(op, sum, by))
            }
            Question::Defined { arguments, body } if arguments.iter().all(|argument| argument.width == 1) => {
                for argument in arguments {
                    let value = self.checked(&argument.value)?;
                    self.locals.insert(argument.local, value);
                }
                self.value(body)
            }
            _ => None,
        }
    }

    /// The sum of a field around the cell.
    fn add_neighbours(&mut self, field: usize) -> Option<Value> {
        let geometry = &self.plain.program.geometry;
        let size = geometry.neighbourhood.size();
        self.spent += size as u64;
        if geometry.is_weighted || size > MOST_OPERATIONS || self.spent > self.plain.state.limits.operations {
            return None;
        }
        let (offsets, zero) = (geometry.border()?.neighbours.len(), self.number(0.0));
        Some((0..offsets).fold(zero, |sum, offset| {
            let term = self.load(Input::Neighbour { field, offset });
            self.graph.pair(Pair::Add, sum, term)
        }))
    }
}
