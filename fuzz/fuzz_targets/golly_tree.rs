//! Golly's rule files with a tree.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifescript::fuzz::file(b"@RULE A\n@TREE\n", bytes));
