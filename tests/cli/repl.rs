//! The REPL, reading from a pipe.

use crate::support::{Folder, Ran};

const BLOCK: &str = "world 3 x 3 walled\nrule B3/S23\nstart { pattern { OO. / OO. / ... } }\n";

pub fn pipe(folder: &Folder, input: &str) -> Ran {
    Ran::of(folder.command("repl --seed 7"), input)
}

fn printed(input: &str) -> String {
    pipe(&Folder::new(), input).exits(0).out
}

#[test]
fn a_pipe_gets_the_answers_and_nothing_else() {
    let input =
        format!("{BLOCK}neighbours(alive, 0, 0)\nneighbours(alive, 2, 0)\ncolumn 1\nstep\npopulation\n");
    let ran = Ran::of(Folder::new().command(""), &input).exits(0);
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("3\n2\n1 1 0\n4\n", ""));
}

#[test]
fn a_pipe_stops_at_the_first_error_with_its_line_and_exit_code() {
    for (statement, code, words) in [
        ("shwo", 2, "keyword is `show`"),
        ("load", 2, "needs something after it"),
        ("cell 9, 9 = alive", 2, "outside the world"),
        ("rule B9/S23", 2, "9"),
        ("back", 2, "starts at step 0"),
        ("seeds 1..3", 2, "inside a `test`"),
        ("save a.rule", 2, "`export a.rule`"),
        ("export a.doc", 2, ".gif"),
        ("cells {", 2, "never closed"),
        ("expect population == 5", 1, "4"),
        ("1 / (population - 4)", 3, "divides by zero"),
    ] {
        let ran = pipe(&Folder::new(), &format!("{BLOCK}1\n{statement}\n2\n"))
            .exits(code)
            .says(&["input:5:", words]);
        assert_eq!(ran.out, "1\n", "{statement}");
    }
}

#[test]
fn a_whole_file_can_be_piped_in_however_it_is_encoded() {
    let text = "world côté x côté torus\r\nparam côté = 4\r\nstart {\r\n  fill alive\r\n}\r\npopulation\r\nquit\r\n1/0";
    let utf_16 = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), utf_16, text.chars().map(|c| c as u8).collect()] {
        let output =
            assert_cmd::Command::from_std(Folder::new().command("")).write_stdin(bytes).output().unwrap();
        assert_eq!(Ran::from(output).exits(0).out, "16\n");
    }
}

#[test]
fn show_draws_plain_text_for_a_pipe() {
    assert_eq!(printed(&format!("{BLOCK}show")), "OO.\nOO.\n...\n");
    assert_eq!(printed("world 2 x 1 x 2 torus; states 3; start { cell 1, 0, 1 = 2 }; show"), "..\n---\n.2\n");
    assert_eq!(printed("agent ant; start { pattern { O }; 1 ant at -1, 1 }; show"), ".O\na.\n");
    pipe(&Folder::new(), "start { cell 0, 0 = 1; cell 1e6, 0 = 1 }; show")
        .exits(0)
        .says(&["2048 cells across"]);
    assert_eq!(
        printed("world 3 torus; W204; steps 1; start { pattern { O } }; play"),
        ".O.\nstep 0  alive 1\n.O.\nstep 1  alive 1\n"
    );
}

#[test]
fn the_figures_are_listed() {
    let world = "world 4 x 4 torus; param p = 2; agent ant { load = 1.5 }; start { 1 ant at 3, 2 }; step 4\n";
    assert_eq!(printed(&format!("{world}agents")), "        x  y  load\nant #1  3  2   1.5\n");
    assert_eq!(printed(&format!("{world}stats")), "untitled: step 4, seed 7\n  ant  1\n  param p = 2\n");
    assert!(printed(&format!("{world}plot")).contains("1 ┤⣀⣀⣀"));
    pipe(&Folder::new(), "load course; test").exits(0).prints(&["a blinker turns", "4"]);
}

