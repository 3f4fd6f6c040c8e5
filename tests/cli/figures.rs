//! Plots and legends are fit for a report.

use crate::support::Folder;

/// The lines of text in the SVG plot of `source`, but for its numbers.
fn words(source: &str, options: &str) -> Vec<String> {
    texts(source, options).into_iter().filter(|text| text.parse::<f64>().is_err()).collect()
}

fn texts(source: &str, options: &str) -> Vec<String> {
    let folder = Folder::with("a.rule", source);
    folder.run(&format!("run a.rule --seed 1 --plot a.svg {options}")).exits(0);
    let svg = String::from_utf8(folder.bytes("a.svg")).unwrap();
    svg.lines().filter(|line| !line.is_empty() && !line.starts_with('<')).map(String::from).collect()
}

const POND: &str = "title \"Pond\"; world 9 x 9 torus; steps 4
agent frog { each step { spawn frog } }
agent stone { }
start { 2 frog; 3 stone }
measure depth = 10 + step / 8
measure width = 9";

#[test]
fn an_example_has_its_title_and_its_labels_in_french() {
    let folder = Folder::with("a.rule", "");
    folder.run("run forest-fire --steps 5 --seed 1 --plot a.svg --lang fr").exits(0);
    let svg = String::from_utf8(folder.bytes("a.svg")).unwrap();
    assert!(svg.contains("Arbres en feu") && svg.contains("de forêt") && !svg.contains("Trees"), "{svg}");
}

#[test]
fn a_plot_leaves_out_constants_and_gives_each_unit_its_axis() {
    assert_eq!(words(POND, ""), ["Pond", "agents", "frog", "depth", "step"]);
    assert!(words(POND, "--columns stone,width").contains(&"stone, width".to_owned()));
}

#[test]
fn a_french_plot_has_decimal_commas() {
    let texts = texts(POND, "--lang fr");
    assert!(texts.contains(&"10,2".to_owned()) && texts.iter().all(|text| !text.contains('.')), "{texts:?}");
}

#[test]
fn french_tables_have_decimal_commas_and_json_has_none() {
    let folder = Folder::with(
        "a.rule",
        format!("{POND}\nagent newt {{ length = 2.75 }}").replace("3 stone", "1 newt"),
    );
    folder.run("run a.rule --lang fr").exits(0).prints(&["10,5"]);
    folder.run("run a.rule --lang fr --json").exits(0).prints(&["10.5"]);
    folder.pipe("repl a.rule --lang fr", "step; stats; agents newt").exits(0).prints(&["10,12", "2,75"]);
}

#[test]
fn a_legend_shows_a_colour_that_no_cell_has_and_replays() {
    let folder =
        Folder::with("a.rule", "world 9 x 9 torus; states sea navy, lava red; cells { lava -> sea }");
    let has_red = |options: &str| {
        folder.run(&format!("run a.rule --steps 1 --png a.png {options}")).exits(0);
        let picture = image::load_from_memory(&folder.bytes("a.png")).unwrap().into_rgb8();
        picture.pixels().any(|pixel| pixel.0 == [255, 0, 0])
    };
    assert_eq!(["", "--legend"].map(has_red), [false, true]);
    folder.run("replay a.png").exits(0).prints(&["matches"]);
}

#[test]
fn a_legend_lists_only_the_looks_that_can_be_drawn() {
    let has_red = |first: &str| {
        let folder =
            Folder::with("a.rule", format!("world 9 x 9 torus; agent ant {{ {first}; look red dot }}"));
        folder.run("run a.rule --steps 0 --png a.png --legend").exits(0);
        let picture = image::load_from_memory(&folder.bytes("a.png")).unwrap().into_rgb8();
        picture.pixels().any(|pixel| pixel.0 == RED)
    };
    assert_eq!(["look lime dot if x > 3", "look lime dot"].map(has_red), [true, false]);
}

#[test]
fn a_lone_measure_is_named_by_its_axis_alone() {
    assert_eq!(words(&format!("{POND}\nplot \"Metres\" of depth"), ""), ["Pond", "Metres", "step"]);
}

