//! Rule strings.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescript::fuzz::rule_string(bytes));
