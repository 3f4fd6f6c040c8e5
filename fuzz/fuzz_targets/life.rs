//! Life 1.05 and 1.06.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescript::fuzz::file(b"#Life 1.05\n", bytes));
