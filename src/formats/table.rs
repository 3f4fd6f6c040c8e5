//! Writes CSV, in which text never becomes a spreadsheet's formula.

use std::fmt::Display;
use std::io::{self, Write};

/// The punctuation of a CSV file. Names of columns are the same in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Commas and decimal points.
    #[default]
    Plain,
    /// What French Excel opens by a double click: a byte order mark, semicolons, decimal commas and CRLF.
    French,
}

/// A CSV file, written a value at a time.
pub struct Table<W: Write> {
    writer: csv::Writer<W>,
    dialect: Dialect,
    value: Vec<u8>,
}

impl<W: Write> Table<W> {
    pub fn new(out: W, dialect: Dialect) -> Self {
        let mut builder = csv::WriterBuilder::new();
        if dialect == Dialect::French {
            builder.delimiter(b';').terminator(csv::Terminator::CRLF);
        }
        Self { writer: builder.from_writer(out), dialect, value: Vec::new() }
    }

    /// The first row of a file.
    pub fn header(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        let mut mark = if self.dialect == Dialect::French { "\u{feff}" } else { "" };
        for name in names {
            self.writer
                .write_field(std::mem::take(&mut mark).to_owned() + &*inert(name.as_ref()))
                .map_err(to_io)?;
        }
        self.end_row()
    }

    pub fn text(&mut self, text: &str) -> io::Result<()> {
        self.writer.write_field(inert(text)).map_err(to_io)
    }

    /// A number of any type, with all its digits.
    pub fn number(&mut self, number: impl Display) -> io::Result<()> {
        self.value.clear();
        write!(self.value, "{number}")?;
        if self.dialect == Dialect::French {
            self.value.iter_mut().filter(|byte| **byte == b'.').for_each(|point| *point = b',');
        }
        self.writer.write_field(if self.value == b"-0" { b"0" } else { &self.value[..] }).map_err(to_io)
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        self.writer.write_record(None::<&[u8]>).map_err(to_io)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// `text`, after an apostrophe if a spreadsheet would compute it.
fn inert(text: &str) -> String {
    let is_formula = text.starts_with('\t') || text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = crate::diagnostic::printable(text);
    if is_formula { format!("'{text}") } else { text }
}

/// Keeps the kind of the error, which the message to the user depends on.
fn to_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(dialect: Dialect) -> String {
        let mut bytes = Vec::new();
        let mut table = Table::new(&mut bytes, dialect);
        table.header(["=1+1", " @x", "a,b;\"c\"", "brûlé\u{1b}"]).unwrap();
        [-1.5, 2.0, -0.0, 1e-7].into_iter().for_each(|number| table.number(number).unwrap());
        table.end_row().unwrap();
        drop(table);
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        assert_eq!(
            written(Dialect::Plain),
            "'=1+1,' @x,\"a,b;\"\"c\"\"\",brûlé\u{fffd}\n-1.5,2,0,0.0000001\n"
        );
    }

    #[test]
    fn the_french_dialect_suits_french_excel() {
        let text = written(Dialect::French);
        assert!(text.starts_with("\u{feff}'=1+1;") && text.ends_with("\r\n-1,5;2;0;0,0000001\r\n"), "{text}");
    }
}
