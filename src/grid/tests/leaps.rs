//! HashLife against the reference and against published figures.

use super::*;
use crate::pattern::Forest;

const GLIDER: &[&[State]] = &[&[0, 1, 0], &[0, 0, 1], &[1, 1, 1]];
pub const R_PENTOMINO: &[&[State]] = &[&[0, 1, 1], &[1, 1, 0], &[0, 1, 0]];
const BOTH: [Engine; 2] = [Engine::HashLife, Engine::Auto];

fn limited(space: Space, rule: &Arc<Rule>, engine: Engine, limits: Limits) -> Grid {
    Grid::new(space, rule.clone(), Tuning { engine, simd: Simd::Auto, threads: 1 }, limits).unwrap()
}

pub fn life_in(engine: Engine) -> Grid {
    quick(Space::infinite(2), &lowered(life()), engine)
}

/// Half of the cells are alive.
pub fn square_soup(side: usize) -> Pattern {
    let (mut strips, mut draws) = (Strips::default(), Key::new(KEY).draws());
    let square = Window { corner: Pos::ORIGIN, size: [side, side, 1] };
    square.positions().for_each(|pos| strips.push_run(pos, 1, draws.below(2) as State));
    Pattern::Strips(strips)
}

fn memory(bytes: u64) -> Limits {
    Limits::with_memory(bytes)
}

/// All that can be seen of a run from `start`, after each of `leaps`, with an edit between.
fn history(mut grid: Grid, start: &Pattern, leaps: &[Steps]) -> impl PartialEq + use<> {
    grid.paste(start, [0; 3]).unwrap();
    let mut leap = |&steps: &Steps| {
        grid.advance(steps, Key::new(KEY)).unwrap();
        let seen = (cells(&grid), grid.census(), grid.bounds(), (steps == 1).then(|| grid.changed()));
        let edit = Pos::new(3 * steps as i64 % 50, 0, 0);
        grid.set(edit, State::from(grid.get(edit) == 0)).unwrap();
        if steps % 3 == 0 {
            grid = grid.clone();
        }
        seen
    };
    leaps.iter().map(&mut leap).collect::<Vec<_>>()
}

fn leaps_agree(sampler: &mut Sampler, definition: Definition, oracle: Engine, leaps: &[Steps]) {
    let space = Space::infinite(definition.neighbourhood.dimensions);
    let (start, rule) = (soup(sampler, space, 12, definition.states), lowered(definition));
    let expected = history(quick(space, &rule, oracle), &start, leaps);
    for engine in BOTH {
        let isa = sampler.pick(&Isa::all());
        let same = history(grid(space, &rule, engine, isa, 1), &start, leaps) == expected;
        assert!(same, "{engine:?}, {isa:?}, {leaps:?}, {:.900}", format!("{:?}", rule.definition()));
    }
}

#[test]
fn random_rules_agree_with_the_reference_at_any_step_count() {
    for seed in 0..48 {
        let mut sampler = sampler(seed, false, true);
        let dimensions = if seed % 4 == 0 { 1 } else { 2 };
        let definition = sampler.any(dimensions, 1);
        let long = 9 + sampler.below(if dimensions == 1 { 300 } else { 14 }) as Steps;
        leaps_agree(&mut sampler, definition, Engine::Reference, &[1, long | 1, 3, 1]);
    }
}

#[test]
fn random_rules_agree_with_the_sparse_store_over_longer_runs() {
    for seed in 100..124 {
        let mut sampler = sampler(seed, false, true);
        let (definition, long) = (sampler.any(2, 1), 65 + sampler.below(60) as Steps);
        leaps_agree(&mut sampler, definition, Engine::Sparse, &[long, 1, 46]);
    }
}

#[test]
fn backgrounds_that_come_alive_agree_from_odd_and_even_steps() {
    let rules: [[&[usize]; 2]; 3] =
        [[&[0, 3], &[2, 3]], [&[0, 1, 2, 3, 4, 7, 8], &[0, 1, 2, 3, 4, 6, 7, 8]], [&[0], &[]]];
    for (seed, [born, survives]) in (0..).zip(rules) {
        let definition = life_like(born, survives, MOORE);
        leaps_agree(&mut sampler(seed, false, true), definition, Engine::Reference, &[1, 21, 1, 12, 1]);
    }
}

