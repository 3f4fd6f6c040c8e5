//! The rule string of a rule, however it was spelled.

use super::family::{self, Configurational, Totalistic};
use super::{hensel, larger, map};
use crate::limits::Limits;
use crate::rule::{Counting, Definition, Function, Outcome};
use crate::space::{Pos, Shape, State, StateSet};

const LONGEST_NAME: usize = 100;
/// Far more than the tree of any rule string takes.
const COMPARISON_MEMORY: u64 = 64 << 20;

/// The string that Golly reads for `definition`, if there is one.
pub fn write(definition: &Definition) -> Option<String> {
    let neighbourhood = definition.neighbourhood;
    if let Function::Counting(counting) = &definition.function
        && neighbourhood.is_weighted()
    {
        return larger::write(&weighted(definition, counting)?);
    }
    if let Function::Counting(counting) = &definition.function
        && let Some(rule) = totalistic(definition, counting)
    {
        return write_totalistic(&rule);
    }
    (!matches!(definition.function, Function::History(_))
        && neighbourhood.is_close()
        && neighbourhood.dimensions < 3)
        .then(|| write_configurational(&configurational(definition)?))?
}

/// Reads the rule off its neighbourhoods of dead and live cells, then checks that it treats the others alike.
fn configurational(definition: &Definition) -> Option<Configurational> {
    let Definition { states, mut neighbourhood, .. } = *definition;
    let (evaluator, own) = (definition.evaluator(), neighbourhood.offsets());
    // `MAP` knows three shapes, and the square holds all the others.
    if !matches!(neighbourhood.shape, Shape::VonNeumann | Shape::Hex) {
        neighbourhood.shape = Shape::Moore;
    }
    let mut inputs = neighbourhood.offsets();
    let table = |centre: State| {
        let neighbours = |bits: usize| {
            (0..inputs.len())
                .filter(|&bit| own.contains(&inputs[bit]))
                .map(|bit| (bits >> bit & 1) as State)
                .collect::<Vec<_>>()
        };
        let outcomes = (0..1 << inputs.len()).map(|bits| evaluator.outcome(centre, &neighbours(bits)));
        outcomes.map(|outcome| thrives(&outcome, centre.into(), states)).collect::<Option<Vec<_>>>()
    };
    let rule = Configurational { neighbourhood, states, thrives: [table(0)?, table(1)?] };
    inputs.push(Pos::ORIGIN);
    let limits = Limits::with_memory(COMPARISON_MEMORY);
    let tree = |definition: &Definition| definition.to_tree(&inputs, &limits).ok();
    (states == 2 || tree(definition)? == tree(&rule.definition())?).then_some(rule)
}

/// `title` as a name that Golly takes for a rule, and that we do not take for a rule string.
pub fn name(title: &str) -> String {
    let title = title.trim_end_matches(".txt").trim_end_matches(".rule").replace(['\'', '’'], "");
    let is_kept = |character: char| character.is_alphanumeric() || "-_+".contains(character);
    let words: Vec<&str> =
        title.split(|character| !is_kept(character)).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(LONGEST_NAME).collect();
    if super::is_name(&name) && !super::is_spelled_out(&name) { name } else { format!("Rule-{name}") }
}

/// Whether a cell with this outcome is born or survives, if the outcome is one that a rule string can give.
fn thrives(outcome: &Outcome, centre: usize, states: usize) -> Option<bool> {
    let gives = |thrives| outcome.otherwise == family::next(centre, thrives, states);
    [false, true].into_iter().find(|&thrives| outcome.chances.is_empty() && gives(thrives))
}

fn totalistic(definition: &Definition, counting: &Counting) -> Option<Totalistic> {
    let (states, neighbours) = (definition.states, definition.neighbourhood.size());
    let mut tables = Vec::new();
    for (centre, case) in counting.cases.iter().enumerate() {
        let constant = case.outcomes.runs().len() == 1;
        let counted = if constant { &[] } else { &case.counted[..] };
        let mut others = (2..states).map(|state| state as State);
        if others.any(|other| counted.iter().any(|set| set.contains(other) != set.contains(0))) {
            return None;
        }
        let outcome = |alive: usize| {
            let count = |set: &StateSet| {
                alive * usize::from(set.contains(1)) + (neighbours - alive) * usize::from(set.contains(0))
            };
            &case.outcomes[counted.iter().rev().fold(0, |index, set| index * (neighbours + 1) + count(set))]
        };
        let counts = if constant && centre > 1 { 0..=0 } else { 0..=neighbours };
        tables.push(counts.map(|alive| thrives(outcome(alive), centre, states)).collect::<Option<Vec<_>>>()?);
    }
    tables.truncate(2);
    Some(Totalistic { neighbourhood: definition.neighbourhood, states, thrives: tables.try_into().ok()? })
}

