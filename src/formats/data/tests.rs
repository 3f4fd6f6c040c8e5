use proptest::prelude::*;

use super::*;
use crate::diagnostic::{Diagnostic, Lang, Style};
use crate::formats::tests::{gzipped, mutate, seeded};
use crate::formats::{Content, read};

/// The rows 1, 2, 3 and 4, 5, no data, as the Python library tifffile packs them in several ways.
const TIFFS: [&[u8]; 5] = [
    include_bytes!("../../../tests/inputs/data/float.tif"),
    include_bytes!("../../../tests/inputs/data/big-endian.tif"),
    include_bytes!("../../../tests/inputs/data/tiled.tif"),
    include_bytes!("../../../tests/inputs/data/bigtiff.tif"),
    include_bytes!("../../../tests/inputs/data/palette.tif"),
];
const ESRI: &str = include_str!("../../../tests/inputs/data/hill.asc");

fn limits() -> Limits {
    Limits::with_memory(32 << 20)
}

/// The values of a raster of 3 x 2 cells, with 9 where it has no data.
fn field(bytes: impl AsRef<[u8]>) -> Vec<f64> {
    raster("f", bytes.as_ref(), &limits()).unwrap().into_field([3, 2, 1], Some(9.0)).unwrap()
}

/// The key of an error, and the text that it points at.
fn refusal<T: std::fmt::Debug>(outcome: Result<T>) -> (&'static str, String) {
    let error = outcome.unwrap_err();
    (error.message().key(), error.span().map(Span::text).unwrap_or_default().to_owned())
}

fn states(file: &PatternFile) -> Vec<(i64, i64, u8)> {
    file.cells.to_strips(&limits()).unwrap().cells().map(|(pos, state)| (pos.x, pos.y, state)).collect()
}

fn png(colour: ::png::ColorType, depth: ::png::BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut bytes, 3, 2);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

#[test]
fn every_spelling_of_a_grid_gives_the_same_field() {
    for text in [
        ESRI,
        "NCOLS 3\r\nNROWS 2\r\n1 2,5 3 4\r\n5 -9999\r\n",
        "ncols 3\nnrows 2\nnodata_value -3.4028235e+38\n1 2.5 3\n4 5 -3.40282346639e+038\n",
        "1,2.5,3\n4,5,\n",
        "1, 2.5, 3\n4, 5, NA\n",
        "\u{feff}1;2,5;3\r\n\r\n4;5;\r\n",
        "Altitude en 2024;;\n;;\n1;2,5;3\n4;5;#N/A\n",
        "1\t2,5\t3\n4\t5\tnan",
        " 1.0e0  2.5  3\n 4  5  nan\n",
        "1,\"2,5\",3\n4,5,\n",
        include_str!("../../../tests/inputs/data/hill.csv"),
        include_str!("../../../tests/inputs/data/cells.csv"),
        "V1,V2,V3\n1,2.5,3\n4,5,NA\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,2.5,3\n\"2\",4,5,NA\n",
        "step,x,y,h\n0,0,0,7\n1,0,0,1\n1,1,0,2.5\n1,2,0,3\n1,0,1,4\n1,1,1,5\n",
        "step, x, y, h\n1, 0, 0, 1\n1, 1, 0, 2.5\n1, 2, 0, 3\n1, 0, 1, 4\n1, 1, 1, 5\n",
        "X Y Z\n0 0 1\n1 0 2.5\n2 0 3\n0 1 4\n1 1 5\n",
        "Height by x and y\n1 2.5 3\n4 5 NA\n",
        "Y;X;h\n1;1;5\n0;0;1\n0;1;2,5\n0;2;3\n1;0;4\n",
    ] {
        assert_eq!(field(text), [1.0, 2.5, 3.0, 4.0, 5.0, 9.0], "{text}");
    }
    assert_eq!(field(gzipped(ESRI.as_bytes())), field(ESRI));
}

#[test]
fn a_tiff_gives_its_values_however_it_is_packed() {
    for bytes in TIFFS {
        assert_eq!(field(bytes), [1.0, 2.0, 3.0, 4.0, 5.0, 9.0]);
    }
}