#[test]
fn a_redefinition_keeps_the_world_and_says_what_it_could_not() {
    let folder = Folder::new();
    let kept = "load deer; step 9; count(deer); sum(deer.energy); mean(grass)
        agent deer { energy = 0; age = 3 }; agent fox; count(deer); sum(deer.energy); mean(grass); max(deer.age); step + 0";
    let out = pipe(&folder, kept).exits(0).out;
    let lines: Vec<_> = out.lines().collect();
    assert_eq!((&lines[..3], &lines[6..]), (&lines[3..6], &["3", "9"][..]));

    let start = "world 3 x 1 walled; states a, b, c; agent ant { e = 1 }; start { pattern { 122 }; 1 ant at 2, 0 }; step\n";
    assert_eq!(printed(&format!("{start}states a, c, b; row 0")), "2 1 1\n");
    pipe(&folder, &format!("{start}start {{ pattern {{ 1 }} }}")).exits(0).says(&["again, at step 0"]);
    let start = start.replace("pattern { 122 }; 1 ant at 2, 0 }", "1 ant }; cell 1, 0 = c; cell 2, 0 = c");
    pipe(&folder, &format!("{start}states a, b")).exits(0).says(&["`c` is gone, so 2 cells"]);
    pipe(&folder, &format!("{start}world 2 x 1 walled")).exits(0).says(&["One cell is outside"]);
    pipe(&folder, &format!("{start}agent ant")).exits(0).says(&["`e` of `ant`"]);
}

#[test]
fn a_parameter_that_sizes_the_world_waits_for_a_reset_once_it_runs() {
    assert_eq!(printed("load deer; set size = 30; width"), "30\n");
    assert_eq!(printed("load deer; step; set size = 9; title \"a\"; width; reset; width"), "25\n9\n");
}

#[test]
fn new_hooks_replace_those_that_they_correct() {
    let hook = |word| format!("hooks {{ fn after_step(world) {{ print(\"{word}\") }} }}; step\n");
    assert_eq!(
        pipe(&Folder::new(), &format!("{}{}back 2", hook("a"), hook("b")))
            .exits(0)
            .err
            .lines()
            .take(2)
            .collect::<String>(),
        "ab"
    );
}

#[test]
fn an_exported_rule_file_repeats_the_session() {
    for session in [
        "load deer; set regrow = 0.2; measure fat = max(deer.energy)",
        "rule B36/S23; cell 3, 4 = alive; cell 3, 5 = dead",
        "world 9 x 9 torus; start { pattern { OO } }; B3/S23; cell 5, 4 = alive",
    ] {
        let folder = Folder::new();
        let first = pipe(&folder, &format!("{session}; step 20; show; export a.rule")).exits(0).out;
        assert_eq!(Ran::of(folder.command("repl a.rule"), "step 20; show").exits(0).out, first, "{session}");
        pipe(&folder, "load a.rule; export a.rule").exits(2).says(&["a.rule"]);
    }
}

#[test]
fn an_export_covers_the_steps_so_far_with_their_edits() {
    let folder = Folder::new();
    let session = format!(
        "{BLOCK}step; cell 0, 0 = dead; step 2; invert; export a.csv\nexport a.gif; export a.pbm; export a.svg"
    );
    pipe(&folder, &session).exits(0);
    assert_eq!(folder.text("a.csv"), "step,population,dead,alive\n0,4,5,4\n1,3,6,3\n2,4,5,4\n3,5,4,5\n");
    assert_eq!(folder.text("a.pbm").split_whitespace().collect::<String>(), "P133001001111");
    let mut decoder = gif::Decoder::new(std::fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!(std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(drop)).count(), 4);

    pipe(&folder, "load deer; step 5; export b.gif; export b.png").exits(0);
    folder.run("replay b.gif").exits(0);
    folder.run("replay b.png").exits(0);
}

#[test]
fn help_speaks_both_languages() {
    assert!(printed("help; help colors; help move").contains("colours black, blue, red"));
    Ran::of(Folder::new().command("repl --lang fr"), "help export\nhelp bak")
        .exits(2)
        .prints(&["Écrit"])
        .says(&["`back`"]);
}
