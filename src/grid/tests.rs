//! Every store, on every instruction set, against the reference.

mod leaps;
mod moves;
mod shapes;

use super::workers::Workers;
use super::*;
use crate::kernel::Isa;
use crate::pattern::Strips;
use crate::rule::samples::{MOORE, Sampler, life, life_like, lowered, row};
use crate::rule::{Background, Definition, Function, Rows, Term, Variable};
use crate::space::{Edges, Neighbourhood, Shape, StateSet, Symmetry};

const AWKWARD: [u32; 7] = [1, 2, 3, 63, 64, 65, 513];
const KEY: u64 = 99;

fn sampler(seed: u64, chances: bool, still: bool) -> Sampler {
    Sampler { draws: Key::new(seed).draws(), chances, still }
}

fn grid(space: Space, rule: &Arc<Rule>, engine: Engine, isa: Isa, threads: usize) -> Grid {
    let (tuning, workers) = (Tuning { engine, simd: isa.simd(), threads }, Arc::new(Workers::new(threads)));
    Grid::with_setup(Setup::with_parts(space, rule.clone(), tuning, Limits::default(), isa, workers).unwrap())
        .unwrap()
}

fn quick(space: Space, rule: &Arc<Rule>, engine: Engine) -> Grid {
    grid(space, rule, engine, Isa::all()[0], 1)
}

fn cells(grid: &Grid) -> Vec<(Pos, State)> {
    grid.pattern().unwrap().to_strips(&Limits::default()).unwrap().cells().collect()
}

/// Random cells over the whole of each bounded axis, and `side` cells around the origin of each other.
fn soup(sampler: &mut Sampler, space: Space, side: usize, states: usize) -> Pattern {
    let corner = space.size.map(|size| if size.is_some() { 0 } else { -(side as i64) / 2 }).into();
    let window = Window { corner, size: space.size.map(|size| size.map_or(side, |size| size as usize)) };
    let (mut strips, thinning) = (Strips::default(), sampler.pick(&[1, 1, 2, 30]));
    for pos in window.positions() {
        let state = if sampler.below(thinning) == 0 { sampler.below(states) } else { 0 };
        strips.push_run(pos, 1, state as State);
    }
    Pattern::Strips(strips)
}

/// Runs `rule` from a soup on every engine and instruction set, `leaps` steps at a time, with an edit between.
fn agree(sampler: &mut Sampler, definition: Definition, space: Space, leaps: &[Steps]) {
    let (states, rule) = (definition.states, lowered(definition));
    let start = soup(sampler, space, [0, 2100, 20, 6][space.dimensions], states);
    let edit = Pos::from(space.size.map(|size| sampler.below(size.unwrap_or(70) as usize) as i64));
    let history = |mut grid: Grid| {
        grid.paste(&start, [0; 3]).unwrap();
        let leap = |&steps: &Steps| {
            grid.advance(steps, Key::new(KEY)).unwrap();
            let seen = (cells(&grid), grid.census(), grid.bounds(), (steps == 1).then(|| grid.changed()));
            grid.set(edit, (grid.get(edit) + 1) % states.min(255) as State).unwrap();
            seen
        };
        leaps.iter().map(leap).collect::<Vec<_>>()
    };
    let expected = history(quick(space, &rule, Engine::Reference));
    for engine in [Engine::Sparse, Engine::Dense].into_iter().take(1 + usize::from(space.window().is_some()))
    {
        for (isa, threads) in Isa::all().into_iter().zip([1, 3, 1, 2].into_iter().cycle()) {
            let same = history(grid(space, &rule, engine, isa, threads)) == expected;
            assert!(
                same,
                "{engine:?}, {isa:?}, {threads} threads, {space:?}, {:.900}",
                format!("{:?}", rule.definition())
            );
        }
    }
}

fn every_edge(width: u32, height: u32) -> Vec<Edges> {
    let mut edges = vec![Edges::Walled, Edges::Torus, Edges::CrossSurface];
    edges.extend([Edges::ShiftedTorus([2, 0]), Edges::ShiftedTorus([0, -1])]);
    edges.extend(
        [(0, false), (0, true), (1, false), (1, true)]
            .map(|(mirrored, shifted)| Edges::Klein { mirrored, shifted }),
    );
    edges.extend((width == height).then_some(Edges::Sphere));
    edges
}