/// The same for a rule with weights, whose counts are places in [`crate::space::Neighbourhood::counts`].
fn weighted(definition: &Definition, counting: &Counting) -> Option<Totalistic> {
    let Definition { states, neighbourhood, .. } = *definition;
    let counted =
        if neighbourhood.state_weights().is_empty() { StateSet::only(1) } else { StateSet::all(states) };
    let mut tables = Vec::new();
    for (centre, case) in counting.cases.iter().enumerate() {
        (centre > 1 || case.counted == [counted]).then_some(())?;
        let table = case.outcomes.iter().map(|outcome| thrives(outcome, centre, states));
        tables.push(table.collect::<Option<Vec<_>>>()?);
    }
    tables.truncate(2);
    Some(Totalistic { neighbourhood, states, thrives: tables.try_into().ok()? })
}

fn write_totalistic(rule: &Totalistic) -> Option<String> {
    let (neighbourhood, states) = (rule.neighbourhood, rule.states);
    match (neighbourhood.dimensions, neighbourhood.radius) {
        (1, 1) => {
            let thrives =
                rule.thrives.each_ref().map(|counts| [0, 1, 1, 2].map(|count| counts[count]).to_vec());
            write_configurational(&Configurational { neighbourhood, states, thrives })
        }
        (2, 1) => {
            let digits = |counts: &Vec<bool>| {
                (0..counts.len()).filter(|&count| counts[count]).map(|count| count.to_string()).collect()
            };
            let mark = match neighbourhood.shape {
                Shape::VonNeumann => "V",
                Shape::Hex => "H",
                Shape::Moore | Shape::Circle => "",
                _ => return larger::write(rule),
            };
            Some(join(rule.thrives.each_ref().map(digits), states) + mark)
        }
        (2, _) => larger::write(rule),
        (3, 1) => {
            let [birth, survival] = rule.thrives.each_ref().map(|counts| ranges(counts));
            let states = if states == 2 { String::new() } else { format!("/{states}") };
            let mark = match neighbourhood.shape {
                Shape::Moore => "",
                Shape::VonNeumann | Shape::Cross | Shape::Euclidean => "F",
                Shape::Corner => "C",
                Shape::Edge => "E",
                Shape::Hexahedral => "H",
                _ => return None,
            };
            Some(format!("3D{survival}/{birth}{states}{mark}"))
        }
        _ => None,
    }
}

fn write_configurational(rule: &Configurational) -> Option<String> {
    if rule.neighbourhood.dimensions == 1 {
        return (rule.states == 2).then(|| map::write(rule));
    }
    if let Some(totalistic) = rule.totalistic() {
        return write_totalistic(&totalistic);
    }
    Some(match rule.thrives.each_ref().map(|table| with_letters(table)) {
        [Some(birth), Some(survival)] => join([birth, survival], rule.states),
        _ if rule.states == 2 => map::write(rule),
        _ => format!("{}/{}", map::write(rule), rule.states),
    })
}

fn join([birth, survival]: [String; 2], states: usize) -> String {
    if states == 2 { format!("B{birth}/S{survival}") } else { format!("{survival}/{birth}/{states}") }
}

/// Counts as ranges, such as `4..7,9`.
fn ranges(counts: &[bool]) -> String {
    let listed: Vec<usize> = (0..counts.len()).filter(|&count| counts[count]).collect();
    let ranges = listed.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [low, _, .., high] => format!("{low}..{high}"),
        _ => run.iter().map(usize::to_string).collect::<Vec<_>>().join(","),
    });
    ranges.collect::<Vec<_>>().join(",")
}

/// The shortest Hensel spelling of a table over 8 neighbours, if turns and mirrors do not change it.
fn with_letters(table: &[bool]) -> Option<String> {
    let table: &[bool; 256] = table.try_into().ok()?;
    let mut text = String::new();
    for count in 0..=8 {
        let rings = || (0..=u8::MAX).filter(move |ring| ring.count_ones() == count);
        let has = |letter, thrives| {
            rings().any(|ring| table[usize::from(ring)] == thrives && hensel::letter(ring) == letter)
        };
        let [left_out, kept] = [false, true].map(|thrives| {
            hensel::letters(count).filter(|&letter| has(Some(letter), thrives)).collect::<String>()
        });
        if kept.chars().any(|letter| left_out.contains(letter)) {
            return None;
        }
        text += &match (kept.len(), left_out.len()) {
            (0, _) if !has(None, true) => String::new(),
            (_, 0) => count.to_string(),
            (listed, missing) if listed <= missing + 1 => format!("{count}{kept}"),
            _ => format!("{count}-{left_out}"),
        };
    }
    Some(text)
}
