//! `Auto` ends up in the store that suits a run, and its moves change no result.

use super::leaps::{R_PENTOMINO, life_in, square_soup};
use super::*;

/// Runs `Auto` beside `oracle`, comparing them after each of `leaps`, and returns the engines that it used in turn.
fn engines(space: Space, rule: &Arc<Rule>, start: &Pattern, oracle: Engine, leaps: &[Steps]) -> Vec<Engine> {
    let mut grids = [Engine::Auto, oracle].map(|engine| after(quick(space, rule, engine), start, 0));
    grids[0].aim_at(leaps.iter().sum());
    let mut engines = vec![grids[0].engine()];
    for &steps in leaps {
        let [seen, expected] = grids.each_mut().map(|grid| {
            grid.advance(steps, Key::new(KEY)).unwrap();
            (grid.census(), grid.bounds(), (steps == 1).then(|| grid.changed()))
        });
        assert_eq!(seen, expected, "step {} in {:?}", grids[0].step(), grids[0].engine());
        engines.push(grids[0].engine());
    }
    assert!(cells(&grids[0]) == cells(&grids[1]));
    engines.dedup();
    engines
}

fn torus(side: u32) -> Space {
    Space::bounded(&[side; 2], Edges::Torus)
}

#[test]
fn random_rules_agree_with_the_reference_in_bounded_worlds() {
    for seed in 0..12 {
        let mut sampler = sampler(seed, seed % 4 == 0, seed % 3 != 0);
        let dimensions = 1 + seed as usize % 3;
        let sides = [&[70_000][..], &[330, 130], &[70, 20, 30]][dimensions - 1];
        let (definition, space) = (sampler.any(dimensions, 1), Space::bounded(sides, Edges::Torus));
        let start =
            soup(&mut sampler, Space::bounded(&[9; 3][..dimensions], Edges::Torus), 0, definition.states);
        engines(space, &lowered(definition), &start, Engine::Reference, &[1, 5, 1]);
    }
}

#[test]
fn a_bounded_world_turns_sparse_as_it_settles_and_dense_as_it_fills() {
    let day_and_night = lowered(life_like(&[3, 6, 7, 8], &[3, 4, 6, 7, 8], MOORE));
    let used = engines(torus(512), &day_and_night, &square_soup(200), Engine::Dense, &[333; 15]);
    assert_eq!(used[..2], [Engine::Dense, Engine::Sparse]);
    let seeds = lowered(life_like(&[2], &[], MOORE));
    let used = engines(torus(512), &seeds, &square_soup(16), Engine::Dense, &[1; 700]);
    assert_eq!((used[0], used[used.len() - 1]), (Engine::Sparse, Engine::Dense));
}

#[test]
fn a_settled_torus_takes_any_number_of_steps() {
    let grid = after(quick(torus(64), &lowered(life()), Engine::Auto), &drawn(&[&[1, 1, 1]]), (1 << 100) + 1);
    assert_eq!(cells(&grid), [0, 1, 63].map(|y| (Pos::new(1, y, 0), 1)));
}

#[test]
fn a_large_world_turns_dense_as_it_is_filled() {
    let mut grid = quick(torus(1024), &lowered(life()), Engine::Auto);
    assert_eq!(grid.engine(), Engine::Sparse);
    (0..1024).for_each(|y| grid.write_row(Pos::new(0, y, 0), &[1; 1024]).unwrap());
    assert_eq!((grid.engine(), &grid.census()[1]), (Engine::Dense, &(1u32 << 20).into()));
}

#[test]
fn hashlife_keeps_a_regular_pattern_and_gives_back_a_chaotic_one() {
    let (space, seeds) = (Space::infinite(2), lowered(life_like(&[2], &[], MOORE)));
    let used = engines(space, &lowered(life()), &drawn(R_PENTOMINO), Engine::Sparse, &[9999, 1, 30_001]);
    assert_eq!(used.last(), Some(&Engine::HashLife));
    let tree = Pattern::Tree(square_soup(16).to_tree([0; 2], 1, &Limits::default()).unwrap());
    let used = engines(space, &seeds, &tree, Engine::Sparse, &[1; 500]);
    assert_eq!((used[0], used[used.len() - 1]), (Engine::HashLife, Engine::Sparse));
}

#[test]
fn cells_that_are_written_often_leave_hashlife() {
    let mut grid = after(life_in(Engine::Auto), &drawn(R_PENTOMINO), 1 << 20);
    assert_eq!(grid.engine(), Engine::HashLife);
    (0..2000).for_each(|x| grid.set(Pos::new(x, 500, 0), 1).unwrap());
    assert_eq!((grid.engine(), &grid.census()[1]), (Engine::Sparse, &2116u32.into()));
}