#[test]
fn random_rules_agree_at_awkward_sizes_in_2d() {
    for (seed, (width, height)) in
        (0..).zip(AWKWARD.into_iter().flat_map(|width| AWKWARD.map(|height| (width, height))))
    {
        let mut sampler = sampler(seed, false, false);
        // The reference is slow, so larger worlds take fewer of the edges.
        let mut edges = every_edge(width, height);
        sampler.draws.shuffle(&mut edges[2..]);
        let area = width * height;
        for edges in edges.into_iter().take(if area < 2000 {
            10
        } else if area < 5000 {
            3
        } else {
            0
        }) {
            sampler.chances = sampler.below(4) == 0;
            let definition = sampler.any(2, 1);
            agree(&mut sampler, definition, Space::bounded(&[width, height], edges), &[1, 2]);
        }
    }
}

#[test]
fn the_largest_awkward_sizes_agree() {
    for (seed, (sides, edges)) in
        (0..).zip([([513, 65], Edges::Torus), ([63, 513], Edges::Walled), ([130, 130], Edges::Sphere)])
    {
        let mut sampler = sampler(seed, false, true);
        let definition = sampler.counting(2 + seed as usize, MOORE);
        agree(&mut sampler, definition, Space::bounded(&sides, edges), &[4, 1]);
    }
}

#[test]
fn random_rules_agree_in_1d() {
    for seed in 0..84 {
        let mut sampler = sampler(seed, seed % 5 == 0, seed % 3 == 0);
        let radius = sampler.pick(&[1, 1, 1, 2, 70]);
        let definition = sampler.any(1, radius);
        let bounded =
            Space::bounded(&[AWKWARD[seed as usize % 7]], sampler.pick(&[Edges::Torus, Edges::Walled]));
        agree(&mut sampler, definition, if seed % 12 == 0 { Space::infinite(1) } else { bounded }, &[1, 5]);
    }
}

#[test]
fn wide_rules_agree_along_many_words_in_1d() {
    for seed in 0..6 {
        let mut sampler = sampler(seed, seed % 3 == 0, false);
        let definition =
            sampler.counting(2 + seed as usize % 2, Neighbourhood { radius: 4, dimensions: 1, ..MOORE });
        agree(&mut sampler, definition, Space::bounded(&[4500], Edges::Torus), &[1, 2]);
    }
}

#[test]
fn random_rules_agree_in_3d() {
    let sizes = [
        [1, 1, 1],
        [2, 3, 1],
        [3, 2, 65],
        [63, 3, 2],
        [64, 1, 3],
        [65, 17, 2],
        [2, 64, 3],
        [513, 2, 2],
        [5, 18, 18],
    ];
    for seed in 0..45 {
        let mut sampler = sampler(seed, seed % 7 == 0, seed % 5 == 0);
        let definition = sampler.any(3, if seed % 8 == 3 { 2 } else { 1 });
        let bounded = Space::bounded(&sizes[seed as usize % 9], sampler.pick(&[Edges::Torus, Edges::Walled]));
        agree(&mut sampler, definition, if seed % 5 == 0 { Space::infinite(3) } else { bounded }, &[1, 2]);
    }
}

#[test]
fn wide_neighbourhoods_agree_even_on_worlds_smaller_than_they_are() {
    for seed in 0..60 {
        let mut sampler = sampler(seed, seed % 7 == 0, false);
        let radius = sampler.pick(&[2, 3, 5, 9]);
        let [width, height] = sampler.pick(&[[1, 1], [3, 3], [2, 7], [65, 3], [4, 65], [20, 20], [130, 2]]);
        let edges = if seed % 2 == 0 { Edges::Torus } else { sampler.pick(&every_edge(width, height)) };
        let definition = sampler.any(2, radius);
        agree(&mut sampler, definition, Space::bounded(&[width, height], edges), &[1, 1]);
    }
}

#[test]
fn wide_neighbourhoods_agree_over_many_bands_and_parts() {
    for (seed, shape) in (0..6).zip([Shape::Moore, Shape::VonNeumann, Shape::Circle].into_iter().cycle()) {
        let mut sampler = sampler(seed, false, false);
        let definition =
            sampler.counting(2 + seed as usize / 3, Neighbourhood { shape, radius: 2, dimensions: 2 });
        agree(
            &mut sampler,
            definition,
            Space::bounded(&[[1100, 5], [70, 75]][seed as usize % 2], Edges::Torus),
            &[2],
        );
    }
}

