//! PNG images.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescript::fuzz::file(b"\x89PNG\r\n\x1a\n", bytes));
