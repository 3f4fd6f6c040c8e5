//! Holds every fast path to the plain interpreter, on whole rule files made at random.
//!
//! The oracle is `Engine::Reference`, a step at a time: it walks the tree for behaviours, fields and `cells` blocks.
//! `LIFESCRIPT_FILES=20000 cargo test generated` tries more files.

mod behaviours;
mod expressions;
mod forms;
pub mod modelling;
mod source;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Settings, World};
use crate::compile::{self, Files, Loaded};
use crate::diagnostic::{Result, Source, Span, Style};
use crate::error::RunError;
use crate::grid::{Engine, Simd, Tuning};
use crate::kernel::Isa;
use crate::limits::{Limits, Steps};
use crate::model::Model;
use crate::state::listed_cells;
use crate::syntax;

const FILES: u64 = 400;
const MOST_STEPS: Steps = 12;
/// A run is cut short once it has more agents than this, since some files breed without end.
const CROWD: usize = 400;

struct NoFiles;

impl Files for NoFiles {
    fn load(&mut self, name: &str) -> Result<Arc<Loaded>> {
        unreachable!("no generated file names {name}")
    }

    fn find_rule(&mut self, name: &str) -> Result<Arc<Loaded>> {
        self.load(name)
    }

    fn text(&mut self, name: &str) -> Result<Span> {
        unreachable!("no generated file names {name}")
    }

    fn holds(&self, _: &str) -> bool {
        false
    }
}

fn model(text: &str) -> Result<Arc<Model>, String> {
    let compiled = syntax::parse_file(&Source::span("generated", text)).and_then(|declarations| {
        compile::compile(
            "generated",
            &declarations.iter().collect::<Vec<_>>(),
            &mut NoFiles,
            &Limits::default(),
        )
    });
    compiled.map(|compiled| compiled.model).map_err(|errors| errors[0].render(Style::default()))
}

fn world(model: &Arc<Model>, seed: u64, engine: Engine) -> Result<World, RunError> {
    // Any instruction set that the machine has, on one thread or two.
    let sets: Vec<_> = Simd::ALL.into_iter().filter(|&simd| Isa::new(simd).is_some()).collect();
    let (simd, threads) = (sets[seed as usize / 2 % sets.len()], 1 + seed as usize % 2);
    let settings = Settings { tuning: Tuning { engine, simd, threads }, ..Settings::default() };
    World::new(model.clone(), None, seed, settings)
}

/// All that a world holds, with each number to its last bit, a part to a line.
pub fn contents(world: &World) -> Vec<String> {
    let layers = world.layers();
    let cells = listed_cells(world.grid(), &Limits::default()).unwrap();
    let mut lines = vec![format!("step {}, id {}, changed {}", layers.step, layers.next_id, layers.changed)];
    lines.push(format!("cells {:?}", cells.cells().collect::<Vec<_>>()));
    lines.extend(layers.fields.iter().map(|field| format!("field {:?}", field.values)));
    for herd in &layers.herds {
        lines.extend(herd.living().map(|(slot, body)| format!("{body:?} {:?}", herd.properties(slot))));
        lines.push(format!("stances {:?}", herd.stances));
    }
    lines.push(format!("globals {:?}, links {:?}", layers.globals, layers.links.pairs().collect::<Vec<_>>()));
    lines.push(format!("{:?}", world.statistics()));
    lines
}

