//! The run that a GIF or a PNG carries.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescript::fuzz::recording(bytes));
