use super::*;
use crate::rule::samples::{MOORE, Sampler, life, lowered};
use crate::rule::{Counting, CountingCase, Definition, Function};
use crate::space::{Neighbourhood, Shape, StateSet};

fn kernel(definition: Definition, isa: Isa) -> Kernel {
    let rule = lowered(definition);
    Kernel::new(&rule, rule.table(), isa)
}

#[test]
fn life_as_a_tree_runs_on_the_circuit_of_life_by_counts() {
    let inputs: Vec<Pos> = MOORE.offsets().into_iter().chain([Pos::ORIGIN]).collect();
    let function = Function::Tree(life().to_tree(&inputs, &Limits::default()).unwrap());
    let methods = [life(), Definition { function, ..life() }].map(|rule| kernel(rule, Isa::all()[0]).method);
    assert!(matches!(methods, [Method::Circuit(counts), Method::Circuit(tree)] if counts == tree));
}

/// Looks up cells in rows of 10, and compares them with the definition.
fn check_lookups(definition: &Definition, from: &[State]) {
    let (rule, mut to) = (lowered(definition.clone()), vec![0; from.len() - 22]);
    for isa in Isa::all() {
        let method = Method::Lookup(Lookup::new(&rule, rule.table()));
        let kernel = Kernel { method, ..Kernel::new(&rule, rule.table(), isa) };
        kernel.step_bytes(from, 10, &mut to, &mut Scratch::default());
        for (index, &state) in (11..).zip(&to) {
            let offsets = definition.neighbourhood.offsets();
            let around: Vec<State> =
                offsets.iter().map(|at| from[(index + at.y * 10 + at.x) as usize]).collect();
            assert_eq!(definition.outcome(from[index as usize], &around), state.into());
        }
    }
}

#[test]
fn stepping_bytes_agrees_with_the_definition() {
    let mut sampler = Sampler { draws: Key::new(5).draws(), chances: false, still: false };
    for _ in 0..4 {
        let from: Vec<State> = (0..128 + 22).map(|_| sampler.below(7) as State).collect();
        check_lookups(&sampler.rows(7, MOORE), &from);
    }
}

/// Only odd states are counted, and an even one that sees none stays, unless it is `fading`. Odd cells grow more common along the
/// row, so that some words have nothing to look up, some have a list, and some are looked up whole.
#[test]
fn cells_among_calm_states_agree_with_the_definition() {
    let mut sampler = Sampler { draws: Key::new(6).draws(), chances: false, still: true };
    let cross = Neighbourhood { shape: Shape::VonNeumann, ..MOORE };
    for (states, neighbourhood, fading) in
        [(7, MOORE, 0), (12, MOORE, 0), (12, MOORE, 6), (8, cross, 2), (26, cross, 0)]
    {
        let odd: StateSet = (1..states as State).step_by(2).collect();
        let case = |own: usize| {
            let alone = if own == fading { 0 } else { own };
            let others = (0..neighbourhood.size()).map(|_| sampler.below(states));
            let outcomes = [alone].into_iter().chain(others).map(|state| (state as State).into()).collect();
            CountingCase { counted: vec![odd], outcomes }
        };
        let function = Function::Counting(Counting { cases: (0..states).map(case).collect() });
        let cell = |index: usize| match sampler.below(20_000) < index {
            true => 1 + 2 * sampler.below(states / 2) as State,
            false => 2 * sampler.below(states / 2) as State * State::from(sampler.below(9) == 0),
        };
        let from: Vec<State> = (0..64 * 80 + 22).map(cell).collect();
        check_lookups(&Definition { states, neighbourhood, function }, &from);
    }
}

