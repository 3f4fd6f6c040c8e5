//! RLE with its extensions.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescript::fuzz::file(b"#CXRLE ", bytes));