/// The counts of radius 7 are the last to fit a byte, and a row of radius 31 is the last to fit a word.
#[test]
fn squares_agree_on_each_side_of_their_limits() {
    for radius in [2, 7, 8, 31, 32] {
        let mut sampler = sampler(radius.into(), false, false);
        let neighbourhood = Neighbourhood { shape: Shape::Moore, radius, dimensions: 2 };
        let all: Vec<usize> = (0..=neighbourhood.size()).collect();
        let some: Vec<usize> = all.iter().copied().filter(|count| count % 3 == 1).collect();
        // The second rule fills the world, which then has the highest counts, and dies of them.
        for [born, survives] in [[&some[..], &some], [&all, &all[..all.len() - 1]]] {
            let space = Space::bounded(&[67, 35], Edges::Torus);
            agree(&mut sampler, life_like(born, survives, neighbourhood), space, &[2, 1]);
        }
    }
}

#[test]
fn counts_past_16_bits_agree() {
    for (shape, radius) in [(Shape::Moore, 130), (Shape::Circle, 150), (Shape::VonNeumann, 70)] {
        let mut sampler = sampler(radius.into(), false, false);
        let neighbourhood = Neighbourhood { shape, radius, dimensions: 2 };
        let odd = |count: usize| State::from(count % 3 == 1).into();
        let mut definition = life_like(&[], &[], neighbourhood);
        let Function::Counting(counting) = &mut definition.function else { unreachable!() };
        counting.cases[0].outcomes = (0..=neighbourhood.size()).map(odd).collect();
        agree(&mut sampler, definition, Space::bounded(&[5, 4], Edges::Torus), &[1]);
    }
}

#[test]
fn random_rules_agree_in_infinite_worlds_and_tubes() {
    for seed in 0..60 {
        let mut sampler = sampler(seed, seed % 6 == 0, true);
        let definition = sampler.any(2, if seed % 10 == 1 { 3 } else { 1 });
        let size = sampler.pick(&[[None, None], [None, None], [Some(3), None], [None, Some(65)]]);
        let space = Space {
            dimensions: 2,
            size: [size[0], size[1], Some(1)],
            edges: sampler.pick(&[Edges::Torus, Edges::Walled]),
        };
        agree(&mut sampler, definition, space, &[1, 4, 1, 3]);
    }
}

#[test]
fn backgrounds_that_come_alive_agree() {
    let mut backgrounds = Vec::new();
    for seed in 0..40 {
        let mut sampler = sampler(seed, false, false);
        let neighbourhood = Neighbourhood { radius: if seed % 5 == 0 { 2 } else { 1 }, ..MOORE };
        let definition =
            if seed % 2 == 0 { sampler.counting(2, neighbourhood) } else { sampler.lookup(2, neighbourhood) };
        backgrounds.push(lowered(definition.clone()).background());
        agree(&mut sampler, definition, Space::infinite(2), &[1, 2, 5]);
    }
    assert!(backgrounds.contains(&Background::Flips) && backgrounds.contains(&Background::Alive));
}

#[test]
fn tables_with_256_states_or_no_tree_agree() {
    let mut sampler = sampler(1, false, true);
    let space = Space::bounded(&[65, 9], Edges::Torus);
    let definitions = [
        sampler.counting(256, MOORE),
        sampler.rows(256, Neighbourhood { shape: Shape::VonNeumann, ..MOORE }),
    ];
    definitions.into_iter().for_each(|definition| agree(&mut sampler, definition, space, &[1, 1]));

    let variables =
        ["a", "b", "c", "d"].map(|name| Variable { name: name.into(), values: (0..40).collect() }).to_vec();
    let inputs =
        [Term::States(StateSet::all(40))].into_iter().chain((0..8).map(|i| Term::Variable(i % 4))).collect();
    let rows = Rows { symmetry: Symmetry::Permute, variables, rows: vec![row(inputs, Term::Variable(0))] };
    let definition = Definition { states: 40, neighbourhood: MOORE, function: Function::Rows(rows) };
    let rule = Arc::new(Rule::new(definition, &Limits::with_memory(0)).unwrap());
    assert_eq!(rule.table().tree, None);
    let start = soup(&mut sampler, space, 0, 3);
    let [expected, actual] =
        [Engine::Reference, Engine::Dense].map(|engine| after(quick(space, &rule, engine), &start, 2));
    assert_eq!(cells(&actual), cells(&expected));
}

fn after(mut grid: Grid, start: &Pattern, steps: Steps) -> Grid {
    grid.paste(start, [0; 3]).unwrap();
    grid.advance(steps, Key::new(KEY)).unwrap();
    grid
}

fn drawn(rows: &[&[State]]) -> Pattern {
    let mut strips = Strips::default();
    (0..).zip(rows).for_each(|(y, row)| strips.push_row(Pos::new(0, y, 0), row));
    Pattern::Strips(strips)
}