#[test]
fn a_file_that_declares_plots_gets_those_and_no_other() {
    let source = format!(
        "{POND}\nglobal shares = [1, 4, 9]\nplot \"Things\" of frog, stone\nplot \"Curve\" of shares\nhistogram \"Place\" of frog.x"
    );
    assert_eq!(
        words(&source, ""),
        ["Pond", "Things", "step", "frog", "stone", "Curve", "item", "shares", "count", "Place"]
    );
    let shown = Folder::with("a.rule", source).pipe("repl a.rule", "step 2; plot");
    shown.exits(0).prints(&["frog", "shares", "item", "Place"]);
}

/// The box around the pixels of a colour in a picture of `source`, at ten pixels a cell.
fn extent(source: &str, colour: [u8; 3]) -> Option<[u32; 4]> {
    let folder = Folder::with("a.rule", format!("world 10 x 10 torus\n{source}"));
    folder.run("run a.rule --steps 0 --scale 10 --png a.png").exits(0);
    let picture = image::load_from_memory(&folder.bytes("a.png")).unwrap().into_rgb8();
    let pixels =
        picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == colour).map(|(x, y, _)| [x, y, x, y]);
    pixels.reduce(|all, one| [all[0].min(one[0]), all[1].min(one[1]), all[2].max(one[2]), all[3].max(one[3])])
}

const RED: [u8; 3] = [255, 0, 0];

#[test]
fn a_free_agent_is_drawn_at_its_place_with_its_size() {
    let bird = |look: &str| {
        extent(&format!("agent bird free {{ {look} }}\nstart {{ 1 bird at 3, 3 {{ jump to 3.4, 6 }} }}"), RED)
    };
    // Its centre is at the pixel 39, 65, and a square fills 78% of its size.
    assert_eq!(bird("look red square"), Some([35, 61, 42, 68]));
    assert_eq!(bird("look red square size 1.4"), Some([34, 60, 43, 69]));
    assert_eq!(bird("look none if x > 0; look red square"), None);
}

#[test]
fn an_arrow_points_along_its_heading() {
    let arrow = |angle: u32| {
        let source = format!(
            "agent bird free {{ look red triangle size 6 }}\nstart {{ 1 bird at 5, 5 {{ face {angle} }} }}"
        );
        let folder = Folder::with("a.rule", format!("world 11 x 11 torus\n{source}"));
        folder.run("run a.rule --steps 0 --scale 10 --png a.png").exits(0);
        let picture = image::load_from_memory(&folder.bytes("a.png")).unwrap().into_rgb8();
        let red = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == RED);
        // A triangle's weight lies behind its middle.
        let [right, down] = red.fold([0.0; 2], |[right, down], (x, y, _)| {
            [right + 54.5 - f64::from(x), down + 54.5 - f64::from(y)]
        });
        right.atan2(-down).to_degrees().rem_euclid(360.0)
    };
    for angle in [30, 110, 250] {
        assert!((arrow(angle) - f64::from(angle)).abs() < 8.0, "{angle}: {}", arrow(angle));
    }
}

#[test]
fn colours_follow_a_value_between_the_ends_of_the_look() {
    let ants = "agent ant { look blue..red square by x from 2 to 6 }\nstart { 1 ant at 1, 1; 1 ant at 8, 1 }";
    assert_eq!([[0, 0, 255], RED].map(|colour| extent(ants, colour).unwrap()[0] / 10), [1, 8]);
    assert_eq!(extent("field heat = x { look black..red from 0 to 4 }", RED), Some([40, 0, 99, 99]));
    assert_eq!(extent("field heat = y { look viridis }", [253, 231, 37]), Some([0, 90, 99, 99]));
}

#[test]
fn a_link_is_a_line_that_takes_the_short_way_round_a_torus() {
    let pair = |x: u32| {
        let start = format!(
            "start {{ 1 ant at 1, 2; 1 ant at {x}, 2 {{ with ant anywhere as other {{ link to other }} }} }}"
        );
        extent(&format!("colours black\nagent ant {{ look red dot }}\n{start}"), [115; 3]).unwrap()
    };
    assert_eq!([pair(4), pair(8)], [[19, 25, 40, 25], [0, 25, 99, 25]]);
}
