//! Turns a `cells` block into a lookup table, by evaluating it on every neighbourhood it can tell apart.
//!
//! A block that only counts neighbours gets an entry for each state and each combination of counts; one
//! that names directions, for each combination of the cells it reads. If an entry depends on anything else
//! or has no value, or the table would be too large, there is none, and the block is interpreted.

use crate::ir::{self, CellLine, Expr, Neighbours, Question, States};
use crate::random::Coin;
use crate::rule::{Chance, Counting, CountingCase, Definition, Function, Lookup, Outcome};
use crate::space::{Neighbourhood, Pos, State, StateSet};

const MOST_ENTRIES: usize = 1 << 20;
/// Entries times the size of the block, which keeps compiling under a second or so.
const MOST_WORK: usize = 1 << 26;

/// What is known of one neighbourhood.
struct Case<'a> {
    params: &'a [f64],
    state_at: &'a dyn Fn(Pos) -> Option<State>,
    count: &'a dyn Fn(StateSet) -> Option<usize>,
}

/// The states that an expression counts among the neighbours, if it does just that.
fn counted(expr: &Expr) -> Option<&States> {
    let Expr::Query(query) = expr else { return None };
    match &query.question {
        Question::Neighbours(Neighbours::InStates(states)) if query.filter.is_none() => Some(states),
        _ => None,
    }
}

impl Case<'_> {
    fn value(&self, expr: &Expr) -> Option<f64> {
        let given = |leaf: &Expr| match leaf {
            Expr::Param(index) => Some(self.params[*index]),
            Expr::Cell(direction) => (self.state_at)(ir::offset(*direction)).map(f64::from),
            _ => Some((self.count)(self.states(counted(leaf)?)?)? as f64),
        };
        expr.known(&given).ok()
    }

    fn states(&self, states: &States) -> Option<StateSet> {
        states.resolve(|member| self.value(member).ok_or(())).ok()
    }

    fn outcome(&self, lines: &[CellLine]) -> Option<Outcome> {
        let centre = (self.state_at)(Pos::ORIGIN)?;
        let mut chances = Vec::new();
        for (line, number) in lines.iter().zip(0..) {
            let or_one = |expr: &Option<Expr>| expr.as_ref().map_or(Some(1.0), |expr| self.value(expr));
            if !self.states(&line.from)?.contains(centre) || or_one(&line.condition)? == 0.0 {
                continue;
            }
            let chance = or_one(&line.chance)?;
            if chance >= 1.0 {
                return Some(Outcome { chances, otherwise: self.value(&line.to)? as State });
            } else if chance > 0.0 {
                chances.push(Chance {
                    line: number,
                    coin: Coin::new(chance),
                    state: self.value(&line.to)? as State,
                });
            }
        }
        Some(Outcome { chances, otherwise: centre })
    }
}

/// The same function as `lines`, as a table.
pub fn definition(
    lines: &[CellLine],
    states: usize,
    neighbourhood: Neighbourhood,
    params: &[f64],
) -> Option<Definition> {
    let (mut size, mut counts, mut inputs) = (lines.len(), false, vec![Pos::ORIGIN]);
    for expr in lines.iter().flat_map(CellLine::expressions) {
        expr.walk(&mut |part| {
            size += 1;
            counts |= counted(part).is_some();
            if let Expr::Cell(direction) = part
                && !inputs.contains(&ir::offset(*direction))
            {
                inputs.push(ir::offset(*direction));
            }
        });
    }
    let block =
        Block { lines, states, neighbourhood, params, room: MOST_ENTRIES.min(MOST_WORK / size.max(1)) };
    let counting = if inputs.len() == 1 { block.counting() } else { None };
    let function =
        counting.map(Function::Counting).or_else(|| block.lookup(inputs, counts).map(Function::Lookup))?;
    Some(Definition { states, neighbourhood, function })
}