#[test]
fn the_r_pentomino_settles_at_116_cells() {
    let start = drawn(&[&[0, 1, 1], &[1, 1], &[0, 1]]);
    for isa in Isa::all() {
        let grid = after(grid(Space::infinite(2), &lowered(life()), Engine::Sparse, isa, 1), &start, 1103);
        assert_eq!(grid.census()[1], 116u32.into());
    }
}

#[test]
fn sleeping_tiles_and_slabs_agree_with_single_dense_steps_over_a_long_run() {
    let rules = [lowered(life()), lowered(life_like(&[3, 6], &[2, 3], MOORE))];
    for (sides, edges) in [
        ([513, 200], Edges::Torus),
        ([450, 200], Edges::Walled),
        ([384, 128], Edges::Torus),
        ([256, 192], Edges::Walled),
        ([64, 200], Edges::Torus),
        ([330, 200], Edges::CrossSurface),
    ] {
        let (space, mut sampler) = (Space::bounded(&sides, edges), sampler(sides[0].into(), false, true));
        let engines = [
            (Engine::Dense, 1),
            (Engine::Dense, 1),
            (Engine::Dense, 3),
            (Engine::Sparse, 1),
            (Engine::Sparse, 3),
        ];
        let mut grids =
            engines.map(|(engine, threads)| grid(space, &rules[0], engine, Isa::all()[0], threads));
        for round in 0..6 {
            let (steps, patch) = (90 + sampler.below(90) as Steps, soup(&mut sampler, space, 0, 2));
            for (number, grid) in grids.iter_mut().enumerate() {
                match round % 3 {
                    0 => grid.paste(&patch, [0; 3]).unwrap(),
                    1 => grid.set_rule(rules[1 - round / 3].clone()).unwrap(),
                    _ => grid.write_row(Pos::new(54, 63, 0), &[0, 1, 1, 1, 1, 1, 1, 1, 0, 0]).unwrap(),
                }
                let leap = if number == 0 { 1 } else { steps };
                (0..steps / leap).for_each(|_| grid.advance(leap, Key::default()).unwrap());
            }
            assert!(grids.iter().all(|grid| cells(grid) == cells(&grids[0])), "{space:?}, round {round}");
        }
    }
}

/// Small soups lie at the corners of tiles, so that what they send out wakes rows on every side, in new tiles and old.
#[test]
fn pairs_of_sparse_steps_agree_with_dense_steps() {
    let mut cheap = 0;
    for seed in 0..36 {
        let mut sampler = sampler(seed, false, true);
        let definition = match seed % 6 {
            0..3 => life(),
            3 => life_like(&[2], &[], MOORE),
            _ => sampler.any(2, 1),
        };
        let (states, rule) = (definition.states, lowered(definition));
        let space = Space::bounded(
            &sampler.pick(&[[256, 192], [64, 128], [257, 194]]),
            sampler.pick(&[Edges::Torus, Edges::Walled]),
        );
        let patch = soup(&mut sampler, Space::bounded(&[9, 9], Edges::Torus), 0, states);
        let places = [(); 3].map(|()| [51 + sampler.below(5) as i128, 50 + sampler.below(20) as i128, 0]);
        let history = |mut grid: Grid| {
            let leap = |(steps, place)| {
                grid.paste(&patch, place).unwrap();
                grid.advance(steps, Key::new(KEY)).unwrap();
                cells(&grid)
            };
            [7, 150, 81].into_iter().zip(places).map(leap).collect::<Vec<_>>()
        };
        let dense = quick(space, &rule, Engine::Dense);
        cheap += usize::from(states > 2 && dense.setup.kernel(0).cost() <= sparse::CHEAP_KERNEL);
        let expected = history(dense);
        for (isa, threads) in Isa::all().into_iter().zip([1, 3, 1, 2].into_iter().cycle().skip(seed as usize))
        {
            assert!(history(grid(space, &rule, Engine::Sparse, isa, threads)) == expected, "{seed}, {isa:?}");
        }
    }
    assert!(cheap > 0, "no rule of several planes takes pairs");
}

#[test]
fn day_and_night_commutes_with_inversion() {
    let (space, rule) = (
        Space::bounded(&[130, 67], Edges::Torus),
        lowered(life_like(&[3, 6, 7, 8], &[3, 4, 6, 7, 8], MOORE)),
    );
    let inverse = |grid: &Grid| {
        let mut strips = Strips::default();
        space.window().unwrap().positions().for_each(|pos| strips.push_run(pos, 1, 1 - grid.get(pos)));
        Pattern::Strips(strips)
    };
    let start = soup(&mut sampler(3, false, true), space, 0, 2);
    for (engine, isa) in Isa::all().into_iter().flat_map(|isa| [(Engine::Dense, isa), (Engine::Sparse, isa)])
    {
        let run = |start: &Pattern, steps| after(grid(space, &rule, engine, isa, 1), start, steps);
        assert_eq!(cells(&run(&inverse(&run(&start, 0)), 40)), cells(&run(&inverse(&run(&start, 40)), 0)));
    }
}

