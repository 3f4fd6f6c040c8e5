//! The one way in for text: any encoding and line ending to clean UTF-8.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::char::canonical_combining_class;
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
    if memchr::memchr(0, text.as_bytes()).is_some() {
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
    text.truncate(without_ctrl_z(&text).len());
    // No early exit, so that this runs on vector lanes: nearly every large file stops here.
    if !text.bytes().fold(false, |odd, byte| odd | !byte.is_ascii() | (0x0b..=0x0d).contains(&byte)) {
        return text;
    }
    let mut cleaned = String::with_capacity(text.len());
    replace_characters(&text, |character, _| cleaned.push(character));
    drop(text);
    let composed = cleaned.is_ascii() || is_nfc_quick(cleaned.chars()) == IsNormalized::Yes;
    if composed { cleaned } else { cleaned.nfc().collect() }
}

/// DOS editors end a file with Ctrl-Z.
fn without_ctrl_z(text: &str) -> &str {
    text.trim_end_matches('\u{1a}')
}

/// Gives each character of the clean text, before accents are composed, with the bytes that it comes from.
fn replace_characters(text: &str, mut give: impl FnMut(char, Range<usize>)) {
    let mut start = 0;
    while let Some(character) = text[start..].chars().next() {
        // A file converted to CRLF twice has CR CR LF.
        let length = match text.as_bytes()[start..] {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            _ => character.len_utf8(),
        };
        let mut give = |character| give(character, start..start + length);
        match character {
            '\r' | '\n' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => give('\n'),
            // Byte order marks, zero-width spaces, direction marks and soft hyphens, none of which shows.
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => {}
            // Text copied from a PDF has ligatures, as in `ﬁre` and `ﬁeld`.
            '\u{fb00}'..='\u{fb04}' => character.nfkc().for_each(give),
            _ if character.is_whitespace() && character != '\t' => give(' '),
            _ => give(character),
        }
        start += length;
    }
}

/// The stretches that cleaning changed, in order: the bytes of each in the clean text, and in the original.
pub struct Changes(Vec<(Range<usize>, Range<usize>)>);

impl Changes {
    /// Where some bytes of the clean text stand in the original. What was dropped beside them is left out.
    pub fn original(&self, clean: Range<usize>) -> Range<usize> {
        let last_before =
            |offset| self.0[..self.0.partition_point(|(changed, _)| changed.start < offset)].last();
        let start = match last_before(clean.start + 1) {
            Some((changed, original)) if clean.start < changed.end => original.start,
            Some((changed, original)) => original.end + clean.start - changed.end,
            None => clean.start,
        };
        let end = last_before(clean.end)
            .map_or(clean.end, |(changed, original)| original.end + clean.end.saturating_sub(changed.end));
        start..end.max(start)
    }
}

/// The same text as [`clean`] gives, and the way back from its offsets.
pub fn clean_with_changes(text: &str) -> (String, Changes) {
    let (mut cleaned, mut changes) = (String::new(), Vec::new());
    // A cluster is a character and those that may compose with it. Each is cleaned apart from the others.
    let (mut cluster, mut origin) = (String::new(), 0..0);
    let mut end_cluster = |cluster: &mut String, origin: Range<usize>, next: usize| {
        let start = cleaned.len();
        cleaned.extend(cluster.nfc());
        cluster.clear();
        if cleaned[start..] != text[origin.clone()] {
            changes.push((start..cleaned.len(), origin.clone()));
        }
        if origin.end < next {
            changes.push((cleaned.len()..cleaned.len(), origin.end..next));
        }
    };
    replace_characters(without_ctrl_z(text), |character, bytes| {
        let stands_alone = canonical_combining_class(character) == 0
            && is_nfc_quick([character].into_iter()) == IsNormalized::Yes;
        if stands_alone && bytes.start >= origin.end {
            end_cluster(&mut cluster, origin.clone(), bytes.start);
            origin.start = bytes.start;
        }
        cluster.push(character);
        origin.end = bytes.end;
    });
    end_cluster(&mut cluster, origin, 0);
    (cleaned, Changes(changes))
}

#[cfg(test)]
mod tests {
    use super::{clean, clean_with_changes, decode};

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
    fn each_clean_word_leads_back_to_its_original() {
        let words = [
            "a",
            "e\u{301}t\u{ad}e\u{200b}\u{301}",
            "ﬁn",
            "\u{1112}\u{1161}\u{11ab}",
            "x\u{315}\u{300}",
            "狼",
        ];
        for gap in [" ", "\r\r\n", "\u{200b}\u{a0}\u{feff}", "\u{2028}"] {
            let text = format!("\u{feff}{}\u{1a}", words.join(gap));
            let (cleaned, changes) = clean_with_changes(&text);
            assert_eq!(cleaned, clean(text.clone()));
            let mut start = 0;
            for (word, original) in cleaned.split([' ', '\n']).zip(words) {
                assert_eq!(&text[changes.original(start..start + word.len())], original);
                start += word.len() + 1;
            }
        }
    }

    #[test]
    fn refuses_binary_data_and_half_a_character() {
        for bytes in [&b"\x7fELF\x02\x01\x01\0\0"[..], b"\xff\xfeB\x003"] {
            assert_eq!(decode("f", bytes).unwrap_err().message().key(), "formats-not-text");
        }
    }
}