/// The first line that may change a cell in state 0 whose neighbours are all in state 0.
pub fn filling_line<'a>(
    lines: &'a [CellLine],
    neighbourhood: Neighbourhood,
    params: &[f64],
) -> Option<&'a CellLine> {
    let size = neighbourhood.full_count();
    let empty =
        Case { params, state_at: &|_| Some(0), count: &|set| Some(if set.contains(0) { size } else { 0 }) };
    for line in lines.iter().filter(|line| empty.states(&line.from).is_none_or(|from| from.contains(0))) {
        let gates = [&line.condition, &line.chance]
            .map(|gate| gate.as_ref().map_or(Some(1.0), |gate| empty.value(gate)));
        if gates.iter().flatten().any(|&gate| gate <= 0.0) {
            continue;
        }
        if empty.value(&line.to) != Some(0.0) {
            return Some(line);
        }
        if gates.iter().all(|gate| gate.is_some_and(|gate| gate >= 1.0)) && line.from.fixed.contains(0) {
            break;
        }
    }
    None
}

struct Block<'a> {
    lines: &'a [CellLine],
    states: usize,
    neighbourhood: Neighbourhood,
    params: &'a [f64],
    /// The most entries to make.
    room: usize,
}

/// The digits of `number` in `base`, lowest first.
fn digits(mut number: usize, base: usize, count: usize) -> Vec<usize> {
    let digit = |_| {
        let digit = number % base;
        number /= base;
        digit
    };
    (0..count).map(digit).collect()
}

impl Block<'_> {
    fn counting(&self) -> Option<Counting> {
        let (size, mut room) = (self.neighbourhood.full_count(), self.room);
        let mut case_for = |centre: State| {
            let (classes, rest) = self.classes(centre)?;
            let entries = (size + 1).checked_pow(classes.len() as u32)?;
            room = room.checked_sub(entries)?;
            let outcome = |entry: usize| {
                let counts = digits(entry, size + 1, classes.len());
                let Some(others) = size.checked_sub(counts.iter().sum()) else { return Some(centre.into()) };
                let count = |set: StateSet| {
                    let all = classes.iter().chain([&rest]).zip(counts.iter().chain([&others]));
                    Some(all.filter(|(class, _)| !class.and(set).is_empty()).map(|(_, count)| count).sum())
                };
                Case { params: self.params, state_at: &|_| Some(centre), count: &count }.outcome(self.lines)
            };
            Some(CountingCase {
                outcomes: (0..entries).map(outcome).collect::<Option<_>>()?,
                counted: classes,
            })
        };
        let cases = (0..self.states).map(|centre| case_for(centre as State));
        Some(Counting { cases: cases.collect::<Option<_>>()? })
    }

    /// Splits the states into the classes that the lines for `centre` count apart. The class of state 0
    /// is given separately, since its count follows from the others.
    fn classes(&self, centre: State) -> Option<(Vec<StateSet>, StateSet)> {
        let case = Case { params: self.params, state_at: &|_| Some(centre), count: &|_| None };
        let mut classes = vec![StateSet::all(self.states)];
        let mut sets = Vec::new();
        for line in self.lines {
            if case.states(&line.from)?.contains(centre) {
                line.expressions().for_each(|expr| expr.walk(&mut |part| sets.extend(counted(part))));
            }
        }
        for set in sets {
            let set = case.states(set)?;
            let halves = classes.iter().flat_map(|class| [class.and(set), class.without(set)]);
            classes = halves.filter(|class| !class.is_empty()).collect();
        }
        let rest = classes.remove(classes.iter().position(|class| class.contains(0))?);
        Some((classes, rest))
    }

    fn lookup(&self, mut inputs: Vec<Pos>, counts: bool) -> Option<Lookup> {
        let reachable = inputs[1..].iter().all(|&input| self.neighbourhood.contains(input));
        if !reachable || !self.neighbourhood.is_close() {
            return None;
        }
        if counts {
            inputs = [Pos::ORIGIN].into_iter().chain(self.neighbourhood.offsets()).collect();
        }
        let entries = self.states.checked_pow(inputs.len() as u32).filter(|&entries| entries <= self.room)?;
        let outcome = |entry: usize| {
            let cells = digits(entry, self.states, inputs.len());
            let state_at = |pos| Some(cells[inputs.iter().position(|&input| input == pos)?] as State);
            let count = |set: StateSet| {
                Some(cells[1..].iter().filter(|&&state| set.contains(state as State)).count())
            };
            Case { params: self.params, state_at: &state_at, count: &count }.outcome(self.lines)
        };
        Some(Lookup { outcomes: (0..entries).map(outcome).collect::<Option<_>>()?, inputs })
    }
}