#[test]
fn a_settled_world_takes_any_number_of_steps_and_a_glider_leaves_no_tiles_behind() {
    let rule = lowered(life());
    let blinker =
        after(quick(Space::infinite(2), &rule, Engine::Sparse), &drawn(&[&[1, 1, 1]]), (1 << 100) + 1);
    assert_eq!(cells(&blinker), [-1, 0, 1].map(|y| (Pos::new(1, y, 0), 1)));

    let start = drawn(&[&[0, 1], &[0, 0, 1], &[1, 1, 1]]);
    let glider = after(
        quick(Space::bounded(&[1 << 30, 1 << 30], Edges::Torus), &rule, Engine::Sparse),
        &start,
        40_000,
    );
    assert_eq!(glider.bounds().unwrap().min, [10_000, 10_000, 0]);
    assert!(glider.bytes() < 64 << 10, "{}", glider.bytes());
}

#[test]
fn a_world_too_large_to_fill_runs_without_being_given_an_engine() {
    let space = Space::bounded(&[1_000_000; 2], Edges::Torus);
    let blinker = after(quick(space, &lowered(life()), Engine::Auto), &drawn(&[&[1, 1, 1]]), 1001);
    assert_eq!(cells(&blinker), [0, 1, 999_999].map(|y| (Pos::new(1, y, 0), 1)));
    assert!(blinker.bytes() < 1 << 20, "{}", blinker.bytes());
}

#[test]
fn windows_and_overviews_agree() {
    let mut sampler = sampler(8, false, true);
    let (space, rule) = (Space::bounded(&[150, 70], Edges::Walled), Arc::new(Rule::identity(5, 2)));
    let start = soup(&mut sampler, space, 0, 5);
    let window = Window { corner: Pos::new(-3, 60, -1), size: [170, 20, 3] };
    let views = [Engine::Reference, Engine::Dense, Engine::Sparse].map(|engine| {
        let grid = after(quick(space, &rule, engine), &start, 3);
        let mut views = vec![vec![9; window.volume()]; 10];
        grid.read(window, &mut views[9]);
        (0..9).for_each(|zoom| grid.overview([-(2 << zoom), 0], [40, 9], zoom, &mut views[zoom as usize]));
        views
    });
    assert!(views[0] == views[1] && views[0] == views[2] && views[0][9].contains(&4));
}

#[test]
fn a_halt_leaves_a_whole_step_from_which_the_run_goes_on() {
    let (rule, start) = (lowered(life_like(&[1], &[1], MOORE)), drawn(&[&[1]]));
    let limits = Limits::with_memory(40 << 10);
    let tuning = Tuning { engine: Engine::Sparse, ..Tuning::default() };
    let mut grid =
        after(Grid::new(Space::infinite(2), rule.clone(), tuning, limits.clone()).unwrap(), &start, 9);
    limits.interrupt.raise();
    assert_eq!(grid.advance(5, Key::default()), Err(RunError::Interrupted));
    limits.interrupt.clear();
    assert!(matches!(grid.advance(1000, Key::default()), Err(RunError::Failed(_))) && grid.step() > 60);
    assert_eq!(
        cells(&grid),
        cells(&after(quick(Space::infinite(2), &rule, Engine::Sparse), &start, grid.step()))
    );
}

#[test]
fn what_cannot_run_is_refused() {
    let refusal = |space, engine, simd| {
        let grid = Grid::new(space, lowered(life()), Tuning { engine, simd, threads: 1 }, Limits::default());
        grid.err().map(|error| error.message().key())
    };
    let huge = Space::bounded(&[u32::MAX; 2], Edges::Torus);
    assert_eq!(refusal(huge, Engine::Dense, Simd::Auto), Some("common-memory"));
    let filling = Grid::new(huge, lowered(life_like(&[0], &[], MOORE)), Tuning::default(), Limits::default());
    assert_eq!(filling.err().map(|error| error.message().key()), Some("common-memory"));
    assert_eq!(refusal(Space::infinite(2), Engine::Dense, Simd::Auto), Some("engine-dense-infinite"));
    let foreign = if cfg!(target_arch = "aarch64") { Simd::Avx2 } else { Simd::Neon };
    assert_eq!(refusal(Space::infinite(2), Engine::Auto, foreign), Some("engine-no-simd"));
}