/// Each few rows hold empty cells and three other states, so that every small set of parents, labels and boundaries comes up.
#[test]
fn the_circuit_and_the_tree_of_history_and_super_agree_with_the_definition() {
    const ROWS: i64 = 3000;
    let (mut sampler, limits) =
        (Sampler { draws: Key::new(9).draws(), chances: false, still: true }, Limits::default());
    let [hex, cross] = [Shape::Hex, Shape::VonNeumann].map(|shape| Neighbourhood { shape, ..MOORE });
    let bases = [life(), sampler.lookup(2, MOORE), sampler.lookup(2, hex), sampler.counting(2, cross)];
    for (base, states) in bases.into_iter().flat_map(|base| [(base.clone(), 7), (base, 26)]) {
        let neighbourhood = base.neighbourhood;
        let definition = Definition { states, neighbourhood, function: Function::History(Box::new(base)) };
        let offsets = neighbourhood.offsets();
        let tree = definition.to_tree(&[&[Pos::ORIGIN], &offsets[..]].concat(), &limits).unwrap();
        let as_tree = Definition { states, neighbourhood, function: Function::Tree(tree) };
        let layout = Layout::new([64, ROWS as usize, 1], [1, 1, 0], planes_for(states)).unwrap();
        let (mut from, mut palette) = (Block::new(layout), [0; 4]);
        for (y, x) in (-1..=ROWS).flat_map(|y| (-1..=64).map(move |x| (y, x))) {
            if x == -1 && y % 4 == 0 {
                palette[1..].fill_with(|| sampler.below(states) as State);
            }
            from.set(x, y, 0, sampler.pick(&palette));
        }
        let stepped = Vec::from_iter(Isa::all().into_iter().map(|isa| {
            let (kernel, mut to) = (kernel(definition.clone(), isa), Block::new(layout));
            assert!(matches!(kernel.method, Method::Circuit(_)));
            let context = Context { key: Key::default(), corner: Pos::ORIGIN, limits: &limits };
            kernel.step(&from, &mut to.whole(), context, &mut Scratch::default()).unwrap();
            to
        }));
        let (plain, of_tree) = (definition.evaluator(), as_tree.evaluator());
        for (y, x) in (0..ROWS).flat_map(|y| (0..64).map(move |x| (y, x))) {
            let around: Vec<State> = offsets.iter().map(|at| from.get(x + at.x, y + at.y, 0)).collect();
            let (own, expected) = (from.get(x, y, 0), plain.outcome(from.get(x, y, 0), &around));
            assert_eq!(of_tree.outcome(own, &around), expected, "{own} among {around:?}");
            assert!(stepped.iter().all(|to| to.get(x, y, 0) == expected.otherwise), "{own} among {around:?}");
        }
    }
}

/// Steps two strips whose rows lie anywhere among 1,000 words, the second written at `last`. Gives the words and the differences.
fn step_scattered(kernel: &Kernel, planes: usize, last: u32) -> (Vec<u64>, [[u64; STRIP]; 2]) {
    let mut draws = Key::new(7).draws();
    let [now, mut next] = [(); 2].map(|()| (0..1000).map(|_| draws.bits()).collect::<Vec<_>>());
    let mut list: [Strip; 2] =
        [[[(); 4]; 4]; 2].map(|strip| strip.map(|part| part.map(|()| draws.below(800) as u32)));
    (list[0][1][1], list[1][1][1]) = (103, last);
    let (mut differing, limits) = ([[0; STRIP]; 2], Limits::default());
    let strips = Strips {
        list: &list,
        planes,
        now: &now,
        next: &mut next[100..],
        start: 100,
        compares: true,
        differing: &mut differing,
    };
    let context = Context { key: Key::default(), corner: Pos::ORIGIN, limits: &limits };
    kernel.step_strips(strips, context, &mut Scratch::default()).unwrap();
    (next, differing)
}

#[test]
fn generated_code_steps_strips_as_a_lookup_does() {
    let mut sampler = Sampler { draws: Key::new(8).draws(), chances: false, still: false };
    let hex = Neighbourhood { shape: Shape::Hex, ..MOORE };
    for definition in [life(), sampler.lookup(2, MOORE), sampler.counting(4, MOORE), sampler.counting(2, hex)]
    {
        let (planes, rule) = (planes_for(definition.states), lowered(definition));
        for isa in Isa::all() {
            let [quick, plain] = [(); 2].map(|()| Kernel::new(&rule, rule.table(), isa));
            let plain = Kernel { method: Method::Lookup(Lookup::new(&rule, rule.table())), ..plain };
            assert_eq!(step_scattered(&quick, planes, 500), step_scattered(&plain, planes, 500), "{isa:?}");
            let is_generated = matches!(isa.simd(), Simd::Avx2 | Simd::Avx512);
            assert_eq!(matches!(quick.over_strips[1].get(), Some(Some(_))), is_generated);
        }
    }
}

#[test]
fn a_strip_outside_its_words_is_never_stepped() {
    for (isa, last) in Isa::all().into_iter().flat_map(|isa| [(isa, 99), (isa, 993)]) {
        assert!(std::panic::catch_unwind(|| step_scattered(&kernel(life(), isa), 1, last)).is_err());
    }
}
