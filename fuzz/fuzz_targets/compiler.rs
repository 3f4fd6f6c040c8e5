//! The compiler of rule files, and its warnings.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescript::fuzz::compiler(bytes));
