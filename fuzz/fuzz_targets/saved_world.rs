//! Saved worlds.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescript::fuzz::saved_world(bytes));
