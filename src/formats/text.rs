//! The one way in for text: any encoding and line ending to clean UTF-8.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::diagnostic::{Result, Source, Span};

/// Text with `\n` line ends, plain spaces and composed accents. Bytes that are no text are refused.
pub fn decode<'a>(name: &str, bytes: impl Into<Cow<'a, [u8]>>) -> Result<Span> {
    let bytes = bytes.into();
    let text = match utf_16(&bytes) {
        Some(encoding) => match encoding.decode_with_bom_removal(&bytes) {
            (text, false) => text.into_owned(),
            (_, true) => return Err(error!("formats-not-text", file = name)),
        },
        None => String::from_utf8(bytes.into_owned()).unwrap_or_else(|error| mixed(error.as_bytes())),
    };
    if text.as_bytes().contains(&0) {
        return Err(error!("formats-not-text", file = name).help(msg!("formats-readable")));
    }
    Ok(Source::span(name, clean(text)))
}

/// Which UTF-16 the bytes are in, by their mark or by the zeros that ASCII leaves in every other byte.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    match *bytes {
        [0xff, 0xfe, ..] | [1..0x80, 0, _, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, _, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Windows-1252, or UTF-8 into which an older editor has put some of it. A line is in one or the other.
fn mixed(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    lines
        .map(|line| {
            str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::from)
        })
        .collect()
}

/// What [`decode`] does once the encoding is known; also for text that comes from a terminal.
pub fn clean(mut text: String) -> String {
    // DOS editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    // No early exit, so that this runs on vector lanes: nearly every large file stops here.
    if !text.bytes().fold(false, |odd, byte| odd | !byte.is_ascii() | (0x0b..=0x0d).contains(&byte)) {
        return text;
    }
    let mut cleaned = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' => {
                // A file converted to CRLF twice has CR CR LF.
                if characters.peek() == Some(&'\r') && characters.clone().nth(1) == Some('\n') {
                    characters.next();
                }
                characters.next_if_eq(&'\n');
                cleaned.push('\n');
            }
            '\n' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => cleaned.push('\n'),
            // Byte order marks, zero-width spaces, direction marks and soft hyphens, none of which shows.
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => {}
            // Text copied from a PDF has ligatures, as in `ﬁre` and `ﬁeld`.
            '\u{fb00}'..='\u{fb04}' => cleaned.extend(character.nfkc()),
            _ if character.is_whitespace() && character != '\t' => cleaned.push(' '),
            _ => cleaned.push(character),
        }
    }
    drop(text);
    let composed = cleaned.is_ascii() || is_nfc_quick(cleaned.chars()) == IsNormalized::Yes;
    if composed { cleaned } else { cleaned.nfc().collect() }
}

#[cfg(test)]
mod tests {
    use super::decode;

    const CLEAN: &str = "title \"Forêt\"\nstates brûlé, fire\n";

    fn decoded(bytes: impl AsRef<[u8]>) -> String {
        decode("f", bytes.as_ref()).unwrap().text().to_owned()
    }

    #[test]
    fn every_encoding_gives_the_clean_text() {
        for mark in ["", "\u{feff}"] {
            let text = format!("{mark}{CLEAN}");
            assert_eq!(decoded(&text), CLEAN);
            assert_eq!(decoded(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), CLEAN);
            assert_eq!(decoded(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), CLEAN);
        }
        assert_eq!(decoded(b"title \"For\xeat\"\nstates br\xfbl\xe9, fire\n"), CLEAN);
        assert_eq!(decoded(b"title \"For\xc3\xaat\"\nstates br\xfbl\xe9, fire\n"), CLEAN);
    }

    #[test]
    fn every_line_ending_space_and_accent_gives_the_clean_text() {
        let line_ends = ["\r\n", "\r", "\r\r\n", "\u{2028}"].map(|end| ("\n", end));
        let others = [(" ", "\u{a0}"), (" ", "\u{202f}"), (" ", " \u{200b}"), ("é", "e\u{301}"), ("fi", "ﬁ")];
        for (clean, saved) in line_ends.into_iter().chain(others) {
            assert_eq!(decoded(CLEAN.replace(clean, saved)), CLEAN, "{saved:?}");
        }
        assert_eq!(decoded("a\r\rb\u{1a}"), "a\n\nb");
    }

    #[test]
    fn refuses_binary_data_and_half_a_character() {
        for bytes in [&b"\x7fELF\x02\x01\x01\0\0"[..], b"\xff\xfeB\x003"] {
            assert_eq!(decode("f", bytes).unwrap_err().message().key(), "formats-not-text");
        }
    }
}
