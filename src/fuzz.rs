//! What the targets in `fuzz/` call. Each feeds any bytes to one parser, and checks what comes out.

use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::DeflateEncoder;

use crate::diagnostic::{Diagnostic, Lang, Source, Style};
use crate::formats::notation::{self, Spelled};
use crate::formats::{self, Content, Format, Header, PatternFile, data};
use crate::grid::Tuning;
use crate::limits::Limits;
use crate::project::{self, Access, Experiment, Project};
use crate::space::{Pos, Space, State};
use crate::stored::picture::Block;
use crate::stored::saved_world;
use crate::world::Settings;
use crate::{analysis, compile, objects, syntax};

fn limits() -> Limits {
    Limits { operations: 10_000, ..Limits::with_memory(1 << 20) }
}

fn access() -> Access {
    Access::none(limits())
}

/// A refusal must be printable too.
fn show(error: &Diagnostic) {
    assert!(!error.render(Style::default()).contains('\u{1b}'));
}

/// Reads `bytes` after `opening`, the mark that sends them to one reader.
pub fn file(opening: &[u8], bytes: &[u8]) {
    match formats::read("fuzz", &[opening, bytes].concat(), &limits()) {
        Ok(Content::Pattern(file)) => check_pattern(&file),
        Ok(Content::GollyRule(rule)) => {
            let definition = rule.definition;
            for state in [0, 1, definition.states - 1].map(|state| state as State) {
                let outcome = definition.outcome(state, &vec![state; definition.neighbourhood.size()]);
                assert!(usize::from(outcome.otherwise) < definition.states);
            }
        }
        Ok(_) => {}
        Err(error) => show(&error),
    }
}

/// An archive, and the same bytes as the files of one, which a checksum would otherwise hide.
pub fn archive(bytes: &[u8]) {
    let files: Vec<_> =
        ["a.rle", "A.rule", "b.txt"].into_iter().zip(bytes.split(|&byte| byte == 0)).collect();
    file(b"", &formats::zip::write(&files).expect("memory takes any bytes"));
    file(b"", bytes);
    formats::archive::choose("fuzz", bytes, "a.rle", &limits()).err().iter().for_each(show);
}

/// Data of any kind, read as a field, as colours and as a list.
pub fn data(bytes: &[u8]) {
    match data::raster("fuzz", bytes, &limits()) {
        Ok(raster) => {
            let size = raster.size;
            let values = raster.into_field(size, Some(0.0)).expect("it has its own size");
            assert!(
                values.len() == size.iter().product::<usize>()
                    && values.iter().all(|value| value.is_finite())
            );
        }
        Err(error) => show(&error),
    }
    match data::by_colour("fuzz", bytes, &[[0; 3], [0, 128, 0], [255; 3]], &limits()) {
        Ok(file) => check_pattern(&file),
        Err(error) => show(&error),
    }
    match data::column("fuzz", bytes, "x", &limits()) {
        Ok(numbers) => assert!(numbers.iter().all(|number| number.is_finite())),
        Err(error) => show(&error),
    }
}

/// The frame holds the cells, and they survive being written and read again.
fn check_pattern(file: &PatternFile) {
    let Some(bounds) = file.cells.bounds() else { return };
    assert_eq!(file.frame.map(|frame| frame.union(bounds)), file.frame.or(Some(bounds)));
    let cells = |file: &PatternFile| {
        Some(file.cells.to_strips(&limits()).ok()?.cells().collect::<Vec<(Pos, State)>>())
    };
    let space = Space::infinite(file.dimensions.max(2));
    let header = Header {
        space,
        rule: "B3/S23",
        states: 2.max(usize::from(file.cells.highest_state()) + 1),
        step: 0,
        notes: &file.notes,
    };
    for format in [Format::Rle, Format::Macrocell] {
        let mut bytes = Vec::new();
        if formats::write(format, &file.cells, &header, &limits(), &mut bytes).is_ok()
            && let Ok(Content::Pattern(again)) = formats::read("again", &bytes, &limits())
            && let (Some(before), Some(after)) = (cells(file), cells(&again))
        {
            assert_eq!(before, after);
        }
    }
}

