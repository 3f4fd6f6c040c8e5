use super::samples::{MOORE, Sampler, life, lowered, row};
use super::*;
use crate::random::Key;
use crate::space::{StateSet, Symmetry};

const VON_NEUMANN: Neighbourhood = Neighbourhood { shape: Shape::VonNeumann, ..MOORE };

fn sampler(seed: u64) -> Sampler {
    Sampler { draws: Key::new(seed).draws(), chances: false, still: false }
}

fn only(state: State) -> Term {
    Term::States(StateSet::only(state))
}

fn table(
    states: usize,
    neighbourhood: Neighbourhood,
    symmetry: Symmetry,
    variables: Vec<Variable>,
    rows: Vec<Row>,
) -> Definition {
    Definition { states, neighbourhood, function: Function::Rows(Rows { symmetry, variables, rows }) }
}

/// The inputs in the order of Golly's trees, which ask for the centre last.
fn centre_last(neighbourhood: Neighbourhood) -> Vec<Pos> {
    neighbourhood.offsets().into_iter().rev().chain([Pos::ORIGIN]).collect()
}

#[test]
fn life_lowers_to_one_table_however_it_is_spelled() {
    let any = Term::States(StateSet::all(2));
    let with =
        |centre, alive: usize| [centre].into_iter().chain((0..8).map(|i| only((i < alive).into()))).collect();
    let rows = vec![row(with(any, 3), only(1)), row(with(only(1), 2), only(1)), row(vec![any; 9], only(0))];
    let next =
        |bits: u32| State::from((bits & 255).count_ones() == 3 || (bits >> 8 == 1 && bits.count_ones() == 3));
    let lookup =
        Lookup { inputs: centre_last(MOORE), outcomes: (0..512).map(|bits| next(bits).into()).collect() };
    let tree = life().to_tree(&centre_last(MOORE), &Limits::default()).unwrap();
    let expected = lowered(life()).table().counts.clone();
    assert!(expected.is_some());
    for function in [
        table(2, MOORE, Symmetry::Permute, vec![], rows).function,
        Function::Lookup(lookup),
        Function::Tree(tree.clone()),
    ] {
        let spelled = Definition { function, ..life() };
        assert_eq!(spelled.to_tree(&tree.inputs, &Limits::default()).unwrap(), tree);
        assert_eq!(lowered(spelled).table().counts, expected);
    }
    // Golly's manual gives Life's tree 32 nodes.
    assert_eq!(tree.children.len(), 2 * 32);
}

#[test]
fn a_tree_in_any_order_agrees_with_its_definition() {
    for seed in 0..150 {
        let mut sampler = sampler(seed);
        let definition = sampler.any(1 + usize::from(seed % 4 != 0), 1);
        let mut spelled = definition.clone();
        for _ in 0..2 {
            let mut inputs = centre_last(definition.neighbourhood);
            sampler.draws.shuffle(&mut inputs);
            let tree = spelled.to_tree(&inputs, &Limits::default()).unwrap();
            assert_eq!(tree, definition.to_tree(&inputs, &Limits::default()).unwrap(), "seed {seed}");
            spelled.function = Function::Tree(tree);
        }
        let (expected, actual) = (definition.evaluator(), spelled.evaluator());
        for _ in 0..200 {
            let cells: Vec<State> = (0..=definition.neighbourhood.size())
                .map(|_| sampler.below(definition.states) as State)
                .collect();
            assert_eq!(
                actual.outcome(cells[0], &cells[1..]),
                expected.outcome(cells[0], &cells[1..]),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_row_that_matches_twice_takes_its_variables_in_the_order_listed() {
    let any = Term::States(StateSet::all(4));
    for symmetry in [Symmetry::Turns { turns: 4, reflect: false }, Symmetry::Permute] {
        for (values, expected) in [(vec![2, 3], 2), (vec![3, 2], 3)] {
            let rows = vec![row(vec![only(0), Term::Variable(0), any, any, any], Term::Variable(0))];
            let rule = table(4, VON_NEUMANN, symmetry, vec![Variable { name: "a".into(), values }], rows);
            let found = rule.matching_row(0, &[0, 2, 0, 3]).unwrap();
            assert_eq!((found.state, &found.bindings[..]), (expected, &[(0, expected)][..]));
            assert_eq!([0, 2, 0, 3][found.arrangement[0]], expected);
            assert_eq!(rule.matching_row(0, &[0, 1, 0, 0]), None);
        }
    }
}

#[test]
fn the_alphabetically_first_variable_varies_fastest() {
    let [b, a] = [Term::Variable(0), Term::Variable(1)];
    let variables = ["b", "a"].map(|name| Variable { name: name.into(), values: vec![1, 2] }).to_vec();
    let rule = table(3, VON_NEUMANN, Symmetry::Permute, variables, vec![row(vec![only(0), a, a, b, b], a)]);
    // The values run (a, b) = (1, 1), (2, 1), (1, 2), (2, 2), and the second is the first to match.
    assert_eq!(rule.outcome(0, &[1, 2, 1, 2]), 2.into());
}

#[test]
fn a_table_too_intricate_for_a_tree_still_lowers() {
    let variables =
        ["a", "b", "c", "d"].map(|name| Variable { name: name.into(), values: (0..=255).collect() });
    let inputs = [only(0)].into_iter().chain((0..8).map(|i| Term::Variable(i % 4))).collect();
    let rule = table(256, MOORE, Symmetry::NONE, variables.to_vec(), vec![row(inputs, Term::Variable(3))]);
    let limits = Limits::with_memory(4 << 20);
    assert_eq!(
        rule.to_tree(&centre_last(MOORE), &limits).unwrap_err().message().key(),
        "engine-tree-too-big"
    );
    assert_eq!(Rule::new(rule, &limits).unwrap().table().tree, None);
}

#[test]
fn backgrounds_are_classified() {
    let background =
        |born: &[usize], survives: &[usize]| lowered(samples::life_like(born, survives, MOORE)).background();
    assert_eq!(background(&[3], &[2, 3]), Background::Still);
    assert_eq!(background(&[0, 3], &[2, 3]), Background::Flips);
    assert_eq!(background(&[0, 3], &[8]), Background::Alive);
    let any = Term::States(StateSet::all(3));
    let fills = table(3, VON_NEUMANN, Symmetry::NONE, vec![], vec![row(vec![any; 5], only(2))]);
    assert_eq!(lowered(fills).background(), Background::Untrackable);
}