/// Whether the file ran without an error.
fn check(text: &str, seed: u64, most_steps: Steps) -> bool {
    let model = model(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let Ok(mut plain) = world(&model, seed, Engine::Reference) else { return false };
    let (mut steps, mut expected) = (0, Ok(()));
    let agents = |world: &World| world.layers().herds.iter().map(|herd| herd.count()).sum::<usize>();
    while steps < most_steps && expected.is_ok() && agents(&plain) <= CROWD {
        (steps, expected) = (steps + 1, plain.advance(1));
    }
    // An error must also be met in the middle of a longer run.
    let steps = if expected.is_ok() { steps } else { 2 * MOST_STEPS };
    let expected_contents = contents(&plain);
    let engines: &[_] = if model.table.is_some() { &[Engine::Auto, Engine::Sparse] } else { &[Engine::Auto] };
    for &engine in engines {
        let mut fast = world(&model, seed, engine).unwrap();
        assert_eq!(fast.advance(steps), expected, "file {seed} on {engine:?}:\n{text}");
        let found = contents(&fast);
        let difference = found.iter().zip(&expected_contents).find(|(found, expected)| found != expected);
        assert!(found == expected_contents, "file {seed} on {engine:?}: {difference:#?}\n{text}");
    }
    expected.is_ok()
}

pub fn file_count(default: u64) -> u64 {
    std::env::var("LIFESCRIPT_FILES").map_or(default, |files| files.parse().unwrap())
}

#[test]
fn every_fast_path_agrees_with_the_plain_interpreter() {
    let files = file_count(FILES);
    let sound = (0..files).filter(|&seed| check(&source::rule_file(seed), seed, MOST_STEPS)).count() as u64;
    // Errors must be met too, but files that stop at once would check little.
    assert!((files * 6 / 10..files).contains(&sound), "{sound} of {files} ran to their end");
}

#[test]
fn they_agree_on_every_form_for_modelling() {
    let forms = [forms::NUMBERS, forms::BOOLEANS, forms::ACTIONS, forms::STARTS].concat();
    let mut unseen: BTreeSet<_> = forms.into_iter().map(|(_, template)| template).collect();
    let (files, mut sound) = (file_count(FILES), 0);
    let refused: Vec<_> = (0..files).filter_map(|seed| model(&modelling::rule_file(seed).0).err()).collect();
    assert!(refused.is_empty(), "{}", refused.concat());
    for seed in 0..files {
        let (text, used) = modelling::rule_file(seed);
        if check(&text, seed, MOST_STEPS / 2) {
            (unseen, sound) = (&unseen - &used, sound + 1);
        }
    }
    assert!((files * 6 / 10..files).contains(&sound), "{sound} of {files} ran to their end");
    assert!(unseen.is_empty() || files < FILES, "no file that ran to its end has {unseen:?}");
}

/// What the files made at random seldom or never hold.
#[test]
fn they_agree_at_twisted_edges_in_crowds_and_beside_errors() {
    let field = |step: &str| format!("field u = random(-1, 1) {{ each step {{ {step} }} }}");
    let crowd = |step: &str| {
        format!(
            "agent a {{ e = random_int(0, 3); b = chance(50%); each step {{ {step}; move random }} }}\nstart {{ 350 a }}"
        )
    };
    let bodies = [
        field("u = around(u) + neighbours(u) / 9"),
        field("u = around(u) + sin(u)"),
        field("if u > 0 { u = sqrt(u) - 0.7 } else { let t = 1 / (u - 2); u = abs(t) * floor(3 * u) + ceil(-u) }"),
        field("u = if u in -0.5..0.5 and not u == 0 { u ^ 2 } else { min(u, 0.1) - max(u, 0) }"),
        field("u = min(1 / (step - 9), 1) * u"),
        crowd("e = neighbours(a where e >= my.e and not b) mod 4"),
        crowd("with a as o within 3 where b and my.e < e { o.e = e; b = not b }"),
        field("diffuse 30%; u += 1"),
        [field("u = sin(9 * u)"), crowd("jump to max u within 3 where (x == my.x or my.y == y) and here(a) == 0")].join("\n"),
        [field("u = round(u)"), crowd("jump to min u within e where u > -1 and not x != my.x and y > 2")].join("\n"),
        crowd("jump to vacant within 2 where x != my.x"),
        crowd("if neighbours(a where e == my.e) < 3 { jump to vacant }; b = neighbours(a) > 7"),
        crowd("if neighbours(a where b) > 5 and chance(20%) { die }; e = neighbours(a where not b)"),
        ["field w = x + y".into(), crowd("e = neighbours(a where b) + neighbours(a where e > 1); if step == 4 { jump to max w within 11 }")].join("\n"),
        [crowd("e = neighbours(a where b)"), "each step { ask 40 a { b = not b }; spawn a }".into()].join("\n"),
        [field("u = around(v) - neighbours(u) / 9"), "field v = distance($centre) { each step { v = u + 1 / (step - 9) } }\norder u and v".into()].join("\n"),
        [field("u = around(v) / 2 + sin(u)"), "field v = x + chance_of(y) { each step { v = u } }\norder u and v\ndefine chance_of(n) = random(0, n)".into()].join("\n"),
        [field("u += number(cell == alive) / (step - 9)"), crowd("cell = if chance(50%) { alive } else { dead }")].join("\n"),
        crowd("move toward a within 4 where e != 2"),
        crowd("e = round(mean(a.e within 2 where b)) + count(a within 3 where e == my.e) mod 2"),
        "cells in random order {\n_ -> alive with chance neighbours(alive) / 9\n_ -> dead with chance 20%\n_ -> west if x == 3 }\nstart { random 40% }".into(),
    ];
    let worlds = [
        "world 23 x 14 torus",
        "world 70 x 9 walled; neighbourhood hex",
        "world 9 x 9 x 4 torus",
        "rule B/S012345678:K21*,12",
        "rule B/S012345678:S15",
    ];
    for (number, (world, body)) in
        worlds.iter().flat_map(|world| bodies.iter().map(move |body| (world, body))).enumerate()
    {
        if world.starts_with("rule") && (body.starts_with("cells") || body.contains("mean(")) {
            continue;
        }
        let centre = if world.contains("x 4") { "2, 3, 1" } else { "2, 3" };
        let order = if world.starts_with("rule") { "u and v, cells" } else { "u and v" };
        let text = format!("{world}\n{}", body.replace("$centre", centre).replace("u and v", order));
        for seed in [0, 3, 4].map(|seed| seed + 10 * number as u64) {
            assert_eq!(check(&text, seed, MOST_STEPS), !body.contains("step - 9"), "{text}");
        }
    }
}

/// The herd starts small enough for stripes, outgrows them, and shrinks again.
#[test]
fn they_agree_on_who_is_near_as_a_herd_grows() {
    let step =
        "e = count(a within 3.5) + sum(a.dx within 3.5) + mean(a.e within 1) / 2; forward 2; turn right 9 * e
        if step < 6 and chance(50%) { split } else if step > 7 and chance(50%) { die }";
    for (world, seed) in ["300 x 9 torus", "7 x 5 torus", "40 x 30 walled"].into_iter().zip(0..) {
        let text =
            format!("world {world}\nagent a free {{ e = 0; each step {{ {step} }} }}\nstart {{ 20 a }}");
        assert!(check(&text, seed, MOST_STEPS), "{text}");
    }
}

/// Fused totals must notice each move and each change of a property between two of them, whoever makes it.
#[test]
fn they_agree_on_totals_in_sight() {
    let steps = [
        "a = sum(bird.a within 4) / 9 + sum(bird.f within 2) + mean(bird.dy within 6); f = sum(bird.b within 4) / 50",
        "b = count(bird within 1) + count(bird within 2) + count(bird within 5) + count(bird within 3) + count(bird within 4) + count(bird within 1)",
        "a = mean(bird.c within 3); with bird as o within 3 { o.c += 1 }; b = mean(bird.c within 3)",
        "a = sum(bird.dx within 3); forward 0.25; b = sum(bird.dx within 3); if chance(10%) { split }; c = count(bird within 3)",
        "c = sum(sum(bird.b within 9) for each bird within 1); b += 1; d = sum(sum(bird.b within 9) for each bird within 1)",
        "a = sum(bird.b within f); b += 1; c = sum(sum(bird.b within 2) for each bird within 1); d = sum(rock.dx within 9)",
    ];
    for (number, (world, step)) in ["24 x 13 torus", "7 x 5 torus", "20 x 20 walled"]
        .iter()
        .flat_map(|world| steps.map(|step| (world, step)))
        .enumerate()
    {
        for birds in [3, 90, 200] {
            let properties = "a = random(0, 1); b = random(-1, 1); c = 1; d = 2; e = 3; f = random_int(0, 4)";
            let text = format!(
                "world {world}\nagent rock\nagent bird free {{ {properties}; each step {{ {step}; forward }} }}\nstart {{ {birds} bird; 9 rock }}"
            );
            assert!(check(&text, number as u64, 4), "{text}");
        }
    }
}

#[test]
fn changed_counts_the_cells_that_differ_whoever_set_them() {
    let painter = |name: &str| {
        format!("agent {name} {{ each step {{ cell = if chance(50%) {{ alive }} else {{ dead }} }} }}")
    };
    let text = format!(
        "world 20 x 20 torus; rule B3/S23\n{}\n{}\norder a, cells, b\nstart {{ random 40%; 90 a; 90 b }}\nmeasure m = changed",
        painter("a"),
        painter("b")
    );
    let model = model(&text).unwrap();
    for engine in [Engine::Dense, Engine::Sparse, Engine::Reference] {
        let mut world = world(&model, 1, engine).unwrap();
        let cells = |world: &World| {
            model.space().window().unwrap().positions().map(|pos| world.grid().get(pos)).collect::<Vec<_>>()
        };
        for _ in 0..20 {
            let before = cells(&world);
            world.advance(1).unwrap();
            let differing = before.iter().zip(cells(&world)).filter(|(before, now)| *before != now).count();
            assert_eq!(world.layers().changed, differing as f64, "{engine:?}");
        }
    }
}

/// The patch spreads through empty space, and over the edges. Bands end at odd rows, and in the middle of one.
#[test]
fn they_agree_on_wide_sums_of_a_field_that_is_mostly_empty() {
    let field = "field u = if x in 19..21 and y == 4 { random(-1, 1) } else { 0 } {
        each step { u = sum(u * (exp(-distance) + dx / 9 + dy) within 5) / 99 + mean(u within 3) - neighbours(u) / 9 } }";
    let worlds = ["66 x 31 torus", "40 x 30 walled", "210 x 7 torus", "23 x 9 x 3 walled", "30 x 8 torus"];
    for (world, number) in worlds.into_iter().zip(0..) {
        for seed in [0, 3, 4] {
            assert!(check(&format!("world {world}\n{field}"), seed + 10 * number, 7));
        }
    }
}
