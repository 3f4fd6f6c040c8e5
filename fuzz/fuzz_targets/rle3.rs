//! RLE3.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescript::fuzz::file(b"3D version=1 ", bytes));