/// The first byte chooses the world's dimensions. A rule that can be written must read back the same.
pub fn rule_string(bytes: &[u8]) {
    let Some((choice, text)) = bytes.split_first() else { return };
    let world = Some(usize::from(choice % 4)).filter(|&dimensions| dimensions > 0).map(Space::infinite);
    let parse =
        |text: &str| notation::parse(&Source::span("fuzz", text), world, None).map(|notation| notation.rule);
    match parse(&String::from_utf8_lossy(text)) {
        Ok(Spelled::Definition(definition)) => {
            if let Some(written) = notation::write(&definition) {
                assert!(
                    matches!(parse(&written), Ok(Spelled::Definition(again)) if notation::write(&again) == Some(written))
                );
            }
        }
        Ok(Spelled::Named(_)) => {}
        Err(error) => show(&error),
    }
}

/// An apgcode gives each cell once, in reading order.
pub fn apgcode(bytes: &[u8]) {
    match objects::from_apgcode(&String::from_utf8_lossy(bytes)) {
        Ok(strips) => assert!(strips.cells().map(|(pos, _)| (pos.y, pos.x)).is_sorted_by(|a, b| a < b)),
        Err(error) => show(&error),
    }
}

/// A link as it is typed, and what one holds once its sum is right.
pub fn link(bytes: &[u8]) {
    let sealed = crate::stored::link::seal(bytes).expect("memory takes any bytes");
    for text in [String::from_utf8_lossy(bytes).into_owned(), sealed] {
        crate::share::Shared::from_link(&text, &limits()).err().iter().for_each(show);
    }
    crate::share::Shared::of_file("fuzz", bytes, &limits()).err().iter().for_each(show);
}

/// The rule language, as a file and as lines typed at the prompt.
pub fn rule_language(bytes: &[u8]) {
    let Ok(text) = formats::text::decode("fuzz", bytes) else { return };
    syntax::is_incomplete(text.text());
    let (analysis, middle) = (analysis::analyse(text.text()), bytes.len() / 2);
    drop((
        analysis.diagnostics(Lang::Fr),
        analysis.hover(middle, Lang::Fr),
        analysis.complete(middle, Lang::Fr),
    ));
    let errors = [syntax::parse_file(&text).err(), syntax::parse_statements(&text).err()];
    errors.iter().flatten().flatten().for_each(show);
}

/// A rule file, through the compiler and its warnings.
pub fn compiler(bytes: &[u8]) {
    let Ok(text) = formats::text::decode("fuzz", bytes) else { return };
    let review = |mut project: Project| {
        Ok(compile::review(&project.compile()?.model, &project.declarations(), &limits()))
    };
    let (Ok(diagnostics) | Err(diagnostics)) = Project::new("fuzz", text, None, access()).and_then(review);
    diagnostics.iter().for_each(show);
}

/// A saved world, and the same bytes as the content of one, which a checksum would otherwise hide.
pub fn saved_world(bytes: &[u8]) {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::none());
    let packed = encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any bytes");
    let settings =
        Settings { tuning: Tuning { threads: 1, ..Tuning::default() }, limits: limits(), printer: None };
    for file in [[saved_world::MAGIC, bytes].concat(), saved_world::seal(&packed)] {
        match project::restore(Path::new("fuzz"), &file, &access(), &settings) {
            Ok(mut restored) => drop(restored.world.advance(1)),
            Err(errors) => errors.iter().for_each(show),
        }
    }
}

/// A picture that carries its run, and the same bytes as the content of its block.
pub fn recording(bytes: &[u8]) {
    let as_block = Block::seal(bytes).and_then(|block| Experiment::from_block("fuzz", &block).err());
    Experiment::from_picture("fuzz", bytes).err().iter().chain(&as_block).for_each(show);
}