#[test]
fn a_grey_picture_goes_from_0_to_1() {
    use ::png::{BitDepth, ColorType};
    let (greys, expected) = ([0, 51, 102, 153, 204, 255], [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]);
    for bytes in [
        png(ColorType::Grayscale, BitDepth::Eight, &greys),
        png(ColorType::Grayscale, BitDepth::Sixteen, &greys.map(|grey| [grey; 2]).concat()),
        png(ColorType::Rgb, BitDepth::Eight, &greys.map(|grey| [grey; 3]).concat()),
        include_str!("../../../tests/inputs/data/greys.pgm").into(),
        [&b"P5 3 2 255\n"[..], &greys].concat(),
    ] {
        assert_eq!(field(&bytes), expected);
        assert_eq!(size("f", &bytes, &limits()), Ok([3, 2, 1]));
    }
    assert_eq!(size("f", b"P1 3 2 000 010", &limits()), Ok([3, 2, 1]));
}

#[test]
fn each_pixel_takes_the_state_of_the_nearest_colour() {
    let pixels =
        [[9, 9, 9, 255], [20, 150, 30, 255], [0, 40, 200, 255], [0, 0, 255, 0], [0; 4], [90, 255, 90, 255]];
    let bytes = png(::png::ColorType::Rgba, ::png::BitDepth::Eight, &pixels.concat());
    let file = by_colour("f", &bytes, &[[0; 3], [0, 128, 0], [0, 0, 255]], &limits()).unwrap();
    assert_eq!(states(&file), [(1, 0, 1), (2, 0, 2), (2, 1, 1)]);
    assert_eq!(refusal(raster("f", &bytes, &limits())).0, "data-not-grey");
    assert_eq!(refusal(by_colour("f", ESRI.as_bytes(), &[], &limits())).0, "data-not-a-picture");
}

#[test]
fn a_grid_of_whole_numbers_is_a_pattern() {
    for bytes in [&b"1;2;3\n4;5;0\n"[..], b"ncols 3\nnrows 2\n1 2 3\n4 5 0", TIFFS[4]] {
        let Ok(Content::Pattern(file)) = read("f", bytes, &limits()) else { panic!("no pattern") };
        assert_eq!(states(&file), [(0, 0, 1), (1, 0, 2), (2, 0, 3), (0, 1, 4), (1, 1, 5)]);
    }
    assert_eq!(refusal(read("f", ESRI.as_bytes(), &limits())).0, "data-not-a-state");
    assert_eq!(refusal(read("f", b"1,2,3\n4,S,6", &limits())), ("data-not-a-number", "S".to_owned()));
}

#[test]
fn a_bad_raster_is_refused_at_its_place() {
    for (text, key, place) in [
        ("1,2,3\n4,five,6\n", "data-not-a-number", "five"),
        ("1,2,3\n4,5\n", "data-ragged", "4,5"),
        ("1,2\n4,5,6\n", "data-ragged", "4,5,6"),
        ("1,2\n\"4,5\n", "data-quote", "\""),
        ("1\t1,234\n2\t3", "data-ambiguous", "1,234"),
        ("ncols 2\nnrows 2\n1 2\n3\n", "data-esri-count", "3"),
        ("ncols 2\nnrow 1\n1 2\n", "data-esri-key", "nrow"),
        ("ncols 9000\nnrows 9000\n1", "data-too-many-cells", ""),
        ("ncols 8000\nnrows 8000\n1", "common-memory", ""),
        ("x,y,h\n0,0,1\n0,0,2\n", "data-list-twice", "0,0,2"),
        ("x,y,h\n0,0,1\n0.5,0,2\n", "formats-number", "0.5"),
        ("x,y,a,b\n0,0,1,2\n", "data-list-columns", "x,y,a,b"),
        ("Dear all,\n", "data-no-numbers", ""),
        ("P5 3 2 255\n12345", "formats-damaged", ""),
    ] {
        assert_eq!(refusal(raster("f", text.as_bytes(), &limits())), (key, place.to_owned()), "{text}");
    }
}

#[test]
fn a_field_names_the_cell_with_no_data_and_both_sizes() {
    let error = |size| raster("f", ESRI.as_bytes(), &limits()).unwrap().into_field(size, None).unwrap_err();
    assert_eq!(error([3, 2, 1]).message().text(Lang::En), "`f` has no data for the cell 2, 1");
    assert_eq!(error([2, 3, 1]).message().text(Lang::En), "`f` is 3 x 2 cells, but the world is 2 x 3");
}

