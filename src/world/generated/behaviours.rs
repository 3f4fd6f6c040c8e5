//! Behaviours and searches that the files made at random seldom hold.

use super::check;

/// Seeds that take the widest instruction set, and the narrowest that has machine code.
const SEEDS: [u64; 2] = [0, 4];

/// Each says whether it runs without an error. The lines added to each make it too long to be left to register code.
#[test]
fn they_agree_on_machine_code() {
    let deep = (0..40).fold("a".to_owned(), |inner, depth| format!("(b - {depth}) / 50 * ({inner})"));
    let steps = [
        (
            "a = number(a < b) + 2 * number(a <= b) + 4 * number(a == b) + 8 * number(a != b) + 16 * number(a >= b) + 32 * number(a > b); a = a mod 3 - 1",
            true,
        ),
        (
            "if a < b { c += 1 }; if a <= b { c += 2 }; if not a > b { c += 4 }; if not a >= b { c += 8 }; if a == b or a != 1 and b > 0 { c /= 2 }",
            true,
        ),
        (
            "if if a > 0 { b > 0 } else { b == a } { c += 1 }; c += number(a in -1..b) + number(not b in 0..1); if not a in b..1 { c *= 0.5 }",
            true,
        ),
        ("c = min(0 * a, 0 * b); d = max(0 * a, 0 * b); e = -a * radians(b) ^ 2", true),
        (
            "repeat a + 1 { for i in a..b + 1 { c += i * a; let j = 0; while j < i { j += 1; d += j } } }",
            true,
        ),
        (
            "repeat 9 { if chance(5%) { die }; if chance(9%) { split c }; c += 1; let k = c; d = k + twice(k) }",
            true,
        ),
        ("let list = [a, b, c]; c = list[1] + twice(twice(a) + b); hop(a); d = c", true),
        (
            "c += ahead(u, 30 * a, b) + number(can_move(9)) + direction(a, b); u += c; jump to max u within a + 1",
            true,
        ),
        (&format!("c = {deep}"), true),
        ("c = 1 + twice(inverse(step - 3))", false),
        ("hop(sqrt(3 - step))", false),
        ("hop(inverse(a + 9) * 10 ^ (100 * step))", false),
        ("c = 10 ^ 300; c *= c", false),
        ("repeat 2 - step { c += 1 }", false),
        ("while step > 1 { c += 1 }", false),
        ("jump to max u within 2 - step", false),
    ];
    for (step, is_sound) in steps {
        let text = format!(
            "world 20 x 20 walled
            field u = x * y
            define twice(n) = 2 * n
            define inverse(n) = 1 / n
            define hop(n) {{ c = twice(n) + 1; forward n }}
            agent bug free {{
              a = random_int(-1, 1); b = random_int(-1, 1); c = 0; d = 0; e = 0
              each step {{ {step}; e += 1; turn right 7; forward }}
            }}
            start {{ 30 bug }}"
        );
        for seed in SEEDS {
            assert_eq!(check(&text, seed, 6), is_sound, "{text}");
        }
    }
}

/// A turn that was sifted out must be taken after all if an earlier one lets it pass its first test.
#[test]
fn they_agree_when_a_turn_changes_the_first_test_of_later_ones() {
    let steps = [
        "move random; if u > 2 { e += u; u = 0 }; if e > 9 { split e }",
        "if u > 2 { e += 1; move random; u = 4 }",
        "move random; if u < 3 { e += 1; u += 2 }; if chance(3%) { die }",
        "if u == 0 { e += 1; e *= 2; e -= 1; e /= 3; if e > 2 { e = 0 }; e += 1; ask cell within 1 { u = 0 } }",
        "move random; if eat b { e += 1; e *= 2; e -= 1; e /= 3; if e > 2 { e = 0 }; e += 1; spawn b }; if chance(9%) { split e }",
    ];
    for step in steps {
        let text = format!(
            "world 9 x 9 torus\nfield u = random_int(0, 4) {{ each step {{ u = random_int(0, 4) }} }}
            agent a {{ e = 1; each step {{ {step} }} }}\nagent b\nstart {{ 150 a; 30 b }}"
        );
        assert!([0, 4, 6].iter().all(|&seed| check(&text, seed, 10)), "{text}");
    }
}

/// Many share a cell, a search meets more than 64, and the ids follow one another until somebody dies.
#[test]
fn they_agree_on_the_best_agent_in_a_crowd() {
    let steps = [
        "move toward a within 3",
        "move away from a within 8 where e > my.e",
        "with a as o within 4 where e > 0.9 { o.e /= 2; jump to o }",
        "with a as o within 9 { e = o.e + o.x }; move random",
        "with a as o within 2 { with a as p within 1 { p.e = o.e } }; move toward a within 2",
    ];
    let worlds =
        ["19 x 19 torus", "30 x 11 walled", "20 x 19 torus; neighbourhood von_neumann", "7 x 7 x 7 torus"];
    for (world, step) in worlds.iter().flat_map(|world| steps.map(|step| (world, step))) {
        let text = format!(
            "world {world}\nagent a {{ e = random(0, 1); each step {{ {step}; if step == 4 and chance(2%) {{ die }} }} }}\nstart {{ 390 a }}"
        );
        assert!(SEEDS.iter().all(|&seed| check(&text, seed, 8)), "{text}");
    }
}

/// Agents gather until a district has many pages, and scatter again.
#[test]
fn they_agree_on_who_is_near_as_districts_fill_and_empty() {
    let step = "e = count(a within 2) + sum(a.dx within 5); if step < 5 { face direction(9 - x, 9 - y) } else { face random }; forward 3";
    for world in ["40 x 40 torus", "infinite"] {
        let text =
            format!("world {world}\nagent a free {{ e = 0; each step {{ {step} }} }}\nstart {{ 300 a }}");
        assert!(SEEDS.iter().all(|&seed| check(&text, seed, 12)), "{text}");
    }
}
