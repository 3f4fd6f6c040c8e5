//! `compare`.

use crate::support::Folder;

pub const LIFE_TABLE: &str = "table permute {
  0 1 1 1 0 0 0 0 0 -> 1
  1 1 1 _ 0 0 0 0 0 -> 1
  1 _ _ _ _ _ _ _ _ -> 0
}
";

#[test]
fn life_is_the_same_in_every_spelling() {
    let folder = Folder::with("table.rule", LIFE_TABLE);
    folder.write("glider.rle", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    for other in
        ["23/3", "table.rule", "course.rule", "glider.rle", "R1,C0,M1,S3..4,B3..3,NM", "B3/S2cekain3"]
    {
        folder.run(&format!("compare B3/S23 {other}")).exits(0).prints(&["are the same rule"]);
    }
}

#[test]
fn a_difference_is_drawn() {
    let ran = Folder::new().run("compare life.rule B36/S23").exits(1);
    let ran = ran.prints(&[
        "[.]",
        "life.rule: a cell in state `dead` among 2 × `dead` and 6 × `alive` becomes `dead`",
    ]);
    assert_eq!(ran.out.matches('O').count(), 6, "{}", ran.out);
}

#[test]
fn neighbourhoods_count_only_for_what_the_rule_reads() {
    let shift = "cells { _ -> west }";
    let folder = Folder::with("moore.rule", shift);
    folder.write("plus.rule", format!("neighbourhood von_neumann\n{shift}"));
    folder.run("compare moore.rule plus.rule").exits(0);
    folder.run("compare B3/S23 B3/S23V").exits(1);
    folder.write(
        "wide.rule",
        "neighbourhood moore radius 9\ncells { alive -> dead if neighbours(alive) >= 0 }",
    );
    folder.run("compare wide.rule B/S").exits(0);
}

#[test]
fn a_wide_rule_is_compared_by_its_counts() {
    let words = "neighbourhood moore radius 60
        cells { dead -> alive if neighbours(alive) in 5000..6000; alive -> dead if neighbours(dead) > 10640 }";
    let folder = Folder::with("words.rule", words);
    folder.run("compare words.rule R60,C0,M0,S4000..14640,B5000..6000,NM").exits(0);
    folder
        .run("compare words.rule R60,C0,M0,S4000..14640,B5000..6001,NM")
        .exits(1)
        .prints(&["6001 × `alive`"]);
    folder.run("compare words.rule R61,C0,M0,S4000..14640,B5000..6000,NM").exits(1);
    folder.run("compare B3/S23 words.rule").exits(1);
}

#[test]
fn states_are_paired_by_name_and_strings_take_the_dimensions_of_a_file() {
    let rule = "cells { fire -> empty; tree -> fire if neighbours(fire) > 0 }";
    let folder = Folder::with("a.rule", format!("states empty, tree, fire\n{rule}"));
    folder.write("b.rule", format!("states empty, fire, tree\n{rule}")).run("compare a.rule b.rule").exits(0);
    folder.run("compare a.rule B3/S23").exits(1).prints(&["3 states"]);
    folder.write("cube.rule", "world infinite 3d\nB5/S45").run("compare B5/S45 cube.rule").exits(0);
    folder.write("line.rule", "world 9 torus\ncells { _ -> if west == east { dead } else { alive } }");
    folder.run("compare line.rule W90").exits(0);
    folder.run("compare W30 W110").exits(1);
    folder.run("compare line.rule cube.rule").exits(1).prints(&["1D", "3D"]);
}

#[test]
fn what_cannot_be_compared_is_bad_input() {
    let folder = Folder::with("place.rule", "cells { dead -> alive if x == 3 }");
    folder.run("compare forest-fire.rule B3/S23").exits(2).says(&["depends on chance"]);
    folder.run("compare place.rule B3/S23").exits(2).says(&["cannot be written out as a table"]);
    folder.run("compare deer.rule B3/S23").exits(2).says(&["deer.rule"]);
    folder.run("compare B9/S23 B3/S23").exits(2).says(&["B9"]);
    folder.run("compare plase.rule B3/S23").exits(2).says(&["place.rule"]);
}
