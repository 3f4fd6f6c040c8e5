//! A picture is the experiment: `replay`, opening a picture like any file, and `bundle`.

use serde_json::Value;

use crate::support::Folder;

/// A file that names a pattern, hooks and a Golly rule.
fn scattered() -> Folder {
    let source = "# Our project.\nrule Spread\nworld 20 x 12 torus\nparam drops = 1\nsteps 6\nhooks \"parts/rain.rhai\"
        start { random 10% 2; file \"parts/seed.rle\"; file \"parts/seed.rle\" at drops, 1 }
        test \"it reads too\" { start { file \"parts/far.rle\" }; expect cell(12, 3) == 2 }\n";
    let folder = Folder::with("a.rule", source);
    let rule = "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4
        var a={0,2}\n0,1,a,0,0,1\n1,0,0,0,0,2\n2,1,1,a,0,0\n@COLORS\n1 200 30 30\n";
    let hooks =
        "fn after_step(world) { // }\n  if world.chance(0.9) { world.set_cell(world.step, 0, 1); }\n}";
    folder.write("Spread.rule", rule).write("parts/rain.rhai", hooks);
    folder
        .write("parts/seed.rle", "x = 6, y = 5\n$2.AB$3.A!")
        .write("parts/far.rle", "#CXRLE Pos=2,-3\nx = 1, y = 1\nB!");
    folder
}

/// The summary and the cells of a run.
fn outcome(folder: &Folder, arguments: &str) -> (Value, String) {
    (
        folder.run(&format!("run {arguments} --json --rle out.rle")).json(),
        folder.text("out.rle").rsplit_once("rule").unwrap().1.split_once('\n').unwrap().1.to_owned(),
    )
}

/// A folder that holds nothing but one file of `folder`.
fn alone(folder: &Folder, name: &str) -> Folder {
    Folder::with(name, folder.bytes(name))
}

#[test]
fn a_gif_of_drought_alone_in_a_folder_replays_to_the_same_bytes() {
    let home = Folder::new();
    home.run("run drought.rule --steps 140 --scale 6 --gif d.gif").exits(0);
    let away = alone(&home, "d.gif");
    away.run("replay d.gif --output again.gif").exits(0).prints(&["matches", "same bytes"]);
    assert!(away.bytes("again.gif") == home.bytes("d.gif"));
}

#[test]
fn every_kind_of_picture_replays_with_its_options_in_any_language() {
    let cases = [
        "deer --steps 9 --set size=9 --caption --every 2 --fps 7 --lang fr --gif",
        "life --steps 50 --rule B36/S23 --png",
        "life3d --steps 3 --turn 100 --scale 4 --gif",
        "life --steps 20 --world infinite:1d --rule W30 --start line.rle --view -5,3,9,9 --png",
        "deer --steps 20 --columns wolf --plot",
        "deer --steps 20 --phase-plot",
    ];
    for case in cases {
        let home = Folder::with("line.rle", "obo!");
        home.run(&format!("run {case} p")).exits(0);
        alone(&home, "p").run("replay p").exits(0).prints(&["same bytes"]);
    }
}

#[test]
fn a_picture_carries_the_files_that_it_names_and_no_folder() {
    let home = scattered();
    let mut command = home.command("run --set drops=3 --gif a.gif --json --rle out.rle");
    command.arg(home.path("a.rule"));
    let seed = crate::support::Ran::of(command, "").json()["seed"].clone();
    let (away, expected) =
        (alone(&home, "a.gif"), outcome(&home, &format!("a.rule --set drops=3 --seed {seed}")));
    assert_eq!(outcome(&away, "a.gif"), expected);
    assert_eq!(
        outcome(&away, "a.gif --steps 2 --seed 1"),
        outcome(&home, "a.rule --set drops=3 --steps 2 --seed 1")
    );
    away.run("replay a.gif --source mine.rule").exits(0);
    assert_eq!(outcome(&alone(&away, "mine.rule"), "mine.rule"), expected);
    // The same run, named by a relative path in another folder, gives the same bytes.
    let elsewhere = scattered();
    elsewhere.run(&format!("run a.rule --set drops=3 --gif a.gif --seed {seed}")).exits(0);
    assert!(elsewhere.bytes("a.gif") == home.bytes("a.gif"));
}

#[test]
fn the_picture_of_a_failed_run_replays_as_far_as_it_got() {
    let folder = Folder::with(
        "a.rule",
        "agent bee { each step { forward 1 + 0 / (5 - step) } }\nstart { 1 bee at 0, 0 }",
    );
    folder.run("run a.rule --gif a.gif").exits(3);
    folder.run("replay a.partial.gif").exits(0).prints(&["step 5", "same bytes"]);
}

#[test]
fn a_saved_world_goes_on_and_its_picture_replays() {
    let folder = Folder::new();
    folder.run("run drought --seed 4 --steps 110 --save half").exits(0);
    let straight = folder.run("run drought --seed 4 --steps 140 --json").json();
    assert_eq!(folder.run("run half --steps 30 --json --png a.png").json(), straight);
    alone(&folder, "a.png").run("replay a.png").exits(0).prints(&["step 140", "same bytes"]);
    for options in ["--seed 5", "--set threshold=5"] {
        assert_ne!(
            folder.run(&format!("run half --steps 30 --json {options}")).json()["agents"],
            straight["agents"]
        );
    }
    folder.run("run half --world 9x9:torus").exits(2).says(&["`--world`", "saved world"]);
}

#[test]
fn a_picture_with_no_source_or_a_damaged_one_says_so() {
    let folder = Folder::with("text.gif", "B3/S23");
    folder.run("run life --steps 3 --gif bare.gif --png bare.png --no-source").exits(0);
    folder.run("run life --steps 3 --gif a.gif").exits(0);
    let mut bytes = folder.bytes("a.gif");
    let in_block = bytes.len() - 9;
    folder.write("cut.gif", &bytes[..in_block]);
    bytes[in_block] ^= 1;
    folder.write("changed.gif", bytes);
    for (command, words) in [
        ("replay bare.gif", "no source"),
        ("replay bare.png", "no source"),
        ("run bare.gif", "no source"),
        ("replay cut.gif", "damaged"),
        ("run changed.gif", "damaged"),
        ("replay text.gif", "not a GIF"),
        ("replay a.gif --source a.gif", "one of the inputs"),
    ] {
        folder.run(command).exits(2).says(&[words]);
    }
}

#[test]
fn an_edited_picture_does_not_match() {
    let folder = Folder::new();
    folder.run("run life --steps 3 --gif a.gif").exits(0);
    let mut bytes = folder.bytes("a.gif");
    // The first colour of a GIF's palette follows a header of 13 bytes.
    bytes[13] ^= 0x80;
    folder.write("a.gif", bytes).run("replay a.gif").exits(1).prints(&["differs"]);
}

#[test]
fn a_bundle_is_one_file_that_runs_the_same() {
    let home = scattered();
    home.run("bundle a.rule --output one.rule").exits(0);
    let away = alone(&home, "one.rule");
    assert!(away.text("one.rule").starts_with("# Our project.\n"));
    for options in ["--seed 1", "--seed 2 --set drops=9 --world 31x17:walled"] {
        assert_eq!(
            outcome(&away, &format!("one.rule {options}")),
            outcome(&home, &format!("a.rule {options}"))
        );
    }
    away.run("test one.rule").exits(0).prints(&["1 passed"]);
}

#[test]
fn a_pattern_bundles_with_its_rule_and_its_world() {
    let patterns = [
        "x = 3, y = 3, rule = B36/S23:T9,7\nbo$2bo$3o!",
        "#CXRLE Pos=-3,1\nx = 3, y = 3, rule = B3/S23:K9*,8\nbo$2bo$3o!",
        "P1\n4 3\n0000 0111 0000",
        "3D version=1 size=8 pos=1,2,3\nx=3 y=3 z=2 rule=3D5..7/6\nbo$2bo$3o/bo$2bo$3o!",
    ];
    for pattern in patterns {
        let home = Folder::with("p", pattern);
        let away = Folder::with("one.rule", home.run("bundle p").exits(0).out);
        assert_eq!(
            outcome(&away, "one.rule --seed 1 --steps 21"),
            outcome(&home, "p --seed 1 --steps 21"),
            "{pattern}"
        );
    }
}

#[test]
fn a_rule_file_that_is_replaced_is_kept() {
    let folder = Folder::with("mine.rule", "# my work");
    folder.run("run life --steps 1 --png a.png").exits(0);
    folder.run("replay a.png --source mine.rule").exits(0).says(&["mine.rule.1~"]);
    folder.run("replay a.png --source mine.rule").exits(0);
    assert_eq!(folder.names(), ["a.png", "mine.rule", "mine.rule.1~"]);
    assert_eq!(folder.text("mine.rule.1~"), "# my work");
}