#[test]
fn a_small_memory_limit_forces_collections_and_changes_nothing() {
    let (space, rule) = (Space::infinite(2), lowered(life()));
    let start = square_soup(96);
    let run = |engine, limits, leaps: &[Steps]| history(limited(space, &rule, engine, limits), &start, leaps);
    // Without a collection, each of these runs would pass its limit several times over.
    let mut roomy = hashlife::HashLife::new(life_in(Engine::HashLife).setup).unwrap();
    roomy.paste(&start, [0; 3]).unwrap();
    for (oracle, bytes, leaps) in
        [(Engine::Reference, 64 << 10, [131, 1, 5]), (Engine::Sparse, 200 << 10, [2999, 1, 777])]
    {
        roomy.advance(&mut 0, leaps[0], Key::new(KEY)).unwrap();
        assert!(roomy.weight() > 2 * bytes, "{}", roomy.weight());
        assert!(run(Engine::HashLife, memory(bytes), &leaps) == run(oracle, Limits::default(), &leaps));
    }
    assert!(
        run(Engine::Auto, memory(400 << 10), &[50_001]) == run(Engine::Sparse, Limits::default(), &[50_001])
    );
}

#[test]
fn chaos_ends_at_the_memory_limit_on_a_whole_step() {
    let (space, seeds) = (Space::infinite(2), lowered(life_like(&[2], &[], MOORE)));
    let start = square_soup(16);
    for engine in BOTH {
        let mut grid = limited(space, &seeds, engine, memory(200 << 10));
        grid.paste(&start, [0; 3]).unwrap();
        let Err(RunError::Failed(error)) = grid.advance(1 << 60, Key::new(KEY)) else { panic!("{engine:?}") };
        assert!(error.message().key().starts_with("common-memory"));
        assert!(grid.step() > 100);
        assert_eq!(grid.census(), after(quick(space, &seeds, Engine::Sparse), &start, grid.step()).census());
    }
}

#[test]
fn an_interrupted_run_goes_on_to_the_same_end() {
    for engine in BOTH {
        let limits = Limits::default();
        let grid = limited(Space::infinite(2), &lowered(life()), engine, limits.clone());
        let mut grid = after(grid, &drawn(R_PENTOMINO), 500);
        limits.interrupt.raise();
        assert_eq!(grid.advance(1 << 40, Key::new(KEY)), Err(RunError::Interrupted));
        limits.interrupt.clear();
        grid.advance(1103 - grid.step(), Key::new(KEY)).unwrap();
        assert_eq!(grid.census()[1], 116u32.into());
    }
}

#[test]
fn the_r_pentomino_has_116_cells_at_step_2_to_the_30() {
    for engine in BOTH {
        assert_eq!(after(life_in(engine), &drawn(R_PENTOMINO), 1 << 30).census()[1], 116u32.into());
    }
}

#[test]
fn a_glider_moves_a_cell_in_four_steps_up_to_the_last_step() {
    for (engine, steps) in
        BOTH.into_iter().flat_map(|engine| [1 << 120, 4 * 3u128.pow(70)].map(|n| (engine, n)))
    {
        let (grid, moved) = (after(life_in(engine), &drawn(GLIDER), steps), (steps / 4) as i128);
        assert_eq!(grid.bounds(), Some(Bounds { min: [moved, moved, 0], max: [moved + 2, moved + 2, 0] }));
        let mut back = life_in(engine);
        back.paste(&grid.pattern().unwrap(), [-moved, -moved, 0]).unwrap();
        assert_eq!(cells(&back), cells(&after(life_in(Engine::Sparse), &drawn(GLIDER), 0)));
    }
}

#[test]
fn a_replicator_outgrows_128_bits() {
    // Under Fredkin's rule one cell is 8^k cells at a step that has k ones in binary, and none side by side.
    let odd = [1, 3, 5, 7];
    let rule = lowered(life_like(&odd, &odd, MOORE));
    let steps = (0..50).map(|digit| 1 << (2 * digit)).sum();
    let grid = after(quick(Space::infinite(2), &rule, Engine::HashLife), &drawn(&[&[1]]), steps);
    assert_eq!(grid.census()[1], BigUint::from(8u32).pow(50));
}

