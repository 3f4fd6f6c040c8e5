//! The readers and writers, through the one way in and the one way out.

use std::collections::BTreeMap;
use std::io::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

mod archives;
mod as_pasted;
mod kept_notes;
mod mutations;

pub use mutations::mutate;

use crate::limits::Limits;
use crate::space::{Pos, State};

type Cells = BTreeMap<[i64; 3], State>;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn limits() -> Limits {
    Limits::with_memory(32 << 20)
}

fn pattern(bytes: impl AsRef<[u8]>) -> PatternFile {
    match read("test", bytes.as_ref(), &limits()).unwrap() {
        Content::Pattern(file) => file,
        other => panic!("not a pattern: {other:?}"),
    }
}

fn cells(pattern: &Pattern, shift: Pos) -> Cells {
    pattern.to_strips(&limits()).unwrap().cells().map(|(pos, state)| ((pos + shift).axes(), state)).collect()
}

/// `cells`, moved so that their box starts at the origin.
fn at_origin(cells: &Cells) -> Cells {
    let corner = Pos::from([0, 1, 2].map(|axis| cells.keys().map(|pos| pos[axis]).min().unwrap_or(0)));
    cells.iter().map(|(&pos, &state)| ((Pos::from(pos) - corner).axes(), state)).collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> &'static str {
    read("test", bytes.as_ref(), &limits()).unwrap_err().message().key()
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn png(colour: ::png::ColorType, [width, height]: [u32; 2], pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

fn written(format: Format, pattern: &Pattern, space: Space, states: usize) -> Result<Vec<u8>, WriteError> {
    let (header, mut bytes) =
        (Header { space, rule: "B3/S23", states, step: 7, notes: &Notes::default() }, Vec::new());
    write(format, pattern, &header, &limits(), &mut bytes).map(|()| bytes)
}

/// A macrocell file for a full square of side 2^`level`.
fn full_square(level: u32) -> String {
    (1..level).fold("[M2]\n1 1 1 1 1\n".to_owned(), |text, n| {
        text + format!("{} {n} {n} {n} {n}\n", n + 1).as_str()
    })
}

const GLIDERS: [&str; 13] = [
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "x = 3, y = 3\nbo$2bo$3o\n",
    "x=3,y=3\n.A$\n#C between the rows\n2\n.A$3A! and after",
    "bo$2bo$3o!",
    "3D version=1 size=40 pos=19,18,18\nx=3 y=3 z=1 rule=3D4,7/5,8\nbo$2bo$3o!",
    "!Name: Glider\n.O\n..O\nOOO\n\n",
    ".*.\n..*\n***",
    "#Life 1.05\n#D Two blocks\n#P -1 -1\n.*\n..*\n*.*\n#P -1 1\n.*\n",
    "#Life 1.06\n1 1\n0 -1\n1 0\n-1 1\n0 1\n",
    "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#D A glider!\n#L .A$..\n#L A$3A\n",
    "[M2] (golly 2.0)\n#R B3/S23\n$$..*$...*$.***$$$$\n4 0 0 0 1\n",
    "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
    "P1 3 3 010 # a comment\n001111",
];

#[test]
fn a_glider_is_a_glider_in_every_format_however_it_was_saved() {
    let glider: Cells = [[1, 0, 0], [2, 1, 0], [0, 2, 0], [1, 2, 0], [2, 2, 0]].map(|pos| (pos, 1)).into();
    let mut files = vec![
        b"P4 3 3\n\x5f\x3f\xff".to_vec(),
        png(::png::ColorType::Grayscale, [3, 3], &[255, 0, 200, 255, 255, 100, 0, 0, 0]),
    ];
    for text in GLIDERS {
        files.push(text.into());
        files.push(format!("\u{feff}\r\n{}", text.replace('\n', " \r\n")).into());
        files.push(
            format!("\u{feff}{}", text.replace('\n', "\r"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
        );
    }
    for bytes in files.iter().flat_map(|bytes| [bytes.clone(), gzipped(bytes)]) {
        assert_eq!(
            at_origin(&cells(&pattern(&bytes).cells, Pos::ORIGIN)),
            glider,
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn a_rule_file_is_not_taken_for_a_pattern() {
    for text in ["B3/S23", "B3S23", "3D4,5/5", "23/3", "W110", "#Life is fun\n#P\nrule B3/S23 # yes!"] {
        assert!(matches!(read("test", text.as_bytes(), &limits()), Ok(Content::RuleFile(_))), "{text}");
    }
}

#[test]
fn cells_are_where_golly_puts_them() {
    for (text, expected) in [
        ("#CXRLE Pos=-5,7 Gen=3\nx = 2, y = 1\nbo!", [-4, 7, 0]),
        ("[M2]\n*$\n4 0 0 0 1\n", [0, 1, 0]),
        ("#Life 1.05\n#P 1 -2\n.*\n", [2, -2, 0]),
        ("#MCell 4\n#BOARD 8x8\n#L 2.A\n", [2, 0, 0]),
        ("3D size=40 pos=19,18,18\nx=1 y=1 z=2 rule=3D4/5\n/o!", [-1, -2, -1]),
    ] {
        let file = pattern(text);
        assert!(file.positioned, "{text}");
        assert_eq!(cells(&file.cells, Pos::ORIGIN), [(expected, 1)].into(), "{text}");
    }
}

#[test]
fn the_frame_holds_the_header_and_the_cells() {
    let size = |text| pattern(text).frame.unwrap().size();
    assert_eq!(
        [size("x = 5, y = 1\nbo$o!"), size("$bo!"), size("!\n.O..\n\n.\n\n")],
        [[5, 2, 1], [2, 2, 1], [4, 3, 1]]
    );
}

#[test]
fn prefixes_reach_state_255() {
    let states = |text| cells(&pattern(text).cells, Pos::ORIGIN).into_values().collect::<Vec<_>>();
    assert_eq!(states("x = 5, y = 1\nAXpA2y\nO!"), [1, 24, 25, 255, 255]);
    assert_eq!(states("#MCell 4\n#L AaAbBcC"), [1, 25, 50, 75]);
}

#[test]
fn a_png_is_ink_on_white_paper() {
    let (red, yellow, pale, clear) = ([255, 0, 0, 255], [255, 255, 0, 255], [220, 220, 255, 255], [0; 4]);
    let file = pattern(png(::png::ColorType::Rgba, [4, 1], [red, pale, clear, yellow].as_flattened()));
    assert_eq!(cells(&file.cells, Pos::ORIGIN), [([0, 0, 0], 1), ([3, 0, 0], 1)].into());
    assert_eq!(file.world, Some(Space::bounded(&[4, 1], Edges::Walled)));
}

#[test]
fn a_palette_with_part_of_a_colour_is_damage() {
    let mut bytes = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(::png::ColorType::Indexed);
    encoder.set_palette(&[0; 4][..]);
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    assert_eq!(refusal(&bytes), "formats-damaged");
    assert!(!picture::same_pixels(&bytes, &png(::png::ColorType::Grayscale, [1, 1], &[0])));
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    for (text, key) in [
        ("x = 3, y = 3\nbo$2b", "formats-cut-off"),
        ("x = 3, y = 3\nbo$2bo$o", "formats-cut-off"),
        ("x = 3, y = 3\nbo$2bo$3", "formats-cut-off"),
        ("x = 3, y = 3\n", "formats-cut-off"),
        ("bo$2bo$", "formats-cut-off"),
        ("[M2]\n.*$\n*$\n", "formats-cut-off"),
        ("[M2]\n.*$\n4 1 0", "formats-cut-off"),
        ("x = 3, y = 3\nbo$2bz$3o!", "formats-cell"),
        ("bo$2bz$3o!", "formats-cell"),
        ("!\n.O\n0.0", "formats-cell"),
        ("x = 1, y = 1\nyP!", "formats-state-too-high"),
        ("x = 1, y = -1\no!", "formats-number"),
        ("x = 1, y = 1, rules = B3/S23\no!", "formats-rle-header"),
        ("x = 1000000, y = 1000000\no!", "formats-header-claim"),
        ("x = 1, y = 1\n99999999999999999999o!", "formats-run-too-long"),
        ("500000000000000000b500000000000000000bo!", "formats-run-too-long"),
        ("1000000000000o!", "formats-too-many-cells"),
        ("100000000o!", "common-memory"),
        ("P4 1000000 1000000\nabc", "formats-pbm-pixels"),
        ("P1 2 1\n0 1 1", "formats-pbm-pixels"),
        ("P1 2 1\n0 2", "formats-pbm-digit"),
        ("P1 0 1\n", "formats-pbm-header"),
        ("P2 1 1 255 0", "formats-picture"),
        ("#Life 1.06\n1 2 3\n", "formats-number-count"),
        ("#MCell 4\n#GAME Margolus\n#L A", "formats-mcell-game"),
        ("[M2]\n.........*$\n", "formats-macrocell-leaf"),
        ("[M2]\n*$\n5 1 0 0 0\n", "formats-node-level"),
        ("[M2]\n*$\n4 2 0 0 0\n", "formats-number"),
        (" \n", "formats-empty"),
        ("#N Glider\n#C The cells were lost", "formats-only-comments"),
        ("-- A gun\nlocal g = golly()\n", "formats-script"),
        ("import golly as g\n", "formats-script"),
        ("%PDF-1.7\n", "formats-document"),
        ("{\\rtf1 B3/S23}", "formats-document"),
        ("PK\x03\x04 word/document.xml", "formats-document"),
        ("PK\x03\x04 glider.rle", "formats-damaged"),
    ] {
        assert_eq!(refusal(text), key, "{text}");
    }
    assert_eq!(refusal(" ".repeat(17 << 20)), "formats-rule-too-big");
    assert_eq!(refusal(gzipped(&vec![b'b'; 1 << 20]).repeat(40)), "common-memory");
    assert_eq!(refusal(png(::png::ColorType::Grayscale, [20_000, 1], &[0; 20_000])), "formats-png-too-big");
    for whole in [gzipped(GLIDERS[0].as_bytes()), png(::png::ColorType::Grayscale, [2, 2], &[0; 4])] {
        (8..whole.len())
            .for_each(|length| assert_eq!(refusal(&whole[..length]), "formats-damaged", "{length}"));
    }
}

#[test]
fn a_macrocell_too_large_to_list_is_read_moved_and_written() {
    let file = pattern(full_square(50));
    let torus = Space::bounded(&[7, 11], Edges::Torus);
    let Pattern::Tree(moved) = pattern(written(Format::Macrocell, &file.cells, torus, 2).unwrap()).cells
    else {
        panic!()
    };
    assert_eq!(moved.population(), 1 << 100);
    assert_eq!(moved.bounds().unwrap().min, [-(1 << 49) - 3, 1 - (1 << 49) - 5, 0]);
    for format in [Format::Rle, Format::Pbm, Format::Cells] {
        assert!(matches!(written(format, &file.cells, Space::infinite(2), 2), Err(WriteError::Refused(_))));
    }
}

#[test]
fn writes_rle_as_golly_does() {
    let text =
        written(Format::Rle, &pattern("b2o$2o$bo!").cells, Space::bounded(&[8, 5], Edges::Torus), 2).unwrap();
    assert_eq!(text, b"#CXRLE Pos=-4,-2 Gen=7\nx = 3, y = 3, rule = B3/S23:T8,5\nb2o$2o$bo!\n");
}

/// A world, a number of states, and runs of cells in any order.
fn worlds() -> impl Strategy<Value = (Space, usize, Pattern)> {
    let runs = prop::collection::vec((any::<[u8; 3]>(), 1..40usize, any::<State>()), 0..40);
    let sizes = [60..200u32, 1..40, 1..5];
    (1..=3usize, sizes, 0..3, prop::sample::select(vec![2, 3, 256]), runs).prop_map(
        |(dimensions, sides, kind, states, runs)| {
            let bounded =
                Space::bounded(&sides[..dimensions], if kind == 0 { Edges::Torus } else { Edges::Walled });
            let (space, origin) = if kind == 2 {
                (Space::infinite(dimensions), bounded.centre())
            } else {
                (bounded, Pos::ORIGIN)
            };
            let mut strips = Strips::default();
            for (start, length, state) in runs {
                let start = Pos::from(
                    [0, 1, 2].map(|axis| i64::from(start[axis]) % i64::from(bounded.size[axis].unwrap())),
                );
                let length = length.min((i64::from(sides[0]) - start.x) as usize);
                strips.push_run(start - origin, length, (1 + usize::from(state) % (states - 1)) as State);
            }
            (space, states, Pattern::Strips(strips))
        },
    )
}

fn as_given(pattern: &Pattern) -> Cells {
    let Pattern::Strips(strips) = pattern else { unreachable!() };
    strips.cells().map(|(pos, state)| (pos.axes(), state)).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rle_and_macrocell_keep_cells_positions_and_world((space, states, original) in worlds()) {
        for format in [Format::Rle, Format::Macrocell].into_iter().filter(|format| format.check(space, states).is_ok()) {
            let file = pattern(written(format, &original, space, states).unwrap());
            prop_assert_eq!(cells(&file.cells, space.centre()), as_given(&original));
            let world = match file.rule.as_ref().unwrap().text().split_once(':') {
                Some((_, suffix)) => notation::read_suffix(&Source::span("", ""), suffix, file.dimensions).ok(),
                None => file.world,
            };
            prop_assert_eq!(world.unwrap_or(Space::infinite(file.dimensions)), space);
        }
    }

    #[test]
    fn pbm_and_cells_keep_the_shape((space, _, original) in worlds().prop_filter("flat", |world| world.0.dimensions < 3)) {
        let shape: Cells = as_given(&original).into_keys().map(|pos| (pos, 1)).collect();
        for format in [Format::Pbm, Format::Cells] {
            let file = pattern(written(format, &original, space, 2).unwrap());
            let is_whole_world = format == Format::Pbm && space.window().is_some();
            prop_assert_eq!(cells(&file.cells, Pos::ORIGIN), if is_whole_world { shape.clone() } else { at_origin(&shape) });
        }
    }

    #[test]
    fn a_tree_keeps_its_cells_on_any_grid((_, _, original) in worlds().prop_filter("flat", |world| world.0.dimensions < 3), centres in any::<[[i16; 2]; 2]>()) {
        let mut pattern = original.clone();
        for centre in centres {
            pattern = Pattern::Tree(pattern.to_tree(centre.map(i128::from), 1, &limits()).unwrap());
            prop_assert_eq!(cells(&pattern, Pos::ORIGIN), as_given(&original));
        }
    }
}
