//! Text decoding, and telling what a file is.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescript::fuzz::file(b"", bytes));
