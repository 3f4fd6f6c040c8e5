//! Seeded runs are a stored format: they never change, and nothing but the seed changes them.

use crate::support::Folder;

/// SplitMix64's `n`th output for a seed, written out from the paper.
fn splitmix(seed: u64, n: u64) -> u64 {
    finalise(seed.wrapping_add(0x9e37_79b9_7f4a_7c15u64.wrapping_mul(n + 1)))
}

fn finalise(z: u64) -> u64 {
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[test]
fn a_random_start_is_the_documented_function_of_the_seed() {
    let folder = Folder::with("a.rule", "world 150 x 3 torus\nstart { random 35% }");
    folder.run("run a.rule --steps 0 --seed 42 --pbm a.pbm").exits(0);
    let pixels: String =
        folder.text("a.pbm").lines().skip(2).flat_map(str::chars).filter(char::is_ascii_digit).collect();
    let expected = (0..450).map(|cell| {
        let (x, y) = (cell % 150, cell / 150);
        // The purpose `start`, its first statement, z, y, and the word of 64 cells.
        let key = [0, 0, 0, y, x / 64].into_iter().fold(finalise(42), splitmix);
        let drawn = (0..53).fold(0, |bits, plane| bits << 1 | splitmix(key, plane) >> (x % 64) & 1);
        if (drawn as f64) < 0.35 * 2f64.powi(53) { '1' } else { '0' }
    });
    assert_eq!(pixels, expected.collect::<String>());
}

/// The last row of each example's CSV at seed 7, as first released.
const GOLDEN: &str = include_str!("../golden-runs.txt");

#[test]
fn golden_runs_never_change() {
    for line in GOLDEN.lines().filter(|line| !line.starts_with('#')) {
        let (example, row) = line.split_once(' ').unwrap();
        let steps = row.split(',').next().unwrap();
        let ran = Folder::new().run(&format!("run {example} --seed 7 --steps {steps} --csv -")).exits(0);
        assert_eq!(ran.out.lines().last(), Some(row), "{example}");
    }
}

#[test]
fn a_measure_that_draws_numbers_does_not_change_the_run() {
    let folder = Folder::new();
    folder.run("new deer.rule --from deer").exits(0);
    folder.write(
        "noisy.rule",
        folder.text("deer.rule") + "\nmeasure noise = count(deer where chance(50%)) + random(0, 1)",
    );
    let agents =
        |file| folder.run(&format!("run {file} --seed 3 --steps 40 --csv a.csv --agents-csv -")).exits(0).out;
    assert_eq!(agents("deer.rule"), agents("noisy.rule"));
}

/// The reference engine interprets a `cells` block or a field cell by cell, with no table and no columns.
fn cells_agree_with_the_reference(world: &str, model: &str) {
    let folder = Folder::with("a.rule", format!("world {world}\n{model}\nstart {{ random 40% }}"));
    let run = |engine| {
        folder
            .run(&format!("run a.rule --seed 5 --steps 6 --engine {engine} --rle a.rle --csv a.csv"))
            .exits(0);
        let cells: String =
            folder.text("a.rle").lines().skip_while(|line| !line.starts_with('x')).skip(1).collect();
        (cells, folder.text("a.csv"))
    };
    assert_eq!(run("auto"), run("reference"), "{world}: {model}");
}

#[test]
fn tables_and_columns_agree_with_the_interpreter() {
    let models = [
        "states 4\ncells { 0 -> 1 if neighbours({1, 2}) in 2..3 with chance 0.7\n {1, 2} -> 3 with chance neighbours(0) / 9\n _ -> 0 with chance 20% }",
        "states 3\ncells { _ -> north if east != cell with chance 50%\n 1 -> 2 if south_west == 0 }",
        "states 3\nneighbourhood von_neumann\ncells { _ -> west if neighbours(cell) < 2 and north != 2 }",
        "states 5\nneighbourhood hex\ncells { _ -> state((number(cell) + neighbours(1) + 2 * neighbours({1, 3})) mod 5) }",
        "neighbourhood circle radius 3\ncells { dead -> alive if neighbours(alive) in 9..14\n alive -> dead with chance neighbours(alive) / 30 }",
        "neighbourhood moore radius 2\nfield f = random(-1, 1) in -1..1 { each step {\n let pull = around(f) - neighbours(f) / 30\n\
         if pull > 0 { f += sin(pull * x) } else if cell == alive { f = f ^ 3 - y / 9 } } }\nmeasure total = sum(f * (x + 100 * y))",
    ];
    for model in models {
        for world in ["67 x 9 torus", "2 x 3 torus", "5 x 130 walled", "600 x 2 walled"] {
            cells_agree_with_the_reference(world, model);
        }
    }
}

#[test]
fn life_in_words_and_as_a_table_is_life() {
    let words =
        "cells { dead -> alive if neighbours(alive) == 3; alive -> dead if not (neighbours(alive) in 2..3) }";
    let table = "table permute { 0 1 1 1 0 0 0 0 0 -> 1; 1 1 1 _ 0 0 0 0 0 -> 1; 1 _ _ _ _ _ _ _ _ -> 0 }";
    for rule in [words, table] {
        let folder = Folder::with("a.rule", format!("{rule}\nstart {{ pattern {{ .OO / OO. / .O. }} }}"));
        assert_eq!(folder.run("run a.rule --steps 1103 --json").json()["population"], 116);
    }
}

/// The reference engine runs behaviours from their trees, and every other from register code.
#[test]
fn register_code_agrees_with_the_tree() {
    let busy = "world 7 x 5 walled\nparam p = 0.3\nfield f = x in 0..5\nstart { 30 a }\n\
        agent a { u = random(0, 4); v = 1; ok = true; each step {\n\
          let w = u * v - f; f += w / 9; move random\n\
          if not (u <= v) { v *= 1.5; ok = not ok } else if u >= f { u = v; v = w } else { w -= 1; f = w }\n\
          if ok and u != v { move random; turn left; forward } else if not chance(p) { u += step mod 3 }\n\
          if not eat a where u > my.u + 3 { if count(a) < 60 { split u, v } }\n\
          with a as other { other.u += 1; v = other.v }\n\
          if u == v { die }\n\
        } then { if u > 8 { die }; u += here(a) } }";
    let folder = Folder::with("busy.rule", busy);
    for file in ["busy.rule", "deer", "wolf-sheep", "epidemic", "sugarscape", "traffic", "ant"] {
        let agents = |engine| {
            folder
                .run(&format!("run {file} --seed 2 --steps 12 --engine {engine} --agents-csv -"))
                .exits(0)
                .out
        };
        let compiled = agents("auto");
        assert!(compiled.lines().count() > 1 && compiled == agents("reference"), "{file}");
    }
}

/// Cells are taken 1,024 at a time, which at this width stops in the middle of a row.
#[test]
fn a_convolution_adds_up_as_the_plain_interpreter_does() {
    let masses = |engine| {
        let command = format!("run smooth --set size=45 --seed 2 --steps 1 --engine {engine} --csv -");
        Folder::new().run(&command).exits(0).out
    };
    let quick = masses("auto");
    assert_eq!((quick.lines().count(), &quick), (3, &masses("reference")));
}

/// Cells are settled 4,096 at a time, in words of 64 that these rows and runs cut anywhere. None of the blocks can be a table.
#[test]
fn cells_that_are_settled_by_case_agree_with_the_interpreter() {
    let models = [
        "cells { dead -> alive if neighbours(alive) == 3 and chance(90%)\n alive -> dead if neighbours(alive) > 3 }",
        "states 3\ncells { 0 -> 1 if step > 1 and neighbours(2) > 0 with chance 40%\n 1 -> 2 if west == 2 and x mod 3 == 0\n\
         1 -> 2 with chance neighbours(1) / 20\n {1, 2} -> 0 with chance 10% }",
        "field f = (x + y) mod 2\ncells { dead -> alive if neighbours(alive) == 3 and f > 0 with chance 70% }",
    ];
    for model in models {
        for world in ["150 x 61 torus", "4200 x 3 walled"] {
            cells_agree_with_the_reference(world, model);
        }
    }
}