/// A square of side 2^`level` with a block in each 4 x 4 cells.
fn blocks(level: u8, corner: [i128; 2]) -> Pattern {
    let limits = Limits::default();
    let mut forest = Forest::new(&limits);
    let block = forest.join(1, [1; 4]).unwrap();
    let spaced = forest.join(2, [block, 0, 0, 0]).unwrap();
    let root = (3..=level).fold(spaced, |quarter, level| forest.join(level, [quarter; 4]).unwrap());
    Pattern::Tree(forest.into_tree(root, corner))
}

#[test]
fn a_huge_tree_is_pasted_stepped_drawn_and_returned_without_being_expanded() {
    for engine in BOTH {
        let mut grid = life_in(engine);
        grid.write_row(Pos::new(-9, -9, 0), &[1, 1, 1]).unwrap();
        let mut grid = after(grid, &blocks(100, [5, 3]), 12_345);
        grid.set_rule(lowered(life_like(&[3, 6], &[2, 3], MOORE))).unwrap();
        grid.advance(1, Key::new(KEY)).unwrap();
        assert_eq!(
            (&grid.census()[1], grid.changed()),
            (&((BigUint::from(1u32) << 198) + 3u32), 4u32.into())
        );
        assert_eq!([4, 5, 6, 7, 9].map(|x| grid.get(Pos::new(x, 4, 0))), [0, 1, 1, 0, 1]);
        grid.set_rule(Arc::new(Rule::identity(3, 2))).unwrap();
        let mut squares = [9; 5];
        grid.overview([-1 << 99, 0], [5, 1], 99, &mut squares);
        assert_eq!(squares, [0, 1, 1, 1, 0]);
        let Ok(Pattern::Tree(tree)) = grid.pattern() else { panic!("{engine:?}") };
        assert!(tree.quads.len() < 2000 && tree.bounds() == grid.bounds());
    }
}

#[test]
fn pasted_trees_windows_and_overviews_agree() {
    for (seed, states) in (0..).zip([2, 3, 19]) {
        let (mut sampler, space) = (sampler(seed, false, true), Space::infinite(2));
        let rule = lowered(sampler.counting(states, MOORE));
        let tree = |cells: Pattern| Pattern::Tree(cells.to_tree([3, -2], 1, &Limits::default()).unwrap());
        let trees = [90, 40, 2].map(|side| tree(soup(&mut sampler, space, side, states)));
        let seen = [Engine::Reference, Engine::HashLife].map(|engine| {
            let mut grid = quick(space, &rule, engine);
            (0..).zip(&trees).for_each(|(n, tree)| grid.paste(tree, [5 + 31 * n, -11, 0]).unwrap());
            grid.write_row(Pos::new(-20, 7, 0), &[0; 45]).unwrap();
            let mut pictures = vec![vec![9; 35 * 21]; 10];
            grid.read(Window { corner: Pos::new(-27, -5, 0), size: [35, 21, 1] }, &mut pictures[9]);
            for zoom in 0..9 {
                grid.overview([-7 << zoom, -3 << zoom], [35, 21], zoom, &mut pictures[zoom as usize]);
            }
            (cells(&grid), pictures)
        });
        assert!(seen[0] == seen[1], "{states} states");
    }
}

#[test]
fn hashlife_says_what_it_cannot_run() {
    let refusal = |space, definition| {
        let tuning = Tuning { engine: Engine::HashLife, ..Tuning::default() };
        Grid::new(space, lowered(definition), tuning, Limits::default())
            .err()
            .map(|error| error.message().key())
    };
    let counting = |radius, dimensions| life_like(&[3], &[2], Neighbourhood { radius, dimensions, ..MOORE });
    assert_eq!(refusal(Space::bounded(&[64, 64], Edges::Torus), life()), Some("hashlife-bounded"));
    assert_eq!(refusal(Space::infinite(3), counting(1, 3)), Some("hashlife-3d"));
    assert_eq!(refusal(Space::infinite(2), counting(2, 2)), Some("hashlife-radius"));
    assert_eq!(
        refusal(Space::infinite(2), sampler(1, true, true).counting(3, MOORE)),
        Some("hashlife-chance")
    );
}