#[test]
fn a_column_reads_the_same_from_any_spreadsheet() {
    for text in [
        "day,mm\n1,0.5\n2,1250\n",
        "\u{feff}Pluie à Orsay;\r\n;\r\nJour;MM\r\n1;0,5\r\n;\r\n2;1 250\r\n3;\r\n",
        "day\tmm\n1\t0,5\n2\t1250,0\n",
        "\"day, or night\",\"mm\"\n\"a \"\"wet\"\"\none\",0.5\n2,\"1,250\"\n",
        "sep=;\nmm;day\n50 %;1\n1.250,00;2\n",
        "mm\n0,5\n1250\n",
    ] {
        assert_eq!(column("f", text.as_bytes(), "mm", &limits()), Ok(vec![0.5, 1250.0]), "{text}");
    }
}

#[test]
fn a_bad_column_is_refused_at_its_place() {
    for (text, key, place) in [
        ("day,mm\n1,wet\n", "data-not-a-number", "wet"),
        ("day,mm\n1,NA\n2,3\n", "data-column-gap", "NA"),
        ("day,mm\n1,0,5\n", "data-row-too-long", "5"),
        ("day,mm\n1,\"1,250\"\n", "data-ambiguous", "1,250"),
        ("day,mm\n1,2\nTotal,2\n", "data-total-row", "Total"),
        ("mm,MM\n1,2\n", "data-column-twice", "MM"),
        ("day,mm\n", "data-column-empty", "mm"),
        ("day,rain\n1,2\n", "data-no-column", ""),
        ("PK\u{3}\u{4}", "data-workbook", ""),
    ] {
        assert_eq!(refusal(column("f", text.as_bytes(), "mm", &limits())), (key, place.to_owned()), "{text}");
    }
}

#[test]
fn a_sheet_gives_each_sort_of_value() {
    let text = "X;Malade;Sol;énergi\n3;VRAI;Forêt;\n4;0;1\n";
    let sheet = sheet("f", text.as_bytes(), &["x", "malade", "sol", "énergie"], &limits()).unwrap();
    let row = |row| (sheet.number(row, 0), sheet.boolean(row, 1), sheet.choice(row, 2, &["forêt", "pré"]));
    assert_eq!(row(0), (Ok(Some(3.0)), Ok(Some(true)), Ok(Some(0))));
    assert_eq!(row(1), (Ok(Some(4.0)), Ok(Some(false)), Ok(Some(1))));
    assert_eq!((sheet.rows(), sheet.number(1, 3)), (2, Ok(None)));
    let unknown = sheet.unknown_columns(&["x", "malade", "sol", "énergie"]);
    assert_eq!(unknown.iter().flat_map(Diagnostic::span).map(Span::text).collect::<Vec<_>>(), ["énergi"]);
}

fn samples() -> Vec<Vec<u8>> {
    let texts = [
        ESRI,
        "Title;;\n1;2,5;\"3\"\n4;5 000;NA\n",
        "step,x,y,mm\n1,0,0,1.5\n1,1,0,2\n",
        "P2 3 1 5 0 1 2",
        "P6 1 1 255\nabc",
    ];
    let picture = png(::png::ColorType::Grayscale, ::png::BitDepth::Eight, &[0, 1, 2, 3, 4, 5]);
    texts.map(Vec::from).into_iter().chain(TIFFS.map(Vec::from)).chain([picture]).collect()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_changed_file_is_read_or_refused(
        mut bytes in prop::sample::select(samples()),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8, u8)>(), 1..4),
    ) {
        mutate(&mut bytes, changes);
        let limits = Limits::with_memory(1 << 20);
        let outcomes = [
            raster("f", &bytes, &limits).map(|raster| raster.values.len() == raster.size.iter().product::<usize>()),
            column("f", &bytes, "mm", &limits).map(|numbers| numbers.iter().all(|number| number.is_finite())),
            by_colour("f", &bytes, &[[0; 3], [200; 3]], &limits).map(|file| file.cells.highest_state() < 2),
        ];
        for outcome in outcomes {
            prop_assert!(outcome.unwrap_or_else(|error| !error.render(Style::default()).contains('\u{1b}')), "unsound");
        }
    }
}
